"""The multipliers of a small problem as fractions, shown only once they are proved.

Fractions are guessed from the floats. They count only if they satisfy the KKT conditions in
exact arithmetic on the decimals as typed, so a lookalike can never pass.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import singledispatch
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmgui.core.arrays import EPS
from svmgui.models.c_svc import Solution
from svmgui.models.dual import DualProblem, DualSolution
from svmgui.models.nu_svc import NuSolution
from svmgui.models.one_class import OneClassSolution
from svmgui.models.svr import RegressionSolution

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
    alpha_star: tuple[Fraction, ...] = ()
    """A regression's."""
    C: Fraction | None = None
    """The one that is equivalent to a ν."""


Fractions = NDArray[Any]


def w_and_b(
    solution: DualSolution, proved: Exact | None
) -> tuple[Sequence[float | Fraction], float | Fraction]:
    """As fractions where those are proved. Only the linear kernel has any components of w."""
    if proved:
        return proved.w or (), proved.b
    return () if solution.w is None else solution.w.tolist(), solution.b


def exact(solution: DualSolution) -> Exact | None:
    """The optimum in fractions, or None if it is large, irrational or not proved."""
    X, kernel = solution.problem.X, solution.problem.kernel
    if kernel.as_polynomial is None or len(X) > MAX_POINTS or X.size > _MAX_COORDINATES:
        return None
    return _exact(solution)


@singledispatch
def _exact(solution: DualSolution) -> Exact | None:
    raise NotImplementedError(f"no proof is known for a {type(solution).__name__}")


@_exact.register
def _of_c_svm(solution: Solution, C: Fraction | None = None) -> Exact | None:
    caps, y = _caps(solution.problem, C), solution.problem.y.astype(int).astype(object)
    if (alpha := _guessed(solution, caps)) is None:
        return None
    can_grow, can_shrink = alpha != np.array(caps), alpha > 0
    rises, falls = np.where(y > 0, can_grow, can_shrink), np.where(y > 0, can_shrink, can_grow)
    return _proved(solution, alpha, caps, alpha * y, (y, rises), (y, falls))


@_exact.register
def _of_nu_svm(solution: NuSolution) -> Exact | None:
    """A C-SVM's optimum is the ν-SVM's if Σ αᵢ = ν Σ Cᵢ."""
    C = _simplest_near(solution.problem.C)
    if C is None or (proved := _of_c_svm(solution, C)) is None:
        return None
    wanted = _weight(solution.problem.nu) * sum(filter(None, proved.caps))
    return replace(proved, C=C) if sum(proved.alpha) == wanted else None


@_exact.register
def _of_regression(solution: RegressionSolution) -> Exact | None:
    problem, caps = solution.problem, _caps(solution.problem)
    if (sizes := _guessed(solution, caps)) is None:
        return None
    beta, limits = np.where(solution.beta < 0, -sizes, sizes), np.array(caps)
    t, epsilon = _all_as_typed(problem.t), as_typed(problem.epsilon)
    rising = np.where(beta < 0, t + epsilon, t - epsilon), beta < limits
    falling = np.where(beta > 0, t - epsilon, t + epsilon), beta > -limits
    alpha = np.where(beta > 0, beta, 0 * beta)
    proved = _proved(solution, alpha, caps, beta, rising, falling)
    return proved and replace(proved, alpha_star=tuple(alpha - beta))


@_exact.register
def _of_one_class(solution: OneClassSolution) -> Exact | None:
    caps = _caps(solution.problem)
    if (alpha := _guessed(solution, caps)) is None:
        return None
    total, zeros = _weight(solution.problem.nu) * sum(filter(None, caps)), 0 * alpha
    rising, falling = (zeros, alpha < np.array(caps)), (zeros, alpha > 0)
    return _proved(solution, alpha, caps, alpha, rising, falling, total)


def _guessed(solution: DualSolution, caps: Sequence[Fraction | None]) -> Fractions | None:
    """The size of each multiplier, within its cap."""
    guesses = []
    for value, cap, capped in zip(solution.sizes.tolist(), caps, solution.capped, strict=True):
        guess = cap if capped else _simplest_near(value)
        if guess is None or (cap is not None and guess > cap):
            return None
        guesses.append(guess)
    return np.array(guesses)


def _proved(
    solution: DualSolution,
    alpha: Fractions,
    caps: Sequence[Fraction | None],
    beta: Fractions,
    rising: tuple[Fractions, NDArray[Any]],
    falling: tuple[Fractions, NDArray[Any]],
    total: Fraction = Fraction(0),
) -> Exact | None:
    """The test of `core.certificate`, without rounding.

    `rising` holds each point's target for f if its β were to rise, and whether it can.
    """
    problem, kernel = solution.problem, solution.problem.kernel.as_polynomial
    assert kernel
    X = _all_as_typed(problem.X)
    K = X @ X[solution.support].T
    if not problem.kernel.linear:
        K = (as_typed(kernel.gamma) * K + as_typed(kernel.coef0)) ** kernel.degree
    sums = K @ beta[solution.support] + Fraction(0)
    least = max((rising[0] - sums)[rising[1]], default=None)
    most = min((falling[0] - sums)[falling[1]], default=None)
    if least is None:
        least = most
    if beta.sum() != total or most is None or least > most:
        return None
    w = tuple(beta @ X) if problem.kernel.linear else None
    return Exact(tuple(alpha), (least + most) / 2, w, tuple(caps))


def _caps(problem: DualProblem, C: Fraction | None = None) -> list[Fraction | None]:
    if problem.hard:
        return [None if weight else Fraction(0) for weight in problem.counts]
    return [(C or as_typed(problem.C)) * _weight(weight) for weight in problem.counts.tolist()]


def _all_as_typed(values: NDArray[Any]) -> Fractions:
    fractions: Fractions = np.vectorize(as_typed, otypes=[object])(values)
    return fractions


def _weight(value: float) -> Fraction:
    """The short fraction that `value` is a rounding of, or else its decimals as typed."""
    short = Fraction(value).limit_denominator(_MAX_WEIGHT_DENOMINATOR)
    return short if abs(short - Fraction(value)) <= 2 * EPS * value else as_typed(value)


def as_typed(value: float) -> Fraction:
    """The decimal that was typed, and not the binary number that is nearest to it."""
    return Fraction(repr(float(value)))


def _simplest_near(value: float) -> Fraction | None:
    for digits in range(_MAX_DIGITS + 1):
        guess = Fraction(value).limit_denominator(10**digits)
        if abs(guess - value) <= _SOLVER_ERROR * value:
            return guess
    return None
