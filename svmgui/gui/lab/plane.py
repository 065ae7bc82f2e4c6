"""The map: contours of f, the constraint, and the two gradients at the walker."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from svmgui.core.arrays import Floats
from svmgui.core.progress import ProgressCallback
from svmgui.gui.desktop.theme import Theme, faded
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.heading import add_fitted_legend
from svmgui.gui.plotting.layers import Layer
from svmgui.gui.plotting.legend import colour_entry
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.plotting.text import Text, plain_text
from svmgui.gui.widgets.diagram import Diagram, Drag, Formulas, Viewer
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching.lagrange import latex
from svmgui.teaching.lagrange.landscape import Kind, Stationary
from svmgui.teaching.lagrange.problem import LagrangeProblem
from svmgui.teaching.lagrange.walk import Walk

_KINDS = {Kind.MINIMUM: N_("minimum"), Kind.MAXIMUM: N_("maximum"), Kind.NEITHER: N_("neither")}
_MAX_NAMED = 8


def colour_of(point: Stationary, problem: LagrangeProblem, theme: Theme) -> str:
    if point.kind is Kind.NEITHER or not problem.allows(point):
        return theme.muted
    return theme.good if point.kind is Kind.MINIMUM else theme.heat


def draw_walker(layer: Layer, place: Floats) -> None:
    """The texts call it black, so where the ink is light, that is only its outline."""
    ink, card = QColor(layer.theme.ink), QColor(layer.theme.card)
    layer.dot(place, layer.theme.ink, 1.1, hollow=ink.lightness() > card.lightness())


def formulas_of(walk: Walk) -> Formulas:
    return Formulas(latex.in_general(walk), latex.with_numbers(walk))


class Plane(Diagram[Walk]):
    title = N_("Map")
    drag = Drag.MOVES

    def __init__(self, walk: Walk, watch: ProgressCallback) -> None:
        self._take(walk)
        problem, land = walk.problem, walk.problem.landscape
        self.bands = [land.f_above(level) for level in land.levels]
        self.contours = [line for level in land.levels for line in land.f_contours(level)]
        self.region = land.g_above(problem.c) if problem.inequality else []

    def follow(self, walk: Walk) -> bool:
        if same := walk.problem is self.walk.problem:
            self._take(walk)
        return same

    def _take(self, walk: Walk) -> None:
        self.walk, self.caption, self.formulas = walk, walk.explanation(), formulas_of(walk)

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        theme, problem, land = figure.theme, self.walk.problem, self.walk.problem.landscape
        low, high = land.grid[0, 0], land.grid[-1, -1]
        plot = figure.add_plot(_largest_within(figure.plot_area(), high - low))
        plot.show_box(low, high)
        plot.set_axes("x", "y")
        plot.add_grid()
        legend = [
            colour_entry(theme, theme.accent, _("f, darker where higher")),
            colour_entry(theme, theme.classes[1], _("the constraint")),
        ]
        add_fitted_legend(
            figure, legend, plot.area.left() + theme.gap, plot.area.top() - theme.text
        )
        layer = plot.layer("contours")
        for band in self.bands:
            layer.fill(band, theme.accent, 0.02)
        layer.curves(self.contours, faded(theme.accent, 0.35), 1)
        layer = plot.layer("constraint")
        layer.fill(self.region, theme.classes[1], 0.22)
        layer.curves(problem.curves, theme.classes[1], theme.boundary_line)
        plot.keep_clear(problem.curves)
        if (foot := self.walk.foot) is not None:
            self._draw_gradients(plot, foot)
            draw_walker(plot.layer("walker"), foot)
            plot.placer.take_circles(plot.viewport.to_pixels(foot[None]), np.array([theme.marker]))
        self._draw_special_points(plot)

    def _draw_gradients(self, plot: Plot, foot: Floats) -> None:
        theme, land, layer = plot.theme, self.walk.problem.landscape, plot.layer("gradients")
        (height, df), dg = land.f.with_gradient(foot), land.g.with_gradient(foot)[1]
        if not np.isfinite([height, *df, *dg]).all():
            return
        layer.curves(land.f_contours(float(height)), theme.accent, theme.thin_line)
        # One scale for both, so that λ is the ratio of their lengths where they line up.
        scale = 0.24 * plot.viewport.view.height / (max(np.hypot(*df), np.hypot(*dg)) or 1)
        along = df - dg * (df @ dg) / (dg @ dg) if dg.any() else 0 * df
        tip_f, tip_g, tip_along = foot + scale * np.array([df, dg, along])

        def pixels_to(tip: Floats) -> float:
            return float(np.hypot(*((tip - foot) * plot.viewport.scale)))

        if pixels_to(tip_along) > 1:
            layer.dashes([np.array([tip_f, tip_along])], theme.muted, 1, 3)
        arrows: list[tuple[Floats, str, float, Text | str]] = [
            (tip_g, theme.classes[1], 1.4, "∇g"),
            (tip_f, theme.accent, 0.9, "∇f"),
            (tip_along, theme.warning, 1.2, plain_text(_("∇f along the path"), theme.text)),
        ]
        plot.keep_clear(np.array([foot, tip]) for tip in (tip_g, tip_f, tip_along))
        for tip, colour, width, name in arrows:
            layer.arrow(foot, tip, colour, width * theme.boundary_line)
            if pixels_to(tip) > theme.marker:
                plot.label(name, tip, colour)

    def _draw_special_points(self, plot: Plot) -> None:
        theme, problem, layer = plot.theme, self.walk.problem, plot.layer("special points")
        points = self.walk.stationary
        for point in points:
            colour, is_optimum = colour_of(point, problem, theme), point is problem.optimum
            layer.dot(point.point, colour, hollow=not problem.allows(point))
            if len(points) <= _MAX_NAMED or is_optimum:
                kind = _(_KINDS[point.kind]) if problem.allows(point) else _("ruled out")
                text = f"{kind}, λ = {significant(point.multiplier)}"
                plot.label(plain_text(text, theme.text, bold=is_optimum), point.point, colour, 3)
        for k, place in enumerate(self.walk.singular):
            layer.dot(place, theme.warning, hollow=True)
            if k == 0:
                plot.label("∇g = 0", place, theme.warning, 8)


def _largest_within(room: QRectF, sides: Floats) -> QRectF:
    """The rectangle of whole pixels with these proportions, in the middle of `room`."""
    size = np.maximum(sides * (room.size().toTuple() / sides).min(), 1)
    corner = room.center().toTuple() - size / 2
    return QRectF(*np.rint([*corner, *size]).tolist())
