"""The lesson's words, above the canvas."""

from PySide6.QtWidgets import QFrame, QSizePolicy

from svmgui.gui.state.session import Session
from svmgui.gui.state.tutor import Tutor
from svmgui.gui.widgets.basic import Paragraph, button, label, set_role
from svmgui.gui.widgets.layouts import column, row
from svmgui.i18n import _


class LessonBar(QFrame):
    def __init__(self, session: Session, tutor: Tutor) -> None:
        super().__init__()
        self._tutor, theme = tutor, session.theme
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.title, self.state = label(role="strong"), label()
        self.text = Paragraph("lesson", 2)
        self.back, self.on = (
            button(_("Back"), lambda: tutor.go(-1)),
            button("", lambda: tutor.go(1)),
        )
        self.back.setToolTip("Page Up")
        self.on.setToolTip("Page Down")
        words = column(row(self.title, self.state, None, gap=2 * theme.gap), self.text, gap=0)
        layout = row(
            words, self.back, self.on, button(_("Leave"), session.end_lesson), gap=theme.gap // 2
        )
        layout.setStretchFactor(words, 1)
        layout.setContentsMargins(theme.gap + 4, theme.gap // 2, theme.gap, theme.gap // 2)
        self.setLayout(layout)
        tutor.changed.connect(self.refresh)

    def refresh(self) -> None:
        tutor, step = self._tutor, self._tutor.step
        self.setVisible(step is not None)
        if not (step and tutor.lesson):
            return
        count = len(tutor.lesson.steps)
        self.title.setText(f"{tutor.lesson.title}   {tutor.index + 1}/{count}")
        self.state.setText("✓ " + _("Done") if tutor.done else _("Your turn") if step.until else "")
        set_role(self.state, "good" if tutor.done else "muted")
        asks = str(step.text) if step.until else f"{step.text} {step.then}"
        self.text.setText((str(step.then) if tutor.done else "") or asks)
        self.back.setEnabled(tutor.index > 0)
        self.on.setText(_("Next") if tutor.index + 1 < count else _("Finish"))
        self.on.setDefault(tutor.done)
