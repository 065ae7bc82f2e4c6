"""A first answer from sequential minimal optimisation, for large problems of high rank.

Each step raises one β and lowers another by the same amount, so Σβ stays 0. The pair is chosen
by the second-order rule of Fan, Chen and Lin (2005).
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.problem import Problem, Watch

_ACCURACY = 1e-2  # in y·f; the active-set method does the rest
_CACHE_BYTES = 200e6


class Step(NamedTuple):
    """β[i] rises by t and β[j] falls by t. Without the box, the step would have been `wanted`."""

    i: int
    j: int
    t: float
    wanted: float
    breach: float
    """The worst breach of the KKT conditions before the step."""


def approximate(problem: Problem, watch: Watch) -> tuple[Floats, bool]:
    """A feasible β near the optimum, and whether it came near within the steps allowed."""
    n = len(problem.y)
    beta = np.zeros(n)
    for count, step in enumerate(steps(problem, beta, _ACCURACY)):
        if count > min(2 * n, 4000 + n // 2):
            return beta, False
        if count % 16 == 0:
            watch(0.5 * max(0.0, math.log(step.breach / 2) / math.log(_ACCURACY / 2)))
    return beta, True


def steps(problem: Problem, beta: Floats, accuracy: float) -> Iterator[Step]:
    """Improve `beta`, which starts at 0, in place, and tell of each step once it is taken."""
    gram, lower, upper, n = problem.gram, problem.lower, problem.upper, len(problem.y)
    kernel_rows = gram.rows_within(np.arange(n))
    scale = float(gram.diagonal.max()) or 1.0
    diagonal = (gram.diagonal / scale).astype(np.float32)

    @lru_cache(maxsize=max(2, int(_CACHE_BYTES / (4 * n))))
    def row(i: int) -> np.typing.NDArray[np.float32]:
        values = kernel_rows(np.array([i]))[0] / scale
        return np.where(np.abs(values) < 1e-15, 0, values).astype(np.float32)

    r = problem.y.astype(np.float32)
    # Added to r, these hide the points whose β cannot rise, or cannot fall.
    no_rise = np.where(upper > 0, 0, -np.inf).astype(np.float32)
    no_fall = np.where(lower < 0, 0, np.inf).astype(np.float32)
    while True:
        i = int((r + no_rise).argmax())
        slope = np.maximum(r[i] - (r + no_fall), 0)
        if not (breach := float(slope.max())) > accuracy:
            return
        curvature = np.maximum(diagonal - 2 * row(i) + diagonal[i], 1e-6)
        j = int((slope * slope / curvature).argmax())
        rise, fall = upper[i] - beta[i], beta[j] - lower[j]
        wanted = float(slope[j] / curvature[j]) / scale
        t = min(wanted, rise, fall)
        beta[i] = upper[i] if t == rise else beta[i] + t
        beta[j] = lower[j] if t == fall else beta[j] - t
        r -= float(t * scale) * (row(i) - row(j))
        for k in (i, j):
            no_rise[k] = 0 if beta[k] < upper[k] else -np.inf
            no_fall[k] = 0 if beta[k] > lower[k] else np.inf
        yield Step(i, j, t, wanted, breach)
