"""Formulas and worked examples stay short and right, however many features there are."""

import numpy as np

from svmgui.teaching.context import Context
from svmgui.teaching.formulas import decision_formula
from svmgui.teaching.worked import Worked
from tests.scenes import scene, train


def test_a_polynomial_in_one_feature_is_multiplied_out():
    made = scene([[-1], [0], [1]], [1, -1, 1], "poly", degree=2, hard=True)
    assert decision_formula(train(made).solutions[0], symbols=["x"]) == "f(𝐱) = 2\u2009x^{2} − 1"


def test_a_polynomial_in_many_features_is_a_sum():
    solution = train(scene(np.eye(3), [1, -1, 1], "poly")).solutions[0]
    assert decision_formula(solution).startswith("f(𝐱) = Σ")


def test_a_long_w_is_abridged():
    classifier = train(scene(np.eye(2, 900), [1, -1]))
    worked = Worked(Context(classifier, classifier.pairs[0]))
    assert worked.answer()[1].endswith("= (1, −1, 0, 0, 0, 0, 0, 0, ⋯)")
    assert worked.stationarity()[4] == "⋮"
