"""The main window: it owns the session and its helpers, and holds the workspace."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from svmgui.dataset import Split
from svmgui.formats.examples import examples
from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.dialogs.messages import ask
from svmgui.gui.plotting.export import FigureExport
from svmgui.gui.state.session import Session
from svmgui.gui.state.tutor import Tutor
from svmgui.gui.state.worker import stop_workers
from svmgui.gui.storage.exports import Exports
from svmgui.gui.storage.files import Files
from svmgui.gui.storage.lectures import Lectures
from svmgui.gui.storage.recovery import Autosave
from svmgui.gui.widgets.switcher import PlotSwitcher
from svmgui.gui.workspace import Workspace
from svmgui.gui.workspace.lecture.clicker import Clicker
from svmgui.gui.workspace.lecture.strip import Strip
from svmgui.gui.workspace.lecture.thumbnails import Thumbnails
from svmgui.i18n import _


class _Look(NamedTuple):
    """What cannot change without building the workspace anew."""

    language: str
    projector: bool
    text_size: int


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.session = session = Session(preferences, self, self)
        self.tutor = Tutor(session, self)
        lectures = Lectures(session, self, self.tutor, lambda: self.workspace.side_panel.is_open)
        self.files = Files(session, self, lectures)
        self.exports = Exports(session, self.files, self)
        self.autosave = Autosave(session, self.tutor.lecture, self)
        self.clicker, self.thumbnails = Clicker(session, self.tutor, self), Thumbnails(self)
        self.strip: Strip | None = None
        self._stopped = False
        self.setAcceptDrops(True)
        if not self.restoreGeometry(preferences.layout("window")):
            room, theme = self.screen().availableSize(), session.theme
            self.resize(*map(min, theme.window_size, (room.width(), room.height() - 3 * theme.gap)))
        self._build()

        # Not at once: the command that asks for it belongs to what is about to be replaced.
        self.rebuilding = QTimer(self, singleShot=True, interval=0)
        self.rebuilding.timeout.connect(self._rebuild)
        preferences.changed.connect(self._notice_change)
        session.document.scene_changed.connect(self._show_title)
        session.document.source_changed.connect(self._show_title)
        self.tutor.lecture.changed.connect(self._show_lecture)
        self.tutor.entered.connect(self._show_step)
        first = examples()[0]
        self.files.show(first, _(first.title))
        session.document.undo_stack.clear()

    def closeEvent(self, event: QCloseEvent) -> None:
        question = _("An export is still under way. Quit without it?")
        may_quit = not self.exports.busy or ask(self, question, [_("Quit"), _("Cancel")]) == 0
        if not (may_quit and self.files.may_close()):
            event.ignore()
            return
        self._remember_layout()
        self.stop()

    def stop(self) -> None:
        """End every thread. Qt aborts if one outlives the window."""
        self._stopped = True
        self.autosave.discard()
        self.hide()  # a large factorisation may need a moment more to notice
        stop_workers(self)

    def set_projector(self, on: bool) -> None:
        self.session.preferences.set_projector(self.screen().size() if on else None)

    def load_points(self, split: Split) -> None:
        self.files.load_points(split)

    def paste_points(self) -> None:
        self.files.paste()

    def export_predictions(self) -> None:
        self.exports.export_predictions()

    def export_figure(self, suffix: str, figure: FigureExport) -> None:
        self.exports.export_figure(suffix, figure)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        url = next(url for url in event.mimeData().urls() if url.isLocalFile())
        self.files.open(Path(url.toLocalFile()))

    @property
    def _look(self) -> _Look:
        theme = self.session.theme
        return _Look(self.session.preferences.language, theme.projector, theme.text)

    def _build(self) -> None:
        session, theme, self._built_for = self.session, self.session.theme, self._look
        self.menuBar().setVisible(not theme.projector)
        self.workspace = Workspace(self, session, self.files, self.exports, self.tutor)
        self.setCentralWidget(self.workspace)
        self.workspace.canvas.setFocus()
        self.workspace.restore_layout()

    def _notice_change(self) -> None:
        if self._look != self._built_for and not self._stopped:
            self.rebuilding.start()

    def _rebuild(self) -> None:
        was_projecting = self._built_for.projector
        self._remember_layout()
        self.session.document.end_gesture()
        self.session.trainer.show_iterate(None)
        self.session.view.enlarge(None)
        self.workspace.commands.remove()
        self.clicker.blank.hide()
        self._remove_strip()
        self._build()
        self._show_lecture()
        if self.session.projector:
            self.showFullScreen()
        elif was_projecting:
            self.showNormal()
            self.restoreGeometry(self.session.preferences.layout("window"))
        self._show_step()

    def _show_lecture(self) -> None:
        """The strip is there while a lecture is open, but not in a talk."""
        if self._built_for.projector or not self.tutor.lecture.is_open:
            self._remove_strip()
            self.thumbnails.keep_only(self.tutor.lecture.steps)
        elif self.strip is None:
            self.strip = Strip(self.session, self.files.lectures, self.thumbnails)
            self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, self.strip)
            self.strip.refresh()
        self._show_title()

    def _remove_strip(self) -> None:
        if self.strip:
            self.removeToolBar(self.strip)
            self.strip.deleteLater()
            self.strip = None

    def _show_step(self) -> None:
        """Enlarge the view that a step asks for, and keep a clicker's arrows from the controls."""
        if (step := self.tutor.step) is None:
            return
        if step.enlarged:
            switchers = self.workspace.findChildren(PlotSwitcher)
            shown = (each for each in switchers if each.isVisibleTo(self.workspace))
            self.session.view.enlarge(next(shown, None))
        if not (self.strip and self.focusWidget() is self.strip.steps):
            canvas = self.workspace.canvas
            (canvas if canvas.isVisibleTo(self) else self).setFocus()

    def _remember_layout(self) -> None:
        if not self._built_for.projector and self.isVisible():
            self.session.preferences.set_layout("window", self.saveGeometry())
            self.workspace.remember_layout()

    def _show_title(self) -> None:
        """It names what Save would write."""
        document, lecture = self.session.document, self.tutor.lecture
        name, modified = document.source.title, document.modified and not document.in_lesson
        if lecture.steps:
            name, modified = lecture.name, lecture.modified
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – svmgui")
        if modified != self.isWindowModified():  # each call goes to the window manager
            self.setWindowModified(modified)
