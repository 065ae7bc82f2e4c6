"""The active-set method for the linear kernel, with w carried beside β.

It pivots as `active_set` does, but never forms K or takes f from Σ βᵢKᵢⱼ. So it works where the
columns have very unlike scales or C is vast. A pivot costs more, so it is the second choice.
"""

import numpy as np

from svmgui.core.arrays import EPS, Floats, accurate_sum
from svmgui.core.progress import ProgressCallback
from svmgui.core.qp import QP
from svmgui.core.solver.feasibility import snapped
from svmgui.core.span import Span, pinning_rows

# A quantity within this many roundings of 0 is 0. It allows for QR on a few dozen columns.
_NOISE = 32 * EPS
_NEWTON_STEPS = 4  # each gains about 15 digits, and w may start 40 digits too large
_DRIFT = 100 * EPS  # of Σ|βᵢxᵢ|: w may stray this far from Σ βᵢxᵢ before it is summed afresh
_NEGLIGIBLE = 1e-13  # of the largest: a multiplier this close to a bound is there but for rounding
# From β = 0, a point takes two or three pivots. Far more than that means that ties are cycling.
_PIVOTS_PER_POINT = 10
_SPARE_PIVOTS = 1000


def pivot_in_feature_space(
    qp: QP, beta: Floats, watch: ProgressCallback, max_pivots: float
) -> Floats:
    """The optimal β from a feasible one, or the last β reached if there is none in sight."""
    method = _Method(qp, beta, watch)
    try:
        method.run(min(max_pivots, _SPARE_PIVOTS + _PIVOTS_PER_POINT * len(beta)))
    except ArithmeticError:  # the dual is unbounded, or rounding made the free points dependent
        return beta
    return method.beta


class _Method:
    def __init__(self, qp: QP, beta: Floats, watch: ProgressCallback) -> None:
        self.qp, self.points, self.watch = qp, qp.gram.points, watch
        self.lower, self.upper, self.beta = qp.lower, qp.upper, beta.copy()
        self.sizes = np.abs(self.points)
        self.column_sizes = self.sizes.max(axis=0)
        self.w = beta @ self.points
        self._set_members(pinning_rows(qp, self.points, beta).tolist())

    def run(self, max_pivots: float) -> None:
        pivots = 0
        while pivots < max_pivots:
            pivots += 1 + self._put_members_on_margin()
            residuals = self.qp.targets - self.points @ self.w
            excess = residuals - residuals[self.anchors][self.qp.group_of]
            has_room = np.where(excess > 0, self.beta < self.upper, self.beta > self.lower)
            violations = np.abs(excess) * has_room
            violations[self.members] = 0
            worst = int(violations.argmax())
            if violations[worst] > self._noise_in_f():
                self.watch(0.5 + 0.5 * pivots / (pivots + np.count_nonzero(violations)))
                self._enter(worst, float(excess[worst]))
            elif not self._resum_w():
                break
        close = _NEGLIGIBLE * np.abs(self.beta).max()
        self.beta = snapped(self.beta, self.lower, self.upper, close)

    def _put_members_on_margin(self) -> int:
        """Take Newton steps, dropping each member that meets a bound. Return how many did."""
        dropped, steps = 0, 0
        while steps < _NEWTON_STEPS:
            residuals = self.qp.targets[self.members] - self.points[self.members] @ self.w
            if np.abs(self.span.differences(residuals)).max(initial=0) <= self._noise_in_f() / 8:
                break
            w_step, beta_step = self.span.interpolate(residuals)
            if (blocker := self._move(self.members, beta_step, w_step, 1.0)) is None:
                steps += 1
            else:
                self._set_members([row for row in self.members if row != blocker])
                dropped += 1
        return dropped

    def _enter(self, row: int, excess: float) -> None:
        """Move β[row] until its point reaches the margin, while the members stay on it."""
        anchor = self.anchors[self.qp.group_of[row]]
        edge = self.points[row] - self.points[anchor]
        coefficients, normal = self.span.coefficients(edge), self.span.normal_part(edge[None])[0]
        coefficients[self.members.index(anchor)] += 1
        terms = self.sizes[row] + np.abs(coefficients) @ self.sizes[self.members]
        if (np.abs(normal) <= _NOISE * terms).all():
            # The point lies in the members' span. The dual is linear this way, up to a bound.
            normal, length = np.zeros_like(normal), np.inf
        else:
            length = abs(excess) / float(normal @ normal)
        rows, sign = [*self.members, row], np.sign(excess)
        blocker = self._move(rows, sign * np.append(-coefficients, 1), sign * normal, length)
        if blocker != row:
            self._set_members([each for each in rows if each != blocker])

    def _move(self, rows: list[int], beta_step: Floats, w_step: Floats, most: float) -> int | None:
        """Go `most` times the step, or until a multiplier meets a bound. Return its row, if so."""
        bound = np.where(beta_step > 0, self.upper[rows], self.lower[rows])
        moving = np.abs(beta_step) > _NEGLIGIBLE * np.abs(beta_step).max()
        lengths = np.where(moving, (bound - self.beta[rows]) / beta_step, np.inf)
        first = int(lengths.argmin())
        length = min(float(lengths[first]), most)
        if not np.isfinite(length):
            raise OverflowError("the dual is unbounded")
        moved = self.beta[rows] + length * beta_step
        self.beta[rows] = np.clip(moved, self.lower[rows], self.upper[rows])
        self.w = self.w + length * w_step
        if length == most:
            return None
        self.beta[rows[first]] = bound[first]
        return rows[first]

    def _set_members(self, members: list[int]) -> None:
        """Every group keeps a member, since a group's only member never moves."""
        groups = self.qp.group_of[members]
        self.members, self.span = members, Span(self.points[members], groups)
        self.anchors = [members[int(np.argmax(groups == g))] for g in range(len(self.qp.sums))]

    def _resum_w(self) -> bool:
        """Sum w afresh if it holds the rounding of a β that was once far larger. Say if it did."""
        summed = self.beta @ self.points
        if (np.abs(self.w - summed) <= _DRIFT * (np.abs(self.beta) @ self.sizes)).all():
            return False
        for anchor, rows, total in zip(self.anchors, self.qp.group_rows, self.qp.sums, strict=True):
            balanced = self.beta[anchor] - accurate_sum(self.beta[rows], less=total)
            self.beta[anchor] = np.clip(balanced, self.lower[anchor], self.upper[anchor])
        self.w = self.beta @ self.points
        return True

    def _noise_in_f(self) -> float:
        return _NOISE * (self.qp.unit + float(self.column_sizes @ np.abs(self.w)))
