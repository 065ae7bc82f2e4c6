"""Finds room for labels, so that they cover no line, point or other label."""

from collections.abc import Iterable

import numpy as np

from svmgui.core.arrays import Floats, Mask
from svmgui.gui.plotting.text import Text
from svmgui.gui.plotting.viewport import Viewport
from svmgui.teaching.contours import resampled

_CELL = 4  # pixels
_MAX_RIMS = 1000  # with more circles than this, their centres alone fill the map
# Below right first, as in print; then round the point.
_ANGLES = np.radians([35, -35, 145, -145, 0, 180, 90, -90, 62, -62, 118, -118])
_RIM = np.array([[np.cos(angle), np.sin(angle)] for angle in np.arange(16) * np.pi / 8])


class LabelPlacer:
    """A coarse map of the pixels that are taken."""

    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._taken = np.zeros(
            (int(viewport.width) // _CELL + 1, int(viewport.height) // _CELL + 1), bool
        )

    def take_points(self, pixels: Floats) -> None:
        seen = self._viewport.sees(pixels)
        across, down = ((pixels[..., k][seen] / _CELL).astype(np.intp) for k in (0, 1))
        self._taken[across, down] = True

    def take_lines(self, lines: Iterable[Floats]) -> None:
        for line in lines:
            self.take_points(resampled(line, _CELL - 1))

    def take_segments(self, ends: Floats) -> None:
        """`ends` has shape (k, 2, 2)."""
        steps = ends[:, 1] - ends[:, 0]
        count = int(np.abs(steps).max(initial=0)) // _CELL + 2
        self.take_points(ends[:, :1] + np.linspace(0, 1, count)[:, None] * steps[:, None])

    def take_circles(self, centres: Floats, radii: Floats) -> None:
        self.take_points(centres)
        if len(centres) < _MAX_RIMS:
            self.take_points(centres[:, None] + radii[:, None, None] * _RIM)

    def place(self, text: Text, anchor: Floats, distance: float) -> Floats | None:
        """The centre of a free spot about `distance` from `anchor`, now taken; or None."""
        half = np.array([text.width / 2 + 1, 0.5 * text.size])
        directions = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
        for extra in (4, 11):
            reach = distance + extra + np.abs(directions) @ half
            for centre in anchor + directions * reach[:, None]:
                if self.claim(centre, half):
                    spot: Floats = centre
                    return spot
        return None

    def claim(self, centre: Floats, half: Floats) -> bool:
        """Take the box with these half-sides, if it is free and wholly in view."""
        (left, top), (right, bottom) = (centre - half).tolist(), (centre + half).tolist()
        if left < 0 or top < 0 or right > self._viewport.width or bottom > self._viewport.height:
            return False
        if self._cells(centre, half).any():
            return False
        self.take_box(centre, half)
        return True

    def take_box(self, centre: Floats, half: Floats) -> None:
        self._cells(centre, half)[:] = True

    def _cells(self, centre: Floats, half: Floats) -> Mask:
        (x, y), (across, up) = (centre / _CELL).tolist(), (half / _CELL).tolist()
        return self._taken[int(x - across) : int(x + across) + 1, int(y - up) : int(y + up) + 1]
