"""Squared distances between the rows of two matrices, quickly and without cancellation."""

import numpy as np

from svmgui.core.arrays import Floats

_FEW_FEATURES = 3  # up to here, subtracting is as fast as a matrix product
_NEAR_ORIGIN = 300  # in squared units; beyond it, the product would lose over two digits
_CLOSE = 0.01  # the share of ‖x‖² + ‖z‖² below which a distance has lost two digits


def squared_norms(X: Floats) -> Floats:
    norms: Floats = np.einsum("ij,ij->i", X, X)
    return norms


def squared_distances(X: Floats, Z: Floats, unit: float = 0.0) -> Floats:
    """‖xᵢ − zⱼ‖², right to about 1e-13 of itself, or of `unit` if that is larger."""
    if X.shape[1] <= _FEW_FEATURES:
        return _by_subtraction(X, Z)
    # ‖x‖² − 2x·z + ‖z‖² is fast, but cancels for two points that are close and far from the origin.
    xx, zz = squared_norms(X), squared_norms(Z)
    squares: Floats = (-2 * X) @ Z.T + xx[:, None] + zz
    if max(xx.max(initial=0), zz.max(initial=0)) < _NEAR_ORIGIN * unit:
        return squares
    i, j = np.nonzero(~(squares > _CLOSE * np.add.outer(xx, zz)))
    if len(i) * X.shape[1] > 4 * squares.size:  # gathering so many pairs would take more memory
        return _by_subtraction(X, Z)
    squares[i, j] = squared_norms(X[i] - Z[j])
    return squares


def _by_subtraction(X: Floats, Z: Floats) -> Floats:
    total: Floats = np.subtract.outer(X[:, 0], Z[:, 0])
    total *= total
    for x, z in zip(X.T[1:], Z.T[1:], strict=True):
        difference = np.subtract.outer(x, z)
        difference *= difference
        total += difference
    return total
