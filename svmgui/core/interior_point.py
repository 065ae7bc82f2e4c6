"""A close answer from cvxopt's interior-point method, with the structure of the dual put to use.

cvxopt minimises ½ aᵀPa + qᵀa subject to Ga ≤ h and Aa = b. Here G holds only bounds, so each
Newton system is P plus a diagonal. If P = VVᵀ for a narrow V, Woodbury's identity solves it in
time linear in the number of points.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from cvxopt import lapack, matrix, solvers

from svmgui.core.active_set import balanced
from svmgui.core.arrays import Floats, Indices
from svmgui.core.problem import Watch
from svmgui.core.solution import Solution

_OPTIONS = {"show_progress": False, "maxiters": 60, "abstol": 0, "feastol": 1e-5}
_LARGEST = 1e13  # in units of 1/K: an iterate this large means that the dual is unbounded

Solver = Callable[[Floats], Floats]


def improve(
    start: Solution,
    rows: Indices,
    factor: Floats | None,
    watch: Watch,
    seen: list[Floats] | None = None,
) -> Solution | None:
    """Nearly optimise the multipliers of `rows`, with the others held as in `start`.

    K[rows, rows] ≈ factor·factorᵀ, if that is given. None means that cvxopt broke down.
    Each of its iterates of α[rows] is added to `seen`.
    """
    problem, n = start.problem, len(rows)
    y, old = problem.y[rows], start.alpha[rows]
    hessian = _Dense(problem.gram.block(rows, rows), y) if factor is None else _LowRank(factor, y)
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
            options=_OPTIONS | {"reltol": 1e-10 if old.any() else 1e-7},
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


class _Hessian(Protocol):
    """P, with Pᵢⱼ = yᵢyⱼKᵢⱼ."""

    size: float
    """A typical entry of the diagonal."""

    def scale(self, factor: float) -> None: ...

    def times(self, a: Floats) -> Floats: ...

    def solver(self, d: Floats) -> Solver:
        """The function u ↦ (P + diag d)⁻¹u. Raises ArithmeticError if there is none."""


class _LowRank:
    def __init__(self, factor: Floats, y: Floats) -> None:
        # Centring changes nothing, as Σβ is fixed.
        self.V = np.asfortranarray((factor - factor.mean(axis=0)) * y[:, None])
        self.size = float(np.sum(self.V**2)) / len(y)

    def scale(self, factor: float) -> None:
        self.V *= factor**0.5

    def times(self, a: Floats) -> Floats:
        product: Floats = self.V @ (a @ self.V)
        return product

    def solver(self, d: Floats) -> Solver:
        V, scaled = self.V, self.V / np.sqrt(d)[:, None]
        inner = _cholesky_solver(scaled.T @ scaled, np.ones(V.shape[1]))

        def woodbury(u: Floats) -> Floats:
            solved: Floats = (u - V @ inner((u / d) @ V)) / d
            return solved

        return woodbury


class _Dense:
    def __init__(self, K: Floats, y: Floats) -> None:
        self.size = float(K.diagonal().mean() - K.mean())
        K *= y
        K *= y[:, None]
        self.P = K

    def scale(self, factor: float) -> None:
        self.P *= factor

    def times(self, a: Floats) -> Floats:
        return self.P @ a

    def solver(self, d: Floats) -> Solver:
        return _cholesky_solver(self.P, d)


def _cholesky_solver(symmetric: Floats, diagonal: Floats) -> Solver:
    L = matrix(0.0, symmetric.shape)
    entries = np.asarray(L).T
    entries[:] = symmetric
    entries[np.diag_indices(len(diagonal))] += diagonal
    lapack.potrf(L)

    def solve(u: Floats) -> Floats:
        lapack.potrs(L, x := matrix(u))
        return _view(x)

    return solve


class _Program:
    """The matrices of the dual, as the functions that cvxopt accepts in their place."""

    def __init__(
        self, hessian: _Hessian, y: Floats, watch: Watch, observe: Callable[[Floats], object]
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
