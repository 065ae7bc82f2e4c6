"""The kernel matrix of a set of points, used without ever being stored."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmgui.core.arrays import EPS, Floats, Indices, frozen, quick_layout, slices
from svmgui.core.caching import cached_property
from svmgui.core.gridding import Lattice, Stencils
from svmgui.core.kernels import RBF, Kernel
from svmgui.core.origin import Origin
from svmgui.core.progress import ProgressCallback

_MAX_DRIFT = 2e-11  # a fiftieth of the tolerance of the KKT check
_ROUNDING_ENTRIES = 20_000  # of K, read to estimate the rounding: about 0.2 ms of work
_GRIDDED_FROM = 50  # terms; with fewer, even pricing a lattice costs more than it saves
_CANCELLATION = 64  # terms this many times their sum have cost it about two digits
_TILE = 256  # rows and columns of K that stay in the processor's cache
_SLOW_DECAY = 0.7  # of the diagonal: with this much left at a quarter of the rank, give up


@dataclass(frozen=True)
class Product:
    """The vector Kβ, with a bound on the rounding error gathered by updating it."""

    beta: Floats
    values: Floats
    drift: float = 0.0
    w: Floats | None = None
    """The refined w, if the values were computed from that rather than from β."""
    magnitude: float | None = None
    """With a refined w, a bound on the terms whose rounding reaches the values."""


@dataclass(frozen=True)
class ConjugateDirections:
    """The rows of Z are conjugate for K[rows, rows]; see `FreeSet`. −1 is a row that has gone."""

    rows: Indices
    groups: Indices
    Z: Floats


class Gram:
    """Kᵢⱼ = K(xᵢ, xⱼ), with the origin moved among the points if `centred`."""

    def __init__(self, kernel: Kernel, X: Floats, *, centred: bool) -> None:
        self.kernel = kernel
        self.origin = Origin.among(X) if centred else Origin(np.zeros(X.shape[1]))
        self.points = frozen(self.origin.measure(X) if centred else quick_layout(X))
        features = kernel.features(self.points)
        self.features = None if features is None else frozen(features)
        self.diagonal = frozen(kernel.diagonal(self.points))
        self.lengths = frozen(np.sqrt(self.diagonal))

    def take(self, rows: Indices) -> "Gram":
        """The matrix of these points alone, which stay as they are measured now."""
        return Gram(self.kernel, self.points[rows], centred=False)

    def block(self, rows: Indices, columns: Indices) -> Floats:
        """K[rows, columns]."""
        if self.features is not None:
            return self.features[rows] @ self.features[columns].T
        return self.kernel(self.points[rows], self.points[columns])

    def rows_within(self, subset: Indices) -> Callable[[Indices], Floats]:
        """A function that gives rows of K[subset, subset]."""
        if self.features is not None:
            features = self.features[subset]
            return lambda rows: features[rows] @ features.T
        points = quick_layout(self.points[subset])
        against = self.kernel.against(points)
        return lambda rows: against(points[rows])

    def whole_rows(self, rows: Indices) -> Floats:
        """K[rows, :]."""
        if self.features is not None:
            return self.features[rows] @ self.features.T
        return self._against_all(self.points[rows])

    @cached_property
    def _against_all(self) -> Callable[[Floats], Floats]:
        return self.kernel.against(self.points)

    def combined_rows(self, rows: Indices, weights: Floats) -> Floats:
        """Σₖ weightsₖ K[rowsₖ, :]."""
        return weights @ self.whole_rows(rows)

    def block_times(self, rows: Indices, vector: Floats, watch: ProgressCallback) -> Floats:
        """K[rows, rows] times `vector`, from the tiles of one triangle, which are not kept."""
        points, image = self.points[rows], np.zeros(len(rows))
        for part in slices(0, len(rows), _TILE):
            watch(0.25)
            against = self.kernel.against(points[part])
            image[part] += against(points[part]) @ vector[part]
            for earlier in slices(0, part.start, _TILE):
                K = against(points[earlier])
                image[earlier] += K @ vector[part]
                image[part] += vector[earlier] @ K
        return image

    def magnitude(self, beta: Floats) -> float:
        """An upper bound on maxᵢ Σⱼ |βⱼ Kᵢⱼ|, by the Cauchy–Schwarz inequality."""
        return float(np.abs(beta) @ self._reach)

    @cached_property
    def _reach(self) -> Floats:
        """For each point, the most that a unit of its β can add to any value of Kβ."""
        # A point at the origin adds no term, but the fixed Σβ passes the rounding of its β to
        # other points. So no point counts as much shorter than the mean.
        lengths = np.maximum(self.lengths, self.lengths.sum() / len(self.lengths) / 4)
        return frozen(lengths * lengths.max())

    def rounding(self, beta: Floats) -> float:
        """ε · maxᵢ Σⱼ |βⱼ Kᵢⱼ|, the error to expect in Kβ.

        A large problem tries only the likeliest rows, which errs on the strict side.
        """
        support = np.flatnonzero(beta != 0)
        count = max(4, _ROUNDING_ENTRIES // max(len(support), 1))
        rows = np.arange(len(beta))
        if 2 * count < len(beta):
            keys = (self.lengths, np.abs(beta))
            rows = np.concatenate([np.argpartition(key, -count)[-count:] for key in keys])
        return EPS * float((np.abs(self.block(rows, support)) @ np.abs(beta[support])).max())

    def times(self, beta: Floats, near: Product | None = None, unit: float = 1.0) -> Product:
        """Kβ. Given the product for a similar β, only the differences are computed.

        `unit` is the scale of f, against which the error of such updates is judged.
        """
        max_drift = _MAX_DRIFT * unit
        if near is not None and np.array_equal(beta, near.beta) and near.drift < max_drift:
            return near
        if self.features is not None and not self._cancels(beta):
            return Product(beta, self.features @ (beta @ self.features))
        if near is not None and near.w is None:
            change = beta - near.beta
            drift = near.drift + self.update_error(change, near.values)
            if drift < max_drift and 2 * np.count_nonzero(change) < np.count_nonzero(beta):
                return Product(beta, near.values + self._sums_at_points(change), drift)
        return Product(beta, self._sums_at_points(beta))

    def _sums_at_points(self, beta: Floats) -> Floats:
        if self._prefers_lattice(int(np.count_nonzero(beta))):
            return self._stencils.read(self._stencils.spread(beta))
        return self.sums(self.points, beta)

    def _prefers_lattice(self, terms: int) -> bool:
        """Whether gridding is quicker than computing so many rows."""
        n, lattice = len(self.points), self.lattice() if terms > _GRIDDED_FROM else None
        return lattice is not None and lattice.cost(n) < n * terms

    @cached_property
    def _stencils(self) -> Stencils:
        lattice = self.lattice()
        assert lattice
        return Stencils(lattice, self.points)

    def lattice(self, error: float = 1e-17) -> Lattice | None:
        """The lattice for these points, if they lie in a plane and the kernel is RBF."""
        if isinstance(self.kernel, RBF) and self.points.shape[1] == 2:
            return Lattice(self.kernel.gamma, self.points, error)
        return None

    def update_error(self, change: Floats, values: Floats) -> float:
        """The rounding error of adding K·change to `values`."""
        return EPS * (self.magnitude(change) + float(np.abs(values).max()))

    def sums(self, points: Floats, beta: Floats) -> Floats:
        """Σⱼ βⱼ K(x, xⱼ) for each row x of `points`, which are measured from `origin`."""
        if self.features is not None and not self._cancels(beta):
            if (features := self.kernel.features(points)) is not None:
                return features @ (beta @ self.features)
        support = np.flatnonzero(beta != 0)
        return self.kernel.sums(points, self.points[support], beta[support])

    def _cancels(self, beta: Floats) -> bool:
        """Whether φ(xᵢ)·w would lose digits that Σⱼ βⱼKᵢⱼ keeps.

        It does when heavy points lie at right angles to the farthest: K is then small, although
        each of its monomials is huge.
        """
        terms, entries = EPS * (self._farthest_row @ np.abs(beta))
        return bool(terms > max(_CANCELLATION * entries, 10 * _MAX_DRIFT))

    @cached_property
    def _farthest_row(self) -> Floats:
        """Σₖ |φᵢₖφⱼₖ| and |Σₖ φᵢₖφⱼₖ| for each j, where φᵢ is the longest."""
        assert self.features is not None
        far = self.features[self.lengths.argmax()]
        return frozen(np.array([np.abs(self.features) @ np.abs(far), np.abs(self.features @ far)]))

    def factor(self, rows: Indices, accuracy: float, max_rank: int) -> Floats | None:
        """A narrow G with GGᵀ ≈ K[rows, rows], or None if that takes over `max_rank` columns.

        This is the pivoted incomplete Cholesky factorisation, stopped at the relative error
        `accuracy` (Fine and Scheinberg, "Efficient SVM training using low-rank kernel
        representations", 2001).
        """
        if self.features is not None and self.features.shape[1] <= max_rank:
            return self.features[rows]
        kernel_rows = self.rows_within(rows)
        remainder = self.diagonal[rows]
        largest = remainder.max()
        enough = accuracy * largest
        columns = np.empty((min(max_rank, len(rows)), len(rows)))
        for rank in range(len(columns)):
            i = int(remainder.argmax())
            if remainder[i] <= enough:
                return columns[:rank].T
            if (
                rank == max_rank // 4
                and max_rank < len(rows)
                and remainder[i] > _SLOW_DECAY * largest
            ):
                return None
            column = kernel_rows(np.array([i]))[0] - columns[:rank, i] @ columns[:rank]
            columns[rank] = column / math.sqrt(remainder[i])
            remainder -= columns[rank] ** 2
            remainder[i] = 0
        return columns.T if remainder.max() <= enough else None
