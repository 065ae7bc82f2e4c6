"""Cholesky's factorisation A = UᵀU, a panel of rows at a time.

Unlike one call to LAPACK, it can be cancelled, works in float32 too, and stores only a triangle.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from cvxopt import lapack, matrix
from numpy.typing import NDArray

from svmgui.core.arrays import Floats, Indices
from svmgui.core.gram import Gram
from svmgui.core.progress import ProgressCallback

_PANEL = 160  # rows: enough for matrix products to run at full speed

Panel = Callable[[slice], NDArray[Any]]
"""Gives a copy of these rows of a symmetric matrix, from the diagonal rightwards."""


class Cholesky:
    """It raises ArithmeticError unless the matrix is positive definite."""

    def __init__(self, panel_of: Panel, size: int, watch: ProgressCallback) -> None:
        # For each panel: its rows, the inverse of its diagonal block of Uᵀ, and the rest of its U.
        self._panels: list[tuple[slice, NDArray[Any], NDArray[Any]]] = []
        for first in range(0, size, _PANEL):
            watch(0.5)
            rows = slice(first, min(first + _PANEL, size))
            panel = panel_of(rows)
            for earlier, _, U in self._panels:
                right = U[:, first - earlier.stop :]
                panel -= right[:, : len(panel)].T @ right
            inverse = inverse_factor(panel[:, : len(panel)]).astype(panel.dtype, copy=False)
            self._panels.append((rows, inverse, inverse @ panel[:, len(panel) :]))

    def solve(self, right_side: Floats) -> Floats:
        """A⁻¹ times a vector or a matrix."""
        x = right_side.copy()
        for rows, inverse, U in self._panels:
            x[rows] = inverse @ x[rows]
            x[rows.stop :] -= U.T @ x[rows]
        for rows, inverse, U in reversed(self._panels):
            x[rows] = inverse.T @ (x[rows] - U @ x[rows.stop :])
        return x


def inverse_factor(A: NDArray[Any]) -> Floats:
    """L⁻¹, where A = LLᵀ. It raises ArithmeticError unless A is positive definite."""
    factor = matrix(0.0, A.shape)
    inverse: Floats = np.asarray(factor)
    np.copyto(inverse.T, A, where=~np.tri(len(A), k=-1, dtype=bool))
    lapack.potrf(factor)
    lapack.trtri(factor)
    return inverse


def margin_panels(
    gram: Gram, rows: Indices, groups: Indices, constant: float, ridge: Floats
) -> Panel:
    """K[rows, rows], with `ridge` added to its diagonal and a constant feature for each group.

    That feature has no effect on a change of β that keeps the sums, and penalises any other.
    """
    one_group = (groups == groups[0]).all()

    def panel_of(part: slice) -> Floats:
        K = gram.block(rows[part], rows[part.start :])
        K += constant if one_group else constant * (groups[part, None] == groups[part.start :])
        K[np.diag_indices(len(K))] += ridge[part]
        return K

    return panel_of
