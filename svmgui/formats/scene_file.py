"""The scene file, `.svm.json`: readable JSON that holds data only. See docs/files.md."""

import json
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

import numpy as np

from svmgui.core.kernels import RBF, Polynomial
from svmgui.formats.errors import FileError, check_shape
from svmgui.i18n import _
from svmgui.scene import MAX_COORDINATE, Model, Recipe, Scaling, Scene, View, checked_classes
from svmgui.teaching.generators import SHAPES

SUFFIX = ".svm.json"
FORMAT = "svmgui-scene"
VERSION = 1

_Kind = TypeVar("_Kind")


@dataclass(frozen=True)
class SceneFile:
    scene: Scene
    view: View | None = None
    title: str = ""


def write_scene(content: SceneFile) -> str:
    scene, model = content.scene, content.scene.model
    head = {
        "format": FORMAT,
        "version": VERSION,
        "title": content.title or None,
        "features": scene.features,
        "classes": scene.classes,
        "model": {
            "kernel": model.kernel_name,
            "hard": model.hard,
            "C": model.C,
            "poly": asdict(model.polynomial),
            "rbf": asdict(model.rbf),
        },
        "view": content.view and asdict(content.view),
        "scaling": scene.scaling and asdict(scene.scaling),
        "generator": scene.recipe and asdict(scene.recipe),
    }
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    names = [encode(name) for name in scene.classes]
    columns = (scene.ids, scene.X, scene.labels, scene.is_test)
    points = [
        f'\n    {{"id": {i}, "x": {x}, "class": {names[label]}'
        + (', "test": true}' if test else "}")
        for i, x, label, test in zip(*(column.tolist() for column in columns), strict=True)
    ]
    lines = [f'  "{key}": {encode(value)},\n' for key, value in head.items() if value is not None]
    return "{\n" + "".join(lines) + '  "points": [' + ",".join(points) + "\n  ]\n}\n"


def read_scene(text: str) -> SceneFile:
    try:
        root = json.loads(text)
    except json.JSONDecodeError as error:
        message = _("The scene is damaged at line {line}, column {column}: {reason}.")
        raise FileError(
            message.format(line=error.lineno, column=error.colno, reason=error.msg)
        ) from None
    except (ValueError, RecursionError):
        root = None
    if not isinstance(root, dict) or root.get("format") != FORMAT:
        raise FileError(_("This JSON file is not an svmgui scene."))
    try:
        if (version := _field(root, "version", int)) > VERSION:
            message = _(
                "This scene is in format {version}, from a newer svmgui. Update to open it."
            )
            raise FileError(message.format(version=version))
        return _content(root)
    except (ValueError, OverflowError) as error:
        raise FileError(_("The scene is damaged: {reason}").format(reason=error)) from None


def _content(root: dict[str, Any]) -> SceneFile:
    classes, features = checked_classes(_items(root, "classes", str)), _items(root, "features", str)
    points = _items(root, "points", dict)
    check_shape(len(points), len(features))
    _require(bool(features), "features")
    ids = np.array([_field(point, "id", int) for point in points], dtype=np.intp)
    _require(bool((np.diff(ids, prepend=0) > 0).all() and ids.max(initial=0) < 2**31), "id")
    _require(all(_field(point, "class", str) in classes for point in points), "class")
    X = np.array([_vector(point, "x", len(features)) for point in points])

    scaling = recipe = view = None
    if part := _field(root, "scaling", dict, {}):
        scaling = Scaling(*(_vector(part, key, len(features)) for key in ("mean", "deviation")))
        _require(min(scaling.deviation) > 0, "deviation")
    if part := _field(root, "generator", dict, {}):
        recipe = Recipe(_field(part, "shape", str), _number(part, "noise"))
        shape = SHAPES.get(recipe.shape)
        _require(bool(shape and len(shape.classes) <= len(classes) and len(features) == 2), "shape")
    if part := _field(root, "view", dict, {}):
        view = View(*(_number(part, key) for key in ("x", "y", "width", "height")))
        _require(view.width > 0 and view.height > 0, "view")
    scene = Scene(
        X.reshape(len(points), len(features)),
        np.array([classes.index(point["class"]) for point in points], dtype=np.intp),
        ids,
        np.array([_field(point, "test", bool, False) for point in points], dtype=bool),
        classes,
        tuple(features),
        _model(_field(root, "model", dict)),
        scaling,
        recipe,
    )
    return SceneFile(scene, view, _field(root, "title", str, ""))


def _model(part: dict[str, Any]) -> Model:
    poly, rbf = _field(part, "poly", dict), _field(part, "rbf", dict)
    return Model(
        _field(part, "kernel", str),
        _field(part, "hard", bool),
        _field(part, "C", float),
        Polynomial(
            _field(poly, "degree", int), _field(poly, "gamma", float), _field(poly, "coef0", float)
        ),
        RBF(_field(rbf, "gamma", float)),
    )


def _require(holds: bool, key: str) -> None:
    if not holds:
        raise ValueError(_("“{key}” is missing or has an impossible value.").format(key=key))


def _checked(value: Any, key: str, kind: type[_Kind]) -> _Kind:
    if kind is float and type(value) is int:
        value = float(value)
    _require(type(value) is kind, key)
    if kind is str:
        value.encode()  # JSON can spell half a surrogate pair, which no file could hold again
    checked: _Kind = value
    return checked


def _field(part: dict[str, Any], key: str, kind: type[_Kind], default: object = None) -> _Kind:
    return _checked(part.get(key, default), key, kind)


def _items(part: dict[str, Any], key: str, kind: type[_Kind]) -> list[_Kind]:
    return [_checked(item, key, kind) for item in _field(part, key, list)]


def _number(part: dict[str, Any], key: str) -> float:
    value = _field(part, key, float)
    _require(abs(value) <= 1e3 * MAX_COORDINATE, key)
    return value


def _vector(part: dict[str, Any], key: str, length: int) -> tuple[float, ...]:
    values = _items(part, key, float)
    _require(len(values) == length and all(abs(v) <= MAX_COORDINATE for v in values), key)
    return tuple(values)
