"""What all panels share: they follow the session, and do no work while hidden."""

from itertools import zip_longest
from typing import Any, ClassVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from svmgui.core.arrays import Indices
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import label
from svmgui.gui.widgets.diagram import Diagram
from svmgui.gui.widgets.layouts import column
from svmgui.gui.widgets.switcher import PlotSwitcher
from svmgui.i18n import _
from svmgui.scene import Scene
from svmgui.teaching.context import Context, NotApplicable
from svmgui.teaching.presentation import AnyPresentation, Tool, kind_of

_SKIP_MS = 33  # between refreshes under a drag: 30 a second, which is more than anyone can read
_PACES = 2.5  # or the time of so many frames, if that is longer


class Panel(QWidget):
    title: ClassVar[str]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._skipping = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._skipping.timeout.connect(self._catch_up)
        self._is_behind = False
        session.trainer.changed.connect(self._follow_trainer)
        for signal in (session.document.gesture_ended, session.preferences.changed):
            signal.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        """Show `session.frame`."""
        raise NotImplementedError

    @property
    def switchers(self) -> tuple[PlotSwitcher, ...]:
        return tuple(self.findChildren(PlotSwitcher))

    def refresh_if_shown(self) -> None:
        self._is_behind = False
        if self.isVisible():
            self.refresh()

    def _follow_trainer(self) -> None:
        """Under a drag the canvas comes first, so a panel skips some of the quick frames."""
        session = self.session
        hurried = session.is_dragging and self.isVisible()
        self._is_behind = True
        if not (hurried and self._skipping.isActive()):
            self.refresh_if_shown()
            if hurried:
                self._skipping.start(max(_SKIP_MS, round(1000 * _PACES * session.trainer.pace)))

    def _catch_up(self) -> None:
        if self._is_behind:
            self._follow_trainer()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()


class DiagramPanel(Panel):
    """A tab of mathematical views of the problem on show."""

    diagrams: ClassVar[tuple[type[Diagram[Any]], ...]]
    numbered: ClassVar[bool] = False
    """Whether the diagrams are the steps of one argument."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.switcher = PlotSwitcher(
            session, self.diagrams, self.context, self.title.lower(), numbered=self.numbered
        )
        self.setLayout(column(self.switcher, gap=0))
        session.view.selection_changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        self.switcher.refresh()

    def context(self) -> object:
        """What the diagram on show is made from. By default, that is a pair of classes."""
        return context_for(self.session, Tool.GEOMETRY)


def marker_labels(shown: AnyPresentation) -> Indices:
    """For each row of the problem, whose marker it has. Without classes, all have the first."""
    return shown.labels * (shown.unavailable_reason(Tool.CLASSES) is None)


def require(scene: Scene, tool: Tool) -> None:
    if reason := kind_of(scene.model.svm.name).unavailable_reason(tool):
        raise NotApplicable(reason)


def context_for(session: Session, tool: Tool) -> Context:
    """The pair on show, if the model has this tool."""
    require(session.scene, tool)
    return session.context()


def require_two_features(context: Context) -> None:
    if (count := context.problem.X.shape[1]) != 2:
        message = _(
            "This picture needs exactly two features, and the model uses {count}. "
            "Other views in this tab work with any number."
        )
        raise NotApplicable(message.format(count=count))


class Figures(QWidget):
    """A row of large numbers under small titles. They keep their places as they change."""

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._labels: list[tuple[QLabel, QLabel]] = []
        self._titles: dict[str, int] = {}
        self.values: dict[str, QLabel] = {}

    def set_titles(self, titles: dict[str, int]) -> None:
        """`titles` gives each title's share of the width."""
        if titles == self._titles:
            return
        for k in range(len(self._labels), len(titles)):
            self._labels.append((label(role="caption"), label(role="figure")))
            for line, each in enumerate(self._labels[k]):
                each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                self._grid.addWidget(each, line, k)
        self._titles, self.values = titles, {}
        for k, ((heading, value), title) in enumerate(zip_longest(self._labels, titles)):
            self._grid.setColumnStretch(k, titles.get(title, 0))
            heading.setVisible(title is not None)
            value.setVisible(title is not None)
            if title is not None:
                heading.setText(title)
                value.setAccessibleName(title)
                self.values[title] = value

    def show_values(self, texts: list[str] | None) -> None:
        for value, text in zip(
            self.values.values(), texts or ["–"] * len(self.values), strict=True
        ):
            value.setText(text)
