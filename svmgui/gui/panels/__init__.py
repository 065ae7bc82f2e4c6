"""The tabs beside the canvas. Each is a `Panel`, listed here."""

from svmgui.gui.panels.accuracy import AccuracyPanel
from svmgui.gui.panels.base import Panel
from svmgui.gui.panels.derivation import DerivationPanel
from svmgui.gui.panels.geometry import GeometryPanel
from svmgui.gui.panels.kernel import KernelPanel
from svmgui.gui.panels.multipliers import MultipliersPanel
from svmgui.gui.panels.solver import SolverPanel

PANELS: tuple[type[Panel], ...] = (
    MultipliersPanel,
    DerivationPanel,
    GeometryPanel,
    KernelPanel,
    SolverPanel,
    AccuracyPanel,
)
