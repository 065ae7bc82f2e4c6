"""A table as read from any format: columns of numbers and words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import numpy as np

from svmgui.core.arrays import Floats, Indices, Mask
from svmgui.formats.errors import FileError
from svmgui.formats.reading import cells
from svmgui.formats.reading.cells import DecimalMark, is_missing, is_number, tidy
from svmgui.formats.reading.choices import ColumnKey
from svmgui.i18n import _
from svmgui.numerals import listed, shortest

_NUMBER_WITH_EXTRAS = re.compile(r"[<>≤≥~≈(\[]? ?[-+]?\d+(?:[.,]\d+)?(?:[dD][-+]?\d+)?\D{0,12}")
_SAMPLE = 2000  # cells of a column that are searched first for its decimal mark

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
    def texts(self) -> Sequence[str]:
        return self.cells or list(map(shortest, self.numbers.tolist()))

    @cached_property
    def words(self) -> Mask:
        """Where a cell is neither a number nor missing."""
        mask = np.isnan(self.numbers)
        rows = np.flatnonzero(mask).tolist()
        blank = {cell: is_missing(cell) for cell in {self.texts[i] for i in rows}}
        mask[rows] = [not blank[self.texts[i]] for i in rows]
        return mask

    @cached_property
    def numeric(self) -> bool:
        """Whether it is meant to hold numbers, so that words in it are mistakes to report."""
        if len(self.known) >= max(int(self.words.sum()), 1):
            return True
        # “1.5 cm” and “<0.1” are measurements too, but a few such as “1st” are names.
        sample = [tidy(self.texts[i]) for i in np.flatnonzero(self.words)[:200].tolist()]
        near = [cell for cell in sample if _NUMBER_WITH_EXTRAS.fullmatch(cell)]
        return 2 * len(near) > len(sample) and len(set(near)) + len(self.distinct) > 3

    @cached_property
    def known(self) -> Floats:
        """The numbers, without the gaps."""
        return self.numbers[~np.isnan(self.numbers)]

    @cached_property
    def distinct(self) -> Floats:
        return np.unique(self.known)

    @property
    def whole(self) -> bool:
        """Whether none of its numbers has a fraction."""
        return not (self.distinct % 1).any()

    @property
    def filled(self) -> bool:
        return bool(len(self.known) or self.words.any())


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Sequence[int]
    """The line number of each row."""
    label: int | None = None
    """The label column, in a format that says which it is."""
    weights: int | None = None
    """Likewise the column of weights."""
    left_out: Mapping[int, str] = field(default_factory=dict)
    """The columns that the format says are not features, each with its reason."""
    split: Indices | None = None
    """Each row's `Split`, in a format that keeps some apart from the training points."""
    first_index: int | None = None
    """In libsvm's format, the index of the first column: 0 or 1."""
    header_line: int | None = None
    passed_lines: tuple[int, ...] = ()
    """Titles, units, comments and notes."""
    notes: tuple[str, ...] = ()
    """Whatever else the user should know about how it was read."""

    def title(self, k: int) -> str:
        name = self.columns[k].name
        return f"{k + 1} ({name})" if name else str(k + 1)

    def feature_name(self, k: int, label: int | None) -> str:
        """The header's name for column k, or x1, x2, … counting past the label."""
        is_past_label = label is not None and k > label
        return self.columns[k].name or f"x{k if is_past_label else k + 1}"

    def place(self, k: int, row: int) -> str:
        return _("Line {line}, column {column}").format(line=self.lines[row], column=self.title(k))

    def find(self, key: ColumnKey, label: int | None = None) -> int:
        """The index of the column that `key` means."""
        if isinstance(key, int):
            return key
        names = [self.feature_name(k, label) for k in range(len(self.columns))]
        for matches in (
            [k for k, name in enumerate(names) if name == key and k != label],
            [k for k, name in enumerate(names) if name.casefold() == tidy(key).casefold()],
            [k for k in range(len(names)) if str(k + 1) == key.strip()],
        ):
            if len(matches) == 1:
                return matches[0]
            if matches:
                message = _("Columns {positions} are all named “{name}”. Give a position instead.")
                positions = listed([k + 1 for k in matches])
                raise FileError(message.format(positions=positions, name=key))
        message = _("There is no column “{name}”. The columns are: {columns}.")
        titles = list(map(self.title, range(len(names))))
        raise FileError(message.format(name=key, columns=listed(titles, 20)))

    def find_all(self, keys: Sequence[ColumnKey], label: int | None) -> list[int]:
        """As `find`, where a key may also be a range of positions such as 3-32."""
        found: list[int] = []
        names = {column.name for column in self.columns}
        for key in keys:
            ends = None if key in names else re.fullmatch(r"(\d{1,9})-(\d{1,9})", str(key))
            if ends and 1 <= int(ends[1]) <= int(ends[2]) <= len(self.columns):
                found += range(int(ends[1]) - 1, int(ends[2]))
            else:
                found.append(self.find(key, label))
        if len({label, *found}) <= len(found):
            raise FileError(_("A column cannot be used twice."))
        return found

    def keys(self, columns: Sequence[int]) -> tuple[str, ...]:
        """The shortest keys that `find_all` takes for these columns, such as 1, 3-32."""
        keys: list[str] = []
        for run in np.split(np.array(columns), np.flatnonzero(np.diff(columns) != 1) + 1):
            keys += [f"{run[0] + 1}-{run[-1] + 1}"] if len(run) > 2 else map(self.key, run)
        return tuple(keys)

    def key(self, k: int) -> str:
        """The column's position, unless a heading would be mistaken for that."""
        position = str(k + 1)
        if all(column.name != position for column in self.columns):
            return position
        return self.columns[k].name or f"{position}-{position}"


def table_of(names: Sequence[str | None], body: Sequence[Row], mark: DecimalMark | None) -> Table:
    """From rows that have a cell for each name. The decimal `mark` is worked out if it is None."""
    flat = list(chain.from_iterable(row for _line, row in body))
    texts = [flat[k :: len(names)] for k in range(len(names))]
    marks = [mark or cells.evident_mark(text[:_SAMPLE]) for text in texts]
    evident = {found for found in marks if found}
    shared = evident.pop() if len(evident) == 1 else None
    columns = map(column_of, names, texts, (own or shared for own in marks))
    return Table(tuple(columns), [line for line, _row in body])


def column_of(name: str | None, texts: Sequence[str], mark: DecimalMark | None = None) -> Column:
    doubtful = None
    if mark is None and "," in "".join(texts) and not (mark := cells.evident_mark(texts)):
        doubtful = next(
            (i for i, cell in enumerate(texts) if "," in cell and is_number(cell)), None
        )
    column = Column(name, cells.numbers(texts, mark or "."), texts, doubtful)
    return _with_truth_values(column) if column.words.any() else column


def _with_truth_values(column: Column) -> Column:
    """True and False are 1 and 0, in a column that has no other values."""
    rows = np.flatnonzero(column.words).tolist()
    truth = {
        word: cells.TRUTH.get(tidy(word).casefold()) for word in {column.cells[i] for i in rows}
    }
    if None in truth.values() or not np.isin(column.distinct, (0, 1)).all():
        return column
    numbers = column.numbers.copy()
    numbers[rows] = [truth[column.cells[i]] for i in rows]
    return Column(column.name, numbers, column.cells)
