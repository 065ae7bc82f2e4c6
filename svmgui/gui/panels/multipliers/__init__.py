"""The Multipliers tab: the table of α, why a point has its α, and the proof of optimality."""

import numpy as np
from PySide6.QtGui import QResizeEvent

from svmgui.dataset import Split
from svmgui.gui.panels.base import Panel
from svmgui.gui.panels.multipliers.answer import AnswerForm
from svmgui.gui.panels.multipliers.certificate import Certificate
from svmgui.gui.panels.multipliers.entry import Entry
from svmgui.gui.panels.multipliers.pager import FeaturePager
from svmgui.gui.panels.multipliers.table import Table
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import Paragraph
from svmgui.gui.widgets.layouts import column, framed
from svmgui.i18n import N_, _
from svmgui.teaching import explanations
from svmgui.teaching.comparison import LETTERS, Comparison
from svmgui.teaching.explanations import Explanation
from svmgui.teaching.presentation import present
from svmgui.teaching.projection import has_classes

_WITHOUT_ALPHA = {
    Split.TEST: (
        N_("Point {i} is a test point, so it has no α."),
        N_("The model never sees it, and is only judged on it."),
    ),
    Split.VALIDATION: (
        N_("Point {i} is a validation point, so it has no α."),
        N_("No model is trained on it. It only helps to choose between them."),
    ),
    Split.UNLABELLED: (
        N_("Point {i} has no class, so it has no α."),
        N_("Its prediction is in the Accuracy tab, under Predict."),
    ),
}
_TO_BE_PREDICTED = N_("Point {i} is only there to be predicted, so it has no α.")


class MultipliersPanel(Panel):
    title = N_("Multipliers")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        gap = session.theme.gap
        self.pager = FeaturePager(session.theme)
        self.table, self.entry = Table(session, self.pager), Entry(session, self.pager)
        self.certificate = Certificate(session)
        self.headline, self.detail = Paragraph("strong", 1), Paragraph("muted", 1)
        note = framed(column(self.headline, self.detail, gap=0), "note")
        note.setContentsMargins(gap + 2, gap - 2, gap + 2, gap - 2)
        below = column(self.pager, self.entry, note, self.certificate, gap=gap - 2)
        below.setContentsMargins(gap + 4, gap // 2, gap + 4, gap)
        layout = column(self.table, below, gap=0)
        layout.setStretchFactor(self.table, 1)
        self._results, self.form = framed(layout), AnswerForm(session)
        self.form.hide()
        self.setLayout(column(self._results, self.form, gap=0))
        self._source = session.document.source
        self._follow_layout()
        session.view.selection_changed.connect(self._follow_selection)
        for paragraph in (self.headline, self.detail):
            session.document.source_changed.connect(paragraph.shrink)
        session.view.layout_changed.connect(self._follow_layout)
        session.document.source_changed.connect(self._offer_exercise)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The table comes first. In a low panel, the parts below it give way in turn."""
        rows = self.height() / self.session.theme.row_height
        self.entry.setVisible(rows > 17 and not self.session.projector)
        self.certificate.show_conditions(rows > 15.5)

    def refresh(self) -> None:
        self.pager.set_count(len(self.session.scene.dataset.features))
        self.table.refresh()
        self.entry.refresh()
        self.certificate.refresh()
        self._explain()

    def _follow_layout(self) -> None:
        """The learner's own answer takes the place of the table."""
        answering = self.session.view.answering
        if answering == self.form.isHidden():
            # In this order, or the window would grow to hold both for a moment.
            (self._results if answering else self.form).hide()
            (self.form if answering else self._results).show()
            if answering:
                self.form.begin()

    def _offer_exercise(self) -> None:
        """An exercise opens with its question in view."""
        document, exercise = self.session.document, self.session.scene.exercise
        is_another, self._source = document.source is not self._source, document.source
        if is_another and exercise.question and not document.in_lesson:
            self.session.view.set_answering(True)

    def _follow_selection(self) -> None:
        if self.table.lines.rows.frame is self.session.frame:  # or else a refresh is to come
            self._explain()

    def _explain(self) -> None:
        headline, detail = self._explanation()
        self.headline.setText(headline)
        self.detail.setText(detail)

    def _explanation(self) -> Explanation:
        frame, selection = self.session.frame, self.session.view.selection
        if frame.scene.exercise.hidden:
            task = frame.scene.exercise.question or _("Work out α by hand, and use Check my α.")
            return Explanation(_("The answer is hidden."), task)
        if frame.fit is None:
            return Explanation(_("There is no solution yet."), "")
        if frame.failed:  # the banner on the canvas says why
            return explanations.of_missing_multipliers(frame.part or frame.fit.failure)
        if frame.iterate:
            detail = _("The rows in red break a KKT condition. This is a step from the Solver tab.")
            return Explanation(_("These multipliers are not yet optimal."), detail)
        rows = frame.scene.dataset.rows_of(selection)
        if len(rows) == 1 and not frame.scene.dataset.is_training[rows[0]]:
            headline, detail = _WITHOUT_ALPHA[split := Split(frame.scene.dataset.split[rows[0]])]
            if split is Split.UNLABELLED and not has_classes(frame.scene):
                headline = _TO_BE_PREDICTED
            return Explanation(_(headline).format(i=min(selection)), _(detail))
        if not (shown := frame.presentation()):
            headline = _("{count} pairs of classes vote.").format(count=len(frame.fit.parts))
            return Explanation(headline, _("Choose a pair under Show to see its multipliers."))
        comparison = self.table.lines.rows.comparison
        inside = np.flatnonzero(shown.part.rows == (rows[0] if len(rows) == 1 else -1))
        if inside.size:
            row = int(inside[0])
            return _in_both(comparison, row) if comparison else shown.of_point(row)
        if len(rows) == 1:
            headline = _("Point {i} belongs to neither class of this pair.").format(
                i=min(selection)
            )
            return Explanation(headline, _("This SVM never sees it, so it has no α here."))
        if comparison:
            return comparison.explanation()
        if frame.dual and frame.dual.flat and not shown.plots_target:
            # The first remark is on the banner.
            hint = Explanation(_("Select a point to see why its α is what it is."), "")
            return explanations.joined(shown.remarks()[1:] or [hint])
        return shown.of_whole()


def _in_both(comparison: Comparison, row: int) -> Explanation:
    """What the point in this row is to each of two models."""
    each = zip(LETTERS, comparison.fits, comparison.parts, strict=True)
    return Explanation(
        *(f"{letter}:  {present(fit, part).of_point(row).headline}" for letter, fit, part in each)
    )
