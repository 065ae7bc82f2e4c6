"""The multipliers of a small problem as fractions, shown only once they are proved.

Fractions are guessed from the floats. They count only if they satisfy the KKT conditions in
exact arithmetic on the decimals as typed, so a lookalike can never pass.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmgui.core.kernels import Linear, Polynomial
from svmgui.core.solution import Solution

MAX_POINTS = 60
_MAX_COORDINATES = 600
_MAX_DIGITS = 7  # in a denominator; a longer fraction helps nobody


@dataclass(frozen=True)
class Exact:
    alpha: tuple[Fraction, ...]
    b: Fraction
    w: tuple[Fraction, ...] | None


def w_and_b(
    solution: Solution, proved: Exact | None
) -> tuple[Sequence[float | Fraction], float | Fraction]:
    """As fractions where those are proved. Only the linear kernel has any components of w."""
    if proved:
        return proved.w or (), proved.b
    return () if solution.w is None else solution.w.tolist(), solution.b


def exact(solution: Solution) -> Exact | None:
    """The optimum in fractions, or None if it is large, irrational or not proved."""
    problem, kernel = solution.problem, solution.problem.kernel
    small = len(problem.y) <= MAX_POINTS and problem.X.size <= _MAX_COORDINATES
    if not small or not isinstance(kernel, Linear | Polynomial):
        return None
    C = None if problem.hard else _as_typed(problem.C)
    guesses = []
    for value in solution.alpha.tolist():
        if (guess := C if value == problem.C else _simplest_near(value)) is None:
            return None
        guesses.append(guess)

    alpha, y = np.array(guesses), problem.y.astype(int).astype(object)
    X: NDArray[Any] = np.vectorize(_as_typed, otypes=[object])(problem.X)
    beta, support_vectors = (alpha * y)[solution.support], X[solution.support]
    K = X @ support_vectors.T
    if isinstance(kernel, Polynomial):
        K = (_as_typed(kernel.gamma) * K + _as_typed(kernel.coef0)) ** kernel.degree
    residuals = y - K @ beta

    can_grow, can_shrink = alpha != C, alpha > 0
    least = max(residuals[np.where(problem.y > 0, can_grow, can_shrink)])
    most = min(residuals[np.where(problem.y > 0, can_shrink, can_grow)])
    if beta.sum() != 0 or least > most or (C is not None and alpha.max() > C):
        return None
    w = tuple(beta @ support_vectors) if isinstance(kernel, Linear) else None
    return Exact(tuple(guesses), (least + most) / 2, w)


def _as_typed(value: float) -> Fraction:
    return Fraction(repr(float(value)))


def _simplest_near(value: float) -> Fraction | None:
    for digits in range(_MAX_DIGITS + 1):
        guess = Fraction(value).limit_denominator(10**digits)
        if abs(guess - value) <= 1e-11 * value:
            return guess
    return None
