"""The dual of three points, solved by hand as in example 7.2 of Li Hang's 统计学习方法.

Two of the points share a class. Call their multipliers u and v. Σ αᵢyᵢ = 0 makes the third u + v,
which leaves

    D(u, v) = 2u + 2v − ½ (u, v) Q (u, v)ᵀ,

where Q holds the inner products of the two points as seen from the third. D is concave, so its
maximum is its stationary point if that is feasible, and otherwise lies on an edge of the feasible
region. All of it is worked in fractions.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from svmgui.models.c_svc import Problem
from svmgui.models.exact import as_typed

Place = tuple[Fraction, Fraction]
Cap = Fraction | float
"""A float only if it is infinite."""

_ZERO, _ONE = Fraction(0), Fraction(1)
_SINGULAR = Fraction(1, 10**13)  # a relative determinant that is only the rounding of K


@dataclass(frozen=True)
class Edge:
    """The best place on the side of the feasible region where one multiplier is at a bound."""

    held: int
    """0 for u, 1 for v, and 2 for their sum."""
    bound: Fraction
    best: Place


class ThreePoints:
    """`rows` lists the two points that share a class, and then the third."""

    def __init__(self, problem: Problem) -> None:
        lone = int(np.flatnonzero(problem.y != np.sign(problem.y.sum()))[0])
        self.rows = [*(row for row in range(3) if row != lone), lone]
        self.is_exact = problem.kernel.as_polynomial is not None
        """Whether K is rational. If not, the fractions stand for its rounded values."""
        self.K = _kernel_matrix(problem)
        self.caps = [_cap(problem, row) for row in self.rows]
        K, (i, j, k) = self.K, self.rows
        self.Q = [[K[m][n] - K[m][k] - K[k][n] + K[k][k] for n in (i, j)] for m in (i, j)]

    def dual(self, place: Place) -> Fraction:
        return 2 * sum(place) - self._product(place, place) / 2

    def multipliers(self, place: Place) -> tuple[Fraction, ...]:
        """All three, in the order of the problem's points."""
        values = (*place, place[0] + place[1])
        return tuple(values[self.rows.index(row)] for row in range(3))

    def broken_bound(self, place: Place) -> tuple[int, Cap] | None:
        """The first multiplier, numbered as `Edge.held`, that is beyond a bound, and that bound."""
        for k, value in enumerate((*place, sum(place))):
            if not 0 <= value <= self.caps[k]:
                return k, _ZERO if value < 0 else self.caps[k]
        return None

    @cached_property
    def is_singular(self) -> bool:
        """Whether the points lie on one line in the feature space."""
        (a, b), (_b, c) = self.Q
        return a * c - b * b <= (0 if self.is_exact else _SINGULAR * a * c)

    @cached_property
    def stationary(self) -> Place | None:
        """Where ∇D = 0. A repeated point gives a line of such places, and this is its middle."""
        (a, b), (_b, c) = self.Q
        if not self.is_singular:
            determinant = a * c - b * b
            return 2 * (c - b) / determinant, 2 * (a - b) / determinant
        return (1 / a, 1 / a) if a == b == c > 0 else None

    @cached_property
    def is_unbounded(self) -> bool:
        """Whether D rises for ever along some feasible ray, so that no hard margin exists."""
        (a, b), (_b, c) = self.Q
        u_is_free, v_is_free = (cap == math.inf for cap in self.caps[:2])
        lies_between = self.is_singular and b < 0 and u_is_free and v_is_free
        return (u_is_free and a <= 0) or (v_is_free and c <= 0) or lies_between

    @cached_property
    def edges(self) -> list[Edge]:
        """Those that must be tried: none if the stationary point is feasible, or D unbounded."""
        if self.is_unbounded or (self.stationary and not self.broken_bound(self.stationary)):
            return []
        cap_u, cap_v, total = self.caps
        right, up = (_ONE, _ZERO), (_ZERO, _ONE)
        edges = [
            Edge(0, _ZERO, self._best((_ZERO, _ZERO), up, _ZERO, min(cap_v, total))),
            Edge(1, _ZERO, self._best((_ZERO, _ZERO), right, _ZERO, min(cap_u, total))),
        ]
        if 0 < cap_u < total:
            u = Fraction(cap_u)
            edges.append(Edge(0, u, self._best((u, _ZERO), up, _ZERO, min(cap_v, total - u))))
        if 0 < cap_v < total:
            v = Fraction(cap_v)
            edges.append(Edge(1, v, self._best((_ZERO, v), right, _ZERO, min(cap_u, total - v))))
        if total < cap_u + cap_v:
            both = Fraction(total)
            least, most = max(-both / 2, both / 2 - cap_v), min(both / 2, cap_u - both / 2)
            edges.append(Edge(2, both, self._best((both / 2,) * 2, (_ONE, -_ONE), least, most)))
        return edges

    @cached_property
    def optimum(self) -> Place | None:
        """Of equally good places, the one of least norm."""
        if self.is_unbounded:
            return None
        places = (edge.best for edge in self.edges)
        return max(
            places, key=lambda p: (self.dual(p), -(p[0] ** 2) - p[1] ** 2), default=self.stationary
        )

    def _best(self, start: Place, way: Place, least: Cap, most: Cap) -> Place:
        """The top of the parabola D(start + t·way), for t from `least` to `most`."""
        slope, curvature = 2 * sum(way) - self._product(start, way), self._product(way, way)
        top: Cap = _ZERO
        if curvature > 0:
            top = slope / curvature
        elif slope:
            top = math.inf if slope > 0 else -math.inf
        t = Fraction(min(max(top, least), most))
        return start[0] + t * way[0], start[1] + t * way[1]

    def _product(self, p: Place, q: Place) -> Fraction:
        return sum((p[m] * self.Q[m][n] * q[n] for m in (0, 1) for n in (0, 1)), _ZERO)


def _kernel_matrix(problem: Problem) -> list[list[Fraction]]:
    if (kernel := problem.kernel.as_polynomial) is None:
        K = problem.kernel(problem.X, problem.X)
        return [list(map(Fraction, row)) for row in (K / 2 + K.T / 2).tolist()]
    X = np.vectorize(as_typed, otypes=[object])(problem.X)
    exact = (as_typed(kernel.gamma) * (X @ X.T) + as_typed(kernel.coef0)) ** kernel.degree
    return list(map(list, exact))


def _cap(problem: Problem, row: int) -> Cap:
    weight = as_typed(problem.counts[row])
    if problem.hard:
        return math.inf if weight else _ZERO
    return as_typed(problem.C) * weight
