"""Drives the window as a person does: with mouse and key events, and answers to dialogs."""

import numpy as np
from PySide6.QtCore import QDeadlineTimer, QEvent, QEventLoop, QPoint, QPointF, Qt, QThread, QTimer
from PySide6.QtGui import QAction, QColor, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from svmgui.formats.scene_file import SceneFile
from svmgui.gui.panels import PANELS
from svmgui.gui.panels.accuracy.search import SearchView
from svmgui.gui.panels.multipliers.rows import Field
from svmgui.gui.state.source import Source
from svmgui.gui.state.worker import Worker
from svmgui.i18n import _
from svmgui.models.training import train
from svmgui.view import ViewState

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.session = qtbot, window, window.session
        self.document, self.view = window.session.document, window.session.view
        self.told = []
        """The text of each message box that has been answered."""
        self._answers = []
        self._poll = QTimer(interval=5)
        self._poll.timeout.connect(self._answer)
        self._poll.start()
        window.resize(1280, 720)
        window.show()
        self.activate()
        self.settle()

    def leave(self):
        self._poll.stop()
        self.window.stop()
        assert not any(thread.isRunning() for thread in self.window.findChildren(QThread))
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert not self._answers, "a dialog was expected"

    @property
    def scene(self):
        return self.session.scene

    @property
    def canvas(self):
        return self.window.workspace.canvas

    @property
    def panel(self):
        return self.window.workspace.panels[0]

    @property
    def table(self):
        return self.panel.table

    def activate(self):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)

    def wait(self, condition):
        """As qtbot.waitUntil, which would sleep for 10 ms at a time."""
        deadline = QDeadlineTimer(60_000)
        while not condition():
            assert not deadline.hasExpired(), "it never happened"
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def settle(self):
        """Wait for everything but autosave and the long search over C and γ."""
        self.wait(lambda: not self.window.rebuilding.isActive())
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        trainer = self.session.trainer

        def idle():
            if trainer.rest_timer.isActive():  # as if the user had paused for long enough
                trainer.rest_timer.timeout.emit()
            return not any(worker.busy for worker in self._quick_workers())

        self.wait(idle)

    def _quick_workers(self):
        slow = [self.window.autosave.worker]
        slow += [search.worker for search in self.window.findChildren(SearchView)]
        return [worker for worker in self.window.findChildren(Worker) if worker not in slow]

    def open_tab(self, title):
        index = [panel.title for panel in PANELS].index(title)
        self.window.workspace.tabs.setCurrentIndex(index)
        self.settle()
        return self.window.workspace.panels[index]

    def show(self, scene, view=None):
        self.session.open(SceneFile(scene, ViewState(view)), Source("test", None, scene), "Open")
        self.settle()

    def assert_shows_a_fresh_solve(self):
        self.settle()
        assert self.session.frame.scene is self.scene
        for which, model in enumerate(self.scene.models):
            fit, fresh = self.session.frame_of(which).answer, train(self.scene.dataset, model)
            assert fit.status == fresh.status
            for shown, wanted in zip(fit.solutions, fresh.solutions, strict=True):
                assert np.array_equal(shown.beta, wanted.beta)

    # The canvas, in the coordinates of the plane

    def pixel(self, point):
        x, y = self.view.viewport.to_pixels(np.array(point, dtype=float))
        return (self.canvas.plot.area.topLeft() + QPointF(x, y)).toPoint()

    def colour_at(self, point):
        return QColor(self.canvas.grab().toImage().pixel(self.pixel(point)))

    def click(self, point, button=LEFT, keys=PLAIN):
        QTest.mouseClick(self.canvas.viewport(), button, keys, self.pixel(point))

    def hover(self, point):
        QTest.mouseMove(self.canvas.viewport(), self.pixel(point))

    def press(self, point, keys=PLAIN):
        QTest.mousePress(self.canvas.viewport(), LEFT, keys, self.pixel(point))

    def release(self, point):
        QTest.mouseRelease(self.canvas.viewport(), LEFT, PLAIN, self.pixel(point))

    def drag(self, start, end, keys=PLAIN):
        pixels = [self.pixel(point) for point in np.linspace(start, end, 6)]
        self.press(start, keys)
        for pixel in pixels[1:]:
            QTest.mouseMove(self.canvas.viewport(), pixel)
        QTest.mouseRelease(self.canvas.viewport(), LEFT, keys, pixels[-1])

    # Diagrams

    def pixel_in(self, view, point):
        """The pixel of a view at a point of its first plot."""
        x, y = view.drawn_figure().plots[0].to_figure(np.array(point, dtype=float)) * view.zoom
        return QPointF(x, y).toPoint()

    def click_in(self, view, point):
        QTest.mouseClick(view.viewport(), LEFT, PLAIN, self.pixel_in(view, point))

    # Everything else

    def key(self, keys):
        self.activate()
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))

    def type_into(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def push(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        QTest.mouseClick(next(b for b in buttons if b.text() == text and b.isVisible()), LEFT)

    def field(self, symbol, kind=QLineEdit, within=None):
        """The control under the canvas that is so labelled."""
        controls = within or self.window.workspace.controls
        found = (w for w in controls.findChildren(kind) if w.isVisibleTo(controls))
        return next(w for w in found if w.accessibleName() == _(symbol))

    def text(self, english):
        return _(english)

    def menu(self, text):
        actions = self.window.findChildren(QAction)
        next(a for a in actions if a.text().replace("&", "") == text).trigger()

    def cell(self, line, column):
        return self.table.visualRect(self.table.lines.index(line, column)).center() + QPoint(0, 1)

    def table_text(self):
        model = self.table.lines
        shown = [k for k in Field if not self.table.isColumnHidden(k)]
        return [[model.index(i, k).data() for k in shown] for i in range(model.rowCount())]

    def will_answer(self, *answers):
        """Each is the text of a button in the next dialog, or a function that fills it in."""
        self._answers += answers

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog and dialog.isVisible() and not dialog.property("answered"):
            dialog.setProperty("answered", True)
            self.told.append(dialog.text() if hasattr(dialog, "text") else dialog.windowTitle())
            try:
                assert self._answers, f"an unexpected dialog: {self.told[-1]}"
                answer = self._answers.pop(0)
                answer(dialog) if callable(answer) else self.push(answer, dialog)
            except BaseException:
                dialog.reject()
                raise
