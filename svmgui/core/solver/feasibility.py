"""Bring multipliers onto the QP's constraints: its sums and its bounds."""

import numpy as np

from svmgui.core.arrays import EPS, Floats, accurate_sum
from svmgui.core.qp import QP

# Of Σ|β|. With every β on a bound, so small an error is the rounding of the bounds themselves.
_BOUNDS_ROUNDING = 1e-12
_RUNNING_SUM_ROUNDING = 1e-14  # of the error to be made up, as the room of each β is added
_MADE_UP = 1e-13  # of that error: what is left of it then is only the rounding just named


def nearest_zero(qp: QP) -> Floats:
    """A feasible β in which as many multipliers as possible are 0, or as near it as allowed."""
    return feasible(qp, np.clip(0.0, qp.lower, qp.upper), np.zeros(len(qp)))


def feasible(qp: QP, beta: Floats, reluctance: Floats) -> Floats:
    """β, which is within its bounds, changed so that each group has its sum.

    The free multipliers change first, and then those with the least `reluctance`.
    """
    beta = beta.copy()
    for rows, total in zip(qp.group_rows, qp.sums, strict=True):
        beta[rows] = _with_sum(total, beta[rows], qp.lower[rows], qp.upper[rows], reluctance[rows])
    return beta


def _with_sum(
    total: float, beta: Floats, lower: Floats, upper: Floats, reluctance: Floats
) -> Floats:
    error, size = accurate_sum(beta, less=total), np.abs(beta).sum()
    if abs(error) <= EPS * size:
        return beta
    depth = np.minimum(beta - lower, upper - beta)
    if not depth.any() and abs(error) <= _BOUNDS_ROUNDING * size:
        return beta
    bound = lower if error > 0 else upper
    room = np.minimum(np.abs(bound - beta), 2 * abs(error))  # finite, and still enough
    order = np.flatnonzero(depth > 0)
    order = order[np.argsort(-depth[order], kind="stable")]
    if room[order].sum() < 2 * abs(error):  # the free ones may not be enough
        order = np.argsort(np.where(depth > 0, -depth, reluctance), kind="stable")
    used_up = int(np.searchsorted(np.cumsum(room[order]), abs(error) * (1 + _RUNNING_SUM_ROUNDING)))
    beta[order[:used_up]] = bound[order[:used_up]]
    rest = accurate_sum(beta, less=total)
    if used_up < len(beta) and abs(rest) > _MADE_UP * abs(error):
        beta[order[used_up]] -= rest
    return np.clip(beta, lower, upper)


def nearer_bound(beta: Floats, lower: Floats, upper: Floats) -> Floats:
    return np.where(beta - lower < upper - beta, lower, upper)


def snapped(beta: Floats, lower: Floats, upper: Floats, close: float | Floats) -> Floats:
    """β with each value that is within `close` of a bound put exactly on it."""
    bound = nearer_bound(beta, lower, upper)
    return np.where(np.abs(bound - beta) <= close, bound, beta)
