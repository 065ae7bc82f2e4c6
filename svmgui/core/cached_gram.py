"""A kernel matrix that keeps the rows that it has computed, as libsvm's kernel cache does."""

from collections.abc import Callable, Iterator

import numpy as np

from svmgui.core.arrays import Floats, Indices, Mask, group_equal_rows
from svmgui.core.gram import Gram
from svmgui.core.progress import ProgressCallback

_CACHE_BYTES = 290e6  # all of K for 6,000 points; a factorisation beside it stays under 600 MB
# The rest were found by timing, and affect nothing else.
_SMALL = 480  # points, for which all of K costs little more than the rows that are needed
_WIDE = 60  # features, from which copying an entry to its mirror image beats computing it
_MOST_TO_COME = 1 / 8  # of the rows; once so many are needed, about half will be in the end
_PANEL = 96  # rows of a whole K that are computed at once
_ENTRIES_AT_ONCE = 100_000  # of a larger K: they stay in the processor's cache
_ROWS_FOR_WIDE_DATA = 256  # with many features, a matrix product needs so many rows to be fast
_LONG_ROW = 600  # entries, from which a call for each row beats working out every address
_STREAMING_GAIN = 2  # reading stored entries in order is this much faster than picking them out


class CachedGram(Gram):
    """It changes as it is used, so it belongs to one thread, and `solve_qp` never returns it.

    Copies of a point share a row and a column. A regression enters every point twice.
    """

    def __init__(self, gram: Gram, watch: ProgressCallback) -> None:
        vars(self).update(vars(gram))
        self._places = group_equal_rows(gram.points)
        _, firsts = np.unique(self._places, return_index=True)
        self._distinct = len(firsts) == len(gram.points)
        if self._distinct:
            self._places = np.arange(len(firsts))
        else:
            gram = gram.take(firsts)
        self._cache = _RowCache(gram, watch)

    def block(self, rows: Indices, columns: Indices) -> Floats:
        return self._cache.block(self._places[rows], self._places[columns])

    def rows_within(self, subset: Indices) -> Callable[[Indices], Floats]:
        computed, places = super().rows_within(subset), self._places[subset]

        def rows_of(rows: Indices) -> Floats:
            stored = self._cache.holds(places[rows]).all()
            return self._cache.read(places[rows], places) if stored else computed(rows)

        return rows_of

    def combined_rows(self, rows: Indices, weights: Floats) -> Floats:
        if self._distinct:
            return self._cache.combined(rows, weights)
        totals = np.bincount(self._places[rows], weights).astype(np.float64, copy=False)
        places = np.flatnonzero(totals)
        return self._cache.combined(places, totals[places])[self._places]

    def _sums_at_points(self, beta: Floats) -> Floats:
        support = np.flatnonzero(beta)
        missing = int(np.count_nonzero(~self._cache.holds(self._places[support])))
        if self.features is not None or self._prefers_lattice(missing):
            return super()._sums_at_points(beta)
        return self.combined_rows(support, beta[support])


class _RowCache:
    """Rows are stored until the memory is used up. Others are computed whenever they are needed."""

    def __init__(self, gram: Gram, watch: ProgressCallback) -> None:
        self._gram, self._watch, self._n = gram, watch, len(gram.points)
        self._rows = np.empty((min(self._n, int(_CACHE_BYTES / 8 / self._n)), self._n))
        self._slots = np.full(self._n, -1)
        self._used = 0

    def holds(self, rows: Indices) -> Mask:
        return self._slots[rows] >= 0

    def read(self, rows: Indices, columns: Indices) -> Floats:
        """K[rows, columns], for rows that are held."""
        slots = self._slots[rows]
        if len(columns) == self._n and (columns == np.arange(self._n)).all():
            return self._rows[slots]
        if len(columns) < _LONG_ROW:
            picked: Floats = self._rows.take(slots[:, None] * self._n + columns)
            return picked
        K = np.empty((len(slots), len(columns)))
        for slot, row in zip(slots.tolist(), K, strict=True):
            # Checking the indices, as the default mode does, would cost a copy of `out`.
            self._rows[slot].take(columns, out=row, mode="clip")
        return K

    def block(self, rows: Indices, columns: Indices) -> Floats:
        """K[rows, columns]."""
        if self._n <= _SMALL or 2 * len(columns) > self._n:
            self._store(rows)
        if (held := self.holds(rows)).all():
            return self.read(rows, columns)
        K = np.empty((len(rows), len(columns)))
        K[held], K[~held] = self.read(rows[held], columns), self._gram.block(rows[~held], columns)
        return K

    def combined(self, rows: Indices, weights: Floats) -> Floats:
        """Σₖ weightsₖ K[rowsₖ, :]."""
        self._store(rows)
        total = np.zeros(self._n)
        if self._used < self._n and not (held := self.holds(rows)).all():
            for part in self._parts(np.flatnonzero(~held)):
                total += self._gram.combined_rows(rows[part], weights[part])
            rows, weights = rows[held], weights[held]
        slots = self._slots[rows]
        if _STREAMING_GAIN * len(slots) > self._used:
            total += np.bincount(slots, weights, self._used) @ self._rows[: self._used]
        else:
            for part in self._parts(np.arange(len(slots))):
                total += weights[part] @ self._rows[slots[part]]
        return total

    def _store(self, rows: Indices) -> None:
        if self._used == len(self._rows) or self.holds(rows).all():
            return
        new = np.unique(rows[~self.holds(rows)])[: len(self._rows) - self._used]
        wide = self._gram.points.shape[1] >= _WIDE
        most_are_needed = wide and self._used + len(new) > _MOST_TO_COME * self._n
        if len(self._rows) == self._n and (self._n <= _SMALL or most_are_needed):
            self._store_everything()
            return
        for part in self._parts(new):
            first, last = self._used, self._used + len(part)
            self._rows[first:last] = self._gram.whole_rows(part)
            self._slots[part], self._used = np.arange(first, last), last

    def _store_everything(self) -> None:
        """K is symmetric, so this takes half the work of computing each row."""
        K, points, kernel = self._rows, self._gram.points, self._gram.kernel
        for i in range(0, self._n, _PANEL):
            self._watch(0.0)
            part, below = slice(i, i + _PANEL), slice(i + _PANEL, None)
            K[part, i:] = panel = kernel(points[part], points[i:])
            K[below, part] = panel[:, _PANEL:].T
        self._slots, self._used = np.arange(self._n), self._n

    def _parts(self, rows: Indices) -> Iterator[Indices]:
        """A few of `rows` at a time, with a chance to cancel before each part."""
        features = self._gram.points.shape[1]
        step = max(1, _ENTRIES_AT_ONCE // self._n, min(features // 2, _ROWS_FOR_WIDE_DATA))
        for i in range(0, len(rows), step):
            self._watch(0.25)
            yield rows[i : i + step]
