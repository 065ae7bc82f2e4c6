"""Every command, with its menu and its key."""

from PySide6.QtWidgets import QMainWindow, QWidget

from svmgui.gui.panels.multipliers.table import Table
from svmgui.gui.state.session import Session
from svmgui.gui.state.tutor import Tutor
from svmgui.gui.storage.exports import Exports
from svmgui.gui.storage.files import Files
from svmgui.gui.workspace.menus import editing, filing, lessons, teaching, viewing
from svmgui.gui.workspace.menus.builder import Builder


class Commands(Builder):
    """The attributes are the commands that also have a button."""

    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        files: Files,
        exports: Exports,
        tutor: Tutor,
        canvas: QWidget,
        table: Table,
    ) -> None:
        super().__init__(window, session)
        filing.file_menu(self, files, exports)
        self.undo, self.redo, self.edit_classes, self.clear = editing.edit_menu(
            self, files, exports, canvas, table
        )
        self.snap, self.fit, self.projector = viewing.view_menu(self)
        self.edit_features = editing.model_menu(self)
        filing.examples_menu(self, files)
        self.hide_answer = teaching.teach_menu(self, files, canvas)
        lessons.lessons_menu(self, files, exports, tutor)
        viewing.help_menu(self)
        self.refresh()
