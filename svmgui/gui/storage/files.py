"""Opening and saving from the window. Reading is done in the background."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QWidget

from svmgui.core.problem import Watch
from svmgui.formats import scene_file
from svmgui.formats.columns import Choices, Selection, select
from svmgui.formats.errors import FileError
from svmgui.formats.matching import as_table, with_test_file
from svmgui.formats.reading import Data, read_file, read_text
from svmgui.formats.scene_file import SceneFile
from svmgui.formats.writing import write_file
from svmgui.gui.dialogs.generating import GenerateDialog
from svmgui.gui.dialogs.importing import ImportDialog
from svmgui.gui.dialogs.messages import ask, tell
from svmgui.gui.document import Document
from svmgui.gui.history import Source
from svmgui.gui.worker import Worker
from svmgui.i18n import _
from svmgui.scene import Model, Scene
from svmgui.teaching.explanations import of_skipped_rows
from svmgui.teaching.generators import SHAPES

_Result = TypeVar("_Result")


class Files(QObject):
    def __init__(self, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._window, self.worker = document, window, Worker(self)
        document.test_file_requested.connect(self.load_test_file)

    def new(self) -> None:
        self.show(SceneFile(Scene(model=Model(hard=True))), _("Untitled"))

    def generate(self, shape: str) -> None:
        if (scene := GenerateDialog(self._window, self._document.theme, shape).ask()) is not None:
            self.show(SceneFile(scene), _(SHAPES[shape].title))

    def choose_and_open(self) -> None:
        if path := self.choose(_("Open")):
            self.open(path)

    def open(self, path: Path, then: Callable[[], None] = lambda: None) -> None:
        def opened(found: SceneFile | Selection | Data) -> None:
            self._opened(path.name, path, found)
            then()

        self._read(path.name, lambda: _plain(read_file(path)), opened)

    def paste(self) -> None:
        text, name = "\n".join(QApplication.clipboard().text().splitlines()), _("Pasted data")
        self._read(name, lambda: _plain(read_text(text)), partial(self._opened, name, None))

    def load_test_file(self) -> None:
        if path := self.choose(_("Load Test Points")):
            self._read(
                path.name, lambda: read_file(path), partial(self._add_test_points, path.name)
            )

    def show(self, content: SceneFile, title: str, path: Path | None = None) -> bool:
        """Replace the scene, unless the user wants to keep the present one."""
        if not self.may_discard():
            return False
        self._document.open(content, Source(title, path, content.scene), _("Open"))
        return True

    def may_discard(self) -> bool:
        _finish_typing()
        own, source = self._document.own
        answer = 1
        if source.differs_from(own.scene) and len(own.scene):
            question = _("Save your changes to “{name}”?").format(name=source.title)
            answer = ask(self._window, question, [_("Save"), _("Discard"), _("Cancel")])
        if answer != 2:
            self._document.give_back()
        return self.save() if answer == 0 else answer == 1

    def save(self) -> bool:
        path = self._document.source.path
        return self._save_to(path) if path else self.save_as()

    def save_as(self) -> bool:
        path = self.choose_target(_("Scene"), scene_file.SUFFIX)
        return path is not None and self._save_to(path)

    def choose_target(self, kind: str, suffix: str) -> Path | None:
        title = self._document.source.title
        stem = re.sub(r"(\.svm)?\.[A-Za-z]{1,6}$", "", title)
        suggestion = self._folder() / (stem.replace("/", " ") + suffix)
        if suggestion.name == title and suffix != scene_file.SUFFIX:  # the user's own data
            suggestion = suggestion.with_stem(f"{stem}-svm")
        name, _filter = QFileDialog.getSaveFileName(
            self._window, kind, str(suggestion), f"{kind} (*{suffix})"
        )
        if not name or name.lower().endswith(suffix):
            return Path(name) if name else None
        path = Path(name + suffix)  # which the file dialog has not asked about
        question = _("“{name}” exists already. Replace it?").format(name=path.name)
        return (
            None
            if path.exists() and ask(self._window, question, [_("Replace"), _("Cancel")])
            else path
        )

    def complain(self, name: str, error: Exception) -> None:
        if not isinstance(error, FileError):
            raise error
        tell(self._window, f"{name}\n\n{error}")

    def _save_to(self, path: Path) -> bool:
        _finish_typing()
        content = self._document.content
        try:
            write_file(path, scene_file.write_scene(content))
        except FileError as error:
            self.complain(path.name, error)
            return False
        self._document.mark_saved(content.scene, path)
        self._document.preferences.note_file(path)
        self._document.notice.emit(_("Saved {name}").format(name=path.name))
        return True

    def _folder(self) -> Path:
        recent = self._document.preferences.recent_files
        return recent[0].parent if recent else Path.cwd()

    def choose(self, title: str) -> Path | None:
        name, _filter = QFileDialog.getOpenFileName(self._window, title, str(self._folder()))
        return Path(name) if name else None

    def _read(
        self, name: str, read: Callable[[], _Result], done: Callable[[_Result], None]
    ) -> None:
        def task(_watch: Watch) -> _Result:
            return read()

        def finish(handle: Callable[..., None], outcome: object) -> None:
            if QApplication.activeModalWidget():  # which is about the scene as it is now
                QTimer.singleShot(100, self, partial(finish, handle, outcome))
            else:
                self._document.notice.emit("")
                handle(outcome)

        self._document.notice.emit(_("Reading {name}…").format(name=name))
        self.worker.cancel()
        self.worker.submit(
            task, partial(finish, done), partial(finish, partial(self.complain, name))
        )

    def _opened(self, name: str, path: Path | None, found: SceneFile | Selection | Data) -> None:
        if isinstance(found, Data):
            dialog = ImportDialog(self._window, self._document.theme, name, found)
            if (scene := dialog.ask()) is None or not dialog.selection:
                return
            found = replace(dialog.selection, scene=scene)
        if isinstance(found, SceneFile):
            opened = self.show(found, name, path)
        elif opened := self.show(SceneFile(found.scene), name):
            self._document.source.layout = found.layout
            if found.skipped_lines:
                tell(self._window, of_skipped_rows(found.skipped_lines))
        if opened and path:
            self._document.preferences.note_file(path)

    def _add_test_points(self, name: str, content: SceneFile | Data) -> None:
        try:
            scene, skipped = with_test_file(
                self._document.scene, content, Choices(), self._document.source.layout, others=True
            )
        except (FileError, ValueError) as error:
            self.complain(name, FileError(str(error)))
            return
        self._document.edit(scene, _("Load Test Points"))
        if skipped:
            tell(self._window, of_skipped_rows(skipped))


def _finish_typing() -> None:
    """A number that is typed but not yet entered counts."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit):
        field.clearFocus()


def _plain(content: SceneFile | Data) -> SceneFile | Selection | Data:
    """What can be opened at once, or else the Data to ask about."""
    if isinstance(content, SceneFile):
        flat = len(content.scene.features) == 2
        return content if flat else Data({"": as_table(content.scene)})
    try:
        selection = select(content.table(Choices()), Choices())
    except FileError as error:
        # The dialog helps if a choice could avoid the fault.
        if error.option or len(content.table(Choices()).columns) > 3:
            return content
        raise
    if not len(selection.scene):
        raise FileError(_("The file holds no complete row of data."))
    return selection if len(selection.layout.features) == 2 else content
