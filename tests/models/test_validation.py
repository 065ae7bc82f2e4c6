"""Metrics and tuning, against scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics as theirs
from sklearn.datasets import load_wine
from sklearn.model_selection import PredefinedSplit, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmgui.dataset import Generator, Split
from svmgui.models import validation
from svmgui.models.metrics import Curve
from svmgui.models.validation import CannotTune, Score, Search, Verdict, diagnose, winner
from svmgui.teaching.generators import generate
from tests.scenes import blobs, scene, train

SCORING = {
    "accuracy": "accuracy",
    "balanced": "balanced_accuracy",
    "f1": "f1_macro",
    "auc": "roc_auc",
}


def scores_of(search, scorer="accuracy"):
    return {cell: trial.score(scorer) for cell, trial in search.trials(lambda _share: None)}


def test_metrics_by_class():
    classifier = train(blobs("abcc", 20, spread=2.5).held_out(0.4, 0))
    rows, found = classifier.dataset.is_test, classifier.metrics(Split.TEST)
    truth, predicted = classifier.dataset.target[rows], classifier.predictions[rows]
    wanted = theirs.precision_recall_fscore_support(truth, predicted, zero_division=0)[:3]
    assert np.allclose([found.precision, found.recall, found.f1], wanted)
    assert found.balanced_accuracy == pytest.approx(
        theirs.balanced_accuracy_score(truth, predicted)
    )


def test_curves_with_ties():
    rng = np.random.default_rng(0)
    positive = rng.random(200) < 0.3
    f = (positive + rng.normal(size=200)).round(1)
    curve = Curve.of(positive, f)
    wanted = theirs.roc_curve(positive, f, drop_intermediate=False)
    assert np.allclose([curve.false_positive_rate, curve.recall, curve.thresholds], wanted)
    assert curve.auc == pytest.approx(theirs.roc_auc_score(positive, f))
    assert curve.average_precision == pytest.approx(theirs.average_precision_score(positive, f))
    assert curve.precision[curve.position(0.5)] == pytest.approx(positive[f >= 0.5].mean())


@pytest.mark.parametrize("scorer", SCORING)
def test_each_score_agrees_with_a_pipeline_that_scales_inside_the_folds(scorer):
    X, y = load_wine(return_X_y=True)
    made = scene(X[:, [0, 1, 12]], y == 1, "rbf").standardised()
    search = replace(Search.of(made.dataset, made.model), caps=(0.3, 30.0), gammas=(0.1, 3.0))
    for (row, column), score in scores_of(search, scorer).items():
        model = SVC(C=search.caps[column], gamma=search.gammas[row], tol=1e-9)
        wanted = cross_validate(
            *(make_pipeline(StandardScaler(), model), made.dataset.X, y == 1),
            cv=PredefinedSplit(search.folds),
            scoring=SCORING[scorer],
            return_train_score=True,
        )
        assert score.validation == pytest.approx(wanted["test_score"].mean(), abs=1e-3)
        assert score.training == pytest.approx(wanted["train_score"].mean(), abs=1e-3)


def test_both_faults_are_spotted_and_a_model_off_the_grid_gets_its_own_score():
    made = generate(Generator("moons", 0.6), 100, seed=0)
    search = replace(
        Search.of(made.dataset, made.model), caps=(1.0, 10.0), gammas=(0.003, 0.3, 100.0)
    )
    scores = scores_of(search)
    verdicts = {cell: verdict for cell, (verdict, _strength) in diagnose(scores, 100).items()}
    assert (verdicts[0, 0], verdicts[2, 1]) == (Verdict.UNDERFITS, Verdict.OVERFITS)
    assert verdicts[winner(scores)] == Verdict.GOOD
    own = search.trial(made.model.tuned(C=10, gamma=20), lambda _share: None).score("accuracy")
    assert scores[2, 1].validation < own.validation < scores[1, 1].validation


def test_of_equals_the_smoothest_wins():
    scores = {cell: Score(0.9, 1) for cell in [(2, 1), (1, 1), (0, 2)]} | {(0, 0): Score(np.nan, 0)}
    assert winner(scores) == (1, 1)


def test_test_points_never_choose_a_model():
    made = blobs("ab", 30, spread=2.5).held_out(0.3, 0).standardised()
    moved = made.dataset.moved(np.flatnonzero(made.dataset.is_test), [50, 50])
    assert scores_of(Search.of(moved, made.model)) == scores_of(Search.of(made.dataset, made.model))


def test_a_sample_keeps_a_rare_class_and_deals_it_to_every_fold(monkeypatch):
    monkeypatch.setattr(validation, "MAX_POINTS", 100)
    made = blobs("a" * 99 + "b", 10)
    search = Search.of(made.dataset, made.model)
    rare = search.dataset.target == made.dataset.classes.index("b")
    assert (search.sampled_from, len(search.dataset)) == (1000, 109)
    assert np.bincount(search.folds[rare]).tolist() == [2] * 5


def test_what_cannot_be_tuned_says_why():
    three, few = blobs("abc"), blobs("ab", 1)
    with pytest.raises(CannotTune, match="two points each"):
        Search.of(few.dataset, few.model)
    with pytest.raises(CannotTune, match="two classes"):
        Search.of(three.dataset, three.model).check("auc")


def test_many_features_lower_the_rbf_kernel_s_gammas():
    def gammas(width):
        points = np.pad([[-1.0], [1.0]] * 4, [(0, 0), (0, width - 1)])
        made = scene(points, [1, -1] * 4, "rbf")
        return Search.of(made.dataset, made.model).gammas

    assert (gammas(3)[0], gammas(4)[0], gammas(4)[-1]) == (0.01, 0.001, 100)


def test_a_regression_overfits_if_its_error_grows_on_unseen_points():
    errors = {(0, 0): (0.9, 0.85), (1, 0): (0.2, 0.1), (2, 0): (1.4, 0.11)}
    verdicts = diagnose({cell: Score(*pair, is_loss=True) for cell, pair in errors.items()}, 100)
    assert [verdict for verdict, _strength in verdicts.values()] == list(Verdict)
