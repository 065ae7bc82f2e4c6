"""Whether a given β is optimal. It follows from the QP and β alone, whatever produced β.

The residual rᵢ = tᵢ − (Kβ)ᵢ is the intercept b that would put point i exactly on its margin. The
Karush–Kuhn–Tucker (KKT) conditions say that β is optimal if it is feasible and each group has a b
with rᵢ ≤ b wherever βᵢ can rise, and rᵢ ≥ b wherever βᵢ can fall.
"""

import math
from dataclasses import InitVar, dataclass, field

import numpy as np

from svmgui.core.arrays import EPS, Floats, Mask, frozen
from svmgui.core.caching import cached_property
from svmgui.core.gram import ConjugateDirections, Product
from svmgui.core.precision import Precision
from svmgui.core.qp import QP
from svmgui.core.refinement import sharpest_product


@dataclass(frozen=True, eq=False)
class QPSolution:
    """Any β, with what follows from it. Only `optimal` says that it solves the QP."""

    qp: QP
    beta: Floats
    near: InitVar[Product | None] = None
    """Kβ for a similar β, to save time."""
    directions: ConjugateDirections | None = field(default=None, repr=False)
    """The active-set method's last factorisation, which saves the next solve from making one."""
    unique: bool = True
    least_norm: bool = True
    """False in the rare case that many β are optimal and the shortest could not be certified."""
    product: Product = field(init=False, repr=False)

    def __post_init__(self, near: Product | None) -> None:
        object.__setattr__(self, "product", self._product(frozen(self.beta), near))

    def _product(self, beta: Floats, near: Product | None) -> Product:
        return sharpest_product(self.qp, beta, near)

    def scaled_product(self, factor: float) -> Product | None:
        """Kβ for β times `factor`, with the rounding that this adds. A refined w is not scaled."""
        old = self.product
        if old.w is not None:
            return None
        drift = old.drift + EPS * self.precision.magnitude
        return Product(factor * old.beta, factor * old.values, factor * drift)

    @cached_property
    def precision(self) -> Precision:
        return Precision(self.qp, self.product)

    @cached_property
    def can_rise(self) -> Mask:
        return frozen(self.beta < self.qp.upper)

    @cached_property
    def can_fall(self) -> Mask:
        return frozen(self.beta > self.qp.lower)

    @cached_property
    def free(self) -> Mask:
        """Strictly between the bounds."""
        return frozen(self.can_rise & self.can_fall)

    # The intercept. Like the residuals, it is counted from `qp.offset`.

    @cached_property
    def residuals(self) -> Floats:
        return frozen(self.qp.targets - self.product.values)

    @cached_property
    def intercept_ranges(self) -> list[tuple[float, float]]:
        """For each group, the least and the greatest b that the KKT conditions allow."""
        at_least = np.where(self.can_rise, self.residuals, -np.inf)
        at_most = np.where(self.can_fall, self.residuals, np.inf)
        return [
            (float(at_least[rows].max()), float(at_most[rows].min())) for rows in self.qp.group_rows
        ]

    @cached_property
    def intercepts(self) -> list[float]:
        """For each group, the middle of its range, or the finite end if it has only one."""
        return [
            most if math.isinf(least) else least if math.isinf(most) else (least + most) / 2
            for least, most in self.intercept_ranges
        ]

    @cached_property
    def excess(self) -> Floats:
        """rᵢ − b = tᵢ − f(xᵢ). Where it is positive, raising βᵢ would lower the objective."""
        excess = self.residuals.copy()
        for rows, intercept in zip(self.qp.group_rows, self.intercepts, strict=True):
            excess[rows] -= intercept
        return frozen(excess)

    @cached_property
    def on_margin(self) -> Mask:
        return frozen(np.abs(self.excess) <= self.precision.tie)

    # The objective

    @cached_property
    def w_squared(self) -> float:
        """‖w‖² = βᵀKβ, in the kernel's feature space."""
        if self.precision.all_noise:
            return 0.0
        if self.product.w is not None:
            return float(self.product.w @ self.product.w)
        if (features := self.qp.gram.features) is not None:
            return float(np.sum((self.beta @ features) ** 2))
        return max(float(self.beta @ self.product.values), 0.0)

    @property
    def objective(self) -> float:
        return self.w_squared / 2 - float(self.qp.t @ self.beta)

    @cached_property
    def size(self) -> float:
        """Σ |βᵢ|."""
        return float(np.abs(self.beta).sum())

    # The KKT conditions. Each residual is 0 if its condition holds.

    @cached_property
    def box_residual(self) -> float:
        """How far any β is beyond a bound, relative to the largest."""
        beyond = max(0.0, -float(self.qp.room(self.beta).min()))
        return beyond and beyond / (float(np.abs(self.beta).max()) or 1.0)

    @cached_property
    def sum_residual(self) -> float:
        """How far any group is from its sum, relative to Σ |βᵢ|."""
        groups = zip(self.qp.group_rows, self.qp.sums, strict=True)
        worst = max(abs(float(self.beta[rows].sum()) - total) for rows, total in groups)
        return worst / (self.size or 1.0)

    @cached_property
    def margin_residual(self) -> float:
        """The largest |tᵢ − f(xᵢ)| among the β that could move so as to reduce it."""
        groups = zip(self.intercept_ranges, self.intercepts, strict=True)
        worst = max(max(least - b, b - most, 0.0) for (least, most), b in groups)
        return math.inf if any(map(math.isnan, self.intercepts)) else worst

    @cached_property
    def duality_gap(self) -> float:
        """Σ (boundᵢ − βᵢ)(rᵢ − b), where boundᵢ is the bound that βᵢ is pushed towards."""
        bounds = np.where(self.excess > 0, self.qp.upper, self.qp.lower)
        # A point on the margin has no slack to pay for, and an infinite bound allows none.
        bounds[self.on_margin | np.isinf(bounds)] = 0
        return float((bounds - self.beta) @ self.excess)

    @cached_property
    def kkt_violation(self) -> float:
        """The worst residual, in units of f."""
        infeasibility = self.qp.unit * max(self.box_residual, self.sum_residual)
        return max(self.margin_residual, infeasibility)

    @property
    def satisfies_kkt(self) -> bool:
        return self.kkt_violation + self.product.drift <= self.precision.tolerance

    @cached_property
    def optimal(self) -> bool:
        """Whether the KKT conditions hold, to a tolerance that means something."""
        return (
            self.satisfies_kkt
            and self.precision.is_meaningful
            and abs(self.duality_gap) <= self.precision.gap_tolerance
            and self.precision.absorbs_sums(self.on_margin)
        )
