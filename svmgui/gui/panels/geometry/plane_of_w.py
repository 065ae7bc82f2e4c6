"""The Lagrange picture for this SVM, in the plane of w."""

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.progress import ProgressCallback
from svmgui.gui.desktop.theme import faded
from svmgui.gui.panels.base import require_two_features
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.legend import colour_entry
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.widgets.diagram import Diagram, Viewer
from svmgui.i18n import N_, _
from svmgui.teaching import geometry
from svmgui.teaching.context import Context, NotApplicable


class PlaneOfW(Diagram[Context]):
    title = N_("Plane of w")

    def __init__(self, context: Context, watch: ProgressCallback) -> None:
        require_two_features(context)
        context.require_linear()
        context.require_few()
        self.context, solution = context, context.solution
        if solution.w is None or solution.flat:
            raise NotApplicable(_("w = 0, so the circle has shrunk to the origin."))
        self.w, self.arrows = solution.w, geometry.arrows(solution)
        self.normals, self.levels = geometry.half_planes(solution)
        lengths = np.hypot(*self.normals.T)
        with np.errstate(all="ignore"):  # a point at the origin has no line
            self.directions, self.distances = self.normals / lengths[:, None], self.levels / lengths
        self.chain = np.cumsum([[0, 0], *(step for _rows, step in self.arrows)], axis=0)
        self.caption = _(
            "With b and the slacks held, each point allows a half-plane of w. The least circle "
            "of ½‖w‖² touches what they leave at w, and the arrows αᵢyᵢxᵢ add up to it."
        )
        if solution.slack.any():
            self.caption += " " + _("Held slacks can leave as little as that one point.")

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        theme, plot = figure.theme, figure.add_plot()
        angles = np.linspace(0, 2 * np.pi, 121)
        circle = np.hypot(*self.w) * np.column_stack([np.cos(angles), np.sin(angles)])
        plot.show_around(np.vstack([0.3 * circle, self.chain, self.w + 0.55 * circle]), equal=True)
        plot.set_axes("w_1", "w_2")
        plot.add_grid()
        low, high = plot.viewport.corners
        box = np.where([[0, 0], [1, 0], [1, 1], [0, 1]], high, low)
        if len(region := geometry.clipped(box, self.normals, self.levels)) > 2:
            plot.layer("allowed region").fill([region], theme.good, 0.22)
            if (np.ptp(region, axis=0) * plot.viewport.scale).max() > theme.marker:
                entry = colour_entry(theme, theme.good, _("allowed by every point"))
                figure.add_legend([entry], plot.area.left() + theme.gap, 0.7 * theme.text)
        self._draw_constraints(figure, plot, 2 * float(np.abs(box).max()))
        plot.layer("circle").dashes([circle], theme.ink, theme.thin_line, theme.dash / 2)
        plot.keep_clear([self.chain, self.chain[[0, -1]], circle])
        self._draw_arrows(figure, plot)

    def point_at(self, figure: Figure, pixel: Floats) -> int | None:
        """The point whose constraint's line is under the pointer."""
        plot = figure.plots[0]
        gaps = np.abs(self.directions @ plot.from_figure(pixel) - self.distances)
        near = gaps < figure.theme.reach / 2 / plot.viewport.scale[0]
        return int(self.context.ids[np.nanargmin(gaps)]) if near.any() else None

    def _draw_constraints(self, figure: Figure, plot: Plot, reach: float) -> None:
        theme, context, layer = figure.theme, self.context, plot.layer("constraints")
        rows = np.flatnonzero(np.abs(self.distances) < reach)
        feet = self.directions[rows] * self.distances[rows, None]
        along = self.directions[rows, ::-1] * (1, -1)
        ends = np.stack([feet - reach * along, feet + reach * along], axis=1)
        support, chosen = context.solution.alpha[rows] > 0, figure.is_chosen(context.ids[rows])
        for label in context.pair.sides:
            own, colour = context.labels[rows] == label, theme.classes[label]
            for which, strength, width in ((~support, 0.6, 1.0), (support, 2.0, theme.thin_line)):
                opacity = min(0.7, strength / max(int(which.sum()), 4) ** 0.5)
                layer.segments(ends[own & which], faded(colour, opacity), width)
            layer.segments(ends[own & chosen], colour, theme.boundary_line)

    def _draw_arrows(self, figure: Figure, plot: Plot) -> None:
        theme, context, chain, layer = figure.theme, self.context, self.chain, plot.layer("arrows")
        layer.arrow(chain[0], chain[-1], theme.ink, theme.boundary_line)
        plot.label("w", chain[-1], theme.ink, 8)
        for (rows, _step), tail, tip in zip(self.arrows, chain, chain[1:], strict=False):
            colour, i = theme.classes[context.labels[rows[0]]], f"{{{context.ids[rows[0]]}}}"
            chosen = figure.is_chosen(context.ids[rows]).any()
            layer.arrow(tail, tip, colour, theme.boundary_line * (1.5 if chosen else 0.85))
            name = f"α_{i}y_{i}x_{i}" if len(rows) == 1 else "Σ α_i y_i x_i"
            plot.label(name, (tail + tip) / 2, colour)
        layer.dot(chain[-1], theme.ink)
