"""The Accuracy tab: choosing C and γ, judging the model, and classifying new rows with it."""

from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox, QStackedWidget

from svmgui.dataset import Split
from svmgui.gui.panels.accuracy.classes import ClassesView
from svmgui.gui.panels.accuracy.curves import CurvesView
from svmgui.gui.panels.accuracy.evaluation import SPLITS, Evaluation
from svmgui.gui.panels.accuracy.predictions import PredictionsView
from svmgui.gui.panels.accuracy.search import SearchView
from svmgui.gui.panels.accuracy.sources import TestPointsBar
from svmgui.gui.panels.base import Figures, Panel
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.gui.widgets.basic import Switch
from svmgui.gui.widgets.layouts import column, framed, row
from svmgui.i18n import N_, _

_NAME = "accuracy"
_ACCURACIES = {
    Split.TRAINING: N_("Training accuracy"),
    Split.VALIDATION: N_("Validation accuracy"),
    Split.TEST: N_("Test accuracy"),
}


class AccuracyPanel(Panel):
    title = N_("Accuracy")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._worker = Worker(self)
        self._evaluation: Evaluation | None = None
        self._splits: list[Split] = []
        self.search, self.classes = SearchView(session), ClassesView(session)
        self.curves = CurvesView(session, lambda: self.split)
        self.predictions, self.confusion = PredictionsView(session), self.classes.confusion
        self._pages = QStackedWidget()
        for page in (self.search, self.classes, self.curves, self.predictions):
            self._pages.addWidget(page)
        self.views = Switch(_("View"), [_("Tuning"), _("By class"), _("Curves"), _("Predict")])
        self.views.chosen.connect(partial(session.view.show_tab, _NAME))
        self.points = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.points.setAccessibleName(_("Points to judge by"))
        self.points.activated.connect(self.refresh)
        self._sources = TestPointsBar(session)
        self.figures = {split: Figures({_(title): 1}) for split, title in _ACCURACIES.items()}

        gap = session.theme.gap
        self._heading = framed(row(self.views, None, self.points, gap=gap // 2))
        self._numbers = framed(row(*self.figures.values(), gap=gap))
        top = column(self._heading, self._sources, self._numbers, gap=gap - 2)
        top.setContentsMargins(gap + 2, gap - 2, gap + 2, 0)
        layout = column(top, self._pages, gap=0)
        layout.setStretchFactor(self._pages, 1)
        self.setLayout(layout)
        session.view.layout_changed.connect(self.refresh_if_shown)

    @property
    def split(self) -> Split:
        """The points that the views judge by."""
        return self._splits[self.points.currentIndex()] if self._splits else Split.TRAINING

    def refresh(self) -> None:
        session, classifier = self.session, self.session.frame.classifier
        self._list_splits()
        self._arrange()
        self._sources.refresh()
        self.search.refresh()
        self.curves.refresh()
        if not (classifier and classifier.status == "optimal"):
            self._worker.cancel()
            self._show(None)
        elif self._evaluation and self._evaluation.classifier is classifier:
            self._worker.cancel()
            self._show(self._evaluation)
        else:
            self._worker.submit(partial(Evaluation.of, classifier), self._show)
        self.search.set_plain(session.projector and session.document.in_lesson)

    def hideEvent(self, event: QHideEvent) -> None:
        self._worker.cancel()
        self.search.pause()
        self._show(None)  # it would be out of date when next seen

    def _list_splits(self) -> None:
        """When points are set aside or come back, the fairest judge is chosen."""
        dataset = self.session.scene.dataset
        splits = [s for s in SPLITS if s is Split.TRAINING or dataset.rows_for(s).any()]
        if splits != self._splits:
            self._splits = splits
            self.points.clear()
            self.points.addItems([_(SPLITS[split]) for split in splits])
            self.points.setCurrentIndex(len(splits) - 1)

    def _arrange(self) -> None:
        """On a projector, a lesson's step has room only for the view that it is about."""
        session, index = self.session, self.session.view.views.get(_NAME, 0)
        self._pages.setCurrentIndex(index)
        self.views.show_choice(index)
        page, tested = self._pages.currentWidget(), Split.TEST in self._splits
        judging = page is not self.predictions and session.view.enlarged is None
        self._heading.setVisible(not (session.projector and session.document.in_lesson))
        self.points.setVisible(page in (self.classes, self.curves) and len(self._splits) > 1)
        self._sources.setVisible(judging and not (session.projector and tested))
        self._numbers.setVisible(judging and not (session.projector and page is not self.search))
        self.figures[Split.VALIDATION].setVisible(Split.VALIDATION in self._splits)

    def _show(self, evaluation: Evaluation | None) -> None:
        self._evaluation = evaluation
        brief = self.session.projector or Split.VALIDATION in self._splits
        for split, figures in self.figures.items():
            texts = None
            if evaluation and (metrics := evaluation.metrics[split]).count:
                right, share = metrics.confusion.trace(), f"{metrics.accuracy:.1%}"
                count = _("{count} of {total}").format(count=right, total=metrics.count)
                texts = [share if brief else f"{share}  ({count})"]
            figures.show_values(texts)
        self.classes.show_evaluation(evaluation, self.split)
        self.predictions.show_classifier(evaluation.classifier if evaluation else None)
