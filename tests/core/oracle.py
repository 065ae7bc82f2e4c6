"""Checks of an answer that share no code with the solver.

They use extended precision where there is any. On Windows `np.longdouble` is only float64, so every
tolerance must allow for that.
"""

from dataclasses import replace

import numpy as np
from scipy.optimize import linprog

from svmgui import RBF, Laplacian, Linear, NoSolution, Polynomial, Solution, solve
from tests.core.random_problems import random_edit, random_problem

EPS = np.finfo(float).eps


def centred(X):
    return X.astype(np.longdouble) - np.sort(X, axis=0)[len(X) // 2]


def kernel_matrix(problem):
    X, kernel = problem.X.astype(np.longdouble), problem.kernel
    if isinstance(kernel, RBF):
        return np.exp(-kernel.gamma * ((X[:, None] - X[None]) ** 2).sum(axis=2))
    if isinstance(kernel, Laplacian):
        return np.exp(-kernel.gamma * np.sqrt(((X[:, None] - X[None]) ** 2).sum(axis=2)))
    if isinstance(kernel, Polynomial):
        return (kernel.gamma * (X @ X.T) + kernel.coef0) ** kernel.degree
    return centred(X) @ centred(X).T


def caps(problem):
    weights = np.ones(len(problem.y)) if problem.weights is None else problem.weights
    return np.array([problem.C * weight if weight else 0.0 for weight in weights.tolist()])


def without_weightless(solution):
    """The same answer on the points that count, once the others are shown to play no part."""
    problem, rows = solution.problem, np.flatnonzero(caps(solution.problem))
    if len(rows) == len(problem.y):
        return solution
    assert not np.delete(solution.alpha, rows).any()
    margins = problem.y * solution.decision_function(problem.X)
    assert np.allclose(solution.margins, margins, rtol=1e-9, atol=4 * solution.tolerance)
    return replace(
        solution, problem=problem.take(rows), alpha=solution.alpha[rows], known=solution.dual
    )


def rounding_bound(problem, alpha):
    return float(EPS * (np.abs(kernel_matrix(problem)) @ alpha).max())


def values_of_w(solution):
    """w·x at each point, once w is shown to be Σ αᵢyᵢxᵢ for points moved in their 13th digit."""
    X, w = centred(solution.problem.X), solution.dual.product.w
    terms = solution.alpha @ np.abs(X) + solution.alpha.sum() * np.abs(X[solution.support]).max(
        axis=0
    )
    assert (np.abs(w - solution.beta @ X) <= 2e-13 * terms).all(), "w is not what α says"
    return X @ w


def assert_optimal(solution):
    """The KKT conditions, for the α given and the best b; and that f is what α says."""
    problem, alpha = solution.problem, solution.alpha
    y, C = problem.y, caps(problem)
    assert alpha.min() >= 0
    assert (alpha <= C).all()
    assert abs(alpha @ y) <= 1e-12 * alpha.sum()

    # Evaluating a kernel of degree p in float64 is itself off by about p roundings.
    rounding = rounding_bound(problem, alpha)
    tolerance = max(1e-9, rounding * (1 + getattr(problem.kernel, "degree", 1)))
    g = kernel_matrix(problem) @ (alpha * y)
    if solution.dual.product.w is not None:
        g, tolerance = values_of_w(solution), min(tolerance, 4 * solution.tolerance)
        rounding = solution.tolerance
    assert rounding <= 2e-4
    rises, falls = np.where(y > 0, alpha < C, alpha > 0), np.where(y > 0, alpha > 0, alpha < C)
    least, most = (y - g)[rises].max(), (y - g)[falls].min()
    assert (least - most) / 2 <= tolerance, "KKT breach"
    f = solution.decision_function(problem.X)
    assert np.abs(f - g - (least + most) / 2).max() <= 4 * tolerance, "f is not what α says"


def assert_inseparable(problem, witness):
    """A linear program finds no separating function for the witnesses alone."""
    X, y, kernel = problem.X[list(witness)], problem.y[list(witness)], problem.kernel
    assert set(y) == {-1, 1}
    assert np.isinf(caps(problem)[list(witness)]).all()
    if np.abs(X - X[0]).max() <= 1e-14 * np.abs(X).max():
        return
    assert not isinstance(kernel, RBF | Laplacian)
    degree = 1 if isinstance(kernel, Linear) else kernel.degree
    homogeneous = degree > 1 and kernel.coef0 == 0
    X = X if homogeneous else X - X.mean(axis=0)
    X = X / np.abs(X).max()
    monomials = [
        np.prod(X**powers, axis=1)
        for powers in np.ndindex(*[degree + 1] * X.shape[1])
        if sum(powers) in ((0, degree) if homogeneous else range(degree + 1))
    ]
    A = -y[:, None] * np.column_stack(monomials)
    result = linprog(np.zeros(A.shape[1]), A_ub=A, b_ub=-np.ones(len(y)), bounds=(-1e6, 1e6))
    assert result.status != 0, "the witnesses can be separated"


def assert_least_norm(solution):
    """No other optimum lies in a direction that shortens α, or in any if α is called unique."""
    problem, alpha = solution.problem, solution.alpha
    rows = np.flatnonzero(solution.on_margin)
    if not rows.size:
        assert solution.alpha_unique
        return
    if solution.dual.product.w is not None:  # the scale of a column has no bearing on dependence
        ranges = np.ptp(problem.X, axis=0)
        problem = replace(problem, X=problem.X / np.where(ranges > 0, ranges, 1))
    K = kernel_matrix(problem)[np.ix_(rows, rows)].astype(float)
    values, vectors = np.linalg.eigh(K + (K.max() or 1))
    rank, shifted = np.sum(values >= 1e-6 * values[-1]), K + K.diagonal().min()
    if (lengths := np.sqrt(shifted.diagonal())).all():
        # Among points of very unlike lengths, only the cosines show the true rank.
        cosines = np.linalg.eigvalsh(shifted / np.outer(lengths, lengths))
        if cosines[0] > 1e-6:
            assert solution.alpha_unique, "alpha_unique"
        if np.sum(cosines > 1e-12 * cosines[-1]) > rank:
            return
    if ((values > 1e-14 * values[-1]) & (values < 1e-6 * values[-1])).any():
        return  # too near to a tie for this simple check to know the rank
    keep = (vectors[:, values >= 1e-6 * values[-1]] * problem.y[rows, None]).T
    a = alpha[rows] / alpha.max()
    bounds = np.column_stack([-1.0 * (alpha > 0), alpha < caps(problem)])[rows]

    def lowest(cost):
        return linprog(cost, A_eq=keep, b_eq=np.zeros(len(keep)), bounds=bounds).fun

    if not solution.least_norm:
        assert a[a > 0].min() < 1e-12, "the shortest α was given up without cause"
        return
    assert lowest(a) >= -1e-6, "a shorter α exists"
    probe = np.cos(np.arange(1, len(rows) + 1) ** 2)
    assert solution.alpha_unique == (min(lowest(probe), lowest(-probe)) > -1e-6), "alpha_unique"


def outcome(problem, start=None):
    try:
        return solve(problem, start)
    except NoSolution as refusal:
        return refusal


def assert_right(problem, result):
    if isinstance(result, Solution):
        solution = without_weightless(result)
        assert_optimal(solution)
        assert_least_norm(solution)
    elif result.reason == "not_separable":
        assert_inseparable(problem, result.witness)
    else:
        assert result.reason == "ill_conditioned"
        worst = np.minimum(caps(problem), 1e200)
        assert rounding_bound(problem, worst) > 1e-4, "no α in the box could excuse this refusal"


def assert_same_f(warm, cold):
    """At the points and between them, to 1e-6 or the rounding bound."""
    assert type(warm) is type(cold), "warm and cold verdicts differ"
    if isinstance(cold, Solution):
        X = cold.problem.X
        between = np.random.default_rng(0).uniform(X.min(axis=0), X.max(axis=0), (40, X.shape[1]))
        f, g = (each.decision_function(np.vstack([X, between])) for each in (warm, cold))
        tolerance = max(1e-6, 10 * cold.tolerance) * max(1, np.abs(g).max())
        assert np.abs(f - g).max() <= tolerance, "warm and cold f differ"


def judge(seed, draw=random_problem):
    """Solve one problem from scratch, then an edit of it both warm and from scratch."""
    rng, extreme = np.random.default_rng(seed), seed % 4 == 3
    problem = draw(rng, extreme)
    result = outcome(problem)
    assert_right(problem, result)
    if isinstance(result, Solution):
        edited = random_edit(rng, problem)
        warm = outcome(edited, result)
        assert_right(edited, warm)
        assert_same_f(warm, outcome(edited))
    return "extreme" if extreme else "ordinary", getattr(result, "reason", "optimal")
