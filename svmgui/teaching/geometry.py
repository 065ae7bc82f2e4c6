"""The SVM as geometry: half-planes in the plane of w, convex hulls, and the path of α with C."""

import contextlib
import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmgui.core.arrays import Floats, Indices
from svmgui.core.errors import NoSolution
from svmgui.core.progress import ProgressCallback
from svmgui.models.c_svc import Problem, Solution, solve

_MAX_ARROWS = 8
_PATH_DECADES = 6
_PATH_STEPS = 12  # in a decade of C
_QUICK_STRIDE = 4  # during a drag, only one of so many is solved


def half_planes(solution: Solution) -> tuple[Floats, Floats]:
    """With b and the slacks held, point i asks that normalsᵢ·w ≥ levelsᵢ."""
    X, y = solution.problem.X, solution.problem.y
    # Even under a hard margin, a point of weight 0 may have slack.
    slack = np.maximum(1 - solution.margins, 0)
    return X * y[:, None], 1 - slack - y * solution.b


def clipped(polygon: Floats, normals: Floats, levels: Floats) -> Floats:
    """The part of a convex polygon that lies in every half-plane."""
    lengths = np.hypot(*normals.T)
    normals, levels = (
        v[lengths > 0] / lengths[lengths > 0, None] for v in (normals, levels[:, None])
    )
    enough = 1e-9 * np.abs(polygon).max()
    for _ in range(len(levels)):
        depths = normals @ polygon.T - levels
        if not len(polygon) or depths.min() >= -enough:
            break
        depth = depths[depths.min(axis=1).argmin()] + enough / 2  # the deepest cut first
        corners = []
        for a, b, here, there in zip(
            polygon, np.roll(polygon, -1, 0), depth, np.roll(depth, -1), strict=True
        ):
            if here >= 0:
                corners.append(a)
            if (here < 0) != (there < 0):
                corners.append(a + (b - a) * here / (here - there))
        polygon = np.reshape(corners, (-1, 2))
    return polygon


def arrows(solution: Solution) -> list[tuple[Indices, Floats]]:
    """Rows and their Σ αᵢyᵢxᵢ, which add up to w: one row each, or one class if there are many."""
    support, X = solution.support, solution.problem.X
    groups = list(support[:, None])
    if len(support) > _MAX_ARROWS:
        groups = [support[solution.problem.y[support] == y] for y in (1, -1)]
    return [(rows, solution.beta[rows] @ X[rows]) for rows in groups]


def weighted_means(solution: Solution) -> Floats:
    """Σ αᵢxᵢ / Σ αᵢ for y = −1 and for y = +1: the ends of the shortest link between the hulls."""
    X, y = solution.problem.X, solution.problem.y
    return np.array(
        [np.average(X, axis=0, weights=solution.alpha * (y == side)) for side in (-1, 1)]
    )


def largest_shares(solution: Solution) -> Floats:
    """The most that each point may count in those means. Below 1, the hulls are reduced."""
    shares: Floats = np.minimum(1.0, 2 * solution.problem.caps / solution.alpha.sum())
    return shares


def hull(X: Floats, caps: Floats | float = 1.0) -> Floats:
    """The corners, anticlockwise, of all weighted means of X in which no share passes its cap."""
    limits, centre = np.broadcast_to(caps, len(X)), X.mean(axis=0)
    X, size = X - centre, float(np.ptp(X, axis=0).max())

    def furthest(direction: Floats) -> Floats:
        order = np.argsort(-(X @ direction))
        shares = np.diff(np.minimum(np.cumsum(limits[order]), 1), prepend=0)
        corner: Floats = shares @ X[order]
        return corner

    def between(a: Floats, b: Floats) -> list[Floats]:
        outward = np.array([b[1] - a[1], a[0] - b[0]])
        c = furthest(outward)
        if (c - a) @ outward <= 1e-4 * size * np.hypot(*outward):
            return [a]
        return between(a, c) + between(c, b)

    slant = np.array([1.0, math.pi / 10])  # along which no two points of a grid tie
    first, last = furthest(-slant), furthest(slant)
    return np.array([corner + centre for corner in between(first, last) + between(last, first)])


@dataclass(frozen=True, eq=False)
class AlphaPath:
    caps: Floats
    solutions: list[Solution]

    @cached_property
    def alphas(self) -> Floats:
        """One row for each C."""
        return np.array([each.alpha for each in self.solutions])


def path_range(problem: Problem) -> tuple[int, int]:
    """Decades of C from where nearly every α is capped, taking in the problem's own C."""
    trace = float(problem.gram.diagonal.sum()) or 1.0
    first = math.floor(-math.log10(min(max(trace, 1e-290), 1e290)))
    if not problem.hard:
        own = math.log10(problem.C)
        if own < first:
            first = math.floor(own)
        elif own > first + _PATH_DECADES:
            first = math.ceil(own) - _PATH_DECADES
    return first, first + _PATH_DECADES


def alpha_path(
    problem: Problem, watch: ProgressCallback, before: AlphaPath | None = None, quick: bool = False
) -> AlphaPath:
    """The optimum at many C, for as long as float64 can.

    Each solve starts from that at the same C `before` an edit, or else from the one at the last C.
    """
    first, last = path_range(problem)
    caps = np.logspace(first, last, _PATH_STEPS * (last - first) + 1)
    caps = caps[::_QUICK_STRIDE] if quick else caps
    starts = dict(zip(before.caps.tolist(), before.solutions, strict=True)) if before else {}
    solutions: list[Solution] = []
    with contextlib.suppress(NoSolution):
        for C in caps.tolist():
            start = starts.get(C, solutions[-1] if solutions else None)
            solutions.append(solve(replace(problem, C=C), start, watch=watch))
    return AlphaPath(caps[: len(solutions)], solutions)
