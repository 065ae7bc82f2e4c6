"""A seeded random user. It does whatever the window offers, and seldom waits for an answer."""

import random
from collections import Counter, deque
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QSlider,
    QSplitterHandle,
    QTabBar,
    QWidget,
)

from svmgui.dataset import Split
from svmgui.formats import lesson_file
from svmgui.formats.scene_file import SceneFile
from svmgui.gui.panels.accuracy.chart import Chart
from svmgui.gui.panels.multipliers.rows import Field
from svmgui.gui.state.source import Source
from svmgui.gui.widgets.diagram import DiagramView
from svmgui.models.model import SVMS
from tests.gui.monkey_inputs import FILES, KEYS, TEXTS
from tests.gui.user import LEFT, PLAIN, RIGHT, SHIFT, User
from tests.scenes import scene

CONTROLS = (
    *(QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QSlider, QSplitterHandle, QTabBar),
    *(Chart, DiagramView),
)


class Monkey(User):
    def __init__(self, qtbot, window, folder, seed):
        self.rng, self.folder = random.Random(seed), folder
        self.tally, self.recent = Counter(), deque(maxlen=40)
        self._dialogs = 0
        folder.mkdir()
        for name, text in FILES.items():
            (folder / name).write_text(text, encoding="utf-8")
        super().__init__(qtbot, window)

    def act(self):
        weights = {
            self.click_canvas: 16,
            self.drag_canvas: 14,
            self.turn_wheel: 3,
            self.press_key: 8,
            self.undo_or_redo: 8,
            self.give_command: 22,
            self.use_control: 28,
            self.type_weight: 3,
            self.open_data: 2,
            self.use_canvas_bar: 6,
            self.change_model: 4,
            self.use_second_canvas: 4,
            self.resize: 0.3,
            self.cancel: 0.7,
        }
        self.rng.choices(list(weights), list(weights.values()))[0]()
        self.pause()
        self._use_popup()

    def pause(self):
        QTest.qWait(self.rng.choice([0, 0, 1, 5]))
        while self.window.rebuilding.isActive() or not self.window.workspace.isVisible():
            QTest.qWait(0)

    def settle(self):
        self.wait(lambda: not (self._dialogs or QApplication.activeModalWidget()))
        super().settle()

    # What it does

    def click_canvas(self):
        if self.canvas.isVisible():
            self._note("click")
            button, keys = self.rng.choice([(LEFT, PLAIN)] * 3 + [(RIGHT, PLAIN), (LEFT, SHIFT)])
            QTest.mouseClick(self.canvas.viewport(), button, keys, self._on_canvas(0.25))
        else:
            self.use_control()

    def drag_canvas(self):
        if self.canvas.isVisible():
            self._note("drag")
            keys = self.rng.choice([PLAIN] * 5 + [SHIFT])
            self._stroke(self.canvas.viewport(), self._on_canvas(0.8), keys)
        else:
            self.use_control()

    def turn_wheel(self):
        self._note("wheel")
        target = self.rng.choice([self.canvas, *self._visible(self.window, DiagramView)]).viewport()
        at, notches = QPointF(self._within(target)), QPoint(0, self.rng.randint(-3, 3) * 120)
        still = (Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(target, QWheelEvent(at, at, QPoint(), notches, *still))

    def press_key(self, keys=None):
        self._note("key", keys := keys or self.rng.choice(KEYS))
        QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(keys))

    def undo_or_redo(self):
        self._note("undo or redo")
        self.rng.choice(
            [self.window.workspace.commands.undo] * 2 + [self.window.workspace.commands.redo]
        ).trigger()

    def give_command(self):
        """Any item of any menu, but Quit."""
        items = (a for a in self.window.workspace.commands.actions if a.isEnabled())
        action = self.rng.choice([a for a in items if a.shortcut() != QKeySequence("Ctrl+Q")])
        self._note("command", action.text())
        action.trigger()

    def use_control(self, within=None, among=None):
        controls = self._visible(within or self.window, *CONTROLS)
        controls = [c for c in controls if among is None or among.isAncestorOf(c)]
        kind = self.rng.choice([k for k in CONTROLS if any(isinstance(c, k) for c in controls)])
        control = self.rng.choice([c for c in controls if isinstance(c, kind)])
        self._note(kind.__name__, control.accessibleName() or getattr(control, "text", str)())
        target = control.viewport() if isinstance(control, QAbstractScrollArea) else control
        if kind is QLineEdit:
            self.type_into(control, self.rng.choice(TEXTS))
        elif kind is QComboBox:
            control.setFocus()
            QTest.keyClick(control, self.rng.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif kind is QAbstractButton and getattr(control, "menu", lambda: None)():
            control.menu().popup(control.mapToGlobal(QPoint()))
        elif kind in (QAbstractButton, QTabBar) or self.rng.random() < 0.3:
            control.setFocus()
            QTest.mouseClick(target, LEFT, PLAIN, at := self._within(target))
            if control is self.table and self.rng.random() < 0.5:
                QTest.mouseDClick(target, LEFT, PLAIN, at)
        else:
            self._stroke(target, self._within(target), PLAIN, interrupted=within is None)

    def type_weight(self):
        self._note("weight")
        self.view.tools.set_weights_wanted(True)
        if self.table.isVisible() and (lines := self.table.lines.rowCount()):
            cell = self.table.lines.index(self.rng.randrange(lines), Field.WEIGHT)
            self.table.setFocus()
            self.table.setCurrentIndex(cell)
            QTest.keyClick(self.table, Qt.Key.Key_F2)
            if isinstance(editor := self.table.focusWidget(), QLineEdit):
                self.type_into(editor, self.rng.choice(TEXTS))

    def open_data(self):
        """Through the dialogs alone, it would seldom reach other than two features."""
        count, names = self.rng.choice([1, 2, 3, 6]), self.rng.choice(["ab", "ab", "aaaaab", "abc"])
        self._note("data", f"{count} features, classes {names}")
        rng, rows = np.random.default_rng(self.rng.randrange(1000)), self.rng.choice([6, 30, 120])
        X = rng.normal(size=(rows, count)) + np.arange(rows)[:, None] % len(names)
        made = scene(
            X * self.rng.choice([1, 30]) ** rng.random(count), names * (rows // len(names))
        )
        splits = rng.choice([*Split], rows, p=[0.85, 0.05, 0.05, 0.05])
        made = made.with_dataset(replace(made.dataset, split=splits))
        self.session.open(SceneFile(made), Source("data", None, made), "Open")

    def use_canvas_bar(self):
        workspace = self.window.workspace
        bars = (workspace.projection_bar, workspace.brush_bar, workspace.perceptron_bar)
        if bars := [bar for bar in bars if bar.isVisible()]:
            self.use_control(among=self.rng.choice(bars))
        else:
            self.press_key(self.rng.choice(["B", "E", "Esc", "Esc"]))

    def change_model(self):
        """Among so many commands, these would otherwise be rare."""
        titles = [*(svm.title for svm in SVMS.values()), "C-SVM", "Compare Two Models"]
        titles += ["Show the Perceptron", "Show Logistic Regression"]
        self._note("model", title := self.rng.choice(titles))
        actions = self.window.workspace.commands.actions
        next(action for action in actions if action.text() == self.text(title)).trigger()

    def use_second_canvas(self):
        if (canvas := self.window.workspace.canvases.second) and canvas.isVisible():
            self._note("second canvas")
            self._stroke(canvas.viewport(), self._on_canvas(0.6), PLAIN)
        else:
            self.drag_canvas()

    def resize(self):
        self._note("resize")
        if not self.session.projector:
            self.window.resize(self.rng.randint(900, 1280), self.rng.randint(550, 720))

    def cancel(self):
        """The button shows only while a solve is behind, which here is rare."""
        self._note("cancel")
        self.window.workspace.status.cancel.click()

    # How it does it

    def _note(self, kind, detail=""):
        self.tally[kind] += 1
        self.recent.append(f"{kind} {detail}")

    def _visible(self, parent, *kinds):
        found = (w for w in parent.findChildren(QWidget) if isinstance(w, kinds))
        return [w for w in found if w.isVisible() and w.isEnabled() and w.window() is parent]

    def _within(self, widget):
        return QPoint(*(self.rng.randint(1, max(side - 2, 1)) for side in widget.size().toTuple()))

    def _on_canvas(self, chance_of_a_point):
        viewport = self.session.view.viewport
        places = self.view.projection.places
        seen = places[viewport.sees(viewport.to_pixels(places))]
        if len(seen) and self.rng.random() < chance_of_a_point:
            return self.pixel(self.rng.choice(seen))
        return self._within(self.canvas)

    def _stroke(self, target, at, keys, *, interrupted=True):
        """A drag, in the middle of which the other hand may press a key."""
        workspace, reach = self.window.workspace, self.rng.choice([4, 30, 120])
        QTest.mouseMove(target, at)
        QTest.mousePress(target, LEFT, keys, at)
        for _move in range(self.rng.randint(1, 4)):
            at += QPoint(*np.rint([self.rng.gauss(0, reach) for _axis in "xy"]).astype(int))
            QTest.mouseMove(target, at)
            if interrupted and self.rng.random() < 0.08:
                self.rng.choice([self.press_key, self.undo_or_redo, self.give_command])()
            self.pause()
            if self.window.workspace is not workspace:  # and `target` has gone with the old one
                target = self.window
        QTest.mouseRelease(target, LEFT, keys, at)

    def _use_popup(self):
        while popup := QApplication.activePopupWidget():
            items = [a for a in popup.actions() if a.isEnabled() and a.text() and not a.menu()]
            popup.close()
            if items and self.rng.random() < 0.8:
                self._note("menu item", (item := self.rng.choice(items)).text())
                item.trigger()

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog and dialog.isVisible() and not dialog.property("answered"):
            dialog.setProperty("answered", True)
            self._dialogs += 1
            # Apart from this timer, which could not fire again for a dialog within the dialog.
            QTimer.singleShot(0, lambda: self._fill_in(dialog))

    def _fill_in(self, dialog):
        self._note("dialog", dialog.windowTitle())
        try:
            if isinstance(dialog, QFileDialog):
                self._choose_file(dialog)
            elif isinstance(dialog, QMessageBox):
                self.rng.choice(dialog.buttons()).click()
            else:
                for _action in range(self.rng.randint(0, 6)):
                    if dialog.isVisible():
                        self.use_control(dialog)
                        self.pause()
                buttons = [
                    b for b in self._visible(dialog, QAbstractButton) if b.property("default")
                ]
                if buttons and self.rng.random() < 0.7:
                    buttons[0].click()
        finally:
            self._dialogs -= 1
            if dialog.isVisible():
                dialog.reject()

    def _choose_file(self, dialog):
        """Only ever in its own folder: random clicks here could rename or delete anything."""
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self.folder
        elif dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self.folder / self.rng.choice(["a", "结果 b", "no folder/c"])
        else:
            path = self.rng.choice([*sorted(self.folder.iterdir()), *lesson_file.built_in()[:2]])
        if self.rng.random() < 0.85:
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()
