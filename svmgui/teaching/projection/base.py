"""What every projection can do, and those in which points can be placed and moved."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.i18n import _, ngettext
from svmgui.models.dual import DualSolution
from svmgui.scene import Scene
from svmgui.teaching.slices import Plane
from svmgui.view import View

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
    def values(self, solution: DualSolution, xs: Floats, ys: Floats) -> Floats:
        """f at every place (x, y), of shape (len(ys), len(xs))."""

    @property
    def key(self) -> tuple[object, ...]:
        """Two projections with equal keys have the same axes."""
        dataset = self.scene.dataset
        return self.name, dataset.columns, self.scene.model.scaling, dataset.response

    @property
    def is_whole(self) -> bool:
        """Whether the picture of f holds at every point, and not only on a slice."""
        return len(self.scene.dataset.placed) <= 2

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

    def normal(self, solution: DualSolution) -> Floats | None:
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

    def scaled(self, points: Floats) -> Floats:
        """From the user's units to the model's coordinates. A target is never scaled."""
        count = len(self.scene.dataset.features)
        features = self.scene.model.scaled(points[..., :count])
        return np.concatenate([features, points[..., count:]], axis=-1)

    @cached_property
    def anchor(self) -> Floats:
        """The point that is sliced through, in the user's units."""
        dataset = self.scene.dataset
        X = dataset.coordinates[dataset.is_training if self.through is None else [self.through]]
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

    def values(self, solution: DualSolution, xs: Floats, ys: Floats) -> Floats:
        if self.is_whole:
            return solution.decision_grid(xs, ys)
        plane = Plane.along(self.axes, self.scene.model.scaled(self.anchor))
        return plane.values(solution, xs, ys)

    @property
    def key(self) -> tuple[object, ...]:
        return *super().key, self.axes

    @property
    def _mean_statement(self) -> str:
        others = len(self.scene.dataset.placed) - 2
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

    def values(self, solution: DualSolution, xs: Floats, ys: Floats) -> Floats:
        return np.tile(solution.decision_function(xs[:, None]), (len(ys), 1))

    def fitted_view(self) -> View:
        return replace(View.around(self.places), height=_CURVE_HEIGHT)


@dataclass(frozen=True, eq=False)
class Graph(Features):
    """One feature runs across, and a regression's target runs up. It is the last coordinate."""

    def values(self, solution: DualSolution, xs: Floats, ys: Floats) -> Floats:
        points = np.tile(self.scaled(self.anchor)[:-1], (len(xs), 1))
        points[:, self.axes[0]] = xs
        return np.tile(solution.decision_function(points), (len(ys), 1))

    @property
    def is_metric(self) -> bool:
        return False

    def normal(self, solution: DualSolution) -> Floats | None:
        return None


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

    def values(self, solution: DualSolution, xs: Floats, ys: Floats) -> Floats:
        return self.plane.through(self.scene.model.scaled(self.anchor)).values(solution, xs, ys)

    @property
    def key(self) -> tuple[object, ...]:
        return *super().key, self.plane

    @property
    def is_metric(self) -> bool:
        return True
