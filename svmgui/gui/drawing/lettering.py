"""Text for painters: plain, or the formula markup of `teaching.formulas`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QStaticText
from PySide6.QtWidgets import QWidget

from svmgui.gui.theme import SANS, SERIF, font
from svmgui.teaching.formulas import feature_numbers, feature_symbols

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SCRIPTS = re.compile(r"([_^])(?:\{([^}]*)\}|(.))|([^_^]+)")
_VARIABLES = re.compile(r"exp|min|max|(?<=\d)e(?=-?\d)|([A-Za-zα-ω])|(\d+)/(\d+)|.")


class OutliningPainter(QPainter):
    """It gets text as outlines, for an SVG viewer that may lack the fonts."""


@dataclass(frozen=True)
class Lettering:
    """One line of text, laid out as runs: each an offset, a font and a string."""

    runs: tuple[tuple[float, float, QFont, str], ...]
    width: float
    size: int
    bars: tuple[tuple[float, float], ...] = ()
    """Where the line of each fraction starts, and its width."""
    prepared: QStaticText | None = None
    """A single run, laid out once. Drawing that is four times quicker."""
    ascent: float = 0.0

    def draw(self, painter: QPainter, x: float, y: float, colour: str, anchor: float = 0.0) -> None:
        """Centre the line on y, with the share `anchor` of its width to the left of x."""
        x, baseline = x - anchor * self.width, y + 0.32 * self.size
        outlined = isinstance(painter, OutliningPainter)
        painter.setPen(_pen(colour))
        if self.prepared is not None and isinstance(painter.device(), QWidget):
            painter.setFont(self.runs[0][2])
            painter.drawStaticText(QPointF(x, baseline - self.ascent), self.prepared)
            return
        for left, width in self.bars:
            painter.fillRect(QRectF(x + left, y, width, self.size / 18), QColor(colour))
        for dx, dy, run_font, text in self.runs:
            if outlined:
                path = QPainterPath()
                path.addText(x + dx, baseline + dy, run_font, text)
                painter.fillPath(path, QColor(colour))
            else:
                painter.setFont(run_font)
                painter.drawText(QPointF(x + dx, baseline + dy), text)


@lru_cache(maxsize=64)
def _pen(colour: str) -> QPen:
    return QPen(QColor(colour))


@lru_cache(maxsize=2048)
def plain(text: str, size: int, *, bold: bool = False, most: float = 1e6) -> Lettering:
    """Text as it is, cut short with … if it is wider than `most`."""
    sans = font(SANS, size, bold, False)
    metrics, text = _metrics(size, bold), " ".join(text.split())
    if (width := metrics.horizontalAdvance(text)) > most:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, most)
        width = metrics.horizontalAdvance(text)
    prepared = None
    if text.replace("−", "").isascii():  # so that no other font shifts the baseline
        prepared = QStaticText(text)
        prepared.setTextFormat(Qt.TextFormat.PlainText)
    return Lettering(((0.0, 0.0, sans, text),), width, size, (), prepared, metrics.ascent())


@lru_cache(maxsize=64)
def _metrics(size: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(SANS, size, bold, False))


@lru_cache(maxsize=512)
def math(markup: str, size: int) -> Lettering:
    """A formula, with variables in italics and a subscript under any superscript."""
    runs: list[tuple[float, float, QFont, str]] = []
    bars, end, base_end = [], 0.0, 0.0
    for script, group, single, body in _SCRIPTS.findall(markup):
        x = base_end if script else end
        dy = {"": 0.0, "_": 0.2, "^": -0.36}[script] * size
        for piece in _VARIABLES.finditer(group or single or body):
            if piece[2]:
                small = font(SERIF, round(0.8 * size), False, False)
                widths = [QFontMetricsF(small).horizontalAdvance(piece[k]) for k in (2, 3)]
                bars.append((x + 1, max(widths) + 2))
                for k, width, rise in zip((2, 3), widths, (-0.45, 0.44), strict=True):
                    runs.append((x + 2 + (max(widths) - width) / 2, rise * size, small, piece[k]))
                x += max(widths) + 4
                continue
            serif = font(SERIF, round(0.72 * size) if script else size, False, bool(piece[1]))
            if runs and runs[-1][1:3] == (dy, serif) and not piece[1]:
                runs[-1] = (*runs[-1][:3], runs[-1][3] + piece[0])
            else:
                runs.append((x, dy, serif, piece[0]))
            x += QFontMetricsF(serif).horizontalAdvance(piece[0]) + 0.12 * size * (piece[0] == "f")
        end = max(end, x + 0.04 * size * bool(script))
        base_end = base_end if script else end
    return Lettering(tuple(runs), end, size, tuple(bars))


def joined(first: Lettering, second: Lettering, gap: float) -> Lettering:
    shift = first.width + gap
    runs = first.runs + tuple((x + shift, y, face, text) for x, y, face, text in second.runs)
    bars = first.bars + tuple((x + shift, width) for x, width in second.bars)
    return Lettering(runs, shift + second.width, first.size, bars)


def feature(names: Sequence[str], k: int, size: int, most: float) -> Lettering:
    """The symbol that formulas use for feature k, after its name if the user gave it one."""
    symbol = math(feature_symbols(names)[k], size + 2)
    if names[k] == f"x{feature_numbers(names)[k]}":
        return symbol
    return joined(plain(names[k], size, most=most), symbol, size / 3)


def subscripted(names: Sequence[str]) -> list[str]:
    """The features' symbols as plain text, such as x₂."""
    return [f"x{k}".translate(_SUBSCRIPTS) for k in feature_numbers(names)]
