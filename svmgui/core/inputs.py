"""Arguments from a user's script, checked. Each ValueError names the argument and the cause."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import Floats, frozen
from svmgui.core.kernels import Kernel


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


def checked_points(X: ArrayLike) -> Floats:
    points = finite_floats(X, "X")
    if points.shape == (0,):
        points = points.reshape(0, 1)
    if points.ndim != 2 or points.shape[1] == 0:
        raise ValueError(f"X must have shape (points, features), not {points.shape}")
    return points


def checked_column(values: ArrayLike, name: str, length: int) -> Floats:
    """One number for each of `length` points."""
    column = finite_floats(values, name)
    if column.shape != (length,):
        raise ValueError(f"{name} must have shape ({length},) to match X, not {column.shape}")
    return column


def checked_labels(y: ArrayLike, length: int) -> Floats:
    labels = checked_column(y, "y", length)
    if (strays := labels[np.abs(labels) != 1]).size:
        raise ValueError(f"y must hold only -1 and +1, not {strays[0]:g}")
    return labels


def checked_weights(weights: ArrayLike | None, length: int) -> Floats | None:
    if weights is None:
        return None
    column = checked_column(weights, "weights", length)
    if (column < 0).any():
        raise ValueError(f"weights must be 0 or more, not {column.min():g}")
    return column


def checked_kernel(kernel: object) -> Kernel:
    if not isinstance(kernel, Kernel):
        raise ValueError(f"kernel must be a kernel such as Linear() or RBF(), not {kernel!r}")
    return kernel


def checked_cap(C: object) -> float:
    if not (isinstance(C, Real) and float(C) > 0):
        raise ValueError(f"C must be a number above 0, not {C!r}")
    return float(C)
