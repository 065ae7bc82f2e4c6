"""The Kernel tab: what a kernel does to the points, and how f is made of it."""

from svmgui.gui.panels.base import DiagramPanel, context_for
from svmgui.gui.panels.kernel.feature_map import ExplicitPhi
from svmgui.gui.panels.kernel.lifts import LiftByF, LiftToBowl
from svmgui.gui.panels.kernel.matrix import Matrix
from svmgui.gui.panels.kernel.probe import Probe, Probing
from svmgui.gui.state.session import Session
from svmgui.i18n import N_
from svmgui.teaching.presentation import Tool


class KernelPanel(DiagramPanel):
    title = N_("Kernel")
    diagrams = (LiftByF, LiftToBowl, Matrix, Probe, ExplicitPhi)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.view.probe_moved.connect(self._follow_probe)

    def context(self) -> object:
        """The lifts suit only the models with classes, and the other views every model."""
        session, diagram = self.session, self.diagrams[self.switcher.index]
        if diagram in (Matrix, ExplicitPhi):
            return session.presentation()
        if diagram is Probe:
            return Probing(session.presentation(), session.probe)
        return context_for(session, Tool.LIFTING)

    def _follow_probe(self) -> None:
        if self.diagrams[self.switcher.index] is Probe:
            self.switcher.refresh()
