"""Each point has its own cap: C times its weight."""

import contextlib
import math
import pickle
from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest
from sklearn.svm import SVC

from svmgui import RBF, Linear, NoSolution, Polynomial, Problem, Solution, solve
from svmgui.core.progress import ignore_progress
from svmgui.models.exact import exact
from svmgui.models.iterates import ALGORITHMS
from tests.core.oracle import assert_optimal, without_weightless
from tests.core.test_solve import overlap, refusal

KERNELS = [Linear(), Polynomial(3, 0.3, 1.0), RBF(0.5), RBF(8.0)]


def counted(n, d=2, kernel=KERNELS[0], C=2.0):
    return Problem(*overlap(n, d), kernel, C, np.random.default_rng(1).integers(0, 4, n))


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize(("n", "d"), [(60, 2), (1200, 2), (900, 12)])
def test_agrees_with_libsvm(kernel, n, d):
    problem = counted(n, d, kernel)
    solution, X = solve(problem), problem.X
    assert_optimal(without_weightless(solution))
    reference = SVC(C=2, kernel=kernel.name, tol=1e-8, **kernel.values)
    reference.fit(X.copy(), problem.y, sample_weight=problem.weights.copy())
    assert solution.decision_function(X) == pytest.approx(reference.decision_function(X), abs=2e-3)


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
def test_a_weight_counts_as_repeats(kernel):
    problem = counted(50, kernel=kernel)
    rows = np.repeat(np.arange(50), problem.weights.astype(int))
    weighted, repeated = solve(problem), solve(replace(problem.take(rows), weights=None))
    assert weighted.alpha == pytest.approx(np.bincount(rows, repeated.alpha, 50), abs=1e-7)
    assert weighted.b_range == pytest.approx(repeated.b_range)
    assert weighted.primal_objective == pytest.approx(repeated.primal_objective)
    assert (weighted.gap, weighted.optimal) == (0, True)
    assert np.array_equal(weighted.capped, weighted.alpha == 2 * problem.weights)


def test_a_hard_margin_heeds_only_weights_of_zero():
    X, y = [[3, 3], [1e12, 1e12], [4, 3], [1, 1], [3, 3]], [1, -1, 1, -1, -1]
    solution = solve(Problem(X, y, C=math.inf, weights=[0.001, 0, 5, 1, 0]))
    assert solution.problem.caps.tolist() == [math.inf, 0, math.inf, math.inf, 0]
    assert solution.alpha == pytest.approx([0.25, 0, 0, 0.25, 0])
    assert solution.margins[[2, 4]] == pytest.approx([1.5, -1])
    assert (solution.optimal, solution.tolerance) == (True, 1e-9)
    assert exact(solution).alpha == (F(1, 4), 0, 0, F(1, 4), 0)
    assert refusal(replace(solution.problem, weights=[1, 0, 0, 1, 1])).witness == (0, 4)


@pytest.mark.parametrize("weights", [[0, 0, 1], [0, 0, 0]])
def test_a_class_with_no_weight_is_absent(weights):
    with pytest.raises(NoSolution, match="one class"):
        solve(Problem([[0], [1], [2]], [-1, -1, 1], weights=weights))


def test_copies_share_alike_as_far_as_their_caps_allow():
    problem = Problem([[0], [0], [0], [2]], [-1, -1, -1, 1], weights=[0.1, 1, 5, 1])
    solution = solve(problem)
    assert solution.alpha == pytest.approx([0.1, 0.2, 0.2, 0.5])
    assert (solution.alpha[0], solution.alpha_unique, solution.least_norm) == (0.1, False, True)


def test_caps_that_balance_as_typed_leave_b_open():
    solution = solve(Problem([[0], [0.5], [1]], [-1, -1, 1], weights=[0.1, 0.2, 0.3]))
    assert solution.capped.all()
    assert solution.b_range == pytest.approx((-1, 0.8))
    assert exact(solution).b == F(-1, 10)


def test_a_balanced_weight_is_proved_as_its_fraction():
    found = exact(solve(Problem([[0], [3], [1]], [-1, -1, 1], C=0.5, weights=[2 / 3, 2 / 3, 1])))
    assert found.caps == (F(1, 3), F(1, 3), F(1, 2))
    assert found.alpha == (F(1, 3), F(1, 6), F(1, 2))


def test_a_multiplier_on_a_point_of_no_weight_is_not_optimal():
    problem = Problem([[0], [2], [9]], [-1, 1, 1], weights=[1, 1, 0])
    assert Solution(problem, np.array([0.5, 0.5, 0])).optimal
    assert not Solution(problem, np.array([0.5, 0.5, 0.1])).optimal


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_iterates_bound_the_weighted_optimum_and_close_in(algorithm):
    problem = counted(40)
    best, iterates = solve(problem).dual_objective, ALGORITHMS[algorithm](problem, ignore_progress)
    for each in iterates:
        assert each.primal_objective >= best * (1 - 1e-9)
        assert not each.feasible or each.dual_objective <= best * (1 + 1e-9)
        assert not each.alpha[problem.weights == 0].any()
        assert not each.step or problem.weights[[each.step.i, each.step.j]].all()
    assert iterates[-1].primal_objective - iterates[-1].dual_objective < 1e-3 * best


def test_a_change_of_weights_does_not_solve_from_scratch(monkeypatch):
    problem = counted(1500, kernel=RBF(1))
    start = solve(problem)
    monkeypatch.setattr("svmgui.core.solver.solve.first_guess", None)
    one = problem.weights.copy()
    one[start.support[:2]] = 0, 9
    for weights in (
        one,
        1.05 * problem.weights,
        problem.weights * np.where(problem.y > 0, 1.02, 1),
    ):
        assert_optimal(without_weightless(solve(replace(problem, weights=weights), start)))


def test_weights_survive_copying():
    solution = solve(counted(30))
    for copy in (pickle.loads(pickle.dumps(solution)), replace(solution)):
        assert copy.problem.same_as(solution.problem)
        assert (copy.optimal, copy.b) == (True, pytest.approx(solution.b))
    assert not solution.problem.same_as(replace(solution.problem, weights=None))


@pytest.mark.parametrize(
    ("weights", "cause"), [([1], "shape"), ([1, -1], "0 or more"), ([1, math.nan], "NaN")]
)
def test_bad_weights_name_their_cause(weights, cause):
    with pytest.raises(ValueError, match=f"weights .*{cause}"):
        Problem([[0], [1]], [-1, 1], weights=weights)


def test_balanced_weights_may_miss_each_other_by_a_rounding_under_a_large_C():
    weights = [4] + [4 / 7] * 7
    problem = Problem(np.ones((8, 2)), [1] + [-1] * 7, RBF(), 19969542.212853637, weights)
    assert solve(problem).alpha == pytest.approx(problem.caps, rel=1e-12)


def test_the_least_C_that_float64_has_is_solved_or_refused():
    problem = Problem([[0, 0], [1, 0], [2, 1], [3, 1]], [1, -1, 1, -1], C=5e-324)
    assert problem.qp.typical_width > 0
    with contextlib.suppress(NoSolution):
        assert solve(problem).optimal


def test_a_whole_number_beyond_float64_is_no_parameter():
    with pytest.raises(ValueError, match="gamma must be a finite number"):
        RBF(10**400)
