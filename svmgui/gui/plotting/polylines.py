"""Polylines in pixels, turned into what QPainter draws quickly."""

from collections.abc import Iterable

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QPainterPath

from svmgui.core.arrays import Floats, Mask

_VISIBLE_TURN = 0.04  # radians; a polyline that turns less at each vertex looks smooth
_LONGEST_PIECE = 24  # pixels
_MIN_TO_THIN = 12  # vertices
_MAX_DASHES = 20_000  # more than fit on any screen, for a line that runs far beyond it


def as_path(lines: Iterable[Floats]) -> QPainterPath:
    points, starts = _thinned(*_chained(lines))
    if not len(points):
        return QPainterPath()
    path: QPainterPath = pg.arrayToQPath(*points.T, connect=np.append(~starts[1:], False))
    return path


def as_segments(lines: Iterable[Floats]) -> Floats:
    """The ends of each straight piece, in shape (k, 2, 2)."""
    points, starts = _thinned(*_chained(lines))
    ends: Floats = np.stack([points[:-1], points[1:]], axis=1)[~starts[1:]]
    return ends


def as_dashes(lines: Iterable[Floats], dash: float) -> Floats:
    """The ends of each dash, in shape (k, 2, 2). A gap is half as long as a dash."""
    points, starts = _chained(lines)
    if len(points) < 2:
        return np.empty((0, 2, 2))
    steps = np.where(starts[1:], 1e-6, np.hypot(*np.diff(points, axis=0).T))
    along, line_numbers = np.concatenate([[0.0], np.cumsum(steps)]), np.cumsum(starts)
    period = max(1.5 * dash, along[-1] / _MAX_DASHES)
    at = np.add.outer(np.arange(0.0, along[-1], period), [0, period / 1.5])
    ends = np.stack([np.interp(at, along, values) for values in points.T], axis=-1)
    first, last = np.interp(at, along, line_numbers).T
    within_one_line: Floats = ends[first == last]
    return within_one_line


def distances_to(points: Floats, segment: Floats) -> Floats:
    """From each point to the nearest place on the segment."""
    along = segment[1] - segment[0]
    share = np.clip((points - segment[0]) @ along / (along @ along or 1), 0, 1)
    distances: Floats = np.hypot(*(points - segment[0] - share[:, None] * along).T)
    return distances


def _chained(lines: Iterable[Floats]) -> tuple[Floats, Mask]:
    """All vertices in one array, and which of them start a line."""
    pieces = [np.empty((0, 2)), *(line for line in lines if len(line))]
    points = np.concatenate(pieces)
    starts = np.zeros(len(points), dtype=bool)
    starts[np.cumsum([len(piece) for piece in pieces[:-1]], dtype=np.intp)] = True
    return points, starts


def _thinned(points: Floats, starts: Mask) -> tuple[Floats, Mask]:
    """Only the vertices where a line ends, or has turned enough or run far enough to show."""
    if len(points) < _MIN_TO_THIN:
        return points, starts
    dx, dy = np.diff(points, axis=0).T
    turns = np.abs((np.diff(np.arctan2(dy, dx)) + np.pi) % (2 * np.pi) - np.pi)
    lengths = np.hypot(dx, dy)[1:]
    progress = np.cumsum(turns) // _VISIBLE_TURN + np.cumsum(lengths) // _LONGEST_PIECE
    keep = starts | np.append(starts[1:], True)
    keep[1:-1] |= np.diff(progress, prepend=0) > 0
    return points[keep], starts[keep]
