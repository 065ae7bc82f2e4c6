"""pyqtgraph's axis, with our numerals and typeset titles, and in the user's units."""

import math
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from svmgui.core.arrays import Floats
from svmgui.gui.desktop.theme import LIGHT, Theme
from svmgui.gui.plotting.layers import unclip
from svmgui.gui.plotting.text import Text, joined, plain_text
from svmgui.gui.plotting.viewport import minor_step, round_step
from svmgui.numerals import MINUS, significant

_MAX_STEPS_FROM_ZERO = 1e4  # beyond this, ticks would differ only in their last digits
_SMALLEST_TEXT = 8  # pixels
_TEXT_OFFSET = 6  # pixels between the plot and the numbers on its left


@dataclass(frozen=True)
class AxisStyle:
    title: Text | None = None
    sideways: bool = False
    """Whether the title of a vertical axis runs along it, rather than standing above it."""
    reserved: float = 0.0
    """Pixels at the right end that the title of a horizontal axis keeps clear of."""
    log: bool = False
    """Whether coordinates are exponents of 10."""
    whole: bool = False
    """Whether ticks are at whole numbers only."""
    spacing: float = 0.0
    """The least pixels between ticks, or 0 for what suits the size of the text."""
    minor: bool = False
    """Whether there is a second, finer level of ticks."""
    ticks: tuple[tuple[float, str], ...] | None = None
    """Places and their texts, instead of round numbers."""
    offset: float = 0.0
    factor: float = 1.0
    """The numbers shown are offset + factor × the plot's coordinate."""


class Axis(pg.AxisItem):  # type: ignore[misc]
    """pyqtgraph finds the ticks and places their texts. The plot's grid draws their lines."""

    picture: list[tuple[Text, float, float]] | None
    """Each tick's text and its place. pyqtgraph sets this to None when they are out of date."""

    def __init__(self, orientation: str) -> None:
        self.look, self.theme, self._upright = AxisStyle(), LIGHT, orientation == "left"
        super().__init__(orientation, maxTickLength=0)
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTextLevel=0, autoExpandTextSpace=False, tickAlpha=0)
        self._levels: tuple[object, list[tuple[float, list[float]]]] = None, []

    def configure(self, look: AxisStyle, theme: Theme) -> None:
        if look == self.look and theme is self.theme and self.style["tickFont"]:
            return
        self.look, self.theme = look, theme
        self.setTickFont(theme.font(theme.small_text))
        self.setTicks(None if look.ticks is None else [look.ticks])
        self.linkedViewChanged(self.linkedView())

    def grid_lines(self) -> list[Floats]:
        """For each level of ticks, where they are in the plot's coordinates."""
        if self.look.ticks is not None:
            return [np.array([place for place, _text in self.look.ticks])]
        levels = self.tickValues(self.range[0], self.range[1], self._length)
        return [(np.array(values) - self.look.offset) / self.look.factor for _, values in levels]

    def setRange(self, low: float, high: float) -> None:
        super().setRange(*(self.look.offset + self.look.factor * end for end in (low, high)))

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        """Remembered, since the grid asks for them at every frame."""
        if (key := (low, high, self.tickSpacing(low, high, size))) != self._levels[0]:
            self._levels = key, super().tickValues(low, high, size)
        return self._levels[1]

    def tickSpacing(self, low: float, high: float, _size: float) -> list[tuple[float, float]]:
        """Steps depend on the scale alone, so that equal scales give a square grid."""
        if high <= low:
            return []
        spacing = self.look.spacing or self.theme.text * (2.4 if self._upright else 5)
        step = round_step((high - low) * min(spacing / self._length, 0.5))
        if self.look.log or self.look.whole:
            step = max(step, 1.0)
        return [(step, 0), (minor_step(step), 0)] if self.look.minor else [(step, 0)]

    def tickStrings(self, values: list[float], _scale: float, step: float) -> list[str | None]:
        if self.look.log:
            return [significant(10.0**value, 5) for value in values]
        origin = self._origin()
        counts = [round((value - origin) / step) for value in values]
        texts = [significant(count * step, 7) for count in counts]
        every = 1
        if texts and not self._upright:  # wide numbers go on every second or third tick
            widest = max(plain_text(text, self.theme.small_text).width for text in texts)
            pitch = self._length * step / (self.range[1] - self.range[0])
            every = math.ceil((widest + self.theme.small_text) / pitch)
        return [text if k % every == 0 else None for k, text in zip(counts, texts, strict=True)]

    def boundingRect(self) -> QRectF:
        """pyqtgraph drops any text that leaves this rectangle."""
        rect: QRectF = self.rect()
        text = self.theme.text
        if self._upright:
            return rect.adjusted(-10 * text, -2 * text, 10 * text, text)
        return rect.adjusted(-text, 0, 4, text)

    def paint(self, painter: QPainter, *_details: object) -> None:
        """Without pyqtgraph's QPicture, whose text could not be exported as outlines."""
        unclip(painter)
        if self.picture is None:
            self.picture = self._lay_out(painter)
        for text, x, y in self.picture:
            text.draw(painter, x, y, self.theme.muted, 1.0 if self._upright else 0.5)
        self._paint_title(painter)

    def _lay_out(self, painter: QPainter) -> list[tuple[Text, float, float]]:
        _line, _ticks, specs = self.generateDrawSpecs(painter) or (None, None, [])
        size = self._text_size([text for _rect, _flags, text in specs])
        right = self.width() - _TEXT_OFFSET
        return [
            (plain_text(text, size), right, rect.center().y())
            if self._upright
            else (plain_text(text, size), rect.center().x(), 0.9 * size)
            for rect, _flags, text in specs
        ]

    def _paint_title(self, painter: QPainter) -> None:
        theme, title = self.theme, self.look.title
        if title is None:
            return
        if origin := self._origin():
            shift = f"{MINUS if origin > 0 else '+'} {significant(abs(origin), 15)}"
            title = joined(title, plain_text(shift, theme.text), 4)
        if not self._upright:
            end = min((self.width() + title.width) / 2, self.width() - self.look.reserved)
            start = max(end - title.width, -3 * theme.text)
            title.draw(painter, start, self.height() - 0.8 * theme.text, theme.muted)
        elif self.look.sideways:
            painter.translate(0.85 * theme.text, self.height() / 2)
            painter.rotate(-90)
            title.draw(painter, 0, 0, theme.muted, 0.5)
        else:
            title.draw(painter, self.width() - 2 * theme.text, -theme.text, theme.muted)

    def _text_size(self, texts: list[str]) -> int:
        """Numbers on the left shrink until they fit."""
        size = self.theme.small_text
        if not (self._upright and texts):
            return size
        room = self.width() - (1.5 * self.theme.text + 4 if self.look.sideways else _TEXT_OFFSET)
        widest = max(plain_text(text, size).width for text in texts)
        return size if widest <= room else max(_SMALLEST_TEXT, int(size * room / widest))

    def _origin(self) -> float:
        """The round number that ticks count from. It is 0 unless the range is far from there."""
        low, high = self.range
        levels = self.tickSpacing(low, high, self._length)
        if self.look.log or not levels or abs(low) < _MAX_STEPS_FROM_ZERO * levels[0][0]:
            return 0.0
        return round(float(low), -math.floor(math.log10(100 * levels[0][0])))

    @property
    def _length(self) -> float:
        return max(float(self.height() if self._upright else self.width()), 1.0)
