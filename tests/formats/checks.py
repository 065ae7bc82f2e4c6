"""What must hold for any input: it is refused with a clear message, or it can be used."""

import contextlib
import tempfile
from pathlib import Path

import numpy as np

from svmgui.formats.errors import FileError
from svmgui.formats.lesson_file import open_lesson
from svmgui.formats.reading import Choices, read_file
from svmgui.formats.reading.narrowing import as_table
from svmgui.formats.reading.omissions import Omissions
from svmgui.formats.reading.selection import select
from svmgui.formats.scene_file import SceneFile, read_scene, write_scene
from svmgui.formats.writing import EXPORTS, json_report, report
from svmgui.models import training
from svmgui.models.model import SVMS
from svmgui.scene import Scene
from svmgui.teaching.conditions import MEASURES, Condition, Situation
from svmgui.teaching.lagrange.expression import FormulaError, parse
from svmgui.teaching.lagrange.presets import PRESETS, Preset
from tests.formats import random_inputs

FIRST_WALK = PRESETS[0].walk()


@contextlib.contextmanager
def saved(data):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "input").write_bytes(data)
        yield path


def load_points(data, **choices):
    choices = Choices(**choices)
    with saved(data) as path:
        content = read_file(path, choices)
    if isinstance(content, SceneFile):
        return content
    scene = Scene(select(content.table(choices), choices).dataset)
    return SceneFile(scene.with_svm(choices.model) if choices.model else scene)


def load_for_any_model(data):
    return load_points(data, model=list(SVMS)[len(data) % len(SVMS)])


def load_lesson(data):
    with saved(data) as path:
        return open_lesson(path)


def assert_reads_back(content):
    back = load_points(write_scene(content).encode())
    assert back.scene.same_as(content.scene)
    assert (back.view, back.title) == (content.view, content.title)


def use_points(content):
    assert_reads_back(content)
    scene = content.scene
    with contextlib.suppress(FileError):  # as the window does to choose two features
        select(as_table(scene.dataset), Choices())
    with contextlib.suppress(ValueError):  # which the user is shown
        scene = scene.standardised()
    assert read_scene(write_scene(SceneFile(scene))).scene.same_as(scene)
    fit = training.train(content.scene.dataset, content.scene.model)
    assert report.as_text(fit, "", Omissions())
    assert json_report.dumps(json_report.as_dict(fit, Omissions()))
    for export in EXPORTS.values():
        if fit.status == "optimal" or not export.needs_solution:
            with contextlib.suppress(FileError):  # which says what the format cannot express
                export.write(fit).encode()


def use_lesson(lesson):
    for step in lesson.steps:
        assert_reads_back(SceneFile(step.scene, step.view, str(lesson.title)))
        walk = step.walk or FIRST_WALK
        fit = training.train(step.scene.dataset, step.scene.model)
        situation = Situation(step.scene, fit, walk, step.view.selection)
        step.is_done(situation)
        for measure in MEASURES:
            Condition(measure, 1, ">", 0).holds(situation)
        use_walk(situation.walk)


def use_formula(formula):
    for f, g in ((formula.text, "x^2 + y^2 - 1"), ("x + y", formula.text)):
        use_walk(Preset("", f, g).walk())


def use_walk(walk):
    assert walk.explanation()
    assert np.isfinite([*walk.ahead(np.ones(2)), *walk.problem.landscape.levels]).all()
    if walk.curve is not None:
        walk.on_profile(walk.foot)


READERS = {
    "table": (random_inputs.table, load_points, use_points),
    "models": (random_inputs.table, load_for_any_model, use_points),
    "workbook": (random_inputs.workbook, load_points, use_points),
    "libsvm": (random_inputs.libsvm, load_points, use_points),
    "course": (random_inputs.course_file, load_points, use_points),
    "scene": (random_inputs.scene, load_points, use_points),
    "lesson": (random_inputs.lesson, load_lesson, use_lesson),
    "formula": (random_inputs.formula, parse, use_formula),
}
"""For each reader: how to make a damaged input, to load it, and to use what was loaded."""


def judge(reader, given):
    """Either "loaded" or "refused". Any exception is a fault."""
    _make, load, use = READERS[reader]
    try:
        loaded = load(given)
    except (FileError, FormulaError) as error:
        message = str(error)
    else:
        use(loaded)
        return "loaded"
    assert 0 < len(message) <= 1000, f"a message of {len(message)} characters"
    assert message.isprintable(), f"not one plain line: {message!a}"
    return "refused"
