"""The straight lines that are not the model's: a guess, the perceptron and logistic regression."""

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.gui.canvas.snapshot import Snapshot
from svmgui.gui.plotting.layers import Layer
from svmgui.gui.plotting.markers import CIRCLE, SQUARE, Marker, alarm
from svmgui.teaching.guessing import judge
from svmgui.teaching.projection import has_classes

_WIDEST_GUESS = 1e5  # pixels; a wider margin has no edge anywhere near the screen


def draw_guess(layer: Layer, shot: Snapshot) -> list[Floats]:
    """The user's guess, with its margin and the points that violate it. Gives the lines drawn."""
    scene, theme, viewport = shot.scene, shot.theme, shot.viewport
    if scene.exercise.guess is None or not has_classes(scene):
        return []
    handles, verdict = viewport.to_pixels(np.array(scene.exercise.guess)), judge(scene)
    along = (handles[1] - handles[0]) / (np.hypot(*(handles[1] - handles[0])) or 1)
    middle = handles[0] + along * ((viewport.size / 2 - handles[0]) @ along)
    line = middle + np.outer([-1, 1], along) * viewport.size.sum() / 2
    margins = []
    if verdict and scene.exercise.hidden:
        if 0 < verdict.width * viewport.scale.max() < _WIDEST_GUESS:
            shift = verdict.normal * verdict.width / 2 * viewport.scale * (1, -1)
            margins = [line - shift, line + shift]
            layer.dashes(margins, theme.heat, theme.thin_line, theme.dash)
        layer.markers(alarm(theme, 1.9 * shot.marker_radius), shot.pixels[verdict.violators])
    layer.curves(
        [line], theme.heat, theme.boundary_line if scene.exercise.hidden else theme.margin_line
    )
    if scene.exercise.hidden:
        layer.markers(
            Marker(SQUARE, theme.marker, theme.card, theme.heat, theme.margin_line), handles
        )
    return [line, *margins]


def draw_baselines(layer: Layer, shot: Snapshot) -> list[Floats]:
    """Gives the lines drawn."""
    theme, viewport, baselines = shot.theme, shot.viewport, shot.frame.baselines
    if shot.outdated:
        return []
    drawn = []
    for line, colour in ((baselines.logistic, theme.cold), (baselines.perceptron, theme.heat)):
        if line and (length := np.hypot(*(normal := line.w / viewport.scale * (1, -1)))) > 0:
            normal, distance = normal / length, float(line(viewport.centre)) / length
            if abs(distance) < (reach := viewport.size.sum()):
                middle, along = viewport.size / 2 - distance * normal, normal[::-1] * (1, -1)
                drawn.append(middle + np.outer([-reach, reach], along))
                layer.curves(drawn[-1:], colour, theme.margin_line)
    radius = shot.marker_radius + theme.reach
    mark = Marker(CIRCLE, radius, theme.heat, theme.heat, theme.thin_line, 0.16)
    layer.markers(mark, shot.pixels[shot.mistaken])
    return drawn
