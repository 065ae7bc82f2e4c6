"""The view state, the user's units, and the work that is kept off the GUI thread."""

import sys
import threading

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.core.decision import DecisionFunction
from svmgui.core.kernels import RBF
from svmgui.formats.lesson_file import built_in, open_lesson
from svmgui.formats.scene_file import read_scene, write_scene
from svmgui.gui.state.source import Source
from svmgui.gui.state.worker import Worker
from svmgui.models.validation import Search
from svmgui.teaching.trace import Trace
from svmgui.view import LAYERS, View, ViewState
from tests.scenes import blobs, scene

PENGUINS = scene([[39, 3700], [41, 3300], [46, 5200], [50, 5700]], "aabb")
LOOKING = ViewState(
    View(1, 2, 8, 6),
    "kernel",
    {"kernel": 2},
    frozenset({"rings"}),
    frozenset({1, 4}),
    frozenset({0, 2}),
)


@pytest.fixture
def looking(user):
    user.show(blobs("abc"))
    user.view.restore(LOOKING)
    user.settle()


def assert_is_looking(user):
    user.settle()
    assert user.view.capture() == LOOKING
    assert user.window.workspace.tabs.currentWidget().switcher.view.diagram.title == "Matrix"
    assert user.session.frame.pair.sides == (0, 2)
    assert tuple(user.view.viewport.centre) == pytest.approx((1, 2))


def test_the_view_comes_back_after_a_lesson(user, looking):
    user.window.tutor.start(open_lesson(built_in()[0]))
    assert user.view.in_lab
    assert not user.view.hidden_layers
    assert user.session.own_content.view == LOOKING
    user.push("Leave")
    assert_is_looking(user)


def test_the_view_is_saved_and_comes_back_when_opening_is_undone(user, looking):
    saved = read_scene(write_scene(user.session.content))
    user.show(PENGUINS)
    assert user.view.tab == "kernel"  # a scene that asks for no tab leaves it as it is
    user.key("Ctrl+1")
    user.key("Ctrl+Z")
    assert_is_looking(user)
    user.show(PENGUINS)
    user.key("Ctrl+1")
    user.session.open(saved, Source("saved", None, saved.scene), "Open")
    assert_is_looking(user)


def test_each_layer_can_be_hidden_on_the_canvas_and_in_its_figure(user):
    def pictures():
        user.key("Ctrl+Shift+C")
        user.settle()
        return user.canvas.grab().toImage(), QApplication.clipboard().image()

    user.show(blobs("ab", 5, spread=2))
    before = shown = pictures()
    for name, title in LAYERS.items():  # the numbers come when the names of α have gone
        user.menu(title)
        shown, last = pictures(), shown
        assert all(new != old for new, old in zip(shown, last, strict=True)), name
    for title in LAYERS.values():
        user.menu(title)
    assert pictures() == before


def test_the_table_and_typed_points_keep_their_units_when_the_model_standardises(user):
    user.show(PENGUINS)
    user.menu("Standardise")
    entry = user.panel.entry
    user.type_into(entry.fields[0], "45")
    user.type_into(entry.fields[1], "4000")
    user.settle()
    assert abs(user.scene.points[-1]).max() < 1
    assert ["45", "4000"] in [row[2:4] for row in user.table_text()]
    user.menu("Snap to Grid")
    user.drag(user.scene.points[-1], user.scene.model.scaled(np.array([47.1, 4520])))
    assert user.scene.dataset.X[-1].tolist() == [47, 4500]
    user.menu("Standardise")
    assert user.scene.model.scaling is None
    assert user.scene.dataset.X[:4].tolist() == PENGUINS.dataset.X.tolist()


@pytest.mark.parametrize("names", ["ab", "abc"])
def test_nothing_is_predicted_on_the_gui_thread(user, monkeypatch, names):
    threads = set()

    def note_thread_of(owner, name):
        original = getattr(owner, name)

        def noted(*arguments, **options):
            threads.add(threading.current_thread() is threading.main_thread())
            return original(*arguments, **options)

        monkeypatch.setattr(owner, name, noted)

    for owner, name in ((DecisionFunction, "__call__"), (RBF, "sums"), (RBF, "grid")):
        note_thread_of(owner, name)
    user.show(blobs(names, spread=2, kernel="rbf").held_out(0.3, 0))
    for panel in user.window.workspace.panels:
        for k in range(len(panel.switchers[0].diagrams) if panel.switchers else 1):
            user.view.show_tab(panel.title.lower(), k)
            user.hover([k / 4, 1])
            user.settle()
            user.window.grab()
    assert user.canvas.legend.entries
    assert user.window.workspace.panels[-1].confusion.counts is not None
    user.window.tutor.start(open_lesson(built_in()[-1]))
    user.window.tutor.go(2)  # whose task is about the test accuracy
    user.settle()
    assert threads == {False}


def test_a_worker_stops_when_its_owner_is_deleted(qapp):
    owner, started, ended = QObject(), threading.Event(), threading.Event()

    def endless(watch):
        started.set()
        try:
            while True:
                watch(0)
        finally:
            ended.set()

    Worker(owner).submit(endless, print)
    assert started.wait(10)
    owner.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert ended.is_set()


@pytest.mark.qt_no_exception_capture
def test_a_view_whose_job_fails_stops_waiting_for_it(user, monkeypatch):
    errors = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: errors.append(kind))
    monkeypatch.setattr(Trace, "of", lambda *_: 1 / 0)
    monkeypatch.setattr(Search, "trials", lambda *_: 1 / 0)
    assert user.open_tab("Solver").switcher.view.unavailable_reason == "The solve failed."
    search = user.open_tab("Accuracy").search
    user.wait(lambda: not search.running)
    QTest.qWait(0)
    assert (search.progress.isVisible(), search.toggle.text()) == (False, "Start")
    assert set(errors) == {ZeroDivisionError}
