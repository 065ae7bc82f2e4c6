"""The shapes that stand for classes, and the rings that stand for multipliers."""

import math
from dataclasses import dataclass
from functools import lru_cache

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QTransform

from svmgui.gui.theme import Theme

# pyqtgraph's symbol, and a scale that gives it the visual weight of the circle.
_SHAPES = (
    *(("o", 1.0), ("t1", 1.1), ("s", 0.9), ("d", 1.3), ("t", 1.1)),
    *(("star", 1.4), ("+", 1.15), ("p", 1.15), ("x", 1.2), ("t2", 1.1)),
)


@dataclass(frozen=True)
class Stamp:
    """A small picture that is drawn at many points."""

    shape: int
    radius: float
    fill: str | None
    line: str | None
    line_width: float = 1.0
    fill_opacity: float = 1.0

    def draw(self, painter: QPainter, x: float, y: float) -> None:
        fill = QColor(self.fill or Qt.GlobalColor.transparent)
        fill.setAlphaF(self.fill_opacity if self.fill else 0.0)
        pen = QPen(QColor(self.line or "black"), self.line_width)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen if self.line else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(fill if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawPath(_path(self.shape, self.radius).translated(QPointF(x, y)))


def marker(theme: Theme, label: int, radius: float, *, hollow: bool = False) -> Stamp:
    colour = theme.classes[label]
    if hollow:
        return Stamp(label, 0.85 * radius, theme.card, colour, max(0.8, radius / 4.2))
    return Stamp(label, radius, colour, theme.card if radius > 2.5 else None, radius / 6)


def ring(theme: Theme, label: int, radius: float, weight: float, *, capped: bool) -> Stamp:
    """A free multiplier's ring is thin and empty. A capped one's is heavy and tinted.

    `weight` is 1 while the markers have their full size, and less in a crowd.
    """
    width = weight**1.3 * theme.thin_line
    if capped:
        return Stamp(0, radius, theme.classes[label], theme.ink, 2 * width, 0.2)
    return Stamp(0, radius, None, theme.ink, width)


@lru_cache(maxsize=512)
def sprite(stamp: Stamp, pixel_ratio: float) -> QPixmap:
    """The stamp, drawn once in the middle of a pixmap."""
    side = 2 * math.ceil((1.45 * stamp.radius + stamp.line_width) * pixel_ratio)
    if stamp.shape == 0:
        side = 2 * math.ceil((stamp.radius + stamp.line_width / 2 + 0.5) * pixel_ratio)
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixel_ratio, pixel_ratio)
        stamp.draw(painter, side / 2 / pixel_ratio, side / 2 / pixel_ratio)
    return pixmap


def halo(theme: Theme, radius: float, *, selected: bool) -> Stamp:
    """Behind a marker of this radius that is selected, or only under the pointer."""
    line = theme.accent if selected else None
    return Stamp(0, radius + theme.reach / 2, theme.accent, line, theme.thin_line, 0.25)


def alarm(theme: Theme, radius: float) -> Stamp:
    """Behind a point at which something is wrong."""
    return Stamp(0, radius, theme.warning, theme.warning, theme.thin_line, 0.16)


def class_icon(theme: Theme, label: int) -> QIcon:
    pixmap = QPixmap(4 * theme.icon, 4 * theme.icon)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        stamp = Stamp(label, 1.55 * theme.icon, theme.classes[label], None)
        stamp.draw(painter, 2 * theme.icon, (2.2 if label == 1 else 2) * theme.icon)
    return QIcon(pixmap)


@lru_cache(maxsize=512)
def _path(shape: int, radius: float) -> QPainterPath:
    symbol, scale = _SHAPES[shape]
    path: QPainterPath = Symbols[symbol]
    # A triangle looks centred at its centroid, not at the middle of its box.
    dx, dy = {"t1": (0, -0.13), "t": (0, 0.13), "t2": (0.13, 0)}.get(symbol, (0, 0))
    return QTransform.fromScale(2 * radius * scale, 2 * radius * scale).map(path.translated(dx, dy))
