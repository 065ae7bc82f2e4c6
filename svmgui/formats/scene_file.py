"""The scene file, `.svm.json`: readable JSON that holds data only. See docs/files.md."""

import json
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from svmgui.core.kernels import RBF, Polynomial
from svmgui.formats.errors import FileError, check_shape
from svmgui.formats.fields import field, items, number, require, vector
from svmgui.i18n import _
from svmgui.scene import Model, Recipe, Scaling, Scene, View, checked_classes
from svmgui.teaching.generators import SHAPES

SUFFIX = ".svm.json"
FORMAT = "svmgui-scene"
VERSION = 1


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
        "libsvm_indices": scene.indices,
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
        "answer_hidden": scene.hidden or None,
        "guess": scene.guess and dict(zip(("from", "to"), scene.guess, strict=True)),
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
        root = json.loads(text) if FORMAT in text else None  # other JSON can unfold to gigabytes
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
        if (version := field(root, "version", int)) > VERSION:
            message = _(
                "This scene is in format {version}, from a newer svmgui. Update to open it."
            )
            raise FileError(message.format(version=version))
        return _content(root)
    except ValueError as error:
        raise FileError(_("The scene is damaged: {reason}").format(reason=error)) from None


def _content(root: dict[str, Any]) -> SceneFile:
    classes, features = checked_classes(items(root, "classes", str)), items(root, "features", str)
    points = items(root, "points", dict)
    check_shape(len(points), len(features))
    require(bool(features), "features")
    ids = [field(point, "id", int) for point in points]
    require(all(a < b for a, b in pairwise([0, *ids, 2**31])), "id")
    require(all(field(point, "class", str) in classes for point in points), "class")
    X = np.array([vector(point, "x", len(features)) for point in points])

    scaling = recipe = view = guess = indices = None
    if "libsvm_indices" in root:
        indices = tuple(items(root, "libsvm_indices", int))
        require(len(set(indices)) == len(indices) == len(features), "libsvm_indices")
        require(min(indices) >= 0, "libsvm_indices")
    if part := field(root, "guess", dict, {}):
        guess = (vector(part, "from", 2), vector(part, "to", 2))
        require(guess[0] != guess[1], "guess")
    if part := field(root, "scaling", dict, {}):
        scaling = Scaling(*(vector(part, key, len(features)) for key in ("mean", "deviation")))
        require(min(scaling.deviation) > 0, "deviation")
    if part := field(root, "generator", dict, {}):
        recipe = Recipe(field(part, "shape", str), number(part, "noise"))
        shape = SHAPES.get(recipe.shape)
        require(bool(shape and len(shape.classes) <= len(classes) and len(features) == 2), "shape")
    if part := field(root, "view", dict, {}):
        view = View(*(number(part, key) for key in ("x", "y", "width", "height")))
        require(view.width > 0 and view.height > 0, "view")
    scene = Scene(
        X.reshape(len(points), len(features)),
        np.array([classes.index(point["class"]) for point in points], dtype=np.intp),
        np.array(ids, dtype=np.intp),
        np.array([field(point, "test", bool, False) for point in points], dtype=bool),
        classes,
        tuple(features),
        _model(field(root, "model", dict)),
        scaling,
        recipe,
        field(root, "answer_hidden", bool, False),
        guess,
        indices,
    )
    return SceneFile(scene, view, field(root, "title", str, ""))


def _model(part: dict[str, Any]) -> Model:
    poly, rbf = field(part, "poly", dict), field(part, "rbf", dict)
    return Model(
        field(part, "kernel", str),
        field(part, "hard", bool),
        field(part, "C", float),
        Polynomial(
            field(poly, "degree", int), field(poly, "gamma", float), field(poly, "coef0", float)
        ),
        RBF(field(rbf, "gamma", float)),
    )
