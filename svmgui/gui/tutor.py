"""Leads through a lesson. The user's own scene waits, untouched, until it ends."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from svmgui.formats.scene_file import SceneFile
from svmgui.gui.document import Document
from svmgui.i18n import _
from svmgui.teaching.conditions import Situation
from svmgui.teaching.lagrange.walk import Walk
from svmgui.teaching.lessons import Lesson, Step


class _Progress(NamedTuple):
    content: SceneFile
    walk: Walk
    done: bool


class Tutor(QObject):
    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.lesson: Lesson | None = None
        self.index, self.done = 0, False
        self._left: dict[int, _Progress] = {}
        """What the learner had done in each step on leaving it."""
        document.source_changed.connect(self._notice_end)
        for signal in (
            *(document.frame_changed, document.selection_changed),
            *(document.walk_changed, document.checked_changed, document.gesture_ended),
        ):
            signal.connect(self._watch)

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.index] if self.lesson else None

    def start(self, lesson: Lesson) -> None:
        self._left = {}
        self._enter(lesson, 0)

    def go(self, steps: int) -> None:
        """Forwards or back. Past the last step, the lesson ends."""
        document = self._document
        if self.lesson and self.index + steps >= len(self.lesson.steps):
            document.give_back()
        elif self.lesson and self.index + steps >= 0:
            self._left[self.index] = _Progress(document.content, document.walk, self.done)
            self._enter(self.lesson, self.index + steps)

    def _enter(self, lesson: Lesson, index: int) -> None:
        document, step = self._document, lesson.steps[index]
        self.lesson = None  # so that no task is judged on a stage half set
        fresh = _Progress(SceneFile(step.scene, step.region), step.walk or document.walk, False)
        content, walk, done = self._left.get(index, fresh)
        document.lend(SceneFile(step.scene, content.view, str(lesson.title)))
        document.edit(content.scene, _("Changes in This Step"))  # undoing it restarts the step
        document.select(step.selection)
        document.set_walk(walk)
        self.lesson, self.index, self.done = lesson, index, done
        self.changed.emit()
        document.show_tab(*step.view)

    def _notice_end(self) -> None:
        if self.lesson and not self._document.is_lent:
            self.lesson = None
            self.changed.emit()

    def _watch(self) -> None:
        document, step = self._document, self.step
        frame = document.trainer.frame
        if document.in_gesture:  # a point may only be passing through
            return
        if step and step.until and not self.done and frame.answer and frame.scene is document.scene:
            checked = document.checked is document.scene
            if step.is_done(
                Situation(frame.answer, document.walk, document.selection, frame.iterate, checked)
            ):
                self.done = True
                self.changed.emit()
