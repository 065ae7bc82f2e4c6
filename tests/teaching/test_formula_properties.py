"""Any formula is refused with a clear message, or means what it says and suits the lab."""

import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmgui.teaching.lagrange.expression import parse
from tests.formats.checks import judge
from tests.formats.random_inputs import formula

smooth_formulas = st.recursive(
    st.sampled_from(["x", "y", "pi", "2", "0.5"]),
    lambda inner: (
        st.builds("{} {} {}".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("{}({})".format, st.sampled_from(["sin", "atan", "tanh", "-", ""]), inner)
        | st.builds("({})**2".format, inner)
        | st.builds("{} / (2 + cos({}))".format, inner, inner)
    ),
    max_leaves=5,
).filter(lambda text: text.count("(") < 7)


@given(smooth_formulas)
def test_values_and_gradients_are_those_of_python(text):
    def value(x, y):
        return eval(text, vars(math) | {"x": x, "y": y})

    x, y, h = 0.3, -0.7, 1e-6
    slopes = np.array([value(x + h, y) - value(x - h, y), value(x, y + h) - value(x, y - h)])
    found, gradient = parse(text).with_gradient(np.array([x, y]))
    assert found == pytest.approx(value(x, y))
    assert gradient == pytest.approx(slopes / (2 * h), rel=1e-4, abs=1e-6 * (1 + abs(found)))


@settings(max_examples=80)
@given(st.integers(0, 2**32).map(random.Random).map(formula) | st.text(st.characters()))
def test_any_text_suits_the_lab_or_gets_a_message(text):
    judge("formula", text)


@pytest.mark.parametrize("text", ["x\ud800", "x\0", "x\x1b"], ids=ascii)
def test_a_message_shows_no_control_character(text):
    assert judge("formula", text) == "refused"


@pytest.mark.parametrize(
    "text", ["9**9**9", "x" * 200, "0", "1/0", "1e-320x", "x^y^99"], ids=lambda text: text[:9]
)
def test_extreme_formulas_suit_the_lab(text):
    assert judge("formula", text) == "loaded"
