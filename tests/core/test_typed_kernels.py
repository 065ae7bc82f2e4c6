"""Kernels typed as a formula, and Mercer's condition."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmgui import RBF, Formula, NoSolution, Polynomial, Problem, Sigmoid, solve
from svmgui.core import mercer
from svmgui.core.distances import squared_distances
from svmgui.core.expression import FormulaError
from svmgui.core.mercer import Flaw
from svmgui.models.one_class import OneClassProblem
from svmgui.teaching.formulas import general_formula, kernel_formula
from tests.core.test_solve import overlap

X, Y = overlap(60)
TEXTS = st.recursive(
    st.sampled_from(["dot", "dist", "x1", "z2", "gamma", "coef0", "2", "0", "0.5"]),
    lambda inner: (
        st.builds("({}){}({})".format, inner, st.sampled_from("+-*/^"), inner)
        | st.builds("{}({})".format, st.sampled_from(["-", "tanh", "abs", "ln", "atan"]), inner)
    ),
    max_leaves=6,
)


def refusal(kernel, points=X, **options):
    with pytest.raises(NoSolution) as caught:
        solve(Problem(points, Y[: len(points)], kernel, **options))
    return caught.value


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("exp(-gamma*dist^2)", RBF(0.5)),
        ("(γ dot + 1)³", Polynomial(3, 0.5, 1)),
        ("x1*z1 + x2 z2", Polynomial(1, 1, 0)),
        ("-dist^2/2", Polynomial(1, 1, 0)),  # which differs from x·z by terms that Σβ = 0 cancels
    ],
)
def test_a_formula_gives_the_model_of_the_kernel_that_it_spells(text, same):
    ours, theirs = (solve(Problem(X, Y, kernel)) for kernel in (Formula(text), same))
    lines = np.linspace(-3, 3, 7)
    assert ours.decision_grid(lines, lines) == pytest.approx(theirs.decision_grid(lines, lines))
    assert ours.values == pytest.approx(Formula(text)(X, X) @ ours.beta + ours.b, abs=1e-8)


def test_minus_the_squared_distance_encloses_the_points_in_the_least_circle():
    solution = OneClassProblem([[0, 0], [4, 0], [2, 1]], Formula("-dist^2"), 0.1).solved()
    assert solution.decision_grid([2, 4], [0, 2]) == pytest.approx(
        0.3 * np.array([[4, 0], [0, -4]]), abs=1e-12
    )


def test_two_points_prove_that_a_formula_is_not_symmetric():
    found = refusal(kernel := Formula("dot + x1"))
    K = kernel(*[X[list(found.witness)]] * 2)
    assert (found.reason, found.flaw) == ("not_a_kernel", Flaw.ASYMMETRIC)
    assert found.numbers == pytest.approx((K[0, 1], K[1, 0]))


@pytest.mark.parametrize("kernel", [Sigmoid(), Sigmoid(0.01, -1), Formula("exp(-dist^4)")], ids=str)
def test_a_few_points_prove_that_the_dual_is_not_convex(kernel):
    weights = np.arange(60) % 2 + np.arange(60) % 3
    found = refusal(kernel, weights=weights)
    rows, (*c, value) = list(found.witness), found.numbers
    assert found.flaw is Flaw.NOT_CONVEX
    assert 2 <= len(rows) <= 10
    assert weights[rows].all()
    assert sum(c) == pytest.approx(0, abs=1e-12)
    assert c @ kernel(X[rows], X[rows]) @ c == pytest.approx(value)
    assert value < 0


def test_other_flaws(monkeypatch):
    assert refusal(Formula("1/dist")).flaw is Flaw.UNDEFINED
    assert refusal(Formula("x3*z3")).flaw is Flaw.MISSING_FEATURE
    monkeypatch.setattr(mercer, "MAX_POINTS", 59)
    assert refusal(Formula()).reason == "too_many_points"


@pytest.mark.parametrize("text", ["__import__('os')", "dot; 1", "x", "x0", "dot = 1", "1e999", ""])
def test_anything_else_is_refused(text):
    with pytest.raises(FormulaError):
        Formula(text)


def test_a_formula_is_shown_in_the_textbook_s_symbols():
    assert general_formula(Sigmoid()) == "tanh(γ 𝐱·𝐳 + coef0)"
    assert kernel_formula(Sigmoid(1, -2)) == "tanh(𝐱·𝐳 − 2)"
    assert (
        general_formula(Formula("dot^2/(1-x1) - -dist")) == "(𝐱·𝐳)^{2} / (1 − x_{1}) − (−‖𝐱 − 𝐳‖)"
    )


@given(TEXTS)
def test_the_python_for_a_formula_has_its_values(text):
    kernel = Formula(text, 0.7, -1.5)
    source = kernel.source.format(**kernel.values)
    names = {"np": np, "squared_distances": squared_distances, "X": X[:3], "Z": X[3:7]}
    with np.errstate(all="ignore"):
        ours = kernel(X[:3], X[3:7])
        if np.isfinite(ours).all():
            assert eval(source, names) == pytest.approx(ours, rel=1e-9)
