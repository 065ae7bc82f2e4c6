"""The free multipliers of the active-set method, and the ways in which they can move."""

import math
from collections.abc import Callable

import numpy as np
from cvxopt import blas, lapack, matrix

from svmgui.core.arrays import EPS, Floats, Indices
from svmgui.core.problem import Watch


class Basis:
    """A set of m points, with m − 1 directions in which their β can move.

    The directions are the rows of Z. Each sums to zero, so a step keeps Σβ = 0, and they are
    conjugate: Z K Zᵀ = I. That makes ZᵀZ the inverse Hessian, and a point can join or leave in
    O(m²) time. Where K is singular, the curvature is taken to be that of rounding noise: the
    step is then so long that a bound always ends it, which is what a flat direction calls for.
    """

    def __init__(self, kernel_rows: Callable[[Indices], Floats], lengths: Floats) -> None:
        """`kernel_rows` gives whole rows of K, and `lengths` is √Kᵢᵢ."""
        size = len(lengths)
        self._kernel_rows, self._lengths = kernel_rows, lengths
        self._members = np.empty(size, dtype=np.intp)
        self._K = np.empty((size, size))
        self._store = matrix(0.0, (size, size))  # for BLAS to update in place
        self._Z = np.asarray(self._store).T
        self.size = 0

    @property
    def members(self) -> Indices:
        return self._members[: self.size]

    @property
    def K(self) -> Floats:
        """The members' rows of the kernel matrix."""
        return self._K[: self.size]

    @property
    def Z(self) -> Floats:
        return self._Z[: max(self.size - 1, 0), : self.size]

    def fill(self, points: Indices, watch: Watch) -> None:
        """Start with those of `points` that are independent, all at once."""
        if not len(points):
            return
        points = points[np.argsort(self._lengths[points], kind="stable")]
        rows, noise = self._kernel_rows(points), EPS * self._lengths[points[1:]] ** 2
        K = rows.take(points, axis=1)
        H = K[1:, 1:] - K[1:, :1]  # the Hessian in the directions eᵢ − e₀
        H -= K[:1, 1:] - K[0, 0]
        watch(0.5)
        kept, Z = np.ones(len(points), dtype=bool), self._conjugate(H, points)
        if Z is None:
            # With a ridge Cholesky's method gets through, and small pivots mark the dependent.
            watch(0.5)
            ridge = 100 * len(points) * noise + 1e-300
            kept[1:] = np.linalg.cholesky(H + np.diag(ridge)).diagonal() ** 2 > 1e4 * ridge
            watch(0.5)
            Z = self._conjugate(H[np.ix_(kept[1:], kept[1:])], points[kept])
            points, rows = points[kept], rows[kept]
        if Z is not None:
            self.size = Z.shape[1]
            self.members[:], self.K[:], self.Z[:] = points, rows, Z

    def resume(self, points: Indices, Z: Floats) -> None:
        """Start with directions that are known. The points given as −1 are dropped."""
        self.size = len(points)
        self.members[:], self.Z[:] = points, Z
        for position in np.flatnonzero(points < 0)[::-1].tolist():
            self.remove(position)
        self.K[:] = self._kernel_rows(self.members)

    def _conjugate(self, H: Floats, points: Indices) -> Floats | None:
        """Z for the Hessian H, or None if some curvature is no more than rounding noise."""
        factor = matrix(0.0, H.shape)
        inverse = np.asarray(factor)
        np.copyto(inverse.T, H, where=~np.tri(len(H), k=-1, dtype=bool))
        try:
            lapack.potrf(factor)
            lapack.trtri(factor)
        except ArithmeticError:
            return None
        Z = np.column_stack([-inverse.sum(axis=1), inverse])
        return Z if 4 * EPS * (Z**2 @ self._lengths[points] ** 2).max(initial=0) < 1 else None

    def add(self, point: int) -> None:
        """Admit a point, with a new direction made conjugate to the others by Gram–Schmidt."""
        m = self.size
        self._members[m] = point
        self._K[m] = self._kernel_rows(self._members[m : m + 1])
        self.size += 1
        if m == 0:
            return
        members, K, Z = self.members, self.K, self.Z
        Z[:, m] = Z[-1] = 0
        lengths = self._lengths[members]
        nearest = int((lengths[:m] ** 2 - 2 * K[:m, point]).argmin())
        d = (Z @ (K[:, members[nearest]] - K[:, point])) @ Z
        d[m] += 1
        d[nearest] -= 1
        Kd = (d @ K)[members]
        overlap = Z @ Kd  # a second pass removes what rounding left of the old directions
        curvature = d @ Kd - overlap @ overlap
        d -= overlap @ Z
        noise = EPS * float(np.sum((d * lengths) ** 2)) or EPS * self._lengths.max() ** 2
        Z[-1] = d / math.sqrt(max(curvature, noise, 1e-200))

    def remove(self, position: int) -> None:
        """Drop the member at `position`. The last member takes its place."""
        Z = self.Z
        if len(Z):
            # Reflect the directions so that only one moves this member, and discard that one.
            v = Z[:, position].copy()
            pivot = int(np.abs(v).argmax())
            v /= v[pivot]
            v[pivot] += math.sqrt(v @ v)
            blas.ger(matrix(v @ Z), matrix(v), self._store, -2 / float(v @ v), self.size, len(v))
            Z[pivot] = Z[-1]
            Z[:, position] = Z[:, -1]
        self.size -= 1
        self._members[position] = self._members[self.size]
        self._K[position] = self._K[self.size]

    def newton(self, excess: Floats) -> Floats:
        """The change in β that lowers the members' residuals by `excess`, up to a constant."""
        Z = self.Z
        return (Z @ excess) @ Z
