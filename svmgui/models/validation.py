"""Choosing C or ν, and γ, by how well a model does on points that it has not seen.

Those are the folds of the training points, or else the validation points. Test points play no part.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any

import numpy as np

from svmgui.core.arrays import Indices
from svmgui.core.kernels import RBF
from svmgui.core.progress import ProgressCallback
from svmgui.dataset import Dataset, Split
from svmgui.i18n import N_, _
from svmgui.models.dual import Task
from svmgui.models.fits import Fit
from svmgui.models.grid_walk import coarse_to_fine, fits_along
from svmgui.models.metrics import ALL_SCORERS, REGRESSION_SCORERS, SCORERS, Scorer
from svmgui.models.model import Model
from svmgui.models.nu import rounded_down
from svmgui.models.scaling import Scaling
from svmgui.models.training import train

FOLDS = 5
MAX_POINTS = 1500  # more training points are judged on a seeded sample of this size
_RARE_CLASS = 4 * FOLDS  # a sample keeps at least so many points of each class
_FEW_FEATURES = 3
_NEAR = 0.02  # a score this close to the best is as good
_HOPELESS = 0.25  # a score this much further behind is as bad as any
_OVERFIT_LOSS = 1.5  # times the training error
_SHARES_OF_NU = (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0.02)  # of the largest ν
NO_SCORE = N_("A one-class SVM has no labels to be scored on, so it cannot be tuned.")

Cell = tuple[int, int]
"""A row (γ) and a column (C or ν) of the grid."""


class CannotTune(ValueError):
    """A sentence that says why."""


class Verdict(Enum):
    UNDERFITS = auto()
    GOOD = auto()
    OVERFITS = auto()


@dataclass(frozen=True)
class Score:
    """The mean over the folds, on the points held out and on those trained on; or NaN."""

    validation: float
    training: float
    is_loss: bool = False
    """Whether less is better."""

    @property
    def merits(self) -> tuple[float, float]:
        """The two scores, negated if less is better."""
        sign = -1 if self.is_loss else 1
        return sign * self.validation, sign * self.training


@dataclass(frozen=True)
class Trial:
    """One model's metrics in each fold. There are none if some fold has no solution."""

    validation: tuple[Any, ...] = ()
    training: tuple[Any, ...] = ()

    def score(self, scorer: str) -> Score:
        means = []
        for folds in (self.validation, self.training):
            known = [value for value in map(ALL_SCORERS[scorer].of, folds) if not math.isnan(value)]
            means.append(math.fsum(known) / len(known) if known else math.nan)
        return Score(means[0], means[1], ALL_SCORERS[scorer].is_loss)


@dataclass(frozen=True, eq=False)
class Search:
    """A grid of models, and the points on which to try them."""

    dataset: Dataset
    """The training points or a sample of them, and any validation points."""
    base: Model
    folds: Indices | None
    """Each point's fold, or None to score on the validation points."""
    caps: tuple[float, ...]
    """The values of `parameter`, from the smoothest model on: C rises, and ν falls."""
    gammas: tuple[float, ...]
    """Empty for a kernel that has no γ."""
    sampled_from: int | None = None

    @classmethod
    def of(cls, dataset: Dataset, model: Model, *, by_folds: bool | None = None) -> "Search":
        """By default, validation points are used if there are any. Raises CannotTune."""
        validation = dataset.rows_for(Split.VALIDATION)
        by_folds = not validation.any() or bool(by_folds)
        training = np.flatnonzero(dataset.is_training & (dataset.weight > 0))
        strata = _strata(dataset, model, training, least=1 + by_folds)
        counts = np.bincount(strata[training])

        # Shuffled within each class, so that any stretch of a class is a fair sample of it.
        shuffled = np.random.default_rng(0).permutation(training)
        by_class = np.split(
            shuffled[np.argsort(strata[shuffled], kind="stable")], counts.cumsum()[:-1]
        )
        share = min(MAX_POINTS / len(training), 1)
        order = np.concatenate(
            [rows[: max(round(share * len(rows)), _RARE_CLASS)] for rows in by_class]
        )
        folds = np.full(len(dataset), -1)
        folds[order] = np.arange(len(order)) % FOLDS
        kept = (folds >= 0) if by_folds else (folds >= 0) | validation
        sample = dataset.removed(~kept)
        sampled_from = len(training) if len(order) < len(training) else None
        return cls(
            sample, model, folds[kept] if by_folds else None, *_grid(sample, model), sampled_from
        )

    @property
    def parameter(self) -> str:
        """The name of what the columns vary."""
        return "nu" if "nu" in self.base.values else "C"

    @property
    def scorers(self) -> dict[str, Scorer]:
        """Those that suit the model. The first is the default."""
        return REGRESSION_SCORERS if self.base.svm.task is Task.REGRESSION else SCORERS

    @property
    def shape(self) -> Cell:
        return max(len(self.gammas), 1), len(self.caps)

    @property
    def held_out(self) -> int:
        """How many points each score rests on."""
        if self.folds is not None:
            return len(self.dataset)
        return int(self.dataset.rows_for(Split.VALIDATION).sum())

    def check(self, scorer: str) -> None:
        if scorer not in self.scorers:
            message = _("This model is scored by one of: {names}.")
            raise CannotTune(message.format(names=_(", ").join(self.scorers)))
        if self.scorers[scorer].two_classes_only and len(np.unique(self.dataset.target)) != 2:
            raise CannotTune(_("AUC needs exactly two classes."))

    def model(self, cell: Cell) -> Model:
        model = self.base.tuned(**{self.parameter: self.caps[cell[1]]})
        return model.tuned(gamma=self.gammas[cell[0]]) if self.gammas else model

    def trial(self, model: Model, watch: ProgressCallback) -> Trial:
        """Of any model, on the grid or not."""
        return _trial(
            [
                train(split, replace(model, scaling=scaling), final=False, watch=watch)
                for split, scaling in self._splits
            ]
        )

    def trials(self, watch: ProgressCallback) -> Iterator[tuple[Cell, Trial]]:
        """Of each cell, from coarse to fine."""
        done = 0

        def report(_share_of_one_solve: float) -> None:
            watch(done / math.prod(self.shape))

        for row, columns in coarse_to_fine(*self.shape):
            models = [self.model((row, column)) for column in columns]
            folds = [
                fits_along(split, [replace(model, scaling=scaling) for model in models], report)
                for split, scaling in self._splits
            ]
            for column, *fits in zip(columns, *folds, strict=True):
                yield (row, column), _trial(fits)
                done += 1

    @cached_property
    def _splits(self) -> list[tuple[Dataset, Scaling | None]]:
        """For each fold, the points with that fold held out, and the scaling of the others."""
        splits = [self.dataset]
        if self.folds is not None:
            parts = (self.folds == k for k in np.unique(self.folds))
            splits = [self.dataset.assigned(part, Split.VALIDATION) for part in parts]
        return [(split, self.base.scaling and Scaling.of(split)) for split in splits]


def winner(scores: Mapping[Cell, Score]) -> Cell | None:
    """The best on the points held out. Of equals, the smoothest: by C or ν, then by γ."""
    known = [cell for cell, score in scores.items() if not math.isnan(score.validation)]
    return min(
        known, key=lambda c: (-float(f"{scores[c].merits[0]:.12g}"), c[1], c[0]), default=None
    )


def diagnose(scores: Mapping[Cell, Score], points: int) -> dict[Cell, tuple[Verdict, float]]:
    """How each model that has a score fits, and how strongly so, from 0 to 1.

    A model short of the best overfits if it does as well as the best on its own training
    points. Otherwise it underfits.
    """
    if (cell := winner(scores)) is None:
        return {}
    best, verdicts = scores[cell], {}
    # Within a standard error of the best, the difference may be luck.
    spread = 1 / 2 if best.is_loss else max(best.validation * (1 - best.validation), 0)
    near = max(_NEAR, math.sqrt(spread / points))
    for cell, score in scores.items():
        shortfall = best.merits[0] - score.merits[0]
        if score.is_loss:  # which is in the targets' units
            shortfall /= score.validation or 1.0
        if shortfall <= near:
            verdicts[cell] = Verdict.GOOD, 1 - 0.6 * shortfall / near
        elif shortfall > near:  # and so not NaN
            overfits = score.merits[1] >= best.merits[1]
            if score.is_loss:  # the tube keeps any training error near ε, the best model's too
                overfits = score.validation > _OVERFIT_LOSS * score.training
            verdict = Verdict.OVERFITS if overfits else Verdict.UNDERFITS
            verdicts[cell] = verdict, min(1.0, (shortfall - near) / _HOPELESS)
    return verdicts


def _trial(fits: list[Fit]) -> Trial:
    if any(each.status != "optimal" for each in fits):
        return Trial()
    return Trial(
        *(tuple(each.metrics(s) for each in fits) for s in (Split.VALIDATION, Split.TRAINING))
    )


def _strata(dataset: Dataset, model: Model, training: Indices, least: int) -> Indices:
    """The groups that each fold takes its share of: the classes, or bands of the target."""
    if model.svm.task is Task.OUTLIER_DETECTION:
        raise CannotTune(_(NO_SCORE))
    if model.svm.task is Task.CLASSIFICATION:
        if np.count_nonzero(np.bincount(dataset.target[training]) >= least) < 2:
            raise CannotTune(_("Tuning needs two classes with at least two points each."))
        return dataset.target
    if len(training) < 2:
        raise CannotTune(_("Tuning needs at least two points."))
    return np.searchsorted(np.quantile(dataset.t[training], [0.25, 0.5, 0.75]), dataset.t)


def _grid(dataset: Dataset, model: Model) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The values of C or ν, and of γ, centred where the kernel's values are near 1."""
    middle = round(math.log10(model.natural_gamma(dataset)))
    decades = {name: p.search for name, p in model.parameters.items() if p.search}
    gammas: tuple[float, ...] = ()
    if "gamma" in decades:
        # Among many features all distances are alike, so a narrow bell soon reaches no neighbour.
        if isinstance(model.kernel, RBF) and len(dataset.features) > _FEW_FEATURES:
            middle -= 1
        gammas = _half_decades(*(middle + end for end in decades["gamma"]))
    if "nu" in model.values:
        totals = np.sort(dataset.class_totals * model.class_weights(dataset))
        least = float(totals[totals > 0].min(initial=totals[-1]))
        largest = 2 * least / (least + totals[-1]) if least else 1.0
        return tuple(rounded_down(share * largest, 2) for share in _SHARES_OF_NU), gammas
    # Without a γ, C must make up for the size of K. It is also in the units of any target.
    first, last = decades["C"] if gammas else (middle - 3, middle + 3)
    spread = 1.0 if dataset.response is None else float(dataset.t[dataset.is_training].std())
    shift = round(math.log10(spread or 1.0))
    return _half_decades(first + shift, last + shift), gammas


def _half_decades(first: int, last: int) -> tuple[float, ...]:
    """1, 3, 10, 30, … from 10^first to 10^last."""
    return tuple(float(f"{m}e{e}") for e in range(first, last + 1) for m in (1, 3))[:-1]
