"""Animations and handouts, made through the window and read back from their files."""

import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtWidgets import QFileDialog, QProgressDialog

from svmgui.formats.lesson_file import read_lesson
from svmgui.gui.state.document import Document
from svmgui.gui.state.moves import MoveRecorder
from tests.scenes import li_hang

LESSON = f"""
version = 2
title = "Three <b>points</b>"

[[step]]
points = [[3, 3, 1], [4, 3, 1], [1, 1, -1]]
model = {{ C = inf }}
hide = true
text = 'Find $\\alpha_1$ by hand.'
then = "It is a quarter."

[[step]]
view = "geometry/2"
text = "{" ".join(f"word{k}" for k in range(900))}"
"""
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


@pytest.fixture
def target(monkeypatch, tmp_path):
    def target(name):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
        return tmp_path / name

    return target


def pages(path):
    return subprocess.check_output(["pdftotext", path, "-"]).decode().split("\f")[:-1]


def animate(user, *choices, **numbers):
    def fill(dialog):
        for choice in choices:
            user.push(choice, dialog)
        for name, text in numbers.items():
            user.type_into(getattr(dialog, name), text)
        user.push("Export…", dialog)

    user.will_answer(fill)
    user.menu("Animation…")


def finish(user):
    user.wait(lambda: not user.window.exports.busy)


@needs_poppler
def test_each_kind_of_animation(user, target):
    user.show(li_hang())

    def refused(dialog):
        user.push("Drag", dialog)
        assert dialog.message.text().startswith("Drag a point first")
        assert not dialog.export.isEnabled()
        dialog.reject()

    user.will_answer(refused)
    user.menu("Animation…")

    path = target("sweep.pdf")
    animate(user, "PDF, for Beamer", start="0.1", end="10", frames="3")
    finish(user)
    for page, value in zip(pages(path), ("0.1", "1", "10"), strict=True):
        assert f"\nC={value}\n" in page.replace(" ", "")

    path = target("run.pdf")
    animate(user, "Solver's run", "PDF, for Beamer")
    finish(user)
    assert "SMO, step 0 of 1" in pages(path)[0]
    assert "The exact optimum" in pages(path)[-1]

    path = target("drag.gif")
    user.drag((1, 1), (2, 2))
    animate(user, frames="2")
    finish(user)
    with Image.open(path) as gif:
        first, last = (np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif))
    assert first[0, 0].tolist() == [255, 255, 255]
    assert (first != last).any(axis=2).mean() > 0.2  # the shading has moved with the point

    before = path.read_bytes()
    animate(user)
    user.window.findChildren(QProgressDialog)[-1].close()
    assert not user.window.exports.busy
    assert path.read_bytes() == before


def test_the_last_move_keeps_its_path_through_an_undo(qapp):
    document = Document(qapp)
    document.edit(li_hang(), "Open")
    recorder, row = MoveRecorder(document, document), np.array([2])

    def move(*points):
        for point in points:
            dataset = document.scene.dataset.moved(row, [point])
            document.edit(document.scene.with_dataset(dataset), "Move")

    def path():
        return recorder.drag.path[:, 0].tolist()

    document.begin_gesture()
    move((0, 1), (0, 0))
    document.end_gesture()
    assert path() == [[1, 1], [0, 1], [0, 0]]
    document.undo_stack.undo()
    assert path() == [[1, 1], [0, 1], [0, 0]]
    move((1, 2), (1, 3))  # as by the arrow keys
    assert path() == [[1, 1], [1, 2], [1, 3]]
    document.edit(document.scene.with_dataset(document.scene.dataset.removed(row)), "Delete")
    assert recorder.drag is None
    document.deleteLater()


@needs_poppler
def test_a_handout_keeps_its_answers_for_the_end(user, target):
    path, scene = target("handout.pdf"), user.scene
    user.window.exports.export_handout(read_lesson(LESSON))
    finish(user)
    first, *middle, last = pages(path)
    assert "Three <b>points</b>" in first
    assert "by hand" in first
    assert not any(answer in first for answer in ("quarter", "0.25", "2.828"))
    assert all(answer in last for answer in ("Answers and remarks", "quarter", "0.25", "2.828"))
    words = [word for page in (first, *middle) for word in page.split() if word[:4] == "word"]
    assert words == [f"word{k}" for k in range(900)]
    assert user.scene is scene
