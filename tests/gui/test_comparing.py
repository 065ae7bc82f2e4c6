"""Two models side by side, and the other classifiers that can be laid over them."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from svmgui.formats.scene_file import read_scene, write_scene
from svmgui.view import View
from tests.gui.audit import assert_nothing_is_stale
from tests.gui.test_classroom import clipped
from tests.gui.user import LEFT, PLAIN
from tests.scenes import scene


@pytest.fixture
def second(user):
    """The canvas of model B, beside a linear model A."""
    user.show(scene([[3, 3], [4, 3], [1, 1], [0, 2]], "bbaa"), View(2, 2, 8, 8))
    user.key("D")
    user.settle()
    QTest.qWait(0)
    return user.window.workspace.canvases.second


def test_both_models_follow_a_drag_on_either_canvas(user, second):
    start, end = user.pixel([3, 3]), user.pixel([2, 4])
    QTest.mousePress(second.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(second.viewport(), end)
    QTest.mouseRelease(second.viewport(), LEFT, PLAIN, end)
    assert user.scene.dataset.X[0] == pytest.approx([2, 4], abs=0.1)
    user.drag([1, 1], [1, 0])
    user.key("+")
    assert_nothing_is_stale(user)
    assert second.snapshot().selection == user.canvas.snapshot().selection == {3}
    assert clipped(user.window) == []


def test_each_model_has_its_own_controls_and_both_are_saved(user, second):
    workspace = user.window.workspace
    user.push("Polynomial", workspace.second_controls)
    user.type_into(user.field("C", within=workspace.second_controls), "7")
    assert [(m.kernel.name, m.svm.C) for m in user.scene.models] == [("linear", 1), ("poly", 7)]
    assert workspace.canvases.titles[1].text() == "B: C-SVM · Polynomial"
    user.menu("Standardise")
    assert user.scene.models[1].scaling == user.scene.model.scaling is not None
    assert read_scene(write_scene(user.session.content)).scene.models == user.scene.models
    user.menu("ε-regression")
    assert [model.svm.name for model in user.scene.models] == ["svr", "svr"]
    assert_nothing_is_stale(user)
    user.key("D")
    assert_nothing_is_stale(user)
    assert not workspace.second_controls.isVisible()


def test_a_fix_offered_for_model_b_leaves_model_a_alone(user, second):
    first = user.scene.model
    user.push("Formula", controls := user.window.workspace.second_controls)
    user.type_into(controls.typed.field, "-dot")
    user.settle()
    assert user.canvas.banner.isHidden()
    user.push("Use the RBF kernel", second)
    assert (user.scene.model, user.scene.models[1].kernel.name) == (first, "rbf")


def test_the_perceptron_steps_through_li_hangs_example(user):
    user.show(scene([[3, 3], [4, 3], [1, 1]], "bba"), View(2, 2, 8, 8))
    user.menu("Show the Perceptron")
    bar = user.window.workspace.perceptron_bar

    def line_after(button):
        user.settle()
        user.push(button)
        user.settle()
        line = user.session.frame.baselines.perceptron
        return [*line.w, line.b]

    assert line_after("Restart") == [3, 3, 1]
    assert bar.progress.text() == "Update 1 of 7. The marked point is next."
    assert user.canvas.snapshot().mistaken.tolist() == [2]
    assert line_after("Next update") == [2, 2, 0]
    assert line_after("Finish") == [1, 1, -3]
    assert any(line_after("Another order") != [1, 1, -3] for _try in range(5))


def test_logistic_regression_is_drawn_where_its_f_is_zero(user):
    user.show(scene([[3, 3], [4, 3], [1, 1], [-2, 0]], "bbaa"), View(2, 2, 8, 8))
    user.menu("Show Logistic Regression")
    user.settle()
    line = user.session.frame.baselines.logistic
    place = np.array([-line.b - 4.5 * line.w[1], 4.5 * line.w[0]]) / line.w[0]
    drawn = user.colour_at(place)
    user.menu("Show Logistic Regression")
    user.settle()
    assert drawn.lightness() < user.colour_at(place).lightness() - 30
