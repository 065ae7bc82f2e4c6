"""Draws what lies in the plane: shading, lines, points, rings and their labels."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from svmgui.core.arrays import Mask
from svmgui.gui.canvas.annotations import Annotations
from svmgui.gui.canvas.axes import draw_grid
from svmgui.gui.canvas.guess import draw_guess
from svmgui.gui.canvas.sight import Sight
from svmgui.gui.drawing.markers import alarm, halo, marker, ring
from svmgui.gui.drawing.strokes import Strokes, path_of
from svmgui.gui.frame import SHADES, Picture
from svmgui.gui.theme import Theme, faded, mixed
from svmgui.scene import MAX_CLASSES

_DIMMED = 0.25
_COATS = 5


def draw_plot(strokes: Strokes, sight: Sight) -> None:
    """The painter's origin is the top left corner of the viewport."""
    painter, picture = strokes.painter, sight.frame.picture
    painter.setOpacity(_DIMMED if sight.outdated else 1.0)
    if picture:
        _draw_shading(painter, sight, picture)
    painter.setOpacity(1.0)
    draw_grid(strokes, sight)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    ghost = map(sight.viewport.to_pixels, sight.frame.ghost)
    strokes.curves(ghost, sight.theme.ghost, 3 * sight.theme.boundary_line)
    draw_guess(strokes, sight)
    if picture and not sight.crowded:
        _draw_lines(strokes, sight, picture)
    annotations = Annotations(strokes, sight)
    annotations.draw_slacks()
    if not sight.crowded:
        _draw_highlights(strokes, sight)
    _draw_rings(strokes, sight, sight.capped)
    _draw_markers(strokes, sight)
    if picture and sight.crowded:  # where the points would bury them
        _draw_lines(strokes, sight, picture)
    _draw_rings(strokes, sight, ~sight.capped)
    if sight.crowded:
        _draw_highlights(strokes, sight)
    annotations.draw_labels()


def _draw_shading(painter: QPainter, sight: Sight, picture: Picture) -> None:
    xs, ys = picture.xs, picture.ys
    half = (xs[1] - xs[0]) / 2
    corners = np.array([[xs[0] - half, ys[-1] + half], [xs[-1] + half, ys[0] - half]])
    top_left, bottom_right = (QPointF(*xy) for xy in sight.viewport.to_pixels(corners).tolist())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(QRectF(top_left, bottom_right), _shading_image(picture, sight.theme))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)


@lru_cache(maxsize=2)
def _shading_image(picture: Picture, theme: Theme) -> QImage:
    height, width = picture.shades.shape
    pixels = _shade_colours(theme)[picture.shades]
    return QImage(pixels.data, width, height, QImage.Format.Format_RGB32).copy()


@lru_cache(maxsize=2)
def _shade_colours(theme: Theme) -> np.typing.NDArray[np.uint32]:
    shares = np.linspace(0, theme.shading, SHADES).tolist()
    colours = [mixed(theme.card, ink, share).rgb() for ink in theme.classes for share in shares]
    return np.array(colours, np.uint32)


def _draw_lines(strokes: Strokes, sight: Sight, picture: Picture) -> None:
    theme, to_pixels = sight.theme, sight.viewport.to_pixels
    strokes.painter.setOpacity(_DIMMED if sight.outdated else 1.0)
    if picture.band:
        strokes.painter.fillPath(path_of(map(to_pixels, picture.band)), faded(theme.ink, 0.12))
    casing = theme.card if sight.crowded else ""
    for label, lines in sight.margin_lines.items():
        strokes.dashes(lines, theme.classes[label], theme.margin_line, theme.dash, casing)
    colour = theme.warning if sight.frame.iterate else theme.ink
    strokes.curves(sight.boundary_lines, colour, theme.boundary_line, casing)
    strokes.painter.setOpacity(1.0)


def _draw_markers(strokes: Strokes, sight: Sight) -> None:
    scene, pair = sight.scene, sight.frame.pair
    in_focus = [not pair or label in pair.sides for label in range(len(scene.classes))]
    order = np.argsort(in_focus, kind="stable").tolist()
    for hollow in (True, False):
        rows = np.flatnonzero(sight.visible & (scene.is_test == hollow))
        # A crowd is laid in several coats, or the class drawn last would hide the others.
        for coat in range(coats := _COATS if sight.crowded else 1):
            pixels, labels = sight.pixels[rows[coat::coats]], scene.labels[rows[coat::coats]]
            for label in order:
                strokes.painter.setOpacity(1.0 if in_focus[label] else _DIMMED)
                stamp = marker(sight.theme, label, sight.marker_radius, hollow=hollow)
                strokes.stamps(stamp, pixels[labels == label], as_sprites=sight.many)
    strokes.painter.setOpacity(1.0)


def _draw_rings(strokes: Strokes, sight: Sight, which: Mask) -> None:
    rows = np.flatnonzero(which & sight.visible & (sight.ring_radii > 0))
    radii, labels = sight.ring_radii[rows], sight.scene.labels[rows]
    weight = sight.marker_radius / sight.theme.marker
    kinds = np.rint(2 * radii).astype(np.intp) * MAX_CLASSES + labels
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        doubled, label = divmod(kind, MAX_CLASSES)
        stamp = ring(sight.theme, label, doubled / 2, weight, capped=bool(sight.capped[rows[0]]))
        strokes.stamps(stamp, sight.pixels[rows[kinds == kind]], as_sprites=sight.many)


def _draw_highlights(strokes: Strokes, sight: Sight) -> None:
    """Halos behind the selected and hovered points, and behind those that defy separation."""
    theme, radius = sight.theme, sight.marker_radius
    for label in np.unique(sight.scene.labels[sight.witnesses]).tolist():
        corners = sight.pixels[sight.witnesses[sight.scene.labels[sight.witnesses] == label]]
        if sight.scene.model.kernel_name == "linear":
            closed = np.vstack([corners, corners[:1]])
            strokes.painter.fillPath(path_of([closed]), faded(theme.classes[label], 0.12))
            strokes.curves([closed], theme.classes[label], theme.margin_line)
    strokes.stamps(alarm(theme, radius + theme.reach), sight.pixels[sight.witnesses])
    strokes.stamps(alarm(theme, 1.7 * radius), sight.pixels[sight.violators])
    if len(sight.stepped) == 2:
        strokes.dashes(
            [sight.pixels[sight.stepped]], theme.accent, theme.margin_line, theme.dash / 2
        )
        strokes.stamps(halo(theme, radius, selected=True), sight.pixels[sight.stepped])
    for rows, selected in ((sight.selected, True), (sight.hovered, False)):
        stamp = halo(theme, radius, selected=selected)
        strokes.stamps(stamp, sight.pixels[rows[sight.visible[rows]]])
