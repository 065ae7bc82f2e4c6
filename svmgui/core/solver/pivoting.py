"""The pivots of the active-set method on one working set.

The worst violator of the KKT conditions joins the free set, and Newton's step is taken. A
multiplier that meets a bound on the way leaves the free set, exactly on that bound.
"""

import numpy as np

from svmgui.core.arrays import EPS, Floats, Indices, frozen
from svmgui.core.certificate import QPSolution
from svmgui.core.gram import ConjugateDirections
from svmgui.core.precision import MAX_ROUNDING, TOLERANCE
from svmgui.core.progress import ProgressCallback
from svmgui.core.solver.feasibility import nearer_bound, snapped
from svmgui.core.solver.free_set import FreeSet

HOPELESS = 100 * MAX_ROUNDING
"""An iterate may pass the limit on rounding on its way, but not by this much."""

# Mending known directions beats a new factorisation if there are over 100 of them and under a
# twentieth of the points have changed. A change costs O(m²), and a factorisation O(m³).
_MANY_FREE = 100
_FEW_CHANGED = 1 / 20
_MOSTLY_DEPENDENT = 50  # more free points than features, beyond which adding them one by one wins
_SPARE_POLISHING = 20  # pivots among tied points, beyond two for each member; they could cycle
# How near a bound, as a share of the largest β, a multiplier may be for it to be put there:
IDLE = 1e-6  # if the other members make up for it, and f moves only by rounding
_LONE = 1e-11  # if it is its group's only free one, and so holds the rounding of the whole sum
_ROUNDED = 1e-14  # otherwise


class Round:
    """Indices here count within the working set `rows`."""

    def __init__(self, solution: QPSolution, rows: Indices, watch: ProgressCallback) -> None:
        qp, gram = solution.qp, solution.qp.gram
        self.rows, self.watch, self.unit = rows, watch, qp.unit
        self.beta, self.r = solution.beta[rows], solution.residuals[rows]
        self.lower, self.upper, self.groups = qp.lower[rows], qp.upper[rows], qp.group_of[rows]
        self.present = np.flatnonzero(np.bincount(self.groups))
        self.goal, self.good_enough = solution.precision.resolution, 2 * solution.precision.tie
        self.largest_beta = HOPELESS * qp.unit / EPS / gram.diagonal[rows]
        self.reach = gram.lengths[rows] * gram.lengths.max()  # the most that a unit of β moves f
        self.free = FreeSet(gram.rows_within(rows), gram.lengths[rows], self.groups)
        self._start_free_set(solution, np.flatnonzero(solution.free[rows]))

    def _start_free_set(self, solution: QPSolution, free: Indices) -> None:
        known, features = solution.directions, solution.qp.gram.features
        if known and _MANY_FREE < len(known.rows) <= len(self.rows):
            places = np.full(len(solution.qp) + 1, -1)  # the last entry maps −1 to itself
            places[self.rows[free]] = free
            kept = np.count_nonzero(places[known.rows] >= 0)
            changed = len(known.rows) + len(free) - 2 * kept
            if changed < _FEW_CHANGED * len(free):
                self.free.resume(places[known.rows], known.groups, known.Z)
                return
        if features is None or len(free) < features.shape[1] + _MOSTLY_DEPENDENT:
            self.free.fill(free, self.watch)

    def directions(self) -> ConjugateDirections:
        """The free set as it stands, for a later round to resume."""
        free = self.free
        return ConjugateDirections(
            frozen(self.rows[free.members]), frozen(free.groups.copy()), frozen(free.Z.copy())
        )

    def run(self, max_pivots: float) -> int:
        """Pivot until nothing in the working set violates the KKT conditions. Say how often."""
        free, pivots, polishing = self.free, 0, 0
        if free.rank:
            self._descend(self._excess()[free.members])
        while pivots < max_pivots and polishing < _SPARE_POLISHING + 2 * free.size:
            excess = self._excess()
            violations = np.maximum(
                np.where(self.beta < self.upper, excess, -np.inf),
                np.where(self.beta > self.lower, -excess, -np.inf),
            )
            worst = int(violations.argmax())
            if not violations[worst] > self.goal:
                break
            self.watch(0.5 + 0.5 * pivots / (pivots + np.count_nonzero(violations > self.goal)))
            pivots += 1
            if violations[worst] < self.good_enough:
                polishing += 1
            if worst in free.members:
                self._descend(excess[free.members])
            else:
                free.add(worst)
                wanted = np.zeros(free.size)
                wanted[-1] = excess[worst]
                self._descend(wanted)
            if (np.abs(self.beta) > self.largest_beta).any():
                return pivots
        self._release_idle()
        return pivots

    def _excess(self) -> Floats:
        """Each residual less its group's intercept, which is the mean of its members' residuals."""
        free = self.free
        if free.size - free.rank < len(self.present):
            for group in np.setdiff1d(self.present, free.groups).tolist():
                free.add(self._first_member(group))
        of_members = self.r[free.members]
        if len(self.present) == 1:
            return self.r - float(of_members.sum()) / free.size
        intercepts = np.bincount(free.groups, of_members) / np.bincount(free.groups)
        excess: Floats = self.r - intercepts[self.groups]
        return excess

    def _first_member(self, group: int) -> int:
        """The point that sets the least intercept of the group or, failing that, the greatest."""
        own = self.groups == group
        rising = own & (self.beta < self.upper)
        if rising.any():
            return int(np.where(rising, self.r, -np.inf).argmax())
        return int(np.where(own, self.r, np.inf).argmin())

    def _descend(self, excess: Floats) -> None:
        """Cancel the members' `excess` residuals, dropping each member that meets a bound."""
        free = self.free
        while free.rank:
            members, step = free.members, free.newton(excess)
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
            free.remove(blocker)
            self.watch(0.5)

    def _move(self, step: Floats) -> None:
        members = self.free.members
        moved = np.maximum(self.beta[members] + step, self.lower[members])
        self.beta[members] = np.minimum(moved, self.upper[members])
        self.r -= step @ self.free.K

    def _release_idle(self) -> None:
        """Put exactly on its bound each member that only rounding keeps off it."""
        free, largest = self.free, np.abs(self.beta).max()
        # β may have grown in this round, and its rounding with it.
        rounding = 16 * EPS * np.abs(self.beta) @ self.reach
        noise = max(self.goal, min(rounding, TOLERANCE * self.unit / 4))
        bound = nearer_bound(self.beta, self.lower, self.upper)
        while free.rank:
            members = free.members
            change = bound[members] - self.beta[members]
            # Moving a member by δ while the others make up for it moves its residual by δ/give.
            give = np.einsum("ij,ij->j", free.Z, free.Z)
            slight = np.abs(change) <= np.minimum(noise * give, IDLE * largest)
            if not (idle := np.flatnonzero(slight & (give > 0))).size:
                break
            k = int(idle[np.abs(change[idle]).argmin()])
            self._move(change[k] / give[k] * (free.Z[:, k] @ free.Z))
            self.beta[members[k]] = bound[members[k]]
            free.remove(k)
        lone = (np.bincount(self.groups, self.beta != bound) == 1)[self.groups]
        close = np.where(lone, _LONE * largest, np.minimum(_ROUNDED * largest, noise / self.reach))
        self.beta = snapped(self.beta, self.lower, self.upper, close)
