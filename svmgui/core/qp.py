"""The one quadratic program (QP) that is the dual of every model:

    minimise  ½ βᵀKβ − tᵀβ   with  lowerᵢ ≤ βᵢ ≤ upperᵢ  and a fixed Σ βᵢ in each group.

There is one variable βᵢ for each row of X, and Kᵢⱼ = K(xᵢ, xⱼ). The model that it gives is
f(x) = Σ βᵢ K(xᵢ, x) + b, and tᵢ is the value of f that puts point i on its margin.
"""

from copy import copy
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from svmgui.core.arrays import Floats, Indices, frozen
from svmgui.core.caching import cached_property
from svmgui.core.gram import Gram
from svmgui.core.kernels import Kernel

Rows = Indices | slice

# Of a group's sum. Bounds such as ν·n are rounded, so they may miss a sum that they just reach.
_SUM_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class QP:
    """X has shape (n, d), and the other arrays have shape (n,). They are made read-only.

    Each variable needs room to move, and at least one finite bound.
    """

    kernel: Kernel
    X: Floats
    t: Floats
    lower: Floats
    upper: Floats
    sums: tuple[float, ...] = (0.0,)
    groups: Indices | None = None
    """For each variable, the index of its sum. None puts all in one group."""
    baseline: float | None = None
    """A value near b; by default the median of t. See `targets`."""

    needs_w: ClassVar[bool] = False
    """Whether an optimum with w = 0 is of no use to the model, so that any of them will do."""

    def __post_init__(self) -> None:
        for array in (self.X, self.t, self.lower, self.upper):
            frozen(array)
        if not (self.lower < self.upper).all():
            raise ValueError("each lower bound must be below its upper bound")
        if (np.isinf(self.lower) & np.isinf(self.upper)).any():
            raise ValueError("each variable needs a finite bound")
        for rows, total in zip(self.group_rows, self.sums, strict=True):
            lower, upper, slack = self.lower[rows], self.upper[rows], _SUM_ROUNDING * abs(total)
            with np.errstate(over="ignore"):
                reachable = lower.sum() - slack <= total <= upper.sum() + slack
            if not (lower.size and reachable):
                raise ValueError(f"the bounds allow no group to have the sum {total:g}")

    def __len__(self) -> int:
        return len(self.t)

    @cached_property
    def gram(self) -> Gram:
        # Moving the origin changes the linear kernel's w = Σ βᵢxᵢ, unless Σβ = 0.
        movable = self.kernel.radial or (self.kernel.linear and sum(self.sums) == 0)
        return Gram(self.kernel, self.X, centred=movable)

    @cached_property
    def group_of(self) -> Indices:
        """The group of each variable."""
        return frozen(np.zeros(len(self), dtype=np.intp) if self.groups is None else self.groups)

    @cached_property
    def group_rows(self) -> tuple[Rows, ...]:
        """The variables of each group."""
        if self.groups is None:
            return (slice(None),)
        return tuple(frozen(np.flatnonzero(self.groups == g)) for g in range(len(self.sums)))

    @cached_property
    def offset(self) -> float:
        if self.baseline is not None:
            return self.baseline
        t = np.sort(self.t)  # which is several times quicker than np.median
        return float(t[(len(t) - 1) // 2] + t[len(t) // 2]) / 2

    @cached_property
    def targets(self) -> Floats:
        """t less `offset`, which only shifts b. Beside t, a tiny Kβ would lose its digits."""
        return frozen(self.t - self.offset)

    @cached_property
    def unit(self) -> float:
        """The scale of f to which tolerances refer: half the range of t, or 1 if it has none."""
        return float(self.t.max() - self.t.min()) / 2 or 1.0

    @cached_property
    def typical_width(self) -> float:
        """The mean distance between a variable's bounds, such as C. It may be infinite."""
        widths = self.upper - self.lower
        return float(max(np.sum(widths / len(self)), widths.min()))  # the shares may underflow

    def spread_of(self, values: Floats) -> float:
        """The scale on which these values of f vary, or `unit` if that is smaller."""
        return min(self.unit, float(np.std(values)))

    def room(self, beta: Floats) -> Floats:
        """How far each β is from its nearer bound."""
        return np.minimum(beta - self.lower, self.upper - beta)

    def with_gram(self, gram: Gram) -> "QP":
        """The same QP with `gram`, which must be of its kernel and points, in place of its own."""
        qp = copy(self)
        vars(qp)["gram"] = gram
        return qp

    def take(self, rows: Indices) -> "QP":
        """The same QP with its variables in this order."""
        return replace(
            self,
            X=self.X[rows],
            t=self.t[rows],
            lower=self.lower[rows],
            upper=self.upper[rows],
            groups=None if self.groups is None else self.groups[rows],
        )
