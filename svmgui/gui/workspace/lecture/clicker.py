"""The keys that a presenter's clicker sends, other than the menu's Page Down and Page Up."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from svmgui.gui.canvas.widget import Canvas
from svmgui.gui.state.session import Session
from svmgui.gui.state.tools import Tool
from svmgui.gui.state.tutor import Tutor
from svmgui.i18n import _

_DIRECTIONS: dict[int, int] = {
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_Space: 1,
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Up: -1,
}
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)


class Clicker(QObject):
    """It sees each key before the widget that has the focus, and again if no widget wanted it."""

    def __init__(self, session: Session, tutor: Tutor, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._tutor, self._window = session, tutor, window
        self.blank = _Blank(window)
        window.installEventFilter(self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() not in _KEY_EVENTS:
            return False
        if (act := self._meaning(event, watched)) is None:
            return False
        event.accept()  # which keeps a command with the same key from running
        if event.type() == QEvent.Type.KeyPress:
            act()
        return True

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if old and old is not self._window:
            old.removeEventFilter(self)
        if new and new.window() is self._window:
            new.installEventFilter(self)

    def _meaning(self, event: QKeyEvent, widget: QObject) -> Callable[[], object] | None:
        session, tutor, key = self._session, self._tutor, event.key()
        if self.blank.isVisible():
            return self.blank.hide
        in_a_talk = session.projector and tutor.lesson is not None
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if in_a_talk and key == Qt.Key.Key_F5:  # a clicker's Play button, with or without Shift
            return partial(session.notify, _("F11 leaves the projector."))
        if modifiers or isinstance(QApplication.focusWidget(), QLineEdit):
            return None
        if key in _DIRECTIONS and tutor.has_steps and self._is_spare(event, widget):
            return partial(tutor.click, _DIRECTIONS[key])
        # Outside a talk, B is the brush and the full stop makes it larger.
        is_spare_stop = session.projector and session.view.tools.in_hand is Tool.POINTER
        if (key == Qt.Key.Key_B and in_a_talk) or (key == Qt.Key.Key_Period and is_spare_stop):
            return self.blank.cover
        return None

    def _is_spare(self, event: QKeyEvent, widget: QObject) -> bool:
        """Whether an arrow or the space bar has nothing else to do."""
        if widget is self._window:
            return event.type() == QEvent.Type.KeyPress
        if not isinstance(widget, Canvas):
            return False
        if event.key() == Qt.Key.Key_Space:
            return True
        session, step = self._session, self._tutor.step
        selection, exercise = session.view.selection, session.scene.exercise
        # A selection or a guess that comes with the step must not stop the clicker.
        nudges = selection and not (step and step.view.selection == selection)
        is_new_guess = exercise.guess and not (step and step.scene.exercise.guess == exercise.guess)
        steers = exercise.hidden and is_new_guess
        return session.projector and not (nudges or steers)  # at a desk, the arrows pan


class _Blank(QWidget):
    """Covers the window in black until the next key or click."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def cover(self) -> None:
        self.setGeometry(self.window().rect())
        self.raise_()
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
