"""The question put to the solver, and the ways in which it can have no answer."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import Floats, Indices, finite_floats, frozen
from svmgui.core.gram import Gram
from svmgui.core.kernels import Kernel, Linear

Reason = Literal["not_separable", "one_class", "empty", "ill_conditioned"]

Watch = Callable[[float], None]
"""Called often during a solve with a rough share of the work done. It cancels by raising."""

_EXPLANATIONS: dict[Reason, str] = {
    "empty": "there are no points",
    "one_class": "all points belong to one class",
    "not_separable": "no hard margin separates the classes with this kernel; use a soft margin",
    "ill_conditioned": (
        "float64 cannot carry the answer; standardise the points, soften the margin, "
        "or raise the gamma of an RBF kernel"
    ),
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


@dataclass(frozen=True, eq=False, init=False)
class Problem:
    """Points X of shape (n, d), labels y of −1 or +1, a kernel, and the cap C on each α.

    `C=math.inf` is the hard margin.
    """

    X: Floats
    y: Floats
    kernel: Kernel
    C: float

    def __init__(
        self, X: ArrayLike, y: ArrayLike, kernel: Kernel = Linear(), C: float = 1.0
    ) -> None:
        points, labels = finite_floats(X, "X"), finite_floats(y, "y")
        if points.shape == (0,):
            points = points.reshape(0, 1)
        if points.ndim != 2 or points.shape[1] == 0:
            raise ValueError(f"X must have shape (points, features), not {points.shape}")
        if labels.shape != (len(points),):
            raise ValueError(f"y must have shape ({len(points)},) to match X, not {labels.shape}")
        if (strays := labels[np.abs(labels) != 1]).size:
            raise ValueError(f"y must hold only -1 and +1, not {strays[0]:g}")
        if not isinstance(kernel, Kernel):
            raise ValueError(f"kernel must be Linear(), Polynomial() or RBF(), not {kernel!r}")
        vars(self).update(X=points, y=labels, kernel=kernel, C=checked_cap(C))

    @property
    def hard(self) -> bool:
        return math.isinf(self.C)

    @cached_property
    def gram(self) -> Gram:
        return Gram(self.kernel, self.X)

    @cached_property
    def lower(self) -> Floats:
        """The least value of each βᵢ = αᵢyᵢ."""
        return frozen(np.where(self.y > 0, 0.0, -self.C))

    @cached_property
    def upper(self) -> Floats:
        """The greatest value of each βᵢ = αᵢyᵢ."""
        return frozen(np.where(self.y > 0, self.C, 0.0))

    @cached_property
    def majority(self) -> float:
        """The label of the larger class, which b approaches as C shrinks."""
        return float(np.sign(self.y.sum()))

    def same_as(self, other: "Problem") -> bool:
        same_model = (self.kernel, self.C) == (other.kernel, other.C)
        return same_model and np.array_equal(self.y, other.y) and np.array_equal(self.X, other.X)

    def take(self, rows: Indices) -> "Problem":
        """The same model on the given rows."""
        return Problem(self.X[rows], self.y[rows], self.kernel, self.C)


def checked_cap(C: object) -> float:
    """C as a float, or a ValueError."""
    if not (isinstance(C, Real) and float(C) > 0):
        raise ValueError(f"C must be a number above 0, not {C!r}")
    return float(C)
