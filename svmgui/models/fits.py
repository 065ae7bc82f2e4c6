"""A model fitted to a dataset, whatever its kind: one or more problems, solved."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from svmgui.core.arrays import Floats, Indices, Mask
from svmgui.core.caching import cached_property
from svmgui.core.errors import NoSolution, Reason
from svmgui.core.progress import ProgressCallback
from svmgui.dataset import Dataset, Split
from svmgui.models.dual import DualProblem, DualSolution
from svmgui.models.exact import Exact, exact
from svmgui.models.model import Model
from svmgui.models.nu import HasNu, NuRange

Status = Literal["optimal"] | Reason
_Problem = TypeVar("_Problem", bound=DualProblem, covariant=True)
_Solution = TypeVar("_Solution", bound=DualSolution, covariant=True)

_QUICK = 1000  # up to this many points, solving from scratch is hardly noticed


@dataclass(frozen=True, eq=False)
class Part(Generic[_Problem, _Solution]):
    """One problem on some of a dataset's training points, and what came of it."""

    rows: Indices
    """For each row of the problem, its row in the dataset."""
    problem: _Problem
    outcome: _Solution | NoSolution
    final: bool
    """Whether the outcome is certain to depend on the problem alone, not on earlier ones."""
    last_solution: _Solution | None
    """The outcome or, failing that, the latest solution: the start for the next solve."""

    @property
    def solution(self) -> _Solution | None:
        return None if isinstance(self.outcome, NoSolution) else self.outcome

    @property
    def status(self) -> Status:
        return self.outcome.reason if isinstance(self.outcome, NoSolution) else "optimal"

    @cached_property
    def exact(self) -> Exact | None:
        return exact(self.solution) if self.solution else None


AnyPart = Part[DualProblem, DualSolution]


@dataclass(frozen=True, eq=False)
class Fit(ABC):
    """Unless the status is optimal, only `parts` and `failure` mean anything."""

    dataset: Dataset
    model: Model
    X: Floats
    """The dataset's points in the model's coordinates."""

    @property
    @abstractmethod
    def parts(self) -> Sequence[AnyPart]: ...

    @abstractmethod
    def elect(self, values: Floats) -> NDArray[Any]:
        """What is predicted at some places, given each part's f there."""

    @abstractmethod
    def metrics(self, split: Split = Split.TRAINING) -> Any: ...

    @property
    def failure(self) -> AnyPart | None:
        """The first part that has no solution."""
        return next((part for part in self.parts if not part.solution), None)

    @property
    def status(self) -> Status:
        return self.failure.status if self.failure else "optimal"

    @property
    def solutions(self) -> Sequence[DualSolution]:
        return [part.solution for part in self.parts if part.solution]

    @property
    def support(self) -> Indices:
        """The rows of the dataset that are support vectors in any part."""
        rows = [part.rows[part.solution.support] for part in self.parts if part.solution]
        return np.unique(np.concatenate(rows))

    @property
    def nu_range(self) -> NuRange | None:
        """For a model with a ν, those that work in every part. It takes further solves."""
        if any(part.status not in ("optimal", "infeasible_nu") for part in self.parts):
            return None
        ranges = [cast(HasNu, part.problem).nu_range for part in self.parts]
        if not all(ranges):
            return None
        least, most = zip(*filter(None, ranges), strict=True)
        return NuRange(max(least), min(most)) if max(least) <= min(most) else None

    def focused(self, labels: frozenset[int] | None) -> AnyPart | None:
        """The part to show. Only a classifier has several, which `labels` choose from."""
        return self.parts[0]

    def decide(self, points: Floats) -> Floats:
        """Each part's f at `points` in the user's units, of shape (parts, points)."""
        scaled = self.model.scaled(points)
        return np.array([_decided(solution, scaled) for solution in self.solutions])

    def predict(self, points: Floats) -> NDArray[Any]:
        return self.elect(self.decide(points))

    @cached_property
    def decisions(self) -> Floats:
        """Each part's f at each point of the dataset."""
        return np.array([self.values(part) for part in self.parts])

    @cached_property
    def predictions(self) -> NDArray[Any]:
        """For each point of the dataset: a label, a target, or 1 inside and −1 outside."""
        return self.elect(self.decisions)

    def values(self, part: AnyPart) -> Floats:
        """The part's f at each point of the dataset. At its own points, that is known already."""
        assert part.solution
        f, others = np.empty(len(self.dataset)), np.ones(len(self.dataset), dtype=bool)
        others[part.rows] = False
        f[part.rows] = part.solution.values
        if others.any():
            f[others] = _decided(part.solution, self.X[others])
        return f

    @property
    @abstractmethod
    def misfits(self) -> Mask:
        """The points of the dataset that are misclassified, outside the tube, or outliers."""

    def errors(self, split: Split = Split.TRAINING) -> int:
        """How many of the `misfits` are in this split."""
        return int(np.count_nonzero(self.misfits & self.dataset.rows_for(split)))


def solved_part(
    rows: Indices, problem: DualProblem, old: AnyPart | None, final: bool, watch: ProgressCallback
) -> Part[Any, Any]:
    """The problem, solved from `old`; or `old` itself, if nothing has changed."""
    if old and type(old.problem) is not type(problem):
        old = None
    start = old.last_solution if old else None
    if old and old.problem.same_as(problem):
        if old.final or not final:
            return old if np.array_equal(old.rows, rows) else replace(old, rows=rows)
        start = None
    elif final and len(rows) <= _QUICK:
        start = None
    try:
        solution = problem.solved(start, watch)
        # Only among optima that float64 cannot tell apart does the start leave a trace.
        settled = start is None or (solution.alpha_unique and len(rows) > _QUICK)
        if final and not settled:
            solution = problem.solved(None, watch)
    except NoSolution as refusal:
        refusal.__traceback__ = refusal.__context__ = None  # which hold the solver's frames
        return Part(rows, problem, refusal, True, old.last_solution if old else None)
    return Part(rows, solution.problem, solution, final or settled, solution)


def _decided(solution: DualSolution, points: Floats) -> Floats:
    """f, with values that differ from 0 only by rounding set to 0."""
    f = solution.decision_function(points)
    f[np.abs(f) <= solution.precision.resolution] = 0.0
    return f
