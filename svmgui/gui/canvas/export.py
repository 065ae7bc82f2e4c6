"""The plane as a figure for slides and papers, with a legend of the classes under it."""

import atexit
import sys
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QApplication

from svmgui.formats.scene_file import SceneFile
from svmgui.gui.canvas.figure import draw_plane, plane_area
from svmgui.gui.canvas.legends import class_legend, marks_legend
from svmgui.gui.canvas.snapshot import Snapshot
from svmgui.gui.desktop.shutdown import shut_down
from svmgui.gui.plotting.export import THEME, FigureExport
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.legend import Entry, in_rows
from svmgui.gui.plotting.plot import axis_height
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.plotting.viewport import Viewport
from svmgui.gui.state.comparing import is_comparing, second_projection
from svmgui.gui.state.frame import Frame, make_frame
from svmgui.models.fits import Fit
from svmgui.models.training import train
from svmgui.teaching.comparison import LETTERS
from svmgui.teaching.explanations import describe_model, of_failure
from svmgui.teaching.projection import AlongF, Projection, project

_LEGEND_ROW = round(1.7 * THEME.text)
_FLATTEST, _USUAL, _TALLEST = 0.55, 0.68, 1.0  # the plot's height as a share of its width


def export_snapshot(fit: Fit, content: SceneFile, ghost: Frame | None) -> Snapshot:
    """The slow part of an export, which needs no GUI thread."""
    part = fit.focused(content.view.pair)
    projection = project(content.scene, content.view, solved=bool(part and part.solution))
    if isinstance(projection, AlongF) and part:
        projection = replace(projection, f=fit.values(part))
    view = content.view.range or projection.fitted_view()
    equal, width = projection.has_equal_scales(view), plane_area(*THEME.figure_size, THEME).width()
    shape = float(np.clip(view.height / view.width, _FLATTEST, _TALLEST)) if equal else _USUAL
    viewport = Viewport.showing(view, width, round(width * shape), equal=equal)
    state = content.view

    def frame_for(seen: Projection, fit: Fit) -> Frame:
        frame = make_frame(seen, fit, state.pair, viewport, final=True, ghost=ghost)
        return frame.with_baselines(state.overlays)

    frame, scene = frame_for(projection, fit), content.scene
    if is_comparing(scene):
        second = frame_for(second_projection(projection), train(scene.dataset, scene.models[1]))
        frame = replace(frame, second=second)
    return Snapshot(projection, frame, viewport, THEME, hidden_layers=state.hidden_layers)


def plane_export(shot: Snapshot) -> FigureExport:
    """Two models stand side by side, each under its name."""
    shots = [shot]
    if second := shot.frame.second:
        projection = second.completing(second_projection(shot.projection))
        shots.append(replace(shot, projection=projection, frame=second))
    width, top = THEME.figure_size[0], _LEGEND_ROW if second else 0
    area = plane_area(*THEME.figure_size, THEME).translated(0, top)
    area.setHeight(shot.viewport.height)
    rows = in_rows(THEME, class_legend(shot.scene, THEME), area.width())
    if caption := shot.projection.statement:
        rows.append([Entry(None, plain_text(caption, THEME.small_text, most=area.width()))])
    foot = round(area.bottom()) + axis_height(THEME) + 4

    def draw(figure: Figure) -> None:
        for k, each in enumerate(shots):
            plot = figure.add_plot(area.translated(k * width, 0))
            plot.show_box(*shot.viewport.corners)
            draw_plane(figure, plot, each, _heading(each, area.width()))
            if second:
                name = f"{LETTERS[k]}: {describe_model(each.scene.model, 3)}"
                title = plain_text(name, THEME.text, bold=True, most=area.width())
                figure.add_overlay().text(title, (plot.area.left(), 0.6 * top), THEME.ink)
        middle = area.center().x() + width * (len(shots) - 1) / 2
        for k, row in enumerate(rows):
            figure.add_legend(row, middle, foot + _LEGEND_ROW * (k + 0.4), 0.5)

    size = QSize(width * len(shots), foot + _LEGEND_ROW * len(rows))
    return FigureExport(size, draw, hidden_layers=shot.hidden_layers)


def _heading(shot: Snapshot, width: float) -> list[Entry]:
    """What the marks mean, or else why there is no solution."""
    if not ((fit := shot.frame.fit) and shot.frame.failed):
        return marks_legend(shot)
    return [Entry(None, plain_text(of_failure(fit, fit.failure).headline, THEME.text, most=width))]


def figure_without_window(fit: Fit, content: SceneFile, suffix: str, dpi: int) -> bytes:
    """For the command line. Plots and fonts need an application, but it needs no display."""
    if QApplication.instance() is None:
        QApplication(["svmgui", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
        atexit.register(shut_down)  # not sooner, since more figures may follow
    shot = export_snapshot(fit, content, None)
    encoded = plane_export(shot).encoded(suffix, dpi)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as no event loop runs
    return encoded
