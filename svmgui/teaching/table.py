"""The table of multipliers, for the window, the report and the exports alike."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmgui.core.arrays import Floats, Indices
from svmgui.dataset import Dataset
from svmgui.i18n import N_, _
from svmgui.models.c_svc import Solution
from svmgui.models.exact import Exact
from svmgui.models.margins import Position
from svmgui.models.one_vs_one import Classifier, Pair
from svmgui.teaching.formulas import feature_symbols

POSITIONS = {
    Position.WRONG_SIDE: N_("wrong side"),
    Position.INSIDE: N_("inside"),
    Position.ON_MARGIN: N_("on the margin"),
    Position.OUTSIDE: N_("outside"),
}


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    """Its heading in a CSV file, which is the same in every language."""
    title: str
    """In words."""
    symbol: str
    """In the markup of `formulas`, or empty."""
    values: NDArray[Any]
    """Numbers, by which the column is also sorted."""
    words: tuple[str, ...] = ()
    """What each value stands for, if the values are codes."""
    exact: tuple[Fraction, ...] = ()

    def cell(self, i: int) -> str | float | Fraction:
        """A word, a proved fraction, or a number."""
        if self.words:
            return self.words[int(self.values[i])]
        return self.exact[i] if self.exact else float(self.values[i])


@dataclass(frozen=True, eq=False)
class AlphaTable:
    """A line for each of the dataset's `rows`, which are those of any `solution`."""

    dataset: Dataset
    rows: Indices
    X: Floats
    """The coordinates to show for all of the dataset: the user's, or the model's."""
    solution: Solution | None = None
    exact: Exact | None = None

    @classmethod
    def of(cls, classifier: Classifier, pair: Pair) -> "AlphaTable":
        """In the model's coordinates, in which the numbers can be checked."""
        return cls(classifier.dataset, pair.rows, classifier.X, pair.solution, pair.exact)

    @cached_property
    def identity(self) -> list[Column]:
        ids, order = self.dataset.ids[self.rows], self.dataset.class_order
        ranks = np.argsort(order)[self.dataset.target[self.rows]]
        names = tuple(self.dataset.classes[label] for label in order)
        return [Column("id", _("Point"), "i", ids), Column("class", _("Class"), "", ranks, names)]

    @cached_property
    def features(self) -> list[Column]:
        names = self.dataset.features
        columns = zip(names, feature_symbols(names), self.X[self.rows].T, strict=True)
        return [Column(name, name, symbol, values) for name, symbol, values in columns]

    @cached_property
    def weight(self) -> Column:
        return Column("weight", _("Weight"), "", self.dataset.weight[self.rows])

    @cached_property
    def results(self) -> dict[str, Column]:
        """By name. The caps are listed only where they are not all C."""
        if (solution := self.solution) is None:
            return {}
        problem, fractions = solution.problem, self.exact.alpha if self.exact else ()
        positions = tuple(_(POSITIONS[position]) for position in Position)
        columns = [
            Column("y", _("Label"), "y_i", problem.y),
            Column("alpha", _("Multiplier α"), "α_i", solution.alpha, exact=fractions),
            Column("y*f(x)", _("y·f(x), which is 1 on the margin"), "y_i f(x_i)", solution.margins),
            Column("slack", _("Slack ξ"), "ξ_i", solution.slack),
            Column("position", _("Position"), "", solution.positions, positions),
        ]
        if problem.weights is not None and not problem.hard:
            columns.insert(1, Column("cap", _("The cap: C times the weights"), "C_i", problem.caps))
        return {column.name: column for column in columns}

    @property
    def columns(self) -> list[Column]:
        weights = [self.weight] if self.dataset.is_weighted else []
        return [*self.identity, *self.features, *weights, *self.results.values()]
