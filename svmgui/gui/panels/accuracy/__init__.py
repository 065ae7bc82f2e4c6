"""The Accuracy tab: choosing C and γ, judging the model, and predicting new rows with it."""

from functools import partial

from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QStackedWidget, QWidget

from svmgui.dataset import Split
from svmgui.gui.panels.accuracy.classes import ClassesView
from svmgui.gui.panels.accuracy.curves import CurvesView
from svmgui.gui.panels.accuracy.evaluation import HEADLINES, SPLITS, Evaluation, headline
from svmgui.gui.panels.accuracy.losses import LossesView
from svmgui.gui.panels.accuracy.predictions import PredictionsView
from svmgui.gui.panels.accuracy.search import SearchView
from svmgui.gui.panels.accuracy.sources import TestPointsBar
from svmgui.gui.panels.accuracy.targets import Judged, PredictedAgainstTrue
from svmgui.gui.panels.base import Figures, Panel, require
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.gui.widgets.basic import Switch
from svmgui.gui.widgets.layouts import Loan, column, framed, row
from svmgui.gui.widgets.switcher import PlotSwitcher
from svmgui.i18n import N_, _
from svmgui.models.one_vs_one import Classifier
from svmgui.teaching.presentation import Tool
from svmgui.teaching.projection import has_classes

_NAME = "accuracy"
_ERRORS = 1
"""The view of each class's errors or, in a regression, of each point's."""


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
        self.targets = PlotSwitcher(session, (PredictedAgainstTrue,), self._judged, "targets")
        self.losses = LossesView(session)
        self._views: tuple[QWidget, ...] = (
            self.search,
            self.classes,
            self.curves,
            self.predictions,
            self.losses,
        )
        self._pages = QStackedWidget()
        for page in (*self._views, self.targets):
            self._pages.addWidget(page)
        titles = [_("Tuning"), _("By class"), _("Curves"), _("Predict"), _("Loss")]
        self.views = Switch(_("View"), titles)
        self.views.chosen.connect(partial(session.view.show_tab, _NAME))
        self.points = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.points.setAccessibleName(_("Points to judge by"))
        self.points.activated.connect(self.refresh)
        self._sources = TestPointsBar(session)
        self.figures = {split: Figures() for split in SPLITS}

        gap = session.theme.gap
        self._choices = row(self.views, None, self.points, gap=gap // 2)
        self._heading_lines = column(self._choices, gap=gap // 2)
        self._heading = framed(self._heading_lines)
        self._points_loan = Loan(self.points, self._choices)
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
        session, fit = self.session, self.session.frame.fit
        self._list_splits()
        self._arrange()
        self._sources.refresh()
        self.search.refresh()
        for diagrams in (self.curves, self.targets, self.losses):
            diagrams.refresh()
        if not (fit and fit.status == "optimal"):
            self._worker.cancel()
            self._show(None)
        elif self._evaluation and self._evaluation.fit is fit:
            self._worker.cancel()
            self._show(self._evaluation)
        else:
            self._worker.submit(partial(Evaluation.of, fit), self._show)
        self.search.set_plain(session.projector and session.document.in_lesson)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_points()

    def hideEvent(self, event: QHideEvent) -> None:
        self._worker.cancel()
        self.search.pause()
        self._show(None)  # it would be out of date when next seen

    def _judged(self) -> Judged:
        if self.session.scene.dataset.response is None:  # so this stands in for the view by class
            require(self.session.scene, Tool.CLASS_METRICS)
        require(self.session.scene, Tool.PREDICTED_AGAINST_TRUE)
        return Judged(self.session.presentation(), self.split)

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
        """Under a lesson's card there is little room, and the view itself comes first."""
        session, index = self.session, self.session.view.views.get(_NAME, 0)
        page, classes = self._views[index], has_classes(session.scene)
        if index == _ERRORS and not classes:
            page = self.targets
        self._pages.setCurrentWidget(page)
        by_point = session.scene.dataset.response is not None
        self.views.buttons[_ERRORS].setText(_("By point") if by_point else _("By class"))
        self.views.show_choice(index)
        tested = Split.TEST in self._splits
        judging = page not in (self.predictions, self.losses) and session.view.enlarged is None
        by_split = page in (self.classes, self.targets, self.curves)
        in_lesson, is_map = session.document.in_lesson, page is self.search
        self._heading.setVisible(not (in_lesson and session.projector))
        self.points.setVisible(by_split and len(self._splits) > 1 and not in_lesson)
        self._place_points()
        has_sources = not (in_lesson and is_map) and not (session.projector and tested)
        self._sources.setVisible(judging and has_sources)
        has_numbers = is_map or not session.projector
        if in_lesson:
            has_numbers = tested or not is_map
        self._numbers.setVisible(judging and has_numbers)
        self.classes.balanced.setVisible(not (in_lesson and session.projector))
        self.figures[Split.VALIDATION].setVisible(Split.VALIDATION in self._splits)

    def _place_points(self) -> None:
        """The list of points goes under the switch if it has no room beside it."""
        needed = (
            self.views.sizeHint().width() + self._choices.spacing() + self.points.sizeHint().width()
        )
        fits = needed <= self.width() - 2 * (self.session.theme.gap + 2)
        self._points_loan.lend(None if fits else self._heading_lines)

    def _show(self, evaluation: Evaluation | None) -> None:
        self._evaluation = evaluation
        narrow = self.session.projector or self.session.document.in_lesson
        brief = narrow or Split.VALIDATION in self._splits
        fit = evaluation.fit if evaluation else None
        model = fit.model if fit else self.session.scene.model
        for split, title in zip(SPLITS, HEADLINES[model.svm.task], strict=True):
            text = headline(evaluation.metrics[split], brief=brief) if evaluation else None
            self.figures[split].set_titles({_(title): 1})
            self.figures[split].show_values([text] if text else None)
        by_class = evaluation if isinstance(fit, Classifier) else None
        self.classes.show_evaluation(by_class, self.split)
        self.predictions.show_fit(fit)
