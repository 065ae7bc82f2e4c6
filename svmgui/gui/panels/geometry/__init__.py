"""The Geometry tab: the same optimum, seen in four other ways."""

from svmgui.core.arrays import Floats
from svmgui.gui.panels.base import DiagramPanel
from svmgui.gui.panels.geometry.hulls import Hulls
from svmgui.gui.panels.geometry.path import PathOfAlpha
from svmgui.gui.panels.geometry.plane_of_w import PlaneOfW
from svmgui.gui.panels.geometry.weights import WByFeature
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.i18n import N_, _


class GeometryPanel(DiagramPanel):
    title = N_("Geometry")
    diagrams = (PlaneOfW, Hulls, PathOfAlpha, WByFeature)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        view = self.switcher.view
        view.pressed.connect(session.document.begin_gesture)
        view.released.connect(session.document.end_gesture)
        view.dragged.connect(self._set_cap)

    def _set_cap(self, place: Floats) -> None:
        """Only the cursor on the path of α can be dragged, and its axis is log C."""
        if "C" in self.session.scene.model.parameters:
            edits.tune(self.session, C=float(f"{10 ** place[0]:.2g}"))
        else:
            self.session.notify(_("In this model, C follows from ν. Change ν instead."))
