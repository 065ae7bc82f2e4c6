"""A figure of plots, legends and text, and the widget that shows one."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from svmgui.core.arrays import Floats, Indices, Mask
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.plotting.layers import Overlay
from svmgui.gui.plotting.legend import Entry, Legend
from svmgui.gui.plotting.markers import class_marker, halo
from svmgui.gui.plotting.plot import Plot, axis_height
from svmgui.gui.plotting.pool import ItemPool
from svmgui.gui.plotting.text import draw_paragraph
from svmgui.gui.plotting.viewport import nearest

_Item = TypeVar("_Item")


class Figure(pg.GraphicsWidget):  # type: ignore[misc]
    """Between `begin` and `finish`, a drawing adds what it needs. All else is hidden."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme, self._items = theme, ItemPool()
        self.chosen: Collection[int] = ()
        """The ids of the points that are selected or under the pointer."""
        self.plots: list[Plot] = []
        self.pickable: list[tuple[Floats, Indices]] = []
        """Pixels of the figure, and the ids of the points that are drawn there."""

    def begin(self, theme: Theme) -> None:
        self.theme, self.plots, self.pickable = theme, [], []
        self._items.begin()

    def finish(self, hidden_layers: Collection[str] = ()) -> None:
        for _name, item, used in self._items.items():
            if not used:
                item.hide()
        for plot in self.plots:
            plot.finish(hidden_layers)

    def plot_area(self, top: float = 0.0, bottom: float = 0.0) -> QRectF:
        """The usual place for a plot in a band of the figure, with room for axes and a legend."""
        theme = self.theme
        left, top = round(3.4 * theme.text), round(top + 1.7 * theme.text)
        bottom = round(bottom or self.height()) - axis_height(theme)
        return QRectF(left, top, max(round(self.width()) - left - 4, 1), max(bottom - top, 1))

    def add_plot(self, area: QRectF | None = None, *, axes: bool = True) -> Plot:
        plot = self._take("plot", Plot)
        plot.show()  # first, since pyqtgraph gives a hidden axis no room
        plot.place(self.theme, self.plot_area() if area is None else area, axes=axes)
        plot.begin()
        self.plots.append(plot)
        return plot

    def add_legend(
        self, entries: Sequence[Entry], x: float, y: float, anchor: float = 0, scale: float = 1
    ) -> Legend:
        legend = self._take("legend", Legend)
        legend.show_entries(self.theme, entries, x, y, anchor, scale)
        return legend

    def add_overlay(self) -> Overlay:
        """For what lies outside the plots, in the figure's pixels."""
        overlay = self._take("overlay", Overlay)
        overlay.reset(self.theme)
        overlay.show()
        return overlay

    def add_notice(self, text: str) -> None:
        """A paragraph in the middle, in place of a picture."""
        box = QRectF(0.1 * self.width(), 0, 0.8 * self.width(), self.height())
        theme, centred = self.theme, Qt.AlignmentFlag.AlignCenter
        self.add_overlay().marks.append(
            lambda painter: draw_paragraph(painter, theme, text, box, centred)
        )

    def add_points(
        self, plot: Plot | None, points: Floats, labels: Indices, ids: Indices, crowd: int = 0
    ) -> None:
        """The scene's own points, which can be picked. Without a plot, they are given in pixels.

        Their size suits their number, or `crowd` points if that is more.
        """
        theme, layer = self.theme, self.add_overlay() if plot is None else plot.layer("points")
        largest = theme.marker - 1
        radius = float(
            np.clip(45 / max(crowd, len(ids), 1) ** 0.45, theme.smallest_marker, largest)
        )
        is_crowd, chosen = radius < largest, points[self.is_chosen(ids)]
        layer.markers(halo(theme, radius, selected=True), chosen, many=is_crowd)
        for label in np.unique(labels).tolist():
            marker = class_marker(theme, label, radius)
            layer.markers(marker, points[labels == label], many=is_crowd)
        self.pickable.append((points if plot is None else plot.to_figure(points), ids))

    def is_chosen(self, ids: Indices) -> Mask:
        return np.isin(ids, list(self.chosen))

    def point_at(self, pixel: Floats) -> int | None:
        if not self.pickable:
            return None
        pixels, ids = (np.concatenate(parts) for parts in zip(*self.pickable, strict=True))
        row = nearest(pixels, pixel, self.theme.reach)
        return None if row is None else int(ids[row])

    def _take(self, name: str, make: Callable[[], _Item]) -> _Item:
        def adopted() -> _Item:
            pg.GraphicsWidget.setParentItem(item := make(), self)
            return item

        return self._items.take(name, adopted)


class PlotView(pg.GraphicsView):  # type: ignore[misc]
    """A subclass fills the figure in `draw`. That is done once a paint, and only after `redraw`."""

    def __init__(self, theme: Theme) -> None:
        self._stale = True
        super().__init__(background=None)
        self.figure = Figure(theme)
        self.addItem(self.figure)
        # Items change just before they are painted, which must not ask for a second paint.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setInteractive(False)  # the pointer's events are for the widget, not for the items
        self.setAcceptDrops(False)  # files are dropped on the window

    def sizeHint(self) -> QSize:
        return QSize(self.minimumSize())  # rather than the size that the scene happens to have

    @property
    def theme(self) -> Theme:
        return self.figure.theme

    @property
    def zoom(self) -> float:
        """How many of the widget's pixels make one of the figure's."""
        return 1.0

    @property
    def hidden_layers(self) -> Collection[str]:
        return ()

    def draw(self, figure: Figure) -> None:
        raise NotImplementedError

    def mark_stale(self) -> None:
        self._stale = True

    def redraw(self) -> None:
        self.mark_stale()
        self.viewport().update()

    def drawn_figure(self) -> Figure:
        """The figure, drawn now if it is out of date."""
        if self._stale:
            self._stale = False
            self.figure.setScale(self.zoom)
            self.figure.resize(QSizeF(self.size()) / self.zoom)
            self.figure.begin(self.theme)
            with np.errstate(all="ignore"):  # what overflows lies far outside the picture
                self.draw(self.figure)
            self.figure.finish(self.hidden_layers)
        return self.figure

    def paintEvent(self, event: QPaintEvent) -> None:
        self.drawn_figure()
        super().paintEvent(event)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, QColor(self.theme.card))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()


def magnification(width: float, height: float, theme: Theme) -> float:
    """In a large figure everything is drawn larger, as on a slide."""
    usual_width, usual_height = theme.diagram_size
    return max(1.0, min(width / usual_width, height / usual_height))
