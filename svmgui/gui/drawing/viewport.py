"""The map between the plane and pixels, with one scale for both axes."""

import math
from dataclasses import dataclass

import numpy as np

from svmgui.core.arrays import Floats, Mask
from svmgui.scene import View

_FAR = 1e6  # pixels; painters misbehave far beyond the screen


@dataclass(frozen=True)
class Viewport:
    """A rectangle of width × height pixels about the point (x, y), with y upwards."""

    x: float
    y: float
    scale: float
    """Pixels per unit."""
    width: float
    height: float

    @classmethod
    def showing(cls, view: View, width: float, height: float) -> "Viewport":
        return cls(view.x, view.y, min(width / view.width, height / view.height), width, height)

    @property
    def view(self) -> View:
        return View(self.x, self.y, self.width / self.scale, self.height / self.scale)

    def to_pixels(self, points: Floats) -> Floats:
        """From the top left corner, for points of shape (..., 2)."""
        pixels = np.empty_like(points)
        pixels[..., 0] = (points[..., 0] - self.x) * self.scale + self.width / 2
        pixels[..., 1] = (self.y - points[..., 1]) * self.scale + self.height / 2
        return np.clip(pixels, -_FAR, _FAR, out=pixels)

    def to_plane(self, pixel: Floats) -> Floats:
        offset = (pixel - (self.width / 2, self.height / 2)) / self.scale
        point: Floats = offset * (1, -1) + (self.x, self.y)
        return point

    def sees(self, pixels: Floats, border: float = 0.0) -> Mask:
        x, y = pixels[..., 0], pixels[..., 1]
        return (
            (x > -border) & (x < self.width + border) & (y > -border) & (y < self.height + border)
        )

    def step(self, pixels: float) -> float:
        """The smallest round step that spans so many pixels."""
        return round_step(pixels / self.scale)

    @property
    def grid_step(self) -> float:
        return self.step(44)

    @property
    def snap_step(self) -> float:
        """Half a grid step, or a fifth where that is the rounder number."""
        return self.grid_step / (5 if f"{self.grid_step:e}".startswith("5") else 2)

    def rounded(self, points: Floats, step: float | None = None) -> Floats:
        """As short decimals: multiples of `step`, or no finer than a pixel can tell."""
        decimals = math.ceil(math.log10(self.scale))
        return np.round(np.round(points / step) * step if step else points, decimals) + 0.0


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is no less than `least`."""
    exponent = math.floor(math.log10(least))
    steps = (float(f"{digit}e{exponent}") for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= least * (1 - 1e-9))
