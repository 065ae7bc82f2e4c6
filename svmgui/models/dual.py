"""What all the models share: a declaration, a problem on weighted points, and a solution.

Each is f(x) = Σ βᵢ K(xᵢ, x) + b, scaled as in libsvm.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import Floats, Indices, Mask, frozen
from svmgui.core.caching import cached_property
from svmgui.core.certificate import QPSolution
from svmgui.core.decision import DecisionFunction
from svmgui.core.gram import Gram
from svmgui.core.inputs import checked_kernel, checked_points, checked_weights
from svmgui.core.kernels import Kernel
from svmgui.core.mercer import Anchored, AnchoredFunction, NotAKernel, definite_form
from svmgui.core.parameters import Parametrised
from svmgui.core.precision import Precision
from svmgui.core.progress import ProgressCallback
from svmgui.core.qp import QP, Rows

NEAR_SCALE = 16
"""A guess of the size of f that is within this factor sets the tolerances well enough."""


class Task(Enum):
    CLASSIFICATION = auto()
    REGRESSION = auto()
    OUTLIER_DETECTION = auto()


@dataclass(frozen=True)
class SVM(Parametrised, ABC):
    """A kind of SVM, with the values of its own parameters."""

    task: ClassVar[Task]
    libsvm_name: ClassVar[str]
    estimator: ClassVar[str]
    """The name of its class in scikit-learn."""

    # In a model that has no C, each α is capped at its point's weight.
    C = 1.0
    hard = False

    @property
    def cap(self) -> float:
        """The bound on the α of a point of weight 1."""
        return math.inf if self.hard else self.C

    @abstractmethod
    def problem(self, X: Floats, y: Floats, kernel: Kernel, weights: Floats | None) -> Any:
        """y holds the labels −1 and +1, or the targets of a regression."""


@dataclass(frozen=True, eq=False)
class ScaleFreeQP(QP):
    """A QP whose t says nothing of the size of f, so that the model must say it."""

    scale: float = 1.0

    needs_w = True

    @cached_property
    def unit(self) -> float:
        return self.scale


class DualProblem(ABC):
    """Points X of shape (n, d), each with a cap on its multiplier."""

    X: Floats
    kernel: Kernel
    C: float
    weights: Floats | None

    def _set_points(self, X: ArrayLike, kernel: Kernel, weights: ArrayLike | None) -> None:
        points = checked_points(X)
        vars(self).update(
            X=points, kernel=checked_kernel(kernel), weights=checked_weights(weights, len(points))
        )

    @cached_property
    @abstractmethod
    def qp(self) -> QP: ...

    @abstractmethod
    def solved(self, start: Any, watch: ProgressCallback) -> "DualSolution":
        """The certified optimum, or NoSolution. `start` is any earlier solution, or None."""

    @property
    @abstractmethod
    def settings(self) -> tuple[ArrayLike, ...]:
        """Whatever decides the optimum, beside the points, their weights and the kernel."""

    @property
    def hard(self) -> bool:
        return math.isinf(self.C)

    @cached_property
    def counts(self) -> Floats:
        """The weights, which are 1 if none were given."""
        return frozen(np.ones(len(self.X))) if self.weights is None else self.weights

    @cached_property
    def caps(self) -> Floats:
        """Cᵢ. A weight of 0 gives a cap of 0, even under a hard margin."""
        if self.weights is None:
            return frozen(np.full(len(self.X), self.C))
        with np.errstate(all="ignore"):
            return frozen(np.where(self.weights > 0, self.C * self.weights, 0.0))

    @cached_property
    def rows(self) -> Rows:
        """The points that have a variable in the QP: those whose cap is not 0."""
        return slice(None) if self.caps.all() else frozen(np.flatnonzero(self.caps))

    @cached_property
    def definite_kernel(self) -> Kernel:
        """The kernel as the QP needs it. A formula that is no kernel raises NotAKernel."""
        try:
            return definite_form(self.kernel, self.X[self.rows])
        except NotAKernel as refusal:
            witness = np.flatnonzero(self.caps)[list(refusal.witness)]
            raise NotAKernel(refusal.flaw, witness, refusal.numbers) from None

    @cached_property
    def gram(self) -> Gram:
        """The kernel matrix of all the points, whatever their weights."""
        return Gram(self.kernel, self.X, centred=self.kernel.ignores_origin)

    def spread(self, values: Floats) -> Floats:
        """Values for `rows` as values for all the points, with 0 for the others."""
        whole = np.zeros(len(self.X))
        whole[self.rows] = values + 0.0  # adding 0 turns −0 into 0
        return whole

    def same_as(self, other: "DualProblem") -> bool:
        if (type(self), self.kernel) != (type(other), other.kernel):
            return False
        own, others = ((each.X, each.counts, *each.settings) for each in (self, other))
        return all(map(np.array_equal, own, others))


class DualSolution(ABC):
    """Multipliers, and what follows from them. Only `optimal` says that they are the answer."""

    problem: DualProblem
    dual: QPSolution
    alpha_unique: bool
    least_norm: bool
    """False in the rare case that many α are optimal and the shortest could not be certified."""

    # The model

    @cached_property
    @abstractmethod
    def beta(self) -> Floats:
        """The coefficient of each point in f."""

    @cached_property
    def decision_function(self) -> DecisionFunction:
        """f, to be called on an array of points."""
        kind = AnchoredFunction if isinstance(self.dual.qp.kernel, Anchored) else DecisionFunction
        return kind(self.dual, self.dual.intercepts[0])

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """f at every (x, y) of a model with two features, of shape (len(ys), len(xs))."""
        return self.decision_function.grid(xs, ys)

    @property
    def w(self) -> Floats | None:
        """Σ βᵢxᵢ for the linear kernel, else None."""
        return self.decision_function.w

    @property
    def b(self) -> float:
        """The middle of `b_range`, or its one finite end."""
        return self.decision_function.b

    @property
    def b_range(self) -> tuple[float, float]:
        """The interval of optimal b. It is one number if any α lies strictly inside (0, Cᵢ)."""
        return self.decision_function.b_range

    @property
    def flat(self) -> bool:
        """Whether w = 0, so that f is constant."""
        return self.decision_function.flat

    # The points

    @cached_property
    @abstractmethod
    def values(self) -> Floats:
        """f at each point, without rounding where the point is on its margin."""

    @cached_property
    @abstractmethod
    def slack(self) -> Floats:
        """ξᵢ."""

    @cached_property
    def sizes(self) -> Floats:
        """Each point's multiplier: the one of its two that can be above 0, in a regression."""
        return frozen(np.abs(self.beta))

    @cached_property
    def support(self) -> Indices:
        """The rows of the support vectors: α > 0."""
        return frozen(np.flatnonzero(self.sizes))

    @cached_property
    def capped(self) -> Mask:
        """αᵢ = Cᵢ."""
        return frozen(self.sizes >= self.problem.caps)

    @cached_property
    def free(self) -> Mask:
        """0 < αᵢ < Cᵢ."""
        return frozen((self.sizes > 0) & ~self.capped)

    @cached_property
    def shares(self) -> Floats:
        """Each α as a share of the largest."""
        return frozen(np.maximum(self.sizes, 0) / (np.abs(self.sizes).max() or 1.0))

    # The objectives

    @property
    def w_squared(self) -> float:
        return self.dual.w_squared

    @property
    def primal_objective(self) -> float:
        """½‖w‖² + Σ Cᵢξᵢ."""
        violators = self.slack > 0
        return self.w_squared / 2 + float(self.problem.caps[violators] @ self.slack[violators])

    @property
    @abstractmethod
    def dual_objective(self) -> float: ...

    @property
    def gap(self) -> float:
        """Primal less dual; exactly 0 if the tolerance on f accounts for it."""
        gap = self.primal_objective - self.dual_objective
        return 0.0 if abs(gap) <= self.precision.gap_tolerance else gap

    # The certificate

    @property
    def precision(self) -> Precision:
        return self.dual.precision

    @property
    def tolerance(self) -> float:
        """The violation that the certificate allows."""
        return self.precision.tolerance

    @property
    def kkt_violation(self) -> float:
        return self.dual.kkt_violation

    @property
    def optimal(self) -> bool:
        return self.dual.optimal
