"""Formulas written one below another, as large as their part of a figure allows."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.latex import SIZE, Typeset, renderer
from svmgui.gui.plotting.layers import Overlay
from svmgui.gui.plotting.text import (
    Text,
    draw_paragraph,
    joined,
    math_text,
    paragraph_height,
    plain_text,
)
from svmgui.teaching.markup import WORDS, Matrix, Remark, SheetLine, Table, Tone

# A line is broken at a wide space. If that is not enough, it is also broken before a sign or
# within a list of numbers, but never inside words.
_CLAUSES = re.compile(r"(?<=\S) (?=  +\S)")
_TERMS = re.compile(r"(?:(?<=\S) (?=[+−=≈] )|(?<=,) (?=[−√\d]))(?![^⟦]*⟧)")
_LEAD = re.compile(WORDS.pattern + " +")
_FRACTION = re.compile(r"\d/\d")
_SCALES = (1.3, 1.15, 1.0, 0.9, 0.8, 0.7, 0.6)
_WIDE = 1.45  # times as wide as high, from which a picture and its working stand side by side
_MOST_WORKING = 0.58  # of the height, where the working stands under the picture


class Sheet:
    """Each method writes below what is there already."""

    def __init__(self, overlay: Overlay, width: float, *, brief: bool) -> None:
        """A `brief` sheet leaves out the details."""
        self._overlay, self._theme, self._width, self._brief = overlay, overlay.theme, width, brief
        self.indent, self.height, self.widest = 2.0, 0.0, width
        self.is_wrapped = False

    def heading(self, text: str) -> None:
        size = self._theme.small_text
        if self.height:
            y = self.height + 0.3 * size
            self._overlay.segments(np.array([[[0, y], [self._width, y]]]), self._theme.border, 1)
            self.height += 0.7 * size
        self._overlay.text(text, (2, self.height + 0.7 * size))
        self.height += 1.7 * size

    def note(self, text: str) -> None:
        theme, width = self._theme, self._width - 2 * self.indent
        box = QRectF(self.indent, self.height, width, paragraph_height(theme, text, width))
        top = Qt.AlignmentFlag.AlignTop
        self._overlay.marks.append(lambda painter: draw_paragraph(painter, theme, text, box, top))
        self.height = box.bottom()

    def write(self, lines: Iterable[SheetLine], shown: int | None = None) -> None:
        """Lines beyond the first `shown` are left blank, but keep their room.

        After a line that starts with words, such as "subject to", formulas line up with its own.
        """
        marks, hang = self._overlay.marks, 0.0
        for k, line in enumerate(lines):
            before = len(marks)
            match line:
                case str() if lead := _LEAD.match(line):
                    self._remark(Remark(line))
                    hang = self._text(lead[0]).width
                case str():
                    self._remark(Remark(line), hang)
                case Remark():
                    self._remark(line)
                case Table():
                    self._table(line)
                case _:
                    self._matrices(line)
            if shown is not None and k >= shown:
                del marks[before:]

    def typeset(self, pieces: Sequence[Typeset]) -> None:
        """A general formula. Its pieces share a baseline, or go on to a new one if they must."""
        theme, scale = self._theme, (self._theme.math_text + 1) / SIZE
        symbols = [renderer(piece.svg, theme.ink) for piece in pieces]
        line: list[tuple[Text, float, QSvgRenderer, QRectF]] = []
        x = self.indent
        for piece, formula in zip(pieces, symbols, strict=True):
            text, box = plain_text(piece.words, theme.text), formula.viewBoxF()
            lead = text.width + 0.4 * theme.math_text if piece.words else 0
            if line and x + lead + scale * box.width() > self._width:
                self._on_a_baseline(line)
                line, x, self.is_wrapped = [], self.indent + 3 * theme.gap, True
            place = QRectF(QPointF(x + lead, scale * box.top()), box.size() * scale)
            line.append((text, x, formula, place))
            x, self.widest = place.right() + theme.math_text, max(self.widest, place.right())
        self._on_a_baseline(line)

    def _on_a_baseline(self, line: list[tuple[Text, float, QSvgRenderer, QRectF]]) -> None:
        """Each piece has its words and their x, and its symbols and their box about y = 0."""
        theme, boxes = self._theme, [piece[-1] for piece in line]
        baseline = self.height - min(-0.8 * theme.text, *(box.top() for box in boxes))
        for text, x, formula, box in line:
            self._overlay.text(text, (x, baseline - 0.32 * text.size), theme.ink)
            self._overlay.marks.append(partial(_render, formula, box.translated(0, baseline)))
        self.height = baseline + max(box.bottom() for box in boxes) + 0.7 * theme.gap

    def _remark(self, remark: Remark, hang: float = 0.0) -> None:
        theme, tone = self._theme, remark.tone
        if tone is Tone.DETAIL and self._brief:
            return
        verdicts = {Tone.RIGHT: ("✓", theme.good), Tone.WRONG: ("✗", theme.warning)}
        mark, colour = verdicts.get(tone, ("", theme.ink))
        room = self._width - 1.3 * theme.text * len(mark) - hang
        pieces = self._wrapped(remark.markup, room)
        self.is_wrapped |= len(pieces) > 1
        for k, piece in enumerate(pieces):
            text, x = self._text(piece), self.indent + hang + (3 * theme.gap if k else 0)
            height = theme.math_text * (1.85 if _FRACTION.search(piece) else 1.4)
            if mark and k == len(pieces) - 1:
                text = joined(text, plain_text(mark, theme.text), 0.4 * theme.text)
            self._overlay.text(text, (x, self.height + height / 2), colour)
            self.height, self.widest = self.height + height, max(self.widest, x + text.width)

    def _text(self, markup: str) -> Text:
        theme, parts = self._theme, WORDS.split(markup)
        texts = (
            plain_text(part, theme.text) if k % 2 else math_text(part, theme.math_text)
            for k, part in enumerate(parts)
        )
        return reduce(partial(joined, gap=0), texts)

    def _wrapped(self, markup: str, room: float) -> list[str]:
        parts = []
        for clause in _CLAUSES.split(markup):
            fits = self._text(clause).width <= room - 3 * self._theme.gap
            parts += [clause] if fits else _TERMS.split(clause)
        lines, end = parts[:1], self.indent + self._text(parts[0]).width
        for part in parts[1:]:
            extent = self._text(" " + part).width
            if end + extent <= room:
                lines[-1], end = f"{lines[-1]} {part}", end + extent
            else:
                lines, end = [*lines, part.lstrip()], self.indent + 3 * self._theme.gap + extent
        return lines

    def _table(self, table: Table) -> None:
        theme, top = self._theme, self.height
        tall = any(_FRACTION.search(cell) for row in table.rows for cell in row)
        pitch = theme.math_text * (1.8 if tall else 1.35)
        right = self._cells(table.rows, self.indent, top, pitch, 1.6 * theme.gap)
        self.height, self.widest = top + pitch * len(table.rows) + 4, max(self.widest, right)
        rules = [[[self.indent, y], [right, y]] for y in (top + pitch, self.height - 2)]
        self._overlay.segments(np.array(rules), theme.border, 1)

    def _matrices(self, matrices: list[Matrix]) -> None:
        theme, x, pitch = self._theme, self.indent, 1.15 * self._theme.math_text
        height = pitch * max(len(matrix.rows) for matrix in matrices) + theme.gap
        middle = self.height + height / 2
        for matrix in matrices:
            name, half = self._text(f"{matrix.name} = "), pitch * len(matrix.rows) / 2
            self._overlay.text(name, (x, middle), theme.ink)
            left, top, bottom = x + name.width + 1, middle - half, middle + half
            right = self._cells(matrix.rows, left, top, pitch, 0.8 * theme.gap) + 6
            for edge, tip in ((left, left + 4), (right, right - 4)):
                bracket = np.array([[tip, top], [edge, top], [edge, bottom], [tip, bottom]])
                self._overlay.curves([bracket], theme.ink, 1)
            x, self.widest = right + 1.6 * theme.gap, max(self.widest, right + 2)
        self.height += height

    def _cells(
        self, rows: list[list[str]], x: float, top: float, pitch: float, gap: float
    ) -> float:
        """Columns that are flush right, from x onwards. The result is where they end."""
        for column in zip(*rows, strict=True):
            texts = list(map(self._text, column))
            x += max(text.width for text in texts) + gap
            for k, text in enumerate(texts):
                self._overlay.text(text, (x, top + (k + 0.5) * pitch), self._theme.ink, 1)
        return x


def add_sheet(
    figure: Figure,
    box: QRectF,
    write: Callable[[Sheet], None],
    *,
    largest: float = _SCALES[0],
    share_above: float = 0.0,
) -> QRectF:
    """Write at each size in turn until it fits the box. The result is the part that was used.

    Type is enlarged only if no line then wraps, and details are left out before it is shrunk.
    `share_above` is how much of any spare height goes above the writing.
    """
    overlay = figure.add_overlay()
    trials = [(scale, False) for scale in _SCALES if 1 <= scale <= largest]
    for scale, brief in trials + [(scale, True) for scale in _SCALES if scale <= 1]:
        overlay.reset(figure.theme)
        write(sheet := Sheet(overlay, box.width() / scale, brief=brief))
        size = min(box.height() / max(sheet.height, 1), box.width() / sheet.widest)
        if size >= 0.97 * scale and not (scale > 1 and sheet.is_wrapped):
            break
    size = min(size, scale)
    top = box.top() + share_above * (box.height() - size * sheet.height)

    def place(painter: QPainter) -> None:
        painter.translate(box.left(), top)
        painter.scale(size, size)

    overlay.marks.insert(0, place)
    return QRectF(box.left(), top, box.width(), size * sheet.height)


def add_working(figure: Figure, write: Callable[[Sheet], None]) -> QRectF:
    """Write under a picture, or beside it in a wide figure. The result is the picture's place."""
    width, height, gap = max(figure.width(), 1), max(figure.height(), 1), figure.theme.gap
    if width > _WIDE * height:
        left = round(0.42 * width)
        add_sheet(figure, QRectF(left + gap, 0, width - left - gap, height), write, share_above=0.5)
        return QRectF(1, 1, max(left - gap, 1), max(round(height) - 2, 1))
    box = QRectF(0, (1 - _MOST_WORKING) * height, width, _MOST_WORKING * height)
    used = add_sheet(figure, box, write, largest=1, share_above=1)
    return QRectF(1, 1, max(round(width) - 2, 1), max(round(used.top() - gap / 2), 1))


def _render(formula: QSvgRenderer, box: QRectF, painter: QPainter) -> None:
    formula.render(painter, box)
