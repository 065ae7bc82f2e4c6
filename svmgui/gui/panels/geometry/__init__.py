"""The Geometry tab: the same optimum, seen in three other ways."""

from svmgui.core.arrays import Floats
from svmgui.gui import edits
from svmgui.gui.document import Document
from svmgui.gui.panels.base import DiagramPanel
from svmgui.gui.panels.geometry.hulls import Hulls
from svmgui.gui.panels.geometry.path import PathOfAlpha
from svmgui.gui.panels.geometry.plane_of_w import PlaneOfW
from svmgui.i18n import N_


class GeometryPanel(DiagramPanel):
    title = N_("Geometry")
    diagrams = (PlaneOfW, Hulls, PathOfAlpha)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        view = self.switcher.view
        view.pressed.connect(document.begin_gesture)
        view.released.connect(document.end_gesture)
        view.dragged.connect(self._set_cap)

    def _set_cap(self, place: Floats) -> None:
        """Only the cursor on the path of α can be dragged, and its axis is log C."""
        edits.set_margin(self.document, hard=False, C=float(f"{10 ** place[0]:.2g}"))
