"""The plane as a figure for slides and papers, with a legend of the classes under it."""

import sys
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QApplication

from svmgui.formats.scene_file import SceneFile
from svmgui.gui.canvas.figure import draw_plane, plane_area
from svmgui.gui.canvas.legends import class_legend, marks_legend
from svmgui.gui.canvas.snapshot import Snapshot
from svmgui.gui.plotting.export import THEME, FigureExport
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.legend import Entry, in_rows
from svmgui.gui.plotting.plot import axis_height
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.plotting.viewport import Viewport
from svmgui.gui.state.frame import Frame, make_frame
from svmgui.models.fits import Fit
from svmgui.teaching.explanations import of_failure
from svmgui.teaching.projection import AlongF, project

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
    frame = make_frame(projection, fit, content.view.pair, viewport, final=True, ghost=ghost)
    return Snapshot(projection, frame, viewport, THEME)


def plane_export(shot: Snapshot, hidden_layers: frozenset[str]) -> FigureExport:
    area, frame = plane_area(*THEME.figure_size, THEME), shot.frame
    area.setHeight(shot.viewport.height)
    rows = in_rows(THEME, class_legend(shot.scene, THEME), area.width())
    if caption := shot.projection.statement:
        rows.append([Entry(None, plain_text(caption, THEME.small_text, most=area.width()))])
    foot = round(area.bottom()) + axis_height(THEME) + 4
    heading = marks_legend(shot, hidden_layers)
    if frame.failed and frame.fit:
        headline = of_failure(frame.fit, frame.fit.failure).headline
        heading = [Entry(None, plain_text(headline, THEME.text, most=area.width()))]

    def draw(figure: Figure) -> None:
        plot = figure.add_plot(area)
        plot.show_box(*shot.viewport.corners)
        draw_plane(figure, plot, shot, heading)
        for k, row in enumerate(rows):
            figure.add_legend(row, area.center().x(), foot + _LEGEND_ROW * (k + 0.4), 0.5)

    size = QSize(THEME.figure_size[0], foot + _LEGEND_ROW * len(rows))
    return FigureExport(size, draw, hidden_layers=hidden_layers)


def figure_without_window(fit: Fit, content: SceneFile, suffix: str, dpi: int) -> bytes:
    """For the command line. Plots and fonts need an application, but it needs no display."""
    if QApplication.instance() is None:
        QApplication(["svmgui", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    shot = export_snapshot(fit, content, None)
    encoded = plane_export(shot, content.view.hidden_layers).encoded(suffix, dpi)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as no event loop runs
    return encoded
