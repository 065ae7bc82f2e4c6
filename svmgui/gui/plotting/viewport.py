"""The maps between the user's units, a plot's coordinates and pixels. Nothing here needs Qt."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.core.arrays import Floats, Mask
from svmgui.view import View

GRID_PIXELS = 44
"""The least distance between two lines of the canvas's grid."""

_FAR = 1e6  # pixels; QPainter misbehaves with coordinates far beyond the screen


@dataclass(frozen=True)
class Units:
    """The user's value on each axis is offset + factor × the plot's coordinate."""

    offset: tuple[float, ...] = (0.0, 0.0)
    factor: tuple[float, ...] = (1.0, 1.0)

    def to_user(self, points: Floats) -> Floats:
        return points * self.factor + self.offset

    def from_user(self, points: Floats) -> Floats:
        return (points - self.offset) / self.factor


@dataclass(frozen=True)
class Viewport:
    """A `view` that fills width × height pixels, with y upwards."""

    view: View
    width: float
    height: float

    @classmethod
    def showing(cls, view: View, width: float, height: float, *, equal: bool = True) -> "Viewport":
        """All of `view`, widened if both axes are to have `equal` scales."""
        if not equal:
            return cls(view, width, height)
        scale = min(width / view.width, height / view.height)
        return cls(View(view.x, view.y, width / scale, height / scale), width, height)

    @cached_property
    def scale(self) -> Floats:
        """Pixels per unit of the plot, across and up."""
        return np.array([self.width / self.view.width, self.height / self.view.height])

    @property
    def size(self) -> Floats:
        return np.array([self.width, self.height])

    @property
    def centre(self) -> Floats:
        return np.array([self.view.x, self.view.y], dtype=float)

    @property
    def corners(self) -> Floats:
        """The lower left corner and the upper right one."""
        half = np.array([self.view.width, self.view.height]) / 2
        return np.array([self.centre - half, self.centre + half])

    def to_pixels(self, points: Floats) -> Floats:
        """From the top left corner, for points of shape (..., 2)."""
        pixels = np.empty(points.shape)
        pixels[..., 0] = self.along(0, points[..., 0])
        pixels[..., 1] = self.along(1, points[..., 1])
        return pixels.clip(-_FAR, _FAR, out=pixels)

    def along(self, axis: int, values: Floats) -> Floats:
        """The pixels for values on one axis."""
        if axis == 0:
            return (values - self.view.x) * float(self.scale[0]) + self.width / 2
        return (self.view.y - values) * float(self.scale[1]) + self.height / 2

    def to_plane(self, pixel: Floats) -> Floats:
        offset: Floats = (pixel - self.size / 2) / self.scale * (1, -1)
        return offset + self.centre

    def sees(self, pixels: Floats, border: float = 0.0) -> Mask:
        x, y = pixels[..., 0], pixels[..., 1]
        return (
            (x > -border) & (x < self.width + border) & (y > -border) & (y < self.height + border)
        )


@dataclass(frozen=True)
class Grid:
    """The canvas's grid. Its steps and points are in the user's units."""

    viewport: Viewport
    units: Units

    @property
    def step(self) -> Floats:
        return np.array([round_step(GRID_PIXELS * size) for size in self._pixel_size])

    @property
    def snap_step(self) -> Floats:
        return np.array([minor_step(step) for step in self.step])

    def to_pixels(self, points: Floats) -> Floats:
        return self.viewport.to_pixels(self.units.from_user(points))

    def point_at(self, pixel: Floats, *, snap: bool = False) -> Floats:
        """As short decimals: no finer than a pixel can tell, and on the grid if `snap`."""
        point = self.units.to_user(self.viewport.to_plane(pixel))
        if snap:
            point = np.round(point / self.snap_step) * self.snap_step
        decimals = [math.ceil(-math.log10(size)) for size in self._pixel_size]
        return np.array([np.round(x, k) + 0.0 for x, k in zip(point.T, decimals, strict=True)]).T

    @property
    def _pixel_size(self) -> Floats:
        size: Floats = self.units.factor / self.viewport.scale
        return size


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is no less than `least`."""
    exponent = math.floor(math.log10(least))
    steps = (float(f"{digit}e{exponent}") for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= least * (1 - 1e-9))


def minor_step(step: float) -> float:
    """Half a round step, or a fifth where that is the rounder number."""
    return step / (5 if f"{step:e}".startswith("5") else 2)


def nearest(pixels: Floats, pointer: Floats, reach: float) -> int | None:
    """The row of the pixel nearest to the pointer, if in reach. Of equals, the one drawn last."""
    distances = np.hypot(*(pixels - pointer).T)
    if distances.min(initial=np.inf) > reach:
        return None
    return len(distances) - 1 - int(distances[::-1].argmin())
