"""What a cell of a table says: a number in somebody's notation, a missing value or a word."""

import re
import string
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.numerals import as_number

DecimalMark = Literal[".", ","]

_SHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!")
MISSING_LABELS = frozenset({"", "na", "n/a", "n.a.", "nan", "null", "?", "<na>", "<null>"}).union(
    _SHEET_ERRORS
)
MISSING = MISSING_LABELS | {"none", "missing", "-", "--", "–", "—", "."}
FORMULA_STARTS = ("=", "+", "-", "@")
TRUTH = {"true": 1.0, "false": 0.0}

_MAX_WORD = 100
_ENOUGH_EVIDENCE = 9  # cells that vote on the decimal mark; an odd number cannot tie
_PUNCTUATION = str.maketrans("−–‐。’", "---.'")
_FULL_WIDTH = {ord(c) + 0xFEE0: c for c in string.ascii_letters + string.digits + "+-"}
_QUOTED = re.compile(r"'([^']*)'|‘([^‘’]*)’|“([^“”]*)”")
_NUMBER = re.compile(
    r"""(?P<sign>[+-]?)\s*+[$€£¥]?\s*+
    (?P<digits>[+-]?(?:\d{1,3}(?:[ ']\d{3})+)?[\d.,]*+(?:[eE][+-]?\d+)?)
    \s*(?:[$€£¥]|(?P<percent>%))?""",
    re.VERBOSE,
)
_WRITTEN_WITH = {
    mark: re.compile(
        rf"[+-]?(?:[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|\d*)(?:[{mark}]\d*)?(?:[eE][+-]?\d+)?"
    )
    for mark, group in (".,", ",.")
}


def tidy(cell: str) -> str:
    """A word without padding, quotes, full-width letters, or a spreadsheet's apostrophe."""
    word = cell.replace("\xa0", " ").strip(" \t\r\n\u3000\u200b\ufeff")
    if len(word) <= _MAX_WORD:  # composing takes quadratic time on a long run of accents
        word = unicodedata.normalize("NFC", word).translate(_FULL_WIDTH)
    if quoted := _QUOTED.fullmatch(word):
        return "".join(quoted.groups("")).strip()
    return word[1:] if word.startswith("'") and word[1:].startswith(FORMULA_STARTS) else word


def number(cell: str, mark: DecimalMark) -> float | None:
    """The cell's value if it is a number with this decimal mark: −1,234.5, 12%, $3, 1e-3."""
    if len(cell) > _MAX_WORD:
        return None
    plain = unicodedata.normalize("NFKC", tidy(cell)).translate(_PUNCTUATION)
    if not (match := _NUMBER.fullmatch(plain.removeprefix("'"))):
        return None
    digits = match["sign"] + match["digits"].replace(" ", "").replace("'", "")
    if not _WRITTEN_WITH[mark].fullmatch(digits):
        return None
    digits = digits.replace("," if mark == "." else ".", "").replace(",", ".")
    return as_number(digits + "e-2" if match["percent"] else digits)


def is_number(cell: str) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def is_missing(cell: str) -> bool:
    return tidy(cell).casefold() in MISSING


def numbers(cells: Sequence[str], mark: DecimalMark) -> Floats:
    """The value of each cell, or NaN."""
    joined = "".join(cells)
    if "_" not in joined and ("," if mark == "." else ".") not in joined:
        plain = cells if mark == "." else [cell.replace(",", ".") for cell in cells]
        try:
            values = np.array(plain, dtype=np.float64)
        except ValueError:
            values = np.array([as_number(cell) for cell in plain], dtype=np.float64)
        values[np.isinf(values)] = np.nan
    else:
        values = np.full(len(cells), np.nan)
    unread = np.flatnonzero(np.isnan(values)).tolist()
    known = {cell: number(cell, mark) for cell in {cells[i] for i in unread}}
    values[unread] = np.array([known[cells[i]] for i in unread], dtype=np.float64)
    return values


def evident_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The decimal mark of most of the first few cells that can be read in one way only."""
    evidence: list[DecimalMark] = []
    for cell in cells:
        if "." in cell or "," in cell:
            point, comma = (number(cell, mark) is not None for mark in (".", ","))
            if point != comma:
                evidence.append("." if point else ",")
            if len(evidence) == _ENOUGH_EVIDENCE:
                break
    return max(evidence, key=evidence.count, default=None)
