from dataclasses import replace
from pathlib import Path

import pytest

from svmgui import RBF, Laplacian, Polynomial
from svmgui.dataset import Generator
from svmgui.formats.errors import FileError
from svmgui.formats.examples import examples
from svmgui.formats.scene_file import SceneFile, read_scene, write_scene
from svmgui.models.model import CSVC, Model
from svmgui.models.scaling import Scaling
from svmgui.scene import Answer, Exercise, Scene
from svmgui.view import View, ViewState
from tests.scenes import AWKWARD_NAMES, blobs, train

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSION_1, STANDARDISED_1, VERSION_2 = (
    (FIXTURES / f"version-{name}.svm.json").read_text("utf-8")
    for name in ("1", "1-standardised", "2")
)


def test_an_exercise_keeps_its_question_and_the_answer_as_typed():
    text = (FIXTURES / "version-2-answer.svm.json").read_text("utf-8")
    exercise = read_scene(text).scene.exercise
    assert (exercise.id, exercise.question) == ("exercise-0a1b2c3d", "求 α。\nThen w and b.")
    assert exercise.answer == Answer(((1, "1/4"), (3, "0,25 ")), ("", "1/"), "−2")
    assert write_scene(read_scene(text)) == text
    assert read_scene(text.replace('"−2"', "-2")).scene.exercise.answer.b == "-2"
    with pytest.raises(FileError, match="alpha"):
        read_scene(text.replace('"3":', '"third":'))


def test_version_1_opens_whole():
    content = read_scene(VERSION_1)
    scene, dataset = content.scene, content.scene.dataset
    assert scene.points.ravel() == pytest.approx([0.1, 0.3, 2, -1e-7, -1, 1, 1.5, 1.5], abs=1e-15)
    assert dataset.X[2:].tolist() == [[-2, 6], [5.5, 8]]
    assert (dataset.ids.tolist(), dataset.target.tolist()) == ([1, 2, 5, 9], [0, 1, 2, 1])
    assert dataset.is_test.tolist() == [False, False, False, True]
    assert (dataset.classes, dataset.features) == (("是", "no", "=1+1"), ("密度", "mass (g)"))
    scaling = Scaling((1, 2), (3, 4))
    assert scene.model == Model(Polynomial(2, 0.25, 3), CSVC(2.5), (), scaling, {RBF(7)})
    assert dataset.generator == Generator("three", 0.9)
    assert scene.exercise == Exercise(True, ((0, 1), (2, 3)))
    assert (content.view.range, content.title) == (View(0.5, -1, 8, 6), "Every field of version 1")


def test_a_version_1_scene_that_was_standardised_and_then_edited_keeps_its_answer():
    released = [
        0.532203614,
        6.661891185,
        0.0,
        0.0,
        0.11917489,
        0.0,
        5.549101635,
        1.525818273,
        0.801896117,
    ]
    scene = read_scene(STANDARDISED_1).scene
    solution = train(scene).solutions[0]
    assert [*solution.alpha, solution.b] == pytest.approx(released, abs=1e-8)
    assert scene.dataset.X[[0, 2, 3]].tolist() == [[39.1, 3750], [40.3, 3250], [46.1, 4500]]
    assert scene.points[1] == pytest.approx([0.25, -0.5], abs=1e-14)


def test_version_2_opens_whole_and_is_written_the_same():
    content = read_scene(VERSION_2)
    first, second = content.scene.models
    assert (first.kernel, first.class_weight) == (Laplacian(0.7), (("是", 5),))
    assert (second.svm, second.class_weight) == (CSVC(2, hard=True), "balanced")
    assert content.scene.dataset.weight.tolist() == [1, 2.5, 0, 1, 1, 1]
    assert content.scene.dataset.split.tolist() == [0, 0, 0, 1, 2, 3]
    assert content.view == ViewState(
        View(0, 0, 8, 6), "geometry", {"geometry": 1}, {"slacks"}, {2}, {0, 2}, "features", (1, 0)
    )
    assert write_scene(content) == VERSION_2


WEIGHTED = blobs(AWKWARD_NAMES, weights=1 / 3, class_weight=(("<b>", 0.1),))


@pytest.mark.parametrize("scene", [Scene(), WEIGHTED.held_out(0.3, 0).standardised()])
def test_round_trip_is_exact(scene):
    content = SceneFile(scene, ViewState(View(1 / 3, 0.0, 1e-9, 7.0)))
    back = read_scene(write_scene(content))
    assert back.scene.same_as(scene)
    assert replace(back, scene=scene) == content


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 3', "newer svmgui"),
        ('"C": 2.5', '"C": -1', "C must"),
        ("[2.0, -1e-07]", "[NaN, 1]", "“x”"),
        ('"id": 5', '"id": 2', "“id”"),
        ('"class": "是"', '"class": "other"', "“class”"),
        ("svmgui-scene", "other", "not an svmgui scene"),
        ('"points": [', '"points": ', "line 15"),
    ],
)
def test_a_damaged_scene_says_where(old, new, message):
    with pytest.raises(FileError, match=message):
        read_scene(VERSION_1.replace(old, new))


def test_every_example_has_a_title_and_a_solution():
    assert len(examples()) == 8
    assert all(each.title and train(each.scene).status == "optimal" for each in examples())


REGRESSION = (FIXTURES / "version-2-regression.svm.json").read_text("utf-8")


def test_a_regression_opens_whole_and_is_written_the_same():
    content = read_scene(REGRESSION)
    scene = content.scene
    assert (scene.dataset.features, scene.dataset.t.tolist()) == (("density",), [0.5, -1.5])
    assert scene.points.tolist() == [[0, 0.5], [1, -1.5]]
    assert scene.model.with_svm("nu-svc").svm.nu == 0.3
    assert write_scene(content) == REGRESSION


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"response": 2', '"response": 3', "“response”"),
        ('"response": 2,', "", "“response”"),
        ("[3.0, -1.5]", "[3.0, null]", "“x”"),
        ("dot^2 + coef0", "open(dot)", "does not fit"),
        ('"nu": 0.3', '"nu": 3', "nu must"),
    ],
)
def test_a_damaged_regression_says_where(old, new, message):
    with pytest.raises(FileError, match=message):
        read_scene(REGRESSION.replace(old, new))
