"""The bar above the canvas that steps through the perceptron's updates."""

from dataclasses import replace

from svmgui.gui.state.baselines import Baselines, has_baselines
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import button, label
from svmgui.gui.workspace.canvas_bars import Bar
from svmgui.i18n import _


class PerceptronBar(Bar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.restart = button(_("Restart"), lambda: self._go_to(1))
        self.next = button(_("Next update"), self._step)
        self.finish = button(_("Finish"), lambda: self._go_to(None))
        self.shuffle = button(_("Another order"), self._shuffle)
        self.progress = label(role="caption", wrap=True)
        buttons = (self.restart, self.next, self.finish, self.shuffle)
        self._arrange(session.theme.gap, *buttons, self.progress).setStretchFactor(self.progress, 1)
        self.progress.setFixedHeight(2 * self.progress.fontMetrics().lineSpacing())
        for signal in (session.trainer.changed, session.view.overlays_changed):
            signal.connect(self.refresh)

    def refresh(self) -> None:
        session = self._session
        is_wanted = session.view.overlays.perceptron and has_baselines(session.scene)
        self.setVisible(is_wanted)
        if is_wanted:
            baselines, hidden = session.frame.baselines, session.scene.exercise.hidden
            self.progress.setText(_("The answer is hidden.") if hidden else _progress(baselines))
            for each in (self.next, self.finish):
                each.setEnabled(baselines.mistake is not None)

    def _step(self) -> None:
        self._go_to((self._session.view.overlays.step or 0) + 1)

    def _go_to(self, step: int | None) -> None:
        view = self._session.view
        view.overlay(replace(view.overlays, step=step))

    def _shuffle(self) -> None:
        view = self._session.view
        view.overlay(replace(view.overlays, order=view.overlays.order + 1, step=None))


def _progress(baselines: Baselines) -> str:
    if not (run := baselines.run):
        return _("The perceptron needs two classes on show.")
    text = _("Update {step} of {count}. The marked point is next.")
    if baselines.mistake is None:
        text = _("It still makes mistakes after {count} updates.")
        if run.converged:
            text = _("It makes no mistakes after update {count}.")
    return text.format(step=baselines.step, count=len(run.updates))
