"""The dual's Hessian P in three forms, each with its own way to solve (P + D)u = v.

If P = VVᵀ, Woodbury's identity reduces that to a system with I + VᵀD⁻¹V, whose size does not
depend on the number of points (Ferris and Munson, "Interior-point methods for massive support
vector machines", 2002).
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from cvxopt import lapack, matrix
from numpy.lib.stride_tricks import sliding_window_view

from svmgui.core.arrays import Floats
from svmgui.core.gram import Gram
from svmgui.core.gridding import Lattice, Stencils

Solver = Callable[[Floats], Floats]


class Hessian(Protocol):
    """P, with Pᵢⱼ = sᵢsⱼKᵢⱼ for signs s. In a classifier these are the labels."""

    size: float
    """A typical entry of the diagonal."""
    gap: float
    """The relative duality gap at which pivots become cheaper than further iterations."""

    def scale(self, factor: float) -> None: ...

    def times(self, a: Floats) -> Floats: ...

    def solver(self, d: Floats) -> Solver:
        """The function u ↦ (P + diag d)⁻¹u, until the next call. It may raise ArithmeticError."""


class LowRank:
    gap = 1e-6

    def __init__(self, factor: Floats, signs: Floats) -> None:
        # Centring changes nothing, as Σβ is fixed.
        self.V = np.asfortranarray((factor - factor.mean(axis=0)) * signs[:, None])
        self.size = float(np.sum(self.V**2)) / len(signs)
        self._store = matrix(0.0, (factor.shape[1],) * 2)

    def scale(self, factor: float) -> None:
        self.V *= factor**0.5

    def times(self, a: Floats) -> Floats:
        product: Floats = self.V @ (a @ self.V)
        return product

    def solver(self, d: Floats) -> Solver:
        V, scaled = self.V, self.V / np.sqrt(d)[:, None]
        inner = _cholesky_solver(scaled.T @ scaled, np.ones(V.shape[1]), self._store)

        def woodbury(u: Floats) -> Floats:
            solved: Floats = (u - V @ inner((u / d) @ V)) / d
            return solved

        return woodbury


class OnLattice:
    """The RBF kernel in the plane. V has a column for each node, and is never written out.

    The product of the Gaussians at two nodes is a Gaussian midway between them, times a factor
    that dies out with their distance. So VᵀD⁻¹V is banded, and made of sums over half-way nodes.
    The lattice is coarse, so it only steers: products with P itself are exact.
    """

    gap = 1e-9

    def __init__(self, lattice: Lattice, gram: Gram, signs: Floats) -> None:
        self.signs, self.size, self._gram, self._unit = signs, 1.0, gram, 1.0
        self._stencils, self._midway = (
            Stencils(lattice, gram.points, fineness) for fineness in (1, 2)
        )
        nx, ny = self._shape = lattice.shape.astype(int).tolist()
        self._near = near = lattice.neighbourhood
        self._store = matrix(0.0, ((len(near[:ny]) - 1) * nx + len(near[:nx]), nx * ny))

    def scale(self, factor: float) -> None:
        self._unit *= factor

    def times(self, a: Floats) -> Floats:
        return self._unit * self.signs * self._gram.times(self.signs * a).values

    def solver(self, d: Floats) -> Solver:
        self._write_band(self._midway.spread(self._unit / d))
        lapack.pbtrf(self._store)

        def woodbury(u: Floats) -> Floats:
            weights = self._stencils.spread(self._unit * self.signs * u / d)
            lapack.pbtrs(self._store, x := matrix(weights.ravel()))
            return (u - self.signs * self._stencils.read(np.asarray(x).reshape(weights.shape))) / d

        return woodbury

    def _write_band(self, sums: Floats) -> None:
        """I + VᵀD⁻¹V. Two nodes that are near each other share the sum half-way between them."""
        (nx, ny), near, reach = self._shape, self._near, len(self._near[: self._shape[0]]) - 1
        band = np.asarray(self._store).T.reshape(ny, nx, -1)
        band[:] = 0
        steps = np.arange(-reach, reach + 1)
        partners = np.add.outer(np.arange(nx), steps)
        across = near[abs(steps)] * ((partners >= 0) & (partners < nx))
        halfway = sliding_window_view(np.pad(sums, [(0, 0), (reach, reach)]), len(steps), axis=1)
        for up, factor in enumerate(near[:ny]):
            entries = halfway[up : 2 * ny - up : 2, ::2] * (factor * across)
            skip = 0 if up else reach  # the band holds one triangle
            band[: ny - up, :, up * nx - reach + skip : up * nx + reach + 1] += entries[..., skip:]
        band[:, :, 0] += 1


class Dense:
    gap = 1e-7

    def __init__(self, K: Floats, signs: Floats) -> None:
        self.size = float(K.diagonal().mean() - K.mean())
        K *= signs
        K *= signs[:, None]
        self.P, self._store = K, matrix(0.0, K.shape)

    def scale(self, factor: float) -> None:
        self.P *= factor

    def times(self, a: Floats) -> Floats:
        return self.P @ a

    def solver(self, d: Floats) -> Solver:
        return _cholesky_solver(self.P, d, self._store)


def _cholesky_solver(symmetric: Floats, diagonal: Floats, L: matrix) -> Solver:
    entries = np.asarray(L).T
    entries[:] = symmetric
    entries.ravel()[:: len(diagonal) + 1] += diagonal
    lapack.potrf(L)

    def solve(u: Floats) -> Floats:
        lapack.potrs(L, x := matrix(u))
        return np.frombuffer(x)

    return solve
