"""The real iterations of SMO and of cvxopt, kept so that they can be stepped through."""

from collections.abc import Callable, Iterator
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

    number: int = 0
    """How many iterations led here."""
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


class Iterates:
    """One run. It notes only each β, and works out the rest when an iterate is asked for."""

    def __init__(self, problem: Problem, betas: list[Floats], steps: list[smo.Step]) -> None:
        """`steps` lead from each β to the next, if the algorithm is SMO."""
        self._problem, self._betas, self._steps = problem, betas, steps
        self._made: dict[int, Iterate] = {}

    def __len__(self) -> int:
        return len(self._betas)

    def __iter__(self) -> Iterator[Iterate]:
        return (self[number] for number in range(len(self)))

    def __contains__(self, iterate: Iterate) -> bool:
        return self._made.get(iterate.number) is iterate

    def __getitem__(self, index: int) -> Iterate:
        number, problem, step = range(len(self))[index], self._problem, None
        if number not in self._made:
            if number and self._steps:
                step, rows = self._steps[number - 1], np.arange(len(problem.y))[problem.rows]
                step = step._replace(i=int(rows[step.i]), j=int(rows[step.j]))
            alpha, before = problem.alpha_of(self._betas[number]), self._made.get(number - 1)
            known = before.dual if before else None
            self._made[number] = Iterate(problem, alpha, known, number=number, step=step)
        return self._made[number]


def smo_iterates(problem: Problem, watch: ProgressCallback) -> Iterates:
    start = QPSolution(problem.qp, np.zeros(len(problem.qp)))
    beta, betas, steps = start.beta.copy(), [start.beta], []
    for step in islice(smo.steps(start, beta, _SMO_ACCURACY), MAX_STEPS):
        watch(len(betas) / MAX_STEPS)
        betas.append(beta.copy())
        steps.append(step)
    return Iterates(problem, betas, steps)


def cvxopt_iterates(problem: Problem, watch: ProgressCallback) -> Iterates:
    qp, everything = problem.qp, np.arange(len(problem.qp))
    seen: list[Floats] = []
    start, hessian = QPSolution(qp, np.zeros(len(qp))), structured(qp) or dense(qp, everything)
    interior_point.improve(start, everything, hessian, watch, seen)
    return Iterates(problem, seen, [])


ALGORITHMS: dict[str, Callable[[Problem, ProgressCallback], Iterates]] = {
    "SMO": smo_iterates,
    "cvxopt": cvxopt_iterates,
}
