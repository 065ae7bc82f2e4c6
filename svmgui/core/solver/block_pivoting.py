"""The primal–dual active-set method, which moves many multipliers to and from their bounds at once.

Each step solves for the free multipliers as if they had no bounds. Those that overshoot are then
put on their bounds, and those on a bound that violate the KKT conditions are freed (Hintermüller,
Ito and Kunisch, "The primal-dual active set strategy as a semismooth Newton method", 2002). Near
the optimum that ends in a few steps. Further off it may wander, and is then given up.
"""

import math

import numpy as np

from svmgui.core.arrays import EPS, Floats, Indices, Mask, largest
from svmgui.core.certificate import QPSolution
from svmgui.core.progress import ProgressCallback
from svmgui.core.qp import QP
from svmgui.core.solver.feasibility import feasible
from svmgui.core.solver.free_block import MAX_FACTORISED, Factorised, Iterative

# These were found by timing, and affect only the time taken.
_MAX_STEPS = 40  # a run that succeeds takes 4 to 15
_PATIENCE = 4  # steps in a row that leave no fewer points misplaced than an earlier one did
_LOST = 0.7  # misplaced points for each free one, from which the method hardly ever recovers
_ENTERING = 0.25  # of the free points: the most that may join them in a step
_SPARE_POINTS = 15  # allowed beyond those two shares
_DAMPING = 0.1  # along a flat direction, a step is at most as long as β over this

# Conjugate gradients
_ITERATIVE_FROM = 400  # free points, from which they are tried first
_WHILE_PIVOTING = 0.03  # the factor by which they cut the residual while the free set changes
_ONCE_SETTLED = 1e-4  # the same once it has stopped changing
_LEAST_SHARE = 0.03  # of that factor, when putting points on their bounds has swollen the residual
_PER_DIGIT = 32  # iterations for each digit gained, beyond which a factorisation is quicker
_PER_DIGIT_AND_POINT = 1 / 50  # the same for each point of a smaller free set
_MAX_ITERATIONS = 500  # where there are too many points to factorise

# A factorisation that is used again
_UPDATED_FROM = 200  # free points, from which updating it beats making a new one
_SHARE_CHANGED = 0.4  # of the free points: the most that may have entered or left
_MOST_CHANGED = 600  # the same as a number of points, which also limits the memory
_STALE = 0.03  # if its step leaves this share of the residual, its ridge was too large
_STALE_WHILE_PIVOTING = 0.3  # the same while the free set is still changing


def pivot_in_blocks(
    start: QPSolution, watch: ProgressCallback, *, stale: bool = False
) -> QPSolution | None:
    """The optimum to within rounding, from a feasible start near it; or None.

    `stale` says that the start has a good free set but poor values, so no point enters at first.
    """
    qp, beta, r, free = start.qp, start.beta.copy(), start.residuals.copy(), start.free.copy()
    newton = _Newton(qp, watch)
    goal = max(start.precision.resolution, 2 * EPS * float(np.abs(qp.targets).max()))
    fewest, stalls = math.inf, 0
    for count in range(_MAX_STEPS):
        if not _in_every_group(qp, free):
            return None
        excess = r - _group_means(qp, r, free)
        push = np.where(free, 0, np.where(beta == qp.lower, excess, -excess))
        entering, leaving = np.flatnonzero(push > goal), np.flatnonzero(free & (qp.room(beta) <= 0))
        misplaced, error = len(entering) + len(leaving), float(np.abs(excess[free]).max())
        if not misplaced and error <= goal:
            return QPSolution(qp, feasible(qp, beta, np.abs(excess)))
        if not math.isfinite(error):
            return None
        if misplaced and count:
            stalls, fewest = (0, misplaced) if misplaced < fewest else (stalls + 1, fewest)
            lost = misplaced > _SPARE_POINTS + _LOST * np.count_nonzero(free)
            if lost or stalls > _PATIENCE:
                return None

        if stale and not count:
            entering = entering[:0]
        most = _SPARE_POINTS + int(_ENTERING * np.count_nonzero(free))
        free[entering[largest(push[entering], most)]], free[leaving] = True, False
        if not _in_every_group(qp, free):
            return None
        rows = np.flatnonzero(free)
        error = float(np.linalg.norm(excess[rows]))
        if leaving.size:
            _put_on_bounds(qp, leaving, rows, beta, r)
            excess = r - _group_means(qp, r, free)
        if (step := newton.step(rows, beta, excess, error, settled=not misplaced)) is None:
            return None
        beta[rows] += step
        r -= qp.gram.combined_rows(rows, step)
    return None


def _put_on_bounds(qp: QP, leaving: Indices, free: Indices, beta: Floats, r: Floats) -> None:
    """Update β and r in place. In each group, the free β with the most room keeps the sum."""
    old, room = beta.copy(), qp.room(beta)[free]
    beta[leaving] = np.clip(beta[leaving], qp.lower[leaving], qp.upper[leaving])
    for group, total in enumerate(np.bincount(qp.group_of, beta - old)):
        beta[free[np.where(qp.group_of[free] == group, room, -np.inf).argmax()]] -= total
    changed = np.flatnonzero(beta != old)
    r -= qp.gram.combined_rows(changed, (beta - old)[changed])


def _in_every_group(qp: QP, members: Mask) -> bool:
    return all(members[rows].any() for rows in qp.group_rows)


def _group_means(qp: QP, values: Floats, among: Mask) -> Floats | float:
    """For each variable, the mean of `values` over those of its group that are `among`."""
    chosen = values[among]
    if qp.groups is None:
        return float(chosen.sum()) / len(chosen)
    groups = qp.groups[among]
    means: Floats = (np.bincount(groups, chosen) / np.bincount(groups))[qp.groups]
    return means


class _Newton:
    """Newton's steps on a changing free set, each by the cheaper way."""

    def __init__(self, qp: QP, watch: ProgressCallback) -> None:
        self.qp, self.watch, self._direct = qp, watch, False
        self._iterative: Iterative | None = None
        self._factorised: Factorised | None = None
        self._error = math.inf

    def step(
        self, rows: Indices, beta: Floats, excess: Floats, error: float, *, settled: bool
    ) -> Floats | None:
        """The change in β[rows], or None if there is no way to find it.

        `error` is the length of the excess before any point was put on a bound, and `settled`
        says that the rows are those of the last step.
        """
        r, previous = excess[rows], self._error
        length = np.linalg.norm(r)
        self._error = float(length) or math.inf
        ridge = 4 * len(rows) * EPS * float(self.qp.gram.diagonal[rows].max())
        if not settled:  # Levenberg's damping keeps a step short where K is flat
            ridge += _DAMPING * error / (float(np.linalg.norm(beta[rows])) or math.inf)
        if len(rows) > MAX_FACTORISED or (len(rows) >= _ITERATIVE_FROM and not self._direct):
            self._factorised = None
            self._iterative = self._iterative or Iterative(self.qp, rows, self.watch)
            reduction = _ONCE_SETTLED if settled else _WHILE_PIVOTING
            reduction *= float(np.clip(error / length, _LEAST_SHARE, 1))
            per_digit = min(_PER_DIGIT_AND_POINT * len(rows), _PER_DIGIT)
            limit = -math.log10(reduction) * per_digit
            if len(rows) > MAX_FACTORISED:
                limit = _MAX_ITERATIONS
            step = self._iterative.step(rows, r, ridge, reduction, limit)
            if step is not None or len(rows) > MAX_FACTORISED:
                return step
            self._direct, self._iterative = True, None
        if not (self._factorised and _serves(self._factorised, rows, error / previous, settled)):
            self._factorised = Factorised(self.qp, rows, ridge, self.watch)
        try:
            step = self._factorised.step(rows, r)
        except ArithmeticError:
            return None
        # Rounding in a point that is held would otherwise leak into the sums.
        groups = self.qp.group_of[rows]
        return step - (np.bincount(groups, step) / np.bincount(groups))[groups]


def _serves(factorised: Factorised, rows: Indices, left: float, settled: bool) -> bool:
    """Whether to go on with a factorisation whose last step left this share of the residual."""
    if len(rows) < _UPDATED_FROM or left > (_STALE if settled else _STALE_WHILE_PIVOTING):
        return False
    return settled or factorised.changes_for(rows) < min(_SHARE_CHANGED * len(rows), _MOST_CHANGED)
