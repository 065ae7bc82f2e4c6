"""Drives the real window at 1920×1080, and times it from an input event to its painted frame."""

import os
import statistics
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.common import timed
from svmgui.formats.scene_file import SceneFile
from svmgui.gui.app import shorten_pauses
from svmgui.gui.desktop.appearance import Appearance
from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.state.source import Source
from svmgui.gui.state.worker import Worker
from svmgui.gui.window import Window

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Drag(NamedTuple):
    latency: float
    """Milliseconds from a move until all that follows from it is painted."""
    canvas_rate: float
    view_rate: float
    """New pictures a second, with a move every 4 ms."""


class Paints(QObject):
    """Counts the answers that reach a widget on the screen. More than these are solved."""

    def __init__(self, widget, answer):
        super().__init__()
        self.answer, self.seen = answer, set()
        widget.installEventFilter(self)

    def eventFilter(self, _watched, event):
        if event.type() == QEvent.Type.Paint:
            self.seen.add(self.answer())
        return False


class Driver:
    def __init__(self, folder):
        os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if "DISPLAY" in os.environ else "offscreen")
        self.app, preferences = QApplication([]), Preferences(Path(folder), "en")
        Appearance(self.app, preferences)
        shorten_pauses()
        self.window = Window(preferences)
        self.window.resize(1920, 1080)
        self.window.show()
        self.session, self.workspace = self.window.session, self.window.workspace
        # Tabs and the lab are made on first use, and their workers must be waited for too.
        *_others, accuracy = self.workspace.panels
        self.lab = self.workspace.lab
        slow = (self.window.autosave.worker, accuracy.search.worker)
        self.workers = [worker for worker in self.window.findChildren(Worker) if worker not in slow]

    def until(self, condition):
        while not condition():
            self.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self.app.processEvents()  # paints

    def painted(self):
        self.until(lambda: not any(worker.busy for worker in self.workers))

    def show(self, scene):
        self.session.open(SceneFile(scene), Source("", None, scene), "")
        self.until(lambda: self.session.trainer.settled)
        self.painted()

    def latency(self, act, count=20):
        """The median time from `act(k)` until all that follows from it is painted."""
        return statistics.median(
            timed(lambda k=k: (act(k), self.painted()))[1] for k in range(count)
        )

    def longest_pause(self, act):
        """The most milliseconds for which the window answers no event, until it is at rest."""
        ticks, timer = [time.perf_counter()], QTimer(interval=1)
        timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
        timer.start()
        act()
        self.until(lambda: self.session.trainer.settled)
        self.painted()
        timer.stop()
        return 1000 * np.diff([*ticks, time.perf_counter()]).max()

    def drag(self, view=None):
        """Move a free support vector round a circle, with a diagram's `view` on show."""
        session, canvas = self.session, self.workspace.canvas
        pair, before = session.frame.classifier.pairs[0], session.scene
        pixels = session.view.viewport.to_pixels(session.view.projection.places)
        rows = pair.rows[pair.solution.free]
        row = rows[session.view.viewport.sees(pixels[rows], 0).argmax()]
        start = canvas.plot.area.topLeft() + QPointF(*pixels[row])

        def move(k):
            offset = 40 * QPointF(np.sin(k / 13 + 0.2), 1 - np.cos(k / 13 + 0.2))
            QTest.mouseMove(canvas.viewport(), (start + offset).toPoint())

        QTest.mousePress(canvas.viewport(), LEFT, PLAIN, start.toPoint())
        latency, began = self.latency(move), time.perf_counter()
        frames = Paints(canvas.viewport(), lambda: session.trainer.frame)
        diagrams = Paints(view.viewport(), lambda: view.diagram) if view else frames
        while (elapsed := time.perf_counter() - began) < 1.5:
            move(20 + elapsed * 60)
            time.sleep(max(0.0, 0.004 - (time.perf_counter() - began - elapsed)))
            self.app.processEvents()
        result = Drag(latency, len(frames.seen) / elapsed, len(diagrams.seen) / elapsed)
        QTest.mouseRelease(canvas.viewport(), LEFT, PLAIN, start.toPoint())
        assert not session.scene.same_as(before), "the press missed the point"
        session.document.undo_stack.undo()
        self.until(lambda: session.trainer.settled)
        return result
