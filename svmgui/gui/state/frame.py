"""What the worker hands to the views: a trained scene, with its shading and lines ready to draw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from svmgui.core.arrays import Floats, Indices
from svmgui.gui.plotting.viewport import Viewport
from svmgui.models.c_svc import Solution
from svmgui.models.exact import Exact
from svmgui.models.iterates import Iterate
from svmgui.models.one_vs_one import Classifier, Pair
from svmgui.scene import Scene
from svmgui.teaching import contours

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
    xs: Floats
    ys: Floats
    shades: NDArray[np.uint16]
    """label · SHADES + strength at each node of the grid, bottom row first."""
    boundary: Lines
    margins: dict[int, Lines] = field(default_factory=dict)
    """By the label of the class that the margin belongs to."""
    band: Lines = field(default_factory=list)
    """Outlines of the region that the boundary sweeps as b runs through its interval."""


@dataclass(frozen=True, eq=False)
class Frame:
    scene: Scene
    classifier: Classifier | None = None
    """None while there is no answer for this scene yet."""
    pair: Pair | None = None
    """The pair on show, or None for the vote of all classes."""
    picture: Picture | None = None
    final: bool = False
    answer: Classifier | None = None
    """As `classifier`, but also while the scene hides its answer."""
    ghost: Lines = field(default_factory=list)
    """The pinned boundary."""
    iterate: Iterate | None = None
    """Unfinished multipliers that are on show in place of the pair's optimum."""
    exact: Exact | None = None
    """The optimum on show in fractions, where they are proved."""
    predictions: Indices | None = None
    """While the vote is on show, the label that it gives each point."""

    @property
    def solution(self) -> Solution | None:
        return self.iterate or (self.pair.solution if self.pair else None)

    @property
    def voting(self) -> bool:
        """Whether the vote of several pairs is on show, and so no one α."""
        return self.pair is None and self.picture is not None

    @property
    def failed(self) -> bool:
        """Whether what is on show has been found to have no solution."""
        if self.pair:
            return self.solution is None
        return self.classifier is not None and self.classifier.status != "optimal"


def make_frame(
    scene: Scene,
    classifier: Classifier,
    focus: frozenset[int] | None,
    viewport: Viewport,
    *,
    final: bool,
    iterate: Iterate | None = None,
    ghost: Frame | None = None,
) -> Frame:
    """`focus` is the labels of a chosen pair. A final frame gets a finer grid."""
    if scene.exercise.hidden:
        return Frame(scene, final=final, answer=classifier)
    pair, picture = classifier.focused(focus), None
    if iterate and not (pair and pair.problem.same_as(iterate.problem)):
        iterate = None
    xs, ys = _nodes(viewport, _resolution([pair] if pair else classifier.pairs, final))
    predictions = None
    with np.errstate(all="ignore"):  # a polynomial overflows if the view is vast enough
        if pair and pair.solution:
            picture = _two_classes(iterate or pair.solution, pair.sides, xs, ys)
        elif not pair and classifier.status == "optimal":
            picture, predictions = _voted_regions(classifier, xs, ys), classifier.predictions
    pinned = _boundary_of(ghost, viewport) if ghost else []
    exact = pair.exact if pair and not iterate else None
    return Frame(
        scene, classifier, pair, picture, final, classifier, pinned, iterate, exact, predictions
    )


@lru_cache(maxsize=1)
def _boundary_of(frame: Frame, viewport: Viewport) -> Lines:
    """A pinned frame's boundary, traced again for this view."""
    assert frame.classifier
    focus = frozenset(frame.pair.sides) if frame.pair else None
    picture = make_frame(
        frame.scene, frame.classifier, focus, viewport, final=False, iterate=frame.iterate
    ).picture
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


def _two_classes(solution: Solution, sides: tuple[int, int], xs: Floats, ys: Floats) -> Picture:
    f = solution.decision_grid(xs, ys)
    shades = _shades(np.where(f >= 0, sides[1], sides[0]), np.abs(f))
    if solution.flat:
        return Picture(xs, ys, shades, [])
    tracer = _tracer(f, xs, ys)
    margins = {side: contours.lines(tracer, y) for side, y in zip(sides, (-1, 1), strict=True)}
    half = solution.b_range[1] - solution.b
    band = contours.filled(tracer, -half, half) if half > 0 else []
    return Picture(xs, ys, shades, contours.lines(tracer, 0), margins, band)


def _voted_regions(classifier: Classifier, xs: Floats, ys: Floats) -> Picture:
    """A border is the part of a pair's boundary where that pair's vote decides the winner."""
    grids = np.array([solution.decision_grid(xs, ys) for solution in classifier.solutions])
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
    return Picture(xs, ys, _shades(winners, 0.5 + lead), borders)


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
