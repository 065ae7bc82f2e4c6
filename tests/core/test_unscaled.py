"""The linear kernel on columns of unlike scales, against exact rational arithmetic."""

import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from svmgui import Problem, Solution, solve
from tests.core.oracle import assert_right
from tests.core.rational import proved_optimum

SCALES = [(10, 3e4), (1e-3, 1e9), (1e9, 1e9), (1e-3, 1, 1e3, 1e5, 1e7, 1e9)]


def table(n, scales, C):
    """Separable under a hard margin, and overlapping otherwise."""
    rng = np.random.default_rng(n)
    Z = rng.normal(size=(n, len(scales)))
    score = Z.sum(axis=1) + (0 if math.isinf(C) else rng.normal(size=n))
    return Problem((Z + 4) * scales, np.where(score > 0, 1, -1), C=C)


def assert_exact(solution):
    alpha, w, b = proved_optimum(solution)
    X = solution.problem.X
    assert solution.tolerance == 1e-9
    assert solution.alpha == pytest.approx(alpha, abs=1e-9 * alpha.max())
    assert solution.w == pytest.approx(w, rel=1e-8, abs=0)
    assert solution.b == pytest.approx(b, rel=1e-8)
    assert solution.decision_function(X) == pytest.approx(X @ w + b, abs=1e-8)
    assert solution.alpha_unique


@pytest.mark.parametrize("C", [1, 100, 1e6, math.inf])
@pytest.mark.parametrize("scales", SCALES, ids=str)
@pytest.mark.parametrize("n", [40, 1000])
def test_cold_and_warm_answers_are_the_exact_ones(n, scales, C):
    solution = solve(table(n, scales, C))
    assert_exact(solution)
    X = solution.problem.X.copy()
    X[solution.free.argmax()] *= 1.0001
    assert_exact(solve(replace(solution.problem, X=X), solution))


@pytest.mark.parametrize("C", [1e4, math.inf])
def test_the_breast_cancer_table_as_it_comes(C):
    X, y = load_breast_cancer(return_X_y=True)
    assert_exact(solve(Problem(X, 2 * y - 1, C=C)))


def test_twenty_thousand_rows_take_few_steps():
    calls = []
    assert_exact(solve(table(20_000, (10, 3e7), 100), watch=calls.append))
    assert len(calls) < 500


def test_alpha_alone_gives_the_same_certificate_and_grid():
    found = solve(table(200, (10, 3e7), 100))
    again = Solution(found.problem, found.alpha)
    assert again.optimal
    xs, ys = np.array([20.0, 60.0]), np.array([1e8])
    assert again.decision_grid(xs, ys)[0] == pytest.approx(
        found.w[0] * xs + found.w[1] * 1e8 + found.b
    )
    wrong = found.alpha * np.where(found.free, 1 + 1e-7, 1)
    assert not Solution(found.problem, wrong).optimal


def test_w_is_zero_for_a_rare_class_among_salaries():
    X = table(1000, (10, 3e7), 1).X
    solution = solve(Problem(X, np.where(np.arange(1000) < 50, 1, -1), C=100))
    assert (solution.w.tolist(), solution.b) == ([0, 0], -1)
    assert (solution.alpha_unique, solution.least_norm) == (False, True)
    assert_right(solution.problem, solution)


def test_a_salary_given_twice_shares_its_weight():
    once = table(300, (10, 3e4), 100)
    age, salary = once.X.round().T
    twice = solve(replace(once, X=np.column_stack([age, 3 * salary, 4 * salary])))
    _alpha, w, b = proved_optimum(solve(replace(once, X=np.column_stack([age, 5 * salary]))))
    assert twice.w == pytest.approx([w[0], 0.6 * w[1], 0.8 * w[1]], rel=1e-7, abs=0)
    assert twice.b == pytest.approx(b)


def test_salaries_that_cancel_exactly_get_no_weight():
    solution = solve(Problem([[0, 0], [0, 1e9], [1, 0], [1, 1e9]], [-1, -1, 1, 1], C=0.5))
    assert (solution.w.tolist(), solution.alpha.tolist()) == ([1, 0], [0.5] * 4)


@pytest.mark.parametrize("small", [1e-3, 1e-5])
def test_a_tiny_column_beside_a_vast_one_keeps_w_at_zero(small):
    X = table(40, (small, 1e9), 1).X
    solution = solve(Problem(X, np.where(np.arange(40) % 8 == 0, 1, -1)))
    assert (solution.w.tolist(), solution.b) == ([0, 0], -1)
