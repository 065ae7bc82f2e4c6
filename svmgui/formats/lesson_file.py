"""A lesson is a TOML file that holds data only. See docs/teaching.md."""

import re
import tomllib
from pathlib import Path
from typing import Any

import numpy as np

from svmgui.dataset import Dataset, Generator
from svmgui.formats.errors import FileError
from svmgui.formats.fields import field, items, number, require, vector
from svmgui.formats.reading import read_bytes
from svmgui.i18n import _
from svmgui.locations import RESOURCES
from svmgui.models.model import Model
from svmgui.scene import Scene
from svmgui.teaching.conditions import Condition
from svmgui.teaching.generators import SHAPES, generate, with_fresh_test_points
from svmgui.teaching.lagrange.expression import parse
from svmgui.teaching.lagrange.problem import C_RANGE, LagrangeProblem, landscape
from svmgui.teaching.lagrange.walk import Walk
from svmgui.teaching.lessons import Lesson, Step, Text
from svmgui.teaching.views import VIEWS
from svmgui.view import ViewState

MAX_BYTES = 200_000
_MAX_STEPS = 100
_FEW_POINTS = 8  # so few get more room around them, in which to place others
_MAX_GENERATED = 2000
# tomllib takes time and memory in the square of the number of parts in a key such as a.b.c.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]+|'[^'\n]*'|"(?:[^"\\\n]|\\.)*")[ \t]*){50}""")
_KEYS = {"text", "until", "then", "points", "generate", "model", "lab", "view", "select", "hide"}


def built_in() -> list[Path]:
    return sorted((RESOURCES / "lessons").glob("*.toml"))


def title_of(path: Path) -> Text:
    """Of a built-in lesson, without the work of setting up its steps."""
    return _words(tomllib.loads(path.read_text("utf-8").partition("[[step]]")[0]), "title")


def open_lesson(path: Path) -> Lesson:
    content = read_bytes(path, MAX_BYTES)
    if len(content) > MAX_BYTES:
        raise FileError(_("A lesson can be at most {limit} kB.").format(limit=MAX_BYTES // 1000))
    try:
        return read_lesson(content.decode("utf-8-sig"))
    except UnicodeError:
        raise FileError(_("A lesson must be saved as UTF-8.")) from None


def read_lesson(text: str) -> Lesson:
    steps: list[Step] = []
    where = _("The lesson")
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        root = tomllib.loads(text)
        title, parts = _words(root, "title"), items(root, "step", dict)
        require(0 < len(parts) <= _MAX_STEPS, "step")
        for k, part in enumerate(parts, 1):
            where = _("Step {number}").format(number=k)
            steps.append(_step(part, steps[-1] if steps else None))
    except RecursionError:
        raise FileError(_("The lesson is nested too deeply.")) from None
    except ValueError as error:
        raise FileError(f"{where}: {error}") from None
    return Lesson(title, tuple(steps))


def _step(part: dict[str, Any], before: Step | None) -> Step:
    """A step starts from the points, model and lab that the one before started from."""
    _only(part, _KEYS)
    scene = before.scene if before else Scene()
    if "points" in part:
        rows = [vector({"points": row}, "points", 3) for row in items(part, "points", list)]
        require(all(abs(row[2]) == 1 for row in rows), "points")
        X = np.reshape(rows, (-1, 3))[:, :2]
        names = [f"{row[2]:.0f}" for row in rows]
        scene = scene.with_dataset(Dataset.of(X, names, Dataset.columns))
    elif "generate" in part:
        scene = scene.with_dataset(_generated(field(part, "generate", dict)))
    if "model" in part:
        scene = scene.with_model(_model(field(part, "model", dict)))
    walk = _walk(field(part, "lab", dict)) if "lab" in part else before.walk if before else None

    name, _slash, index = field(part, "view", str, "multipliers").partition("/")
    require(name in VIEWS and (index or "1") in [str(k + 1) for k in range(VIEWS[name])], "view")
    zoom, in_the_plane = 1.0 if len(scene) > _FEW_POINTS else 0.75, scene.points.shape[1] == 2
    view = ViewState(
        scene.fitted_view().zoomed(zoom) if in_the_plane else None,
        name,
        {name: int(index or "1") - 1},
        selection=frozenset(items(part, "select", int, [])).intersection(
            scene.dataset.ids.tolist()
        ),
    )
    return Step(
        _words(part, "text"),
        tuple(map(Condition.read, items(part, "until", str, []))),
        _words(part, "then") if "then" in part else Text({}),
        scene.with_hidden(field(part, "hide", bool, False)),
        view,
        walk,
    )


def _only(part: dict[str, Any], keys: set[str]) -> None:
    if unknown := sorted(part.keys() - keys):
        message = _("“{key}” is not known here. The keys are: {keys}.")
        raise ValueError(message.format(key=unknown[0], keys=", ".join(sorted(keys))))


def _words(part: dict[str, Any], key: str) -> Text:
    """Text, or a table of it by language. A line break in it counts as a space."""
    table = {"": part[key]} if isinstance(part.get(key), str) else field(part, key, dict)
    return Text({code: " ".join(field(table, code, str).split()) for code in table})


def _generated(part: dict[str, Any]) -> Dataset:
    _only(part, {"shape", "size", "noise", "seed", "test"})
    shape = field(part, "shape", str)
    require(shape in SHAPES, "shape")
    size, test, seed = (
        field(part, key, int, usual) for key, usual in (("size", 60), ("test", 0), ("seed", 1))
    )
    require(0 < size <= _MAX_GENERATED, "size")
    require(0 <= test <= _MAX_GENERATED, "test")
    require(seed >= 0, "seed")
    noise = number({"noise": SHAPES[shape].noise} | part, "noise")
    return with_fresh_test_points(generate(Generator(shape, noise), size, seed).dataset, test, seed)


def _model(part: dict[str, Any]) -> Model:
    model = Model().with_kernel(field(part, "kernel", str, "linear"))
    _only(part, {"kernel", *model.parameters})
    return model.tuned(**{key: field(part, key, float) for key in model.parameters if key in part})


def _walk(part: dict[str, Any]) -> Walk:
    _only(part, {"f", "g", "c", "inequality", "radius", "walker"})
    part = {"c": 0.0, "radius": 2.4, "walker": [1.0, 0.0]} | part
    c, radius = number(part, "c"), number(part, "radius")
    require(abs(c) <= C_RANGE, "c")
    require(0.01 <= radius <= 1000, "radius")
    land = landscape(parse(field(part, "f", str)), parse(field(part, "g", str)), radius)
    problem = LagrangeProblem(land, c, field(part, "inequality", bool, False))
    return Walk(problem, np.array(vector(part, "walker", 2)))
