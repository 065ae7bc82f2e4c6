"""The one path from a file, or pasted text, to a scene. The contents decide the format."""

from dataclasses import dataclass, field
from pathlib import Path

from svmgui.formats import delimited, libsvm
from svmgui.formats.columns import Choices
from svmgui.formats.errors import MAX_BYTES, FileError, check_bytes
from svmgui.formats.layout import find_table
from svmgui.formats.scene_file import SceneFile, read_scene
from svmgui.formats.table import Row, Table
from svmgui.formats.workbook import read_sheets
from svmgui.i18n import _
from svmgui.numerals import listed


@dataclass(frozen=True)
class Data:
    """A file of points, before any choice of sheet or columns. Text is one nameless sheet."""

    sheets: dict[str, list[Row] | Table]
    _tables: dict[object, Table] = field(default_factory=dict)

    def table(self, choices: Choices) -> Table:
        name = self.sheet_name(choices.sheet)
        key, rows = (name, choices.header, choices.decimal), self.sheets[name]
        if isinstance(rows, Table):
            return rows
        if key not in self._tables:
            self._tables[key] = find_table(rows, choices.header, choices.decimal)
        return self._tables[key]

    def sheet_name(self, asked: str | None) -> str:
        """The sheet asked for by name or position, or the only one with a table of numbers."""
        names = list(self.sheets)
        if asked is not None:
            by_position = {str(k): name for k, name in enumerate(names, 1)}
            if asked in names or asked in by_position:
                return asked if asked in names else by_position[asked]
            message = _("There is no sheet “{name}”. The sheets are: {sheets}.")
            raise FileError(message.format(name=asked, sheets=listed(names)))
        if len(names := self.likely_sheets()) > 1:
            message = _("Several sheets hold a table: {sheets}.").format(sheets=listed(names))
            raise FileError(message, "--sheet")
        return names[0]

    def likely_sheets(self) -> list[str]:
        """Those that hold a table of numbers, or else the first."""
        names = list(self.sheets)
        return [name for name in names if len(names) > 1 and self._has_points(name)] or names[:1]

    def _has_points(self, name: str) -> bool:
        try:
            table = self.table(Choices(sheet=name))
        except FileError:
            return True  # a table with a fault, which must not be passed over in silence
        return len(table.lines) > 1 < len(table.columns) and any(c.numeric for c in table.columns)


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte past the limit, which is enough to tell that a file is too large."""
    try:
        with path.open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:
        message = _("The file cannot be read: {reason}.")
        raise FileError(message.format(reason=error.strerror)) from None


def read_file(path: Path) -> SceneFile | Data:
    content = read_bytes(path, MAX_BYTES)
    check_bytes(len(content))
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(_("This is an old or encrypted Excel file. Save it as plain .xlsx or CSV."))
    if content.startswith(b"PK\x03\x04"):
        return Data({**read_sheets(content)} or {"": []})
    return read_text(delimited.decode(content))


def read_text(text: str) -> SceneFile | Data:
    check_bytes(len(text))
    text = text.encode(errors="replace").decode()  # a clipboard can hold half a surrogate pair
    if text.lstrip().startswith("{"):
        return read_scene(text)
    return Data({"": libsvm.read_points(text) if libsvm.is_libsvm(text) else delimited.split(text)})
