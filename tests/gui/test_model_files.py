"""Importing, saving and exporting with the models other than the C-SVM."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from svmgui.dataset import Split
from svmgui.formats.reading import Choices, read_text
from svmgui.formats.reading.draft import draft
from svmgui.formats.writing import EXPORTS
from tests.gui.test_model_panels import OTHERS, choose, line
from tests.scenes import blobs, li_hang


def importing(user, steps):
    def fill_in(dialog):
        for step in (*steps, lambda _dialog: user.push("Open", dialog)):
            user.wait(lambda: not dialog.worker.busy)
            step(dialog)

    user.will_answer(fill_in)


def test_a_table_of_classes_is_imported_as_a_regression(user, tmp_path):
    path = tmp_path / "melons.csv"
    path.write_text("density,sugar,good\n.7,.46,1\n.77,.37,1\n.66,.09,0\n.24,.26,0\n")
    importing(user, [lambda dialog: choose(dialog.read_as, "A regression")])
    user.window.files.open(path, always_ask=True)
    user.wait(lambda: len(user.scene) == 4)
    assert (user.scene.model.svm.name, user.scene.dataset.features) == ("svr", ("density",))
    assert user.scene.dataset.t.tolist() == [0.46, 0.37, 0.09, 0.26]


@pytest.mark.parametrize(
    ("answer", "name", "features"),
    [
        ("Predict a number (regression)", "svr", 2),
        ("There are no labels (one-class)", "one-class", 3),
    ],
)
def test_a_file_without_classes_offers_the_other_models(user, tmp_path, answer, name, features):
    path = tmp_path / "numbers.csv"
    np.savetxt(path, np.random.default_rng(0).normal(size=(30, 3)), delimiter=",")
    importing(user, [lambda dialog: user.push(answer, dialog)])
    user.window.files.open(path)
    user.wait(lambda: len(user.scene) == 30)
    user.settle()
    assert (user.scene.model.svm.name, len(user.scene.dataset.features)) == (name, features)
    assert user.session.frame.fit.status == "optimal"


def test_a_possible_identifier_starts_unticked():
    rows = (f"{900 + k * k * 7},{k % 7 / 4},{k % 5 / 4},{k % 3 / 4},{k % 2}" for k in range(40))
    found = draft(read_text("\n".join(rows)), Choices())
    assert (bool(found.answers), found.features) == (True, (1, 2, 3))


@pytest.mark.parametrize("name", OTHERS)
def test_each_model_is_saved_opened_and_exported(user, name, tmp_path, monkeypatch):
    def target(_parent, _title, _suggestion, kinds):
        return str(tmp_path / ("out" + kinds.split("*")[-1].rstrip(")"))), ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", target)
    user.show(state := blobs("ab", spread=2, kernel="rbf").with_svm(name))
    files, exports = user.window.files, user.window.exports
    for suffix in EXPORTS:
        exports.export_text(suffix)
    exports.export_figure(".svg")
    user.wait(lambda: not exports.busy)
    assert all((tmp_path / f"out{suffix}").stat().st_size for suffix in (*EXPORTS, ".svg"))
    assert files.save_as()
    path = user.document.source.path
    user.show(li_hang())
    files.open(path)
    user.wait(lambda: user.scene.same_as(state))


def test_pasted_rows_without_a_target_are_offered_for_predicting(user):
    user.show(line())
    QApplication.clipboard().setText("4\n-1\n2.5")
    user.will_answer("Predict Them")
    user.window.files.paste()
    user.wait(lambda: int(user.scene.dataset.rows_for(Split.UNLABELLED).sum()) == 3)


@pytest.mark.parametrize("name", ["svr", "one-class"])
def test_test_points_without_classes_are_loaded(user, name, tmp_path, monkeypatch):
    (path := tmp_path / "test.csv").write_text("x1,x2\n4,2.5\n-1,0.25\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_arguments: (str(path), ""))
    user.show(line().with_svm(name))
    user.window.files.load_points(Split.TEST)
    user.wait(lambda: len(user.scene) == 5)
    dataset = user.scene.dataset
    assert dataset.coordinates[dataset.is_test].tolist() == [[4, 2.5], [-1, 0.25]]
