"""Whatever its numbers, a scene of any model gets an answer or a reason, and can be shown."""

import contextlib
from dataclasses import replace

import numpy as np
import pytest

from svmgui import Formula, Sigmoid
from svmgui.dataset import Dataset
from svmgui.formats.errors import FileError
from svmgui.formats.reading.omissions import Omissions
from svmgui.formats.scene_file import SceneFile, read_scene, write_scene
from svmgui.formats.writing import EXPORTS, json_report, report
from svmgui.models.model import SVMS, Model
from svmgui.models.training import train
from svmgui.scene import Scene
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.presentation import present
from tests.core.random_problems import wild_problem

TYPED = (Sigmoid(), Formula(), Formula("-dist"), Formula("exp(dot)"), Formula("1"), Formula("0"))


def wild_scene(svm, seed):
    rng = np.random.default_rng(seed)
    problem = wild_problem(rng)
    count = rng.choice([1, 2, 12, 12, 12])
    X, names = problem.X[:count].clip(-1e100, 1e100), [f"{y:.0f}" for y in problem.y[:count]]
    dataset = Dataset.of(X, names, ["x1", "x2"]).reweighted(
        np.arange(len(X)), problem.counts[:count]
    )
    kernel = TYPED[rng.integers(len(TYPED))] if rng.random() < 0.25 else problem.kernel
    model = replace(Model().with_svm(svm), kernel=kernel)
    values = {
        "C": min(problem.C, 1e99),
        "nu": rng.choice([1e-30, 1e-6, 0.1, 0.5, 1]),
        "epsilon": rng.choice([0, 1e-30, 0.1, 1e30]),
    }
    model = model.tuned(**{name: values[name] for name in model.svm.values})
    return Scene(dataset).with_model(model).held_out(rng.choice([0, 0.3]), seed)


def show_everything(scene):
    fit = train(scene.dataset, scene.model)
    assert read_scene(write_scene(SceneFile(scene))).scene.same_as(scene)
    json_report.dumps(json_report.as_dict(fit, Omissions()))
    assert report.as_text(fit, "", Omissions())
    for shown in (present(fit, part) for part in fit.parts):
        for fix in shown.fixes():
            fix.apply(scene)
        for step in shown.steps:
            with contextlib.suppress(NotApplicable):
                step.worked(shown)
        if fit.status == "optimal":
            assert all(line.holds for line in shown.kkt), shown.kkt
            assert shown.formula
            assert all(map(shown.of_point, range(len(shown.ids))))
    for export in EXPORTS.values() if fit.status == "optimal" else ():
        with contextlib.suppress(FileError):
            export.write(fit)


@pytest.mark.parametrize("svm", [name for name in SVMS if name != "c-svc"])
def test_wild_scenes(svm):
    for seed in [*range(100), 255]:
        show_everything(wild_scene(svm, seed))
