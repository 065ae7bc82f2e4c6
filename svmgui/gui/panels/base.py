"""What all panels share: they follow the document, and do no work while hidden."""

from typing import ClassVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from svmgui.gui.diagram import Diagram
from svmgui.gui.document import Document
from svmgui.gui.layouts import column
from svmgui.gui.switcher import PlotSwitcher
from svmgui.gui.widgets import label
from svmgui.i18n import _
from svmgui.teaching.explanations import of_failure
from svmgui.teaching.subject import NotApplicable, Subject


class Panel(QWidget):
    title: ClassVar[str]

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        for signal in (
            document.frame_changed,
            document.gesture_ended,
            document.preferences.changed,
        ):
            signal.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        """Show `document.frame`."""
        raise NotImplementedError

    @property
    def switchers(self) -> tuple[PlotSwitcher, ...]:
        return tuple(self.findChildren(PlotSwitcher))

    def stop(self) -> None:
        """End any background work. The window is closing."""
        for switcher in self.switchers:
            switcher.worker.stop()

    def refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()


class DiagramPanel(Panel):
    """A tab of mathematical views of the pair on show."""

    diagrams: ClassVar[tuple[type[Diagram[Subject]], ...]]

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.switcher = PlotSwitcher(
            document, self.diagrams, lambda: subject_of(document), self.title.lower()
        )
        self.setLayout(column(self.switcher, gap=0))
        document.selection_changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        self.switcher.refresh()


def subject_of(document: Document) -> Subject:
    """The pair on show, or NotApplicable with the reason why there is none."""
    answer = document.frame.answer
    if answer is None:
        raise NotApplicable(_("There is no solution yet."))
    if not answer.pairs:
        raise NotApplicable(" ".join(of_failure(answer, None)))
    if (pair := answer.focused(document.focus)) is None:
        raise NotApplicable(_("Each pair of classes has an SVM of its own. Choose one under Show."))
    probe = document.probe or (document.viewport.view.x, document.viewport.view.y)
    return Subject(answer, pair, document.selection, probe)


class Figures(QWidget):
    """A row of large numbers under small titles. They keep their places as they change."""

    def __init__(self, titles: dict[str, int]) -> None:
        """`titles` gives each title's share of the width."""
        super().__init__()
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        self.values: dict[str, QLabel] = {}
        for k, (title, share) in enumerate(titles.items()):
            self.values[title] = value = label(role="figure")
            value.setAccessibleName(title)
            value.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(label(title, "caption"), 0, k)
            grid.addWidget(value, 1, k)
            grid.setColumnStretch(k, share)

    def leave_out(self, title: str) -> None:
        k = list(self.values).index(title)
        self._grid.setColumnStretch(k, 0)
        for label_of_column in self.findChildren(QLabel)[2 * k : 2 * k + 2]:
            label_of_column.hide()

    def show_values(self, texts: list[str] | None) -> None:
        for value, text in zip(
            self.values.values(), texts or ["–"] * len(self.values), strict=True
        ):
            value.setText(text)
