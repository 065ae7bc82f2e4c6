"""The projections in which f runs across, so that the model decides where a point is."""

from abc import abstractmethod
from dataclasses import dataclass, field

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.i18n import _
from svmgui.models.dual import DualSolution
from svmgui.teaching.projection.base import Projection
from svmgui.teaching.slices import Plane
from svmgui.view import View

_LEAST_F = 1.5  # a view of f reaches this far either way, so that both margins are in it


@dataclass(frozen=True, eq=False)
class AlongF(Projection):
    f: Floats | None = field(default=None, kw_only=True)
    """At each of the scene's points, once the model is known."""
    sides: frozenset[int] = field(default=frozenset(), kw_only=True)
    """The two classes that f tells apart, if the model has classes."""

    name = "margin"

    def place(self, X: Floats) -> Floats:
        """Only the scene's own points have a known f."""
        f = self.f if self.f is not None and X is self.scene.points else np.full(len(X), np.inf)
        return np.column_stack([np.where(np.isnan(f), np.inf, f), self._heights(X)])

    @abstractmethod
    def _heights(self, X: Floats) -> Floats: ...

    def values(self, solution: DualSolution, xs: Floats, ys: Floats) -> Floats:
        return np.tile(xs, (len(ys), 1))

    @property
    def is_whole(self) -> bool:
        return True

    @property
    def is_metric(self) -> bool:
        return False


@dataclass(frozen=True, eq=False)
class Predicted(AlongF):
    """A regression's target against its prediction. The diagonal stands for the curve."""

    def _heights(self, X: Floats) -> Floats:
        return X[:, -1]

    @property
    def statement(self) -> str:
        text = _("Trained on {count} features. A point on the diagonal is predicted exactly.")
        return text.format(count=len(self.scene.dataset.features))

    def normal(self, solution: DualSolution) -> Floats | None:
        return None

    def fitted_view(self) -> View:
        known = self.places[np.isfinite(self.places)]
        return View.spanning(known, known) if known.size else View()


@dataclass(frozen=True, eq=False)
class Margin(AlongF):
    """Upwards is the direction of most spread that is left.

    What is taken out is the direction from one class's mean to the other's. That does not depend
    on the model, so a change of C or of the kernel moves the points only sideways.
    """

    plane: Plane

    def _heights(self, X: Floats) -> Floats:
        return self.plane.place(X)[:, 0]

    @property
    def key(self) -> tuple[object, ...]:
        return *super().key, self.sides, self.plane

    @property
    def statement(self) -> str:
        text = _("Trained on {count} features. Each point is at its true f(x), for any kernel.")
        return text.format(count=len(self.scene.dataset.features))

    def normal(self, solution: DualSolution) -> Floats | None:
        return None if solution.flat else np.array([1.0, 0.0])

    def fitted_view(self) -> View:
        dataset, places, levels = self.scene.dataset, self.places, [0.0]
        if self.sides:
            places = places[np.isin(dataset.target, list(self.sides)) | ~dataset.is_labelled]
            levels = [-_LEAST_F, _LEAST_F]
        f, up = places.T
        return View.spanning(np.append(f[np.isfinite(f)], levels), up)
