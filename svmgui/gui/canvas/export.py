"""The plane as a figure for slides and papers, with a legend of the classes under it."""

import sys
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QApplication

from svmgui.formats.scene_file import SceneFile
from svmgui.gui.canvas.figure import class_legend, draw_plane, marks_legend, plane_area
from svmgui.gui.canvas.snapshot import Snapshot
from svmgui.gui.plotting.export import THEME, FigureExport
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.legend import Entry, legend_width
from svmgui.gui.plotting.plot import axis_height
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.plotting.viewport import Viewport
from svmgui.gui.state.frame import Frame, make_frame
from svmgui.models.one_vs_one import Classifier
from svmgui.teaching.explanations import of_failure
from svmgui.teaching.projection import Margin, project

_LEGEND_ROW = round(1.7 * THEME.text)
_FLATTEST, _USUAL, _TALLEST = 0.55, 0.68, 1.0  # the plot's height as a share of its width


def export_snapshot(classifier: Classifier, content: SceneFile, ghost: Frame | None) -> Snapshot:
    """The slow part of an export, which needs no GUI thread."""
    pair = classifier.focused(content.view.pair)
    projection = project(content.scene, content.view, solved=bool(pair and pair.solution))
    if isinstance(projection, Margin) and pair:
        projection = replace(projection, f=classifier.values(pair))
    view = content.view.range or projection.fitted_view()
    equal, width = projection.has_equal_scales(view), plane_area(*THEME.figure_size, THEME).width()
    shape = float(np.clip(view.height / view.width, _FLATTEST, _TALLEST)) if equal else _USUAL
    viewport = Viewport.showing(view, width, round(width * shape), equal=equal)
    frame = make_frame(projection, classifier, content.view.pair, viewport, final=True, ghost=ghost)
    return Snapshot(projection, frame, viewport, THEME)


def plane_export(shot: Snapshot, hidden_layers: frozenset[str]) -> FigureExport:
    area, frame = plane_area(*THEME.figure_size, THEME), shot.frame
    area.setHeight(shot.viewport.height)
    rows = _in_rows(class_legend(shot.scene, THEME), area.width())
    if caption := shot.projection.statement:
        rows.append([Entry(None, plain_text(caption, THEME.small_text, most=area.width()))])
    foot = round(area.bottom()) + axis_height(THEME) + 4
    heading = marks_legend(shot, hidden_layers)
    if frame.failed and frame.classifier:
        headline = of_failure(frame.classifier, frame.classifier.failure).headline
        heading = [Entry(None, plain_text(headline, THEME.text, most=area.width()))]

    def draw(figure: Figure) -> None:
        plot = figure.add_plot(area)
        plot.show_box(*shot.viewport.corners)
        draw_plane(figure, plot, shot, heading)
        for k, row in enumerate(rows):
            figure.add_legend(row, area.center().x(), foot + _LEGEND_ROW * (k + 0.4), 0.5)

    size = QSize(THEME.figure_size[0], foot + _LEGEND_ROW * len(rows))
    return FigureExport(size, draw, hidden_layers=hidden_layers)


def figure_without_window(
    classifier: Classifier, content: SceneFile, suffix: str, dpi: int
) -> bytes:
    """For the command line. Plots and fonts need an application, but it needs no display."""
    if QApplication.instance() is None:
        QApplication(["svmgui", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    shot = export_snapshot(classifier, content, None)
    encoded = plane_export(shot, content.view.hidden_layers).encoded(suffix, dpi)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as no event loop runs
    return encoded


def _in_rows(entries: list[Entry], width: float) -> list[list[Entry]]:
    rows: list[list[Entry]] = [[]]
    for entry in entries:
        if legend_width(THEME, [*rows[-1], entry]) > width:
            rows.append([])
        rows[-1].append(entry)
    return rows
