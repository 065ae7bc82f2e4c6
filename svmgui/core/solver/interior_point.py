"""A close answer from cvxopt's interior-point method, with the structure of the dual put to use.

cvxopt's coneqp (Vandenberghe, "The CVXOPT linear and quadratic cone program solvers", 2010)
minimises ½ aᵀPa + qᵀa subject to Ga ≤ h and Aa = b. Here a is each β's distance from one of its
bounds, as α is in a classifier. G holds only bounds, so each Newton system is P plus a diagonal.
`hessians` solves it.
"""

from collections.abc import Callable

import numpy as np
from cvxopt import matrix, solvers

from svmgui.core.arrays import Floats, Indices
from svmgui.core.certificate import QPSolution
from svmgui.core.progress import ProgressCallback
from svmgui.core.qp import QP, Rows
from svmgui.core.solver.feasibility import feasible
from svmgui.core.solver.hessians import Hessian

# A run that converges takes 10 to 30 iterations. Its accuracy need only tell which bounds hold.
_OPTIONS = {"show_progress": False, "maxiters": 60, "abstol": 0, "feastol": 1e-5}
_LARGEST = 1e13  # in units of 1/K: an iterate this large means that the dual is unbounded
_GAP_OF_A_PART = 1e-12  # multipliers that are held make the objective large, and a gap lax


def signs(qp: QP) -> Floats:
    """+1 where β is counted up from its lower bound, and −1 where down from its upper."""
    return np.where(np.abs(qp.lower) <= np.abs(qp.upper), 1.0, -1.0)


def improve(
    start: QPSolution,
    rows: Indices,
    hessian: Hessian,
    watch: ProgressCallback,
    seen: list[Floats] | None = None,
    *,
    closely: bool = False,
) -> QPSolution | None:
    """Nearly optimise the multipliers of `rows`, with the others held as in the feasible `start`.

    `hessian` is that of those rows, or near it. None means that cvxopt broke down.
    Each of its iterates of β[rows] is added to `seen`. `closely` says that `start` is near the
    optimum, as it is taken to be whenever the rows are only a part.
    """
    qp, n = start.qp, len(rows)
    s, lower, upper = signs(qp)[rows], qp.lower[rows], qp.upper[rows]
    near, far = np.where(s > 0, lower, upper), np.where(s > 0, upper, lower)
    unit = min(qp.typical_width, qp.unit / hessian.size if hessian.size else np.inf)
    if not np.isfinite(unit):
        return None

    def beta_of(a: Floats) -> Floats:
        return near + unit * s * a

    # With a rare class and a small γ, f can be flat to five digits. Only on its own scale do the
    # multipliers of the bounds then show which bounds hold.
    whole = n == len(qp) and not closely
    f_unit = qp.unit if whole else qp.spread_of(start.product.values) or qp.unit
    slopes = start.product.values[rows] - qp.t[rows] if whole else -start.excess[rows]
    hessian.scale(unit / f_unit)
    old, caps = s * (start.beta[rows] - near) / unit, (upper - lower) / unit
    capped: Rows = slice(None) if caps.max() <= _LARGEST else np.flatnonzero(caps <= _LARGEST)
    q = s * slopes / f_unit - hessian.times(old)
    groups = qp.group_of[rows]
    A = s * (groups == np.flatnonzero(np.bincount(groups))[:, None])
    program = _Program(
        hessian, A, capped, watch, lambda a: None if seen is None else seen.append(beta_of(a))
    )
    try:
        result = solvers.coneqp(
            *(program.P, matrix(q), program.G, matrix(np.append(np.zeros(n), caps[capped]))),
            A=matrix(A),
            b=matrix(A @ old),
            kktsolver=program.factorise,
            options=_OPTIONS | {"reltol": hessian.gap if whole else _GAP_OF_A_PART},
        )
    except (ArithmeticError, ValueError):  # cvxopt's words for a singular or non-finite system
        return None
    a, z = _view(result["x"]), _view(result["z"])
    if not np.isfinite(a).all():
        return None

    # The iterate is strictly inside the box. A bound is active where the distance from it
    # is small beside its own multiplier.
    near_price, far_price = z[:n], np.zeros(n)
    far_price[capped] = z[n:]
    typical = float(a @ a / a.sum())
    rounded = np.where(a < typical * near_price, near, np.clip(beta_of(a), lower, upper))
    rounded = np.where((caps - a < typical * far_price) & (a > caps / 2), far, rounded)
    beta, reluctance = start.beta.copy(), np.full(len(qp), np.inf)
    beta[rows], reluctance[rows] = rounded, np.maximum(near_price, far_price)
    return QPSolution(qp, feasible(qp, beta, reluctance), start.product)


class _Program:
    """The matrices of the dual, as the functions that cvxopt accepts in their place."""

    def __init__(
        self,
        hessian: Hessian,
        A: Floats,
        capped: Rows,
        watch: ProgressCallback,
        observe: Callable[[Floats], object],
    ) -> None:
        self.hessian, self.A, self.capped = hessian, A, capped
        self.watch, self.observe = watch, observe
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
        """v := alpha·Gu + beta·v, or with Gᵀ. G is −I, above a row of I for each cap."""
        if trans == "N":
            _accumulate(v, self._spread(_view(u)), alpha, beta)
        else:
            _accumulate(v, self._gather(_view(u)), alpha, beta)

    def factorise(self, W: dict[str, matrix]) -> Callable[[matrix, matrix, matrix], None]:
        """Prepare to solve the Newton system, in which z has the diagonal scaling W."""
        self.iterations += 1
        self.watch(0.5 * self.iterations / (self.iterations + 10))
        A, inverse_w = self.A, _view(W["di"]).copy()
        weights = inverse_w**2
        diagonal = weights[: A.shape[1]].copy()
        diagonal[self.capped] += weights[A.shape[1] :]
        inverse = self.hessian.solver(diagonal)
        along_rows = np.array([inverse(row) for row in A])
        schur = A @ along_rows.T
        schur_inverse = 1 / schur if len(A) == 1 else np.linalg.inv(schur)

        def solve(bx: matrix, by: matrix, bz: matrix) -> None:
            x, y, z = _view(bx), _view(by), _view(bz)
            unconstrained = inverse(x + self._gather(weights * z))
            y[:] = schur_inverse.dot(A.dot(unconstrained) - y)
            np.subtract(unconstrained, y.dot(along_rows), out=x)
            np.multiply(inverse_w, self._spread(x) - z, out=z)

        return solve

    def _spread(self, a: Floats) -> Floats:
        """Ga."""
        return np.concatenate([-a, a[self.capped]])

    def _gather(self, z: Floats) -> Floats:
        """Gᵀz."""
        n = self.A.shape[1]
        if len(z) == 2 * n:
            return z[n:] - z[:n]
        gathered = -z[:n]
        gathered[self.capped] += z[n:]
        return gathered


def _view(vector: matrix) -> Floats:
    """A cvxopt column as a NumPy array that shares its memory."""
    return np.frombuffer(vector)


def _accumulate(v: matrix, product: Floats, alpha: float, beta: float) -> None:
    target = _view(v)
    if beta != 1:
        target *= beta
    target += product if alpha == 1 else alpha * product
