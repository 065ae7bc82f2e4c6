"""The active-set method for the linear kernel, with w carried beside β.

It pivots as `active_set` does, but never forms K or takes f from Σ βᵢKᵢⱼ. So it works where the
columns have very unlike scales or C is vast. A pivot costs more, so it is the second choice.
"""

import numpy as np

from svmgui.core.arrays import EPS, Floats
from svmgui.core.problem import Problem, Watch
from svmgui.core.span import Span, pinning_rows

# A quantity within this many roundings of 0 is 0. QR on a few dozen columns loses about ten.
_NOISE = 32 * EPS
_NEWTON_STEPS = 4  # each gains about 15 digits, and w may start 40 digits too large
_DRIFT = 100 * EPS  # of Σ|βᵢxᵢ|: w may stray this far from Σ βᵢxᵢ before it is summed afresh
_NEGLIGIBLE = 1e-13  # of the largest: a multiplier this close to a bound is there but for rounding


def pivot_in_feature_space(
    problem: Problem, beta: Floats, watch: Watch, max_pivots: float
) -> Floats:
    """The optimal β from a feasible one, or the last β reached if there is none in sight."""
    method = _Method(problem, beta, watch)
    try:
        method.run(min(max_pivots, 1000 + 10 * len(beta)))
    except ArithmeticError:  # the dual is unbounded, or rounding made the free points dependent
        return beta
    return method.beta


class _Method:
    def __init__(self, problem: Problem, beta: Floats, watch: Watch) -> None:
        self.points, self.targets, self.watch = problem.gram.points, problem.y, watch
        self.lower, self.upper, self.beta = problem.lower, problem.upper, beta.copy()
        self.sizes = np.abs(self.points)
        self.column_sizes = self.sizes.max(axis=0)
        self.w = beta @ self.points
        self.members: list[int] = pinning_rows(self.points, beta, self._room()).tolist()
        self.span = Span(self.points[self.members])

    def run(self, max_pivots: float) -> None:
        pivots = 0
        while pivots < max_pivots:
            pivots += 1 + self._put_members_on_margin()
            residuals = self.targets - self.points @ self.w
            excess = residuals - residuals[self.members[0]]
            has_room = np.where(excess > 0, self.beta < self.upper, self.beta > self.lower)
            violations = np.abs(excess) * has_room
            violations[self.members] = 0
            worst = int(violations.argmax())
            if violations[worst] > self._noise_in_f():
                self.watch(0.5 + 0.5 * pivots / (pivots + np.count_nonzero(violations)))
                self._enter(worst, float(excess[worst]))
            elif not self._resum_w():
                break
        self._snap_to_bounds()

    def _put_members_on_margin(self) -> int:
        """Take Newton steps, dropping each member that meets a bound. Return how many did."""
        dropped, steps = 0, 0
        while steps < _NEWTON_STEPS:
            residuals = self.targets[self.members] - self.points[self.members] @ self.w
            if np.ptp(residuals) <= self._noise_in_f() / 8:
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
        edge = self.points[row] - self.points[self.members[0]]
        coefficients, normal = self.span.coefficients(edge), self.span.normal_part(edge[None])[0]
        coefficients[0] += 1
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
        self.members, self.span = members, Span(self.points[members])

    def _resum_w(self) -> bool:
        """Sum w afresh if it holds the rounding of a β that was once far larger. Say if it did."""
        summed = self.beta @ self.points
        if (np.abs(self.w - summed) <= _DRIFT * (np.abs(self.beta) @ self.sizes)).all():
            return False
        anchor = self.members[0]
        balanced = self.beta[anchor] - self.beta.sum()
        self.beta[anchor] = np.clip(balanced, self.lower[anchor], self.upper[anchor])
        self.w = self.beta @ self.points
        return True

    def _snap_to_bounds(self) -> None:
        nearer = np.where(self.beta - self.lower < self.upper - self.beta, self.lower, self.upper)
        close = self._room() <= _NEGLIGIBLE * np.abs(self.beta).max()
        self.beta[close] = nearer[close]

    def _room(self) -> Floats:
        return np.minimum(self.beta - self.lower, self.upper - self.beta)

    def _noise_in_f(self) -> float:
        return _NOISE * (1 + float(self.column_sizes @ np.abs(self.w)))
