"""The free multipliers of the active-set method, and the ways in which they can move."""

import math
from collections.abc import Callable

import numpy as np
from cvxopt import blas, matrix

from svmgui.core.arrays import EPS, Floats, Indices
from svmgui.core.progress import ProgressCallback
from svmgui.core.solver.cholesky import inverse_factor

# To find dependent points, Cholesky's method is run with a ridge of this many roundings for each
# point, which lets it through. A pivot that is not far above the ridge marks a dependent point.
_RIDGE = 100
_CLEAR_OF_RIDGE = 1e4
_SPARE_ROOM = 16  # members; a step of a drag seldom adds more
_LEAST_CURVATURE = 1e-200  # where K = 0; it keeps the squares of a direction's entries finite


class FreeSet:
    """A set of m points from g groups, with m − g directions in which their β can move.

    The directions are the rows of Z. Each sums to zero in every group, so a step keeps the sums,
    and they are conjugate: Z K Zᵀ = I. That makes ZᵀZ the inverse of the reduced Hessian, and a
    point can join or leave in O(m²) time. Where K is singular, the curvature is taken to be that
    of rounding noise. The step is then so long that a bound ends it, as a flat direction needs.
    """

    def __init__(
        self, kernel_rows: Callable[[Indices], Floats], lengths: Floats, groups: Indices
    ) -> None:
        """`kernel_rows` gives whole rows of K, and `lengths` is √Kᵢᵢ."""
        size = len(lengths)
        self._kernel_rows, self._lengths, self._groups = kernel_rows, lengths, groups
        self._members = np.empty(size, dtype=np.intp)
        self._member_groups = np.empty(size, dtype=np.intp)
        self._K = np.empty((size, size))
        self._store = matrix(0.0, (1, 1))  # Z, in a form that BLAS can update in place
        self._Z = np.asarray(self._store).T
        self.size = 0
        self.rank = 0
        """The number of directions."""

    @property
    def members(self) -> Indices:
        return self._members[: self.size]

    @property
    def groups(self) -> Indices:
        """The group of each member."""
        return self._member_groups[: self.size]

    @property
    def K(self) -> Floats:
        """The members' rows of the kernel matrix."""
        return self._K[: self.size]

    @property
    def Z(self) -> Floats:
        return self._Z[: self.rank, : self.size]

    def _reserve(self, size: int) -> None:
        """Make room in Z for so many members. Most points of a working set never join."""
        if size > len(self._Z):
            known, room = self.Z, min(size + _SPARE_ROOM + size // 4, len(self._lengths))
            store = matrix(0.0, (room, room))
            np.asarray(store).T[: self.rank, : self.size] = known
            self._store, self._Z = store, np.asarray(store).T

    def fill(self, points: Indices, watch: ProgressCallback) -> None:
        """Start with those of `points` that are independent, all at once."""
        if not len(points):
            return
        points, anchor_of = self._anchors_first(points)
        g, rows = len(points) - len(anchor_of), self._kernel_rows(points)

        # H is the Hessian in the directions from each anchor to the other points of its group.
        K = rows.take(points, axis=1)
        anchors: Indices | slice = anchor_of if g > 1 else slice(1)  # a slice needs no copy
        H = K[g:, g:] - K[g:, anchors]
        H -= K[anchors, g:] - K[anchors][:, anchors]
        del K  # each of these matrices may take 70 MB
        watch(0.5)
        if (Z := self._conjugate(H, points, anchor_of)) is None:
            watch(0.5)
            ridge = _RIDGE * len(points) * EPS * self._lengths[points[g:]] ** 2 + 1e-300
            try:
                pivots = np.linalg.cholesky(H + np.diag(ridge)).diagonal() ** 2
            except np.linalg.LinAlgError:
                return  # a typed kernel may round more than that; the points then join one by one
            independent = pivots > _CLEAR_OF_RIDGE * ridge
            kept = np.append(np.ones(g, dtype=bool), independent)
            points, rows = points[kept], rows[kept]
            watch(0.5)
            Z = self._conjugate(H[np.ix_(independent, independent)], points, anchor_of[independent])
        del H
        if Z is not None:
            self._reserve(len(points))
            self.rank, self.size = Z.shape
            self.members[:], self.K[:], self.Z[:] = points, rows, Z
            self.groups[:] = self._groups[points]

    def _anchors_first(self, points: Indices) -> tuple[Indices, Indices]:
        """The shortest point of each group, then the rest; and for those, their anchor's place."""
        points = points[np.argsort(self._lengths[points], kind="stable")]
        groups = self._groups[points]
        if (groups == groups[0]).all():
            return points, np.zeros(len(points) - 1, dtype=np.intp)
        _, first, anchor_of = np.unique(groups, return_index=True, return_inverse=True)
        return np.append(points[first], np.delete(points, first)), np.delete(anchor_of, first)

    def resume(self, points: Indices, groups: Indices, Z: Floats) -> None:
        """Start with directions that are known. The points given as −1 are dropped."""
        self._reserve(len(points))
        self.rank, self.size = Z.shape
        self.members[:], self.groups[:], self.Z[:] = points, groups, Z
        for position in np.flatnonzero(points < 0)[::-1].tolist():
            self.remove(position)
        self.K[:] = self._kernel_rows(self.members)

    def _conjugate(self, H: Floats, points: Indices, anchor_of: Indices) -> Floats | None:
        """Z for the Hessian H, or None if some curvature is no more than rounding noise."""
        try:
            inverse = inverse_factor(H)
        except ArithmeticError:
            return None
        membership = np.eye(len(points) - len(H))[anchor_of]
        Z = np.column_stack([-(inverse @ membership), inverse])
        noise = EPS * np.einsum("ij,ij,j->i", Z, Z, self._lengths[points] ** 2).max(initial=0)
        return Z if 4 * noise < 1 else None

    def add(self, point: int) -> None:
        """Admit a point, with a new direction made conjugate to the others by Gram–Schmidt."""
        m = self.size
        self._reserve(m + 1)
        partners = self.groups == self._groups[point]
        self._members[m], self._member_groups[m] = point, self._groups[point]
        self._K[m] = self._kernel_rows(self._members[m : m + 1])
        self.size += 1
        self.Z[:, m] = 0
        if not partners.any():
            return
        self.rank += 1
        members, K, Z = self.members, self.K, self.Z
        Z[-1] = 0
        lengths = self._lengths[members]
        # Starting from the nearest partner leaves the least to cancel.
        nearest = int(np.where(partners, lengths[:m] ** 2 - 2 * K[:m, point], np.inf).argmin())
        d = (Z @ (K[:, members[nearest]] - K[:, point])) @ Z
        d[m] += 1
        d[nearest] -= 1
        Kd = (d @ K)[members]
        overlap = Z @ Kd  # a second pass removes what rounding left of the old directions
        curvature = d @ Kd - overlap @ overlap
        d -= overlap @ Z
        noise = EPS * float(np.sum((d * lengths) ** 2)) or EPS * self._lengths.max() ** 2
        Z[-1] = d / math.sqrt(max(curvature, noise, _LEAST_CURVATURE))

    def remove(self, position: int) -> None:
        """Drop the member at `position`. The last member takes its place."""
        Z = self.Z
        if np.count_nonzero(self.groups == self.groups[position]) > 1:
            v = Z[:, position].copy()
            # A Householder reflection leaves one direction that moves this member. Discard that.
            pivot = int(np.abs(v).argmax())
            v /= v[pivot]
            v[pivot] += math.sqrt(v @ v)
            blas.ger(matrix(v @ Z), matrix(v), self._store, -2 / float(v @ v), self.size, len(v))
            Z[pivot] = Z[-1]
            self.rank -= 1
        Z[:, position] = Z[:, -1]
        self.size -= 1
        self._members[position] = self._members[self.size]
        self._K[position] = self._K[self.size]
        self._member_groups[position] = self._member_groups[self.size]
        if self.size - self.rank > 1:
            # No direction may move a group's only member, but reflections leave rounding there.
            self.Z[:, np.bincount(self.groups)[self.groups] == 1] = 0

    def newton(self, excess: Floats) -> Floats:
        """The change in β that lowers the members' residuals by `excess`, up to each b."""
        Z = self.Z
        return (Z @ excess) @ Z
