"""What the pointer and the arrow keys do on the canvas. Positions are pixels of the plot."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QApplication

from svmgui.core.arrays import Floats
from svmgui.gui import edits
from svmgui.gui.document import Document
from svmgui.gui.plotting.features import units_of
from svmgui.gui.plotting.viewport import Grid, nearest
from svmgui.i18n import _

_GUESS_PIXELS, _GUESS_DEGREES = 6, 2  # by which an arrow key moves and turns a guessed line


def point_at(document: Document, pixel: Floats) -> int | None:
    """The id of the nearest point within reach."""
    scene = document.scene
    row = nearest(document.viewport.to_pixels(scene.X), pixel, document.theme.reach)
    return None if row is None else int(scene.ids[row])


def grid_of(document: Document) -> Grid:
    return Grid(document.viewport, units_of(document.scene))


def tidy(document: Document, pixel: Floats, *, snap: bool = True) -> Floats:
    """The point at a pixel. In the user's units it has short decimals, or lies on the grid."""
    grid = grid_of(document)
    return grid.units.from_user(grid.point_at(pixel, snap=snap and document.preferences.snap))


def place(document: Document, pixel: Floats, label: int) -> None:
    edits.add_point(document, tidy(document, pixel), label)


def nudge(document: Document, direction: Floats, *, far: bool) -> None:
    grid, rows = grid_of(document), document.selected_rows
    step = grid.snap_step if document.preferences.snap or far else grid.step / 10
    shifted = _shifted(document.scene.X[rows], step / grid.units.factor * direction)
    edits.attempt(document, lambda scene: scene.moved(rows, shifted), _("Move"))


def steer_guess(document: Document, arrow: Floats) -> None:
    """Up and down move the line sideways. Left and right turn it."""
    start, end = np.array(document.scene.guess) @ (1, 1j)
    middle, half = (start + end) / 2, (end - start) / 2
    middle += arrow[1] * 1j * half / abs(half) * _GUESS_PIXELS / document.viewport.scale[0]
    ends = middle + half * np.exp(-1j * np.radians(_GUESS_DEGREES * arrow[0])) * np.array([-1, 1])
    edits.set_guess(document, np.column_stack([ends.real, ends.imag]))


def _shifted(points: Floats, shift: Floats) -> Floats:
    """points + shift, without the rounding dust that would make 0.1 + 0.2 differ from 0.3."""
    decimals = 12 - int(np.log10(max(np.abs(points).max(initial=0), np.abs(shift).max(), 1e-99)))
    return np.where(shift == 0, points, np.round(points + shift, decimals) + 0.0)


class Gesture:
    """From press to release. It is a click unless the pointer travels."""

    def __init__(self, document: Document, start: Floats) -> None:
        self.document, self.start, self.end = document, start, start
        self.dragging = False

    def move(self, pixel: Floats) -> None:
        self.dragging |= bool(np.hypot(*(pixel - self.start)) > self._threshold())
        if self.dragging:
            self._drag(pixel)
            self.end = pixel

    def release(self) -> None:
        if not self.dragging:
            self._click()

    def abandon(self) -> None:
        """Escape was pressed."""

    def _threshold(self) -> float:
        return QApplication.startDragDistance() / 2

    def _drag(self, pixel: Floats) -> None:
        raise NotImplementedError

    def _click(self) -> None:
        pass


class Pan(Gesture):
    def __init__(self, document: Document, start: Floats, pan: Callable[[Floats], None]) -> None:
        super().__init__(document, start)
        self._pan = pan

    def _drag(self, pixel: Floats) -> None:
        self._pan(pixel - self.end)


class PlaceOrPan(Pan):
    def _click(self) -> None:
        if len(self.document.selection) > 1:
            self.document.select(())
        else:
            place(self.document, self.start, self.document.placing)


class Select(Gesture):
    """A box adds its points to the selection. A click adds or removes one."""

    def __init__(self, document: Document, start: Floats) -> None:
        super().__init__(document, start)
        # A single selected point is most often just the one placed last.
        self._before = document.selection if len(document.selection) > 1 else frozenset()

    def _drag(self, pixel: Floats) -> None:
        scene = self.document.scene
        pixels = self.document.viewport.to_pixels(scene.X)
        low, high = np.minimum(self.start, pixel), np.maximum(self.start, pixel)
        inside = ((low <= pixels) & (pixels <= high)).all(axis=1)
        self.document.select(self._before.union(scene.ids[inside].tolist()))

    def _click(self) -> None:
        if point := point_at(self.document, self.start):
            self.document.select(self.document.selection ^ {point})


class Guess(Gesture):
    """Draws a line, or moves the end of it that is under the pointer."""

    def __init__(self, document: Document, start: Floats) -> None:
        super().__init__(document, start)
        viewport, guess = document.viewport, document.scene.guess
        self._fixed = tidy(document, start)
        if guess:
            distances = np.hypot(*(viewport.to_pixels(np.array(guess)) - start).T)
            if distances.min() <= 1.5 * document.theme.reach:
                self._fixed = np.array(guess[int(distances.argmax())])
        document.select(())
        document.begin_gesture()

    def release(self) -> None:
        self.document.end_gesture()

    abandon = release

    def _drag(self, pixel: Floats) -> None:
        end = tidy(self.document, pixel)
        edits.set_guess(self.document, np.array([self._fixed, end]))


class Move(Gesture):
    """Drags the point under the pointer, and the rest of the selection with it."""

    def __init__(self, document: Document, start: Floats, point: int) -> None:
        super().__init__(document, start)
        if point not in document.selection:
            document.select([point])
        document.begin_gesture()
        scene = document.scene
        self._point, self._ids, self._rows = point, scene.ids, document.selected_rows
        self._origins, self._anchor = scene.X[self._rows], scene.X[scene.rows_of([point])[0]]
        self._grip = document.viewport.to_pixels(self._anchor) - start

    def release(self) -> None:
        super().release()
        self.document.end_gesture()

    def abandon(self) -> None:
        self._put(self._origins)
        self.document.end_gesture()

    def _threshold(self) -> float:
        return 2

    def _drag(self, pixel: Floats) -> None:
        target = tidy(self.document, pixel + self._grip)
        moved = _shifted(self._origins, target - self._anchor)
        moved[(self._origins == self._anchor).all(axis=1)] = target
        self._put(moved)

    def _put(self, points: Floats) -> None:
        if self.document.scene.ids is self._ids:  # else a key has deleted or replaced them
            edits.attempt(self.document, lambda scene: scene.moved(self._rows, points), _("Move"))

    def _click(self) -> None:
        self.document.select([self._point])
