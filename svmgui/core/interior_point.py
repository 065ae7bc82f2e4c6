"""A close answer from cvxopt's interior-point method, with the structure of the dual put to use.

cvxopt minimises ½ aᵀPa + qᵀa subject to Ga ≤ h and Aa = b. Here G holds only bounds, so each
Newton system is P plus a diagonal. `hessians` solves it.
"""

from collections.abc import Callable

import numpy as np
from cvxopt import matrix, solvers

from svmgui.core.active_set import balanced
from svmgui.core.arrays import Floats, Indices
from svmgui.core.hessians import Hessian
from svmgui.core.problem import Watch
from svmgui.core.solution import Solution

_OPTIONS = {"show_progress": False, "maxiters": 60, "abstol": 0, "feastol": 1e-5}
_LARGEST = 1e13  # in units of 1/K: an iterate this large means that the dual is unbounded


def improve(
    start: Solution,
    rows: Indices,
    hessian: Hessian,
    watch: Watch,
    seen: list[Floats] | None = None,
) -> Solution | None:
    """Nearly optimise the multipliers of `rows`, with the others held as in `start`.

    `hessian` is that of those rows, or near it. None means that cvxopt broke down.
    Each of its iterates of α[rows] is added to `seen`.
    """
    problem, n = start.problem, len(rows)
    y, old = problem.y[rows], start.alpha[rows]
    unit = min(problem.C, 1 / hessian.size if hessian.size else np.inf)  # α = unit · a
    if not np.isfinite(unit):
        return None
    hessian.scale(unit)
    cap = problem.C / unit
    q = y * start.product.values[rows] - 1 - hessian.times(old / unit)
    h = np.zeros(n) if cap > _LARGEST else np.concatenate([np.zeros(n), np.full(n, cap)])
    program = _Program(hessian, y, watch, lambda a: None if seen is None else seen.append(unit * a))
    try:
        result = solvers.coneqp(
            *(program.P, matrix(q), program.G, matrix(h)),
            A=matrix(y[None, :]),
            b=matrix(float(y @ old / unit)),
            kktsolver=program.factorise,
            # Multipliers that are held make the objective large, and so a relative gap lax.
            options=_OPTIONS | {"reltol": 1e-10 if old.any() else hessian.gap},
        )
    except (ArithmeticError, ValueError):  # cvxopt's words for a singular or non-finite system
        return None

    # The iterate is strictly inside the box. A bound is active where the distance from it
    # is small beside its own multiplier.
    a, z = _view(result["x"]), _view(result["z"]).reshape(-1, n)
    if not np.isfinite(a).all():
        return None
    typical = float(a @ a / a.sum())
    alpha = np.where(a < typical * z[0], 0.0, np.clip(unit * a, 0, problem.C))
    if len(z) == 2:
        alpha[(cap - a < typical * z[1]) & (a > cap / 2)] = problem.C
    beta, reluctance = start.beta.copy(), np.full(len(start.beta), np.inf)
    beta[rows], reluctance[rows] = alpha * y, z.max(axis=0)
    return Solution(problem, np.abs(balanced(problem, beta, reluctance)), start.product)


class _Program:
    """The matrices of the dual, as the functions that cvxopt accepts in their place."""

    def __init__(
        self, hessian: Hessian, y: Floats, watch: Watch, observe: Callable[[Floats], object]
    ) -> None:
        self.hessian, self.y, self.watch, self.observe = hessian, y, watch, observe
        self.iterations = 0

    def P(self, u: matrix, v: matrix, alpha: float = 1.0, beta: float = 0.0) -> None:
        """v := alpha·Pu + beta·v. cvxopt asks this once for each iterate."""
        a = _view(u)
        if not a.max() < _LARGEST:
            raise OverflowError("the dual is unbounded")
        self.observe(a)
        _accumulate(v, self.hessian.times(a), alpha, beta)

    def G(
        self, u: matrix, v: matrix, alpha: float = 1.0, beta: float = 0.0, trans: str = "N"
    ) -> None:
        """v := alpha·Gu + beta·v, or with Gᵀ. G is −I, with I below it for a soft margin."""
        if trans == "N":
            _accumulate(v, self._spread(_view(u), len(v)), alpha, beta)
        else:
            _accumulate(v, self._gather(_view(u)), alpha, beta)

    def factorise(self, W: dict[str, matrix]) -> Callable[[matrix, matrix, matrix], None]:
        """Prepare to solve the Newton system, in which z has the diagonal scaling W."""
        self.iterations += 1
        self.watch(0.5 * self.iterations / (self.iterations + 10))
        y, inverse_w = self.y, _view(W["di"]).copy()
        weights = inverse_w**2
        inverse = self.hessian.solver(weights.reshape(-1, len(y)).sum(axis=0))
        along_y = inverse(y)

        def solve(bx: matrix, by: matrix, bz: matrix) -> None:
            x, z = _view(bx), _view(bz)
            unconstrained = inverse(x + self._gather(weights * z))
            by[0] = float((y @ unconstrained - by[0]) / (y @ along_y))
            x[:] = unconstrained - by[0] * along_y
            z[:] = inverse_w * (self._spread(x, len(z)) - z)

        return solve

    def _spread(self, a: Floats, length: int) -> Floats:
        """Ga."""
        return -a if length == len(a) else np.concatenate([-a, a])

    def _gather(self, z: Floats) -> Floats:
        """Gᵀz."""
        n = len(self.y)
        return -z if len(z) == n else z[n:] - z[:n]


def _view(vector: matrix) -> Floats:
    """A cvxopt column as a NumPy array that shares its memory."""
    return np.asarray(vector)[:, 0]


def _accumulate(v: matrix, product: Floats, alpha: float, beta: float) -> None:
    target = _view(v)
    target[:] = alpha * product + beta * target
