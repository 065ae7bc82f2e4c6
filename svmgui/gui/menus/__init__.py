"""Every command, with its menu and its key."""

from PySide6.QtWidgets import QMainWindow

from svmgui.gui.document import Document
from svmgui.gui.menus import editing, filing, teaching, viewing
from svmgui.gui.menus.builder import Builder
from svmgui.gui.storage.exports import Exports
from svmgui.gui.storage.files import Files
from svmgui.gui.tutor import Tutor


class Commands(Builder):
    """The attributes are the commands that also have a button."""

    def __init__(
        self, window: QMainWindow, document: Document, files: Files, exports: Exports, tutor: Tutor
    ) -> None:
        super().__init__(window, document)
        filing.file_menu(self, files, exports)
        self.undo, self.redo, self.edit_classes, self.clear = editing.edit_menu(
            self, files, exports
        )
        self.snap, self.fit, self.projector = viewing.view_menu(self)
        editing.model_menu(self)
        filing.examples_menu(self, files)
        self.hide_answer = teaching.teach_menu(self)
        teaching.lessons_menu(self, files, tutor)
        viewing.help_menu(self)
        self.refresh()
