"""Grid points, duplicates, collinear points and extreme settings, judged by the oracle."""

import math

import numpy as np
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from svmgui import RBF, Laplacian, Linear, NoSolution, Polynomial, Problem, Solution, solve
from tests.core.oracle import assert_right, assert_same_f, judge, outcome
from tests.core.random_problems import plain_problem, random_edit, random_problem, wild_problem

rngs = st.integers(0, 2**32).map(np.random.default_rng)
kernels = st.sampled_from(
    [Linear(), Polynomial(2), Polynomial(3, 0.5, 0), RBF(0.5), RBF(5), Laplacian(1)]
)


@st.composite
def clicked(draw):
    """A few clicks on a small grid, where ties are the rule."""
    cell = st.integers(-3, 3)
    rows = draw(st.lists(st.tuples(cell, cell, st.sampled_from([-1, 1])), min_size=2, max_size=14))
    table = np.array(rows, dtype=float)
    assume(len(set(table[:, 2])) == 2)
    X = table[:, :2] / draw(st.sampled_from([1, 10]))
    return Problem(X, table[:, 2], draw(kernels), draw(st.sampled_from([0.05, 1, 100, math.inf])))


problems = clicked() | rngs.map(random_problem)


@given(problems)
def test_the_answer_is_right_or_proved_not_to_exist(problem):
    assert_right(problem, outcome(problem))


@given(rngs)
def test_extreme_c_and_gamma(rng):
    problem = random_problem(rng, extreme=True)
    assert_right(problem, outcome(problem))


@given(problems, rngs)
def test_row_order_does_not_matter(problem, rng):
    order = rng.permutation(len(problem.y))
    first, second = outcome(problem), outcome(problem.take(order))
    if isinstance(first, NoSolution):
        assert second.reason == first.reason
    else:
        assert np.allclose(second.alpha, first.alpha[order], rtol=1e-13, atol=0)
        assert abs(second.b - first.b) <= first.tolerance


@given(clicked(), st.sampled_from([1e-6, 1e-3, 7, 1e6]))
def test_rescaling_gives_the_same_f(problem, s):
    linear = Problem(problem.X, problem.y, C=problem.C)
    first, second = outcome(linear), outcome(Problem(s * linear.X, linear.y, C=linear.C / s**2))
    assert type(first) is type(second)
    if isinstance(first, Solution):
        assert np.allclose(
            second.decision_function(s * linear.X), first.decision_function(linear.X), atol=1e-6
        )
        assert np.allclose(second.alpha * s**2, first.alpha, atol=1e-7 * first.alpha.max())


@given(problems, rngs)
def test_warm_equals_cold_along_a_run_of_edits(problem, rng):
    start = solve(Problem([[0.0], [1]], [-1, 1]))
    for _ in range(5):
        warm = outcome(problem, start)
        assert_right(problem, warm)
        assert_same_f(warm, outcome(problem))
        start = warm if isinstance(warm, Solution) else start
        problem = random_edit(rng, problem)


@given(rngs)
@example(np.random.default_rng(12186))  # K is subnormal
def test_any_size_place_c_and_gamma_ends_in_an_answer_or_a_refusal(rng):
    problem = wild_problem(rng)
    if isinstance(result := outcome(problem), Solution):
        f = result.decision_function(problem.X)
        assert np.allclose(problem.y * f, result.margins, rtol=1e-9, atol=4 * result.tolerance)


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(2042787, id="one copy is just off the margin"),
        pytest.param(2046971, id="tiny multipliers decide f beside capped twins"),
        pytest.param(2066680, id="a multiplier grows to C within one round"),
        pytest.param(853, id="a column of sin(π) separates nothing"),
        pytest.param(3095411, id="a tiny C keeps its free points on the margin"),
    ],
)
def test_rare_cases(seed):
    assert judge(seed, plain_problem)[1] == "optimal"


def test_multipliers_lost_beside_a_vast_one_are_not_called_the_shortest():
    assert judge(11319)[1] == "optimal"


def test_no_other_optimum_is_passed_off_when_the_least_is_beyond_float64():
    assert judge(3087351, plain_problem)[1] == "ill_conditioned"
