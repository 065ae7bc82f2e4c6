"""The contents of the table for one frame: which columns it has, and each cell as text."""

import math
from collections.abc import Callable
from enum import IntEnum
from functools import cached_property

import numpy as np

from svmgui import numerals
from svmgui.core.arrays import Floats, Indices
from svmgui.gui.state.frame import Frame
from svmgui.teaching.table import AlphaTable, Column

_SORTED_DIGITS = 8  # values that differ only beyond these stay in order of number
_SAMPLE = 300  # values of a column from which its format is chosen


class Field(IntEnum):
    NUMBER = 0
    CLASS = 1
    X1 = 2
    X2 = 3
    WEIGHT = 4
    CAP = 5
    ALPHA = 6
    MARGIN = 7
    SLACK = 8
    POSITION = 9


COORDINATES = (Field.X1, Field.X2)
EDITABLE = (*COORDINATES, Field.WEIGHT)
_RESULTS = {
    Field.CAP: "cap",
    Field.ALPHA: "alpha",
    Field.MARGIN: "y*f(x)",
    Field.SLACK: "slack",
    Field.POSITION: "position",
}


class Rows:
    """The training points of the pair on show, or of the whole scene. Indices count these."""

    def __init__(self, frame: Frame, first: int = 0) -> None:
        """The columns of coordinates show the features from the `first` on."""
        self.frame, self.first, dataset = frame, first, frame.scene.dataset
        count = len(dataset.features)
        start = max(min(first, count - len(COORDINATES)), 0)
        self.features = dict(zip(COORDINATES, range(start, count), strict=False))
        """For each such column, its feature's position among those in use."""
        rows = frame.pair.rows if frame.pair else np.flatnonzero(dataset.is_training)
        self.table = AlphaTable(dataset, rows, dataset.X, frame.solution, frame.exact)
        self.ids, self.labels = dataset.ids[rows], dataset.target[rows]
        self._texts: dict[int, list[str]] = {}

    @cached_property
    def columns(self) -> dict[Field, Column]:
        """Those that have values. Without a solution, the results have none."""
        table = self.table
        given = dict(zip(Field, table.identity, strict=False)) | {Field.WEIGHT: table.weight}
        given |= {field: table.features[k] for field, k in self.features.items()}
        results = {k: table.results[name] for k, name in _RESULTS.items() if name in table.results}
        return given | results

    def sort_key(self, field: Field) -> Floats | Indices:
        if field not in self.columns:
            return np.zeros(len(self.ids))
        values = self.columns[field].values
        if field == Field.ALPHA:
            return np.where(values > 0, self.shares.round(_SORTED_DIGITS), -1.0)
        return values.round(_SORTED_DIGITS) if field in (Field.MARGIN, Field.SLACK) else values

    @cached_property
    def shares(self) -> Floats:
        """Each α as a share of the largest."""
        solution = self.frame.solution
        return solution.shares if solution else np.zeros(len(self.ids))

    def breaks_kkt(self, i: int) -> bool:
        return self.frame.iterate is not None and i in self.frame.iterate.violators

    def texts(self, i: int) -> list[str]:
        """One for each field."""
        if i not in self._texts:
            formats, columns = self._formats, self.columns
            given = [
                formats[k](float(columns[k].values[i])) if k in formats else "" for k in EDITABLE
            ]
            self._texts[i] = [str(self.ids[i]), self._class(i), *given, *self._results(i)]
        return self._texts[i]

    def _class(self, i: int) -> str:
        if not (pair := self.frame.pair):
            return self.table.dataset.class_title(self.labels[i])
        return "+1" if pair.problem.y[i] > 0 else numerals.MINUS + "1"

    def _results(self, i: int) -> list[str]:
        frame, columns = self.frame, self.columns
        if frame.predictions is not None:
            predicted = frame.predictions[self.table.rows[i]]
            return ["", "", "", "", self.table.dataset.class_title(predicted)]
        if not frame.solution:
            return ["", "–", "–", "–", ""]
        alpha, cap = columns[Field.ALPHA].cell(i), frame.solution.problem.caps[i]
        assert not isinstance(alpha, str)
        forms, weighted = numerals.forms(alpha), Field.CAP in columns
        if frame.solution.alpha[i] == cap > 0:
            forms = ["Cᵢ" if weighted else "C", forms[-1]]
        slack = columns[Field.SLACK].values[i]
        return [
            numerals.significant(cap) if weighted else "",
            " = ".join(forms),
            _margin(columns[Field.MARGIN].values[i]),
            numerals.fixed(slack) if slack else "0",
            str(columns[Field.POSITION].cell(i)),
        ]

    @cached_property
    def _formats(self) -> dict[Field, Callable[[float], str]]:
        X = self.table.X[:: max(1, len(self.table.X) // _SAMPLE)]
        formats = {field: _column_format(X[:, k]) for field, k in self.features.items()}
        return formats | {Field.WEIGHT: numerals.significant}


def _margin(value: float) -> str:
    """y·f, with more digits where 1.000 would wrongly suggest that the point is on the margin."""
    if value != 1 and abs(value - 1) < 5e-4:
        return numerals.fixed(value, min(1 - math.floor(math.log10(abs(value - 1))), 10) - 1)
    return numerals.fixed(value)


def _column_format(values: Floats) -> Callable[[float], str]:
    """As few decimals as show the values exactly, up to about four digits of their spread."""
    largest = float(np.abs(values).max())
    spread = float(np.ptp(values)) or largest or 1.0
    most = max(0, 3 - math.floor(math.log10(spread / 2)))
    if largest >= 1e10 or most > 7:
        return numerals.significant
    decimals = next((d for d in range(most) if np.array_equal(values.round(d), values)), most)
    return lambda value: numerals.typeset(f"{value + 0.0:.{decimals}f}")
