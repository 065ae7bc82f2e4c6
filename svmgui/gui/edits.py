"""The edits that more than one control offers."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import Floats
from svmgui.gui.document import Document
from svmgui.i18n import _
from svmgui.scene import Scene


def attempt(document: Document, change: Callable[[Scene], Scene], text: str) -> bool:
    """Make the edit, or tell the user why the scene refuses it."""
    try:
        scene = change(document.scene)
    except ValueError as refusal:
        document.notice.emit(str(refusal))
        return False
    document.edit(scene, text)
    return True


def add_point(document: Document, point: ArrayLike, label: int) -> None:
    if attempt(document, lambda scene: scene.added(point, label), _("Add Point")):
        document.select([int(document.scene.ids[-1])])


def reveal(document: Document, points: ArrayLike) -> None:
    """Fit the view if typed points lie outside it."""
    viewport = document.viewport
    if not viewport.sees(viewport.to_pixels(np.array(points))).all():
        document.view_requested.emit(document.scene.fitted_view())


def delete_selection(document: Document) -> None:
    document.edit(document.scene.removed(document.selected_rows), _("Delete"))


def relabel_selection(document: Document, label: int | None = None) -> None:
    """Give the selected points this class, or else each the class after its own."""
    scene, rows = document.scene, document.selected_rows
    labels = (scene.labels[rows] + 1) % len(scene.classes) if label is None else label
    document.edit(scene.relabelled(rows, labels), _("Relabel"))


def clear(document: Document) -> None:
    document.edit(document.scene.removed(np.arange(len(document.scene))), _("Clear"))


def standardise(document: Document) -> None:
    document.edit(document.scene.standardised(), _("Standardise"))


def set_margin(document: Document, *, hard: bool, C: float | None = None) -> None:
    model = replace(document.scene.model, hard=hard, C=C or document.scene.model.C)
    document.edit(document.scene.with_model(model), _("Change Margin"))


def set_kernel(document: Document, name: str) -> None:
    model = replace(document.scene.model, kernel_name=name)
    document.edit(document.scene.with_model(model), _("Change Kernel"))


def tune(document: Document, **settings: float) -> None:
    attempt(document, lambda s: s.with_model(s.model.tuned(**settings)), _("Change Kernel"))


def set_hidden(document: Document, hidden: bool) -> None:
    document.edit(
        replace(document.scene, hidden=hidden), _("Hide answer") if hidden else _("Reveal")
    )


def set_guess(document: Document, ends: Floats | None) -> None:
    if ends is None or (ends[0] != ends[1]).any():
        guess = None if ends is None else (tuple(ends[0].tolist()), tuple(ends[1].tolist()))
        document.edit(replace(document.scene, guess=guess), _("Guess a Line"))


def begin_guess(document: Document) -> None:
    """Hide the answer and lay a line across the view, for the arrow keys to move and turn."""
    view = document.viewport.view
    document.begin_gesture()
    set_hidden(document, True)
    set_guess(document, np.array([[view.x + side * view.width / 4, view.y] for side in (-1, 1)]))
    document.end_gesture()
    document.select(())
    document.canvas_wanted.emit()


def keep_support_vectors(document: Document) -> None:
    """Delete the other training points, with the boundary pinned to show that it stays."""
    classifier, scene = document.frame.classifier, document.scene
    if not (classifier and classifier.status == "optimal" and classifier.scene is scene):
        document.notice.emit(
            _("The answer is hidden.") if scene.hidden else _("There is no solution yet.")
        )
        return
    document.pin(True)
    idle = ~scene.is_test
    idle[classifier.support] = False
    document.edit(scene.removed(idle), _("Keep Only Support Vectors"))
