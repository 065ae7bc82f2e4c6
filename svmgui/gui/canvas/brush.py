"""The brush, which sprays points, and the eraser. A stroke of either is one step of undo."""

import math

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.gui.canvas.gestures import Gesture, editable, pixels_of_points, reading_at
from svmgui.gui.plotting.polylines import distances_to
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.i18n import _

_FIRST_SPRAY = 4  # points at the press
_PIXELS_PER_POINT = 7  # of a stroke's length


class _Stroke(Gesture):
    def __init__(self, session: Session, start: Floats) -> None:
        super().__init__(session, start)
        self._before = session.scene
        session.view.set_hover(None)
        session.document.begin_gesture()

    def move(self, pixel: Floats) -> None:
        if self._is_live:
            super().move(pixel)

    def release(self) -> None:
        self.session.document.end_gesture()

    def abandon(self) -> None:
        if self._is_live:
            self.session.document.edit(self._before, _("Draw"))
        self.release()

    @property
    def _is_live(self) -> bool:
        """Opening another scene ends the document's gesture while the button is still down."""
        return self.session.document.in_gesture

    def _threshold(self) -> float:
        return 0


class Spray(_Stroke):
    """Points fall within the brush's circle, most thickly at its centre."""

    def __init__(self, session: Session, start: Floats, label: int) -> None:
        super().__init__(session, start)
        self._label, self._owed = label, 0.0
        self._rng = np.random.default_rng(session.scene.dataset.ids.max(initial=0))
        self._spray(np.tile(start, (_FIRST_SPRAY, 1)))

    def hold(self) -> None:
        if self._is_live:
            self._spray(self.end[None])

    def _drag(self, pixel: Floats) -> None:
        self._owed += math.hypot(*(pixel - self.end)) / _PIXELS_PER_POINT
        count, self._owed = int(self._owed), self._owed % 1
        self._spray(np.linspace(pixel, self.end, count, endpoint=False))

    def _spray(self, centres: Floats) -> None:
        session, count = self.session, len(centres)
        distances = session.view.tools.brush_radius * self._rng.beta(2, 2.5, count)
        angles = self._rng.uniform(0, 2 * np.pi, count)
        pixels = centres + distances[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        pixels = pixels[session.view.viewport.sees(pixels)]
        label = min(self._label, len(session.scene.dataset.classes) - 1)
        if len(pixels) and (section := editable(session)):
            points = section.points_at(reading_at(session, pixels))
            edits.change_points(session, lambda dataset: dataset.added(points, label), _("Draw"))


class Erase(_Stroke):
    def __init__(self, session: Session, start: Floats) -> None:
        super().__init__(session, start)
        self._drag(start)

    def _drag(self, pixel: Floats) -> None:
        """All along the way from the last position, so that a quick stroke skips nothing."""
        distances = distances_to(pixels_of_points(self.session), np.array([self.end, pixel]))
        if (near := distances <= self.session.view.tools.brush_radius).any():
            edits.change_points(self.session, lambda dataset: dataset.removed(near), _("Erase"))
