"""From the primal to w and b, in general (as LaTeX) and with the scene's numbers (as markup)."""

from collections.abc import Callable
from dataclasses import dataclass

from svmgui.i18n import N_
from svmgui.teaching.context import Context
from svmgui.teaching.worked import Line, Worked


@dataclass(frozen=True)
class Step:
    title: str
    sentence: str
    hard: tuple[str, ...]
    soft: tuple[str, ...]
    """In these, PHI(i) stands for xᵢ or φ(xᵢ), KER(i,j) for their inner product, CAP(i) for C or
    the point's own Cᵢ, and PENALTY for the cost of all slacks."""
    numbers: Callable[[Worked], list[Line]]

    def general(self, context: Context) -> list[str]:
        linear = context.problem.kernel.linear
        weighted = context.problem.weights is not None
        formulas = list(self.hard if context.problem.hard else self.soft)
        for old, new in (
            ("PHI(i)", "x_i" if linear else r"\varphi(x_i)"),
            ("KER(i,j)", r"x_i \cdot x_j" if linear else "K(x_i, x_j)"),
            ("CAP(i)", "C_i" if weighted else "C"),
            ("CAP(j)", "C_j" if weighted else "C"),
            ("PENALTY", r"\sum_i C_i \xi_i" if weighted else r"C\, \sum_i \xi_i"),
        ):
            formulas = [formula.replace(old, new) for formula in formulas]
        return formulas

    def worked(self, context: Context) -> list[Line]:
        """The lines with this scene's numbers. Some steps raise NotApplicable if it is unsolved."""
        return self.numbers(Worked(context))


_NORM = r"\frac{1}{2}\|w\|^2"
_MARGIN = r"y_i\,(w \cdot PHI(i) + b)"
_BY_W = r"\frac{\partial L}{\partial w} = 0 \quad\Rightarrow\quad w = \sum_i \alpha_i y_i PHI(i)"
_BY_B = r"\frac{\partial L}{\partial b} = 0 \quad\Rightarrow\quad \sum_i \alpha_i y_i = 0"
_DUAL = (
    r"\max_\alpha\; \sum_i \alpha_i - \frac{1}{2} \sum_{i,j} \alpha_i \alpha_j y_i y_j\, KER(i,j)"
)
_PROGRAM = (
    r"\min_\alpha\; \frac{1}{2}\alpha^\top P \alpha + q^\top \alpha,"
    r"\qquad G\alpha \le h, \qquad A\alpha = b",
    r"P_{ij} = y_i y_j\, KER(i,j)",
)
_ANSWER = r"w = \sum_i \alpha_i y_i PHI(i), \qquad b = y_j - \sum_i \alpha_i y_i\, KER(i,j)"

STEPS = (
    Step(
        N_("The primal"),
        N_(
            "The margin is 2/‖w‖ wide, so the widest has the least ‖w‖. Each point must stay on "
            "its own side of it or, with a soft margin, pay C for each unit of slack ξ."
        ),
        (rf"\min_{{w,b}}\; {_NORM}", rf"{_MARGIN} \ge 1"),
        (
            rf"\min_{{w,b,\xi}}\; {_NORM} + PENALTY",
            rf"{_MARGIN} \ge 1 - \xi_i, \qquad \xi_i \ge 0",
        ),
        Worked.primal,
    ),
    Step(
        N_("The Lagrangian"),
        N_(
            "Each constraint joins the objective with a multiplier of its own, never negative: "
            "the price of breaking it."
        ),
        (rf"L = {_NORM} - \sum_i \alpha_i\,[{_MARGIN} - 1]", r"\alpha_i \ge 0"),
        (
            rf"L = {_NORM} + PENALTY - \sum_i \mu_i \xi_i",
            rf"\qquad - \sum_i \alpha_i\,[{_MARGIN} - 1 + \xi_i]",
            r"\alpha_i \ge 0, \qquad \mu_i \ge 0",
        ),
        Worked.lagrangian,
    ),
    Step(
        N_("Stationarity"),
        N_(
            "At the optimum L is flat in every primal variable. So w is a weighted sum of the "
            "points, and the two classes carry equal weight."
        ),
        (_BY_W, _BY_B),
        (
            _BY_W,
            _BY_B,
            r"\frac{\partial L}{\partial \xi_i} = 0 \quad\Rightarrow\quad "
            r"\alpha_i + \mu_i = CAP(i)",
        ),
        Worked.stationarity,
    ),
    Step(
        N_("The KKT conditions"),
        N_(
            "A constraint with room to spare has no price: in each product, one factor is 0. "
            "That is why only support vectors have α > 0."
        ),
        (r"\alpha_i \ge 0, \qquad y_i f(x_i) \ge 1", r"\alpha_i\,[y_i f(x_i) - 1] = 0"),
        (
            r"0 \le \alpha_i \le CAP(i), \qquad y_i f(x_i) \ge 1 - \xi_i, \qquad \xi_i \ge 0",
            r"\alpha_i\,[y_i f(x_i) - 1 + \xi_i] = 0, \qquad (CAP(i) - \alpha_i)\,\xi_i = 0",
        ),
        Worked.slackness,
    ),
    Step(
        N_("The dual"),
        N_(
            "Putting stationarity back into L leaves α alone. The points now appear only in "
            "inner products, which a kernel can replace."
        ),
        (_DUAL, r"\sum_i \alpha_i y_i = 0, \qquad \alpha_i \ge 0"),
        (_DUAL, r"\sum_i \alpha_i y_i = 0, \qquad 0 \le \alpha_i \le CAP(i)"),
        Worked.dual,
    ),
    Step(
        N_("The matrices for cvxopt"),
        N_(
            "cvxopt minimises, so the dual changes sign. Its b is the right side of Aα = b, "
            "not the intercept."
        ),
        _PROGRAM,
        _PROGRAM,
        Worked.matrices,
    ),
    Step(
        N_("w and b"),
        N_(
            "The optimal α gives w. Any point j that α holds exactly on the margin gives b; "
            "if there is none, b is the middle of an interval."
        ),
        (_ANSWER, r"\alpha_j > 0"),
        (_ANSWER, r"0 < \alpha_j < CAP(j)"),
        Worked.answer,
    ),
)
