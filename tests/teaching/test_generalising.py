from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from svmgui.classifier import train
from svmgui.scene import Recipe
from svmgui.teaching.generators import SHAPES, generate, with_fresh_test_points
from svmgui.teaching.validation import Fit, Search, diagnose


@pytest.mark.parametrize("shape", SHAPES)
def test_each_generator_is_seeded_and_its_model_suits_it(shape):
    recipe = Recipe(shape, SHAPES[shape].noise)
    made = generate(recipe, 120, seed=1)
    assert made.same_as(generate(recipe, 120, seed=1))
    tested = with_fresh_test_points(made, 200, seed=1)
    assert not np.isin(tested.X[tested.is_test, 0], made.X[:, 0]).all()
    assert train(tested).errors(test=True) < 40


def test_cross_validation_agrees_with_scikit_learn_and_spots_both_faults():
    full = Search.of(generate(Recipe("moons", 0.6), 100, seed=0))
    search = replace(full, caps=(1.0, 10.0), gammas=(0.003, 0.3, 100.0))
    scores = {(row, column): score for row, column, score in search.scores(lambda _: None)}
    X, y = search.scene.X, search.scene.labels
    for (row, column), score in scores.items():
        model = SVC(C=search.caps[column], gamma=search.gammas[row], tol=1e-9)
        predicted = cross_val_predict(model, X, y, cv=PredefinedSplit(search.folds))
        assert score.validation == pytest.approx(np.mean(predicted == y), abs=0.011)
    fits = {cell: fit for cell, (fit, _strength) in diagnose(scores, len(y)).items()}
    assert (fits[0, 0], fits[2, 1]) == (Fit.UNDER, Fit.OVER)
    assert Fit.GOOD in (fits[1, 0], fits[1, 1])
