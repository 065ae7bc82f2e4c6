"""A file of points, before any choice of sheet or columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from svmgui.formats.errors import Answer, FileError, Question
from svmgui.formats.reading.choices import Choices
from svmgui.formats.reading.delimited import unwrapped
from svmgui.formats.reading.label_file import with_labels
from svmgui.formats.reading.layout import find_table
from svmgui.formats.reading.orange import read_orange
from svmgui.formats.reading.table import Row, Table
from svmgui.i18n import _
from svmgui.numerals import listed


@dataclass(frozen=True)
class Data:
    sheets: Mapping[str, list[Row] | Table | FileError]
    """Text is one nameless sheet, and each matrix in a file of arrays is a sheet."""
    encoding: str | None = None
    """That of a text file."""
    main_sheet: str | None = None
    """The one to use, where the format tells."""
    labels: "Data | None" = None
    """A second file, which holds the labels."""
    _tables: dict[object, Table] = field(default_factory=dict, init=False)

    @property
    def guessed_encoding(self) -> bool:
        """Any bytes are valid Windows-1252, so a few Chinese characters can be taken for it."""
        return self.encoding == "Windows-1252"

    def table(self, choices: Choices) -> Table:
        name = self.sheet_name(choices.sheet)
        if (key := (name, choices.header, choices.decimal)) not in self._tables:
            table = self._table(name, choices)
            if self.labels:
                table = with_labels(table, self.labels.sheet(next(iter(self.labels.sheets))))
            self._tables[key] = table
        return self._tables[key]

    def sheet(self, name: str) -> list[Row] | Table:
        if isinstance(sheet := self.sheets[name], FileError):
            raise sheet
        return sheet

    def sheet_name(self, asked: str | None) -> str:
        """The sheet asked for by name or position, or the only one with a table of numbers."""
        names = list(self.sheets)
        if asked is not None:
            by_position = {str(k): name for k, name in enumerate(names, 1)}
            if asked in names or asked in by_position:
                return asked if asked in names else by_position[asked]
            message = _("There is no sheet “{name}”. The sheets are: {sheets}.")
            raise FileError(message.format(name=asked, sheets=listed(names)))
        if self.main_sheet is not None or len(names) == 1:
            return self.main_sheet or names[0]
        if len(likely := [name for name in names if self._has_points(name)]) > 1:
            raise Question(
                _("Several sheets hold a table: {sheets}.").format(sheets=listed(likely)),
                [Answer(name, "sheet", name) for name in likely[:3]],
            )
        return (likely or names)[0]

    def _table(self, name: str, choices: Choices) -> Table:
        if isinstance(sheet := self.sheet(name), Table):
            return sheet
        mark = choices.decimal and ("." if choices.decimal == "point" else ",")
        rows = unwrapped(sheet)
        return read_orange(rows, mark) or find_table(rows, choices.header, mark)

    def _has_points(self, name: str) -> bool:
        try:
            table = self.table(Choices(sheet=name))
        except FileError:
            return True  # a table with a fault, which must not be passed over in silence
        return min(len(table.lines), len(table.columns)) > 1 and any(
            c.numeric for c in table.columns
        )
