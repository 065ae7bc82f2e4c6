"""Opening lessons, and making and saving the user's own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from svmgui.formats import lesson_file
from svmgui.gui.dialogs.messages import tell
from svmgui.gui.dialogs.step_text import StepDialog
from svmgui.gui.state.session import Session
from svmgui.gui.state.source import OnDisk
from svmgui.gui.state.tutor import Tutor
from svmgui.gui.storage.writer import DISCARD, SAVE, Writer, checksum_of, finish_typing
from svmgui.gui.widgets import prose
from svmgui.i18n import _
from svmgui.teaching.lessons import Lesson, Step, Text


class Lectures(Writer):
    def __init__(
        self, session: Session, window: QWidget, tutor: Tutor, has_panel: Callable[[], bool]
    ) -> None:
        """`has_panel` says whether the tabs are on show."""
        super().__init__(session, window)
        self.tutor, self.lecture = tutor, tutor.lecture
        self._has_panel = has_panel
        self._opened: tuple[Lesson, OnDisk] | None = None
        """The lesson that was last read from a file of the user's."""

    # Opening

    def choose_and_open(self) -> None:
        if path := self.choose(_("Open Lesson…")):
            self.open(path)

    def open(self, path: Path, then: Callable[[], None] = lambda: None) -> None:
        """Start it. That gives nothing up, so nothing is asked."""

        def read() -> tuple[Lesson, OnDisk]:
            file, lesson = OnDisk(path, checksum_of(path)), lesson_file.open_lesson(path)
            for step in lesson.steps:
                prose.prepare(step.text, step.then)
            return lesson, file

        def start(result: tuple[Lesson, OnDisk]) -> None:
            if path not in lesson_file.built_in():
                self._opened = result
                self.session.preferences.note_file(path)
            self.tutor.start(result[0])
            then()

        self.read(path.name, read, start)

    def edit_lesson(self) -> None:
        """The lesson on show becomes the lecture. A built-in one is copied."""
        lesson, index, file = self.tutor.lesson, self.tutor.index, self._file_on_show
        if lesson and self.may_discard():
            self.lecture.open(lesson, file, selected=index)

    def close(self) -> None:
        if self.may_discard():
            self.lecture.close()

    def present(self, index: int) -> None:
        finish_typing()
        self.session.preferences.set_projector(self.window.screen().size())
        self.tutor.start(self.lecture.lesson, index)

    @property
    def _file_on_show(self) -> OnDisk | None:
        return self._opened[1] if self._opened and self._opened[0] is self.tutor.lesson else None

    # Steps

    def add_step(self) -> None:
        """To the lecture that is open, or else to the user's lesson on show, or to a new one."""
        finish_typing()
        lecture, tutor = self.lecture, self.tutor
        extends = self._file_on_show is not None and not lecture.is_open
        lesson = tutor.lesson if tutor.lesson and extends else lecture.lesson
        if not self._has_room(lesson):
            return
        blank = Text(dict.fromkeys(lesson.title.by_language, ""))  # in each of its languages
        captured = replace(tutor.captured(panel=self._has_panel()), text=blank)
        if step := self._ask_for_words(captured, _("Add as a Step")):
            if extends:
                self.edit_lesson()
            elif not lecture.is_open:
                lecture.open(Lesson(Text({"": _("Lecture")}), ()))
            lecture.add(step)

    def duplicate_step(self) -> None:
        if self._has_room(self.lecture.lesson):
            self.lecture.duplicate()

    def edit_text(self) -> None:
        if (old := self.lecture.step) and (new := self._ask_for_words(old, _("Edit Text"))):
            self.lecture.change(new)

    def recapture(self) -> None:
        finish_typing()
        self.lecture.change(self.tutor.captured(self.lecture.step, panel=self._has_panel()))

    def _ask_for_words(self, step: Step, title: str) -> Step | None:
        return StepDialog(self.window, self.session.theme, title, step).ask()

    def _has_room(self, lesson: Lesson) -> bool:
        if is_full := len(lesson.steps) >= lesson_file.MAX_STEPS:
            message = _("A lesson has from 1 to {limit} steps.")
            tell(self.window, message.format(limit=lesson_file.MAX_STEPS))
        return not is_full

    # Saving

    def may_discard(self) -> bool:
        finish_typing()
        answer = self.ask_to_save(self.lecture.name) if self.lecture.modified else DISCARD
        return self.save() if answer == SAVE else answer == DISCARD

    def save(self) -> bool:
        finish_typing()
        return self._save_to(self.target_for(self.lecture.file, self._choose_target))

    def save_as(self) -> bool:
        finish_typing()
        return self._save_to(self._choose_target())

    def _choose_target(self) -> Path | None:
        return self.choose_target(_("Lecture"), lesson_file.SUFFIX, title=self.lecture.name)

    def _save_to(self, path: Path | None) -> bool:
        lesson = self.lecture.lesson
        if file := path and self.write(path, partial(lesson_file.write_lesson, lesson)):
            self.lecture.mark_saved(lesson, file)
            for scene, source in self.session.document.set_aside:
                if source.path is None and self.lecture.holds(scene):
                    self.session.document.give_up(source)
        return file is not None
