"""The leave-one-out error of a two-class SVM, exactly, and Vapnik's bound on it.

Leaving out a point whose α is 0 changes nothing, and that point was classified correctly. So only
support vectors can be errors, and only they need a solve of their own.
"""

from dataclasses import dataclass

import numpy as np

from svmgui.core.arrays import Indices
from svmgui.core.errors import NoSolution
from svmgui.core.progress import ProgressCallback, ignore_progress
from svmgui.models.c_svc import Problem, Solution, solve


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    errors: Indices
    """The rows of the problem that are misclassified by the SVM of all the other points."""
    support_vectors: int
    points: int
    """Those that have some weight. Each is left out whole, and counts once."""

    @property
    def error_rate(self) -> float:
        return len(self.errors) / self.points

    @property
    def bound(self) -> float:
        """The share of support vectors. The error rate can pass it only if b is not unique."""
        return self.support_vectors / self.points


def leave_one_out(solution: Solution, watch: ProgressCallback = ignore_progress) -> LeaveOneOut:
    """Every solve keeps the same caps, so a ν-SVM is judged as the C-SVM that it equals.

    Raises NoSolution if float64 cannot carry one of them.
    """
    problem = solution.problem
    present = np.flatnonzero(problem.caps)
    # Unless a free α fixes b, even a point whose α is 0 can limit its interval.
    doubtful = solution.support if solution.free.any() else present
    errors = []
    for done, row in enumerate(doubtful.tolist()):

        def report(_share_of_one_solve: float = 0.0, done: int = done) -> None:
            watch(done / len(doubtful))

        report()
        if _is_missed(solution, row, report):
            errors.append(row)
    return LeaveOneOut(np.array(errors, dtype=np.intp), len(solution.support), len(present))


def _is_missed(solution: Solution, row: int, watch: ProgressCallback) -> bool:
    problem = solution.problem
    weights = problem.counts.copy()
    weights[row] = 0
    try:
        others = Problem(problem.X, problem.y, problem.kernel, problem.C, weights)
        return bool((solve(others, solution, watch=watch).values[row] >= 0) != (problem.y[row] > 0))
    except NoSolution as refusal:
        if refusal.reason == "one_class":  # it was the only point of its class
            return True
        raise
