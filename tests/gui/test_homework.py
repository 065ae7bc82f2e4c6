import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit

from svmgui.formats.scene_file import read_scene
from svmgui.scene import Answer
from svmgui.teaching.checking import is_answered
from tests.gui.legibility import faults_of
from tests.gui.test_legibility import project
from tests.gui.user import LEFT
from tests.scenes import li_hang


def test_an_answer_is_typed_beside_the_canvas_and_kept(user, tmp_path):
    user.show(li_hang().with_hidden(True))
    user.push("Check my α")
    form = user.panel.form
    assert (form.isVisible(), user.canvas.isVisible(), user.table.isVisible()) == (
        True,
        True,
        False,
    )
    for keys in ("1", "/", "4", "Return", "Return", "1", "/", "2"):
        user.key(keys)
    user.push("Check")
    assert form.verdict.text().startswith("Σαᵢyᵢ is −0.25")
    user.key("Ctrl+Z")  # the line that Check drew
    user.key("Ctrl+Z")
    assert (user.scene.exercise.answer, form.fields["alpha", 3].text()) == (
        Answer.of({1: "1/4"}),
        "",
    )
    for place, text in {("alpha", 3): "0.25", ("w", 0): "1/2", ("w", 1): "1/2"}.items():
        user.type_into(form.fields[place], text)
    user.type_into(form.fields["b", 0], "-3")
    assert form.verdict.text().startswith("α is right, but b is not")
    assert np.allclose(np.sum(user.scene.exercise.guess, axis=1), 6)

    user.document.mark_saved(user.scene, path := tmp_path / "mine.svm.json", 0)
    QTest.keyClicks(form.fields["b", 0], "-2")
    user.key("Ctrl+S")
    saved = read_scene(path.read_text("utf-8")).scene
    assert saved.exercise.answer == Answer.of({1: "1/4", 3: "0.25"}, ["1/2", "1/2"], "-2")
    assert is_answered(saved)
    assert form.fields["b", 0].hasFocus()
    assert np.allclose(np.sum(saved.exercise.guess, axis=1), 4)
    user.push("Close")
    project(user, (1024, 768), "zh")
    user.key("Ctrl+K")
    assert (user.panel.form.fields["b", 0].text(), faults_of(user)) == ("-2", [])


def test_homework_is_set_answered_and_marked(user, tmp_path, monkeypatch):
    def finish(dialog):
        QTest.mouseClick(dialog.start_button, LEFT)
        user.wait(dialog.start_button.isEnabled)

    def generate(dialog):
        dialog.count.setText("2")
        finish(dialog)
        dialog.reject()

    def ask(dialog):
        dialog.findChild(QPlainTextEdit).setPlainText("<b>Find α.")
        user.push("OK", dialog)

    def mark(dialog):
        dialog.exercises.setText(str(tmp_path))
        dialog.answers.setText(str(tmp_path / "exercise-002.svm.json"))
        finish(dialog)
        user.push("Save as CSV…", dialog)
        user.told.append(dialog.table.item(0, 2).text())
        dialog.reject()

    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "marks"), ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    user.will_answer(generate, mark, ask)
    user.menu("Generate Exercises…")
    user.window.files.open(tmp_path / "exercise-002.svm.json")
    user.settle()
    form = user.panel.form
    assert (form.isVisible(), "by hand" in form.question.text()) == (True, True)
    user.type_into(form.fields["alpha", 1], "-1")
    user.key("Ctrl+S")
    user.menu("Mark Answers…")
    assert user.told[-1] == "wrong"
    assert "Point 1 breaks αᵢ ≥ 0" in (tmp_path / "marks.csv").read_text("utf-8")
    user.menu("Set a Question…")
    assert (form.question.text(), form.fields["alpha", 1].text()) == ("<b>Find α.", "")
