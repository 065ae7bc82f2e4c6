"""A start from nothing that leaves the active-set method little to do."""

import numpy as np

from svmgui.core import interior_point, smo
from svmgui.core.active_set import working_set
from svmgui.core.arrays import Floats
from svmgui.core.problem import Problem, Watch
from svmgui.core.solution import Solution

_SMALL = 500  # points, up to which cvxopt can take the whole matrix K
_MAX_RANK = 200  # up to which it takes any number of points, through a factor of K
_MAX_FREE = 4000


def first_guess(problem: Problem, watch: Watch) -> Solution | None:
    """cvxopt on all points if K is small or of low rank; else SMO, then cvxopt on the free ones."""
    n, factor = len(problem.y), narrow_factor(problem)
    if factor is not None or n <= _SMALL:
        return interior_point.improve(Solution(problem, np.zeros(n)), np.arange(n), factor, watch)
    beta, converged = smo.approximate(problem, watch)
    guess = Solution(problem, np.abs(beta))
    # A slow SMO leaves far too many multipliers free, and pivots shed them one at a time.
    free = int(np.count_nonzero(guess.free))
    if converged or free > _MAX_FREE:
        return guess
    extra = n if 2 * free > n <= _MAX_FREE else 16 + n // 50
    return interior_point.improve(guess, working_set(guess, extra), None, watch)


def narrow_factor(problem: Problem) -> Floats | None:
    """A narrow G with GGᵀ near enough to K, if there is one."""
    gram, n = problem.gram, len(problem.y)
    if gram.features is not None:
        return gram.features if gram.features.shape[1] < min(n + 3, 10 * _MAX_RANK) else None
    if n <= _SMALL / 2:
        return None
    accuracy = float(np.clip(1e-3 / (problem.C * gram.diagonal.max()), 1e-13, 1e-4))
    return gram.factor(np.arange(n), accuracy, min(_MAX_RANK, n // 4))
