"""The real iterations of SMO and of cvxopt, kept so that they can be stepped through."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from svmgui.core import interior_point, smo
from svmgui.core.arrays import Floats, Indices
from svmgui.core.first_guess import dense, structured
from svmgui.core.gram import Product
from svmgui.core.problem import Problem, Watch
from svmgui.core.solution import Solution

MAX_STEPS = 1500
_SMO_ACCURACY = 1e-3  # where libsvm stops


@dataclass(frozen=True, eq=False)
class Iterate(Solution):
    """Multipliers on the way to the optimum. They need not even be feasible."""

    step: smo.Step | None = None
    """The step of SMO that led here."""

    def _product(self, beta: Floats, near: Product | None) -> Product:
        return self.problem.gram.times(beta, near)

    @property
    def feasible(self) -> bool:
        """Only then is the dual value a lower bound on the optimum."""
        return max(self.breaches.box, self.breaches.balance) <= self.tolerance

    @property
    def primal_objective(self) -> float:
        """An upper bound. A hard margin must scale w until it holds, which may be impossible."""
        if not self.problem.hard:
            return super().primal_objective
        least = float(self.margins.min())
        return self.w_squared / 2 / least**2 if least > 0 else np.inf

    @cached_property
    def violators(self) -> Indices:
        """The rows at which some KKT condition fails."""
        alpha, margins = self.alpha, self.margins
        held_back = (margins < 1) & ~self.capped
        return np.flatnonzero(
            (alpha < 0) | (alpha > self.problem.C) | held_back | (margins > 1) & (alpha > 0)
        )

    @cached_property
    def _level_range(self) -> tuple[float, float]:
        """The b that suits this w best: it has as many residuals below it as there are y = +1."""
        y, r = self.problem.y, self.residuals
        ends = (r[y > 0].max(), r[y < 0].min())
        if not self.problem.hard:
            positives = int(np.count_nonzero(y > 0))
            ends = tuple(np.sort(r)[positives - 1 : positives + 1])
        return (middle := float(sum(ends)) / 2), middle


def smo_iterates(problem: Problem, watch: Watch) -> list[Iterate]:
    beta = np.zeros(len(problem.y))
    iterates = [Iterate(problem, beta.copy())]
    for step in islice(smo.steps(problem, beta, _SMO_ACCURACY), MAX_STEPS):
        watch(len(iterates) / MAX_STEPS)
        iterates.append(Iterate(problem, np.abs(beta), iterates[-1].product, step=step))
    return iterates


def cvxopt_iterates(problem: Problem, watch: Watch) -> list[Iterate]:
    n = len(problem.y)
    seen: list[Floats] = []
    start = Solution(problem, np.zeros(n))
    hessian = structured(problem) or dense(problem, np.arange(n))
    interior_point.improve(start, np.arange(n), hessian, watch, seen)
    return [Iterate(problem, alpha) for alpha in seen]


ALGORITHMS: dict[str, Callable[[Problem, Watch], list[Iterate]]] = {
    "SMO": smo_iterates,
    "cvxopt": cvxopt_iterates,
}
