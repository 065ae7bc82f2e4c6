"""The line at the foot of the window: the state of the solver, progress, and hints."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QMenu, QProgressBar, QSizePolicy, QWidget

from svmgui.gui.state.session import Session
from svmgui.gui.state.tools import Tool
from svmgui.gui.state.trainer import State
from svmgui.gui.widgets.basic import button, label, set_role
from svmgui.gui.widgets.layouts import row
from svmgui.i18n import N_, _
from svmgui.teaching.projection import Slice, has_classes

_STATES = {
    State.CURRENT: N_("Solving…"),
    State.BEHIND: N_("Solving…"),
    State.CANCELLED: N_("Cancelled"),
    State.CRASHED: N_("Failed"),
}
_STATUSES = {
    "optimal": (N_("Optimal"), "good"),
    "empty": (N_("No points"), "muted"),
    "one_class": (N_("One class"), "muted"),
    "not_separable": (N_("Not separable"), "warning"),
    "infeasible_nu": (N_("ν is out of range"), "warning"),
    "not_a_kernel": (N_("Not a kernel"), "warning"),
    "too_many_points": (N_("Too many points"), "warning"),
    "ill_conditioned": (N_("Ill-conditioned"), "warning"),
}
_NOTICE_MS = 8000
_BETWEEN = " " * 5  # two hints


class StatusLine(QWidget):
    def __init__(self, session: Session, lessons: QMenu) -> None:
        super().__init__()
        self._session = session
        self.state, self.message = label(), label(role="caption")
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(2 * session.theme.field_width)
        self.cancel = button(_("Cancel"), session.trainer.cancel)
        self.finish = button(_("Show the optimum"), lambda: session.trainer.show_iterate(None))
        self.offer = button(_("New to SVMs? Take a lesson"), lambda: None)
        self.offer.setMenu(lessons)
        set_role(self.offer, "link")
        layout = row(
            4,
            self.state,
            self.progress,
            self.cancel,
            self.finish,
            self.offer,
            self.message,
            gap=session.theme.gap,
        )
        layout.setStretchFactor(self.message, 1)
        self.setLayout(layout)
        self.message.installEventFilter(self)
        self.setMinimumHeight(self.cancel.sizeHint().height())

        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._show_hints)
        self._timer.timeout.connect(self.refresh)
        session.notified.connect(self._show_notice)
        session.document.scene_changed.connect(self._follow_scene)
        session.view.projection_changed.connect(self._show_hints)
        session.view.tools.changed.connect(self._show_hints)
        session.trainer.changed.connect(self.refresh)
        session.view.layout_changed.connect(self._show_hints)
        session.view.layout_changed.connect(self.refresh)
        session.trainer.worker.progressed.connect(self._show_progress)
        self._show_hints()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """There are as many hints as fit."""
        if event.type() == QEvent.Type.Resize:
            self._show_hints()
        return False

    def refresh(self) -> None:
        state, frame = self._session.trainer.state, self._session.frame
        text, role = _STATES[state], "muted"
        if frame.second and frame.second.failed and not frame.failed:
            frame = frame.second
        if frame.fit:
            text, role = _STATUSES[(frame.part or frame.fit).status]
        if frame.iterate:
            text, role = N_("Not yet optimal"), "warning"
        elif frame.scene.exercise.hidden and state is State.CURRENT:
            text = N_("Answer hidden")
        self.state.setVisible(not self._session.view.in_lab)
        self.finish.setVisible(frame.iterate is not None)
        self._offer_lessons()
        self.state.setText("●  " + _(text))
        set_role(self.state, role)
        for widget in (self.progress, self.cancel):
            widget.setVisible(state is State.BEHIND)
        self._show_if_needed()
        if state is not State.BEHIND:
            self.progress.reset()

    def _offer_lessons(self) -> None:
        """Until one has been taken."""
        session, preferences = self._session, self._session.preferences
        if session.document.in_lesson:
            preferences.note_lesson()
        is_busy = self._timer.isActive() or session.trainer.iterate is not None
        self.offer.setVisible(not (preferences.has_had_lesson or session.projector or is_busy))

    def _show_if_needed(self) -> None:
        """A talk needs this line only for a notice, or while a solve is behind."""
        behind = self._session.trainer.state is State.BEHIND
        is_talk = self._session.projector or self._session.view.alone
        self.setVisible(not is_talk or behind or self._timer.isActive())

    def _show_progress(self, share: float) -> None:
        self.progress.setValue(round(100 * share))

    def _show_notice(self, text: str) -> None:
        self.message.setText(text)
        self.message.setWordWrap(True)
        set_role(self.message, "strong")
        self._timer.start(_NOTICE_MS if text else 0)
        self.refresh()

    def _follow_scene(self) -> None:
        if not self._session.document.in_gesture:  # no drag changes the hints
            self._show_hints()

    def _show_hints(self) -> None:
        if self._timer.isActive():
            return
        set_role(self.message, "caption")
        if self.message.wordWrap():  # setting it costs a repaint, even if it stays the same
            self.message.setWordWrap(False)
        hints, metrics = self._hints(), self.message.fontMetrics()
        if self._session.projector:
            hints = []
        while hints and metrics.horizontalAdvance(_BETWEEN.join(hints)) > self.message.width():
            hints.pop()
        self.message.setText(_BETWEEN.join(hints))

    def _hints(self) -> list[str]:
        view, two = self._session.view, len(self._session.scene.dataset.classes) == 2
        common = [_("Shift-drag: select"), _("Delete: remove"), _("Wheel: zoom")]
        if view.in_lab:
            return [_("Drag or arrow keys: walk along the curve"), _("Wheel: zoom")]
        if view.tools.in_hand is Tool.ERASER:
            return [_("Drag: erase"), _("Escape: back to the pointer")]
        if not isinstance(view.projection, Slice):
            return [_("To place or move points, choose another view"), _("Drag: pan"), *common]
        others = [_("Right-click: other class") if two else _("Right-click: choose a class")]
        if not has_classes(scene := self._session.scene):
            others = []
        if view.tools.in_hand is Tool.BRUSH:
            return [_("Drag: spray points"), *others, _("Escape: back to the pointer")]
        if scene.dataset.response is not None:
            others = [_("Drag the tube's edge: set ε")]
        return [_("Click: place"), *others, _("Drag: move or pan"), *common]
