"""The support vector classifier (Cortes and Vapnik, "Support-vector networks", 1995).

The primal, in which a hard margin allows no slack ξ, is

    minimise  ½‖w‖² + Σ Cᵢξᵢ   with  yᵢf(xᵢ) ≥ 1 − ξᵢ  and  ξᵢ ≥ 0,

where Cᵢ is C times the weight of point i. Its dual is

    maximise  Σ αᵢ − ½ Σᵢⱼ αᵢαⱼyᵢyⱼ K(xᵢ, xⱼ)   with  0 ≤ αᵢ ≤ Cᵢ  and  Σ αᵢyᵢ = 0.

In βᵢ = αᵢyᵢ the labels move into the bounds, and that is the QP of `core.qp` with t = y.
"""

import math
from dataclasses import InitVar, dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import Floats, Indices, Mask, frozen
from svmgui.core.certificate import QPSolution
from svmgui.core.decision import DecisionFunction
from svmgui.core.errors import NoSolution
from svmgui.core.gram import Gram
from svmgui.core.inputs import (
    checked_cap,
    checked_kernel,
    checked_labels,
    checked_points,
    checked_weights,
)
from svmgui.core.kernels import Kernel, Linear
from svmgui.core.precision import Precision
from svmgui.core.progress import ProgressCallback, ignore_progress
from svmgui.core.qp import QP, Rows
from svmgui.core.solver.solve import solve_qp
from svmgui.models.margins import Margins


@dataclass(frozen=True, eq=False, init=False)
class Problem:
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
        points = checked_points(X)
        vars(self).update(
            X=points,
            y=checked_labels(y, len(points)),
            kernel=checked_kernel(kernel),
            C=checked_cap(C),
            weights=checked_weights(weights, len(points)),
        )

    @property
    def hard(self) -> bool:
        return math.isinf(self.C)

    @cached_property
    def caps(self) -> Floats:
        """Cᵢ. A weight of 0 gives a cap of 0, even under a hard margin."""
        if self.weights is None:
            return frozen(np.full(len(self.y), self.C))
        with np.errstate(all="ignore"):
            return frozen(np.where(self.weights > 0, self.C * self.weights, 0.0))

    @cached_property
    def rows(self) -> Rows:
        """The points that have a variable in the QP: those whose cap is not 0."""
        return slice(None) if self.caps.all() else frozen(np.flatnonzero(self.caps))

    @cached_property
    def qp(self) -> QP:
        y, caps = self.y[self.rows], self.caps[self.rows]
        # As C shrinks, b approaches the label of the heavier class.
        heavier = y.sum() if self.weights is None or self.hard else self.y @ self.weights
        return QP(
            self.kernel,
            self.X[self.rows],
            t=y,
            lower=np.where(y > 0, 0.0, -caps),
            upper=np.where(y > 0, caps, 0.0),
            sums=(0.0,),
            baseline=float(np.sign(heavier)),
        )

    @cached_property
    def gram(self) -> Gram:
        """The kernel matrix of all the points, whatever their weights."""
        if self.caps.all():
            return self.qp.gram
        return Gram(self.kernel, self.X, centred=self.kernel.ignores_origin)

    def alpha_of(self, beta: Floats) -> Floats:
        """The α of every point, given the QP's β."""
        alpha = np.zeros(len(self.y))
        alpha[self.rows] = beta * self.qp.t + 0.0  # adding 0 turns −0 into 0
        return alpha

    def same_as(self, other: "Problem") -> bool:
        arrays = zip((self.y, self.X, self.caps), (other.y, other.X, other.caps), strict=True)
        same_model = (self.kernel, self.C) == (other.kernel, other.C)
        return same_model and all(np.array_equal(own, others) for own, others in arrays)

    def take(self, rows: Indices) -> "Problem":
        """The same model on the given rows."""
        weights = None if self.weights is None else self.weights[rows]
        return Problem(self.X[rows], self.y[rows], self.kernel, self.C, weights)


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
    if len(problem.y) == 0:
        raise NoSolution("empty")
    if abs(problem.y[problem.rows].sum()) == len(problem.y[problem.rows]):
        raise NoSolution("one_class")
    try:
        dual = solve_qp(problem.qp, start.dual if start else None, watch)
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

    # The model

    @cached_property
    def beta(self) -> Floats:
        return frozen(self.alpha * self.problem.y)

    @cached_property
    def decision_function(self) -> DecisionFunction:
        """f, to be called on an array of points."""
        return DecisionFunction(self.dual, self.dual.intercepts[0])

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """f at every (x, y) of a model with two features, of shape (len(ys), len(xs))."""
        return self.decision_function.grid(xs, ys)

    @property
    def w(self) -> Floats | None:
        """Σ αᵢyᵢxᵢ for the linear kernel, else None."""
        return self.decision_function.w

    @property
    def b(self) -> float:
        """The middle of `b_range`."""
        return self.decision_function.b

    @property
    def b_range(self) -> tuple[float, float]:
        """The interval of optimal b. It is one number if any α lies strictly inside (0, Cᵢ)."""
        return self.decision_function.b_range

    @property
    def flat(self) -> bool:
        """Whether w = 0, so that f is constant and there is no boundary."""
        return self.decision_function.flat

    # The points

    @cached_property
    def support(self) -> Indices:
        """The rows of the support vectors: α > 0."""
        return frozen(np.flatnonzero(self.alpha))

    @cached_property
    def capped(self) -> Mask:
        """αᵢ = Cᵢ."""
        return frozen(self.alpha >= self.problem.caps)

    @cached_property
    def free(self) -> Mask:
        """0 < αᵢ < Cᵢ."""
        return frozen((self.alpha > 0) & ~self.capped)

    @cached_property
    def shares(self) -> Floats:
        """Each α as a share of the largest."""
        return frozen(np.maximum(self.alpha, 0) / (np.abs(self.alpha).max() or 1.0))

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
        return int(np.count_nonzero((self.margins * self.problem.y >= 0) != (self.problem.y > 0)))

    # The objectives

    @property
    def w_squared(self) -> float:
        return self.dual.w_squared

    @property
    def margin_width(self) -> float:
        """2/‖w‖."""
        return 2 / math.sqrt(self.w_squared) if self.w_squared else math.inf

    @property
    def primal_objective(self) -> float:
        """½‖w‖² + Σ Cᵢξᵢ."""
        violators = self.slack > 0
        return self.w_squared / 2 + float(self.problem.caps[violators] @ self.slack[violators])

    @property
    def dual_objective(self) -> float:
        """Σ αᵢ − ½‖w‖²."""
        return float(self.alpha.sum()) - self.w_squared / 2

    @property
    def gap(self) -> float:
        """Primal less dual; exactly 0 if the tolerance on y·f accounts for it."""
        gap = self.primal_objective - self.dual_objective
        return 0.0 if abs(gap) <= self.precision.gap_tolerance else gap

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

    @property
    def precision(self) -> Precision:
        return self.dual.precision
