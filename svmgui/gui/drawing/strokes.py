"""Many marks at once: fast on the screen, and as true shapes in an exported figure."""

from collections.abc import Iterable

import numpy as np
from pyqtgraph import arrayToQPath
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from svmgui.core.arrays import Floats
from svmgui.gui.drawing.markers import Stamp, sprite
from svmgui.teaching.contours import resampled

_FEW = 80  # up to this many stamps are worth drawing between pixels


class Strokes:
    """Draws with a painter. All coordinates are pixels."""

    def __init__(self, painter: QPainter, *, for_export: bool) -> None:
        self.painter, self._for_export = painter, for_export

    def stamps(self, stamp: Stamp, centres: Floats, *, as_sprites: bool = False) -> None:
        if self._for_export or len(centres) <= (0 if as_sprites else _FEW):
            for x, y in centres.tolist():
                stamp.draw(self.painter, x, y)
            return
        ratio = self.painter.device().devicePixelRatioF()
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

    def curves(self, lines: Iterable[Floats], colour: str, width: float) -> None:
        """Qt strokes a long wide path slowly, so the screen gets its segments one by one."""
        if self._for_export:
            pen = QPen(
                QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin
            )
            self.painter.strokePath(path_of(lines), pen)
        else:
            pieces = [np.stack([line[:-1], line[1:]], axis=1) for line in map(_thinned, lines)]
            self.segments(_joined(pieces), colour, width, cap=True)

    def arrow(self, tail: Floats, tip: Floats, colour: str, width: float) -> None:
        length = float(np.hypot(*(tip - tail)))
        if length > 1:
            back = (tail - tip) / length * min(4.5 * width + 2, 0.6 * length)
            side = 0.4 * back[::-1] * (1, -1)
            self.segments(np.array([[tail, tip + 0.8 * back]]), colour, width)
            head = np.array([tip, tip + back + side, tip + back - side])
            self.painter.fillPath(path_of([head]), QColor(colour))

    def dashes(
        self, lines: Iterable[Floats], colour: QColor | str, width: float, dash: float
    ) -> None:
        pieces = []
        for line in lines:
            marks = resampled(line, dash / 2)
            count = len(marks) // 3
            pieces.append(marks[: 3 * count].reshape(count, 3, 2)[:, ::2])
        self.segments(_joined(pieces), colour, width)


def path_of(lines: Iterable[Floats]) -> QPainterPath:
    path = QPainterPath()
    for line in lines:
        path.addPath(arrayToQPath(*_thinned(line).T))
    return path


def _thinned(line: Floats) -> Floats:
    """Only the vertices where the line has turned enough, or run far enough, to show."""
    steps = np.diff(line, axis=0)
    real = np.flatnonzero(np.hypot(*steps.T) > 1e-3)
    if len(real) < 3:
        return line
    heading = np.arctan2(steps[real, 1], steps[real, 0])
    turned = np.cumsum(np.abs((np.diff(heading) + np.pi) % (2 * np.pi) - np.pi))
    run = np.cumsum(np.hypot(*steps[real[1:]].T))
    keep = np.diff(turned // 0.04, prepend=0) + np.diff(run // 24, prepend=0) > 0
    return line.take(np.concatenate([[0], real[1:][keep], [len(line) - 1]]), axis=0)


def _joined(pieces: list[Floats]) -> Floats:
    return np.concatenate([np.empty((0, 2, 2)), *pieces])
