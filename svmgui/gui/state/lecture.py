"""The lesson that the user is writing, and its undo history."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from svmgui.gui.state.source import OnDisk
from svmgui.i18n import _
from svmgui.scene import Scene
from svmgui.teaching.lessons import Lesson, Step, Text

_UNDO_LIMIT = 200


class _Version(NamedTuple):
    lesson: Lesson
    selected: int


class Lecture(QObject):
    changed = Signal()
    """It has been opened, edited, saved or closed, or another step is selected."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.earlier: list[_Version] = []
        self.later: list[_Version] = []
        """What Undo and Redo lead to, the nearest last."""
        self.is_open = False
        self.lesson, self.selected = Lesson(Text({}), ()), 0
        self.file: OnDisk | None = None
        self._saved: Lesson | None = None

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.lesson.steps

    @property
    def step(self) -> Step | None:
        return self.steps[self.selected] if self.steps else None

    @property
    def name(self) -> str:
        return self.file.path.name if self.file else str(self.lesson.title) or _("Lecture")

    @property
    def modified(self) -> bool:
        return bool(self.steps) and self.lesson is not self._saved

    def holds(self, scene: Scene) -> bool:
        return any(step.scene.same_as(scene) for step in self.steps)

    def open(
        self, lesson: Lesson, file: OnDisk | None = None, *, selected: int = 0, saved: bool = True
    ) -> None:
        self.earlier, self.later = [], []
        self.is_open, self.file, self._saved = True, file, lesson if saved else None
        self._show(_Version(lesson, selected))

    def close(self) -> None:
        self.earlier, self.later = [], []
        self.is_open, self.file, self._saved = False, None, None
        self._show(_Version(Lesson(Text({}), ()), 0))

    def mark_saved(self, lesson: Lesson, file: OnDisk) -> None:
        self._saved, self.file = lesson, file
        self.changed.emit()

    def select(self, index: int) -> None:
        if index != self.selected:
            self._show(_Version(self.lesson, index))

    def undo(self) -> None:
        self.later.append(_Version(self.lesson, self.selected))
        self._show(self.earlier.pop())

    def redo(self) -> None:
        self.earlier.append(_Version(self.lesson, self.selected))
        self._show(self.later.pop())

    # Each edit is of the selected step.

    def add(self, step: Step) -> None:
        index = min(self.selected + 1, len(self.steps))
        self._edit([*self.steps[:index], step, *self.steps[index:]], index)

    def duplicate(self) -> None:
        self.add(replace(self.steps[self.selected]))

    def change(self, step: Step) -> None:
        steps = list(self.steps)
        steps[self.selected] = step
        self._edit(steps, self.selected)

    def delete(self) -> None:
        steps = list(self.steps)
        del steps[self.selected]
        self._edit(steps, max(min(self.selected, len(steps) - 1), 0))

    def move_to(self, index: int) -> None:
        if index != self.selected and 0 <= index < len(self.steps):
            steps = list(self.steps)
            steps.insert(index, steps.pop(self.selected))
            self._edit(steps, index)

    def rename(self, title: str) -> None:
        """In the language on show. The title in any other stays."""
        if (title := " ".join(title.split())) and title != str(self.lesson.title):
            lesson = replace(self.lesson, title=self.lesson.title.reworded(title))
            self._push(_Version(lesson, self.selected))

    def _edit(self, steps: Sequence[Step], selected: int) -> None:
        self._push(_Version(replace(self.lesson, steps=tuple(steps)), selected))

    def _push(self, after: _Version) -> None:
        self.earlier = [*self.earlier, _Version(self.lesson, self.selected)][-_UNDO_LIMIT:]
        self.later = []
        self._show(after)

    def _show(self, version: _Version) -> None:
        self.lesson, self.selected = version
        self.changed.emit()
