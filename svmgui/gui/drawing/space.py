"""Three dimensions without OpenGL: a box seen from a turning camera."""

from dataclasses import dataclass

import numpy as np

from svmgui.core.arrays import Floats

_HEIGHT = 0.7  # of the box, beside its width


@dataclass(frozen=True)
class Camera:
    """Angles in radians: round the vertical axis, and above the floor."""

    azimuth: float = -0.5
    elevation: float = 0.33

    def turned(self, pixels: Floats) -> "Camera":
        dx, dy = (pixels / 130).tolist()
        return Camera(self.azimuth + dx, min(max(self.elevation + dy, 0.0), np.pi / 2))


class Space:
    """Maps the box from `low` to `high` into width × height pixels, at any angle."""

    def __init__(
        self, camera: Camera, low: Floats, high: Floats, width: float, height: float
    ) -> None:
        self.low, self.high = low, high
        sides = np.where(high > low, high - low, 1.0)
        self._scale = 2 / np.array([sides[:2].max(), sides[:2].max(), sides[2] / _HEIGHT])
        (ca, ce), (sa, se) = (f([camera.azimuth, camera.elevation]) for f in (np.cos, np.sin))
        self._basis = np.array([[ca, -sa, 0], [-sa * se, -ca * se, -ce], [-sa * ce, -ca * ce, se]])
        """Rows: to the right, down the screen, and towards the eye."""
        reach = float(np.hypot(*(sides * self._scale)[:2])) / 2
        self._zoom = 0.5 * min(width / reach, height / (0.9 * reach * se + _HEIGHT * ce))
        self._centre = np.array([width, height]) / 2

    def to_pixels(self, points: Floats) -> Floats:
        pixels: Floats = self._seen(points)[..., :2] * self._zoom + self._centre
        return pixels.clip(-1e5, 1e5)

    def nearness(self, points: Floats) -> Floats:
        return self._seen(points)[..., 2]

    def faces_eye(self, normal: Floats) -> bool:
        """Whether the side of a plane to which `normal` points is the one that is seen."""
        return bool(normal / self._scale @ self._basis[2] >= 0)

    def _seen(self, points: Floats) -> Floats:
        seen: Floats = (points - (self.low + self.high) / 2) * self._scale @ self._basis.T
        return seen
