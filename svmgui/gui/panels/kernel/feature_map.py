"""φ, written out, with K = φ(x)·φ(z) checked for two points."""

from svmgui.core.progress import ProgressCallback
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.sheet import add_sheet
from svmgui.gui.widgets.diagram import Diagram, Formulas, Viewer
from svmgui.i18n import N_, _
from svmgui.teaching.feature_maps import FeatureMap
from svmgui.teaching.presentation import AnyPresentation


class ExplicitPhi(Diagram[AnyPresentation]):
    title = N_("φ written out")

    def __init__(self, shown: AnyPresentation, watch: ProgressCallback) -> None:
        phi = FeatureMap(shown)
        self.lines, self.formulas = phi.lines, Formulas.of(phi.general, phi.lines)
        self.caption = phi.sentence + " " + _("Select two points to check another pair.")

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        add_sheet(figure, figure.rect(), lambda sheet: sheet.write(self.lines))
