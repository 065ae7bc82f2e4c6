"""When many β are optimal, choose the one of least Euclidean norm.

All optima share w and differ only on the margin (Burges and Crisp, "Uniqueness of the SVM
solution", 2000). There they form a polytope: the β in the box that keep Σ βᵢφ(xᵢ) and each group's
sum. It has more than one point only if those φ(xᵢ) are dependent.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from svmgui.core.arrays import EPS, Floats, Indices
from svmgui.core.certificate import QPSolution
from svmgui.core.errors import NoSolution
from svmgui.core.gram import Gram
from svmgui.core.progress import ProgressCallback
from svmgui.core.solver.active_set import solve_active_set
from svmgui.core.solver.cholesky import Cholesky, margin_panels
from svmgui.core.solver.copies import Copies
from svmgui.core.solver.feasibility import feasible, snapped
from svmgui.core.solver.free_block import MAX_FACTORISED
from svmgui.core.solver.polytope import ON_BOUND, Polytope

# Points are clearly independent if every eigenvalue of K is above this share of the diagonal.
# That is a thousand times the level at which the closer look counts an eigenvalue as 0.
_CLEARLY_INDEPENDENT = 1e-9
_CLEAR_IN_FLOAT32 = 1e-3  # the same for a quicker test: more than 6,000 roundings of float32
_MANY = 500  # points, from which the quicker tests are worth a try
_POWER_STEPS = 6  # together they cost less than a factorisation
_LOW_RANK = 500  # the most that is looked for among very many points: 80 MB for 20,000
_CHEAP_TO_EXAMINE = 200  # points; up to here the closer look takes a few milliseconds
_FEW = 50  # points, for which testing independence is quicker than looking for copies
_ZERO_EIGENVALUE = 8  # roundings of the largest
_WELL_KNOWN = 1e-10  # relative error below which a component is read from β rather than from f
_CORRECTABLE = 1e-8  # relative error below which a component can be corrected from f
_REFINEMENTS = 8  # each gains the digits to which the components are known
_MENDING_PIVOTS = 50  # more would no longer be mending roundings, but solving afresh
_SAME_BETA = 1e-6  # relative: finer than the six digits that reports show


def least_norm(solution: QPSolution, watch: ProgressCallback) -> QPSolution:
    """The optimum of least ‖β‖, with `unique` set. `solution` must be optimal."""
    if solution.qp.needs_w and solution.precision.all_noise:
        return replace(solution, near=solution.product, unique=False, least_norm=False)
    # A point at the very edge of the tolerance may come onto the margin as β changes.
    margin = np.zeros_like(solution.on_margin)
    while (solution.on_margin & ~margin).any():
        margin |= solution.on_margin
        solution = _shortest_among(np.flatnonzero(margin), solution, watch)
    return solution


def _shortest_among(rows: Indices, solution: QPSolution, watch: ProgressCallback) -> QPSolution:
    if len(rows) < 2:
        return solution
    qp, gram = solution.qp, _judging_gram(solution)
    if gram is qp.gram and _shown_by_directions(solution, rows):
        return solution
    if len(rows) <= _FEW and _independent(gram, rows, qp.group_of[rows], watch):
        return solution
    copies = Copies(qp, rows)

    def with_beta(beta: Floats) -> QPSolution:
        whole = solution.beta.copy()
        whole[rows] = beta
        reluctance = np.where(solution.on_margin, 0, np.abs(solution.excess))
        return QPSolution(
            qp, feasible(qp, whole, reluctance), solution.product, solution.directions
        )

    if not _independent(gram, copies.distinct, qp.group_of[copies.distinct], watch):
        optima, eigenvalues = _optima(solution, gram, rows)
        beta, converged = optima.shortest(watch)
        shortest = with_beta(copies.shared(beta))
        for _ in range(_REFINEMENTS):
            if _holds_the_margin(shortest) or gram is not qp.gram:
                break
            missing = shortest.excess[rows] @ optima.U / eigenvalues
            missing[optima.softness >= _CORRECTABLE] = 0
            shortest = with_beta(optima.corrected(shortest.beta[rows], missing))
        an_optimum = shortest if shortest.optimal else solution
        unique = optima.is_only_point(an_optimum.beta[rows], watch)
    elif len(copies.distinct) < len(rows):
        beta, converged = copies.shared(solution.beta[rows]), True
        close = ON_BOUND * np.abs(beta).max()
        shortest = with_beta(snapped(beta, copies.lower, copies.upper, close))
        unique = not copies.can_trade(shortest.beta[rows])
    else:
        return solution
    if not shortest.precision.is_meaningful:  # another optimum may fit, but it is not the answer
        raise NoSolution("ill_conditioned")

    mended = shortest
    if not _holds_the_margin(shortest):  # by a few roundings, which a few pivots mend
        mended = solve_active_set(shortest, watch, _MENDING_PIVOTS)
    best = mended if mended.optimal else solution
    strayed = np.abs(best.beta - shortest.beta).max() > _SAME_BETA * np.abs(shortest.beta).max()
    shared = np.allclose(best.beta[rows], copies.shared(best.beta[rows]), rtol=_SAME_BETA, atol=0)
    is_shortest = unique or (converged and shared and not strayed)
    return QPSolution(qp, best.beta, best.product, best.directions, unique, is_shortest)


def _judging_gram(solution: QPSolution) -> Gram:
    """The Gram matrix by which to judge dependence. A refined w sees every column alike."""
    gram = solution.qp.gram
    if solution.product.w is None:
        return gram
    sizes = np.abs(gram.points).max(axis=0)
    return Gram(gram.kernel, gram.points / np.where(sizes > 0, sizes, 1), centred=True)


def _holds_the_margin(solution: QPSolution) -> bool:
    """With a tiny C, all of f − b is within the tolerance, so being optimal is not enough."""
    return solution.optimal and bool(solution.on_margin[solution.free].all())


def _shown_by_directions(solution: QPSolution, rows: Indices) -> bool:
    """Whether the active-set method's own factorisation shows these points to be independent.

    Its directions Z have ZKZᵀ = I, so K curves by at least 1/‖Z‖² along any that keeps the sums.
    """
    known = solution.directions
    if not (known and len(rows) > _FEW and np.array_equal(np.sort(known.rows), rows)):
        return False
    least_curvature = 1 / np.vdot(known.Z, known.Z)
    return bool(least_curvature > _CLEARLY_INDEPENDENT * solution.qp.gram.diagonal[rows].max())


def _independent(gram: Gram, rows: Indices, groups: Indices, watch: ProgressCallback) -> bool:
    """Whether it is clear that no change in these β keeps both w and the sums of the groups."""
    sums, diagonal = np.count_nonzero(np.bincount(groups)), gram.diagonal[rows]
    if gram.features is not None and len(rows) > gram.features.shape[1] + sums:
        return False
    if len(rows) > _MANY and gram.kernel.radial and _near_identity(gram, rows, watch):
        return True
    if len(rows) > MAX_FACTORISED:  # too many to tell for sure
        return gram.factor(rows, EPS, _LOW_RANK) is None
    # A constant feature for each group turns this question into that of linear independence.
    constant = max(diagonal.min(), _CLEARLY_INDEPENDENT * diagonal.max()) or 1.0

    def eigenvalues_exceed(share: float, precision: type[np.floating[Any]]) -> bool:
        panel_of = margin_panels(gram, rows, groups, constant, -share * (diagonal + constant))
        try:
            Cholesky().grow(
                lambda part: (panel_of(part) / constant).astype(precision), len(rows), watch
            )
        except ArithmeticError:
            return False
        return True

    if len(rows) > _MANY and eigenvalues_exceed(_CLEAR_IN_FLOAT32, np.float32):
        return True
    # A small set may be a symmetric drawing, so there even near misses get the closer look.
    leeway = len(rows) ** 0.5 if len(rows) <= _CHEAP_TO_EXAMINE else 0.01
    return eigenvalues_exceed(_CLEARLY_INDEPENDENT * leeway, np.float64)


def _near_identity(gram: Gram, rows: Indices, watch: ProgressCallback) -> bool:
    """Whether the largest eigenvalue of K is below 2, so that the least is clear of 0.

    That follows for a radial kernel, whose K is I plus entries that are not negative. For any
    positive v, no eigenvalue exceeds the largest (Kv)ᵢ/vᵢ (Collatz and Wielandt), and the power
    method makes that bound tight.
    """
    if gram.block(rows[:: len(rows) // _FEW], rows).sum(axis=1).mean() > 2:  # a quick estimate
        return False
    v = np.zeros(len(gram.points))
    v[rows] = 1
    for _ in range(_POWER_STEPS):
        watch(1.0)
        image = gram.times(v).values[rows]
        if (image < (2 - _CLEAR_IN_FLOAT32) * v[rows]).all():
            return True
        if v[rows] @ image > 2 * (v @ v):  # Rayleigh's quotient, a bound from below
            break
        v[rows] = image
    return False


def _optima(solution: QPSolution, gram: Gram, rows: Indices) -> tuple[Polytope, Floats]:
    """The optimal values of β[rows]: those with the same components along K's eigenvectors.

    The second result is how far f moves for a unit of each component.
    """
    qp, beta, groups = solution.qp, solution.beta[rows], solution.qp.group_of[rows]
    members = groups[:, None] == np.unique(groups)
    sums = members / np.sqrt(members.sum(axis=0))  # orthonormal, and kept like the components

    factor = gram.factor(rows, EPS, len(rows))
    assert factor is not None
    means = sums.T @ factor
    U, s, _ = np.linalg.svd(factor - sums @ means, full_matrices=False)
    noise = max(EPS * (s.max(initial=0) ** 2 + np.sum(means**2)), 1e-300)
    kept = s**2 > _ZERO_EIGENVALUE * noise
    U, eigenvalues = U[:, kept], s[kept] ** 2
    U -= sums @ (sums.T @ U)

    target = beta @ U
    if gram is qp.gram:  # otherwise the eigenvalues say nothing of f
        # A component whose effect on f is lost in rounding could be anything, so it is 0.
        effect = eigenvalues * target + solution.excess[rows] @ U
        visible = np.abs(effect) > solution.precision.resolution / 2 + solution.product.drift
        from_f = np.where(visible, effect / eigenvalues, 0)
        target = np.where(noise < _WELL_KNOWN * eigenvalues, target, from_f)

    count = sums.shape[1]
    optima = Polytope(
        np.column_stack([U, sums]),
        np.append(target, beta @ sums),
        np.append(noise / eigenvalues, np.full(count, EPS)),
        qp.lower[rows],
        qp.upper[rows],
    )
    return optima, np.append(eigenvalues, np.full(count, np.inf))
