"""One problem of the lab, solved, and how its optimum changes with c."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.progress import ProgressCallback
from svmgui.teaching.lagrange.expression import Expression
from svmgui.teaching.lagrange.landscape import Kind, Landscape, Stationary

C_RANGE = 2.0
"""c runs from −C_RANGE to C_RANGE."""


@dataclass(frozen=True, eq=False)
class LagrangeProblem:
    """Minimise f subject to g = c or, if `inequality`, to g ≥ c."""

    landscape: Landscape
    c: float = 0.0
    inequality: bool = False

    @cached_property
    def curves(self) -> list[Floats]:
        return self.landscape.curves(self.c)

    @cached_property
    def stationary(self) -> list[Stationary]:
        """On the curve and, for an inequality, the minima strictly inside the feasible region."""
        found = self.landscape.stationary(self.curves, self.c)
        if self.inequality:
            # With λ > 0, f rises into the region, so the top of the path is no maximum.
            found = [
                replace(p, kind=Kind.NEITHER) if p.kind is Kind.MAXIMUM and p.multiplier > 0 else p
                for p in found
            ]
            found += [
                p for p in self.landscape.valleys if self.landscape.g(p.point) > self.c + 1e-9
            ]
        return found

    def allows(self, point: Stationary) -> bool:
        """An inequality can only push inwards: λ ≥ 0."""
        return not self.inequality or point.multiplier >= 0

    @cached_property
    def optimum(self) -> Stationary | None:
        """The lowest local minimum in view."""
        minima = [p for p in self.stationary if p.kind is Kind.MINIMUM and self.allows(p)]
        return min(minima, key=lambda p: round(p.value, 9), default=None)


@lru_cache(maxsize=4)
def landscape(f: Expression, g: Expression, radius: float) -> Landscape:
    return Landscape(f, g, radius)


def optimal_values(land: Landscape, inequality: bool, watch: ProgressCallback) -> Floats:
    """Rows of c and the least f, which is NaN where there is no minimum in view."""
    rows = []
    for c in np.linspace(-C_RANGE, C_RANGE, 41).tolist():
        watch(0.5 + c / C_RANGE / 2)
        rows.append((c, _optimal_value(land, c, inequality)))
    return np.array(rows)


@lru_cache(maxsize=200)
def _optimal_value(land: Landscape, c: float, inequality: bool) -> float:
    optimum = LagrangeProblem(land, c, inequality).optimum
    return optimum.value if optimum else np.nan
