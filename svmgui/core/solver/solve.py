"""The one way to an answer: a first guess, an exact finish, and the choice among ties."""

from dataclasses import replace

import numpy as np

from svmgui.core.arrays import sorted_order
from svmgui.core.cached_gram import CachedGram
from svmgui.core.certificate import QPSolution
from svmgui.core.errors import NoSolution
from svmgui.core.progress import ProgressCallback, ignore_progress
from svmgui.core.qp import QP
from svmgui.core.solver.active_set import is_finished, solve_active_set
from svmgui.core.solver.feasibility import nearest_zero
from svmgui.core.solver.first_guess import first_guess
from svmgui.core.solver.least_norm import least_norm
from svmgui.core.solver.separation import check_for_twins, check_hulls, is_hard_margin
from svmgui.core.solver.warm_start import warm_start

_TINY = 60  # points, for which a solve from scratch takes a few milliseconds
_MAX_KERNEL_VALUE = 1e150  # the square of anything larger is near the end of float64

# A warm start that is far off takes longer than none. So it gets about as many pivots as a first
# guess costs.
_SPARE_PIVOTS = 150
_PIVOTS_PER_POINT = 1 / 20
_FAR_GAMMA = 4  # a change of γ by this factor leaves nothing of the old support vectors
_SLIDER_GAMMA = 1.1  # a change within this factor shifts the whole margin a little,
_SLIDER_PIVOTS_PER_POINT = 1 / 3  # which is worth more pivots,
_CROWDED_MARGIN = 7e6  # unless free points × points is above this
_MAX_WARM_FREE = 3000  # free points, whose directions take about 450 MB to make


def solve_qp(
    qp: QP, start: QPSolution | None = None, watch: ProgressCallback = ignore_progress
) -> QPSolution:
    """The certified optimum of least norm, or NoSolution with the reason.

    `start` may be the solution of any QP. It saves time, and changes Kβ only by rounding.
    """
    with np.errstate(all="ignore"):  # overflow shows in the certificate, as a refusal
        if _zero_is_optimal(qp) and qp.gram.diagonal.max() < _MAX_KERNEL_VALUE:
            return least_norm(QPSolution(qp, np.zeros(len(qp))), watch)
        if start is not None and (budget := _pivot_budget(start, qp)):
            if (solution := solve_active_set(warm_start(start, qp), watch, budget)).optimal:
                shortest = least_norm(solution, watch)
                # Among exact ties the last bits decide, so a small problem settles them afresh.
                if shortest is solution or len(qp) > _TINY:
                    return shortest
        return _in_sorted_order(qp, watch)


def solve_again(qp: QP, solution: QPSolution, watch: ProgressCallback) -> QPSolution:
    """As `solve_qp`, given the answer to a QP that differs only in its tolerances."""
    with np.errstate(all="ignore"):
        same = replace(solution, qp=qp, near=solution.product)
        alike = same.precision.all_noise == solution.precision.all_noise
        if alike and is_finished(same) and np.array_equal(same.on_margin, solution.on_margin):
            return same
    return solve_qp(qp, solution, watch)


def _zero_is_optimal(qp: QP) -> bool:
    """As under a tube wider than the data. Pivots would approach β = 0 without reaching it."""
    if any(qp.sums):
        return False
    for rows in qp.group_rows:
        t, lower, upper = qp.t[rows], qp.lower[rows], qp.upper[rows]
        if np.where(upper > 0, t, -np.inf).max() > np.where(lower < 0, t, np.inf).min():
            return False
    return bool(qp.lower.max() <= 0 <= qp.upper.min())


def _pivot_budget(start: QPSolution, new: QP) -> float:
    """The pivots to spend on a warm start."""
    old = start.qp
    if np.count_nonzero(start.free) > _MAX_WARM_FREE:
        return 0
    if (old.kernel.name, old.X.shape[1]) != (new.kernel.name, new.X.shape[1]):
        return 0
    gammas = [kernel.values.get("gamma", 1.0) for kernel in (old.kernel, new.kernel)]
    change = max(gammas) / min(gammas)
    if change >= _FAR_GAMMA:
        return 0
    if new.kernel.radial and change > 1:
        if np.count_nonzero(start.free) * len(new) > _CROWDED_MARGIN:
            return 0
        if change < _SLIDER_GAMMA:
            return _SPARE_PIVOTS + _SLIDER_PIVOTS_PER_POINT * len(new)
    return _SPARE_PIVOTS + _PIVOTS_PER_POINT * len(new)


def _in_sorted_order(qp: QP, watch: ProgressCallback) -> QPSolution:
    """Solve with the rows sorted, so that not even rounding depends on their order."""
    order = sorted_order(np.column_stack([qp.X[:, ::-1], qp.t, qp.group_of, qp.lower + qp.upper]))
    ordered = qp.take(order).with_gram(CachedGram(qp.gram.take(order), watch))
    try:
        found = least_norm(_from_scratch(ordered, watch), watch)
    except NoSolution as error:
        raise NoSolution(error.reason, order[list(error.witness)]) from None
    back = np.argsort(order)
    product = replace(found.product, beta=found.beta[back], values=found.product.values[back])
    return QPSolution(qp, product.beta, product, unique=found.unique, least_norm=found.least_norm)


def _from_scratch(qp: QP, watch: ProgressCallback) -> QPSolution:
    hard = is_hard_margin(qp)
    if hard:
        check_for_twins(qp)
    computable = qp.gram.diagonal.max() < _MAX_KERNEL_VALUE
    if computable and (guess := first_guess(qp, watch)):
        if (solution := guess if is_finished(guess) else solve_active_set(guess, watch)).optimal:
            return solution
    if hard:
        check_hulls(qp, watch)
    # A first guess can be lost in rounding although the optimum is not. β = 0 never is.
    if computable:
        if (solution := solve_active_set(QPSolution(qp, nearest_zero(qp)), watch)).optimal:
            return solution
    raise NoSolution("ill_conditioned")
