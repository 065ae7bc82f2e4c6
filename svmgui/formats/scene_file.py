"""The scene file, `.svm.json`: readable JSON that holds data only. See docs/files.md."""

import json
from dataclasses import asdict, dataclass
from itertools import pairwise

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.formula_kernels import ALL_KERNELS
from svmgui.core.parameters import Parametrised
from svmgui.dataset import (
    MAX_COORDINATE,
    Dataset,
    Feature,
    Generator,
    Split,
    checked_classes,
    checked_weights,
)
from svmgui.formats.errors import FileError, check_shape
from svmgui.formats.exercise_part import exercise_as_json, given, read_exercise
from svmgui.formats.fields import Json, field, items, number, part_of, require, vector
from svmgui.formats.migrations import MIGRATIONS
from svmgui.i18n import _
from svmgui.models.dual import Task
from svmgui.models.model import BALANCED, SVMS, ClassWeight, Model
from svmgui.models.scaling import Scaling
from svmgui.scene import Scene
from svmgui.teaching.generators import ALL_SHAPES
from svmgui.teaching.views import VIEWS
from svmgui.view import PROJECTIONS, Overlays, View, ViewState

SUFFIX = ".svm.json"
FORMAT = "svmgui-scene"
VERSION = 2

_SPLITS = {split.name.lower(): int(split) for split in Split}
_MAX_MODELS = 2
_PARTS: dict[str, type[Parametrised]] = {**ALL_KERNELS, **SVMS}


@dataclass(frozen=True)
class SceneFile:
    scene: Scene
    view: ViewState = ViewState()
    title: str = ""


# Writing


def write_scene(content: SceneFile) -> str:
    """A line for each key and for each point. Whatever has its default value is left out."""
    scene, dataset = content.scene, content.scene.dataset
    head = {
        "format": FORMAT,
        "version": VERSION,
        "title": content.title,
        "features": list(map(_feature_as_json, dataset.columns)),
        "response": dataset.response is not None and dataset.response + 1,
        "classes": dataset.classes,
        "generator": dataset.generator and asdict(dataset.generator),
        "models": list(map(_model_as_json, scene.models)),
        "exercise": exercise_as_json(scene.exercise),
        "view": _view_as_json(content.view, dataset),
    }
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    names = [encode(name) for name in dataset.classes]
    splits = [f', "split": "{name}"' if split else "" for name, split in _SPLITS.items()]
    weights = ("" if weight == 1 else f', "weight": {weight}' for weight in dataset.weight.tolist())
    columns = (
        column.tolist() for column in (dataset.ids, dataset.values, dataset.target, dataset.split)
    )
    points = [
        f'\n    {{"id": {i}, "x": {str(x).replace("nan", "null")}'
        + ("" if split == Split.UNLABELLED else f', "class": {names[label]}')
        + f"{weight}{splits[split]}}}"
        for i, x, label, split, weight in zip(*columns, weights, strict=True)
    ]
    lines = [f'  "{key}": {encode(value)},\n' for key, value in given(head).items()]
    return "{\n" + "".join(lines) + '  "points": [' + ",".join(points) + "\n  ]\n}\n"


def _feature_as_json(feature: Feature) -> Json | str:
    usual = vars(Feature(""))
    special = {key: value for key, value in vars(feature).items() if value != usual[key]}
    return feature.name if special.keys() <= {"name"} else {"name": feature.name, **special}


def _model_as_json(model: Model) -> Json:
    def named(part: Parametrised) -> Json:
        return {"name": part.name, **asdict(part)}

    weights = model.class_weight
    return given(
        {
            "svm": named(model.svm),
            "kernel": named(model.kernel),
            "class_weight": weights if weights == BALANCED else dict(weights),
            "scaling": model.scaling and asdict(model.scaling),
            "remembered": sorted(map(named, model.remembered), key=lambda part: part["name"]),
        }
    )


def _view_as_json(view: ViewState, dataset: Dataset) -> Json:
    return given(
        {
            "range": view.range and asdict(view.range),
            "tab": view.tab != ViewState.tab and view.tab,
            "views": {tab: index + 1 for tab, index in view.views.items()},
            "hidden_layers": sorted(view.hidden_layers),
            "selection": sorted(view.selection),
            "pair": [dataset.classes[label] for label in sorted(view.pair or ())],
            "projection": view.projection,
            "axes": view.axes != ViewState.axes and [k + 1 for k in view.axes],
            "overlays": given(asdict(view.overlays)),
            "panel_closed": not view.panel,
        }
    )


# Reading


def read_scene(text: str) -> SceneFile:
    try:
        root = json.loads(text) if FORMAT in text else None  # other JSON can unfold to gigabytes
    except json.JSONDecodeError as error:
        message = _("The scene is damaged at line {line}, column {column}: {reason}.")
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        raise FileError(
            message.format(line=error.lineno, column=error.colno, reason=reason)
        ) from None
    except (ValueError, RecursionError):
        root = None
    if not isinstance(root, dict) or root.get("format") != FORMAT:
        raise FileError(_("This JSON file is not an svmgui scene."))
    try:
        if (version := field(root, "version", int)) > VERSION:
            message = _(
                "This scene is in format {version}, from a newer svmgui. Update to open it."
            )
            raise FileError(message.format(version=version))
        for old in range(max(version, 1), VERSION):
            root = MIGRATIONS[old](root)
        return _content(root)
    except ValueError as error:
        raise FileError(_("The scene is damaged: {reason}").format(reason=error)) from None


def _content(root: Json) -> SceneFile:
    dataset = _dataset(root)
    models = tuple(_model(part, dataset) for part in items(root, "models", dict))
    require(0 < len(models) <= _MAX_MODELS and len({m.svm.task for m in models}) == 1, "models")
    scene = Scene(models=models, exercise=read_exercise(field(root, "exercise", dict, {})))
    view = _view(field(root, "view", dict, {}), dataset)
    return SceneFile(scene.with_dataset(dataset), view, field(root, "title", str, ""))


def _dataset(root: Json) -> Dataset:
    classes = checked_classes(items(root, "classes", str))
    columns = tuple(map(_feature, field(root, "features", list)))
    response = field(root, "response", int) - 1 if "response" in root else None
    require(response is None or 0 <= response < len(columns), "response")
    shell = Dataset(columns=columns, response=response)
    require(bool(shell.used), "features")
    points = items(root, "points", dict)
    check_shape(len(points), len(columns))
    ids = [field(point, "id", int) for point in points]
    require(all(a < b for a, b in pairwise([0, *ids, 2**31])), "id")
    splits = [field(point, "split", str, "training") for point in points]
    require(_SPLITS.keys() >= set(splits), "split")
    names = [
        classes[0] if split == "unlabelled" else field(point, "class", str)
        for point, split in zip(points, splits, strict=True)
    ]
    require(set(names) <= set(classes), "class")

    generator = None
    if part := field(root, "generator", dict, {}):
        generator = Generator(field(part, "shape", str), number(part, "noise"))
        shape = ALL_SHAPES.get(generator.shape)
        require(
            bool(shape and len(shape.classes) <= len(classes) and len(shell.placed) <= 2),
            "shape",
        )
    return Dataset(
        _values(points, shell),
        np.array(list(map(classes.index, names)), dtype=np.intp),
        checked_weights([field(point, "weight", float, 1.0) for point in points]),
        np.array(ids, dtype=np.intp),
        np.array([_SPLITS[split] for split in splits], dtype=np.intp),
        classes,
        columns,
        generator,
        response,
    )


def _feature(entry: object) -> Feature:
    part = entry if isinstance(entry, dict) else {"name": entry}
    index = field(part, "index", int) if "index" in part else None
    require(index is None or 0 <= index < 2**31, "index")
    column = value = None
    if "column" in part:
        column, value = field(part, "column", str), field(part, "value", str)
    return Feature(field(part, "name", str), field(part, "on", bool, True), index, column, value)


def _values(points: list[Json], shell: Dataset) -> Floats:
    """A feature that is switched off may be null."""
    columns = shell.columns
    rows = [field(point, "x", list) for point in points]
    require(all(len(row) == len(columns) for row in rows), "x")
    require({type(value) for row in rows for value in row} <= {int, float, type(None)}, "x")
    try:
        values = np.array(rows, dtype=np.float64).reshape(len(rows), len(columns))
    except OverflowError:
        values = np.full((1, len(columns)), np.inf)
    gaps = np.isnan(values) & ~np.isin(range(len(columns)), shell.placed)
    require(bool((gaps | (np.abs(values) <= MAX_COORDINATE)).all()), "x")
    return values


def _model(part: Json, dataset: Dataset) -> Model:
    svm, scaling = part_of(field(part, "svm", dict), SVMS), None
    require((svm.task is Task.REGRESSION) == (dataset.response is not None), "response")
    if numbers := field(part, "scaling", dict, {}):
        width = len(dataset.features)
        scaling = Scaling(vector(numbers, "mean", width), vector(numbers, "deviation", width))
        require(min(scaling.deviation) > 0, "deviation")
    class_weight: ClassWeight = BALANCED
    if part.get("class_weight") != BALANCED:
        weights = field(part, "class_weight", dict, {})
        require(set(dataset.classes) >= weights.keys(), "class_weight")
        class_weight = tuple((name, field(weights, name, float)) for name in weights)
    return Model(
        part_of(field(part, "kernel", dict), ALL_KERNELS),
        svm,
        class_weight,
        scaling,
        frozenset(part_of(other, _PARTS) for other in items(part, "remembered", dict, [])),
    )


def _view(part: Json, dataset: Dataset) -> ViewState:
    region = None
    if numbers := field(part, "range", dict, {}):
        region = View(*(number(numbers, key) for key in ("x", "y", "width", "height")))
        require(region.width > 0 and region.height > 0, "range")
    tab, numbered = field(part, "tab", str, ViewState.tab), field(part, "views", dict, {})
    require(tab in VIEWS, "tab")
    views = {name: field(numbered, name, int) - 1 for name in numbered}
    require(all(0 <= index < VIEWS.get(name, 0) for name, index in views.items()), "views")
    pair = set(items(part, "pair", str, []))
    require(len(pair) in (0, 2) and pair <= set(dataset.classes), "pair")
    projection = field(part, "projection", str, "") or None
    require(projection in (None, *PROJECTIONS), "projection")
    axes = [k - 1 for k in items(part, "axes", int, [1, 2])]
    require(len(axes) == 2 and all(0 <= k < max(len(dataset.columns), 2) for k in axes), "axes")
    return ViewState(
        region,
        tab,
        views,
        frozenset(items(part, "hidden_layers", str, [])),
        frozenset(items(part, "selection", int, [])).intersection(dataset.ids.tolist()),
        frozenset(map(dataset.classes.index, pair)) or None,
        projection,
        (axes[0], axes[1]),
        _overlays(field(part, "overlays", dict, {})),
        not field(part, "panel_closed", bool, False),
    )


def _overlays(part: Json) -> Overlays:
    perceptron, logistic = (field(part, name, bool, False) for name in ("perceptron", "logistic"))
    order, step = field(part, "order", int, 0), field(part, "step", int, 0)
    require(min(order, step) >= 0, "overlays")
    return Overlays(perceptron, logistic, order, step or None)
