"""The other linear classifiers that can be laid over the SVM. They are fitted by the worker."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from svmgui.core.errors import NoSolution
from svmgui.models.baselines import Hyperplane, PerceptronRun, logistic_regression, perceptron
from svmgui.models.one_vs_one import Pair
from svmgui.scene import Scene
from svmgui.teaching.projection import has_classes
from svmgui.view import Overlays


@dataclass(frozen=True, eq=False)
class Baselines:
    run: PerceptronRun | None = None
    step: int = 0
    """How many of the run's updates are on show."""
    logistic: Hyperplane | None = None

    @property
    def perceptron(self) -> Hyperplane | None:
        return self.run.updates[self.step - 1].line if self.run else None

    @property
    def mistake(self) -> int | None:
        """The row of the problem that the next update will be for."""
        if self.run and self.step < len(self.run.updates):
            return self.run.updates[self.step].row
        return None


def has_baselines(scene: Scene) -> bool:
    """They are lines between two classes in the plane."""
    return has_classes(scene) and len(scene.dataset.features) == 2


def fit_baselines(scene: Scene, pair: Pair | None, wanted: Overlays) -> Baselines:
    if not (pair and has_baselines(scene)):
        return Baselines()
    run = _run(pair, wanted.order) if wanted.perceptron else None
    count = len(run.updates) if run else 0
    logistic = None
    if wanted.logistic:
        with suppress(NoSolution):
            logistic = logistic_regression(pair.problem, scene.model.svm.C)
    return Baselines(run, min(wanted.step or count, count), logistic)


@lru_cache(maxsize=1)
def _run(pair: Pair, seed: int) -> PerceptronRun:
    order = np.random.default_rng(seed).permutation(len(pair.rows)) if seed else None
    return perceptron(pair.problem, order)
