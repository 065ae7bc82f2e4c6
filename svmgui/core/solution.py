"""What a set of multipliers means, and whether it is optimal.

Everything here follows from the problem and α alone, whichever algorithm produced α.
"""

import math
from dataclasses import InitVar, dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import EPS, Floats, Indices, Mask, finite_floats, frozen
from svmgui.core.gram import Product
from svmgui.core.kernels import Linear
from svmgui.core.precision import MAX_ROUNDING, TOLERANCE, Precision
from svmgui.core.problem import Problem
from svmgui.core.refinement import refined_product


class Position(IntEnum):
    """Where a point lies, by y·f(x). This is not the same fact as the size of its α."""

    WRONG_SIDE = 0  # y·f < 0
    INSIDE = 1  # 0 ≤ y·f < 1
    ON_MARGIN = 2  # y·f = 1
    OUTSIDE = 3  # y·f > 1


class Breaches(NamedTuple):
    """How far each KKT condition is from holding. Stationarity in w holds by construction."""

    box: float  # 0 ≤ αᵢ ≤ C, relative to the largest α
    balance: float  # Σ αᵢyᵢ = 0, relative to Σ αᵢ
    margin: float  # yᵢf(xᵢ) ≥ 1 − ξᵢ
    support: float  # αᵢ [yᵢf(xᵢ) − 1 + ξᵢ] = 0
    cap: float  # (C − αᵢ) ξᵢ = 0


@dataclass(frozen=True, eq=False)
class Solution:
    """The model f(x) = Σ αᵢ yᵢ K(xᵢ, x) + b. An unfinished iterate is a Solution too."""

    problem: Problem
    alpha: Floats
    near: InitVar[Product | None] = None
    """Kβ for similar multipliers, to save time."""
    alpha_unique: bool = True
    least_norm: bool = True
    """False in the rare case that many α are optimal and the shortest could not be certified."""
    product: Product = field(init=False, repr=False)

    def __post_init__(self, near: Product | None) -> None:
        beta = frozen(frozen(self.alpha) * self.problem.y)
        object.__setattr__(self, "product", self._product(beta, near))

    def _product(self, beta: Floats, near: Product | None) -> Product:
        """Kβ, from a refined w where that is more accurate."""
        gram = self.problem.gram
        product = gram.times(beta, near)
        if product.w is not None or not isinstance(self.problem.kernel, Linear):
            return product
        if EPS * gram.magnitude(beta) <= TOLERANCE:
            return product
        if (refined := refined_product(self.problem, beta)) is None:
            return product
        tolerance = Precision(gram, refined).tolerance
        if tolerance <= TOLERANCE or tolerance < Precision(gram, product).tolerance:
            return refined
        return product

    # The model

    @property
    def beta(self) -> Floats:
        """βᵢ = αᵢyᵢ."""
        return self.product.beta

    @cached_property
    def w(self) -> Floats | None:
        """w = Σ αᵢyᵢxᵢ for the linear kernel, else None. A component lost in rounding is 0."""
        if not isinstance(self.problem.kernel, Linear):
            return None
        points = self.problem.gram.points
        w = self.beta @ points if self.product.w is None else self.product.w
        lost = np.abs(w) * np.abs(points).max(axis=0) <= self.precision.resolution / len(w)
        lost &= np.abs(w) <= 64 * EPS * (self.alpha @ np.abs(points)).max()
        return frozen(np.where(lost | self.flat, 0.0, w))

    @property
    def flat(self) -> bool:
        """Whether w = 0 within rounding: f is constant, and there is no boundary."""
        return self.precision.all_noise

    @property
    def b(self) -> float:
        """The middle of `b_range`."""
        return sum(self.b_range) / 2

    @cached_property
    def b_range(self) -> tuple[float, float]:
        """The interval of optimal b. It is one number if any α lies strictly inside (0, C)."""
        least, most = self._level_range
        half = (most - least) / 2 if most - least > 2 * self.precision.tie else 0.0
        b = self._offset - (
            0.0 if self.w is None else float(self.w @ self.problem.gram.origin.place)
        )
        if self.flat:  # each end is then the label of some point
            return float(np.rint(b - half)) + 0.0, float(np.rint(b + half)) + 0.0
        if abs(b) <= self.precision.resolution:
            b = 0.0
        return b - half, b + half

    def decision_function(self, points: ArrayLike) -> Floats:
        """f at each row of `points`."""
        gram, X = self.problem.gram, finite_floats(points, "points")
        if X.shape == (0,):
            return np.empty(0)
        if X.shape[1:] != gram.origin.place.shape:
            raise ValueError(f"points must have shape (m, {len(gram.origin.place)}), not {X.shape}")
        if self.flat:
            return np.full(len(X), self.b)
        if self.product.w is not None:
            return gram.origin.measure(X) @ self.product.w + self._offset
        return gram.sums(gram.origin.measure(X), self.beta) + self._offset

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """f at every (x, y) of a model with two features, of shape (len(ys), len(xs))."""
        gram, across, up = self.problem.gram, finite_floats(xs, "xs"), finite_floats(ys, "ys")
        if len(gram.origin.place) != 2:
            raise ValueError(f"a grid needs a model with 2 features, not {len(gram.origin.place)}")
        if across.ndim != 1 or up.ndim != 1:
            raise ValueError("xs and ys must be one-dimensional")
        if self.flat:
            return np.full((len(up), len(across)), self.b)
        x0, y0 = gram.origin.place
        Z, beta = gram.points[self.support], self.beta[self.support]
        if self.product.w is not None:
            Z, beta = self.product.w[None], np.ones(1)
        f = gram.kernel.grid(Z, beta, across - x0, up - y0)
        f += self._offset
        return f

    # The points

    @cached_property
    def support(self) -> Indices:
        """The rows of the support vectors: α > 0."""
        return frozen(np.flatnonzero(self.alpha))

    @cached_property
    def capped(self) -> Mask:
        """α = C."""
        return frozen(self.alpha >= self.problem.C)

    @cached_property
    def free(self) -> Mask:
        """0 < α < C."""
        return frozen((self.alpha > 0) & ~self.capped)

    @cached_property
    def shares(self) -> Floats:
        """Each α as a share of the largest."""
        return frozen(np.maximum(self.alpha, 0) / (np.abs(self.alpha).max() or 1.0))

    @cached_property
    def on_margin(self) -> Mask:
        return frozen(np.abs(self._clearance) <= self.precision.tie)

    @cached_property
    def margins(self) -> Floats:
        """yᵢf(xᵢ), which is exactly 1 or 0 where it differs from these only by rounding."""
        margins = np.where(self.on_margin, 1.0, 1 + self._clearance)
        margins[np.abs(margins) <= self.precision.tie] = 0.0
        return frozen(margins)

    @cached_property
    def slack(self) -> Floats:
        """ξᵢ = max(0, 1 − yᵢf(xᵢ)). A hard margin has none."""
        if self.problem.hard:
            return frozen(np.zeros_like(self.alpha))
        return frozen(np.maximum(1 - self.margins, 0.0))

    @cached_property
    def positions(self) -> Indices:
        """The `Position` of each point."""
        beyond = (self.margins >= 0).astype(np.intp) + 2 * (self._clearance > 0)
        return frozen(np.where(self.on_margin, int(Position.ON_MARGIN), beyond))

    @property
    def training_errors(self) -> int:
        """How many points are misclassified. f = 0 predicts +1."""
        return int(np.count_nonzero((self.margins * self.problem.y >= 0) != (self.problem.y > 0)))

    # The objectives

    @cached_property
    def w_squared(self) -> float:
        """‖w‖² = βᵀKβ, in the kernel's feature space."""
        if self.flat:
            return 0.0
        if self.product.w is not None:
            return float(self.product.w @ self.product.w)
        if (features := self.problem.gram.features) is not None:
            return float(np.sum((self.beta @ features) ** 2))
        return max(float(self.beta @ self.product.values), 0.0)

    @property
    def margin_width(self) -> float:
        """2/‖w‖."""
        return 2 / float(np.sqrt(self.w_squared)) if self.w_squared else np.inf

    @property
    def primal_objective(self) -> float:
        """½‖w‖² + C Σ ξᵢ."""
        penalty = 0.0 if self.problem.hard else self.problem.C * float(self.slack.sum())
        return self.w_squared / 2 + penalty

    @property
    def dual_objective(self) -> float:
        """Σ αᵢ − ½‖w‖²."""
        return float(self.alpha.sum()) - self.w_squared / 2

    @property
    def gap(self) -> float:
        """Primal less dual; exactly 0 if the tolerance on y·f accounts for it."""
        gap = self.primal_objective - self.dual_objective
        return 0.0 if abs(gap) <= 4 * self.tolerance * self.alpha.sum() else gap

    # The certificate

    @cached_property
    def breaches(self) -> Breaches:
        alpha, clearance, C = self.alpha, self._clearance, self.problem.C
        short = max(0.0, -float(clearance[~self.capped].min(initial=0)))
        return Breaches(
            box=float(max(0, -alpha.min(), alpha.max() - C) / (np.abs(alpha).max() or 1)),
            balance=float(abs(self.beta.sum()) / (np.abs(alpha).sum() or 1)),
            margin=short if self.problem.hard else 0.0,
            support=float(clearance[self.support].max(initial=0)),
            cap=0.0 if self.problem.hard else short,
        )

    @cached_property
    def kkt_violation(self) -> float:
        """The worst breach of any KKT condition."""
        return float(np.max(self.breaches))

    @property
    def optimal(self) -> bool:
        """Whether the KKT conditions hold, to a tolerance that means something."""
        within = self.kkt_violation + self.product.drift <= self.tolerance
        return within and self.tolerance <= MAX_ROUNDING and self.gap == 0 and self._balances

    @cached_property
    def precision(self) -> Precision:
        return Precision(self.problem.gram, self.product)

    @property
    def tolerance(self) -> float:
        """The breach that the certificate allows."""
        return self.precision.tolerance

    @cached_property
    def residuals(self) -> Floats:
        """yᵢ − (Kβ)ᵢ, less the majority's label: near that, a tiny Kβ would lose its digits."""
        return frozen((self.problem.y - self.problem.majority) - self.product.values)

    @cached_property
    def level(self) -> float:
        """b on the scale of `residuals`."""
        return sum(self._level_range) / 2

    @cached_property
    def _level_range(self) -> tuple[float, float]:
        """b is at least each residual whose β can rise, and at most each whose β can fall."""
        problem, r = self.problem, self.residuals
        least = np.where(self.beta < problem.upper, r, -np.inf).max()
        most = np.where(self.beta > problem.lower, r, np.inf).min()
        return float(least), float(most)

    @property
    def _offset(self) -> float:
        """b for points measured from the Gram matrix's origin."""
        return self.level + self.problem.majority

    @cached_property
    def _clearance(self) -> Floats:
        """yᵢf(xᵢ) − 1."""
        return self.problem.y * (self.level - self.residuals)

    @property
    def _balances(self) -> bool:
        """Whether some point on the margin could take up the rounding of Σβ without moving f.

        Beside capped points where K is small, α far away can be tiny and still decide f.
        """
        if EPS * self.precision.magnitude <= TOLERANCE or self.product.w is not None:
            return True
        if not (excess := math.fsum(self.beta.tolist())):
            return True
        problem, gram = self.problem, self.problem.gram
        able = self.on_margin & (self.beta != (problem.lower if excess > 0 else problem.upper))
        shortest = np.array([np.where(able, gram.lengths, np.inf).argmin()])
        reach = np.abs(gram.block(shortest, np.arange(len(able)))).max()
        return bool(able.any() and abs(excess) * reach <= 100 * self.tolerance)
