"""Regression, the ν-SVM, the one-class SVM and typed kernels, on the canvas and in its bar."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from svmgui.core.formula_kernels import ALL_KERNELS, Formula, Sigmoid
from svmgui.formats.examples import further_examples
from svmgui.gui.canvas.export import figure_without_window
from svmgui.gui.canvas.legends import marks_legend
from svmgui.gui.plotting.legend import Legend
from svmgui.models.model import SVMS
from svmgui.models.training import train
from svmgui.teaching.projection import Graph, Margin, Predicted
from svmgui.view import View
from tests.gui.audit import assert_nothing_is_stale
from tests.gui.test_classroom import clipped
from tests.gui.test_drawing import given_up
from tests.gui.user import RIGHT
from tests.scenes import scene


def slope(**values):
    """Points on t = x, and one far above."""
    made = scene([[-3, -3], [-1, -1], [1, 1], [3, 3], [0, 3]], "aabbb").with_svm("svr")
    return made.with_model(made.model.tuned(**values))


def wide(svm):
    X = np.random.default_rng(0).normal(size=(40, 4))
    X[:, 3] += 2 * X[:, 0]
    return scene(X, "ab" * 20, "rbf").with_svm(svm)


def legend(user):
    texts = (entry.text for entry in marks_legend(user.canvas.snapshot()))
    return ["".join(run[-1] for run in text.runs) for text in texts]


def test_the_bar_chooses_the_model_and_shows_only_its_parameters(user):
    workspace, before = user.window.workspace, user.scene
    controls, height = workspace.controls, workspace.controls.height()
    for symbols, has_classes in ((["ν"], True), (["C", "ε"], False), (["ν"], False)):
        QTest.keyClick(controls.svm, Qt.Key.Key_Down)
        assert_nothing_is_stale(user)
        fields = [f.accessibleName() for f in controls.findChildren(QLineEdit) if f.isVisible()]
        assert (fields, controls.height()) == (symbols, height)
        assert not controls.margin.isVisible()
        assert workspace.toolbar.classes.isVisible() == has_classes
    user.menu("C-SVM")
    assert user.scene.dataset.same_as(before.dataset)
    assert user.scene.model.svm == before.model.svm


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_controls_of_every_model_and_kernel_fit(user, language):
    user.session.preferences.set_language(language)
    user.settle()
    user.show(wide("c-svc"))
    for svm in SVMS.values():
        for kernel in ALL_KERNELS.values():
            user.menu(user.text(svm.title))
            user.menu(user.text(kernel.title))
            user.settle()
            assert user.window.size().toTuple() == (1280, 720)
            assert clipped(user.window) == [], (svm.name, kernel.name)


def test_a_regression_takes_clicks_and_drags_of_x_and_t(user):
    user.show(slope(), View(0, 0, 12, 12))
    user.click([4, -2])
    user.drag([0, 3], [-2, 4])
    assert user.scene.dataset.coordinates[-2:] == pytest.approx(
        np.array([[-2, 4], [4, -2]]), abs=0.1
    )
    user.click([-4, 1], RIGHT)
    assert len(user.scene) == 6
    assert_nothing_is_stale(user)
    frame = user.session.frame
    x, t = frame.picture.boundary[0].T
    assert t == pytest.approx(frame.dual.decision_function(x[:, None]))


def test_dragging_the_edge_of_the_tube_sets_epsilon_in_one_step_of_undo(user):
    user.show(slope(epsilon=0.5), View(0, 0, 12, 12))
    f = user.session.frame.dual.decision_function(np.array([[2.0]]))[0]
    user.drag([2, f - 0.5], [2, f - 1.6])
    assert user.scene.model.svm.epsilon == pytest.approx(1.6, abs=0.11)
    assert len(user.scene) == 5
    user.key("Ctrl+Z")
    user.settle()
    assert user.scene.model.svm.epsilon == 0.5
    user.click([2, f - 0.5])
    assert (len(user.scene), user.scene.model.svm.epsilon) == (6, 0.5)


def test_a_regression_on_many_features_shows_predicted_against_true(user):
    user.show(wide("svr").standardised())
    bar, fit = user.window.workspace.projection_bar, user.session.frame.fit
    assert isinstance(user.view.projection, Predicted)
    assert np.array_equal(user.view.projection.places.T, [fit.predictions, fit.dataset.t])
    user.push("One feature")
    user.settle()
    assert isinstance(user.view.projection, Graph)
    before, start = user.scene.dataset.values, user.view.projection.places[0]
    user.drag(start, start + 0.5)
    assert (user.scene.dataset.values != before)[0].tolist() == [True, False, False, True]
    QTest.keyClick(bar.target, Qt.Key.Key_Up)
    assert user.scene.dataset.response == 2
    assert_nothing_is_stale(user)


def test_nu_stands_between_its_shares_and_one_out_of_range_is_mended(user):
    points = [[0, 0], [1, 0], [0, 1], [-1, 0], [0, -1], [-1, -1], [3, 3], [4, 3]]
    user.show(scene(points, "aaaaaabb").with_svm("nu-svc"))
    user.type_into(user.field("ν"), "0.9")
    user.settle()
    assert "ν is out of range" in user.window.workspace.status.state.text()
    assert "0.5" in user.canvas.banner.headline.text() + user.canvas.banner.detail.text()
    user.push("Set ν to 0.45")
    user.settle()
    assert user.canvas.banner.isHidden()
    assert "margin errors 0.25 ≤ ν ≤ support vectors 0.5" in legend(user)
    assert any(text.startswith("equivalent C = ") for text in legend(user))


def test_a_one_class_model_encloses_the_cloud_and_crosses_the_outliers(user):
    user.menu("One-class SVM: a cloud with outliers")
    user.settle()
    frame, shot = user.session.frame, user.canvas.snapshot()
    assert np.abs(frame.dual.decision_function(np.vstack(frame.picture.boundary))).max() < 0.01
    assert shot.misclassified.size
    assert np.array_equal(shot.misclassified, np.flatnonzero(frame.fit.misfits))
    assert "outlier" in legend(user)
    user.show(wide("one-class"))
    assert isinstance(user.view.projection, Margin)
    assert_nothing_is_stale(user)


def test_a_typed_kernel_is_used_or_refused_with_the_reason(user):
    user.push("Soft")
    user.push("Formula")
    typed = user.window.workspace.controls.typed
    user.type_into(typed.field, "(dot + 1)^2")
    user.assert_shows_a_fresh_solve()
    assert (user.scene.model.kernel.text, user.session.frame.failed) == ("(dot + 1)^2", False)
    user.type_into(typed.field, "dot + (")
    assert (typed.field.text(), typed.note.property("role")) == ("dot + (", "warning")
    assert user.scene.model.kernel.text == "(dot + 1)^2"
    user.push("Sigmoid")
    user.settle()
    assert Formula(typed.field.text()).tree == Sigmoid().tree
    assert "Not a kernel" in user.window.workspace.status.state.text()
    assert user.session.frame.picture is None
    for point in user.scene.dataset.ids[user.canvas.snapshot().witnesses]:
        assert str(point) in user.canvas.banner.detail.text()
    assert user.canvas.snapshot().witnesses.size


@pytest.mark.parametrize("svm", SVMS)
def test_a_kernel_without_a_value_away_from_the_points_leaves_a_gap(user, svm):
    made = scene([[1, 1], [2, 1], [4, 5], [5, 4]], "aabb").with_svm(svm)
    user.show(made.with_model(made.model.with_formula("sqrt(x1)*sqrt(z1)")), View())
    user.hover([-2, 0])
    assert_nothing_is_stale(user)
    assert user.canvas.readout.entries() == []
    assert all(line[:, 0].min() >= 0 for line in user.session.frame.picture.boundary)


@pytest.mark.parametrize("example", further_examples(), ids=lambda example: example.title)
def test_each_further_example_opens_and_can_be_exported(user, example):
    user.menu(example.title)
    assert_nothing_is_stale(user)
    fit = train(example.scene.dataset, example.scene.model)
    assert not QImage.fromData(figure_without_window(fit, example, ".png", 96)).isNull()


def test_a_long_legend_wraps_above_the_plot_and_loses_nothing(user):
    user.key("P")
    user.menu("ν-SVM")
    user.menu("Show the Perceptron")
    user.settle()
    items = user.canvas.drawn_figure().childItems()
    rows = [item for item in items if isinstance(item, Legend) and item.isVisible()]
    assert len(rows) > 1
    assert sum(len(row.entries) for row in rows) == len(legend(user))
    assert all(row.y() < user.canvas.plot.area.top() - 8 for row in rows)
    assert "pinned: linear kernel, hard margin" in legend(user)


def test_advice_covers_neither_the_heading_nor_the_plot(user):
    user.show(given_up())
    assert user.canvas.banner.isVisible()
    assert user.canvas.banner.y() > user.canvas.plot.area.bottom()


def test_an_axis_chooser_is_wide_enough_for_a_long_name(user):
    made = wide("c-svc")
    first = replace(made.dataset.columns[0], name="worst concave points of the nucleus")
    user.show(made.with_dataset(replace(made.dataset, columns=(first, *made.dataset.columns[1:]))))
    user.push("Two features")
    user.settle()
    chooser = user.window.workspace.projection_bar.axes[0]
    QTest.qWait(20)
    assert chooser.width() > chooser.fontMetrics().horizontalAdvance(first.name)
    assert first.name in chooser.toolTip()
