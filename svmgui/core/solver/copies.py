"""Copies of a point on the margin. Only their total β matters to f, so they can share it."""

from bisect import bisect_left

import numpy as np

from svmgui.core.arrays import Floats, Indices, Mask, group_equal_rows
from svmgui.core.qp import QP


class Copies:
    """The variables `rows` of a QP, sorted into places: those with the same point and group."""

    def __init__(self, qp: QP, rows: Indices) -> None:
        self.lower, self.upper = qp.lower[rows], qp.upper[rows]
        self._places = group_equal_rows(np.column_stack([qp.X[rows], qp.group_of[rows]]))
        self._counts = np.bincount(self._places)
        self.distinct = rows[np.unique(self._places, return_index=True)[1]]
        """One row of the QP for each place."""

    def shared(self, beta: Floats) -> Floats:
        """The shortest β with the same total at each place: equal shares, within the bounds."""
        places = self._places
        totals = np.bincount(places, beta)
        shares: Floats = (totals / self._counts)[places]
        for place in np.unique(places[(shares < self.lower) | (shares > self.upper)]).tolist():
            here = places == place
            shares[here] = _water_level(totals[place], self.lower[here], self.upper[here])
        for bound in (self.lower, self.upper):  # a mean of values on a bound can miss it
            shares = np.where(self._any(beta != bound)[places], shares, bound)
        return np.clip(shares, self.lower, self.upper)

    def can_trade(self, beta: Floats) -> bool:
        """Whether one copy of some point could rise while another falls."""
        two_ways = self._any(beta < self.upper) & self._any(beta > self.lower)
        return bool((two_ways & (self._counts > 1)).any())

    def _any(self, mask: Mask) -> Mask:
        """For each place, whether `mask` holds at any copy."""
        return np.bincount(self._places, mask) > 0


def _water_level(total: float, lower: Floats, upper: Floats) -> float:
    """The μ for which the values clip(μ, lowerᵢ, upperᵢ) add up to `total`."""
    corners = np.unique(np.concatenate([lower, upper]))
    above = bisect_left(corners, total, key=lambda level: np.clip(level, lower, upper).sum())
    if above in (0, len(corners)):  # every value is on a bound
        return float(corners[min(above, len(corners) - 1)])
    low, high = corners[above - 1], corners[above]
    inside = (lower <= low) & (upper >= high)
    held = np.where(upper <= low, upper, lower)[~inside].sum()
    return float((total - held) / np.count_nonzero(inside))
