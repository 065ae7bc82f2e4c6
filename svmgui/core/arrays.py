"""The array types of the project, and how arrays are taken in."""

from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPS = float(np.finfo(np.float64).eps)

_Item = TypeVar("_Item", bound=np.generic)


def frozen(array: NDArray[_Item]) -> NDArray[_Item]:
    """Make `array` read-only and return it."""
    array.flags.writeable = False
    return array


def finite_floats(values: ArrayLike, name: str) -> Floats:
    """A read-only float64 copy of `values`, or a ValueError that calls them `name`."""
    try:
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise TypeError("complex values")
        array = np.array(array, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be a rectangular array of real numbers") from error
    if not np.isfinite(array).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0, 0]
        raise ValueError(f"{name} holds NaN or infinity, first at index {row}")
    return frozen(array)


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
