"""The canvas with more or fewer features than two, and with features of unlike units."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from svmgui.formats.scene_file import SceneFile, write_scene
from svmgui.gui.canvas.export import export_snapshot, figure_without_window
from svmgui.gui.state.source import Source
from svmgui.view import ViewState
from tests.gui.audit import assert_nothing_is_stale
from tests.gui.user import LEFT, PLAIN, RIGHT
from tests.scenes import scene, train


def cloud(names="ab", features=5, **model):
    rng = np.random.default_rng(3)
    X = rng.normal(size=(20 * len(names), features))
    X += 1.1 * rng.normal(size=(len(names), features))[np.arange(len(X)) % len(names)]
    return scene((X * 3.0 ** np.arange(features) + 50).round(2), names * 20, **model).standardised()


def lone_row(user):
    """The point that is furthest from any other on the screen."""
    pixels = user.canvas.snapshot().pixels
    return int(np.sort(np.hypot(*(pixels[:, None] - pixels).T))[:, 1].argmax())


def test_the_opening_screen_has_none_of_it(user):
    workspace = user.window.workspace
    extras = (workspace.projection_bar, workspace.brush_bar, workspace.caption, user.canvas.banner)
    assert not any(each.isVisible() for each in (*extras, workspace.controls.standardise))


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "laplacian"])
def test_two_classes_open_on_the_margin_with_each_point_at_its_f(user, kernel):
    user.show(made := cloud(kernel=kernel))
    assert user.window.workspace.projection_bar.features.text() == "5 features, standardised"
    shot = user.canvas.snapshot()
    assert shot.projection.places[:, 0] == pytest.approx(train(made).decide(made.dataset.X)[0])
    assert shot.visible.all()
    assert np.concatenate(shot.picture.boundary)[:, 0] == pytest.approx(0, abs=1e-9)
    assert_nothing_is_stale(user)


def test_the_margin_view_says_why_points_stay_put(user):
    user.show(made := cloud())
    place = user.view.projection.places[lone_row(user)]
    user.drag(place, place + 0.5)
    user.key("Left")
    user.key("A")
    assert user.scene is made
    assert "another view" in user.window.workspace.status.message.text()
    user.key("Del")
    user.settle()
    assert len(user.scene) == len(made) - 1


def test_a_slider_moves_points_only_sideways_and_the_view_follows_at_its_release(user):
    user.show(cloud(C=0.001))
    slider, viewport, before = user.field("C", QSlider), user.view.viewport, user.view.projection
    QTest.mousePress(slider, LEFT, PLAIN, slider.rect().center())
    user.settle()
    assert user.view.viewport == viewport
    assert not user.canvas.snapshot().visible.all()
    assert np.array_equal(user.view.projection.places[:, 1], before.places[:, 1])
    QTest.mouseRelease(slider, LEFT, PLAIN, slider.rect().center())
    user.settle()
    assert user.canvas.snapshot().visible.all()


def test_two_features_are_chosen_and_edited_in_the_user_s_units(user):
    user.window.resize(1280, 1000)  # so that a pixel is well within the tolerance below
    user.show(made := cloud(kernel="rbf"))
    user.push("Two features")
    QTest.keyClick(user.window.workspace.projection_bar.axes[1], Qt.Key.Key_End)
    user.settle()
    assert user.view.coordinates == (0, 4)
    assert "3 other features are at their means" in user.window.workspace.caption.text()
    X, row = made.dataset.X, lone_row(user)
    assert user.canvas.drawn_figure().plots[0].y_axis.range[1] > X[:, 4].max() > 100

    user.drag(made.points[row, [0, 4]], [0, 0])
    moved = user.scene.dataset.X[row]
    assert moved[[0, 4]] == pytest.approx(X.mean(axis=0)[[0, 4]], rel=0.03)
    assert moved[1:4].tolist() == X[row, 1:4].tolist()
    assert f"through point {row + 1}" in user.window.workspace.caption.text()
    user.key("Esc")
    user.click(made.points[row, [0, 4]])
    assert user.scene.dataset.X[-1, 1:4] == pytest.approx(X.mean(axis=0)[1:4])
    assert_nothing_is_stale(user)


def test_a_drag_among_components_moves_no_other_point(user):
    user.show(cloud())
    user.push("Principal components")
    user.settle()
    row, before = lone_row(user), user.canvas.snapshot().pixels
    user.drag(user.view.projection.places[row], [0.5, -1])
    user.settle()
    after = user.canvas.snapshot().pixels
    assert user.view.projection.places[row] == pytest.approx([0.5, -1], abs=0.03)
    assert np.delete(after, row, 0) == pytest.approx(np.delete(before, row, 0))


def test_errors_on_a_slice_are_those_of_the_whole_model(user):
    user.show(made := cloud(C=0.01))
    user.push("Two features")
    user.settle()
    wrong = np.flatnonzero(train(made).predict(made.dataset.X) != made.dataset.target)
    assert wrong.size
    assert user.canvas.snapshot().misclassified.tolist() == wrong.tolist()


def test_three_classes_open_on_components_and_a_pair_on_its_margin(user):
    user.show(cloud("abc"))
    assert (user.view.projection.name, user.session.frame.voting) == ("components", True)
    user.push("Margin")
    user.settle()
    assert (user.view.projection.name, user.view.pair) == ("margin", {0, 1})
    user.window.workspace.toolbar.pairs.activated.emit(0)
    assert_nothing_is_stale(user)
    assert user.view.projection.name == "components"


def test_a_class_of_no_weight_leaves_a_margin_between_the_other_two(user):
    user.show(cloud("abc", class_weight=(("b", 0.0),)))
    user.view.set_pair(frozenset({0, 1}))
    assert_nothing_is_stale(user)
    assert user.view.projection.sides == {0, 2}


def test_points_stay_in_view_without_a_solution_and_with_the_answer_hidden(user):
    tangled = scene(cloud(features=3).dataset.X, "aabb" * 10)
    user.show(tangled)
    for key, name in (("M", "components"), ("M", "margin"), ("H", "components"), ("H", "margin")):
        user.key(key)
        user.settle()
        assert user.view.projection.name == name
        assert user.canvas.snapshot().visible.all()


def test_switching_features_off_leads_to_the_plane_and_to_the_line(user):
    user.show(cloud(kernel="poly"))
    bar = user.window.workspace.projection_bar
    for kept in ([1, 3], [3]):
        user.document.edit(user.scene.switched(kept), "Change Features")
        assert_nothing_is_stale(user)
        assert bar.features.text() == f"{len(kept)} of 5 features, standardised"
        assert (bar.features.isVisible(), bar.views.isVisible()) == (True, False)
    user.will_answer("Cancel")
    user.push(bar.features.text())
    user.key("Ctrl+Z")
    user.key("Ctrl+Z")
    assert_nothing_is_stale(user)
    assert user.view.projection.name == "margin"


def test_a_saved_scene_keeps_its_projection(user, tmp_path):
    state = ViewState(projection="features", axes=(4, 2))
    user.session.open(SceneFile(made := cloud(), state), Source("", None, made), "Open")
    user.key("+")
    user.settle()
    (path := tmp_path / "a.svm.json").write_text(write_scene(user.session.content), "utf-8")
    pixels = user.canvas.snapshot().pixels
    user.menu("New")
    user.window.files.open(path)
    user.settle()
    assert user.view.coordinates == (4, 2)
    assert user.canvas.snapshot().pixels == pytest.approx(pixels)


def test_unlike_units_fill_the_canvas_and_standardising_is_a_switch(user):
    X = cloud(features=2).dataset.X * (1, 300)
    user.show(scene(X, "ab" * 20))
    assert (np.ptp(user.canvas.snapshot().pixels, axis=0) > 0.8 * user.view.viewport.size).all()
    user.window.workspace.controls.standardise.click()
    user.settle()
    across, up = user.view.viewport.scale
    assert across == pytest.approx(up)
    assert np.array_equal(user.scene.dataset.X, X)
    user.click([0.01, 2.6])
    assert user.scene.dataset.X[-1] == pytest.approx(X.mean(0) + (0, 2.6) * X.std(0), rel=0.01)


def test_one_feature_is_clicked_and_dragged_along_a_line_under_f(user):
    user.menu("New on a Line")
    user.key("S")
    user.click([1, 2])
    user.click([-3, -1], RIGHT)
    user.drag([1, 0], [3, 2])
    user.assert_shows_a_fresh_solve()
    assert user.scene.dataset.X.tolist() == [[3], [-3]]
    picture = user.session.frame.picture
    x, f = picture.curve[0].T
    assert f == pytest.approx(x / 3)
    assert picture.margins[0][0][:, 0] == pytest.approx(3)
    assert user.colour_at([1.5, 0.5]).lightness() < 150


@pytest.mark.parametrize("names", ["ab", "abc"])
@pytest.mark.parametrize(
    ("features", "name"), [(1, None), (5, None), (5, "features"), (5, "components")]
)
def test_a_figure_is_exported_with_any_number_of_features(qapp, names, features, name):
    content = SceneFile(made := cloud(names, features, kernel="poly"), ViewState(projection=name))
    shot = export_snapshot(train(made), content, None)
    assert shot.visible.all()
    assert shot.picture.boundary
    bare = replace(content, view=replace(content.view, hidden_layers=frozenset({"points"})))
    images = [figure_without_window(train(made), each, ".png", 96) for each in (content, bare)]
    assert QImage.fromData(images[0]).width() == 800
    assert images[0] != images[1]
