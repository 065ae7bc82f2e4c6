"""Sums of thousands of Gaussians in the plane, in linear time and to full precision.

This is Gaussian gridding, as in the nonuniform FFT (Greengard and Lee, "Accelerating the
nonuniform fast Fourier transform", 2004).

A Gaussian is the convolution of two narrower ones, and the trapezoid rule gives that integral
to rounding error with nodes tₖ spaced h ≤ 0.25/√γ apart:

    exp(−γ(x − z)²) = 2h √(γ/π) Σₖ exp(−2γ(x − tₖ)²) exp(−2γ(z − tₖ)²).

So the weights β can be spread onto a small lattice once, and f read off it anywhere.
"""

import math
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from svmgui.core.arrays import Floats

_Float = TypeVar("_Float", np.float32, np.float64)
_MAX_NODES = 1e7  # 80 MB of weights
_GAMMA_LIMIT = 1e290  # beyond this or its inverse, squared distances between nodes overflow
_LEAST_DIGITS = 30  # natural digits to which a stencil reaches, however coarse the lattice
_NEIGHBOURHOOD = 5.3  # widths, at which a Gaussian has fallen to 1e-12
# Rough costs, which only choose between a lattice and the direct sum.
_SETUP_COST = 20_000  # of any set of stencils, in evaluations of the kernel
_TILE_COST = 2000  # the overhead of a tile, in evaluations of the kernel


class Lattice:
    def __init__(self, gamma: float, Z: Floats, error: float = 1e-17) -> None:
        """Nodes that cover the Gaussians at the points Z, to about this error.

        Z has two columns, or one. Points on a line need only one row of nodes: see `line`.
        """
        self.gamma, digits = gamma, -math.log(error)
        mantissa, exponent = math.frexp(math.pi / 2 / math.sqrt(digits) / math.sqrt(gamma))
        self.h = math.ldexp(math.floor(32 * mantissa), exponent - 5)  # so that nodes are exact
        self._spacing = self.h * math.sqrt(gamma)  # in widths of the kernel
        self.reach = math.ceil(math.sqrt(max(digits, _LEAST_DIGITS) / 2) / self._spacing)
        """In nodes, how far a narrow Gaussian takes to vanish."""
        margin = math.ceil(math.sqrt(digits / 2) / self._spacing)
        self.first, self.shape = np.zeros(2), np.ones(2)
        """The number of nodes across and up, which may be far too many to use."""
        for axis, values in enumerate(Z.T):
            self.first[axis] = np.floor(values.min() / self.h) - margin
            self.shape[axis] = np.ceil(values.max() / self.h) + margin - self.first[axis] + 1
        self.weight = (4 * self._spacing**2 / math.pi) ** (Z.shape[1] / 2)
        """K(x, z) is this times the sum over the nodes of the Gaussians at x and z."""

    @property
    def is_usable(self) -> bool:
        across, up = self.shape.tolist()
        return bool(across * up < _MAX_NODES and 1 / _GAMMA_LIMIT < self.gamma < _GAMMA_LIMIT)

    def cost(self, points: int) -> float:
        """Of the `Stencils` at so many points, in evaluations of the kernel."""
        return self.tiling(points)[0]

    def tiling(self, points: int) -> tuple[float, int]:
        """The least cost for so many points, and the side of the tiles that achieves it."""
        if not self.is_usable:
            return math.inf, 0
        across, up = self.shape.tolist()
        options, rim = [], 2 * self.reach
        for side in (8, 16, 32, 64, 128):
            width, height = min(across, side + rim), min(up, side + rim)
            tiles = (1 + (across - width) / side) * (1 + (up - height) / side)
            each = 0.7 * (width + height) + width * height / 100
            options.append(
                (points * each + _TILE_COST * tiles + across * up / 4 + _SETUP_COST, side)
            )
        return min(options)

    @property
    def neighbourhood(self) -> Floats:
        """exp(−γ(tₖ − tₖ₊ⱼ)²) for j = 0, 1, …, until it no longer counts."""
        steps = np.arange(math.ceil(_NEIGHBOURHOOD / self._spacing))
        return decay((steps * self._spacing) ** 2, 1.0)

    @property
    def line(self) -> Floats:
        """The nodes for points with one feature, as a column. So few need no stencils."""
        nodes: Floats = self.h * (self.first[0] + np.arange(self.shape[0]))[:, None]
        return nodes

    def grid(self, nodes: Floats, xs: Floats, ys: Floats) -> Floats:
        """What `Stencils.read` gives, at every x and y."""
        across, up = (
            self.gaussians(values - self.h * first, np.arange(count))
            for values, first, count in zip((xs, ys), self.first, self.shape, strict=True)
        )
        return up @ nodes @ across.T

    def gaussians(self, values: Floats, steps: Floats) -> Floats:
        """exp(−2γ(v − kh)²) for each value v and step k."""
        squares = np.subtract.outer(values, self.h * steps)
        squares *= squares
        return decay(squares, 2 * self.gamma)


class Stencils:
    """The narrow Gaussian at each point of X, sampled at the nodes near it.

    The points in one tile of the lattice share a patch of nodes.

    With `fineness` 2 there are nodes half-way too, and each Gaussian is squared.
    """

    def __init__(self, lattice: Lattice, X: Floats, fineness: int = 1) -> None:
        side = lattice.tiling(len(X))[1]
        patch = np.minimum(lattice.shape, side + 2 * lattice.reach)
        corners = (X / lattice.h - lattice.first - lattice.reach) // side * side
        corners = np.clip(corners, 0, lattice.shape - patch)
        tiles = corners[:, 0] * lattice.shape[1] + corners[:, 1]
        self._order = np.argsort(tiles)
        corners = corners[self._order]
        offsets = X[self._order] - lattice.h * (corners + lattice.first)
        across, up = (
            lattice.gaussians(offsets[:, axis], np.arange(0, patch[axis] - 0.75, 1 / fineness))
            for axis in (0, 1)
        )
        if fineness == 2:
            across, up = across * across, up * up
        self._weight = lattice.weight
        self._shape = (fineness * (lattice.shape[::-1] - 1) + 1).astype(int)
        self._tiles = []
        for i, j in pairwise([0, *np.flatnonzero(np.diff(tiles[self._order])) + 1, len(X)]):
            left, bottom = (fineness * corners[i]).astype(int).tolist()
            nodes = np.s_[bottom : bottom + up.shape[1], left : left + across.shape[1]]
            self._tiles.append((slice(i, j), nodes, across[i:j], up[i:j]))

    def spread(self, beta: Floats) -> Floats:
        """The weight at each node, of shape (up, across)."""
        total, beta = np.zeros(self._shape), self._weight * beta[self._order, None]
        for rows, nodes, across, up in self._tiles:
            total[nodes] += up.T @ (beta[rows] * across)
        return total

    def read(self, weights: Floats) -> Floats:
        """Σⱼ βⱼ K(x, zⱼ) at each point x, from the weights that β was spread to."""
        values = np.empty(len(self._order))
        for rows, nodes, across, up in self._tiles:
            values[self._order[rows]] = np.vecdot(up @ weights[nodes], across)
        return values


def decay(values: NDArray[_Float], gamma: float) -> NDArray[_Float]:
    """exp(−γ·values), computed in place."""
    with np.errstate(over="ignore"):  # −∞ does as well
        values *= -gamma
    # This is as good as 0, and keeps products clear of the very slow subnormal numbers.
    floor = -150.0 if values.itemsize == 8 else -30.0
    if not values.min(initial=0) >= floor:
        values.clip(floor, np.inf, out=values)
    return np.exp(values, out=values)
