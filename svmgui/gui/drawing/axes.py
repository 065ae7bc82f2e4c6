"""A framed plot with ticks, on an easel."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from svmgui.core.arrays import Floats
from svmgui.gui.drawing import lettering
from svmgui.gui.drawing.easel import Easel
from svmgui.gui.drawing.labels import Room
from svmgui.gui.drawing.viewport import Viewport, round_step
from svmgui.gui.theme import faded
from svmgui.numerals import significant


class Axes:
    """Shows the box from `low` to `high` in the band of the easel between `top` and `bottom`."""

    def __init__(
        self, easel: Easel, low: Floats, high: Floats, top: float = 0.0, bottom: float = 0.0
    ) -> None:
        self.easel, text = easel, easel.theme.text
        left, top, bottom = 3.4 * text, top + 1.7 * text, (bottom or easel.height) - 2.6 * text
        self.area = QRectF(left, top, max(easel.width - left - 4, 1), max(bottom - top, 1))
        flat = high - low <= 1e-12 * np.abs(high)
        room = np.where(flat, np.maximum(np.abs(high), 1.0) / 2, 0.0)
        self.low, self.high = low - room, high + room
        self._room = Room(Viewport(0, 0, 1, self.area.width(), self.area.height()))

    @classmethod
    def around(cls, easel: Easel, points: Floats, room: float = 0.08, **band: float) -> "Axes":
        low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
        return cls(easel, low - room * (high - low), high + room * (high - low), **band)

    def equalised(self, *, by_shrinking: bool = False) -> "Axes":
        """With one scale for both axes, by showing more, or else by a smaller frame."""
        sides, middle = self.high - self.low, (self.low + self.high) / 2
        scale = float((self._size / sides).min())
        if by_shrinking:
            centre = self.area.center()
            self.area = QRectF(0, 0, *(sides * scale).tolist())
            self.area.moveCenter(centre)
            self._room = Room(Viewport(0, 0, 1, self.area.width(), self.area.height()))
        self.low, self.high = middle - self._size / scale / 2, middle + self._size / scale / 2
        return self

    def to_pixels(self, points: Floats) -> Floats:
        shares = (points - self.low) / (self.high - self.low)
        return np.clip(self._corner + shares * self._size * (1, -1), -1e5, 1e5)

    def from_pixels(self, pixel: Floats) -> Floats:
        point: Floats = self.low + (pixel - self._corner) * (1, -1) / self._size * (
            self.high - self.low
        )
        return point

    def draw(
        self, across: str, up: str, *, log: Sequence[bool] = (False, False), words: bool = False
    ) -> None:
        """The names are markup or, across, `words`. On a `log` axis, coordinates are exponents."""
        easel, area, theme = self.easel, self.area, self.easel.theme
        for axis, spacing in ((0, 5 * theme.text), (1, 2.4 * theme.text)):
            step = round_step((self.high - self.low)[axis] * min(spacing / self._size[axis], 0.5))
            step = (
                max(step, 1.0) if log[axis] or (words and axis == 0 and self.high[0] > 3) else step
            )
            for k in range(
                math.ceil(self.low[axis] / step), math.floor(self.high[axis] / step) + 1
            ):
                x, y = self.to_pixels(np.full(2, k * step))
                ends = (
                    [[x, area.top()], [x, area.bottom()]]
                    if axis == 0
                    else [[area.left(), y], [area.right(), y]]
                )
                easel.strokes.segments(
                    np.array([ends]), faded(theme.ink, 0.06 if k or log[axis] else 0.2), 1
                )
                text = significant(10 ** (k * step) if log[axis] else k * step, 5)
                if axis == 1:
                    easel.text(text, (area.left() - 5, y), anchor=1)
                elif x < easel.width - 4 * len(text):
                    easel.text(text, (x, area.bottom() + 0.8 * theme.text), anchor=0.5)
        easel.painter.setPen(QColor(theme.border))
        easel.painter.setBrush(QColor(0, 0, 0, 0))
        easel.painter.drawRect(area)
        place = (area.center().x(), area.bottom() + 1.9 * theme.text)
        if words:
            easel.text(across, place, anchor=0.5)
        else:
            easel.math(across, place, theme.muted, 0.5)
        easel.math(up, (max(2, area.left() - 2 * theme.text), area.top() - theme.text), theme.muted)

    @contextmanager
    def clipped(self) -> Iterator[None]:
        self.easel.painter.save()
        self.easel.painter.setClipRect(self.area)
        yield
        self.easel.painter.restore()

    def keep_clear(self, pixels: Floats) -> None:
        """No label will cover these."""
        self._room.take_points(pixels - self.area.topLeft().toTuple())

    def label(
        self, text: str | lettering.Lettering, pixel: Floats, colour: str, distance: float = 4
    ) -> None:
        """Markup or lettering beside a pixel, if there is room."""
        line = lettering.math(text, self.easel.theme.math_text) if isinstance(text, str) else text
        corner = np.array(self.area.topLeft().toTuple())
        for reach in (distance, distance + 16):
            if (spot := self._room.place(line, pixel - corner, reach)) is not None:
                x, y = spot + corner
                box = QRectF(
                    x - line.width / 2 - 3, y - 0.6 * line.size, line.width + 6, 1.25 * line.size
                )
                self.easel.painter.setPen(Qt.PenStyle.NoPen)
                self.easel.painter.setBrush(faded(self.easel.theme.card, 0.75))
                self.easel.painter.drawRoundedRect(box, 4, 4)
                line.draw(self.easel.painter, x, y, self.easel.theme.legible(colour), 0.5)
                return

    @property
    def _size(self) -> Floats:
        return np.array(self.area.size().toTuple())

    @property
    def _corner(self) -> Floats:
        return np.array(self.area.bottomLeft().toTuple())
