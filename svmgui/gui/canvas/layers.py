"""The layers of the plane, from the shading at the bottom to the labels on top."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from svmgui.core.arrays import Floats, Indices, Mask
from svmgui.dataset import MAX_CLASSES, Split
from svmgui.gui.canvas.annotations import Annotations
from svmgui.gui.canvas.other_lines import draw_baselines, draw_guess
from svmgui.gui.canvas.snapshot import FEW_MARKS, Snapshot
from svmgui.gui.desktop.theme import Theme, mixed
from svmgui.gui.plotting.layers import Layer
from svmgui.gui.plotting.markers import (
    alarm,
    cross,
    halo,
    ring,
    split_marker,
)
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.state.picture import SHADES, Picture
from svmgui.teaching.projection import Line

_DIMMED = 0.25  # the opacity of what is out of date, or belongs to another pair of classes
_BATCHES = 5
_SPLITS = (Split.TEST, Split.VALIDATION, Split.TRAINING, Split.UNLABELLED)  # from the bottom up
_CROWDED_RING = 0.75  # of the weight of a lone ring


def draw_layers(plot: Plot, shot: Snapshot) -> None:
    """In a crowd, lines and highlights go over the points, which would otherwise bury them."""

    def layer(name: str) -> Layer:
        return plot.layer(name, in_pixels=True)

    def draw_lines() -> None:
        _draw_margins(layer("margins"), shot)
        _draw_boundary(layer("boundary"), shot)

    theme, frame, annotations = shot.theme, shot.frame, Annotations(shot)
    if shot.picture and shot.picture.shades is not None:
        _draw_shading(plot, shot, shot.picture)
    plot.add_grid()
    if isinstance(shot.projection, Line):
        _draw_line(layer("line"), shot)
        _draw_curve(layer("boundary"), shot)
    if frame.ghost:
        plot.layer("pinned").curves(frame.ghost, theme.ghost, 3 * theme.boundary_line)
    if shot.scene.exercise.guess:
        annotations.keep_clear(draw_guess(layer("guess"), shot))
    if frame.baselines.run or frame.baselines.logistic:
        annotations.keep_clear(draw_baselines(layer("baselines"), shot))
    if not shot.has_lines_on_top:
        draw_lines()
    if shot.shows("slacks"):
        annotations.draw_slacks(layer("slacks"))
    if not shot.crowded:
        annotations.keep_clear(_draw_highlights(layer("highlights"), shot))
    _draw_rings(layer("rings"), shot, shot.capped)
    _draw_points(layer("points"), shot)
    if shot.has_lines_on_top:
        draw_lines()
    _draw_rings(layer("rings"), shot, ~shot.capped)
    _draw_errors(layer("errors"), shot)
    if shot.crowded:
        annotations.keep_clear(_draw_highlights(layer("highlights"), shot))
    annotations.draw_labels(layer)


def _draw_shading(plot: Plot, shot: Snapshot, picture: Picture) -> None:
    xs, ys = picture.xs, picture.ys
    dx, dy = (float(nodes[-1] - nodes[0]) / (len(nodes) - 1) for nodes in (xs, ys))
    image = plot.image("shading", smooth=True)
    rect = QRectF(xs[0] - dx / 2, ys[0] - dy / 2, dx * len(xs), dy * len(ys))
    image.show_colours(_shading(picture, shot.theme), rect)
    image.setOpacity(_DIMMED if shot.outdated else 1.0)


@lru_cache(maxsize=2)
def _shading(picture: Picture, theme: Theme) -> NDArray[np.uint32]:
    assert picture.shades is not None
    return _shade_colours(theme)[picture.shades]


@lru_cache(maxsize=2)
def _shade_colours(theme: Theme) -> NDArray[np.uint32]:
    shares = np.linspace(0, theme.shading, SHADES).tolist()
    colours = [mixed(theme.card, ink, share).rgb() for ink in theme.classes for share in shares]
    return np.array(colours, np.uint32)


def _level(shot: Snapshot, f: float) -> Floats:
    """The level line at this height, from one side of the view to the other."""
    left, right = shot.viewport.corners[:, 0]
    return shot.viewport.to_pixels(np.array([[left, f], [right, f]]))


def _draw_line(layer: Layer, shot: Snapshot) -> None:
    layer.curves([_level(shot, 0)], shot.theme.muted, shot.theme.thin_line)


def _draw_curve(layer: Layer, shot: Snapshot) -> None:
    """The graph of f, and the levels ±1 that it crosses at the margins."""
    theme, picture, pair = shot.theme, shot.picture, shot.frame.pair
    if not picture:
        return
    layer.setOpacity(_DIMMED if shot.outdated else 1.0)
    for label, y in zip(pair.sides, (-1, 1), strict=True) if pair else ():
        layer.dashes([_level(shot, y)], theme.classes[label], theme.thin_line, theme.dash / 2)
    layer.curves(map(shot.viewport.to_pixels, picture.curve), theme.heat, theme.boundary_line)


def _draw_margins(layer: Layer, shot: Snapshot) -> None:
    theme, picture = shot.theme, shot.picture
    if picture is None:
        return
    layer.setOpacity(_DIMMED if shot.outdated else 1.0)
    layer.fill(map(shot.viewport.to_pixels, picture.tube), theme.classes[0], 0.6 * theme.shading)
    casing = theme.card if shot.has_lines_on_top else ""
    for label, lines in shot.margin_lines.items():
        layer.dashes(lines, theme.classes[label], theme.margin_line, theme.dash, casing)


def _draw_boundary(layer: Layer, shot: Snapshot) -> None:
    """An island is filled with its class's colour and gets a thin shore, unlike any ring."""
    theme, picture = shot.theme, shot.picture
    if picture is None:
        return
    layer.setOpacity(_DIMMED if shot.outdated else 1.0)
    layer.fill(map(shot.viewport.to_pixels, picture.band), theme.ink, 0.12)
    colour, shores, others = theme.warning if shot.frame.iterate else theme.ink, [], []
    for k, pixels in enumerate(shot.boundary_lines):
        if shot.islands[k] and picture.shades is not None:
            label = picture.label_within(picture.boundary[k])
            layer.fill([pixels], theme.classes[label], 1.5 * theme.shading)
            shores.append(pixels)
        else:
            others.append(pixels)
    layer.curves(shores, colour, theme.thin_line)
    layer.curves(others, colour, theme.boundary_line, theme.card if shot.has_lines_on_top else "")


def _draw_points(layer: Layer, shot: Snapshot) -> None:
    scene, pair = shot.scene, shot.frame.pair
    in_pair = [not pair or label in pair.sides for label in range(len(scene.dataset.classes))]
    order = np.argsort(in_pair, kind="stable").tolist()
    # In a crowd the classes take turns, or the one that is drawn last would hide the others.
    batches = _BATCHES if shot.crowded else 1
    for split in _SPLITS:
        rows = np.flatnonzero(shot.visible & scene.dataset.rows_for(split))
        for batch in (rows[k::batches] for k in range(batches) if rows.size):
            labels = shot.labels[batch]
            for label in [-1, *order] if split is Split.UNLABELLED else order:
                opacity = 1.0 if label < 0 or in_pair[label] else _DIMMED
                for radius, own in _by_size(shot, batch[labels == label]):
                    marker = split_marker(shot.theme, split, label, radius)
                    pixels = shot.pixels.take(own, axis=0)
                    layer.markers(marker, pixels, many=shot.many, opacity=opacity)


def _draw_errors(layer: Layer, shot: Snapshot) -> None:
    if (rows := shot.misclassified[shot.visible[shot.misclassified]]).size:
        marker = cross(shot.theme, shot.marker_radius)
        layer.markers(marker, shot.pixels[shot.thinned(rows, 1.5 * marker.radius)], many=shot.many)


def _by_size(shot: Snapshot, rows: Indices) -> list[tuple[float, Indices]]:
    """The rows in groups whose markers have one radius, the largest first."""
    if shot.marker_radii is None:
        return [(shot.marker_radius, rows)]
    radii = shot.marker_radii[rows]
    return [(radius, rows[radii == radius]) for radius in np.unique(radii)[::-1].tolist()]


def _draw_rings(layer: Layer, shot: Snapshot, which: Mask) -> None:
    """Rings of one class and radius are drawn together. Radii are whole half-pixels."""
    rows = np.flatnonzero(which & shot.visible & (shot.ring_radii > 0))
    if rows.size and shot.crowded:
        rows = shot.thinned(rows, 1.5 * float(shot.ring_radii[rows].mean()))
    radii, labels = shot.ring_radii[rows], shot.labels[rows].clip(0)
    boldness = 1.0
    if shot.ring_count > FEW_MARKS or shot.crowded:
        boldness = min(shot.marker_radius / shot.theme.marker, _CROWDED_RING)
    kinds = np.rint(2 * radii).astype(np.intp) * MAX_CLASSES + labels
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        diameter, label = divmod(kind, MAX_CLASSES)
        marker = ring(shot.theme, label, diameter / 2, boldness, capped=bool(shot.capped[rows[0]]))
        layer.markers(marker, shot.pixels[rows[kinds == kind]], many=shot.many)


def _draw_highlights(layer: Layer, shot: Snapshot) -> list[Floats]:
    """Halos behind the selected and hovered points, and behind those that defy separation.

    Gives the lines that it draws between them.
    """
    lines = []
    theme, radius, witnesses = shot.theme, shot.marker_radius, shot.witnesses
    is_linear = shot.scene.model.kernel.linear and shot.projection.is_whole
    if witnesses.size and shot.frame.classifier and is_linear:
        # The two hulls can then be seen to meet.
        for label in np.unique(shot.scene.dataset.target[witnesses]).tolist():
            corners = shot.pixels[witnesses[shot.scene.dataset.target[witnesses] == label]]
            hull = np.vstack([corners, corners[:1]])
            layer.fill([hull], theme.classes[label], 0.12)
            layer.curves([hull], theme.classes[label], theme.margin_line)
            lines.append(hull)
    layer.markers(alarm(theme, radius + theme.reach), shot.pixels[witnesses])
    layer.markers(alarm(theme, 1.7 * radius), shot.pixels[shot.violators], many=shot.many)
    if len(stepped := shot.pixels[shot.stepped]) == 2:
        layer.dashes([stepped], theme.accent, theme.margin_line, theme.dash / 2)
        layer.markers(halo(theme, radius, selected=True), stepped)
        lines.append(stepped)
    for rows, selected in ((shot.selected, True), (shot.hovered, False)):
        for size, own in _by_size(shot, rows[shot.visible[rows]]):
            marker = halo(theme, size, selected=selected)
            layer.markers(marker, shot.pixels[shot.thinned(own, size)], many=shot.many)
    return lines
