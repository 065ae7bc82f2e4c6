"""The strip under the workspace, in which a lecture is put together."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QToolBar

from svmgui.gui.state.session import Session
from svmgui.gui.storage.lectures import Lectures
from svmgui.gui.widgets.basic import button
from svmgui.gui.widgets.layouts import framed, row
from svmgui.gui.workspace.lecture.step_list import StepList
from svmgui.gui.workspace.lecture.thumbnails import Thumbnails
from svmgui.i18n import _

_MAX_TITLE = 200


class Strip(QToolBar):
    """It is on show while a lecture is open, but not on a projector."""

    def __init__(self, session: Session, lectures: Lectures, thumbnails: Thumbnails) -> None:
        super().__init__(movable=False)
        self.setStyleSheet("QToolBar { border: none; }")
        self.toggleViewAction().setVisible(False)
        self._session, self._tutor, self._lecture = session, lectures.tutor, lectures.lecture
        lecture = self._lecture
        self.title = QLineEdit(maxLength=_MAX_TITLE)
        self.title.setAccessibleName(_("Title"))
        self.title.setToolTip(_("Title"))
        self.title.editingFinished.connect(self._rename)
        self.steps = StepList(session, self._tutor, thumbnails)
        self.steps.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.steps.installEventFilter(self)
        self.steps.itemDoubleClicked.connect(lambda: lectures.edit_text())

        self._of_a_step = [
            self._command(_("Edit Text") + "…", lectures.edit_text, "Return", "F2"),
            self._command(_("Recapture"), lectures.recapture, "Ctrl+R"),
            self._command(_("Duplicate"), lectures.duplicate_step, "Ctrl+D"),
            self._command(_("Delete"), lecture.delete, "Del", "Backspace"),
            self._command(_("Move Earlier"), partial(self._move, -1), "Ctrl+Left"),
            self._command(_("Move Later"), partial(self._move, 1), "Ctrl+Right"),
        ]
        self._undo = self._command(_("Undo"), lecture.undo, "Ctrl+Z")
        self._redo = self._command(_("Redo"), lecture.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self._buttons = {
            action: button(action.text(), action.trigger)
            for action in (*self._of_a_step[:4], self._undo, self._redo)
        }
        self.recapture = self._buttons[self._of_a_step[1]]
        self.recapture.setToolTip(_("Put what is on show in place of this step's picture."))
        self.present = button(_("Present"), partial(lectures.present, 0))
        self.save = button(_("Save"), lectures.save)
        add = button(_("Add as a Step") + "…", lectures.add_step)
        self._arrange([add, self.present, self.save, button(_("Close"), lectures.close)])
        lecture.changed.connect(self.refresh)
        self._tutor.changed.connect(self._show_state)
        session.document.scene_changed.connect(self._show_state)

    def refresh(self) -> None:
        self.title.setText(str(self._lecture.lesson.title))
        self.title.setCursorPosition(0)
        self.steps.refresh()
        self._show_state()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While the list has the focus, its keys come before the same keys of the scene."""
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        keys = QKeySequence(event.keyCombination())
        action = next((a for a in self.steps.actions() if keys in a.shortcuts()), None)
        if action is None:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            action.trigger()  # unless it is disabled
        return True

    def _command(self, title: str, run: Callable[[], object], *keys: str) -> QAction:
        action = QAction(title, self)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: run())
        self.steps.addAction(action)
        return action

    def _arrange(self, of_the_lecture: list[QPushButton]) -> None:
        gap = self._session.theme.gap
        left, right = QGridLayout(), QGridLayout()
        left.addWidget(self.title, 0, 0, 1, 2)
        for k, each in enumerate(of_the_lecture):
            left.addWidget(each, 1 + k // 2, k % 2)
        for k, each in enumerate(self._buttons.values()):
            right.addWidget(each, k // 2, k % 2)
        for grid in (left, right):
            grid.setSpacing(gap // 2)
        layout = row(left, self.steps, right, gap=gap)
        layout.setContentsMargins(gap, 0, gap, gap // 2)
        layout.setStretchFactor(self.steps, 1)
        self.addWidget(framed(layout))

    def _show_state(self) -> None:
        lecture = self._lecture
        for action in self._of_a_step:
            action.setEnabled(bool(lecture.steps))
        for each in (self.present, self.save):
            each.setEnabled(bool(lecture.steps))
        self._undo.setEnabled(bool(lecture.earlier))
        self._redo.setEnabled(bool(lecture.later))
        for action, each in self._buttons.items():
            each.setEnabled(action.isEnabled())
        on_show = self._tutor.step if self._tutor.shows_lecture else None
        self.recapture.setDefault(bool(on_show and not on_show.scene.same_as(self._session.scene)))

    def _rename(self) -> None:
        if self.title.isModified():
            self._lecture.rename(self.title.text())
            self.refresh()

    def _move(self, places: int) -> None:
        self._lecture.move_to(self._lecture.selected + places)
