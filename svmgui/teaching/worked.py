"""Each step of the derivation with a scene's own numbers, in the markup of `formulas`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.models.exact import w_and_b
from svmgui.numerals import MINUS, forms, significant
from svmgui.teaching.context import Context
from svmgui.teaching.formulas import Term, signed_sum

_IN_FULL = 5  # points
_ABRIDGED = 3
_MAX_WEIGHTS = 8  # components of w that are listed
_DOTS = "⋯"


@dataclass(frozen=True)
class Matrix:
    name: str
    rows: list[list[str]]


Line = str | list[Matrix]


class Worked:
    """Every point of a small scene. Of a larger one, the selected points and the largest α."""

    def __init__(self, context: Context) -> None:
        self.context, self.problem = context, context.problem
        self.linear, self.soft = self.problem.kernel.linear, not self.problem.hard
        self.weighted = self.problem.weights is not None
        n, solution = len(context.ids), context.pair.solution
        self.abridged = n > _IN_FULL
        interest = 2.0 * np.isin(context.ids, list(context.selection))
        if solution and not context.hidden:
            interest += solution.shares.round(8)
        chosen = np.argsort(-interest, kind="stable")
        chosen = chosen[self.problem.caps[chosen] > 0][: _ABRIDGED if self.abridged else n]
        self.rows: list[int] = sorted(chosen.tolist())
        self.more = f" + {_DOTS}" if self.abridged else ""

    def primal(self) -> list[Line]:
        lines = [f"{self._margin(i)} ≥ 1" for i in self.rows]
        if self.soft:
            lines = [f"{self._margin(i)} ≥ 1 {MINUS} {self._of('ξ', i)}" for i in self.rows]
        return ["min  " + self._objective(), *self._listed(lines)]

    def lagrangian(self) -> list[Line]:
        terms = []
        for i in self.rows:
            alpha, xi, room = self._of("α", i), self._of("ξ", i), f"{self._margin(i)} {MINUS} 1"
            if self.soft:
                terms.append(f"{alpha}({room} + {xi}) {MINUS} {self._of('μ', i)}{xi}")
            else:
                terms.append(f"{alpha}({room})")
        if self.abridged:
            terms.append(_DOTS)
        return ["L = " + self._objective(), *(f"      {MINUS} {term}" for term in terms)]

    def stationarity(self) -> list[Line]:
        X, y = self.problem.X, self.problem.y
        lines = ["w = " + self._sum((y[i], self._of("α", i) + self._phi(i)) for i in self.rows)]
        if self.linear:
            lines = [
                f"w_{k + 1} = " + self._sum((y[i] * X[i, k], self._of("α", i)) for i in self.rows)
                for k in range(X.shape[1])[:4]
            ]
            lines += ["⋮"] if len(lines) < X.shape[1] else []
        caps = self._for_each_cap("α_{i} + μ_{i} = {cap}") if self.soft else []
        return [*lines, self._balance(), *caps]

    def slackness(self) -> list[Line]:
        solution, lines = self.context.solution, []
        for i in self.rows:
            alpha, xi = self._alpha(i), significant(solution.slack[i])
            room = f"{significant(solution.margins[i])} {MINUS} 1"
            products = f"{alpha} · [{room}] = 0"
            if self.soft:
                spare = f"{significant(self.problem.caps[i])} {MINUS} {alpha}"
                products = f"{alpha} · [{room} + {xi}] = 0,    ({spare}) · {xi} = 0"
            lines.append(f"i = {self.context.ids[i]}:    {products}")
        return self._listed(lines)

    def dual(self) -> list[Line]:
        P, names = self._P(), [self._of("α", i) for i in self.rows]
        squares = [(P[k, k], name + "^2") for k, name in enumerate(names)]
        mixed = [(2 * P[k, m], names[k] + names[m]) for k, m in combinations(range(len(P)), 2)]
        total = self._sum((1, name) for name in names)
        box = self._for_each_cap("0 ≤ α_{i} ≤ {cap}") if self.soft else ["α_i ≥ 0"]
        return [f"max  {total} {MINUS} 1/2 ({self._sum(squares + mixed)})", self._balance(), *box]

    def matrices(self) -> list[Line]:
        m, y = len(self.rows), self.problem.y[self.rows]
        G, h = [self._cells(-np.eye(m))], [self._cells(np.zeros((m, 1)), wide=False)]
        if self.soft:
            G.append(self._cells(np.eye(m)))
            h.append(self._cells(self.problem.caps[self.rows, None], wide=False))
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
            self.context.solution,
            self.context.pair.exact,
            self.problem.X,
            self.problem.y,
        )
        support = [i for i in self.rows if solution.alpha[i]]
        more = self.more if len(support) < len(solution.support) else ""
        factors = (
            f"{self._alpha(i)} {self._point(i) if self.linear else self._phi(i)}" for i in support
        )
        w = "w = " + signed_sum(zip(y[support], factors, strict=True)) + more
        weights, offset = w_and_b(solution, exact)
        if weights:
            rest = [_DOTS] if len(weights) > _MAX_WEIGHTS else []
            w += " = " + _tuple([*map(_exactly, weights[:_MAX_WEIGHTS]), *rest])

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
        return f"{symbol}_{{{self.context.ids[i]}}}"

    def _point(self, i: int) -> str:
        x = self.problem.X[i]
        return _tuple(map(significant, x)) if len(x) <= 4 else self._of("x", i)

    def _phi(self, i: int) -> str:
        point = self._point(i)
        return "φ" + (point if point.startswith("(") else f"({point})")

    def _alpha(self, i: int) -> str:
        exact = self.context.pair.exact
        return _exactly(exact.alpha[i] if exact else self.context.solution.alpha[i])

    def _objective(self) -> str:
        norm = "(w_1^2 + w_2^2)" if self.linear and self.problem.X.shape[1] == 2 else "‖w‖^2"
        if not self.soft:
            return f"1/2 {norm}"
        if self.weighted:
            costs = self._sum((self.problem.caps[i], self._of("ξ", i)) for i in self.rows)
            return f"1/2 {norm} + {costs}"
        slacks = self._sum((1, self._of("ξ", i)) for i in self.rows)
        return f"1/2 {norm} + {significant(self.problem.C)} ({slacks})"

    def _for_each_cap(self, template: str) -> list[Line]:
        """One line for all i, or one for each point if they have caps of their own."""
        if not self.weighted:
            return [template.format(i="i", cap=significant(self.problem.C))]
        ids, caps = self.context.ids, self.problem.caps
        return self._listed(
            [template.format(i=f"{{{ids[i]}}}", cap=significant(caps[i])) for i in self.rows]
        )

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
        return [*lines, "⋮"] if self.abridged else [*lines]

    def _cells(self, values: Floats, *, wide: bool = True) -> list[list[str]]:
        rows = [list(map(significant, row)) for row in values]
        if not self.abridged:
            return rows
        rows.append(["⋮"] * values.shape[1])
        if wide:
            for row in rows:
                row.append("⋱" if row is rows[-1] else _DOTS)
        return rows


def _exactly(value: float | Fraction) -> str:
    return forms(value)[0]


def _tuple(items: Iterable[str]) -> str:
    return "(" + ", ".join(items) + ")"
