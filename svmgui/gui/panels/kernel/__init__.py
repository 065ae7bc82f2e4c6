"""The Kernel tab: what a kernel does to the points, and how f is made of it."""

from PySide6.QtCore import QEasingCurve, QVariantAnimation
from PySide6.QtWidgets import QWidget

from svmgui.gui.panels.base import DiagramPanel, context_for
from svmgui.gui.panels.kernel.feature_map import ExplicitPhi
from svmgui.gui.panels.kernel.lifts import LiftByF, LiftToBowl
from svmgui.gui.panels.kernel.matrix import Matrix
from svmgui.gui.panels.kernel.probe import Probe, Probing
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import button
from svmgui.gui.widgets.layouts import framed, row
from svmgui.gui.widgets.number_inputs import Slider
from svmgui.i18n import N_, _
from svmgui.teaching.presentation import Tool

_LIFT_MS = 3000


class KernelPanel(DiagramPanel):
    title = N_("Kernel")
    diagrams = (LiftByF, LiftToBowl, Matrix, Probe, ExplicitPhi)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.view.probe_moved.connect(self._follow_probe)
        self.switcher.add_control(self._lift_control(), LiftByF, LiftToBowl)
        session.document.source_changed.connect(self._end_lift)

    def context(self) -> object:
        """The lifts suit only the models with classes, and the other views every model."""
        session, diagram = self.session, self.diagrams[self.switcher.index]
        if diagram in (Matrix, ExplicitPhi):
            return session.presentation()
        if diagram is Probe:
            return Probing(session.presentation(), session.probe)
        return context_for(session, Tool.LIFTING)

    def _lift_control(self) -> QWidget:
        """The button plays the lift from the plane, and the slider holds it at any height."""
        self.lifting, self.lift = (
            QVariantAnimation(self),
            Slider(_("Height of the lift"), 0, 1, 100),
        )
        self.lifting.setStartValue(0.0)
        self.lifting.setEndValue(1.0)
        self.lifting.setDuration(_LIFT_MS)
        self.lifting.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.lifting.valueChanged.connect(self._show_lift)
        self.lift.moved.connect(self._hold_lift)
        self._end_lift()
        return framed(
            row(button(_("Lift"), self._play_lift), self.lift, gap=self.session.theme.gap)
        )

    def _play_lift(self) -> None:
        self._hold_lift(0.0)
        self.lifting.start()

    def _end_lift(self) -> None:
        self._hold_lift(1.0)

    def _hold_lift(self, share: float) -> None:
        self.lifting.stop()
        self._show_lift(share)

    def _show_lift(self, share: float) -> None:
        self.lift.show_value(share)
        self.switcher.view.set_progress(share)

    def _follow_probe(self) -> None:
        if self.diagrams[self.switcher.index] is Probe:
            self.switcher.refresh()
