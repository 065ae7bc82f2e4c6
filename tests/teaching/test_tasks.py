"""The built-in lessons without a window: what passes each task, and what their texts claim."""

import math
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from sklearn import svm
from sklearn.datasets import load_wine

from svmgui.core.progress import ignore_progress
from svmgui.dataset import Split
from svmgui.formats.lesson_file import built_in, open_lesson
from svmgui.models.training import train
from svmgui.models.validation import Search, Verdict, diagnose, winner
from svmgui.teaching.conditions import MEASURES, Condition, Situation
from svmgui.teaching.lagrange.presets import PRESETS
from svmgui.teaching.lagrange.walk import Walk

ANY_WALK = PRESETS[0].walk()


@cache
def steps_of(lesson):
    return open_lesson(built_in()[lesson - 1]).steps


def step_at(place):
    """`place` is such as "8.3", for the third step of lesson 8."""
    lesson, step = map(int, place.split("."))
    return steps_of(lesson)[step - 1]


def after(place, *acts):
    """Each act gives the fields of the situation that it changes."""
    step = step_at(place)
    now = Situation(step.scene, None, step.walk or ANY_WALK, step.view.selection, None, step.scale)
    for act in acts:
        now = replace(now, **act(now))
    return replace(now, fit=train(now.scene.dataset, now.scene.model))


def measured(situation, measure, point=0):
    return MEASURES[measure](situation, point)


def edit(change):
    return lambda now: {"scene": change(now.scene)}


def tune(**values):
    return edit(lambda scene: scene.with_model(scene.model.tuned(**values)))


def kernel(name):
    return edit(lambda scene: scene.with_model(scene.model.with_kernel(name)))


def model(name):
    return edit(lambda scene: scene.with_svm(name))


def on_points(change):
    return edit(lambda scene: scene.with_dataset(change(scene.dataset)))


def move(point, *to):
    return on_points(lambda old: old.moved(old.rows_of([point]), np.array([to], dtype=float)))


def delete(*points):
    return on_points(lambda old: old.removed(old.rows_of(points)))


def add_triangle(*at):
    return on_points(lambda old: old.added(at, old.classes.index("-1")))


def guess(*ends):
    return edit(lambda scene: scene.with_guess(ends))


def select(*points):
    return lambda _now: {"selection": frozenset(points)}


def rescale(factor):
    return lambda _now: {"scale": factor}


def walk_to(*place):
    return lambda now: {"walk": Walk(now.walk.problem, np.array(place, dtype=float))}


def constrain(**changes):
    return lambda now: {"walk": replace(now.walk, problem=replace(now.walk.problem, **changes))}


RIGHT_WAYS = [
    ("1.2", constrain(c=-0.5), walk_to(0.5, 0.5)),
    ("1.3", constrain(c=1.0)),
    *(("1.4", constrain(c=c)) for c in (-1.0, -1.02, -2.0)),
    ("2.1", guess((4, 0), (0, 3.6))),
    ("2.3", move(1, 4.5, 4)),
    *(("3.2", select(point)) for point in (2, 3, 4, 5, 8, 9, 10)),
    ("3.4", delete(2, 3, 4, 5, 8, 9, 10)),
    ("4.2", move(2, 4, 1)),
    ("5.1", move(1, 1, 0), move(2, -1, 0)),
    *(("5.2", move(3, x, -1)) for x in (-1, -2, -3)),
    ("5.3", move(4, -2.5, -1)),
    *(("6.1", tune(C=C)) for C in (1e-3, 1, 1e4)),
    *(("6.2", tune(C=C)) for C in (0.02, 1e-3)),
    *(("7.1", kernel(name)) for name in ("poly", "rbf", "laplacian")),
    ("7.1", kernel("poly"), tune(degree=2)),
    *(("7.4", add_triangle(x, x), select(7)) for x in (-1.95, 0, 1)),
    ("7.4", move(5, 0, 1), select(5)),
    *(("8.1", tune(gamma=gamma)) for gamma in (30, 1000)),
    *(("8.2", tune(gamma=gamma)) for gamma in (0.005, 0.001)),
    *(("9.1", select(point)) for point in (1, 4)),
    ("9.2", rescale(2)),
    ("9.3", rescale(1)),
    *(("10.1", move(1, x, 0)) for x in (1.2, 4)),
    *(("11.1", tune(epsilon=epsilon)) for epsilon in (0.8, 2)),
    *(("11.3", tune(epsilon=epsilon)) for epsilon in (0.6, 2)),
    *(("12.1", tune(nu=nu)) for nu in (0.75, 1)),
    *(("12.2", tune(nu=nu)) for nu in (0.3, 0.01)),
    *(("12.3", tune(nu=nu)) for nu in (0.1, 0.15)),
]
WRONG_WAYS = [
    ("1.1", walk_to(0.8, 0.2)),
    ("1.2", walk_to(-0.71, -0.71)),
    ("1.2", constrain(c=2.0), walk_to(1.7, 0)),
    ("1.4", constrain(c=-0.9)),
    ("1.4", constrain(c=-1.5, inequality=False)),
    ("2.1", guess((0, 0), (1, 1))),
    ("2.2", guess((0, 3.6), (4, 2))),
    ("2.3", tune(C=0.01)),
    ("3.2", select(1)),
    ("3.3", delete(1)),
    ("3.4", delete(1, 2, 3, 4, 8, 9, 10)),
    ("4.2", move(2, 2, 2)),
    ("5.1", kernel("rbf")),
    ("5.2", move(3, 1, -1)),
    ("6.1", delete(1), tune(C=1)),
    ("6.1", move(1, 3, 0), tune(C=1)),
    ("6.1", kernel("rbf")),
    ("6.2", model("nu-svc")),
    ("6.3", move(1, 5, 0)),
    ("7.1", delete(*range(2, 51, 2))),
    ("7.2", tune(degree=3)),
    ("7.2", kernel("rbf")),
    ("7.4", add_triangle(4, 2), select(7)),
    ("7.4", add_triangle(0, 4), select(5)),
    ("8.1", tune(C=1e4)),
    ("9.1", select(3)),
    ("9.3", rescale(0.5)),
    ("10.1", move(1, 0.3, 0)),
    ("10.1", kernel("rbf"), tune(C=math.inf)),
    ("11.1", kernel("rbf"), tune(C=1000)),
    ("11.3", tune(epsilon=10)),
    ("12.1", model("c-svc"), tune(C=1e-3)),
    ("12.2", model("c-svc"), tune(C=math.inf)),
    ("12.3", tune(nu=0.02)),
    ("13.2", kernel("linear")),
]


@pytest.mark.parametrize("lesson", range(1, 14))
def test_no_task_is_done_at_its_start(lesson):
    assert len(built_in()) == 13
    for k, step in enumerate(steps_of(lesson), 1):
        assert not (step.until and step.is_done(after(f"{lesson}.{k}"))), k


@pytest.mark.parametrize(("ways", "passes"), [(RIGHT_WAYS, True), (WRONG_WAYS, False)])
def test_right_ways_pass_and_wrong_ones_fail(ways, passes):
    verdicts = [(place, step_at(place).is_done(after(place, *acts))) for place, *acts in ways]
    assert [(k, place) for k, (place, done) in enumerate(verdicts) if done != passes] == []


@pytest.mark.parametrize(
    ("place", "scorer", "judged_in"),
    [("8.3", "accuracy", "8.4"), ("11.4", "rmse", None), ("13.3", "accuracy", "13.4")],
)
def test_the_green_cells_pass_and_the_next_best_does_not(place, scorer, judged_in):
    step = step_at(place)
    assert not step.scene.dataset.is_test.any()
    search = Search.of(step.scene.dataset, step.scene.model)
    scores = {cell: trial.score(scorer) for cell, trial in search.trials(ignore_progress)}
    verdicts = diagnose(scores, search.held_out)
    green = [cell for cell, (verdict, _strength) in verdicts.items() if verdict is Verdict.GOOD]
    next_best = winner({cell: score for cell, score in scores.items() if cell not in green})
    for cell in (*green, next_best):
        chosen = after(place, tune(**search.model(cell).values))
        assert step.is_done(chosen) == (cell in green), chosen.scene.model
    if judged_in:
        assert step_at(judged_in).scene.model == search.model(winner(scores))


def test_the_first_lessons_show_no_multiplier_and_hide_what_they_ask_for():
    for step in (*steps_of(1), *steps_of(2), *steps_of(9)):
        words = " ".join([*step.text.by_language.values(), *step.then.by_language.values()])
        assert not re.search("α|alpha", words)
        assert not (step.view.panel and step.view.tab == "multipliers")
        assert step.view.tab == "lab" or {"rings", "labels"} <= step.view.hidden_layers
    for place in ("1.1", "1.2", "2.1", "2.2", "4.1"):
        assert step_at(place).scene.exercise.hidden


def test_what_the_texts_claim_is_so():
    start = after("8.1")
    errors, accuracy = measured(start, "errors"), measured(start, "test_accuracy")
    for gamma in (30, 1000, 0.005, 0.001):
        now = after("8.1", tune(gamma=gamma))
        assert measured(now, "test_accuracy") < accuracy - 0.05
        assert (measured(now, "errors") < errors) == (gamma > 1)

    assert measured(after("6.3"), "margin", 1) < 0
    for place, act in (("10.3", move(1, 4.6, 2.5)), ("11.2", move(4, -0.5, 3))):
        before, now = after(place).solution, after(place, act).solution
        assert [*now.w, now.b] == pytest.approx([*before.w, before.b])
    assert measured(after("11.2"), "slack", 4) > 0
    assert measured(after("11.3"), "support_vectors") > 20
    assert round(after("12.2").fit.nu_range.least, 2) == 0.31
    assert measured(after("12.3"), "outliers") in range(22, 26)
    assert round(measured(after("13.2"), "cv_accuracy"), 2) == 0.42
    assert measured(after("13.4"), "test_accuracy") == pytest.approx(51 / 53)


def test_the_wines_are_those_that_were_published():
    wine, whole, training = load_wine(), step_at("13.4").scene, step_at("13.1").scene
    assert np.array_equal(whole.dataset.X, wine.data)
    assert np.array_equal(whole.dataset.target, wine.target)
    assert np.array_equal(training.dataset.X, wine.data[whole.dataset.is_training])
    assert np.array_equal(training.dataset.target, wine.target[whole.dataset.is_training])


def test_measures_agree_with_scikit_learn():
    now = after("11.3", on_points(lambda old: old.assigned(old.ids > 24, Split.TEST)))
    X, t = now.scene.dataset.X, now.scene.dataset.t
    theirs = svm.SVR(gamma=0.3, C=10, epsilon=0.12, tol=1e-9).fit(X[:24], t[:24])
    squares = (theirs.predict(X) - t) ** 2
    assert measured(now, "rmse") == pytest.approx(squares[:24].mean() ** 0.5, rel=1e-4)
    assert measured(now, "test_rmse") == pytest.approx(squares[24:].mean() ** 0.5, rel=1e-4)
    assert measured(now, "support_share") == len(theirs.support_) / 24

    now = after("10.1")
    X, y = now.scene.dataset.X, now.two_classes.problem.y
    f = svm.SVC(kernel="linear", tol=1e-9).fit(X, y).decision_function(X)
    losses = np.maximum(1 - y * f, 0)
    assert measured(now, "hinge_loss") == pytest.approx(losses.sum(), rel=1e-4)
    assert measured(now, "slack_share") == np.mean(losses > 1e-4)


@pytest.mark.parametrize(
    ("place", "measures"),
    [
        ("6.2", "nu epsilon gamma outliers outside_tube rmse cv_rmse test_accuracy gap"),
        ("11.1", "errors y margin share margin_width hinge_loss cv_accuracy x2 test_rmse"),
        ("12.1", "C epsilon"),
        ("12.3", "C errors cv_accuracy cv_rmse margin_width guess_share"),
    ],
)
def test_a_measure_that_does_not_apply_is_not_met(place, measures):
    now = after(place, select(1))
    for measure in measures.split():
        for comparison in ("<", ">="):
            assert not Condition.read(f"{measure} {comparison} 1").holds(now), measure
