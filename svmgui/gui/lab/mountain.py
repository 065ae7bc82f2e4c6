"""Beside the map: the walk on the mountain, and how the optimum changes with c."""

import numpy as np
from PySide6.QtCore import QPointF

from svmgui.core.arrays import Floats
from svmgui.core.problem import Watch
from svmgui.gui.drawing import lettering
from svmgui.gui.drawing.axes import Axes
from svmgui.gui.drawing.easel import Easel
from svmgui.gui.drawing.space import Space
from svmgui.gui.lab.plane import colour_of
from svmgui.gui.stage import Exhibit
from svmgui.gui.theme import mixed
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching.contours import resampled
from svmgui.teaching.lagrange.study import C_RANGE, optimal_values
from svmgui.teaching.lagrange.walk import Walk
from svmgui.teaching.subject import NotApplicable

_TILES = (26, 20)


class Mountain(Exhibit[Walk]):
    title = N_("The walk")

    def __init__(self, walk: Walk, watch: Watch) -> None:
        self.walk, land = walk, walk.study.landscape
        if walk.foot is None or not np.isfinite(land.f(walk.foot)):
            raise NotApplicable(walk.explanation())
        corner = land.grid[-1, -1]
        nodes = (
            np.linspace(-end, end, count + 1) for end, count in zip(corner, _TILES, strict=True)
        )
        self.low, self.high = np.append(-corner, land.span[0]), np.append(corner, land.span[1])
        mesh = self._raised(np.stack(np.meshgrid(*nodes), axis=-1))
        tiles = np.stack([mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, 1:], mesh[1:, :-1]], axis=2)
        self.tiles = tiles[np.isfinite(tiles).all(axis=(2, 3))]
        self.caption = _(
            "f is a mountain, and the constraint a path across it. Where the walk is level, "
            "the path runs along a contour. Drag to turn."
        )

    def follow(self, walk: Walk) -> bool:
        if walk.study is not self.walk.study or walk.foot is None:
            return False
        self.walk = walk
        return bool(np.isfinite(walk.study.landscape.f(walk.foot)))

    def draw(self, easel: Easel) -> None:
        theme, study, foot = easel.theme, self.walk.study, self.walk.foot
        assert foot is not None
        split = 0.64 * easel.height
        space = easel.space(self.low, self.high, ("x", "y", "f"), split)
        self._draw_surface(easel, space)
        for curve in map(self._raised, study.curves):
            ends = space.to_pixels(_finite_segments(curve))
            easel.strokes.segments(ends, theme.classes[1], theme.boundary_line, cap=True)
        easel.dot(space.to_pixels(self._raised(foot)), theme.ink, 1.1)
        for point in study.stationary:
            easel.dot(
                space.to_pixels(self._raised(point.point)), colour_of(point, study, theme), 0.6
            )

        profile = self.walk.profile
        if not np.isfinite(profile[:, 1]).any():
            return
        axes = Axes.around(easel, profile, 0.1, top=split)
        axes.draw(_("distance along the path"), "f", words=True)
        line = axes.to_pixels(profile[np.isfinite(profile[:, 1])])
        easel.strokes.curves([line], theme.classes[1], theme.boundary_line)
        if (place := self.walk.on_profile(foot)) is not None:
            easel.dot(axes.to_pixels(place), theme.ink, 1.1)
        for point in study.stationary:
            if point.on_curve and (place := self.walk.on_profile(point.point)) is not None:
                easel.dot(axes.to_pixels(place), colour_of(point, study, theme), 0.6)

    def _draw_surface(self, easel: Easel, space: Space) -> None:
        """Far tiles first, so that near ones cover them."""
        theme, middles = easel.theme, self.tiles.mean(axis=1)
        order = np.argsort(space.nearness(middles))
        shares = (middles[order, 2] - self.low[2]) / ((self.high - self.low)[2] or 1)
        for corners, share in zip(
            space.to_pixels(self.tiles[order]).tolist(), shares.tolist(), strict=True
        ):
            easel.painter.setBrush(mixed(theme.card, theme.accent, round(0.06 + 0.4 * share, 2)))
            easel.painter.setPen(mixed(theme.card, theme.accent, round(0.22 + 0.4 * share, 2)))
            easel.painter.drawConvexPolygon([QPointF(x, y) for x, y in corners])

    def _raised(self, points: Floats) -> Floats:
        heights = self.walk.study.landscape.f(points).clip(self.low[2], self.high[2])
        return np.concatenate([points, heights[..., None]], axis=-1)


class Sensitivity(Exhibit[Walk]):
    title = N_("What λ means")

    def __init__(self, walk: Walk, watch: Watch) -> None:
        self.study = study = walk.study
        self.values = optimal_values(study.landscape, study.inequality, watch)
        if not np.isfinite(self.values[:, 1]).any():
            raise NotApplicable(_("There is no minimum in view for any c."))
        if study.optimum is None:
            self.caption = _("For this c, the method finds no minimum in view. Move the slider.")
        elif not study.optimum.on_curve:
            self.caption = _("The constraint is slack: moving it changes nothing, so λ = 0.")
        else:
            self.caption = _(
                "Slide c, and the lowest minimum in view changes at the rate λ = {rate}: "
                "the price of the constraint."
            ).format(rate=significant(study.optimum.multiplier))

    def follow(self, walk: Walk) -> bool:
        return walk.study is self.study

    def draw(self, easel: Easel) -> None:
        theme, optimum, c = easel.theme, self.study.optimum, self.study.c
        axes = Axes.around(easel, self.values)
        axes.draw("c", "min f")
        ends = _finite_segments(axes.to_pixels(self.values))
        with axes.clipped():
            easel.strokes.segments(ends, theme.good, theme.boundary_line, cap=True)
            if optimum:
                offsets = C_RANGE * np.array([-0.5, 0, 0.5])
                line = np.column_stack([c + offsets, optimum.value + optimum.multiplier * offsets])
                tangent = axes.to_pixels(line)
                easel.strokes.dashes([tangent], theme.ink, theme.margin_line, theme.dash)
                easel.dot(tangent[1], theme.ink, 1)
                for each in (tangent, *ends):
                    axes.keep_clear(resampled(each, 3))
                slope = _("slope λ = {rate}").format(rate=significant(optimum.multiplier))
                axes.label(lettering.plain(slope, theme.text, bold=True), tangent[1], theme.ink, 10)


def _finite_segments(line: Floats) -> Floats:
    """The ends of each segment of a polyline, but for those that touch a gap."""
    ends = np.stack([line[:-1], line[1:]], axis=1)
    finite: Floats = ends[np.isfinite(ends).all(axis=(1, 2))]
    return finite
