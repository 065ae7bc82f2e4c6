"""Cross-validated accuracy over C and γ: how well the model does on points that it has not seen."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import TypeVar

import numpy as np

from svmgui.core.arrays import Indices
from svmgui.core.progress import ProgressCallback
from svmgui.dataset import Dataset
from svmgui.models.model import Model
from svmgui.models.one_vs_one import Classifier, fit
from svmgui.models.scaling import Scaling

FOLDS = 5
MAX_POINTS = 1500  # a larger dataset is judged on a seeded sample of this size
_NEAR = 0.02  # accuracy this close to the best is as good

_Key = TypeVar("_Key")


class Fit(Enum):
    UNDER = auto()
    GOOD = auto()
    OVER = auto()


@dataclass(frozen=True)
class Score:
    """Shares of points classified rightly; NaN if some fold has no solution."""

    validation: float
    training: float


@dataclass(frozen=True, eq=False)
class Search:
    """A grid of models, and the folds on which to try them."""

    dataset: Dataset
    """The training points alone."""
    base: Model
    folds: Indices
    caps: tuple[float, ...]
    gammas: tuple[float, ...]
    """Empty for the linear kernel."""

    @classmethod
    def of(cls, dataset: Dataset, model: Model) -> "Search | None":
        """None unless there are two classes, each with two or more points to split."""
        dataset, rng = dataset.removed(~dataset.is_training), np.random.default_rng(0)
        counts = np.bincount(dataset.target)
        if np.count_nonzero(counts > 1) < 2:
            return None
        if len(dataset) > MAX_POINTS:
            dataset = dataset.removed(rng.permutation(len(dataset))[MAX_POINTS:])
        # Deal each class round the folds in turn, so that every fold is a fair sample.
        shuffled = rng.permutation(len(dataset))
        folds = np.empty(len(dataset), dtype=np.intp)
        folds[shuffled[np.argsort(dataset.target[shuffled], kind="stable")]] = (
            np.arange(len(dataset)) % FOLDS
        )

        # Centre the grid where the kernel's values are near 1.
        kernel, X = model.kernel, model.scaled(dataset.X)
        spread = X.var(axis=0) if kernel.ignores_origin else (X**2).mean(axis=0)
        middle = -round(math.log10(spread.sum() or 1.0) * kernel.gamma_power / 2)
        decades = {name: p.search for name, p in model.parameters.items() if p.search}
        if "gamma" not in decades:  # then C must make up for the size of K
            return cls(dataset, model, folds, _half_decades(middle - 3, middle + 3), ())
        gammas = _half_decades(*(middle + reach for reach in decades["gamma"]))
        return cls(dataset, model, folds, _half_decades(*decades["C"]), gammas)

    @property
    def shape(self) -> tuple[int, int]:
        return max(len(self.gammas), 1), len(self.caps)

    def model(self, base: Model, row: int, column: int) -> Model:
        model = base.tuned(C=self.caps[column])
        return model.tuned(gamma=self.gammas[row]) if self.gammas else model

    def nearest(self, model: Model) -> tuple[int, int] | None:
        """The row and column of the cell that holds `model`, if it is on the grid at all."""
        row = _nearest(self.gammas, model.values.get("gamma", 1.0)) if self.gammas else 0
        column = _nearest(self.caps, model.svm.cap)
        return None if row is None or column is None else (row, column)

    def scores(self, watch: ProgressCallback) -> Iterator[tuple[int, int, Score]]:
        """Each cell's row, column and score. Every solve starts from that of the cell before."""
        rows, columns = self.shape
        splits = [self.dataset.with_test_rows(self.folds == k) for k in np.unique(self.folds)]
        scalings = [self.base.scaling and Scaling.of(split) for split in splits]
        for row in range(rows):
            latest: list[Classifier | None] = [None] * len(splits)
            for column in range(columns):
                model, done = self.model(self.base, row, column), row * columns + column
                report = partial(_report, watch, done / (rows * columns))
                fits = [
                    fit(split, replace(model, scaling=scaling), start, final=False, watch=report)
                    for split, scaling, start in zip(splits, scalings, latest, strict=True)
                ]
                latest = [*fits]
                yield row, column, self._score(fits)

    def _score(self, fits: list[Classifier]) -> Score:
        if any(each.status != "optimal" for each in fits):
            return Score(math.nan, math.nan)
        n = len(self.dataset)
        return Score(
            1 - sum(each.errors(test=True) for each in fits) / n,
            1 - sum(each.errors(test=False) for each in fits) / (n * (len(fits) - 1)),
        )


def diagnose(scores: dict[_Key, Score], points: int) -> dict[_Key, tuple[Fit, float]]:
    """How each model that has a score fits, and how strongly so, from 0 to 1.

    A model short of the best overfits if it does as well as the best on its own training
    points. Otherwise it underfits.
    """
    known = {key: score for key, score in scores.items() if not math.isnan(score.validation)}
    if not known:
        return {}
    best = max(known.values(), key=lambda score: (score.validation, -score.training))
    # Within a standard error of the best, the difference may be luck.
    near = max(_NEAR, math.sqrt(best.validation * (1 - best.validation) / points))
    verdicts = {}
    for key, score in known.items():
        shortfall = best.validation - score.validation
        if shortfall <= near:
            verdicts[key] = Fit.GOOD, 1 - 0.6 * shortfall / near
        else:
            kind = Fit.OVER if score.training >= best.training else Fit.UNDER
            verdicts[key] = kind, min(1.0, (shortfall - near) / 0.25)
    return verdicts


def _report(watch: ProgressCallback, done: float, _share_of_one_solve: float) -> None:
    watch(done)


def _nearest(values: tuple[float, ...], value: float) -> int | None:
    distances = np.abs(np.log10(values) - math.log10(value))
    return int(distances.argmin()) if distances.min() < 0.27 else None


def _half_decades(first: int, last: int) -> tuple[float, ...]:
    """1, 3, 10, 30, … from 10^first to 10^last."""
    return tuple(float(f"{m}e{e}") for e in range(first, last + 1) for m in (1, 3))[:-1]
