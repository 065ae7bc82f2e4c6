"""When many α are optimal, choose the one of least Euclidean norm.

All optima share w and differ only on the margin. There they form a polytope: the β in the box
that keep Σ βᵢ φ(xᵢ) and Σ βᵢ. It has more than one point only if those φ(xᵢ) are dependent.
"""

import numpy as np

from svmgui.core.active_set import MAX_WORKING_SET, balanced, finish
from svmgui.core.arrays import EPS, Floats, Indices, group_equal_rows
from svmgui.core.gram import Gram
from svmgui.core.polytope import Polytope, snapped
from svmgui.core.precision import MAX_ROUNDING
from svmgui.core.problem import NoSolution, Watch
from svmgui.core.solution import Solution

_CLEARLY_INDEPENDENT = 1e-9  # every eigenvalue of K is above this share of the diagonal
_REFINEMENTS = 8
_MENDING_PIVOTS = 50
_SAME_ALPHA = 1e-6  # of the largest α: finer than the six digits that reports show


def least_norm(solution: Solution, watch: Watch) -> Solution:
    """The optimum of least ‖α‖, with `alpha_unique` set. `solution` must be optimal."""
    # A point at the very edge of the tolerance may come onto the margin as α changes.
    margin = np.zeros_like(solution.on_margin)
    while (solution.on_margin & ~margin).any():
        margin |= solution.on_margin
        solution = _shortest_among(np.flatnonzero(margin), solution, watch)
    return solution


def _shortest_among(rows: Indices, solution: Solution, watch: Watch) -> Solution:
    problem = solution.problem
    if len(rows) < 2:
        return solution
    beta, lower, upper = solution.beta[rows], problem.lower[rows], problem.upper[rows]
    places = group_equal_rows(problem.X[rows])
    copies = np.bincount(places)

    def with_beta(beta: Floats) -> Solution:
        whole = solution.beta.copy()
        whole[rows] = beta
        alpha = np.abs(balanced(problem, whole, np.abs(solution.margins - 1)))
        return Solution(problem, alpha, solution.product)

    gram, converged = _judging_gram(solution), True
    if not _independent(gram, rows[np.unique(places, return_index=True)[1]]):
        optima, eigenvalues = _optima(solution, gram, rows)
        beta, converged = optima.shortest(watch)
        shortest = with_beta(_shared(beta, places, lower, upper))
        for _ in range(_REFINEMENTS):
            if _holds_the_margin(shortest) or gram is not problem.gram:
                break
            missing = (shortest.residuals[rows] - shortest.level) @ optima.U / eigenvalues
            beta = optima.corrected(shortest.beta[rows], missing * (optima.softness < 1e-8))
            shortest = with_beta(beta)
        on_optima = shortest if shortest.optimal else solution
        unique = optima.is_only_point(on_optima.beta[rows], watch)
    elif len(copies) < len(rows):  # only copies of a point can trade
        shortest = with_beta(snapped(_shared(beta, places, lower, upper), lower, upper, 1e-14))
        unique = not shortest.free[rows][copies[places] > 1].any()
    else:
        return solution
    if shortest.tolerance > MAX_ROUNDING:  # another optimum may fit, but it is not the answer
        raise NoSolution("ill_conditioned")
    mended = shortest
    if not _holds_the_margin(shortest):  # by a few roundings, which a few pivots mend
        mended = finish(shortest, watch, _MENDING_PIVOTS)
    best = mended if mended.optimal else solution
    strayed = np.abs(best.alpha - shortest.alpha).max() > _SAME_ALPHA * shortest.alpha.max()
    shared = _shared(best.beta[rows], places, lower, upper)
    copies_alike = np.allclose(best.beta[rows], shared, rtol=_SAME_ALPHA, atol=0)
    is_shortest = unique or (converged and copies_alike and not strayed)
    return Solution(problem, best.alpha, best.product, unique, is_shortest)


def _judging_gram(solution: Solution) -> Gram:
    """The Gram matrix by which to judge dependence. A refined w sees every column alike."""
    gram = solution.problem.gram
    if solution.product.w is None:
        return gram
    sizes = np.abs(gram.points).max(axis=0)
    return Gram(gram.kernel, gram.points / np.where(sizes > 0, sizes, 1))


def _holds_the_margin(solution: Solution) -> bool:
    """With a tiny C, all of f − b is within the tolerance, so being optimal is not enough."""
    return solution.optimal and bool(solution.on_margin[solution.free].all())


def _shared(beta: Floats, places: Indices, lower: Floats, upper: Floats) -> Floats:
    """β averaged over the copies of each point, with bounds kept exactly."""
    mean = (np.bincount(places, beta) / np.bincount(places))[places]
    for bound in (lower, upper):
        mean = np.where(np.bincount(places, beta != bound)[places] == 0, bound, mean)
    return np.clip(mean, lower, upper)


def _independent(gram: Gram, rows: Indices) -> bool:
    """Whether these points are clearly affinely independent in feature space."""
    if gram.features is not None and len(rows) > gram.features.shape[1] + 1:
        return False
    if len(rows) > MAX_WORKING_SET:  # too many to tell for sure
        return gram.factor(rows, EPS, MAX_WORKING_SET // 4) is None
    K = gram.block(rows, rows)
    # Adding a constant feature turns affine into linear independence.
    K += max(K.diagonal().min(), _CLEARLY_INDEPENDENT * K.diagonal().max()) or 1.0
    # Near misses get a closer look only where it is cheap, and a picture could be symmetric.
    least = _CLEARLY_INDEPENDENT * (len(K) ** 0.5 if len(K) <= 200 else 0.01)
    K[np.diag_indices(len(K))] *= 1 - least
    try:
        np.linalg.cholesky(K)
    except np.linalg.LinAlgError:
        return False
    return True


def _optima(solution: Solution, gram: Gram, rows: Indices) -> tuple[Polytope, Floats]:
    """The optimal values of β[rows]: those with the same components along K's eigenvectors.

    The second result is how far f moves for a unit of each component.
    """
    problem, beta = solution.problem, solution.beta[rows]
    factor = gram.factor(rows, EPS, len(rows))
    assert factor is not None
    mean = factor.mean(axis=0)
    U, s, _ = np.linalg.svd(factor - mean, full_matrices=False)
    noise = max(EPS * (s.max(initial=0) ** 2 + len(rows) * (mean @ mean)), 1e-300)
    U, eigenvalues = U[:, s**2 > 8 * noise], s[s**2 > 8 * noise] ** 2
    U -= U.mean(axis=0)

    # A component whose effect on f is lost in rounding could be anything, so it is 0.
    effect = eigenvalues * (beta @ U) + (solution.residuals[rows] - solution.level) @ U
    visible = np.abs(effect) > solution.precision.resolution / 2 + solution.product.drift
    target = np.where(eigenvalues > noise / 1e-10, beta @ U, visible * effect / eigenvalues)
    if gram is not problem.gram:  # the eigenvalues then say nothing of f
        target = beta @ U

    ones = np.full(len(rows), len(rows) ** -0.5)  # Σβ is kept too
    optima = Polytope(
        np.column_stack([U, ones]),
        np.append(target, beta @ ones),
        np.append(noise / eigenvalues, EPS),
        problem.lower[rows],
        problem.upper[rows],
    )
    return optima, np.append(eigenvalues, np.inf)
