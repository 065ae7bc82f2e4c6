"""The array types of the project, and a few operations on them."""

import math
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPS = float(np.finfo(np.float64).eps)
FEW_COLUMNS = 6
"""Up to here, a matrix is handled sooner a column at a time than a row at a time."""

_Item = TypeVar("_Item", bound=np.generic)


def frozen(array: NDArray[_Item]) -> NDArray[_Item]:
    """Make `array` read-only and return it."""
    array.flags.writeable = False
    return array


def quick_layout(X: Floats) -> Floats:
    """A view or a copy of X, stored by columns if there are few, and otherwise by rows."""
    return np.asarray(X, order="F" if X.shape[1] <= FEW_COLUMNS else "C").view()


def slices(start: int, stop: int, length: int) -> Iterator[slice]:
    """A range, cut into pieces of this length. The last may be shorter."""
    return (slice(i, min(i + length, stop)) for i in range(start, stop, length))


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


def power(base: Floats, exponent: int) -> Floats:
    """For an exponent of 1 or more, by repeated squaring. NumPy's `**` is ten times slower."""
    if exponent == 1:
        return base
    result = np.square(power(base, exponent // 2))
    if exponent % 2:
        result *= base
    return result


def largest(values: Floats, count: int) -> Indices:
    """The places of the `count` largest values, in no order."""
    if count >= len(values):
        return np.arange(len(values))
    return np.argpartition(values, -count)[-count:]


def changed_rows(old: Floats, new: Floats) -> Indices:
    """Where two matrices of one shape differ. NumPy's `any` along short rows is far slower."""
    marks = np.zeros(len(old), dtype=bool)
    marks[np.flatnonzero(old != new) // max(old.shape[1], 1)] = True
    return np.flatnonzero(marks)


def same_values(a: NDArray[Any], b: NDArray[Any]) -> bool:
    """As `np.array_equal` with `equal_nan`, which copies both arrays several times."""
    if a.shape != b.shape:
        return False
    differs = a != b
    return bool(np.isnan(a[differs]).all() and np.isnan(b[differs]).all())


def only_rounding(sizes: Floats) -> Mask:
    """Which columns, given the size of each, hold nothing but rounding, as sin(π) does."""
    return sizes <= 8 * EPS * float(sizes.max())


def sorted_order(rows: Floats) -> Indices:
    """The order that sorts the rows by their first column, then by the second, and so on."""
    order = np.argsort(rows[:, 0])
    if (rows[order[1:], 0] > rows[order[:-1], 0]).all():  # no ties, as in most measured data
        return order
    if rows.shape[1] <= FEW_COLUMNS:
        return np.lexsort(rows.T[::-1])
    # Compare each row as one string of bytes. With the sign bit flipped, and all bits of a
    # negative number, big-endian floats sort as their values do. Adding 0 turns −0 into 0.
    bits = np.add(rows, 0.0, order="C").view(np.int64)
    bits ^= (bits >> 63) | np.iinfo(np.int64).min
    return np.argsort(bits.astype(">i8").view(f"V{8 * rows.shape[1]}")[:, 0], kind="stable")


def group_equal_rows(rows: Floats) -> Indices:
    """A number for each row, counted from 0 in sorted order; equal rows get the same one."""
    order = sorted_order(rows)
    differs = rows[order[1:], 0] != rows[order[:-1], 0]
    if (tied := np.flatnonzero(~differs)).size:
        differs[tied] = (rows[order[tied]] != rows[order[tied + 1]]).any(axis=1)
    groups = np.zeros(len(rows), dtype=np.intp)
    groups[order[1:]] = np.cumsum(differs)
    return groups
