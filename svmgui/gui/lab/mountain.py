"""Beside the map: the walk on the mountain, and how the optimum changes with c."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from svmgui.core.arrays import Floats
from svmgui.core.progress import ProgressCallback
from svmgui.gui.desktop.theme import mixed
from svmgui.gui.lab.plane import colour_of, draw_walker, formulas_of
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.plotting.projection import Projection
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.widgets.diagram import Diagram, Drag, Viewer
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.lagrange.problem import C_RANGE, optimal_values
from svmgui.teaching.lagrange.walk import Walk

_TILES = (26, 20)
_MOUNTAIN_SHARE = 0.6  # of the height, above the profile
_LINES_FOR_BOTH = 22  # of text; in a lower figure, the profile's axes would leave it no room


class Mountain(Diagram[Walk]):
    title = N_("The walk")
    drag = Drag.TURNS

    def __init__(self, walk: Walk, watch: ProgressCallback) -> None:
        self.walk, land = walk, walk.problem.landscape
        if walk.foot is None or not np.isfinite(land.f(walk.foot)):
            raise NotApplicable(walk.explanation())
        self.formulas = formulas_of(walk)
        corner = land.grid[-1, -1]
        nodes = (
            np.linspace(-end, end, count + 1) for end, count in zip(corner, _TILES, strict=True)
        )
        self.low, self.high = np.append(-corner, land.span[0]), np.append(corner, land.span[1])
        mesh = self._raised(np.stack(np.meshgrid(*nodes), axis=-1))
        tiles = np.stack([mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, 1:], mesh[1:, :-1]], axis=2)
        self.tiles = tiles[np.isfinite(tiles).all(axis=(2, 3))]
        self.caption = _(
            "f is a mountain, and the constraint a path across it. Where the walk is level, "
            "the path runs along a contour. Drag to turn."
        )
        if walk.hidden:
            self.caption = _("f is a mountain, and the constraint a path across it. Drag to turn.")

    def follow(self, walk: Walk) -> bool:
        same = walk.problem is self.walk.problem and walk.hidden == self.walk.hidden
        if not same or walk.foot is None:
            return False
        self.walk, self.formulas = walk, formulas_of(walk)
        return bool(np.isfinite(walk.problem.landscape.f(walk.foot)))

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        theme, problem, foot = figure.theme, self.walk.problem, self.walk.foot
        assert foot is not None
        # The profile would show where the walk is level.
        has_profile = not self.walk.hidden and np.isfinite(self.walk.profile[:, 1]).any()
        has_profile &= figure.height() >= _LINES_FOR_BOTH * theme.text
        split = round(figure.height() * (_MOUNTAIN_SHARE if has_profile else 1))
        plot = figure.add_plot(QRectF(0, 0, figure.width(), split), axes=False)
        project = Projection(viewer.camera, self.low, self.high)
        project.draw_axes(plot, ("x", "y", "f"))
        self._draw_surface(plot, project)
        layer = plot.layer("path")
        for curve in map(self._raised, problem.curves):
            ends = project(_finite_segments(curve))
            layer.segments(ends, theme.classes[1], theme.boundary_line, joined=True)
        draw_walker(layer, project(self._raised(foot)))
        for point in self.walk.stationary:
            layer.dot(project(self._raised(point.point)), colour_of(point, problem, theme), 0.6)
        if has_profile:
            self._draw_profile(figure.add_plot(figure.plot_area(top=split)), foot)

    def _draw_profile(self, plot: Plot, foot: Floats) -> None:
        theme, problem = plot.theme, self.walk.problem
        profile = self.walk.profile[np.isfinite(self.walk.profile[:, 1])]
        plot.show_around(profile, 0.1)
        plot.set_axes(AxisStyle(plain_text(_("distance along the path"), theme.small_text)), "f")
        plot.add_grid()
        layer = plot.layer("profile")
        layer.curves([profile], theme.classes[1], theme.boundary_line)
        if (place := self.walk.on_profile(foot)) is not None:
            draw_walker(layer, place)
        for point in problem.stationary:
            if point.on_curve and (place := self.walk.on_profile(point.point)) is not None:
                layer.dot(place, colour_of(point, problem, theme), 0.6)

    def _draw_surface(self, plot: Plot, project: Projection) -> None:
        """Far tiles first, so that near ones cover them."""
        theme, middles = plot.theme, self.tiles.mean(axis=1)
        order = np.argsort(project.nearness(middles))
        shares = (middles[order, 2] - self.low[2]) / ((self.high - self.low)[2] or 1)
        tiles = plot.viewport.to_pixels(project(self.tiles[order]))

        def paint(painter: QPainter) -> None:
            for corners, share in zip(tiles.tolist(), shares.tolist(), strict=True):
                painter.setBrush(mixed(theme.card, theme.accent, round(0.06 + 0.4 * share, 2)))
                painter.setPen(mixed(theme.card, theme.accent, round(0.22 + 0.4 * share, 2)))
                painter.drawConvexPolygon([QPointF(x, y) for x, y in corners])

        plot.layer("surface").marks.append(paint)

    def _raised(self, points: Floats) -> Floats:
        heights = self.walk.problem.landscape.f(points).clip(self.low[2], self.high[2])
        return np.concatenate([points, heights[..., None]], axis=-1)


class Sensitivity(Diagram[Walk]):
    title = N_("What λ means")

    def __init__(self, walk: Walk, watch: ProgressCallback) -> None:
        if walk.hidden:
            raise NotApplicable(_("The answer is hidden."))
        self.problem = problem = walk.problem
        self.formulas = formulas_of(walk)
        self.values = optimal_values(problem.landscape, problem.inequality, watch)
        if not np.isfinite(self.values[:, 1]).any():
            raise NotApplicable(_("There is no minimum in view for any c."))
        if problem.optimum is None:
            self.caption = _("For this c, the method finds no minimum in view. Move the slider.")
        elif not problem.optimum.on_curve:
            self.caption = _("The constraint is slack: moving it changes nothing, so λ = 0.")
        else:
            self.caption = _(
                "Slide c, and the lowest minimum in view changes at the rate λ = {rate}: "
                "the price of the constraint."
            ).format(rate=significant(problem.optimum.multiplier))

    def follow(self, walk: Walk) -> bool:
        return walk.problem is self.problem and not walk.hidden

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        theme, optimum, c, plot = (
            figure.theme,
            self.problem.optimum,
            self.problem.c,
            figure.add_plot(),
        )
        plot.show_around(self.values)
        plot.set_axes("c", "min f")
        plot.add_grid()
        ends = _finite_segments(self.values)
        plot.layer("minimum").segments(ends, theme.good, theme.boundary_line, joined=True)
        if optimum:
            offsets = C_RANGE * np.array([-0.5, 0, 0.5])
            tangent = np.column_stack([c + offsets, optimum.value + optimum.multiplier * offsets])
            layer = plot.layer("tangent")
            layer.dashes([tangent], theme.ink, theme.margin_line, theme.dash)
            layer.dot(tangent[1], theme.ink, 1)
            plot.keep_clear([tangent, *ends])
            slope = _("slope λ = {rate}").format(rate=significant(optimum.multiplier))
            plot.label(plain_text(slope, theme.text, bold=True), tangent[1], theme.ink, 10)


def _finite_segments(line: Floats) -> Floats:
    """The ends of each segment of a polyline, but for those that touch a gap."""
    ends = np.stack([line[:-1], line[1:]], axis=1)
    finite: Floats = ends[np.isfinite(ends).all(axis=(1, 2))]
    return finite
