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

from svmgui.core.arrays import EPS
from svmgui.models.c_svc import Problem, Solution

MAX_POINTS = 60
_MAX_COORDINATES = 600  # with these two limits, the proof takes at most a few frames
_MAX_DIGITS = 7  # in a denominator; a longer fraction helps nobody
_SOLVER_ERROR = 1e-11  # relative, in α, on a problem small and tame enough for short fractions
_MAX_WEIGHT_DENOMINATOR = 10_000  # a balanced weight such as 2/3 is a ratio of counts of points


@dataclass(frozen=True)
class Exact:
    alpha: tuple[Fraction, ...]
    b: Fraction
    w: tuple[Fraction, ...] | None
    caps: tuple[Fraction | None, ...]
    """None where there is no cap."""


def w_and_b(
    solution: Solution, proved: Exact | None
) -> tuple[Sequence[float | Fraction], float | Fraction]:
    """As fractions where those are proved. Only the linear kernel has any components of w."""
    if proved:
        return proved.w or (), proved.b
    return () if solution.w is None else solution.w.tolist(), solution.b


def exact(solution: Solution) -> Exact | None:
    """The optimum in fractions, or None if it is large, irrational or not proved."""
    problem, kernel = solution.problem, solution.problem.kernel.as_polynomial
    if kernel is None or len(problem.y) > MAX_POINTS or problem.X.size > _MAX_COORDINATES:
        return None
    caps, guesses = _caps(problem), []
    for value, cap, capped in zip(solution.alpha.tolist(), caps, solution.capped, strict=True):
        guess = cap if capped else _simplest_near(value)
        if guess is None or (cap is not None and guess > cap):
            return None
        guesses.append(guess)

    alpha, y = np.array(guesses), problem.y.astype(int).astype(object)
    X: NDArray[Any] = np.vectorize(_as_typed, otypes=[object])(problem.X)
    beta, support_vectors = (alpha * y)[solution.support], X[solution.support]
    K = X @ support_vectors.T
    if not problem.kernel.linear:
        K = (_as_typed(kernel.gamma) * K + _as_typed(kernel.coef0)) ** kernel.degree
    residuals = y - K @ beta

    can_grow, can_shrink = alpha != np.array(caps), alpha > 0
    least = max(residuals[np.where(problem.y > 0, can_grow, can_shrink)], default=None)
    most = min(residuals[np.where(problem.y > 0, can_shrink, can_grow)], default=None)
    if beta.sum() != 0 or least is None or most is None or least > most:
        return None
    w = tuple(beta @ support_vectors) if problem.kernel.linear else None
    return Exact(tuple(guesses), (least + most) / 2, w, tuple(caps))


def _caps(problem: Problem) -> list[Fraction | None]:
    weights = np.ones(len(problem.y)) if problem.weights is None else problem.weights
    if problem.hard:
        return [None if weight else Fraction(0) for weight in weights]
    return [_as_typed(problem.C) * _weight(weight) for weight in weights.tolist()]


def _weight(value: float) -> Fraction:
    """The short fraction that `value` is a rounding of, or else its decimals as typed."""
    short = Fraction(value).limit_denominator(_MAX_WEIGHT_DENOMINATOR)
    return short if abs(short - Fraction(value)) <= 2 * EPS * value else _as_typed(value)


def _as_typed(value: float) -> Fraction:
    return Fraction(repr(float(value)))


def _simplest_near(value: float) -> Fraction | None:
    for digits in range(_MAX_DIGITS + 1):
        guess = Fraction(value).limit_denominator(10**digits)
        if abs(guess - value) <= _SOLVER_ERROR * value:
            return guess
    return None
