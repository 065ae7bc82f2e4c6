"""What a mathematical view is about: one problem of a fit, such as a pair of classes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from svmgui.core.arrays import Indices
from svmgui.i18n import _
from svmgui.models.c_svc import Problem, Solution
from svmgui.models.dual import DualProblem, DualSolution
from svmgui.models.fits import Fit, Part
from svmgui.models.one_vs_one import Classifier, Pair
from svmgui.teaching.explanations import of_failure

_Problem = TypeVar("_Problem", bound=DualProblem, covariant=True)
_Solution = TypeVar("_Solution", bound=DualSolution, covariant=True)

MAX_POINTS = 1000
"""In a view that has a line or a cell for each point."""


class NotApplicable(Exception):
    """A sentence or two that say why a view has nothing to show."""


class PartContext(Generic[_Problem, _Solution]):
    """What a view can ask about one part of any fit."""

    fit: Fit
    part: Part[_Problem, _Solution]
    selection: frozenset[int]
    hidden: bool

    @property
    def problem(self) -> _Problem:
        return self.part.problem

    @property
    def solution(self) -> _Solution:
        self.require_shown()
        return self.require_solved()

    @cached_property
    def ids(self) -> Indices:
        """The number that users know, for each row of the problem."""
        return self.fit.dataset.ids[self.part.rows]

    @cached_property
    def labels(self) -> Indices:
        return self.fit.dataset.target[self.part.rows]

    @property
    def selected_rows(self) -> Indices:
        return np.flatnonzero(np.isin(self.ids, list(self.selection)))

    def require_solved(self) -> _Solution:
        if self.part.solution is None:
            raise NotApplicable(" ".join(of_failure(self.fit, self.part)))
        return self.part.solution

    def require_shown(self) -> None:
        if self.hidden:
            raise NotApplicable(_("The answer is hidden."))

    def require_few(self, limit: int = MAX_POINTS) -> None:
        if len(self.ids) > limit:
            message = _(
                "With {count:,} points this view would be unreadable. Its limit is {limit:,}."
            )
            raise NotApplicable(message.format(count=len(self.ids), limit=limit))

    def require_linear(self) -> None:
        if not self.problem.kernel.linear:
            raise NotApplicable(
                _(
                    "With this kernel the picture lies in a feature space of more than two "
                    "dimensions. Choose the linear kernel to see it."
                )
            )


@dataclass(frozen=True, eq=False)
class Context(PartContext[Problem, Solution]):
    """For the views that only a classifier has."""

    classifier: Classifier
    pair: Pair
    selection: frozenset[int] = frozenset()
    probe: tuple[float, ...] = (0.0, 0.0)
    """The place that the user last pointed at, with a number for each feature."""
    hidden: bool = False
    """Whether the answer is kept from view."""
    scale: float = 1.0
    """The factor by which the view of the margin multiplies w and b."""
    quick: bool = False
    """Whether a drag is under way, so that a costly curve may be drawn through fewer points."""

    def __post_init__(self) -> None:
        vars(self).update(fit=self.classifier, part=self.pair)
