"""The C-SVM from the primal to w and b, in general (LaTeX) and with a scene's numbers (markup)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from svmgui.i18n import N_, _
from svmgui.teaching.context import PartContext
from svmgui.teaching.markup import VECTORS, Line
from svmgui.teaching.worked import Worked
from svmgui.teaching.worked_example import WorkedExample


@dataclass(frozen=True)
class Step:
    title: str
    sentence: str
    hard: tuple[str, ...]
    soft: tuple[str, ...]
    """In these, PHI(i) stands for xᵢ or φ(xᵢ), KER(i,j) for their inner product, CAP(i) for C or
    the point's own Cᵢ, WEIGHT(i) for 1 or its weight, PRICED for Σᵢ CAP(i), and COUNTED for
    Σᵢ WEIGHT(i). SUBJECT_TO, FOR_ALL and WHERE stand for those words."""
    numbers: Callable[[Any], list[Line]]
    example: type[WorkedExample[Any, Any]] = Worked
    """The class of which `numbers` is a method."""

    def general(self, context: PartContext[Any, Any]) -> list[str]:
        linear = context.problem.kernel.linear
        weighted = context.problem.weights is not None
        formulas = list(self.hard if context.problem.hard else self.soft)
        for old, new in (
            ("PHI(i)", "𝐱_i" if linear else r"\varphi(𝐱_i)"),
            ("PHI(j)", "𝐱_j" if linear else r"\varphi(𝐱_j)"),
            ("PHI(x)", "𝐱" if linear else r"\varphi(𝐱)"),
            ("KER(i,j)", r"𝐱_i \cdot 𝐱_j" if linear else "K(𝐱_i, 𝐱_j)"),
            ("CAP(i)", "C_i" if weighted else "C"),
            ("CAP(j)", "C_j" if weighted else "C"),
            ("WEIGHT(i)", "C_i" if weighted else "1"),
            ("WEIGHT(j)", "C_j" if weighted else "1"),
            ("PRICED", r"\sum_i C_i" if weighted else r"C\, \sum_i"),
            ("COUNTED", r"\sum_i C_i" if weighted else r"\sum_i"),
            ("SUBJECT_TO", rf"\text{{{_('subject to')}}}\quad"),
            ("FOR_ALL", rf"\quad\text{{{_('for all')}}}\; i"),
            ("WHERE", rf"\text{{{_('where')}}}\quad"),
            *VECTORS.items(),
        ):
            formulas = [formula.replace(old, new) for formula in formulas]
        return formulas

    def worked(self, context: PartContext[Any, Any]) -> list[Line]:
        """The lines with this scene's numbers. Some steps raise NotApplicable if it is unsolved."""
        return self.numbers(self.example(context))


def soft_steps(
    example: type[WorkedExample[Any, Any]],
    *steps: tuple[str, tuple[str, ...], Callable[[Any], list[Line]]],
) -> tuple[Step, ...]:
    """Another model's derivation: a sentence, formulas and numbers for each of the same titles."""
    return tuple(
        Step(usual.title, sentence, formulas, formulas, numbers, example)
        for usual, (sentence, formulas, numbers) in zip(STEPS, steps, strict=True)
    )


def flat_in(variable: str, consequence: str) -> str:
    """What follows from ∂L/∂variable = 0."""
    return rf"\frac{{\partial L}}{{\partial {variable}}} = 0 \quad\Rightarrow\quad {consequence}"


NORM = r"\frac{1}{2}\|𝐰\|^2"
MARGIN = r"y_i\,(𝐰 \cdot PHI(i) + b)"
BY_W = flat_in("𝐰", r"𝐰 = \sum_i \alpha_i y_i PHI(i)")
BY_B = flat_in("b", r"\sum_i \alpha_i y_i = 0")
_DUAL = (
    r"\max_\alpha\; \sum_i \alpha_i - \frac{1}{2} \sum_{i,j} \alpha_i \alpha_j y_i y_j\, KER(i,j)"
)
PROGRAM = (
    r"\min_\alpha\; \frac{1}{2}\alpha^\top P \alpha + q^\top \alpha",
    r"SUBJECT_TO G\alpha \le h, \qquad A\alpha = d",
    r"P_{ij} = y_i y_j\, KER(i,j)",
)
_ANSWER = r"𝐰 = \sum_i \alpha_i y_i PHI(i), \qquad b = y_j - \sum_i \alpha_i y_i\, KER(i,j)"

STEPS: tuple[Step, ...] = (
    Step(
        N_("The primal"),
        N_(
            "The margin is 2/‖w‖ wide (with a kernel, in feature space), so the widest has the "
            "least ‖w‖. Each point must stay on its own side of it or, with a soft margin, pay C "
            "for each unit of slack ξ."
        ),
        (rf"\min_{{𝐰,b}}\; {NORM}", rf"SUBJECT_TO {MARGIN} \ge 1 FOR_ALL"),
        (
            rf"\min_{{𝐰,b,\xi}}\; {NORM} + PRICED \xi_i",
            rf"SUBJECT_TO {MARGIN} \ge 1 - \xi_i, \qquad \xi_i \ge 0 FOR_ALL",
        ),
        Worked.primal,
    ),
    Step(
        N_("The Lagrangian"),
        N_(
            "Each constraint joins the objective with a multiplier of its own, never negative: "
            "the price of breaking it."
        ),
        (rf"L = {NORM} - \sum_i \alpha_i\,[{MARGIN} - 1]", r"\alpha_i \ge 0 FOR_ALL"),
        (
            rf"L = {NORM} + PRICED \xi_i - \sum_i \mu_i \xi_i",
            rf"\qquad - \sum_i \alpha_i\,[{MARGIN} - 1 + \xi_i]",
            r"\alpha_i \ge 0, \qquad \mu_i \ge 0 FOR_ALL",
        ),
        Worked.lagrangian,
    ),
    Step(
        N_("Stationarity"),
        N_(
            "At the optimum L is flat in every primal variable. So w is a weighted sum of the "
            "points, and the two classes carry equal weight."
        ),
        (BY_W, BY_B),
        (
            BY_W,
            BY_B,
            flat_in(r"\xi_i", r"\alpha_i + \mu_i = CAP(i) FOR_ALL"),
        ),
        Worked.stationarity,
    ),
    Step(
        N_("The KKT conditions"),
        N_(
            "A constraint with room to spare has no price: in each product, one factor is 0. "
            "That is why only support vectors have α > 0."
        ),
        (
            r"\alpha_i \ge 0, \qquad y_i f(𝐱_i) \ge 1,",
            r"\alpha_i\,[y_i f(𝐱_i) - 1] = 0 FOR_ALL",
            r"\alpha_i > 0 \quad\Rightarrow\quad y_i f(𝐱_i) = 1",
        ),
        (
            r"0 \le \alpha_i \le CAP(i), \qquad y_i f(𝐱_i) \ge 1 - \xi_i, \qquad \xi_i \ge 0,",
            r"\alpha_i\,[y_i f(𝐱_i) - 1 + \xi_i] = 0,"
            r"\qquad (CAP(i) - \alpha_i)\,\xi_i = 0 FOR_ALL",
        ),
        Worked.slackness,
    ),
    Step(
        N_("The dual"),
        N_(
            "Putting stationarity back into L leaves α alone. The points now appear only in "
            "inner products, which a kernel can replace."
        ),
        (_DUAL, r"SUBJECT_TO \sum_i \alpha_i y_i = 0, \qquad \alpha_i \ge 0 FOR_ALL"),
        (_DUAL, r"SUBJECT_TO \sum_i \alpha_i y_i = 0, \qquad 0 \le \alpha_i \le CAP(i) FOR_ALL"),
        Worked.dual,
    ),
    Step(
        N_("The matrices for cvxopt"),
        N_(
            "cvxopt minimises, so the dual changes sign. Its argument named b is our d, the "
            "right side of Aα = d, and not the intercept."
        ),
        PROGRAM,
        PROGRAM,
        Worked.matrices,
    ),
    Step(
        N_("w and b"),
        N_(
            "The optimal α gives w. Any point j that α holds exactly on the margin gives b; "
            "if there is none, b is the middle of an interval."
        ),
        (_ANSWER, r"WHERE \alpha_j > 0"),
        (_ANSWER, r"WHERE 0 < \alpha_j < CAP(j)"),
        Worked.answer,
    ),
)
