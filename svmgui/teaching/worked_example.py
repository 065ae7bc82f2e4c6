"""The pieces from which any model's derivation is written out with a scene's own numbers."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Generic, TypeVar

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.models.dual import DualProblem, DualSolution
from svmgui.models.exact import w_and_b
from svmgui.numerals import MINUS, forms, significant
from svmgui.teaching.context import PartContext
from svmgui.teaching.formulas import Term, for_all, signed_sum, subject_to
from svmgui.teaching.markup import Line, Matrix, in_brackets

_Problem = TypeVar("_Problem", bound=DualProblem)
_Solution = TypeVar("_Solution", bound=DualSolution)

_IN_FULL = 5  # points
_ABRIDGED = 3
_MAX_COORDINATES = 4  # of a point that is written out
_MAX_WEIGHTS = 8  # components of w that are listed
_DOTS = "⋯"


class WorkedExample(Generic[_Problem, _Solution]):
    """Every point of a small scene. Of a larger one, the selected points and the largest α."""

    slacks = "ξ_i"

    def __init__(self, context: PartContext[_Problem, _Solution]) -> None:
        self.context, self.problem = context, context.problem
        self.linear, self.soft = self.problem.kernel.linear, not self.problem.hard
        self.weighted = self.problem.weights is not None
        n, solution = len(context.ids), context.part.solution
        self.abridged = n > _IN_FULL
        interest = 2.0 * np.isin(context.ids, list(context.selection))
        if solution and not context.hidden:
            interest += solution.shares.round(8)
        chosen = np.argsort(-interest, kind="stable")
        chosen = chosen[self.problem.caps[chosen] > 0][: _ABRIDGED if self.abridged else n]
        self.rows: list[int] = sorted(chosen.tolist())
        self.more = f" + {_DOTS}" if self.abridged else ""

    @property
    def C(self) -> float:
        return self.problem.C

    @property
    def caps(self) -> Floats:
        return self.problem.caps

    # Symbols and numbers

    def _of(self, symbol: str, i: int, star: str = "") -> str:
        return f"{symbol}_{{{self.context.ids[i]}}}{star}"

    def _point(self, i: int) -> str:
        x = self.problem.X[i]
        return in_brackets(map(significant, x)) if len(x) <= _MAX_COORDINATES else self._of("𝐱", i)

    def _phi(self, i: int) -> str:
        """The point in the feature space."""
        point = self._point(i)
        return point if self.linear else "φ" + (point if point.startswith("(") else f"({point})")

    def _alpha(self, i: int) -> str:
        """The size of the point's multiplier."""
        if (exact := self.context.part.exact) is None:
            return exactly(self.context.solution.sizes[i])
        return exactly(exact.alpha[i] + (exact.alpha_star[i] if exact.alpha_star else 0))

    def _sum(self, terms: Iterable[Term]) -> str:
        return signed_sum(terms) + self.more

    def _total(self, symbol: str = "α") -> str:
        return self._sum((1, self._of(symbol, i)) for i in self.rows)

    def _listed(self, lines: Sequence[str]) -> list[Line]:
        return [*lines, "⋮"] if self.abridged else [*lines]

    def _constraints(self, lines: Sequence[str]) -> list[Line]:
        """Those of the primal, after which every slack is kept from going negative."""
        first, *others = lines or [""]
        listed = self._listed([subject_to(first), *others])
        return [*listed, for_all(f"{self.slacks} ≥ 0")] if self.soft else listed

    def _for_each_cap(self, template: str) -> list[Line]:
        """One line for all i, or one for each point if they have caps of their own."""
        if not self.weighted:
            return [for_all(template.format(i="i", cap=significant(self.C)))]
        ids, caps = self.context.ids, self.caps
        return self._listed(
            [template.format(i=f"{{{ids[i]}}}", cap=significant(caps[i])) for i in self.rows]
        )

    # The primal and its Lagrangian

    def _norm(self) -> str:
        return (
            "1/2 (w_1^2 + w_2^2)" if self.linear and self.problem.X.shape[1] == 2 else "1/2 ‖𝐰‖^2"
        )

    def _penalty(self, stars: Sequence[str] = ("",)) -> str:
        slacks = [(i, self._of("ξ", i, star)) for i in self.rows for star in stars]
        if self.weighted:
            return self._sum((self.caps[i], xi) for i, xi in slacks)
        return f"{significant(self.C)} ({self._sum((1, xi) for _i, xi in slacks)})"

    def _w_dot(self, i: int, sign: float = 1) -> list[Term]:
        """The terms of ±w·φ(xᵢ)."""
        x = self.problem.X[i]
        if self.linear and len(x) <= _MAX_COORDINATES:
            return [(sign * value, f"w_{k}") for k, value in enumerate(x, 1)]
        return [(sign, "𝐰·" + self._phi(i))]

    def _priced(self, i: int, room: str, star: str = "") -> str:
        """What the Lagrangian subtracts for the constraint room + ξ ≥ 0, and for ξ ≥ 0."""
        alpha, mu, xi = (self._of(symbol, i, star) for symbol in "αμξ")
        return f"{alpha}({room} + {xi}) {MINUS} {mu}{xi}" if self.soft else f"{alpha}({room})"

    def _lagrangian(self, objective: str, priced: list[str]) -> list[Line]:
        terms = [*priced, _DOTS] if self.abridged else priced
        return ["L = " + objective, *(f"      {MINUS} {term}" for term in terms)]

    def _w_lines(self, signs: Floats, symbol: str) -> list[str]:
        X = self.problem.X
        if not self.linear:
            terms = ((signs[i], self._of(symbol, i) + self._phi(i)) for i in self.rows)
            return ["𝐰 = " + self._sum(terms)]
        lines = [
            f"w_{k + 1} = "
            + self._sum((signs[i] * X[i, k], self._of(symbol, i)) for i in self.rows)
            for k in range(X.shape[1])[:_MAX_COORDINATES]
        ]
        return [*lines, "⋮"] if len(lines) < X.shape[1] else lines

    def _products(self, i: int, room: str, star: str = "") -> str:
        """Complementary slackness for one constraint. α has no value until the dual is solved."""
        alpha, xi = self._of("α", i, star), self._of("ξ", i, star)
        if not self.soft:
            return f"{alpha} [{room}] = 0"
        spare = f"{significant(self.caps[i])} {MINUS} {alpha}"
        return f"{alpha} [{room} + {xi}] = 0,    ({spare}) {xi} = 0"

    # The dual

    def _P(self, signs: Floats) -> Floats:
        """Where K has no finite values, this raises NotApplicable with the solver's reason."""
        if self.context.part.status == "not_a_kernel":
            self.context.require_solved()
        X, y = self.problem.X[self.rows], signs[self.rows]
        with np.errstate(all="ignore"):
            K = self.problem.kernel(X, X)
            if not np.isfinite(2 * K).all():
                self.context.require_solved()
        return np.outer(y, y) * K

    def _quadratic(self, signs: Floats, symbol: str) -> str:
        P, names = self._P(signs), [self._of(symbol, i) for i in self.rows]
        squares = [(P[k, k], name + "^2") for k, name in enumerate(names)]
        mixed = [(2 * P[k, m], names[k] + names[m]) for k, m in combinations(range(len(P)), 2)]
        return f"1/2 ({self._sum(squares + mixed)})"

    def _program(
        self, signs: Floats, q: float, equations: Sequence[tuple[Floats, float]]
    ) -> list[Line]:
        """cvxopt's matrices. Each equation is a row of A with its entry of d."""
        m = len(self.rows)
        G, h = self._cells(-np.eye(m)), self._column(np.zeros(m))
        if self.soft:
            G, h = G + self._cells(np.eye(m)), h + self._column(self.caps[self.rows])
        A = [self._cells(row[None, self.rows])[0] for row, _side in equations]
        d = [[significant(side)] for _row, side in equations]
        return [
            [Matrix("P", self._cells(self._P(signs))), Matrix("q", self._column(np.full(m, q)))],
            [Matrix("G", G), Matrix("h", h), Matrix("A", A), Matrix("d", d)],
        ]

    def _column(self, values: Floats) -> list[list[str]]:
        return [[line] for line in map(str, self._listed(list(map(significant, values))))]

    def _cells(self, values: Floats) -> list[list[str]]:
        rows = [list(map(significant, row)) for row in values]
        if not self.abridged:
            return rows
        return [*([*row, _DOTS] for row in rows), ["⋮"] * values.shape[1] + ["⋱"]]

    # The answer

    def _multipliers(self, symbol: str, value: Callable[[int], str]) -> str:
        if not self.abridged:
            return f"{symbol} = " + in_brackets(map(value, range(len(self.problem.X))))
        return ",   ".join([*(f"{self._of(symbol, i)} = {value(i)}" for i in self.rows), _DOTS])

    def _w_answer(self) -> str:
        solution = self.context.solution
        support = [i for i in self.rows if solution.beta[i]]
        more = self.more if len(support) < len(solution.support) else ""
        factors = (f"{self._alpha(i)} {self._phi(i)}" for i in support)
        line = (
            "𝐰 = " + signed_sum(zip(np.sign(solution.beta[support]), factors, strict=True)) + more
        )
        w = w_and_b(solution, self.context.part.exact)[0]
        shown = [*map(exactly, w[:_MAX_WEIGHTS]), *([_DOTS] if len(w) > _MAX_WEIGHTS else [])]
        return f"{line} = {in_brackets(shown)}" if w else line

    def _freest(self) -> int | None:
        """The free support vector with the largest α, if there is one."""
        solution = self.context.solution
        shares = np.where(solution.free, solution.shares.round(8), -1)
        return int(shares.argmax()) if solution.free.any() else None

    def _b(self) -> float | Fraction:
        return w_and_b(self.context.solution, self.context.part.exact)[1]

    def _b_interval(self) -> str:
        low, high = map(significant, self.context.solution.b_range)
        return f"{low} ≤ b ≤ {high},    b = {exactly(self._b())}"

    def _b_from(self, j: int, symbols: str, numbers: str, product: float | Fraction) -> str:
        """b = (the value that f must have at point j) − w·φ(xⱼ), where the latter is `product`."""
        subtracted = f"({exactly(product)})" if product < 0 else exactly(product)
        general = f"b = {symbols} {MINUS} 𝐰·{self._phi(j)}"
        return f"{general} = {numbers} {MINUS} {subtracted} = {exactly(self._b())}"


def exactly(value: float | Fraction) -> str:
    return forms(value)[0]
