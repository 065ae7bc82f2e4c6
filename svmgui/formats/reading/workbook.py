"""Rows of cells from a workbook: .xlsx, .xls or .ods."""

import io
from collections.abc import Iterator, Mapping

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from svmgui.formats.errors import SPARE_ROWS, FileError, check_cells, check_shape
from svmgui.formats.reading.sheet_xml import Range, SheetFacts
from svmgui.formats.reading.table import Row
from svmgui.i18n import _
from svmgui.numerals import shortest

Sheet = list[Row] | FileError
"""The error is raised only if that sheet is asked for."""


def read_workbook(content: bytes, facts: Mapping[str, SheetFacts]) -> dict[str, Sheet]:
    """Each visible sheet that has any cells, by name."""
    try:
        return dict(_visible_sheets(CalamineWorkbook.from_filelike(io.BytesIO(content)), facts))
    except (FileError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in calamine's Rust code is no Exception
        message = _("This is not a readable workbook ({reason}).")
        raise FileError(message.format(reason=error)) from None


def _visible_sheets(
    book: CalamineWorkbook, facts: Mapping[str, SheetFacts]
) -> Iterator[tuple[str, Sheet]]:
    cells = 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        known = facts.get(about.name, SheetFacts())
        if known.unsolved:
            message = _(
                "Cell {cell} of sheet “{sheet}” holds a formula with no stored value. Open the "
                "workbook in a spreadsheet program, recalculate it and save it."
            )
            yield about.name, FileError(message.format(cell=known.unsolved, sheet=about.name))
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=known.merged is None)
        if sheet.end:  # all from A1 to there is about to be filled in
            height, width = (index + 1 for index in sheet.end)
            check_shape(height - SPARE_ROWS, width)
            check_cells(cells := cells + height * width)
            merged = sheet.merged_cell_ranges if known.merged is None else known.merged
            yield about.name, _rows(sheet, merged)


def _rows(sheet: CalamineSheet, merged: list[Range]) -> list[Row]:
    """A merged cell fills its range."""
    grid, filled = sheet.to_python(skip_empty_area=False), 0
    for (top, left), (bottom, right) in merged:
        for row in grid[top : bottom + 1] if top < len(grid) and left < len(grid[0]) else ():
            width = len(row[left : right + 1])
            check_cells(filled := filled + width)
            row[left : right + 1] = [grid[top][left]] * width
    return [(n, list(map(_text, row))) for n, row in enumerate(grid, 1) if row.count("") < len(row)]


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    # A fourth decimal keeps 1.234 from being read as 1234 beside text with decimal commas.
    text = shortest(value)
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
