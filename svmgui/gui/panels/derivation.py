"""The Derivation tab: one step at a time, in general and with the scene's numbers."""

import re
from functools import partial
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from svmgui.core.progress import ProgressCallback
from svmgui.gui.panels.base import DiagramPanel
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.latex import SIZE, renderer, typeset
from svmgui.gui.plotting.layers import Overlay
from svmgui.gui.plotting.text import draw_paragraph, math_text, paragraph_height
from svmgui.gui.widgets.diagram import Diagram, Viewer
from svmgui.i18n import N_, _
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.derivation import STEPS
from svmgui.teaching.presentation import AnyPresentation
from svmgui.teaching.worked import Line, Matrix

_BREAKS = re.compile(r"(?<=\S) (?=[+−=] )|(?<=,) (?=[−\d])")


class Page(Diagram[AnyPresentation]):
    number: ClassVar[int]
    """Which of the model's steps it shows, counted from 0."""

    def __init__(self, shown: AnyPresentation, watch: ProgressCallback) -> None:
        step = shown.steps[self.number]
        self.caption = _(step.sentence)
        self.general = [typeset(latex) for latex in step.general(shown)]
        self.lines: list[Line] = []
        self.unavailable_reason = ""
        try:
            self.lines = step.worked(shown)
        except NotApplicable as reason:
            self.unavailable_reason = str(reason)

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        """The page is laid out for each size in turn, until one fits."""
        page = figure.add_overlay()
        for scale in (1.3, 1.0):
            page.reset(figure.theme)
            width, height = self._compose(page, figure.width() / scale)
            if (fits := min(figure.height() / height, figure.width() / width)) > 1:
                break
        size = min(scale, fits)
        page.marks.insert(0, lambda painter: painter.scale(size, size))

    def _compose(self, page: Overlay, width: float) -> tuple[float, float]:
        """The result is the width and the height that were used."""
        theme, gap = page.theme, page.theme.gap
        indent, y, widest = 1.5 * gap, float(gap), width
        page.text(_("In general"), (2, y))
        y += 1.4 * gap
        for svg in self.general:
            formula = renderer(svg, theme.ink)
            size = formula.viewBoxF().size() * (theme.math_text + 1) / SIZE
            box = QRectF(QPointF(indent, y), size)
            page.marks.append(partial(_render, formula, box))
            y, widest = box.bottom() + 0.7 * gap, max(widest, box.right())
        page.segments(np.array([[[0, y + 2], [width, y + 2]]]), theme.border, 1)
        page.text(_("With these points"), (2, y + 1.7 * gap))
        y += 2.9 * gap
        for line in self.lines:
            if isinstance(line, str):
                for k, piece in enumerate(_wrapped(line, theme.math_text, width - 3 * indent)):
                    x = 3 * indent if k else indent
                    height = theme.math_text * (2.05 if "/" in piece else 1.55)
                    page.math(piece, (x, y + height / 2))
                    y, widest = y + height, max(widest, x + math_text(piece, theme.math_text).width)
            else:
                x, rows = indent, max(len(matrix.rows) for matrix in line)
                height = rows * 1.15 * theme.math_text + gap
                for matrix in line:
                    x = _draw_matrix(page, matrix, x, y + height / 2) + 1.6 * gap
                y, widest = y + height, max(widest, x - gap)
        if reason := self.unavailable_reason:
            height = paragraph_height(theme, reason, width - 2 * indent)
            note, top = QRectF(indent, y, width - 2 * indent, height), Qt.AlignmentFlag.AlignTop
            page.marks.append(lambda painter: draw_paragraph(painter, theme, reason, note, top))
            y += height
        return widest, y + 2


def _render(formula: QSvgRenderer, box: QRectF, painter: QPainter) -> None:
    formula.render(painter, box)


def _wrapped(markup: str, size: int, width: float) -> list[str]:
    """Broken before a +, − or =, or within a list of numbers, where needed."""
    first, *parts = _BREAKS.split(markup)
    lines, used = [first], math_text(first, size).width
    for part in parts:
        extent = math_text(" " + part, size).width
        if used + extent <= width:
            lines[-1], used = f"{lines[-1]} {part}", used + extent
        else:
            lines, used = [*lines, part], extent
    return lines


def _draw_matrix(page: Overlay, matrix: Matrix, x: float, middle: float) -> float:
    """`name = [ … ]` from x onwards. The result is where it ends."""
    theme, pitch = page.theme, 1.15 * page.theme.math_text
    page.math(name := f"{matrix.name} = ", (x, middle))
    x += math_text(name, theme.math_text).width
    left, top = x + 1, middle - pitch * len(matrix.rows) / 2
    for cells in zip(*matrix.rows, strict=True):
        x += max(math_text(cell, theme.math_text).width for cell in cells) + 0.8 * theme.gap
        for k, cell in enumerate(cells):
            page.math(cell, (x, top + (k + 0.5) * pitch), anchor=1)
    bottom, right = 2 * middle - top, x + 6
    for edge, inward in ((left, 4), (right, -4)):
        corners = [[edge + inward, top], [edge, top], [edge, bottom], [edge + inward, bottom]]
        page.curves([np.array(corners)], theme.ink, 1)
    return right


class DerivationPanel(DiagramPanel):
    title = N_("Derivation")
    diagrams = tuple(
        type("Page", (Page,), {"title": step.title, "number": k}) for k, step in enumerate(STEPS)
    )

    def context(self) -> AnyPresentation:
        return self.session.presentation()
