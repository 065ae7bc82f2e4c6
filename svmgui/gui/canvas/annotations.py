"""What explains the picture: slack segments, the margin's width, and names beside points."""

from collections.abc import Iterator

import numpy as np

from svmgui.core.arrays import Floats, Indices
from svmgui.gui.canvas.sight import Sight
from svmgui.gui.drawing import lettering
from svmgui.gui.drawing.labels import Room
from svmgui.gui.drawing.strokes import Strokes
from svmgui.numerals import significant
from svmgui.teaching.contours import resampled

_MAX_SLACKS = 60  # more than this would hide the picture, so only chosen points get theirs
_MAX_LABELS = 16


class Annotations:
    def __init__(self, strokes: Strokes, sight: Sight) -> None:
        self._strokes, self._sight, self._theme = strokes, sight, sight.theme
        self._room = Room(sight.viewport)
        solution = sight.solution
        self._normal: Floats | None = None
        """For a linear model, the step in pixels that raises f by 1."""
        if solution and solution.w is not None and solution.w.any():
            self._normal = solution.w / (solution.w @ solution.w) * sight.viewport.scale * (1, -1)

    def draw_slacks(self) -> None:
        """A dotted segment from each point that has slack to the nearest place on its margin."""
        sight, pair = self._sight, self._sight.frame.pair
        rows = self._few_or_chosen(np.flatnonzero((sight.slack > 0) & sight.visible), _MAX_SLACKS)
        for label, y in zip(pair.sides, (-1, 1), strict=True) if pair and rows.size else ():
            own = rows[sight.scene.labels[rows] == label]
            starts, margins = sight.pixels[own], sight.margin_lines.get(label)
            if self._normal is not None:
                ends = starts + _limited(y * sight.slack[own, None] * self._normal)
            elif margins:
                vertices = np.concatenate(margins)
                ends = vertices[((starts[:, None] - vertices) ** 2).sum(axis=2).argmin(axis=1)]
            else:
                continue
            segments = list(np.stack([starts, ends], axis=1))
            width = self._theme.thin_line
            self._strokes.dashes(segments, self._theme.classes[label], width, 2.2 * width)
            self._take_lines(segments)

    def draw_labels(self) -> None:
        sight = self._sight
        named = self._few_or_chosen(
            np.flatnonzero(sight.visible & (sight.ring_radii > 0)), _MAX_LABELS
        )
        chosen = self._few_or_chosen(
            np.flatnonzero(sight.visible), _MAX_LABELS * sight.scene.hidden
        )
        numbered = np.setdiff1d(np.union1d(sight.witnesses[:_MAX_LABELS], chosen), named)
        if not (named.size or numbered.size or sight.solution):
            return
        radii = np.maximum(sight.ring_radii, sight.marker_radius)
        radii[np.intersect1d(numbered, np.append(sight.witnesses, sight.selected))] += (
            self._theme.reach
        )
        self._room.take_circles(sight.pixels[sight.visible], radii[sight.visible])
        self._take_lines(sum(sight.margin_lines.values(), sight.boundary_lines))
        self._draw_width()
        size = self._theme.math_text + 1
        for rows, markup in ((named, "α_{{{}}}"), (numbered, "{}")):
            for row in rows:
                text = lettering.math(markup.format(sight.scene.ids[row]), size)
                if (spot := self._room.place(text, sight.pixels[row], radii[row])) is not None:
                    text.draw(self._strokes.painter, spot[0], spot[1] - 2, self._theme.ink, 0.5)

    def _draw_width(self) -> None:
        """2/‖w‖ beside a double arrow across the margin or, failing that, in a free corner."""
        sight, theme = self._sight, self._theme
        if not sight.solution or sight.solution.flat:
            return
        width = f"2/‖w‖ = {significant(sight.solution.margin_width)}"
        text = lettering.math(width, theme.math_text)
        half = np.array([text.width / 2 + 2, 0.6 * text.size])
        for tips in self._arrow_places(self._normal) if self._normal is not None else ():
            outward = (tips[1] - tips[0]) / (np.hypot(*(tips[1] - tips[0])) or 1)
            for tip, direction in ((tips[1], outward), (tips[0], -outward)):
                spot = tip + direction * (np.abs(direction) @ half + 8)
                if self._room.claim(spot, half):
                    self._draw_arrow(tips)
                    text.draw(self._strokes.painter, spot[0], spot[1], theme.muted, 0.5)
                    return
        near, size = half + theme.gap, np.array([sight.viewport.width, sight.viewport.height])
        corners = np.where([[0, 0], [1, 0], [0, 1], [1, 1]], size - near, near)
        x, y = next((spot for spot in corners if self._room.claim(spot, half)), corners[0])
        text.draw(self._strokes.painter, x, y, theme.muted, 0.5)

    def _arrow_places(self, normal: Floats) -> Iterator[Floats]:
        """The two tips of each arrow that is in view and clear of the points, topmost first."""
        sight, theme = self._sight, self._theme
        places = resampled(max(sight.boundary_lines, key=len, default=np.zeros((1, 2))), 20)
        upright = abs(normal[0]) > abs(normal[1]) / 2
        places = places[np.argsort(places[:, 1] if upright else -places[:, 0], kind="stable")]
        arrows = places[:, None] + np.array([[-1], [1]]) * normal
        obstacles = sight.pixels[sight.visible][:: 1 + len(sight.scene) // 300]
        for tips in arrows[sight.viewport.sees(arrows, -2 * theme.text).all(axis=1)]:
            if _distance(obstacles, tips) >= theme.marker + theme.ring:
                yield tips

    def _draw_arrow(self, tips: Floats) -> None:
        for tip in tips:
            self._strokes.arrow(tips.mean(axis=0), tip, self._theme.muted, self._theme.thin_line)
        self._take_lines([tips])

    def _few_or_chosen(self, rows: Indices, most: int) -> Indices:
        """All of `rows` if they are few, else those that the user points at."""
        if len(rows) <= most:
            return rows
        selected = self._sight.selected if len(self._sight.selected) <= _MAX_LABELS else rows[:0]
        chosen = np.zeros(len(self._sight.scene), dtype=bool)
        chosen[selected] = chosen[self._sight.hovered] = True
        return np.extract(chosen[rows], rows)

    def _take_lines(self, lines: list[Floats]) -> None:
        """A contour's own vertices are close enough together. A lone segment needs more."""
        dense = [line if len(line) > 2 else resampled(line, 3) for line in lines]
        self._room.take_points(np.concatenate([np.empty((0, 2)), *dense]))


def _limited(steps: Floats) -> Floats:
    """The same directions, cut off well beyond any screen."""
    lengths = np.hypot(*steps.T)[:, None]
    limited: Floats = steps * (5000 / np.maximum(lengths, 5000))
    return limited


def _distance(points: Floats, segment: Floats) -> float:
    """From the segment to the nearest of the points."""
    along = segment[1] - segment[0]
    share = np.clip((points - segment[0]) @ along / (along @ along or 1), 0, 1)
    return float(np.hypot(*(points - segment[0] - share[:, None] * along).T).min(initial=np.inf))
