"""Whether the tabs are on show."""

from PySide6.QtCore import QObject, Signal

from svmgui.gui.panels import PANELS
from svmgui.gui.state.session import Session
from svmgui.gui.workspace.tabs import TAB_NAMES
from svmgui.i18n import _
from svmgui.view import ViewState

_WITHOUT_THE_ANSWER = {"derivation": range(7), "geometry": (5,), "kernel": (2, 4)}
"""The views, counted from 0, that have something to show while the answer is hidden."""


class SidePanel(QObject):
    """The user opens and closes it. It also steps aside for a hidden answer, until it is asked for.

    A lesson's card takes the column in any case, so there the step alone decides.
    """

    changed = Signal()
    """It is also sent for any other change of layout."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._view = session, session.view
        self._exercise: object = None
        self._tab, self._modes = self._view.tab, (self._view.alone, self._view.in_lab)
        self._stepped_aside = False
        session.document.scene_changed.connect(self._follow_scene)
        session.view.layout_changed.connect(self._follow_layout)
        self._follow_scene()

    @property
    def is_open(self) -> bool:
        return self._view.panel and (self._view.in_lab or not self._stepped_aside)

    @property
    def title(self) -> str:
        """What opening it would show."""
        if self._view.in_lab:
            return _("Side Panel")
        if self._session.scene.exercise.hidden and self._view.tab == ViewState.tab:
            return _("Coordinates")
        return _(PANELS[TAB_NAMES.index(self._view.tab)].title)

    def open(self) -> None:
        self.set_open(True)

    def set_open(self, on: bool) -> None:
        self._stepped_aside = False
        self._view.set_panel(on)

    def _follow_scene(self) -> None:
        document, view = self._session.document, self._view
        exercise = document.source, document.scene.exercise.hidden
        if exercise != self._exercise:
            self._exercise = exercise
            has_more = view.views.get(view.tab, 0) in _WITHOUT_THE_ANSWER.get(view.tab, ())
            is_needed = has_more or view.answering or view.enlarged or document.in_lesson
            self._stepped_aside = document.scene.exercise.hidden and not is_needed
            self.changed.emit()

    def _follow_layout(self) -> None:
        """Unless the plot or the lab came or went, a tab was asked for."""
        before, self._modes = self._modes, (self._view.alone, self._view.in_lab)
        if before == self._modes or self._view.answering or self._view.tab != self._tab:
            self._stepped_aside = False
        self._tab = self._view.tab
        self.changed.emit()
