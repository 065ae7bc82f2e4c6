"""Mercer's condition on a given set of points: whether a typed formula makes a convex dual.

Every dual fixes Σ βᵢ, so β only moves in directions c with Σ cᵢ = 0. The dual is convex if
cᵀKc ≥ 0 for all of those. Such a K is *conditionally* positive definite, as −‖x − z‖ is, and
measuring φ from one of the points makes it positive definite (Schölkopf, "The kernel trick for
distances", 2000).
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import Floats, Indices
from svmgui.core.caching import cached_property
from svmgui.core.decision import DecisionFunction
from svmgui.core.errors import NoSolution
from svmgui.core.formula_kernels import TypedKernel
from svmgui.core.kernels import Kernel

MAX_POINTS = 5000
"""The check needs the whole of K, which for so many takes 200 MB."""
_ROUNDING = 1e-12  # of K's largest entry: what evaluating a formula and factorising K can lose
_MAX_PRUNED = 60  # points of a proof, up to which each is tried for whether it is needed


class Flaw(Enum):
    MISSING_FEATURE = auto()
    UNDEFINED = auto()
    ASYMMETRIC = auto()
    NOT_CONVEX = auto()


class NotAKernel(NoSolution):
    """The rows in `witness` alone prove the `flaw`.

    `numbers` are K(x, z) and K(z, x) if it is asymmetric. If the dual is not convex, they are a
    cᵢ for each witness, with Σ cᵢ = 0, and then cᵀKc, which is below 0.
    """

    def __init__(self, flaw: Flaw, witness: Iterable[int], numbers: Iterable[float] = ()) -> None:
        super().__init__("not_a_kernel", witness)
        self.flaw, self.numbers = flaw, tuple(map(float, numbers))
        self.args = (flaw, self.witness, self.numbers)


@dataclass(frozen=True)
class Anchored(Kernel):
    """K(x, z) − K(x, a) − K(a, z) + K(a, a), the inner product of φ(x) − φ(a) and φ(z) − φ(a)."""

    base: Kernel
    anchor: tuple[float, ...]

    name = "anchored"

    def to_anchor(self, X: Floats) -> Floats:
        """K(xᵢ, a)."""
        return self.base(X, np.array([self.anchor]))[:, 0]

    @cached_property
    def at_anchor(self) -> float:
        return float(self.to_anchor(np.array([self.anchor]))[0])

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        K: Floats = self.base(X, Z)
        K -= np.add.outer(self.to_anchor(X), self.to_anchor(Z) - self.at_anchor)
        return K

    def diagonal(self, X: Floats) -> Floats:
        blocks = np.array_split(X, 1 + len(X) // 64)
        diagonal: Floats = np.concatenate([self(rows, rows).diagonal() for rows in blocks])
        return np.maximum(diagonal, 0.0)


class AnchoredFunction(DecisionFunction):
    """f in terms of the formula itself, given a solution for its `Anchored` form.

    With s = Σ βᵢ, that QP has the targets tᵢ − s K(xᵢ, a), so f is its function plus s K(x, a).
    """

    @property
    def flat(self) -> bool:
        return self._plain.flat and not self._sum

    @cached_property
    def b(self) -> float:
        terms = self.solution.beta @ self._kernel.to_anchor(self.solution.qp.X)
        return self._plain.b - float(terms) + self._sum * self._kernel.at_anchor

    @cached_property
    def b_range(self) -> tuple[float, float]:
        least, most = self._plain.b_range
        return self.b + (least - self._plain.b), self.b + (most - self._plain.b)

    def __call__(self, points: ArrayLike) -> Floats:
        f = self._plain(points)
        if self._sum and len(f):
            f += self._sum * self._kernel.to_anchor(np.asarray(points, dtype=np.float64))
        return f

    def grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        f = self._plain.grid(xs, ys)
        if self._sum:
            anchor, lines = np.array([self._kernel.anchor]), (np.asarray(xs), np.asarray(ys))
            f += self._kernel.base.grid(anchor, np.array([self._sum]), *lines)
        return f

    @cached_property
    def _plain(self) -> DecisionFunction:
        return DecisionFunction(self.solution, self.intercept)

    @property
    def _sum(self) -> float:
        return sum(self.solution.qp.sums)

    @property
    def _kernel(self) -> Anchored:
        return cast(Anchored, self.solution.qp.kernel)


def definite_form(kernel: Kernel, X: Floats) -> Kernel:
    """A kernel that is positive definite on these points and has the same optimum.

    Raises NotAKernel if there is none.
    """
    if not isinstance(kernel, TypedKernel) or not len(X):
        return kernel
    if kernel.features_needed > X.shape[1]:
        raise NotAKernel(Flaw.MISSING_FEATURE, ())
    if len(X) > MAX_POINTS:
        raise NoSolution("too_many_points")
    return _definite_form(kernel, X.tobytes(), X.shape[1])


@lru_cache(maxsize=16)  # a slider of C, or the folds of a search, ask about the same points again
def _definite_form(kernel: Kernel, points: bytes, width: int) -> Kernel:
    X = np.frombuffer(points).reshape(-1, width)
    K = kernel(X, X)
    if np.isnan(K).any():
        raise NotAKernel(Flaw.UNDEFINED, set(np.argwhere(np.isnan(K))[0].tolist()))
    size = float(np.abs(K).max()) or 1.0
    K /= size
    i, j = sorted(divmod(int(np.abs(K - K.T).argmax()), len(K)))
    if abs(K[i, j] - K[j, i]) > _ROUNDING:
        raise NotAKernel(Flaw.ASYMMETRIC, (i, j), (size * K[i, j], size * K[j, i]))
    if _is_definite(K):
        return kernel
    anchor = int(np.lexsort(X.T)[len(X) // 2])
    anchored = K - np.add.outer(K[anchor], K[anchor] - K[anchor, anchor])
    if not _is_definite(anchored):
        rows = _pruned(K, np.unique([anchor, *_failing_pivots(anchored)]))
        value, c = _least_curvature(K, rows)
        if value < -_ROUNDING / 4:
            largest = c[np.abs(c).argmax()]
            raise NotAKernel(Flaw.NOT_CONVEX, rows, [*(c / largest), size * value / largest**2])
    return Anchored(kernel, tuple(X[anchor].tolist()))


def _is_definite(K: Floats) -> bool:
    try:
        np.linalg.cholesky(K + np.diag(np.full(len(K), _ROUNDING)))
    except np.linalg.LinAlgError:
        return False
    return True


def _failing_pivots(K: Floats) -> list[int]:
    """The rows that a pivoted Cholesky factorisation takes, up to those at which it breaks down."""
    columns, pivots = np.empty_like(K), []
    remainder = K.diagonal() + _ROUNDING
    for rank in range(len(K)):
        if remainder.min() < 0:
            break
        pivots.append(i := int(remainder.argmax()))
        columns[rank] = (K[i] - columns[:rank, i] @ columns[:rank]) / np.sqrt(remainder[i])
        remainder -= columns[rank] ** 2
        remainder[pivots] = 0
    return [*pivots, int(remainder.argmin())]


def _pruned(K: Floats, rows: Indices) -> Indices:
    """Without the rows that the proof can spare, the least needed first."""
    while 2 < len(rows) <= _MAX_PRUNED:
        fewer = [np.delete(rows, k) for k in range(len(rows))]
        values = [_least_curvature(K, each)[0] for each in fewer]
        if min(values) >= -_ROUNDING:
            break
        rows = fewer[int(np.argmin(values))]
    return rows


def _least_curvature(K: Floats, rows: Indices) -> tuple[float, Floats]:
    """The least cᵀKc on these rows, for ‖c‖ = 1 and Σ cᵢ = 0 where that is below 0, and the c."""
    centring = np.eye(len(rows)) - 1 / len(rows)
    values, vectors = np.linalg.eigh(centring @ K[np.ix_(rows, rows)] @ centring)
    return float(values[0]), centring @ vectors[:, 0]
