import math

import numpy as np
import pytest
from sklearn import svm
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from svmgui.estimators import SVC, SVR, NuSVC, OneClassSVM
from svmgui.formats.writing.notebook import write_sklearn
from tests.scenes import blobs, train

X, Y = load_iris(return_X_y=True)
X = X + np.random.default_rng(0).normal(0, 0.01, X.shape)  # without twins, α is unique
NAMES = np.array(["setosa", "versicolor", "virginica"])[Y]


@parametrize_with_checks([SVC(), SVC(kernel="linear"), SVR(), SVR(kernel="linear"), OneClassSVM()])
def test_scikit_learn_s_checks(estimator, check):
    check(estimator)


@parametrize_with_checks([NuSVC()])
def test_scikit_learn_s_checks_where_nu_is_feasible(estimator, check):
    check(estimator)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("labels", [NAMES, Y == 2], ids=["three", "two"])
def test_the_fitted_attributes_are_scikit_learn_s(kernel, labels):
    points = StandardScaler().fit_transform(X)
    options = {"kernel": kernel, "class_weight": "balanced", "tol": 1e-9}
    ours, theirs = (kind(**options).fit(points, labels) for kind in (SVC, svm.SVC))
    for name in ("support_", "n_support_", "classes_"):
        assert getattr(ours, name).tolist() == getattr(theirs, name).tolist()
    for name in ("dual_coef_", "intercept_", *(["coef_"] if kernel == "linear" else [])):
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name), abs=2e-3)
    assert ours.predict(points).tolist() == theirs.predict(points).tolist()
    for shape in ("ovr", "ovo"):
        ours.decision_function_shape = theirs.decision_function_shape = shape
        wanted = theirs.decision_function(points)
        assert ours.decision_function(points) == pytest.approx(wanted, abs=2e-3)


def test_in_a_grid_search():
    def best(kind):
        grid = {"svc__C": [0.1, 10], "svc__gamma": [0.01, "scale"]}
        search = GridSearchCV(make_pipeline(StandardScaler(), kind()), grid).fit(X, NAMES)
        return search.best_params_, search.best_score_

    assert best(SVC) == best(svm.SVC)


def test_more_classes_than_the_window_takes():
    points = np.arange(40.0)[:, None]
    assert SVC(kernel="linear").fit(points, points[:, 0] // 2).score(points, points[:, 0] // 2) == 1


def test_no_optimum_is_an_error_that_says_why():
    with pytest.raises(ValueError, match="no hard margin"):
        SVC(kernel="linear", C=math.inf).fit(X[:, :1], Y)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "laplacian"])
@pytest.mark.parametrize("names", [["it's", "b"], [3, 7]])
def test_the_lines_for_a_notebook_give_our_model(kernel, names):
    weights = np.arange(40) % 3 + 1.0
    made = blobs(
        names, 20, spread=2, kernel=kernel, weights=weights, class_weight=((str(names[0]), 2.0),)
    )
    made = made.standardised()
    given = {"X": made.dataset.X, "y": np.array(names * 20), "weights": weights}
    exec(write_sklearn(made.dataset, made.model), given)
    found = given["model"].decision_function(made.dataset.X)
    assert found == pytest.approx(train(made).decisions[0], abs=0.02)
