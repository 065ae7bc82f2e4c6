import math

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from svmgui import RBF, Linear, Problem, solve
from svmgui.models.baselines import LOSSES, logistic_regression, perceptron
from svmgui.models.leave_one_out import leave_one_out
from tests.core.random_problems import plain_problem
from tests.core.test_solve import overlap

LI_HANG = Problem([[3, 3], [4, 3], [1, 1]], [1, 1, -1])


def test_the_perceptron_takes_the_steps_of_li_hang_s_example_2_1():
    updates, converged = perceptron(LI_HANG)
    assert [update.row + 1 for update in updates] == [1, 3, 3, 3, 1, 3, 3]
    assert (*updates[-1].line.w, updates[-1].line.b, converged) == (1, 1, -3, True)


def test_another_order_gives_another_line():
    line = perceptron(LI_HANG, np.array([1, 0, 2])).updates[-1].line
    assert (line(LI_HANG.X) * LI_HANG.y > 0).all()
    assert (*line.w, line.b) != (1, 1, -3)
    with pytest.raises(ValueError, match="each of the rows"):
        perceptron(LI_HANG, np.array([0, 0, 1]))


def test_the_perceptron_never_settles_on_classes_that_overlap():
    run = perceptron(Problem([[0], [1], [2]], [1, -1, 1]), max_updates=50)
    assert (len(run.updates), run.converged) == (50, False)


@pytest.mark.parametrize(("C", "scales"), [(0.01, 1), (1, 1), (1e4, 1), (1, (10, 1e4))])
def test_logistic_regression_is_scikit_learn_s(C, scales):
    (X, y), weights = overlap(80), np.arange(80) % 3
    X = (X + 5) * scales
    line = logistic_regression(Problem(X, y, weights=weights), C)
    theirs = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(X, y, weights)
    assert line(X) == pytest.approx(theirs.decision_function(X), abs=1e-6)


def test_logistic_regression_parts_classes_that_can_be_parted():
    assert (logistic_regression(LI_HANG, 1e12)(LI_HANG.X) * LI_HANG.y > 20).all()
    with pytest.raises(ValueError, match="finite"):
        logistic_regression(LI_HANG, math.inf)


def test_the_losses():
    margins = np.array([-1000.0, 0, 1])
    assert LOSSES["zero_one"].of(margins).tolist() == [1, 1, 0]
    assert LOSSES["hinge"].of(margins).tolist() == [1001, 1, 0]
    assert LOSSES["logistic"].of(margins) == pytest.approx([1442.695, 1, 0.451941])


def by_brute_force(problem):
    errors = []
    for row in range(len(problem.y)):
        others = problem.take(np.delete(np.arange(len(problem.y)), row))
        alone = problem.y[row] not in others.y
        if alone or (solve(others).decision_function(problem.X[[row]]).round(8) >= 0) != (
            problem.y[row] > 0
        ):
            errors.append(row)
    return errors


@pytest.mark.parametrize("kernel", [Linear(), RBF(2)])
def test_leave_one_out_is_exact_and_within_its_bound(kernel):
    problem = Problem(*overlap(40), kernel)
    found = leave_one_out(solve(problem))
    assert found.errors.tolist() == by_brute_force(problem)
    assert 0 < found.error_rate <= found.bound


def test_leave_one_out_is_exact_on_degenerate_problems():
    for seed in range(30):
        drawn = plain_problem(np.random.default_rng(seed))
        problem = Problem(drawn.X[:12], [1, -1, *drawn.y[2:12]], drawn.kernel, 0.5)
        assert leave_one_out(solve(problem)).errors.tolist() == by_brute_force(problem), seed
