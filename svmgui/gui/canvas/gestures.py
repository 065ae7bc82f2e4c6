"""What the pointer and the arrow keys do on the canvas. Positions are pixels of the plot."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QApplication

from svmgui.core.arrays import Floats
from svmgui.gui.plotting.features import axis_units
from svmgui.gui.plotting.viewport import Grid, nearest
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.i18n import _
from svmgui.teaching.projection import Slice

_GUESS_PIXELS, _GUESS_DEGREES = 6, 2  # by which an arrow key moves and turns a guessed line
_KEPT_DIGITS = 12  # of a moved coordinate; float64 has nearly 16


def point_at(session: Session, pixel: Floats) -> int | None:
    """The id of the nearest point within reach."""
    row = nearest(pixels_of_points(session), pixel, session.theme.reach)
    return None if row is None else int(session.scene.dataset.ids[row])


def pixels_of_points(session: Session) -> Floats:
    return session.view.viewport.to_pixels(session.projection_of(session.view.pointed_model).places)


def grid_of(session: Session) -> Grid:
    return Grid(session.view.viewport, axis_units(session.view.projection))


def reading_at(session: Session, pixel: Floats) -> Floats:
    """The numbers on the axes for a point that is put at a pixel."""
    return grid_of(session).point_at(pixel, snap=session.preferences.snap)


def editable(session: Session) -> Slice | None:
    """The slice on show, or None after saying why points cannot be placed or moved here."""
    if isinstance(projection := session.view.projection, Slice):
        return projection
    session.notify(_("Here the model decides where a point is. Place and move it in another view."))
    return None


def place(session: Session, pixel: Floats, label: int) -> None:
    if section := editable(session):
        edits.add_point(session, section.points_at(reading_at(session, pixel)[None]), label)


def nudge(session: Session, direction: Floats, *, far: bool) -> None:
    if section := editable(session):
        grid, rows = grid_of(session), session.view.selected_rows
        step = grid.snap_step if session.preferences.snap or far else grid.step / 10
        points = session.scene.dataset.coordinates[rows]
        readings = _shifted(section.readings(points), step * direction)
        edits.move(session, rows, section.moved(points, readings))


def steer_guess(session: Session, arrow: Floats) -> None:
    """Up and down move the line sideways. Left and right turn it, as it is seen."""
    scale = session.view.viewport.scale
    start, end = (np.array(session.scene.exercise.guess) * scale) @ (1, 1j)
    middle, half = (start + end) / 2, (end - start) / 2
    middle += arrow[1] * 1j * half / abs(half) * _GUESS_PIXELS
    ends = middle + half * np.exp(-1j * np.radians(_GUESS_DEGREES * arrow[0])) * np.array([-1, 1])
    edits.set_guess(session, np.column_stack([ends.real, ends.imag]) / scale)


def _shifted(points: Floats, shift: Floats) -> Floats:
    """points + shift, without the rounding dust that would make 0.1 + 0.2 differ from 0.3."""
    sizes = np.maximum(np.abs(points).max(axis=0, initial=1e-99), np.abs(shift))
    decimals = _KEPT_DIGITS - np.log10(sizes).astype(int)  # each feature has units of its own
    moved = [np.round(x, k) + 0.0 for x, k in zip((points + shift).T, decimals, strict=True)]
    return np.where(shift == 0, points, np.column_stack(moved))


class Gesture:
    """From press to release. It is a click unless the pointer travels."""

    def __init__(self, session: Session, start: Floats) -> None:
        self.session, self.start, self.end = session, start, start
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

    def hold(self) -> None:
        """The button is still down, a moment later."""

    def _threshold(self) -> float:
        return QApplication.startDragDistance() / 2

    def _drag(self, pixel: Floats) -> None:
        raise NotImplementedError

    def _click(self) -> None:
        pass


class Pan(Gesture):
    def __init__(self, session: Session, start: Floats, pan: Callable[[Floats], None]) -> None:
        super().__init__(session, start)
        self._pan = pan

    def _drag(self, pixel: Floats) -> None:
        self._pan(pixel - self.end)


class PlaceOrPan(Pan):
    def _click(self) -> None:
        view = self.session.view
        if len(view.selection) > 1 or (view.selection and not isinstance(view.projection, Slice)):
            view.select(())
        else:
            place(self.session, self.start, view.tools.placing)


class Select(Gesture):
    """A box adds its points to the selection. A click adds or removes one."""

    def __init__(self, session: Session, start: Floats) -> None:
        super().__init__(session, start)
        # A single selected point is most often just the one placed last.
        self._before = session.view.selection if len(session.view.selection) > 1 else frozenset()

    def _drag(self, pixel: Floats) -> None:
        scene, pixels = self.session.scene, pixels_of_points(self.session)
        low, high = np.minimum(self.start, pixel), np.maximum(self.start, pixel)
        inside = ((low <= pixels) & (pixels <= high)).all(axis=1)
        self.session.view.select(self._before.union(scene.dataset.ids[inside].tolist()))

    def _click(self) -> None:
        if point := point_at(self.session, self.start):
            self.session.view.select(self.session.view.selection ^ {point})


class Guess(Gesture):
    """Draws a line, or moves the end of it that is under the pointer."""

    def __init__(self, session: Session, start: Floats) -> None:
        super().__init__(session, start)
        viewport, guess = session.view.viewport, session.scene.exercise.guess
        self._fixed = self._end_at(start)
        if guess:
            distances = np.hypot(*(viewport.to_pixels(np.array(guess)) - start).T)
            if distances.min() <= 1.5 * session.theme.reach:
                self._fixed = np.array(guess[int(distances.argmax())])
        session.view.select(())
        session.document.begin_gesture()

    def release(self) -> None:
        self.session.document.end_gesture()

    abandon = release

    def _drag(self, pixel: Floats) -> None:
        edits.set_guess(self.session, np.array([self._fixed, self._end_at(pixel)]))

    def _end_at(self, pixel: Floats) -> Floats:
        return self.session.scene.model.scaled(reading_at(self.session, pixel))


class Move(Gesture):
    """Drags the point under the pointer, and the rest of the selection with it."""

    def __init__(self, session: Session, start: Floats, point: int) -> None:
        super().__init__(session, start)
        if point not in session.view.selection:
            session.view.select([point])
        session.document.begin_gesture()
        dataset = session.scene.dataset
        self._point, self._ids, self._rows = point, dataset.ids, session.view.selected_rows
        self._origins, self._held = dataset.coordinates[self._rows], self._ids[self._rows] == point
        self._grip = pixels_of_points(session)[self._rows][self._held][0] - start

    def release(self) -> None:
        super().release()
        self.session.document.end_gesture()

    def abandon(self) -> None:
        self._put(self._origins)
        self.session.document.end_gesture()

    def _threshold(self) -> float:
        return 2

    def _drag(self, pixel: Floats) -> None:
        if section := editable(self.session):
            before = section.readings(self._origins)
            anchor, target = before[self._held][0], reading_at(self.session, pixel + self._grip)
            after = _shifted(before, target - anchor)
            after[(before == anchor).all(axis=1)] = target
            self._put(section.moved(self._origins, after))

    def _put(self, points: Floats) -> None:
        if self.session.scene.dataset.ids is self._ids:  # else a key has deleted or replaced them
            edits.move(self.session, self._rows, points)

    def _click(self) -> None:
        self.session.view.select([self._point])
