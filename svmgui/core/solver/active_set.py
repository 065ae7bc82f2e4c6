"""The active-set method, which turns any feasible start into an exact optimum.

Once it is known which multipliers sit on their bounds, the rest solve a linear system. The method
corrects that guess one point at a time (Scheinberg, "An efficient implementation of an active set
method for SVMs", 2006). This module chooses the points to work on, and `pivoting` does the work.
"""

import math

import numpy as np

from svmgui.core.arrays import EPS, Indices, largest
from svmgui.core.certificate import QPSolution
from svmgui.core.precision import TOLERANCE
from svmgui.core.progress import ProgressCallback
from svmgui.core.solver.feasibility import feasible
from svmgui.core.solver.feature_active_set import pivot_in_feature_space
from svmgui.core.solver.pivoting import HOPELESS, IDLE, Round

_MAX_WORKING_SET = 6000  # points; K and Z for so many take 600 MB
# Among so many free β, one is often within `IDLE` of a bound by chance, and a round takes seconds.
_CROWD = 1500
_IDLE_IN_A_CROWD = 1e-11  # of the largest β: the rounding that so long a sum can leave
_PATIENCE = 12  # rounds without progress before giving up
_OVERFLOWING = 1e150  # the square of anything larger is near the end of float64
# Points on their bounds in a working set. It starts small, which suits a drag, and doubles each
# round up to a limit that grows with each stall. These affect only the time taken.
_FIRST_EXTRA = 128
_MOST_EXTRA = 512
_EXTRA_PER_STALL = 256
# A point takes two or three pivots. After far more, fresh residuals help more than going on.
_PIVOTS_PER_POINT = 10
_SPARE_PIVOTS = 50


def solve_active_set(
    start: QPSolution, watch: ProgressCallback, max_pivots: float = math.inf
) -> QPSolution:
    """Pivot from `start` to the optimum. Check `optimal` on the result: it may have given up."""
    solution, qp = _pivot_in_rounds(start, watch, max_pivots), start.qp
    if not qp.kernel.linear:
        return solution
    if solution.product.w is None:
        finished = solution.precision.is_full
    else:
        finished = solution.optimal and _is_settled(solution)
    if finished:
        return solution
    beta = pivot_in_feature_space(qp, solution.beta, watch, max_pivots)
    sharper = QPSolution(qp, feasible(qp, beta, np.zeros_like(beta)))
    improved = sharper.optimal and sharper.precision.tolerance <= solution.precision.tolerance
    return sharper if improved or not solution.optimal else solution


def _pivot_in_rounds(start: QPSolution, watch: ProgressCallback, max_pivots: float) -> QPSolution:
    """Each round solves exactly for the points near the margin, with the others held still."""
    qp, solution, pivots, stalls, extra = start.qp, start, 0, 0, _FIRST_EXTRA
    best_objective, best_violation = math.inf, math.inf
    while pivots < max_pivots and stalls < _PATIENCE:
        # Rows of K are too coarse to improve on a refined w.
        if solution.product.w is not None or not solution.precision.tolerance < HOPELESS * qp.unit:
            break
        if solution.satisfies_kkt and solution is not start and (stalls or _is_settled(solution)):
            break
        rows = working_set(solution, extra)
        round_ = Round(solution, rows, watch)
        pivots += round_.run(
            min(max_pivots - pivots, _SPARE_PIVOTS + _PIVOTS_PER_POINT * len(rows))
        )
        beta = solution.beta.copy()
        beta[rows] = round_.beta
        beta = feasible(qp, beta, np.abs(solution.excess))
        solution = QPSolution(qp, beta, solution.product, round_.directions())

        objective, violation = solution.objective, solution.kkt_violation
        gained = best_objective - objective > solution.precision.resolution * solution.size
        # Along a direction where K = 0 the objective is linear, so β grows until it meets its
        # bound, however far that is. Once f is lost in rounding, count that as a stall.
        runaway = EPS * solution.precision.magnitude > qp.unit or objective < -_OVERFLOWING
        progressed = (gained and not runaway) or violation < best_violation / 2
        stalls = 0 if progressed else stalls + 1
        best_objective, best_violation = (
            min(objective, best_objective),
            min(violation, best_violation),
        )
        extra = min(2 * extra, _MOST_EXTRA + _EXTRA_PER_STALL * stalls)
    return solution


def is_finished(solution: QPSolution) -> bool:
    """Whether pivots could add nothing: it is optimal, and no free β is idle beside a bound."""
    room = solution.qp.room(solution.beta)[solution.free]
    nearest = room.min(initial=np.inf) / np.abs(solution.beta).max()
    if len(room) > _CROWD:
        return bool(nearest > _IDLE_IN_A_CROWD) and solution.optimal
    polished = solution.precision.is_full and _is_settled(solution)
    return bool(nearest > IDLE) and polished and solution.optimal


def _is_settled(solution: QPSolution) -> bool:
    """Whether the violation is down to rounding: that of Kβ, or that of t if Kβ is small."""
    precision = solution.precision
    rounding_of_t = 4 * EPS * precision.tie / TOLERANCE
    return solution.kkt_violation <= max(2 * precision.resolution, rounding_of_t)


def working_set(solution: QPSolution, extra: int) -> Indices:
    """The free points, and about `extra` more that violate the KKT conditions or nearly do."""
    qp, free, excess = solution.qp, solution.free, solution.excess
    if len(qp) <= min(int(np.count_nonzero(free)) + 2 * extra, _MAX_WORKING_SET):
        return np.arange(len(qp))
    chosen = free.copy()
    if np.count_nonzero(free) > _MAX_WORKING_SET:
        chosen[:] = False
        chosen[largest(np.where(free, np.abs(excess), -1), _MAX_WORKING_SET)] = True
    # A step moves one β up and another of its group down, so take some of each kind.
    for group in range(len(qp.sums)):
        for stuck, push in ((~solution.can_fall, excess), (~solution.can_rise, -excess)):
            held = np.flatnonzero(stuck if qp.groups is None else stuck & (qp.groups == group))
            chosen[held[largest(push[held], extra // 2)]] = True
            # The worst violators are often neighbours, and moving one would satisfy them all.
            # So add an even sample of the other violators.
            violators = held[push[held] > 0]
            chosen[violators[:: 1 + 2 * len(violators) // extra]] = True
    return np.flatnonzero(chosen)
