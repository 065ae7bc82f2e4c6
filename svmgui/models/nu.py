"""The parameter ν, which the ν-SVM and the one-class SVM take in place of C.

The multipliers add up to νn and none passes 1. So at most νn points are at the cap, as every
margin error is, and at least νn are support vectors. A point's weight counts as repeats.
"""

from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import NamedTuple, Protocol

from svmgui.core.errors import NoSolution
from svmgui.core.parameters import Parameter
from svmgui.models.dual import DualSolution

NU = Parameter("ν", 0.5, "log", (0.01, 1), most=1.0)
ROUNDING = 1e-12
"""Of ν. A ν that passes its limit by less than this is on the limit."""
_DIGITS = 3  # to which the ends of a range are given


class NuRange(NamedTuple):
    """Every ν from `least` to `most` has a solution. A `least` of 0 means any ν above 0."""

    least: float
    most: float

    @classmethod
    def within(cls, least: float, most: float) -> "NuRange":
        """With its ends rounded inwards to a few digits, if that leaves anything."""
        low, high = rounded_up(least), rounded_down(most)
        return cls(low, high) if low <= high else cls(min(least, most), most)


class HasNu(Protocol):
    @property
    def nu(self) -> float: ...

    @property
    def largest_nu(self) -> float: ...

    @property
    def nu_range(self) -> NuRange | None:
        """None if no ν leaves a margin. Finding it takes further solves."""


class InfeasibleNu(NoSolution):
    """ν is too large for the smaller class, or so small that no margin is left."""

    def __init__(self, problem: HasNu) -> None:
        super().__init__("infeasible_nu")
        self.problem, self.args = problem, (problem,)

    @property
    def too_large(self) -> bool:
        return self.problem.nu > self.problem.largest_nu * (1 + ROUNDING)

    def __str__(self) -> str:
        cause = "too large for the smaller class" if self.too_large else "too small for a margin"
        if (works := self.problem.nu_range) is None:
            return f"nu is infeasible: it is {cause}, and with this kernel no nu leaves a margin"
        return f"nu is infeasible: it is {cause}; use one from {works.least:g} to {works.most:g}"


class NuBounds(NamedTuple):
    """The two shares of the points that ν lies between."""

    margin_errors: float
    support_vectors: float

    @classmethod
    def of(cls, solution: DualSolution) -> "NuBounds":
        counts = solution.problem.counts
        parts = counts[solution.slack > 0], counts[solution.support]
        return cls(*(float(part.sum() / counts.sum()) for part in parts))


def rounded_up(nu: float, digits: int = _DIGITS) -> float:
    return float(Context(digits, ROUND_CEILING).create_decimal(f"{nu:.13g}"))


def rounded_down(nu: float, digits: int = _DIGITS) -> float:
    return float(Context(digits, ROUND_FLOOR).create_decimal(f"{nu:.13g}"))


def least_that_works(works: Callable[[float], bool]) -> float:
    """The least multiple of 0.001 up to 1 that works, by bisection. 1 itself must work."""
    fails, succeeds = 0, 1000
    while succeeds - fails > 1:
        middle = (fails + succeeds) // 2
        fails, succeeds = (fails, middle) if works(middle / 1000) else (middle, succeeds)
    return succeeds / 1000
