"""Three dimensions without OpenGL: a box seen from a turning camera, drawn in a flat plot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.gui.plotting.plot import Plot

_HEIGHT = 0.7  # of the box, as a share of its width
_PIXELS_PER_RADIAN = 130


@dataclass(frozen=True)
class Camera:
    """Angles in radians: round the vertical axis, and above the floor."""

    azimuth: float = -0.5
    elevation: float = 0.33

    def turned(self, pixels: Floats) -> "Camera":
        dx, dy = (pixels / _PIXELS_PER_RADIAN).tolist()
        return Camera(self.azimuth + dx, min(max(self.elevation + dy, 0.0), np.pi / 2))

    def on_the_way(self, share: float) -> "Camera":
        """So far from straight above, where the floor looks as it does on the canvas."""
        return Camera(share * self.azimuth, np.pi / 2 + share * (self.elevation - np.pi / 2))


class Projection:
    """The orthographic projection of the box from `low` to `high`."""

    def __init__(self, camera: Camera, low: Floats, high: Floats) -> None:
        self.low, self.high = low, high
        sides = np.where(high > low, high - low, 1.0)
        self._scale = 2 / np.array([sides[:2].max(), sides[:2].max(), sides[2] / _HEIGHT])
        (ca, ce), (sa, se) = (f([camera.azimuth, camera.elevation]) for f in (np.cos, np.sin))
        self._basis = np.array([[ca, -sa, 0], [sa * se, ca * se, ce], [-sa * ce, -ca * ce, se]])
        """Rows: to the right, up the screen, and towards the eye."""
        radius = float(np.hypot(*(sides * self._scale)[:2])) / 2
        self._extent = np.array([1.04 * radius, 0.9 * radius * se + _HEIGHT * ce])

    def __call__(self, points: Floats) -> Floats:
        """The plot's coordinates for points of shape (..., 3)."""
        return self._seen(points)[..., :2]

    def nearness(self, points: Floats) -> Floats:
        return self._seen(points)[..., 2]

    def faces_eye(self, normal: Floats) -> bool:
        """Whether the side of a plane to which `normal` points is the one that is seen."""
        return bool(normal / self._scale @ self._basis[2] >= 0)

    def draw_axes(self, plot: Plot, names: Sequence[str]) -> None:
        """Fit the plot to the box, and draw its floor and the three names, which are markup."""
        plot.show_box(-self._extent, self._extent, equal=True)
        theme, layer, to_pixels = plot.theme, plot.layer("axes"), plot.viewport.to_pixels
        floor = np.where(
            [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0], [0, 0, 0]], self.high, self.low
        )
        corners = self(floor)
        layer.curves([corners], theme.border, 1)
        middles, centre = (corners[:-1] + corners[1:]) / 2, corners[:-1].mean(axis=0)
        near = self.nearness((floor[:-1] + floor[1:]) / 2)
        for axis in (0, 1):  # each name goes beside the nearer of its two edges
            middle = middles[axis if near[axis] > near[axis + 2] else axis + 2]
            outward = (middle - centre) / (np.hypot(*(middle - centre)) or 1) * (1, -1)
            pixel = to_pixels(middle) + outward * theme.text + (0, 4)
            inside = np.clip(pixel, 0.7 * theme.text, plot.viewport.size - 0.7 * theme.text)
            plot.labels.math(names[axis], inside, theme.muted, 0.5)
        leftmost = floor[corners[:, 0].argmin()]
        foot, top = self(np.array([leftmost, [*leftmost[:2], self.high[2]]]))
        if np.ptp(to_pixels(np.array([foot, top]))[:, 1]) > theme.text:  # not from straight above
            layer.arrow(foot, top, theme.faint, 1)
            place = np.maximum(to_pixels(top), 0.7 * theme.text)
            plot.labels.math(names[2], place, theme.muted, shift=(6, 0))

    def _seen(self, points: Floats) -> Floats:
        seen: Floats = (points - (self.low + self.high) / 2) * self._scale @ self._basis.T
        return seen
