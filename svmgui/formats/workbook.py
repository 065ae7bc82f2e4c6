"""Rows of cells from an .xlsx workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from svmgui.formats.errors import FileError, check_bytes, check_cells, check_shape
from svmgui.formats.table import Row
from svmgui.i18n import _
from svmgui.numerals import shortest

_METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}  # others cannot be unpacked bit by bit
_SPARE_ROWS = 1000  # for titles and notes
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet that has any, by name."""
    try:
        _check_unpacked_size(data)
        return dict(_visible_sheets(CalamineWorkbook.from_filelike(io.BytesIO(data))))
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        RuntimeError,
        EOFError,
        ValueError,
    ) as error:
        message = _("This is not a readable .xlsx workbook ({reason}).")
        raise FileError(message.format(reason=error)) from None


def _visible_sheets(book: CalamineWorkbook) -> Iterator[tuple[str, list[Row]]]:
    cells = 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        if sheet.end:  # all from A1 to there is about to be filled in
            height, width = (index + 1 for index in sheet.end)
            check_shape(height - _SPARE_ROWS, width)
            check_cells(cells := cells + height * width)
            rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
            yield (
                about.name,
                [(n, list(map(_text, row))) for n, row in rows if row.count("") < width],
            )


def _check_unpacked_size(data: bytes) -> None:
    """A small file can unpack to gigabytes, and one far cell makes a sheet that large."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_bytes(sum(part.file_size for part in archive.infolist()))
        methods = {part.compress_type for part in archive.infolist()}
        if "xl/workbook.xml" not in archive.namelist() or not methods <= _METHODS:
            raise FileError(_("This is not a text file or an .xlsx workbook."))
        for part in archive.infolist():
            with archive.open(part) as stream:
                cells = _FILLED_CELL.findall(stream.read(part.file_size + 1))
            columns = max(map(_column_number, {letters for letters, _row in cells}), default=0)
            check_shape(
                max((int(row) for _letters, row in cells), default=0) - _SPARE_ROWS, columns
            )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**k for k, letter in enumerate(reversed(letters.upper())))


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    # A fourth decimal keeps 1.234 from being read as 1234 beside text with decimal commas.
    text = shortest(value)
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
