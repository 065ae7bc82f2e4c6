"""A dataset, fitted: one SVM for each pair of classes, and their vote."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import cast

import numpy as np

from svmgui.core.arrays import Floats, Indices, Mask
from svmgui.core.caching import cached_property
from svmgui.core.progress import ProgressCallback, ignore_progress
from svmgui.dataset import Dataset, Split
from svmgui.models.c_svc import Problem, Solution
from svmgui.models.dual import Task
from svmgui.models.fits import Fit, Part, Status, solved_part
from svmgui.models.metrics import Curve, Metrics, confusion
from svmgui.models.model import Model

Sides = tuple[int, int]
"""The labels of a pair's classes: the one with y = −1, then the one with y = +1."""


@dataclass(frozen=True, eq=False)
class Pair(Part[Problem, Solution]):
    """The two-class problem on the training points of two classes."""

    sides: Sides


@dataclass(frozen=True, eq=False)
class Classifier(Fit):
    """One-against-one, as in libsvm. Two classes make a single pair."""

    labels: tuple[int, ...]
    """The classes that have training points of some weight, in sort order."""
    pairs: tuple[Pair, ...]

    @property
    def parts(self) -> tuple[Pair, ...]:
        return self.pairs

    @property
    def failure(self) -> Pair | None:
        return cast(Pair | None, super().failure)

    @property
    def solutions(self) -> list[Solution]:
        return cast(list[Solution], super().solutions)

    @property
    def status(self) -> Status:
        if not self.pairs:
            return "one_class" if self.labels else "empty"
        return super().status

    def pair(self, sides: Sides) -> Pair | None:
        return next((pair for pair in self.pairs if pair.sides == sides), None)

    def focused(self, labels: frozenset[int] | None) -> Pair | None:
        """The only pair, or else the one of these two classes."""
        chosen = (p for p in self.pairs if len(self.pairs) == 1 or labels == frozenset(p.sides))
        return next(chosen, None)

    def coefficients(self) -> Floats:
        """Each point's αy against each of the other classes, in order, as libsvm lays them out."""
        table = np.zeros((len(self.dataset), len(self.labels) - 1))
        for pair, solution in zip(self.pairs, self.solutions, strict=True):
            first, second = map(self.labels.index, pair.sides)
            table[pair.rows, np.where(pair.problem.y < 0, second - 1, first)] = solution.beta
        return table

    def votes(self, values: Iterable[Floats]) -> Indices:
        """Given each pair's f at some places, the votes there for each of `labels`."""
        tally: Indices | None = None
        for (first, second), f in zip(
            combinations(range(len(self.labels)), 2), values, strict=True
        ):
            if tally is None:
                tally = np.zeros(
                    (len(self.labels), *f.shape), dtype=np.int8 if len(self.labels) < 128 else int
                )
            later = f >= 0
            tally[second] += later
            tally[first] += ~later
        assert tally is not None
        return tally

    def elect(self, values: Iterable[Floats]) -> Indices:
        """The label with most votes. f = 0 votes for the later; a tie goes to the earliest."""
        winners: Indices = np.array(self.labels)[self.votes(values).argmax(axis=0)]
        return winners

    @cached_property
    def misfits(self) -> Mask:
        wrong: Mask = (self.predictions != self.dataset.target) & self.dataset.is_labelled
        return wrong

    def metrics(self, split: Split = Split.TRAINING) -> Metrics:
        rows = self.dataset.rows_for(split)
        truth, classes = self.dataset.target[rows], len(self.dataset.classes)
        curve = None
        if len(self.pairs) == 1 and np.isin(truth, self.labels).all():
            curve = Curve.of(truth == self.labels[1], self.decisions[0, rows])
        return Metrics(confusion(truth, self.predictions[rows], classes), curve)


def fit(
    dataset: Dataset,
    model: Model,
    previous: Classifier | None = None,
    *,
    final: bool = True,
    watch: ProgressCallback = ignore_progress,
) -> Classifier:
    """Solve the pairs that differ from those of `previous`, starting from its solutions.

    Unless `final`, any of several optima will do, which is sooner found during a drag.
    """
    if model.svm.task is not Task.CLASSIFICATION:
        raise ValueError(f"{model.svm.name} is not a classifier; fit it with training.train")
    X, weights = model.scaled(dataset.X), model.weights(dataset)
    training = np.where(dataset.is_training, dataset.target, -1)
    members = {label: training == label for label in dataset.class_order}
    labels = tuple(
        k for k, mask in members.items() if (mask if weights is None else weights[mask]).any()
    )
    matches: Sequence[Sides] = list(combinations(labels, 2))
    pairs = []
    for done, sides in enumerate(matches):
        rows = np.flatnonzero(members[sides[0]] | members[sides[1]])
        y = np.where(dataset.target[rows] == sides[1], 1.0, -1.0)
        problem = model.svm.problem(
            X.take(rows, axis=0), y, model.kernel, None if weights is None else weights[rows]
        )

        def watch_pair(share: float, done: int = done) -> None:
            watch((done + share) / len(matches))

        old = previous.pair(sides) if previous else None
        part = solved_part(rows, problem, old, final, watch_pair)
        pairs.append(part if isinstance(part, Pair) else Pair(**vars(part), sides=sides))
    return Classifier(dataset, model, X, labels, tuple(pairs))
