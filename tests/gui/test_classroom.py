import re

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QLabel, QListWidget, QTextBrowser, QWidget

from svmgui.formats.scene_file import read_scene, write_scene
from svmgui.gui.canvas.gestures import grid_of
from svmgui.gui.desktop.theme import themed
from svmgui.view import View
from tests.scenes import li_hang

WIDE = View(2.0, 2.0, 9.0, 8.0)


def test_hide_guess_and_reveal(user):
    user.show(li_hang(), WIDE)
    user.key("S")
    user.key("H")
    user.settle()
    assert user.canvas.snapshot().frame.picture is None
    user.view.show_tab("multipliers")
    assert {row[4] for row in user.table_text()} == {"–"}
    assert user.open_tab("Geometry").switcher.view.unavailable_reason == "The answer is hidden."
    user.drag([0, 2], [5, 2])
    assert (
        user.canvas.banner.detail.text() == "Your line separates the classes, with a margin 2 wide."
    )
    exercise = read_scene(write_scene(user.session.content)).scene.exercise
    assert (exercise.hidden, exercise.guess) == (True, ((0, 2), (5, 2)))
    user.drag([5, 2], [5, 4])
    assert user.canvas.banner.detail.text() == "1 point is on the wrong side of your line."
    user.key("Ctrl+Z")
    user.push("Reveal")
    user.settle()
    assert user.canvas.banner.detail.text() == "The widest possible is 2.83: you reached 71% of it."


def test_keeping_only_the_support_vectors_leaves_the_boundary_on_its_ghost(user):
    w = user.session.frame.solution.w
    user.key("K")
    user.settle()
    frame = user.session.frame
    assert (len(user.scene), *frame.solution.w) == pytest.approx((3, *w))
    assert frame.solution.decision_function(np.concatenate(frame.ghost)) == pytest.approx(
        0, abs=1e-9
    )
    user.key("P")
    user.settle()
    assert user.session.frame.ghost == []


def test_points_are_placed_moved_and_deleted_by_keys_alone(user):
    user.key("Ctrl+N")
    step = grid_of(user.session).snap_step
    for keys in ("S", "A", "Right", "Right", "2", "A", "Left", "Up", "M", "Shift+C", "[", "Down"):
        user.key(keys)
    assert ((user.scene.dataset.X / step).tolist(), user.scene.dataset.target.tolist()) == (
        [[2, -1], [-1, 1]],
        [0, 1],
    )
    assert user.scene.model.svm.cap == 2
    for keys in ("Shift+H", "Left", "Up"):
        user.key(keys)
    (_x1, y1), (_x2, y2) = user.scene.exercise.guess
    assert 0 < y2 > y1


def test_a_touch_screen_selects_without_shift(user):
    user.show(li_hang(), WIDE)
    user.menu("Dragging Selects")
    user.drag([2, 2], [5, 4])
    assert user.view.selection == {1, 2}


def test_every_control_has_a_name(user):
    for widget in user.window.workspace.findChildren(QWidget):
        if type(widget).__name__ in (
            "Slider",
            "LogSlider",
            "NumberField",
            "QLineEdit",
            "QComboBox",
            "DiagramView",
        ):
            assert widget.accessibleName(), widget
        elif isinstance(widget, QAbstractButton) and widget.isVisible():
            assert widget.accessibleName() or re.search(r"\w", widget.text()), widget


@pytest.mark.parametrize("page", ["Mouse and Keys", "Notation"])
def test_help(user, page):
    def read(dialog):
        text = dialog.findChild(QTextBrowser).toPlainText()
        assert ("Ctrl+Z" if page == "Mouse and Keys" else "ρ is −b") in text
        dialog.accept()

    user.will_answer(read)
    user.menu(page)


def test_the_about_box_shows_the_licences(user):
    def read(dialog):
        names, page = dialog.findChild(QListWidget), dialog.findChild(QTextBrowser)
        assert "cvxopt: GPL-3.0-or-later" in page.toPlainText()
        names.setCurrentItem(names.findItems("LGPL-3.0", Qt.MatchFlag.MatchExactly)[0])
        assert "LESSER GENERAL PUBLIC LICENSE" in page.toPlainText()
        user.push("Close", dialog)

    user.will_answer(read)
    user.menu("About svmgui")


def test_switching_language_keeps_the_work_and_leaves_no_english(user):
    user.click([4, -2])
    own = user.scene
    user.menu("简体中文")
    user.settle()
    assert user.scene is own
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "取消"
    texts = [action.iconText() for action in user.window.workspace.commands.actions]
    for index in range(len(user.window.workspace.panels)):
        user.window.workspace.tabs.setCurrentIndex(index)
        user.settle()
    for kind in (QLabel, QAbstractButton):
        texts += [widget.text() for widget in user.window.workspace.findChildren(kind)]
    names = {
        "English",
        "svmgui",
        "cvxopt",
        *("scikit", "learn"),
        "libsvm",
        "Python",
        "Manning",
        "Shift",
        "Sigmoid",
        "Delete",
        "coef",
        "Language",
    }
    assert set(re.findall(r"[A-Z]?[a-z]{3,}", " ".join(texts))) <= names
    user.key("Ctrl+Z")
    assert len(user.scene) == 40


def test_trips_to_the_projector_leave_the_view_as_it_was(user):
    user.view.show_range(WIDE)
    for _ in range(4):
        user.key("F5")
        user.settle()
    assert vars(user.view.range) == pytest.approx(vars(WIDE))


def clipped(window):
    """The visible controls that are cut by their parent, squeezed, or lie over a sibling."""
    faults = []
    for widget in window.workspace.findChildren(QWidget):
        parent = widget.parentWidget()
        if widget.isVisible() and isinstance(widget, QLabel | QAbstractButton) and widget.text():
            needs = widget.sizeHint()
            if isinstance(widget, QLabel) and widget.wordWrap():
                needs = QSize(0, widget.heightForWidth(widget.width()))
            squeezed = needs.width() > widget.width() + 1 or needs.height() > widget.height() + 1
            siblings = (w for w in parent.children() if isinstance(w, QWidget) and w is not widget)
            overlaps = any(
                w.isVisible() and w.geometry().intersects(widget.geometry()) for w in siblings
            )
            if squeezed or overlaps or not parent.rect().contains(widget.geometry()):
                faults.append(widget.text())
    return faults


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("screen", [None, QSize(1280, 720)])
def test_text_has_a_contrast_of_at_least_4_5(dark, screen):
    def luminance(colour):
        channels = np.array(QColor(colour).getRgbF()[:3])
        linear = np.where(
            channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4
        )
        return linear @ [0.2126, 0.7152, 0.0722]

    theme = themed(dark, screen)
    inks = (theme.ink, theme.muted, theme.accent, theme.good, theme.warning, theme.heat)
    for ink in (*inks, *map(theme.legible, theme.classes)):
        for paper in (theme.card, theme.window, theme.well) if ink in inks else (theme.card,):
            low, high = sorted([luminance(ink), luminance(paper)])
            assert (high + 0.05) / (low + 0.05) >= 4.5, (ink, paper)
