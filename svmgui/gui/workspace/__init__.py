"""Arranges all that is inside the window. It is built anew for another language or size of type."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QSplitter, QTabWidget, QWidget

from svmgui.gui.canvas.widget import Canvas
from svmgui.gui.lab import Lab
from svmgui.gui.panels import PANELS
from svmgui.gui.panels.multipliers import MultipliersPanel
from svmgui.gui.state.session import Session
from svmgui.gui.state.tutor import Tutor
from svmgui.gui.storage.exports import Exports
from svmgui.gui.storage.files import Files
from svmgui.gui.widgets.layouts import column, framed
from svmgui.gui.workspace.canvas_bars import BrushBar, Caption, ProjectionBar
from svmgui.gui.workspace.controls import Controls
from svmgui.gui.workspace.lesson_bar import LessonBar
from svmgui.gui.workspace.menus import Commands
from svmgui.gui.workspace.status import StatusLine
from svmgui.gui.workspace.toolbar import Toolbar
from svmgui.i18n import _


class Workspace(QWidget):
    def __init__(
        self, window: QMainWindow, session: Session, files: Files, exports: Exports, tutor: Tutor
    ) -> None:
        super().__init__()
        self._session = session
        self.canvas, self.lab, self.tabs = Canvas(session), Lab(session), _Tabs()
        self.panels = [panel(session) for panel in PANELS]
        for panel in self.panels:
            self.tabs.addTab(panel, _(panel.title))
        table = next(each.table for each in self.panels if isinstance(each, MultipliersPanel))
        self.commands = Commands(window, session, files, exports, tutor, self.canvas, table)
        self.toolbar, self.lesson_bar = Toolbar(session, self.commands), LessonBar(session, tutor)
        self.controls, self.status = Controls(session), StatusLine(session)
        self.projection_bar = ProjectionBar(session, self.commands.edit_features)
        self.brush_bar, self.caption = BrushBar(session), Caption(session)
        self._arrange()
        self.lesson_bar.refresh()
        self.status.refresh()
        self._show_layout()
        self.tabs.currentChanged.connect(self._choose_tab)
        session.view.layout_changed.connect(self._show_layout)

    def _arrange(self) -> None:
        theme = self._session.theme
        gap = theme.gap * 2 // 3 if theme.projector else theme.gap
        parts = (self.projection_bar, self.brush_bar, self.canvas, self.caption)
        card = column(*parts, gap=0, margin=theme.radius // 2)
        card.setStretchFactor(self.canvas, 1)
        canvas = framed(card, "card")
        for bar in (self.projection_bar, self.brush_bar, self.caption):
            bar.refresh()  # only now, as a widget without a parent would show as a window
        left = column(canvas, self.controls, gap=gap)
        left.setStretchFactor(canvas, 1)
        self._left = framed(left)
        self.tabs.setMinimumWidth(theme.panel_width * 3 // 4)
        policy = QSizePolicy.Policy
        self.tabs.setSizePolicy(policy.Preferred, policy.Ignored)
        self.tabs.tabBar().setVisible(not theme.projector)  # the toolbar has a list instead
        self.splitter = QSplitter(Qt.Orientation.Horizontal, handleWidth=gap)
        self.splitter.addWidget(self._left)
        self.splitter.addWidget(framed(column(self.tabs, gap=0), "card"))
        self.splitter.setCollapsible(0, False)
        self.splitter.setStretchFactor(0, 3)
        self.splitter.setStretchFactor(1, 1)
        main = column(self.toolbar, self.lesson_bar, self.splitter, self.lab, gap=gap - 2)
        for part in (self.splitter, self.lab):
            main.setStretchFactor(part, 1)
        whole = column(main, self.status, gap=2)
        whole.setContentsMargins(gap + 2, gap - 2, gap + 2, gap if theme.projector else 2)
        self.setLayout(whole)

    def _choose_tab(self, index: int) -> None:
        if (name := PANELS[index].title.lower()) != self._session.view.tab:
            self._session.view.show_tab(name)

    def _show_layout(self) -> None:
        session = self._session
        panel = next(panel for panel in self.panels if panel.title.lower() == session.view.tab)
        self.tabs.setCurrentWidget(panel)
        # In this order, or the window would grow to hold both for a moment.
        (self.splitter if session.view.in_lab else self.lab).hide()
        (self.lab if session.view.in_lab else self.splitter).show()
        self._left.setVisible(session.view.enlarged is None)


class _Tabs(QTabWidget):
    def event(self, event: QEvent) -> bool:
        """Each new number in a label asks for layout, on which Qt would repaint the whole tab."""
        return event.type() == QEvent.Type.LayoutRequest or super().event(event)
