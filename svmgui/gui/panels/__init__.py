"""The tabs beside the canvas. Each is a `Panel`, listed here."""

from svmgui.gui.panels.accuracy import AccuracyPanel
from svmgui.gui.panels.base import Panel
from svmgui.gui.panels.multipliers import MultipliersPanel

PANELS: tuple[type[Panel], ...] = (MultipliersPanel, AccuracyPanel)
