"""The ν-SVM. Until the last step, α is its own, between 0 and 1, and not yet divided by ρ."""

from fractions import Fraction
from typing import cast

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.i18n import N_
from svmgui.models.nu_svc import NuProblem
from svmgui.numerals import MINUS, significant
from svmgui.teaching.derivation import BY_B, BY_W, MARGIN, NORM, PROGRAM, flat_in, soft_steps
from svmgui.teaching.formulas import subject_to
from svmgui.teaching.markup import Line
from svmgui.teaching.worked import Worked
from svmgui.teaching.worked_example import exactly


class WorkedNu(Worked):
    level = "ρ"

    @property
    def C(self) -> float:
        return 1.0

    @property
    def caps(self) -> Floats:
        return self.problem.counts

    def stationarity(self) -> list[Line]:
        return [*super().stationarity(), self._sum_line()]

    def dual(self) -> list[Line]:
        quadratic = self._quadratic(self.problem.y, "α")
        box = self._for_each_cap("0 ≤ α_{i} ≤ {cap}")
        return [f"min  {quadratic}", subject_to(self._balance()), self._sum_line(), *box]

    def matrices(self) -> list[Line]:
        y = self.problem.y
        return self._program(y, 0.0, [(y, 0.0), (np.ones(len(y)), self._nu_n())])

    def answer(self) -> list[Line]:
        rho = self._rho()
        return [
            self._multipliers("α", self._own_alpha),
            f"ρ = {exactly(rho)},    C = 1 / ρ = {exactly(1 / rho)},    α ← α / ρ",
            *super().answer(),
        ]

    def _objective(self) -> str:
        return f"{self._norm()} {MINUS} {significant(self._nu_n())} ρ + {self._penalty()}"

    def _nu_n(self) -> float:
        return cast(NuProblem, self.problem).nu * float(self.caps.sum())

    def _sum_line(self) -> str:
        return f"{self._total()} = {significant(self._nu_n())}"

    def _rho(self) -> float | Fraction:
        C, exact = self.context.solution.problem.C, self.context.part.exact
        return 1 / (exact.C if exact and exact.C else C)

    def _own_alpha(self, i: int) -> str:
        exact = self.context.part.exact
        return exactly(self._rho() * (exact.alpha[i] if exact else self.context.solution.alpha[i]))


STEPS = soft_steps(
    WorkedNu,
    (
        N_(
            "The margin now lies at y·f = ρ, and ρ is a variable too. Widening it earns νn, and "
            "each unit of slack costs 1. No C is needed."
        ),
        (
            rf"\min_{{𝐰,b,\xi,\rho}}\; {NORM} - \nu n \rho + COUNTED \xi_i",
            rf"SUBJECT_TO {MARGIN} \ge \rho - \xi_i, \qquad \xi_i \ge 0 FOR_ALL",
        ),
        WorkedNu.primal,
    ),
    (
        N_(
            "Each constraint joins the objective with a multiplier of its own, never negative: "
            "the price of breaking it."
        ),
        (
            rf"L = {NORM} - \nu n \rho + COUNTED \xi_i - \sum_i \mu_i \xi_i",
            rf"\qquad - \sum_i \alpha_i\,[{MARGIN} - \rho + \xi_i]",
            r"\alpha_i \ge 0, \qquad \mu_i \ge 0 FOR_ALL",
        ),
        WorkedNu.lagrangian,
    ),
    (
        N_("At the optimum L is flat in ρ as well, so the multipliers add up to νn."),
        (
            BY_W,
            BY_B,
            flat_in(r"\xi_i", r"\alpha_i + \mu_i = WEIGHT(i) FOR_ALL"),
            flat_in(r"\rho", r"\sum_i \alpha_i = \nu n"),
        ),
        WorkedNu.stationarity,
    ),
    (
        N_(
            "A point with slack has α = 1, so at most νn points have any. No α passes 1, so at "
            "least νn points are support vectors."
        ),
        (
            r"0 \le \alpha_i \le WEIGHT(i), \qquad y_i f(𝐱_i) \ge \rho - \xi_i,"
            r"\qquad \xi_i \ge 0,",
            r"\alpha_i\,[y_i f(𝐱_i) - \rho + \xi_i] = 0,"
            r"\qquad (WEIGHT(i) - \alpha_i)\,\xi_i = 0 FOR_ALL",
        ),
        WorkedNu.slackness,
    ),
    (
        N_("The sum of α is now fixed, so only the quadratic term is left to minimise."),
        (
            r"\min_\alpha\; \frac{1}{2} \sum_{i,j} \alpha_i \alpha_j y_i y_j\, KER(i,j)",
            r"SUBJECT_TO \sum_i \alpha_i y_i = 0, \qquad \sum_i \alpha_i = \nu n,"
            r"\qquad 0 \le \alpha_i \le WEIGHT(i) FOR_ALL",
        ),
        WorkedNu.dual,
    ),
    (N_("There are two equations, so A has two rows. q is 0."), PROGRAM, WorkedNu.matrices),
    (
        N_(
            "A free support vector of each class gives b and ρ. Dividing α, w and b by ρ gives "
            "the C-SVM with C = 1/ρ. The table shows those numbers, as libsvm does."
        ),
        (
            r"y_j\,(𝐰 \cdot PHI(j) + b) = \rho \quad WHERE 0 < \alpha_j < WEIGHT(j)",
            r"\alpha \leftarrow \alpha / \rho, \qquad 𝐰 \leftarrow 𝐰 / \rho,"
            r"\qquad b \leftarrow b / \rho",
        ),
        WorkedNu.answer,
    ),
)
