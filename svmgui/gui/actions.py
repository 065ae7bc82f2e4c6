"""Every command, with its menu and its key."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from svmgui import __version__
from svmgui.formats.examples import examples
from svmgui.formats.writing import EXPORTS, FIGURES
from svmgui.gui import edits
from svmgui.gui.dialogs.classes import ClassesDialog
from svmgui.gui.dialogs.messages import tell
from svmgui.gui.document import Document
from svmgui.gui.exports import Exports
from svmgui.gui.files import Files
from svmgui.gui.theme import DARK, LIGHT
from svmgui.gui.widgets import caption
from svmgui.i18n import _
from svmgui.scene import MAX_CLASSES
from svmgui.teaching.generators import SHAPES

_ZOOM = 1.4


class Actions:
    def __init__(
        self, window: QMainWindow, document: Document, files: Files, exports: Exports
    ) -> None:
        self._window, self._document, self._files = window, document, files
        add_menu = window.menuBar().addMenu
        self._file_menu(add_menu(_("&File")), exports)
        self._edit_menu(add_menu(_("&Edit")), exports)
        self._view_menu(add_menu(_("&View")))
        self._examples_menu(add_menu(_("E&xamples")))
        self._help_menu(add_menu(_("&Help")))
        for label in range(MAX_CLASSES):
            action = QAction(window, shortcut=QKeySequence(str((label + 1) % 10)))
            action.triggered.connect(partial(self._choose_class, label))
            window.addAction(action)
        for signal in (
            document.selection_changed,
            document.scene_changed,
            document.preferences.changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def _file_menu(self, menu: QMenu, exports: Exports) -> None:
        files = self._files
        _add(menu, _("&New"), files.new, "Ctrl+N")
        _add(menu, _("&Open…"), files.choose_and_open, "Ctrl+O")
        recent = menu.addMenu(_("Open &Recent"))
        menu.aboutToShow.connect(lambda: self._list_recent(recent))
        _add(menu, _("Load &Test Points…"), files.load_test_file)
        menu.addSeparator()
        _add(menu, _("&Save"), files.save, "Ctrl+S")
        _add(menu, _("Save &As…"), files.save_as, "Ctrl+Shift+S")
        export = menu.addMenu(_("&Export"))
        for suffix, title in FIGURES.items():
            _add(export, _(title) + "…", partial(exports.export_figure, suffix))
        export.addSeparator()
        for suffix, kind in EXPORTS.items():
            _add(export, _(kind.title) + "…", partial(exports.export_text, suffix))
        menu.addSeparator()
        _add(menu, _("&Quit"), self._window.close, "Ctrl+Q")

    def _edit_menu(self, menu: QMenu, exports: Exports) -> None:
        document, stack = self._document, self._document.undo_stack
        self.undo, self.redo = (
            stack.createUndoAction(menu, _("&Undo")),
            stack.createRedoAction(menu, _("&Redo")),
        )
        self.undo.setShortcut("Ctrl+Z")
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.undo.setIconText(_("Undo"))
        self.redo.setIconText(_("Redo"))
        menu.addActions([self.undo, self.redo])
        menu.addSeparator()
        _add(menu, _("&Copy Table"), document.copy_requested.emit, "Ctrl+C")
        _add(menu, _("Copy &Figure"), partial(exports.export_figure, ""), "Ctrl+Shift+C")
        _add(menu, _("&Paste Points"), self._files.paste, "Ctrl+V")
        menu.addSeparator()
        _add(menu, _("Select &All"), lambda: document.select(document.scene.ids.tolist()), "Ctrl+A")
        self._on_selection = (
            _add(menu, _("Re&label"), partial(edits.relabel_selection, document), "L"),
            _add(menu, _("&Delete"), partial(edits.delete_selection, document), "Del", "Backspace"),
        )
        menu.addSeparator()
        self.edit_classes = _add(menu, _("Class&es…"), self._edit_classes)
        self.edit_classes.setIconText(_("Classes…"))
        self._standardise = _add(menu, _("&Standardise"), partial(edits.standardise, document))
        self.clear = _add(menu, _("Clear"), partial(edits.clear, document))

    def _view_menu(self, menu: QMenu) -> None:
        document, preferences = self._document, self._document.preferences
        show = document.view_requested.emit
        _add(menu, _("&Classifier"), partial(document.set_workspace, in_lab=False), "Ctrl+1")
        _add(menu, _("&Lagrange Lab"), partial(document.set_workspace, in_lab=True), "Ctrl+2")
        menu.addSeparator()
        self.fit = _add(menu, _("&Fit to Points"), lambda: show(document.scene.fitted_view()), "F")
        self.fit.setIconText(_("Fit"))
        _add(menu, _("Zoom &In"), lambda: show(document.viewport.view.zoomed(_ZOOM)), "+", "=")
        _add(menu, _("Zoom &Out"), lambda: show(document.viewport.view.zoomed(1 / _ZOOM)), "-")
        menu.addSeparator()
        self.snap = _add(
            menu, _("&Snap to Grid"), lambda: preferences.set_snap(not preferences.snap), "S"
        )
        self.snap.setIconText(_("Snap"))
        self._dark = _add(
            menu,
            _("&Dark Theme"),
            lambda: preferences.set_theme(LIGHT if document.theme is DARK else DARK),
        )
        for action in (self.snap, self._dark):
            action.setCheckable(True)

    def _examples_menu(self, menu: QMenu) -> None:
        for example in examples():
            _add(
                menu,
                caption(_(example.title)),
                partial(self._files.show, example, _(example.title)),
            )
        menu.addSeparator()
        for name, shape in SHAPES.items():
            _add(menu, _(shape.title) + "…", partial(self._files.generate, name))

    def _help_menu(self, menu: QMenu) -> None:
        gestures = (
            _("Click to place a point. Right-click to place one of another class."),
            _("Drag a point to move it, and empty space to pan. The wheel zooms."),
            _("Shift-drag selects several points, and Shift-click adds or removes one."),
            _("The arrow keys nudge the selection; with Shift, further."),
            _("The keys 1 to 9 and 0 choose the class to place."),
            _("In the table, double-click a coordinate to type it, or a class to change it."),
            _("Escape abandons a drag, or clears the selection."),
        )
        about = _("svmgui {version}\n\nLearn and teach support vector machines by hand.")
        _add(menu, _("&Mouse and Keys"), partial(tell, self._window, "\n".join(gestures)), "F1")
        _add(
            menu, _("&About svmgui"), partial(tell, self._window, about.format(version=__version__))
        )

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._document.preferences.recent_files:
            _add(menu, caption(path.name), partial(self._files.open, path))
        menu.setEnabled(not menu.isEmpty())

    def _choose_class(self, label: int) -> None:
        if label < len(self._document.scene.classes):
            self._document.set_placing(label)

    def _edit_classes(self) -> None:
        document, count = self._document, len(self._document.scene.classes)
        if (scene := ClassesDialog(self._window, document.theme, document.scene).ask()) is not None:
            document.edit(scene, _("Change Classes"))
            if len(scene.classes) > count:
                document.set_placing(len(scene.classes) - 1)

    def _refresh(self) -> None:
        document = self._document
        for action in self._on_selection:
            action.setEnabled(bool(document.selection))
        for action in (self.clear, self._standardise):
            action.setEnabled(len(document.scene) > 0)
        self.snap.setChecked(document.preferences.snap)
        self._dark.setChecked(document.theme is DARK)


def _add(menu: QMenu, title: str, run: Callable[[], object], *keys: str) -> QAction:
    action = menu.addAction(title)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.triggered.connect(lambda: run())
    return action
