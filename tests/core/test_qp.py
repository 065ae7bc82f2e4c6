"""The QP itself, with any targets, bounds and sums, in one group or two."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVR, NuSVC, OneClassSVM

from svmgui import RBF, Laplacian, Linear, Polynomial, Problem, solve
from svmgui.core.arrays import accurate_sum
from svmgui.core.certificate import QPSolution
from svmgui.core.decision import DecisionFunction
from svmgui.core.qp import QP
from svmgui.core.solver.solve import solve_qp
from tests.core.random_qps import assert_solves, judge_qp, nu_classifier, one_class, regression
from tests.core.rational import as_fractions
from tests.core.test_solve import overlap

# Between them, these take cvxopt with each form of the Hessian, and SMO.
CASES = [
    (Linear(), 700, 2),
    (Polynomial(2, 0.3), 700, 2),
    (RBF(0.5), 100, 2),
    (RBF(0.5), 900, 2),
    (RBF(6), 1200, 2),
    (RBF(0.1), 700, 12),
]


def libsvm(model, kernel, **settings):
    return model(kernel=kernel.name, tol=1e-6, **kernel.values, **settings)


@given(st.integers(0, 2**32))
def test_any_qp_is_solved_warm_and_cold(seed):
    judge_qp(seed)


@pytest.mark.parametrize(("kernel", "n", "d"), CASES, ids=str)
def test_regression_agrees_with_libsvm(kernel, n, d):
    X, y = overlap(n // 2, d)
    targets = np.sin(X[:, 0]) + 0.2 * y
    solution = solve_qp(regression(kernel, X.copy(), targets, np.full(len(X), 2.0), 0.1))
    assert_solves(solution)
    expected = libsvm(SVR, kernel, C=2, epsilon=0.1).fit(X, targets).predict(X)
    assert DecisionFunction(solution, solution.intercepts[0])(X) == pytest.approx(
        expected, abs=2e-3
    )


@pytest.mark.parametrize(("kernel", "n", "d"), CASES, ids=str)
def test_two_groups_agree_with_libsvm(kernel, n, d):
    X, y = overlap(n, d)
    solution = solve_qp(nu_classifier(kernel, X.copy(), y, np.ones(n), 0.613))
    assert_solves(solution)
    negative, positive = solution.intercepts
    f = DecisionFunction(solution, (negative + positive) / 2)(X) / ((negative - positive) / 2)
    expected = libsvm(NuSVC, kernel, nu=0.613).fit(X, y).decision_function(X)
    assert f == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize(("kernel", "n", "d"), CASES, ids=str)
def test_a_sum_that_is_not_zero_agrees_with_libsvm(kernel, n, d):
    X = overlap(n, d)[0] + 3
    solution = solve_qp(one_class(kernel, X.copy(), np.ones(n), 0.213))
    assert_solves(solution)
    expected = libsvm(OneClassSVM, kernel, nu=0.213).fit(X).decision_function(X)
    f = DecisionFunction(solution, solution.intercepts[0])(X)
    assert f == pytest.approx(expected, abs=1e-5 * np.abs(expected).max())


def test_two_groups_follow_a_drag_without_solving_from_scratch(monkeypatch):
    X, y = overlap(1000)
    solution = solve_qp(nu_classifier(RBF(8), X.copy(), y, np.ones(1000), 0.6))
    assert solution.free.sum() > 100  # so that the factorisation is mended
    monkeypatch.setattr("svmgui.core.solver.solve.first_guess", None)
    for _ in range(5):
        X[solution.free.argmax()] += 0.02
        solution = solve_qp(replace(solution.qp, X=X.copy()), solution)
    assert_solves(solution)


def test_two_groups_on_unscaled_columns_give_the_classifier_with_the_same_sum():
    X, y = overlap(300)
    classifier = solve(Problem(X * (10, 3e7), y, C=1))
    nu = classifier.alpha.sum() / 300
    solution = solve_qp(nu_classifier(Linear(), classifier.problem.X, y, np.ones(300), nu))
    assert solution.beta == pytest.approx(classifier.beta, abs=1e-8)
    w = DecisionFunction(solution, solution.intercepts[0]).w
    assert w == pytest.approx(classifier.w, rel=1e-6, abs=0)


def test_regression_of_prices_on_unscaled_columns():
    X = (overlap(200)[0] + 4) * (10, 3e4)
    prices = X @ (1000, 5) + 2e5
    solution = solve_qp(regression(Linear(), X, prices, np.full(200, 1e6), 0.0))
    f = DecisionFunction(solution, solution.intercepts[0])
    assert f(X) == pytest.approx(prices, abs=1e-9 * np.ptp(prices) / 2, rel=0)
    assert (*f.w, f.b) == pytest.approx((1000, 5, 2e5), rel=1e-8)  # as far as that f fixes them


@pytest.mark.parametrize("kernel", [Linear(), Laplacian(0.1)], ids=str)
@pytest.mark.parametrize(("spread", "epsilon"), [(0, 0), (1, 1), (1, 5)])
def test_a_tube_that_holds_every_point_leaves_no_support_vector(kernel, spread, epsilon):
    X, targets = np.array([[0.0, -1], [0, -2]]), 3 + spread * np.array([-1.0, 1])
    start = solve_qp(regression(kernel, X, np.array([0.0, 1]), np.full(2, 1e-6), 0))
    for each in (None, start):
        solution = solve_qp(regression(kernel, X, targets, np.full(2, 1e-6), epsilon), each)
        assert (solution.beta.any(), solution.optimal, solution.least_norm) == (False, True, True)
        assert DecisionFunction(solution, solution.intercepts[0]).b == 3


def test_the_certificate_refuses_each_kind_of_wrong_answer():
    qp = QP(Linear(), np.array([[0.0], [2]]), np.array([-1.0, 1]), np.full(2, -1.0), np.ones(2))
    assert QPSolution(qp, np.array([-0.5, 0.5])).optimal
    assert QPSolution(qp, np.array([-0.4, 0.4])).margin_residual == pytest.approx(0.2)
    assert QPSolution(qp, np.array([-0.3, 0.5])).sum_residual == pytest.approx(0.25)
    assert QPSolution(qp, np.array([-2.0, 2])).box_residual == pytest.approx(0.5)
    assert not any(QPSolution(qp, np.array(b)).optimal for b in ([-0.4, 0.4], [-0.3, 0.5]))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"sums": (2.5,)}, "sum 2.5"),
        ({"upper": np.array([0.0, 1])}, "below its upper"),
        ({"lower": np.full(2, -np.inf), "upper": np.full(2, np.inf)}, "finite bound"),
    ],
)
def test_an_impossible_qp_names_its_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        replace(one_class(RBF(), np.eye(2), np.ones(2), 0.5), **changes)


@given(st.lists(st.floats(-1e20, 1e20), max_size=50), st.floats(-1, 1))
def test_a_sum_keeps_its_digits_however_the_terms_cancel(values, rest):
    terms = np.array([*values, rest, *(-value for value in values[::-1])])
    error = accurate_sum(terms) - float(as_fractions(terms).sum())
    assert abs(error) <= 1e-27 * np.abs(terms).max() + 3e-16 * abs(rest)


def test_solving_leaves_nothing_behind_that_could_change():
    """A problem is shared between threads, so a second solve must find it as the first did."""
    X, y = overlap(1000)
    start = solve(Problem(X, y, RBF(8), 10))
    problem = Problem(X + (np.arange(1000) == start.free.argmax())[:, None] / 50, y, RBF(8), 10)
    first, second = solve(problem, start), solve(problem, start)
    assert np.array_equal(first.alpha, second.alpha)
    held = [*vars(problem).values(), *vars(problem.qp).values(), *vars(problem.gram).values()]
    assert not any(each.flags.writeable for each in held if isinstance(each, np.ndarray))
