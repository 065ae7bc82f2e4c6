"""The interface, and whatever is the same for every model."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import ClassVar, NamedTuple, TypeVar

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.i18n import N_, _
from svmgui.models.dual import DualProblem, DualSolution
from svmgui.models.exact import w_and_b
from svmgui.models.fits import Fit, Part
from svmgui.models.nu import NuBounds
from svmgui.numerals import significant
from svmgui.teaching import explanations
from svmgui.teaching.context import PartContext
from svmgui.teaching.derivation import Step
from svmgui.teaching.explanations import Explanation
from svmgui.teaching.fixes import Fix, fixes_for
from svmgui.teaching.formulas import decision_formula, feature_symbols
from svmgui.teaching.table import AlphaTable

_Problem = TypeVar("_Problem", bound=DualProblem, covariant=True)
_Solution = TypeVar("_Solution", bound=DualSolution, covariant=True)


class Level(NamedTuple):
    """A line to draw: where f has this value or, in a regression, where t − f(x) has it."""

    value: float
    symbol: str
    meaning: str


class Figure(NamedTuple):
    """A number to show beside the picture."""

    name: str
    title: str
    symbol: str
    """In the `markup`, or empty."""
    value: float | Fraction | tuple[float | Fraction, ...]


class KKTLine(NamedTuple):
    name: str
    formula: str
    residual: float | None
    """None for a condition that holds by definition."""
    holds: bool


class Tool(Enum):
    """The views and exercises that only some models have."""

    GEOMETRY = auto()
    """Half-planes, hulls and the path of α with C."""
    LIFTING = auto()
    SOLVER_TRACE = auto()
    CHECKING = auto()
    GUESSING = auto()
    CLASS_METRICS = auto()
    """The confusion matrix, and the ROC and precision–recall curves."""
    CLASSES = auto()
    """Placing, renaming and weighting them."""
    PREDICTED_AGAINST_TRUE = auto()
    TUNING = auto()
    BASELINES = auto()
    """The perceptron, logistic regression, the losses and the leave-one-out error."""


NEEDS_TARGETS = {Tool.PREDICTED_AGAINST_TRUE: N_("Only a regression predicts a number.")}
NEEDS_CLASSES = dict.fromkeys(
    set(Tool) - {Tool.PREDICTED_AGAINST_TRUE, Tool.TUNING},
    N_("This is about the margin between two classes. Choose the C-SVM or the ν-SVM to see it."),
)


@dataclass(frozen=True, eq=False)
class Presentation(PartContext[_Problem, _Solution], ABC):
    """One part of a fit. Whatever needs a solution raises NotApplicable if none can be shown."""

    fit: Fit
    part: Part[_Problem, _Solution]
    selection: frozenset[int] = frozenset()
    hidden: bool = False

    steps: ClassVar[tuple[Step, ...]]
    """The derivation. Give this presentation to a step's `general` and `worked`."""
    coefficient: ClassVar[str]
    """The markup for βᵢ in f."""
    misfit_title: ClassVar[str]
    """What the fit's `misfits` are called."""
    plots_target: ClassVar[bool] = False
    """Whether a point's last coordinate is its target, so that f is a curve among the points."""
    _unavailable: ClassVar[Mapping[Tool, str]]

    @classmethod
    def unavailable_reason(cls, tool: Tool) -> str | None:
        return _(cls._unavailable.get(tool, "")) or None

    # The picture

    @property
    @abstractmethod
    def levels(self) -> list[Level]:
        """In rising order. The one whose value is 0 is the boundary, or the curve itself."""

    def table(self, X: Floats | None = None) -> AlphaTable:
        """With the coordinates X, by default the model's. It has no results if none are shown."""
        table = AlphaTable.of(self.fit, self.part, X)
        if self.hidden:
            return AlphaTable(table.dataset, table.rows, table.X, has_classes=table.has_classes)
        return table

    # Numbers and formulas

    @property
    def formula(self) -> str:
        symbols = feature_symbols(self.fit.dataset.features)
        return decision_formula(self.solution, self.part.exact, symbols, self.coefficient)

    @property
    def figures(self) -> list[Figure]:
        solution = self.solution
        w, b = w_and_b(solution, self.part.exact)
        return [
            *([Figure("w", "w", "𝐰", tuple(w))] if w else []),
            Figure("b", "b", "b", b),
            *self._own_figures(),
            Figure("primal", _("Primal"), "", solution.primal_objective),
            Figure("dual", _("Dual"), "", solution.dual_objective),
            Figure("support", _("Support vectors"), "", len(solution.support)),
        ]

    @abstractmethod
    def _own_figures(self) -> list[Figure]: ...

    @property
    @abstractmethod
    def conditions(self) -> dict[str, str]:
        """The markup of each KKT condition, by name. It needs no solution."""

    @property
    def kkt(self) -> list[KKTLine]:
        residuals, lines = self._residuals(), []
        for name, formula in self.conditions.items():
            residual, limit = residuals.get(name), self.solution.tolerance
            if name in ("box", "balance"):  # these are relative to α, and not in units of f
                limit /= self.solution.dual.qp.unit
            lines.append(KKTLine(name, formula, residual, (residual or 0) <= limit))
        return lines

    def _residuals(self) -> dict[str, float]:
        dual = self.solution.dual
        outward = np.where(dual.excess > 0, dual.qp.upper, dual.qp.lower)
        short_of_cap = (outward != 0) & (dual.beta != outward)
        return {
            "box": dual.box_residual,
            "balance": dual.sum_residual,
            "support": float(np.max(-np.sign(dual.beta) * dual.excess, initial=0)) + 0.0,
            "cap": float(np.abs(dual.excess[short_of_cap]).max(initial=0)),
        }

    @property
    def _phi(self) -> str:
        return "𝐱_i" if self.problem.kernel.linear else "φ(𝐱_i)"

    # Sentences

    def of_point(self, row: int) -> Explanation:
        """Why the point in this row of the problem has its α."""
        number = int(self.ids[row])
        if self.solution.problem.caps[row] == 0:
            return explanations.of_weightless(number)
        return explanations.filled_in(self._of_point(row), self.solution, row, number)

    @abstractmethod
    def _of_point(self, row: int) -> Explanation:
        """With fields for the point's number `i`, its `alpha` and its `slack`."""

    def of_whole(self) -> Explanation:
        """What to say when no point is selected, or why there is no solution."""
        if self.part.solution is None:
            return explanations.of_failure(self.fit, self.part)
        return explanations.joined(self.remarks() or [self._of_usual()])

    @abstractmethod
    def _of_usual(self) -> Explanation: ...

    def remarks(self) -> list[Explanation]:
        """The ways in which this optimum is not the usual, single one."""
        return explanations.of_ties(self.solution)

    def fixes(self) -> list[Fix]:
        return [] if self.part.solution else fixes_for(self.fit, self.part)

    @property
    def witnesses(self) -> Sequence[int]:
        """The ids of the points that prove that there is no solution."""
        return [int(self.ids[row]) for row in getattr(self.part.outcome, "witness", ())]


def nu_figures(nu: float, bounds: NuBounds, errors_title: str) -> list[Figure]:
    """ν between the two shares."""
    return [
        Figure("error_share", errors_title, "", bounds.margin_errors),
        Figure("nu", "ν", "ν", nu),
        Figure("support_share", _("Share of support vectors"), "", bounds.support_vectors),
    ]


def between(sentence: str, nu: float, bounds: NuBounds) -> str:
    errors, support = (significant(share, 3) for share in bounds)
    return sentence.format(nu=significant(nu), errors=errors, support=support)
