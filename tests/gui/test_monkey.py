"""A short run of the random user. docs/checks.md gives the command for a long one."""

import ctypes
import gc
import mmap
import platform
import time
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from svmgui.core.formula_kernels import ALL_KERNELS
from svmgui.formats.examples import examples
from svmgui.formats.scene_file import write_scene
from svmgui.gui.state import edits
from svmgui.gui.state.comparing import comparing
from svmgui.gui.state.trainer import State
from svmgui.gui.widgets.diagram import DiagramView
from svmgui.gui.window import Window
from svmgui.models.model import SVMS
from svmgui.scene import Scene
from svmgui.teaching.views import VIEWS
from tests.gui.audit import assert_nothing_is_stale
from tests.gui.monkey import Monkey

BURST = 25  # actions between one check and the next
CROWD = 1000  # points, beyond which a solve may be too slow to wait for


@pytest.fixture
def monkey(qtbot, preferences, tmp_path, request, monkeypatch):
    monkeypatch.chdir(tmp_path)  # for any name that it types into a field for a folder
    seed = request.config.getoption("--seed")
    monkey = Monkey(qtbot, Window(preferences), tmp_path / "files", seed)
    yield monkey
    monkey.leave()


def megabytes():
    """In use and resident, with glibc. Each thread's heap keeps what its largest job has freed."""
    if platform.libc_ver()[0] != "glibc":
        return None
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = type(
        "Info", (ctypes.Structure,), {"_fields_": [("n", ctypes.c_size_t * 10)]}
    )
    counts, pages = mallinfo().n, int(Path("/proc/self/statm").read_text().split()[1])
    return (counts[4] + counts[7]) >> 20, pages * mmap.PAGESIZE >> 20


def holdings(monkey):
    """Back on the first scene with no history: Qt's objects, scenes, and megabytes."""
    session = monkey.session
    monkey.window.tutor.lecture.close()
    for version in monkey.document.set_aside:
        monkey.document.give_up(version.source)
    session.trainer.cancel()
    session.view.show_tab("multipliers", None)
    monkey.settle()
    session.begin_lesson(examples()[0])  # which empties the lessons' history
    session.end_lesson()
    monkey.window.set_projector(False)
    monkey.show(comparing(examples()[0].scene, True))  # model B's widgets are made at first need
    for which in (0, 1):  # and so are the controls of each model and kernel
        for name in SVMS:
            edits.set_svm(session, name, which)
        for name in ALL_KERNELS:
            edits.set_kernel(session, name, which)
    monkey.show(examples()[0].scene)
    session.document.undo_stack.clear()
    for tab, count in VIEWS.items():  # a view makes its plots when it first needs them
        for index in reversed(range(count)):
            session.view.show_tab(tab, index)
            monkey.settle()
            monkey.window.grab()
    for view in monkey.window.findChildren(DiagramView):  # some diagrams need a second, given room
        view.figure.begin(view.theme)
        view.figure.add_plot()
        view.figure.add_plot()
        view.redraw()
    for answering in (True, False):  # the form keeps the fields of the last scene that it showed
        session.view.set_answering(answering)
        monkey.settle()
    session.view.show_tab("multipliers")
    monkey.settle()
    gc.collect()
    parts = {*monkey.window.findChildren(QObject), *QApplication.allWidgets()}
    scenes = sum(type(each) is Scene for each in gc.get_objects())
    return Counter(type(part).__name__ for part in parts), scenes, megabytes()


def test_a_random_user_never_sees_an_error_or_a_stale_picture(monkey, qtbot, request):
    actions, began = request.config.getoption("--actions"), time.monotonic()
    first, reported = holdings(monkey), 0
    while (done := monkey.tally.total()) < actions:
        try:
            with qtbot.captureExceptions() as errors:
                while monkey.tally.total() < done + BURST:
                    monkey.act()
                while len(monkey.scene) > CROWD or monkey.window.files.worker.busy:
                    monkey.undo_or_redo() if monkey.rng.random() < 0.9 else holdings(monkey)
                    monkey.pause()
                if monkey.session.trainer.state is State.CANCELLED:
                    monkey.canvas.banner.buttons[0].click()
                if not errors:
                    assert_nothing_is_stale(monkey)
            for _kind, error, _trace in errors:
                raise error
        except BaseException as error:
            error.add_note("\n".join([f"After {done} actions, and then:", *monkey.recent]))
            (path := monkey.folder / "failed.svm.json").write_text(
                write_scene(monkey.session.content), "utf-8"
            )
            error.add_note(f"The scene is in {path}")
            raise
        if done - reported >= 5000:
            reported = done
            print(f"{done} actions, {time.monotonic() - began:.0f} s:", *holdings(monkey)[1:])
    last = holdings(monkey)
    print(monkey.tally, last[0] - first[0], first[1:], last[1:])
    assert (last[0] - first[0]).total() <= 30, f"Qt objects pile up: {last[0] - first[0]}"
    assert last[1] <= first[1] + 30, "scenes pile up"
