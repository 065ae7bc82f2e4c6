"""Text for painters: plain, or the formula markup of `teaching.formulas`. It is never HTML."""

import re
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QStaticText
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from svmgui.gui.desktop.theme import SANS, SERIF, Theme, font

_SCRIPTS = re.compile(r"([_^])(?:\{([^}]*)\}|(.))|([^_^]+)")
_VARIABLES = re.compile(r"exp|min|max|(?<=\d)e(?=-?\d)|([A-Za-zα-ω])|(\d+)/(\d+)|.")
_BOLD = {"𝐰": "w", "𝐱": "x", "𝐳": "z"}  # vectors; few fonts have these characters themselves


@dataclass(frozen=True)
class Text:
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
        device = painter.device()
        outlined = isinstance(device, QSvgGenerator)  # its viewer may lack our fonts
        painter.setPen(_pen(colour))
        if self.prepared is not None and isinstance(device, QWidget):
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
def plain_text(text: str, size: int, *, bold: bool = False, most: float = 1e6) -> Text:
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
    return Text(((0.0, 0.0, sans, text),), width, size, (), prepared, metrics.ascent())


@lru_cache(maxsize=64)
def _metrics(size: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(SANS, size, bold, False))


@lru_cache(maxsize=512)
def math_text(markup: str, size: int) -> Text:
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
            letters, is_bold = _BOLD.get(piece[0], piece[0]), piece[0] in _BOLD
            face = round(0.72 * size) if script else size, is_bold, bool(piece[1])
            serif = font(SERIF, *face)
            if runs and runs[-1][1:3] == (dy, serif) and not piece[1]:
                runs[-1] = (*runs[-1][:3], runs[-1][3] + letters)
            else:
                runs.append((x, dy, serif, letters))
            x += _advance(letters, *face) + 0.12 * size * (letters == "f")
        end = max(end, x + 0.04 * size * bool(script))
        base_end = base_end if script else end
    return Text(tuple(runs), end, size, tuple(bars))


@lru_cache(maxsize=2048)
def _advance(letters: str, size: int, bold: bool, italic: bool) -> float:
    """A formula gets new numbers in every frame, but from the same few characters."""
    return QFontMetricsF(font(SERIF, size, bold, italic)).horizontalAdvance(letters)


def joined(first: Text, second: Text, gap: float) -> Text:
    shift = first.width + gap
    runs = first.runs + tuple((x + shift, y, face, text) for x, y, face, text in second.runs)
    bars = first.bars + tuple((x + shift, width) for x, width in second.bars)
    return Text(runs, shift + second.width, first.size, bars)


def markup_as_plain(markup: str) -> str:
    """For a widget that cannot typeset: x_{2}^2 becomes x₂²."""

    def replaced(match: re.Match[str]) -> str:
        script, text = match[1], match[2] or match[3]
        if not script:
            return match[4]
        digits = "₀₁₂₃₄₅₆₇₈₉" if script == "_" else "⁰¹²³⁴⁵⁶⁷⁸⁹"
        return "".join(digits[int(k)] for k in text) if text.isdecimal() else script + text

    return _SCRIPTS.sub(replaced, markup).translate(str.maketrans(_BOLD))


def draw_paragraph(
    painter: QPainter, theme: Theme, text: str, box: QRectF, align: Qt.AlignmentFlag
) -> None:
    """Plain text, wrapped to the width of `box`."""
    painter.setFont(theme.font())
    painter.setPen(_pen(theme.muted))
    painter.drawText(box, align | Qt.TextFlag.TextWordWrap, text)


def paragraph_height(theme: Theme, text: str, width: float) -> float:
    metrics = _metrics(theme.text, False)
    return metrics.boundingRect(QRectF(0, 0, width, 1), Qt.TextFlag.TextWordWrap, text).height()
