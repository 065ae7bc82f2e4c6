"""Many marks at once: fast on the screen, and as true shapes in an exported figure."""

from collections.abc import Iterable

import numpy as np
from pyqtgraph import arrayToQPath
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from svmgui.core.arrays import Floats, Mask
from svmgui.gui.drawing.markers import Stamp, sprite


class Strokes:
    """Draws with a painter. All coordinates are pixels."""

    def __init__(self, painter: QPainter, *, for_export: bool) -> None:
        self.painter, self._for_export = painter, for_export

    def stamps(self, stamp: Stamp, centres: Floats, *, as_sprites: bool = False) -> None:
        if self._for_export or not (as_sprites and len(centres)):
            for x, y in centres.tolist():
                stamp.draw(self.painter, x, y)
            return
        ratio = round(self.painter.deviceTransform().m11(), 3)
        pixmap = sprite(stamp, ratio)
        side = pixmap.width()
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(centres))
        # x, y; the source rectangle; two scales, rotation and opacity.
        fragments.ndarray()[:, :2] = np.round(centres * ratio) / ratio
        fragments.ndarray()[:, 2:] = (0, 0, side, side, 1 / ratio, 1 / ratio, 0, 1)
        first, count = fragments.drawargs()
        self.painter.drawPixmapFragments(first, count, pixmap)

    def segments(self, ends: Floats, colour: QColor | str, width: float, cap: bool = False) -> None:
        """`ends` has shape (k, 2, 2)."""
        if not len(ends):
            return
        lines = PrimitiveArray(QLineF, 4)
        lines.resize(len(ends))
        lines.ndarray()[:] = ends.reshape(-1, 4)
        style = Qt.PenCapStyle.SquareCap if cap else Qt.PenCapStyle.FlatCap
        self.painter.setPen(QPen(QColor(colour), width, c=style))
        self.painter.drawLines(*lines.drawargs())

    def curves(self, lines: Iterable[Floats], colour: str, width: float, casing: str = "") -> None:
        """With a `casing` of another colour on both sides, a line stands out from a crowd.

        Qt strokes a long wide path slowly, so the screen gets its segments one by one.
        """
        coats = [(casing, width + 2)] * bool(casing) + [(colour, width)]
        if self._for_export:
            path, round_ends = path_of(lines), (Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
            for paint, breadth in coats:
                self.painter.strokePath(
                    path, QPen(QColor(paint), breadth, Qt.PenStyle.SolidLine, *round_ends)
                )
            return
        points, starts = _thinned(*_chained(lines))
        ends = np.stack([points[:-1], points[1:]], axis=1)[~starts[1:]]
        for paint, breadth in coats:
            self.segments(ends, paint, breadth, cap=True)

    def arrow(self, tail: Floats, tip: Floats, colour: str, width: float) -> None:
        length = float(np.hypot(*(tip - tail)))
        if length > 1:
            back = (tail - tip) / length * min(4.5 * width + 2, 0.6 * length)
            side = 0.4 * back[::-1] * (1, -1)
            self.segments(np.array([[tail, tip + 0.8 * back]]), colour, width)
            head = np.array([tip, tip + back + side, tip + back - side])
            self.painter.fillPath(path_of([head]), QColor(colour))

    def dashes(
        self,
        lines: Iterable[Floats],
        colour: QColor | str,
        width: float,
        dash: float,
        casing: str = "",
    ) -> None:
        """Cut here, as Qt's own dashes are several times slower."""
        points, starts = _chained(lines)
        if len(points) < 2:
            return
        steps = np.where(starts[1:], 1e-6, np.hypot(*np.diff(points, axis=0).T))
        along, owner = np.concatenate([[0.0], np.cumsum(steps)]), np.cumsum(starts)
        period = max(1.5 * dash, along[-1] / 20_000)
        at = np.add.outer(np.arange(0.0, along[-1], period), [0, period / 1.5])
        ends = np.stack([np.interp(at, along, values) for values in points.T], axis=-1)
        owners = np.interp(at, along, owner)
        ends = ends[owners[:, 0] == owners[:, 1]]  # no dash leaps from one line to the next
        if casing:
            self.segments(ends, casing, width + 2, cap=True)
        self.segments(ends, colour, width)


def path_of(lines: Iterable[Floats]) -> QPainterPath:
    points, starts = _thinned(*_chained(lines))
    path: QPainterPath = (
        arrayToQPath(*points.T, connect=np.append(~starts[1:], False))
        if len(points)
        else QPainterPath()
    )
    return path


def _chained(lines: Iterable[Floats]) -> tuple[Floats, Mask]:
    """All vertices in one array, and which of them start a line."""
    pieces = [np.empty((0, 2)), *(line for line in lines if len(line))]
    points = np.concatenate(pieces)
    starts = np.zeros(len(points), dtype=bool)
    starts[np.cumsum([len(piece) for piece in pieces[:-1]], dtype=np.intp)] = True
    return points, starts


def _thinned(points: Floats, starts: Mask) -> tuple[Floats, Mask]:
    """Only the vertices where a line ends, or has turned enough or run far enough to show."""
    if len(points) < 12:
        return points, starts
    dx, dy = np.diff(points, axis=0).T
    turns = np.abs((np.diff(np.arctan2(dy, dx)) + np.pi) % (2 * np.pi) - np.pi)
    progress = np.cumsum(turns) // 0.04 + np.cumsum(np.hypot(dx, dy)[1:]) // 24
    keep = starts | np.append(starts[1:], True)
    keep[1:-1] |= np.diff(progress, prepend=0) > 0
    return points[keep], starts[keep]
