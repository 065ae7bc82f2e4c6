"""Runs the search over C or ν, and γ, in the background, and keeps its chart true to the scene."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QComboBox, QProgressBar, QWidget

from svmgui.core.progress import ProgressCallback
from svmgui.dataset import Split
from svmgui.gui.panels.accuracy.chart import Chart, searched_in
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.gui.widgets.basic import Paragraph, button
from svmgui.gui.widgets.layouts import column, framed, row
from svmgui.i18n import _
from svmgui.models.model import Model
from svmgui.models.validation import CannotTune, Cell, Search, Trial
from svmgui.scene import Scene

_QUIET_MS = 400  # after an edit, before the search starts again
_FOLDS, _VALIDATION, _REMOVE = range(3)  # the entries in the list of methods


class SearchView(QWidget):
    """The search runs while the tab is shown, and starts over when the points change."""

    _tried = Signal(object, object, object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.worker, self._own_worker = session, Worker(self), Worker(self)
        self._searched: Scene | None = None
        self._seen: Scene | None = None
        self._own_model: Model | None = None
        self._by_folds, self._due = True, False
        self._plain = False
        self._validating: bool | None = None
        self._scorers: list[str] = []
        self.chart, self.caption = Chart(session), Paragraph("caption", 1)
        self.scorer, self.method = QComboBox(), QComboBox()
        self.scorer.setAccessibleName(_("Score"))
        self.method.setAccessibleName(_("Points to judge by"))
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(session.theme.field_width)
        self.toggle = button("", self._toggle)
        self.use_best = button(_("Use the best"), lambda: self.chart.use(self.chart.best))
        self.own, self.best = Paragraph("", 1), Paragraph("good", 1)
        self._arrange(session.theme.gap)

        self.timer = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self.timer.timeout.connect(self._start)
        self._tried.connect(self._take_trial)
        self.worker.progressed.connect(self._show_progress)
        self.scorer.activated.connect(self._describe)
        self.method.activated.connect(self._choose_method)
        session.document.source_changed.connect(self._score_as_lessons_do)

    def _arrange(self, gap: int) -> None:
        self._heading = framed(row(self.scorer, self.method, gap=gap // 2))
        scores = column(self.own, self.best, gap=0)
        footer = row(scores, self.progress, self.toggle, self.use_best, gap=gap)
        footer.setStretchFactor(scores, 1)
        layout = column(self._heading, self.chart, footer, self.caption, gap=gap // 2)
        layout.setContentsMargins(gap + 2, gap - 2, gap + 2, gap - 2)
        layout.setStretchFactor(self.chart, 1)
        self.setLayout(layout)

    @property
    def running(self) -> bool:
        return self.worker.busy or self.timer.isActive()

    def set_plain(self, plain: bool) -> None:
        """A plain view leaves out the choices, the caption, the progress and the buttons."""
        self._plain = plain
        self._heading.setHidden(plain or self.chart.search is None)
        # A lesson's column has room for one list, and the caption names the method.
        self.method.setHidden(self._session.document.in_lesson)
        self.caption.setHidden(self._session.projector)
        self._describe()

    def refresh(self) -> None:
        if (scene := self._session.scene) is not self._seen:
            self._seen, self.chart.model = scene, scene.model
            self._list_methods(bool(scene.dataset.rows_for(Split.VALIDATION).any()))
            searched = _what_matters(scene)
            if not (self._searched and searched.same_as(self._searched)):
                self._begin(searched)
        if self.isVisible() and self._due:
            self._due = False
            self.timer.start()
        self._score_own_model()
        self._describe()

    def pause(self) -> None:
        """Until the next refresh."""
        if self.running and not self.chart.complete:
            self._halt()
            self._due = True

    def _begin(self, searched: Scene) -> None:
        self._searched, self._own_model, self._due = searched, None, True
        self._own_worker.cancel()
        self.worker.cancel()
        self.timer.stop()
        try:
            search = Search.of(searched.dataset, searched.model, by_folds=self._by_folds)
        except CannotTune as reason:
            self._due = False
            self.chart.begin(None, str(reason))
        else:
            self.chart.begin(search)
            self._list_scorers(search)

    def _list_scorers(self, search: Search) -> None:
        if list(search.scorers) != self._scorers:
            self._scorers = list(search.scorers)
            self.scorer.clear()
            self.scorer.addItems([_(scorer.title) for scorer in search.scorers.values()])

    def _score_as_lessons_do(self) -> None:
        """A task is judged by the default score, so the green cells must be those of that."""
        if self._session.document.in_lesson and self._scorers:
            self.scorer.setCurrentIndex(0)

    def _list_methods(self, validating: bool) -> None:
        """Validation points are used as soon as they come."""
        if validating != self._validating:
            self._validating, self._by_folds = validating, not validating
            others = [_("on the validation points"), _("Remove the validation points")]
            self.method.clear()
            self.method.addItem(_("by five-fold cross-validation"))
            self.method.addItems(others if validating else [_("on validation points from a file…")])
            self.method.setCurrentIndex(_VALIDATION if validating else _FOLDS)

    def _choose_method(self, index: int) -> None:
        session = self._session
        if index == _REMOVE:
            edits.change_points(
                session,
                lambda old: old.removed(old.rows_for(Split.VALIDATION)),
                _("Remove Validation Points"),
            )
        elif index == _VALIDATION and not self._validating:
            self.method.setCurrentIndex(_FOLDS)
            session.dialogs.load_points(Split.VALIDATION)
        elif self._by_folds != (index == _FOLDS):
            self._by_folds = index == _FOLDS
            self._seen = self._searched = None  # so that the search begins again
            self.refresh()

    def _score_own_model(self) -> None:
        """The model in use may lie between the cells. Its trial waits for a drag to end."""
        search, model = self.chart.search, self.chart.model
        if not search or model == self._own_model:
            return
        self._own_worker.cancel()
        self._own_model = self.chart.own_trial = None
        if self.isVisible() and not (self.timer.isActive() or self._session.document.in_gesture):
            self._own_model = model
            self._own_worker.submit(partial(search.trial, model), self._take_own_trial)

    def _take_own_trial(self, trial: Trial) -> None:
        self.chart.own_trial = trial
        self._describe()

    def _start(self) -> None:
        if search := self.chart.search:

            def task(watch: ProgressCallback) -> None:
                for cell, trial in search.trials(watch):
                    self._tried.emit(search, cell, trial)
                    watch(0)

            self.progress.reset()
            self.worker.submit(task, lambda _none: self._describe(), self._fail, patience=0)
        self.refresh()

    def _fail(self, error: Exception) -> None:
        self._halt()
        raise error

    def _halt(self) -> None:
        self.timer.stop()
        self.worker.cancel()
        self._describe()

    def _toggle(self) -> None:
        if self.running:
            self._halt()
            self.refresh()
        else:
            self._start()

    def _take_trial(self, search: Search, cell: Cell, trial: Trial) -> None:
        if search is self.chart.search:
            self.chart.add(cell, trial)
            if self.chart.complete:
                self._describe()

    def _show_progress(self, share: float) -> None:
        self.progress.setValue(round(100 * share))

    def _describe(self) -> None:
        chart, search, model = self.chart, self.chart.search, self.chart.model
        if search:
            chart.score_by(self._scorers[self.scorer.currentIndex()])
        unfinished, best = search is not None and not chart.complete, chart.best
        self.progress.setVisible(unfinished and self.running and not self._plain)
        self.toggle.setVisible(unfinished and not (self.running and self._plain))
        self.toggle.setText(_("Cancel") if self.running else _("Start"))
        self.use_best.setVisible(best is not None and not self._plain)
        self.use_best.setEnabled(best != chart.own_cell)
        self.own.setText("")
        self.best.setText("")
        if search:
            own = chart.described(model, chart.own_score)
            self.own.setText(_("This model, {score}").format(score=own))
        if search and best:
            winner = chart.described(search.model(best), chart.scores[best])
            self.best.setText(_("The best, {score}").format(score=winner))
        self.caption.setText(self._explanation())

    def _explanation(self) -> str:
        if not (search := self.chart.search):
            return ""
        try:
            search.check(self.chart.scorer)
        except CannotTune as reason:
            return str(reason)
        text = _("Five folds: each fifth is judged by the rest. Click a model to use it.")
        if search.folds is None:
            text = _("Each model is judged on {count} validation points. Click one to use it.")
            text = text.format(count=search.held_out)
        if search.sampled_from:
            sample = _("It uses a sample of {count:,} of the {total:,} training points.")
            count = int(search.dataset.is_training.sum())
            text += " " + sample.format(count=count, total=search.sampled_from)
        return text


def _what_matters(scene: Scene) -> Scene:
    """The search depends on all but C or ν, γ, the test points and the unlabelled ones."""
    dataset, model = scene.dataset, scene.model
    searched = {name: model.parameters[name].default for name in searched_in(model)}
    model = replace(model.tuned(**searched), remembered=frozenset())
    if (aside := dataset.is_test | ~dataset.is_labelled).any():
        dataset = dataset.removed(aside)
    return Scene(replace(dataset, generator=None), (model,))
