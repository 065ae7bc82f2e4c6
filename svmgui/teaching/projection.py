"""How a scene with any number of features is brought into the plane of the canvas.

A *place* is a position in that plane. Its *reading* is the pair of numbers that the axes show
there, which for a feature is in the user's units.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.dataset import Dataset
from svmgui.i18n import N_, _, ngettext
from svmgui.models.c_svc import Solution
from svmgui.scene import Scene
from svmgui.teaching.slices import Plane, principal_plane
from svmgui.view import View, ViewState

PROJECTION_TITLES = {
    "margin": N_("Margin"),
    "features": N_("Two features"),
    "components": N_("Principal components"),
}

_LEAST_F = 1.5  # a view of f reaches this far either way, so that both margins are in it
_CURVE_HEIGHT = 7.0  # the range of f over a line of points


@dataclass(frozen=True, eq=False)
class Projection(ABC):
    scene: Scene
    through: int | None = field(default=None, kw_only=True)
    """The row of the point that supplies whatever the plane leaves open, or None for the mean."""

    name: ClassVar[str]

    @cached_property
    def places(self) -> Floats:
        """Of the scene's points. One that has no place yet is at infinity."""
        return self.place(self.scene.points)

    @abstractmethod
    def place(self, X: Floats) -> Floats:
        """For points in the model's coordinates."""

    @abstractmethod
    def values(self, solution: Solution, xs: Floats, ys: Floats) -> Floats:
        """f at every place (x, y), of shape (len(ys), len(xs))."""

    @property
    def key(self) -> tuple[object, ...]:
        """Two projections with equal keys have the same axes."""
        return self.name, self.scene.dataset.columns, self.scene.model.scaling

    @property
    def is_whole(self) -> bool:
        """Whether the picture of f holds at every point, and not only on a slice."""
        return len(self.scene.dataset.features) <= 2

    @property
    def statement(self) -> str:
        """What the picture shows, where that is not simply the plane."""
        if self.is_whole:
            return ""
        if self.through is None:
            return self._mean_statement
        text = _("A slice through point {id}. Errors are those of the whole model.")
        return text.format(id=self.scene.dataset.ids[self.through])

    @property
    def _mean_statement(self) -> str:
        return _("A slice through the mean.")

    @property
    def is_metric(self) -> bool:
        """Whether distances in the picture are near enough to the model's to want equal scales."""
        return len(self.scene.dataset.features) == 2

    def normal(self, solution: Solution) -> Floats | None:
        """The shortest step that raises f by 1, if that is the same everywhere."""
        if not self.is_whole or solution.w is None or not solution.w.any():
            return None
        return self.place(solution.w / (solution.w @ solution.w))

    def fitted_view(self) -> View:
        if self.is_metric or not len(self.places):
            return View.around(self.places)
        return View.spanning(*self.places.T)

    def has_equal_scales(self, view: View) -> bool:
        return self.is_metric and not view.is_stretched

    @cached_property
    def anchor(self) -> Floats:
        """The point that is sliced through, in the user's units."""
        dataset = self.scene.dataset
        X = dataset.X[dataset.is_training if self.through is None else [self.through]]
        mean: Floats = X.mean(axis=0) if len(X) else self.scene.in_user_units(X.sum(axis=0))
        return mean


@dataclass(frozen=True, eq=False)
class Slice(Projection):
    """Every place stands for one point, so points can be placed and moved here."""

    @abstractmethod
    def readings(self, X: Floats) -> Floats:
        """For points in the user's units."""

    @abstractmethod
    def moved(self, X: Floats, readings: Floats) -> Floats:
        """The points, moved parallel to the slice until they have these readings."""

    def points_at(self, readings: Floats) -> Floats:
        """On the slice, in the user's units."""
        return self.moved(np.tile(self.anchor, (len(readings), 1)), readings)


@dataclass(frozen=True, eq=False)
class Features(Slice):
    axes: tuple[int, ...] = (0, 1)
    """Positions among the features in use."""

    name = "features"

    def place(self, X: Floats) -> Floats:
        return X if X.shape[-1] == 2 else X[..., self.axes]

    def readings(self, X: Floats) -> Floats:
        return self.place(X)

    def moved(self, X: Floats, readings: Floats) -> Floats:
        points = X.copy()
        points[:, self.axes] = readings[:, : len(self.axes)]
        return points

    def values(self, solution: Solution, xs: Floats, ys: Floats) -> Floats:
        if self.is_whole:
            return solution.decision_grid(xs, ys)
        plane = Plane.along(self.axes, self.scene.model.scaled(self.anchor))
        return plane.values(solution, xs, ys)

    @property
    def key(self) -> tuple[object, ...]:
        return *super().key, self.axes

    @property
    def _mean_statement(self) -> str:
        others = len(self.scene.dataset.features) - 2
        return ngettext(
            "A slice: {count} other feature is at its mean.",
            "A slice: {count} other features are at their means.",
            others,
        ).format(count=others)


@dataclass(frozen=True, eq=False)
class Line(Features):
    """The only feature runs across, and f(x) is drawn above it."""

    axes: tuple[int, ...] = (0,)

    def place(self, X: Floats) -> Floats:
        return np.concatenate([X, np.zeros_like(X)], axis=-1)

    def values(self, solution: Solution, xs: Floats, ys: Floats) -> Floats:
        return np.tile(solution.decision_function(xs[:, None]), (len(ys), 1))

    def fitted_view(self) -> View:
        return replace(View.around(self.places), height=_CURVE_HEIGHT)


@dataclass(frozen=True, eq=False)
class Components(Slice):
    plane: Plane
    shares: Floats
    """Of the variance, for each of the two components."""

    name = "components"

    def place(self, X: Floats) -> Floats:
        return self.plane.place(X)

    def readings(self, X: Floats) -> Floats:
        return self.place(self.scene.model.scaled(X))

    def moved(self, X: Floats, readings: Floats) -> Floats:
        scaling, steps = self.scene.model.scaling, readings - self.readings(X)
        points: Floats = X + steps @ self.plane.directions * (scaling.deviation if scaling else 1)
        return points

    def values(self, solution: Solution, xs: Floats, ys: Floats) -> Floats:
        return self.plane.through(self.scene.model.scaled(self.anchor)).values(solution, xs, ys)

    @property
    def key(self) -> tuple[object, ...]:
        return *super().key, self.plane

    @property
    def is_metric(self) -> bool:
        return True


@dataclass(frozen=True, eq=False)
class Margin(Projection):
    """f runs across. Upwards is the direction of most spread that is left.

    What is taken out is the direction from one class's mean to the other's. That does not depend
    on the model, so a change of C or of the kernel moves the points only sideways.
    """

    sides: frozenset[int]
    plane: Plane
    f: Floats | None = None
    """At each of the scene's points, once the model is known."""

    name = "margin"

    def place(self, X: Floats) -> Floats:
        """Only the scene's own points have a known f."""
        f = self.f if self.f is not None and X is self.scene.points else np.full(len(X), np.inf)
        return np.column_stack([f, self.plane.place(X)[:, 0]])

    def values(self, solution: Solution, xs: Floats, ys: Floats) -> Floats:
        return np.tile(xs, (len(ys), 1))

    @property
    def key(self) -> tuple[object, ...]:
        return *super().key, self.sides, self.plane

    @property
    def is_whole(self) -> bool:
        return True

    @property
    def statement(self) -> str:
        text = _("Trained on {count} features. Each point is at its true f(x), for any kernel.")
        return text.format(count=len(self.scene.dataset.features))

    def normal(self, solution: Solution) -> Floats | None:
        return None if solution.flat else np.array([1.0, 0.0])

    def fitted_view(self) -> View:
        dataset = self.scene.dataset
        f, up = self.places[np.isin(dataset.target, list(self.sides)) | ~dataset.is_labelled].T
        return View.spanning(np.append(f[np.isfinite(f)], [-_LEAST_F, _LEAST_F]), up)


def project(
    scene: Scene, view: ViewState, *, solved: bool = True, held: Projection | None = None
) -> Projection:
    """The projection that `view` asks for. Where there is no f, components stand in for Margin.

    The directions of `held` are kept if they still apply, so that an edit moves no other point.
    """
    dataset = scene.dataset
    if len(dataset.features) <= 2:
        return Features(scene) if len(dataset.features) == 2 else Line(scene)
    rows = dataset.rows_of(view.selection if len(view.selection) == 1 else ())
    through = int(rows[0]) if rows.size else None
    if view.projection == Features.name:
        return Features(scene, axes_in_use(dataset, view.axes), through=through)

    if held and held.key[1:3] != (dataset.columns, scene.model.scaling):
        held = None
    has_f = solved and not scene.exercise.hidden
    if view.projection != Components.name and has_f and (sides := sides_of(scene, view.pair)):
        if isinstance(held, Margin) and held.sides == sides:
            return Margin(scene, sides, held.plane, through=through)
        first, second = (scene.points[dataset.is_training & (dataset.target == k)] for k in sides)
        gap = first.mean(axis=0) - second.mean(axis=0)
        plane, _shares = principal_plane(np.vstack([first, second]), without=gap)
        return Margin(scene, sides, plane, through=through)
    if isinstance(held, Components):
        return replace(held, scene=scene, through=through)
    return Components(scene, *principal_plane(scene.points[dataset.is_training]), through=through)


def axes_in_use(dataset: Dataset, columns: Sequence[int]) -> tuple[int, ...]:
    """Positions among the features in use: of these columns where possible, else the first ones."""
    wanted = [dataset.used.index(k) for k in columns if k in dataset.used]
    count = len(dataset.used)
    return tuple(dict.fromkeys([*wanted, 0, 1]))[:2] if count > 2 else tuple(range(count))


def sides_of(scene: Scene, pair: frozenset[int] | None) -> frozenset[int] | None:
    """The two classes that are on show, if it is just two."""
    totals = scene.dataset.class_totals * scene.model.class_weights(scene.dataset)
    present = frozenset(np.flatnonzero(totals).tolist())
    if len(present) == 2:
        return present
    return pair if pair and pair <= present else None
