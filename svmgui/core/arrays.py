"""The array types of the project, and a few operations on them."""

import math
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPS = float(np.finfo(np.float64).eps)

_Item = TypeVar("_Item", bound=np.generic)


def frozen(array: NDArray[_Item]) -> NDArray[_Item]:
    """Make `array` read-only and return it."""
    array.flags.writeable = False
    return array


def accurate_sum(values: Floats, less: float = 0.0) -> float:
    """Σ values − `less`, to about twice the digits of float64, however much the terms cancel.

    Each value is split into a leading part, on a grid so coarse that these parts add without
    error, and a small rest (Rump, Ogita and Oishi, "Accurate floating-point summation", 2008).
    """
    bound = 2 * (len(values) + 1) * float(np.abs(values).max(initial=0))
    if not 0 < bound < 1e300:
        return float(values.sum()) - less
    shift = math.ldexp(1.0, math.frexp(bound)[1])
    leading = (values + shift) - shift
    return (float(leading.sum()) - less) + float((values - leading).sum())


def only_rounding(sizes: Floats) -> Mask:
    """Which columns, given the size of each, hold nothing but rounding, as sin(π) does."""
    return sizes <= 8 * EPS * float(sizes.max())


def group_equal_rows(rows: Floats) -> Indices:
    """A number for each row, counted from 0 in sorted order; equal rows get the same one."""
    order = np.lexsort(rows.T[::-1])
    ordered = rows[order]
    groups = np.zeros(len(rows), dtype=np.intp)
    groups[order[1:]] = np.cumsum((ordered[1:] != ordered[:-1]).any(axis=1))
    return groups
