"""Formulas for a solution, in a small markup.

`_` and `^` take one character or a {group}, and digits/digits is a fraction.
"""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import count

import numpy as np

from svmgui.core.exact import Exact, w_and_b
from svmgui.core.kernels import RBF, Kernel, Linear, Polynomial
from svmgui.core.solution import Solution
from svmgui.numerals import MINUS, fraction, significant

_MAX_TERMS = 6

Term = tuple[float | Fraction, str]
"""A coefficient, and the markup of what it multiplies."""


def decision_formula(
    solution: Solution, exact: Exact | None = None, symbols: Sequence[str] = ("x_1", "x_2")
) -> str:
    """f(x) in the two variables `symbols`, multiplied out where that is short."""
    w, b = w_and_b(solution, exact)
    if solution.flat:
        return f"f(x) = {_number(b)}"
    if w:
        return "f(x) = " + signed_sum([*zip(w, symbols, strict=False), (b, "")])
    kernel, terms = solution.problem.kernel, _monomials(solution, symbols)
    if 0 < len(terms) <= _MAX_TERMS:
        return "f(x) = " + signed_sum(terms)
    return "f(x) = " + signed_sum([(1, "Σ α_i y_i " + _kernel_term(kernel)), (b, "")])


def kkt_conditions(kernel: Kernel, hard: bool) -> dict[str, str]:
    """Each condition by its name in `Breaches`. Stationarity is how w is defined."""
    point = "x_i" if isinstance(kernel, Linear) else "φ(x_i)"
    return {
        "stationarity": f"w = Σ α_i y_i {point}",
        "balance": "Σ α_i y_i = 0",
        "box": "α_i ≥ 0" if hard else "0 ≤ α_i ≤ C",
        "margin": "y_i f(x_i) ≥ 1" if hard else "y_i f(x_i) ≥ 1 − ξ_i,   ξ_i ≥ 0",
        "support": "α_i [y_i f(x_i) − 1] = 0" if hard else "α_i [y_i f(x_i) − 1 + ξ_i] = 0",
        "cap": "(C − α_i) ξ_i = 0",
    }


def feature_symbol(name: str) -> str | None:
    """The markup for an unnamed feature such as x1, or None for a name of the user's."""
    match = re.fullmatch(r"x(\d+)", name)
    return f"x_{{{match[1]}}}" if match else None


def feature_numbers(names: Sequence[str]) -> list[int]:
    """The k of each feature's symbol xₖ.

    An unnamed feature such as x3 keeps its own. A named one takes the least that is still free.
    """
    own = {name: int(name[1:]) for name in names if re.fullmatch(r"x(0|[1-9][0-9]{0,8})", name)}
    free = (k for k in count(1) if k not in own.values())
    return [own[name] if name in own else next(free) for name in names]


def feature_symbols(names: Sequence[str]) -> list[str]:
    """The markup that stands for each feature, in every formula and on every axis."""
    return [f"x_{{{k}}}" for k in feature_numbers(names)]


def _kernel_term(kernel: Kernel) -> str:
    match kernel:
        case RBF():
            return f"exp({signed_sum([(-kernel.gamma, '‖x − x_i‖^2')])})"
        case Polynomial():
            return (
                f"({signed_sum([(kernel.gamma, 'x_i·x'), (kernel.coef0, '')])})^{{{kernel.degree}}}"
            )
    return "x_i·x"


def _monomials(solution: Solution, symbols: Sequence[str]) -> list[Term]:
    """The terms of a polynomial f, highest first, without those that are only rounding."""
    kernel, X = solution.problem.kernel, solution.problem.X[solution.support]
    if not isinstance(kernel, Polynomial):
        return []
    c = kernel.coefficients(X, solution.beta[solution.support])
    c[0, 0] += solution.b
    x1, x2 = np.abs(solution.problem.X).max(axis=0)
    powers = sorted(np.ndindex(c.shape), key=lambda pq: (-sum(pq), -pq[0]))
    return [
        (float(c[p, q]), _power(symbols[0], p) + _power(symbols[1], q))
        for p, q in powers
        if p + q <= kernel.degree and abs(c[p, q]) * x1**p * x2**q > solution.precision.tie
    ]


def _power(symbol: str, exponent: int) -> str:
    return {0: "", 1: symbol}.get(exponent, f"{symbol}^{{{exponent}}}")


def _number(value: float | Fraction) -> str:
    """A short fraction if the decimal would not end, else the decimal."""
    if isinstance(value, Fraction) and 1000 % value.denominator and value.denominator < 100:
        return fraction(value)
    return significant(float(value))


def signed_sum(terms: Iterable[Term]) -> str:
    """Such as 2x − y, without terms that are 0 or factors that are 1."""
    text = ""
    for coefficient, symbol in terms:
        if coefficient == 0:
            continue
        size = _number(coefficient).removeprefix(MINUS)
        if symbol:
            size = "" if size == "1" else size + "\u2009"
        if text:
            text += f" {MINUS if coefficient < 0 else '+'} "
        elif coefficient < 0:
            text = MINUS
        text += size + symbol
    return text or "0"
