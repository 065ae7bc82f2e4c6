"""The items that hold points, lines and text.

We paint these ourselves: pyqtgraph's own scatter and curve items take three times as long at
20,000 points. They paint in pixels, so that widths and sizes do not depend on the range.
"""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QTransform
from PySide6.QtWidgets import QWidget

from svmgui.core.arrays import Floats
from svmgui.gui.desktop.theme import LIGHT, Theme, faded
from svmgui.gui.plotting.markers import Marker, dot_marker
from svmgui.gui.plotting.polylines import as_dashes, as_path, as_segments
from svmgui.gui.plotting.text import Text, math_text, plain_text

Colour = QColor | str
_CASING = 2  # pixels by which a line's casing is wider than the line


class Overlay(pg.GraphicsObject):  # type: ignore[misc]
    """Marks that are painted in the order in which they were added."""

    def __init__(self) -> None:
        super().__init__()
        self.reset(LIGHT)

    def reset(self, theme: Theme, to_pixels: Callable[[Floats], Floats] = np.asarray) -> None:
        """Start afresh. Positions will go through `to_pixels`; all sizes are in pixels."""
        self.theme, self._to_pixels = theme, to_pixels
        self.marks: list[Callable[[QPainter], object]] = []

    def markers(
        self, marker: Marker, points: Floats, *, many: bool = False, opacity: float = 1.0
    ) -> None:
        """On the screen, `many` markers are copies of one pixmap, placed on whole pixels."""
        if not len(points):
            return
        centres = self._to_pixels(points)

        def paint(painter: QPainter) -> None:
            before = painter.opacity()
            painter.setOpacity(before * opacity)
            if many and _is_screen(painter):
                marker.draw_copies(painter, centres)
            else:
                for x, y in centres.tolist():
                    marker.draw(painter, x, y)
            painter.setOpacity(before)

        self.marks.append(paint)

    def dot(self, point: Floats, colour: str, size: float = 0.7, *, hollow: bool = False) -> None:
        self.markers(dot_marker(self.theme, colour, size, hollow=hollow), point[None])

    def segments(self, ends: Floats, colour: Colour, width: float, *, joined: bool = False) -> None:
        """`ends` has shape (k, 2, 2). Segments that are `joined` overlap a little at the ends."""
        if len(ends):
            self._add_segments(self._to_pixels(ends), colour, width, joined)

    def curves(
        self, lines: Iterable[Floats], colour: Colour, width: float, casing: str = ""
    ) -> None:
        """With a `casing` of another colour on both sides, a line stands out from a crowd."""
        if not (pixels := [self._to_pixels(line) for line in lines]):
            return
        strokes = [(casing, width + _CASING), (colour, width)] if casing else [(colour, width)]

        def paint(painter: QPainter) -> None:
            if _is_screen(painter):  # Qt strokes a long wide path slowly, but its pieces quickly
                ends = as_segments(pixels)
                for ink, breadth in strokes:
                    _draw_segments(ends, ink, breadth, True, painter)
                return
            for ink, breadth in strokes:
                pen = QPen(QColor(ink), breadth, c=Qt.PenCapStyle.RoundCap)
                pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
                painter.strokePath(as_path(pixels), pen)

        self.marks.append(paint)

    def dashes(
        self, lines: Iterable[Floats], colour: Colour, width: float, dash: float, casing: str = ""
    ) -> None:
        """The dashes are cut here, as Qt's dashed pens are several times slower."""
        ends = as_dashes(map(self._to_pixels, lines), dash)
        if casing:
            self._add_segments(ends, casing, width + _CASING, True)
        self._add_segments(ends, colour, width, False)

    def arrow(self, start: Floats, end: Floats, colour: str, width: float) -> None:
        tail, tip = self._to_pixels(np.array([start, end]))
        if (length := float(np.hypot(*(tip - tail)))) <= 1:
            return
        back = (tail - tip) / length * min(4.5 * width + 2, 0.6 * length)
        side = 0.4 * back[::-1] * (1, -1)
        head = as_path([np.array([tip, tip + back + side, tip + back - side])])
        self._add_segments(np.array([[tail, tip + 0.8 * back]]), colour, width, False)
        self.marks.append(lambda painter: painter.fillPath(head, QColor(colour)))

    def fill(self, outlines: Iterable[Floats], colour: str, opacity: float) -> None:
        if not (path := as_path(map(self._to_pixels, outlines))).isEmpty():
            self.marks.append(lambda painter: painter.fillPath(path, faded(colour, opacity)))

    def text(
        self,
        text: Text | str,
        at: ArrayLike,
        colour: str = "",
        anchor: float = 0.0,
        shift: ArrayLike = (0, 0),
    ) -> None:
        """A string is small plain text. `shift` is in pixels, and `anchor` as for `Text.draw`."""
        line = plain_text(text, self.theme.small_text) if isinstance(text, str) else text
        x, y = (self._to_pixels(np.asarray(at, dtype=float)) + np.asarray(shift)).tolist()
        ink = colour or self.theme.muted
        self.marks.append(lambda painter: line.draw(painter, x, y, ink, anchor))

    def math(
        self,
        markup: str,
        at: ArrayLike,
        colour: str = "",
        anchor: float = 0.0,
        shift: ArrayLike = (0, 0),
    ) -> None:
        line = math_text(markup, self.theme.math_text)
        self.text(line, at, colour or self.theme.ink, anchor, shift)

    def boundingRect(self) -> QRectF:
        parent = self.parentItem()
        return QRectF() if parent is None else QRectF(parent.boundingRect())

    def paint(self, painter: QPainter, *_details: object) -> None:
        unclip(painter)
        self._paint_marks(painter)

    def _paint_marks(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for mark in self.marks:
            mark(painter)

    def _add_segments(self, ends: Floats, colour: Colour, width: float, joined: bool) -> None:
        self.marks.append(partial(_draw_segments, ends, colour, width, joined))


class ViewBox(pg.ViewBox):  # type: ignore[misc]
    """It notes where its pixels are being painted, which its layers need to know.

    Undoing the transform of the range instead would lose all digits far from the origin.
    """

    def __init__(self) -> None:
        super().__init__(enableMouse=False, enableMenu=False)
        self.pixel_transform = QTransform()
        self.disableAutoRange()

    def paint(self, painter: QPainter, *_details: object) -> None:
        self.pixel_transform = QTransform(painter.worldTransform())


class Layer(Overlay):
    """An overlay inside a view box. Its pixels count from the top left corner of the box."""

    def __init__(self, box: ViewBox) -> None:
        self._box = box
        super().__init__()

    def boundingRect(self) -> QRectF:
        return QRectF(self._box.viewRect())

    def paint(self, painter: QPainter, *_details: object) -> None:
        painter.setWorldTransform(self._box.pixel_transform)
        self._paint_marks(painter)


class ImageLayer(pg.ImageItem):  # type: ignore[misc]
    """An image whose pixels are Qt's 32-bit colours, bottom row first."""

    def __init__(self, *, smooth: bool) -> None:
        super().__init__(axisOrder="row-major")
        self._smooth = smooth
        self._shown: object = None

    def show_colours(self, colours: np.typing.NDArray[np.uint32], rect: QRectF) -> None:
        if colours is not self._shown:
            self._shown = colours
            self.setImage(colours[..., None].view(np.uint8), autoLevels=False)
        self.setRect(rect)

    def render(self) -> None:
        super().render()
        # pyqtgraph takes the bytes for RGBA. Qt's own order is the one that it scales quickly.
        self.qimage.reinterpretAsFormat(QImage.Format.Format_RGB32)

    def paint(self, painter: QPainter, *details: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._smooth)
        super().paint(painter, *details)


def unclip(painter: QPainter) -> None:
    """For an item outside a view box. Qt 6.12's SVG generator keeps the last box's clip path."""
    if not _is_screen(painter):
        painter.setClipping(False)


def _is_screen(painter: QPainter) -> bool:
    return isinstance(painter.device(), QWidget)


def _draw_segments(
    ends: Floats, colour: Colour, width: float, joined: bool, painter: QPainter
) -> None:
    if not len(ends):
        return
    lines = PrimitiveArray(QLineF, 4)
    lines.resize(len(ends))
    lines.ndarray()[:] = ends.reshape(-1, 4)
    cap = Qt.PenCapStyle.SquareCap if joined else Qt.PenCapStyle.FlatCap
    painter.setPen(QPen(QColor(colour), width, c=cap))
    painter.drawLines(*lines.drawargs())
