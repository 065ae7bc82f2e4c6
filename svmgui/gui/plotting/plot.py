"""pyqtgraph's plot in our theme, with named layers, a grid and labels."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache, partial
from typing import TypeVar

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from svmgui.core.arrays import Floats
from svmgui.gui.desktop.theme import LIGHT, Theme, faded
from svmgui.gui.plotting.axis import Axis, AxisStyle
from svmgui.gui.plotting.labels import LabelPlacer
from svmgui.gui.plotting.layers import ImageLayer, Layer, Overlay, ViewBox
from svmgui.gui.plotting.pool import ItemPool
from svmgui.gui.plotting.text import Text, math_text
from svmgui.gui.plotting.viewport import Viewport
from svmgui.view import View

_Item = TypeVar("_Item")
_GRID_OPACITIES = (0.06, 0.05)  # for each level of ticks
_ORIGIN_OPACITY = 0.16
_LEAST_SPAN = 1e-12  # as a share of its ends; a narrower range is only rounding


class Plot(pg.PlotItem):  # type: ignore[misc]
    """Each drawing asks for its layers by name, from the bottom up."""

    def __init__(self) -> None:
        self.x_axis, self.y_axis = Axis("bottom"), Axis("left")
        axes = {"bottom": self.x_axis, "left": self.y_axis}
        super().__init__(viewBox=ViewBox(), axisItems=axes, enableMenu=False)
        self.hideButtons()
        self.layout.setContentsMargins(0, 0, 0, 0)
        self.destroyed.connect(self.ctrlMenu.deleteLater)  # which pyqtgraph gives no parent
        self.theme, self.area = LIGHT, QRectF()
        self._layers = ItemPool()
        self._placed: object = None
        self._placer: LabelPlacer | None = None
        self._labels: Layer | None = None

    def place(self, theme: Theme, area: QRectF, *, axes: bool) -> None:
        """`area` is for the view box. The axes go to its left and below it."""
        if (placing := (theme, area, axes)) == self._placed:
            return
        self._placed, self.theme, self.area = placing, theme, area
        left, bottom = (min(area.left(), axis_width(theme)), axis_height(theme)) if axes else (0, 0)
        self.y_axis.setWidth(left)
        self.x_axis.setHeight(bottom)
        for name in ("left", "bottom"):
            self.showAxis(name, axes)
        self.vb.setBorder(QPen(QColor(theme.border), 1) if axes else None)
        self.setGeometry(area.adjusted(-left, 0, 0, bottom))
        self.layout.activate()

    def show_box(self, low: ArrayLike, high: ArrayLike, *, equal: bool = False) -> None:
        """With `equal` scales on both axes, more than the box may be shown."""
        low, high = np.asarray(low, dtype=float), np.asarray(high, dtype=float)
        flat = high - low <= _LEAST_SPAN * np.abs(high)
        room = np.where(flat, np.maximum(np.abs(high), 1.0) / 2, 0.0)
        across, up = np.column_stack([low - room, high + room]).tolist()
        self.vb.setAspectLocked(equal)
        if [across, up] != self.vb.targetRange():
            self.vb.setRange(xRange=across, yRange=up, padding=0, disableAutoRange=False)

    def show_around(self, points: Floats, padding: float = 0.08, *, equal: bool = False) -> None:
        low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
        self.show_box(low - padding * (high - low), high + padding * (high - low), equal=equal)

    @property
    def viewport(self) -> Viewport:
        across, up = self.vb.viewRange()
        return _viewport(*across, *up, *self.area.size().toTuple())

    def set_axes(self, across: AxisStyle | str, up: AxisStyle | str) -> None:
        """A string is the markup of a title."""
        for axis, look in ((self.x_axis, across), (self.y_axis, up)):
            if isinstance(look, str):
                look = AxisStyle(math_text(look, self.theme.math_text))
            axis.configure(look, self.theme)

    # Layers

    def begin(self) -> None:
        self._layers.begin()
        self._placer, self._labels = None, None

    def finish(self, hidden: Collection[str]) -> None:
        """Show the layers of this drawing, but for those whose names are `hidden`."""
        if self._labels:
            self._labels.setZValue(len(self._layers.items()) + 1)
        for name, item, used in self._layers.items():
            if isinstance(item, Overlay):
                if not used:
                    item.reset(self.theme)
                used = bool(item.marks)
            item.setVisible(used and name not in hidden)

    def item(self, name: str, make: Callable[[], _Item]) -> _Item:
        """A layer that is any pyqtgraph item. It is made once, and kept for later drawings."""

        def added() -> _Item:
            self.vb.addItem(item := make())
            return item

        return self._layers.take(name, added)

    def layer(self, name: str, *, in_pixels: bool = False) -> Layer:
        """An empty layer for positions in the plot's coordinates, or else in its pixels."""
        layer = self.item(name, partial(Layer, self.vb))
        layer.reset(self.theme, np.asarray if in_pixels else self.viewport.to_pixels)
        return layer

    def image(self, name: str, *, smooth: bool) -> ImageLayer:
        return self.item(name, partial(ImageLayer, smooth=smooth))

    def add_grid(self) -> None:
        """Faint lines at the ticks, and firmer ones through the origin."""
        layer, viewport = self.layer("grid", in_pixels=True), self.viewport
        layer.marks.append(lambda p: p.setRenderHint(QPainter.RenderHint.Antialiasing, False))
        for k, axis in enumerate((self.x_axis, self.y_axis)):
            levels = list(zip(axis.grid_lines(), _GRID_OPACITIES, strict=False))
            if axis.range[0] < 0 < axis.range[1] and not axis.look.log and not axis.look.ticks:
                levels.append((np.array([-axis.look.offset / axis.look.factor]), _ORIGIN_OPACITY))
            for places, opacity in levels:
                ends = np.zeros((len(places), 2, 2))
                ends[:, 1] = viewport.size
                ends[:, :, k] = viewport.along(k, places)[:, None]
                layer.segments(ends, faded(self.theme.ink, opacity), 1)

    # Labels

    @property
    def placer(self) -> LabelPlacer:
        if self._placer is None:
            self._placer = LabelPlacer(self.viewport)
        return self._placer

    @property
    def labels(self) -> Layer:
        """The topmost layer, in pixels."""
        if self._labels is None:
            self._labels = self.layer("labels", in_pixels=True)
        return self._labels

    def keep_clear(self, lines: Iterable[Floats]) -> None:
        """No later label will cover these polylines."""
        self.placer.take_lines(map(self.viewport.to_pixels, lines))

    def label(self, text: Text | str, point: Floats, colour: str, distance: float = 4) -> None:
        """Text or markup, `distance` pixels from a point or a little more, if there is room."""
        theme, pixel = self.theme, self.viewport.to_pixels(point)
        line = math_text(text, theme.math_text) if isinstance(text, str) else text
        spots = (self.placer.place(line, pixel, distance + more) for more in (0, theme.icon))
        if (spot := next((spot for spot in spots if spot is not None), None)) is None:
            return
        box = QRectF(-line.width / 2 - 3, -0.6 * line.size, line.width + 6, 1.25 * line.size)

        def paint_backing(painter: QPainter) -> None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(theme.card, 0.75))
            painter.drawRoundedRect(box.translated(*spot.tolist()), 4, 4)

        self.labels.marks.append(paint_backing)
        self.labels.text(line, spot, theme.legible(colour), 0.5)

    def to_figure(self, points: Floats) -> Floats:
        """The figure's pixels for points of the plot."""
        return self.viewport.to_pixels(points) + self._corner

    def from_figure(self, pixel: Floats) -> Floats:
        return self.viewport.to_plane(pixel - self._corner)

    @property
    def _corner(self) -> Floats:
        return np.array(self.area.topLeft().toTuple())


@lru_cache(maxsize=8)
def _viewport(
    left: float, right: float, bottom: float, top: float, width: float, height: float
) -> Viewport:
    view = View((left + right) / 2, (bottom + top) / 2, right - left, top - bottom)
    return Viewport(view, width, height)


def axis_width(theme: Theme) -> int:
    return round(3.9 * theme.text)


def axis_height(theme: Theme) -> int:
    return round(1.4 * theme.small_text + 1.4 * theme.text)
