"""Opening and saving from the window. Reading is done in the background."""

import re
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QWidget

from svmgui.core.progress import ProgressCallback
from svmgui.formats import scene_file
from svmgui.formats.errors import MAX_BYTES, FileError, Question
from svmgui.formats.reading import Choices, Data, read_bytes, read_file, read_text
from svmgui.formats.reading.matching import with_held_out
from svmgui.formats.reading.narrowing import as_table
from svmgui.formats.reading.omissions import Omissions
from svmgui.formats.reading.selection import Selection, select
from svmgui.formats.scene_file import SceneFile
from svmgui.formats.writing import is_among, write_file
from svmgui.gui.dialogs.generating import GenerateDialog
from svmgui.gui.dialogs.importing import ImportDialog
from svmgui.gui.dialogs.messages import ask, tell
from svmgui.gui.state.session import Session
from svmgui.gui.state.source import Source
from svmgui.gui.state.worker import Worker
from svmgui.i18n import _
from svmgui.models.model import Model
from svmgui.scene import Scene
from svmgui.teaching.generators import SHAPES

_Result = TypeVar("_Result")
_Found = SceneFile | Selection | Data


class Files(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window, self.worker = session, window, Worker(self)

    def new(self) -> None:
        self.show(SceneFile(Scene(models=(Model().tuned(hard=True),))), _("Untitled"))

    def generate(self, shape: str) -> None:
        if (scene := GenerateDialog(self._window, self._session.theme, shape).ask()) is not None:
            self.show(SceneFile(scene), _(SHAPES[shape].title))

    def choose_and_open(self) -> None:
        if path := self.choose(_("Open")):
            self.open(path)

    def open(self, path: Path, then: Callable[[], None] = lambda: None) -> None:
        def read() -> tuple[int | None, _Found]:
            return _checksum(path), _plain(read_file(path))

        def opened(result: tuple[int | None, _Found]) -> None:
            self._opened(path.name, path, *result)
            then()

        self._read(path.name, read, opened)

    def paste(self) -> None:
        text, name = "\n".join(QApplication.clipboard().text().splitlines()), _("Pasted data")
        self._read(name, lambda: _plain(read_text(text)), partial(self._opened, name, None, None))

    def load_test_file(self) -> None:
        if path := self.choose(_("Load Test Points")):
            self._read(path.name, lambda: read_file(path), partial(self._add_test_points, path))

    def show(self, content: SceneFile, title: str) -> bool:
        return self._replace_scene(content, Source(title, None, content.scene))

    def may_discard(self) -> bool:
        _finish_typing()
        own, source = self._session.document.own
        answer = 1
        if source.differs_from(own) and len(own):
            question = _("Save your changes to “{name}”?").format(name=source.title)
            answer = ask(self._window, question, [_("Save"), _("Discard"), _("Cancel")])
        if answer != 2:
            self._session.end_lesson()
        return self.save() if answer == 0 else answer == 1

    def save(self) -> bool:
        source = self._session.document.source
        if source.path is None:
            return self.save_as()
        if _checksum(source.path) not in (None, source.on_disk):
            question = _("“{name}” has changed since it was opened here. Saving would undo that.")
            answers = [_("Save As…"), _("Replace"), _("Cancel")]
            if (answer := ask(self._window, question.format(name=source.title), answers)) != 1:
                return answer == 0 and self.save_as()
        return self._save_to(source.path)

    def save_as(self) -> bool:
        path = self.choose_target(_("Scene"), scene_file.SUFFIX)
        return path is not None and self._save_to(path)

    def choose_target(self, kind: str, suffix: str) -> Path | None:
        title = self._session.document.source.title
        stem = re.sub(r"(\.svm)?\.[A-Za-z]{1,6}$", "", title)
        suggestion = self._folder() / (stem.replace("/", " ") + suffix)
        if is_among(suggestion, self._session.document.source.inputs):
            suggestion = suggestion.with_name(f"{stem}-svm{suffix}")
        name, _filter = QFileDialog.getSaveFileName(
            self._window, kind, str(suggestion), f"{kind} (*{suffix})"
        )
        if not name:
            return None
        confirmed = name.lower().endswith(suffix)  # or else the file dialog has not asked about it
        path = Path(name if confirmed else name + suffix)
        return path if self.may_replace(path, confirmed=confirmed) else None

    def may_replace(self, path: Path, *, confirmed: bool = False) -> bool:
        if is_among(path, self._session.document.source.inputs):
            message = _("Writing to “{name}” would destroy the data in it. Choose another name.")
            tell(self._window, message.format(name=path.name))
            return False
        question = _("“{name}” exists already. Replace it?").format(name=path.name)
        if confirmed or not path.exists():
            return True
        return ask(self._window, question, [_("Replace"), _("Cancel")]) == 0

    def complain(self, name: str, error: Exception) -> None:
        if not isinstance(error, FileError):
            raise error
        tell(self._window, f"{name}\n\n{error}")

    def _save_to(self, path: Path) -> bool:
        _finish_typing()
        content = self._session.content
        try:
            write_file(path, written := scene_file.write_scene(content).encode())
        except FileError as error:
            self.complain(path.name, error)
            return False
        self._session.document.mark_saved(content.scene, path, zlib.crc32(written))
        self._session.preferences.note_file(path)
        self._session.notify(_("Saved {name}").format(name=path.name))
        return True

    def _folder(self) -> Path:
        recent = self._session.preferences.recent_files
        return recent[0].parent if recent else Path.cwd()

    def choose(self, title: str) -> Path | None:
        name, _filter = QFileDialog.getOpenFileName(self._window, title, str(self._folder()))
        return Path(name) if name else None

    def _read(
        self, name: str, read: Callable[[], _Result], done: Callable[[_Result], None]
    ) -> None:
        def task(_watch: ProgressCallback) -> _Result:
            return read()

        def finish(handle: Callable[..., None], outcome: object) -> None:
            if QApplication.activeModalWidget():  # which is about the scene as it is now
                QTimer.singleShot(100, self, partial(finish, handle, outcome))
            else:
                self._session.notify("")
                handle(outcome)

        self._session.notify(_("Reading {name}…").format(name=name))
        self.worker.cancel()
        self.worker.submit(
            task, partial(finish, done), partial(finish, partial(self.complain, name))
        )

    def _opened(self, name: str, path: Path | None, checksum: int | None, found: _Found) -> None:
        inputs: tuple[Path, ...] = (path,) if path else ()
        if isinstance(found, SceneFile):
            opened = self._replace_scene(found, Source(name, path, found.scene, on_disk=checksum))
        elif isinstance(found, Selection):
            scene = Scene(found.dataset)
            source = Source(name, None, scene, found.layout, inputs)
            if opened := self._replace_scene(SceneFile(scene), source):
                self._tell_of(found.omissions)
        else:
            dialog = ImportDialog(self._window, self._session.theme, name, found, path)
            if (chosen := dialog.ask()) is None or not dialog.draft.selection:
                return
            if labels := dialog.draft.choices.labels:
                inputs += (labels,)
            source = Source(name, None, chosen, dialog.draft.selection.layout, inputs)
            opened = self._replace_scene(SceneFile(chosen), source)
        if opened and path:
            self._session.preferences.note_file(path)

    def _replace_scene(self, content: SceneFile, source: Source) -> bool:
        """Unless the user wants to keep the present one."""
        if not self.may_discard():
            return False
        self._session.open(content, source, _("Open"))
        return True

    def _add_test_points(self, path: Path, content: SceneFile | Data) -> None:
        old, source = self._session.scene.dataset, self._session.document.source
        choices = Choices(classes=old.classes)
        while True:
            try:
                dataset, omissions = with_held_out(old, content, choices, source.layout)
                scene = self._session.scene.with_dataset(dataset)
                break
            except Question as question:
                answers = [answer for answer in question.answers if answer.value is not None]
                titles = [*(answer.meaning for answer in answers), _("Cancel")]
                if (k := ask(self._window, f"{path.name}\n\n{question}", titles)) == len(answers):
                    return
                choices = choices.answered(answers[k])
            except (FileError, ValueError) as error:
                self.complain(path.name, FileError(str(error)))
                return
        self._session.document.edit(scene, _("Load Test Points"))
        if not is_among(path, [source.path] if source.path else []):
            source.inputs += (path,)
        self._tell_of(omissions)

    def _tell_of(self, omissions: Omissions) -> None:
        """Lost rows need a message. The rest is said in passing."""
        if omissions.of_rows():
            tell(self._window, "\n".join(omissions.sentences()))
        else:
            self._session.notify(" ".join(omissions.sentences()))


def _checksum(path: Path) -> int | None:
    try:
        return zlib.crc32(read_bytes(path, MAX_BYTES))
    except FileError:
        return None


def _finish_typing() -> None:
    """A number that is typed but not yet entered counts."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit):
        field.clearFocus()


def _plain(content: SceneFile | Data) -> _Found:
    """What can be opened at once, or else the Data to ask about."""
    if isinstance(content, SceneFile):
        flat = len(content.scene.dataset.features) == 2
        return content if flat else Data({"": as_table(content.scene.dataset)})
    if content.guessed_encoding:
        return content
    try:
        selection = select(content.table(Choices()), Choices())
    except Question:
        return content
    except FileError:
        if len(content.table(Choices()).columns) > 3:  # other columns may avoid the fault
            return content
        raise
    if not len(selection.dataset):
        raise FileError(_("The file holds no complete row of data."))
    return selection if len(selection.layout.features) == 2 else content
