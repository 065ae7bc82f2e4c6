"""The view of each class's errors, which offers balanced weights if the classes are uneven."""

from PySide6.QtWidgets import QWidget

from svmgui.dataset import Split
from svmgui.gui.panels.accuracy.confusion import Confusion
from svmgui.gui.panels.accuracy.evaluation import Evaluation
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import Paragraph, button
from svmgui.gui.widgets.layouts import column, framed, row
from svmgui.i18n import _
from svmgui.teaching.advice import Advice


class ClassesView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, gap = session, session.theme.gap
        self._advice: Advice | None = None
        self.confusion, caption = Confusion(session), Paragraph("caption", 2)
        caption.setText(
            _(
                "Click a count to select its points. Precision is the share of a class's "
                "predictions that are right, and recall the share of its points that are found."
            )
        )
        self.headline, self._detail = Paragraph("strong", 1), Paragraph("muted", 1)
        self._fix = button("", self._apply_fix)
        words = column(self.headline, self._detail, gap=0)
        advice = row(words, self._fix, gap=gap, margin=gap - 2)
        advice.setStretchFactor(words, 1)
        self._note = framed(advice, "note")
        layout = column(self.confusion, self._note, caption, gap=gap // 2, margin=gap)
        layout.setStretchFactor(self.confusion, 1)
        self.setLayout(layout)
        self._note.hide()
        caption.setHidden(session.projector)

    def show_evaluation(self, evaluation: Evaluation | None, split: Split) -> None:
        self.confusion.show_evaluation(evaluation, split)
        self._advice = advice = evaluation.imbalance if evaluation else None
        self._note.setVisible(advice is not None)
        if advice:
            self.headline.setText(advice.headline)
            self._detail.setText(advice.detail)
            self._fix.setText(advice.fixes[0].title)

    def _apply_fix(self) -> None:
        if self._advice:
            edits.attempt(self._session, self._advice.fixes[0].apply, self._advice.fixes[0].title)
