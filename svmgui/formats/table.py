"""Find the table among rows of cells: under any title, with or without a header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from svmgui.core.arrays import Floats, Mask
from svmgui.formats import cells
from svmgui.formats.cells import DecimalMark, is_missing, is_number, tidy
from svmgui.formats.errors import FileError, check_shape
from svmgui.i18n import _

LABEL_NAMES = frozenset(
    {"label", "labels", "class", "classes", "target", "species", "类别", "标签", "分类"}
)
ROW_NUMBER_NAMES = frozenset(
    {"", "id", "#", "no", "no.", "row", "index", "rownames", "unnamed: 0", "编号", "序号"}
)
_TOTALS = frozenset({"total", "totals", "grand total", "sum", "mean", "average", "合计", "总计"})
_COMMENT = re.compile(r"\s*(?:#+|%+|//)\s*")
_SAMPLE = 200  # rows looked at to learn the table's shape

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
        """Whether numbers are at least as common as words, which are then mistakes."""
        return int(np.sum(~np.isnan(self.numbers))) >= max(int(self.words.sum()), 1)


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Sequence[int]
    """The line number of each row."""
    label: int | None = None
    """The label column, in a format that says which it is."""


def find_table(rows: Sequence[Row], header: bool | None, mark: DecimalMark | None) -> Table:
    """`header` and `mark` are worked out if they are None."""
    rows = [row for row in rows if "".join(row[1]).strip()]
    check_shape(len(rows) - _SAMPLE, max((len(row[1]) for row in rows), default=0))
    if not rows:
        raise FileError(_("The file holds no data."))
    sample = [row[1] for row in rows[: 2 * _SAMPLE][-_SAMPLE:]]
    width, numeric = _shape(sample)
    start = next((i for i, row in enumerate(rows) if _is_data(row[1], numeric)), len(rows))
    found = None if header is False else _find_header(rows[:start], width, numeric)
    if found is None and start < len(rows) and header is not False:
        found = start if header or _is_numeric_header(rows[start:], width) else None
    if found is None:  # what stands above the first whole row is a title, or a broken row
        while start and _is_broken_data(rows[start - 1][1], width):
            start -= 1

    names: Sequence[str | None] = [None] * width
    body = rows[start:]
    if found is not None:
        names = _names(rows[found][1], width, [row[1] for row in body[:_SAMPLE]])
        body = [row for row in rows[found + 1 :] if row[1] != rows[found][1]]
    body = [row for row in body if not _is_comment(row[1], numeric)]
    for end in (0, -1):  # units under the header, and notes under the table
        while len(body) > 1 and _is_note(body[end][1], numeric, sample):
            del body[end]
    check_shape(len(body), len(names))
    return _columns(names, body, mark)


def _length(row: Sequence[str]) -> int:
    """The number of cells up to the last that is filled."""
    length = len(row)
    while length and not row[length - 1].strip():
        length -= 1
    return length


def _shape(sample: Sequence[Sequence[str]]) -> tuple[int, list[int]]:
    """The usual number of cells in a row of data, and which of them are numbers."""
    kinds = [[is_number(cell) for cell in row[: _length(row)][:100]] for row in sample]
    data = [(row, kind) for row, kind in zip(sample, kinds, strict=True) if any(kind)]
    data = [item for item in data if not _COMMENT.match(item[0][0])] or data
    if not data:
        return max(map(_length, sample)), []
    lengths = Counter(_length(row) for row, _kind in reversed(data))
    width = max(length for length, count in lengths.items() if 2 * count > max(lengths.values()))
    numbers = Counter(k for _row, kind in data for k, yes in enumerate(kind) if yes)
    return width, [k for k in sorted(numbers) if k < width and 2 * numbers[k] >= len(data)]


def _is_data(row: Sequence[str], numeric: list[int]) -> bool:
    """Whether the row has numbers, or marks for missing ones, wherever the others do."""
    values = [row[k] for k in numeric if k < len(row)]
    filled = [value for value in values if not is_missing(value)]
    return (
        len(values) == len(numeric)
        and all(map(is_number, filled))
        and 2 * len(filled) > len(values)
    )


def _is_broken_data(row: Sequence[str], width: int) -> bool:
    filled = [cell for cell in row if not is_missing(cell)]
    numbers = sum(map(is_number, filled))
    return numbers == len(filled) or (numbers > 0 and _length(row) == width)


def _is_comment(row: Sequence[str], numeric: list[int]) -> bool:
    return bool(_COMMENT.match(row[0])) and not is_missing(row[0]) and not _is_data(row, numeric)


def _is_note(row: Sequence[str], numeric: list[int], sample: Sequence[Sequence[str]]) -> bool:
    """Whether the row has words in place of numbers, and nothing that a point has."""
    words = {k: cell for k, cell in enumerate(row) if not is_missing(cell)}
    if words.keys().isdisjoint(numeric) or any(map(is_number, words.values())):
        return False
    return not any(words.items() & set(enumerate(other)) for other in sample if other != row)


def _is_numeric_header(rows: Sequence[Row], width: int) -> bool:
    """Whether the first row holds names although they are numbers: 0,1,2 or 2019,2020,class."""
    first, rest = [tidy(cell) for cell in rows[0][1][:width]], [row[1] for row in rows[1:]]
    counted = first[first[0] == "" :] == [str(k) for k in range(width - (first[0] == ""))]
    named = [k for k, cell in enumerate(first) if cell.casefold() in LABEL_NAMES]
    k = named[0] if named else width - 1
    if len(rest) < 2 or not (named or counted):
        return False
    column = {tidy(row[k]) for row in rest if k < len(row)}
    return first[k] not in column and cells.number(first[k], ".") not in {
        cells.number(cell, ".") for cell in column if is_number(cell)
    }


def _find_header(above: Sequence[Row], width: int, numeric: list[int]) -> int | None:
    """Which of the rows above the data names the columns."""
    candidates = []
    for i, (line, row) in enumerate(above):
        words = [tidy(cell).casefold() for cell in _uncommented(row, width) if cell.strip()]
        names_label = len(words) > 1 and not LABEL_NAMES.isdisjoint(words)
        if not names_label and any(is_number(row[k]) for k in numeric if k < len(row)):
            continue
        commented, length = bool(_COMMENT.match(row[0])), _length(_uncommented(row, width))
        if len(words) >= max(min(2, width), len(numeric) - 1) and length >= width - 1:
            fits = length == width and len(words) >= width - 1
            if fits or not commented:
                candidates.append((fits, names_label, not commented, -i if fits else i, i))
        elif names_label and i == len(above) - 1 and not commented:
            message = _(
                "Line {line} names {names} columns, but the rows below have {count} values."
            )
            raise FileError(message.format(line=line, names=length, count=width))
    return max(candidates)[-1] if candidates else None


def _uncommented(row: Sequence[str], width: int) -> Sequence[str]:
    """The row without a leading comment mark, as NumPy writes before its header."""
    if not (match := _COMMENT.match(row[0])):
        return row
    if rest := row[0][match.end() :]:
        return [rest, *row[1:]]
    return row[1:] if _length(row) > width else row  # or else # names a column


def _names(header: Sequence[str], width: int, sample: Sequence[Sequence[str]]) -> list[str]:
    header = _uncommented(header, width)
    names = [tidy(cell) for cell in header[: _length(header)]]
    # R writes no name above its row names.
    if len(header) == width - 1 and len({row[0] for row in sample}) == len(sample):
        names.insert(0, "")
    return names + [""] * (width - len(names))


def _columns(names: Sequence[str | None], body: list[Row], mark: DecimalMark | None) -> Table:
    width = len(names)
    if body and tidy(body[-1][1][0]).casefold().rstrip(":") in _TOTALS:
        body[-1] = (body[-1][0], [])  # reported with the rows that lack a value
    for i, (line, row) in enumerate(body):
        if len(row) == width:
            continue
        if _length(row) > width and any(map(is_number, row[:width])):
            if not _COMMENT.match(row[width]):
                message = _("Line {line} has {count} values, but the table has {width} columns.")
                raise FileError(message.format(line=line, count=_length(row), width=width))
        body[i] = (line, [*row[:width], *[""] * (width - len(row))])

    flat = list(chain.from_iterable(row for _line, row in body))
    texts = [flat[k::width] for k in range(width)]
    marks = [mark or cells.evident_mark(text[: 10 * _SAMPLE]) for text in texts]
    shared = {found for found in marks if found}
    columns = []
    for name, text, own in zip(names, texts, marks, strict=True):
        chosen = own or (next(iter(shared)) if len(shared) == 1 else None)
        if chosen is None and "," in "".join(text):
            chosen = cells.evident_mark(text)
        doubts = () if chosen else (i for i, c in enumerate(text) if "," in c and is_number(c))
        columns.append(
            Column(name, cells.numbers(text, chosen or "."), text, next(iter(doubts), None))
        )
    return Table(tuple(columns), [line for line, _row in body])
