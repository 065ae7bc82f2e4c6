"""The one-class SVM (Schölkopf and others, "Estimating the support of a high-dimensional
distribution", 2001).

It parts the points from the origin of the feature space by the widest margin:

    minimise  ½‖w‖² − νnρ + Σ ξᵢ   with  w·φ(xᵢ) ≥ ρ − ξᵢ  and  ξᵢ ≥ 0.

With b = −ρ, f(x) = w·φ(x) + b is below 0 at the outliers. The dual is

    minimise  ½ Σᵢⱼ αᵢαⱼ K(xᵢ, xⱼ)   with  0 ≤ αᵢ ≤ 1  and  Σ αᵢ = νn.
"""

import contextlib
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import Floats, Indices, frozen
from svmgui.core.caching import cached_property
from svmgui.core.certificate import QPSolution
from svmgui.core.errors import NoSolution
from svmgui.core.kernels import Kernel, Linear
from svmgui.core.mercer import Anchored
from svmgui.core.parameters import declared
from svmgui.core.progress import ProgressCallback, ignore_progress
from svmgui.core.solver.solve import solve_again, solve_qp
from svmgui.i18n import N_
from svmgui.models.dual import NEAR_SCALE, SVM, DualProblem, DualSolution, ScaleFreeQP, Task
from svmgui.models.nu import NU, InfeasibleNu, NuBounds, NuRange, least_that_works


@dataclass(frozen=True)
class OneClass(SVM):
    nu: float = declared(NU)

    name, title, task = "one-class", N_("One-class SVM"), Task.OUTLIER_DETECTION
    libsvm_name, estimator = "one_class", "OneClassSVM"

    def problem(
        self, X: Floats, y: Floats, kernel: Kernel, weights: Floats | None
    ) -> "OneClassProblem":
        return OneClassProblem(X, kernel, self.nu, weights)


@dataclass(frozen=True, eq=False)
class OneClassProblem(DualProblem):
    X: Floats
    kernel: Kernel = Linear()
    nu: float = NU.default
    weights: Floats | None = None

    C = largest_nu = 1.0

    def __post_init__(self) -> None:
        self._set_points(self.X, self.kernel, self.weights)
        vars(self).update(OneClass(self.nu).values)

    @cached_property
    def qp(self) -> ScaleFreeQP:
        kernel, X, caps = self.definite_kernel, self.X[self.rows], self.caps[self.rows]
        total = self.nu * float(caps.sum())
        t = -total * kernel.to_anchor(X) if isinstance(kernel, Anchored) else np.zeros(len(X))
        qp = ScaleFreeQP(kernel, X, t, lower=np.zeros(len(X)), upper=caps, sums=(total,))
        return _scaled_for(qp, self.nu * caps)

    @property
    def settings(self) -> tuple[ArrayLike, ...]:
        return (self.nu,)

    @cached_property
    def nu_range(self) -> NuRange | None:
        """w/νn is a mean of the φ(xᵢ). A larger ν allows fewer means, until 0 is not among them."""

        def works(nu: float) -> bool:
            try:
                return bool(replace(self, nu=nu).solved())
            except NoSolution:
                return False

        return NuRange(least_that_works(works), 1.0) if works(1.0) else None

    def solved(
        self, start: DualSolution | None = None, watch: ProgressCallback = ignore_progress
    ) -> "OneClassSolution":
        if not self.caps.any():
            raise NoSolution("empty")
        dual = solve_qp(self.qp, start.dual if start else None, watch)
        # If the support vectors are far shorter than the other φ(xᵢ), f needs finer tolerances.
        if NEAR_SCALE * (finer := _scaled_for(self.qp, dual.beta)).scale < self.qp.scale:
            with contextlib.suppress(NoSolution):  # then float64 can do no better
                dual = solve_again(finer, dual, watch)
        solution = OneClassSolution(self, dual, dual.unique, dual.least_norm)
        if solution.flat:
            raise InfeasibleNu(self)
        return solution


def _scaled_for(qp: ScaleFreeQP, alpha: Floats) -> ScaleFreeQP:
    """With tolerances that refer to the mean of the terms αᵢK(xᵢ, xᵢ)."""
    with np.errstate(all="ignore"):
        term = float(alpha @ qp.kernel.diagonal(qp.X)) / len(qp)
    return replace(qp, scale=max(term, float(np.ptp(qp.t)) / 2) or qp.scale)


class Side(IntEnum):
    """Where a point lies, by the sign of f."""

    OUTLIER = 0
    ON_BOUNDARY = 1
    INSIDE = 2


@dataclass(frozen=True, eq=False)
class OneClassSolution(DualSolution):
    problem: OneClassProblem
    dual: QPSolution
    alpha_unique: bool = True
    least_norm: bool = True

    @cached_property
    def beta(self) -> Floats:
        return frozen(self.problem.spread(self.dual.beta))

    @property
    def alpha(self) -> Floats:
        return self.beta

    @property
    def rho(self) -> float:
        return -self.b + 0.0

    @cached_property
    def values(self) -> Floats:
        problem, f = self.problem, self.problem.spread(-self.dual.excess)
        if (idle := problem.caps == 0).any():
            f[idle] = self.decision_function(problem.X[idle])
        return frozen(np.where(np.abs(f) <= self.precision.tie, 0.0, f))

    @cached_property
    def slack(self) -> Floats:
        return frozen(np.where(self.values < 0, -self.values, 0.0))

    @cached_property
    def positions(self) -> Indices:
        """The `Side` of each point."""
        return frozen((self.values >= 0).astype(np.intp) + (self.values > 0))

    @property
    def bounds(self) -> NuBounds:
        return NuBounds.of(self)

    @property
    def w_squared(self) -> float:
        """αᵀKα, which is below 0 for some formulas that still make a convex dual."""
        if isinstance(self.dual.qp.kernel, Anchored):
            return float(self.alpha[self.support] @ (self.values[self.support] - self.b))
        return self.dual.w_squared

    @property
    def primal_objective(self) -> float:
        """½‖w‖² − νnρ + Σ ξᵢ."""
        return super().primal_objective - self.dual.qp.sums[0] * self.rho

    @property
    def dual_objective(self) -> float:
        return -self.w_squared / 2
