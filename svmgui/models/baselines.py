"""Two other linear classifiers, to set beside the SVM, and the loss that each minimises.

They work on a two-class `Problem`'s points, labels and weights, whatever its kernel.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svmgui.core.arrays import Floats, Indices
from svmgui.core.errors import NoSolution
from svmgui.i18n import N_
from svmgui.models.c_svc import Problem

MAX_UPDATES = 2000
_MAX_NEWTON_STEPS = 200
_CONVERGED = 1e-20  # Newton's decrement, as a share of the objective: ten digits of w
_FLAT = 1e-12  # the same, below which rounding hides whether a step gains anything


class Loss(NamedTuple):
    title: str
    formula: str
    """In the markup of `teaching.formulas`."""
    of: Callable[[Floats], Floats]
    """As a function of y·f."""


LOSSES = {
    "zero_one": Loss(N_("0–1 loss"), "[y f ≤ 0]", lambda margin: np.where(margin <= 0, 1.0, 0.0)),
    "hinge": Loss(N_("Hinge loss"), "max(0, 1 − y f)", lambda margin: np.maximum(1 - margin, 0)),
    # In base 2 it is 1 at y·f = 0, like the others, and so lies above the 0–1 loss.
    "logistic": Loss(
        N_("Logistic loss"),
        "log_2(1 + exp(−y f))",
        lambda margin: np.logaddexp(0, -margin) / np.log(2),
    ),
}


@dataclass(frozen=True, eq=False)
class Hyperplane:
    """f(x) = w·x + b."""

    w: Floats
    b: float

    def __call__(self, X: Floats) -> Floats:
        return X @ self.w + self.b


class Update(NamedTuple):
    row: int
    """The point that was on the wrong side, or on the line."""
    line: Hyperplane
    """After the update."""


class PerceptronRun(NamedTuple):
    updates: list[Update]
    converged: bool
    """Whether the last line separates the classes. If no line does, the run would never end."""


def perceptron(
    problem: Problem, order: Indices | None = None, max_updates: int = MAX_UPDATES
) -> PerceptronRun:
    """Rosenblatt's rule: from w = 0 and b = 0, add yᵢxᵢ to w and yᵢ to b at each mistake.

    Each update is for the first mistake in `order`, as in Li Hang's example 2.1. Another order
    usually ends at another line. Of the weights, only 0 matters: that point is passed over.
    """
    problem.require_both_classes()
    count = len(problem.y)
    rows = np.arange(count) if order is None else np.asarray(order)
    if not np.array_equal(np.sort(rows), np.arange(count)):
        raise ValueError(f"order must hold each of the rows from 0 to {count - 1} once")
    rows = rows[problem.counts[rows] > 0]
    X, y = problem.X[rows], problem.y[rows]
    line, updates = Hyperplane(np.zeros(X.shape[1]), 0.0), list[Update]()
    while (mistakes := y * line(X) <= 0).any() and len(updates) < max_updates:
        i = mistakes.argmax()
        line = Hyperplane(line.w + y[i] * X[i], float(line.b + y[i]))
        updates.append(Update(int(rows[i]), line))
    return PerceptronRun(updates, not mistakes.any())


def logistic_regression(problem: Problem, C: float = 1.0) -> Hyperplane:
    """Minimise ½‖w‖² + Σ Cᵢ ln(1 + exp(−yᵢf(xᵢ))) by Newton's method, as scikit-learn defines it.

    This is the soft-margin SVM with another loss. C must be finite, or w grows without end on
    classes that can be separated.
    """
    problem.require_both_classes()
    if not 0 < C < np.inf:
        raise ValueError(f"C must be a finite number above 0, not {C!r}")
    centre, caps = np.average(problem.X, axis=0, weights=problem.counts), C * problem.counts
    Z = problem.y[:, None] * np.column_stack([problem.X - centre, np.ones(len(caps))])
    penalised = np.append(np.ones(len(centre)), 0.0)  # θ is w and then b, so that Zθ = y·f

    def objective(theta: Floats) -> float:
        return float(penalised @ theta**2 / 2 + caps @ np.logaddexp(0, -Z @ theta))

    theta = np.zeros(Z.shape[1])
    with np.errstate(all="ignore"):
        for _ in range(_MAX_NEWTON_STEPS):
            wrong = np.exp(-np.logaddexp(0, Z @ theta))  # the probability of the other label
            gradient = penalised * theta - (caps * wrong) @ Z
            hessian = np.diag(penalised) + (Z.T * (caps * wrong * (1 - wrong))) @ Z
            if not np.isfinite(hessian).all():
                break
            scales = np.sqrt(np.maximum(hessian.diagonal(), 1e-300))
            scaled = hessian / scales / scales[:, None]
            step = np.linalg.lstsq(scaled, gradient / scales)[0] / scales
            value, decrement = objective(theta), float(gradient @ step)
            if decrement <= _CONVERGED * value:
                return Hyperplane(theta[:-1], float(theta[-1] - theta[:-1] @ centre))
            while gradient @ step > _FLAT * value and objective(theta - step) > value:
                step /= 2
            theta = theta - step
    raise NoSolution("ill_conditioned")
