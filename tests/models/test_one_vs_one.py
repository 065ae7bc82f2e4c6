import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.svm import SVC

from svmgui.dataset import Split
from svmgui.models.one_vs_one import fit
from tests.scenes import blobs, scene, train


def assert_predicts_as_libsvm(made):
    kernel, rng = made.model.kernel, np.random.default_rng(0)
    names = np.array(made.dataset.classes)
    reference = SVC(kernel=kernel.name, tol=1e-9, decision_function_shape="ovo", **vars(kernel))
    reference.fit(made.points, names[made.dataset.target])
    points = rng.uniform(
        made.dataset.X.min(axis=0), made.dataset.X.max(axis=0), (1500, made.dataset.X.shape[1])
    )
    points = points[
        np.abs(reference.decision_function(made.model.scaled(points))).min(axis=1) > 1e-3
    ]
    assert len(points) > 1000
    assert (
        names[train(made).predict(points)].tolist()
        == reference.predict(made.model.scaled(points)).tolist()
    )


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("count", [3, 5, 10])
def test_votes_and_ties_as_in_libsvm(kernel, count):
    assert_predicts_as_libsvm(blobs("abcdefghij"[:count], seed=count, spread=1.3, kernel=kernel))


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_iris(kernel):
    assert_predicts_as_libsvm(scene(*load_iris(return_X_y=True), kernel=kernel).standardised())


def test_an_edit_solves_only_the_pairs_that_it_touches():
    made = blobs("abc")
    before = train(made)
    for edited in (made.dataset.moved(np.array([0]), [0, 0]), made.dataset.removed(np.array([0]))):
        after = fit(edited, made.model, before)
        reused = [a.outcome is b.outcome for a, b in zip(after.pairs, before.pairs, strict=True)]
        assert reused == [False, False, True]


def test_test_points_are_never_trained_on():
    made = blobs("ab", 20, spread=2.5).held_out(0.5, 0)
    with_test, without = train(made), fit(made.dataset.removed(made.dataset.is_test), made.model)
    assert np.array_equal(with_test.solutions[0].alpha, without.solutions[0].alpha)
    wrong = (
        without.predict(made.dataset.X[made.dataset.is_test])
        != made.dataset.target[made.dataset.is_test]
    )
    confusion = with_test.metrics(Split.TEST).confusion
    assert with_test.errors(Split.TEST) == wrong.sum() == confusion.sum() - confusion.trace() > 0


def test_f_of_zero_predicts_the_later_class():
    made = scene([[0.1, 0], [0.3, 0]], ["no", "yes"], hard=True)
    assert made.dataset.classes[train(made).predict(np.array([[0.2, 5.0]]))[0]] == "yes"


def test_the_first_failing_pair_is_known():
    made = scene([[0, 0], [5, 0], [5, 2], [5, 1]], "abbc", hard=True)
    classifier = train(made)
    assert classifier.status == "not_separable"
    assert [made.dataset.classes[k] for k in classifier.failure.sides] == ["b", "c"]


def test_the_final_table_does_not_depend_on_history():
    angles = np.arange(60) * np.pi / 15
    points = np.column_stack([np.cos(angles), np.sin(angles)]) * np.repeat([1, 2], 30)[:, None]
    rings = scene(points, np.repeat([0, 1], 30), kernel="rbf", gamma=0.2, C=100.0)
    dragged = train(
        rings, fit(rings.dataset.moved(np.array([3]), [0, 0.2]), rings.model), final=False
    )
    assert np.array_equal(train(rings, dragged).solutions[0].alpha, train(rings).solutions[0].alpha)
