"""One step of a lesson file, from its TOML table to a value. See docs/lectures.md."""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from svmgui.dataset import Dataset, Generator
from svmgui.formats.fields import field, items, number, require, vector
from svmgui.formats.scene_file import SUFFIX, SceneFile, read_scene
from svmgui.i18n import _
from svmgui.locations import RESOURCES
from svmgui.models.dual import Task
from svmgui.models.model import BALANCED, Model
from svmgui.scene import Scene
from svmgui.teaching.conditions import Condition
from svmgui.teaching.generators import ALL_SHAPES, SHAPES, generate, with_fresh_test_points
from svmgui.teaching.lagrange.expression import parse
from svmgui.teaching.lagrange.problem import C_RANGE, LagrangeProblem, landscape
from svmgui.teaching.lagrange.walk import Walk
from svmgui.teaching.lessons import DERIVATION, Step, Text
from svmgui.teaching.views import VIEWS
from svmgui.view import LAYERS, PROJECTIONS, Overlays, ViewState

Table = dict[str, Any]

MAX_TEXT = 400_000  # characters: the longest text of format 1, with a backslash before each
_FEW_POINTS = 8  # so few get more room around them, in which to place others
_MAX_GENERATED = 2000
_KEYS_OF_FORMAT_1 = {
    *("text", "until", "then", "points", "generate", "model", "lab", "view", "select", "hide")
}
_KEYS = _KEYS_OF_FORMAT_1 | {
    *("scene", "data", "standardise", "hide_layers", "panel", "overlays", "projection"),
    *("scale", "derive_to", "enlarge"),
}


def read_step(part: Table, before: Step | None, version: int) -> Step:
    """A step starts from the points, model and lab that the one before started from."""
    if version == 1 and (newer := sorted(part.keys() & _KEYS - _KEYS_OF_FORMAT_1)):
        message = _("“{key}” needs the line “version = 2” at the top of the file.")
        raise ValueError(message.format(key=newer[0]))
    _only(part, _KEYS if version > 1 else _KEYS_OF_FORMAT_1)
    whole = _whole_scene(part)
    start = whole.scene if whole else before.scene.with_hidden(False) if before else Scene()
    scene = _scene(part, start)
    walk = _walk(field(part, "lab", dict)) if "lab" in part else before.walk if before else None
    scale = number({"scale": 1.0} | part, "scale")
    require(scale > 0, "scale")
    last_page = field(part, "derive_to", int, 1) - 1
    require(0 <= last_page < VIEWS[DERIVATION], "derive_to")
    return Step(
        read_text(part, "text", has_markup=version > 1),
        tuple(map(Condition.read, items(part, "until", str, []))),
        read_text(part, "then", has_markup=version > 1) if "then" in part else Text({}),
        scene,
        _view(part, scene, _first_view(scene, whole)),
        walk,
        scale,
        last_page,
        field(part, "enlarge", bool, False),
    )


def read_text(part: Table, key: str, *, has_markup: bool = False) -> Text:
    """Text, or a table of it by language. Without markup, a line break counts as a space."""
    table = {"": part[key]} if isinstance(part.get(key), str) else field(part, key, dict)
    texts = {code: field(table, code, str) for code in table}
    if any(len(text) > MAX_TEXT for text in texts.values()):
        raise ValueError(_("A text can have at most {limit:,} characters.").format(limit=MAX_TEXT))
    if has_markup:
        return Text({code: text.strip() for code, text in texts.items()}, has_markup=True)
    return Text({code: " ".join(text.split()) for code, text in texts.items()})


def _only(part: Table, keys: set[str]) -> None:
    if unknown := sorted(part.keys() - keys):
        message = _("“{key}” is not known here. The keys are: {keys}.")
        raise ValueError(message.format(key=unknown[0], keys=_(", ").join(sorted(keys))))


# The scene


def _whole_scene(part: Table) -> SceneFile | None:
    if "scene" in part:
        return read_scene(field(part, "scene", str))
    return _built_in_scene(field(part, "data", str)) if "data" in part else None


@cache
def _built_in_scene(name: str) -> SceneFile:
    paths = {path.name: path for path in (RESOURCES / "data").glob("*" + SUFFIX)}
    require(name + SUFFIX in paths, "data")
    return read_scene(paths[name + SUFFIX].read_text("utf-8"))


def _scene(part: Table, start: Scene) -> Scene:
    model = _model(field(part, "model", dict)) if "model" in part else None
    # A scaling and the weights of classes belong to the points that they were made for.
    inherited = replace(start.model, scaling=None, class_weight=())
    if "points" in part:
        model = model or inherited
        scene = Scene(_points(part, model.svm.task)).with_model(model)
    elif "generate" in part:
        dataset, suited = _generated(field(part, "generate", dict))
        same_task = inherited.svm.task is suited.svm.task
        scene = Scene(dataset).with_model(model or (inherited if same_task else suited))
    elif model:
        scene = start.with_model(model).standardised(start.model.scaling is not None)
    else:
        scene = start
    if (weights := scene.model.class_weight) != BALANCED:
        require(all(name in scene.dataset.classes for name, _weight in weights), "class_weight")
    if "standardise" in part:
        scene = scene.standardised(field(part, "standardise", bool))
    return scene.with_hidden(field(part, "hide", bool, start.exercise.hidden))


def _points(part: Table, task: Task) -> Dataset:
    """Rows of x₁, x₂ and a label; or, for a model that needs no labels, of two numbers."""
    lists = items(part, "points", list)
    is_labelled = task is Task.CLASSIFICATION or any(len(row) == 3 for row in lists)
    width = 3 if is_labelled else 2
    rows = np.reshape([vector({"points": row}, "points", width) for row in lists], (-1, width))
    labels = rows[:, 2] if is_labelled else np.ones(len(rows))
    require(bool((np.abs(labels) == 1).all()), "points")
    return Dataset.of(rows[:, :2], [f"{label:.0f}" for label in labels], Dataset.columns)


def _generated(part: Table) -> tuple[Dataset, Model]:
    """The points, and a model for their task."""
    _only(part, {"shape", "size", "noise", "seed", "test"})
    shape = field(part, "shape", str)
    require(shape in ALL_SHAPES, "shape")
    size, test, seed = (
        field(part, key, int, usual) for key, usual in (("size", 60), ("test", 0), ("seed", 1))
    )
    require(0 < size <= _MAX_GENERATED, "size")
    require(0 <= test <= _MAX_GENERATED, "test")
    require(seed >= 0, "seed")
    noise = number({"noise": ALL_SHAPES[shape].noise} | part, "noise")
    scene = generate(Generator(shape, noise), size, seed)
    model = Model() if shape in SHAPES else scene.model
    return with_fresh_test_points(scene.dataset, test, seed), model


def _model(part: Table) -> Model:
    model = Model().with_svm(field(part, "svm", str, "c-svc"))
    model = model.with_kernel(field(part, "kernel", str, "linear"))
    if "formula" in part:
        model = model.with_formula(field(part, "formula", str))
    _only(part, {"svm", "kernel", "formula", "class_weight", *model.parameters})
    if part.get("class_weight") == BALANCED:
        model = replace(model, class_weight=BALANCED)
    elif weights := field(part, "class_weight", dict, {}):
        model = replace(model, class_weight=tuple((k, field(weights, k, float)) for k in weights))
    return model.tuned(**{key: field(part, key, float) for key in model.parameters if key in part})


# The view


def _first_view(scene: Scene, whole: SceneFile | None) -> ViewState:
    """What is looked at, unless the step's own keys say otherwise."""
    if whole and scene.dataset is whole.scene.dataset:
        same_coordinates = scene.model.scaling == whole.scene.model.scaling
        return whole.view if same_coordinates else replace(whole.view, range=None)
    zoom = 1.0 if len(scene) > _FEW_POINTS else 0.75
    in_the_plane = scene.points.shape[1] == 2
    region = scene.fitted_view().zoomed(zoom) if in_the_plane else None
    return ViewState(region, views={ViewState.tab: 0})


def _view(part: Table, scene: Scene, view: ViewState) -> ViewState:
    if "view" in part:
        name, _slash, index = field(part, "view", str).partition("/")
        numbers = [str(k + 1) for k in range(VIEWS.get(name, 0))]
        require((index or "1") in numbers, "view")
        view = replace(view, tab=name, views={name: int(index or "1") - 1})
    if "select" in part:
        selection = frozenset(items(part, "select", int)).intersection(scene.dataset.ids.tolist())
        view = replace(view, selection=selection)
    if "hide_layers" in part:
        names = items(part, "hide_layers", str)
        _only(dict.fromkeys(names), set(LAYERS))
        view = replace(view, hidden_layers=frozenset(names))
    if "overlays" in part:
        _only(wanted := field(part, "overlays", dict), {"perceptron", "logistic"})
        perceptron, logistic = (field(wanted, k, bool, False) for k in ("perceptron", "logistic"))
        view = replace(view, overlays=Overlays(perceptron, logistic))
    if "projection" in part:
        require((projection := field(part, "projection", str)) in PROJECTIONS, "projection")
        view = replace(view, projection=projection, range=None)
    return replace(view, panel=field(part, "panel", bool, view.panel))


def _walk(part: Table) -> Walk:
    _only(part, {"f", "g", "c", "inequality", "radius", "walker"})
    part = {"c": 0.0, "radius": 2.4, "walker": [1.0, 0.0]} | part
    c, radius = number(part, "c"), number(part, "radius")
    require(abs(c) <= C_RANGE, "c")
    require(0.01 <= radius <= 1000, "radius")
    land = landscape(parse(field(part, "f", str)), parse(field(part, "g", str)), radius)
    problem = LagrangeProblem(land, c, field(part, "inequality", bool, False))
    return Walk(problem, np.array(vector(part, "walker", 2)))
