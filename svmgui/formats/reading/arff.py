"""Weka's ARFF format, and KEEL's dialect of it."""

import re
from dataclasses import replace

import arff

from svmgui.formats.errors import FileError, check_shape
from svmgui.formats.reading.cells import tidy
from svmgui.formats.reading.delimited import lines_of
from svmgui.formats.reading.headings import names_label
from svmgui.formats.reading.roles import NOT_CHOSEN, TEXT
from svmgui.formats.reading.table import Row, Table, table_of
from svmgui.i18n import _

_NAME = r"""'[^']*'|"[^"]*"|[^\s,{}\[]+"""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_NAME})\s*(?:\{{\s*({_NAME})|(string|date))?", re.I)
_KEEL_LIST = re.compile(r"@(in|out)puts?\s(.*)", re.I)


def read_arff(text: str) -> Table:
    lines = [(n, line.strip()) for n, line in enumerate(lines_of(text), 1)]
    lines = [(n, line) for n, line in lines if line and not line.startswith("%")]
    start = next((i for i, (_n, line) in enumerate(lines) if line.lower().startswith("@data")), -1)
    head = [line for _n, line in lines[: max(start, 0)]]
    attributes = [match.groups("") for line in head if (match := _ATTRIBUTE.match(line))]
    if not attributes:
        raise FileError(_("This ARFF file lacks its @attribute or @data lines."))
    check_shape(len(lines) - start - 1, len(attributes))
    names, first_values = ([tidy(a[k].strip('"')) for a in attributes] for k in (0, 1))
    # A sparse row leaves out zeros, and the first value of a nominal attribute.
    table = table_of(names, _rows(lines[start + 1 :], [v or "0" for v in first_values]), ".")

    lists = {
        match[1].lower(): [tidy(name) for name in match[2].split(",")]
        for line in head
        if (match := _KEEL_LIST.match(line))
    }
    outputs = [k for k, name in enumerate(names) if name in lists.get("out", ())]
    if not outputs and first_values[-1] and not any(map(names_label, names)):
        outputs = [len(names) - 1]  # as Weka takes it
    inputs = lists.get("in", names)
    left_out = {k: NOT_CHOSEN for k, name in enumerate(names) if name not in inputs}
    left_out |= {k: TEXT for k, (_name, _first, is_text) in enumerate(attributes) if is_text}
    return replace(table, label=outputs[0] if len(outputs) == 1 else None, left_out=left_out)


def _rows(lines: list[tuple[int, str]], defaults: list[str]) -> list[Row]:
    """liac-arff is told that all is text, as it truncates integers and knows no dates."""
    head = ["@relation r", *(f"@attribute a{k} string" for k in range(len(defaults))), "@data"]
    sparse = bool(lines) and lines[0][1].startswith("{")
    rows: list[Row] = []
    try:
        source = [*head, *(_with_commas(line) for _n, line in lines)]
        decoded = arff.load(source, return_type=arff.LOD_GEN if sparse else arff.DENSE_GEN)
        for (number, _line), values in zip(lines, decoded["data"], strict=True):
            if sparse:
                values = [values.get(k, default) for k, default in enumerate(defaults)]
            rows.append((number, [value or "" for value in values]))
    except (arff.ArffException, arff.csv.Error, ValueError, NameError):  # the last for \u escapes
        message = _("Line {line} is not a row of the {count} attributes that the file declares.")
        raise FileError(message.format(line=lines[len(rows)][0], count=len(defaults))) from None
    return rows


def _with_commas(line: str) -> str:
    """Weka also takes spaces between values."""
    return line if "," in line or line.startswith("{") else ",".join(re.findall(_NAME, line))
