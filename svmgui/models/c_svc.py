"""The support vector classifier (Cortes and Vapnik, "Support-vector networks", 1995).

The primal, in which a hard margin allows no slack ξ, is

    minimise  ½‖w‖² + Σ Cᵢξᵢ   with  yᵢf(xᵢ) ≥ 1 − ξᵢ  and  ξᵢ ≥ 0,

where Cᵢ is C times the weight of point i. Its dual is

    maximise  Σ αᵢ − ½ Σᵢⱼ αᵢαⱼyᵢyⱼ K(xᵢ, xⱼ)   with  0 ≤ αᵢ ≤ Cᵢ  and  Σ αᵢyᵢ = 0.

In βᵢ = αᵢyᵢ the labels move into the bounds, and that is the QP of `core.qp` with t = y.
"""

import math
from dataclasses import InitVar, dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import Floats, Indices, frozen
from svmgui.core.caching import cached_property
from svmgui.core.certificate import QPSolution
from svmgui.core.errors import NoSolution
from svmgui.core.gram import Gram
from svmgui.core.inputs import checked_cap, checked_labels
from svmgui.core.kernels import KERNELS, Kernel, Linear
from svmgui.core.parameters import Parameter, declared
from svmgui.core.progress import ProgressCallback, ignore_progress
from svmgui.core.qp import QP
from svmgui.core.solver.solve import solve_qp
from svmgui.i18n import N_
from svmgui.models.dual import SVM, DualProblem, Task
from svmgui.models.margins import Margins

PENALTY = Parameter("C", 1.0, "log", (1e-3, 1e4), search=(-2, 3))


@dataclass(frozen=True)
class CSVC(SVM):
    """The soft-margin SVM, or the hard-margin one, under which C is only remembered."""

    C: float = declared(PENALTY)
    hard: bool = False

    name, title, task = "c-svc", N_("C-SVM"), Task.CLASSIFICATION
    libsvm_name, estimator = "c_svc", "SVC"

    def problem(self, X: Floats, y: Floats, kernel: Kernel, weights: Floats | None) -> "Problem":
        return Problem(X, y, kernel, self.cap, weights)


@dataclass(frozen=True, eq=False, init=False)
class Problem(DualProblem):
    """Points X of shape (n, d) with labels y of −1 or +1. `C=math.inf` is the hard margin."""

    X: Floats
    y: Floats
    kernel: Kernel
    C: float
    weights: Floats | None

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        kernel: Kernel = Linear(),
        C: float = 1.0,
        weights: ArrayLike | None = None,
    ) -> None:
        self._set_points(X, kernel, weights)
        vars(self).update(y=checked_labels(y, len(self.X)), C=checked_cap(C))

    @cached_property
    def qp(self) -> QP:
        y, caps = self.y[self.rows], self.caps[self.rows]
        # As C shrinks, b approaches the label of the heavier class.
        heavier = y.sum() if self.weights is None or self.hard else self.y @ self.weights
        return QP(
            self.definite_kernel,
            self.X[self.rows],
            t=y,
            lower=np.where(y > 0, 0.0, -caps),
            upper=np.where(y > 0, caps, 0.0),
            sums=(0.0,),
            baseline=float(np.sign(heavier)),
        )

    @cached_property
    def gram(self) -> Gram:
        shared = self.caps.all() and self.kernel.name in KERNELS
        return self.qp.gram if shared else super().gram

    @property
    def settings(self) -> tuple[ArrayLike, ...]:
        return self.y, self.C

    def alpha_of(self, beta: Floats) -> Floats:
        """The α of every point, given the QP's β."""
        return self.spread(beta * self.qp.t)

    def take(self, rows: Indices) -> Self:
        """The same model on the given rows."""
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, X=self.X[rows], y=self.y[rows], weights=weights)

    def require_both_classes(self) -> None:
        if len(self.y) == 0:
            raise NoSolution("empty")
        if abs(self.y[self.rows].sum()) == len(self.y[self.rows]):
            raise NoSolution("one_class")

    def solved(self, start: "Solution | None", watch: ProgressCallback) -> "Solution":
        return solve(self, start, watch=watch)


def solve(
    problem: Problem, start: "Solution | None" = None, *, watch: ProgressCallback = ignore_progress
) -> "Solution":
    """The certified optimum of `problem`, or NoSolution with the reason.

    `start` may be any earlier solution. It saves time, and changes f only by rounding.
    """
    if not isinstance(problem, Problem):
        raise ValueError(f"problem must be a Problem, not {type(problem).__name__}")
    if not isinstance(start, Solution | None):
        raise ValueError(f"start must be a Solution or None, not {type(start).__name__}")
    problem.require_both_classes()
    qp = problem.qp
    try:
        dual = solve_qp(qp, start.dual if start else None, watch)
    except NoSolution as refusal:
        rows = np.arange(len(problem.y))[problem.rows]
        raise NoSolution(refusal.reason, rows[list(refusal.witness)]) from None
    return Solution(problem, problem.alpha_of(dual.beta), dual, dual.unique, dual.least_norm)


class KKTResiduals(NamedTuple):
    """How far each KKT condition is from holding. Stationarity in w holds by construction."""

    box: float  # 0 ≤ αᵢ ≤ Cᵢ, relative to the largest α
    balance: float  # Σ αᵢyᵢ = 0, relative to Σ αᵢ
    margin: float  # yᵢf(xᵢ) ≥ 1 − ξᵢ
    support: float  # αᵢ [yᵢf(xᵢ) − 1 + ξᵢ] = 0
    cap: float  # (Cᵢ − αᵢ) ξᵢ = 0


@dataclass(frozen=True, eq=False)
class Solution(Margins):
    """The model f(x) = Σ αᵢyᵢK(xᵢ, x) + b for any α. Only `optimal` says that α is the answer."""

    problem: Problem
    alpha: Floats
    known: InitVar[QPSolution | None] = None
    """`dual`, if it has been worked out already."""
    alpha_unique: bool = True
    least_norm: bool = True
    dual: QPSolution = field(init=False, repr=False)

    def __post_init__(self, known: QPSolution | None) -> None:
        frozen(self.alpha)
        dual = known or QPSolution(self.problem.qp, self.beta[self.problem.rows])
        object.__setattr__(self, "dual", dual)

    # The points

    @cached_property
    def beta(self) -> Floats:
        return frozen(self.alpha * self.problem.y)

    @cached_property
    def sizes(self) -> Floats:
        return self.alpha

    @cached_property
    def values(self) -> Floats:
        return frozen(self.margins * self.problem.y)

    @cached_property
    def clearances(self) -> Floats:
        """yᵢf(xᵢ) − 1, with its rounding."""
        problem, clearances = self.problem, np.empty(len(self.alpha))
        clearances[problem.rows] = -problem.qp.t * self.dual.excess
        if (idle := problem.caps == 0).any():
            clearances[idle] = problem.y[idle] * self.decision_function(problem.X[idle]) - 1
        return frozen(clearances)

    @cached_property
    def slack(self) -> Floats:
        """ξᵢ = max(0, 1 − yᵢf(xᵢ)). A hard margin has none."""
        if self.problem.hard:
            return frozen(np.zeros_like(self.alpha))
        return frozen(np.maximum(1 - self.margins, 0.0))

    @property
    def training_errors(self) -> int:
        """How many points are misclassified. f = 0 predicts +1."""
        return int(np.count_nonzero((self.values >= 0) != (self.problem.y > 0)))

    # The objectives

    @property
    def margin_width(self) -> float:
        """2/‖w‖."""
        return 2 / math.sqrt(self.w_squared) if self.w_squared else math.inf

    @property
    def dual_objective(self) -> float:
        """Σ αᵢ − ½‖w‖²."""
        return float(self.alpha.sum()) - self.w_squared / 2

    # The certificate

    @cached_property
    def kkt_residuals(self) -> KKTResiduals:
        alpha, hard = self.alpha, self.problem.hard
        beyond = max(0.0, -alpha.min(), (alpha - self.problem.caps).max())
        shortfall = max(0.0, -float(self.clearances[~self.capped].min(initial=0)))
        return KKTResiduals(
            box=float(beyond / (np.abs(alpha).max() or 1)),
            balance=self.dual.sum_residual,
            margin=shortfall if hard else 0.0,
            support=float(self.clearances[self.support].max(initial=0)),
            cap=0.0 if hard else shortfall,
        )

    @property
    def kkt_violation(self) -> float:
        return float(np.max(self.kkt_residuals))

    @property
    def optimal(self) -> bool:
        return self.dual.optimal and self.kkt_residuals.box <= self.tolerance
