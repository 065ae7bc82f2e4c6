from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from svmgui.dataset import Generator
from svmgui.models.validation import Fit, Search, diagnose
from svmgui.teaching.generators import SHAPES, generate, with_fresh_test_points
from tests.scenes import train


@pytest.mark.parametrize("shape", SHAPES)
def test_each_generator_is_seeded_and_its_model_suits_it(shape):
    recipe = Generator(shape, SHAPES[shape].noise)
    made = generate(recipe, 120, seed=1)
    assert made.same_as(generate(recipe, 120, seed=1))
    tested = made.with_dataset(with_fresh_test_points(made.dataset, 200, seed=1))
    assert not np.isin(tested.dataset.X[tested.dataset.is_test, 0], made.dataset.X[:, 0]).all()
    assert train(tested).errors(test=True) < 40


def test_cross_validation_agrees_with_scikit_learn_and_spots_both_faults():
    made = generate(Generator("moons", 0.6), 100, seed=0)
    full = Search.of(made.dataset, made.model)
    search = replace(full, caps=(1.0, 10.0), gammas=(0.003, 0.3, 100.0))
    scores = {(row, column): score for row, column, score in search.scores(lambda _: None)}
    X, y = search.dataset.X, search.dataset.target
    for (row, column), score in scores.items():
        model = SVC(C=search.caps[column], gamma=search.gammas[row], tol=1e-9)
        predicted = cross_val_predict(model, X, y, cv=PredefinedSplit(search.folds))
        assert score.validation == pytest.approx(np.mean(predicted == y), abs=0.011)
    fits = {cell: fit for cell, (fit, _strength) in diagnose(scores, len(y)).items()}
    assert (fits[0, 0], fits[2, 1]) == (Fit.UNDER, Fit.OVER)
    assert Fit.GOOD in (fits[1, 0], fits[1, 1])
