"""The edits that more than one control offers. Points are in the user's units."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import Floats, Indices
from svmgui.dataset import Dataset
from svmgui.gui.state.comparing import applied_to, comparing, scene_of
from svmgui.gui.state.session import Session
from svmgui.i18n import _
from svmgui.models.model import Model
from svmgui.scene import Scene
from svmgui.teaching.presentation import Tool, kind_of
from svmgui.teaching.projection import Slice


def attempt(session: Session, change: Callable[[Scene], Scene], text: str) -> bool:
    """Make the edit, or tell the user why the scene refuses it."""
    try:
        scene = change(session.scene)
    except ValueError as refusal:
        session.notify(str(refusal))
        return False
    session.document.edit(scene, text)
    return True


def change_points(session: Session, change: Callable[[Dataset], Dataset], text: str) -> bool:
    return attempt(session, lambda scene: scene.with_dataset(change(scene.dataset)), text)


# Points


def add_point(session: Session, point: ArrayLike, label: int) -> None:
    if change_points(session, lambda dataset: dataset.added(point, label), _("Add Point")):
        session.view.select([int(session.scene.dataset.ids[-1])])


def move(session: Session, rows: Indices, points: Floats) -> None:
    change_points(session, lambda dataset: dataset.moved(rows, points), _("Move"))


def reweight(session: Session, rows: Indices, weights: ArrayLike) -> None:
    change_points(session, lambda dataset: dataset.reweighted(rows, weights), _("Change Weight"))


def reveal(session: Session, points: ArrayLike) -> None:
    """Fit the view if typed points lie outside it."""
    viewport, projection = session.view.viewport, session.view.projection
    if not isinstance(projection, Slice):
        return
    with np.errstate(over="ignore", invalid="ignore"):
        scaled = projection.scaled(np.array(points, dtype=float))
        pixels = viewport.to_pixels(projection.place(scaled))
    if not viewport.sees(pixels).all():
        session.view.fit_range()


def delete_selection(session: Session) -> None:
    rows = session.view.selected_rows
    change_points(session, lambda dataset: dataset.removed(rows), _("Delete"))


def relabel_selection(session: Session, label: int | None = None) -> None:
    """Give the selected points this class, or else each the class after its own."""
    old, rows = session.scene.dataset, session.view.selected_rows
    labels = (old.target[rows] + 1) % len(old.classes) if label is None else label
    change_points(session, lambda dataset: dataset.relabelled(rows, labels), _("Relabel"))


def clear(session: Session) -> None:
    change_points(session, lambda dataset: dataset.removed(np.arange(len(dataset))), _("Clear"))


def keep_support_vectors(session: Session) -> None:
    """Delete the other training points, with the boundary pinned to show that it stays."""
    frame, scene = session.frame, session.scene
    if not (frame.fit and frame.fit.status == "optimal" and frame.scene is scene):
        hidden = scene.exercise.hidden
        session.notify(_("The answer is hidden.") if hidden else _("There is no solution yet."))
        return
    session.pin(True)
    others = scene.dataset.is_training.copy()
    others[frame.fit.support] = False
    change_points(session, lambda dataset: dataset.removed(others), _("Keep Only Support Vectors"))


# The model


def standardise(session: Session, on: bool) -> None:
    attempt(session, lambda scene: scene.standardised(on), _("Standardise"))


def change_model(session: Session, which: int, change: Callable[[Model], Model], text: str) -> bool:
    """`which` is 0 for the only model or model A, and 1 for model B."""
    return attempt(session, applied_to(which, lambda s: s.with_model(change(s.model))), text)


def set_svm(session: Session, name: str, which: int = 0) -> None:
    change_model(session, which, lambda model: model.with_svm(name), _("Change Model"))


def set_kernel(session: Session, name: str, which: int = 0) -> None:
    change_model(session, which, lambda model: model.with_kernel(name), _("Change Kernel"))


def tune(session: Session, which: int = 0, /, **values: float) -> None:
    """Change parameters of the SVM or of its kernel."""
    of_kernel = values.keys() <= scene_of(session.scene, which).model.kernel.parameters().keys()
    text = _("Change Kernel") if of_kernel else _("Change Margin")
    change_model(session, which, lambda model: model.tuned(**values), text)


def set_target(session: Session, column: int) -> None:
    attempt(session, lambda scene: scene.with_response(column), _("Change Target"))


def compare(session: Session, on: bool) -> None:
    attempt(session, lambda scene: comparing(scene, on), _("Compare Two Models"))


# Exercises


def set_hidden(session: Session, hidden: bool) -> None:
    text = _("Hide answer") if hidden else _("Reveal")
    session.document.edit(session.scene.with_hidden(hidden), text)


def set_guess(session: Session, ends: Floats | None) -> None:
    """`ends` are in the model's coordinates."""
    if ends is None or (ends[0] != ends[1]).any():
        guess = None if ends is None else (tuple(ends[0].tolist()), tuple(ends[1].tolist()))
        session.document.edit(session.scene.with_guess(guess), _("Guess a Line"))


def can_guess(session: Session) -> bool:
    """A line is a boundary only in the plane."""
    scene = session.scene
    is_offered = not kind_of(scene.model.svm.name).unavailable_reason(Tool.GUESSING)
    return is_offered and len(scene.dataset.features) == 2


def begin_guess(session: Session) -> None:
    """Hide the answer and lay a line across the view, for the arrow keys to move and turn."""
    view = session.view.viewport.view
    session.document.begin_gesture()
    set_hidden(session, True)
    set_guess(session, np.array([[view.x + side * view.width / 4, view.y] for side in (-1, 1)]))
    session.document.end_gesture()
    session.view.select(())
