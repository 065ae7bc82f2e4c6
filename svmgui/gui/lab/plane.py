"""The map: contours of f, the constraint, and the two gradients at the walker."""

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.problem import Watch
from svmgui.gui.drawing import lettering
from svmgui.gui.drawing.axes import Axes
from svmgui.gui.drawing.easel import Easel
from svmgui.gui.stage import Exhibit
from svmgui.gui.theme import Theme
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching.contours import resampled
from svmgui.teaching.lagrange.landscape import Kind, Stationary
from svmgui.teaching.lagrange.study import Study
from svmgui.teaching.lagrange.walk import Walk

_KINDS = {Kind.MINIMUM: N_("minimum"), Kind.MAXIMUM: N_("maximum"), Kind.NEITHER: N_("neither")}
_MAX_NAMED = 8


def colour_of(point: Stationary, study: Study, theme: Theme) -> str:
    if point.kind is Kind.NEITHER or not study.allows(point):
        return theme.muted
    return theme.good if point.kind is Kind.MINIMUM else theme.heat


class Plane(Exhibit[Walk]):
    title = N_("Map")

    def __init__(self, walk: Walk, watch: Watch) -> None:
        self.walk, self.caption = walk, walk.explanation()
        study, land = walk.study, walk.study.landscape
        self.bands = [land.f_above(level) for level in land.levels]
        self.contours = [line for level in land.levels for line in land.f_contours(level)]
        self.region = land.g_above(study.c) if study.inequality else []

    def follow(self, walk: Walk) -> bool:
        if same := walk.study is self.walk.study:
            self.walk, self.caption = walk, walk.explanation()
        return same

    def draw(self, easel: Easel) -> None:
        theme, study, land = easel.theme, self.walk.study, self.walk.study.landscape
        axes = Axes(easel, land.grid[0, 0], land.grid[-1, -1]).equalised(by_shrinking=True)
        easel.locate = axes.from_pixels
        axes.draw("x", "y")
        key = [(theme.accent, _("f, darker where higher")), (theme.classes[1], _("the constraint"))]
        easel.key(key, axes.area.left() + theme.gap, axes.area.top() - theme.text)
        curves = list(map(axes.to_pixels, study.curves))
        with axes.clipped():
            for band in self.bands:
                easel.fill(list(map(axes.to_pixels, band)), theme.accent, 0.02)
            easel.painter.setOpacity(0.35)
            easel.strokes.curves(map(axes.to_pixels, self.contours), theme.accent, 1)
            easel.painter.setOpacity(1)
            easel.fill(list(map(axes.to_pixels, self.region)), theme.classes[1], 0.22)
            easel.strokes.curves(curves, theme.classes[1], theme.boundary_line)
            for curve in curves:
                axes.keep_clear(resampled(curve, 3))
            if (foot := self.walk.foot) is not None:
                self._draw_walker(easel, axes, foot)
            self._draw_special_points(easel, axes)

    def _draw_walker(self, easel: Easel, axes: Axes, foot: Floats) -> None:
        theme, land, at = easel.theme, self.walk.study.landscape, axes.to_pixels(foot)
        (height, df), dg = land.f.with_gradient(foot), land.g.with_gradient(foot)[1]
        if np.isfinite([height, *df, *dg]).all():
            own = map(axes.to_pixels, land.f_contours(float(height)))
            easel.strokes.curves(own, theme.accent, theme.thin_line)
            # One scale for both, so that λ is the ratio of their lengths where they line up.
            scale = 0.24 * axes.area.height() / (max(np.hypot(*df), np.hypot(*dg)) or 1)
            along = df - dg * (df @ dg) / (dg @ dg) if dg.any() else 0 * df
            tip_f, tip_g, tip_along = at + scale * np.array([df, dg, along]) * (1, -1)
            if np.hypot(*(tip_along - at)) > 1:
                easel.strokes.dashes([np.array([tip_f, tip_along])], theme.muted, 1, 3)
            arrows = [
                (tip_g, theme.classes[1], 1.4),
                (tip_f, theme.accent, 0.9),
                (tip_along, theme.warning, 1.2),
            ]
            for tip, colour, width in arrows:
                easel.strokes.arrow(at, tip, colour, width * theme.boundary_line)
                axes.keep_clear(resampled(np.array([at, tip]), 3))
            names: tuple[str | lettering.Lettering, ...] = (
                "∇g",
                "∇f",
                lettering.plain(_("∇f along the path"), theme.text),
            )
            for (tip, colour, _width), name in zip(arrows, names, strict=True):
                if np.hypot(*(tip - at)) > theme.marker:
                    axes.label(name, tip, colour)
        easel.dot(at, theme.ink, 1.1)

    def _draw_special_points(self, easel: Easel, axes: Axes) -> None:
        theme, study = easel.theme, self.walk.study
        for point in study.stationary:
            at, colour = axes.to_pixels(point.point), colour_of(point, study, theme)
            easel.dot(at, colour, hollow=not study.allows(point))
            if len(study.stationary) <= _MAX_NAMED or point is study.optimum:
                kind = _(_KINDS[point.kind]) if study.allows(point) else _("ruled out")
                text = f"{kind}, λ = {significant(point.multiplier)}"
                axes.label(
                    lettering.plain(text, theme.text, bold=point is study.optimum), at, colour, 3
                )
        for k, place in enumerate(study.landscape.singular(study.c)):
            easel.dot(at := axes.to_pixels(place), theme.warning, hollow=True)
            if k == 0:
                axes.label("∇g = 0", at, theme.warning, 8)
