"""The main window: it owns the document and its helpers, and holds the workspace."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from svmgui.formats.examples import examples
from svmgui.gui.dialogs.messages import ask
from svmgui.gui.document import Document
from svmgui.gui.menus import Commands
from svmgui.gui.preferences import Preferences
from svmgui.gui.storage.exports import Exports
from svmgui.gui.storage.files import Files
from svmgui.gui.storage.recovery import Autosave
from svmgui.gui.tutor import Tutor
from svmgui.gui.workspace import Workspace
from svmgui.i18n import _


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.document = document = Document(preferences, self)
        self.files = Files(document, self)
        self.exports = Exports(document, self.files, self)
        self.autosave, self.tutor = Autosave(document, self), Tutor(document, self)
        self._stopped = False
        self.setAcceptDrops(True)
        if not self.restoreGeometry(preferences.layout("window")):
            room, theme = self.screen().availableSize(), document.theme
            self.resize(*map(min, theme.window_size, (room.width(), room.height() - 3 * theme.gap)))
        self._build()

        # Not at once: the command that asks for it belongs to what is about to be replaced.
        self.rebuilding = QTimer(self, singleShot=True, interval=0)
        self.rebuilding.timeout.connect(self._rebuild)
        preferences.changed.connect(self._notice_change)
        document.projector_requested.connect(self._project)
        document.scene_changed.connect(self._show_title)
        document.source_changed.connect(self._show_title)
        first = examples()[0]
        self.files.show(first, _(first.title))
        document.undo_stack.clear()

    def closeEvent(self, event: QCloseEvent) -> None:
        question = _("An export is still under way. Quit without it?")
        abandons = not self.exports.busy or ask(self, question, [_("Quit"), _("Cancel")]) == 0
        if not (abandons and self.files.may_discard()):
            event.ignore()
            return
        self._remember_layout()
        self.stop()

    def stop(self) -> None:
        """End every thread. Qt aborts if one outlives the window."""
        self._stopped = True
        self.autosave.stop()
        self.hide()  # a large factorisation may need a moment more to notice
        self.document.trainer.stop()
        self.files.worker.stop()
        self.exports.stop()
        self.workspace.stop()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        url = next(url for url in event.mimeData().urls() if url.isLocalFile())
        self.files.open(Path(url.toLocalFile()))

    @property
    def _look(self) -> tuple[str, bool, int]:
        """What cannot change without building the workspace anew."""
        return (
            self.document.preferences.language,
            self.document.theme.projector,
            self.document.theme.text,
        )

    def _build(self) -> None:
        document, theme, self._built_for = self.document, self.document.theme, self._look
        self.commands = Commands(self, document, self.files, self.exports, self.tutor)
        self.menuBar().setVisible(not theme.projector)
        self.workspace = Workspace(document, self.commands, self.tutor)
        self.setCentralWidget(self.workspace)
        self.workspace.canvas.setFocus()
        splitter, width = self.workspace.splitter, self.width()
        if theme.projector:
            splitter.setSizes([self.screen().size().width() * share // 100 for share in (56, 44)])
        elif not splitter.restoreState(document.preferences.layout("splitter")):
            splitter.setSizes([width - theme.panel_width - 4 * theme.gap, theme.panel_width])

    def _notice_change(self) -> None:
        if self._look != self._built_for and not self._stopped:
            self.rebuilding.start()

    def _rebuild(self) -> None:
        view, was_projecting = self.workspace.canvas.wanted_view, self._built_for[1]
        self._remember_layout()
        self.document.end_gesture()
        self.document.trainer.show_iterate(None)
        self.document.enlarge(None)
        self.workspace.stop()
        self.commands.remove()
        self._build()
        if self.document.projector:
            self.showFullScreen()
        elif was_projecting:
            self.showNormal()
            self.restoreGeometry(self.document.preferences.layout("window"))
        self.workspace.canvas.show_view(view)

    def _project(self, on: bool) -> None:
        self.document.preferences.set_projector(self.screen().size() if on else None)

    def _remember_layout(self) -> None:
        if not self._built_for[1] and self.isVisible():
            self.document.preferences.set_layout("window", self.saveGeometry())
            if self.document.enlarged is None:
                self.document.preferences.set_layout(
                    "splitter", self.workspace.splitter.saveState()
                )

    def _show_title(self) -> None:
        self.setWindowTitle(f"{self.document.source.title}[*] – svmgui")
        self.setWindowModified(self.document.modified and not self.document.is_lent)
