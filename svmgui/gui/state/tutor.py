"""Leads through a lesson. The user's own scene waits, untouched, until it ends."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from svmgui.formats.scene_file import SceneFile
from svmgui.gui.state.lecture import Lecture
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.i18n import _
from svmgui.teaching.conditions import Situation
from svmgui.teaching.lagrange.walk import Walk
from svmgui.teaching.lessons import DERIVATION, Lesson, Step, Text
from svmgui.teaching.views import VIEWS


class _Progress(NamedTuple):
    content: SceneFile
    walk: Walk
    scale: float
    done: bool = False


class _Bookmark(NamedTuple):
    """Where a talk broke off."""

    lesson: Lesson
    step: int
    finished: bool


class Tutor(QObject):
    changed = Signal()
    entered = Signal()
    """Another step has been set up."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self.lecture = session, Lecture(self)
        self.lesson: Lesson | None = None
        self.index, self.done = 0, False
        self.shows_lecture = False
        """Whether the lesson is the one that the user is writing, whose edits it follows."""
        self.scroll_text: Callable[[int], bool] = lambda _direction: False
        """Set by the card: it moves on through a text too long for it, and says whether it did."""
        self._left: dict[Step, _Progress] = {}
        """What the learner had done in each step on leaving it."""
        self._bookmark: _Bookmark | None = None
        self._worker = Worker(self)  # a task may ask for predictions, such as the test accuracy
        session.document.source_changed.connect(self._notice_end)
        self.lecture.changed.connect(self._follow_lecture)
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

    def start(self, lesson: Lesson, index: int = 0) -> None:
        self._left = {}
        self._enter(lesson, index)

    def go(self, steps: int) -> None:
        """Forwards or back. Past the last step, the lesson ends."""
        if self.lesson and self.index + steps >= len(self.lesson.steps):
            self.break_off(finished=True)
        elif self.lesson and self.index + steps >= 0:
            self._remember_progress()
            self._enter(self.lesson, self.index + steps)

    def break_off(self, *, finished: bool = False) -> None:
        """End the lesson. On a projector, the clicker leads back into it."""
        if lesson := self.lesson:
            self._remember_progress()
            if self._session.projector:
                self._bookmark = _Bookmark(lesson, self.index, finished)
        self._session.end_lesson()

    # The clicker

    @property
    def has_steps(self) -> bool:
        """Whether there is anything for the clicker to step through."""
        return bool(self.lesson or self._way_back or self._page is not None)

    def click(self, direction: int) -> None:
        """On by 1 or back by −1: through a long text, the derivation's pages, and the steps."""
        if self.lesson and self._session.projector and self.scroll_text(direction):
            return
        view, page, pages = self._session.view, self._page, self._pages
        if page is not None and page in pages and page + direction in pages:
            view.views[DERIVATION] = page + direction
            view.enlarge(view.enlarged)  # as show_tab would, but an enlarged page stays so
        elif self.lesson:
            self.go(direction)
        elif (mark := self._way_back) and not (mark.finished and direction > 0):
            self._enter(mark.lesson, mark.step)

    @property
    def _page(self) -> int | None:
        """Of the derivation, if that is in view."""
        view = self._session.view
        in_view = view.tab == DERIVATION and view.panel and not (view.in_lab or view.alone)
        return view.views.get(DERIVATION, 0) if in_view else None

    @property
    def _pages(self) -> range:
        """Those that the step is about, or all if the derivation was opened by hand."""
        return (self.step and self.step.pages) or range(VIEWS[DERIVATION])

    @property
    def _way_back(self) -> _Bookmark | None:
        if not self._session.projector:
            return None
        if self.lecture.steps and not self._bookmark:
            return _Bookmark(self.lecture.lesson, self.lecture.selected, finished=False)
        return self._bookmark

    # The user's own lecture

    def captured(self, like: Step | None = None, *, panel: bool) -> Step:
        """What is on show, as a step with the words and the task of `like`, or with none."""
        scene, view = self._session.scene, self._session.view
        state = view.capture()
        step = Step(
            Text({}),
            (),
            Text({}),
            scene,
            replace(state, panel=panel and not view.alone),
            view.walk if view.in_lab else None,
            view.scale,
            VIEWS[DERIVATION] - 1,
            enlarged=view.enlarged is not None and not view.in_lab,
        )
        if like is None:
            return step
        last_page = like.last_page if like.pages else step.last_page
        return replace(step, text=like.text, until=like.until, then=like.then, last_page=last_page)

    def show_step(self, index: int) -> None:
        """One of the lecture's, as it is kept. Only changes to its points outlast a visit."""
        step = self.step
        if step and not step.scene.same_as(self._session.scene):
            self._remember_progress()
        elif step:
            self._left.pop(step, None)
        self._enter(self.lecture.lesson, index)

    def _follow_lecture(self) -> None:
        lecture, old, new = self.lecture, self.step, self.lecture.step
        self._bookmark = self._bookmark if old else None
        if not (old and (self.shows_lecture or self.lesson is lecture.lesson)):
            return
        if new is None:
            self._session.end_lesson()
        elif new.scene is old.scene and new.view is old.view:  # so the canvas can stay as it is
            self.lesson, self.index, self.shows_lecture = lecture.lesson, lecture.selected, True
            self.changed.emit()
        else:
            self._left.pop(old, None)
            self._enter(lecture.lesson, lecture.selected)

    # Steps

    def _remember_progress(self) -> None:
        if step := self.step:
            view = self._session.view
            self._left[step] = _Progress(self._session.content, view.walk, view.scale, self.done)

    def _enter(self, lesson: Lesson, index: int) -> None:
        session, step = self._session, lesson.steps[index]
        self._leave_step()  # so that no task is judged while the next step is half set up
        if is_lecture := lesson is self.lecture.lesson:
            self.lecture.select(index)
        walk = step.walk or session.view.walk
        fresh = _Progress(SceneFile(step.scene, step.view), walk, step.scale)
        content, walk, scale, done = self._left.get(step, fresh)
        session.begin_lesson(SceneFile(step.scene, content.view, str(lesson.title)))
        # Undoing this edit starts the step afresh.
        session.document.edit(content.scene, _("Changes in This Step"))
        session.view.restore(content.view)
        session.view.set_walk(walk)
        session.view.set_scale(scale)
        self.lesson, self.index, self.done = lesson, index, done
        self.shows_lecture, self._bookmark = is_lecture, None
        self.changed.emit()
        self.entered.emit()

    def _leave_step(self) -> None:
        self.lesson, self.shows_lecture = None, False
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
