"""A dataset kept as its differences from another, which is how a long history stays small."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmgui.core.arrays import Indices
from svmgui.dataset import ROW_ARRAYS, Dataset

_WORTHWHILE = 20_000  # numbers in a dataset; 500 copies of a smaller one take under 100 MB
_MOST_CHANGED = 1 / 4  # of those numbers; a change takes twice the room of a number


@dataclass(frozen=True, eq=False)
class Patch:
    own: Dataset
    """The points that the base lacks, with the classes and columns."""
    dropped: Indices
    """The rows of the base that are not wanted."""
    changes: dict[str, tuple[Indices, NDArray[Any]]]
    """For each array, among the other rows: the flat places that differ, and their values."""

    @classmethod
    def between(cls, base: Dataset, wanted: Dataset) -> "Patch | None":
        """None where keeping `wanted` whole is as good."""
        size = len(wanted) * (len(wanted.columns) + len(ROW_ARRAYS) - 1)
        if size < _WORTHWHILE or len(base.columns) != len(wanted.columns):
            return None
        kept, shared = np.isin(base.ids, wanted.ids), np.isin(wanted.ids, base.ids)
        changes = {}
        for name in ROW_ARRAYS:
            old, new = _rows(base, name, kept), _rows(wanted, name, shared)
            places = np.flatnonzero(_bits(old) != _bits(new))
            if len(places) > _MOST_CHANGED * size:
                return None
            changes[name] = places, new.take(places)
        own = {name: getattr(wanted, name)[~shared] for name in ROW_ARRAYS}
        return cls(replace(wanted, **own), np.flatnonzero(~kept), changes)

    def applied_to(self, base: Dataset) -> Dataset:
        """An array that needs no change is shared with the base."""
        arrays, gaps = {}, np.searchsorted(np.delete(base.ids, self.dropped), self.own.ids)
        for name, (places, values) in self.changes.items():
            array = getattr(base, name)
            if self.dropped.size or places.size:
                array = np.delete(array, self.dropped, axis=0)
                array.put(places, values)
            if gaps.size:
                array = np.insert(array, gaps, getattr(self.own, name), axis=0)
            arrays[name] = array
        return replace(self.own, **arrays)


def _rows(dataset: Dataset, name: str, mask: NDArray[np.bool_]) -> NDArray[Any]:
    array: NDArray[Any] = getattr(dataset, name)
    return array if mask.all() else array.compress(mask, axis=0)


def _bits(array: NDArray[Any]) -> NDArray[Any]:
    """Compared as these, NaN equals NaN, and −0 differs from 0."""
    return array.view(f"i{array.itemsize}")
