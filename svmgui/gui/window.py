"""The main window, which only arranges its parts."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QTabWidget

from svmgui.formats.examples import examples
from svmgui.gui.actions import Actions
from svmgui.gui.canvas.widget import Canvas
from svmgui.gui.controls import Controls
from svmgui.gui.dialogs.messages import ask
from svmgui.gui.document import Document
from svmgui.gui.exports import Exports
from svmgui.gui.files import Files
from svmgui.gui.lab import Lab
from svmgui.gui.panels import PANELS
from svmgui.gui.preferences import Preferences
from svmgui.gui.recovery import Autosave
from svmgui.gui.status import StatusLine
from svmgui.gui.toolbar import Toolbar
from svmgui.gui.widgets import column, framed
from svmgui.i18n import _


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.document = document = Document(preferences, self)
        self.files = Files(document, self)
        self.exports = Exports(document, self.files, self)
        self.autosave = Autosave(document, self)
        self.commands = Actions(self, document, self.files, self.exports)
        self.toolbar, self.canvas = Toolbar(document, self.commands), Canvas(document)
        self.controls, self.status = Controls(document), StatusLine(document)
        self.panels = [panel(document) for panel in PANELS]
        self.lab, self.tabs = Lab(document), QTabWidget()
        for panel in self.panels:
            self.tabs.addTab(panel, _(panel.title))
        self.tabs.currentChanged.connect(self._keep_size)
        self._arrange()
        self.setAcceptDrops(True)
        self.canvas.setFocus()

        document.layout_changed.connect(self._show_layout)
        document.scene_changed.connect(self._show_title)
        document.source_changed.connect(self._show_title)
        first = examples()[0]
        self.files.show(first, _(first.title))
        document.undo_stack.clear()

    def _arrange(self) -> None:
        theme, preferences = self.document.theme, self.document.preferences
        canvas = framed(column(self.canvas, gap=0, margin=theme.radius // 2), "card")
        left = column(canvas, self.controls, gap=theme.gap)
        left.setStretchFactor(canvas, 1)
        self._splitter = QSplitter(Qt.Orientation.Horizontal, handleWidth=theme.gap)
        self._left = framed(left)
        self._splitter.addWidget(self._left)
        self._splitter.addWidget(framed(column(self.tabs, gap=0), "card"))
        self.tabs.setMinimumWidth(theme.panel_width * 3 // 4)
        self._splitter.setCollapsible(0, False)
        self._splitter.setStretchFactor(0, 3)
        self._splitter.setStretchFactor(1, 1)
        whole = column(self.toolbar, theme.gap - 2, self._splitter, self.lab, 2, self.status, gap=0)
        for workspace in (self._splitter, self.lab):
            whole.setStretchFactor(workspace, 1)
        self._show_layout()
        whole.setContentsMargins(theme.gap + 2, theme.gap - 2, theme.gap + 2, 2)
        self.setCentralWidget(framed(whole))

        if not self.restoreGeometry(preferences.layout("window")):
            room = self.screen().availableSize()
            self.resize(*map(min, theme.window_size, (room.width(), room.height() - 3 * theme.gap)))
        if not self._splitter.restoreState(preferences.layout("splitter")):
            self._splitter.setSizes(
                [self.width() - theme.panel_width - 4 * theme.gap, theme.panel_width]
            )

    def closeEvent(self, event: QCloseEvent) -> None:
        question = _("An export is still under way. Quit without it?")
        abandons = not self.exports.busy or ask(self, question, [_("Quit"), _("Cancel")]) == 0
        if not (abandons and self.files.may_discard()):
            event.ignore()
            return
        self.document.preferences.set_layout("window", self.saveGeometry())
        self.document.preferences.set_layout("splitter", self._splitter.saveState())
        self.stop()

    def stop(self) -> None:
        """End every thread. Qt aborts if one outlives the window."""
        self.autosave.stop()
        self.hide()  # a large factorisation may need a moment more to notice
        self.document.trainer.stop()
        self.files.worker.stop()
        self.exports.stop()
        self.lab.stop()
        for panel in self.panels:
            panel.stop()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open(
            Path(next(u for u in event.mimeData().urls() if u.isLocalFile()).toLocalFile())
        )

    def _show_layout(self) -> None:
        document = self.document
        self._splitter.setVisible(not document.in_lab)
        self.lab.setVisible(document.in_lab)
        self._left.setVisible(document.enlarged is None)

    def _keep_size(self, index: int) -> None:
        """A tab with nothing to enlarge brings the canvas back."""
        if not self.panels[index].galleries:
            self.document.enlarge(None)

    def _show_title(self) -> None:
        self.setWindowTitle(f"{self.document.source.title}[*] – svmgui")
        self.setWindowModified(self.document.modified)
