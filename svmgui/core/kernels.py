"""The kernels K(x, z). Each declares all that the rest of the program needs to know about it.

Points are rows: X has shape (n, d) and Z has shape (m, d).
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import ClassVar

import numpy as np

from svmgui.core.arrays import Floats, Indices, power, quick_layout
from svmgui.core.distances import SquaredDistances, squared_norms
from svmgui.core.gridding import Lattice, Stencils, decay
from svmgui.core.parameters import Alternative, Parameter, Parametrised, declared
from svmgui.i18n import N_

MAX_DEGREE = 20
_MAX_FEATURES = 300  # with more monomials than this, entries of K are cheaper than φ(x)
_BLOCK = 32_768  # entries of K computed at a time, so that they stay in the processor's cache
_GRIDDED_FROM = 100  # support vectors; with fewer, even pricing a lattice costs more than it saves
_STENCILS_AT_ONCE = 50_000  # points, whose stencils then take about 100 MB
_SIGMA = Alternative(
    "σ",
    N_("The width of the bell: γ = 1/(2σ²)"),
    from_value=lambda gamma: math.sqrt(0.5 / gamma),
    to_value=lambda sigma: 0.5 / sigma**2,
)


@dataclass(frozen=True)
class Kernel(Parametrised, ABC):
    """An inner product K(x, z) = φ(x)·φ(z) in some feature space."""

    formula: ClassVar[str]
    """In the markup of `teaching.formulas`, with fields for x, z and each parameter."""
    source: ClassVar[str]
    """The matrix of X and Z in NumPy, for the exported script."""
    libsvm_name: ClassVar[str | None] = None
    linear: ClassVar[bool] = False
    """Whether φ(x) = x, so that w can be written down and drawn."""
    radial: ClassVar[bool] = False
    """Whether K falls with ‖x − z‖ alone. Such a kernel separates any distinct points."""
    gamma_power: ClassVar[int] = 2
    """γ is one over a length to this power."""
    has_fast_grid: ClassVar[bool] = False
    """Whether `grid` takes far less than one evaluation for each node and support vector."""

    @abstractmethod
    def __call__(self, X: Floats, Z: Floats) -> Floats:
        """The matrix K(xᵢ, zⱼ), of shape (n, m)."""

    @abstractmethod
    def diagonal(self, X: Floats) -> Floats:
        """K(xᵢ, xᵢ), of shape (n,)."""

    def against(self, Z: Floats) -> Callable[[Floats], Floats]:
        """The function X ↦ K(xᵢ, zⱼ), for many calls with the same Z."""
        return lambda X: self(X, Z)

    @property
    def ignores_origin(self) -> bool:
        """Whether moving all points by the same vector leaves α unchanged."""
        return self.linear or self.radial

    @property
    def as_polynomial(self) -> "Polynomial | None":
        """The same kernel as a `Polynomial`, if it is one. Only these give exact fractions."""
        return None

    def grid(self, Z: Floats, beta: Floats, xs: Floats, ys: Floats) -> Floats:
        """Σⱼ βⱼ K((x, y), zⱼ) at every x and y, of shape (len(ys), len(xs))."""
        nodes = np.stack(np.meshgrid(xs, ys), axis=-1)
        return self.sums(nodes.reshape(-1, 2), Z, beta).reshape(nodes.shape[:2])

    def coefficients(self, Z: Floats, beta: Floats) -> Floats | None:
        """In two dimensions, c with Σⱼ βⱼ K(x, zⱼ) = Σ c[p, q] x₁^p x₂^q, if there is one."""
        return None

    def features(self, X: Floats) -> Floats | None:
        """The rows φ(xᵢ), or None if they are too long to write down."""
        return None

    def sums(self, X: Floats, Z: Floats, beta: Floats) -> Floats:
        """Σⱼ βⱼ K(xᵢ, zⱼ), of shape (n,), without holding the whole matrix."""
        total = np.empty(len(X))
        step = max(256, _BLOCK // max(len(Z), 1))
        width = max(1, _BLOCK // min(step, max(len(X), 1)))
        for i in range(0, len(X), step):
            rows = quick_layout(X[i : i + step])
            total[i : i + step] = sum(
                beta[j : j + width] @ self(Z[j : j + width], rows) for j in range(0, len(Z), width)
            )
        return total


@dataclass(frozen=True)
class Linear(Kernel):
    """K(x, z) = x·z."""

    name, title, libsvm_name = "linear", N_("Linear"), "linear"
    formula = "{x}·{z}"
    source = "X @ Z.T"
    linear = has_fast_grid = True

    @property
    def as_polynomial(self) -> "Polynomial":
        return Polynomial(degree=1, gamma=1.0, coef0=0.0)

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return X @ Z.T

    def diagonal(self, X: Floats) -> Floats:
        return squared_norms(X)

    def features(self, X: Floats) -> Floats:
        return X

    def grid(self, Z: Floats, beta: Floats, xs: Floats, ys: Floats) -> Floats:
        w = beta @ Z
        f: Floats = np.add.outer(w[1] * ys, w[0] * xs)
        return f


@dataclass(frozen=True)
class Polynomial(Kernel):
    """K(x, z) = (γ x·z + coef0)^degree."""

    degree: int = declared(Parameter(N_("Degree"), 3, "integer", (1, 8), least=1, most=MAX_DEGREE))
    gamma: float = declared(Parameter("γ", 1.0, "log", (1e-3, 1e3), search=(-3, 2)))
    coef0: float = declared(Parameter("coef0", 1.0, "linear", (0, 5)))

    name, title, libsvm_name = "poly", N_("Polynomial"), "polynomial"
    formula = "({gamma} {x}·{z} + {coef0})^{{{degree}}}"
    source = "({gamma} * X @ Z.T + {coef0}) ** {degree}"
    has_fast_grid = True

    @property
    def as_polynomial(self) -> "Polynomial":
        return self

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        base = X @ Z.T
        base *= self.gamma
        base += self.coef0
        return power(base, self.degree)

    def diagonal(self, X: Floats) -> Floats:
        return power(self.gamma * squared_norms(X) + self.coef0, self.degree)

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
class Radial(Kernel):
    """A kernel that is 1 where x = z, and falls with the distance."""

    radial = True

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return self.against(Z)(X)

    @abstractmethod
    def against(self, Z: Floats) -> Callable[[Floats], Floats]: ...

    def diagonal(self, X: Floats) -> Floats:
        return np.ones(len(X))


@dataclass(frozen=True)
class RBF(Radial):
    """K(x, z) = exp(−γ‖x − z‖²)."""

    gamma: float = declared(
        Parameter("γ", 0.5, "log", (1e-3, 1e3), search=(-2, 3), alternative=_SIGMA)
    )

    name, title, libsvm_name = "rbf", N_("RBF"), "rbf"
    formula = "exp(−{gamma} ‖{x} − {z}‖^2)"
    source = "np.exp(-{gamma} * squared_distances(X, Z))"
    has_fast_grid = True

    @property
    def sigma(self) -> float:
        return _SIGMA.from_value(self.gamma)

    def against(self, Z: Floats) -> Callable[[Floats], Floats]:
        squares = SquaredDistances(Z, unit=1 / self.gamma)
        return lambda X: decay(squares(X), self.gamma)

    def grid(self, Z: Floats, beta: Floats, xs: Floats, ys: Floats) -> Floats:
        """A Gaussian is a product of one along x and one along y, so a grid is a matrix product."""
        if len(Z) > 2 * _GRIDDED_FROM:
            lattice, lines = Lattice(self.gamma, Z), len(xs) + len(ys)
            if lattice.cost(len(Z)) + lines * lattice.shape.mean() < lines * len(Z):
                return lattice.grid(Stencils(lattice, Z).spread(beta), xs, ys)
        return (self(ys[:, None], Z[:, 1:]) * beta) @ self(Z[:, :1], xs[:, None])

    def sums(self, X: Floats, Z: Floats, beta: Floats) -> Floats:
        if X.shape[1] == 1 and min(len(X), len(Z)) > _GRIDDED_FROM:
            lattice = Lattice(self.gamma, Z)
            is_cheaper = lattice.shape[0] * (len(X) + len(Z)) < len(X) * len(Z)
            if is_cheaper and lattice.is_usable:
                narrow, nodes = RBF(2 * self.gamma), lattice.line
                weights = lattice.weight * Kernel.sums(narrow, nodes, Z, beta)
                return Kernel.sums(narrow, X, nodes, weights)
        if X.shape[1] == 2 and len(Z) > _GRIDDED_FROM:
            lattice = Lattice(self.gamma, Z)
            if lattice.cost(len(X)) + lattice.cost(len(Z)) < len(X) * len(Z):
                weights = Stencils(lattice, Z).spread(beta)
                parts = np.array_split(X, 1 + len(X) // _STENCILS_AT_ONCE)
                return np.concatenate([Stencils(lattice, part).read(weights) for part in parts])
        return super().sums(X, Z, beta)


@dataclass(frozen=True)
class Laplacian(Radial):
    """K(x, z) = exp(−γ‖x − z‖), in the Euclidean norm."""

    gamma: float = declared(Parameter("γ", 0.5, "log", (1e-3, 1e3), search=(-3, 2)))

    name, title = "laplacian", N_("Laplacian")
    formula = "exp(−{gamma} ‖{x} − {z}‖)"
    source = "np.exp(-{gamma} * np.sqrt(squared_distances(X, Z)))"
    gamma_power = 1

    def against(self, Z: Floats) -> Callable[[Floats], Floats]:
        squares = SquaredDistances(Z)
        return lambda X: decay(np.sqrt(squares(X)), self.gamma)

    def grid(self, Z: Floats, beta: Floats, xs: Floats, ys: Floats) -> Floats:
        """A squared distance is one along x plus one along y, so each is worked out only once."""
        f, step = np.zeros((len(ys), len(xs))), max(1, _BLOCK // max(len(xs), 1))
        for j in range(0, len(Z), step):
            across = np.subtract.outer(Z[j : j + step, 0], xs) ** 2
            ups, distances = np.subtract.outer(ys, Z[j : j + step, 1]) ** 2, np.empty_like(across)
            for row, up in zip(f, ups, strict=True):
                np.sqrt(np.add(across, up[:, None], out=distances), out=distances)
                row += beta[j : j + step] @ decay(distances, self.gamma)
        return f


KERNELS: dict[str, type[Kernel]] = {
    kernel.name: kernel for kernel in (Linear, Polynomial, RBF, Laplacian)
}


@cache
def _monomials(variables: int, degree: int) -> tuple[Indices, Floats]:
    """The terms of (u₀ + u₁ + …)^degree: each one's variables, and how often it arises."""
    factors = list(combinations_with_replacement(range(variables), degree))
    counts = [
        math.factorial(degree) / math.prod(map(math.factorial, Counter(term).values()))
        for term in factors
    ]
    return np.array(factors), np.array(counts)
