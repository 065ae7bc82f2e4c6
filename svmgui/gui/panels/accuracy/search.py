"""Runs the search over C and γ in the background, and keeps its chart true to the scene."""

from dataclasses import replace

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from svmgui.core.progress import ProgressCallback
from svmgui.gui.panels.accuracy.chart import Chart
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.gui.widgets.basic import Paragraph, button, label
from svmgui.gui.widgets.layouts import column, row
from svmgui.i18n import _
from svmgui.models import validation
from svmgui.models.validation import Score, Search
from svmgui.scene import Scene

_QUIET_MS = 400  # after an edit, before the search starts again


class SearchView(QWidget):
    """The search runs while the tab is shown, and starts over when the points change."""

    _scored = Signal(object, int, int, object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.worker = session, Worker(self)
        self._searched: Scene | None = None
        self.chart = Chart(session)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(session.theme.field_width)
        self.toggle = button("", self._toggle)
        self.caption = Paragraph("caption", 1)
        title = label(_("Cross-validated accuracy, %"), "strong")
        title.setMinimumHeight(self.toggle.sizeHint().height())
        heading = row(title, None, self.progress, self.toggle, gap=session.theme.gap)
        layout = column(heading, self.chart, self.caption, gap=2)
        layout.setStretchFactor(self.chart, 1)
        self.setLayout(layout)

        self.timer = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self.timer.timeout.connect(self._start)
        self._scored.connect(self._take_score)
        self.worker.progressed.connect(self._show_progress)
        self.chart.pointed.connect(self._describe)

    def refresh(self) -> None:
        """The map depends on all but C, γ and the test points."""
        dataset, model = self._session.scene.dataset, self._session.scene.model
        searched = {name: p.default for name, p in model.parameters.items() if p.search}
        model = replace(model.tuned(**searched), remembered=frozenset())
        scene = Scene(replace(dataset.removed(dataset.is_test), generator=None), (model,))
        if not (self._searched and scene.same_as(self._searched)):
            self._searched = scene
            self.worker.cancel()
            try:
                self.chart.begin(Search.of(scene.dataset, model))
            except validation.CannotTune:
                self.chart.begin(None)
            self.timer.start()
        self._describe()
        self.chart.redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.running:
            self._halt()
            self._searched = None

    @property
    def running(self) -> bool:
        return self.worker.busy or self.timer.isActive()

    def _start(self) -> None:
        if search := self.chart.search:

            def task(watch: ProgressCallback) -> None:
                for cell, trial in search.trials(watch):
                    self._scored.emit(search, *cell, trial.score("accuracy"))
                    watch(0)

            self.progress.reset()
            self.worker.submit(task, lambda _none: self._describe(), self._fail, patience=0)
        self._describe()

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
        else:
            self._start()

    def _take_score(self, search: Search, row: int, column: int, score: Score) -> None:
        if search is self.chart.search:
            self.chart.scores[row, column] = score
            self.chart.redraw()

    def _show_progress(self, share: float) -> None:
        self.progress.setValue(round(100 * share))

    def _describe(self) -> None:
        search = self.chart.search
        unfinished = search is not None and not self.chart.complete
        self.progress.setVisible(unfinished and self.running)
        self.toggle.setVisible(unfinished)
        self.toggle.setText(_("Cancel") if self.running else _("Start"))
        if search is None:
            text = _("Cross-validation needs two classes with at least two points each.")
        elif not (text := self.chart.description()):
            text = _("Five folds: each fifth is judged by the rest. Click a model to use it.")
            if len(search.dataset) == validation.MAX_POINTS < len(self._searched or ()):
                text += " " + _("A sample of {count} points is used.").format(
                    count=len(search.dataset)
                )
        self.caption.setText(text)
