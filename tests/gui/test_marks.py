"""What the marks on the canvas tell somebody at the back of the room."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.dataset import Dataset, Generator
from svmgui.formats.scene_file import SceneFile, read_scene, write_scene
from svmgui.gui.canvas.export import export_snapshot, plane_export
from svmgui.gui.canvas.legends import marks_legend
from svmgui.gui.desktop.theme import LIGHT
from svmgui.gui.panels.multipliers.rows import Field
from svmgui.gui.plotting.layers import Layer
from svmgui.gui.plotting.legend import Entry
from svmgui.gui.plotting.markers import class_marker, ring
from svmgui.gui.plotting.polylines import distances_to
from svmgui.gui.plotting.text import Text, plain_text
from svmgui.gui.state.comparing import comparing
from svmgui.models.model import Model
from svmgui.models.training import train
from svmgui.scene import Scene
from svmgui.teaching.generators import generate
from svmgui.teaching.homework import variants
from svmgui.view import Overlays, View, ViewState
from tests.gui.user import PLAIN, RIGHT
from tests.scenes import blobs

MOONS = generate(Generator("moons", 0.3), 60, 1)


def snapshot_of(scene, view=ViewState()):
    return export_snapshot(train(scene.dataset, scene.model), SceneFile(scene, view), None)


@pytest.fixture
def texts_in(qapp, monkeypatch):
    """All that is written in a scene's exported figure."""
    written, draw = [], Text.draw

    def noting(text, *arguments):
        written.append("".join(run[3] for run in text.runs))
        draw(text, *arguments)

    monkeypatch.setattr(Text, "draw", noting)

    def texts_in(scene, view=ViewState()):
        written.clear()
        plane_export(snapshot_of(scene, view)).image(20)
        return list(written)

    return texts_in


@pytest.mark.parametrize("unit", [1, 1000])
def test_rings_and_bars_grow_with_alpha(user, unit):
    points = Dataset.of(np.array([[2.0, 0], [-2, 0]]) * unit, ["1", "-1"], ["x1", "x2"])
    user.show(Scene(points, (Model().tuned(hard=True),)), View(0, 0, 8 * unit, 8 * unit))

    def sizes():
        user.settle()
        return user.canvas.snapshot().ring_radii[0], user.table.lines.rows.bars[0, 0]

    ring_before, bar_before = sizes()
    user.drag([2 * unit, 0], [0, 0])
    ring_after, bar_after = sizes()
    assert user.session.frame.solution.alpha[0] * unit**2 == pytest.approx(0.5, rel=0.03)
    assert ring_after > 1.4 * ring_before
    assert bar_after == pytest.approx(2 * bar_before, rel=0.03)


def test_a_narrow_kernel_has_coloured_regions_and_islands_without_rings(qapp):
    shot = snapshot_of(MOONS.with_model(MOONS.model.tuned(gamma=100, C=10)))
    sea = shot.frame.pair.sides[shot.solution.b > 0]
    assert sum(shot.islands) > 3
    assert not shot.ring_radii.any()
    for line in shot.picture.boundary:
        f = shot.solution.decision_function([line[line[:, 0].argmin()] + (0.01, 0)])[0]
        assert shot.picture.label_within(line) == shot.frame.pair.sides[int(f > 0)]
    image = plane_export(replace(shot, hidden_layers=frozenset({"grid"}))).image(96)
    colour, ink = QColor(image.pixel(80, image.height() // 2 + 130)), QColor(LIGHT.classes[sea])
    assert colour.hsvSaturationF() > 0.07
    assert abs(colour.hue() - ink.hue()) < 8


def test_a_legend_keeps_its_markers_clear_of_its_text(qapp):
    text = plain_text("class", 30)
    heavy = ring(LIGHT, 0, 16, 3, capped=True)
    assert heavy.extent > 16 + LIGHT.thin_line
    for marker in (heavy, *(class_marker(LIGHT, label, 16) for label in range(10))):
        assert Entry(marker, text).width - text.width - 2 * marker.extent > 10


def test_with_a_kernel_the_width_is_in_feature_space(texts_in):
    assert "in feature space" not in texts_in(MOONS.with_model(Model()))
    assert "in feature space" in texts_in(MOONS)


def test_without_the_multipliers_a_figure_has_no_alpha_and_numbers_its_points(texts_in):
    scene = generate(Generator("blobs", 0.8), 12, 1)
    assert any("α" in text for text in texts_in(scene))
    texts = texts_in(scene, ViewState(hidden_layers=frozenset({"rings", "labels"})))
    assert not any("α" in text for text in texts)
    assert {"10", "11", "12"} <= set(texts)


def test_a_figure_shows_both_models_and_the_baselines(texts_in):
    view = ViewState(overlays=Overlays(perceptron=True, logistic=True))
    texts = texts_in(comparing(MOONS, True), view)
    assert [text[:2] for text in texts if text[1:2] == ":"] == ["A:", "B:"]
    assert sum(text.startswith("f(x) =") for text in texts) == 2
    assert texts.count("perceptron") == texts.count("logistic regression") == 2


def test_the_baselines_are_saved_with_the_scene(user):
    view = ViewState(overlays=Overlays(True, True, order=2, step=1), panel=False)
    saved = read_scene(write_scene(SceneFile(MOONS, view)))
    user.window.files.show(saved, "saved")
    user.settle()
    assert replace(user.view.capture(), range=None) == view
    assert user.session.frame.baselines.step == 1
    assert len(marks_legend(user.canvas.snapshot())) >= 4


def test_on_a_projector_the_column_of_slacks_goes_with_their_layer(user):
    user.show(MOONS)
    user.window.set_projector(True)
    user.settle()
    assert not user.table.isColumnHidden(Field.SLACK)
    user.menu("Slacks")
    assert user.table.isColumnHidden(Field.SLACK)


def test_the_formula_copies_as_latex(user):
    user.menu("Li Hang, example 7.2")
    user.settle()
    QTest.mouseClick(user.canvas.viewport(), RIGHT, PLAIN, QPoint(400, 10))
    (menu := QApplication.activePopupWidget()).actions()[0].trigger()
    menu.close()
    text = QApplication.clipboard().text().replace(" ", "")
    assert r"f(\mathbf{x})=" in text
    assert "x_{2}-2" in text


@pytest.mark.parametrize("is_proof", [True, False], ids=["hulls", "guess"])
def test_no_line_runs_through_a_number(user, monkeypatch, is_proof):
    if is_proof:
        user.show(blobs("ab", spread=3, hard=True))
    else:
        exercise = variants(1, seed=3)[0].scene()
        user.show(replace(exercise, exercise=replace(exercise.exercise, guess=((4, 7), (5, 5)))))
    lines, numbers = [], {}
    for method in ("curves", "dashes"):
        monkeypatch.setattr(Layer, method, lambda _layer, drawn, *_style: lines.extend(drawn))
    monkeypatch.setattr(
        Layer,
        "text",
        lambda _layer, text, at, *_style, **_shift: numbers.update({text.runs[0][3]: at}),
    )
    user.canvas.redraw()
    user.canvas.drawn_figure()
    assert sorted(map(int, numbers)) == ([5, 7, 14, 22] if is_proof else [1, 2, 3, 4, 5])
    assert len(lines) == (2 if is_proof else 3)
    centres = np.array([*numbers.values()])
    assert min(distances_to(centres, line[:2]).min() for line in lines) > 7
