"""A point's weight counts as repeats, and a class's weight multiplies it."""

import numpy as np
import pytest
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.svm import SVC

from svmgui.core.kernels import KERNELS
from tests.scenes import blobs, scene, train

BASE = blobs("aab", 10, spread=2).dataset
NAMES = np.array(BASE.classes)[BASE.target]
COUNTS = np.random.default_rng(0).integers(0, 4, len(BASE))
PLACES = np.random.default_rng(1).normal(size=(20, 2))


def f(made):
    return train(made).solutions[0].decision_function(made.model.scaled(PLACES))


@pytest.mark.parametrize("kernel", KERNELS)
def test_weights_are_repeats_in_the_fit_the_scaling_and_the_balance(kernel):
    weighted = scene(BASE.X, NAMES, kernel, COUNTS, "balanced").standardised()
    repeated = scene(BASE.X.repeat(COUNTS, 0), NAMES.repeat(COUNTS), kernel, 1, "balanced")
    repeated = repeated.standardised()
    assert f(weighted) == pytest.approx(f(repeated), abs=1e-7)
    gammas = [made.model.scale_gamma(made.dataset) for made in (weighted, repeated)]
    assert gammas[0] == pytest.approx(gammas[1])


@pytest.mark.parametrize("class_weight", ["balanced", (("b", 5.0),)])
def test_class_weights_and_scale_agree_with_scikit_learn(class_weight):
    made = scene(BASE.X, NAMES, "rbf", class_weight=class_weight)
    made = made.with_model(made.model.tuned(gamma=made.model.scale_gamma(made.dataset)))
    theirs = class_weight if class_weight == "balanced" else dict(class_weight)
    reference = SVC(class_weight=theirs, tol=1e-9).fit(BASE.X, NAMES)
    assert f(made) == pytest.approx(reference.decision_function(PLACES), abs=1e-4)


def test_the_laplacian_kernel_uses_the_euclidean_norm():
    def kernel(X, Z):
        return np.exp(-0.7 * euclidean_distances(X, Z))

    reference = SVC(kernel=kernel, C=3, tol=1e-9).fit(BASE.X, NAMES)
    made = scene(BASE.X, NAMES, "laplacian", gamma=0.7, C=3)
    assert f(made) == pytest.approx(reference.decision_function(PLACES), abs=1e-4)


def test_a_class_without_any_weight_is_not_trained_on():
    made = blobs("abc", class_weight=(("b", 0.0),))
    assert [made.dataset.classes[label] for label in train(made).labels] == ["a", "c"]
    assert train(blobs("ab", class_weight=(("b", 0.0),))).status == "one_class"
