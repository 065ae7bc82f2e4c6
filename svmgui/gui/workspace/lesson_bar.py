"""The card with a lesson's words, beside the canvas."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QMainWindow, QSizePolicy

from svmgui.gui.state.session import Session
from svmgui.gui.state.tutor import Tutor
from svmgui.gui.widgets.basic import button, label, set_role
from svmgui.gui.widgets.layouts import column, row
from svmgui.gui.widgets.prose_view import ProseView
from svmgui.i18n import _
from svmgui.teaching.lessons import Text

_MAX_TITLE = 120  # characters
_SHARE_ABOVE_A_VIEW, _SHARE_ALONE = 0.36, 0.72  # of the window's height, for the text


class LessonBar(QFrame):
    def __init__(self, session: Session, tutor: Tutor) -> None:
        super().__init__()
        self._session, self._tutor, gap = session, tutor, session.theme.gap
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.title, self.state = label(role="strong", wrap=True), label()
        self.count, self.text = label(role="muted"), ProseView()
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.back, self.on = (
            button(_("Back"), lambda: tutor.go(-1)),
            button("", lambda: tutor.go(1)),
        )
        self.back.setToolTip("Page Up")
        self.on.setToolTip("Page Down")
        heading = row(self.title, self.count, gap=gap)
        heading.setStretchFactor(self.title, 1)
        leave = button(_("Leave"), session.end_lesson)
        buttons = row(self.state, None, self.back, self.on, leave, gap=gap // 2)
        layout = column(heading, self.text, buttons, gap=gap // 2)
        layout.setContentsMargins(gap + 2, gap - 2, gap + 2, gap - 2)
        self.setLayout(layout)
        tutor.scroll_text = self.text.turn_page
        tutor.changed.connect(self.refresh)
        session.preferences.changed.connect(self.refresh)
        session.view.layout_changed.connect(self._limit_text)

    def refresh(self) -> None:
        tutor, step = self._tutor, self._tutor.step
        self.setVisible(step is not None)
        if not (step and tutor.lesson):
            return
        count, title = len(tutor.lesson.steps), str(tutor.lesson.title)
        self.title.setText(title if len(title) <= _MAX_TITLE else title[:_MAX_TITLE] + "…")
        self.count.setText(f"{tutor.index + 1}/{count}")
        self.state.setText("✓ " + _("Done") if tutor.done else _("Your turn") if step.until else "")
        set_role(self.state, "good" if tutor.done else "muted")
        text, remark = step.text, step.then if tutor.done else Text({})
        if str(step.then) and not step.until:  # with no task to earn it, it is more of the text
            text = Text({"": f"{text.marked_up()}\n\n{step.then.marked_up()}"}, has_markup=True)
        self.text.show_texts(text, remark, self._session.theme)
        self.back.setEnabled(tutor.index > 0)
        self.on.setText(_("Next") if tutor.index + 1 < count else _("Finish"))
        self.on.setDefault(tutor.done)

    def showEvent(self, event: QShowEvent) -> None:
        if parent := self.parentWidget():
            parent.installEventFilter(self)
        self._limit_text()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._limit_text()
        return False

    def _limit_text(self) -> None:
        window, view = self.window(), self._session.view
        if isinstance(window, QMainWindow) and (workspace := window.centralWidget()):
            is_alone = not (view.panel or view.in_lab)
            share = _SHARE_ALONE if is_alone else _SHARE_ABOVE_A_VIEW
            self.text.set_room(share * workspace.height(), large=is_alone)
