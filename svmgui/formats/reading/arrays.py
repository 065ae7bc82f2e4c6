"""Tables from named arrays, as in MATLAB's and NumPy's files: X with y, and Xval with yval."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmgui.dataset import Split
from svmgui.formats.errors import FileError, check_shape
from svmgui.formats.reading.table import Column, Table, column_of
from svmgui.i18n import N_, _
from svmgui.numerals import listed, shortest

Array = NDArray[Any]

_POINTS = re.compile(r"(.*?)(?:data|features|inputs|fea|x)(.*)", re.I)
_LABELS = "labels?|targets?|class(?:es)?|species|gnd|y|t"
_HELD_OUT = {
    Split.VALIDATION: (
        re.compile("val|dev|cv", re.I),
        N_("The rows of {name} are for validation."),
    ),
    Split.TEST: (re.compile(r"test|te\b|_te", re.I), N_("The rows of {name} are the test points.")),
}


def tables_of(arrays: Mapping[str, Array], unread: Mapping[str, str]) -> dict[str, Table]:
    """One table for each matrix of points, by its name. `unread` gives why others are missing.

    If one of them is plainly for training, it comes first, with its held-out points added.
    """
    arrays = {name: np.atleast_1d(a.squeeze()) for name, a in arrays.items() if a.size > 1}
    names = arrays.get("feature_names")
    partners = {name: y for name in arrays if (y := _partner(name, arrays, unread))}
    tables = {x: _table(arrays, x, y, names) for x, y in partners.items()}
    if not tables:
        tables = {x: _table(arrays, x, None, names) for x in arrays if arrays[x].ndim == 2}
    if (
        not (tables or unread)
        and len(arrays) == 1
        and (vector := next(iter(arrays.values()))).ndim == 1
    ):
        check_shape(len(vector), 1)
        return {"": Table((_column(None, vector),), range(1, len(vector) + 1))}
    if not tables:
        reasons = [f"{name}: {reason}" for name, reason in unread.items()]
        raise FileError(" ".join([_("The file holds no matrix of points."), listed(reasons, 3)]))

    training = list(filter(is_for_training, tables))
    if len(training) != 1:
        return tables
    x, used = training[0], {training[0], partners.get(training[0]), "feature_names"}
    table, notes = tables.pop(x), []
    for split, (rule, note) in _HELD_OUT.items():
        held = next((name for name in tables if rule.search(name) and name not in used), None)
        if held and len(tables[held].columns) == len(table.columns):
            table = _with_held_out(table, tables[held], split)
            used |= {held, partners.get(held)}
            notes.append(_(note).format(name=held))
    if unused := [name for name in (*arrays, *unread) if name not in used]:
        notes.append(_("These arrays were not used: {names}.").format(names=listed(unused)))
    return {x: replace(table, notes=tuple(notes)), **tables}


def is_for_training(name: str) -> bool:
    return not any(rule.search(name) for rule, _note in _HELD_OUT.values())


def _partner(name: str, arrays: Mapping[str, Array], unread: Mapping[str, str]) -> str | None:
    """The labels for these points: named to match, or else the one vector of the right length."""
    X = arrays[name]
    if X.dtype.kind not in "biuf":
        return None
    if match := _POINTS.fullmatch(name):
        pattern = re.compile(f"{re.escape(match[1])}(?:{_LABELS}){re.escape(match[2])}", re.I)
        for other in filter(pattern.fullmatch, [*arrays, *unread]):
            if other in unread:
                message = _("The labels in {name} cannot be read: {reason}")
                raise FileError(message.format(name=other, reason=unread[other]))
            return other
    fitting = [y for y, a in arrays.items() if X.ndim == 2 and a.shape == X.shape[:1]]
    return fitting[0] if len(fitting) == 1 else None


def _table(arrays: Mapping[str, Array], x: str, y: str | None, names: Array | None) -> Table:
    X = arrays[x][:, None] if arrays[x].ndim == 1 else arrays[x]
    if y is not None:
        labels = arrays[y]
        if X.ndim != 2 or labels.ndim != 1 or len(labels) not in X.shape:
            message = _("{x} has shape {points} and {y} has {labels}, so they do not pair up.")
            raise FileError(message.format(x=x, y=y, points=X.shape, labels=labels.shape))
        X = X if len(X) == len(labels) else X.T
    check_shape(*X.shape)
    named = names is not None and names.shape == X.shape[1:]
    titles = map(str, names) if named and names is not None else [None] * X.shape[1]
    columns, lines = tuple(map(_column, titles, X.T)), range(1, len(X) + 1)
    if y is None:
        return Table(columns, lines)
    return Table((*columns, _column(None, arrays[y])), lines, label=len(columns))


def _column(name: str | None, values: Array) -> Column:
    if values.dtype.kind not in "iuf":
        return column_of(name, values.astype(str).tolist(), ".")
    numbers = values.astype(np.float64)
    if np.isinf(numbers).any():  # which is reported as no number, as in any other format
        return column_of(name, list(map(shortest, numbers.tolist())), ".")
    return Column(name, numbers)


def _with_held_out(training: Table, test: Table, split: Split) -> Table:
    count = len(training.lines) + len(test.lines)
    check_shape(count, len(training.columns))
    columns = tuple(
        column_of(a.name, [*a.texts, *b.texts], ".")
        if a.cells or b.cells
        else Column(a.name, np.concatenate([a.numbers, b.numbers]))
        for a, b in zip(training.columns, test.columns, strict=True)
    )
    before = np.zeros(len(training.lines), np.intp) if training.split is None else training.split
    splits = np.append(before, np.full(len(test.lines), int(split)))
    return replace(training, columns=columns, lines=range(1, count + 1), split=splits)
