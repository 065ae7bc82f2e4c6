"""libsvm's format for points: lines of `label index:value …`."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.formats.errors import MAX_COLUMNS, FileError, check_shape
from svmgui.formats.reading import cells
from svmgui.formats.reading.delimited import lines_of
from svmgui.formats.reading.roles import Roles
from svmgui.formats.reading.table import Column, Table, column_of
from svmgui.i18n import _
from svmgui.numerals import listed

_LINE = re.compile(
    r"^[ \t]*[^\s,;:#]+[ \t]+(?:qid:\d+[ \t]+)?\d+:[^\s:,;]+(?:[ \t]+\d+:|[ \t]*$)", re.M
)


def is_libsvm(text: str) -> bool:
    head = [line.partition("#")[0] for line in text[:100_000].split("\n")[:200]]
    with_values = [line for line in head if len(line.split()) > 1]
    return 2 * sum(bool(_LINE.match(line)) for line in with_values) >= max(len(with_values), 1)


def read_points(text: str) -> Table:
    """Indices may start at 0 or 1, and a value left out is 0. The label is the last column."""
    lines, labels, counts, indices, values = [], [], [], [], []
    for number, line in enumerate(lines_of(text), 1):
        if not (items := line.partition("#")[0].split()):
            continue
        entries = [item.partition(":") for item in items[1:] if not item.startswith("qid:")]
        for index, colon, value in entries:
            if not (colon and value and index.isascii() and index.isdigit()):
                message = _("Line {line}: expected index:value, but found “{text}”.")
                raise FileError(message.format(line=number, text=(index + colon + value)[:40]))
            if len(index) > 9 or int(index) > MAX_COLUMNS:
                message = _("Line {line}: the index {index} is past the limit of {limit:,}.")
                raise FileError(message.format(line=number, index=index[:20], limit=MAX_COLUMNS))
            indices.append(int(index))
            values.append(value)
        if len(set(indices[len(indices) - len(entries) :])) < len(entries):
            raise FileError(_("Line {line} gives an index twice.").format(line=number))
        lines.append(number)
        labels.append(items[0])
        counts.append(len(entries))
        check_shape(len(lines), 0)

    first = min(min(indices), 1)
    width = max(indices) - first + 1
    check_shape(len(lines), width)
    X = np.zeros((width, len(lines)))
    rows, numbers = np.repeat(np.arange(len(lines)), counts), cells.numbers(values, ".")
    X[np.array(indices) - first, rows] = numbers
    if first == 0 and _is_kernel(X):
        raise FileError(_("This is a precomputed kernel. svmgui needs the points themselves."))
    for k in np.flatnonzero(np.isnan(numbers)):
        if not cells.is_missing(values[k]):
            message = _("Line {line}, index {index}: “{text}” is not a number.")
            raise FileError(
                message.format(line=lines[rows[k]], index=indices[k], text=values[k][:40])
            )
    columns = (*(Column(None, column) for column in X), column_of(None, labels, "."))
    return Table(columns, lines, label=len(X), first_index=first)


def aligned(table: Table, indices: Sequence[int]) -> tuple[Table, Roles]:
    """A test file with just the training file's `indices`. One that it never uses is 0."""
    first = table.first_index or 0
    found = dict(enumerate(table.columns[:-1], first))
    used = [index for index, column in found.items() if column.numbers.any()]
    others = sorted(set(used) - set(indices))
    if len(indices) > 1 and any(used == [i + shift for i in indices] for shift in (-1, 1)):
        message = _("Its indices start at {found}, but those of the training points at {wanted}.")
        raise FileError(message.format(found=used[0], wanted=indices[0]))
    zeros = Column(None, np.zeros(len(table.lines)))
    columns = (*(found.get(index, zeros) for index in indices), table.columns[-1])
    note = _("The training points lack these indices, which were left out: {indices}.")
    notes = (note.format(indices=listed(others)),) if others else ()
    table = replace(table, columns=columns, label=len(indices), notes=notes)
    return table, Roles(len(indices), tuple(range(len(indices))), {})


def _is_kernel(X: Floats) -> bool:
    """There, index 0 holds each point's number, and index j its kernel value with point j."""
    numbers, K = X[0], X[1:]
    if len(numbers) < 3 or not np.isin(numbers, np.arange(1, len(K) + 1)).all():
        return False
    square = K[numbers.astype(np.intp) - 1]
    return len(set(numbers)) == len(numbers) and np.allclose(square, square.T, rtol=1e-4)
