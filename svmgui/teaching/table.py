"""The table of multipliers, for the window, the report and the exports alike."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, singledispatch
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmgui.core.arrays import Floats, Indices
from svmgui.dataset import Dataset
from svmgui.i18n import N_, _
from svmgui.models.c_svc import Solution
from svmgui.models.dual import DualSolution, Task
from svmgui.models.exact import Exact
from svmgui.models.fits import AnyPart, Fit
from svmgui.models.margins import Position
from svmgui.models.one_class import OneClassSolution, Side
from svmgui.models.svr import RegressionSolution, TubePosition
from svmgui.teaching.formulas import feature_symbols

POSITIONS = {
    Position.WRONG_SIDE: N_("wrong side"),
    Position.INSIDE: N_("inside"),
    Position.ON_MARGIN: N_("on the margin"),
    Position.OUTSIDE: N_("outside"),
}
TUBE_POSITIONS = {
    TubePosition.BELOW: N_("below the tube"),
    TubePosition.ON_EDGE: N_("on the edge"),
    TubePosition.INSIDE: N_("in the tube"),
    TubePosition.ABOVE: N_("above the tube"),
}
SIDES = {
    Side.OUTLIER: N_("outlier"),
    Side.ON_BOUNDARY: N_("on the boundary"),
    Side.INSIDE: N_("enclosed"),
}

# The name, title and symbol of each column that a solution fills.
_ALPHA = ("alpha", N_("Multiplier α"), "α_i")
_PLACE = (("slack", N_("Slack ξ"), "ξ_i"), ("position", N_("Position"), ""))
_HEADINGS = {
    Task.CLASSIFICATION: (
        ("y", N_("Label"), "y_i"),
        _ALPHA,
        ("y*f(x)", N_("y·f(x), which is 1 on the margin"), "y_i f(𝐱_i)"),
        *_PLACE,
    ),
    Task.REGRESSION: (
        _ALPHA,
        ("alpha*", N_("Multiplier α*"), "α_i^*"),
        ("f(x)", N_("The prediction f(x)"), "f(𝐱_i)"),
        *_PLACE,
    ),
    Task.OUTLIER_DETECTION: (
        _ALPHA,
        ("f(x)", N_("f(x), which is 0 on the boundary"), "f(𝐱_i)"),
        *_PLACE,
    ),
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
    solution: DualSolution | None = None
    exact: Exact | None = None
    has_classes: bool = True
    compared: tuple[Column, ...] = ()
    """The multipliers of two models, which then take the place of the results."""

    @classmethod
    def of(cls, fit: Fit, part: AnyPart, X: Floats | None = None) -> "AlphaTable":
        """By default in the model's coordinates, in which the numbers can be checked."""
        shown, has_classes = fit.X if X is None else X, fit.model.svm.task is Task.CLASSIFICATION
        return cls(fit.dataset, part.rows, shown, part.solution, part.exact, has_classes)

    @cached_property
    def identity(self) -> list[Column]:
        """The point's number, and any class."""
        numbers = Column("id", _("Point"), "i", self.dataset.ids[self.rows])
        if not self.has_classes:
            return [numbers]
        order = self.dataset.class_order
        ranks = np.argsort(order)[self.dataset.target[self.rows]]
        names = tuple(self.dataset.classes[label] for label in order)
        return [numbers, Column("class", _("Class"), "", ranks, names)]

    @cached_property
    def features(self) -> list[Column]:
        names = self.dataset.features
        columns = zip(names, feature_symbols(names), self.X[self.rows].T, strict=True)
        return [Column(name, name, symbol, values) for name, symbol, values in columns]

    @cached_property
    def targets(self) -> list[Column]:
        """One column in a regression, and otherwise none."""
        if (k := self.dataset.response) is None:
            return []
        return [Column("target", self.dataset.columns[k].name, "t_i", self.dataset.t[self.rows])]

    @cached_property
    def weight(self) -> Column:
        return Column("weight", _("Weight"), "", self.dataset.weight[self.rows])

    @cached_property
    def headings(self) -> dict[str, Column]:
        """The columns of results as they are without a solution: empty."""
        task = Task.CLASSIFICATION
        if not self.has_classes:
            task = Task.OUTLIER_DETECTION if self.dataset.response is None else Task.REGRESSION
        return {
            name: Column(name, _(title), symbol, np.empty(0))
            for name, title, symbol in _HEADINGS[task]
        }

    @cached_property
    def results(self) -> dict[str, Column]:
        """By name. The caps are listed only where they are not all C."""
        if self.compared or (solution := self.solution) is None:
            return {column.name: column for column in self.compared}
        problem, contents = solution.problem, _contents(solution, self.exact)
        columns = [replace(column, **contents[name]) for name, column in self.headings.items()]
        if problem.weights is not None and not problem.hard:
            caps = Column("cap", _("The cap: C times the weights"), "C_i", problem.caps)
            columns.insert([column.name for column in columns].index("alpha"), caps)
        return {column.name: column for column in columns}

    @property
    def columns(self) -> list[Column]:
        weights = [self.weight] if self.dataset.is_weighted else []
        return [*self.identity, *self.features, *self.targets, *weights, *self.results.values()]


_Contents = dict[str, dict[str, Any]]
"""For each column of results, the fields of `Column` that a solution gives."""


@singledispatch
def _contents(solution: DualSolution, exact: Exact | None) -> _Contents:
    raise NotImplementedError(f"no table is known for a {type(solution).__name__}")


@_contents.register
def _of_classifier(solution: Solution, exact: Exact | None) -> _Contents:
    own = {"y": {"values": solution.problem.y}, "y*f(x)": {"values": solution.margins}}
    return _common(solution, exact, POSITIONS) | own


@_contents.register
def _of_regression(solution: RegressionSolution, exact: Exact | None) -> _Contents:
    starred = {"values": solution.alpha_star, "exact": exact.alpha_star if exact else ()}
    own: _Contents = {"alpha*": starred, "f(x)": {"values": solution.values}}
    return _common(solution, exact, TUBE_POSITIONS) | own


@_contents.register
def _of_one_class(solution: OneClassSolution, exact: Exact | None) -> _Contents:
    return _common(solution, exact, SIDES) | {"f(x)": {"values": solution.values}}


def _common(
    solution: Solution | RegressionSolution | OneClassSolution,
    exact: Exact | None,
    positions: dict[Any, str],
) -> _Contents:
    return {
        "alpha": {"values": solution.alpha, "exact": exact.alpha if exact else ()},
        "slack": {"values": solution.slack},
        "position": {"values": solution.positions, "words": tuple(map(_, positions.values()))},
    }
