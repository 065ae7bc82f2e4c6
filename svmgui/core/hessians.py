"""The dual's Hessian P in three forms, each with its own way to solve (P + D)u = v.

If P = VVᵀ, Woodbury's identity reduces that to a system with I + VᵀD⁻¹V, whose size does not
depend on the number of points.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from cvxopt import lapack, matrix

from svmgui.core.arrays import Floats
from svmgui.core.gram import Gram
from svmgui.core.lattice import Lattice

Solver = Callable[[Floats], Floats]


class Hessian(Protocol):
    """P, with Pᵢⱼ = yᵢyⱼKᵢⱼ."""

    size: float
    """A typical entry of the diagonal."""
    gap: float
    """The relative duality gap at which pivots become cheaper than further iterations."""

    def scale(self, factor: float) -> None: ...

    def times(self, a: Floats) -> Floats: ...

    def solver(self, d: Floats) -> Solver:
        """The function u ↦ (P + diag d)⁻¹u. Raises ArithmeticError if there is none."""


class LowRank:
    gap = 1e-6

    def __init__(self, factor: Floats, y: Floats) -> None:
        # Centring changes nothing, as Σβ is fixed.
        self.V = np.asfortranarray((factor - factor.mean(axis=0)) * y[:, None])
        self.size = float(np.sum(self.V**2)) / len(y)

    def scale(self, factor: float) -> None:
        self.V *= factor**0.5

    def times(self, a: Floats) -> Floats:
        product: Floats = self.V @ (a @ self.V)
        return product

    def solver(self, d: Floats) -> Solver:
        V, scaled = self.V, self.V / np.sqrt(d)[:, None]
        inner = _cholesky_solver(scaled.T @ scaled, np.ones(V.shape[1]))

        def woodbury(u: Floats) -> Floats:
            solved: Floats = (u - V @ inner((u / d) @ V)) / d
            return solved

        return woodbury


class OnLattice:
    """The RBF kernel in the plane. V has a column for each node, and is never written out.

    The product of the bells at two nodes is a bell midway between them, times a factor that
    dies out with their distance. So VᵀD⁻¹V is banded, and made of sums over half-way nodes.
    The lattice is coarse, so it only steers: products with P itself are exact.
    """

    gap = 1e-9

    def __init__(self, lattice: Lattice, gram: Gram, y: Floats) -> None:
        points, self._gram, self._unit = gram.points, gram, 1.0
        self.y, self.near, self.weight, self.size = y, lattice.neighbourhood, lattice.weight, 1.0
        self.bells = [lattice.bells(axis, points[:, axis]) for axis in (0, 1)]
        self.midway = []
        for bells in self.bells:
            products = np.repeat(bells, 2, axis=0)
            self.midway.append(products[:-1] * products[1:])
            self.midway[-1][1::2] /= self.near[1]

    def scale(self, factor: float) -> None:
        self.weight *= factor
        self._unit *= factor

    def times(self, a: Floats) -> Floats:
        return self._unit * self.y * self._gram.times(self.y * a).values

    def solver(self, d: Floats) -> Solver:
        sums = (self.midway[1] * (self.weight / d)) @ self.midway[0].T
        nx, ny = map(len, self.bells)
        reach = min(len(self.near), nx, ny) - 1
        width = reach * nx + reach
        store = matrix(0.0, (width + 1, nx * ny))
        band = np.asarray(store).T.reshape(ny, nx, width + 1)
        for up in range(reach + 1):
            for across in range(-reach if up else 0, reach + 1):
                left, right = max(0, -across), nx - max(0, across)
                halfway = sums[up : 2 * ny - up : 2, 2 * left + across : 2 * right + across : 2]
                band[: ny - up, left:right, up * nx + across] = (
                    self.near[up] * self.near[abs(across)] * halfway
                )
        band[:, :, 0] += 1
        lapack.pbtrf(store)

        def woodbury(u: Floats) -> Floats:
            lapack.pbtrs(store, x := matrix(self._spread(u / d).ravel()))
            solved: Floats = (u - self.weight * self._read(np.asarray(x).reshape(ny, nx))) / d
            return solved

        return woodbury

    def _spread(self, a: Floats) -> Floats:
        return (self.bells[1] * (a * self.y)) @ self.bells[0].T

    def _read(self, nodes: Floats) -> Floats:
        values: Floats = np.einsum("kn,kn->n", nodes @ self.bells[0], self.bells[1])
        return self.y * values


class Dense:
    gap = 1e-7

    def __init__(self, K: Floats, y: Floats) -> None:
        self.size = float(K.diagonal().mean() - K.mean())
        K *= y
        K *= y[:, None]
        self.P = K

    def scale(self, factor: float) -> None:
        self.P *= factor

    def times(self, a: Floats) -> Floats:
        return self.P @ a

    def solver(self, d: Floats) -> Solver:
        return _cholesky_solver(self.P, d)


def _cholesky_solver(symmetric: Floats, diagonal: Floats) -> Solver:
    L = matrix(0.0, symmetric.shape)
    entries = np.asarray(L).T
    entries[:] = symmetric
    entries[np.diag_indices(len(diagonal))] += diagonal
    lapack.potrf(L)

    def solve(u: Floats) -> Floats:
        lapack.potrs(L, x := matrix(u))
        return np.asarray(x)[:, 0]

    return solve
