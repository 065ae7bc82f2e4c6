"""Labels that are kept in a file of their own."""

from collections.abc import Sequence
from dataclasses import replace

from svmgui.formats.errors import FileError, Question
from svmgui.formats.reading import headings
from svmgui.formats.reading.cells import tidy
from svmgui.formats.reading.choices import Choices
from svmgui.formats.reading.layout import find_table
from svmgui.formats.reading.roles import NOT_CHOSEN, find_label
from svmgui.formats.reading.table import Column, Row, Table, column_of
from svmgui.i18n import _


def with_labels(table: Table, source: Sequence[Row] | Table) -> Table:
    """The table with one more column, which is its label."""
    labels = _labels(table, source)
    if len(labels.numbers) != len(table.lines):
        message = _("There are {rows} rows of features, but {labels} labels.")
        raise FileError(message.format(rows=len(table.lines), labels=len(labels.numbers)))
    # A label among the features would give the answer away.
    others = [
        k for k, c in enumerate(table.columns) if k == table.label or headings.names_label(c.name)
    ]
    return replace(
        table,
        columns=(*table.columns, labels),
        label=len(table.columns),
        left_out={**table.left_out, **dict.fromkeys(others, NOT_CHOSEN)},
    )


def _labels(table: Table, source: Sequence[Row] | Table) -> Column:
    if not isinstance(source, Table):
        rows = [[cell for cell in cells if cell.strip()] for _line, cells in source]
        rows = [row for row in rows if row and not row[0].startswith("# ")]
        if len(rows) == 1 and len(rows[0]) == 1 and len(table.lines) > 1:
            rows = [rows[0][0].split()]
        elif len(rows) > 2 and len(rows[0]) == 1 and all(len(row) == 2 for row in rows[1:]):
            rows = [row[-1:] for row in rows]  # as pandas and R write one column, after row names
        if len(rows) == 1 or all(len(row) == 1 for row in rows):
            return _listed([cell for row in rows for cell in row], len(table.lines))
        source = find_table(source, None, None)
    try:
        labels = source.columns[find_label(source, Choices())]
    except Question:  # whose answers would apply to the file of features
        raise FileError(_("The file of labels has no column that is plainly the label.")) from None
    return _in_order_of(table, source, labels)


def _listed(texts: list[str], count: int) -> Column:
    """Labels one after another. A first one that is spare, or named like a label, is a heading."""
    name = tidy(texts[0]) if texts else ""
    spare = len(texts) == count + 1 and (texts[0] not in texts[1:] or name == "0")  # as in pandas
    if spare or (headings.names_label(name) and texts[0] not in texts[1:]):
        return column_of(name, texts[1:])
    return column_of(None, texts)


def _in_order_of(table: Table, source: Table, labels: Column) -> Column:
    """If both files have the same identifier, that pairs their rows."""
    for theirs in source.columns:
        if not (headings.names_identifier(theirs.name) or headings.names_counter(theirs.name)):
            continue
        for ours in table.columns:
            if ours.name == theirs.name and list(ours.texts) != list(theirs.texts):
                label_of = dict(zip(map(tidy, theirs.texts), labels.texts, strict=True))
                if len(label_of) < len(labels.texts):
                    message = _("The file of labels repeats a value of “{name}”.")
                    raise FileError(message.format(name=ours.name))
                return column_of(labels.name, [label_of.get(tidy(k), "") for k in ours.texts])
    return labels
