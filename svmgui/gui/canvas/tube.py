"""Dragging the edge of a regression's tube, which sets ε."""

from collections.abc import Callable

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.gui.canvas.gestures import PlaceOrPan, grid_of
from svmgui.gui.state import edits
from svmgui.gui.state.picture import Picture
from svmgui.gui.state.session import Session
from svmgui.teaching.contours import resampled

_GRIP = 0.6  # of the reach for a point, within which the pointer takes hold of an edge


def tube_at(session: Session, which: int, pixel: Floats) -> Picture | None:
    """The picture of this model, if the pointer is on an edge of its tube."""
    picture, view = session.frame_of(which).picture, session.view
    if not (picture and picture.tube and picture.key == view.projection.key):
        return None
    reach = _GRIP * session.theme.reach
    for edge in picture.margins[0]:
        places = resampled(view.viewport.to_pixels(edge), reach / 2)
        if (np.hypot(*(places - pixel).T) <= reach).any():
            return picture
    return None


class ResizeTube(PlaceOrPan):
    """A click still places a point. ε is measured from the curve as it was at the press."""

    def __init__(
        self,
        session: Session,
        start: Floats,
        pan: Callable[[Floats], None],
        which: int,
        picture: Picture,
    ) -> None:
        super().__init__(session, start, pan)
        self._which, self._curve, self._before = which, np.vstack(picture.boundary), session.scene
        session.document.begin_gesture()

    def release(self) -> None:
        self.session.document.end_gesture()
        super().release()

    def abandon(self) -> None:
        if self.session.document.in_gesture:
            self.session.document.edit(self._before, "")
        self.session.document.end_gesture()

    def _drag(self, pixel: Floats) -> None:
        x, t = self.session.view.viewport.to_plane(pixel)
        epsilon = abs(t - np.interp(x, *self._curve.T))
        step = grid_of(self.session).step[1] / 10
        edits.tune(self.session, self._which, epsilon=float(f"{round(epsilon / step) * step:.6g}"))
