"""Formulas for a solution, written in the `markup`."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import count

import numpy as np

from svmgui.core.formula_kernels import Formula
from svmgui.core.kernels import Kernel
from svmgui.i18n import _
from svmgui.models.dual import DualSolution
from svmgui.models.exact import Exact, w_and_b
from svmgui.numerals import MINUS, as_coefficient, significant
from svmgui.teaching.markup import words

_MAX_TERMS = 6

Term = tuple[float | Fraction, str]
"""A coefficient, and the markup of what it multiplies."""


def decision_formula(
    solution: DualSolution,
    exact: Exact | None = None,
    symbols: Sequence[str] = ("x_1", "x_2"),
    coefficient: str = "α_i y_i",
) -> str:
    """f(x) in the variables `symbols`, multiplied out where that is short."""
    w, b = w_and_b(solution, exact)
    if solution.flat:
        return f"f(𝐱) = {as_coefficient(b)}"
    if len(w) > _MAX_TERMS:
        return "f(𝐱) = " + signed_sum([(1, "𝐰·𝐱"), (b, "")])
    if w:
        return "f(𝐱) = " + signed_sum([*zip(w, symbols, strict=False), (b, "")])
    kernel, terms = solution.problem.kernel, _monomials(solution, symbols)
    if 0 < len(terms) <= _MAX_TERMS:
        return "f(𝐱) = " + signed_sum(terms)
    term = "K(𝐱_i, 𝐱)" if isinstance(kernel, Formula) else kernel_formula(kernel, z="𝐱_i")
    return "f(𝐱) = " + signed_sum([(1, f"Σ {coefficient} {term}"), (b, "")])


def kernel_formula(kernel: Kernel, z: str = "𝐳", digits: int = 4) -> str:
    """K(x, z) with the kernel's own numbers, less a factor of 1 or a term of 0."""
    values = {name: significant(value, digits) for name, value in kernel.values.items()}
    text = re.sub(r"(?<=\}) (?=[{‖])", "\u2009", _template(kernel)).format(x="𝐱", z=z, **values)
    return re.sub(r"(?<![\d.e-])1\u2009| \+ 0(?=\))", "", text).replace("+ " + MINUS, MINUS + " ")


def general_formula(kernel: Kernel) -> str:
    """K(x, z) with a symbol for each parameter."""
    symbols = {
        name: name if p.symbol.istitle() else p.symbol for name, p in kernel.parameters().items()
    }
    return _template(kernel).format(x="𝐱", z="𝐳", **symbols)


def _template(kernel: Kernel) -> str:
    """With fields for the two points, but not for their coordinates, which are never bold."""
    return kernel.formula.replace("{x}_", "x_").replace("{z}_", "z_")


def subject_to(constraint: str) -> str:
    return f"{words(_('subject to'))}  {constraint}"


def for_all(condition: str) -> str:
    return f"{condition}   {words(_('for all'))} i"


def kkt_conditions(kernel: Kernel, hard: bool, weighted: bool = False) -> dict[str, str]:
    """Each condition by its name in `KKTResiduals`. Stationarity is how w is defined."""
    point, cap = "𝐱_i" if kernel.linear else "φ(𝐱_i)", "C_i" if weighted else "C"
    return {
        "stationarity": f"𝐰 = Σ α_i y_i {point}",
        "balance": "Σ α_i y_i = 0",
        "box": "α_i ≥ 0" if hard else f"0 ≤ α_i ≤ {cap}",
        "margin": "y_i f(𝐱_i) ≥ 1" if hard else "y_i f(𝐱_i) ≥ 1 − ξ_i,   ξ_i ≥ 0",
        "support": "α_i [y_i f(𝐱_i) − 1] = 0" if hard else "α_i [y_i f(𝐱_i) − 1 + ξ_i] = 0",
        "cap": f"({cap} − α_i) ξ_i = 0",
    }


def is_unnamed(feature: str) -> bool:
    """Whether it is called x1, x2, …, and has no name of the user's."""
    return bool(re.fullmatch(r"x(0|[1-9][0-9]{0,8})", feature))


def feature_numbers(names: Sequence[str]) -> list[int]:
    """The k of each feature's symbol xₖ.

    An unnamed feature such as x3 keeps its own. A named one takes the least that is still free.
    """
    own = {name: int(name[1:]) for name in names if is_unnamed(name)}
    free = (k for k in count(1) if k not in own.values())
    return [own[name] if name in own else next(free) for name in names]


def feature_symbols(names: Sequence[str]) -> list[str]:
    """The markup that stands for each feature, in every formula and on every axis."""
    return [f"x_{{{k}}}" for k in feature_numbers(names)]


def _monomials(solution: DualSolution, symbols: Sequence[str]) -> list[Term]:
    """The terms of a polynomial f, highest first, without those that are only rounding."""
    kernel, X, support = solution.problem.kernel, solution.problem.X, solution.support
    if X.shape[1] > 2:
        return []
    X = np.pad(X, [(0, 0), (0, 2 - X.shape[1])])
    if (c := kernel.coefficients(X[support], solution.beta[support])) is None:
        return []
    c[0, 0] += solution.b
    x1, x2 = np.abs(X).max(axis=0)
    powers = sorted(np.ndindex(c.shape), key=lambda pq: (-sum(pq), -pq[0]))
    return [
        (float(c[p, q]), _power(symbols[0], p) + _power(symbols[:2][-1], q))
        for p, q in powers
        if p + q < len(c) and abs(c[p, q]) * x1**p * x2**q > solution.precision.tie
    ]


def _power(symbol: str, exponent: int) -> str:
    return {0: "", 1: symbol}.get(exponent, f"{symbol}^{{{exponent}}}")


def signed_sum(
    terms: Iterable[Term], number: Callable[[float | Fraction], str] = as_coefficient
) -> str:
    """Such as 2x − y, without terms that are 0 or factors that are 1."""
    text = ""
    for coefficient, symbol in terms:
        if coefficient == 0:
            continue
        size = number(coefficient).removeprefix(MINUS)
        if symbol:
            size = "" if size == "1" else size + "\u2009"
        if text:
            text += f" {MINUS if coefficient < 0 else '+'} "
        elif coefficient < 0:
            text = MINUS
        text += size + symbol
    return text or "0"
