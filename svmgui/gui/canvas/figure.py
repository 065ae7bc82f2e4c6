"""The figure of the plane: its plot and axes, and a heading with the legend and the formula."""

from PySide6.QtCore import QRectF

from svmgui.gui.canvas.layers import draw_layers
from svmgui.gui.canvas.legends import class_legend
from svmgui.gui.canvas.snapshot import Snapshot
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.features import as_model_sees, axis_title, axis_units
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.legend import Entry, in_rows, legend_width
from svmgui.gui.plotting.plot import Plot, axis_height, axis_width
from svmgui.gui.plotting.text import math_text
from svmgui.gui.plotting.viewport import GRID_PIXELS, Viewport
from svmgui.gui.state.frame import Frame
from svmgui.scene import Scene
from svmgui.teaching.formulas import decision_formula, feature_symbols
from svmgui.teaching.presentation import kind_of
from svmgui.teaching.projection import project
from svmgui.view import ViewState

_LEAST_SHARE = 0.72  # of its size, to which the formula shrinks to make room for the legend
_SHARE_IF_WRAPPED = 0.85
_HEADINGS = ((1.0, 2, False), (0.9, 2, True), (0.8, 2, True), (0.72, 3, True))
"""In order of choice: the scale, the most lines, and whether they start at the figure's edge."""
_READOUT_WIDTH = 9.5  # heights of the text
_SMALLEST_FORMULA = 6  # pixels


def plane_area(width: float, height: float, theme: Theme) -> QRectF:
    """Where the plane goes in a figure of this size."""
    left, top = axis_width(theme), _heading_height(theme)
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


def _heading_height(theme: Theme) -> int:
    return 2 * theme.formula_text


def _draw_heading(figure: Figure, area: QRectF, shot: Snapshot, legend: list[Entry]) -> None:
    """The legend on the left, and the formula on the right of its last line.

    What is too long for one line wraps, and shrinks until it fits above the plot.
    """
    theme, markup = shot.theme, formula_of(shot) if shot.shows("formula") else ""
    natural = math_text(markup, theme.formula_text).width
    for scale, lines, at_edge in _HEADINGS:
        left = area.left() - (axis_width(theme) - theme.gap if at_edge else 0)
        width = (area.right() - left) / scale
        rows = in_rows(theme, legend, width) or [[]]
        room = width - legend_width(theme, rows[-1]) - 2 * theme.gap
        if markup and legend and room < _LEAST_SHARE * natural:
            rows, room = [*rows, []], width
        if len(rows) <= lines:
            break
    top, line = area.top() - _heading_height(theme), _heading_height(theme) / min(len(rows), lines)
    for k, entries in enumerate(rows):
        figure.add_legend(entries, left, top + line * (k + 0.5), scale=scale)
    if markup:
        share = scale * min(room / natural, 1.0 if len(rows) == 1 else _SHARE_IF_WRAPPED)
        formula = math_text(markup, max(_SMALLEST_FORMULA, int(share * theme.formula_text)))
        end = area.right() - 2, top + line * (len(rows) - 0.5)
        figure.add_overlay().text(formula, end, theme.ink, 1)


def formula_of(shot: Snapshot) -> str:
    """f as markup, or nothing if it has more than two variables."""
    scene = shot.scene
    if not shot.solution or len(scene.dataset.features) > 2:
        return ""
    symbols = feature_symbols(scene.dataset.features)
    coefficient = kind_of(shot.frame.scene.model.svm.name).coefficient
    f, value = decision_formula(shot.solution, shot.frame.exact, symbols, coefficient).split("=", 1)
    return f"{f}={as_model_sees(scene, value)}"
