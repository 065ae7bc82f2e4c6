"""Each step of the derivation with a scene's own numbers, in the markup of `formulas`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.exact import w_and_b
from svmgui.core.kernels import Linear
from svmgui.numerals import MINUS, fraction, significant
from svmgui.teaching.formulas import Term, signed_sum
from svmgui.teaching.subject import Subject

_IN_FULL = 5  # points
_ABRIDGED = 3
_DOTS = "⋯"


@dataclass(frozen=True)
class Matrix:
    name: str
    rows: list[list[str]]


Line = str | list[Matrix]


class Worked:
    """Every point of a small scene. Of a larger one, the selected points and the largest α."""

    def __init__(self, subject: Subject) -> None:
        self.subject, self.problem = subject, subject.problem
        self.linear, self.soft = isinstance(self.problem.kernel, Linear), not self.problem.hard
        n, solution = len(subject.ids), subject.pair.solution
        self.abridged = n > _IN_FULL
        interest = 2.0 * np.isin(subject.ids, list(subject.selection))
        if solution and not subject.hidden:
            interest += solution.shares.round(8)
        chosen = np.argsort(-interest, kind="stable")[: _ABRIDGED if self.abridged else n]
        self.rows: list[int] = sorted(chosen.tolist())
        self.more = f" + {_DOTS}" * self.abridged

    def primal(self) -> list[Line]:
        lines = [
            f"{self._margin(i)} ≥ 1" + f" {MINUS} {self._of('ξ', i)}" * self.soft for i in self.rows
        ]
        return ["min  " + self._objective(), *self._listed(lines)]

    def lagrangian(self) -> list[Line]:
        lines = []
        for i in self.rows:
            xi = self._of("ξ", i)
            line = (
                f"{MINUS} {self._of('α', i)}({self._margin(i)} {MINUS} 1{f' + {xi}' * self.soft})"
            )
            lines.append("      " + line + f" {MINUS} {self._of('μ', i)}{xi}" * self.soft)
        return ["L = " + self._objective(), *lines, *[f"      {MINUS} {_DOTS}"] * self.abridged]

    def stationarity(self) -> list[Line]:
        X, y = self.problem.X, self.problem.y
        lines = ["w = " + self._sum((y[i], self._of("α", i) + self._phi(i)) for i in self.rows)]
        if self.linear:
            lines = [
                f"w_{k + 1} = " + self._sum((y[i] * X[i, k], self._of("α", i)) for i in self.rows)
                for k in range(X.shape[1])[:4]
            ]
        return [
            *lines,
            self._balance(),
            *[f"α_i + μ_i = {significant(self.problem.C)}"] * self.soft,
        ]

    def slackness(self) -> list[Line]:
        solution, lines = self.subject.solution, []
        for i in self.rows:
            alpha, xi = self._alpha(i), significant(solution.slack[i])
            room = f"{significant(solution.margins[i])} {MINUS} 1" + f" + {xi}" * self.soft
            cap = f",    ({significant(self.problem.C)} {MINUS} {alpha}) · {xi} = 0" * self.soft
            lines.append(f"i = {self.subject.ids[i]}:    {alpha} · [{room}] = 0{cap}")
        return self._listed(lines)

    def dual(self) -> list[Line]:
        P, names = self._P(), [self._of("α", i) for i in self.rows]
        squares = [(P[k, k], name + "^2") for k, name in enumerate(names)]
        mixed = [(2 * P[k, m], names[k] + names[m]) for k, m in combinations(range(len(P)), 2)]
        total = self._sum((1, name) for name in names)
        box = f"0 ≤ α_i ≤ {significant(self.problem.C)}" if self.soft else "α_i ≥ 0"
        return [f"max  {total} {MINUS} 1/2 ({self._sum(squares + mixed)})", self._balance(), box]

    def matrices(self) -> list[Line]:
        m, y = len(self.rows), self.problem.y[self.rows]
        G, h = [self._cells(-np.eye(m))], [self._cells(np.zeros((m, 1)), wide=False)]
        if self.soft:
            G.append(self._cells(np.eye(m)))
            h.append(self._cells(np.full((m, 1), self.problem.C), wide=False))
        return [
            [
                Matrix("P", self._cells(self._P())),
                Matrix("q", self._cells(-np.ones((m, 1)), wide=False)),
            ],
            [
                Matrix("G", [row for block in G for row in block]),
                Matrix("h", [row for block in h for row in block]),
                Matrix("A", self._cells(y[None])[:1]),
                Matrix("b", [["0"]]),
            ],
        ]

    def answer(self) -> list[Line]:
        solution, exact, X, y = (
            self.subject.solution,
            self.subject.pair.exact,
            self.problem.X,
            self.problem.y,
        )
        support = [i for i in self.rows if solution.alpha[i]]
        more = self.more * (len(support) < len(solution.support))
        factors = (
            f"{self._alpha(i)} {self._point(i) if self.linear else self._phi(i)}" for i in support
        )
        w = "w = " + signed_sum(zip(y[support], factors, strict=True)) + more
        weights, offset = w_and_b(solution, exact)
        if weights:
            w += " = " + _tuple(map(_exactly, weights))

        b, (low, high) = _exactly(offset), solution.b_range
        line = f"{significant(low)} ≤ b ≤ {significant(high)},    b = {b}"
        if solution.free.any():
            j = int(np.where(solution.free, solution.shares, 0).round(8).argmax())
            product = int(y[j]) - offset
            point = self._point(j) if self.linear else self._phi(j)
            line = f"b = {self._of('y', j)} {MINUS} w·{point} = {significant(y[j])} {MINUS} "
            line += f"({_exactly(product)})" if product < 0 else _exactly(product)
            line += f" = {b}"

        alphas = "α = " + _tuple(map(self._alpha, range(len(X))[:_IN_FULL]))
        if self.abridged:
            alphas = ",   ".join(
                [*(f"{self._of('α', i)} = {self._alpha(i)}" for i in self.rows), _DOTS]
            )
        return [alphas, w, line]

    def _of(self, symbol: str, i: int) -> str:
        return f"{symbol}_{{{self.subject.ids[i]}}}"

    def _point(self, i: int) -> str:
        x = self.problem.X[i]
        return _tuple(map(significant, x)) if len(x) <= 4 else self._of("x", i)

    def _phi(self, i: int) -> str:
        point = self._point(i)
        return "φ" + (point if point.startswith("(") else f"({point})")

    def _alpha(self, i: int) -> str:
        exact = self.subject.pair.exact
        return _exactly(exact.alpha[i] if exact else self.subject.solution.alpha[i])

    def _objective(self) -> str:
        norm = "(w_1^2 + w_2^2)" if self.linear and self.problem.X.shape[1] == 2 else "‖w‖^2"
        slacks = self._sum((1, self._of("ξ", i)) for i in self.rows)
        return f"1/2 {norm}" + f" + {significant(self.problem.C)} ({slacks})" * self.soft

    def _margin(self, i: int) -> str:
        """yᵢ(w·xᵢ + b), multiplied out."""
        x, y = self.problem.X[i], self.problem.y[i]
        if self.linear and len(x) <= 4:
            return signed_sum([*((y * value, f"w_{k}") for k, value in enumerate(x, 1)), (y, "b")])
        return signed_sum([(y, "w·" + (self._point(i) if self.linear else self._phi(i))), (y, "b")])

    def _balance(self) -> str:
        return self._sum((self.problem.y[i], self._of("α", i)) for i in self.rows) + " = 0"

    def _P(self) -> Floats:
        X, y = self.problem.X[self.rows], self.problem.y[self.rows]
        return np.outer(y, y) * self.problem.kernel(X, X)

    def _sum(self, terms: Iterable[Term]) -> str:
        return signed_sum(terms) + self.more

    def _listed(self, lines: Sequence[str]) -> list[Line]:
        return [*lines, *["⋮"] * self.abridged]

    def _cells(self, values: Floats, *, wide: bool = True) -> list[list[str]]:
        rows = [[*map(significant, row), *[_DOTS] * (self.abridged and wide)] for row in values]
        return rows + [["⋮"] * values.shape[1] + ["⋱"] * wide] * self.abridged


def _exactly(value: float | Fraction) -> str:
    short = isinstance(value, Fraction) and value.denominator < 1000
    return fraction(Fraction(value)) if short else significant(float(value))


def _tuple(items: Iterable[str]) -> str:
    return "(" + ", ".join(items) + ")"
