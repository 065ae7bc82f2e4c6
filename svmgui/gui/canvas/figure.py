"""The figure of the plane: its plot and axes, and a heading with the legend and the formula."""

from collections.abc import Collection

from PySide6.QtCore import QRectF

from svmgui.dataset import Split
from svmgui.gui.canvas.layers import draw_layers
from svmgui.gui.canvas.snapshot import Snapshot
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.features import as_model_sees, axis_title, axis_units
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.legend import Entry, legend_width
from svmgui.gui.plotting.markers import (
    SQUARE,
    Marker,
    alarm,
    class_marker,
    cross,
    ring,
    split_marker,
)
from svmgui.gui.plotting.plot import Plot, axis_height, axis_width
from svmgui.gui.plotting.text import math_text, plain_text
from svmgui.gui.plotting.viewport import GRID_PIXELS, Viewport
from svmgui.gui.state.frame import Frame
from svmgui.i18n import N_, _
from svmgui.models.c_svc import Problem
from svmgui.scene import Scene
from svmgui.teaching.formulas import decision_formula, feature_symbols
from svmgui.teaching.projection import project
from svmgui.view import ViewState

_NEUTRAL = 4  # the label whose colour is grey, for a ring that stands for any class
_LEAST_SHARE = 0.72  # of its size, to which the formula shrinks to make room for the legend
_READOUT_WIDTH = 9.5  # heights of the text
_SMALLEST_FORMULA = 6  # pixels
_SPLITS = {
    Split.UNLABELLED: N_("unlabelled, as predicted"),
    Split.TEST: N_("test point"),
    Split.VALIDATION: N_("validation point"),
}


def plane_area(width: float, height: float, theme: Theme) -> QRectF:
    """Where the plane goes in a figure of this size."""
    left, top = axis_width(theme), 2 * theme.formula_text
    right, bottom = theme.gap, axis_height(theme)
    return QRectF(left, top, max(width - left - right, 1), max(height - top - bottom, 1))


def draw_plane(figure: Figure, plot: Plot, shot: Snapshot, legend: list[Entry]) -> None:
    """`plot` must show the snapshot's viewport. The canvas, previews and exports all come here."""
    units = axis_units(shot.projection)
    across, up = (
        AxisStyle(
            axis_title(shot.projection, k, shot.theme.text, length),
            sideways=True,
            reserved=_READOUT_WIDTH * shot.theme.text,
            spacing=GRID_PIXELS,
            minor=shot.snap,
            offset=units.offset[k],
            factor=units.factor[k],
        )
        for k, length in enumerate((plot.area.width(), plot.area.height()))
    )
    plot.set_axes(across, up)
    draw_layers(plot, shot)
    _draw_heading(figure, plot.area, shot, legend)


def draw_preview(figure: Figure, scene: Scene) -> None:
    """The points alone, on their principal components if they have more than two features."""
    theme, projection = figure.theme, project(scene, ViewState(), solved=False)
    plot = figure.add_plot(area := plane_area(figure.width(), figure.height(), theme))
    view = projection.fitted_view()
    equal = projection.has_equal_scales(view)
    viewport = Viewport.showing(view, area.width(), area.height(), equal=equal)
    plot.show_box(*viewport.corners)
    shot = Snapshot(projection, Frame(scene), viewport, theme)
    draw_plane(figure, plot, shot, class_legend(scene, theme))


def _draw_heading(figure: Figure, area: QRectF, shot: Snapshot, legend: list[Entry]) -> None:
    """The formula on the right, and on the left as much of the legend as fits."""
    theme, end, y = shot.theme, area.right() - 2, area.top() / 2
    if shot.solution and len(shot.scene.dataset.features) <= 2:
        symbols = feature_symbols(shot.scene.dataset.features)
        f, value = decision_formula(shot.solution, shot.frame.exact, symbols).split("=", 1)
        markup = f"{f}={as_model_sees(shot.scene, value)}"
        natural = math_text(markup, theme.formula_text).width
        beside = (area.width() - legend_width(theme, legend) - 2 * theme.gap) / natural
        share = min(1.0, max(beside, _LEAST_SHARE), area.width() / natural)
        formula = math_text(markup, max(_SMALLEST_FORMULA, int(share * theme.formula_text)))
        figure.add_overlay().text(formula, (end, y), theme.ink, 1)
        end -= formula.width + theme.gap
    while legend and area.left() + legend_width(theme, legend) > end:
        legend = legend[:-1]
    figure.add_legend(legend, area.left(), y)


def marks_legend(shot: Snapshot, hidden_layers: Collection[str] = ()) -> list[Entry]:
    """What the rings and the other marks mean, the most important first."""
    theme, solution, size = shot.theme, shot.solution, shot.theme.text
    legend = []
    if solution and shot.frame.iterate:
        notice = plain_text(_("Not yet optimal: these break KKT"), size, bold=True)
        legend.append(Entry(alarm(theme, theme.marker), notice))
    elif solution:
        if solution.b_range[0] < solution.b_range[1]:
            band = Marker(SQUARE, theme.marker, theme.ink, None, fill_opacity=0.15)
            legend.append(Entry(band, plain_text(_("range of b"), size)))
        if shot.has_rings:
            legend += _rings_legend(solution.problem, theme)
    if shot.misclassified.size and "errors" not in hidden_layers:
        legend.append(Entry(cross(theme, theme.marker / 2), plain_text(_("misclassified"), size)))
    if shot.frame.ghost:
        ghost = Marker(SQUARE, theme.marker, theme.ghost, None)
        legend.append(Entry(ghost, plain_text(_("pinned"), size)))
    for split, meaning in _SPLITS.items():
        if shot.scene.dataset.rows_for(split).any():
            marker = split_marker(theme, split, 0, theme.marker - 1)
            legend.append(Entry(marker, plain_text(_(meaning), size)))
    return legend


def _rings_legend(problem: Problem, theme: Theme) -> list[Entry]:
    cap = "C" if problem.weights is None else "C_i"
    free = ring(theme, _NEUTRAL, theme.marker, 1, capped=False)
    if problem.hard:
        return [Entry(free, math_text("α > 0", theme.text))]
    capped = ring(theme, _NEUTRAL, theme.marker, 0.9, capped=True)
    return [
        Entry(free, math_text(f"0 < α < {cap}", theme.text)),
        Entry(capped, math_text(f"α = {cap}", theme.text)),
    ]


def class_entry(scene: Scene, theme: Theme, label: int) -> Entry:
    name = plain_text(scene.dataset.class_title(label), theme.text, most=20 * theme.text)
    return Entry(class_marker(theme, label, theme.marker), name)


def class_legend(scene: Scene, theme: Theme) -> list[Entry]:
    """The classes that have points."""
    present = scene.dataset.target[scene.dataset.is_labelled]
    return [class_entry(scene, theme, k) for k in scene.dataset.class_order if k in present]
