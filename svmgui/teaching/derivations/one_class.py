"""The one-class SVM, with b = −ρ so that f = w·φ(x) + b as for every other model."""

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.i18n import N_
from svmgui.models.one_class import OneClassProblem, OneClassSolution
from svmgui.numerals import MINUS, significant
from svmgui.teaching.derivation import NORM, PROGRAM, flat_in, soft_steps
from svmgui.teaching.formulas import signed_sum, subject_to
from svmgui.teaching.markup import Line
from svmgui.teaching.worked_example import WorkedExample, exactly


class WorkedOneClass(WorkedExample[OneClassProblem, OneClassSolution]):
    def primal(self) -> list[Line]:
        lines = [f"{signed_sum(self._w_dot(i))} ≥ ρ {MINUS} {self._of('ξ', i)}" for i in self.rows]
        return ["min  " + self._objective(), *self._constraints(lines)]

    def lagrangian(self) -> list[Line]:
        rooms = [self._priced(i, self._room(i)) for i in self.rows]
        return self._lagrangian(self._objective(), rooms)

    def stationarity(self) -> list[Line]:
        caps = self._for_each_cap("α_{i} + μ_{i} = {cap}")
        return [*self._w_lines(self._ones, "α"), self._sum_line(), *caps]

    def slackness(self) -> list[Line]:
        return self._listed([self._products(i, self._room(i)) for i in self.rows])

    def dual(self) -> list[Line]:
        box = self._for_each_cap("0 ≤ α_{i} ≤ {cap}")
        return ["min  " + self._quadratic(self._ones, "α"), subject_to(self._sum_line()), *box]

    def matrices(self) -> list[Line]:
        return self._program(self._ones, 0.0, [(self._ones, self._nu_n)])

    def answer(self) -> list[Line]:
        line = self._b_interval()
        if (j := self._freest()) is not None:
            line = f"ρ = 𝐰·{self._phi(j)} = {exactly(-self._b())},    b = {exactly(self._b())}"
        return [self._multipliers("α", self._alpha), self._w_answer(), line]

    @property
    def _ones(self) -> Floats:
        return np.ones(len(self.caps))

    @property
    def _nu_n(self) -> float:
        return self.problem.nu * float(self.caps.sum())

    def _objective(self) -> str:
        return f"{self._norm()} {MINUS} {significant(self._nu_n)} ρ + {self._penalty()}"

    def _room(self, i: int) -> str:
        return signed_sum([*self._w_dot(i), (-1, "ρ")])

    def _sum_line(self) -> str:
        return f"{self._total()} = {significant(self._nu_n)}"


STEPS = soft_steps(
    WorkedOneClass,
    (
        N_(
            "There are no labels, so the origin of the feature space stands for all that is "
            "unusual. The points are parted from it by the widest margin, ρ/‖w‖."
        ),
        (
            rf"\min_{{𝐰,\xi,\rho}}\; {NORM} - \nu n \rho + COUNTED \xi_i",
            r"SUBJECT_TO 𝐰 \cdot PHI(i) \ge \rho - \xi_i, \qquad \xi_i \ge 0 FOR_ALL",
        ),
        WorkedOneClass.primal,
    ),
    (
        N_(
            "Each constraint joins the objective with a multiplier of its own, never negative: "
            "the price of breaking it."
        ),
        (
            rf"L = {NORM} - \nu n \rho + COUNTED \xi_i - \sum_i \mu_i \xi_i",
            r"\qquad - \sum_i \alpha_i\,[𝐰 \cdot PHI(i) - \rho + \xi_i]",
            r"\alpha_i \ge 0, \qquad \mu_i \ge 0 FOR_ALL",
        ),
        WorkedOneClass.lagrangian,
    ),
    (
        N_("At the optimum L is flat in ρ as well, so the multipliers add up to νn."),
        (
            flat_in("𝐰", r"𝐰 = \sum_i \alpha_i PHI(i)"),
            flat_in(r"\rho", r"\sum_i \alpha_i = \nu n"),
            flat_in(r"\xi_i", r"\alpha_i + \mu_i = WEIGHT(i) FOR_ALL"),
        ),
        WorkedOneClass.stationarity,
    ),
    (
        N_(
            "A point with slack has α = 1, so at most νn points have any. No α passes 1, so at "
            "least νn points are support vectors."
        ),
        (
            r"f(𝐱) = 𝐰 \cdot PHI(x) - \rho, \qquad f(𝐱_i) \ge -\xi_i, \qquad \xi_i \ge 0,",
            r"\alpha_i\,[f(𝐱_i) + \xi_i] = 0, \qquad (WEIGHT(i) - \alpha_i)\,\xi_i = 0 FOR_ALL",
        ),
        WorkedOneClass.slackness,
    ),
    (
        N_("The sum of α is now fixed, so only the quadratic term is left to minimise."),
        (
            r"\min_\alpha\; \frac{1}{2} \sum_{i,j} \alpha_i \alpha_j\, KER(i,j)",
            r"SUBJECT_TO \sum_i \alpha_i = \nu n, \qquad 0 \le \alpha_i \le WEIGHT(i) FOR_ALL",
        ),
        WorkedOneClass.dual,
    ),
    (
        N_("P is the kernel matrix itself, q is 0, and d, which cvxopt names b, is νn."),
        (*PROGRAM[:2], r"P_{ij} = KER(i,j)"),
        WorkedOneClass.matrices,
    ),
    (
        N_(
            "The optimal α gives w. Any point j that α holds exactly on the boundary gives ρ, "
            "and the intercept b is −ρ."
        ),
        (
            r"𝐰 = \sum_i \alpha_i PHI(i), \qquad \rho = \sum_i \alpha_i\, KER(i,j)",
            r"WHERE 0 < \alpha_j < WEIGHT(j)",
        ),
        WorkedOneClass.answer,
    ),
)
