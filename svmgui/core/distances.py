"""Squared distances between the rows of two matrices, quickly and without cancellation."""

import numpy as np

from svmgui.core.arrays import Floats, frozen
from svmgui.core.caching import cached_property

_FEW_FEATURES = 3  # up to here, subtracting is as fast as a matrix product
_NEAR_ORIGIN = 300  # in squared units; beyond it, the product would lose over two digits
_CLOSE = 0.025  # the share of ‖x‖² below which a distance has lost two digits


def squared_norms(X: Floats) -> Floats:
    norms: Floats = np.einsum("ij,ij->i", X, X)
    return norms


def squared_distances(X: Floats, Z: Floats) -> Floats:
    """‖xᵢ − zⱼ‖², right to about 1e-13 of itself."""
    return SquaredDistances(Z)(X)


class SquaredDistances:
    """X ↦ ‖xᵢ − zⱼ‖², right to about 1e-13 of itself, or of `unit` if that is larger."""

    def __init__(self, Z: Floats, unit: float = 0.0) -> None:
        self._Z, self._unit = Z, unit

    @cached_property
    def _lifted(self) -> Floats:
        """The rows (z, 1, ‖z‖²), whose product with (−2x, ‖x‖², 1) is a squared distance."""
        return frozen(_beside(self._Z, 1.0, squared_norms(self._Z)))

    def __call__(self, X: Floats) -> Floats:
        if X.shape[1] <= _FEW_FEATURES:
            return _by_subtraction(X, self._Z)
        # ‖x‖² − 2x·z + ‖z‖² is fast, but cancels for close points that are far from the origin.
        Z, xx, zz = self._Z, squared_norms(X), self._lifted[:, -1]
        squares: Floats = _beside(-2 * X, xx, 1.0) @ self._lifted.T
        if max(xx.max(initial=0), zz.max(initial=0)) < _NEAR_ORIGIN * self._unit:
            return squares
        i, j = np.divmod(np.flatnonzero(~(squares > _CLOSE * xx[:, None])), len(Z))
        if len(i) * X.shape[1] > 4 * squares.size + X.size:  # too many pairs to gather in memory
            return _by_subtraction(X, Z)
        squares[i, j] = squared_norms(X[i] - Z[j])
        return squares


def _beside(X: Floats, first: Floats | float, second: Floats | float) -> Floats:
    """X with two more columns."""
    wider = np.empty_like(X, shape=(len(X), X.shape[1] + 2))
    wider[:, :-2], wider[:, -2], wider[:, -1] = X, first, second
    return wider


def _by_subtraction(X: Floats, Z: Floats) -> Floats:
    total: Floats = np.subtract.outer(X[:, 0], Z[:, 0])
    total *= total
    for x, z in zip(X.T[1:], Z.T[1:], strict=True):
        difference = np.subtract.outer(x, z)
        difference *= difference
        total += difference
    return total
