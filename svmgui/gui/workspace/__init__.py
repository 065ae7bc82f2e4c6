"""Arranges all that is inside the window. It is built anew for another language or size of type."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QSplitter, QTabWidget, QWidget

from svmgui.gui.lab import Lab
from svmgui.gui.panels import PANELS
from svmgui.gui.panels.multipliers import MultipliersPanel
from svmgui.gui.state.comparing import is_comparing
from svmgui.gui.state.session import Session
from svmgui.gui.state.tutor import Tutor
from svmgui.gui.storage.exports import Exports
from svmgui.gui.storage.files import Files
from svmgui.gui.widgets.layouts import column, framed
from svmgui.gui.workspace.canvas_bars import BrushBar, Caption, ProjectionBar
from svmgui.gui.workspace.canvases import Canvases
from svmgui.gui.workspace.controls import Controls
from svmgui.gui.workspace.lesson_bar import LessonBar
from svmgui.gui.workspace.menus import Commands
from svmgui.gui.workspace.perceptron_bar import PerceptronBar
from svmgui.gui.workspace.status import StatusLine
from svmgui.gui.workspace.toolbar import Toolbar
from svmgui.i18n import _


class Workspace(QWidget):
    def __init__(
        self, window: QMainWindow, session: Session, files: Files, exports: Exports, tutor: Tutor
    ) -> None:
        super().__init__()
        self._session = session
        self.canvases, self.lab, self.tabs = Canvases(session), Lab(session), _Tabs()
        self.canvas = self.canvases.first
        self.panels = [panel(session) for panel in PANELS]
        for panel in self.panels:
            self.tabs.addTab(panel, _(panel.title))
        table = next(each.table for each in self.panels if isinstance(each, MultipliersPanel))
        self.commands = Commands(window, session, files, exports, tutor, self.canvas, table)
        self.toolbar, self.lesson_bar = Toolbar(session, self.commands), LessonBar(session, tutor)
        self.controls, self.status = Controls(session), StatusLine(session)
        self.projection_bar = ProjectionBar(session, self.commands.edit_features)
        self.brush_bar, self.caption = BrushBar(session), Caption(session)
        self.perceptron_bar = PerceptronBar(session)
        self.second_controls: Controls | None = None
        """Those of model B, which are made when they are first needed."""
        self._arrange()
        self._show_second_controls()
        session.document.scene_changed.connect(self._show_second_controls)
        self.lesson_bar.refresh()
        self.status.refresh()
        self._show_layout()
        self.tabs.currentChanged.connect(self._choose_tab)
        session.view.layout_changed.connect(self._show_layout)

    def restore_layout(self) -> None:
        theme, splitter = self._session.theme, self.splitter
        if theme.projector:
            splitter.setSizes([self.screen().size().width() * share // 100 for share in (56, 44)])
        elif not splitter.restoreState(self._session.preferences.layout("splitter")):
            left = self.window().width() - theme.panel_width - 4 * theme.gap
            splitter.setSizes([left, theme.panel_width])

    def remember_layout(self) -> None:
        if self._session.view.enlarged is None:
            self._session.preferences.set_layout("splitter", self.splitter.saveState())

    def _arrange(self) -> None:
        theme = self._session.theme
        gap = theme.gap * 2 // 3 if theme.projector else theme.gap
        bars = (self.projection_bar, self.brush_bar, self.perceptron_bar)
        card = column(*bars, self.canvases, self.caption, gap=0, margin=theme.radius // 2)
        card.setStretchFactor(self.canvases, 1)
        canvas = framed(card, "card")
        for bar in (*bars, self.caption):
            bar.refresh()  # only now, as a widget without a parent would show as a window
        self._controls = column(self.controls, gap=gap // 2)
        left = column(canvas, self._controls, gap=gap)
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

    def _show_second_controls(self) -> None:
        if (both := is_comparing(self._session.scene)) and not self.second_controls:
            self.second_controls = Controls(self._session, 1)
            self._controls.addWidget(self.second_controls)
        if self.second_controls:
            self.second_controls.setVisible(both)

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
