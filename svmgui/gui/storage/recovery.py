"""Autosave, so that a crash or a kill loses no work.

Each window keeps each unsaved scene, and its lecture, in a file of its own, and holds a lock beside
it. A file whose lock can be taken belongs to a process that is gone.
"""

import contextlib
import uuid
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from svmgui.formats import lesson_file
from svmgui.formats.errors import FileError
from svmgui.formats.scene_file import SUFFIX, SceneFile, read_scene, write_scene
from svmgui.formats.writing import write_file
from svmgui.gui.state.lecture import Lecture
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.i18n import _
from svmgui.teaching.lessons import Lesson

Work = SceneFile | Lesson
_PAUSE_MS = 1000
_POINTS_PER_MS = 20  # a large scene is written less often during a drag, which the writing slows


class Autosave(QObject):
    def __init__(self, session: Session, lecture: Lecture, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._lecture, self.worker = session, lecture, Worker(self)
        self._name = uuid.uuid4().hex
        self.path, self.lecture_path = self._path_for(SUFFIX), self._path_for(lesson_file.SUFFIX)
        self._locks: dict[Path, QLockFile] = {}
        self._written: dict[Path, Work] = {}
        """What each file holds. Only the worker uses this."""
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._deadline = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self.save_now)
        self._deadline.timeout.connect(self.save_now)
        session.document.scene_changed.connect(self._schedule)
        session.document.source_changed.connect(self._schedule)
        lecture.changed.connect(self._schedule)

    def adopt(self, orphan: Path) -> None:
        """Take over the file of work that has just been recovered into this window."""
        path = self.lecture_path if lesson_file.is_lesson(orphan) else self.path
        self._lock(path)
        orphan.replace(path)

    def save_now(self) -> None:
        self._unschedule()
        unsaved = self._unsaved()
        for path in unsaved:
            self._lock(path)
        stale = self._locks.keys() - unsaved.keys()
        self.worker.submit(
            lambda _watch: self._write(unsaved, stale), lambda _none: None, self._warn
        )

    def discard(self) -> None:
        """The window is closing with the user's consent."""
        self._unschedule()
        self.worker.stop()  # or it might write the files again
        for path, lock in self._locks.items():
            self._remove(path)
            lock.unlock()

    def _unsaved(self) -> dict[Path, Work]:
        document = self._session.document
        unsaved: dict[Path, Work] = {
            self._path_for(f"-{k}{SUFFIX}"): SceneFile(scene, source.view, source.title)
            for k, (scene, source) in enumerate(document.set_aside)
        }
        if document.own.is_unsaved:
            unsaved[self.path] = replace(self._session.own_content, title=document.own.source.title)
        if self._lecture.modified:
            unsaved[self.lecture_path] = self._lecture.lesson
        return unsaved

    def _write(self, unsaved: dict[Path, Work], stale: set[Path]) -> None:
        for path, work in unsaved.items():
            if self._written.get(path) != work:
                write_file(path, _encoded(work))
                self._written[path] = work
        for path in stale:
            self._remove(path)

    def _path_for(self, ending: str) -> Path:
        return self._session.preferences.recovery_folder / (self._name + ending)

    def _lock(self, path: Path) -> None:
        lock = self._locks.setdefault(path, _lock_for(path))
        if not lock.isLocked():
            with contextlib.suppress(OSError):  # which the write then reports
                path.parent.mkdir(parents=True, exist_ok=True)
            lock.tryLock(0)

    def _schedule(self) -> None:
        """Save when the editing pauses, or at a deadline if it does not."""
        self._pause.start()
        if not self._deadline.isActive():
            self._deadline.start(_PAUSE_MS + len(self._session.scene) // _POINTS_PER_MS)

    def _unschedule(self) -> None:
        self._pause.stop()
        self._deadline.stop()

    def _remove(self, path: Path) -> None:
        self._written.pop(path, None)
        with contextlib.suppress(OSError):
            path.unlink()

    def _warn(self, error: Exception) -> None:
        self._session.notify(_("Autosave failed. {reason}").format(reason=error))


def orphans(folder: Path) -> Iterator[tuple[Path, Work]]:
    """The work left by dead processes. Each file is locked while the caller decides about it."""
    for suffix in (lesson_file.SUFFIX, SUFFIX):
        for path in sorted(folder.glob("*" + suffix)):
            lock = _lock_for(path)
            if lock.tryLock(0):
                # What cannot be read is left for a newer svmgui.
                with contextlib.suppress(OSError, UnicodeError, FileError):
                    text = path.read_text(encoding="utf-8")
                    yield path, (read_scene if suffix == SUFFIX else lesson_file.read_lesson)(text)
                lock.unlock()


def _encoded(work: Work) -> str | bytes:
    return lesson_file.write_lesson(work) if isinstance(work, Lesson) else write_scene(work)


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)  # stale only when its process has gone, however old it is
    return lock
