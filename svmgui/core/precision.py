"""How finely float64 can tell values of f apart, for given multipliers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.core.arrays import EPS
from svmgui.core.gram import Gram, Product

TOLERANCE = 1e-9
"""The worst breach of the KKT conditions, in units of y·f, that still counts as optimal."""
MAX_ROUNDING = 1e-4
"""When rounding alone can move y·f by more than this, float64 cannot carry the answer."""


@dataclass(frozen=True, eq=False)
class Precision:
    gram: Gram
    product: Product

    @cached_property
    def magnitude(self) -> float:
        """An upper bound on the terms that add up to any value of Kβ."""
        return self.product.magnitude or self.gram.magnitude(self.product.beta)

    @cached_property
    def tolerance(self) -> float:
        """`TOLERANCE`, or the rounding bound ε·maxᵢ Σⱼ αⱼ|Kᵢⱼ| where that is larger."""
        if EPS * self.magnitude <= TOLERANCE:
            return TOLERANCE
        if self.product.w is not None:
            return EPS * self.magnitude
        return float(np.maximum(TOLERANCE, self.gram.rounding(self.product.beta)))

    @cached_property
    def resolution(self) -> float:
        """Differences in f below this are rounding noise. The solver works down to it."""
        return min(16 * EPS * self.magnitude, self.tolerance / 4)

    @cached_property
    def tie(self) -> float:
        """Values of f this close count as equal. It shrinks if all of Kβ is tiny."""
        return max(self.tolerance * min(1.0, self.magnitude), 2 * self._swing * self.all_noise)

    @cached_property
    def all_noise(self) -> bool:
        """Whether every value of Kβ is lost in rounding."""
        noise = min(16 * self.resolution, max(self.tolerance, 4 * EPS * self.magnitude))
        return self._swing <= noise

    @cached_property
    def _swing(self) -> float:
        """The largest |f − b| at any point."""
        return float(np.abs(self.product.values).max())
