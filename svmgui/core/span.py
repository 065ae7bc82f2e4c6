"""The affine span of a few points, factorised so that columns of unlike scales keep their digits.

This is Householder QR with column pivoting on rows sorted by size, which is stable row by row
(Cox and Higham, "Stability of Householder QR factorization for weighted least squares problems",
1998). Inner products of the points are never formed, as a large column would swamp the others.
"""

import numpy as np
from cvxopt import lapack, matrix

from svmgui.core.arrays import EPS, Floats, Indices

# A point counts as independent if it can absorb this many times the rounding of w = Σ βᵢxᵢ.
# Fifty would cover that rounding; the rest is a margin for the growth of errors in QR.
_ABSORBED_ROUNDINGS = 1000


class Span:
    """Of m affinely independent points, given as rows. Their edges are xᵢ − x₀."""

    def __init__(self, points: Floats) -> None:
        edges = (points[1:] - points[0]).T
        self._by_size = np.argsort(-np.abs(edges).max(axis=1, initial=0), kind="stable")
        self._rank = edges.shape[1]
        self._factors, self._tau, self._pivots = _pivoted_qr(edges[self._by_size])

    def interpolate(self, values: Floats) -> tuple[Floats, Floats]:
        """The shortest w with w·xᵢ = valuesᵢ up to a constant, and c with w = Σ cᵢxᵢ, Σ cᵢ = 0."""
        rotated = np.zeros(len(self._by_size))
        rotated[: self._rank] = self._solve((values[1:] - values[0])[self._pivots], "T")
        return self._unrotated(rotated[None])[0], self._coefficients(rotated)

    def coefficients(self, vector: Floats) -> Floats:
        """The c with Σ cᵢ = 0 for which Σ cᵢxᵢ is nearest to `vector`."""
        return self._coefficients(self._rotated(vector[None])[0])

    def normal_part(self, vectors: Floats) -> Floats:
        """The part of each row of `vectors` that is at right angles to every edge."""
        if self._rank == vectors.shape[1]:
            return np.zeros_like(vectors)
        rotated = self._rotated(vectors)
        rotated[:, : self._rank] = 0
        return self._unrotated(rotated)

    def _coefficients(self, rotated: Floats) -> Floats:
        of_edges = np.empty(self._rank)
        of_edges[self._pivots] = self._solve(rotated[: self._rank], "N")
        return np.concatenate([[-of_edges.sum()], of_edges])

    def _solve(self, right_side: Floats, transposed: str) -> Floats:
        """R⁻¹ or R⁻ᵀ times `right_side`. It raises ArithmeticError if R is singular."""
        if not self._rank:
            return right_side
        x = matrix(right_side)
        lapack.trtrs(self._factors, x, uplo="U", trans=transposed, n=self._rank)
        return np.asarray(x)[:, 0]

    def _rotated(self, vectors: Floats) -> Floats:
        return self._times_q(vectors[:, self._by_size], "T")

    def _unrotated(self, rotated: Floats) -> Floats:
        vectors = np.empty_like(rotated)
        vectors[:, self._by_size] = self._times_q(rotated, "N")
        return vectors

    def _times_q(self, vectors: Floats, transposed: str) -> Floats:
        if not self._rank:
            return vectors
        columns = _as_matrix(vectors.T)
        lapack.ormqr(self._factors, self._tau, columns, trans=transposed)
        return np.asarray(columns).T


def pinning_rows(points: Floats, beta: Floats, room: Floats) -> Indices:
    """Independent points whose β has enough `room` to absorb the rounding of w = Σ βᵢxᵢ.

    Those with the most room are preferred. If no β has room, the largest stands alone.
    """
    rows = np.flatnonzero(room > 0)
    if len(rows) < 2:
        return rows if rows.size else np.array([np.abs(beta).argmax()])
    anchor = rows[room[rows].argmax()]
    rounding = EPS * (np.abs(beta) @ np.abs(points))
    rounding[rounding == 0] = np.inf  # the column is 0 at every support vector
    reach = (points[rows] - points[anchor]) / rounding * room[rows, None]
    factors, _, pivots = _pivoted_qr(reach.T)
    rank = np.count_nonzero(np.abs(np.asarray(factors).diagonal()) > _ABSORBED_ROUNDINGS)
    return np.concatenate([[anchor], rows[pivots[:rank]]])


def _pivoted_qr(columns: Floats) -> tuple[matrix, matrix, Indices]:
    """LAPACK's packed Q and R, the scalars of Q's reflections, and the order of the columns."""
    factors, tau = _as_matrix(columns), matrix(0.0, (min(columns.shape), 1))
    if not columns.size:
        return factors, tau, np.arange(columns.shape[1])
    pivots = matrix(0, (columns.shape[1], 1))
    lapack.geqp3(factors, pivots, tau)
    return factors, tau, np.asarray(pivots)[:, 0].astype(np.intp) - 1


def _as_matrix(values: Floats) -> matrix:
    result = matrix(0.0, values.shape)
    if values.size:
        np.asarray(result)[:] = values
    return result
