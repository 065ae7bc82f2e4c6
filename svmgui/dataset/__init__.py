"""Points in any dimension and in the user's own units. Every edit returns a new Dataset."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import Floats, Indices, Mask, frozen, same_values
from svmgui.dataset.checks import (
    MAX_CLASSES,
    MAX_COORDINATE,
    MAX_POINTS,
    MAX_WEIGHT,
    checked_classes,
    checked_points,
    checked_weights,
    class_numbers,
    sorted_names,
)
from svmgui.dataset.descriptions import Feature, Generator, Split
from svmgui.i18n import _
from svmgui.numerals import MINUS, as_number

__all__ = [
    "MAX_CLASSES", "MAX_COORDINATE", "MAX_POINTS", "MAX_WEIGHT", "ROW_ARRAYS",
    "Dataset", "Feature", "Generator", "Split",
    "checked_classes", "checked_points", "checked_weights", "sorted_names",
]  # fmt: skip

ROW_ARRAYS = ("values", "target", "weight", "ids", "split")


def _no_indices() -> Indices:
    return np.empty(0, dtype=np.intp)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Each point has one row in `values`, `target`, `weight`, `ids` and `split`."""

    values: Floats = field(default_factory=lambda: np.empty((0, 2)))
    """Of all `columns`. One that is switched off may have gaps, which are NaN."""
    target: Indices = field(default_factory=_no_indices)
    """Each point's label: its position in `classes`, which also decides its shape and colour."""
    weight: Floats = field(default_factory=lambda: np.empty(0))
    """How many times each point counts."""
    ids: Indices = field(default_factory=_no_indices)
    """The numbers that users see. They rise with the row and survive every edit."""
    split: Indices = field(default_factory=_no_indices)
    classes: tuple[str, ...] = ("1", "-1")
    columns: tuple[Feature, ...] = (Feature("x1"), Feature("x2"))
    generator: Generator | None = None
    response: int | None = None
    """The column that a regression predicts. Meanwhile it is no feature, and labels are unused."""

    def __post_init__(self) -> None:
        for name in ROW_ARRAYS:
            getattr(self, name).flags.writeable = False

    @classmethod
    def of(cls, X: Floats, names: Sequence[str], features: Sequence[str | Feature]) -> "Dataset":
        """Points that belong to the classes so named."""
        classes = sorted_names(set(names))
        if len(classes) == 2:
            classes.reverse()  # so that +1 always has the first shape and colour
        for spare in cls.classes:  # the window needs two classes to place
            if len(classes) < 2 and float(spare) not in map(as_number, classes):
                classes.append(spare)
        label_of = {name: label for label, name in enumerate(classes)}
        columns = tuple(Feature(f) if isinstance(f, str) else f for f in features)
        empty = cls(X[:0], classes=checked_classes(classes), columns=columns)
        return empty.added(X, [label_of[name] for name in names])

    def __len__(self) -> int:
        return len(self.ids)

    def same_as(self, other: "Dataset") -> bool:
        pairs = ((getattr(self, f.name), getattr(other, f.name)) for f in fields(self))
        return self is other or all(
            a is b or (same_values(a, b) if isinstance(a, np.ndarray) else a == b) for a, b in pairs
        )

    @cached_property
    def used(self) -> list[int]:
        """The positions of the columns that are switched on, other than the response."""
        return [k for k, column in enumerate(self.columns) if column.on and k != self.response]

    @property
    def placed(self) -> list[int]:
        """The columns that give a point its place: the features in use, then any response."""
        return self.used if self.response is None else [*self.used, self.response]

    @property
    def unused(self) -> list[int]:
        """The positions of the columns that are not `placed`."""
        return sorted(set(range(len(self.columns))).difference(self.placed))

    @cached_property
    def coordinates(self) -> Floats:
        """The values of the `placed` columns, which is how `added` and `moved` take points."""
        return self.X if self.response is None else frozen(self.values[:, self.placed])

    @property
    def t(self) -> Floats:
        """The targets of a regression."""
        if self.response is None:
            raise ValueError("a regression needs a dataset with a response")
        return self.values[:, self.response]

    @cached_property
    def X(self) -> Floats:
        """The values of the features in use."""
        if len(self.used) == len(self.columns):
            return self.values
        return frozen(self.values.take(self.used, axis=1))

    @cached_property
    def features(self) -> tuple[str, ...]:
        """The names of the features in use."""
        return tuple(self.columns[k].name for k in self.used)

    def rows_for(self, split: Split) -> Mask:
        return np.equal(self.split, int(split))

    @cached_property
    def is_training(self) -> Mask:
        return self.rows_for(Split.TRAINING)

    @cached_property
    def is_test(self) -> Mask:
        return self.rows_for(Split.TEST)

    @cached_property
    def is_labelled(self) -> Mask:
        return ~self.rows_for(Split.UNLABELLED)

    @cached_property
    def is_weighted(self) -> bool:
        return bool((self.weight != 1).any())

    @cached_property
    def class_order(self) -> tuple[int, ...]:
        """The labels, sorted by class name. Of two classes, the later is +1."""
        return tuple(map(self.classes.index, sorted_names(self.classes)))

    @property
    def class_totals(self) -> Floats:
        """The weight of each class's training points."""
        totals = np.bincount(self.target, self.weight * self.is_training, len(self.classes))
        return totals.astype(np.float64)

    @property
    def libsvm_indices(self) -> tuple[int, ...]:
        own = [self.columns[k].index for k in self.used]
        return tuple(k if index is None else index for k, index in enumerate(own, 1))

    def class_title(self, label: int) -> str:
        """The class's name as shown, which is +1 or −1 for the textbook's two."""
        name = self.classes[label]
        return {"1": "+1", "-1": MINUS + "1"}.get(name, name) if "-1" in self.classes else name

    def rows_of(self, ids: Collection[int]) -> Indices:
        """The rows, in order, of those `ids` that are present."""
        if not len(self):
            return self.ids
        wanted = np.sort(np.fromiter(ids, dtype=np.intp, count=len(ids)))
        rows = np.minimum(np.searchsorted(self.ids, wanted), len(self) - 1)
        return np.extract(self.ids[rows] == wanted, rows)

    # Edits of points

    def added(
        self,
        points: ArrayLike,
        labels: ArrayLike,
        split: Split = Split.TRAINING,
        weight: ArrayLike = 1.0,
        unused: Floats | None = None,
    ) -> "Dataset":
        """`points` has the `placed` columns, but needs no response if unlabelled.

        `unused` has the columns that are switched off. Without it, they get their means, as a
        point that is placed in a slice does.
        """
        X = checked_points(points)
        bare = split is Split.UNLABELLED and X.shape[-1] == len(self.used)
        given = self.used if bare else self.placed
        values = X = X.reshape(-1, len(given))
        if given != list(range(len(self.columns))):
            counts = np.maximum(np.count_nonzero(~np.isnan(self.values), axis=0), 1)
            values = np.tile(np.nansum(self.values, axis=0) / counts, (len(X), 1))
            values[:, given] = X
            if unused is not None:
                values[:, self.unused] = unused
        if len(self) + len(X) > MAX_POINTS:
            raise ValueError(_("A scene holds at most {limit:,} points.").format(limit=MAX_POINTS))
        first = int(self.ids.max(initial=0)) + 1
        return replace(
            self,
            values=np.vstack([self.values, values]),
            target=np.append(self.target, np.broadcast_to(labels, len(X)).astype(np.intp)),
            weight=np.append(self.weight, np.broadcast_to(checked_weights(weight), len(X))),
            ids=np.append(self.ids, np.arange(first, first + len(X))),
            split=np.append(self.split, np.full(len(X), int(split))),
        )

    def moved(self, rows: Indices, points: ArrayLike) -> "Dataset":
        return self._with("values", (rows[:, None], self.placed), checked_points(points))

    def relabelled(self, rows: Indices, labels: ArrayLike) -> "Dataset":
        """An unlabelled point becomes a training point."""
        named = rows[~self.is_labelled[rows]]
        return self._with("target", rows, labels).assigned(named, Split.TRAINING)

    def reweighted(self, rows: Indices, weights: ArrayLike) -> "Dataset":
        return self._with("weight", rows, checked_weights(weights))

    def removed(self, rows: Indices | Mask) -> "Dataset":
        keep = np.ones(len(self), dtype=bool)
        keep[rows] = False
        arrays = {name: getattr(self, name)[keep] for name in ROW_ARRAYS}
        return replace(self, **arrays, generator=self.generator if keep.any() else None)

    def assigned(self, rows: Indices | Mask, split: Split) -> "Dataset":
        return self._with("split", rows, int(split))

    def held_out(self, share: float, seed: int) -> "Dataset":
        """With this share of each class, drawn at random, as the only test points."""
        pool, rng = self.is_training | self.is_test, np.random.default_rng(seed)
        is_test = np.zeros(len(self), dtype=bool)
        strata = self.target if self.response is None else np.zeros(len(self))
        for label in np.unique(strata[pool]):
            rows = rng.permutation(np.flatnonzero(pool & (strata == label)))
            is_test[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
        return self.assigned(pool, Split.TRAINING).assigned(is_test, Split.TEST)

    def _with(self, name: str, rows: object, values: ArrayLike) -> "Dataset":
        array = getattr(self, name).copy()
        array[rows] = values
        return replace(self, **{name: array})

    # Edits of classes and features

    def with_classes(self, names: Sequence[str]) -> "Dataset":
        """With the classes renamed, in order. Further names are new classes."""
        return replace(self, classes=checked_classes(names))

    def without_class(self, label: int) -> "Dataset":
        """Without the class and its points."""
        rest = self.removed((self.target == label) & self.is_labelled)
        classes = checked_classes(self.classes[:label] + self.classes[label + 1 :])
        target = rest.target - (rest.target > label)
        return replace(rest, classes=classes, target=target, generator=None)

    def with_features(self, kept: Sequence[int]) -> "Dataset":
        """With only these columns, in this order and switched on, and then any response."""
        kept = [k for k in kept if k != self.response]
        columns = tuple(replace(self.columns[k], on=True) for k in kept)
        if (response := self.response) is not None:
            kept, columns = [*kept, response], (*columns, self.columns[response])
            response = len(kept) - 1
        narrow = replace(self, values=self.values[:, kept], columns=columns, response=response)
        return replace(narrow, generator=None).switched(range(len(kept)))

    def switched(self, on: Collection[int]) -> "Dataset":
        """With just these columns in use, and without the points that lack one of their values."""
        columns = tuple(
            column if k == self.response else replace(column, on=k in on)
            for k, column in enumerate(self.columns)
        )
        generator = self.generator if columns == self.columns else None
        return replace(self, columns=columns, generator=generator)._complete()

    def with_response(self, response: int | None) -> "Dataset":
        """With this column as a regression's target, or with none. The labels are kept."""
        return replace(self, response=response)._complete()

    def for_regression(self) -> "Dataset":
        """With a response: the last feature in use, so that (x₁, x₂) becomes (x, t).

        A lone feature is spared. Then it is a column that is switched off, or else a new one that
        holds each class's number.
        """
        if self.response is not None:
            return self
        complete = np.flatnonzero(~np.isnan(self.values).any(axis=0)).tolist()
        spare = self.used[1:] or [k for k in complete if k not in self.used]
        if spare:
            return self.with_response(spare[-1])
        t = class_numbers(self.classes)[self.target]
        columns = (*self.columns, Feature("t", on=False))
        wider = replace(self, values=np.column_stack([self.values, t]), columns=columns)
        return wider.with_response(len(self.columns))

    def _complete(self) -> "Dataset":
        if not self.used:
            raise ValueError(_("At least one feature must be in use."))
        gaps = np.flatnonzero(np.isnan(self.values[:, self.placed]).any(axis=1))
        return self.removed(gaps) if gaps.size else self
