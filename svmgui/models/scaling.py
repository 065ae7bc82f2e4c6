"""Standardising, which a model applies to every point that it is given."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.dataset import MAX_COORDINATE, Dataset


@dataclass(frozen=True)
class Scaling:
    """The model sees (x − mean) / deviation."""

    mean: tuple[float, ...]
    deviation: tuple[float, ...]

    @classmethod
    def of(cls, dataset: Dataset) -> "Scaling":
        """For mean 0 and population variance 1 over the training points, counted by weight.

        A feature is left as it is if a test point would otherwise pass the limit on coordinates.
        """
        counted = dataset.is_training & (dataset.weight > 0)
        X, weight = dataset.X[counted], dataset.weight[counted]
        if not len(X):
            return cls((0.0,) * X.shape[1], (1.0,) * X.shape[1])
        spread = np.ptp(X, axis=0)
        unit = np.ldexp(1.0, np.frexp(spread)[1])  # so that tiny squares do not vanish
        with np.errstate(all="ignore"):
            mean = np.where(spread > 0, np.average(X, axis=0, weights=weight), X[0])
            variance = np.average(((X - mean) / unit) ** 2, axis=0, weights=weight)
            deviation = np.where(spread > 0, np.sqrt(variance) * unit, 1.0)
            fits = (np.abs(dataset.X - mean).max(axis=0) / deviation) <= MAX_COORDINATE
        mean, deviation = np.where(fits, mean, 0.0), np.where(fits, deviation, 1.0)
        return cls(tuple(mean.tolist()), tuple(deviation.tolist()))

    def apply(self, X: Floats) -> Floats:
        with np.errstate(over="ignore"):
            scaled: Floats = (X - self.mean) / self.deviation
        return scaled

    def invert(self, scaled: Floats) -> Floats:
        X: Floats = scaled * self.deviation + self.mean
        return X

    def keeping(self, old: "Scaling", places: Sequence[int | None]) -> "Scaling":
        """With the `old` numbers for each feature that has a place there."""
        sources = [(self, k) if place is None else (old, place) for k, place in enumerate(places)]
        return Scaling(
            tuple(source.mean[k] for source, k in sources),
            tuple(source.deviation[k] for source, k in sources),
        )
