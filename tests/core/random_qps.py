"""Seeded QPs of the forms that the models take, and of no model's form, with their judge."""

from dataclasses import replace

import numpy as np
from scipy.optimize import linprog

from svmgui import NoSolution, Problem
from svmgui.core.decision import DecisionFunction
from svmgui.core.qp import QP
from svmgui.core.solver.solve import solve_qp
from tests.core.oracle import EPS, kernel_matrix
from tests.core.random_problems import random_problem


def regression(kernel, X, targets, caps, epsilon):
    """Each point is entered twice: for α, which pulls f up, and for α*, which pulls it down."""
    zeros = np.zeros(len(X))
    t = np.append(targets - epsilon, targets + epsilon)
    return QP(kernel, np.vstack([X, X]), t, np.append(zeros, -caps), np.append(caps, zeros))


def nu_classifier(kernel, X, y, caps, nu):
    half = nu * caps.sum() / 2
    lower, upper = np.where(y > 0, 0, -caps), np.where(y > 0, caps, 0)
    return QP(kernel, X, np.zeros(len(X)), lower, upper, (-half, half), (y > 0).astype(np.intp))


def one_class(kernel, X, caps, nu):
    return QP(kernel, X, np.zeros(len(X)), np.zeros(len(X)), caps, (nu * caps.sum(),))


def random_qp(rng):
    problem = random_problem(rng)
    problem = replace(problem, C=1).take(np.flatnonzero(problem.caps))
    kernel, X, y, caps, n = problem.kernel, problem.X, problem.y, problem.caps, len(problem.y)
    match rng.integers(4):
        case 0:
            targets = (X[:, 0] + rng.choice([0, 1]) * rng.normal(size=n)).round(rng.integers(3))
            scale, shift = rng.choice([1e-6, 1, 1, 1e6]), rng.choice([0, 0, 1000])
            C, epsilon = rng.choice([0.01, 1, 100]), rng.choice([0, 0.1, 0.5, 50])
            return regression(
                kernel, X, scale * (targets + shift), scale * C * caps, scale * epsilon
            )
        case 1:
            most = 2 * min(caps[y > 0].sum(), caps[y < 0].sum()) / caps.sum()
            return nu_classifier(kernel, X, y, caps, most * rng.choice([0.1, 0.5, 0.9, 1]))
        case 2:
            return one_class(kernel, X, caps, rng.choice([0.05, 0.25, 0.5, 1]))
    lower, groups = rng.integers(-2, 2, size=n) / 2, (y > 0).astype(np.intp) * rng.integers(2)
    inside = lower + caps * rng.choice([0, 0.5, 1], size=n)
    sums = tuple(np.bincount(groups, inside).tolist())
    return QP(kernel, X, rng.integers(-2, 3, size=n) * 1.0, lower, lower + caps, sums, groups)


def edited(rng, qp):
    X, t, i = qp.X.copy(), qp.t.copy(), rng.integers(len(qp))
    match rng.integers(4):
        case 0:
            t[i] += qp.unit * rng.normal()
        case 1:
            sums = tuple(1.25 * total for total in qp.sums)
            return replace(qp, lower=1.25 * qp.lower, upper=1.25 * qp.upper, sums=sums)
        case 2:
            return qp.take(rng.permutation(len(qp)))
        case 3:
            X[i] += rng.integers(-5, 6, size=X.shape[1]) / 10
    return replace(qp, X=X, t=t)


def whole_matrix(qp):
    """K in extended precision, with the linear kernel's origin left where it is."""
    if qp.kernel.linear:
        return qp.X.astype(np.longdouble) @ qp.X.T.astype(np.longdouble)
    return kernel_matrix(Problem(qp.X, np.ones(len(qp)), qp.kernel))


def assert_solves(solution):
    qp, beta, K = solution.qp, solution.beta, whole_matrix(solution.qp)
    assert ((qp.lower <= beta) & (beta <= qp.upper)).all()
    rounding = EPS * (np.abs(K) @ np.abs(beta)).max() * (1 + qp.kernel.values.get("degree", 1))
    tolerance = max(1e-9 * (np.ptp(qp.t) / 2 or 1), rounding)
    residuals = qp.t - K @ beta
    for group, total in enumerate(qp.sums):
        own = qp.group_of == group
        assert abs(beta[own].sum() - total) <= 1e-12 * np.abs(beta).sum(), "a sum is missed"
        least = residuals[own & (beta < qp.upper)].max(initial=-np.inf)
        most = residuals[own & (beta > qp.lower)].min(initial=np.inf)
        assert (least - most) / 2 <= tolerance, "KKT violation"
        f = DecisionFunction(solution, solution.intercepts[group])(qp.X)
        b = f - K @ beta
        assert np.ptp(b) <= 8 * tolerance, "f is not what β says"
        assert least - 4 * tolerance <= b.mean() <= most + 4 * tolerance, "b is not optimal"


def assert_shortest(solution):
    """A linear program finds no shorter optimum, and finds another only if one is admitted."""
    qp, rows = solution.qp, np.flatnonzero(solution.on_margin)
    if not rows.size or not solution.beta[rows].any():
        return
    K, groups = whole_matrix(qp)[np.ix_(rows, rows)].astype(float), qp.group_of[rows]
    values, vectors = np.linalg.eigh(K + (K.max() or 1) * (groups[:, None] == groups))
    if ((values > 1e-14 * values[-1]) & (values < 1e-6 * values[-1])).any():
        return  # too near to a tie for this simple check to know the rank
    keep, beta = vectors[:, values >= 1e-6 * values[-1]].T, solution.beta[rows]
    bounds = np.column_stack([-1.0 * (beta > qp.lower[rows]), beta < qp.upper[rows]])

    def lowest(cost):
        return linprog(cost, A_eq=keep, b_eq=np.zeros(len(keep)), bounds=bounds).fun

    assert solution.least_norm, "least_norm"
    assert lowest(beta / np.abs(beta).max()) >= -1e-6, "a shorter β exists"
    probe = np.cos(np.arange(1, len(rows) + 1) ** 2)
    assert solution.unique == (min(lowest(probe), lowest(-probe)) > -1e-6), "unique"


def judge_qp(seed):
    """Solve one QP from scratch, then an edit of it both warm and from scratch."""
    rng = np.random.default_rng(seed)
    first = random_qp(rng)
    second = edited(rng, first)
    try:
        start = solve_qp(first)
        warm, cold = solve_qp(second, start), solve_qp(second)
    except NoSolution as refusal:
        raise AssertionError(f"refused as {refusal.reason}") from None
    for solution in (start, warm):
        assert_solves(solution)
        assert_shortest(solution)
    difference = whole_matrix(second) @ (warm.beta - cold.beta)
    assert np.abs(difference).max() <= max(1e-6 * second.unit, 10 * cold.precision.tolerance), (
        "warm and cold f differ"
    )
    return "one sum" if len(first.sums) == 1 else "two sums", "optimal"
