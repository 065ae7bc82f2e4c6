"""The kernels K(x, z), each with the short cuts that its structure allows.

Points are rows: X has shape (n, d) and Z has shape (m, d).
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from numbers import Real
from typing import ClassVar

import numpy as np

from svmgui.core.arrays import Floats, Indices
from svmgui.core.lattice import Bells, Lattice, bell

MAX_DEGREE = 20
_MAX_FEATURES = 300  # with more monomials than this, entries of K are cheaper than φ(x)
_BLOCK = 32_768  # entries of K computed at a time, so that they stay in the processor's cache


class Kernel(ABC):
    """An inner product K(x, z) = φ(x)·φ(z) in some feature space."""

    name: ClassVar[str]
    ignores_origin: ClassVar[bool]
    """Whether moving all points by the same vector leaves α unchanged."""

    @abstractmethod
    def __call__(self, X: Floats, Z: Floats) -> Floats:
        """The matrix K(xᵢ, zⱼ), of shape (n, m)."""

    @abstractmethod
    def diagonal(self, X: Floats) -> Floats:
        """K(xᵢ, xᵢ), of shape (n,)."""

    @abstractmethod
    def grid(self, Z: Floats, beta: Floats, xs: Floats, ys: Floats) -> Floats:
        """Σⱼ βⱼ K((x, y), zⱼ) at every x and y, of shape (len(ys), len(xs))."""

    def features(self, X: Floats) -> Floats | None:
        """The rows φ(xᵢ), or None if they are too long to write down."""
        return None

    def sums(self, X: Floats, Z: Floats, beta: Floats) -> Floats:
        """Σⱼ βⱼ K(xᵢ, zⱼ), of shape (n,), without holding the whole matrix."""
        total = np.empty(len(X))
        step = max(256, _BLOCK // max(len(Z), 1))
        width = max(1, _BLOCK // min(step, max(len(X), 1)))
        for i in range(0, len(X), step):
            rows = np.asfortranarray(X[i : i + step])
            total[i : i + step] = sum(
                beta[j : j + width] @ self(Z[j : j + width], rows) for j in range(0, len(Z), width)
            )
        return total


@dataclass(frozen=True)
class Linear(Kernel):
    """K(x, z) = x·z."""

    name = "linear"
    ignores_origin = True

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return X @ Z.T

    def diagonal(self, X: Floats) -> Floats:
        return _squared_norms(X)

    def features(self, X: Floats) -> Floats:
        return X

    def grid(self, Z: Floats, beta: Floats, xs: Floats, ys: Floats) -> Floats:
        w = beta @ Z
        f: Floats = np.add.outer(w[1] * ys, w[0] * xs)
        return f


@dataclass(frozen=True)
class Polynomial(Kernel):
    """K(x, z) = (γ x·z + coef0)^degree."""

    degree: int = 3
    gamma: float = 1.0
    coef0: float = 1.0

    name = "poly"
    ignores_origin = False

    def __post_init__(self) -> None:
        if self.degree not in range(1, MAX_DEGREE + 1):
            raise ValueError(
                f"degree must be a whole number from 1 to {MAX_DEGREE}, not {self.degree!r}"
            )
        if not (isinstance(self.coef0, Real) and 0 <= float(self.coef0) < math.inf):
            raise ValueError(f"coef0 must be a finite number, 0 or more, not {self.coef0!r}")
        object.__setattr__(self, "degree", int(self.degree))
        object.__setattr__(self, "gamma", _checked_gamma(self.gamma))
        object.__setattr__(self, "coef0", float(self.coef0))

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return (self.gamma * (X @ Z.T) + self.coef0) ** self.degree

    def diagonal(self, X: Floats) -> Floats:
        return (self.gamma * _squared_norms(X) + self.coef0) ** self.degree

    def features(self, X: Floats, limit: int = _MAX_FEATURES) -> Floats | None:
        """With u = (√coef0, √γ x), K is (u·u′)^degree, so φ is the weighted monomials of u."""
        if math.comb(X.shape[1] + self.degree, self.degree) > limit:
            return None
        factors, counts = _monomials(X.shape[1] + 1, self.degree)
        u = np.vstack([np.full(len(X), math.sqrt(self.coef0)), math.sqrt(self.gamma) * X.T])
        products: Floats = np.sqrt(counts)[:, None] * u[factors[:, 0]]
        for factor in factors.T[1:]:
            products *= u[factor]
        return products.T

    def coefficients(self, Z: Floats, beta: Floats) -> Floats:
        """In two dimensions, c with Σⱼ βⱼ K(x, zⱼ) = Σ c[p, q] x₁^p x₂^q."""
        factors, counts = _monomials(3, self.degree)
        p, q = (factors == 1).sum(axis=1), (factors == 2).sum(axis=1)
        moments = (self._powers(self.gamma * Z[:, 0]).T * beta) @ self._powers(self.gamma * Z[:, 1])
        c = np.zeros_like(moments)
        c[p, q] = counts * self.coef0 ** (self.degree - p - q) * moments[p, q]
        return c

    def grid(self, Z: Floats, beta: Floats, xs: Floats, ys: Floats) -> Floats:
        return self._powers(ys) @ self.coefficients(Z, beta).T @ self._powers(xs).T

    def _powers(self, values: Floats) -> Floats:
        return np.vander(values, self.degree + 1, increasing=True).astype(np.float64, copy=False)


@dataclass(frozen=True)
class RBF(Kernel):
    """K(x, z) = exp(−γ‖x − z‖²)."""

    gamma: float = 0.5

    name = "rbf"
    ignores_origin = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "gamma", _checked_gamma(self.gamma))

    @property
    def sigma(self) -> float:
        """The width of the bell: γ = 1/(2σ²)."""
        return math.sqrt(0.5 / self.gamma)

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return bell(self._squared_distances(X, Z), self.gamma)

    def diagonal(self, X: Floats) -> Floats:
        return np.ones(len(X))

    def grid(self, Z: Floats, beta: Floats, xs: Floats, ys: Floats) -> Floats:
        """The bell is a bell along x times a bell along y, so the grid is one matrix product."""
        if len(Z) > 200:
            lattice, lines = Lattice(self.gamma, Z), len(xs) + len(ys)
            if lattice.cost(len(Z)) + lines * lattice.shape.mean() < lines * len(Z):
                return lattice.grid(Bells(lattice, Z).spread(beta), xs, ys)
        return (self(ys[:, None], Z[:, 1:]) * beta) @ self(Z[:, :1], xs[:, None])

    def sums(self, X: Floats, Z: Floats, beta: Floats) -> Floats:
        if X.shape[1] == 2 and len(Z) > 100:
            lattice = Lattice(self.gamma, Z)
            if lattice.cost(len(X)) + lattice.cost(len(Z)) < len(X) * len(Z):
                weights = Bells(lattice, Z).spread(beta)
                parts = np.array_split(X, 1 + len(X) // 50_000)  # to bound the memory
                return np.concatenate([Bells(lattice, part).read(weights) for part in parts])
        return super().sums(X, Z, beta)

    def _squared_distances(self, X: Floats, Z: Floats) -> Floats:
        if X.shape[1] > 3:
            # ‖x‖² − 2x·z + ‖z‖² is fast, but cancels when points lie many widths from the origin.
            xx, zz = _squared_norms(X), _squared_norms(Z)
            if self.gamma * max(xx.max(initial=0), zz.max(initial=0)) < 300:
                return (-2 * X) @ Z.T + xx[:, None] + zz
        total: Floats = np.subtract.outer(X[:, 0], Z[:, 0])
        total *= total
        for x, z in zip(X.T[1:], Z.T[1:], strict=True):
            difference = np.subtract.outer(x, z)
            difference *= difference
            total += difference
        return total


KERNELS: dict[str, type[Kernel]] = {kernel.name: kernel for kernel in (Linear, Polynomial, RBF)}


def _checked_gamma(gamma: object) -> float:
    if not (isinstance(gamma, Real) and 0 < float(gamma) < math.inf):
        raise ValueError(f"gamma must be a finite number above 0, not {gamma!r}")
    return float(gamma)


def _squared_norms(X: Floats) -> Floats:
    norms: Floats = np.einsum("ij,ij->i", X, X)
    return norms


@cache
def _monomials(variables: int, degree: int) -> tuple[Indices, Floats]:
    """The terms of (u₀ + u₁ + …)^degree: each one's variables, and how often it arises."""
    factors = list(combinations_with_replacement(range(variables), degree))
    counts = [
        math.factorial(degree) / math.prod(map(math.factorial, Counter(term).values()))
        for term in factors
    ]
    return np.array(factors), np.array(counts)
