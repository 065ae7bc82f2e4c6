"""What a mathematical view is about: one two-class problem of the scene."""

from dataclasses import dataclass
from functools import cached_property

from svmgui.core.arrays import Indices
from svmgui.i18n import _
from svmgui.models.c_svc import Problem, Solution
from svmgui.models.one_vs_one import Classifier, Pair
from svmgui.teaching.explanations import of_failure

MAX_POINTS = 1000
"""In a view that has a line or a cell for each point."""


class NotApplicable(Exception):
    """A sentence or two that say why a view has nothing to show."""


@dataclass(frozen=True, eq=False)
class Context:
    classifier: Classifier
    pair: Pair
    selection: frozenset[int] = frozenset()
    probe: tuple[float, ...] = (0.0, 0.0)
    """The place that the user last pointed at, with a number for each feature."""
    hidden: bool = False
    """Whether the answer is kept from view."""

    @property
    def problem(self) -> Problem:
        return self.pair.problem

    @property
    def solution(self) -> Solution:
        self.require_shown()
        if self.pair.solution is None:
            raise NotApplicable(" ".join(of_failure(self.classifier, self.pair)))
        return self.pair.solution

    @cached_property
    def ids(self) -> Indices:
        """The number that users know, for each row of the problem."""
        return self.classifier.dataset.ids[self.pair.rows]

    @cached_property
    def labels(self) -> Indices:
        return self.classifier.dataset.target[self.pair.rows]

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
