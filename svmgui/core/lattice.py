"""Sums of thousands of Gaussian bells in the plane, in linear time and to full precision.

A bell is the overlap of two narrower ones, and the trapezoid rule gives that integral to
rounding error with nodes tₖ spaced h ≤ 0.25/√γ apart:

    exp(−γ(x − z)²) = 2h √(γ/π) Σₖ exp(−2γ(x − tₖ)²) exp(−2γ(z − tₖ)²).

So the weights β can be spread onto a small lattice once, and f read off it anywhere.
"""

import math

import numpy as np

from svmgui.core.arrays import Floats

_CHUNK = 1024  # points at a time, to stay in the processor's cache


class Lattice:
    def __init__(self, gamma: float, Z: Floats, error: float = 1e-17) -> None:
        """Nodes that cover the bells at the points Z, of shape (m, 2), to about this error."""
        self._gamma, self._Z, digits = gamma, Z, -math.log(error)
        mantissa, exponent = math.frexp(math.pi / 2 / math.sqrt(digits * gamma))
        self._h = math.ldexp(math.floor(32 * mantissa), exponent - 5)  # so that nodes are exact
        reach = math.sqrt(digits / 2 / gamma)  # where the narrow bell has fallen to that error
        self._first = np.floor((Z.min(axis=0) - reach) / self._h)
        self._last = np.ceil((Z.max(axis=0) + reach) / self._h)
        self.weight = 4 * self._h**2 * gamma / math.pi
        """K(x, z) is this times the sum over the nodes of the bells at x and z."""

    @property
    def shape(self) -> tuple[float, float]:
        """The number of nodes across and up."""
        across, up = (self._last - self._first + 1).tolist()
        return across, up

    def cost(self, points: int) -> float:
        """Of reading f at so many points, in evaluations of the kernel."""
        across, up = self.shape
        return float((points + len(self._Z)) * (across + up + across * up / 100)) + 20_000

    def sums(self, X: Floats, beta: Floats) -> Floats:
        weights, total = self._spread(beta), np.empty(len(X))
        for i in range(0, len(X), _CHUNK):
            x, y = X[i : i + _CHUNK].T
            total[i : i + _CHUNK] = np.einsum(
                "kn,kn->n", weights @ self.bells(0, x), self.bells(1, y)
            )
        return total

    def grid(self, beta: Floats, xs: Floats, ys: Floats) -> Floats:
        return self.bells(1, ys).T @ self._spread(beta) @ self.bells(0, xs)

    @property
    def neighbourhood(self) -> Floats:
        """exp(−γ(tₖ − tₖ₊ⱼ)²) for j = 0, 1, …, until it no longer counts."""
        steps = np.arange(math.ceil(5.3 / self._h / math.sqrt(self._gamma)))
        return bell((steps * self._h) ** 2, self._gamma)

    def _spread(self, beta: Floats) -> Floats:
        """The weight at each node, of shape (up, across)."""
        parts = (
            (self.bells(1, self._Z[i : i + _CHUNK, 1]) * beta[i : i + _CHUNK])
            @ self.bells(0, self._Z[i : i + _CHUNK, 0]).T
            for i in range(0, len(beta), _CHUNK)
        )
        return np.asarray(sum(parts) * self.weight)

    def bells(self, axis: int, values: Floats) -> Floats:
        """exp(−2γ(tₖ − v)²) for each node and value."""
        nodes = self._h * np.arange(self._first[axis], self._last[axis] + 1)
        squares = np.subtract.outer(nodes, values)
        squares *= squares
        return bell(squares, 2 * self._gamma)


def bell(squares: Floats, gamma: float) -> Floats:
    """exp(−γ·squares), computed in place."""
    squares *= -gamma
    # This is as good as 0, and keeps products clear of the very slow subnormal numbers.
    np.maximum(squares, -150.0 if squares.itemsize == 8 else -30.0, out=squares)
    return np.exp(squares, out=squares)
