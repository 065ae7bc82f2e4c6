"""What explains the picture: slack segments, the margin's width, and names beside points."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import cast

import numpy as np

from svmgui.core.arrays import Floats, Indices
from svmgui.gui.canvas.snapshot import FEW_MARKS, Snapshot
from svmgui.gui.plotting.labels import LabelPlacer
from svmgui.gui.plotting.layers import Layer
from svmgui.gui.plotting.polylines import distances_to
from svmgui.gui.plotting.text import Text, math_text, plain_text
from svmgui.i18n import _
from svmgui.numerals import significant
from svmgui.teaching.contours import resampled

_MAX_UPRIGHT_SLACKS = 60  # those of a regression are short and never cross, so more can be shown
_MAX_OBSTACLES = 300  # points that the margin's arrow keeps clear of; of more, a sample
_LONGEST = 5000  # pixels, which is beyond any screen


class Annotations:
    def __init__(self, shot: Snapshot) -> None:
        self._shot, self._theme = shot, shot.theme
        self._placer = LabelPlacer(shot.viewport)
        normal = shot.projection.normal(shot.solution) if shot.solution else None
        self._normal = None if normal is None else normal * shot.viewport.scale * (1, -1)
        """The step in pixels that raises f by 1, if that is the same everywhere."""

    def keep_clear(self, lines: list[Floats]) -> None:
        """No label will cover these polylines, which are in pixels."""
        self._placer.take_lines(lines)

    def draw_slacks(self, layer: Layer) -> None:
        """A dotted segment from each point that has slack to the nearest place on its margin."""
        shot, pair = self._shot, self._shot.frame.pair
        if not shot.projection.is_whole:  # a point's own margin is not on the slice
            return
        most = _MAX_UPRIGHT_SLACKS if shot.plots_target else FEW_MARKS
        rows = self._few_or_chosen(np.flatnonzero((shot.slack > 0) & shot.visible), most)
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
        if len(starts):
            segments, width = np.stack([starts, ends], axis=1), self._theme.thin_line
            layer.dashes(list(segments), self._theme.classes[label], width, 2.2 * width)
            self._placer.take_segments(segments)

    def draw_labels(self, layer: Callable[[str], Layer]) -> None:
        """The margin's width, the names of the multipliers and the numbers of points."""
        shot, theme = self._shot, self._theme
        named, numbered = self._labelled_rows()
        if not (named.size or numbered.size or shot.solution):
            return
        radii = np.maximum(shot.ring_radii, shot.marker_sizes)
        radii[np.intersect1d(numbered, np.append(shot.witnesses, shot.selected))] += theme.reach
        self._placer.take_circles(shot.pixels.compress(shot.visible, axis=0), radii[shot.visible])
        # A contour's own vertices are close enough together.
        margins = shot.margin_lines.values() if shot.shows("margins") else []
        vertices = [np.empty((0, 2)), *chain(shot.boundary_lines, *margins)]
        self._placer.take_points(np.concatenate(vertices))
        if shot.picture:
            self._placer.take_lines(map(shot.viewport.to_pixels, shot.picture.curve))
        if shot.shows("width"):
            self._draw_width(layer("width"))

        def write(name: str, texts: dict[int, str], leeways: tuple[int, ...]) -> None:
            marks = layer(name)
            for row, markup in texts.items():
                text = math_text(markup, theme.math_text + 1)
                for leeway in leeways:
                    spot = self._placer.place(text, shot.pixels[row], radii[row] + leeway)
                    if spot is not None:
                        marks.text(text, spot, theme.ink, 0.5, shift=(0, -2))
                        break

        ids = shot.scene.dataset.ids
        stars = {row: "^*" for row in named if shot.plots_target and shot.signs[row] < 0}
        write("labels", {row: f"α_{{{ids[row]}}}{stars.get(row, '')}" for row in named}, (0,))
        # A proof or an exercise refers to the numbers, so they move further off before they go.
        write("numbers", {row: str(ids[row]) for row in numbered}, (0, theme.icon))

    def _labelled_rows(self) -> tuple[Indices, Indices]:
        """Those that get the name of their α, and those that get only their number."""
        shot = self._shot
        has_names = shot.shows("labels") and not shot.scene.exercise.hidden
        supporting = shot.visible & (shot.shares > 0) & has_names
        named = self._few_or_chosen(np.flatnonzero(supporting), FEW_MARKS)
        if not shot.shows("numbers"):
            return named, named[:0]
        # Where no α is named, the points of a small scene all get their numbers.
        chosen = self._few_or_chosen(np.flatnonzero(shot.visible), 0 if has_names else FEW_MARKS)
        return named, np.setdiff1d(np.append(shot.witnesses[:FEW_MARKS], chosen), named)

    def _width(self) -> str:
        """That of the margin or of the tube, as an equation."""
        frame = self._shot.frame
        if solution := frame.solution:
            return "" if solution.flat else f"2/‖𝐰‖ = {significant(solution.margin_width)}"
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
        if shot.frame.solution and not shot.scene.model.kernel.linear:
            self._draw_in_corner(layer, [text, plain_text(_("in feature space"), theme.small_text)])
        else:
            self._draw_in_corner(layer, [text])

    def _draw_in_corner(self, layer: Layer, lines: list[Text]) -> None:
        theme, pitch = self._theme, 1.2 * lines[0].size
        half = np.array([max(line.width for line in lines) / 2 + 2, pitch * len(lines) / 2])
        near, size = half + theme.gap / 2, self._shot.viewport.size
        corners = np.where([[0, 0], [1, 0], [0, 1], [1, 1]], size - near, near)
        corner = next((spot for spot in corners if self._placer.claim(spot, half)), None)
        if corner is None:  # so it must cover some points
            corner = corners[0]
            box = corner + half * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
            layer.fill([box], theme.card, 0.8)
            self._placer.take_box(corner, half)
        for k, line in enumerate(lines):
            layer.text(line, corner, theme.muted, 0.5, shift=(0, pitch * (k + 0.5) - half[1]))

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
        self._placer.take_segments(tips[None])

    def _few_or_chosen(self, rows: Indices, most: int) -> Indices:
        """All of `rows` if they are few, else those that the user points at."""
        if len(rows) <= most:
            return rows
        selected = self._shot.selected if len(self._shot.selected) <= FEW_MARKS else rows[:0]
        chosen = np.zeros(len(self._shot.scene), dtype=bool)
        chosen[selected] = chosen[self._shot.hovered] = True
        return np.extract(chosen[rows], rows)


def _limited(steps: Floats) -> Floats:
    """The same directions, cut off well beyond any screen."""
    lengths = np.hypot(*steps.T)[:, None]
    limited: Floats = steps * (_LONGEST / np.maximum(lengths, _LONGEST))
    return limited
