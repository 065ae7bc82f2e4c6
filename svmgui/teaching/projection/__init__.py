"""How a scene with any number of features is brought into the plane of the canvas.

A *place* is a position in that plane. Its *reading* is the pair of numbers that the axes show
there, which for a feature is in the user's units.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmgui.dataset import Dataset
from svmgui.i18n import N_
from svmgui.models.dual import Task
from svmgui.scene import Scene
from svmgui.teaching.projection.along_f import AlongF, Margin, Predicted
from svmgui.teaching.projection.base import Components, Features, Graph, Line, Projection, Slice
from svmgui.teaching.slices import Plane, principal_plane
from svmgui.view import ViewState

__all__ = [
    "PROJECTION_TITLES",
    "AlongF",
    "Components",
    "Features",
    "Graph",
    "Line",
    "Margin",
    "Predicted",
    "Projection",
    "Slice",
    "axes_in_use",
    "has_classes",
    "project",
    "projection_titles",
    "sides_of",
]

PROJECTION_TITLES = {
    "margin": N_("Margin"),
    "features": N_("Two features"),
    "components": N_("Principal components"),
}

_REGRESSION_TITLES = {"margin": N_("Predicted against true"), "features": N_("One feature")}


def projection_titles(scene: Scene) -> dict[str, str]:
    """Those that there are to choose from for this scene, by name."""
    count = len(scene.dataset.features)
    if scene.dataset.response is not None:
        return _REGRESSION_TITLES if count > 1 else {}
    return PROJECTION_TITLES if count > 2 else {}


def has_classes(scene: Scene) -> bool:
    """Whether the model looks at the points' labels."""
    return scene.model.svm.task is Task.CLASSIFICATION


def project(
    scene: Scene, view: ViewState, *, solved: bool = True, held: Projection | None = None
) -> Projection:
    """The projection that `view` asks for. Where there is no f, components stand in for Margin.

    The directions of `held` are kept if they still apply, so that an edit moves no other point.
    """
    dataset = scene.dataset
    if not projection_titles(scene):
        if dataset.response is not None:
            return Graph(scene)
        return Features(scene) if len(dataset.features) == 2 else Line(scene)
    rows = dataset.rows_of(view.selection if len(view.selection) == 1 else ())
    through = int(rows[0]) if rows.size else None
    has_f = solved and not scene.exercise.hidden and bool(dataset.is_training.any())
    axes = axes_in_use(dataset, view.axes)
    if dataset.response is not None:
        if view.projection != Features.name and has_f:
            return Predicted(scene, through=through)
        return Graph(scene, (axes[0], len(dataset.features)), through=through)
    if view.projection == Features.name:
        return Features(scene, axes, through=through)

    if held and not _same_coordinates(held.scene, scene):
        held = None
    sides = sides_of(scene, view.pair)
    if view.projection != Components.name and has_f and sides is not None:
        if isinstance(held, Margin) and held.sides == sides:
            return Margin(scene, held.plane, sides=sides, through=through)
        return Margin(scene, _remaining_spread(scene, sides), sides=sides, through=through)
    if isinstance(held, Components):
        return replace(held, scene=scene, through=through)
    return Components(scene, *principal_plane(scene.points[dataset.is_training]), through=through)


def _same_coordinates(old: Scene, new: Scene) -> bool:
    return old.dataset.columns == new.dataset.columns and old.model.scaling == new.model.scaling


def _remaining_spread(scene: Scene, sides: frozenset[int]) -> Plane:
    dataset = scene.dataset
    if not sides:
        return principal_plane(scene.points[dataset.is_training])[0]
    first, second = (scene.points[dataset.is_training & (dataset.target == k)] for k in sides)
    gap = first.mean(axis=0) - second.mean(axis=0)
    return principal_plane(np.vstack([first, second]), without=gap)[0]


def axes_in_use(dataset: Dataset, columns: Sequence[int]) -> tuple[int, ...]:
    """Positions among the features in use: of these columns where possible, else the first ones."""
    if len(dataset.placed) <= 2:
        return tuple(range(len(dataset.used)))
    wanted = [dataset.used.index(k) for k in columns if k in dataset.used]
    return tuple(dict.fromkeys([*wanted, 0, 1]))[:2]


def sides_of(scene: Scene, pair: frozenset[int] | None) -> frozenset[int] | None:
    """The two classes that are on show, if it is just two. A model without classes has none."""
    if not has_classes(scene):
        return frozenset()
    totals = scene.dataset.class_totals * scene.model.class_weights(scene.dataset)
    present = frozenset(np.flatnonzero(totals).tolist())
    if len(present) == 2:
        return present
    return pair if pair and pair <= present else None
