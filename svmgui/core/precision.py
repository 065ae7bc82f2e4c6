"""How finely float64 can tell values of f apart, for a given β.

The two limits are in units of `QP.unit`, which for a classifier is y·f.
"""

from dataclasses import dataclass

import numpy as np

from svmgui.core.arrays import EPS, Mask, accurate_sum
from svmgui.core.caching import cached_property
from svmgui.core.gram import Product
from svmgui.core.qp import QP

TOLERANCE = 1e-9
"""The worst violation of the KKT conditions that still counts as optimal."""
MAX_ROUNDING = 1e-4
"""When rounding alone can move f by more than this, float64 cannot carry the answer."""

_ROUNDINGS = 16  # allowed to a value of Kβ, which is a long sum of rounded terms
_SUM_TOLERANCES = 100  # the error of Σβ is a bound that is rarely approached, so allow this many


@dataclass(frozen=True, eq=False)
class Precision:
    qp: QP
    product: Product

    @cached_property
    def magnitude(self) -> float:
        """An upper bound on the terms that add up to any value of Kβ."""
        return self.product.magnitude or self.qp.gram.magnitude(self.product.beta)

    @property
    def is_full(self) -> bool:
        """Whether rounding is sure to stay below `TOLERANCE`."""
        return EPS * self.magnitude <= TOLERANCE * self.qp.unit

    @cached_property
    def tolerance(self) -> float:
        """`TOLERANCE`, or the rounding bound ε·maxᵢ Σⱼ |βⱼKᵢⱼ| where that is larger."""
        least = TOLERANCE * self.qp.unit
        if self.is_full:
            return least
        if self.product.w is not None:
            return EPS * self.magnitude
        return float(np.maximum(least, self.qp.gram.rounding(self.product.beta)))

    @property
    def is_meaningful(self) -> bool:
        return self.tolerance <= MAX_ROUNDING * self.qp.unit

    @property
    def gap_tolerance(self) -> float:
        """The duality gap that an error of `tolerance` in both f and b accounts for, twice over."""
        return 4 * self.tolerance * float(np.abs(self.product.beta).sum())

    @cached_property
    def resolution(self) -> float:
        """Differences in f below this are rounding noise. The solver works down to it."""
        return min(_ROUNDINGS * EPS * self.magnitude, self.tolerance / 4)

    @cached_property
    def tie(self) -> float:
        """Values of f this close count as equal. It shrinks if all of Kβ is tiny."""
        tie = self.tolerance * min(1.0, self.magnitude / self.qp.unit)
        return max(tie, 2 * self._largest_value) if self.all_noise else tie

    @cached_property
    def all_noise(self) -> bool:
        """Whether every value of Kβ is lost in rounding, so that w = 0."""
        # Noise at the margin is magnified at points far from it, but never past the tolerance,
        # unless the worst case of rounding is itself larger.
        magnified = _ROUNDINGS * self.resolution
        return self._largest_value <= min(magnified, max(self.tolerance, 4 * EPS * self.magnitude))

    def absorbs_sums(self, on_margin: Mask) -> bool:
        """Whether a point on the margin could take up the error of each Σβ without moving f.

        Large capped β where K is small can hide an error in Σβ that is as large as the tiny β,
        at far points, which decide f. A refined w has been corrected for that error already.
        """
        if self.is_full or self.product.w is not None:
            return True
        qp, beta = self.qp, self.product.beta
        for group, (rows, total) in enumerate(zip(qp.group_rows, qp.sums, strict=True)):
            if not (error := accurate_sum(beta[rows], less=total)):
                continue
            has_room = beta != (qp.lower if error > 0 else qp.upper)
            able = on_margin & has_room & (qp.group_of == group)
            # The shortest of those would move f least. Without any, reckon with the worst point.
            lengths = np.where(able, qp.gram.lengths, np.inf) if able.any() else -qp.gram.lengths
            taker = np.array([lengths.argmin()])
            effect = abs(error) * np.abs(qp.gram.block(taker, np.arange(len(qp)))).max()
            if not effect <= _SUM_TOLERANCES * self.tolerance:
                return False
        return True

    @cached_property
    def _largest_value(self) -> float:
        """The largest |f − b| at any point."""
        return float(np.abs(self.product.values).max())
