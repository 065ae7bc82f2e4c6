"""Leads through a lesson. The user's own scene waits, untouched, until it ends."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from svmgui.formats.scene_file import SceneFile
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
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

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.lesson: Lesson | None = None
        self.index, self.done = 0, False
        self._left: dict[int, _Progress] = {}
        """What the learner had done in each step on leaving it."""
        self._worker = Worker(self)  # a task may ask for predictions, such as the test accuracy
        session.document.source_changed.connect(self._notice_end)
        for signal in (
            session.trainer.changed,
            session.view.selection_changed,
            session.view.walk_changed,
            session.view.scale_changed,
            session.document.gesture_ended,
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
        session = self._session
        if self.lesson and self.index + steps >= len(self.lesson.steps):
            session.end_lesson()
        elif self.lesson and self.index + steps >= 0:
            self._left[self.index] = _Progress(session.content, session.view.walk, self.done)
            self._enter(self.lesson, self.index + steps)

    def _enter(self, lesson: Lesson, index: int) -> None:
        session, step = self._session, lesson.steps[index]
        self._leave_step()  # so that no task is judged while the next step is half set up
        fresh = _Progress(SceneFile(step.scene, step.view), step.walk or session.view.walk, False)
        content, walk, done = self._left.get(index, fresh)
        session.begin_lesson(SceneFile(step.scene, content.view, str(lesson.title)))
        # Undoing this edit starts the step afresh.
        session.document.edit(content.scene, _("Changes in This Step"))
        session.view.restore(content.view)
        session.view.set_walk(walk)
        self.lesson, self.index, self.done = lesson, index, done
        self.changed.emit()

    def _leave_step(self) -> None:
        self.lesson = None
        self._worker.cancel()

    def _notice_end(self) -> None:
        if self.lesson and not self._session.document.in_lesson:
            self._leave_step()
            self.changed.emit()

    def _watch(self) -> None:
        session, step = self._session, self.step
        frame, scene, view = session.trainer.frame, session.scene, session.view
        if session.document.in_gesture:  # a point may only be passing through
            return
        if not (frame.answer and frame.scene is scene):
            return
        if step and step.until and not self.done:
            now = Situation(
                scene, frame.answer, view.walk, view.selection, frame.iterate, view.scale
            )
            self._worker.submit(lambda _watch: step.is_done(now), self._judged)

    def _judged(self, done: bool) -> None:
        if done and not self.done:
            self.done = True
            self.changed.emit()
