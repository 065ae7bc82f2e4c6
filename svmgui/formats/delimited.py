"""Rows of cells from text: CSV, TSV, or columns aligned with spaces."""

import contextlib
import csv
import io
import re

import chardet

from svmgui.formats.errors import FileError, check_cells, check_shape
from svmgui.formats.table import Row
from svmgui.i18n import _

_MAX_LINE = 1_000_000
_LINES_PER_ROW = 10  # a spreadsheet may write a million blank lines under its table
_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "cp1252",
)
_WORD_BEYOND_ASCII = re.compile(rb"[A-Za-z]{0,20}+[\x80-\xff][^\s,;\d.]*")
_DELIMITERS = [",", ";", "\t", "|", " "]
_NO_DECIMAL_COMMA = re.compile(r"(?<!\d),|,(?!\d)|,[^,\s]*,")


def decode(data: bytes) -> str:
    """The text of a file, with every kind of line end as \\n."""
    # A table repeats a few words among many digits, which misleads statistics made for prose.
    words = b" ".join(dict.fromkeys(_WORD_BEYOND_ASCII.findall(data)))
    guess = chardet.detect(words or data, include_encodings=_ENCODINGS)
    try:
        return io.TextIOWrapper(io.BytesIO(data), guess["encoding"] or "utf-8").read()
    except UnicodeError:
        message = _("This is not text in UTF-8, UTF-16, GBK or Windows-1252. Save it as UTF-8.")
        raise FileError(message) from None


def lines_of(text: str) -> list[str]:
    """The lines, unless there are too many or one is too long to be taken apart."""
    if "\0" in text:
        raise FileError(_("This is not a text file or an .xlsx workbook."))
    check_shape(text.count("\n") // _LINES_PER_ROW, 0)
    lines = text.rstrip("\x1a").split("\n")
    if len(longest := max(lines, key=len)) > _MAX_LINE:
        message = _("Line {line} is longer than the limit of {limit:,} characters.")
        raise FileError(message.format(line=lines.index(longest) + 1, limit=_MAX_LINE))
    return lines


def split(text: str) -> list[Row]:
    """Each row of the text with the number of its first line."""
    if text.count("，") > text.count(","):  # typed with a Chinese keyboard
        text = text.replace("，", ",")
    lines = lines_of(text)
    delimiter = _delimiter(lines)
    check_shape(sum(1 for line in lines if line.strip(" \t,;")) - 1000, 0)
    if delimiter == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
        check_cells(sum(len(line.split()) for line in lines))
    else:
        check_cells(text.count(delimiter))

    # A quotation mark that is never closed would swallow the rest, and this last line with it.
    ended = (line + "\n" for line in [*lines, ""])
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True)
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


def _delimiter(lines: list[str]) -> str:
    """Judged on the later of the first lines with digits, which are clear of any title."""
    data = [line for line in lines[:400] if re.match(r"(?!\s*(?:#|%|//|@)).*\d", line)]
    data = data[len(data) // 3 :][-30:] or lines[:30]
    if all("," in line and not _NO_DECIMAL_COMMA.search(line) for line in data):
        spaced = all(re.search(r"\d +[-+\d]", line) for line in data)
        if spaced and not any(re.search(r"[;\t|]", line) for line in data):
            return " "
    # Padding is not a delimiter, and a run of spaces is one.
    sample = "\n".join(map(_unpadded, data))
    present = [delimiter for delimiter in _DELIMITERS if delimiter in sample] or [","]
    # The comma of a class such as “red, dry” touches no number, while the delimiter does.
    touching = [d for d in present if re.search(rf'[\d%$€£¥"][{d}]|[{d}][-+"\d]', sample)]
    if set(touching) - {" "}:
        present = touching
    if len(present) == 1:
        return present[0]
    from clevercsv import Detector  # takes longer to import than a small file takes to solve

    dialect = Detector().detect(sample + "\n", delimiters=present)
    return str(dialect.delimiter if dialect and dialect.delimiter else present[0])


def _unpadded(line: str) -> str:
    return re.sub(r" ?([,;\t|]) ?", r"\1", re.sub(r" +", " ", line[:2000].strip(" ")))
