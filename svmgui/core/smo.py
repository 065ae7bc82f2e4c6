"""A first answer from sequential minimal optimisation, for large problems of high rank.

Each step raises one β and lowers another by the same amount, so Σβ stays 0. The pair is chosen
by the second-order rule of Fan, Chen and Lin (2005).
"""

import math
from functools import lru_cache

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.problem import Problem, Watch

_ACCURACY = 1e-2  # in y·f; the active-set method does the rest
_CACHE_BYTES = 200e6


def approximate(problem: Problem, watch: Watch) -> tuple[Floats, bool]:
    """A feasible β near the optimum, and whether it came near within the steps allowed."""
    gram, lower, upper, n = problem.gram, problem.lower, problem.upper, len(problem.y)
    kernel_rows = gram.rows_within(np.arange(n))
    scale = float(gram.diagonal.max())
    diagonal = (gram.diagonal / scale).astype(np.float32)

    @lru_cache(maxsize=max(2, int(_CACHE_BYTES / (4 * n))))
    def row(i: int) -> np.typing.NDArray[np.float32]:
        values = kernel_rows(np.array([i]))[0] / scale
        return np.where(np.abs(values) < 1e-15, 0, values).astype(np.float32)

    beta, r = np.zeros(n), problem.y.astype(np.float32)
    # Added to r, these hide the points whose β cannot rise, or cannot fall.
    no_rise = np.where(upper > 0, 0, -np.inf).astype(np.float32)
    no_fall = np.where(lower < 0, 0, np.inf).astype(np.float32)
    for step in range(min(2 * n, 4000 + n // 2)):
        i = int((r + no_rise).argmax())
        slope = np.maximum(r[i] - (r + no_fall), 0)
        if step % 16 == 0:
            if not (breach := float(slope.max())) > _ACCURACY:
                return beta, True
            watch(0.5 * max(0.0, math.log(breach / 2) / math.log(_ACCURACY / 2)))
        curvature = np.maximum(diagonal - 2 * row(i) + diagonal[i], 1e-6)
        j = int((slope * slope / curvature).argmax())
        rise, fall = upper[i] - beta[i], beta[j] - lower[j]
        t = min(float(slope[j] / curvature[j]) / scale, rise, fall)
        beta[i] = upper[i] if t == rise else beta[i] + t
        beta[j] = lower[j] if t == fall else beta[j] - t
        r -= float(t * scale) * (row(i) - row(j))
        for k in (i, j):
            no_rise[k] = 0 if beta[k] < upper[k] else -np.inf
            no_fall[k] = 0 if beta[k] > lower[k] else np.inf
    return beta, False
