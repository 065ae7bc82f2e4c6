"""Each step of the C-SVM's derivation with a scene's own numbers, in the `markup`."""

from svmgui.models.c_svc import Problem, Solution
from svmgui.numerals import MINUS, significant
from svmgui.teaching.formulas import for_all, signed_sum, subject_to
from svmgui.teaching.markup import Line
from svmgui.teaching.worked_example import WorkedExample


class Worked(WorkedExample[Problem, Solution]):
    level = "1"
    """What y·f must reach."""

    def primal(self) -> list[Line]:
        lines = [f"{self._margin(i)} ≥ {self.level}" for i in self.rows]
        if self.soft:
            lines = [
                f"{line} {MINUS} {self._of('ξ', i)}"
                for i, line in zip(self.rows, lines, strict=True)
            ]
        return ["min  " + self._objective(), *self._constraints(lines)]

    def lagrangian(self) -> list[Line]:
        rooms = [self._priced(i, self._room(i)) for i in self.rows]
        return self._lagrangian(self._objective(), rooms)

    def stationarity(self) -> list[Line]:
        caps = self._for_each_cap("α_{i} + μ_{i} = {cap}") if self.soft else []
        return [*self._w_lines(self.problem.y, "α"), self._balance(), *caps]

    def slackness(self) -> list[Line]:
        return self._listed([self._products(i, self._room(i)) for i in self.rows])

    def dual(self) -> list[Line]:
        box = self._for_each_cap("0 ≤ α_{i} ≤ {cap}") if self.soft else [for_all("α_i ≥ 0")]
        quadratic = self._quadratic(self.problem.y, "α")
        return [f"max  {self._total()} {MINUS} {quadratic}", subject_to(self._balance()), *box]

    def matrices(self) -> list[Line]:
        return self._program(self.problem.y, -1.0, [(self.problem.y, 0.0)])

    def answer(self) -> list[Line]:
        y, line = self.problem.y, self._b_interval()
        if (j := self._freest()) is not None:
            line = self._b_from(j, self._of("y", j), significant(y[j]), int(y[j]) - self._b())
        return [self._multipliers("α", self._alpha), self._w_answer(), line]

    def _objective(self) -> str:
        return self._norm() + (f" + {self._penalty()}" if self.soft else "")

    def _margin(self, i: int) -> str:
        """yᵢ(w·xᵢ + b), multiplied out."""
        y = self.problem.y[i]
        return signed_sum([*self._w_dot(i, y), (y, "b")])

    def _room(self, i: int) -> str:
        return f"{self._margin(i)} {MINUS} {self.level}"

    def _balance(self) -> str:
        return self._sum((self.problem.y[i], self._of("α", i)) for i in self.rows) + " = 0"
