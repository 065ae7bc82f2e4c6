"""A lecture is put together, saved, opened again and given."""

import pytest
from PySide6.QtCore import QModelIndex
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from svmgui.formats.lesson_file import open_lesson, read_lesson
from svmgui.gui.app import offer_recovery
from svmgui.gui.desktop.theme import LIGHT
from svmgui.gui.storage.recovery import orphans
from svmgui.gui.widgets.prose import prose_document
from svmgui.teaching.lessons import Text
from tests.gui.user import LEFT

TALK = """version = 2
title = { en = "Talk", zh = "讲座" }
[[step]]
points = [[3, 3, 1], [4, 3, 1], [1, 1, -1]]
select = [2]
text = { en = "Add a point.", zh = "加一个点。" }
until = ["points == 4"]
then = { en = "Four.", zh = "四个。" }
[[step]]
text = "Derive"
view = "derivation/2"
derive_to = 3
[[step]]
text = "The end"
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    """The file that the user picks in any file dialog."""
    path = tmp_path / "talk.toml"
    for function in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, function, lambda *_: (str(path), ""))
    return path


def types(text):
    def answer(dialog):
        dialog.text_field.setPlainText(text)
        dialog.accept()

    return answer


def add_step(user, text):
    user.will_answer(types(text))
    user.key("Ctrl+Return")


def click_step(user, row):
    steps = user.window.strip.steps
    user.wait(steps.isVisible)
    QTest.mouseClick(steps.viewport(), LEFT, pos=steps.visualItemRect(steps.item(row)).center())


def texts(lesson):
    return [str(step.text) for step in lesson.steps]


def test_steps_are_captured_arranged_and_saved(user, path):
    lecture = user.window.tutor.lecture
    user.click([4, -2])
    user.view.hide_layers(frozenset({"rings"}))
    add_step(user, "a $x$\n\nmore")
    user.key("Ctrl+N")  # which asks nothing, as the scene is a step now
    add_step(user, "b")
    user.key("Ctrl+L")
    add_step(user, "lab")
    user.window.strip.steps.model().moveRow(QModelIndex(), 2, QModelIndex(), 0)  # as a drop does
    user.wait(lambda: texts(lecture.lesson)[0] == "lab")

    click_step(user, 2)
    user.settle()
    user.key("Ctrl+D")
    user.will_answer(types("c"))
    user.key("Return")
    user.click([1, 1])
    user.push("Recapture")
    click_step(user, 1)
    assert (len(user.scene), user.view.hidden_layers) == (41, {"rings"})
    for keys in ("Del", "Ctrl+Z", "Ctrl+Right"):
        user.key(keys)
    assert len(user.document.set_aside) == 1  # in case the lecture is discarded
    user.key("Ctrl+S")
    assert user.document.set_aside == []
    again = open_lesson(path)
    assert texts(again) == ["lab", "b", "a $x$\n\nmore", "c"]
    assert [len(step.scene) for step in again.steps] == [0, 0, 41, 1]
    assert (again.steps[0].view.tab, again.steps[0].walk.problem.c) == ("lab", 0)
    assert not user.window.isWindowModified()
    user.settle()
    assert all(user.window.thumbnails.of(step) is not None for step in lecture.steps)

    user.push("Delete")
    path.write_text(TALK, "utf-8")
    user.will_answer("Save", "Cancel")
    user.push("Close")
    assert "has changed since it was opened" in user.told[-1]
    assert (lecture.modified, path.read_text("utf-8")) == (True, TALK)


def test_a_lesson_is_edited_and_recovered_with_its_task_and_its_other_language(user, path):
    path.write_text(TALK, "utf-8-sig", newline="\r\n")
    user.key("Ctrl+O")
    user.settle()
    user.click([2, 0.8])
    user.settle()
    assert user.window.workspace.lesson_bar.text.text() == "Add a point.\n\nFour."
    user.menu("Edit This Lesson")
    user.will_answer(types("One more."))
    user.wait(user.window.strip.isVisible)
    user.push("Edit Text…")
    autosave = user.window.autosave
    autosave.save_now()
    user.wait(autosave.lecture_path.exists)
    autosave.lecture_path.with_name("killed.toml").write_bytes(autosave.lecture_path.read_bytes())
    user.will_answer("Discard", "Recover")
    user.push("Close")
    offer_recovery([user.window], spare_first=False)
    assert user.window.isWindowModified()
    user.key("Ctrl+S")
    step = open_lesson(path).steps[0]
    assert step.text.by_language == {"en": "One more.", "zh": "加一个点。"}
    assert (step.until, step.then.by_language["zh"]) == (read_lesson(TALK).steps[0].until, "四个。")
    assert user.session.preferences.recent_files == [path]


def test_a_talk_is_given_with_a_clicker_and_no_question_interrupts_it(user):
    window, tutor = user.window, user.window.tutor
    user.click([4, -2])
    tutor.start(read_lesson(TALK))
    user.key("F5")
    user.settle()
    seen = []
    for key in ("Right", "PgDown", "Space", "F5", "Esc", "Left", "Up", ".", "PgDown"):
        user.key(key)
        seen.append(
            (tutor.index, user.view.views.get("derivation"), window.clicker.blank.isVisible())
        )
    assert seen == [
        *[(1, 1, False), (1, 2, False)],
        *[(2, None, False)] * 3,
        *[(1, 2, False), (1, 1, False), (1, 1, True), (1, 1, False)],
    ]
    assert user.session.projector

    for _detour in range(2):
        user.key("Ctrl+N")
        user.settle()
        user.click([1, 1])
    user.view.show_tab("derivation", 5)
    user.key("PgDown")
    assert (tutor.lesson, user.view.views["derivation"]) == (None, 6)
    user.key("PgDown")
    assert tutor.step.text.by_language == {"": "Derive"}

    window.autosave.save_now()
    user.wait(lambda: not window.autosave.worker.busy)
    folder = user.session.preferences.recovery_folder
    kept = sorted(file.read_text("utf-8").count('"id"') for file in folder.glob("*.json"))
    assert (kept, list(orphans(folder))) == ([1, 1, 41], [])
    user.will_answer("Discard", "Cancel")
    user.key("Ctrl+Q")
    assert ("“Two clouds” was changed" in user.told[0], window.isVisible()) == (True, True)


def test_a_long_text_never_makes_the_window_grow_and_can_all_be_read(user):
    size = user.window.size()
    text = "A sentence with $x_i$ in it. " * 60
    user.window.tutor.start(read_lesson(f"version = 2\ntitle = 't'\n[[step]]\ntext = '{text}'"))
    user.settle()
    view = user.window.workspace.lesson_bar.text
    user.wait(view.verticalScrollBar().isVisible)
    assert view.horizontalScrollBar().maximum() == 0
    assert user.window.size() == size
    assert (view.turn_page(-1), view.turn_page(1), view.turn_page(-1)) == (False, True, True)


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        (r"<b>a</b> &lt; $\alpha$", "<b>a</b> &lt; \ufffc"),
        (r"$\frac{$ or $x^$", r"$\frac{$ or $x^$"),
        (r"$\rule{9em}{999em}$", r"$\rule{9em}{999em}$"),
        (r"$\text{间隔} = 2$", "间隔\ufffc"),
        ("a\n$$x$$\nb", "a\n\ufffc\nb"),
    ],
)
def test_prose_is_plain_text_and_formulas(qapp, markup, shown):
    assert prose_document(Text({"": markup}, has_markup=True), LIGHT).toPlainText() == shown
