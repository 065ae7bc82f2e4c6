"""Autosave, so that a crash or a kill loses no work.

Each window keeps its unsaved scene in a file of its own, and holds a lock beside it. A file whose
lock can be taken belongs to a process that is gone.
"""

import contextlib
import uuid
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from svmgui.formats.errors import FileError
from svmgui.formats.scene_file import SUFFIX, SceneFile, read_scene, write_scene
from svmgui.formats.writing import write_file
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.i18n import _

_DELAY_MS = 1000


class Autosave(QObject):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self.worker = session, Worker(self)
        self.path = session.preferences.recovery_folder / (uuid.uuid4().hex + SUFFIX)
        self._lock = _lock_for(self.path)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.save_now)
        session.document.scene_changed.connect(self._schedule)
        session.document.source_changed.connect(self._schedule)

    def adopt(self, orphan: Path) -> None:
        """Take over the file of a scene that has just been recovered into this window."""
        self._lock.tryLock(0)
        orphan.replace(self.path)

    def save_now(self) -> None:
        source = self._session.document.own.source
        content = replace(self._session.own_content, title=source.title)
        unsaved = source.differs_from(content.scene) and len(content.scene) > 0
        if unsaved and not self._lock.isLocked():
            with contextlib.suppress(OSError):  # which the write then reports
                self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.tryLock(0)

        def task(_watch: object) -> None:
            if unsaved:
                write_file(self.path, write_scene(content))
            else:
                self._remove()

        self.worker.submit(task, lambda _none: None, self._warn)

    def discard(self) -> None:
        """The window is closing with the user's consent."""
        self._timer.stop()
        self.worker.stop()  # or it might write the file again
        self._remove()
        self._lock.unlock()

    def _schedule(self) -> None:
        if not self._timer.isActive():  # not restarted, or steady editing would put it off for ever
            self._timer.start(_DELAY_MS + len(self._session.scene) // 20)

    def _remove(self) -> None:
        with contextlib.suppress(OSError):
            self.path.unlink()

    def _warn(self, error: Exception) -> None:
        self._session.notify(_("Autosave failed. {reason}").format(reason=error))


def orphans(folder: Path) -> Iterator[tuple[Path, SceneFile]]:
    """The scenes left by dead processes. Each is locked while the caller decides about it."""
    for path in sorted(folder.glob("*" + SUFFIX)):
        lock = _lock_for(path)
        if lock.tryLock(0):
            with contextlib.suppress(OSError, UnicodeError, FileError):  # left for a newer svmgui
                content = read_scene(path.read_text(encoding="utf-8"))
                yield path, content
            lock.unlock()


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)  # stale only when its process has gone, however old it is
    return lock
