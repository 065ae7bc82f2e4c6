"""Where the margin's width 2/‖w‖ and the primal come from. It needs no multiplier.

A line has many equations: (kw, kb) gives the same one for every k > 0. A point's functional margin
y·f grows with k, but its geometric margin, the distance y·f/‖w‖, does not.
"""

import math

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.i18n import _
from svmgui.numerals import significant
from svmgui.teaching.context import Context, NotApplicable
from svmgui.teaching.formulas import for_all, subject_to
from svmgui.teaching.markup import Remark, SheetLine, in_brackets, words


class ScaledLine:
    """The SVM's line, with w and b multiplied by the context's scale, and one point beside it."""

    def __init__(self, context: Context) -> None:
        self.context, self.scale, solution = context, context.scale, context.solution
        if solution.w is None or solution.flat:
            raise NotApplicable(_("w = 0, so no boundary exists."))
        self.w, self.b = self.scale * solution.w, self.scale * solution.b
        self.norm = math.hypot(*self.w)
        self.row = _chosen_row(context)
        self.functional_margin = self.scale * float(solution.margins[self.row])
        self.distance = self.functional_margin / self.norm
        """It is negative on the wrong side."""
        self.width = 2 * self.scale / self.norm

    def foot(self, point: Floats) -> Floats:
        """The place on the line that is nearest to the point."""
        foot: Floats = point - (self.w @ point + self.b) / self.norm * (self.w / self.norm)
        return foot

    def general(self) -> list[str]:
        return [
            "f(𝐱) = 𝐰·𝐱 + b",
            f"{words(_('distance'))} = y_i f(𝐱_i) / ‖𝐰‖",
            f"y_i f(𝐱_i) = 1   ⇒   {words(_('width'))} = 2 / ‖𝐰‖",
            *self._primal(),
        ]

    def worked(self) -> list[SheetLine]:
        """The last lines are the primal if the scale is 1, and else ask for that."""
        i, norm = f"{{{self.context.ids[self.row]}}}", significant(self.norm)
        w, margin = in_brackets(map(significant, self.w)), significant(self.functional_margin)
        level, width = significant(self.scale), significant(self.width)
        edge = _("nearest") if self.context.problem.hard else _("at the edge")
        lines: list[SheetLine] = [
            f"𝐰 = {w},   b = {significant(self.b)}",
            f"{words(_('functional margin'))}  y_{i} f(𝐱_{i}) = {margin}",
            f"{words(_('distance'))}  y_{i} f(𝐱_{i}) / ‖𝐰‖ = {margin} / {norm}"
            f" = {significant(self.distance)}",
        ]
        band = f"{words(edge)}  y f = {level},   {words(_('width'))}"
        if self.scale == 1:
            return [*lines, f"{band} 2 / ‖𝐰‖ = {width}", *self._primal()]
        return [
            *lines,
            f"{band} {width}",
            Remark(words(_("Only the numbers change with the scale."))),
            Remark(words(_("So we are free to fix y·f = 1 there."))),
        ]

    def _primal(self) -> list[str]:
        problem, cost, level = self.context.problem, "", "1"
        if not problem.hard:
            cost, level = " + C Σ ξ_i" if problem.weights is None else " + Σ C_i ξ_i", "1 − ξ_i"
            level += ",  ξ_i ≥ 0"
        return [
            f"{words(_('widest'))}  min  ‖𝐰‖^2 / 2{cost}",
            subject_to(for_all(f"y_i f(𝐱_i) ≥ {level}")),
        ]


def _chosen_row(context: Context) -> int:
    """That of the first selected point, or else of one on the edge of the band."""
    if len(selected := context.selected_rows):
        return int(selected[0])
    off_the_edge = np.abs(context.solution.margins - 1).round(9)
    return int(np.where(context.problem.caps > 0, off_the_edge, np.inf).argmin())
