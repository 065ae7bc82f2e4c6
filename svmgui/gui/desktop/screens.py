"""Keeps projector mode sized for the screen that its window is on."""

from PySide6.QtCore import QEvent, QMetaObject, QObject
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QWidget

from svmgui.gui.desktop.preferences import Preferences


class ScreenFollower(QObject):
    """The window may move to another screen, and a screen may change its resolution or scaling."""

    def __init__(self, preferences: Preferences, widget: QWidget) -> None:
        super().__init__(widget)
        self._preferences, self._widget = preferences, widget
        self._watching: QMetaObject.Connection | None = None
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A window is on no screen until it is first shown."""
        if event.type() == QEvent.Type.Show:
            watched.removeEventFilter(self)
            self._widget.window().windowHandle().screenChanged.connect(self._move)
            self._watch(self._widget.screen())
        return False

    def _watch(self, screen: QScreen) -> None:
        if self._watching:
            QObject.disconnect(self._watching)
        self._watching = screen.geometryChanged.connect(self._follow)

    def _move(self, screen: QScreen) -> None:
        self._watch(screen)
        self._follow()

    def _follow(self) -> None:
        if self._preferences.theme.projector:
            self._preferences.set_projector(self._widget.screen().size())
