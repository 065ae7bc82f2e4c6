"""A walker on the constraint's curve, and what there is to say of the place where it stands."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.i18n import _
from svmgui.numerals import significant
from svmgui.teaching.lagrange.landscape import Stationary
from svmgui.teaching.lagrange.problem import LagrangeProblem


@dataclass(frozen=True, eq=False)
class Walk:
    """A walker on the curve, at the place nearest to `lead`. Special points attract."""

    problem: LagrangeProblem
    lead: Floats
    hidden: bool = False
    """Whether a special point is kept from view until the walker stands on it."""

    @cached_property
    def curve(self) -> Floats | None:
        """The piece that the walker is on."""
        return min(self.problem.curves, key=lambda c: _distances(c, self.lead).min(), default=None)

    @cached_property
    def foot(self) -> Floats | None:
        if self.curve is None:
            return None
        problem, land = self.problem, self.problem.landscape
        vertex, along = self._tangent(self.lead)
        foot = land.onto(
            vertex + along * np.clip((self.lead - vertex) @ along, -land.cell, land.cell), problem.c
        )
        for place in land.singular(problem.c) + [p.point for p in problem.stationary if p.on_curve]:
            if min(_distances(place, foot), _distances(place, self.lead) / 2) < 1.2 * land.cell:
                return place
        return foot if np.isfinite(foot).all() else vertex

    @property
    def stationary(self) -> list[Stationary]:
        """The stationary points that may be shown."""
        return [p for p in self.problem.stationary if not self.hidden or p.point is self.foot]

    @property
    def singular(self) -> list[Floats]:
        """The places with ∇g = 0 that may be shown."""
        land, foot = self.problem.landscape, self.foot
        places = land.singular(self.problem.c)
        if self.hidden and foot is not None:
            return [place for place in places if _distances(place, foot) < land.cell]
        return places

    def ahead(self, arrow: Floats) -> Floats:
        """Where an arrow key leads: right and up go one way along the curve, the others back."""
        if self.curve is None or self.foot is None:
            return self.lead
        forward = 1 if (self.curve[-1] - self.curve[0]).sum() >= 0 else -1
        stride = 2.5 * forward * self.problem.landscape.cell * float(arrow.sum())
        return self.foot + stride * self._tangent(self.foot)[1]

    @cached_property
    def profile(self) -> Floats:
        """Rows of the distance along the walker's piece, and f there."""
        assert self.curve is not None
        distance = np.cumsum(
            _distances(np.diff(self.curve, axis=0, prepend=self.curve[:1]), np.zeros(2))
        )
        return np.column_stack([distance, self.problem.landscape.f(self.curve)])

    def on_profile(self, point: Floats) -> Floats | None:
        """Its place in the profile, if it is on the walker's piece."""
        assert self.curve is not None
        land, distances = self.problem.landscape, _distances(self.curve, point)
        if distances.min() > 2 * land.cell:
            return None
        vertex, along = self._tangent(point)
        return np.array(
            [self.profile[distances.argmin(), 0] + (point - vertex) @ along, land.f(point)]
        )

    def explanation(self) -> str:
        problem, land, foot = self.problem, self.problem.landscape, self.foot
        singular = land.singular(problem.c)
        if singular and (
            foot is None or any(_distances(place, foot) < land.cell for place in singular)
        ):
            return _(
                "Here ∇g = 0, so the method does not apply: an optimum may lie here with no λ."
            )
        if problem.optimum and not (problem.optimum.on_curve or self.hidden):
            text = _(
                "A minimum of f lies inside the region: there the constraint is slack, and λ = 0."
            )
            if (land.heights[land.g(land.grid) >= problem.c] < problem.optimum.value - 1e-9).any():
                text += " " + _(
                    "It is only a local one: f goes lower towards the edge of the view."
                )
            return text
        if self.curve is None or foot is None:
            return _("The curve g = c is not in view. Change c, or zoom out with the wheel.")
        multiplier, slope = map(float, land.split(foot))
        if not np.isfinite([float(land.f(foot)), slope]).all():
            return _("f has no finite value or slope here.")
        x, y = map(significant, foot)
        facts = {
            "x": x,
            "y": y,
            "f": significant(float(land.f(foot))),
            "slope": significant(abs(slope), 3),
        }
        here = next((p for p in problem.stationary if p.point is foot), None)
        if land.is_level(self.curve):
            text = _("f = {f} all along this curve, so every point of it is stationary.")
        elif here and not problem.allows(here):
            text = _(
                "At ({x}, {y}), ∇f = λ∇g, but λ = {rate} is negative: f falls into the region."
            )
        elif here:
            text = _("At ({x}, {y}) the path is level: ∇f = λ∇g with λ = {rate}, and f = {f}.")
        elif self.hidden:
            text = _("At ({x}, {y}), f = {f}. Drag the black point along the curve.")
        else:
            text = _(
                "At ({x}, {y}), f = {f} and the path still slopes by {slope}. Drag the black point "
                "until the red arrow vanishes."
            )
        return text.format(rate=significant(here.multiplier if here else multiplier), **facts)

    def _tangent(self, point: Floats) -> tuple[Floats, Floats]:
        """The nearest vertex, and the direction of the curve there."""
        assert self.curve is not None
        k = int(_distances(self.curve, point).argmin())
        along = self.curve[min(k + 1, len(self.curve) - 1)] - self.curve[max(k - 1, 0)]
        return self.curve[k], along / (np.hypot(*along) or 1)


def _distances(points: Floats, point: Floats) -> Floats:
    distances: Floats = np.linalg.norm(points - point, axis=-1)
    return distances
