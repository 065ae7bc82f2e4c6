"""A first answer from sequential minimal optimisation, for large problems of high rank.

Each step raises one β and lowers another by the same amount, so Σβ stays 0. The pair is chosen
by the second-order rule of Fan, Chen and Lin (2005).
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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
    """How far the pair was from the KKT conditions before the step."""


def approximate(problem: Problem, watch: Watch) -> tuple[Floats, bool]:
    """A feasible β near the optimum, and whether it came near within the steps allowed."""
    n = len(problem.y)
    beta = np.zeros(n)
    for count, step in enumerate(steps(problem, beta, _ACCURACY)):
        if count > min(2 * n, 4000 + n // 2):
            return beta, False
        if count % 16 == 0:
            watch(0.5 * min(max(math.log(step.breach / 2) / math.log(_ACCURACY / 2), 0), 1))
    return beta, True


def steps(problem: Problem, beta: Floats, accuracy: float) -> Iterator[Step]:
    """Improve `beta`, which starts at 0, in place, and tell of each step once it is taken."""
    gram, lower, upper = problem.gram, problem.lower.tolist(), problem.upper.tolist()
    scale = float(gram.diagonal.max()) or 1.0
    kernel_row, diagonal = gram.rough_rows(scale), (gram.diagonal / scale).astype(np.float32)
    remembered = lru_cache(maxsize=max(2, int(_CACHE_BYTES / (8 * len(beta)))))
    row = remembered(kernel_row)

    @remembered
    def flatness(i: int) -> NDArray[np.float32]:
        """1/√curvature along the line to each j. Times the slope, it ranks the gain of a step."""
        curvature: NDArray[np.float32] = np.maximum(diagonal - 2 * row(i) + diagonal[i], 1e-6)
        return np.reciprocal(np.sqrt(curvature, out=curvature), out=curvature)

    # The residuals three times: as they are, where β can rise, and where β can fall.
    y = problem.y
    residuals = np.array([y, np.where(y > 0, y, -np.inf), np.where(y < 0, y, np.inf)], np.float32)
    (r, rising, falling), gains = residuals, np.empty_like(diagonal)
    while True:
        i = int(rising.argmax())
        top, flat = r[i], flatness(i)
        np.subtract(falling, top, out=gains)
        gains *= flat
        j = int(gains.argmin())
        slope = r.item(i) - falling.item(j)
        if not slope > accuracy and not top - falling.min() > accuracy:
            return
        old_i, old_j = beta.item(i), beta.item(j)
        rise, fall = upper[i] - old_i, old_j - lower[j]
        wanted = slope * flat.item(j) ** 2 / scale
        t = min(wanted, rise, fall)
        change = row(i) - row(j)
        change *= t * scale
        residuals -= change
        for k, new in (
            (i, upper[i] if t == rise else old_i + t),
            (j, lower[j] if t == fall else old_j - t),
        ):
            beta[k] = new
            rising[k] = r[k] if new < upper[k] else -np.inf
            falling[k] = r[k] if new > lower[k] else np.inf
        yield Step(i, j, t, wanted, slope)
