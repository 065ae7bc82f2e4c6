"""The Lagrange picture for this SVM, in the plane of w."""

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.problem import Watch
from svmgui.gui.drawing.axes import Axes
from svmgui.gui.drawing.easel import Easel
from svmgui.gui.stage import Exhibit
from svmgui.gui.theme import faded
from svmgui.i18n import N_, _
from svmgui.teaching import geometry
from svmgui.teaching.contours import resampled
from svmgui.teaching.subject import NotApplicable, Subject


class Weights(Exhibit[Subject]):
    title = N_("Plane of w")

    def __init__(self, subject: Subject, watch: Watch) -> None:
        subject.require_linear()
        subject.require_few()
        self.subject, solution = subject, subject.solution
        if solution.w is None or solution.flat:
            raise NotApplicable(_("w = 0, so the circle has shrunk to the origin."))
        self.w, self.arrows = solution.w, geometry.arrows(solution)
        self.normals, self.levels = geometry.half_planes(solution)
        self.chain = np.cumsum([[0, 0], *(step for _rows, step in self.arrows)], axis=0)
        self.caption = _(
            "With b and the slacks held, each point allows a half-plane of w. The least circle "
            "of ½‖w‖² touches what they leave at w, and the arrows αᵢyᵢxᵢ add up to it."
        )
        if solution.slack.any():
            self.caption += " " + _("Held slacks can leave as little as that one point.")

    def draw(self, easel: Easel) -> None:
        theme, subject = easel.theme, self.subject
        angles = np.linspace(0, 2 * np.pi, 121)
        circle = np.hypot(*self.w) * np.column_stack([np.cos(angles), np.sin(angles)])
        axes = Axes.around(
            easel, np.vstack([0.3 * circle, self.chain, self.w + 0.55 * circle])
        ).equalised()
        axes.draw("w_1", "w_2")
        box = np.where([[0, 0], [1, 0], [1, 1], [0, 1]], axes.high, axes.low)
        region = axes.to_pixels(geometry.clipped(box, self.normals, self.levels))
        if len(region) > 2 and np.ptp(region, axis=0).max() > theme.marker:
            key = [(theme.good, _("allowed by every point"))]
            easel.key(key, axes.area.left() + theme.gap, 0.7 * theme.text)
        with axes.clipped():
            if len(region) > 2:
                easel.fill([region], theme.good, 0.22)
            self._draw_constraints(easel, axes, 2 * float(np.abs(box).max()))
            easel.strokes.dashes(
                [axes.to_pixels(circle)], theme.ink, theme.thin_line, theme.dash / 2
            )
            chain = axes.to_pixels(self.chain)
            for line in (chain, chain[[0, -1]], axes.to_pixels(circle)):
                axes.keep_clear(resampled(line, 3))
            easel.strokes.arrow(chain[0], chain[-1], theme.ink, theme.boundary_line)
            axes.label("w", chain[-1], theme.ink, 8)
            for (rows, _step), tail, tip in zip(self.arrows, chain, chain[1:], strict=False):
                colour, number = theme.classes[subject.labels[rows[0]]], subject.ids[rows[0]]
                chosen = easel.is_chosen(subject.ids[rows]).any()
                easel.strokes.arrow(
                    tail, tip, colour, theme.boundary_line * (1.5 if chosen else 0.85)
                )
                name = (
                    "α_{0}y_{0}x_{0}".format(f"{{{number}}}") if len(rows) == 1 else "Σ α_i y_i x_i"
                )
                axes.label(name, (tail + tip) / 2, colour)
            easel.dot(chain[-1], theme.ink)

    def _draw_constraints(self, easel: Easel, axes: Axes, reach: float) -> None:
        theme, subject = easel.theme, self.subject
        lengths = np.hypot(*self.normals.T)
        rows = np.flatnonzero(np.abs(self.levels) < reach * lengths)
        units = self.normals[rows] / lengths[rows, None]
        feet, along = units * (self.levels[rows] / lengths[rows])[:, None], units[:, ::-1] * (1, -1)
        ends = axes.to_pixels(np.stack([feet - reach * along, feet + reach * along], axis=1))
        support, chosen = subject.solution.alpha[rows] > 0, easel.is_chosen(subject.ids[rows])
        for label in subject.pair.sides:
            own, colour = subject.labels[rows] == label, theme.classes[label]
            for which, strength, width in ((~support, 0.6, 1.0), (support, 2.0, theme.thin_line)):
                opacity = min(0.7, strength / max(int(which.sum()), 4) ** 0.5)
                easel.strokes.segments(ends[own & which], faded(colour, opacity), width)
            easel.strokes.segments(ends[own & chosen], colour, theme.boundary_line)

        def pick(pixel: Floats) -> int | None:
            distances = np.abs(units @ axes.from_pixels(pixel) - self.levels[rows] / lengths[rows])
            near = (axes.high - axes.low)[0] / axes.area.width() * theme.reach / 2
            return int(subject.ids[rows[distances.argmin()]]) if (distances < near).any() else None

        easel.pick = pick
