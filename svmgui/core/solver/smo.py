"""A rough answer from sequential minimal optimisation (SMO), for problems of high rank.

SMO is Platt's ("Sequential minimal optimization", 1998). Each step raises one β and lowers another
of its group by the same amount, so the sums stay. The pair is chosen by the rule of Fan, Chen and
Lin ("Working set selection using second order information for training support vector machines",
2005). A large problem is decomposed (Joachims, "Making large-scale SVM learning practical", 1999):
many steps are taken within a block of points, and then one matrix product updates all residuals.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from svmgui.core.arrays import EPS, Floats, Indices, largest
from svmgui.core.certificate import QPSolution
from svmgui.core.progress import ProgressCallback
from svmgui.core.qp import QP

# These were found by timing, and affect only the time taken.
_BLOCK = 320  # points; up to here a step costs little more than NumPy's calls themselves
_REDUCTION = 0.15  # of its violation, at which a block is left for a fresh one
_REDUCTION_OF_ALL = 0.03  # the same for a block that holds every point
_SPREAD = 3  # how many times further down the ranking a block reaches than it has room for
_STEPS_PER_BLOCK = 400  # after more, fresh points help more than going on

_LEAST_CURVATURE = 100 * EPS  # of the largest Kᵢᵢ: the rounding of Kᵢᵢ − 2Kᵢⱼ + Kⱼⱼ

_Rows = Callable[[int], Floats]


class Step(NamedTuple):
    """β[i] rises by t and β[j] falls by t. Without the box, the step would have been `wanted`."""

    i: int
    j: int
    t: float
    wanted: float
    violation: float
    """How far the pair was from the KKT conditions before the step."""


def approximate(
    start: QPSolution, accuracy: float, max_steps: float, watch: ProgressCallback
) -> tuple[QPSolution, bool]:
    """A feasible β nearer the optimum, and whether it came within `accuracy` in so many steps.

    The accuracy is a share of the spread of f, which a small C or γ makes far less than that of t.
    """
    qp, beta, r = start.qp, start.beta.copy(), start.residuals.copy()
    taken, moved = 0, np.empty(0, dtype=np.intp)
    while True:
        risers, fallers = _candidates(qp, slice(None), beta, r)
        violation = float((risers.max(axis=1) - fallers.min(axis=1)).max())
        goal = accuracy * qp.spread_of(qp.targets - r)
        if not violation > goal or taken >= max_steps:
            return QPSolution(qp, beta), violation <= goal
        watch(0.5 * taken / (taken + len(qp)))

        rows = _block(risers, fallers, moved)
        K, new = qp.gram.block(rows, rows), beta[rows]
        whole = len(rows) == len(qp)
        enough = max(goal, (_REDUCTION_OF_ALL if whole else _REDUCTION) * violation)
        inner = _steps(qp, rows, list(K).__getitem__, new, r[rows], enough)
        taken += 1 + sum(1 for _step in islice(inner, _STEPS_PER_BLOCK))
        changed = new != beta[rows]
        if not changed.any():  # the steps are lost in the rounding of β
            return QPSolution(qp, beta), False
        moved = rows[changed]
        r -= qp.gram.combined_rows(moved, new[changed] - beta[moved])
        beta[rows] = new
        moved = moved[qp.room(beta)[moved] > 0]


def steps(start: QPSolution, beta: Floats, accuracy: float) -> Iterator[Step]:
    """Plain SMO. It improves `beta`, a copy of `start.beta`, in place, and tells of each step."""
    qp = start.qp

    @lru_cache(2 * _BLOCK)
    def row(i: int) -> Floats:
        only: Floats = qp.gram.whole_rows(np.array([i]))[0]
        return only

    for step in _steps(qp, np.arange(len(qp)), row, beta, start.residuals, accuracy):
        yield Step(*step)


def _stiffness(row: _Rows, diagonal: Floats) -> _Rows:
    """i ↦ √(curvature / 2) along the line from i to each j. The curvature is Kᵢᵢ − 2Kᵢⱼ + Kⱼⱼ."""
    halves = diagonal / 2
    least = np.full(len(halves), _LEAST_CURVATURE * (float(halves.max()) or 1.0))

    @lru_cache(2 * _BLOCK)
    def from_point(i: int) -> Floats:
        values = halves - row(i)
        values += halves[i]
        np.sqrt(np.maximum(values, least, out=values), out=values)
        return values

    return from_point


def _candidates(qp: QP, rows: Indices | slice, beta: Floats, r: Floats) -> tuple[Floats, Floats]:
    """For each group, the residuals where β can rise, else −∞; and where it can fall, else ∞."""
    members = qp.group_of[rows] == np.arange(len(qp.sums))[:, None]
    return (
        np.where(members & (beta < qp.upper[rows]), r, -np.inf),
        np.where(members & (beta > qp.lower[rows]), r, np.inf),
    )


def _block(risers: Floats, fallers: Floats, moved: Indices) -> Indices:
    """The worst violators of each kind, and some free points of the last block against zigzags."""
    groups, n = risers.shape
    if n <= 1.5 * _BLOCK:
        return np.arange(n)
    chosen = np.zeros(n, dtype=bool)
    chosen[moved[:: 1 + 2 * len(moved) // _BLOCK]] = True
    count = (_BLOCK - int(np.count_nonzero(chosen))) // (2 * groups)
    for urgency in (*risers, *-fallers):
        able = np.flatnonzero(urgency > -np.inf)
        worst = able[largest(urgency[able], _SPREAD * count)]
        # The worst are often neighbours, and one step would satisfy them all. So half of those
        # that are taken are an even sample of the next worst.
        worst = worst[np.argsort(-urgency[worst])]
        chosen[worst[: count // 2]] = chosen[worst[count // 2 :: 2 * _SPREAD - 1]] = True
    return np.flatnonzero(chosen)


def _steps(
    qp: QP, rows: Indices, row: _Rows, beta: Floats, r: Floats, accuracy: float
) -> Iterator[tuple[int, int, float, float, float]]:
    """Steps among `rows`, which the other arguments cover. Each has the fields of a `Step`."""
    lower, upper = qp.lower[rows].tolist(), qp.upper[rows].tolist()
    risers, fallers = _candidates(qp, rows, beta, r)
    stiffness = _stiffness(row, qp.gram.diagonal[rows])
    every_kind = [*risers, *fallers]
    rising, falling, several_groups = risers[0], fallers[0], len(risers) > 1
    while True:
        if several_groups:
            worst = int((risers.max(axis=1) - fallers.min(axis=1)).argmax())
            rising, falling = risers[worst], fallers[worst]
        i = int(rising.argmax())
        top = rising.item(i)
        # A step to j gains slope² / curvature, so slope / √curvature ranks the partners.
        stiff = stiffness(i)
        j = int(((top - falling) / stiff).argmax())
        bottom = falling.item(j)
        slope = top - bottom
        if not slope > accuracy and not top - falling.item(falling.argmin()) > accuracy:
            return
        old_i, old_j = beta.item(i), beta.item(j)
        rise, fall = upper[i] - old_i, old_j - lower[j]
        wanted = slope / (2 * stiff.item(j) ** 2)
        t = min(wanted, rise, fall)
        change = row(i) - row(j)
        change *= t
        falling[i], rising[j] = top, bottom  # each can now go back
        for candidates in every_kind:
            candidates -= change
        beta[i], beta[j] = old_i + t, old_j - t
        if t == rise:
            beta[i], rising[i] = upper[i], -np.inf
        if t == fall:
            beta[j], falling[j] = lower[j], np.inf
        yield i, j, t, wanted, slope
