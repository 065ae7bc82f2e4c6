"""The Derivation tab: one step at a time, in general and with the scene's numbers."""

import re
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from svmgui.core.problem import Watch
from svmgui.gui.drawing import lettering
from svmgui.gui.drawing.easel import Easel
from svmgui.gui.drawing.typesetting import SIZE, renderer, typeset
from svmgui.gui.panels.base import GalleryPanel
from svmgui.gui.stage import Exhibit
from svmgui.i18n import N_, _
from svmgui.teaching.derivation import STEPS, Step
from svmgui.teaching.subject import NotApplicable, Subject
from svmgui.teaching.worked import Line, Matrix

_BREAKS = re.compile(r"(?<=\S) (?=[+−=] )")


class Page(Exhibit[Subject]):
    step: ClassVar[Step]

    def __init__(self, subject: Subject, watch: Watch) -> None:
        self.caption = _(self.step.sentence)
        self.general = [typeset(latex) for latex in self.step.general(subject)]
        self.lines: list[Line] = []
        self.excuse = ""
        try:
            self.lines = self.step.worked(subject)
        except NotApplicable as reason:
            self.excuse = str(reason)

    def draw(self, easel: Easel) -> None:
        """Drawn unseen to find the largest size that fits, then at that size."""
        painter = easel.painter
        painter.save()
        painter.setClipRect(QRectF())
        for scale in (1.3, 1.0):
            width = easel.width / scale
            needed = self._compose(easel, width)
            if (fits := min(easel.height / needed.height(), easel.width / needed.width())) > 1:
                break
        painter.restore()
        painter.scale(min(scale, fits), min(scale, fits))
        self._compose(easel, width)

    def _compose(self, easel: Easel, width: float) -> QRectF:
        theme, gap = easel.theme, easel.theme.gap
        indent, y, widest = 1.5 * gap, float(gap), width
        easel.text(_("In general"), (2, y))
        y += 1.4 * gap
        for svg in self.general:
            formula = renderer(svg, theme.ink)
            box = QRectF(
                QPointF(indent, y), formula.viewBoxF().size() * (theme.math_text + 1) / SIZE
            )
            formula.render(easel.painter, box)
            y, widest = box.bottom() + 0.7 * gap, max(widest, box.right())
        easel.strokes.segments(np.array([[[0, y + 2], [width, y + 2]]]), theme.border, 1)
        easel.text(_("With these points"), (2, y + 1.7 * gap))
        y += 2.9 * gap
        for line in self.lines:
            if isinstance(line, str):
                for k, piece in enumerate(_wrapped(line, theme.math_text, width - 3 * indent)):
                    height = theme.math_text * (2.05 if "/" in piece else 1.55)
                    right = easel.math(piece, (x := indent * (3 if k else 1), y + height / 2)) + x
                    y, widest = y + height, max(widest, right)
            else:
                x, rows = indent, max(len(matrix.rows) for matrix in line)
                height = rows * 1.15 * theme.math_text + gap
                for matrix in line:
                    x = _draw_matrix(easel, matrix, x, y + height / 2) + 1.6 * gap
                y, widest = y + height, max(widest, x - gap)
        if self.excuse:
            box = QRectF(indent, y, width - 2 * indent, 1000)
            y += easel.paragraph(self.excuse, box, Qt.AlignmentFlag.AlignTop)
        return QRectF(0, 0, widest, y + 2)


def _wrapped(markup: str, size: int, width: float) -> list[str]:
    """Broken before a +, − or =, where needed."""
    first, *parts = _BREAKS.split(markup)
    lines, used = [first], lettering.math(first, size).width
    for part in parts:
        extent = lettering.math(" " + part, size).width
        if used + extent <= width:
            lines[-1], used = f"{lines[-1]} {part}", used + extent
        else:
            lines, used = [*lines, part], extent
    return lines


def _draw_matrix(easel: Easel, matrix: Matrix, x: float, middle: float) -> float:
    """`name = [ … ]` from x onwards. The result is where it ends."""
    theme, pitch = easel.theme, 1.15 * easel.theme.math_text
    x += easel.math(f"{matrix.name} = ", (x, middle))
    left, top = x + 1, middle - pitch * len(matrix.rows) / 2
    for cells in zip(*matrix.rows, strict=True):
        x += max(lettering.math(cell, theme.math_text).width for cell in cells) + 0.8 * theme.gap
        for k, cell in enumerate(cells):
            easel.math(cell, (x, top + (k + 0.5) * pitch), anchor=1)
    bottom, right = 2 * middle - top, x + 6
    for edge, inward in ((left, 4), (right, -4)):
        corners = [[edge + inward, top], [edge, top], [edge, bottom], [edge + inward, bottom]]
        easel.strokes.curves([np.array(corners)], theme.ink, 1)
    return right


class DerivationPanel(GalleryPanel):
    title = N_("Derivation")
    exhibits = tuple(type("Page", (Page,), {"title": step.title, "step": step}) for step in STEPS)
