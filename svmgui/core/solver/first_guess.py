"""A start from nothing that leaves the active-set method little to do."""

import math
from dataclasses import replace

import numpy as np

from svmgui.core.arrays import Floats, Indices, only_rounding
from svmgui.core.certificate import QPSolution
from svmgui.core.progress import ProgressCallback
from svmgui.core.qp import QP
from svmgui.core.solver import interior_point, smo
from svmgui.core.solver.active_set import working_set
from svmgui.core.solver.block_pivoting import pivot_in_blocks
from svmgui.core.solver.feasibility import nearest_zero
from svmgui.core.solver.hessians import Dense, Hessian, LowRank, OnLattice

# Each of these limits is roughly where one way overtakes the other. They affect only the time.
_TINY = 100  # points, up to which cvxopt goes first with any kernel
_NARROW = 40  # explicit features, up to which it goes first with any number of points
_NARROW_IF_TALL = 110  # the same where there are at least ten points for each
_SLIM = 500  # explicit features, up to which it takes over after SMO's first stage
_FEW_COLUMNS = 3  # of X, up to which a K without such features often has a low rank
_SMALL = 500  # points, up to which it takes the whole matrix K
_MAX_RANK = 200  # up to which it takes any number of points, through a factor of K
_MAX_FEATURES = 2000  # the same for explicit features, which need no factorising
_MAX_DENSE = 3500  # points that it takes from an SMO that has not converged
_BAND_WORK = 45  # times n²: the operations on a band that cost as much as SMO
_MAX_BAND = 15_000_000  # entries: 120 MB
_EXTRA_PER_FREE = 0.3  # points on their bounds that it takes with each free one
_PASSES = 4  # of cvxopt over a part of the points, each chosen afresh; few columns need one
_FEW_VIOLATORS = 70  # left outside that part, which pivots take in sooner than another pass
_MANY_FREE = 500  # free points, which single pivots take longer to shed than cvxopt runs
_FLAT = 0.05  # of the spread of t, for that of f
FEW_FREE = 150  # points, which single pivots sort out sooner than cvxopt

# SMO runs in stages, with a try of block pivots after each. A stage has an accuracy, a number of
# steps for each point, and the number of free points from which it costs less than cvxopt.
_STAGES = ((0.2, 0.6, 0), (0.01, 1.5, 0), (1e-3, 4, 1300), (1e-4, 16, 2700))
# Where K has a low rank, block pivots succeed only after an SMO that has converged.
_NARROW_STAGES = ((0.03, 2.5, 0), *_STAGES[-2:])
_SPARE_STEPS = 100  # in each stage

_FACTOR_ERROR = 1e-3  # in units of f: how far one capped β may move f through a factor's error
_BEST_FACTOR = 1e-13  # relative error; rounding stops Cholesky's method soon after
_MAX_STIFFNESS = 1e5  # C × a column's mean square, well within what cvxopt converges on
_MAX_SCALE_RATIO = 1e3  # between columns, under a hard margin: 1e6 in K


def first_guess(qp: QP, watch: ProgressCallback) -> QPSolution | None:
    """A feasible β near the optimum, or None if cvxopt broke down."""
    if (columns := _shrunk_columns(qp)) is None:
        return closer_guess(QPSolution(qp, nearest_zero(qp)), watch)
    shrunk = replace(qp, X=columns)
    guess = closer_guess(QPSolution(shrunk, nearest_zero(shrunk)), watch)
    return None if guess is None else QPSolution(qp, guess.beta)


def _shrunk_columns(qp: QP) -> Floats | None:
    """The points with their largest columns scaled down, if those would defeat cvxopt.

    The weight of a large column costs next to nothing in ½‖w‖². That stays so after shrinking,
    so nearly the same multipliers end at their bounds.
    """
    if not qp.kernel.linear:
        return None
    points = qp.gram.points
    sizes = np.sqrt(np.mean(points**2, axis=0))
    if math.isinf(qp.typical_width):
        limit = _MAX_SCALE_RATIO * sizes[~only_rounding(sizes)].min(initial=np.inf)
    else:
        limit = math.sqrt(_MAX_STIFFNESS * qp.unit / qp.typical_width)
    return points * np.minimum(1, limit / sizes) if sizes.max() > limit else None


def closer_guess(start: QPSolution, watch: ProgressCallback) -> QPSolution | None:
    """As `first_guess`, from any feasible start.

    cvxopt goes first where its iterations are cheap. Elsewhere SMO and block pivots go first, and
    they usually end at the optimum itself.
    """
    qp, everything, features = start.qp, np.arange(len(start.qp)), start.qp.gram.features
    if features is None:
        narrow = qp.X.shape[1] <= _FEW_COLUMNS
    else:
        narrow = features.shape[1] <= np.clip(len(qp) / 10, _NARROW, _NARROW_IF_TALL)
    if narrow and (hessian := structured(qp)):
        return _sharpened(interior_point.improve(start, everything, hessian, watch), watch)
    if len(qp) <= (_SMALL / 2 if narrow else _TINY):
        return interior_point.improve(
            start, everything, structured(qp) or dense(qp, everything), watch
        )

    guess = start
    slim = features is not None and features.shape[1] <= min(_SLIM, len(qp) / 4)
    for accuracy, steps_per_point, worthwhile_from in _NARROW_STAGES if narrow else _STAGES:
        if np.count_nonzero(guess.free) < worthwhile_from:
            break
        max_steps = _SPARE_STEPS + steps_per_point * len(qp)
        guess, converged = smo.approximate(guess, accuracy, max_steps, watch)
        if not converged and slim:
            break
        if (converged or not narrow) and (optimum := pivot_in_blocks(guess, watch)):
            return optimum
    if converged and np.count_nonzero(guess.free) < FEW_FREE:
        return guess
    # A slow SMO leaves far too many multipliers free, and pivots would shed them one at a time.
    if features is not None and (hessian := structured(qp)):
        improved = interior_point.improve(guess, everything, hessian, watch)
    else:
        improved = _improved_in_parts(guess, 1 if narrow else _PASSES, watch)
    if improved is None or narrow:
        return improved
    return pivot_in_blocks(improved, watch) or improved


def _sharpened(guess: QPSolution | None, watch: ProgressCallback) -> QPSolution | None:
    """Where f is nearly flat, as with a rare class, cvxopt runs again on f's own scale.

    On the scale of t, it cannot tell the many points beside the margin from those on it.
    """
    if guess is None or np.count_nonzero(guess.free) < _MANY_FREE:
        return guess
    qp = guess.qp
    spread = qp.spread_of(guess.product.values)
    if not (0 < spread < _FLAT * qp.unit and (hessian := structured(qp, spread))):
        return guess
    sharper = interior_point.improve(guess, np.arange(len(qp)), hessian, watch, closely=True)
    return sharper or guess


def _improved_in_parts(
    guess: QPSolution, passes: int, watch: ProgressCallback
) -> QPSolution | None:
    """cvxopt on the points near the margin, again and again while many others violate it."""
    qp, n = guess.qp, len(guess.qp)
    for _ in range(passes):
        free = int(np.count_nonzero(guess.free))
        if n <= _SMALL or n <= min(2 * free, _MAX_DENSE):
            return interior_point.improve(guess, np.arange(n), dense(qp, np.arange(n)), watch)
        extra = 16 + int(_EXTRA_PER_FREE * free)
        while len(rows := working_set(guess, extra)) > _MAX_DENSE:
            if (extra := extra // 2) < _FEW_VIOLATORS:
                return guess
        if (improved := interior_point.improve(guess, rows, _centred(qp, rows), watch)) is None:
            return None
        guess = improved
        push = np.where(guess.can_rise, guess.excess, -guess.excess)[~guess.free]
        if np.count_nonzero(push > 0) < _FEW_VIOLATORS:
            break
    return guess


def dense(qp: QP, rows: Indices) -> Hessian:
    return Dense(qp.gram.block(rows, rows), interior_point.signs(qp)[rows])


def _centred(qp: QP, rows: Indices) -> Hessian:
    """Centring K changes nothing, as Σβ is fixed, but it keeps the objective small."""
    K = qp.gram.block(rows, rows)
    K -= K.mean(axis=0)
    K -= K.mean(axis=1)[:, None]
    return Dense(K, interior_point.signs(qp)[rows])


def structured(qp: QP, f_unit: float | None = None) -> Hessian | None:
    """A form of the Hessian with which an iteration takes time linear in the number of points."""
    gram, n, signs = qp.gram, len(qp), interior_point.signs(qp)
    if gram.features is not None:
        narrow = gram.features.shape[1] < min(n + 3, _MAX_FEATURES)
        return LowRank(gram.features, signs) if narrow else None
    if n <= _SMALL / 2:
        return None
    largest_term = qp.typical_width * gram.diagonal.max() / (f_unit or qp.unit)
    accuracy = float(np.clip(_FACTOR_ERROR / largest_term, _BEST_FACTOR, _FACTOR_ERROR))
    if (factor := gram.factor(np.arange(n), accuracy, min(_MAX_RANK, n // 4))) is not None:
        return LowRank(factor, signs)
    if math.isfinite(qp.typical_width) and (lattice := gram.lattice(accuracy / 100)):
        across, up = lattice.shape
        nodes, width = across * up, across * len(lattice.neighbourhood)
        cheap = nodes * width < _MAX_BAND and nodes * width**2 < _BAND_WORK * n**2
        if cheap and np.isfinite(lattice.cost(n)):
            return OnLattice(lattice, gram, signs)
    return None
