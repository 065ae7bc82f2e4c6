"""Every α against C."""

import math
from dataclasses import replace
from typing import Self

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.progress import ProgressCallback
from svmgui.gui.desktop.theme import faded
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.plotting.text import math_text
from svmgui.gui.widgets.diagram import Diagram, Drag, Viewer
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching import geometry
from svmgui.teaching.context import Context, NotApplicable

_MAX_CHOSEN = 20  # lines that are drawn bold
_MAX_NAMED = 12  # lines that are offered a label, which each takes only if there is room
_MAX_IN_A_NAME = 3
_MAX_AVOIDED = 2000  # pieces of lines that labels keep clear of


class PathOfAlpha(Diagram[Context]):
    title = N_("α against C")
    drag = Drag.MOVES

    def __init__(
        self, context: Context, watch: ProgressCallback, before: geometry.AlphaPath | None = None
    ) -> None:
        context.require_few()
        context.require_shown()
        self.context, self._is_coarse = context, context.quick
        # Only a drag builds on the path before, so at rest the picture depends on the scene alone.
        before = before if context.quick else None
        self.path = geometry.alpha_path(context.problem, watch, before, context.quick)
        if len(self.path.caps) < 2:
            raise NotApplicable(_("Floating-point numbers cannot carry this answer."))
        self.caption = _(
            "Each line is one point's α. It rides the cap α = C while the point violates the "
            "margin, leaves it on the margin, and drops to 0 once outside. Drag to change C."
        )
        if context.problem.weights is not None:
            self.caption += " " + _("A point's weight multiplies its cap.")

    @classmethod
    def after(cls, before: object, context: Context, watch: ProgressCallback) -> Self:
        return cls(context, watch, before.path if isinstance(before, cls) else None)

    def follow(self, context: Context) -> bool:
        """Another C only moves the cursor."""
        if self._is_coarse and not context.quick:
            return False
        old, new, caps = self.context, context.problem, self.path.caps
        same = np.array_equal(old.ids, context.ids) and np.array_equal(old.labels, context.labels)
        if same and not context.hidden and replace(new, C=old.problem.C).same_as(old.problem):
            if new.hard or 0.9 * caps[0] <= new.C <= 1.1 * caps[-1]:
                self.context = context
                return True
        return False

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        theme, context, across = figure.theme, self.context, np.log10(self.path.caps)
        top = math.log10(self.path.alphas.max()) + 0.5
        floor = (
            min(across[0], math.floor(top) - 1) - 0.95
        )  # where α = 0 goes; every α may be far below C
        plot = figure.add_plot()
        right = across[-1] + 0.03 * np.ptp(across)  # so that a hard margin's markers are whole
        plot.show_box([across[0], floor - 0.04], [right, top])
        plot.set_axes(*(AxisStyle(math_text(s, theme.math_text), log=True) for s in ("C", "α_i")))
        plot.add_grid()
        heights = np.log10(np.maximum(self.path.alphas, 10**floor))
        lines = np.stack(np.broadcast_arrays(across, heights.T), axis=-1)
        corner = plot.to_figure(np.array([across[0], floor]))
        figure.add_overlay().text("0", corner, anchor=1, shift=(-6, 0))

        # Most of the lines lie along the cap or along 0, where one will do for all.
        capped, zero = self.path.caps == self.path.alphas.T, self.path.alphas.T == 0
        apart = ~(capped[:, 1:] & capped[:, :-1] | zero[:, 1:] & zero[:, :-1])
        segments = np.stack([lines[:, :-1], lines[:, 1:]], axis=2)
        layer, cap = plot.layer("paths"), np.column_stack([across, across])
        layer.curves([cap], theme.faint, theme.boundary_line)
        opacity = min(0.9, 6 / len(lines) ** 0.5)
        width = theme.margin_line if len(lines) <= _MAX_NAMED else theme.thin_line
        for label in context.pair.sides:
            own = apart & (context.labels == label)[:, None]
            layer.segments(segments[own], faded(theme.classes[label], opacity), width)
        for row in np.flatnonzero(figure.is_chosen(context.ids))[:_MAX_CHOSEN]:
            colour = theme.classes[context.labels[row]]
            layer.curves([lines[row]], colour, 1.25 * theme.boundary_line)
        self._draw_cursor(figure, plot, floor)
        plot.keep_clear([cap])
        plot.placer.take_segments(plot.viewport.to_pixels(segments[apart][:_MAX_AVOIDED]))
        plot.label("α = C", cap[np.count_nonzero(across < top) // 4], theme.muted)
        self._name_lines(figure, plot, lines)

    def _name_lines(self, figure: Figure, plot: Plot, lines: Floats) -> None:
        """Chosen points come first, then those that stay support vectors for longest.

        Points whose lines coincide share a label.
        """
        context, alphas = self.context, self.path.alphas
        lives = len(alphas) - (alphas[::-1] > 0).argmax(axis=0)
        lives[~alphas.any(axis=0)] = 0
        order = np.lexsort((-alphas[-1], -lives, ~figure.is_chosen(context.ids)))[:_MAX_NAMED]
        groups: dict[bytes, list[int]] = {}
        for row in order.tolist():
            groups.setdefault(lines[row, :, 1].round(6).tobytes(), []).append(row)
        for rows in groups.values():
            names = [f"α_{{{number}}}" for number in sorted(context.ids[rows])]
            labels, life = set(context.labels[rows].tolist()), lives[rows[0]]
            colour = figure.theme.classes[labels.pop()] if len(labels) == 1 else figure.theme.ink
            place = lines[rows[0], -len(alphas) // 6]
            if 0 < life < len(alphas):  # halfway down its last drop to 0
                place = lines[rows[0], life - 1 : life + 1].mean(axis=0)
            if len(names) > _MAX_IN_A_NAME:
                names[_MAX_IN_A_NAME - 1 :] = ["⋯"]
            name = " = ".join(names)
            plot.label(name if life else name + " = 0", place, colour, 2)

    def _draw_cursor(self, figure: Figure, plot: Plot, floor: float) -> None:
        context, solution, C = self.context, self.context.pair.solution, self.context.problem.C
        theme, (low, high), overlay = figure.theme, plot.viewport.corners, figure.add_overlay()
        at = float(np.clip(math.log10(C), low[0], math.log10(self.path.caps[-1])))
        ends = plot.to_figure(np.array([[at, low[1]], [at, high[1]]]))
        overlay.curves([ends], theme.ink, theme.margin_line)
        plot.keep_clear([np.array([[at, low[1]], [at, high[1]]])])
        room = 2.7 * theme.text
        x = float(np.clip(ends[0, 0], plot.area.left() + room, figure.width() - room))
        overlay.math(f"C = {significant(C)}", (x, plot.area.top() - theme.text), anchor=0.5)
        if solution:  # over the frame, which would cut the points at α = 0 in half
            heights = np.clip(np.log10(np.maximum(solution.alpha, 10**floor)), floor, high[1])
            pixels = plot.to_figure(np.column_stack([np.full(len(heights), at), heights]))
            figure.add_points(None, pixels, context.labels, context.ids)
