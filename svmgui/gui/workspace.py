"""Arranges all that is inside the window. It is built anew for another language or size of type."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QSizePolicy, QSplitter, QTabWidget, QWidget

from svmgui.gui.bars.controls import Controls
from svmgui.gui.bars.lesson import LessonBar
from svmgui.gui.bars.status import StatusLine
from svmgui.gui.bars.toolbar import Toolbar
from svmgui.gui.canvas.widget import Canvas
from svmgui.gui.document import Document
from svmgui.gui.lab import Lab
from svmgui.gui.layouts import column, framed
from svmgui.gui.menus import Commands
from svmgui.gui.panels import PANELS
from svmgui.gui.tutor import Tutor
from svmgui.i18n import _


class Workspace(QWidget):
    def __init__(self, document: Document, commands: Commands, tutor: Tutor) -> None:
        super().__init__()
        self._document = document
        self.toolbar, self.lesson_bar = Toolbar(document, commands), LessonBar(document, tutor)
        self.canvas, self.controls, self.status = (
            Canvas(document),
            Controls(document),
            StatusLine(document),
        )
        self.lab, self.tabs = Lab(document), _Tabs()
        self.panels = [panel(document) for panel in PANELS]
        for panel in self.panels:
            self.tabs.addTab(panel, _(panel.title))
        self._arrange()
        self.lesson_bar.refresh()
        self.status.refresh()
        self._show_layout()
        self.tabs.currentChanged.connect(self._choose_tab)
        document.layout_changed.connect(self._show_layout)

    def stop(self) -> None:
        self.lab.stop()
        for panel in self.panels:
            panel.stop()

    def _arrange(self) -> None:
        theme = self._document.theme
        gap = theme.gap * 2 // 3 if theme.projector else theme.gap
        canvas = framed(column(self.canvas, gap=0, margin=theme.radius // 2), "card")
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
        if (name := PANELS[index].title.lower()) != self._document.tab:
            self._document.show_tab(name, None)

    def _show_layout(self) -> None:
        document = self._document
        panel = next(panel for panel in self.panels if panel.title.lower() == document.tab)
        self.tabs.setCurrentWidget(panel)
        # In this order, or the window would grow to hold both for a moment.
        (self.splitter if document.in_lab else self.lab).hide()
        (self.lab if document.in_lab else self.splitter).show()
        self._left.setVisible(document.enlarged is None)


class _Tabs(QTabWidget):
    def event(self, event: QEvent) -> bool:
        """Each new number in a label asks for layout, on which Qt would repaint the whole tab."""
        return event.type() == QEvent.Type.LayoutRequest or super().event(event)
