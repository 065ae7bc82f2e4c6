"""The one mutable thing. Views read it and subscribe to it, and never address each other."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoGroup, QUndoStack

from svmgui.core.arrays import Indices
from svmgui.formats.scene_file import SceneFile
from svmgui.gui.frame import Frame
from svmgui.gui.history import Edit, Source
from svmgui.gui.plotting.viewport import Viewport
from svmgui.gui.preferences import Preferences
from svmgui.gui.theme import Theme
from svmgui.gui.trainer import Trainer
from svmgui.scene import Scene, View
from svmgui.teaching.lagrange.presets import PRESETS
from svmgui.teaching.lagrange.walk import Walk

_UNDO_LIMIT = 500


class Document(QObject):
    scene_changed = Signal()
    source_changed = Signal()
    frame_changed = Signal()
    selection_changed = Signal()
    hover_changed = Signal()
    tool_changed = Signal()
    """The class to place, or the pair on show, is another."""
    gesture_ended = Signal()
    view_requested = Signal(View)
    probe_moved = Signal()
    layout_changed = Signal()
    """Another workspace is on show, or a view has been enlarged or put back."""
    figure_requested = Signal(str, object)
    walk_changed = Signal()
    checked_changed = Signal()
    projector_requested = Signal(bool)
    canvas_wanted = Signal()
    """The arrow keys should go to the canvas."""
    check_requested = Signal()
    copy_requested = Signal()
    test_file_requested = Signal()
    notice = Signal(str)
    """Something to tell the user in passing."""

    def __init__(self, preferences: Preferences, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.scene = Scene()
        self.source = Source("", None, self.scene)
        self.selection: frozenset[int] = frozenset()
        self.hover: int | None = None
        self.probe: tuple[float, float] | None = None
        self.in_lab = False
        self.enlarged: QObject | None = None
        self.placing = 0
        self.focus: frozenset[int] | None = None
        self.viewport = Viewport.showing(View(), 800, 600)
        self.boxing = False
        """Whether a drag on empty space selects, as it does with Shift."""
        self.tab = "multipliers"
        self.views: dict[str, int] = {}
        """Which view each tab, and the lab, shows."""
        self.walk = self._own_walk = PRESETS[0].walk()
        self.checked: Scene | None = None
        """The scene for which the user last typed the right multipliers."""
        self.history = QUndoGroup(self)
        self._stacks = QUndoStack(self.history), QUndoStack(self.history)  # the user's, a lesson's
        for stack in self._stacks:
            stack.setUndoLimit(_UNDO_LIMIT)
        self._stacks[0].setActive()
        self._own_ghost: Frame | None = None
        self._parked: tuple[SceneFile, Source] | None = None
        self.trainer = Trainer(self, self.scene)
        self.trainer.changed.connect(self.frame_changed)
        self._gesture: object = None

    @property
    def theme(self) -> Theme:
        return self.preferences.theme

    @property
    def frame(self) -> Frame:
        return self.trainer.shown

    @property
    def projector(self) -> bool:
        return self.theme.projector

    @property
    def undo_stack(self) -> QUndoStack:
        return self._stacks[self.is_lent]

    @property
    def modified(self) -> bool:
        return self.source.differs_from(self.scene)

    @property
    def content(self) -> SceneFile:
        return SceneFile(self.scene, self.viewport.view)

    # Edits

    def edit(self, scene: Scene, text: str) -> None:
        """Change the scene, as one step of undo or as part of the gesture under way."""
        if scene.same_as(self.scene):
            return
        stack = self.undo_stack
        last = None if stack.canRedo() else stack.command(stack.index() - 1)
        if self.in_gesture and isinstance(last, Edit) and last.gesture is self._gesture:
            last.extend(scene)
            if last.isObsolete():
                stack.undo()  # which only removes it
        else:
            stack.push(Edit(self, text, (scene, self.source), self._gesture))

    def open(self, content: SceneFile, source: Source, text: str) -> None:
        self.end_gesture()
        self.undo_stack.push(Edit(self, text, (content.scene, source), None, content.view))

    def mark_saved(self, scene: Scene, path: Path, checksum: int) -> None:
        self.source.title, self.source.path, self.source.saved = path.name, path, scene
        self.source.on_disk = checksum
        self.source_changed.emit()

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    def begin_gesture(self) -> None:
        self._gesture = object()

    def end_gesture(self) -> None:
        if self.in_gesture:
            self._gesture = None
            self.gesture_ended.emit()

    def restore(self, scene: Scene, source: Source, view: View | None) -> None:
        """For the undo stack alone."""
        old, self.scene = self.scene, scene
        self.placing = min(self.placing, len(scene.classes) - 1)  # before any view hears of it
        if source is not self.source:
            self.source, self.placing, self.focus, self.probe = source, 0, None, None
            self.select(())
            self.trainer.start_over(scene)
            self.source_changed.emit()
        else:
            self.trainer.follow(scene)
        if scene.scaling != old.scaling:
            self.trainer.pin(None)
        if view or scene.scaling != old.scaling:
            self.view_requested.emit(view or scene.fitted_view())
        if scene.ids is not old.ids:
            self.select(self.selection)
            self.set_hover(None)
        if len(scene.classes) < len(old.classes):
            self.set_focus(None)
        if self.in_lab:  # no edit goes unseen
            self.show_tab(self.tab, None)
        self.scene_changed.emit()

    # Lessons

    @property
    def is_lent(self) -> bool:
        return self._parked is not None

    @property
    def own(self) -> tuple[SceneFile, Source]:
        """The user's own work, whether on show or waiting for a lesson to end."""
        return self._parked or (self.content, self.source)

    def lend(self, content: SceneFile) -> None:
        """Show a lesson's scene. The user's keeps its history, and comes back with `give_back`."""
        self.end_gesture()
        if not self.is_lent:
            self._own_walk, self._own_ghost = self.walk, self.trainer.ghost
        self._parked = self.own
        self.undo_stack.clear()
        self.undo_stack.setActive()
        self.restore(content.scene, Source(content.title, None, content.scene), content.view)

    def give_back(self) -> None:
        if self._parked:
            self.end_gesture()
            (content, source), self._parked = self._parked, None
            self.undo_stack.setActive()
            self.restore(content.scene, source, content.view)
            self.set_walk(self._own_walk)
            self.trainer.pin(self._own_ghost)
            self.show_tab("multipliers", None)

    def set_checked(self) -> None:
        self.checked = self.scene
        self.checked_changed.emit()

    # What is looked at

    @property
    def selected_rows(self) -> Indices:
        return self.scene.rows_of(self.selection)

    def select(self, ids: Iterable[int]) -> None:
        """A view that is a moment behind may offer points that have gone."""
        present = self.scene.ids[self.scene.rows_of(list(ids))]
        if (selection := frozenset(present.tolist())) != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def set_hover(self, point: int | None) -> None:
        if point != self.hover:
            self.hover = point
            self.hover_changed.emit()

    def set_probe(self, point: tuple[float, float]) -> None:
        self.probe = point
        self.probe_moved.emit()

    def show_tab(self, name: str, view: int | None) -> None:
        """A tab or the lab and, if given, one of its views."""
        self.in_lab = name == "lab"
        self.tab = self.tab if self.in_lab else name
        if view is not None:
            self.views[name] = view
        if self.in_lab and self.trainer.iterate:
            self.trainer.show_iterate(None)
        self.enlarge(None)

    def set_walk(self, walk: Walk) -> None:
        self.walk = walk
        self.walk_changed.emit()

    def set_projector(self, on: bool) -> None:
        self.projector_requested.emit(on)

    def set_boxing(self, on: bool) -> None:
        self.boxing = on
        self.tool_changed.emit()

    def pin(self, on: bool) -> None:
        self.trainer.pin(self.frame if on and self.frame.picture else None)
        self.tool_changed.emit()

    def enlarge(self, view: QObject | None) -> None:
        self.enlarged = view
        self.layout_changed.emit()

    def set_placing(self, label: int) -> None:
        if label != self.placing:
            self.placing = label
            self.tool_changed.emit()

    def set_focus(self, labels: frozenset[int] | None) -> None:
        self.focus = labels
        self.trainer.look(self.viewport, labels)
        self.tool_changed.emit()

    def set_viewport(self, viewport: Viewport) -> None:
        if viewport != self.viewport:
            self.viewport = viewport
            self.trainer.look(viewport, self.focus)
