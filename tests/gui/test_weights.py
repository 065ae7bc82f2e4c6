"""Weights of points and of classes, and the controls that a kernel declares."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from svmgui.core.kernels import KERNELS
from svmgui.gui.panels.multipliers.rows import Field
from svmgui.view import View
from tests.gui.test_classroom import clipped
from tests.gui.user import LEFT, PLAIN
from tests.scenes import blobs, scene

OVERLAPPING = scene([[0, 0], [1, 0], [0.5, 0], [3, 2], [-2, 2]], [1, -1, -1, -1, 1], C=0.5)


def column(user, field):
    """By the number of the point."""
    lines = user.table.lines
    return {lines.id_at(k): lines.index(k, field).data() for k in range(lines.rowCount())}


def test_a_typed_weight_gives_the_point_its_own_cap_and_a_larger_marker(user):
    user.show(OVERLAPPING, View(0.5, 1, 7, 5))
    assert user.table.isColumnHidden(Field.WEIGHT)
    assert user.table.isColumnHidden(Field.CAP)
    user.menu("Type Weights in the Table")
    line = list(column(user, Field.NUMBER)).index(1)
    QTest.mouseClick(user.table.viewport(), LEFT, PLAIN, user.cell(line, Field.WEIGHT))
    user.key("3")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    user.wait(lambda: user.scene.dataset.is_weighted)
    user.assert_shows_a_fresh_solve()
    assert column(user, Field.CAP) == {1: "1.5", 2: "0.5", 3: "0.5", 4: "0.5", 5: "0.5"}
    assert not user.table.isColumnHidden(Field.CAP)
    assert column(user, Field.ALPHA)[3] == "Cᵢ = 0.5"
    radii = user.canvas.snapshot().marker_radii
    assert (radii[0] / radii[1]) ** 2 == pytest.approx(3, rel=0.1)
    user.key("Ctrl+Z")
    assert user.scene is OVERLAPPING


def test_keys_change_the_weights_of_the_selection_and_a_negative_one_is_refused(user):
    user.show(OVERLAPPING)
    user.view.select([1, 2])
    for keys in ("Shift+W", "Shift+W", "W"):
        user.key(keys)
    user.table.lines.set_value(3, Field.WEIGHT, -1)
    assert "must be from 0" in user.window.workspace.status.message.text()
    user.settle()
    assert column(user, Field.WEIGHT) == {1: "2", 2: "2", 3: "1", 4: "1", 5: "1"}
    user.menu("Reset All Weights")
    user.settle()
    assert user.table.isColumnHidden(Field.WEIGHT)


def test_class_weights_are_typed_or_balanced_and_follow_a_new_name(user):
    def weigh(dialog):
        dialog.weights[0].setFocus()
        dialog.weights[0].setText("4")  # and not yet entered
        dialog.names[0].setText("ill")
        user.push("OK", dialog)

    def balance(dialog):
        dialog.balanced.click()
        assert [field.text() for field in dialog.weights] == ["1.25", "0.8333"]
        user.push("OK", dialog)

    user.show(OVERLAPPING)
    for fill_in, weights in ((weigh, (("ill", 4),)), (balance, "balanced")):
        user.will_answer(fill_in)
        user.push("Classes…")
        user.assert_shows_a_fresh_solve()
        assert user.scene.model.class_weight == weights
    assert column(user, Field.CAP)[1] == "0.625"
    assert user.table.isColumnHidden(Field.WEIGHT)


def test_a_column_of_weights_is_chosen_on_import(user, tmp_path, monkeypatch):
    def fill_in(dialog):
        user.wait(dialog.open_button.isEnabled)
        dialog.weights.activated.emit(dialog.weights.findText("times"))
        user.wait(dialog.open_button.isEnabled)
        assert dialog.weights.currentText() == "times"
        user.push("Open", dialog)

    (path := tmp_path / "a.csv").write_text("a,times,b,class\n1,2,3,x\n4,5,9,y\n7,0,8,y\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    user.will_answer(fill_in)
    user.key("Ctrl+O")
    user.wait(lambda: len(user.scene) == 3)
    dataset = user.scene.dataset
    assert (dataset.features, dataset.weight.tolist()) == (("a", "b"), [2, 5, 0])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_kernel_gets_the_controls_that_it_declares_and_they_fit(user, language):
    user.session.preferences.set_language(language)
    user.settle()
    user.show(blobs("ab", spread=2))
    controls = user.window.workspace.controls
    height = controls.height()
    for kind in KERNELS.values():
        user.push(user.text(kind.title))
        for name, parameter in kind.parameters().items():
            user.type_into(user.field(parameter.symbol), "2")
            assert user.scene.model.values[name] == 2
        user.assert_shows_a_fresh_solve()
        declared = user.scene.model.parameters.values()
        fields = [field for field in controls.findChildren(QLineEdit) if field.isVisible()]
        assert len(fields) == sum(2 if each.alternative else 1 for each in declared)
        assert (user.window.size().toTuple(), controls.height()) == ((1280, 720), height)
        assert clipped(user.window) == []


def test_the_laplacian_boundary_is_drawn_and_an_export_that_cannot_express_it_says_so(user):
    user.show(blobs("ab", spread=2, kernel="laplacian"))
    frame = user.session.frame
    assert np.abs(frame.solution.decision_function(np.vstack(frame.picture.boundary))).max() < 0.01
    user.will_answer("OK")
    user.menu("libsvm model…")
    assert "Laplacian" in user.told[0]
