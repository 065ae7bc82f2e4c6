"""The table of multipliers, for the window, the report and the exports alike."""

from collections.abc import Mapping
from dataclasses import dataclass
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

    @classmethod
    def of(cls, fit: Fit, part: AnyPart, X: Floats | None = None) -> "AlphaTable":
        """By default in the model's coordinates, in which the numbers can be checked."""
        shown, has_classes = fit.X if X is None else X, fit.model.svm.task is Task.CLASSIFICATION
        return cls(fit.dataset, part.rows, shown, part.solution, part.exact, has_classes)

    @cached_property
    def identity(self) -> list[Column]:
        """The point's number, and any class."""
        numbers, order = (
            Column("id", _("Point"), "i", self.dataset.ids[self.rows]),
            self.dataset.class_order,
        )
        if not self.has_classes:
            return [numbers]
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
    def results(self) -> dict[str, Column]:
        """By name. The caps are listed only where they are not all C."""
        if (solution := self.solution) is None:
            return {}
        problem, columns = solution.problem, _results(solution, self.exact)
        if problem.weights is not None and not problem.hard:
            caps = Column("cap", _("The cap: C times the weights"), "C_i", problem.caps)
            columns.insert([column.name for column in columns].index("alpha"), caps)
        return {column.name: column for column in columns}

    @property
    def columns(self) -> list[Column]:
        weights = [self.weight] if self.dataset.is_weighted else []
        return [*self.identity, *self.features, *self.targets, *weights, *self.results.values()]


@singledispatch
def _results(solution: DualSolution, exact: Exact | None) -> list[Column]:
    raise NotImplementedError(f"no table is known for a {type(solution).__name__}")


@_results.register
def _of_classifier(solution: Solution, exact: Exact | None) -> list[Column]:
    return [
        Column("y", _("Label"), "y_i", solution.problem.y),
        _alpha(solution.alpha, exact),
        Column("y*f(x)", _("y·f(x), which is 1 on the margin"), "y_i f(x_i)", solution.margins),
        *_places(solution, solution.positions, POSITIONS),
    ]


@_results.register
def _of_regression(solution: RegressionSolution, exact: Exact | None) -> list[Column]:
    starred = exact.alpha_star if exact else ()
    return [
        _alpha(solution.alpha, exact),
        Column("alpha*", _("Multiplier α*"), "α_i^*", solution.alpha_star, exact=starred),
        Column("f(x)", _("The prediction f(x)"), "f(x_i)", solution.values),
        *_places(solution, solution.positions, TUBE_POSITIONS),
    ]


@_results.register
def _of_one_class(solution: OneClassSolution, exact: Exact | None) -> list[Column]:
    return [
        _alpha(solution.alpha, exact),
        Column("f(x)", _("f(x), which is 0 on the boundary"), "f(x_i)", solution.values),
        *_places(solution, solution.positions, SIDES),
    ]


def _alpha(alpha: Floats, exact: Exact | None) -> Column:
    return Column("alpha", _("Multiplier α"), "α_i", alpha, exact=exact.alpha if exact else ())


def _places(solution: DualSolution, positions: Indices, words: Mapping[Any, str]) -> list[Column]:
    return [
        Column("slack", _("Slack ξ"), "ξ_i", solution.slack),
        Column("position", _("Position"), "", positions, tuple(map(_, words.values()))),
    ]
