"""Writes for the window, and asks before anything is written over or given up."""

import os
import re
import zlib
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from svmgui.formats.errors import MAX_BYTES, FileError
from svmgui.formats.reading import read_bytes
from svmgui.formats.writing import is_among, write_file
from svmgui.gui.dialogs.messages import ask, tell
from svmgui.gui.state.source import OnDisk
from svmgui.gui.storage.reader import Reader
from svmgui.i18n import _

SAVE, DISCARD, CANCEL = range(3)


class Writer(Reader):
    def choose_target(self, kind: str, suffix: str, tag: str = "", title: str = "") -> Path | None:
        """The name that is suggested is `title`, or else the scene's, and then `tag`."""
        title = title or self.session.document.source.title
        stem = re.sub(r"(\.svm)?\.[A-Za-z]{1,6}$", "", title) + tag
        suggestion = self.folder / (stem.replace("/", " ") + suffix)
        if is_among(suggestion, self._inputs):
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
        if is_among(path, self._inputs):
            message = _("Writing to “{name}” would destroy the data in it. Choose another name.")
            tell(self.window, message.format(name=path.name))
            return False
        question = _("“{name}” exists already. Replace it?").format(name=path.name)
        if confirmed or not os.path.lexists(path):
            return True
        return ask(self.window, question, [_("Replace"), _("Cancel")]) == 0

    def ask_to_save(self, name: str) -> int:
        question = _("Save your changes to “{name}”?").format(name=name)
        return ask(self.window, question, [_("Save"), _("Discard"), _("Cancel")])

    def target_for(self, file: OnDisk | None, choose: Callable[[], Path | None]) -> Path | None:
        """Where Save writes: to the work's own file, unless it has none or that has changed."""
        if file is None:
            return choose()
        if checksum_of(file.path) in (None, file.checksum):
            return file.path
        question = _("“{name}” has changed since it was opened here. Saving would undo that.")
        answers = [_("Save As…"), _("Replace"), _("Cancel")]
        answer = ask(self.window, question.format(name=file.path.name), answers)
        if answer == 0:
            return choose()
        return file.path if answer == 1 else None

    def write(self, path: Path, encode: Callable[[], bytes]) -> OnDisk | None:
        """None if it failed, which the user has then been told."""
        try:
            write_file(path, content := encode())
        except FileError as error:
            self.complain(path.name, error)
            return None
        self.session.preferences.note_file(path)
        self.session.notify(_("Saved {name}").format(name=path.name))
        return OnDisk(path, zlib.crc32(content))

    @property
    def _inputs(self) -> tuple[Path, ...]:
        return self.session.document.source.inputs


def checksum_of(path: Path) -> int | None:
    try:
        return zlib.crc32(read_bytes(path, MAX_BYTES))
    except FileError:
        return None


def finish_typing() -> None:
    """A number or a title that is typed but not yet entered counts."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit):
        field.clearFocus()
