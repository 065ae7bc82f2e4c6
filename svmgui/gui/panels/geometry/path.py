"""Every α against C."""

import math
from dataclasses import replace

import numpy as np

from svmgui.core.problem import Watch
from svmgui.gui.drawing.axes import Axes
from svmgui.gui.drawing.easel import Easel
from svmgui.gui.stage import Exhibit
from svmgui.gui.theme import faded
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching import geometry
from svmgui.teaching.subject import NotApplicable, Subject


class PathOfAlpha(Exhibit[Subject]):
    title = N_("α against C")

    def __init__(self, subject: Subject, watch: Watch) -> None:
        subject.require_few()
        subject.require_shown()
        self.subject, self.path = subject, geometry.alpha_path(subject.problem, watch)
        if len(self.path.caps) < 2:
            raise NotApplicable(_("Floating-point numbers cannot carry this answer."))
        self.caption = _(
            "Each line is one point's α. It rides the cap α = C while the point violates the "
            "margin, leaves it on the margin, and drops to 0 once outside. Drag to change C."
        )

    def follow(self, subject: Subject) -> bool:
        """Another C only moves the cursor."""
        old, new, caps = self.subject, subject.problem, self.path.caps
        same = np.array_equal(old.ids, subject.ids) and np.array_equal(old.labels, subject.labels)
        if same and not subject.hidden and replace(new, C=old.problem.C).same_as(old.problem):
            if new.hard or 0.9 * caps[0] <= new.C <= 1.1 * caps[-1]:
                self.subject = subject
                return True
        return False

    def draw(self, easel: Easel) -> None:
        theme, subject, across = easel.theme, self.subject, np.log10(self.path.caps)
        top = math.log10(self.path.alphas.max()) + 0.5
        floor = min(across[0], top - 2) - 0.95  # every α may lie far below a huge C
        axes = Axes(easel, np.array([across[0], floor - 0.04]), np.array([across[-1], top]))
        axes.draw("C", "α_i", log=(True, True))
        easel.locate = lambda pixel: np.clip(axes.from_pixels(pixel), axes.low, axes.high)
        heights = np.log10(np.maximum(self.path.alphas, 10**floor))
        lines = axes.to_pixels(np.stack(np.broadcast_arrays(across, heights.T), axis=-1))
        easel.text("0", (axes.area.left() - 5, axes.to_pixels(np.full(2, floor))[1]), anchor=1)

        # Most of the lines lie along the cap or along 0, where one will do for all.
        capped, zero = self.path.caps <= self.path.alphas.T, self.path.alphas.T == 0
        apart = ~(capped[:, 1:] & capped[:, :-1] | zero[:, 1:] & zero[:, :-1])
        segments = np.stack([lines[:, :-1], lines[:, 1:]], axis=2)
        with axes.clipped():
            cap = axes.to_pixels(np.column_stack([across, across]))
            easel.strokes.curves([cap], theme.faint, theme.boundary_line)
            opacity = min(0.9, 6 / len(lines) ** 0.5)
            for label in subject.pair.sides:
                own = apart & (subject.labels == label)[:, None]
                easel.strokes.segments(
                    segments[own], faded(theme.classes[label], opacity), theme.thin_line
                )
            for row in np.flatnonzero(easel.is_chosen(subject.ids))[:20]:
                easel.strokes.curves([lines[row]], theme.classes[subject.labels[row]], 3.5)
            easel.math("α = C", cap[len(cap) // 5] - (8, 12), theme.muted, 1)
        self._draw_cursor(easel, axes, floor)

    def _draw_cursor(self, easel: Easel, axes: Axes, floor: float) -> None:
        subject, solution, C = self.subject, self.subject.pair.solution, self.subject.problem.C
        at = float(np.clip(math.log10(C), axes.low[0], axes.high[0]))
        ends = axes.to_pixels(np.array([[at, axes.low[1]], [at, axes.high[1]]]))
        easel.strokes.curves([ends], easel.theme.ink, easel.theme.margin_line)
        x = float(np.clip(ends[0, 0], axes.area.left() + 40, easel.width - 40))
        easel.math(f"C = {significant(C)}", (x, axes.area.top() - easel.theme.text), anchor=0.5)
        if solution:
            heights = np.clip(np.log10(np.maximum(solution.alpha, 10**floor)), floor, axes.high[1])
            pixels = axes.to_pixels(np.column_stack([np.full(len(heights), at), heights]))
            easel.points(pixels, subject.labels, subject.ids)
