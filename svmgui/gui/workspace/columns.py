"""The window's two columns, and how they share its width."""

import math

from PySide6.QtCore import QByteArray, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QSplitter

from svmgui.gui.state.session import Session
from svmgui.gui.widgets.layouts import is_wide

PLOT_SHARE = 0.45
"""Of the window's area, what the plot of a lesson is given if the column beside it allows."""

_SETTING = "splitter"
_USUAL_SHARE = 0.36  # of a large window's width, for the right column


class Columns(QSplitter):
    """The right column has the width that suits what is on show, until the user drags it."""

    shut = Signal()
    """The right column was dragged out of sight."""

    def __init__(self, session: Session, gap: int) -> None:
        super().__init__(Qt.Orientation.Horizontal, handleWidth=gap)
        self._session = session
        self._own = QByteArray() if session.projector else session.preferences.layout(_SETTING)
        """The state that the user dragged it to, outside a lesson."""
        self._dragged_in_lesson = False
        self._serving = QTimer(self, singleShot=True, interval=0)  # once the layout has settled
        self._serving.timeout.connect(self._serve_the_plot)
        self.left, self.right = QFrame(self), QFrame(self)
        self.right.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setCollapsible(0, False)
        self.setStretchFactor(0, 3)
        self.setStretchFactor(1, 1)
        self.splitterMoved.connect(self._follow_drag)
        session.view.viewport_changed.connect(self._serve_the_plot_soon)
        session.document.gesture_ended.connect(self._serve_the_plot_soon)

    @property
    def is_cramped(self) -> bool:
        """As on a laptop's screen at 150% scaling."""
        return self.window().width() < self._session.theme.small_window

    def remember(self) -> None:
        self._session.preferences.set_layout(_SETTING, self._own)

    def share_out(self) -> None:
        theme, in_lesson = self._session.theme, self._session.document.in_lesson
        self.setCollapsible(1, not in_lesson)
        self._dragged_in_lesson &= in_lesson
        self.right.setMinimumWidth(theme.least_panel_width if self.is_cramped else self._least)
        if self._dragged_in_lesson:
            return
        if in_lesson:
            self._serve_the_plot_soon()
        elif not (self.restoreState(self._own) and self.sizes()[1]):
            usual = min(theme.panel_width, self.width() // 2)
            self._set_width(max(usual, round(_USUAL_SHARE * self.width())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.share_out()

    @property
    def _least(self) -> int:
        theme = self._session.theme
        if is_wide(self.window()) and self._session.document.in_lesson:
            return theme.least_panel_width
        return theme.panel_width * 3 // 4

    def _set_width(self, width: int) -> None:
        self.setSizes([max(self.width() - self.handleWidth() - width, 1), width])

    def _serve_the_plot_soon(self) -> None:
        if self._session.document.in_lesson:
            self._serving.start()

    def _serve_the_plot(self) -> None:
        """The column takes what the plot can spare, up to its usual width."""
        document, view = self._session.document, self._session.view
        is_beside = self.left.isVisible() and self.right.isVisible()
        if not (document.in_lesson and is_beside) or document.in_gesture or self._dragged_in_lesson:
            return
        wanted = PLOT_SHARE * self.window().width() * self.window().height()
        most = self._session.theme.panel_width
        # The second round is for a banner that has wrapped at the new width, and only narrows.
        for _round in range(2):
            spare = math.floor(view.viewport.width - wanted / view.viewport.height)
            most = max(min(self.right.width() + spare, most), self._least)
            self._set_width(most)
        self._serving.stop()  # these changes are its own

    def _follow_drag(self) -> None:
        if self._session.document.in_lesson:
            self._dragged_in_lesson = True
        elif self.sizes()[1]:
            self._own = self.saveState()
        else:
            self._own = QByteArray()  # which has passed through every narrower width
            self.shut.emit()
