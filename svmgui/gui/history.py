"""What undo remembers: a scene, and where it came from."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QUndoCommand

from svmgui.formats.reading.selection import Layout
from svmgui.scene import Scene, View

if TYPE_CHECKING:
    from svmgui.gui.document import Document


@dataclass(eq=False)
class Source:
    """Where a scene came from."""

    title: str
    path: Path | None
    """The scene file to save to, if it has one."""
    saved: Scene | None
    """The scene as it can be had again without this window."""
    layout: Layout | None = None
    """The columns of the data file that it was read from."""
    inputs: tuple[Path, ...] = ()
    """The files of data that it was read from, which nothing may be written over."""
    on_disk: int | None = None
    """The checksum of the file at `path` when it was last read or written."""

    def differs_from(self, scene: Scene) -> bool:
        return self.saved is None or not (self.saved is scene or self.saved.same_as(scene))


class Edit(QUndoCommand):
    """The only kind of undo command: the scene before, and the scene after."""

    def __init__(
        self,
        document: "Document",
        text: str,
        after: tuple[Scene, Source],
        gesture: object,
        view: View | None = None,
    ) -> None:
        super().__init__(text)
        self._document, self.gesture = document, gesture
        self._before, self._after = (document.scene, document.source), after
        opens = after[1] is not document.source
        self._view_before = document.viewport.view if opens else None
        self._view_after = (view or after[0].fitted_view()) if opens else None

    def redo(self) -> None:
        self._document.restore(*self._after, self._view_after)

    def undo(self) -> None:
        self._document.restore(*self._before, self._view_before)

    def extend(self, scene: Scene) -> None:
        """Go on to this scene. Back at the first one, there is nothing left to undo.

        QUndoStack could merge commands, but PySide 6.12 never frees one that has been merged.
        """
        self._after = scene, self._after[1]
        self.setObsolete(scene.same_as(self._before[0]))
        self.redo()
