"""Reads for the window in the background, and tells the user how it went."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from svmgui.formats.errors import FileError
from svmgui.formats.reading.omissions import Omissions
from svmgui.gui.dialogs.messages import tell
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.i18n import _

_Result = TypeVar("_Result")
_RETRY_MS = 100


class Reader(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self.session, self.window, self.worker = session, window, Worker(self)

    @property
    def folder(self) -> Path:
        recent = self.session.preferences.recent_files
        return recent[0].parent if recent else Path.cwd()

    def choose(self, title: str) -> Path | None:
        name, _filter = QFileDialog.getOpenFileName(self.window, title, str(self.folder))
        return Path(name) if name else None

    def read(self, name: str, read: Callable[[], _Result], done: Callable[[_Result], None]) -> None:
        """It takes the place of any reading that is under way."""

        def finish(handle: Callable[..., None], outcome: object) -> None:
            if QApplication.activeModalWidget():  # which is about the scene as it is now
                QTimer.singleShot(_RETRY_MS, self, partial(finish, handle, outcome))
            else:
                self.session.notify("")
                handle(outcome)

        self.session.notify(_("Reading {name}…").format(name=name))
        self.worker.cancel()
        failed = partial(finish, partial(self.complain, name))
        self.worker.submit(lambda _watch: read(), partial(finish, done), failed)

    def complain(self, name: str, error: Exception) -> None:
        if not isinstance(error, FileError):
            raise error
        tell(self.window, f"{name}\n\n{error}")

    def tell_of(self, omissions: Omissions) -> None:
        """Lost rows need a message. The rest is said in passing."""
        if omissions.of_rows():
            tell(self.window, "\n".join(omissions.sentences()))
        else:
            self.session.notify(" ".join(omissions.sentences()))
