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
TOO_UNEVEN = {
    "check_class_weight_classifiers",
    "check_sample_weight_equivalence_on_dense_data",
    "check_sample_weight_equivalence_on_sparse_data",
}


@parametrize_with_checks([SVC(), SVC(kernel="linear"), SVR(), SVR(kernel="linear"), OneClassSVM()])
def test_scikit_learn_s_checks(estimator, check):
    check(estimator)


@parametrize_with_checks([NuSVC()])
def test_scikit_learn_s_checks_of_the_nu_svm(estimator, check):
    """The data of three checks make the default ν infeasible, and that must be said."""
    if check.func.__name__ not in TOO_UNEVEN:
        check(estimator)
        return
    with pytest.raises(ValueError, match="too large for the smaller class"):
        check(estimator)
    if "equivalence" in check.func.__name__:
        check(NuSVC(nu=0.2))


@pytest.mark.parametrize("ours", [NuSVC(nu=0.3), SVR(), OneClassSVM(nu=0.31)], ids=repr)
def test_the_other_estimators_are_scikit_learn_s(ours):
    theirs = getattr(svm, type(ours).__name__)(tol=1e-9)
    if hasattr(ours, "nu"):
        theirs.nu = ours.nu
    ours, theirs = ours.fit(X, Y), theirs.fit(X, Y)
    assert ours.support_.tolist() == theirs.support_.tolist()
    assert ours.n_support_.tolist() == theirs.n_support_.tolist()
    assert ours.dual_coef_ == pytest.approx(theirs.dual_coef_, abs=2e-3)
    assert ours.intercept_ == pytest.approx(theirs.intercept_, abs=2e-3)
    assert ours.predict(X + 0.1) == pytest.approx(theirs.predict(X + 0.1), abs=2e-3)


def test_a_kernel_may_be_a_formula_and_a_slip_is_named():
    typed = SVR(kernel="exp(-gamma*dist^2)").fit(X, Y)
    assert typed.predict(X) == pytest.approx(SVR().fit(X, Y).predict(X))
    with pytest.raises(ValueError, match="kernel must be one of linear"):
        SVR(kernel="rfb").fit(X, Y)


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
