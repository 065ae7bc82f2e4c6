"""Fit any model to a dataset. Regression and the one-class SVM each make a single problem."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmgui.core.arrays import Floats, Indices, Mask
from svmgui.core.caching import cached_property
from svmgui.core.progress import ProgressCallback, ignore_progress
from svmgui.dataset import Dataset, Split
from svmgui.models import one_vs_one
from svmgui.models.dual import Task
from svmgui.models.fits import AnyPart, Fit, Part, solved_part
from svmgui.models.metrics import OutlierMetrics, RegressionMetrics
from svmgui.models.model import Model
from svmgui.models.one_class import OneClassProblem, OneClassSolution
from svmgui.models.svr import RegressionProblem, RegressionSolution


@dataclass(frozen=True, eq=False)
class Regressor(Fit):
    part: Part[RegressionProblem, RegressionSolution]

    @property
    def parts(self) -> Sequence[AnyPart]:
        return (self.part,)

    def elect(self, values: Floats) -> Floats:
        f: Floats = values[0]
        return f

    @cached_property
    def misfits(self) -> Mask:
        assert self.part.solution
        outside: Mask = np.abs(self.dataset.t - self.predictions) > self.part.problem.epsilon
        outside[self.part.rows] = self.part.solution.slack > 0
        return outside & self.dataset.is_labelled

    def metrics(self, split: Split = Split.TRAINING) -> RegressionMetrics:
        rows = self.dataset.rows_for(split)
        return RegressionMetrics(self.dataset.t[rows], self.predictions[rows])


@dataclass(frozen=True, eq=False)
class OutlierDetector(Fit):
    part: Part[OneClassProblem, OneClassSolution]

    @property
    def parts(self) -> Sequence[AnyPart]:
        return (self.part,)

    def elect(self, values: Floats) -> Indices:
        """A point on the boundary is inside. There, f is 0 to within the tolerance."""
        return np.where(values[0] >= 0, 1, -1)

    def decide(self, points: Floats) -> Floats:
        assert self.part.solution
        f = super().decide(points)
        return np.where(np.abs(f) <= self.part.solution.precision.tie, 0.0, f)

    @cached_property
    def misfits(self) -> Mask:
        outliers: Mask = self.predictions < 0
        return outliers

    def metrics(self, split: Split = Split.TRAINING) -> OutlierMetrics:
        return OutlierMetrics(self.errors(split), int(self.dataset.rows_for(split).sum()))


def train(
    dataset: Dataset,
    model: Model,
    previous: Fit | None = None,
    *,
    final: bool = True,
    watch: ProgressCallback = ignore_progress,
) -> Fit:
    """As `one_vs_one.fit`, for a model of any kind. `previous` may be of any kind too."""
    if model.svm.task is Task.CLASSIFICATION:
        start = previous if isinstance(previous, one_vs_one.Classifier) else None
        return one_vs_one.fit(dataset, model, start, final=final, watch=watch)
    regression = model.svm.task is Task.REGRESSION
    X, weights = model.scaled(dataset.X), model.weights(dataset)
    rows = np.flatnonzero(dataset.is_training)
    targets = dataset.t[rows] if regression else np.ones(len(rows))
    problem = model.svm.problem(
        X.take(rows, axis=0), targets, model.kernel, None if weights is None else weights[rows]
    )
    old = previous.parts[0] if previous and previous.parts else None
    kind = Regressor if regression else OutlierDetector
    return kind(dataset, model, X, solved_part(rows, problem, old, final, watch))
