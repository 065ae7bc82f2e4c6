"""Rows of cells from text: CSV, TSV, columns aligned with spaces, or rows in brackets."""

import contextlib
import csv
import re

from svmgui.formats.errors import SPARE_ROWS, FileError, check_cells, check_shape
from svmgui.formats.reading.table import Row
from svmgui.i18n import _

_MAX_LINE = 1_000_000
_LINES_PER_ROW = 10  # a spreadsheet may write a million blank lines under its table
_DELIMITERS = ",;\t| "
_DECIMAL_COMMA = re.compile(r"(?<![^\s;|])[-+]?\d+,\d+(?![^\s;|])")
_IN_BRACKETS = re.compile(r"\s*[(\[（【][(\[（\s]*[-+−]?\.?\d+(?:[.。]\d*)?(?:e[-+]?\d+)?[\s,，;]")
_BETWEEN_BRACKETS = re.compile(r"[)\]】][\s,;、]*[(\[【]|(?<=\d);(?= ?\S{1,30} )")
_BRACKETED_CELL = re.compile(r"""'[^']*'|"[^"]*"|[^\s,;()\[\]【】]+""")


def lines_of(text: str) -> list[str]:
    """The lines, unless there are too many or one is too long to be taken apart."""
    check_shape(text.count("\n") // _LINES_PER_ROW, 0)
    lines = text.rstrip("\x1a").split("\n")
    if len(longest := max(lines, key=len)) > _MAX_LINE:
        message = _("Line {line} is longer than the limit of {limit:,} characters.")
        raise FileError(message.format(line=lines.index(longest) + 1, limit=_MAX_LINE))
    return lines


def split(text: str) -> list[Row]:
    """Each row of the text with the number of its first line."""
    for wide, plain in ("，,", "；;"):  # typed with a Chinese keyboard
        if text.count(wide) > text.count(plain):
            text = text.replace(wide, plain)
    lines = lines_of(text)
    check_shape(sum(1 for line in lines if line.strip(" \t,;")) - SPARE_ROWS, 0)
    sample = _sample(lines)
    if 2 * sum(bool(_IN_BRACKETS.match(line)) for line in sample) > len(sample):
        return _bracketed(lines)
    delimiter, quote = _dialect(sample)
    if delimiter == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
        check_cells(sum(len(line.split()) for line in lines))
    else:
        check_cells(text.count(delimiter))

    # A quotation mark that is never closed would swallow the rest, and this last line with it.
    ended = (line + "\n" for line in [*lines, ""])
    reader = csv.reader(ended, delimiter=delimiter, quotechar=quote, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    with contextlib.suppress(csv.Error):
        for row in reader:
            if row and reader.line_num > len(lines):
                break
            rows.append((line, row))
            line = reader.line_num + 1
    if line <= len(lines):
        message = _("Line {line} has an enormous cell, or a quotation mark that is never closed.")
        raise FileError(message.format(line=line))
    return rows


def unwrapped(rows: list[Row]) -> list[Row]:
    """If each row is one cell, as when whole lines are quoted, the rows that those cells hold."""
    if any("".join(cells[1:]).strip() for _line, cells in rows):
        return rows
    lines = [""] * max((line for line, _cells in rows), default=0)
    for line, cells in rows:
        lines[line - 1] = "".join(cells).replace("\n", " ")
    return split("\n".join(lines))


def _sample(lines: list[str]) -> list[str]:
    """The later of the first lines with digits, which are clear of any title."""
    data = [line[:2000] for line in lines[:400] if re.match(r"(?!\s*(?:#|%|//)).*\d", line)]
    return data[len(data) // 3 :][-30:]


def _dialect(sample: list[str]) -> tuple[str, str]:
    """The delimiter and the quotation mark."""
    # Padding is not a delimiter, and a run of spaces is one.
    text = "".join(re.sub(r" +", " ", line.strip(" ")) + "\n" for line in sample)
    text = re.sub(r" ?([,;\t|]) ?", r"\1", text)
    # A delimiter stands beside some number, and is not the comma inside one.
    plain = _DECIMAL_COMMA.sub("0", text)
    present = [d for d in _DELIMITERS if re.search(rf"[\d%$€£¥\"'][{d}]|[{d}][-+\"\d]", plain)]
    present = present or [","]
    if len(present) == 1 and "'" not in text:
        return present[0], '"'
    from clevercsv import Detector  # takes longer to import than a small file takes to solve

    dialect = Detector().detect(text, delimiters=present)
    if not (dialect and dialect.delimiter):  # a tie
        return max(present, key=lambda d: min(line.count(d) for line in text.splitlines())), '"'
    return dialect.delimiter, "'" if dialect.quotechar == "'" and '"' not in text else '"'


def _bracketed(lines: list[str]) -> list[Row]:
    """Points as people write them: (1, 2, 1), ((1, 2), 1) or [1 2 1], one or more to a line."""
    check_cells(sum(line.count(",") + line.count(" ") for line in lines))
    return [
        (number, [cell.strip('"') for cell in _BRACKETED_CELL.findall(point)])
        for number, line in enumerate(lines, 1)
        for point in _BETWEEN_BRACKETS.split(line.replace("（", "(").replace("）", ")"))
    ]
