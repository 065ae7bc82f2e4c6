"""The view of each class's errors, where balanced weights can be tried."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QWidget

from svmgui.dataset import Split
from svmgui.gui.panels.accuracy.confusion import Confusion
from svmgui.gui.panels.accuracy.evaluation import Evaluation
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import Paragraph
from svmgui.gui.widgets.layouts import column
from svmgui.i18n import _
from svmgui.models.model import BALANCED


class ClassesView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, gap = session, session.theme.gap
        self.confusion, caption = Confusion(session), Paragraph("caption", 2)
        caption.setText(
            _(
                "Click a count to select its points. Precision is the share of a class's "
                "predictions that are right, and recall the share of its points that are found."
            )
        )
        self.balanced = QCheckBox(_("Balance the classes"))
        self.balanced.setToolTip(_("Weights that give every class the same total"))
        self.balanced.clicked.connect(self._balance)
        layout = column(self.confusion, self.balanced, caption, gap=gap // 2, margin=gap + 2)
        layout.setStretchFactor(self.confusion, 1)
        self.setLayout(layout)
        caption.setHidden(session.projector)

    def show_evaluation(self, evaluation: Evaluation | None, split: Split) -> None:
        self.confusion.show_evaluation(evaluation, split)
        self.balanced.setChecked(self._session.scene.model.class_weight == BALANCED)

    def _balance(self, on: bool) -> None:
        scene = self._session.scene
        model = replace(scene.model, class_weight=BALANCED if on else ())
        self._session.document.edit(scene.with_model(model), _("Balance the classes"))
