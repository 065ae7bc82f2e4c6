"""A lesson as an A4 handout: each step with its pictures, and the answers at the end."""

import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from svmgui.core.progress import ProgressCallback
from svmgui.gui.plotting.export import THEME
from svmgui.gui.state.session import Session
from svmgui.gui.state.view_model import LAB
from svmgui.gui.storage.handout.pages import Pages, Picture
from svmgui.gui.storage.handout.studio import Studio
from svmgui.gui.storage.job import Recipe, Task
from svmgui.gui.widgets.prose import prepare, prose_document
from svmgui.i18n import _
from svmgui.teaching.lessons import Lesson, Step

_POLL = 0.02  # seconds


def handout(lesson: Lesson, session: Session, window: QWidget) -> Recipe:
    """The user's `session` only lends its settings, and is left as it is."""
    steps = list(enumerate(_with_walks(lesson.steps), 1))
    answered = [(k, step) for k, step in steps if str(step.then) or step.scene.exercise.hidden]
    total = len(steps) + len(answered)
    with closing(Pages(str(lesson.title))) as pages, closing(Studio(session, window)) as studio:
        for number, step in steps:
            yield partial(_typeset, step)
            pictures = yield from _pictures(studio, step)
            if number > 1 and _gives_away(step, lesson.steps[number - 2]):
                pages.new_page()
            pages.add_step(number, prose_document(step.text, THEME), pictures)
            yield number / total
        if answered:
            pages.begin_part(_("Answers and remarks"))
        for done, (number, step) in enumerate(answered, len(steps) + 1):
            pictures = []
            if step.scene.exercise.hidden:
                revealed = replace(step, scene=step.scene.with_hidden(False))
                pictures = yield from _pictures(studio, revealed)
            pages.add_step(number, prose_document(step.then, THEME), pictures)
            yield done / total
        return pages.close()


def _with_walks(steps: tuple[Step, ...]) -> list[Step]:
    """A step that sets nothing up in the lab finds it as the step before left it."""
    result: list[Step] = []
    for step in steps:
        result.append(replace(step, walk=step.walk or (result[-1].walk if result else None)))
    return result


def _gives_away(step: Step, before: Step) -> bool:
    """Whether it shows the solution that the step before it hides."""
    shown, asked = step.scene, before.scene
    if (
        shown.exercise.hidden
        or not asked.exercise.hidden
        or LAB in (step.view.tab, before.view.tab)
    ):
        return False
    return shown.models == asked.models and shown.dataset.same_as(asked.dataset)


def _typeset(step: Step, _watch: ProgressCallback) -> None:
    prepare(step.text)
    prepare(step.then)


def _pictures(studio: Studio, step: Step) -> Generator[Task, None, list[Picture]]:
    studio.set_up(step)
    while True:
        yield lambda _watch: time.sleep(_POLL)
        if studio.is_ready:
            return studio.pictures()
