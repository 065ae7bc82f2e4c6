"""The shading and the lines of a fit, traced on a grid that covers the view."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from svmgui.core.arrays import Floats
from svmgui.gui.plotting.viewport import Viewport
from svmgui.models.c_svc import Solution
from svmgui.models.dual import DualSolution
from svmgui.models.fits import AnyPart, Fit
from svmgui.models.iterates import Iterate
from svmgui.models.one_vs_one import Classifier, Pair
from svmgui.teaching import contours
from svmgui.teaching.presentation import present
from svmgui.teaching.projection import AlongF, Graph, Line, Projection

SHADES = 64
"""Steps from no colour, at f = 0, to a class's full shading."""

_OVERSCAN = 1.08  # a little more than is seen, so that panning shows no bare edge
_QUICK_NODES, _FINE_NODES = 200, 450  # along each side of the grid, during a drag and at rest
_QUICK_BUDGET, _FINE_BUDGET = 600_000, 12_000_000  # kernel values: about 10 ms, and 200 ms
_CURVE_NODES = 2  # for each column of the grid
_FAR = 3  # heights of the view, beyond which a curve is cut off
_PLAINLY_SHADED = 0.9  # an |f| whose colour shows on a projector
_NO_SIGN = 1e-30  # an |f| below this is what is left when every kernel value underflows

Lines = list[Floats]
"""Polylines in the plane, each of shape (k, 2)."""


@dataclass(frozen=True, eq=False)
class Picture:
    key: object
    """That of the projection which it was drawn for."""
    xs: Floats
    ys: Floats
    shades: NDArray[np.uint16] | None
    """label · SHADES + strength at each node of the grid, bottom row first."""
    boundary: Lines
    margins: dict[int, Lines] = field(default_factory=dict)
    """By the label of the class that the margin belongs to."""
    band: Lines = field(default_factory=list)
    """Outlines of the region that the boundary sweeps as b runs through its interval."""
    tube: Lines = field(default_factory=list)
    """Outlines of the region in which a regression's error costs nothing."""
    curve: Lines = field(default_factory=list)
    """The graph of f, over a line of points."""

    def label_within(self, loop: Floats) -> int:
        """The class inside a closed boundary: that of the node beside its leftmost vertex."""
        assert self.shades is not None
        x, y = loop[loop[:, 0].argmin()]
        column, row = np.searchsorted(self.xs[:-1], x), np.abs(self.ys - y).argmin()
        return int(self.shades[row, column]) // SHADES


def trace(
    projection: Projection,
    fit: Fit,
    part: AnyPart | None,
    iterate: Iterate | None,
    viewport: Viewport,
    *,
    final: bool,
) -> Picture | None:
    """Of one part, or else of the vote. There is no picture without a solution."""
    parts = [part] if part else fit.parts
    varies_upwards = not isinstance(projection, AlongF | Line | Graph)
    xs, ys = _nodes(viewport, _resolution(parts if varies_upwards else [], final))
    with np.errstate(all="ignore"):  # a polynomial overflows if the view is vast enough
        if isinstance(part, Pair) and part.solution:
            return _two_classes(projection, iterate or part.solution, part.sides, xs, ys)
        if part and part.solution:
            if (shown := present(fit, part)).plots_target:
                return _tube(projection, part.solution, shown.levels[-1].value, xs, ys)
            return _enclosure(projection, part.solution, xs, ys)
        if not part and isinstance(fit, Classifier) and fit.status == "optimal":
            return _voted_regions(projection, fit, xs, ys)
    return None


def _resolution(parts: Sequence[AnyPart], final: bool) -> int:
    """Nodes along each side of the grid: fewer if each must visit many support vectors."""
    most, budget = (_FINE_NODES, _FINE_BUDGET) if final else (_QUICK_NODES, _QUICK_BUDGET)
    slow = (part.solution for part in parts if not part.problem.kernel.has_fast_grid)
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
    size = np.abs(f)
    if solution.problem.kernel.radial and 0 < abs(solution.b) < _PLAINLY_SHADED:
        # Away from all points f is b, which decides the class there however small it is.
        size = np.maximum(size, _PLAINLY_SHADED * np.minimum(size / abs(solution.b), 1))
    shades = _shades(np.where(f >= 0, sides[1], sides[0]), size)
    if solution.flat:
        return Picture(projection.key, xs, ys, shades, [], curve=curve)
    tracer = _tracer(f, xs, ys)
    margins = {side: contours.lines(tracer, y) for side, y in zip(sides, (-1, 1), strict=True)}
    half = solution.b_range[1] - solution.b
    band = contours.filled(tracer, -half, half) if half > 0 else []
    return Picture(
        projection.key, xs, ys, shades, contours.lines(tracer, 0), margins, band, curve=curve
    )


def _enclosure(projection: Projection, solution: DualSolution, xs: Floats, ys: Floats) -> Picture:
    """Only the inside is shaded. f has no margin to set its scale, so its largest value does."""
    f = projection.values(solution, xs, ys)
    curve = [np.column_stack([xs, f[0]])] if isinstance(projection, Line) else []
    depth = np.where(f > 0, 0.7 + 1.5 * f / (np.abs(solution.values).max() or 1), 0)
    shades = _shades(np.zeros(f.shape, np.intp), depth)
    boundary = [] if solution.flat else contours.lines(_tracer(f, xs, ys), 0)
    return Picture(projection.key, xs, ys, shades, boundary, curve=curve)


def _tube(
    projection: Projection, solution: DualSolution, epsilon: float, xs: Floats, ys: Floats
) -> Picture:
    """The curve t = f(x) and its two edges, which break off wherever f has no value."""
    xs = np.linspace(xs[0], xs[-1], _CURVE_NODES * len(xs))
    f = projection.values(solution, xs, ys[:1])[0]
    beyond = _FAR * (ys[-1] - ys[0])
    runs = [slice(*run) for run in contours.runs(np.isfinite(f))]
    lower, middle, upper = (
        [
            np.column_stack([xs[run], (f[run] + shift).clip(ys[0] - beyond, ys[-1] + beyond)])
            for run in runs
        ]
        for shift in (-epsilon, 0, epsilon)
    )
    tube = [np.vstack([below, above[::-1]]) for below, above in zip(lower, upper, strict=True)]
    return Picture(projection.key, xs, ys, None, middle, {0: lower + upper}, tube=tube)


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
            runs = contours.runs(classifier.elect(values) != without)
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
