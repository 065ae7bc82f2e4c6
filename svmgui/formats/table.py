"""A table as read from any format: columns of numbers and words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.core.arrays import Floats, Mask
from svmgui.formats.cells import is_missing, tidy

LABEL_NAMES = frozenset(
    {"label", "labels", "class", "classes", "target", "species", "类别", "标签", "分类"}
)
ROW_NUMBER_NAMES = frozenset(
    {"", "id", "#", "no", "no.", "row", "index", "rownames", "unnamed: 0", "编号", "序号"}
)
_NUMBER_WITH_EXTRAS = re.compile(r"[<>≤≥~≈(\[]? ?[-+]?\d+(?:[.,]\d+)?(?:[dD][-+]?\d+)?\D{0,12}")

Row = tuple[int, Sequence[str]]
"""A line number, counted from 1, and the cells on that line."""


@dataclass(frozen=True, eq=False)
class Column:
    name: str | None
    """None if the table has no header."""
    numbers: Floats
    """NaN where a cell is missing or a word."""
    cells: Sequence[str] = ()
    """The text of each cell, unless the file held numbers only."""
    doubtful: int | None = None
    """The row of a cell such as 1,234 if nothing tells what its comma means."""

    @cached_property
    def words(self) -> Mask:
        """Where a cell is neither a number nor missing."""
        mask = np.isnan(self.numbers)
        rows = np.flatnonzero(mask).tolist()
        blank = {cell: is_missing(cell) for cell in {self.cells[i] for i in rows}}
        mask[rows] = [not blank[self.cells[i]] for i in rows]
        return mask

    @cached_property
    def numeric(self) -> bool:
        """Whether it is meant to hold numbers, so that words in it are mistakes to report."""
        if len(self.known) >= max(int(self.words.sum()), 1):
            return True
        # “1.5 cm” and “<0.1” are measurements too, but a few such as “1st” are names.
        sample = [tidy(self.cells[i]) for i in np.flatnonzero(self.words)[:200].tolist()]
        near = [cell for cell in sample if _NUMBER_WITH_EXTRAS.fullmatch(cell)]
        return 2 * len(near) > len(sample) and len(set(near)) + len(np.unique(self.known)) > 3

    @property
    def known(self) -> Floats:
        """The numbers, without the gaps."""
        return self.numbers[~np.isnan(self.numbers)]


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Sequence[int]
    """The line number of each row."""
    label: int | None = None
    """The label column, in a format that says which it is."""
