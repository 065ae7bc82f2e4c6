"""What an iteration does: to the duality gap, and to SMO's pair of multipliers."""

import numpy as np

from svmgui.core.iterates import MAX_STEPS
from svmgui.core.problem import Watch
from svmgui.gui.drawing import lettering
from svmgui.gui.drawing.axes import Axes
from svmgui.gui.drawing.easel import Easel
from svmgui.gui.stage import Exhibit
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching.contours import resampled
from svmgui.teaching.formulas import kkt_conditions
from svmgui.teaching.subject import NotApplicable
from svmgui.teaching.trace import Moment

_MAX_DOTS = 60


class Gap(Exhibit[Moment]):
    title = N_("Duality gap")

    def __init__(self, moment: Moment, watch: Watch) -> None:
        self.moment, trace, iterate = moment, moment.trace, moment.iterate
        facts = {"name": trace.algorithm, "step": moment.position, "last": len(trace.iterates) - 1}
        if iterate is None and len(trace.iterates) > MAX_STEPS:
            text = _(
                "{name} was stopped after {last} steps. The active-set method finds the optimum."
            )
        elif iterate is None:
            text = _(
                "{name} came close in {last} steps, and the active-set method makes it exact. "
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

    def draw(self, easel: Easel) -> None:
        theme, trace, at = easel.theme, self.moment.trace, self.moment.position
        best, steps = trace.dual[-1], np.arange(len(trace.dual), dtype=np.float64)
        foot = easel.height - 3.2 * theme.text
        axes = Axes(
            easel,
            np.array([-0.03 * steps[-1], -0.15 * best]),
            np.array([1.03 * steps[-1], 2.4 * best]),
            bottom=foot,
        )
        axes.draw(_("step"), "", words=True)
        values = (trace.primal[at], trace.dual[at])
        names = (_("primal {value}"), _("dual {value}"))
        key = [
            name.format(value=significant(value, 5))
            for name, value in zip(names, values, strict=True)
        ]
        easel.key(
            list(zip((theme.heat, theme.good), key, strict=True)),
            axes.area.left(),
            0.7 * theme.text,
        )

        with axes.clipped():
            level = axes.to_pixels(np.array([[axes.low[0], best], [axes.high[0], best]]))
            easel.strokes.dashes([level], theme.muted, 1, theme.dash / 2)
            cursor = axes.to_pixels(np.array([[at, axes.low[1]], [at, axes.high[1]]]))
            easel.strokes.curves([cursor], theme.ink, theme.thin_line)
        for series, bounds, colour in (
            (trace.primal, np.isfinite(trace.primal), theme.heat),
            (trace.dual, trace.feasible, theme.good),
        ):
            pixels = axes.to_pixels(np.column_stack([steps, series]))
            ends = np.stack([pixels[:-1], pixels[1:]], axis=1)[bounds[:-1] & bounds[1:]]
            with axes.clipped():
                easel.strokes.segments(ends, colour, theme.margin_line, cap=True)
            shown = pixels[:, 1].clip(axes.area.top(), axes.area.bottom())
            for k in range(len(steps)) if len(steps) <= _MAX_DOTS else [at]:
                if shown[k] == pixels[k, 1]:
                    easel.dot(pixels[k], colour, 0.85 if k == at else 0.55, hollow=not bounds[k])
                elif np.isfinite(series[k]):  # off the scale
                    tip, inward = (
                        np.array([pixels[k, 0], shown[k]]),
                        np.sign(shown[k] - pixels[k, 1]),
                    )
                    easel.strokes.arrow(
                        tip + np.array([0, inward * theme.text]),
                        tip,
                        colour if bounds[k] else theme.faint,
                        theme.thin_line,
                    )
        self._draw_conditions(easel, foot)

    def _draw_conditions(self, easel: Easel, top: float) -> None:
        solution, theme = self.moment.solution, easel.theme
        conditions = kkt_conditions(solution.problem.kernel, solution.problem.hard)
        keys = ("balance", "support", "box", "margin" if solution.problem.hard else "cap")
        for k, key in enumerate(keys):
            holds = getattr(solution.breaches, key) <= solution.tolerance
            x, y = (
                theme.gap + 0.4 * easel.width * (k % 2),
                top + theme.text * (0.9 + 1.5 * (k // 2)),
            )
            easel.text("✓" if holds else "✗", (x, y), theme.good if holds else theme.warning)
            easel.math(
                conditions[key], (x + 1.2 * theme.text, y), theme.ink if holds else theme.warning
            )


class PairStep(Exhibit[Moment]):
    title = N_("SMO's pair")

    def __init__(self, moment: Moment, watch: Watch) -> None:
        if moment.trace.algorithm != "SMO":
            raise NotApplicable(
                _("cvxopt moves all multipliers at once. Choose SMO to see a pair.")
            )
        if not (moment.iterate and (step := moment.iterate.step)):
            raise NotApplicable(_("Go to a step of SMO to see the pair that it chose."))
        subject, rows = moment.trace.subject, [step.i, step.j]
        self.ids, self.C = subject.ids[rows], subject.problem.C
        self.direction = subject.problem.y[rows] * (1, -1)
        self.old, self.new = (
            moment.trace.iterates[moment.position - 1].alpha[rows],
            moment.iterate.alpha[rows],
        )
        self.wanted, self.clipped = self.old + step.wanted * self.direction, step.t < step.wanted
        text = _(
            "Step {step}: SMO moves the α of points {i} and {j} on the line that keeps Σαy = 0."
        )
        self.caption = text.format(step=moment.position, i=self.ids[0], j=self.ids[1]) + " "
        if self.clipped:
            self.caption += _("The best point on it lies outside the box, so the step is clipped.")
        else:
            self.caption += _(
                "The best point on it lies inside the box, so the whole step is taken."
            )

    def draw(self, easel: Easel) -> None:
        theme, moved = easel.theme, float(np.max([self.old, self.new]))
        side = self.C if 8 * moved > self.C else 1.6 * moved  # of the box, or as much as matters
        axes = Axes(easel, np.full(2, -0.3 * side), np.full(2, 1.3 * side)).equalised()
        axes.draw(*(f"α_{{{number}}}" for number in self.ids))
        box = axes.to_pixels(
            min(self.C, 9 * side) * np.array([[0.0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
        )
        line = axes.to_pixels(self.old + np.outer([-4 * side, 4 * side], self.direction))
        # A wish far outside the box is drawn at the edge of the picture.
        distance = min(float(np.abs(self.wanted - self.new).max()), 0.26 * side)
        wanted = self.new + distance * self.direction
        old, new, wish = axes.to_pixels(np.array([self.old, self.new, wanted]))
        with axes.clipped():
            easel.fill([box], theme.good, 0.1)
            easel.strokes.curves([box], theme.good, theme.margin_line)
            easel.strokes.dashes([line], theme.muted, 1, theme.dash)
            for outline in (box, line):
                axes.keep_clear(resampled(outline, 3))
            marks = [(old, self.old, _("from ({a}, {b})")), (new, self.new, _("to ({a}, {b})"))]
            if self.clipped:
                easel.strokes.dashes([np.array([new, wish])], theme.warning, theme.boundary_line, 4)
                marks.append((wish, self.wanted, _("wanted ({a}, {b})")))
            easel.strokes.arrow(old, new, theme.accent, theme.boundary_line)
            for (pixel, (a, b), text), colour in zip(
                marks, (theme.muted, theme.accent, theme.warning), strict=False
            ):
                easel.dot(pixel, colour, 0.6, hollow=colour == theme.warning)
                words = lettering.plain(
                    text.format(a=significant(a, 3), b=significant(b, 3)), theme.text
                )
                axes.label(words, pixel, colour, 6)
