"""Finds the table among rows of cells: under any title, with or without a header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from svmgui.formats.errors import FileError, check_shape
from svmgui.formats.reading import cells, headings
from svmgui.formats.reading.cells import DecimalMark, is_missing, is_number, tidy
from svmgui.formats.reading.headings import LABEL_NAMES
from svmgui.formats.reading.table import Row, Table, table_of
from svmgui.i18n import _

Cells = Sequence[str]

_SUMMARY = re.compile(
    r"((grand )?totals?|sum|count|mean|average|median|min|max|std(ev)?|sd|合计|总计|平均值?):?",
    re.I,
)
_COMMENT = re.compile(r"\s*(?:#+|%+|//)\s*")
_FEW_ROWS = 10  # so few whole numbers are often all different by chance
_SAMPLE = 200  # rows looked at to learn the table's shape


def find_table(rows: Sequence[Row], header: bool | None, mark: DecimalMark | None) -> Table:
    """`header` and `mark` are worked out if they are None."""
    rows = [row for row in rows if "".join(row[1]).strip()]
    check_shape(len(rows) - _SAMPLE, max((len(row[1]) for row in rows), default=0))
    if not rows:
        raise FileError(_("The file holds no data."))
    shape = _Shape([row[1] for row in rows[: 2 * _SAMPLE][-_SAMPLE:]])
    start = next((i for i, row in enumerate(rows) if shape.is_data(row[1])), len(rows))
    found = None if header is False else shape.find_header(rows[:start])
    if found is None:  # what stands above the first whole row is a title, or a broken row
        numeric = start < len(rows) and header is None and shape.is_numeric_header(rows[start][1])
        while start and not numeric and shape.is_broken_data(rows[start - 1][1]):
            start -= 1
        found = start if numeric or (header and start < len(rows)) else None

    names: Sequence[str | None] = [None] * shape.width
    if found is None:
        body = rows[start:]
    else:
        names, body = shape.names(rows[found][1]), rows[found + 1 :]
        if found < start:  # files that were joined repeat their header
            body = [row for row in body if row[1] != rows[found][1]]
    body = [row for row in body if not shape.is_comment(row[1])]
    for _end in range(2):  # units under the header, and then notes under the table
        body.reverse()
        while len(body) > 1 and shape.is_note(body[-1][1]):
            body.pop()
    check_shape(len(body), len(names))
    table = table_of(names, shape.squared(body, len(names)), mark)
    header_line = None if found is None else rows[found][0]
    passed = {line for line, _row in rows} - {header_line, *table.lines}
    return replace(table, header_line=header_line, passed_lines=tuple(sorted(passed)))


class _Shape:
    """What a row of data looks like: its `width`, and which of its cells are `numeric`."""

    def __init__(self, sample: Sequence[Cells]) -> None:
        kinds = [[is_number(cell) for cell in row[: _length(row)][:100]] for row in sample]
        data = [(row, kind) for row, kind in zip(sample, kinds, strict=True) if any(kind)]
        data = [item for item in data if not _COMMENT.match(item[0][0])] or data
        self.rows = [row for row, _kind in data]
        self._rows_by_cell: dict[int, dict[str, list[Cells]]] = {}
        lengths = Counter(map(_length, self.rows or sample))
        self.width = max(n for n, count in lengths.items() if 2 * count > max(lengths.values()))
        numbers = Counter(k for _row, kind in data for k, yes in enumerate(kind) if yes)
        self.numeric = [
            k for k in sorted(numbers) if k < self.width and 2 * numbers[k] >= len(data)
        ]

    def is_data(self, row: Cells) -> bool:
        """Whether the row has numbers, or marks for missing ones, wherever the others do."""
        values = [row[k] for k in self.numeric if k < len(row)]
        filled = [value for value in values if not is_missing(value)]
        whole = len(values) == len(self.numeric) and 2 * len(filled) > len(values)
        return whole and all(map(is_number, filled))

    def is_broken_data(self, row: Cells) -> bool:
        filled = [cell for cell in row if not is_missing(cell)]
        numbers = sum(map(is_number, filled))
        partly = numbers > 0 and _length(row) == self.width
        return (
            numbers == len(filled) or partly or (len(row) >= self.width and self._is_familiar(row))
        )

    def is_comment(self, row: Cells) -> bool:
        """A class may be called #1, but #a among the classes a and b is a row struck out."""
        if not (match := _COMMENT.match(row[0])) or is_missing(row[0]):
            return False
        return not self.is_data(row) or self._occurs(0, row[0][match.end() :], row)

    def is_note(self, row: Cells) -> bool:
        """Whether the row has words in place of numbers, and nothing that a point has."""
        words = {k: cell for k, cell in enumerate(row) if not is_missing(cell)}
        in_place = not words.keys().isdisjoint(self.numeric)
        return in_place and not any(map(is_number, words.values())) and not self._is_familiar(row)

    def find_header(self, above: Sequence[Row]) -> int | None:
        """Which of the rows above the data names the columns: the last of those that fit best."""
        candidates: list[tuple[bool, bool, bool, int]] = []
        width = self.width
        for i, (line, raw) in enumerate(above):
            row, commented = self._uncommented(raw), bool(_COMMENT.match(raw[0]))
            words = [tidy(cell).casefold() for cell in row if not is_missing(cell)]
            names_label = len(words) > 1 and not LABEL_NAMES.isdisjoint(words)
            has_numbers = any(is_number(row[k]) for k in self.numeric if k < len(row))
            fits = _length(row) == width and len(words) >= width - 1
            if (commented and not fits) or self._is_familiar(row):
                continue
            under_names = bool(candidates) and above[candidates[-1][-1]][0] == line - 1
            if under_names and headings.are_units([row[k] for k in self.numeric if k < len(row)]):
                continue
            short = _length(row) < width and not self._has_row_names(row)
            if short and names_label and i == len(above) - 1:
                message = _("Line {line} names {names} columns, but the rows below have {count}.")
                raise FileError(message.format(line=line, names=_length(row), count=width))
            sentence = short and any(word.count(" ") > 1 for word in words)
            enough = len(words) >= len(self.numeric) - 1 and len(set(words)) >= min(2, width)
            if (
                enough
                and _length(row) >= width - 1
                and not sentence
                and (names_label or not has_numbers)
            ):
                candidates.append((fits, names_label, not commented, i))
        return max(candidates)[-1] if candidates else None

    def is_numeric_header(self, row: Cells) -> bool:
        """Whether the row holds names although they are numbers: 0,1,2 or 2019,2020,group."""
        first = [tidy(cell) for cell in row[: self.width]]
        others = [other for other in self.rows if other is not row]
        if len(others) < 2 or len(first) < self.width:
            return False
        indexed = first[0] == ""
        names = first[1:] if indexed else first
        if names == [str(k) for k in range(len(names))]:  # as pandas writes
            fractional = all("." in "".join(other[:-1]) for other in others)
            return indexed or fractional or not self._occurs(self.width - 1, first[-1], row)
        words = [k for k, cell in enumerate(first) if not is_number(cell)]
        values = [cells.number(first[k], ".") or 0 for k in self.numeric]
        years = len(values) > 1 and all(a > 1000 and a == b - 1 for a, b in pairwise(values))
        named = any(first[k].casefold() in LABEL_NAMES for k in words)
        return bool(words) and (years or named) and not self._is_familiar(row)

    def names(self, header: Cells) -> list[str]:
        header = self._uncommented(header)
        names = list(map(tidy, header[: _length(header)]))
        if self._has_row_names(header):
            names.insert(0, "")
        return names + [""] * (self.width - len(names))

    def squared(self, body: list[Row], width: int) -> list[Row]:
        """Each row with exactly `width` cells. Totals are emptied, to be reported as left out."""
        for i in reversed(range(len(body))):
            line, row = body[i]
            if not _SUMMARY.fullmatch(tidy(row[0])) or self._occurs(0, row[0], row):
                break
            body[i] = (line, [])
        for i, (line, row) in enumerate(body):
            if len(row) != width:
                if _length(row) > width and not self._ends_in_remark(row, width):
                    message = _(
                        "Line {line} has {count} values, but the table has {width} columns."
                    )
                    raise FileError(message.format(line=line, count=_length(row), width=width))
                row = [*row[:width], *[""] * (width - len(row))]
                body[i] = (line, row)
            if " # " in row[-1]:
                body[i] = (line, [*row[:-1], row[-1].partition(" # ")[0]])
        return body

    def _ends_in_remark(self, row: Cells, width: int) -> bool:
        """Whether the cells past the table are words of their own, not values pushed along."""
        if _COMMENT.match(row[width]) or not any(map(is_number, row[:width])):
            return True
        last, extra = row[width - 1], next(cell for cell in row[width:] if cell.strip())
        in_place = (
            is_number(last) if width - 1 in self.numeric else self._occurs(width - 1, last, row)
        )
        return in_place and not is_number(extra) and not self._occurs(width - 1, extra, row)

    def _has_row_names(self, header: Cells) -> bool:
        """R writes no name above its row names."""
        return len(header) == self.width - 1 and self._starts_with_row_names

    @cached_property
    def _starts_with_row_names(self) -> bool:
        """Row names are all different, and are words or whole numbers."""
        firsts = [tidy(row[0]) for row in self.rows]
        if len(set(firsts)) < len(firsts):
            return False
        if not all(map(str.isdecimal, firsts)):
            return 0 not in self.numeric
        return len(firsts) > _FEW_ROWS or firsts == sorted(firsts, key=float)

    def _is_familiar(self, row: Cells) -> bool:
        """Whether one of the row's words is also in a row of data, as a class would be."""
        words = (k for k, cell in enumerate(row[:100]) if not (is_missing(cell) or is_number(cell)))
        return any(self._occurs(k, row[k], row) for k in words)

    def _occurs(self, k: int, cell: str, besides: Cells) -> bool:
        """Whether another row of data has this in column k."""
        if k not in self._rows_by_cell:
            self._rows_by_cell[k] = {}
            for row in self.rows:
                if k < len(row):
                    self._rows_by_cell[k].setdefault(row[k].strip(), []).append(row)
        return any(row != besides for row in self._rows_by_cell[k].get(cell.strip(), ()))

    def _uncommented(self, row: Cells) -> Cells:
        """The row without a leading comment mark, as NumPy writes before its header."""
        if not (match := _COMMENT.match(row[0])):
            return row
        if rest := row[0][match.end() :]:
            return [rest, *row[1:]]
        return row[1:] if _length(row) > self.width else row  # or else # names a column


def _length(row: Cells) -> int:
    """The number of cells up to the last that is filled."""
    length = len(row)
    while length and not row[length - 1].strip():
        length -= 1
    return length
