"""The constraint's curve, and the points on it where ∇f = λ∇g."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.teaching.contours import Tracer, filled, lines, resampled, runs, tracer
from svmgui.teaching.lagrange.expression import Expression

ASPECT = 0.66
_NODES = 161
_MAX_CANDIDATES = 60


class Kind(Enum):
    MINIMUM = auto()
    MAXIMUM = auto()
    NEITHER = auto()


@dataclass(frozen=True, eq=False)
class Stationary:
    point: Floats
    value: float
    multiplier: float
    kind: Kind
    on_curve: bool = True


@dataclass(frozen=True, eq=False)
class Landscape:
    """f and g over the rectangle |x| ≤ radius, |y| ≤ ASPECT · radius."""

    f: Expression
    g: Expression
    radius: float

    @cached_property
    def grid(self) -> Floats:
        """The nodes, of shape (up, across, 2). None lies on an axis, where formulas often fail."""
        xs = self.radius * np.linspace(-1, 1, _NODES + 1)
        ys = self.radius * ASPECT * np.linspace(-1, 1, 2 * round(_NODES * ASPECT / 2))
        return np.stack(np.meshgrid(xs, ys), axis=-1)

    @property
    def cell(self) -> float:
        return 2 * self.radius / _NODES

    @cached_property
    def heights(self) -> Floats:
        return self.f(self.grid)

    @cached_property
    def span(self) -> tuple[float, float]:
        """The range of f in view, without the spikes of any poles."""
        finite = self.heights[np.isfinite(self.heights)]
        least, low, high, most = np.quantile(
            finite if finite.size else [0], [0, 0.03, 0.97, 1]
        ).tolist()
        return max(least, 2 * low - high), min(most, 2 * high - low)

    @property
    def levels(self) -> list[float]:
        """Evenly spaced, so that contours crowd where f is steep."""
        return sorted(set(np.linspace(*self.span, 16)[1:-1].tolist()))

    def f_contours(self, level: float) -> list[Floats]:
        return lines(self._tracer(self.heights), level)

    def f_above(self, level: float) -> list[Floats]:
        """The outlines of where f ≥ level."""
        return filled(self._tracer(self.heights), level, np.inf)

    def g_above(self, level: float) -> list[Floats]:
        return filled(self._tracer(self._g_values), level, np.inf)

    @cached_property
    def _g_values(self) -> Floats:
        return self.g(self.grid)

    def curves(self, c: float) -> list[Floats]:
        """The pieces of g = c in view. A pole, where g only jumps past c, is not one."""
        pieces = []
        for line in lines(self._tracer(self._g_values), c):
            exact = self.onto(line, c)
            close = np.abs(self.g(exact) - c) <= 1e-3 * _typical(self._g_values)
            on_curve = close & (np.hypot(*(exact - line).T) < self.cell / 2)
            pieces += [exact[start:end] for start, end in runs(on_curve) if end - start > 2]
        return sorted(pieces, key=len, reverse=True)[:_MAX_CANDIDATES]

    def onto(self, points: Floats, c: float) -> Floats:
        """Points near g = c, moved onto it along ∇g by Newton's method."""
        for _ in range(3):
            value, gradient = self.g.with_gradient(points)
            steepness = (gradient**2).sum(axis=-1)
            points = (
                points
                - gradient * ((value - c) / np.where(steepness > 0, steepness, np.inf))[..., None]
            )
        return points

    def split(self, points: Floats) -> tuple[Floats, Floats]:
        """λ and the slope along the curve: ∇f = λ∇g + slope · (∇g turned left, of length 1)."""
        df, dg = self.f.with_gradient(points)[1], self.g.with_gradient(points)[1]
        length = np.hypot(dg[..., 0], dg[..., 1])
        length = np.where(length > 0, length, np.nan)
        across = dg[..., 0] * df[..., 1] - dg[..., 1] * df[..., 0]
        return (df * dg).sum(axis=-1) / length / length, across / length

    def is_level(self, curve: Floats) -> bool:
        """Whether f is constant along the curve, so that every point of it is stationary."""
        return not (np.abs(self.split(curve)[1]) > 1e-9 * self._steepness).any()

    def stationary(self, curves: list[Floats], c: float) -> list[Stationary]:
        brackets = [self._brackets(curve, c) for curve in curves if not self.is_level(curve)]
        outer = np.concatenate([np.empty((0, 2, 2)), *brackets])[:_MAX_CANDIDATES]
        ends, shares = outer, np.linspace(0, 1, 33)[:, None]
        for _ in range(9 if len(outer) else 0):  # close in on the least slope, sixteenfold a time
            samples = ends[:, :1] + shares * (ends[:, 1:] - ends[:, :1])
            slopes = np.nan_to_num(np.abs(self.split(self.onto(samples, c))[1]), nan=np.inf)
            best = slopes.argmin(axis=1).clip(1, len(shares) - 2)
            ends = samples[np.arange(len(best))[:, None], best[:, None] + [-1, 1]]
        points = self.onto(ends.mean(axis=1), c)
        multipliers, slopes = self.split(points)
        singular = self.singular(c)

        found: list[Stationary] = []
        for point, multiplier, slope, pair in zip(points, multipliers, slopes, outer, strict=True):
            taken = [*singular, *(each.point for each in found)]
            if abs(slope) <= 1e-7 * self._steepness and _apart(point, taken, self.cell):
                step = (pair[1] - pair[0]) / 2
                before, here, after = self.f(self.onto(point + np.outer([-1, 0, 1], step), c))
                kind = _kind_between(before, here, after)
                found.append(Stationary(self._tidy(point), _chop(here), _chop(multiplier), kind))
        return found

    def singular(self, c: float) -> list[Floats]:
        """Points of g = c where ∇g = 0. Lagrange's method says nothing about them."""
        points, spread = self._critical_points_of_g
        return list(points[np.abs(self.g(points) - c) <= 1e-9 * spread])

    @cached_property
    def valleys(self) -> list[Stationary]:
        """The minima of f with no constraint."""
        around = self.cell * np.array([[np.cos(a), np.sin(a)] for a in np.arange(16) * np.pi / 8])
        return [
            Stationary(point, _chop(self.f(point)), 0.0, Kind.MINIMUM, on_curve=False)
            for point in self._critical_points(self.f)
            if (self.f(point + around) >= self.f(point)).all()
        ]

    @cached_property
    def _critical_points_of_g(self) -> tuple[Floats, float]:
        return self._critical_points(self.g), _typical(self._g_values)

    @cached_property
    def _steepness(self) -> float:
        return _typical(self.f.with_gradient(self.grid[::8, ::8])[1])

    def _critical_points(self, function: Expression) -> Floats:
        """Where the gradient vanishes, by Newton's method from the nodes where it is least."""
        sizes = np.linalg.norm(function.with_gradient(self.grid)[1], axis=-1)
        windows = np.lib.stride_tricks.sliding_window_view(sizes, (3, 3))
        lowest = (sizes[1:-1, 1:-1] <= windows.min(axis=(2, 3))) & (
            sizes[1:-1, 1:-1] < windows.max(axis=(2, 3))
        )
        points = self.grid[1:-1, 1:-1][lowest]
        points, h = points[:: 1 + len(points) // _MAX_CANDIDATES], 1e-7 * self.radius
        for _ in range(40 if len(points) else 0):
            here, *beside = function.with_gradient(
                points + h * np.array([[[0, 0]], [[1, 0]], [[0, 1]]])
            )[1]
            hessians = np.nan_to_num(np.stack([each - here for each in beside], axis=-1) / h)
            points = points - np.einsum(
                "nij,nj->ni", np.linalg.pinv(hessians, 1e-7), np.nan_to_num(here)
            )
        flat = np.linalg.norm(function.with_gradient(points)[1], axis=-1) <= 1e-8 * _typical(sizes)
        kept: list[Floats] = []
        for point in points[flat & (np.abs(points) <= self.grid[-1, -1]).all(axis=1)]:
            if _apart(point, kept, self.cell):
                kept.append(self._tidy(point))
        return np.reshape(kept, (-1, 2))

    def _brackets(self, curve: Floats, c: float) -> Floats:
        """Short stretches of the curve within which the slope along it is locally least."""
        if np.hypot(*(curve[0] - curve[-1])) < 1e-6 * self.cell:  # a loop has no ends
            curve = np.vstack([curve, curve[1:6]])
        curve = self.onto(resampled(curve, 0.7 * self.cell), c)
        size = np.abs(self.split(curve)[1])
        before, here, after = size[:-2], size[1:-1], size[2:]
        lower, higher = np.minimum(before, after), np.maximum(before, after)
        least = np.flatnonzero(
            (here <= lower) & (here < 0.9 * higher) & (lower > 1e-9 * self._steepness)
        )
        return np.stack([curve[least], curve[least + 2]], axis=1)

    def _tidy(self, point: Floats) -> Floats:
        return np.where(np.abs(point) < 1e-6 * self.radius, 0.0, point)

    def _tracer(self, values: Floats) -> Tracer:
        """A new one each time, as two threads may trace at once."""
        return tracer(self.grid[0, :, 0], self.grid[:, 0, 1], values)


def _kind_between(before: float, here: float, after: float) -> Kind:
    """From f at a stationary point, and on either side of it along the curve."""
    if here < before and here < after:
        return Kind.MINIMUM
    if here > before and here > after:
        return Kind.MAXIMUM
    return Kind.NEITHER


def _apart(point: Floats, others: list[Floats], distance: float) -> bool:
    return all(np.hypot(*(point - other)) > distance for other in others)


def _typical(values: Floats) -> float:
    sizes = np.abs(values[np.isfinite(values)])
    return float(np.quantile(sizes, 0.75)) if sizes.size else 0.0


def _chop(value: float | Floats) -> float:
    """0 in place of what is only rounding."""
    return 0.0 if abs(float(value)) < 1e-9 else float(value)
