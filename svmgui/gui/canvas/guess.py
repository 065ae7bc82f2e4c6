"""Draws the line that the user has guessed, with its margin and the points that violate it."""

import numpy as np

from svmgui.gui.canvas.sight import Sight
from svmgui.gui.drawing.markers import Stamp, alarm
from svmgui.gui.drawing.strokes import Strokes
from svmgui.teaching.guessing import judge


def draw_guess(strokes: Strokes, sight: Sight) -> None:
    scene, theme, viewport = sight.scene, sight.theme, sight.viewport
    if scene.guess is None:
        return
    handles, verdict = viewport.to_pixels(np.array(scene.guess)), judge(scene)
    along = (handles[1] - handles[0]) / (np.hypot(*(handles[1] - handles[0])) or 1)
    size = np.array([viewport.width, viewport.height])
    middle = handles[0] + along * ((size / 2 - handles[0]) @ along)
    line = middle + np.outer([-1, 1], along) * size.sum() / 2
    if verdict and scene.hidden:
        if 0 < verdict.width * viewport.scale < 1e5:
            shift = verdict.normal * (1, -1) * verdict.width / 2 * viewport.scale
            strokes.dashes([line - shift, line + shift], theme.heat, theme.thin_line, theme.dash)
        strokes.stamps(alarm(theme, 1.9 * sight.marker_radius), sight.pixels[verdict.violators])
    strokes.curves([line], theme.heat, theme.boundary_line if scene.hidden else theme.margin_line)
    if scene.hidden:
        strokes.stamps(Stamp(2, theme.marker, theme.card, theme.heat, theme.margin_line), handles)
