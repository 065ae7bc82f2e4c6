"""Where the points lie beside a classifier's margin."""

from abc import abstractmethod
from enum import IntEnum

import numpy as np

from svmgui.core.arrays import Floats, Indices, Mask, frozen
from svmgui.core.caching import cached_property
from svmgui.models.dual import DualSolution


class Position(IntEnum):
    """Where a point lies, by y·f(x). This is not the same fact as the size of its α."""

    WRONG_SIDE = 0  # y·f < 0
    INSIDE = 1  # 0 ≤ y·f < 1
    ON_MARGIN = 2  # y·f = 1
    OUTSIDE = 3  # y·f > 1


class Margins(DualSolution):
    """The part of a classifier's solution that follows from yᵢf(xᵢ) and its rounding."""

    @cached_property
    @abstractmethod
    def clearances(self) -> Floats:
        """yᵢf(xᵢ) − 1, with its rounding."""

    @cached_property
    def on_margin(self) -> Mask:
        return frozen(np.abs(self.clearances) <= self.precision.tie)

    @cached_property
    def margins(self) -> Floats:
        """yᵢf(xᵢ), which is exactly 1 or 0 where it differs from these only by rounding."""
        margins = np.where(self.on_margin, 1.0, 1 + self.clearances)
        margins[np.abs(margins) <= self.precision.tie] = 0.0
        return frozen(margins)

    @cached_property
    def positions(self) -> Indices:
        """The `Position` of each point."""
        positions = np.where(self.margins < 0, int(Position.WRONG_SIDE), int(Position.INSIDE))
        positions[self.clearances > 0] = Position.OUTSIDE
        positions[self.on_margin] = Position.ON_MARGIN
        return frozen(positions)
