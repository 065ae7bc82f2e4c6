"""The Solver tab: play, step and scrub through the real iterations on this scene."""

from functools import partial

from PySide6.QtCore import QTimer

from svmgui.gui.panels.base import Panel, context_for
from svmgui.gui.panels.solver.diagrams import Gap, PairStep
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.gui.widgets.basic import button
from svmgui.gui.widgets.chooser import Chooser
from svmgui.gui.widgets.layouts import column, row
from svmgui.gui.widgets.number_inputs import Slider
from svmgui.gui.widgets.switcher import PlotSwitcher
from svmgui.i18n import N_, _
from svmgui.models.iterates import ALGORITHMS
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.presentation import Tool
from svmgui.teaching.trace import Trace, TraceStep

_SLOWEST_MS, _FASTEST_MS, _WHOLE_MS = 700, 40, 15_000  # at the usual speed
_SPEEDS = {"¼×": 0.25, "½×": 0.5, "1×": 1, "2×": 2, "4×": 4, "8×": 8}


class SolverPanel(Panel):
    title = N_("Solver")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.worker, self._name = Worker(self), next(iter(ALGORITHMS))
        self.trace: Trace | None = None
        self._asked: object = None
        self._unavailable_reason = ""
        self.switcher = PlotSwitcher(session, (Gap, PairStep), self._step, "solver")
        self.algorithm, self.speed = Chooser(_("Algorithm")), Chooser(_("Speed"))
        self.algorithm.show_items(list(ALGORITHMS), 0)
        self.algorithm.activated.connect(self._choose)
        self.speed.activated.connect(self._set_speed)
        self.slider = Slider(_("Step"), 0, 1, 1)
        self.slider.moved.connect(lambda position: self._go(int(position)))
        self.play = button(_("Play"), self._toggle)
        self.play.setFixedWidth(session.theme.field_width)
        self.back = button("←", lambda: self._go(self.position - 1))
        self.on = button("→", lambda: self._go(self.position + 1))
        self.back.setAccessibleName(_("Previous step"))
        self.on.setAccessibleName(_("Next step"))
        self.switcher.view.stepped.connect(lambda arrow: self._go(self.position + int(arrow[0])))
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._tick)
        self._set_speed(list(_SPEEDS.values()).index(1))

        gap = session.theme.gap
        controls = (self.algorithm, self.play, self.back, self.on, self.slider, self.speed)
        transport = row(*controls, gap=gap // 3)
        transport.setContentsMargins(gap + 2, gap - 2, gap + 2, 0)
        self.setLayout(column(transport, self.switcher, gap=0))

    @property
    def position(self) -> int:
        """Counted in iterates. One past the last is the optimum."""
        if not self.trace:
            return 0
        iterates, shown = self.trace.iterates, self.session.trainer.iterate
        return shown.number if shown and shown in iterates else len(iterates)

    def refresh(self) -> None:
        try:
            context = context_for(self.session, Tool.SOLVER_TRACE)
            context.require_few()
            problem = context.solution.problem
        except NotApplicable as reason:
            self.worker.cancel()
            self.trace, self._asked, self._unavailable_reason = None, None, str(reason)
        else:
            if self.trace and self.trace.is_of(context, self._name):
                self.worker.cancel()
                self._asked = None
            elif self._asked != (problem, self._name, context.quick):
                self._asked = (problem, self._name, context.quick)
                self.worker.submit(
                    partial(Trace.of, context, self._name), self._take, self._fail, patience=0.5
                )
        self._show_position()

    def _take(self, trace: Trace) -> None:
        self.trace, self._asked = trace, None
        self._show_position()

    def _fail(self, error: Exception) -> None:
        self.trace, self._asked, self._unavailable_reason = None, None, _("The solve failed.")
        self._show_position()
        raise error

    def _step(self) -> TraceStep:
        if self.trace is None:
            raise NotApplicable(self._unavailable_reason)
        return TraceStep(self.trace, self.position)

    def _choose(self, index: int) -> None:
        self._name = list(ALGORITHMS)[index]
        self.algorithm.show_items(list(ALGORITHMS), index)
        self._pause()
        self.session.trainer.show_iterate(None)
        self.refresh()

    def _set_speed(self, index: int) -> None:
        """At the usual speed a run takes about the same time, however many steps it has."""
        self.speed.show_items(list(_SPEEDS), index)
        steps = len(self.trace.iterates) + 1 if self.trace else 1
        usual = min(max(_WHOLE_MS // steps, _FASTEST_MS), _SLOWEST_MS)
        self.timer.setInterval(round(usual / _SPEEDS[self.speed.currentText()]))

    def _go(self, position: int) -> None:
        self._pause()
        self._show_iterate(position)

    def _show_iterate(self, position: int) -> None:
        shown = TraceStep(self.trace, max(position, 0)).iterate if self.trace else None
        self.session.trainer.show_iterate(shown)
        self._show_position()

    def _toggle(self) -> None:
        if self.timer.isActive() or not self.trace:
            self._pause()
            return
        count = len(self.trace.iterates)
        self._show_iterate(self.position % max(count, 1))
        self._set_speed(self.speed.currentIndex())
        self.timer.start()
        self.play.setText(_("Pause"))

    def _tick(self) -> None:
        """Playing goes on under another tab, so that the table can be watched. An edit ends it."""
        if self.session.trainer.iterate:
            self._show_iterate(self.position + 1)
        if not self.session.trainer.iterate:
            self._pause()

    def _pause(self) -> None:
        self.timer.stop()
        self.play.setText(_("Play"))

    def _show_position(self) -> None:
        for control in (self.play, self.back, self.on, self.slider):
            control.setEnabled(self.trace is not None and self._asked is None)
        self.slider.blockSignals(True)
        self.slider.setMaximum(len(self.trace.iterates) if self.trace else 1)
        self.slider.blockSignals(False)
        self.slider.show_value(self.position)
        self.switcher.refresh()
