from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from svmgui.formats.scene_file import read_scene
from tests.formats.test_course_files import with_a_wild_date
from tests.formats.test_roles import KINDS, SALARIES, X, table
from tests.gui.user import LEFT, PLAIN
from tests.scenes import AWKWARD_NAMES, blobs


@pytest.fixture
def picks(tmp_path, monkeypatch):
    """Says which file the user picks in the next file dialog."""

    def picks(name, text=None):
        path = tmp_path / name
        if text is not None:
            path.write_text(text, encoding="utf-8")
        for function in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, function, lambda *_: (str(path), ""))
        return path

    return picks


def test_a_plain_file_opens_at_once_and_tells_of_missing_values(user, picks):
    picks("a.csv", "age,mass,kind\n100,200,cat\n,1,cat\n130,260,dog\n")
    user.will_answer("OK")
    user.key("Ctrl+O")
    user.wait(lambda: bool(user.told))
    user.assert_shows_a_fresh_solve()
    assert user.told == ["Line 3 was left out for a missing value."]
    assert (user.scene.dataset.features, user.scene.model.svm.hard) == (("age", "mass"), False)
    assert user.canvas.snapshot().visible.all()
    assert user.session.preferences.recent_files[0].name == "a.csv"


def test_a_bad_file_leaves_the_scene_untouched(user, picks):
    picks("a.csv", "1,2,a\n3,<b>,b\n5,6,a\n")
    before = user.scene
    user.will_answer("OK")
    user.key("Ctrl+O")
    user.wait(lambda: bool(user.told))
    assert "Line 2, column 2: “<b>” is not a number" in user.told[0]
    assert user.scene is before


def test_a_file_that_is_read_meanwhile_waits_for_a_dialog_to_close(user, picks):
    def linger(dialog):
        user.wait(lambda: not user.window.files.worker.busy)
        assert len(user.scene) == 40
        dialog.reject()

    user.window.files.open(picks("a.csv", "1,2,a\n3,4,b\n"))
    user.will_answer(linger)
    user.menu("Classes…")
    user.wait(lambda: len(user.scene) == 2)


def test_the_import_dialog(user, picks):
    def fill_in(dialog):
        user.wait(dialog.open_button.isEnabled)
        dialog.features.items.item(1).setCheckState(Qt.CheckState.Unchecked)
        user.wait(dialog.open_button.isEnabled)
        dialog.classes.item(2).setCheckState(Qt.CheckState.Unchecked)
        user.wait(dialog.open_button.isEnabled)
        dialog.standardise.setChecked(True)
        user.wait(dialog.open_button.isEnabled)
        user.push("Open", dialog)

    picks("a.csv", "a,b,c,class\n1,2,3,x\n4,5,9,y\n7,8,9,z\n")
    user.will_answer(fill_in)
    user.key("Ctrl+O")
    user.wait(lambda: len(user.scene) == 2)
    assert (user.scene.dataset.features, user.scene.dataset.X.tolist()) == (
        ("a", "c"),
        [[1, 3], [4, 9]],
    )
    assert user.scene.points.tolist() == [[-1, -1], [1, 1]]


def test_the_import_dialog_asks_about_an_identifier(user, picks):
    def fill_in(dialog):
        user.wait(dialog.answers[0].isVisible)
        assert "row number or identifier" in dialog.message.text()
        assert not dialog.open_button.isEnabled()
        user.push("Leave it out", dialog)
        user.wait(dialog.open_button.isEnabled)
        assert "Column 1 was left out (identifier)" in dialog.message.text()
        user.push("Open", dialog)

    picks("a.data", table("", SALARIES, *X.T, KINDS))
    user.will_answer(fill_in)
    user.key("Ctrl+O")
    user.wait(lambda: len(user.scene) == 12)
    assert user.scene.dataset.X.tolist() == X.tolist()


def test_the_import_dialog_takes_labels_from_another_file_in_a_chosen_encoding(user, picks):
    def fill_in(dialog):
        user.wait(dialog.answers[1].isVisible)
        picks("y.txt").write_bytes(table("", "是否" * 6).encode("big5"))
        user.push("The labels are in another file", dialog)
        user.wait(lambda: not dialog.worker.busy)
        dialog.encoding.setCurrentText("Big5")
        dialog.encoding.activated.emit(dialog.encoding.currentIndex())
        user.wait(dialog.open_button.isEnabled)
        user.push("Open", dialog)

    picks("x.txt", table("", *X.T))
    user.will_answer(fill_in)
    user.key("Ctrl+O")
    user.wait(lambda: len(user.scene) == 12)
    assert (user.scene.dataset.X.tolist(), set(user.scene.dataset.classes)) == (
        X.tolist(),
        {"是", "否"},
    )


def test_no_failure_leaves_the_reader_waiting(user, picks):
    picks("a.xlsx").write_bytes(with_a_wild_date())
    user.will_answer("OK")
    user.key("Ctrl+O")
    user.wait(lambda: bool(user.told))
    assert "not a readable workbook" in user.told[0]

    def task(_watch):
        raise GeneratorExit

    outcomes, worker = [], user.window.files.worker
    for job in (task, lambda _watch: "alive"):
        worker.submit(job, outcomes.append, outcomes.append)
        user.wait(lambda: not worker.busy)
    assert list(map(str, outcomes)) == ["GeneratorExit: ", "alive"]


def test_saving_over_a_file_that_changed_meanwhile_asks_first(user, picks):
    path = picks("a.svm.json")
    user.key("Ctrl+S")
    user.key("Ctrl+O")
    user.settle()
    user.click([3, 0])
    user.key("Ctrl+S")
    path.write_text(theirs := path.read_text().replace('"C": 1.0', '"C": 2.0'))
    user.click([3, 1])
    user.will_answer("Cancel")
    user.key("Ctrl+S")
    assert (path.read_text(), user.window.isWindowModified()) == (theirs, True)
    user.will_answer("Replace")
    user.key("Ctrl+S")
    assert len(read_scene(path.read_text()).scene) == 42


def test_an_export_never_replaces_the_data_and_a_standardised_model_has_its_ranges(user, picks):
    data = picks("a.csv", "1,2,a\n3,4,b\n")
    user.key("Ctrl+O")
    user.settle()
    user.will_answer("OK")
    user.menu("Multipliers as CSV…")
    assert data.read_text() == "1,2,a\n3,4,b\n"
    user.menu("Standardise")
    picks("a.model")
    user.menu("libsvm model…")
    user.settle()
    assert data.with_suffix(".range").read_text() == "x\n-1 1\n1 1 3\n2 2 4\n"


def test_paste_and_drop(user, picks):
    QApplication.clipboard().setText("1,5\t2\tno\r\n3,5\t4\tyes\r\n")
    user.key("Ctrl+V")
    user.settle()
    assert user.scene.dataset.X.tolist() == [[1.5, 2], [3.5, 4]]
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(picks("toy", "1 1:0.1 2:0.2\n2 1:0.5 2:0.5\n3 2:1\n"))])
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, LEFT, PLAIN))
    user.settle()
    assert user.scene.dataset.classes == ("1", "2", "3")


def test_a_test_file(user, picks):
    picks("test.txt", "0 3 1\n-3 -3 -1\n")
    user.menu("Load Test Points…")
    user.settle()
    assert user.scene.dataset.X[user.scene.dataset.is_test].tolist() == [[0, 3], [-3, -3]]


def test_changes_are_not_discarded_unasked_and_a_saved_scene_comes_back(user, picks):
    user.click([3, 0])
    user.drag([-4, 3], [-3, 3])
    edited, view = user.scene, user.view.viewport.view
    user.will_answer("Cancel")
    user.key("Ctrl+N")
    assert user.scene is edited
    picks("absent/work.svm.json")
    user.will_answer("Save", "OK")
    user.key("Ctrl+N")
    assert user.scene is edited

    path = picks("work")
    user.will_answer("Save")
    user.key("Ctrl+N")
    assert len(user.scene) == 0
    picks(path.name + ".svm.json")
    user.key("Ctrl+O")
    user.settle()
    assert user.scene.same_as(edited)
    assert vars(user.view.viewport.view) == pytest.approx(vars(view))
    assert not user.window.isWindowModified()


def test_saving_never_overwrites_the_data_file(user, picks):
    data = picks("a.csv", "1,2,a\n3,4,b\n")
    user.key("Ctrl+O")
    user.settle()
    saved = picks("a.svm.json")
    user.key("Ctrl+S")
    assert data.read_text() == "1,2,a\n3,4,b\n"
    assert len(read_scene(saved.read_text()).scene) == 2


def test_a_number_that_is_still_being_typed_is_saved(user, picks):
    user.push("Soft")
    field = user.field("C")
    field.setFocus()
    field.setText("77")
    path = picks("a.svm.json")
    user.key("Ctrl+S")
    assert read_scene(path.read_text()).scene.model.svm.C == 77


def test_an_export_waits_for_the_latest_edit(user, picks):
    path = picks("out.csv")
    user.click([3, 0])
    user.menu("Multipliers as CSV…")
    user.settle()
    assert len(path.read_text(encoding="utf-8").splitlines()) == 42


def test_figures(user, picks):
    user.show(blobs(AWKWARD_NAMES, 3))

    def resolution(dialog):
        dialog.setIntValue(192)
        dialog.accept()

    png = picks("out.png")
    user.will_answer(resolution)
    user.menu("Figure as PNG…")
    svg = picks("out.svg")
    user.menu("Figure as SVG…")
    user.key("Ctrl+Shift+C")
    user.settle()
    assert QImage(str(png)).width() == 1600
    assert ElementTree.parse(svg).getroot().tag.endswith("svg")
    assert not QApplication.clipboard().image().isNull()
