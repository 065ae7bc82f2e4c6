import math
import pickle
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

from svmgui import RBF, Laplacian, Linear, NoSolution, Polynomial, Problem, Solution, solve
from svmgui.core.solver.polytope import Polytope
from svmgui.models.margins import Position
from tests.core.oracle import assert_inseparable, assert_optimal, assert_right

KERNELS = [Linear(), Polynomial(3, 0.3, 1.0), RBF(0.5)]


def overlap(n, d=2, seed=0):
    y = np.where(np.arange(n) % 2, 1.0, -1.0)
    return np.random.default_rng(seed).normal(size=(n, d)) + 0.7 * y[:, None] / d**0.3, y


def refusal(problem):
    with pytest.raises(NoSolution) as caught:
        solve(problem)
    return caught.value


@pytest.mark.parametrize("kernel", [*KERNELS, RBF(8.0)], ids=str)
@pytest.mark.parametrize(("n", "d"), [(60, 1), (300, 2), (900, 2), (600, 12)])
def test_agrees_with_libsvm(kernel, n, d):
    X, y = overlap(n, d)
    solution = solve(Problem(X, y, kernel, C=3))
    assert_optimal(solution)
    reference = SVC(C=3, kernel=kernel.name, tol=1e-8, **vars(kernel)).fit(X, y)
    assert solution.decision_function(X) == pytest.approx(reference.decision_function(X), abs=2e-3)


@pytest.mark.parametrize(("n", "d"), [(60, 2), (700, 2), (600, 12)])
def test_the_laplacian_kernel_agrees_with_libsvm(n, d):
    X, y = overlap(n, d)
    X[1] = X[3] + 1e-9  # a distance whose square is lost in the rounding of ‖x‖²
    solution = solve(Problem(X, y, Laplacian(0.7), C=3))
    assert_optimal(solution)
    K = np.exp(-0.7 * cdist(X, X))
    reference = SVC(C=3, kernel="precomputed", tol=1e-8).fit(K, y)
    assert solution.decision_function(X) == pytest.approx(reference.decision_function(K), abs=1e-4)


@pytest.mark.parametrize("kernel", [*KERNELS, Laplacian()], ids=str)
@pytest.mark.parametrize("n", [30, 1500])
def test_grid_is_the_decision_function(kernel, n):
    X, y = overlap(n)
    solution = solve(Problem(X + 3, y, kernel))
    xs, ys = np.linspace(-5, 12, 150), np.linspace(0, 6, 7)
    f = [[solution.decision_function([[x, y]])[0] for x in xs] for y in ys]
    assert solution.decision_grid(xs, ys) == pytest.approx(np.array(f), rel=1e-9, abs=1e-9)


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("s", [1e-6, 1e-2, 1e3, 1e6])
def test_scale_does_not_matter(kernel, s):
    X, y = overlap(80)
    scaled = (
        Problem(s * X, y, kernel, 2 / s**2)
        if kernel == Linear()
        else Problem(s * X, y, replace(kernel, gamma=kernel.gamma / s**2), 2)
    )
    f = solve(Problem(X, y, kernel, 2)).decision_function(X)
    assert solve(scaled).decision_function(s * X) == pytest.approx(f, abs=1e-7)


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.5)], ids=str)
def test_place_does_not_matter(kernel):
    X, y = overlap(80)
    far = X + np.array([5e6, -3e6])
    f = solve(Problem(X, y, kernel)).decision_function(X)
    assert solve(Problem(far, y, kernel)).decision_function(far) == pytest.approx(f, abs=1e-6)


def test_ties_typed_far_from_the_origin_stay_ties():
    X = np.array([[0.1, 0.2], [0.2, 0.3], [0.3, 0.4], [0.2, 0.1], [0.3, 0.2], [0.4, 0.3]])
    solution = solve(Problem((X + 7e6).round(1), [1, 1, 1, -1, -1, -1], C=math.inf))
    assert not solution.alpha_unique
    assert solution.alpha == pytest.approx([100 / 3] * 6)


def test_tiny_kernel_values_still_give_the_right_direction():
    X, y = overlap(41)
    tiny, usual = solve(Problem(1e-7 * X, y)), solve(Problem(X, y, C=1e-6))
    assert tiny.w / np.hypot(*tiny.w) == pytest.approx(usual.w / np.hypot(*usual.w))


@pytest.mark.parametrize("angle", [0, 0.4])
def test_a_narrow_gap_separates_and_touching_does_not(angle):
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])

    def problem(gap):
        X = np.array([[-3, 0], [4, 0], [0, -2], [1, gap], [2, 3]]) @ turn
        return Problem(X, [-1, -1, -1, 1, 1], C=math.inf)

    solution = solve(problem(1e-4))
    assert solution.margin_width == pytest.approx(1e-4, rel=1e-4)
    assert solution.alpha_unique
    assert refusal(problem(1e-13)).reason == "ill_conditioned"
    assert refusal(problem(0)).reason == "not_separable"
    assert refusal(problem(0)).witness == (0, 1, 3)


@pytest.mark.parametrize("offset", [0, 1e6])
def test_points_collinear_as_typed_are_collinear(offset):
    X = np.array([[0.1, 0.7], [0.3, 1.3], [0.2, 1.0]]) + offset
    assert refusal(Problem(X, [1, 1, -1], C=math.inf)).reason == "not_separable"


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2), Polynomial(3, coef0=0)], ids=str)
@pytest.mark.parametrize("scale", [1, 1e5])
def test_few_points_prove_many_inseparable(kernel, scale):
    X, y = overlap(3000)
    problem = Problem(X * scale, y, kernel, math.inf)
    proof = refusal(problem)
    assert proof.reason == "not_separable"
    assert len(proof.witness) <= 7
    assert_inseparable(problem, proof.witness)
    assert pickle.loads(pickle.dumps(proof)).witness == proof.witness


def test_refuses_what_float64_cannot_carry():
    X, y = overlap(400)
    assert refusal(Problem(X, y, RBF(0.01), math.inf)).reason == "ill_conditioned"
    assert refusal(Problem(5e4 + 1e4 * X, y, Polynomial())).reason == "ill_conditioned"
    assert refusal(Problem(1e200 * X, y, Polynomial())).reason == "ill_conditioned"


@pytest.mark.parametrize("count", [8, 24, 40, 100])
@pytest.mark.parametrize("gamma", [0.1, 0.5, 2])
def test_perfect_rings_get_a_symmetric_table(count, gamma):
    angles = 2 * np.pi * np.arange(count) / count
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    y = np.repeat([1, -1], count)
    solution = solve(Problem(np.vstack([circle, 2.5 * circle]), y, RBF(gamma), math.inf))
    assert solution.alpha == pytest.approx(np.full(2 * count, solution.alpha.mean()), rel=1e-5)
    if count in (8, 100):
        assert solution.alpha_unique == (count == 8)


def test_thousands_of_copies_share_alike():
    X = np.repeat([[0.0, 0], [2, 0]], 3000, axis=0)
    solution = solve(Problem(X, np.repeat([-1, 1], 3000), C=math.inf))
    assert solution.alpha == pytest.approx(np.full(6000, 0.5 / 3000))
    assert len(set(solution.alpha[:3000])) == 1


def test_w_is_zero_with_thousands_on_the_margin():
    X = np.random.default_rng(0).normal(size=(5000, 2))
    y = np.where(np.arange(5000) < 200, 1, -1)
    solution = solve(Problem(X, y))
    assert solution.w.tolist() == [0, 0]
    assert (solution.flat, solution.alpha_unique) == (True, False)
    assert solution.b == pytest.approx(-1)
    assert solution.free.sum() > 4000


def test_zeros_are_exact_when_the_support_vectors_sit_at_the_centre():
    solution = solve(Problem([[0.8, 2.2], [0.8, 2.2], [2.3, 0.1], [0.2, 1.5]], [-1, 1, 1, 1]))
    assert (solution.alpha.tolist(), solution.w.tolist()) == ([1, 1, 0, 0], [0, 0])


def test_w_is_zero_although_a_far_point_magnifies_its_rounding():
    X = [[-6.1, -1.7], [-0.9, 0.8], [-0.2, 1.2], [-0.4, -1.2], [-0.5, 0.8]]
    solution = solve(Problem(X, [1, 1, 1, 1, -1], C=174010811.34935424))
    assert (solution.w.tolist(), solution.b_range) == ([0, 0], (1, 1))
    assert solution.on_margin.tolist() == [True] * 4 + [False]
    assert not solution.alpha_unique
    assert_right(solution.problem, solution)


def test_f_keeps_its_digits_where_the_monomials_of_a_polynomial_cancel():
    line = [[-0.1, 0.3], [0.3, -0.1], [1.1, -0.9], [-0.9, 1.1], [0.9, -0.7], [0.1, 0.1], [0.1, 0.1]]
    problem = Problem(line, [1, 1, -1, 1, -1, -1, 1], Polynomial(5, 1746.04, 2.5), 3.8e-5)
    assert_right(problem, solve(problem))


@pytest.mark.parametrize("C", [1e20, 1e52, 1e300])
def test_twins_in_the_middle_do_not_creep_for_ever_towards_a_vast_cap(C):
    X, y = [[1, 0], [0, 1], [0, 1], *[[1, 1]] * 4], [1, 1, 1, 1, -1, -1, -1]
    assert refusal(Problem(X, y, C=C)).reason == "ill_conditioned"
    assert refusal(Problem(X, y, Polynomial(1), C)).reason == "ill_conditioned"


def test_a_kernel_that_underflows_is_refused():
    problem = Problem([[1e-97, 0], [3e-97, 0]], [1, -1], Polynomial(3, 1, 0), math.inf)
    assert refusal(problem).reason == "ill_conditioned"


def test_f_at_far_decimals_is_the_f_that_was_certified():
    X, y = overlap(30)
    solution = solve(Problem((X + 1e10).round(1), y, RBF(2), 10))
    f = solution.decision_function(solution.problem.X)
    assert y * f == pytest.approx(solution.margins, abs=1e-9)


def test_position_and_alpha_are_separate_facts():
    solution = solve(Problem([[0, 2], [3, 2], [0, 0], [0, 5]], [1, 1, -1, 1], C=0.5))
    assert solution.alpha.tolist() == [0.5, 0, 0.5, 0]
    assert solution.positions.tolist() == [Position.ON_MARGIN] * 3 + [Position.OUTSIDE]
    assert solution.training_errors == 0


def test_a_solution_judges_multipliers_that_it_is_given():
    problem = Problem([[3, 3], [4, 3], [1, 1]], [1, 1, -1], C=math.inf)
    assert Solution(problem, np.array([0.25, 0, 0.25])).optimal
    assert Solution(problem, np.array([0.2, 0, 0.2])).kkt_residuals.margin == pytest.approx(0.2)
    assert Solution(problem, np.array([0.3, 0, 0.3])).kkt_residuals.support == pytest.approx(0.2)
    assert Solution(problem, np.array([0.3, 0, 0.2])).kkt_residuals.balance == pytest.approx(0.2)


def test_rounding_does_not_build_up_over_ten_thousand_warm_solves():
    X, y = overlap(70)
    rng, solution = np.random.default_rng(1), None
    for step in range(10_000):
        X[step // 50 % 70] += 0.02 * rng.normal(size=2)
        solution = solve(Problem(X, y, RBF(0.3), 1), start=solution)
    assert_optimal(solution)
    assert solution.alpha == pytest.approx(solve(solution.problem).alpha, abs=1e-8)


def test_a_small_edit_does_not_solve_from_scratch(monkeypatch):
    X, y = overlap(1500)
    start = solve(Problem(X, y, RBF(1), 10))
    before = start.alpha.copy(), start.decision_function(X)
    monkeypatch.setattr("cvxopt.solvers.coneqp", None)
    moved = X.copy()
    moved[np.flatnonzero(start.free)[0]] += 0.1
    for edited in (
        Problem(moved, y, RBF(1), 10),
        Problem(X[::-1][3:], y[::-1][3:], RBF(1), 10),
        Problem(X, y, RBF(1.05), 10),
        Problem(X, y, RBF(1), 11),
    ):
        assert_optimal(solve(edited, start=start))
    assert np.array_equal(start.alpha, before[0])
    assert np.array_equal(start.decision_function(X), before[1])


@pytest.mark.parametrize("kernel", [Linear(), RBF(50)], ids=str)
def test_watch_cancels(kernel):
    def watch(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(Problem(*overlap(700), kernel), watch=watch)


def test_no_points_or_one_class():
    assert refusal(Problem([], [])).reason == "empty"
    assert refusal(Problem([[1, 2]], [1])).reason == "one_class"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Problem([[0, math.nan]], [1]), "NaN"),
        (lambda: Problem([[0, math.inf]], [1]), "infinity"),
        (lambda: Problem([[0, 1], [2]], [1, -1]), "rectangular"),
        (lambda: Problem([[1j]], [1]), "real"),
        (lambda: Problem([0, 1], [1, -1]), "shape"),
        (lambda: Problem([[0], [1]], [1]), "shape"),
        (lambda: Problem([[0], [1]], [0, 1]), "-1 and"),
        (lambda: Problem([[0]], [1], C=0), "C must"),
        (lambda: Problem([[0]], [1], C=math.nan), "C must"),
        (lambda: Problem([[0]], [1], kernel="rbf"), "kernel must"),
        (lambda: RBF(0), "gamma"),
        (lambda: Polynomial(degree=2.5), "degree"),
        (lambda: Polynomial(coef0=-1), "coef0"),
        (lambda: solve(Problem(*overlap(4))).decision_function([[1, 2, 3]]), "shape"),
        (lambda: solve(Problem(*overlap(4, 3))).decision_grid([0], [0]), "2 features"),
    ],
)
def test_bad_arguments_name_their_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_another_optimum_is_not_called_the_shortest(monkeypatch):
    """The search for the shortest α is made to end far from every optimum."""
    problem = Problem([[0, 2], [1, 2], [3, 2], [0, 0], [1, 0], [2, 0]], [1, 1, 1, -1, -1, -1], C=9)
    shortest = solve(problem)
    assert (shortest.alpha_unique, shortest.least_norm) == (False, True)
    monkeypatch.setattr(Polytope, "corrected", lambda *_: np.zeros(6))
    other = solve(problem)
    assert_optimal(other)
    assert other.alpha @ other.alpha > shortest.alpha @ shortest.alpha
    assert (other.alpha_unique, other.least_norm) == (False, False)
