"""The shapes that stand for classes, and the rings that stand for multipliers."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QTransform

from svmgui.core.arrays import Floats
from svmgui.dataset import Split
from svmgui.gui.desktop.theme import Theme, mixed

# pyqtgraph's symbol, and a scale that gives it the visual weight of the circle.
_SHAPES = (
    *(("o", 1.0), ("t1", 1.1), ("s", 0.9), ("d", 1.3), ("t", 1.1)),
    *(("star", 1.4), ("+", 1.15), ("p", 1.15), ("x", 1.2), ("t2", 1.1)),
)

CIRCLE, SQUARE, CROSS = 0, 2, len(_SHAPES)
_FEW_COPIES = 12  # are drawn one by one sooner than an array of them is set up


@dataclass(frozen=True)
class Marker:
    """A small shape that is drawn at many points. Each class has the shape of its label."""

    shape: int
    radius: float
    fill: str | None
    line: str | None
    line_width: float = 1.0
    fill_opacity: float = 1.0

    @property
    def extent(self) -> float:
        """How far it reaches from its centre."""
        box = _path(self.shape, self.radius).boundingRect()
        return max(-box.left(), -box.top(), box.right(), box.bottom()) + self.line_width / 2

    def draw(self, painter: QPainter, x: float, y: float) -> None:
        fill = QColor(self.fill or Qt.GlobalColor.transparent)
        fill.setAlphaF(self.fill_opacity if self.fill else 0.0)
        pen = QPen(QColor(self.line or "black"), self.line_width)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen if self.line else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(fill if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawPath(_path(self.shape, self.radius).translated(QPointF(x, y)))

    def draw_copies(self, painter: QPainter, centres: Floats) -> None:
        """Quickly, as copies of one pixmap on whole pixels."""
        ratio = round(painter.deviceTransform().m11(), 3)
        pixmap = _sprite(self, ratio)
        side = pixmap.width()
        if len(centres) <= _FEW_COPIES:
            for x, y in centres.tolist():
                corner = QPointF(round(x * ratio) - side / 2, round(y * ratio) - side / 2)
                painter.drawPixmap(corner / ratio, pixmap)
            return
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(centres))
        # x, y; the source rectangle; two scales, rotation and opacity.
        fragments.ndarray()[:, :2] = np.round(centres * ratio) / ratio
        fragments.ndarray()[:, 2:] = (0, 0, side, side, 1 / ratio, 1 / ratio, 0, 1)
        first, count = fragments.drawargs()
        painter.drawPixmapFragments(first, count, pixmap)


def class_marker(theme: Theme, label: int, radius: float, *, hollow: bool = False) -> Marker:
    colour = theme.classes[label]
    if hollow:
        return Marker(label, 0.85 * radius, theme.card, colour, max(0.8, radius / 4.2))
    return Marker(label, radius, colour, theme.card if radius > 2.5 else None, radius / 6)


def split_marker(theme: Theme, split: Split, label: int, radius: float) -> Marker:
    """A point's marker. An unlabelled point's `label` is the predicted one, or −1 for none."""
    if split is Split.UNLABELLED:
        colour = theme.classes[label] if label >= 0 else theme.faint
        radius = max(radius, 0.6 * theme.marker)  # they are what the user is looking for
        fill = mixed(theme.card, colour, 0.6).name()
        return Marker(max(label, CIRCLE), radius, fill, theme.ink, radius / 4.2)
    marker = class_marker(theme, label, radius, hollow=split is not Split.TRAINING)
    if split is Split.VALIDATION:
        return replace(marker, fill=mixed(theme.card, theme.classes[label], 0.4).name())
    return marker


def cross(theme: Theme, radius: float) -> Marker:
    """Over a misclassified point whose marker has this radius."""
    width = theme.thin_line * min(1.25, 0.6 + radius / theme.marker)
    return Marker(CROSS, radius + 1.5, None, theme.warning, width)


def dot_marker(theme: Theme, colour: str, size: float, *, hollow: bool) -> Marker:
    """For a place that is no point of the scene. `size` is a share of a point's."""
    fill, line = (theme.card, colour) if hollow else (colour, theme.card)
    return Marker(CIRCLE, size * theme.marker, fill, line, theme.thin_line)


def ring(theme: Theme, label: int, radius: float, weight: float, *, capped: bool) -> Marker:
    """A free multiplier's ring is thin and empty. A capped one's is heavy and tinted.

    `weight` is 1 for a few rings. Those in a crowd are lighter, and take their class's colour so
    that only the boundary is black.
    """
    width = weight**1.3 * theme.thin_line
    line = theme.ink if weight == 1 else theme.legible(theme.classes[label])
    if capped:
        return Marker(CIRCLE, radius, theme.classes[label], line, 2 * width, 0.2)
    return Marker(CIRCLE, radius, None, line, width)


@lru_cache(maxsize=512)
def _sprite(marker: Marker, pixel_ratio: float) -> QPixmap:
    """The marker, drawn once in the middle of a pixmap."""
    side = 2 * math.ceil((marker.extent + 0.5) * pixel_ratio)
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixel_ratio, pixel_ratio)
        marker.draw(painter, side / 2 / pixel_ratio, side / 2 / pixel_ratio)
    pixmap.setDevicePixelRatio(pixel_ratio)
    return pixmap


def halo(theme: Theme, radius: float, *, selected: bool) -> Marker:
    """Behind a marker of this radius that is selected, or only under the pointer."""
    line = theme.accent if selected else None
    return Marker(CIRCLE, radius + theme.reach / 2, theme.accent, line, theme.thin_line, 0.25)


def alarm(theme: Theme, radius: float) -> Marker:
    """Behind a point at which something is wrong."""
    return Marker(CIRCLE, radius, theme.warning, theme.warning, theme.thin_line, 0.16)


def class_icon(theme: Theme, label: int) -> QIcon:
    pixmap = QPixmap(4 * theme.icon, 4 * theme.icon)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        marker = Marker(label, 1.55 * theme.icon, theme.classes[label], None)
        marker.draw(painter, 2 * theme.icon, (2.2 if label == 1 else 2) * theme.icon)
    return QIcon(pixmap)


@lru_cache(maxsize=512)
def _path(shape: int, radius: float) -> QPainterPath:
    if shape == CROSS:
        strokes = QPainterPath()
        for side in (-radius, radius):
            strokes.moveTo(side, -radius)
            strokes.lineTo(-side, radius)
        return strokes
    symbol, scale = _SHAPES[shape]
    path: QPainterPath = Symbols[symbol]
    # A triangle looks centred at its centroid, not at the middle of its box.
    dx, dy = {"t1": (0, -0.13), "t": (0, 0.13), "t2": (0.13, 0)}.get(symbol, (0, 0))
    return QTransform.fromScale(2 * radius * scale, 2 * radius * scale).map(path.translated(dx, dy))
