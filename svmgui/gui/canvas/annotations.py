"""What explains the picture: slack segments, the margin's width, and names beside points."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from svmgui.core.arrays import Floats, Indices
from svmgui.gui.canvas.snapshot import Snapshot
from svmgui.gui.plotting.labels import LabelPlacer
from svmgui.gui.plotting.layers import Layer
from svmgui.gui.plotting.polylines import distances_to
from svmgui.gui.plotting.text import math_text
from svmgui.numerals import significant
from svmgui.teaching.contours import resampled

_MAX_SLACKS = 60  # more than this would hide the picture, so only chosen points get theirs
_MAX_LABELS = 16
_MAX_OBSTACLES = 300  # points that the margin's arrow keeps clear of; of more, a sample
_LONGEST = 5000  # pixels, which is beyond any screen


class Annotations:
    def __init__(self, shot: Snapshot) -> None:
        self._shot, self._theme = shot, shot.theme
        self._placer = LabelPlacer(shot.viewport)
        normal = shot.projection.normal(shot.solution) if shot.solution else None
        self._normal = None if normal is None else normal * shot.viewport.scale * (1, -1)
        """The step in pixels that raises f by 1, if that is the same everywhere."""

    def draw_slacks(self, layer: Layer) -> None:
        """A dotted segment from each point that has slack to the nearest place on its margin."""
        shot, pair = self._shot, self._shot.frame.pair
        if not shot.projection.is_whole:  # a point's own margin is not on the slice
            return
        rows = self._few_or_chosen(np.flatnonzero((shot.slack > 0) & shot.visible), _MAX_SLACKS)
        if shot.plots_target:
            drops = (shot.signs * shot.slack)[rows, None] * (0, shot.viewport.scale[1])
            self._draw_segments(layer, shot.pixels[rows], shot.pixels[rows] + _limited(drops), 0)
        for label, y in zip(pair.sides, (-1, 1), strict=True) if pair and rows.size else ():
            own = rows[shot.scene.dataset.target[rows] == label]
            starts, margins = shot.pixels[own], shot.margin_lines.get(label)
            if self._normal is not None:
                ends = starts + _limited(y * shot.slack[own, None] * self._normal)
            elif margins:
                vertices = np.concatenate(margins)
                ends = vertices[((starts[:, None] - vertices) ** 2).sum(axis=2).argmin(axis=1)]
            else:
                continue
            self._draw_segments(layer, starts, ends, label)

    def _draw_segments(self, layer: Layer, starts: Floats, ends: Floats, label: int) -> None:
        segments, width = list(np.stack([starts, ends], axis=1)), self._theme.thin_line
        layer.dashes(segments, self._theme.classes[label], width, 2.2 * width)
        self._take_lines(segments)

    def draw_labels(self, layer: Layer) -> None:
        shot = self._shot
        named = self._few_or_chosen(
            np.flatnonzero(shot.visible & (shot.ring_radii > 0)), _MAX_LABELS
        )
        # In an exercise, the points of a small scene all get their numbers.
        most = _MAX_LABELS if shot.scene.exercise.hidden else 0
        chosen = self._few_or_chosen(np.flatnonzero(shot.visible), most)
        numbered = np.setdiff1d(np.union1d(shot.witnesses[:_MAX_LABELS], chosen), named)
        if not (named.size or numbered.size or shot.solution):
            return
        radii = np.maximum(shot.ring_radii, shot.marker_sizes)
        radii[np.intersect1d(numbered, np.append(shot.witnesses, shot.selected))] += (
            self._theme.reach
        )
        self._placer.take_circles(shot.pixels[shot.visible], radii[shot.visible])
        self._take_lines(sum(shot.margin_lines.values(), shot.boundary_lines))
        if shot.picture:
            self._placer.take_lines(map(shot.viewport.to_pixels, shot.picture.curve))
        self._draw_width(layer)
        size = self._theme.math_text + 1
        starred = shot.signs[named] < 0 if shot.plots_target else np.zeros(len(named), dtype=bool)
        for rows, markup in (
            (named[~starred], "α_{{{}}}"),
            (named[starred], "α_{{{}}}^*"),
            (numbered, "{}"),
        ):
            for row in rows:
                text = math_text(markup.format(shot.scene.dataset.ids[row]), size)
                if (spot := self._placer.place(text, shot.pixels[row], radii[row])) is not None:
                    layer.text(text, spot, self._theme.ink, 0.5, shift=(0, -2))

    def _width(self) -> str:
        """That of the margin or of the tube, as an equation."""
        frame = self._shot.frame
        if solution := frame.solution:
            return "" if solution.flat else f"2/‖w‖ = {significant(solution.margin_width)}"
        tube = frame.figures.get("tube_width")
        return f"{tube.symbol} = {significant(cast(float, tube.value))}" if tube else ""

    def _draw_width(self, layer: Layer) -> None:
        """2/‖w‖ beside a double arrow across the margin or, failing that, in a free corner."""
        shot, theme = self._shot, self._theme
        if not (shot.solution and (width := self._width())):
            return
        text = math_text(width, theme.math_text)
        half = np.array([text.width / 2 + 2, 0.6 * text.size])
        for tips in self._arrow_places(self._normal) if self._normal is not None else ():
            outward = (tips[1] - tips[0]) / (np.hypot(*(tips[1] - tips[0])) or 1)
            for tip, direction in ((tips[1], outward), (tips[0], -outward)):
                spot = tip + direction * (np.abs(direction) @ half + 8)
                if self._placer.claim(spot, half):
                    self._draw_arrow(layer, tips)
                    layer.text(text, spot, theme.muted, 0.5)
                    return
        near, size = half + theme.gap, shot.viewport.size
        corners = np.where([[0, 0], [1, 0], [0, 1], [1, 1]], size - near, near)
        corner = next((spot for spot in corners if self._placer.claim(spot, half)), corners[0])
        layer.text(text, corner, theme.muted, 0.5)

    def _arrow_places(self, normal: Floats) -> Iterator[Floats]:
        """The two tips of each arrow that is in view and clear of the points, topmost first."""
        shot, theme = self._shot, self._theme
        places = resampled(max(shot.boundary_lines, key=len, default=np.zeros((1, 2))), 20)
        upright = abs(normal[0]) > abs(normal[1]) / 2
        places = places[np.argsort(places[:, 1] if upright else -places[:, 0], kind="stable")]
        arrows = places[:, None] + np.array([[-1], [1]]) * normal
        obstacles = shot.pixels[shot.visible][:: 1 + len(shot.scene) // _MAX_OBSTACLES]
        for tips in arrows[shot.viewport.sees(arrows, -2 * theme.text).all(axis=1)]:
            if distances_to(obstacles, tips).min(initial=np.inf) >= theme.marker + theme.ring:
                yield tips

    def _draw_arrow(self, layer: Layer, tips: Floats) -> None:
        for tip in tips:
            layer.arrow(tips.mean(axis=0), tip, self._theme.muted, self._theme.thin_line)
        self._take_lines([tips])

    def _few_or_chosen(self, rows: Indices, most: int) -> Indices:
        """All of `rows` if they are few, else those that the user points at."""
        if len(rows) <= most:
            return rows
        selected = self._shot.selected if len(self._shot.selected) <= _MAX_LABELS else rows[:0]
        chosen = np.zeros(len(self._shot.scene), dtype=bool)
        chosen[selected] = chosen[self._shot.hovered] = True
        return np.extract(chosen[rows], rows)

    def _take_lines(self, lines: list[Floats]) -> None:
        """A contour's own vertices are close enough together. A lone segment needs more."""
        dense = [line if len(line) > 2 else resampled(line, 3) for line in lines]
        self._placer.take_points(np.concatenate([np.empty((0, 2)), *dense]))


def _limited(steps: Floats) -> Floats:
    """The same directions, cut off well beyond any screen."""
    lengths = np.hypot(*steps.T)[:, None]
    limited: Floats = steps * (_LONGEST / np.maximum(lengths, _LONGEST))
    return limited
