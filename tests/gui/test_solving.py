"""The background thread. A solve is made long by holding it at a gate, not by its size."""

import sys
import threading

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from svmgui.gui.app import show_error
from svmgui.gui.state.trainer import State
from svmgui.models import c_svc
from tests.gui.user import LEFT, PLAIN
from tests.scenes import li_hang


@pytest.fixture
def gate(user, monkeypatch):
    gate, solve = threading.Event(), c_svc.solve

    def slow(problem, start=None, *, watch):
        while not gate.wait(0.002):
            assert threading.current_thread() is not threading.main_thread()
            watch(0.4)
        return solve(problem, start, watch=watch)

    monkeypatch.setattr(c_svc, "solve", slow)
    return gate


def test_a_burst_of_edits_ends_on_the_last(user):
    user.push("Soft")
    rng = np.random.default_rng(0)
    for point in rng.uniform(-3, 3, (60, 2)):
        user.click(point)
        if rng.random() < 0.3:
            user.key(rng.choice(["Del", "Ctrl+Z", "L", "2", "1"]))
    user.assert_shows_a_fresh_solve()


def test_a_long_solve_is_marked_shows_progress_and_can_be_cancelled(user, gate):
    status = user.window.workspace.status
    user.click([0, 0])
    user.wait(lambda: status.cancel.isVisible() and status.progress.value() == 40)
    assert user.canvas.snapshot().outdated
    assert user.session.frame.solution is None
    assert user.table_text()[0][4] == "–"
    user.push("Cancel")
    assert user.canvas.banner.headline.text() == "The solve was cancelled."
    assert user.canvas.snapshot().frame.picture is None
    gate.set()
    user.push("Solve again")
    user.assert_shows_a_fresh_solve()


def test_a_frame_of_the_old_scene_never_arrives_after_another_is_opened(user, gate):
    user.click([0, 0])
    sizes = []
    user.session.trainer.changed.connect(lambda: sizes.append(len(user.session.frame.scene)))
    user.will_answer("Discard")
    user.menu("Li Hang, example 7.2")
    gate.set()
    user.assert_shows_a_fresh_solve()
    assert set(sizes[sizes.index(3) :]) == {3}


def test_quitting_during_a_solve(user, gate):
    user.click([0, 0])
    user.wait(lambda: user.session.trainer.state is State.BEHIND)
    user.will_answer("Discard")
    user.key("Ctrl+Q")
    assert not user.window.isVisible()
    assert user.session.trainer.worker.isFinished()


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_and_loses_nothing(user, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", show_error)
    with monkeypatch.context() as patch:
        patch.setattr(c_svc, "solve", lambda *_, **__: 1 / 0)
        user.will_answer("OK")
        user.click([0, 0])
        user.wait(lambda: bool(user.told))
    assert "ZeroDivisionError" in user.told[0]
    assert (len(user.scene), user.session.frame.picture) == (41, None)
    user.push("Solve again")
    user.assert_shows_a_fresh_solve()


def test_a_slider_solves_as_it_moves_and_is_one_step_of_undo(user):
    user.push("Soft")
    slider, before = user.field("C", QSlider), user.scene
    handle = slider.rect().center()
    handle.setX(slider.width() - 15)  # on the groove, far from the handle
    QTest.mousePress(slider, LEFT, PLAIN, handle)
    seen = set()
    for _ in range(3):
        handle.setX(handle.x() - 12)
        QTest.mouseMove(slider, handle)
        user.settle()
        seen.add(user.session.frame.solution.problem.C)
    QTest.mouseRelease(slider, LEFT, PLAIN, handle)
    assert len(seen) == 3
    user.key("Ctrl+Z")
    assert user.scene is before


def test_typed_settings(user):
    user.show(li_hang())
    user.push("RBF")
    user.type_into(user.field("σ"), "1/4")
    assert (user.scene.model.kernel.gamma, user.field("γ").text()) == (8, "8")
    user.type_into(user.field("γ"), "-3")
    assert (user.scene.model.kernel.gamma, user.field("γ").text()) == (8, "8")
    user.push("Polynomial")
    user.type_into(user.field("Degree"), "2")
    user.type_into(user.field("coef0"), "0,5")
    assert vars(user.scene.model.kernel) == {"degree": 2, "gamma": 1, "coef0": 0.5}
    user.assert_shows_a_fresh_solve()
