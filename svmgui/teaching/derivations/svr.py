"""ε-regression, in which each point has two constraints, and so two multipliers."""

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.i18n import N_
from svmgui.models.svr import RegressionProblem, RegressionSolution
from svmgui.numerals import MINUS, significant
from svmgui.teaching.derivation import NORM, PROGRAM, flat_in, soft_steps
from svmgui.teaching.formulas import signed_sum, subject_to
from svmgui.teaching.markup import Line, Matrix
from svmgui.teaching.worked_example import WorkedExample

_EDGES = ((1, ""), (-1, "^*"))  # the sign of t − f at each edge of the tube, and its symbols' mark


class WorkedRegression(WorkedExample[RegressionProblem, RegressionSolution]):
    slacks = "ξ_i, ξ_i^*"

    def primal(self) -> list[Line]:
        lines = [
            f"{self._error(i, sign)} ≤ {self._epsilon} + {self._of('ξ', i, star)}"
            for i in self.rows
            for sign, star in _EDGES
        ]
        return ["min  " + self._objective(), *self._constraints(lines)]

    def lagrangian(self) -> list[Line]:
        rooms = [
            self._priced(i, self._room(i, sign), star) for i in self.rows for sign, star in _EDGES
        ]
        return self._lagrangian(self._objective(), rooms)

    def stationarity(self) -> list[Line]:
        caps = self._for_each_cap("α_{i} + μ_{i} = α_{i}^* + μ_{i}^* = {cap}")
        return [*self._w_lines(self._ones, "β"), self._total("β") + " = 0", *caps]

    def slackness(self) -> list[Line]:
        return self._listed(
            [
                self._products(i, self._room(i, sign), star)
                for i in self.rows
                for sign, star in _EDGES
            ]
        )

    def dual(self) -> list[Line]:
        gain = self._sum((self.problem.t[i], self._of("β", i)) for i in self.rows)
        both = self._sum((1, self._of("α", i, star)) for i in self.rows for _sign, star in _EDGES)
        return [
            f"max  {gain} {MINUS} {self._epsilon} ({both})",
            f"      {MINUS} {self._quadratic(self._ones, 'β')}",
            subject_to(self._total("β") + " = 0"),
            *self._for_each_cap("0 ≤ α_{i}, α_{i}^* ≤ {cap}"),
        ]

    def matrices(self) -> list[Line]:
        t, epsilon = self.problem.t[self.rows], self.problem.epsilon
        q = self._column(epsilon - t) + self._column(epsilon + t)
        A = [cell for sign in (1, -1) for cell in self._cells(np.full((1, len(t)), sign))[0]]
        return [
            [Matrix("K", self._cells(self._P(self._ones))), Matrix("q", q)],
            [Matrix("A", [A]), Matrix("d", [["0"]])],
        ]

    def answer(self) -> list[Line]:
        beta, line = self.context.solution.beta, self._b_interval()
        if (j := self._freest()) is not None:
            sign, t = MINUS if beta[j] > 0 else "+", self.problem.t[j]
            edge = float(t - np.sign(beta[j]) * self.problem.epsilon)
            product = 0.0 if np.isclose(edge, float(self._b()), 1e-12, 0) else edge - self._b()
            numbers = f"{significant(t)} {sign} {self._epsilon}"
            line = self._b_from(j, f"{self._of('t', j)} {sign} ε", numbers, product)
        betas = self._multipliers("β", lambda i: (MINUS if beta[i] < 0 else "") + self._alpha(i))
        return [betas, self._w_answer(), line]

    @property
    def _ones(self) -> Floats:
        return np.ones(len(self.caps))

    @property
    def _epsilon(self) -> str:
        return significant(self.problem.epsilon)

    def _objective(self) -> str:
        return f"{self._norm()} + {self._penalty([star for _sign, star in _EDGES])}"

    def _room(self, i: int, sign: int) -> str:
        return f"{self._epsilon} {MINUS} ({self._error(i, sign)})"

    def _error(self, i: int, sign: int) -> str:
        """±(tᵢ − f(xᵢ)), multiplied out."""
        return signed_sum([(sign * self.problem.t[i], ""), *self._w_dot(i, -sign), (-sign, "b")])


STEPS = soft_steps(
    WorkedRegression,
    (
        N_(
            "The flattest f has the least ‖w‖. An error of up to ε is free. Beyond the tube, each "
            "unit costs C: the slack is ξ above it, and ξ* below."
        ),
        (
            rf"\min_{{𝐰,b,\xi,\xi^*}}\; {NORM} + PRICED (\xi_i + \xi_i^*),"
            r"\qquad f(𝐱) = 𝐰 \cdot PHI(x) + b",
            r"SUBJECT_TO t_i - f(𝐱_i) \le \varepsilon + \xi_i,"
            r"\qquad f(𝐱_i) - t_i \le \varepsilon + \xi_i^*,",
            r"\xi_i \ge 0, \qquad \xi_i^* \ge 0 FOR_ALL",
        ),
        WorkedRegression.primal,
    ),
    (
        N_("Each point has a multiplier α for the tube's upper edge, and α* for its lower edge."),
        (
            rf"L = {NORM} + PRICED (\xi_i + \xi_i^*) - \sum_i (\mu_i \xi_i + \mu_i^* \xi_i^*)",
            r"\qquad - \sum_i \alpha_i\,[\varepsilon + \xi_i - t_i + f(𝐱_i)]",
            r"\qquad - \sum_i \alpha_i^*\,[\varepsilon + \xi_i^* + t_i - f(𝐱_i)]",
            r"\alpha_i, \alpha_i^*, \mu_i, \mu_i^* \ge 0 FOR_ALL",
        ),
        WorkedRegression.lagrangian,
    ),
    (
        N_(
            "At the optimum L is flat in every primal variable. So w is a weighted sum of the "
            "points, and the upward pulls balance the downward ones."
        ),
        (
            flat_in("𝐰", r"𝐰 = \sum_i \beta_i PHI(i), \qquad \beta_i = \alpha_i - \alpha_i^*"),
            flat_in("b", r"\sum_i \beta_i = 0"),
            flat_in(r"\xi_i", r"\alpha_i + \mu_i = CAP(i) FOR_ALL"),
            flat_in(r"\xi_i^*", r"\alpha_i^* + \mu_i^* = CAP(i) FOR_ALL"),
        ),
        WorkedRegression.stationarity,
    ),
    (
        N_(
            "A point inside the tube has room at both edges, so α = α* = 0. With ε > 0 no point "
            "is on both edges, so one of its two multipliers is always 0."
        ),
        (
            r"\alpha_i\,[\varepsilon - (t_i - f(𝐱_i)) + \xi_i] = 0,"
            r"\qquad (CAP(i) - \alpha_i)\,\xi_i = 0,",
            r"\alpha_i^*\,[\varepsilon - (f(𝐱_i) - t_i) + \xi_i^*] = 0,"
            r"\qquad (CAP(i) - \alpha_i^*)\,\xi_i^* = 0 FOR_ALL",
        ),
        WorkedRegression.slackness,
    ),
    (
        N_(
            "Putting stationarity back into L leaves α alone. The points now appear only in "
            "inner products, which a kernel can replace."
        ),
        (
            r"\max_{\alpha,\alpha^*}\; \sum_i t_i \beta_i"
            r" - \varepsilon \sum_i (\alpha_i + \alpha_i^*)"
            r" - \frac{1}{2} \sum_{i,j} \beta_i \beta_j\, KER(i,j)",
            r"SUBJECT_TO \sum_i \beta_i = 0, \qquad 0 \le \alpha_i, \alpha_i^* \le CAP(i) FOR_ALL",
        ),
        WorkedRegression.dual,
    ),
    (
        N_("cvxopt's unknown u is α with α* below it. G and h hold the caps, and d is its b."),
        (
            *(formula.replace(r"\alpha", " u") for formula in PROGRAM[:2]),
            r"P = \begin{bmatrix} K & -K \\ -K & K \end{bmatrix},"
            r"\qquad q = \begin{bmatrix} \varepsilon - t \\ \varepsilon + t \end{bmatrix},"
            r"\qquad K_{ij} = KER(i,j)",
        ),
        WorkedRegression.matrices,
    ),
    (
        N_(
            "The optimal β gives w. Any point j that is held exactly on an edge of the tube gives "
            "b; if there is none, b is the middle of an interval."
        ),
        (
            r"𝐰 = \sum_i \beta_i PHI(i),"
            r"\qquad b = t_j \mp \varepsilon - \sum_i \beta_i\, KER(i,j)",
            r"WHERE 0 < \pm\beta_j < CAP(j)",
        ),
        WorkedRegression.answer,
    ),
)
