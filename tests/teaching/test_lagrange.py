import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmgui.teaching.lagrange.expression import FormulaError, parse
from svmgui.teaching.lagrange.landscape import Kind, Landscape
from svmgui.teaching.lagrange.presets import PRESETS
from svmgui.teaching.lagrange.problem import LagrangeProblem, optimal_values
from svmgui.teaching.lagrange.walk import Walk

R = 0.5**0.5


def problem(f, g, c=0.0, inequality=False, radius=2.4):
    return LagrangeProblem(Landscape(parse(f), parse(g), radius), c, inequality)


def found(problem):
    rows = [(*p.point.round(7), round(p.multiplier, 7), p.kind) for p in problem.stationary]
    return sorted(rows, key=lambda row: row[:2])


@pytest.mark.parametrize(
    ("text", "value", "gradient"),
    [
        ("x^2 + 2y^2", 22, [4, 12]),
        ("-x² + xy", 2, [-1, 2]),
        ("2**-x × (y − 1)", 0.5, [-0.5 * np.log(2), 0.25]),
        ("x^y^0 / y", 2 / 3, [1 / 3, -2 / 9]),
        ("sqrt(x+y+4) + exp(0)sin(pi x)", 3, [1 / 6 + np.pi, 1 / 6]),
        ("x + y = 1e-1", 4.9, [1, 1]),
        ("(1 - y)^3", -8, [0, -12]),
    ],
)
def test_formulas_and_their_gradients(text, value, gradient):
    got = parse(text).with_gradient(np.array([2.0, 3.0]))
    assert (got[0], *got[1]) == pytest.approx((value, *gradient))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "too soon"),
        ("__import__('os')", "“_”"),
        ("x + z", "“z”"),
        ("x2", "“2”"),
        ("sin x", "brackets"),
        ("(x", "never closed"),
        ("(" * 90 + "x" + ")" * 90, "too deeply"),
        ("x+" * 10_000, "at most"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_formulas_name_their_cause(text, cause):
    with pytest.raises(FormulaError, match=cause):
        parse(text)


def test_a_tower_of_powers_is_merely_undefined():
    assert np.isnan(parse("9^9^9^9^9")(np.zeros(2)))


formulas = st.lists(
    st.sampled_from([*"xy+-/^()02", "sqrt(", "log(", "tan(", "abs(", "9e99"]), max_size=9
).map("".join)


@given(formulas, formulas, st.booleans())
def test_any_formulas_give_a_message_or_true_stationary_points(f, g, inequality):
    with contextlib.suppress(FormulaError):
        each = problem(f or "xy", g or "x+y", inequality=inequality)
        assert Walk(each, np.ones(2)).explanation()
        for point in (p for p in each.stationary if p.on_curve):
            df, dg = (h.with_gradient(point.point)[1] for h in (each.landscape.f, each.landscape.g))
            assert np.hypot(*(df - point.multiplier * dg)) <= 1e-4 * (1 + np.hypot(*df))


def test_closed_forms():
    assert found(problem("x^2 + y^2", "x + y - 1")) == [(0.5, 0.5, 1, Kind.MINIMUM)]
    r = round(R, 7)
    assert found(problem("x + y", "x^2 + y^2 - 1")) == [
        (-r, -r, -r, Kind.MINIMUM),
        (r, r, r, Kind.MAXIMUM),
    ]
    assert found(problem("x^2 + 2y^2", "x^2 + y^2 - 1")) == [
        (-1, 0, 1, Kind.MINIMUM),
        (0, -1, 2, Kind.MAXIMUM),
        (0, 1, 2, Kind.MAXIMUM),
        (1, 0, 1, Kind.MINIMUM),
    ]
    assert found(problem("x^3 + y", "y")) == [(0, 0, 1, Kind.NEITHER)]


def test_lambda_is_the_rate_at_which_the_optimum_changes():
    c, least = optimal_values(problem("x^2 + y^2", "x + y - 1").landscape, False, lambda _: None).T
    assert least == pytest.approx((1 + c) ** 2 / 2)
    assert problem("x^2 + y^2", "x + y - 1", c=0.4).optimum.multiplier == pytest.approx(1.4)


@pytest.mark.parametrize(("c", "multiplier"), [(0, 1), (-0.5, 0.5), (-1, 0), (-1.7, 0)])
def test_lambda_falls_to_zero_as_an_inequality_goes_slack(c, multiplier):
    optimum = problem("x^2 + y^2", "x + y - 1", c, inequality=True).optimum
    assert (optimum.multiplier, *optimum.point) == pytest.approx(
        (multiplier, *[multiplier / 2] * 2)
    )


@pytest.mark.parametrize("g", ["x^3 - y^2", "xy", "x^2 + y^2", "(x + y)^2"])
def test_where_the_gradient_of_g_vanishes_the_method_does_not_apply(g):
    assert "does not apply" in Walk(problem("x", g), np.zeros(2)).explanation()


def test_an_inequality_claims_no_more_than_is_so():
    assert (
        "only a local"
        in Walk(problem("x^3-3x+y^2", "x+3", inequality=True), np.ones(2)).explanation()
    )
    allowed = [
        p.kind for p in problem("xy", "x^2+y^2-1", inequality=True).stationary if p.multiplier > 0
    ]
    assert allowed == [Kind.NEITHER] * 2


def test_a_pole_is_not_a_curve_and_a_level_curve_is_said_to_be():
    assert problem("x", "1/x").curves == []
    assert "all along" in Walk(problem("x^2+y^2", "x^2+y^2-1"), np.ones(2)).explanation()


@pytest.mark.parametrize("preset", PRESETS[:-1], ids=lambda preset: preset.title)
def test_presets_have_a_minimum_that_attracts_the_walker(preset):
    each = problem(preset.f, preset.g, radius=preset.radius)
    assert Walk(each, each.optimum.point + 0.01).foot is each.optimum.point


def test_a_hidden_special_point_shows_only_under_the_walker():
    circle = problem("x + y", "x^2 + y^2 - 1")
    assert len(Walk(circle, np.array([1.0, 0])).stationary) == 2
    assert Walk(circle, np.array([1.0, 0]), hidden=True).stationary == []
    (top,) = Walk(circle, np.array([0.7, 0.7]), hidden=True).stationary
    assert top.value == pytest.approx(2**0.5)
    assert Walk(problem("x", "x^3 - y^2"), np.ones(2), hidden=True).singular == []
    inside = problem("x^2 + y^2", "x + 1", inequality=True)
    assert "λ = 0" not in Walk(inside, np.array([-1.0, 1]), hidden=True).explanation()
