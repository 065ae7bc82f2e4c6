"""Opening and saving from the window. Reading is done in the background."""

import contextlib
import re
import zlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from svmgui.dataset import Dataset, Feature, Split
from svmgui.formats import scene_file
from svmgui.formats.errors import MAX_BYTES, FileError, Question
from svmgui.formats.reading import Choices, Data, read_bytes, read_file, read_text
from svmgui.formats.reading.selection import Selection, select
from svmgui.formats.scene_file import SceneFile
from svmgui.formats.writing import is_among, write_file
from svmgui.gui.dialogs.generating import GenerateDialog
from svmgui.gui.dialogs.importing import ImportDialog
from svmgui.gui.dialogs.messages import ask, tell
from svmgui.gui.state.source import Source
from svmgui.gui.storage.additions import PREDICTIONS, TITLES, Addition, lacks_only_labels
from svmgui.gui.storage.reader import Reader
from svmgui.i18n import _
from svmgui.models.model import Model
from svmgui.scene import Scene
from svmgui.teaching.advice import proposed
from svmgui.teaching.generators import ALL_SHAPES


class _Plain(NamedTuple):
    """A file of points that leaves nothing to choose."""

    selection: Selection
    scene: Scene


_Found = SceneFile | _Plain | Data


class Files(Reader):
    def new(self, features: int = 2) -> None:
        columns = tuple(Feature(f"x{k + 1}") for k in range(features))
        dataset = Dataset(np.empty((0, features)), columns=columns)
        self.show(SceneFile(Scene(dataset, (Model().tuned(hard=True),))), _("Untitled"))

    def generate(self, shape: str) -> None:
        if (scene := GenerateDialog(self.window, self.session.theme, shape).ask()) is not None:
            self.show(SceneFile(scene), _(ALL_SHAPES[shape].title))

    def choose_and_open(self) -> None:
        if path := self.choose(_("Open")):
            self.open(path)

    def choose_and_import(self) -> None:
        """Through the import dialog, even if the file leaves no doubt."""
        if path := self.choose(_("Import")):
            self.open(path, always_ask=True)

    def open(
        self, path: Path, then: Callable[[], None] = lambda: None, *, always_ask: bool = False
    ) -> None:
        def read() -> tuple[int | None, _Found]:
            checksum, content = _checksum(path), read_file(path)
            return checksum, content if always_ask else _plain(content)

        def opened(result: tuple[int | None, _Found]) -> None:
            self._opened(path.name, path, *result)
            then()

        self.read(path.name, read, opened)

    def paste(self) -> None:
        """Rows that only lack their labels are offered for classifying. Others make a new scene."""
        text, name = "\n".join(QApplication.clipboard().text().splitlines()), _("Pasted data")
        content, view = cache(partial(read_text, text)), self.session.view
        classify = Addition(self, name, content, Split.UNLABELLED).start
        scene, layout = self.session.scene, self.session.document.source.layout
        width = len(scene.dataset.used)

        def look() -> _Found | None:
            data = content()
            if isinstance(data, Data) and lacks_only_labels(scene, data, layout):
                with contextlib.suppress(FileError):  # they may have classes of their own
                    found = _plain(data)
                    if isinstance(found, _Plain) and len(found.scene.dataset.used) == width:
                        return found
                return None
            return _plain(data)

        def decide(found: _Found | None) -> None:
            if found is not None:
                self._opened(name, None, None, found)
                return
            question = _("These rows have the features of your points, but not their classes.")
            answers = [_("Classify Them"), _("Open as New Data"), _("Cancel")]
            if scene.dataset.response is not None:
                question = _("These rows have the features of your points, but no target.")
                answers[0] = _("Predict Them")
            if (answer := ask(self.window, question, answers)) == 0:
                classify()
            elif answer == 1:
                self.read(name, lambda: _plain(content()), decide)

        if (view.tab, view.views.get(view.tab)) == PREDICTIONS and not view.in_lab:
            classify()
        else:
            self.read(name, look, decide)

    def load_points(self, split: Split) -> None:
        if path := self.choose(_(TITLES[split])):
            Addition(self, path.name, cache(partial(read_file, path)), split, path).start()

    def show(self, content: SceneFile, title: str) -> bool:
        return self._replace_scene(content, Source(title, None, content.scene))

    def may_discard(self) -> bool:
        _finish_typing()
        own, source = self.session.document.own
        answer = 1
        if source.differs_from(own) and len(own):
            question = _("Save your changes to “{name}”?").format(name=source.title)
            answer = ask(self.window, question, [_("Save"), _("Discard"), _("Cancel")])
        if answer != 2:
            self.session.end_lesson()
        return self.save() if answer == 0 else answer == 1

    def save(self) -> bool:
        source = self.session.document.source
        if source.path is None:
            return self.save_as()
        if _checksum(source.path) not in (None, source.on_disk):
            question = _("“{name}” has changed since it was opened here. Saving would undo that.")
            answers = [_("Save As…"), _("Replace"), _("Cancel")]
            if (answer := ask(self.window, question.format(name=source.title), answers)) != 1:
                return answer == 0 and self.save_as()
        return self._save_to(source.path)

    def save_as(self) -> bool:
        path = self.choose_target(_("Scene"), scene_file.SUFFIX)
        return path is not None and self._save_to(path)

    def choose_target(self, kind: str, suffix: str, tag: str = "") -> Path | None:
        """`tag` ends the name that is suggested."""
        title = self.session.document.source.title
        stem = re.sub(r"(\.svm)?\.[A-Za-z]{1,6}$", "", title) + tag
        suggestion = self.folder / (stem.replace("/", " ") + suffix)
        if is_among(suggestion, self.session.document.source.inputs):
            suggestion = suggestion.with_name(f"{stem}-svm{suffix}")
        name, _filter = QFileDialog.getSaveFileName(
            self.window, kind, str(suggestion), f"{kind} (*{suffix})"
        )
        if not name:
            return None
        confirmed = name.lower().endswith(suffix)  # or else the file dialog has not asked about it
        path = Path(name if confirmed else name + suffix)
        return path if self.may_replace(path, confirmed=confirmed) else None

    def may_replace(self, path: Path, *, confirmed: bool = False) -> bool:
        if is_among(path, self.session.document.source.inputs):
            message = _("Writing to “{name}” would destroy the data in it. Choose another name.")
            tell(self.window, message.format(name=path.name))
            return False
        question = _("“{name}” exists already. Replace it?").format(name=path.name)
        if confirmed or not path.exists():
            return True
        return ask(self.window, question, [_("Replace"), _("Cancel")]) == 0

    def _save_to(self, path: Path) -> bool:
        _finish_typing()
        content = self.session.content
        try:
            write_file(path, written := scene_file.write_scene(content).encode())
        except FileError as error:
            self.complain(path.name, error)
            return False
        self.session.document.mark_saved(content.scene, path, zlib.crc32(written))
        self.session.preferences.note_file(path)
        self.session.notify(_("Saved {name}").format(name=path.name))
        return True

    def _opened(self, name: str, path: Path | None, checksum: int | None, found: _Found) -> None:
        inputs: tuple[Path, ...] = (path,) if path else ()
        if isinstance(found, SceneFile):
            opened = self._replace_scene(found, Source(name, path, found.scene, on_disk=checksum))
        elif isinstance(found, _Plain):
            source = Source(name, None, found.scene, found.selection.layout, inputs)
            if opened := self._replace_scene(SceneFile(found.scene), source):
                self.tell_of(found.selection.omissions)
        else:
            dialog = ImportDialog(self.window, self.session.theme, name, found, path)
            if (chosen := dialog.ask()) is None or not dialog.draft.selection:
                return
            if labels := dialog.draft.choices.labels:
                inputs += (labels,)
            source = Source(name, None, chosen, dialog.draft.selection.layout, inputs)
            opened = self._replace_scene(SceneFile(chosen), source)
        if opened and path:
            self.session.preferences.note_file(path)

    def _replace_scene(self, content: SceneFile, source: Source) -> bool:
        """Unless the user wants to keep the present one."""
        if not self.may_discard():
            return False
        self.session.open(content, source, _("Open"))
        return True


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
    if isinstance(content, SceneFile) or content.guessed_encoding:
        return content
    try:
        selection = select(content.table(Choices()), Choices(), keep_others=True)
    except Question:
        return content
    except FileError:
        if len(content.table(Choices()).columns) > 3:  # other columns may avoid the fault
            return content
        raise
    if not len(selection.dataset):
        raise FileError(_("The file holds no complete row of data."))
    if len(selection.layout.features) > 2:
        return content
    return _Plain(selection, proposed(selection.dataset))
