"""ε-insensitive regression (Smola and Schölkopf, "A tutorial on support vector regression", 2004).

The primal keeps each target tᵢ within a tube of half-width ε about f, or pays for the excess:

    minimise  ½‖w‖² + Σ Cᵢ(ξᵢ + ξᵢ*)   with  −ε − ξᵢ* ≤ tᵢ − f(xᵢ) ≤ ε + ξᵢ  and  ξᵢ, ξᵢ* ≥ 0.

With βᵢ = αᵢ − αᵢ*, its dual is

    maximise  Σ tᵢβᵢ − ε Σ (αᵢ + αᵢ*) − ½ βᵀKβ   with  0 ≤ αᵢ, αᵢ* ≤ Cᵢ  and  Σ βᵢ = 0.

So each point enters the QP twice: as αᵢ, which pulls f up to tᵢ − ε, and as −αᵢ*, which pulls it
down to tᵢ + ε.
"""

import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import EPS, Floats, Indices, frozen
from svmgui.core.caching import cached_property
from svmgui.core.certificate import QPSolution
from svmgui.core.errors import NoSolution
from svmgui.core.inputs import checked_column
from svmgui.core.kernels import Kernel, Linear
from svmgui.core.parameters import Parameter, declared
from svmgui.core.progress import ProgressCallback, ignore_progress
from svmgui.core.qp import QP
from svmgui.core.solver.solve import solve_qp
from svmgui.i18n import N_
from svmgui.models.c_svc import PENALTY
from svmgui.models.dual import SVM, DualProblem, DualSolution, Task

_EPSILON = Parameter("ε", 0.1, "linear", (0, 2), most=1e100)


@dataclass(frozen=True)
class SVR(SVM):
    C: float = declared(PENALTY)
    epsilon: float = declared(_EPSILON)

    name, title, task = "svr", N_("ε-regression"), Task.REGRESSION
    libsvm_name, estimator = "epsilon_svr", "SVR"

    def problem(
        self, X: Floats, y: Floats, kernel: Kernel, weights: Floats | None
    ) -> "RegressionProblem":
        return RegressionProblem(X, y, kernel, self.C, self.epsilon, weights)


@dataclass(frozen=True, eq=False)
class RegressionProblem(DualProblem):
    X: Floats
    t: Floats
    kernel: Kernel = Linear()
    C: float = PENALTY.default
    epsilon: float = _EPSILON.default
    weights: Floats | None = None

    def __post_init__(self) -> None:
        self._set_points(self.X, self.kernel, self.weights)
        vars(self).update(SVR(self.C, self.epsilon).values)
        vars(self).update(t=checked_column(self.t, "t", len(self.X)))

    @cached_property
    def qp(self) -> QP:
        X, t, caps = self.X[self.rows], self.t[self.rows], self.caps[self.rows]
        if self.epsilon <= self.rounding:  # the two edges are one, and so are the two variables
            return QP(self.definite_kernel, X, t, lower=-caps, upper=caps)
        zeros, least, most = np.zeros(len(t)), t - self.epsilon, t + self.epsilon
        if least.max() - most.min() <= self.rounding:  # a tube that just holds all must not miss
            most = np.maximum(most, least.max())
        return QP(
            self.definite_kernel,
            np.vstack([X, X]),
            t=np.concatenate([least, most]),
            lower=np.concatenate([zeros, -caps]),
            upper=np.concatenate([caps, zeros]),
            sums=(0.0,),
        )

    @cached_property
    def rounding(self) -> float:
        """The error of tᵢ ± ε in float64."""
        return 2 * EPS * (float(np.abs(self.t[self.rows]).max(initial=0)) + self.epsilon)

    @property
    def settings(self) -> tuple[ArrayLike, ...]:
        return self.t, self.C, self.epsilon

    def solved(
        self, start: DualSolution | None = None, watch: ProgressCallback = ignore_progress
    ) -> "RegressionSolution":
        if not self.caps.any():
            raise NoSolution("empty")
        dual = solve_qp(self.qp, start.dual if start else None, watch)
        return RegressionSolution(self, dual, dual.unique, dual.least_norm)


class TubePosition(IntEnum):
    """Where a point lies, by t − f(x)."""

    BELOW = 0  # t − f < −ε
    ON_EDGE = 1  # |t − f| = ε
    INSIDE = 2
    ABOVE = 3  # t − f > ε


@dataclass(frozen=True, eq=False)
class RegressionSolution(DualSolution):
    problem: RegressionProblem
    dual: QPSolution
    alpha_unique: bool = True
    least_norm: bool = True

    @cached_property
    def beta(self) -> Floats:
        """αᵢ − αᵢ*."""
        count = np.count_nonzero(self.problem.caps)
        return frozen(self.problem.spread(self.dual.beta.reshape(-1, count).sum(axis=0)))

    @cached_property
    def alpha(self) -> Floats:
        """For the upper edge of the tube."""
        return frozen(np.where(self.beta > 0, self.beta, 0.0))

    @cached_property
    def alpha_star(self) -> Floats:
        """For the lower edge."""
        return frozen(np.where(self.beta < 0, -self.beta, 0.0))

    @property
    def b_range(self) -> tuple[float, float]:
        least, most = super().b_range
        return (least, most) if most - least > 2 * self.problem.rounding else (self.b, self.b)

    @cached_property
    def residuals(self) -> Floats:
        """tᵢ − f(xᵢ), which is exactly ±ε or 0 where it differs from these only by rounding."""
        problem, count = self.problem, np.count_nonzero(self.problem.caps)
        residuals = problem.spread(self.dual.excess.reshape(-1, count).mean(axis=0))
        if (idle := problem.caps == 0).any():
            residuals[idle] = problem.t[idle] - self.decision_function(problem.X[idle])
        tie = max(self.precision.tie, 2 * problem.rounding)
        edges = np.copysign(problem.epsilon, np.where(self.beta, self.beta, residuals))
        residuals[np.abs(residuals) <= tie] = 0.0
        return frozen(np.where(np.abs(residuals - edges) <= tie, edges, residuals) + 0.0)

    @cached_property
    def values(self) -> Floats:
        return frozen(self.problem.t - self.residuals)

    @cached_property
    def slack(self) -> Floats:
        """ξᵢ + ξᵢ*: how far each point is outside the tube."""
        return frozen(np.maximum(np.abs(self.residuals) - self.problem.epsilon, 0.0))

    @cached_property
    def positions(self) -> Indices:
        """The `TubePosition` of each point."""
        residuals, epsilon = self.residuals, self.problem.epsilon
        tests = [residuals < -epsilon, np.abs(residuals) == epsilon, residuals > epsilon]
        places = [TubePosition.BELOW, TubePosition.ON_EDGE, TubePosition.ABOVE]
        return frozen(np.select(tests, places, TubePosition.INSIDE).astype(np.intp))

    @property
    def dual_objective(self) -> float:
        """Σ tᵢβᵢ − ε Σ (αᵢ + αᵢ*) − ½‖w‖². As Σ βᵢ = 0, t may be counted from any value."""
        return math.fsum(self.dual.qp.targets * self.dual.beta) - self.w_squared / 2
