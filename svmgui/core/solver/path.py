"""A series of QPs that differ only in their bounds, as when C is tuned."""

import numpy as np

from svmgui.core.cached_gram import CachedGram
from svmgui.core.certificate import QPSolution
from svmgui.core.progress import ProgressCallback
from svmgui.core.qp import QP
from svmgui.core.solver import smo
from svmgui.core.solver.active_set import solve_active_set
from svmgui.core.solver.block_pivoting import pivot_in_blocks
from svmgui.core.solver.first_guess import FEW_FREE, closer_guess
from svmgui.core.solver.solve import solve_qp
from svmgui.core.solver.warm_start import rescaled

# These were found by timing searches, and affect only the time taken.
_FEW_SUPPORT = 30  # support vectors, among which single pivots are the quickest way
_MOSTLY_FREE = 0.2  # of the support vectors; with fewer free, block pivots need SMO's help
_ACCURACY, _STEPS_PER_POINT = 0.01, 0.7  # of the SMO that prepares for single pivots


class Path:
    """Each solve starts from the one before, and all share the rows of K that they compute."""

    def __init__(self, start: QPSolution, watch: ProgressCallback) -> None:
        self._latest, self._watch = start, watch
        self._gram = CachedGram(start.qp.gram, watch)

    def solve(self, qp: QP) -> QPSolution:
        """A certified optimum, or NoSolution. It has the optimal f, but may not be the shortest."""
        with np.errstate(all="ignore"):  # overflow shows in the certificate
            found = self._followed(qp.with_gram(self._gram))
            if not (found and found.optimal):
                found = solve_qp(qp, self._latest, self._watch)
        self._latest = found
        return found

    def _followed(self, qp: QP) -> QPSolution | None:
        if qp.kernel.linear and not self._latest.precision.is_full:
            return None  # unscaled columns, which need all the care of `solve_qp`
        start = rescaled(self._latest, qp)
        if start.optimal:
            return start
        if np.count_nonzero(start.beta) < _FEW_SUPPORT:
            return solve_active_set(start, self._watch)
        found = self._guess(start)
        return found if found is None or found.optimal else solve_active_set(found, self._watch)

    def _guess(self, start: QPSolution) -> QPSolution | None:
        free, watch = np.count_nonzero(start.free), self._watch
        if free < FEW_FREE:
            start, _ = smo.approximate(start, _ACCURACY, _STEPS_PER_POINT * len(start.qp), watch)
            if np.count_nonzero(start.free) < FEW_FREE:
                return start
            return pivot_in_blocks(start, watch) or closer_guess(start, watch)
        if free > _MOSTLY_FREE * np.count_nonzero(start.beta):
            return pivot_in_blocks(start, watch, stale=True) or closer_guess(start, watch)
        return closer_guess(start, watch)
