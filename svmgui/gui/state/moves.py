"""Remembers the last move of points, with its path, so that it can be made an animation."""

import numpy as np
from PySide6.QtCore import QObject

from svmgui.core.arrays import Floats, Indices, changed_rows
from svmgui.gui.state.document import Document
from svmgui.teaching.animations import Drag

_MAX_NUMBERS = 2_000_000  # in a path, beyond which every second moment is dropped
_FEW_MOMENTS = 8  # which are kept however many points move


class MoveRecorder(QObject):
    """A drag makes one move, and so does a run of arrow keys."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._dataset = document, document.scene.dataset
        self._ids: Indices = np.empty(0, np.intp)
        self._path: list[Floats] = []
        self._by_keys = self._is_dragging = False
        document.source_changed.connect(self._notice_source)
        document.scene_changed.connect(self._record)
        document.gesture_ended.connect(self._end_drag)

    @property
    def drag(self) -> Drag | None:
        """None if there has been no move, or its points have changed in another way since."""
        drag = Drag(self._ids, np.array(self._path)) if self._path else None
        return drag if drag and drag.applies_to(self._dataset) else None

    def _notice_source(self) -> None:
        """Another file's points have not moved from these."""
        if (dataset := self._document.scene.dataset) is not self._dataset:
            self._dataset, self._path = dataset, []

    def _end_drag(self) -> None:
        self._is_dragging = False

    def _record(self) -> None:
        old, new = self._dataset, self._document.scene.dataset
        self._dataset = new
        if new is old or new.placed != old.placed or not np.array_equal(new.ids, old.ids):
            return
        rows = changed_rows(old.coordinates, new.coordinates)
        if not rows.size:
            return
        before, after = old.coordinates[rows], new.coordinates[rows]
        in_gesture = self._document.in_gesture
        same_points = bool(self._path) and np.array_equal(new.ids[rows], self._ids)
        if same_points and not in_gesture and self._is_undo_or_redo(before, after):
            return
        goes_on = self._is_dragging if in_gesture else self._by_keys
        if not (goes_on and same_points and np.array_equal(before, self._path[-1])):
            self._ids, self._path = new.ids[rows], [before]
        if len(self._path) > max(_FEW_MOMENTS, _MAX_NUMBERS // after.size):
            self._path = self._path[::2]
        self._path.append(after)
        self._is_dragging, self._by_keys = in_gesture, not in_gesture

    def _is_undo_or_redo(self, before: Floats, after: Floats) -> bool:
        ends = [self._path[0], self._path[-1]]
        return np.array_equal([before, after], ends) or np.array_equal([after, before], ends)
