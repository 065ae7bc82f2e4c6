"""The margin, derived: w as an arrow, a point's distance, and the freedom to rescale w and b."""

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.progress import ProgressCallback
from svmgui.gui.panels.base import require_two_features
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.plotting.sheet import add_working
from svmgui.gui.widgets.diagram import Diagram, Formulas, Viewer
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching.context import Context
from svmgui.teaching.margin import ScaledLine

SCALES = (0.2, 4.0)
"""The least and the most by which w and b can be multiplied."""

_LEAST_ARROW = 0.2  # of the picture's shorter side: the length of w at a scale of 1
_PLACES = np.linspace(0.45, -0.45, 13)  # along a line, as shares of the picture's size


class Margin(Diagram[Context]):
    title = N_("The margin")

    def __init__(self, context: Context, watch: ProgressCallback) -> None:
        require_two_features(context)
        context.require_linear()
        self.context, self.line = context, ScaledLine(context)
        self.lines = self.line.worked()
        self.formulas = Formulas.of(self.line.general(), self.lines)
        self.caption = _(
            "w stands at right angles to the line, and a point lies y·f/‖w‖ away from it. Select "
            "a point, and rescale w and b: y·f changes, but the line and the distance stay."
        )

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        context, line, X = self.context, self.line, self.context.problem.X
        plot = figure.add_plot(
            add_working(figure, lambda sheet: sheet.write(self.lines)), axes=False
        )
        point = X[line.row]
        foot, normal = line.foot(point), line.w / line.norm
        band = foot + np.outer([-0.5, 0.5], line.width * normal)
        plot.show_around(np.vstack([X, band]), 0.16, equal=True)
        plot.placer.take_circles(plot.viewport.to_pixels(X), np.full(len(X), figure.theme.marker))
        along = normal[::-1] * (1, -1)
        self._draw_lines(plot, normal, along)

        theme, layer = figure.theme, plot.layer("distance")
        side = float(np.ptp(plot.viewport.corners, axis=0).min())
        colour = theme.classes[context.labels[line.row]]
        corner = 0.05 * side * np.array([along, along + normal, normal])
        towards = np.sign((point - foot) @ normal)
        layer.curves([foot + towards * corner], theme.muted, 1)
        layer.curves([np.array([foot, point])], colour, theme.boundary_line)
        tail, room = self._place_for_arrow(plot, foot, normal, along)
        unit = max(room / SCALES[1], _LEAST_ARROW * side)
        tip = tail + min(unit * line.scale, room) * normal
        layer.arrow(tail, tip, theme.heat, theme.boundary_line)
        figure.add_points(plot, X, context.labels, context.ids)

        plot.keep_clear([np.array([foot, point]), np.array([tail, tip])])
        plot.label("𝐰", tip, theme.heat)
        plot.label(significant(line.distance), (foot + point) / 2, colour)
        plot.label(f"𝐱_{{{context.ids[line.row]}}}", point, colour, theme.marker)
        self._name_levels(plot, normal, along)

    def _draw_lines(self, plot: Plot, normal: Floats, along: Floats) -> None:
        """The band and the boundary never move. The lines on which f = ±1 do."""
        theme, layer, line = plot.theme, plot.layer("band"), self.line
        reach = float(np.ptp(plot.viewport.corners, axis=0).sum())
        boundary = line.foot(plot.viewport.centre) + np.outer([-reach, reach], along)
        half = normal * line.width / 2
        layer.fill([np.vstack([boundary - half, boundary[::-1] + half])], theme.muted, 0.13)
        layer.curves([boundary], theme.ink, theme.boundary_line)
        plot.keep_clear([boundary])
        for level, label in zip((-1, 1), self.context.pair.sides, strict=True):
            ends = boundary + level * normal / line.norm
            layer.dashes([ends], theme.classes[label], theme.margin_line, theme.dash)
            plot.keep_clear([ends])

    def _place_for_arrow(
        self, plot: Plot, foot: Floats, normal: Floats, along: Floats
    ) -> tuple[Floats, float]:
        """The place on the line, clear of the foot, with the most room along w; and that room."""
        viewport, (low, high) = plot.viewport, plot.viewport.corners
        tails = self.line.foot(viewport.centre) + np.outer(_PLACES, along) * (high - low).min()
        rooms = np.nanmin(np.abs((np.where(normal > 0, high, low) - tails) / normal), axis=1)
        is_clear = np.abs((tails - foot) @ along) > 0.2 * (high - low).min()
        best = int(np.argmax(rooms * is_clear * viewport.sees(viewport.to_pixels(tails))))
        return tails[best], 0.95 * float(rooms[best])

    def _name_levels(self, plot: Plot, normal: Floats, along: Floats) -> None:
        viewport, line = plot.viewport, self.line
        steps = np.outer(_PLACES, along) * np.ptp(viewport.corners, axis=0).max()
        for level, label in zip((-1, 1), self.context.pair.sides, strict=True):
            places = line.foot(viewport.centre) + level * normal / line.norm + level * steps
            seen = places[viewport.sees(viewport.to_pixels(places), -plot.theme.text)]
            if len(seen):
                plot.label(f"f = {significant(level)}", seen[0], plot.theme.classes[label])
