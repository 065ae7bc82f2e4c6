"""The tabs beside the canvas. Each panel is made when it is first shown or asked for."""

from collections.abc import Sequence
from typing import overload

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtWidgets import QSizePolicy, QTabWidget, QWidget

from svmgui.gui.panels import PANELS
from svmgui.gui.panels.base import Panel
from svmgui.gui.state.session import Session
from svmgui.i18n import _

TAB_NAMES = tuple(panel.title.lower() for panel in PANELS)


class Tabs(QTabWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        for panel in PANELS:
            self.addTab(QWidget(), _(panel.title))
        self.setUsesScrollButtons(False)
        self.setElideMode(Qt.TextElideMode.ElideRight)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.currentChanged.connect(self._choose)

    def panel(self, index: int) -> Panel:
        blank = self.widget(index)
        if isinstance(blank, Panel):
            return blank
        panel, current = PANELS[index](self._session), self.currentIndex()
        with QSignalBlocker(self):
            self.insertTab(index + 1, panel, _(panel.title))
            if index == current:
                self.setCurrentWidget(panel)
            self.removeTab(index)
        if blank:
            blank.deleteLater()
        return panel

    def show_tab(self, name: str) -> None:
        self.setCurrentWidget(self.panel(TAB_NAMES.index(name)))

    def event(self, event: QEvent) -> bool:
        """Each new number in a label asks for layout, on which Qt would repaint the whole tab."""
        return event.type() == QEvent.Type.LayoutRequest or super().event(event)

    def _choose(self, index: int) -> None:
        if TAB_NAMES[index] != self._session.view.tab:
            self._session.view.show_tab(TAB_NAMES[index])


class Panels(Sequence[Panel]):
    """All the panels, in the order of their tabs."""

    def __init__(self, tabs: Tabs) -> None:
        self._tabs = tabs

    def __len__(self) -> int:
        return len(PANELS)

    @overload
    def __getitem__(self, index: int) -> Panel: ...

    @overload
    def __getitem__(self, index: slice) -> list[Panel]: ...

    def __getitem__(self, index: int | slice) -> Panel | list[Panel]:
        if isinstance(index, slice):
            return [self[k] for k in range(len(self))[index]]
        return self._tabs.panel(range(len(self))[index])
