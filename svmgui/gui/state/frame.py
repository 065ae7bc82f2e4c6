"""What the worker hands to the views: a trained scene, with its shading and lines ready to draw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmgui.core.arrays import Floats, Indices, Mask
from svmgui.dataset import Dataset
from svmgui.gui.plotting.viewport import Viewport
from svmgui.models.c_svc import Solution
from svmgui.models.dual import DualSolution
from svmgui.models.exact import Exact
from svmgui.models.fits import AnyPart, Fit
from svmgui.models.iterates import Iterate
from svmgui.models.one_vs_one import Classifier, Pair
from svmgui.scene import Scene
from svmgui.teaching import contours
from svmgui.teaching.comparison import Comparison
from svmgui.teaching.presentation import AnyPresentation, present
from svmgui.teaching.projection import Line, Margin, Projection, project
from svmgui.view import ViewState

SHADES = 64
"""Steps from no colour, at f = 0, to a class's full shading."""

_OVERSCAN = 1.08  # a little more than is seen, so that panning shows no bare edge
_QUICK_NODES, _FINE_NODES = 200, 450  # along each side of the grid, during a drag and at rest
_QUICK_BUDGET, _FINE_BUDGET = 600_000, 12_000_000  # kernel values: about 10 ms, and 200 ms
_NO_SIGN = 1e-30  # an |f| below this is what is left when every kernel value underflows

Lines = list[Floats]
"""Polylines in the plane, each of shape (k, 2)."""


@dataclass(frozen=True, eq=False)
class Picture:
    key: object
    """That of the projection which it was drawn for."""
    xs: Floats
    ys: Floats
    shades: NDArray[np.uint16]
    """label · SHADES + strength at each node of the grid, bottom row first."""
    boundary: Lines
    margins: dict[int, Lines] = field(default_factory=dict)
    """By the label of the class that the margin belongs to."""
    band: Lines = field(default_factory=list)
    """Outlines of the region that the boundary sweeps as b runs through its interval."""
    curve: Lines = field(default_factory=list)
    """The graph of f, over a line of points."""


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
    second: "Frame | None" = None
    """The same for the scene's second model, if it compares two."""

    @property
    def dual(self) -> DualSolution | None:
        """The multipliers on show, whatever the model."""
        return self.iterate or (self.part.solution if self.part else None)

    def presentation(self, selection: frozenset[int] = frozenset()) -> AnyPresentation | None:
        """Of the part on show or, where a vote cannot be held, of the part that failed."""
        part = self.part or (self.fit.failure if self.fit else None)
        return present(self.fit, part, selection) if self.fit and part else None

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
        """A pair answers only for the points of its own two classes."""
        dataset = self.scene.dataset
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
        if not (isinstance(projection, Margin) and self.pair and self.f is not None):
            return projection
        if projection.sides != frozenset(self.pair.sides):
            return projection
        return replace(projection, f=self.by_row(self.f, projection.scene.dataset, np.inf))

    @property
    def failed(self) -> bool:
        """Whether what is on show has been found to have no solution."""
        if self.part:
            return self.dual is None
        return self.fit is not None and self.fit.status != "optimal"


def make_frame(
    projection: Projection,
    classifier: Fit,
    focus: frozenset[int] | None,
    viewport: Viewport,
    *,
    final: bool,
    iterate: Iterate | None = None,
    ghost: Frame | None = None,
) -> Frame:
    """`focus` is the labels of a chosen pair. A final frame gets a finer grid."""
    scene = projection.scene
    if scene.exercise.hidden:
        return Frame(scene, final=final, answer=classifier)
    if not isinstance(classifier, Classifier):
        part = classifier.parts[0]
        f = classifier.decisions[0] if part.solution else None
        return Frame(scene, classifier, part, None, final, classifier, exact=part.exact, f=f)
    pair = classifier.focused(focus)
    if iterate and not (pair and pair.problem.same_as(iterate.problem)):
        iterate = None
    f = predicted = None
    if pair and pair.solution:
        f = iterate.decision_function(classifier.X) if iterate else _values(classifier, pair)
        predicted = np.where(f >= 0, pair.sides[1], pair.sides[0])
    elif not pair and classifier.status == "optimal":
        predicted = classifier.predictions
    picture = _picture(projection, classifier, pair, iterate, viewport, final=final)
    pinned = _pinned_boundary(ghost, projection, viewport) if ghost else []
    exact = pair.exact if pair and not iterate else None
    return Frame(
        scene, classifier, pair, picture, final, classifier, pinned, iterate, exact, f, predicted
    )


def _values(classifier: Classifier, pair: Pair) -> Floats:
    """A lone pair's values are shared with whatever else scores the classifier."""
    f: Floats = classifier.decisions[0] if len(classifier.pairs) == 1 else classifier.values(pair)
    return f


def _picture(
    projection: Projection,
    classifier: Classifier,
    pair: Pair | None,
    iterate: Iterate | None,
    viewport: Viewport,
    *,
    final: bool,
) -> Picture | None:
    pairs = [pair] if pair else classifier.pairs
    varies_upwards = not isinstance(projection, Margin | Line)
    xs, ys = _nodes(viewport, _resolution(pairs if varies_upwards else [], final))
    with np.errstate(all="ignore"):  # a polynomial overflows if the view is vast enough
        if pair and pair.solution:
            return _two_classes(projection, iterate or pair.solution, pair.sides, xs, ys)
        if not pair and classifier.status == "optimal":
            return _voted_regions(projection, classifier, xs, ys)
    return None


def _pinned_boundary(pinned: Frame, projection: Projection, viewport: Viewport) -> Lines:
    """Along the present model's f, another model's boundary has no place."""
    if isinstance(projection, Margin):
        return []
    return _boundary_of(pinned, None if projection.is_whole else projection, viewport)


@lru_cache(maxsize=1)
def _boundary_of(frame: Frame, section: Projection | None, viewport: Viewport) -> Lines:
    """Traced again for this view. Without a slice, it outlasts the edits of a drag."""
    assert frame.classifier
    projection = section or project(frame.scene, ViewState())
    picture = _picture(
        projection, frame.classifier, frame.pair, frame.iterate, viewport, final=False
    )
    return picture.boundary if picture else []


def _resolution(pairs: Sequence[Pair], final: bool) -> int:
    """Nodes along each side of the grid: fewer if each must visit many support vectors."""
    most, budget = (_FINE_NODES, _FINE_BUDGET) if final else (_QUICK_NODES, _QUICK_BUDGET)
    slow = (pair.solution for pair in pairs if not pair.problem.kernel.has_fast_grid)
    terms = sum(len(solution.support) for solution in slow if solution)
    return max(min(math.isqrt(budget // max(terms, 1)), most), most // 6)


def _nodes(viewport: Viewport, across: int) -> tuple[Floats, Floats]:
    """About across² nodes, whose cells are square on the screen."""
    cell = _OVERSCAN * np.sqrt(viewport.size.prod()) / across
    nx, ny = (_OVERSCAN * viewport.size / cell / 2).astype(int) + 2
    (dx, dy), view = cell / viewport.scale, viewport.view
    return view.x + dx * np.arange(-nx, nx + 1), view.y + dy * np.arange(-ny, ny + 1)


def _two_classes(
    projection: Projection, solution: Solution, sides: tuple[int, int], xs: Floats, ys: Floats
) -> Picture:
    f = projection.values(solution, xs, ys)
    curve = [np.column_stack([xs, f[0]])] if isinstance(projection, Line) else []
    shades = _shades(np.where(f >= 0, sides[1], sides[0]), np.abs(f))
    if solution.flat:
        return Picture(projection.key, xs, ys, shades, [], curve=curve)
    tracer = _tracer(f, xs, ys)
    margins = {side: contours.lines(tracer, y) for side, y in zip(sides, (-1, 1), strict=True)}
    half = solution.b_range[1] - solution.b
    band = contours.filled(tracer, -half, half) if half > 0 else []
    return Picture(projection.key, xs, ys, shades, contours.lines(tracer, 0), margins, band, curve)


def _voted_regions(
    projection: Projection, classifier: Classifier, xs: Floats, ys: Floats
) -> Picture:
    """A border is the part of a pair's boundary where that pair's vote decides the winner."""
    grids = np.array([projection.values(solution, xs, ys) for solution in classifier.solutions])
    winners = classifier.elect(grids)
    lead = np.full(winners.shape, np.inf)  # the winner's narrowest contest
    borders = []
    for k, (f, pair) in enumerate(zip(grids, classifier.pairs, strict=True)):
        first, second = pair.sides
        np.minimum(lead, np.abs(f), out=lead, where=(winners == first) | (winners == second))
        for line in [] if classifier.solutions[k].flat else contours.lines(_tracer(f, xs, ys), 0):
            values = _interpolate(grids, xs, ys, line)
            values[k] = -1
            without = classifier.elect(values)
            values[k] = 1
            decides = np.concatenate([[False], classifier.elect(values) != without, [False]])
            runs = np.flatnonzero(np.diff(decides)).reshape(-1, 2)
            borders += [line[max(start - 1, 0) : end] for start, end in runs if end > 1]
    return Picture(projection.key, xs, ys, _shades(winners, 0.5 + lead), borders)


def _interpolate(grids: Floats, xs: Floats, ys: Floats, points: Floats) -> Floats:
    """Each grid's value at each point, bilinearly."""
    (i, u), (j, v) = (
        np.divmod(np.clip((p - nodes[0]) / (nodes[1] - nodes[0]), 0, len(nodes) - 1.001), 1)
        for p, nodes in ((points[:, 0], xs), (points[:, 1], ys))
    )
    i, j = i.astype(np.intp), j.astype(np.intp)
    low, high = ((1 - u) * grids[:, row, i] + u * grids[:, row, i + 1] for row in (j, j + 1))
    values: Floats = (1 - v) * low + v * high
    return values


def _shades(labels: NDArray[np.intp], size: Floats) -> NDArray[np.uint16]:
    strength = (SHADES - 0.5) * np.tanh(0.6 * size.astype(np.float32))
    shades: NDArray[np.uint16] = np.fmax(strength, 0).astype(np.uint16)
    shades += labels.astype(np.uint16) * SHADES
    return shades


def _tracer(f: Floats, xs: Floats, ys: Floats) -> contours.Tracer:
    # With b = 0, an RBF model fades to nothing far from its points, and has no sign there.
    if not (blank := np.abs(f) < _NO_SIGN).any():
        return contours.tracer(xs, ys, f)
    blank[1:-1, 1:-1] &= blank[:-2, 1:-1] & blank[2:, 1:-1] & blank[1:-1, :-2] & blank[1:-1, 2:]
    return contours.tracer(xs, ys, np.where(blank, np.nan, f))
