"""The affine span of a few points, factorised so that columns of unlike scales keep their digits.

This is Householder QR with column pivoting on rows sorted by size, which is stable row by row
(Cox and Higham, "Stability of Householder QR factorization for weighted least squares problems",
1998). Inner products of the points are never formed, as a large column would swamp the others.
"""

import numpy as np
from cvxopt import lapack, matrix

from svmgui.core.arrays import EPS, Floats, Indices
from svmgui.core.qp import QP

# A point counts as independent if it can absorb this many times the rounding of w = Σ βᵢxᵢ.
# That covers the 450 roundings to which `refinement` holds that sum, twice over.
_ABSORBED_ROUNDINGS = 1000


class Span:
    """Of independent points, given as rows, each in a group. The first of a group is its anchor.

    An edge leads from an anchor to another point of its group.
    """

    def __init__(self, points: Floats, groups: Indices) -> None:
        anchors = (groups[:, None] == groups).argmax(axis=1)
        self._heads = np.flatnonzero(anchors != np.arange(len(groups)))
        self._tails, self._size, self._rank = anchors[self._heads], len(groups), len(self._heads)
        edges = (points[self._heads] - points[self._tails]).T
        self._by_size = np.argsort(-np.abs(edges).max(axis=1, initial=0), kind="stable")
        self._factors, self._tau, self._pivots = _pivoted_qr(edges[self._by_size])

    def differences(self, values: Floats) -> Floats:
        """Given a value at each point, its change along each edge."""
        changes: Floats = values[self._heads] - values[self._tails]
        return changes

    def interpolate(self, values: Floats) -> tuple[Floats, Floats]:
        """The shortest w that changes as `values` do along each edge, and its `coefficients`."""
        rotated = np.zeros(len(self._by_size))
        rotated[: self._rank] = self._solve(self.differences(values)[self._pivots], "T")
        return self._unrotated(rotated[None])[0], self._coefficients(rotated)

    def coefficients(self, vector: Floats) -> Floats:
        """The c, with a sum of 0 in each group, for which Σ cᵢxᵢ is nearest to `vector`."""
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
        coefficients = np.zeros(self._size)
        coefficients[self._heads] = of_edges
        np.subtract.at(coefficients, self._tails, of_edges)
        return coefficients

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


def pinning_rows(qp: QP, points: Floats, beta: Floats) -> Indices:
    """Independent points whose β has the room to absorb the rounding of w = Σ βᵢxᵢ.

    Those with the most room are preferred. The first rows are the anchors, one for each group.
    If no β of a group has room, its anchor is the largest.
    """
    room, everything = qp.room(beta), np.arange(len(beta))
    merit = [room[rows] if room[rows].any() else np.abs(beta[rows]) for rows in qp.group_rows]
    anchors = np.array(
        [everything[rows][m.argmax()] for rows, m in zip(qp.group_rows, merit, strict=True)]
    )
    rows = np.flatnonzero(room > 0)
    rounding = EPS * (np.abs(beta) @ np.abs(points))
    rounding[rounding == 0] = np.inf  # the column is 0 at every support vector
    reach = (points[rows] - points[anchors[qp.group_of[rows]]]) / rounding * room[rows, None]
    if not reach.size:
        return anchors
    factors, _, pivots = _pivoted_qr(reach.T)
    rank = np.count_nonzero(np.abs(np.asarray(factors).diagonal()) > _ABSORBED_ROUNDINGS)
    return np.concatenate([anchors, rows[pivots[:rank]]])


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
