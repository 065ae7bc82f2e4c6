"""A first answer from cvxopt's interior-point method, in time linear in the number of points.

cvxopt minimises ½ aᵀPa + qᵀa subject to Ga ≤ h and Aa = b. Here P = VVᵀ for a narrow V, and G
holds only bounds, so each Newton system is a diagonal plus a low rank: Woodbury's identity
solves it without forming any n×n matrix.
"""

from collections.abc import Callable

import numpy as np
from cvxopt import matrix, solvers

from svmgui.core.active_set import balanced
from svmgui.core.arrays import Floats
from svmgui.core.problem import Problem, Watch

_OPTIONS = {"show_progress": False, "maxiters": 60, "abstol": 0, "reltol": 1e-8, "feastol": 1e-6}
_LARGEST = 1e13  # in units of 1/K: an iterate this large means that the dual is unbounded


def approximate(problem: Problem, factor: Floats, watch: Watch) -> Floats | None:
    """A feasible β near the optimum for K ≈ factor·factorᵀ, or None if cvxopt breaks down."""
    n, y = len(problem.y), problem.y
    factor = factor - factor.mean(axis=0)  # this changes nothing, as Σβ = 0
    spread = float(np.sum(factor**2)) / n
    unit = min(problem.C, 1 / spread if spread else np.inf)  # α = unit · a
    if not np.isfinite(unit):
        return None
    cap = problem.C / unit
    program = _Program(np.asfortranarray(factor * (y * np.sqrt(unit))[:, None]), y, watch)
    h = np.zeros(n) if cap > _LARGEST else np.concatenate([np.zeros(n), np.full(n, cap)])
    try:
        result = solvers.coneqp(
            program.P,
            matrix(-1.0, (n, 1)),
            program.G,
            matrix(h),
            A=matrix(y[None, :]),
            b=matrix(0.0),
            kktsolver=program.factorise,
            options=_OPTIONS,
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
    return balanced(problem, alpha * y, z.max(axis=0))


class _Program:
    """The matrices of the dual, as the functions that cvxopt accepts in their place."""

    def __init__(self, V: Floats, y: Floats, watch: Watch) -> None:
        self.V, self.y, self.watch = V, y, watch
        self.iterations = 0

    def P(self, u: matrix, v: matrix, alpha: float = 1.0, beta: float = 0.0) -> None:
        """v := alpha·Pu + beta·v."""
        a = _view(u)
        if not a.max() < _LARGEST:
            raise OverflowError("the dual is unbounded")
        _accumulate(v, self.V @ (a @ self.V), alpha, beta)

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
        V, y, inverse_w = self.V, self.y, _view(W["di"]).copy()
        inverse_d = 1 / (inverse_w**2).reshape(-1, len(y)).sum(axis=0)
        scaled = V * np.sqrt(inverse_d)[:, None]
        try:
            L = np.linalg.cholesky(np.eye(V.shape[1]) + scaled.T @ scaled)
            inverse_l = np.linalg.inv(L)
        except np.linalg.LinAlgError as error:
            raise ArithmeticError from error  # cvxopt then returns its last iterate

        def woodbury(u: Floats) -> Floats:
            """(D + VVᵀ)⁻¹ u."""
            inner = (inverse_l @ ((inverse_d * u) @ V)) @ inverse_l
            solved: Floats = inverse_d * (u - V @ inner)
            return solved

        along_y = woodbury(y)

        def solve(bx: matrix, by: matrix, bz: matrix) -> None:
            x, z = _view(bx), _view(bz)
            unconstrained = woodbury(x + self._gather(inverse_w**2 * z))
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
