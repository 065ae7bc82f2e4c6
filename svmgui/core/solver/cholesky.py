"""Cholesky's factorisation A = LLᵀ, a panel of rows at a time.

Unlike one call to LAPACK, it can be cancelled, can grow, works in float32 too, and stores only a
triangle.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from cvxopt import lapack, matrix
from numpy.typing import NDArray

from svmgui.core.arrays import Floats, Indices, slices
from svmgui.core.gram import Gram
from svmgui.core.progress import ProgressCallback

_PANEL = 160  # rows: enough for matrix products to run at full speed

Panel = Callable[[slice], NDArray[Any]]
"""Gives a copy of these rows of a symmetric matrix, up to the column of the last of them."""


class Cholesky:
    """It starts with no rows."""

    def __init__(self) -> None:
        self.size = 0
        # For each panel: its rows, its L left of the diagonal block, and that block's inverse.
        self._panels: list[tuple[slice, NDArray[Any], NDArray[Any]]] = []

    def grow(self, panel_of: Panel, size: int, watch: ProgressCallback) -> None:
        """Take in rows up to `size`. Raises ArithmeticError unless A is positive definite."""
        for rows in slices(self.size, size, _PANEL):
            watch(0.5)
            panel = panel_of(rows)
            left, square = panel[:, : rows.start], panel[:, rows]
            if rows.start:
                self.forward(left)
                square -= left @ left.T
            inverse = inverse_factor(square).astype(panel.dtype, copy=False)
            self._panels.append((rows, left, inverse))
            self.size = rows.stop

    def forward(self, x: NDArray[Any], done: int = 0) -> None:
        """Multiply x, or each of its rows, by L⁻¹ in place. The first `done` entries are so."""
        for rows, left, inverse in self._panels:
            if rows.start >= done:
                x[..., rows] = (x[..., rows] - x[..., : rows.start] @ left.T) @ inverse.T

    def backward(self, x: Floats) -> None:
        """Multiply the vector x by L⁻ᵀ in place."""
        for rows, left, inverse in reversed(self._panels):
            x[rows] = x[rows] @ inverse
            x[: rows.start] -= x[rows] @ left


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
        K = gram.block(rows[part], rows[: part.stop])
        K += constant if one_group else constant * (groups[part, None] == groups[: part.stop])
        np.einsum("ii->i", K[:, part])[:] += ridge[part]
        return K

    return panel_of
