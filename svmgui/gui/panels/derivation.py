"""The Derivation tab: one step at a time, in general and with the scene's numbers."""

from typing import ClassVar

from svmgui.core.progress import ProgressCallback
from svmgui.gui.panels.base import DiagramPanel
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.latex import in_pieces
from svmgui.gui.plotting.sheet import Sheet, add_sheet
from svmgui.gui.widgets.diagram import Diagram, Formulas, Viewer
from svmgui.i18n import N_, _
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.derivation import STEPS
from svmgui.teaching.markup import Line, as_latex
from svmgui.teaching.presentation import AnyPresentation


class Page(Diagram[AnyPresentation]):
    number: ClassVar[int]
    """Which of the model's steps it shows, counted from 0."""

    def __init__(self, shown: AnyPresentation, watch: ProgressCallback) -> None:
        step = shown.steps[self.number]
        self.caption = _(step.sentence)
        general = step.general(shown)
        self.general = list(map(in_pieces, general))
        self.lines: list[Line] = []
        self.unavailable_reason = ""
        try:
            self.lines = step.worked(shown)
        except NotApplicable as reason:
            self.unavailable_reason = str(reason)
        self.formulas = Formulas(tuple(general), tuple(map(as_latex, self.lines)))

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        add_sheet(figure, figure.rect(), self._write)

    def _write(self, sheet: Sheet) -> None:
        sheet.heading(_("In general"))
        for pieces in self.general:
            sheet.typeset(pieces)
        sheet.heading(_("With these points"))
        sheet.write(self.lines)
        if self.unavailable_reason:
            sheet.note(self.unavailable_reason)


class DerivationPanel(DiagramPanel):
    title, numbered = N_("Derivation"), True
    diagrams = tuple(
        type("Page", (Page,), {"title": step.title, "number": k}) for k, step in enumerate(STEPS)
    )

    def context(self) -> AnyPresentation:
        return self.session.presentation()
