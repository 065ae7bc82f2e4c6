"""Points are measured from among themselves, so that their place costs no digits."""

import math
from dataclasses import dataclass, field

import numpy as np

from svmgui.core.arrays import FEW_COLUMNS, Floats, quick_layout, sorted_order

_FAR_OUT = 100  # spreads from 0, at which subtracting the median has cost two digits
_TYPED_DIGITS = 12  # after the leading one; a number with no more was typed, not computed
_MAX_DECIMALS = 22  # 10²² is the last power of ten that float64 holds exactly
_SAMPLE = 32  # rows; with many columns, the median of all would take longer than some solves


@dataclass(frozen=True)
class Origin:
    place: Floats
    digits: dict[int, int] = field(default_factory=dict)
    """For each column that is far out and holds short decimals, how many decimals at most."""

    @classmethod
    def among(cls, X: Floats) -> "Origin":
        """At the median of each column, or of a sample that ignores the order of the rows."""
        sample, digits = quick_layout(X), {}
        low, high = sample.min(axis=0), sample.max(axis=0)
        if X.shape[1] > FEW_COLUMNS and len(X) > 2 * _SAMPLE:
            sample = X[sorted_order(X)[:: len(X) // _SAMPLE]]
        place = np.partition(sample.T, len(sample) // 2, axis=1)[:, len(sample) // 2]
        spread = np.maximum(high - place, place - low)
        for k in np.flatnonzero(np.abs(place) > _FAR_OUT * spread).tolist():
            count = _TYPED_DIGITS - math.floor(math.log10(abs(place[k])))
            if 0 < count <= _MAX_DECIMALS and np.array_equal(X[:, k].round(count), X[:, k]):
                digits[k] = count
        return cls(place, digits)

    def measure(self, X: Floats) -> Floats:
        """1000000.1 − 1000000 is 0.1 as typed, but 0.0999999999767 in float64.

        Short decimals get their true differences, so that ties stay ties.
        """
        points = quick_layout(X) - self.place
        for k, count in self.digits.items():
            short = X[:, k].round(count) == X[:, k]
            points[short, k] = points[short, k].round(count)
        return points
