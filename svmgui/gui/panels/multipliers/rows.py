"""The contents of the table for one frame: which columns it has, and each cell as text."""

import math
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from svmgui import numerals
from svmgui.core.arrays import Floats, Indices, Mask
from svmgui.gui.state.frame import MOST_GROWTH, Frame
from svmgui.i18n import _
from svmgui.models.dual import DualSolution
from svmgui.teaching.comparison import Comparison
from svmgui.teaching.projection import has_classes
from svmgui.teaching.table import AlphaTable, Column

_SORTED_DIGITS = 8  # values that differ only beyond these stay in order of number
_SAMPLE = 300  # values of a column from which its format is chosen


class Field(IntEnum):
    """The places for columns. Each model fills some of them."""

    NUMBER = 0
    CLASS = 1
    X1 = 2
    X2 = 3
    TARGET = 4
    WEIGHT = 5
    CAP = 6
    ALPHA = 7
    ALPHA_STAR = 8
    SECOND_ALPHA = 9
    SECOND_ALPHA_STAR = 10
    MARGIN = 11
    VALUE = 12
    SLACK = 13
    POSITION = 14


COORDINATES = (Field.X1, Field.X2)
EDITABLE = (*COORDINATES, Field.TARGET, Field.WEIGHT)
MULTIPLIERS = {
    Field.ALPHA: 0,
    Field.ALPHA_STAR: 0,
    Field.SECOND_ALPHA: 1,
    Field.SECOND_ALPHA_STAR: 1,
}
"""Which model each belongs to."""
BARRED = (Field.ALPHA, Field.SECOND_ALPHA)
"""These are followed by a bar. In a regression it lies between α and α*, and serves both."""

_FIELDS = {
    "id": Field.NUMBER,
    "class": Field.CLASS,
    "target": Field.TARGET,
    "weight": Field.WEIGHT,
    "cap": Field.CAP,
    "alpha": Field.ALPHA,
    "alpha*": Field.ALPHA_STAR,
    "alpha A": Field.ALPHA,
    "alpha* A": Field.ALPHA_STAR,
    "alpha B": Field.SECOND_ALPHA,
    "alpha* B": Field.SECOND_ALPHA_STAR,
    "y*f(x)": Field.MARGIN,
    "f(x)": Field.VALUE,
    "slack": Field.SLACK,
    "position": Field.POSITION,
    "support": Field.POSITION,
}


class Rows:
    """The training points of the part on show, or of the whole scene. Indices count these."""

    def __init__(self, frame: Frame, first: int = 0) -> None:
        """The columns of coordinates show the features from the `first` on."""
        self.frame, self.first, dataset = frame, first, frame.scene.dataset
        count = len(dataset.features)
        start = max(min(first, count - len(COORDINATES)), 0)
        self.features = dict(zip(COORDINATES, range(start, count), strict=False))
        """For each such column, its feature's position among those in use."""
        rows = frame.part.rows if frame.part else np.flatnonzero(dataset.is_training)
        self.solutions: list[DualSolution] = [frame.dual] if frame.dual else []
        """Of each model whose multipliers are listed."""
        self.table = AlphaTable(
            dataset, rows, dataset.X, frame.dual, frame.exact, has_classes(frame.scene)
        )
        self.comparison = comparison = _comparison_in(frame)
        if comparison:
            self.solutions = [part.solution for part in comparison.parts if part.solution]
            given = len(self.table.identity) + count + len(self.table.targets)
            self.table = replace(self.table, compared=tuple(comparison.columns()[given:]))
        self.ids = dataset.ids[rows]
        self.labels = dataset.target[rows] * self.table.has_classes
        self._texts: dict[int, list[str]] = {}

    @cached_property
    def columns(self) -> dict[Field, Column]:
        """Without a solution, those of the results have headings but no values."""
        table, frame = self.table, self.frame
        results = {} if frame.voting else table.results or table.headings
        named = (*table.identity, *table.targets, table.weight, *results.values())
        columns = {_FIELDS[each.name]: each for each in named if each.name in _FIELDS}
        columns |= {field: table.features[k] for field, k in self.features.items()}
        if frame.pair:  # whose two classes are shown as the signs y
            columns[Field.CLASS] = replace(columns[Field.CLASS], symbol=table.headings["y"].symbol)
        if frame.voting and frame.predictions is not None:
            names = tuple(map(table.dataset.class_title, range(len(table.dataset.classes))))
            predicted = frame.predictions[table.rows]
            columns[Field.POSITION] = Column("predicted", _("Predicted"), "", predicted, names)
        return columns

    def values(self, field: Field) -> Floats | Indices | None:
        column = self.columns.get(field)
        return column.values if column and len(column.values) else None

    def sort_key(self, field: Field) -> Floats | Indices:
        if (values := self.values(field)) is None:
            return np.zeros(len(self.ids))
        if field in BARRED:  # the support vectors of this model, and then those of any other
            model = MULTIPLIERS[field]
            shares, others = self.shares[model].round(_SORTED_DIGITS), self.shares.max(axis=0)
            key: Floats = np.where(self.solutions[model].sizes > 0, shares, others - 2)
            return key
        return values.round(_SORTED_DIGITS) if Field.MARGIN <= field <= Field.SLACK else values

    @cached_property
    def shares(self) -> Floats:
        """For each model, each multiplier as a share of the largest."""
        return np.array([each.shares for each in self.solutions] or [np.zeros(len(self.ids))])

    @cached_property
    def is_support(self) -> Mask:
        """In any of the models."""
        support: Mask = self.shares.max(axis=0) > 0
        return support

    @cached_property
    def bars(self) -> Floats:
        """The length of each bar, from 0 to 1. Short of its cap, α is left room to grow."""
        lengths = self.shares.copy()
        frames = self.frame, self.frame.second or self.frame
        for row, solution, frame in zip(lengths, self.solutions, frames, strict=False):
            largest = solution.sizes.argmax()
            of_cap = solution.sizes[largest] / (solution.problem.caps[largest] or 1)
            row *= min(max(of_cap, frame.growth / MOST_GROWTH), 1)
        return lengths

    def breaks_kkt(self, i: int) -> bool:
        return self.frame.iterate is not None and i in self.frame.iterate.violators

    def texts(self, i: int) -> list[str]:
        """One for each field."""
        if i not in self._texts:
            self._texts[i] = texts = [""] * len(Field)
            for field, column in self.columns.items():
                if len(column.values):
                    texts[field] = self._text(field, column, i)
                elif column.symbol:
                    texts[field] = "–"
        return self._texts[i]

    def _text(self, field: Field, column: Column, i: int) -> str:
        if field in self._formats:
            return self._formats[field](float(column.values[i]))
        if field in MULTIPLIERS:
            return self._multiplier(self.solutions[MULTIPLIERS[field]], column, i)
        if field == Field.CLASS:
            return self._class(i)
        return str(column.cell(i) if column.words else column.values[i])

    def _class(self, i: int) -> str:
        if not (pair := self.frame.pair):
            return self.table.dataset.class_title(self.labels[i])
        return "+1" if pair.problem.y[i] > 0 else numerals.MINUS + "1"

    def _multiplier(self, solution: DualSolution, column: Column, i: int) -> str:
        alpha, problem = column.cell(i), solution.problem
        assert not isinstance(alpha, str)
        forms = numerals.forms(alpha)
        if column.values[i] == problem.caps[i] > 0:
            if problem.weights is not None:
                forms = ["Cᵢ", forms[-1]]
            elif self.table.has_classes or self.table.targets:  # a one-class SVM's cap is plain 1
                forms = ["C", forms[-1]]
        # Where four multipliers share the width, each takes only its first form.
        return forms[0] if self.crowded else " = ".join(forms)

    @cached_property
    def crowded(self) -> bool:
        return len(self.columns.keys() & MULTIPLIERS.keys()) > 2

    @cached_property
    def _formats(self) -> dict[Field, Callable[[float], str]]:
        dataset, step = self.table.dataset, max(1, len(self.table.X) // _SAMPLE)
        formats = {k: _column_format(dataset.X[::step, j]) for k, j in self.features.items()}
        if self.table.targets:
            formats[Field.TARGET] = _column_format(self.table.targets[0].values[::step])
        return formats | {
            Field.WEIGHT: numerals.significant,
            Field.CAP: numerals.significant,
            Field.MARGIN: _margin,
            Field.VALUE: numerals.fixed,
            Field.SLACK: lambda slack: numerals.fixed(slack) if slack else "0",
        }


def _comparison_in(frame: Frame) -> Comparison | None:
    """Only two optima are compared."""
    comparison = None if frame.iterate else frame.comparison
    return comparison if comparison and all(part.solution for part in comparison.parts) else None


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
