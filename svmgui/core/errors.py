"""The ways in which a problem can have no answer."""

from collections.abc import Iterable
from typing import Literal

Reason = Literal[
    "not_separable",
    "one_class",
    "empty",
    "ill_conditioned",
    "infeasible_nu",
    "not_a_kernel",
    "too_many_points",
]

_EXPLANATIONS: dict[Reason, str] = {
    "empty": "there are no points",
    "one_class": "all points belong to one class",
    "not_separable": "no hard margin separates the classes with this kernel; use a soft margin",
    "ill_conditioned": (
        "float64 cannot carry the answer; standardise the points, soften the margin, "
        "or raise the gamma of an RBF kernel"
    ),
    "infeasible_nu": "nu is too large for these classes, or so small that no margin is left",
    "not_a_kernel": "the formula is not a kernel on these points",
    "too_many_points": "there are too many points to check that the formula is a kernel",
}


class NoSolution(Exception):
    """The problem has no optimum, or none that can be certified.

    For `not_separable`, `witness` holds the rows of a few points that alone cannot be separated.
    """

    def __init__(self, reason: Reason, witness: Iterable[int] = ()) -> None:
        self.reason = reason
        self.witness = tuple(sorted(map(int, witness)))
        super().__init__(reason, self.witness)

    def __str__(self) -> str:
        return _EXPLANATIONS[self.reason]
