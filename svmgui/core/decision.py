"""The function f(x) = Σ βᵢ K(xᵢ, x) + b that a solution of the QP stands for."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import EPS, Floats, frozen
from svmgui.core.caching import cached_property
from svmgui.core.certificate import QPSolution
from svmgui.core.inputs import finite_floats

_CANCELLED = 64 * EPS  # of the terms of Σ βᵢxᵢ: what the rounding of the βᵢ can leave of a 0


@dataclass(frozen=True, eq=False)
class DecisionFunction:
    solution: QPSolution
    intercept: float
    """On the scale of `solution.intercepts`. A model with one group takes that group's."""

    @property
    def flat(self) -> bool:
        """Whether w = 0 within rounding, so that f is constant."""
        return self.solution.precision.all_noise

    @cached_property
    def w(self) -> Floats | None:
        """w = Σ βᵢxᵢ for the linear kernel, else None. A component lost in rounding is 0."""
        solution, points = self.solution, self.solution.qp.gram.points
        if not solution.qp.kernel.linear:
            return None
        w = solution.beta @ points if solution.product.w is None else solution.product.w
        sizes = np.abs(points)
        invisible = np.abs(w) * sizes.max(axis=0) <= solution.precision.resolution / len(w)
        cancelled = np.abs(w) <= _CANCELLED * (np.abs(solution.beta) @ sizes).max()
        return frozen(np.where((invisible & cancelled) | self.flat, 0.0, w))

    @cached_property
    def b(self) -> float:
        """The intercept for points in their own coordinates. One lost in rounding is 0."""
        qp, b = self.solution.qp, self._centred_b
        if self.flat and len(qp.sums) == 1 and np.isfinite(self._flat_range).all():
            return sum(self._flat_range) / 2
        if self.w is not None:
            b -= float(self.w @ qp.gram.origin.place)
        return 0.0 if abs(b) <= self.solution.precision.resolution else b

    @cached_property
    def b_range(self) -> tuple[float, float]:
        """The interval of optimal b, for a QP with one group. A free β makes it one number."""
        ((least, most),) = self.solution.intercept_ranges
        if most - least <= 2 * self.solution.precision.tie:
            return self.b, self.b
        if self.flat:
            return self._flat_range
        return self.b + (least - self.intercept), self.b + (most - self.intercept)

    def __call__(self, points: ArrayLike) -> Floats:
        """f at each row of `points`."""
        gram, X = self.solution.qp.gram, finite_floats(points, "points")
        if X.shape == (0,):
            return np.empty(0)
        if X.shape[1:] != gram.origin.place.shape:
            raise ValueError(f"points must have shape (m, {len(gram.origin.place)}), not {X.shape}")
        if self.flat:
            return np.full(len(X), self.b)
        if (w := self.solution.product.w) is not None:
            return gram.origin.measure(X) @ w + self._centred_b
        return gram.sums(gram.origin.measure(X), self.solution.beta) + self._centred_b

    def grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """f at every (x, y) of a model with two features, of shape (len(ys), len(xs))."""
        gram, across, up = self.solution.qp.gram, finite_floats(xs, "xs"), finite_floats(ys, "ys")
        if len(gram.origin.place) != 2:
            raise ValueError(f"a grid needs a model with 2 features, not {len(gram.origin.place)}")
        if across.ndim != 1 or up.ndim != 1:
            raise ValueError("xs and ys must be one-dimensional")
        if self.flat:
            return np.full((len(up), len(across)), self.b)
        if (w := self.solution.product.w) is not None:
            Z, beta = w[None], np.ones(1)
        else:
            support = np.flatnonzero(self.solution.beta)
            Z, beta = gram.points[support], self.solution.beta[support]
        x0, y0 = gram.origin.place
        f = gram.kernel.grid(Z, beta, across - x0, up - y0)
        f += self._centred_b
        return f

    @property
    def _centred_b(self) -> float:
        """b for points measured from the Gram matrix's origin."""
        return self.intercept + self.solution.qp.offset

    @cached_property
    def _flat_range(self) -> tuple[float, float]:
        """Where w = 0, the residuals are the tᵢ, so each end of the range is put on one exactly."""
        qp, tie = self.solution.qp, self.solution.precision.tie

        def snapped(end: float) -> float:
            distances = np.abs(qp.targets - end)
            return float(qp.t[distances.argmin()]) if distances.min() <= tie else end + qp.offset

        least, most = self.solution.intercept_ranges[0]
        return snapped(least), snapped(most)
