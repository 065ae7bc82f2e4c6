"""f at the pointer, broken into each support vector's term."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRectF

from svmgui.core.problem import Watch
from svmgui.gui.drawing.easel import Easel
from svmgui.gui.stage import Exhibit
from svmgui.gui.theme import faded
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching import lifting
from svmgui.teaching.subject import Subject

_MAX_ROWS = 10


class Probe(Exhibit[Subject]):
    title = N_("Probe")

    def __init__(self, subject: Subject, watch: Watch) -> None:
        self.subject, solution, point = subject, subject.solution, np.array(subject.probe)
        with np.errstate(all="ignore"):
            similarities, terms = map(np.nan_to_num, lifting.terms(solution, point))
            self.f = float(np.nan_to_num(solution.decision_function([point])[0]))
        # The largest terms, in the order of the points so that they hold still.
        shown = np.sort(np.argsort(-np.abs(terms), kind="stable")[:_MAX_ROWS])
        self.rows, self.similarities = solution.support[shown], similarities[shown]
        self.others = len(terms) - len(shown)
        rest = [float(np.delete(terms, shown).sum())] * (self.others > 0)
        self.terms: list[float] = [*terms[shown].tolist(), *rest, solution.b]
        self.caption = _(
            "Point at the canvas. Each support vector pulls f towards its own class by α times its "
            "similarity K to that place. The bars run end to end, and with b they reach f."
        )

    def draw(self, easel: Easel) -> None:
        theme, subject, count = easel.theme, self.subject, len(self.terms)
        x1, x2 = map(significant, subject.probe)
        easel.math(f"x = ({x1}, {x2})", (2, theme.text))
        pitch = min(theme.row_height + 4, (easel.height - 3.6 * theme.text) / (count + 1))
        ys = 3.5 * theme.text + pitch * (np.arange(count + 1) + 0.5)
        columns = theme.text * np.array([8.0, 13.0, 18.5])
        for name, x in zip(("α_i y_i", "K(x_i, x)", "α_i y_i K"), columns, strict=True):
            easel.math(name, (x, 2.7 * theme.text), theme.muted, 1)

        ids, shown = subject.ids[self.rows], len(self.rows)
        easel.points(
            np.column_stack([np.full(shown, theme.gap + 2), ys[:shown]]),
            subject.labels[self.rows],
            ids,
        )
        easel.pick = lambda pixel: next(
            (int(i) for i, y in zip(ids, ys, strict=False) if abs(y - pixel[1]) < pitch / 2), None
        )
        for k, row in enumerate(self.rows):
            easel.text(str(ids[k]), (2.4 * theme.gap, ys[k]), theme.ink)
            for value, x in zip(
                (subject.solution.beta[row], self.similarities[k]), columns, strict=False
            ):
                easel.text(significant(value, 3), (x, ys[k]), theme.ink, 1)
        if self.others:
            easel.text(_("{count} others").format(count=self.others), (4, ys[-3]))
        easel.math("b", (4, ys[-2]))
        easel.math("f(x)", (4, ys[-1]))

        totals = np.cumsum([0, *self.terms])
        left, right = columns[-1] + theme.gap, easel.width - 4
        ends = left + (right - left) * (totals - totals.min()) / (np.ptp(totals) or 1)
        bars = [*pairwise(ends), (ends[0], ends[-1])]
        for k, (value, (start, end)) in enumerate(zip([*self.terms, self.f], bars, strict=True)):
            easel.text(significant(value), (columns[-1], ys[k]), theme.ink, 1)
            colour = theme.classes[subject.pair.sides[value >= 0]]
            bar = QRectF(
                min(start, end), ys[k] - 0.3 * pitch, max(abs(end - start), 1), 0.6 * pitch
            )
            easel.painter.fillRect(bar, faded(colour, 1.0 if k == count else 0.6))
        rules = [[[ends[0], ys[0] - pitch / 2], [ends[0], ys[-1] + pitch / 2]]]
        rules += [[[0, ys[-1] - pitch / 2], [right, ys[-1] - pitch / 2]]]
        easel.strokes.segments(np.array(rules), theme.muted, 1)
        easel.text("0", (ends[0], 2.7 * theme.text), anchor=0.5)
