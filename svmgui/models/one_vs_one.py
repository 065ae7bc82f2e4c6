"""A dataset, fitted: one SVM for each pair of classes, and their vote."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal

import numpy as np

from svmgui.core.arrays import Floats, Indices, Mask
from svmgui.core.errors import NoSolution, Reason
from svmgui.core.progress import ProgressCallback
from svmgui.dataset import Dataset, Split
from svmgui.models.c_svc import Problem, Solution, solve
from svmgui.models.exact import Exact, exact
from svmgui.models.metrics import Curve, Metrics, confusion
from svmgui.models.model import Model

Status = Literal["optimal"] | Reason
Sides = tuple[int, int]
"""The labels of a pair's classes: the one with y = −1, then the one with y = +1."""

_QUICK = 1000  # up to this many points, solving from scratch is hardly noticed


@dataclass(frozen=True, eq=False)
class Pair:
    """The two-class problem on the training points of two classes."""

    sides: Sides
    rows: Indices
    """For each row of the problem, its row in the dataset."""
    problem: Problem
    outcome: Solution | NoSolution
    final: bool
    """Whether the outcome is certain to depend on the problem alone, not on earlier ones."""
    last_solution: Solution | None
    """The outcome or, failing that, the latest solution: the start for the next solve."""

    @property
    def solution(self) -> Solution | None:
        return self.outcome if isinstance(self.outcome, Solution) else None

    @property
    def status(self) -> Status:
        return "optimal" if isinstance(self.outcome, Solution) else self.outcome.reason

    @cached_property
    def exact(self) -> Exact | None:
        return exact(self.solution) if self.solution else None


@dataclass(frozen=True, eq=False)
class Classifier:
    """One-against-one, as in libsvm. Two classes make a single pair."""

    dataset: Dataset
    model: Model
    X: Floats
    """The dataset's points in the model's coordinates."""
    labels: tuple[int, ...]
    """The classes that have training points of some weight, in sort order."""
    pairs: tuple[Pair, ...]

    @property
    def failure(self) -> Pair | None:
        """The first pair that has no solution."""
        return next((pair for pair in self.pairs if not pair.solution), None)

    @property
    def status(self) -> Status:
        if not self.pairs:
            return "one_class" if self.labels else "empty"
        return self.failure.status if self.failure else "optimal"

    @property
    def solutions(self) -> list[Solution]:
        return [pair.solution for pair in self.pairs if pair.solution]

    @property
    def support(self) -> Indices:
        """The rows of the dataset that are support vectors in any pair."""
        rows = [pair.rows[pair.solution.support] for pair in self.pairs if pair.solution]
        return np.unique(np.concatenate(rows))

    def pair(self, sides: Sides) -> Pair | None:
        return next((pair for pair in self.pairs if pair.sides == sides), None)

    def focused(self, labels: frozenset[int] | None) -> Pair | None:
        """The only pair, or else the one of these two classes."""
        chosen = (p for p in self.pairs if len(self.pairs) == 1 or labels == frozenset(p.sides))
        return next(chosen, None)

    def coefficients(self) -> Floats:
        """Each point's αy against each of the other classes, in order, as libsvm lays them out."""
        table = np.zeros((len(self.dataset), len(self.labels) - 1))
        for pair, solution in zip(self.pairs, self.solutions, strict=True):
            first, second = map(self.labels.index, pair.sides)
            table[pair.rows, np.where(pair.problem.y < 0, second - 1, first)] = solution.beta
        return table

    def votes(self, values: Iterable[Floats]) -> Indices:
        """Given each pair's f at some places, the votes there for each of `labels`."""
        tally: Indices | None = None
        for (first, second), f in zip(
            combinations(range(len(self.labels)), 2), values, strict=True
        ):
            if tally is None:
                tally = np.zeros(
                    (len(self.labels), *f.shape), dtype=np.int8 if len(self.labels) < 128 else int
                )
            later = f >= 0
            tally[second] += later
            tally[first] += ~later
        assert tally is not None
        return tally

    def elect(self, values: Iterable[Floats]) -> Indices:
        """The label with most votes. f = 0 votes for the later; a tie goes to the earliest."""
        winners: Indices = np.array(self.labels)[self.votes(values).argmax(axis=0)]
        return winners

    def decide(self, points: Floats) -> Floats:
        """Each pair's f at `points` in the user's units, of shape (pairs, points).

        The status must be optimal.
        """
        scaled = self.model.scaled(points)
        return np.array([_decided(solution, scaled) for solution in self.solutions])

    def predict(self, points: Floats) -> Indices:
        return self.elect(self.decide(points))

    @cached_property
    def decisions(self) -> Floats:
        """Each pair's f at each point of the dataset."""
        return np.array([self.values(pair) for pair in self.pairs])

    @cached_property
    def predictions(self) -> Indices:
        """The label predicted for each point of the dataset."""
        return self.elect(self.decisions)

    @cached_property
    def misclassified(self) -> Mask:
        wrong: Mask = (self.predictions != self.dataset.target) & self.dataset.is_labelled
        return wrong

    def values(self, pair: Pair) -> Floats:
        """The pair's f at each point of the dataset. At its own points, that is known already."""
        assert pair.solution
        f, others = np.empty(len(self.dataset)), np.ones(len(self.dataset), dtype=bool)
        others[pair.rows] = False
        f[pair.rows] = pair.solution.margins * pair.problem.y
        if others.any():
            f[others] = _decided(pair.solution, self.X[others])
        return f

    def errors(self, split: Split = Split.TRAINING) -> int:
        return int(np.count_nonzero(self.misclassified & self.dataset.rows_for(split)))

    def metrics(self, split: Split = Split.TRAINING) -> Metrics:
        rows = self.dataset.rows_for(split)
        truth, classes = self.dataset.target[rows], len(self.dataset.classes)
        curve = None
        if len(self.pairs) == 1 and np.isin(truth, self.labels).all():
            curve = Curve.of(truth == self.labels[1], self.decisions[0, rows])
        return Metrics(confusion(truth, self.predictions[rows], classes), curve)


def fit(
    dataset: Dataset,
    model: Model,
    previous: Classifier | None = None,
    *,
    final: bool = True,
    watch: ProgressCallback = lambda _: None,
) -> Classifier:
    """Solve the pairs that differ from those of `previous`, starting from its solutions.

    Unless `final`, any of several optima will do, which is sooner found during a drag.
    """
    X, weights = model.scaled(dataset.X), model.weights(dataset)
    training = np.where(dataset.is_training, dataset.target, -1)
    members = {label: training == label for label in dataset.class_order}
    labels = tuple(
        k for k, mask in members.items() if (mask if weights is None else weights[mask]).any()
    )
    matches: Sequence[Sides] = list(combinations(labels, 2))
    pairs = []
    for done, sides in enumerate(matches):
        rows = np.flatnonzero(members[sides[0]] | members[sides[1]])
        y = np.where(dataset.target[rows] == sides[1], 1.0, -1.0)
        problem = model.svm.problem(
            X.take(rows, axis=0), y, model.kernel, None if weights is None else weights[rows]
        )

        def watch_pair(share: float, done: int = done) -> None:
            watch((done + share) / len(matches))

        old = previous.pair(sides) if previous else None
        pairs.append(_solved(sides, rows, problem, old, final, watch_pair))
    return Classifier(dataset, model, X, labels, tuple(pairs))


def _solved(
    sides: Sides,
    rows: Indices,
    problem: Problem,
    old: Pair | None,
    final: bool,
    watch: ProgressCallback,
) -> Pair:
    start = old.last_solution if old else None
    if old and old.problem.same_as(problem):
        if old.final or not final:
            same_rows = np.array_equal(old.rows, rows)
            return (
                old if same_rows else Pair(sides, rows, old.problem, old.outcome, old.final, start)
            )
        start = None
    elif final and len(rows) <= _QUICK:
        start = None
    try:
        solution = solve(problem, start, watch=watch)
        # Only among optima that float64 cannot tell apart does the start leave a trace.
        settled = start is None or (solution.alpha_unique and len(rows) > _QUICK)
        if final and not settled:
            solution = solve(problem, watch=watch)
    except NoSolution as refusal:
        failure = NoSolution(refusal.reason, refusal.witness)  # without the solver's frames
        return Pair(sides, rows, problem, failure, True, old.last_solution if old else None)
    return Pair(sides, rows, problem, solution, final or settled, solution)


def _decided(solution: Solution, points: Floats) -> Floats:
    """f, with values that differ from 0 only by rounding set to 0."""
    f = solution.decision_function(points)
    f[np.abs(f) <= solution.precision.resolution] = 0.0
    return f
