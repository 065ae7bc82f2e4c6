"""A kernel matrix that keeps the rows that it has computed, as libsvm's kernel cache does."""

from collections.abc import Callable

import numpy as np

from svmgui.core.arrays import Floats, Indices, Mask, group_equal_rows, largest, slices
from svmgui.core.gram import Gram
from svmgui.core.progress import ProgressCallback

_WHOLE_BYTES = 290e6  # all of K for 6,000 points
_CACHE_BYTES = 220e6  # for more points; with a factorisation beside it, that stays under 600 MB
# The rest were found by timing, and affect nothing else.
_SMALL = 480  # points, for which all of K costs little more than the rows that are needed
_WIDE = 60  # features, from which copying an entry to its mirror image beats computing it
_MOST_TO_COME = 1 / 8  # of the rows; once so many are needed, about half will be in the end
_PANEL = 96  # rows of a whole K that are computed at once
_ENTRIES_AT_ONCE = 100_000  # of a larger K: they stay in the processor's cache
_FEWEST_ROWS, _MOST_ROWS = 12, 256  # that a matrix product needs to be fast, by the features
_COLUMNS_AT_ONCE = 1024  # of rows that are not kept, between chances to cancel
_IDLE = 3  # products that a row must miss before it makes way
_LONG_ROW = 600  # entries, from which a call for each row beats working out every address
_STREAMING_GAIN = 2  # reading stored entries in order is this much faster than picking them out


class CachedGram(Gram):
    """It changes as it is used, so it belongs to one thread, and `solve_qp` never returns it.
    A cancelled solve may leave rows half written, so it is not used after one.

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
    """Once the memory is used up, a new row takes the place of one that has gone out of use.

    Failing that, it is computed whenever it is needed.
    """

    def __init__(self, gram: Gram, watch: ProgressCallback) -> None:
        self._gram, self._watch, self._n = gram, watch, len(gram.points)
        fits = 8 * self._n**2 <= _WHOLE_BYTES
        self._rows = np.empty((self._n if fits else int(_CACHE_BYTES / 8 / self._n), self._n))
        self._slots = np.full(self._n, -1)
        self._used = 0
        self._clock, self._last_use = 0, np.zeros(self._n)

    def holds(self, rows: Indices) -> Mask:
        return self._slots[rows] >= 0

    def read(self, rows: Indices, columns: Indices) -> Floats:
        """K[rows, columns], for rows that are held."""
        slots = self._slots[rows]
        if len(columns) == self._n and (columns == np.arange(self._n)).all():
            return self._rows.take(slots, axis=0)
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
        self._clock += 1
        self._last_use[rows] = self._clock
        self._store(rows)
        if (held := self.holds(rows)).all():
            return self._from_store(rows, weights)
        return self._from_store(rows[held], weights[held]) + self._afresh(
            rows[~held], weights[~held]
        )

    def _from_store(self, rows: Indices, weights: Floats) -> Floats:
        slots = self._slots[rows]
        if _STREAMING_GAIN * len(slots) > self._used:
            return np.bincount(slots, weights, self._used) @ self._rows[: self._used]
        total = np.zeros(self._n)
        for part in slices(0, len(slots), max(1, _ENTRIES_AT_ONCE // self._n)):
            total += weights[part] @ self._rows[slots[part]]
        return total

    def _afresh(self, rows: Indices, weights: Floats) -> Floats:
        """Among themselves, the rows need only a triangle of K."""
        gram, total = self._gram, np.empty(self._n)
        total[rows] = gram.block_times(rows, weights, self._watch)
        others, sources = np.delete(np.arange(self._n), rows), gram.points[rows]
        for part in slices(0, len(others), _COLUMNS_AT_ONCE):
            self._watch(0.25)
            total[others[part]] = gram.kernel.sums(gram.points[others[part]], sources, weights)
        return total

    def _store(self, rows: Indices) -> None:
        if self._used == self._n or (held := self.holds(rows)).all():
            return
        new, features = np.unique(rows[~held]), self._gram.points.shape[1]
        most_are_needed = features >= _WIDE and self._used + len(new) > _MOST_TO_COME * self._n
        if len(self._rows) == self._n and (self._n <= _SMALL or most_are_needed):
            self._store_everything()
            return
        slots = self._vacated(len(new))
        step = max(_ENTRIES_AT_ONCE // self._n, _FEWEST_ROWS, min(features // 2, _MOST_ROWS))
        for part in slices(0, len(slots), step):
            self._watch(0.25)
            self._rows[slots[part]] = self._gram.whole_rows(new[part])
            self._slots[new[part]] = slots[part]

    def _vacated(self, count: int) -> Indices:
        """Up to so many empty slots: those never used, and then those unused for longest."""
        slots = np.arange(self._used, min(self._used + count, len(self._rows)))
        self._used += len(slots)
        if len(slots) < count:
            idle = np.flatnonzero((self._slots >= 0) & (self._last_use < self._clock - _IDLE))
            idle = idle[largest(-self._last_use[idle], count - len(slots))]
            slots = np.append(slots, self._slots[idle])
            self._slots[idle] = -1
        return slots

    def _store_everything(self) -> None:
        """K is symmetric, so this takes half the work of computing each row."""
        K, points, kernel = self._rows, self._gram.points, self._gram.kernel
        for i in range(0, self._n, _PANEL):
            self._watch(0.0)
            part, below = slice(i, i + _PANEL), slice(i + _PANEL, None)
            K[part, i:] = panel = kernel(points[part], points[i:])
            K[below, part] = panel[:, _PANEL:].T
        self._slots, self._used = np.arange(self._n), self._n
