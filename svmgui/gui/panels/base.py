"""What all panels share: they follow the session, and do no work while hidden."""

from typing import ClassVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import label
from svmgui.gui.widgets.diagram import Diagram
from svmgui.gui.widgets.layouts import column
from svmgui.gui.widgets.switcher import PlotSwitcher
from svmgui.i18n import _
from svmgui.teaching.context import Context, NotApplicable


class Panel(QWidget):
    title: ClassVar[str]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        for signal in (
            session.trainer.changed,
            session.document.gesture_ended,
            session.preferences.changed,
        ):
            signal.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        """Show `session.frame`."""
        raise NotImplementedError

    @property
    def switchers(self) -> tuple[PlotSwitcher, ...]:
        return tuple(self.findChildren(PlotSwitcher))

    def refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()


class DiagramPanel(Panel):
    """A tab of mathematical views of the pair on show."""

    diagrams: ClassVar[tuple[type[Diagram[Context]], ...]]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.switcher = PlotSwitcher(session, self.diagrams, session.context, self.title.lower())
        self.setLayout(column(self.switcher, gap=0))
        session.view.selection_changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        self.switcher.refresh()


def require_two_features(context: Context) -> None:
    if (count := context.problem.X.shape[1]) != 2:
        message = _("This picture needs exactly two features, and the model uses {count}.")
        raise NotApplicable(message.format(count=count))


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
