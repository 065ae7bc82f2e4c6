"""The scene on show, and its undo history."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoGroup, QUndoStack

from svmgui.dataset.patch import Patch
from svmgui.gui.state.comparing import aligned
from svmgui.gui.state.source import Source
from svmgui.scene import Scene

_UNDO_LIMIT = 500


class Version(NamedTuple):
    scene: Scene
    source: Source

    @property
    def is_unsaved(self) -> bool:
        return len(self.scene) > 0 and self.source.differs_from(self.scene)


class Document(QObject):
    """During a lesson, the user's own scene waits with its history untouched."""

    scene_changed = Signal()
    source_changed = Signal()
    """Another file or lesson step is on show, or the scene has been saved."""
    gesture_ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.scene = Scene()
        self.source = Source("", None, self.scene)
        self.history = QUndoGroup(self)
        self._own_stack, self._lesson_stack = QUndoStack(self.history), QUndoStack(self.history)
        for stack in self.history.stacks():
            stack.setUndoLimit(_UNDO_LIMIT)
        self._own_stack.setActive()
        self._waiting: Version | None = None
        self._gesture: object = None
        self._aside: dict[Source, Scene] = {}
        self._is_announcing = False

    @property
    def undo_stack(self) -> QUndoStack:
        return self._lesson_stack if self.in_lesson else self._own_stack

    @property
    def modified(self) -> bool:
        return self.source.differs_from(self.scene)

    @property
    def own(self) -> Version:
        """The user's own work, whether it is on show or waiting for a lesson to end."""
        return self._waiting or self._version

    def edit(self, scene: Scene, text: str) -> None:
        """Change the scene, as one step of undo or as part of the gesture under way."""
        if self._is_announcing:
            # A half-typed field enters its text when a new scene hides it. That text was meant for
            # the old scene, and a command pushed from inside another would land out of order.
            return
        if (scene := aligned(scene)).same_as(self.scene):
            return
        stack = self.undo_stack
        last = None if stack.canRedo() else stack.command(stack.index() - 1)
        if self.in_gesture and isinstance(last, _Edit) and last.gesture is self._gesture:
            last.extend(scene)
            if last.isObsolete():
                stack.undo()  # which only removes it
        else:
            self._push(Version(scene, self.source), text)

    def open(self, scene: Scene, source: Source, text: str) -> None:
        self.end_gesture()
        self._push(Version(aligned(scene), source), text)

    def mark_saved(
        self, scene: Scene, path: Path, checksum: int | None, source: Source | None = None
    ) -> None:
        """Of the scene on show, unless another `source` is given."""
        source = source or self.source
        source.title, source.path, source.saved, source.on_disk = path.name, path, scene, checksum
        self.source_changed.emit()

    # A talk has no time to ask about saving, so a scene that it replaces is set aside.

    @property
    def set_aside(self) -> list[Version]:
        """Those that are still unsaved, and that Undo has not brought back."""
        versions = (Version(scene, source) for source, scene in self._aside.items())
        return [v for v in versions if v.source is not self.own.source and v.is_unsaved]

    def put_aside(self) -> None:
        self._aside[self.own.source] = self.own.scene

    def give_up(self, source: Source) -> None:
        self._aside.pop(source, None)

    # All the edits of one gesture, such as a drag, make one step of undo.

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    def begin_gesture(self) -> None:
        self._gesture = object()

    def end_gesture(self) -> None:
        if self.in_gesture:
            self._gesture = None
            self.gesture_ended.emit()

    # Lessons

    @property
    def in_lesson(self) -> bool:
        return self._waiting is not None

    def begin_lesson(self, scene: Scene, source: Source) -> None:
        """Show the scene of a lesson's step, with an empty history."""
        self.end_gesture()
        self._waiting = self.own
        self._lesson_stack.clear()
        self._lesson_stack.setActive()
        self._show(Version(scene, source))

    def end_lesson(self) -> None:
        if own := self._waiting:
            self.end_gesture()
            self._waiting = None
            self._own_stack.setActive()
            self._show(own)

    @property
    def _version(self) -> Version:
        return Version(self.scene, self.source)

    def _push(self, after: Version, text: str) -> None:
        stack = self.undo_stack
        if isinstance(last := stack.command(stack.index() - 1), _Edit):
            last.pack(self._version)  # `extend` leaves it unpacked, so that a drag stays quick
        stack.push(_Edit(text, after, self._show, lambda: self._version, self._gesture))

    def _show(self, version: Version) -> None:
        is_another = version.source is not self.source
        self.scene, self.source = version
        if self.source in self._aside:
            self._aside[self.source] = self.scene
        self._is_announcing = True
        if is_another:
            self.source_changed.emit()
        self.scene_changed.emit()
        self._is_announcing = False


class _Edit(QUndoCommand):
    """The only kind of undo command. It holds one version, and swaps it with the one on show."""

    def __init__(
        self,
        text: str,
        after: Version,
        show: Callable[[Version], None],
        shown: Callable[[], Version],
        gesture: object,
    ) -> None:
        super().__init__(text)
        self._show, self._shown, self.gesture = show, shown, gesture
        self._held = after
        self._patch: Patch | None = None

    def redo(self) -> None:
        self._swap()

    def undo(self) -> None:
        self._swap()

    def pack(self, base: Version) -> None:
        """Hold only how the points differ from those of `base`, which is on show at each swap."""
        scene, source = self._held
        if not self._patch and (patch := Patch.between(base.scene.dataset, scene.dataset)):
            self._held, self._patch = Version(replace(scene, dataset=patch.own), source), patch

    def extend(self, scene: Scene) -> None:
        """Go on to this scene. Back at the first one, there is nothing left to undo.

        QUndoStack could merge commands, but PySide 6.12 never frees one that has been merged.
        """
        self._held, self._patch = self._unpacked(), None
        self.setObsolete(scene.same_as(self._held.scene))
        self._show(Version(scene, self._shown().source))

    def _swap(self) -> None:
        wanted = self._unpacked()
        self._held, self._patch = self._shown(), None
        self.pack(wanted)
        self._show(wanted)

    def _unpacked(self) -> Version:
        if not self._patch:
            return self._held
        scene, source = self._held
        dataset = self._patch.applied_to(self._shown().scene.dataset)
        return Version(replace(scene, dataset=dataset), source)
