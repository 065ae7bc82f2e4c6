"""The table of multipliers as CSV, in full precision."""

import csv
import io
from collections.abc import Iterable, Sequence

from svmgui.formats.reading.cells import FORMULA_STARTS
from svmgui.models.fits import Fit
from svmgui.models.one_vs_one import Pair
from svmgui.numerals import as_number, shortest
from svmgui.teaching.explanations import pair_title
from svmgui.teaching.table import AlphaTable

BOM = "\ufeff"
"""The byte-order mark, which tells Excel that a file is in UTF-8."""


def write_csv(fit: Fit) -> str:
    """One row for each point of each pair."""
    lines: list[list[str]] = []
    for part in fit.parts:
        heading, *rows = lines_of(AlphaTable.of(fit, part))
        if isinstance(part, Pair) and len(fit.parts) > 1:
            heading = ["pair", *heading]
            rows = [[pair_title(fit.dataset, part), *row] for row in rows]
        lines += rows if lines else [heading, *rows]
    return BOM + delimited(lines, ",")


def lines_of(table: AlphaTable) -> list[list[str]]:
    """The headings, and then the cells of each line."""
    columns = [
        [
            column.name,
            *map(column.words.__getitem__ if column.words else shortest, column.values.tolist()),
        ]
        for column in table.columns
    ]
    return list(map(list, zip(*columns, strict=True)))


def delimited(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    """Text for a spreadsheet. An apostrophe keeps a name such as =1+1 from being run."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_guarded, row) for row in rows)
    return text.getvalue()


def _guarded(cell: str) -> str:
    risky = cell.lstrip().startswith(FORMULA_STARTS) and as_number(cell) is None
    return "'" + cell if risky else cell
