from pathlib import Path

import pytest

from svmgui import RBF, Polynomial
from svmgui.classifier import train
from svmgui.formats.errors import FileError
from svmgui.formats.examples import examples
from svmgui.formats.scene_file import SceneFile, read_scene, write_scene
from svmgui.scene import Model, Recipe, Scaling, Scene, View
from tests.scenes import AWKWARD_NAMES, blobs

VERSION_1 = (Path(__file__).parents[1] / "fixtures" / "version-1.svm.json").read_text("utf-8")


def test_version_1_opens_whole():
    content = read_scene(VERSION_1)
    scene = content.scene
    assert scene.X.tolist() == [[0.1, 0.1 + 0.2], [2, -1e-7], [-1, 1], [1.5, 1.5]]
    assert (scene.ids.tolist(), scene.labels.tolist()) == ([1, 2, 5, 9], [0, 1, 2, 1])
    assert scene.is_test.tolist() == [False, False, False, True]
    assert (scene.classes, scene.features) == (("是", "no", "=1+1"), ("密度", "mass (g)"))
    assert scene.model == Model("poly", False, 2.5, Polynomial(2, 0.25, 3), RBF(7))
    assert (scene.scaling, scene.recipe) == (Scaling((1, 2), (3, 4)), Recipe("three", 0.9))
    assert (scene.hidden, scene.guess) == (True, ((0, 1), (2, 3)))
    assert (content.view, content.title) == (View(0.5, -1, 8, 6), "Every field of version 1")


@pytest.mark.parametrize("scene", [Scene(), blobs(AWKWARD_NAMES).held_out(0.3, 0).standardised()])
def test_round_trip_is_exact(scene):
    back = read_scene(write_scene(SceneFile(scene, View(1 / 3, 0.0, 1e-9, 7.0))))
    assert back.scene.same_as(scene)
    assert back.view == View(1 / 3, 0, 1e-9, 7)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "newer svmgui"),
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
