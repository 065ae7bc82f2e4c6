"""Seeded problems for the models other than the C-SVM, and a judge that shares no code with them.

It checks each model's own KKT conditions, as its textbook states them, in extended precision.
"""

from dataclasses import replace

import numpy as np

from svmgui import Formula, NoSolution, Problem
from svmgui.core.solver.solve import solve_qp
from svmgui.models.nu_svc import NuProblem
from svmgui.models.one_class import OneClassProblem
from svmgui.models.svr import RegressionProblem
from tests.core import oracle
from tests.core.oracle import EPS
from tests.core.random_problems import random_edit, random_problem

FORMULAS = {
    "1/(1 + dist^2)": lambda dot, dist, x, z: 1 / (1 + dist**2),
    "-dist": lambda dot, dist, x, z: -dist,
    "-dist^2": lambda dot, dist, x, z: -(dist**2),
    "dot - 3": lambda dot, dist, x, z: dot - 3,
    "-log(1 + dist)": lambda dot, dist, x, z: -np.log(1 + dist),
    "cos(x1 - z1) + dot": lambda dot, dist, x, z: np.cos(x - z) + dot,
    "tanh(dot/4 - 1)": lambda dot, dist, x, z: np.tanh(dot / 4 - 1),
    "exp(-dist^3)": lambda dot, dist, x, z: np.exp(-(dist**3)),
    "dot + x1": lambda dot, dist, x, z: dot + x,
}


def kernel_matrix(problem, *, movable=True):
    """With Σβ = 0, the linear kernel's origin may be moved, which saves digits."""
    X = problem.X.astype(np.longdouble)
    if isinstance(problem.kernel, Formula):
        dist = np.sqrt(((X[:, None] - X[None]) ** 2).sum(axis=2))
        return FORMULAS[problem.kernel.text](X @ X.T, dist, X[:, :1], X[:, 0])
    return X @ X.T if problem.kernel.linear and not movable else oracle.kernel_matrix(problem)


def weights_of(problem):
    return np.ones(len(problem.X)) if problem.weights is None else problem.weights


# Problems


def _nu(rng, most=1.0):
    if rng.random() < 0.3:
        return most * rng.uniform(0.01, 1)
    return float(rng.choice([0.05, 0.1, 0.25, 0.5, 0.75, 1]) * rng.choice([most, most, 1]))


def regression(seed, base):
    rng, X = np.random.default_rng(seed), base.X
    noise = rng.choice([0, 0.3, 1]) * base.y
    t = ([X[:, 0], np.sin(X[:, 0]), 0 * X[:, 0]][rng.integers(3)] + noise).round(rng.integers(4))
    scale, shift = rng.choice([1e-6, 1, 1, 1, 1e6]), rng.choice([0, 0, 0, 1000])
    epsilon, C = rng.choice([0, 0.1, 0.1, 0.5, 1, 50]), 1.0 if base.hard else base.C
    return RegressionProblem(
        X, scale * (t + shift), base.kernel, scale * C, scale * epsilon, base.weights
    )


def nu_svm(seed, base):
    weights = weights_of(base)
    most = 2 * min(weights[base.y == label].sum() for label in (-1, 1)) / weights.sum()
    nu = min(_nu(np.random.default_rng([seed, len(base.y), int(base.hard)]), most), 1.0)
    return NuProblem(base.X, base.y, base.kernel, nu, base.weights)


def one_class(seed, base):
    nu = _nu(np.random.default_rng([seed, int(base.hard)]))
    return OneClassProblem(base.X, base.kernel, nu, base.weights)


def typed_kernel(seed, base):
    """Any model, with a formula that may be definite, only conditionally so, or no kernel."""
    rng = np.random.default_rng(seed)
    base = replace(base, kernel=Formula(rng.choice(list(FORMULAS)).item()), C=min(base.C, 100))
    return [regression, nu_svm, one_class, lambda _seed, base: base][rng.integers(4)](seed, base)


MODELS = {"svr": regression, "nu-svc": nu_svm, "one-class": one_class, "typed": typed_kernel}


# The judge


def assert_kkt(solution, rising, falling, total=0.0):
    """`rising` is, for each point, the least f that leaves its β no reason to rise."""
    problem, beta, used = solution.problem, solution.beta, weights_of(solution.problem) > 0
    K = kernel_matrix(problem, movable=not total)
    assert (np.abs(beta) <= problem.C * weights_of(problem)).all(), "a cap is passed"
    assert abs(beta.sum() - total) <= 1e-12 * np.abs(beta).sum(), "the sum is missed"
    g = K @ beta
    if solution.dual.product.w is not None:  # which holds more digits than any β
        g = (problem.X if total else oracle.centred(problem.X)) @ solution.dual.product.w
        assert (np.abs(g - K @ beta) <= 1e-11 * (np.abs(K) @ np.abs(beta)).max()).all()
    edges = np.concatenate([rising[used], falling[used]])
    edges = edges[np.isfinite(edges)]
    terms = float((np.abs(K) @ np.abs(beta))[used].max())
    spread = np.ptp(problem.t[used]) / 2 + problem.epsilon if hasattr(problem, "t") else 1
    size = terms if total else spread or 1
    rounding = EPS * (terms * (1 + getattr(problem.kernel, "degree", 3)) + 2 * np.abs(edges).max())
    tolerance = max(1e-9 * size, rounding)
    least, most = (rising - g)[used].max(), (falling - g)[used].min()
    assert (least - most) / 2 <= tolerance, "KKT violation"
    f = solution.decision_function(problem.X)
    b = most if np.isinf(least) else (least + most) / 2
    assert np.abs(f - g - b)[used].max() <= 4 * tolerance, "f is not what α says"
    assert np.abs(f - solution.values)[used].max() <= 8 * tolerance, "the table's f is not f"
    direct = kernel_matrix(problem, movable=False) @ beta + solution.b
    if solution.dual.product.w is None:
        assert np.abs(f - direct)[used].max() <= 100 * max(tolerance, EPS * abs(solution.b)), "b"
    gap = solution.primal_objective - solution.dual_objective
    assert abs(gap) <= 8 * tolerance * np.abs(beta).sum(), "duality gap"


def assert_classifies(solution):
    y, alpha, caps = solution.problem.y, solution.alpha, oracle.caps(solution.problem)
    rises, falls = (
        np.where(y > 0, alpha < caps, alpha > 0),
        np.where(y > 0, alpha > 0, alpha < caps),
    )
    assert alpha.min() >= 0
    assert_kkt(solution, np.where(rises, y, -np.inf), np.where(falls, y, np.inf))


def assert_between(solution, total):
    problem = solution.problem
    assert abs(solution.alpha.sum() / total - 1) <= 1e-9, "Σα is not νn"
    errors, support = solution.bounds
    assert errors - 1e-9 <= problem.nu <= support + 1e-9, "ν is not between its bounds"


def assert_solves(problem, solution):
    beta, caps = solution.beta, solution.problem.C * weights_of(problem)
    if isinstance(problem, RegressionProblem):
        t, epsilon = problem.t, problem.epsilon
        rising = np.where(beta < caps, np.where(beta < 0, t + epsilon, t - epsilon), -np.inf)
        falling = np.where(beta > -caps, np.where(beta > 0, t - epsilon, t + epsilon), np.inf)
        assert_kkt(solution, rising, falling)
        assert (solution.alpha - solution.alpha_star == beta).all()
    elif isinstance(problem, OneClassProblem):
        assert beta.min() >= 0
        rising, falling = np.where(beta < caps, 0, -np.inf), np.where(beta > 0, 0, np.inf)
        assert_kkt(solution, rising, falling, problem.nu * caps.sum())
    elif isinstance(problem.kernel, Formula):
        assert_classifies(solution)
    else:
        oracle.assert_right(solution.problem, solution)
    if hasattr(problem, "nu"):
        assert_between(solution, problem.nu * caps.sum())


def assert_no_margin(problem):
    """Some feasible α makes a margin that is lost in rounding, and the range given works."""
    rows, two = weights_of(problem) > 0, isinstance(problem, NuProblem)
    K = kernel_matrix(problem, movable=two)[np.ix_(rows, rows)]
    size = problem.nu * weights_of(problem).sum() * float(np.abs(K).max())
    qp = problem.nu_qp(size or 1.0) if two else problem.qp
    beta = solve_qp(qp).beta
    assert ((qp.lower <= beta) & (beta <= qp.upper)).all()
    assert abs(np.abs(beta).sum() / (problem.nu * weights_of(problem).sum()) - 1) <= 1e-9
    g = K @ beta
    # As ‖w‖² = Σ αᵢyᵢ w·φ(xᵢ), this bounds the mean of the support vectors' margins.
    assert abs(beta @ g) / np.abs(beta).sum() <= 1e-10 * size, "a margin is left"


def assert_refusal(problem, refusal):
    weights = weights_of(problem)
    if refusal.reason == "not_a_kernel":
        rows = list(refusal.witness)
        K = kernel_matrix(problem)[np.ix_(rows, rows)]
        assert weights[rows].all()
        if np.allclose(K.astype(float), K.T.astype(float), rtol=1e-13, atol=0):
            *c, value = refusal.numbers
            assert abs(sum(c)) <= 1e-13
            assert c @ K @ c < 0, "the proof is wrong"
            assert np.isclose(float(c @ K @ c), value, rtol=1e-2)
    elif refusal.reason == "infeasible_nu":
        sides = [weights[problem.y == y].sum() for y in (-1, 1)] if hasattr(problem, "y") else []
        if not (sides and problem.nu * weights.sum() > 2 * min(sides) * (1 + 1e-13)):
            assert_no_margin(problem)
        if works := problem.nu_range:
            assert not works.least <= problem.nu <= works.most, "the range holds the refused ν"
            for nu in (works.least or works.most / 1000, works.most):
                assert_solves(again := replace(problem, nu=nu), again.solved())
    else:
        assert refusal.reason == "ill_conditioned"
        assert not hasattr(problem, "nu"), "ν leaves nothing to be ill-conditioned"
        worst = EPS * (np.abs(kernel_matrix(problem)) @ (problem.C * weights)).max()
        spread = (
            np.ptp(problem.t[weights > 0]) / 2 + problem.epsilon if hasattr(problem, "t") else 1
        )
        assert worst > 1e-4 * spread, "no α in the box could excuse this refusal"


def judged(problem, start=None):
    try:
        solution = problem.solved(start, lambda _share: None)
    except NoSolution as refusal:
        assert_refusal(problem, refusal)
        return refusal
    if isinstance(problem.kernel, Formula):
        rows = weights_of(problem) > 0
        K = kernel_matrix(problem)[np.ix_(rows, rows)].astype(float)
        centring = np.eye(len(K)) - 1 / len(K)
        least = np.linalg.eigvalsh(centring @ K @ centring)[0]
        assert least >= -1e-10 * np.abs(K).max(), "an optimum is claimed for a non-convex dual"
    assert_solves(problem, solution)
    return solution


def assert_same(warm, cold):
    assert type(warm) is type(cold), "warm and cold verdicts differ"
    if not isinstance(cold, NoSolution):
        X = cold.problem.X[weights_of(cold.problem) > 0]
        f, g = warm.decision_function(X), cold.decision_function(X)
        size = max(float(np.ptp(g)), cold.dual.qp.unit)
        tolerance = max(1e-6, 10 * cold.tolerance / cold.dual.qp.unit) * size
        assert np.abs(f - g).max() <= tolerance, "warm and cold f differ"


def judge(model, seed):
    """Solve one problem from scratch, then an edit of it both warm and from scratch."""
    rng, extreme = np.random.default_rng(seed), seed % 4 == 3
    base: Problem = random_problem(rng, extreme)
    try:
        result = judged(MODELS[model](seed, base))
        if not isinstance(result, NoSolution):
            edited = MODELS[model](seed, random_edit(rng, base))
            assert_same(judged(edited, result), judged(edited))
    except NoSolution as refusal:
        raise AssertionError(f"a check was refused as {refusal.reason}") from None
    return "extreme" if extreme else "ordinary", getattr(result, "reason", "optimal")
