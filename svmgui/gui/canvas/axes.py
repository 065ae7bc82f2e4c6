"""The grid in the plane, and the numbers and names along its edges."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from svmgui.core.arrays import Floats
from svmgui.gui.canvas.sight import Sight
from svmgui.gui.drawing import lettering
from svmgui.gui.drawing.strokes import Strokes
from svmgui.gui.drawing.viewport import Viewport
from svmgui.gui.theme import faded
from svmgui.numerals import significant


def draw_grid(strokes: Strokes, sight: Sight) -> None:
    """Faint lines, fainter ones where points snap, and firmer ones through the origin."""
    viewport = sight.viewport
    strokes.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    steps = [viewport.grid_step, math.inf] + [viewport.snap_step] * sight.snap
    for step, opacity in zip(steps, (0.06, 0.16, 0.05), strict=False):
        (_xs, across), (_ys, down) = (_ticks(viewport, axis, step) for axis in (0, 1))
        lines = [[[x, 0], [x, viewport.height]] for x in across]
        lines += [[[0, y], [viewport.width, y]] for y in down]
        strokes.segments(np.array(lines), faded(sight.theme.ink, opacity), 1)


def draw_edges(painter: QPainter, sight: Sight, plot: QRectF) -> None:
    """Tick numbers and feature names, outside `plot`."""
    theme, viewport = sight.theme, sight.viewport
    size, room = theme.small_text, plot.left() - 1.5 * theme.text - 4
    for axis in (0, 1):
        values, places = _ticks(viewport, axis, viewport.grid_step)
        offset = _offset(values, viewport.grid_step)
        digits = [
            float(f"{v:.12g}")
            for v in np.round((values - offset) / viewport.grid_step) * viewport.grid_step
        ]
        texts = [lettering.plain(significant(value, 7), size) for value in digits]
        widest = max((text.width for text in texts), default=0)
        every = math.ceil((widest + size) / (viewport.grid_step * viewport.scale))
        for value, place, text in zip(digits, places, texts, strict=True):
            if axis == 1 and size / 2 < place < viewport.height - size / 2:
                fitting = size if widest <= room else max(8, int(size * room / widest))
                text = lettering.plain(significant(value, 7), fitting)
                text.draw(painter, plot.left() - 6, plot.top() + place, theme.muted, 1)
            elif axis == 0 and round(value / viewport.grid_step) % every == 0:
                if text.width / 2 < place < viewport.width - text.width / 2:
                    text.draw(
                        painter, plot.left() + place, plot.bottom() + 0.9 * size, theme.muted, 0.5
                    )
        _draw_name(painter, sight, plot, axis, offset)


def _draw_name(painter: QPainter, sight: Sight, plot: QRectF, axis: int, offset: float) -> None:
    theme = sight.theme
    name = lettering.feature(sight.scene.features, axis, theme.text, 0.6 * plot.height())
    sign = "−" if offset > 0 else "+"
    shift = lettering.plain(f"{sign} {significant(abs(offset), 15)}" if offset else "", theme.text)
    painter.save()
    if axis == 0:
        painter.translate(
            plot.center().x(), plot.bottom() + 1.4 * theme.small_text + 0.55 * theme.text
        )
    else:
        painter.translate(0.85 * theme.text, plot.center().y())
        painter.rotate(-90)
    left = -(name.width + shift.width) / 2
    name.draw(painter, left, 0, theme.muted)
    shift.draw(painter, left + name.width + 4, 0, theme.muted)
    painter.restore()


def _ticks(viewport: Viewport, axis: int, step: float) -> tuple[Floats, Floats]:
    """The multiples of `step` that are in view along an axis, and their pixels."""
    centre, length = (viewport.x, viewport.width) if axis == 0 else (viewport.y, viewport.height)
    half = length / 2 / viewport.scale
    if math.isinf(step):
        values = np.zeros(int(abs(centre) < half))
    else:
        first, last = math.ceil((centre - half) / step), math.floor((centre + half) / step)
        values = step * (float(first) + np.arange(last - first + 1.0))
    return values, length / 2 + (values - centre) * viewport.scale * (1 if axis == 0 else -1)


def _offset(values: Floats, step: float) -> float:
    """A round number to count from, where ticks would differ only in their last digits."""
    if not values.size or abs(values[0]) < 1e4 * step:
        return 0.0
    return round(float(values[0]), -math.floor(math.log10(100 * step)))
