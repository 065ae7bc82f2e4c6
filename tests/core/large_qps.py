"""Seeded QPs of a few hundred points, which reach the methods that small ones never do."""

import numpy as np

from svmgui import RBF, Laplacian, Linear, NoSolution, Polynomial, Problem
from svmgui.core.solver.solve import solve_qp
from tests.core.random_qps import assert_solves, nu_classifier, one_class, regression


def large_qp(rng):
    n, d = rng.choice([120, 250, 450, 700]), rng.choice([2, 4, 8, 20, 60])
    y = np.where(np.arange(n) < n * rng.choice([0.5, 0.2, 0.05]), 1.0, -1.0)
    X = rng.normal(size=(n, d)) + np.outer(y, rng.normal(size=d)) * rng.choice([0, 1, 2]) / d**0.5
    if rng.random() < 0.3:  # ties, and copies of a point
        X = X.round()
        X[rng.integers(n, size=n // 10)] = X[rng.integers(n, size=n // 10)]
    gamma = rng.choice([0.02, 0.3, 1, 10]) / d
    kernels = [RBF(gamma), RBF(gamma), Laplacian(gamma), Linear(), Polynomial(3, min(gamma, 1 / d))]
    kernel, C = kernels[rng.integers(len(kernels))], rng.choice([0.01, 1, 30, 1000])
    weights = rng.choice([0.5, 1, 3], size=n) if rng.random() < 0.4 else np.ones(n)
    match rng.integers(5):
        case 0:
            targets = np.sin(X[:, 0]) + 0.2 * y
            return regression(kernel, X, targets, C * weights, rng.choice([0, 0.1]))
        case 1:
            return nu_classifier(kernel, X, y, weights, 1.6 * weights[y > 0].sum() / weights.sum())
        case 2:
            return one_class(kernel, X + 1, weights, rng.choice([0.1, 0.5]))
    return Problem(X, y, kernel, C, weights).qp


def judge_large(seed):
    qp = large_qp(np.random.default_rng(seed))
    try:
        assert_solves(solve_qp(qp))
    except NoSolution as refusal:
        raise AssertionError(f"refused as {refusal.reason}") from None
