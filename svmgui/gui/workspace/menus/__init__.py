"""Every command, with its menu and its key."""

from PySide6.QtWidgets import QMainWindow

from svmgui.gui.panels.multipliers.table import Table
from svmgui.gui.state.session import Session
from svmgui.gui.state.tutor import Tutor
from svmgui.gui.storage.exports import Exports
from svmgui.gui.storage.files import Files
from svmgui.gui.workspace.canvases import Canvases
from svmgui.gui.workspace.menus import editing, filing, lessons, teaching, viewing
from svmgui.gui.workspace.menus.builder import Builder
from svmgui.gui.workspace.menus.layers import LayersMenu
from svmgui.gui.workspace.side_panel import SidePanel


class Commands(Builder):
    """The attributes are the commands that also have a button."""

    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        files: Files,
        exports: Exports,
        tutor: Tutor,
        canvases: Canvases,
        table: Table,
        panel: SidePanel,
    ) -> None:
        super().__init__(window, session)
        filing.file_menu(self, files, exports)
        self.undo, self.redo, self.edit_classes, self.clear = editing.edit_menu(
            self, files, exports, canvases.first, table
        )
        self.layers = LayersMenu(self, canvases)
        self.snap, self.fit, self.projector = viewing.view_menu(self, panel, self.layers)
        self.edit_features = editing.model_menu(self)
        filing.examples_menu(self, files)
        self.hide_answer = teaching.teach_menu(self, files, canvases.first)
        lessons.lessons_menu(self, files, exports, tutor)
        self.lessons = self.menus[-1]
        viewing.help_menu(self)
        panel.changed.connect(self.refresh)
        self.refresh()
