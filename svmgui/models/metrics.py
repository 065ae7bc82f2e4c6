"""How well predictions match the truth. Each point counts once, and 0/0 is taken as 0."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from svmgui.core.arrays import Floats, Indices, Mask
from svmgui.i18n import N_


def confusion(truth: Indices, predicted: Indices, classes: int) -> Indices:
    """Counts by true label (rows) and predicted label (columns)."""
    return np.bincount(truth * classes + predicted, minlength=classes**2).reshape(classes, classes)


@dataclass(frozen=True, eq=False)
class Curve:
    """What happens as the threshold falls, if a point is called positive where f ≥ threshold.

    The first threshold is ∞, at which no point is positive.
    """

    thresholds: Floats
    true_positives: Indices
    false_positives: Indices

    @classmethod
    def of(cls, positive: Mask, f: Floats) -> "Curve | None":
        """None unless there are points of both kinds."""
        if positive.all() or not positive.any():
            return None
        order = np.argsort(-f)
        last_of_ties = np.flatnonzero(np.append(np.diff(f[order]) != 0, True))
        hits = np.cumsum(positive[order])[last_of_ties]
        return cls(
            np.append(np.inf, f[order][last_of_ties]),
            np.append(0, hits),
            np.append(0, last_of_ties + 1 - hits),
        )

    @property
    def recall(self) -> Floats:
        """The true positive rate."""
        return _share(self.true_positives, self.true_positives[-1:])

    @property
    def false_positive_rate(self) -> Floats:
        return _share(self.false_positives, self.false_positives[-1:])

    @property
    def precision(self) -> Floats:
        """1 where no point is called positive, as is usual for this curve."""
        called = self.true_positives + self.false_positives
        return np.where(called > 0, _share(self.true_positives, called), 1.0)

    @property
    def auc(self) -> float:
        """The area under the ROC curve."""
        return float(np.trapezoid(self.recall, self.false_positive_rate))

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.recall) @ self.precision[1:])

    def position(self, threshold: float) -> int:
        """Which entry holds for this threshold."""
        return int(np.count_nonzero(self.thresholds >= threshold)) - 1


@dataclass(frozen=True, eq=False)
class Metrics:
    """The arrays have an entry for each label."""

    confusion: Indices
    curve: Curve | None = None
    """For two classes, of which the later is positive."""

    @property
    def count(self) -> int:
        return int(self.confusion.sum())

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / max(self.count, 1))

    @property
    def precision(self) -> Floats:
        """Of the points predicted to be in a class, the share that are."""
        return _share(self.confusion.diagonal(), self.confusion.sum(axis=0))

    @property
    def recall(self) -> Floats:
        """Of the points in a class, the share that are found."""
        return _share(self.confusion.diagonal(), self.confusion.sum(axis=1))

    @property
    def f1(self) -> Floats:
        return _share(2 * self.confusion.diagonal(), self._mentions)

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that have points."""
        return float(self.recall.sum() / max(np.count_nonzero(self.confusion.sum(axis=1)), 1))

    @property
    def mean_f1(self) -> float:
        """Over the classes that have points or predictions."""
        return float(self.f1.sum() / max(np.count_nonzero(self._mentions), 1))

    @property
    def auc(self) -> float:
        return self.curve.auc if self.curve else np.nan

    @property
    def _mentions(self) -> Indices:
        mentions: Indices = self.confusion.sum(axis=0) + self.confusion.sum(axis=1)
        return mentions


@dataclass(frozen=True, eq=False)
class RegressionMetrics:
    truth: Floats
    predicted: Floats

    @property
    def count(self) -> int:
        return len(self.truth)

    @property
    def rmse(self) -> float:
        """The root of the mean squared error."""
        return _root_mean_square(self.truth - self.predicted)

    @property
    def mae(self) -> float:
        """The mean absolute error."""
        return float(np.abs(self.truth - self.predicted).sum() / max(self.count, 1))

    @property
    def r2(self) -> float:
        """The share of the targets' variance that f explains, or NaN if they have none."""
        if not (self.count and np.ptp(self.truth)):
            return np.nan
        ratio = self.rmse / _root_mean_square(self.truth - self.truth.mean())
        return 1 - ratio * ratio


class OutlierMetrics(NamedTuple):
    outliers: int
    points: int


class Scorer(NamedTuple):
    title: str
    of: Callable[[Any], float]
    two_classes_only: bool = False
    is_loss: bool = False
    """Whether less is better."""


SCORERS = {
    "accuracy": Scorer(N_("Accuracy"), lambda metrics: metrics.accuracy),
    "balanced": Scorer(N_("Balanced accuracy"), lambda metrics: metrics.balanced_accuracy),
    "f1": Scorer(N_("Mean F1"), lambda metrics: metrics.mean_f1),
    "auc": Scorer(N_("AUC"), lambda metrics: metrics.auc, two_classes_only=True),
}
REGRESSION_SCORERS = {
    "rmse": Scorer(N_("RMSE"), lambda metrics: metrics.rmse, is_loss=True),
    "mae": Scorer(N_("Mean absolute error"), lambda metrics: metrics.mae, is_loss=True),
    "r2": Scorer(N_("R²"), lambda metrics: metrics.r2),
}
ALL_SCORERS = SCORERS | REGRESSION_SCORERS


def _root_mean_square(values: Floats) -> float:
    return float(np.hypot.reduce(values, initial=0.0) / np.sqrt(max(len(values), 1)))


def _share(part: Indices, whole: Indices) -> Floats:
    shares: Floats = part / np.maximum(whole, 1)
    return shares
