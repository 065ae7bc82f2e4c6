"""What the worker hands to the views: a trained scene, with its shading and lines ready to draw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmgui.core.arrays import Floats, Indices, Mask
from svmgui.dataset import Dataset
from svmgui.gui.plotting.viewport import Viewport
from svmgui.gui.state.baselines import Baselines, fit_baselines
from svmgui.gui.state.picture import Lines, Picture, trace
from svmgui.models.c_svc import Solution
from svmgui.models.dual import DualSolution
from svmgui.models.exact import Exact
from svmgui.models.fits import AnyPart, Fit
from svmgui.models.iterates import Iterate
from svmgui.models.model import Model
from svmgui.models.one_vs_one import Classifier, Pair
from svmgui.models.training import OutlierDetector
from svmgui.scene import Scene
from svmgui.teaching.comparison import Comparison
from svmgui.teaching.presentation import AnyPresentation, Figure, present
from svmgui.teaching.projection import AlongF, Projection, project
from svmgui.view import Overlays, ViewState

_LEAST_GROWTH, MOST_GROWTH = 0.4, 2.0  # the limits of `Frame.growth`


@dataclass(frozen=True, eq=False)
class Frame:
    scene: Scene
    fit: Fit | None = None
    """None while there is no answer for this scene yet."""
    part: AnyPart | None = None
    """The problem on show, or None for the vote of all classes."""
    picture: Picture | None = None
    final: bool = False
    answer: Fit | None = None
    """As `fit`, but also while the scene hides its answer."""
    ghost: Lines = field(default_factory=list)
    """The pinned boundary."""
    iterate: Iterate | None = None
    """Unfinished multipliers that are on show in place of the pair's optimum."""
    exact: Exact | None = None
    """The optimum on show in fractions, where they are proved."""
    f: Floats | None = None
    """The part's f at each point of the scene."""
    predicted: Indices | None = None
    """The label that the pair, or else the vote, gives each point of the scene."""
    ghost_model: Model | None = None
    baselines: Baselines = field(default_factory=Baselines)
    second: "Frame | None" = None
    """The same for the scene's second model, if it compares two."""
    alpha_before: float | None = None
    """The largest α before points were last moved, against which rings and bars are drawn."""

    @property
    def dual(self) -> DualSolution | None:
        """The multipliers on show, whatever the model."""
        return self.iterate or (self.part.solution if self.part else None)

    @cached_property
    def growth(self) -> float:
        """How much longer bars and rings are than before the move. Their area goes with α."""
        if not (self.dual and self.alpha_before):
            return 1.0
        factor = math.sqrt(self.dual.sizes.max() / self.alpha_before)
        return min(max(factor, _LEAST_GROWTH), MOST_GROWTH)

    def following(self, earlier: "Frame") -> "Frame":
        """With the earlier frame's scale for α, if no more than the places of points differ."""
        same_points = self.scene.dataset.ids is earlier.scene.dataset.ids
        same_pair = not (self.pair and earlier.pair) or self.pair.sides == earlier.pair.sides
        if not (same_points and same_pair and self.scene.models == earlier.scene.models):
            return self
        before = earlier.alpha_before
        if before is None and earlier.dual and not earlier.iterate:
            before = float(earlier.dual.sizes.max())
        second = self.second and earlier.second and self.second.following(earlier.second)
        return replace(self, alpha_before=before, second=second or self.second)

    def with_baselines(self, wanted: Overlays) -> "Frame":
        if not (wanted.perceptron or wanted.logistic):
            return self
        return replace(self, baselines=fit_baselines(self.scene, self.pair, wanted))

    def presentation(self, selection: frozenset[int] = frozenset()) -> AnyPresentation | None:
        """Of the part on show or, where a vote cannot be held, of the part that failed."""
        part = self.part or (self.fit.failure if self.fit else None)
        return present(self.fit, part, selection) if self.fit and part else None

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """Of the optimum on show, by name."""
        shown = self.presentation() if self.dual and not self.iterate else None
        return {figure.name: figure for figure in shown.figures} if shown else {}

    @property
    def comparison(self) -> Comparison | None:
        if not (self.fit and self.second and self.second.fit):
            return None
        labels = frozenset(self.pair.sides) if self.pair else None
        return Comparison.of(self.fit, self.second.fit, labels)

    # These are None or empty unless the model has classes.

    @property
    def classifier(self) -> Classifier | None:
        return self.fit if isinstance(self.fit, Classifier) else None

    @property
    def pair(self) -> Pair | None:
        return self.part if isinstance(self.part, Pair) else None

    @property
    def solution(self) -> Solution | None:
        return self.iterate or (self.pair.solution if self.pair else None)

    @property
    def pairs(self) -> Sequence[Pair]:
        """All that there are to choose from, even while the answer is hidden."""
        return self.answer.pairs if isinstance(self.answer, Classifier) else ()

    @property
    def voting(self) -> bool:
        """Whether the vote of several pairs is on show, and so no one α."""
        return self.part is None and self.picture is not None

    @property
    def predictions(self) -> Indices | None:
        """`predicted`, while the vote is on show."""
        return None if self.pair else self.predicted

    @property
    def misclassified(self) -> Mask:
        """A pair answers only for the points of its own two classes. Outliers count too."""
        dataset = self.scene.dataset
        if isinstance(self.fit, OutlierDetector) and self.dual:
            return self.fit.misfits
        if self.predicted is None:
            return np.zeros(len(dataset), dtype=bool)
        wrong: Mask = (self.predicted != dataset.target) & dataset.is_labelled
        if self.pair and self.classifier and len(self.classifier.pairs) > 1:
            wrong &= np.isin(dataset.target, self.pair.sides)
        return wrong

    def by_row(self, values: NDArray[Any], dataset: Dataset, missing: float) -> NDArray[Any]:
        """Values for this frame's points, moved to the rows of a dataset that may be newer."""
        if (ids := self.scene.dataset.ids) is dataset.ids:
            return values
        result = np.full(len(dataset), missing, dtype=values.dtype)
        _, here, there = np.intersect1d(dataset.ids, ids, assume_unique=True, return_indices=True)
        result[here] = values[there]
        return result

    def completing(self, projection: Projection) -> Projection:
        """The projection, with this frame's f if it needs that."""
        if not (isinstance(projection, AlongF) and self.f is not None):
            return projection
        if projection.sides != frozenset(self.pair.sides if self.pair else ()):
            return projection
        return replace(projection, f=self.by_row(self.f, projection.scene.dataset, np.inf))

    @property
    def failed(self) -> bool:
        """Whether what is on show has been found to have no solution."""
        if self.part:
            return self.dual is None
        return self.fit is not None and self.fit.status != "optimal"


def is_same_problem(old: Scene, new: Scene) -> bool:
    """Whether a picture of one scene can stand in for the other's until that is ready."""
    before, after = (
        (each.dataset.columns, each.dataset.response, each.model.svm.task) for each in (old, new)
    )
    return before == after


def make_frame(
    projection: Projection,
    fit: Fit,
    focus: frozenset[int] | None,
    viewport: Viewport,
    *,
    final: bool,
    iterate: Iterate | None = None,
    ghost: Frame | None = None,
) -> Frame:
    """`focus` is the labels of a chosen pair. A final frame gets a finer grid."""
    scene = projection.scene
    if fit.status == "infeasible_nu":
        _cached = fit.nu_range  # which takes further solves, so the views must find it ready
    if scene.exercise.hidden:
        return Frame(scene, final=final, answer=fit)
    part = fit.focused(focus)
    if iterate and not (isinstance(part, Pair) and part.problem.same_as(iterate.problem)):
        iterate = None
    f = predicted = None
    if part and part.solution:
        f = iterate.decision_function(fit.X) if iterate else _values(fit, part)
        if isinstance(part, Pair):
            predicted = np.where(f >= 0, part.sides[1], part.sides[0])
    elif not part and fit.status == "optimal":
        predicted = fit.predictions
    picture = trace(projection, fit, part, iterate, viewport, final=final)
    return Frame(
        scene,
        fit,
        part,
        picture,
        final=final,
        answer=fit,
        ghost=_pinned_boundary(ghost, projection, viewport) if ghost else [],
        ghost_model=ghost.scene.model if ghost else None,
        iterate=iterate,
        exact=part.exact if part and not iterate else None,
        f=f,
        predicted=predicted,
    )


def _values(fit: Fit, part: AnyPart) -> Floats:
    """A lone part's values are shared with whatever else scores the fit."""
    f: Floats = fit.decisions[0] if len(fit.parts) == 1 else fit.values(part)
    return f


def _pinned_boundary(pinned: Frame, projection: Projection, viewport: Viewport) -> Lines:
    """Along the present model's f, another model's boundary has no place."""
    if isinstance(projection, AlongF):
        return []
    return _boundary_of(pinned, None if projection.is_whole else projection, viewport)


@lru_cache(maxsize=1)
def _boundary_of(frame: Frame, section: Projection | None, viewport: Viewport) -> Lines:
    """Traced again for this view. Without a slice, it outlasts the edits of a drag."""
    assert frame.fit
    projection = section or project(frame.scene, ViewState())
    picture = trace(projection, frame.fit, frame.part, frame.iterate, viewport, final=False)
    return picture.boundary if picture else []
