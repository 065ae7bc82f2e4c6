import math
from fractions import Fraction as F

from svmgui import RBF, Polynomial, Problem, solve
from svmgui.models.exact import exact


def test_textbook_fractions():
    line = Problem([[1], [2], [4], [5], [6]], [1, 1, -1, -1, 1], Polynomial(2), C=100)
    found = exact(solve(line))
    assert (found.alpha, found.b, found.w) == ((0, F(5, 2), 0, F(22, 3), F(29, 6)), 9, None)


def test_decimals_count_as_typed():
    found = exact(solve(Problem([[0.1, 0], [0.4, 0]], [-1, 1], C=math.inf)))
    assert (found.alpha, found.b, found.w) == ((F(200, 9),) * 2, F(-5, 3), (F(20, 3), 0))


def test_an_interval_of_b_gives_its_middle():
    problem = Problem([[1, 0], [3, 1], [0, 0], [-2, 1]], [1, 1, -1, -1], C=0.05)
    assert exact(solve(problem)).b == F(-3, 20)


def test_a_lookalike_is_never_shown():
    solution = solve(Problem([[3, 3.000000000001], [4, 3], [1, 1]], [1, 1, -1], C=math.inf))
    assert abs(solution.alpha[0] - 0.25) < 1e-12
    assert exact(solution) is None
    assert exact(solve(Problem([[0], [1]], [-1, 1], RBF(1000), math.inf))) is None
