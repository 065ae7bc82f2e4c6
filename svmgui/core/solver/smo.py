"""A first answer from sequential minimal optimisation, for large problems of high rank.

SMO is Platt's ("Sequential minimal optimization", 1998). Each step raises one β and lowers another
of its group by the same amount, so the sums stay. The pair is chosen by the rule of Fan, Chen and
Lin ("Working set selection using second order information for training support vector machines",
2005).
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmgui.core.arrays import Floats
from svmgui.core.certificate import QPSolution
from svmgui.core.progress import ProgressCallback

_ACCURACY = 1e-2  # in units of f; the active-set method does the rest
_CACHE_BYTES = 200e6  # for rows of K: scikit-learn's default
_LEAST_CURVATURE = 1e-6  # of the largest Kᵢᵢ: a few roundings of float32
_SPARE_STEPS = 4000  # beyond one for every two points; a run that needs more converges too slowly


class Step(NamedTuple):
    """β[i] rises by t and β[j] falls by t. Without the box, the step would have been `wanted`."""

    i: int
    j: int
    t: float
    wanted: float
    violation: float
    """How far the pair was from the KKT conditions before the step."""


def approximate(start: QPSolution, watch: ProgressCallback) -> tuple[Floats, bool]:
    """A feasible β near the optimum, and whether it came near within the steps allowed."""
    n, unit, beta = len(start.qp), start.qp.unit, start.beta.copy()
    for count, step in enumerate(steps(start, beta, _ACCURACY * unit)):
        if count > min(2 * n, _SPARE_STEPS + n // 2):
            return beta, False
        if count % 16 == 0:
            share = math.log(step.violation / unit / 2) / math.log(_ACCURACY / 2)
            watch(0.5 * min(max(share, 0), 1))
    return beta, True


def steps(start: QPSolution, beta: Floats, accuracy: float) -> Iterator[Step]:
    """Improve `beta`, a copy of the feasible `start.beta`, in place. Tell of each step taken."""
    qp = start.qp
    gram, lower, upper = qp.gram, qp.lower.tolist(), qp.upper.tolist()
    scale = float(gram.diagonal.max()) or 1.0
    kernel_row, diagonal = gram.rough_rows(scale), (gram.diagonal / scale).astype(np.float32)
    remembered = lru_cache(maxsize=max(2, int(_CACHE_BYTES / (8 * len(beta)))))
    row = remembered(kernel_row)

    @remembered
    def flatness(i: int) -> NDArray[np.float32]:
        """1/√curvature along the line to each j. Times the slope, it ranks the gain of a step."""
        curvature: NDArray[np.float32] = np.maximum(
            diagonal - 2 * row(i) + diagonal[i], _LEAST_CURVATURE
        )
        return np.reciprocal(np.sqrt(curvature, out=curvature), out=curvature)

    # The residuals as they are; then for each group, where β can rise and where it can fall.
    members = qp.group_of == np.arange(len(qp.sums))[:, None]
    where_rising = np.where(members & start.can_rise, start.residuals, -np.inf)
    where_falling = np.where(members & start.can_fall, start.residuals, np.inf)
    residuals = np.vstack([start.residuals, where_rising, where_falling]).astype(np.float32)
    r, (risers, fallers) = residuals[0], np.split(residuals[1:], 2)
    rising, falling, gains = risers[0], fallers[0], np.empty_like(diagonal)
    while True:
        if len(risers) > 1:
            worst = int((risers.max(axis=1) - fallers.min(axis=1)).argmax())
            rising, falling = risers[worst], fallers[worst]
        i = int(rising.argmax())
        top, flat = rising[i], flatness(i)
        np.subtract(falling, top, out=gains)
        gains *= flat
        j = int(gains.argmin())
        slope = rising.item(i) - falling.item(j)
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
