"""What an iteration does: to the duality gap, and to SMO's pair of multipliers."""

import numpy as np

from svmgui.core.arrays import Floats, Mask
from svmgui.core.progress import ProgressCallback
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.legend import colour_entry
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.widgets.diagram import Diagram, Formulas, Viewer
from svmgui.i18n import N_, _
from svmgui.models.iterates import MAX_STEPS
from svmgui.numerals import significant
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.formulas import kkt_conditions
from svmgui.teaching.trace import MAX_DOTS, TraceStep


class Gap(Diagram[TraceStep]):
    title = N_("Duality gap")

    def __init__(self, step: TraceStep, watch: ProgressCallback) -> None:
        self.step, trace, iterate = step, step.trace, step.iterate
        facts = {"name": trace.algorithm, "step": step.position, "last": len(trace.iterates) - 1}
        if iterate is None and len(trace.iterates) > MAX_STEPS:
            text = _(
                "{name} was stopped after {last} steps. The active-set method finds the optimum."
            )
        elif iterate is None:
            text = _(
                "{name} came close by step {last}, and the active-set method makes it exact. "
                "Press Play to watch from the start."
            )
        elif not iterate.feasible:
            text = _(
                "Step {step} of {last}, not yet optimal. cvxopt starts outside the constraints on "
                "α, so this dual value is no bound, and is drawn hollow."
            )
        elif np.isinf(iterate.primal_objective):
            text = _(
                "Step {step} of {last}, not yet optimal. The dual is a lower bound. This w does "
                "not yet separate the classes, so there is no upper one."
            )
        else:
            text = _(
                "Step {step} of {last}, not yet optimal. The optimum lies between the dual and the "
                "primal, so the gap says how much is left to gain."
            )
        self.caption = text.format(**facts)
        problem = step.solution.problem
        conditions = kkt_conditions(problem.kernel, problem.hard, problem.weights is not None)
        keys = ("balance", "support", "box", "margin" if problem.hard else "cap")
        self._conditions = {key: conditions[key] for key in keys}
        self.formulas = Formulas.of(self._conditions.values())

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        theme, trace, at = figure.theme, self.step.trace, self.step.position
        best, last, foot = trace.dual[-1], len(trace.dual) - 1, figure.height() - 3.2 * theme.text
        plot = figure.add_plot(figure.plot_area(bottom=foot))
        plot.show_box([-0.03 * last, -0.15 * best], [1.03 * last, 2.4 * best])
        plot.set_axes(AxisStyle(plain_text(_("step"), theme.small_text), whole=True), AxisStyle())
        plot.add_grid()
        low, high = plot.viewport.corners
        layer = plot.layer("cursor")
        layer.dashes([np.array([[low[0], best], [high[0], best]])], theme.muted, 1, theme.dash / 2)
        layer.curves([np.array([[at, low[1]], [at, high[1]]])], theme.ink, theme.thin_line)
        legend = []
        for name, series, is_bound, colour in (
            (_("primal {value}"), trace.primal, np.isfinite(trace.primal), theme.heat),
            (_("dual {value}"), trace.dual, trace.feasible, theme.good),
        ):
            self._draw_series(figure, plot, series, is_bound, colour)
            legend.append(
                colour_entry(theme, colour, name.format(value=significant(series[at], 5)))
            )
        figure.add_legend(legend, plot.area.left(), 0.7 * theme.text)
        self._draw_conditions(figure, foot)

    def _draw_series(
        self, figure: Figure, plot: Plot, series: Floats, is_bound: Mask, colour: str
    ) -> None:
        """A value that bounds the optimum gets a solid dot, and one off the scale an arrow."""
        theme, at, overlay = figure.theme, self.step.position, figure.add_overlay()
        points = np.column_stack([np.arange(len(series)), series])
        ends = np.stack([points[:-1], points[1:]], axis=1)[is_bound[:-1] & is_bound[1:]]
        plot.layer("objective").segments(ends, colour, theme.margin_line, joined=True)
        pixels = plot.to_figure(points)
        for k in range(len(series)) if len(series) <= MAX_DOTS else [at]:
            x, y = pixels[k]
            if (edge := np.clip(y, plot.area.top(), plot.area.bottom())) == y:
                overlay.dot(pixels[k], colour, 0.85 if k == at else 0.55, hollow=not is_bound[k])
            elif np.isfinite(series[k]):
                tail, tip = np.array([[x, edge + np.sign(edge - y) * theme.text], [x, edge]])
                overlay.arrow(tail, tip, colour if is_bound[k] else theme.faint, theme.thin_line)

    def _draw_conditions(self, figure: Figure, top: float) -> None:
        solution, theme, overlay = self.step.solution, figure.theme, figure.add_overlay()
        for k, (key, formula) in enumerate(self._conditions.items()):
            holds = getattr(solution.kkt_residuals, key) <= solution.tolerance
            x = theme.gap + 0.4 * figure.width() * (k % 2)
            y = top + theme.text * (0.9 + 1.5 * (k // 2))
            overlay.text("✓" if holds else "✗", (x, y), theme.good if holds else theme.warning)
            colour = theme.ink if holds else theme.warning
            overlay.math(formula, (x + 1.2 * theme.text, y), colour)


class PairStep(Diagram[TraceStep]):
    title = N_("SMO's pair")

    def __init__(self, step: TraceStep, watch: ProgressCallback) -> None:
        if step.trace.algorithm != "SMO":
            raise NotApplicable(
                _("cvxopt moves all multipliers at once. Choose SMO to see a pair.")
            )
        if not (step.iterate and (move := step.iterate.step)):
            raise NotApplicable(_("Go to a step of SMO to see the pair that it chose."))
        context, rows = step.trace.context, [move.i, move.j]
        self.ids, self.caps = context.ids[rows], context.problem.caps[rows]
        self.direction = context.problem.y[rows] * (1, -1)
        self.old, self.new = (
            step.trace.iterates[step.position - 1].alpha[rows],
            step.iterate.alpha[rows],
        )
        self.wanted, self.clipped = self.old + move.wanted * self.direction, move.t < move.wanted
        text = _(
            "Step {step}: SMO moves the α of points {i} and {j} on the line that keeps Σαy = 0."
        )
        self.caption = text.format(step=step.position, i=self.ids[0], j=self.ids[1]) + " "
        if self.clipped:
            self.caption += _("The best point on it lies outside the box, so the step is clipped.")
        else:
            self.caption += _(
                "The best point on it lies inside the box, so the whole step is taken."
            )

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        theme, moved, plot = figure.theme, float(np.max([self.old, self.new])), figure.add_plot()
        cap = float(self.caps.max())
        side = cap if 8 * moved > cap else 1.6 * moved  # of the box, or as much as matters
        plot.show_box([-0.45 * side] * 2, [1.45 * side] * 2, equal=True)
        plot.set_axes(*(f"α_{{{number}}}" for number in self.ids))
        plot.add_grid()
        box = np.minimum(self.caps, 9 * side) * np.array([[0.0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
        line = self.old + np.outer([-4 * side, 4 * side], self.direction)
        layer = plot.layer("constraints")
        layer.fill([box], theme.good, 0.1)
        layer.curves([box], theme.good, theme.margin_line)
        layer.dashes([line], theme.muted, 1, theme.dash)
        plot.keep_clear([box, line])

        layer = plot.layer("step")
        marks = [
            (self.old, self.old, _("from ({a}, {b})"), theme.muted),
            (self.new, self.new, _("to ({a}, {b})"), theme.accent),
        ]
        if self.clipped:  # an unclipped step far outside the box is drawn at the picture's edge
            distance = min(float(np.abs(self.wanted - self.new).max()), 0.26 * side)
            end = self.new + distance * self.direction
            layer.dashes([np.array([self.new, end])], theme.warning, theme.boundary_line, 4)
            marks.append((end, self.wanted, _("wanted ({a}, {b})"), theme.warning))
        layer.arrow(self.old, self.new, theme.accent, theme.boundary_line)
        for place, (a, b), text, colour in marks:
            layer.dot(place, colour, 0.6, hollow=colour == theme.warning)
            words = text.format(a=significant(a, 3), b=significant(b, 3))
            plot.label(plain_text(words, theme.text), place, colour, 6)
