"""The real iterations of SMO and of cvxopt, kept so that they can be stepped through."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from svmgui.core.arrays import Floats, Indices, frozen
from svmgui.core.certificate import QPSolution
from svmgui.core.gram import Product
from svmgui.core.progress import ProgressCallback
from svmgui.core.solver import interior_point, smo
from svmgui.core.solver.first_guess import dense, structured
from svmgui.models.c_svc import Problem, Solution

MAX_STEPS = 1500
_SMO_ACCURACY = 1e-3  # where libsvm stops
_BALANCED = 1e-12  # of the sum of the caps: what rounding leaves between two equal sums of them


class _Unfinished(QPSolution):
    """A classifier's β for which the KKT conditions give no b, and whose w is not refined."""

    def _product(self, beta: Floats, near: Product | None) -> Product:
        return self.qp.gram.times(beta, near)

    @cached_property
    def intercept_ranges(self) -> list[tuple[float, float]]:
        """The b that suits this w best: the residuals below it weigh as much as the class +1."""
        r, positive, caps = self.residuals, self.qp.t > 0, self.qp.upper - self.qp.lower
        if np.isinf(caps).any():
            ends = np.array([r[positive].max(), r[~positive].min()])
        else:
            order, shares = np.argsort(r), caps / caps.max()
            wanted = shares[positive].sum() + _BALANCED * shares.sum() * np.array([-1, 1])
            ends = r[order].take(np.searchsorted(np.cumsum(shares[order]), wanted), mode="clip")
        middle = float(ends.sum()) / 2
        return [(middle, middle)]


@dataclass(frozen=True, eq=False)
class Iterate(Solution):
    """Multipliers on the way to the optimum. They need not even be feasible."""

    step: smo.Step | None = None
    """The step of SMO that led here."""

    def __post_init__(self, known: QPSolution | None) -> None:
        """`known` may be the `dual` of an earlier iterate, from which Kβ is then updated."""
        frozen(self.alpha)
        beta, near = self.beta[self.problem.rows], known.product if known else None
        object.__setattr__(self, "dual", _Unfinished(self.problem.qp, beta, near))

    @property
    def feasible(self) -> bool:
        """Only then is the dual value a lower bound on the optimum."""
        return max(self.kkt_residuals.box, self.kkt_residuals.balance) <= self.tolerance

    @property
    def primal_objective(self) -> float:
        """An upper bound. A hard margin must scale w until it holds, which may be impossible."""
        if not self.problem.hard:
            return super().primal_objective
        least = float(self.margins[self.problem.rows].min())
        return self.w_squared / 2 / least**2 if least > 0 else np.inf

    @cached_property
    def violators(self) -> Indices:
        """The rows at which some KKT condition fails."""
        alpha, margins = self.alpha, self.margins
        outside_box = (alpha < 0) | (alpha > self.problem.caps)
        too_small = (margins < 1) & ~self.capped
        too_large = (margins > 1) & (alpha > 0)
        return np.flatnonzero(outside_box | too_small | too_large)


def smo_iterates(problem: Problem, watch: ProgressCallback) -> list[Iterate]:
    rows, beta = np.arange(len(problem.y))[problem.rows].tolist(), np.zeros(len(problem.qp))
    iterates = [Iterate(problem, problem.alpha_of(beta))]
    for step in islice(smo.steps(iterates[0].dual, beta, _SMO_ACCURACY), MAX_STEPS):
        watch(len(iterates) / MAX_STEPS)
        in_problem = step._replace(i=rows[step.i], j=rows[step.j])
        iterates.append(
            Iterate(problem, problem.alpha_of(beta), iterates[-1].dual, step=in_problem)
        )
    return iterates


def cvxopt_iterates(problem: Problem, watch: ProgressCallback) -> list[Iterate]:
    qp, everything = problem.qp, np.arange(len(problem.qp))
    seen: list[Floats] = []
    start, hessian = QPSolution(qp, np.zeros(len(qp))), structured(qp) or dense(qp, everything)
    interior_point.improve(start, everything, hessian, watch, seen)
    return [Iterate(problem, problem.alpha_of(beta)) for beta in seen]


ALGORITHMS: dict[str, Callable[[Problem, ProgressCallback], list[Iterate]]] = {
    "SMO": smo_iterates,
    "cvxopt": cvxopt_iterates,
}
