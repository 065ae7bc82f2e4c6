"""What is being looked at, as a value that a file or a lesson's step can hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.i18n import N_

PROJECTIONS = ("margin", "features", "components")
"""How points with more than two features are brought into the plane."""

LAYERS = {
    "shading": N_("Shading"),
    "grid": N_("Grid"),
    "boundary": N_("Boundary"),
    "margins": N_("Margins"),
    "width": N_("Width of the Margin"),
    "slacks": N_("Slacks"),
    "rings": N_("Rings of the Multipliers"),
    "labels": N_("Names of the Multipliers"),
    "points": N_("Markers of the Points"),
    "numbers": N_("Numbers of the Points"),
    "errors": N_("Misclassified Points"),
    "formula": N_("Formula"),
}
"""The layers of the canvas that can be hidden, by the names that scenes and lessons use."""

_BORDER = 0.24  # of the points' extent, shared between the two sides
_FLAT = 8  # times longer than wide, beyond which equal scales would squeeze a cloud into a line
_FLAT_IF_FEW, _FEW = 200, 10  # the same for fewer than ten points, which may line up by design
_TIGHT_BORDER = 0.14  # where each axis has a scale of its own


@dataclass(frozen=True)
class View:
    """The part of the plane to show: at least this wide and high, about this centre."""

    x: float = 0.0
    y: float = 0.0
    width: float = 11.0
    height: float = 9.0

    @classmethod
    def around(cls, points: Floats) -> "View":
        """A view of all the points, with room around them. A flat cloud gets a stretched one."""
        if not len(points):
            return cls()
        low, high = points.min(axis=0), points.max(axis=0)
        x, y = ((low + high) / 2).tolist()
        if (low == high).all():
            return cls(x, y, 8.0, 8.0)
        extent, flat = high - low, _FLAT if len(points) >= _FEW else _FLAT_IF_FEW
        is_spread = extent > 1e-9 * np.maximum(np.abs(high), extent.max())  # beyond rounding
        if is_spread.all() and extent.max() > flat * extent.min():
            return cls.spanning(*points.T)
        width, height = (extent + _BORDER * extent.max()).tolist()
        return cls(x, y, width, height)

    @classmethod
    def spanning(cls, xs: Floats, ys: Floats) -> "View":
        """A view that is fitted to the values on each axis separately."""
        x, y = (float(values.min() + values.max()) / 2 for values in (xs, ys))
        width, height = ((1 + _TIGHT_BORDER) * float(np.ptp(values)) or 2.0 for values in (xs, ys))
        return cls(x, y, width, height)

    @property
    def is_stretched(self) -> bool:
        """Whether it is too long and thin to be shown with equal scales on both axes."""
        return max(self.width, self.height) > _FLAT * min(self.width, self.height)

    def zoomed(self, factor: float, about: Floats | None = None) -> "View":
        """Magnified, with the point `about`, or else the centre, staying where it is."""
        x, y = (self.x, self.y) if about is None else about.tolist()
        centre = x + (self.x - x) / factor, y + (self.y - y) / factor
        return View(*centre, self.width / factor, self.height / factor)


@dataclass(frozen=True)
class Overlays:
    """The other linear classifiers that are laid over the SVM."""

    perceptron: bool = False
    logistic: bool = False
    order: int = 0
    """The seed that shuffles the points for the perceptron. 0 leaves them in order."""
    step: int | None = None
    """How many of its updates have been made, or None for all."""


@dataclass(frozen=True)
class ViewState:
    range: View | None = None
    """None for one that fits the points."""
    tab: str = "multipliers"
    """The name of a tab, or "lab"."""
    views: Mapping[str, int] = field(default_factory=dict)
    """Which view each tab shows, counted from 0."""
    hidden_layers: frozenset[str] = frozenset()
    selection: frozenset[int] = frozenset()
    """The ids of the selected points."""
    pair: frozenset[int] | None = None
    """The labels of the two classes on show, or None for the vote of all."""
    projection: str | None = None
    """One of PROJECTIONS, or None for the one that suits the data."""
    axes: tuple[int, int] = (0, 1)
    """In a view of two features, their positions among the dataset's columns."""
    overlays: Overlays = Overlays()
    panel: bool = True
    """Whether the tabs stand beside the canvas."""
