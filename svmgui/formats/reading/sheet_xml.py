"""What calamine does not tell about a zipped workbook, read from its XML.

One far cell would make calamine fill a vast sheet, so the size is checked here first.
"""

import posixpath
import re
import zipfile
from dataclasses import dataclass
from xml.etree import ElementTree

from svmgui.formats.errors import SPARE_ROWS, check_cells, check_shape

Range = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of the first and the last cell, counted from 0."""

_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")
_FORMULA_CELL = re.compile(
    rb"<c ([^<>]{0,200})>\s*<f\b[^<>]{0,200}(?:/>|>[^<]*</f>)\s*(?:<v>([^<]*)</v>|<v ?/>)?\s*</c>"
)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


@dataclass(frozen=True)
class SheetFacts:
    unsolved: str = ""
    """The first cell whose formula has no stored value, such as C2."""
    merged: list[Range] | None = None
    """None if calamine can tell."""


def scan_xlsx(archive: zipfile.ZipFile) -> dict[str, SheetFacts]:
    book = archive.read("xl/workbook.xml")
    unsolved = {}
    for name in archive.namelist():
        xml = archive.read(name)
        cells = _FILLED_CELL.findall(xml)
        columns = max(map(_column_number, {letters for letters, _row in cells}), default=0)
        check_shape(max((int(row) for _letters, row in cells), default=0) - SPARE_ROWS, columns)
        unsolved[posixpath.basename(name)] = _unsolved(xml, b'fullCalcOnLoad="1"' in book)

    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): posixpath.basename(link.get("Target", "")) for link in links}
    return {
        sheet.get("name", ""): SheetFacts(unsolved.get(parts.get(link, ""), ""))
        for sheet in ElementTree.fromstring(book).iterfind(".//{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def scan_ods(archive: zipfile.ZipFile) -> dict[str, SheetFacts]:
    facts, total = {}, 0
    for table in ElementTree.fromstring(archive.read("content.xml")).iter(_TABLE + "table"):
        merged, unsolved, top, height, width = [], "", 0, 0, 0
        for row in table.iter(_TABLE + "table-row"):
            left, rows = 0, _count(row, "rows-repeated")
            for cell in row:
                down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                if down * across > 1:
                    merged.append(((top, left), (top + down - 1, left + across - 1)))
                has_value = _VALUE_TYPE in cell.attrib or len(cell) > 0
                if cell.get(_TABLE + "formula") and not has_value:
                    unsolved = unsolved or f"{_column_letters(left + 1)}{top + 1}"
                left += _count(cell, "columns-repeated")
                if has_value:
                    height, width = top + rows, max(width, left)
            top += rows
        check_shape(height - SPARE_ROWS, width)
        check_cells(total := total + height * width)
        facts[table.get(_TABLE + "name", "")] = SheetFacts(unsolved, merged)
    return facts


def _unsolved(xml: bytes, to_recalculate: bool) -> str:
    """XlsxWriter stores 0 for every formula, and asks for the workbook to be recalculated."""
    formulas = _FORMULA_CELL.findall(xml) if b"<f" in xml else []
    all_zero = to_recalculate and all(value == b"0" for _tag, value in formulas)
    for tag, value in formulas:
        if all_zero or (not value and b't="str"' not in tag):  # a text may be empty
            return re.sub(rb'.*\br="(\w+)".*|.+', rb"\1", tag).decode() or "?"
    return ""


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", "1"))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**k for k, letter in enumerate(reversed(letters.upper())))


def _column_letters(number: int) -> str:
    before, last = divmod(number - 1, 26)
    return (_column_letters(before) if before else "") + chr(65 + last)
