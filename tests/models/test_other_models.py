"""Regression, the ν-SVM and the one-class SVM: by hand, at their edges, and at random."""

import math
import pickle
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from svmgui import RBF, Linear, NoSolution, Polynomial, Problem, solve
from svmgui.models.exact import exact
from svmgui.models.nu_svc import NuProblem
from svmgui.models.one_class import OneClassProblem, Side
from svmgui.models.svr import RegressionProblem, TubePosition
from tests.core.test_solve import overlap
from tests.models.oracle import MODELS, judge

LINE = [[0], [1], [2], [3], [4]]
# Seeds that once showed a fault.
MENDED = {
    "svr": [8019451],
    "nu-svc": [1195, 3407, 8017691],
    "one-class": [163],
    "typed": [151, 7000108],
}


@pytest.mark.parametrize("model", MODELS)
def test_random_problems_are_solved_warm_and_cold(model):
    for seed in [*range(60), *MENDED[model]]:
        judge(model, seed)


def test_a_regression_by_hand():
    solution = RegressionProblem(LINE, [0, 2, 2, 2, 4], C=1, epsilon=0.5).solved()
    proved, free = exact(solution), Fraction(11, 16)
    assert (proved.alpha, proved.alpha_star) == ((0, 1, 0, 0, free), (free, 0, 0, 1, 0))
    assert (proved.w, proved.b) == ((Fraction(3, 4),), Fraction(1, 2))
    assert solution.positions.tolist() == [1, 3, 2, 0, 1]
    assert solution.slack == pytest.approx([0, 0.25, 0, 0.25, 0])
    assert solution.primal_objective == pytest.approx(9 / 32 + 0.5)
    assert solution.gap == 0


def test_a_tube_wider_than_the_data_leaves_b_an_interval():
    solution = RegressionProblem(LINE, [0, 1, 0, 1, 2], RBF(), epsilon=3).solved()
    assert (solution.flat, solution.b, solution.b_range) == (True, 1, (-1, 3))
    assert not solution.beta.any()


@pytest.mark.parametrize("t", [(0.1, 0.3), (0.7, 0.9), (1000.1, 1000.3), (0.2, 0.4)])
def test_a_tube_exactly_as_wide_as_the_data_has_no_support_vectors(t):
    solution = RegressionProblem([[0], [1]], t, epsilon=0.1).solved()
    assert not solution.beta.any()
    assert solution.b_range == (solution.b, solution.b)
    assert (solution.positions == TubePosition.ON_EDGE).all()


def test_without_a_tube_alpha_is_still_unique():
    solution = RegressionProblem([[0], [2]], [1, 2], epsilon=0).solved()
    assert solution.beta == pytest.approx([-0.25, 0.25])
    assert solution.alpha_unique


def test_ties_on_the_tube_share_by_least_norm():
    solution = RegressionProblem([[0], [0], [2], [2]], [0, 0, 3, 3], epsilon=0.5).solved()
    assert solution.beta == pytest.approx([-0.25, -0.25, 0.25, 0.25])
    assert not solution.alpha_unique


@pytest.mark.parametrize(
    "pose",
    [
        lambda X, y, weights: RegressionProblem(X, y + X[:, 0], RBF(), weights=weights),
        lambda X, y, weights: NuProblem(X, y, RBF(), 0.43, weights),
        lambda X, y, weights: OneClassProblem(X, RBF(), 0.43, weights),
    ],
)
def test_a_weight_counts_as_repeats(pose):
    (X, y), counts = overlap(40), np.arange(40) % 3
    weighted = pose(X, y, counts).solved()
    repeated = pose(X.repeat(counts, axis=0), y.repeat(counts), None).solved()
    assert weighted.values == pytest.approx(repeated.decision_function(X), abs=1e-8)
    assert not weighted.beta[counts == 0].any()


@pytest.mark.parametrize("scale", [1e-8, 1, 1e8])
def test_the_nu_svm_is_the_c_svm_with_its_equivalent_c_at_any_scale(scale):
    X, y = overlap(200)
    ours = NuProblem(X * scale, y, nu=0.613).solved()
    assert ours.alpha == pytest.approx(solve(Problem(X * scale, y, C=ours.problem.C)).alpha, 1e-6)
    assert ours.values == pytest.approx(NuProblem(X, y, nu=0.613).solved().values, abs=1e-8)
    assert ours.bounds.margin_errors < 0.613 < ours.bounds.support_vectors


def test_the_nu_svm_on_columns_of_unlike_scale():
    X, y = overlap(300)
    classifier = solve(Problem(X * (10, 3e7), y))
    ours = NuProblem(classifier.problem.X, y, nu=classifier.alpha.sum() / 300).solved()
    assert ours.w == pytest.approx(classifier.w, rel=1e-5, abs=0)


def test_li_hang_s_example_as_a_nu_svm():
    proved = exact(NuProblem([[3, 3], [4, 3], [1, 1]], [1, 1, -1], nu=0.5).solved())
    assert (proved.alpha, proved.C) == ((Fraction(1, 4), 0, Fraction(1, 4)), Fraction(1, 3))


def test_a_whole_number_nu_n_leaves_c_an_interval():
    solution = NuProblem([[-2], [-1], [1], [2]], [-1, -1, 1, 1], nu=0.5).solved()
    assert solution.C_range == pytest.approx((1 / 4, 1 / 2))
    assert (solution.problem.C, solution.b) == pytest.approx((1 / 3, 0))


@pytest.mark.parametrize(("nu", "too_large"), [(0.9, True), (0.3, False)])
def test_an_infeasible_nu_comes_with_the_range_that_works(nu, too_large):
    # No line does better than a hinge loss of 2 on these five, and the smaller class has two.
    problem = NuProblem([[0], [1], [2], [2], [3]], [-1, -1, -1, 1, 1], nu=nu)
    with pytest.raises(NoSolution, match=r"from 0\.40?1? to 0\.8$") as caught:
        problem.solved()
    assert (caught.value.reason, caught.value.too_large) == ("infeasible_nu", too_large)
    assert pickle.loads(pickle.dumps(caught.value)).too_large == too_large
    assert all(replace(problem, nu=end).solved().optimal for end in problem.nu_range)


def test_no_nu_parts_xor_by_a_line_and_any_does_by_a_conic():
    X, y = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]
    assert NuProblem(X, y).nu_range is None
    assert NuProblem(X, y, Polynomial(2)).nu_range == (0, 1)


def test_a_one_class_svm_by_hand():
    solution = OneClassProblem([[1], [2], [3], [4]], nu=0.375).solved()
    proved = exact(solution)
    assert (proved.alpha, proved.w, proved.b) == ((1, Fraction(1, 2), 0, 0), (2,), -4)
    assert solution.positions.tolist() == [Side.OUTLIER, Side.ON_BOUNDARY, 2, 2]
    assert solution.bounds == (0.25, 0.5)


@pytest.mark.parametrize(("nu", "ends"), [(0.5, (-9, -6)), (1, (-math.inf, -40))])
def test_a_whole_number_nu_n_leaves_b_an_interval(nu, ends):
    solution = OneClassProblem([[1], [2], [3], [4]], nu=nu).solved()
    assert solution.b_range == pytest.approx(ends)
    assert exact(solution).b == solution.b == {0.5: -7.5, 1: -40}[nu]


def test_points_about_the_origin_leave_a_line_no_margin():
    problem = OneClassProblem([[-1], [1], [2], [3]], Linear(), 0.3)
    with pytest.raises(NoSolution, match=r"from 0\.501 to 1"):
        problem.solved()


@pytest.mark.parametrize(
    ("pose", "cause"),
    [
        (lambda: NuProblem(LINE, [1] * 5, nu=0), "nu must be"),
        (lambda: OneClassProblem(LINE, nu=1.5), "at most 1"),
        (lambda: RegressionProblem(LINE, [0] * 5, epsilon=-1), "epsilon must be"),
        (lambda: RegressionProblem(LINE, [0] * 5, C=math.inf), "C must be a finite"),
        (lambda: RegressionProblem(LINE, [0, 1]), r"t must have shape \(5,\)"),
    ],
)
def test_bad_arguments_name_their_cause(pose, cause):
    with pytest.raises(ValueError, match=cause):
        pose()
