"""Level lines of values on a grid, as polylines of shape (k, 2). NaN marks a hole."""

import numpy as np
from contourpy import ContourGenerator, contour_generator

from svmgui.core.arrays import Floats, Indices, Mask

Tracer = ContourGenerator


def tracer(xs: Floats, ys: Floats, values: Floats) -> Tracer:
    return contour_generator(xs, ys, values, fill_type="OuterOffset")


def lines(tracer: Tracer, level: float) -> list[Floats]:
    return [np.asarray(line, dtype=np.float64) for line in tracer.lines(level)]


def filled(tracer: Tracer, low: float, high: float) -> list[Floats]:
    """The outlines of the region between two levels, holes included."""
    outlines: list[Floats] = []
    for points, offsets in zip(*tracer.filled(low, high), strict=True):
        outlines += np.split(points, offsets[1:-1])
    return outlines


def runs(mask: Mask) -> Indices:
    """The start and the end of each stretch in which the mask is true."""
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)


def resampled(line: Floats, spacing: float) -> Floats:
    """Points at equal distances along a polyline; wider apart if it is absurdly long."""
    along = np.concatenate([[0.0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
    at = np.arange(0.0, along[-1], max(spacing, along[-1] / 20_000))
    return np.column_stack([np.interp(at, along, line[:, 0]), np.interp(at, along, line[:, 1])])
