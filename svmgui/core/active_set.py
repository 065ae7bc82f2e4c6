"""The active-set method, which turns any feasible start into an exact optimum.

Once it is known which multipliers sit at 0 and which at C, the rest solve a linear system. The
method corrects that guess one point at a time: the worst breach of the KKT conditions joins the
free set, Newton's step is taken, and a multiplier that meets a bound leaves, exactly on it.
"""

import math

import numpy as np

from svmgui.core.arrays import EPS, Floats, Indices
from svmgui.core.basis import Basis
from svmgui.core.feature_active_set import pivot_in_feature_space
from svmgui.core.gram import Directions, Gram
from svmgui.core.kernels import Linear
from svmgui.core.precision import MAX_ROUNDING, TOLERANCE
from svmgui.core.problem import Problem, Watch
from svmgui.core.solution import Solution

MAX_WORKING_SET = 6000
_HOPELESS = 100 * MAX_ROUNDING  # an iterate may pass the limit on its way, but not by this much
_MANY_FREE = 100  # with fewer, a factorisation is as quick as a mended one
_PATIENCE = 12  # rounds without progress before giving up


def finish(start: Solution, watch: Watch, max_pivots: float = math.inf) -> Solution:
    """Pivot from `start` to the optimum. Check `optimal` on the result: it may have given up."""
    solution = _pivot_in_rounds(start, watch, max_pivots)
    problem = solution.problem
    if (
        not isinstance(problem.kernel, Linear)
        or EPS * problem.gram.magnitude(solution.beta) <= TOLERANCE
    ):
        return solution
    if solution.optimal and solution.product.w is not None and _settled(solution):
        return solution
    beta = pivot_in_feature_space(problem, solution.beta, watch, max_pivots)
    sharper = Solution(problem, np.abs(balanced(problem, beta, np.zeros_like(beta))))
    if solution.optimal and not (sharper.optimal and sharper.tolerance <= solution.tolerance):
        return solution
    return sharper


def _pivot_in_rounds(start: Solution, watch: Watch, max_pivots: float) -> Solution:
    """Each round solves exactly for the points near the margin, with the others held still."""
    solution, pivots, stalls, extra = start, 0, 0, 128
    best_dual, best_violation = -math.inf, math.inf
    while solution.tolerance < _HOPELESS and pivots < max_pivots and stalls < _PATIENCE:
        if solution.product.w is not None:  # rows of K are too coarse to improve on it
            break
        within = solution.kkt_violation + solution.product.drift <= solution.tolerance
        if within and solution is not start and (stalls or _settled(solution)):
            break
        rows = working_set(solution, extra)
        round_ = _Round(solution, rows, watch)
        pivots += round_.run(min(max_pivots - pivots, 50 + 10 * len(rows)))
        solution.problem.gram.directions = Directions(
            rows[round_.basis.members], round_.basis.Z.copy()
        )
        beta = solution.beta.copy()
        beta[rows] = round_.beta
        beta = balanced(solution.problem, beta, np.abs(solution.residuals - solution.level))
        solution = Solution(solution.problem, np.abs(beta), solution.product)

        dual, violation = solution.dual_objective, solution.kkt_violation
        # Where K is 0, as for twins at the origin, no tolerance stops α creeping to a vast C.
        creeping = EPS * solution.precision.magnitude > 1 or dual > 1e150
        gained = (
            dual - best_dual > solution.precision.resolution * solution.alpha.sum() and not creeping
        )
        stalls = 0 if gained or violation < best_violation / 2 else stalls + 1
        best_dual, best_violation = max(dual, best_dual), min(violation, best_violation)
        extra = min(2 * extra, 512 + 256 * stalls)
    return solution


def balanced(problem: Problem, beta: Floats, reluctance: Floats) -> Floats:
    """β changed so that Σβ = 0, using the free points first and then the least reluctant."""
    excess = float(beta.sum(dtype=np.longdouble))
    if abs(excess) <= EPS * np.abs(beta).sum():
        return beta
    bound = problem.lower if excess > 0 else problem.upper
    room = np.minimum(np.abs(bound - beta), 2 * abs(excess))
    free = (problem.lower < beta) & (beta < problem.upper)
    if not free.any() and abs(excess) <= 1e-12 * np.abs(beta).sum():
        return beta
    depth = np.minimum(beta - problem.lower, problem.upper - beta)
    order = np.argsort(np.where(free, -depth, reluctance), kind="stable")
    used_up = int(np.searchsorted(np.cumsum(room[order]), abs(excess) * (1 + 1e-14)))
    beta = beta.copy()
    beta[order[:used_up]] = bound[order[:used_up]]
    rest = float(beta.sum(dtype=np.longdouble))
    if used_up < len(beta) and abs(rest) > 1e-13 * abs(excess):
        beta[order[used_up]] -= rest
    return np.clip(beta, problem.lower, problem.upper)


def _settled(solution: Solution) -> bool:
    return solution.kkt_violation <= max(
        2 * solution.precision.resolution, 4 * EPS * solution.precision.tie / 1e-9
    )


def _breaches(beta: Floats, lower: Floats, upper: Floats, excess: Floats) -> Floats:
    """How hard each β is pushed where it has room to go; negative if it is held at a bound."""
    return np.maximum(
        np.where(beta < upper, excess, -np.inf), np.where(beta > lower, -excess, -np.inf)
    )


def working_set(solution: Solution, extra: int) -> Indices:
    """The free points, and about `extra` more that are in breach or closest to it."""
    problem, free = solution.problem, solution.free
    if len(free) <= min(int(np.count_nonzero(free)) + 2 * extra, MAX_WORKING_SET):
        return np.arange(len(free))
    excess = solution.residuals - solution.level
    chosen = free.copy()
    if np.count_nonzero(free) > MAX_WORKING_SET:
        chosen[:] = False
        chosen[_largest(np.where(free, np.abs(excess), -1), MAX_WORKING_SET)] = True
    # A step moves one β up and another down, so take some of each kind.
    for bound, urgency in ((problem.lower, excess), (problem.upper, -excess)):
        held = np.flatnonzero(solution.beta == bound)
        chosen[held[_largest(urgency[held], extra // 2)]] = True
        # The worst lie side by side, where one would do for all. So take a spread of the rest.
        rest = held[urgency[held] > 0]
        chosen[rest[:: 1 + 2 * len(rest) // extra]] = True
    return np.flatnonzero(chosen)


def _largest(values: Floats, count: int) -> Indices:
    return (
        np.argpartition(values, -count)[-count:] if count < len(values) else np.arange(len(values))
    )


class _Round:
    """The pivots on one working set. Indices here count within that set."""

    def __init__(self, solution: Solution, rows: Indices, watch: Watch) -> None:
        problem, self.watch = solution.problem, watch
        gram = problem.gram
        self.beta, self.r = solution.beta[rows], solution.residuals[rows]
        self.lower, self.upper = problem.lower[rows], problem.upper[rows]
        self.goal, self.good_enough = solution.precision.resolution, 2 * solution.precision.tie
        self.largest_beta = _HOPELESS / EPS / gram.diagonal[rows]
        self.reach = gram.lengths[rows] * gram.lengths.max()  # the most that a unit of β moves f
        self.basis = Basis(gram.rows_within(rows), gram.lengths[rows])
        self._start_basis(gram, rows, np.flatnonzero(solution.free[rows]))

    def _start_basis(self, gram: Gram, rows: Indices, free: Indices) -> None:
        if (known := gram.directions) and _MANY_FREE < len(known.rows) <= len(rows):
            places = np.full(len(gram.points) + 1, -1)
            places[rows[free]] = free
            kept = np.count_nonzero(places[known.rows] >= 0)
            if len(known.rows) + len(free) - 2 * kept < len(free) // 20:
                self.basis.resume(places[known.rows], known.Z)
                return
        if gram.features is None or len(free) < 50 + gram.features.shape[1]:
            self.basis.fill(free, self.watch)

    def run(self, max_pivots: float) -> int:
        """Pivot until nothing in the working set is in breach, and say how often."""
        basis, pivots, polishing = self.basis, 0, 0
        self._descend(self._member_excess())
        while pivots < max_pivots and polishing < 20 + 2 * basis.size:
            if basis.size == 0:
                basis.add(int(np.where(self.beta < self.upper, self.r, -np.inf).argmax()))
            excess = self.r - self.r[basis.members].sum() / basis.size
            urgency = _breaches(self.beta, self.lower, self.upper, excess)
            worst = int(urgency.argmax())
            if not urgency[worst] > self.goal:
                break
            self.watch(0.5 + 0.5 * pivots / (pivots + np.count_nonzero(urgency > self.goal)))
            pivots += 1
            polishing += urgency[worst] < self.good_enough  # ties could go on for ever
            if worst in basis.members:
                self._descend(excess[basis.members])
            else:
                basis.add(worst)
                wanted = np.zeros(basis.size)
                wanted[-1] = excess[worst]
                self._descend(wanted)
            if (np.abs(self.beta) > self.largest_beta).any():
                return pivots
        self._release_idle()
        return pivots

    def _member_excess(self) -> Floats:
        r = self.r[self.basis.members]
        return r - float(r.sum()) / max(len(r), 1)

    def _descend(self, excess: Floats) -> None:
        """Cancel the members' `excess` residuals, dropping each member that meets a bound."""
        basis = self.basis
        while basis.size > 1:
            members, step = basis.members, basis.newton(excess)
            bound = np.where(step > 0, self.upper[members], self.lower[members])
            share = np.where(step != 0, (bound - self.beta[members]) / step, np.inf)
            blocker = int(share.argmin())
            if not share[blocker] <= 1:
                self._move(step)
                return
            self._move(share[blocker] * step)
            self.beta[members[blocker]] = bound[blocker]
            excess = excess * (1 - share[blocker])
            excess[blocker] = excess[-1]
            excess = excess[:-1]
            basis.remove(blocker)
            self.watch(0.5)

    def _move(self, step: Floats) -> None:
        members = self.basis.members
        moved = np.maximum(self.beta[members] + step, self.lower[members])
        self.beta[members] = np.minimum(moved, self.upper[members])
        self.r -= step @ self.basis.K

    def _release_idle(self) -> None:
        """Put exactly on its bound each member that only rounding keeps off it."""
        basis, largest = self.basis, np.abs(self.beta).max()
        # β may have grown in this round, and its rounding with it.
        noise = max(self.goal, min(16 * EPS * np.abs(self.beta) @ self.reach, TOLERANCE / 4))
        bound = np.where(self.beta - self.lower < self.upper - self.beta, self.lower, self.upper)
        while basis.size > 1:
            members = basis.members
            change = bound[members] - self.beta[members]
            # Moving a member by δ while the others make up for it moves its residual by δ/give.
            give = np.einsum("ij,ij->j", basis.Z, basis.Z)
            idle = np.flatnonzero(np.abs(change) <= np.minimum(noise * give, 1e-6 * largest))
            if not idle.size:
                break
            k = int(idle[np.abs(change[idle]).argmin()])
            self._move(change[k] / give[k] * (basis.Z[:, k] @ basis.Z))
            self.beta[members[k]] = bound[members[k]]
            basis.remove(k)
        # A lone free multiplier is fixed by Σβ = 0, so it is a multiple of C and rounding.
        lone = np.count_nonzero(self.beta != bound) == 1
        close = 1e-11 * largest if lone else np.minimum(1e-14 * largest, noise / self.reach)
        self.beta = np.where(np.abs(bound - self.beta) <= close, bound, self.beta)
