"""A start from nothing that leaves the active-set method little to do."""

import math

import numpy as np

from svmgui.core import interior_point, smo
from svmgui.core.active_set import working_set
from svmgui.core.arrays import Floats, Indices, only_rounding
from svmgui.core.hessians import Dense, Hessian, LowRank, OnLattice
from svmgui.core.kernels import Linear
from svmgui.core.problem import Problem, Watch
from svmgui.core.solution import Solution

_SMALL = 500  # points, up to which cvxopt can take the whole matrix K
_MAX_RANK = 200  # up to which it takes any number of points, through a factor of K
_MAX_FREE = 4000
_MAX_BAND = 15_000_000  # entries
_MAX_STIFFNESS = 1e5  # C × a column's mean square; cvxopt stalls from about 1e8
_MAX_SCALE_RATIO = 1e3  # between columns, under a hard margin: 1e6 in K


def first_guess(problem: Problem, watch: Watch) -> Solution | None:
    """cvxopt on all points if K is small or has structure; else SMO, then cvxopt on a few."""
    if (columns := _shrunk_columns(problem)) is None:
        return _guess(problem, watch)
    guess = _guess(Problem(columns, problem.y, C=problem.C), watch)
    return guess and Solution(problem, guess.alpha)


def _shrunk_columns(problem: Problem) -> Floats | None:
    """The points with their largest columns scaled down, if those would defeat cvxopt.

    The weight of a large column costs next to nothing in ½‖w‖². That stays so after shrinking,
    so nearly the same multipliers end at their bounds.
    """
    if not isinstance(problem.kernel, Linear):
        return None
    points = problem.gram.points
    sizes = np.sqrt(np.mean(points**2, axis=0))
    if problem.hard:
        limit = _MAX_SCALE_RATIO * sizes[~only_rounding(sizes)].min(initial=np.inf)
    else:
        limit = math.sqrt(_MAX_STIFFNESS / problem.C)
    return points * np.minimum(1, limit / sizes) if sizes.max() > limit else None


def _guess(problem: Problem, watch: Watch) -> Solution | None:
    n, everything = len(problem.y), np.arange(len(problem.y))
    if hessian := structured(problem) or (dense(problem, everything) if n <= _SMALL else None):
        return interior_point.improve(Solution(problem, np.zeros(n)), everything, hessian, watch)
    beta, converged = smo.approximate(problem, watch)
    guess = Solution(problem, np.abs(beta))
    # A slow SMO leaves far too many multipliers free, and pivots shed them one at a time.
    free = int(np.count_nonzero(guess.free))
    if converged or free > _MAX_FREE:
        return guess
    rows = working_set(guess, n if 2 * free > n <= _MAX_FREE else 16 + n // 50)
    return interior_point.improve(guess, rows, dense(problem, rows), watch)


def dense(problem: Problem, rows: Indices) -> Hessian:
    return Dense(problem.gram.block(rows, rows), problem.y[rows])


def structured(problem: Problem) -> Hessian | None:
    """A form of the Hessian with which an iteration takes time linear in the number of points."""
    gram, n = problem.gram, len(problem.y)
    if gram.features is not None:
        narrow = gram.features.shape[1] < min(n + 3, 10 * _MAX_RANK)
        return LowRank(gram.features, problem.y) if narrow else None
    if n <= _SMALL / 2:
        return None
    accuracy = float(np.clip(1e-3 / (problem.C * gram.diagonal.max()), 1e-13, 1e-3))
    if (factor := gram.factor(np.arange(n), accuracy, min(_MAX_RANK, n // 4))) is not None:
        return LowRank(factor, problem.y)
    if not problem.hard and (lattice := gram.lattice(accuracy / 100)):
        across, up = lattice.shape
        width = across * len(lattice.neighbourhood)
        # Factorising the band must cost less than SMO, whose time grows as n².
        cheap = across * up * width < _MAX_BAND and across * up * width**2 < 45 * n**2
        if cheap and np.isfinite(lattice.cost(n)):
            return OnLattice(lattice, gram, problem.y)
    return None
