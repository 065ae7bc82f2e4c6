"""The plots are pyqtgraph's, whether on the screen or in a file."""

import re

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from svmgui.formats.scene_file import SceneFile
from svmgui.gui.canvas.export import figure_without_window
from svmgui.gui.desktop.theme import LIGHT
from tests.scenes import blobs, li_hang, scene, train

PENGUINS = scene([[39, 3700], [41, 3300], [46, 5200], [50, 5700]], "aabb")


def tick_texts(user, axis):
    user.canvas.grab()
    return [text.runs[0][3] for text, _x, _y in axis.picture]


def test_the_canvas_is_a_plot_item_whose_view_box_keeps_the_range(user):
    user.canvas.grab()
    items = user.canvas.scene().items()
    for kind in (pg.PlotItem, pg.ViewBox, pg.AxisItem, pg.LegendItem, pg.ImageItem):
        assert any(isinstance(item, kind) and item.isVisible() for item in items), kind
    user.canvas.plot.setRange(xRange=(10, 20), yRange=(10, 20), padding=0)
    user.settle()
    assert user.session.frame.picture.xs.mean() == pytest.approx(15)
    assert "16" in tick_texts(user, user.canvas.plot.x_axis)


def test_ticks_count_from_a_round_number_far_from_the_origin(user):
    user.show(scene(li_hang().dataset.X * 1e-3 + 5e6, [1, 1, -1]))
    assert {"0.001", "0.002", "0.003"} <= set(tick_texts(user, user.canvas.plot.y_axis))


def test_axes_and_snapping_are_in_the_users_units_when_the_model_standardises(user):
    user.show(PENGUINS.standardised())
    assert {"40", "50"} <= set(tick_texts(user, user.canvas.plot.x_axis))
    assert {"4000", "5000"} <= set(tick_texts(user, user.canvas.plot.y_axis))
    user.key("S")
    scaling = user.scene.model.scaling
    user.click((np.array([44.1, 4020]) - scaling.mean) / scaling.deviation)
    assert user.scene.dataset.X[-1].tolist() == [44, 4000]


def test_an_svg_has_no_fonts_and_clips_only_what_lies_in_the_plot(qapp):
    svg = figure_without_window(train(made := blobs("abc")), SceneFile(made), ".svg", 96).decode()
    assert "<text" not in svg
    filled = re.findall(r'(<g clip-path="[^>]*>)?<g fill="(#\w+)"[^>]*>\s*<path', svg)
    clipped = {colour for clip, colour in filled if clip}
    assert LIGHT.classes[0] in clipped
    assert LIGHT.muted in {colour for _clip, colour in filled} - clipped  # ticks and legends


def test_exports_and_redrawing_leave_nothing_behind(user):
    def holdings():
        for state in (blobs("abc"), blobs("ab", spread=2).held_out(0.3, 0), li_hang()):
            user.show(state)
            user.canvas.grab()
            figure_without_window(train(state), SceneFile(state), ".png", 50)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return len(QApplication.allWidgets()), len(user.canvas.scene().items())

    assert holdings() == holdings()
