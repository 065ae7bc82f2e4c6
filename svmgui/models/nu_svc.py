"""The ν-SVM (Schölkopf, Smola, Williamson and Bartlett, "New support vector algorithms", 2000).

Its margin is at y·f = ρ, where ρ is a variable too:

    minimise  ½‖w‖² − νnρ + Σ ξᵢ   with  yᵢ(w·φ(xᵢ) + b) ≥ ρ − ξᵢ  and  ξᵢ ≥ 0.

Its dual is

    minimise  ½ Σᵢⱼ αᵢαⱼyᵢyⱼ K(xᵢ, xⱼ)   with  0 ≤ αᵢ ≤ 1,  Σ αᵢyᵢ = 0  and  Σ αᵢ = νn,

so the α of each class add up to νn/2. Dividing α, w and b by ρ gives the optimum of the C-SVM with
C = 1/ρ. libsvm reports that, and so do we: the answer is a C-SVM's, and is certified as one.
"""

import contextlib
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import EPS, Floats
from svmgui.core.caching import cached_property
from svmgui.core.certificate import QPSolution
from svmgui.core.errors import NoSolution
from svmgui.core.kernels import Kernel, Linear
from svmgui.core.parameters import declared
from svmgui.core.progress import ProgressCallback, ignore_progress
from svmgui.core.solver.solve import solve_again, solve_qp
from svmgui.i18n import N_
from svmgui.models.c_svc import Problem, Solution, solve
from svmgui.models.dual import NEAR_SCALE, SVM, ScaleFreeQP, Task
from svmgui.models.nu import NU, ROUNDING, InfeasibleNu, NuBounds, NuRange

_FIRST_RHO = 1e-4  # of the largest that Kβ can be; the tolerance is then a few hundred roundings
_UNLIKE_COLUMNS = 1e4  # times, in K; beyond this, ρ may be on the scale of the narrowest column
_SAFE_ROUNDING = 1e-7  # of y·f, at the C that marks the least ν: far from where a solve refuses
_SAME_NU = 1e-6  # relative
_SIZES = (1e-150, 1e150)  # of K, within which its squares are within float64


@dataclass(frozen=True)
class NuSVC(SVM):
    nu: float = declared(NU)

    name, title, task = "nu-svc", N_("ν-SVM"), Task.CLASSIFICATION
    libsvm_name, estimator = "nu_svc", "NuSVC"

    def problem(self, X: Floats, y: Floats, kernel: Kernel, weights: Floats | None) -> "NuProblem":
        return NuProblem(X, y, kernel, self.nu, weights)


@dataclass(frozen=True, eq=False, init=False)
class NuProblem(Problem):
    """A C-SVM whose C is to be found from ν. Only in a solution's `problem` is C known."""

    nu: float

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        kernel: Kernel = Linear(),
        nu: float = NU.default,
        weights: ArrayLike | None = None,
        C: float = 1.0,
    ) -> None:
        super().__init__(X, y, kernel, C, weights)
        vars(self).update(NuSVC(nu).values)

    def nu_qp(self, rho: float) -> ScaleFreeQP:
        """The dual in βᵢ = αᵢyᵢ. Its tolerances refer to this guess of ρ."""
        y, caps = self.y[self.rows], self.counts[self.rows]
        half = min(self.nu, self.largest_nu) * float(caps.sum()) / 2
        return ScaleFreeQP(
            self.definite_kernel,
            self.X[self.rows],
            t=np.zeros(len(y)),
            lower=np.where(y > 0, 0.0, -caps),
            upper=np.where(y > 0, caps, 0.0),
            sums=(-half, half),
            groups=(y > 0).astype(np.intp),
            baseline=0.0,
            scale=rho,
        )

    @property
    def settings(self) -> tuple[ArrayLike, ...]:
        return self.y, self.nu

    @cached_property
    def largest_nu(self) -> float:
        """At this ν, every α of the smaller class is at its cap."""
        totals = [float(self.counts[self.y == label].sum()) for label in (-1, 1)]
        return 2 * min(totals) / sum(totals)

    @cached_property
    def nu_range(self) -> NuRange | None:
        """Σ αᵢ / Cn is the ν of any C-SVM. It falls as C rises, so a vast C gives the least."""
        total = float(self.counts.sum())
        for size in reversed(self._kernel_sizes):
            with contextlib.suppress(NoSolution):
                vast = solve(replace(self, C=_SAFE_ROUNDING / (EPS * total * size)))
                if vast.flat:
                    continue
                separable = not vast.capped[self.rows].any()
                least = 0.0 if separable else float(vast.alpha.sum()) / (vast.problem.C * total)
                if least > self.largest_nu * (1 - _SAME_NU):  # whose own C may be vaster still
                    least = replace(self, nu=self.largest_nu).solved().problem.nu
                return NuRange.within(least, self.largest_nu)
        return None

    def solved(
        self, start: Solution | None = None, watch: ProgressCallback = ignore_progress
    ) -> "NuSolution":
        self.require_both_classes()
        sizes = self._kernel_sizes  # first, as no ν could help a formula that is no kernel
        if self.nu > self.largest_nu * (1 + ROUNDING):
            raise InfeasibleNu(self)
        if isinstance(start, NuSolution) and start.problem.kernel.name == self.kernel.name:
            if solution := self._tried(start.rho, start.nu_dual, watch):
                return solution
        if not sizes and self.qp.gram.diagonal.any():
            raise NoSolution("ill_conditioned")
        for size in sizes:
            rho = _FIRST_RHO * self.nu * float(self.counts.sum()) * size
            if solution := self._tried(rho, None, watch):
                return solution
        raise InfeasibleNu(self)

    @cached_property
    def _kernel_sizes(self) -> list[float]:
        """The largest entry of K, and then that of the narrowest column if it is far smaller."""
        with np.errstate(all="ignore"):
            gram = self.qp.gram
            sizes = [float(gram.diagonal.max())]
            if self.kernel.linear and gram.points.any():
                squares = np.abs(gram.points).max(axis=0) ** 2
                narrowest = float(squares[squares > 64 * EPS**2 * sizes[0]].min(initial=np.inf))
                sizes += [narrowest] if _UNLIKE_COLUMNS * narrowest < sizes[0] else []
        return [size for size in sizes if _SIZES[0] < size < _SIZES[1]]

    def _tried(
        self, guess: float, dual: QPSolution | None, watch: ProgressCallback
    ) -> "NuSolution | None":
        """The optimum, starting from a guess of ρ. None if ρ is 0 or is lost in rounding."""
        qp = self.nu_qp(guess)
        with contextlib.suppress(NoSolution):
            dual = solve_qp(qp, dual, watch)
            if (rho := _rho(dual)) and not guess / NEAR_SCALE < rho < guess * NEAR_SCALE:
                rho = _rho(dual := solve_again(self.nu_qp(rho), dual, watch))
            if rho:
                return self._as_c_svm(dual, rho, watch)
        return None

    def _as_c_svm(
        self, dual: QPSolution, rho: float, watch: ProgressCallback
    ) -> "NuSolution | None":
        problem = replace(self, C=1 / rho)
        beta, near = problem.C * dual.beta, dual.scaled_product(problem.C)
        scaled = QPSolution(problem.qp, beta, near, unique=dual.unique, least_norm=dual.least_norm)
        if not scaled.optimal:  # by the last few roundings, which a few pivots mend
            scaled = solve_qp(problem.qp, scaled, watch)
        alpha = problem.alpha_of(scaled.beta)
        solution = NuSolution(
            problem, alpha, scaled, scaled.unique, scaled.least_norm, nu_dual=dual
        )
        return solution if solution.nu_residual <= _SAME_NU and not solution.flat else None


def _rho(dual: QPSolution) -> float:
    """The intercepts of the two classes are b + ρ and b − ρ. If w = 0, so is ρ."""
    negative, positive = dual.intercepts
    rho = (negative - positive) / 2
    return 0.0 if dual.precision.all_noise or rho < _SIZES[0] ** 2 else rho


@dataclass(frozen=True, eq=False)
class NuSolution(Solution):
    """The equivalent C-SVM's solution. Its C is `problem.C`."""

    problem: NuProblem
    nu_dual: QPSolution = field(kw_only=True, repr=False)
    """The ν-SVM's own multipliers, before they were divided by ρ."""

    @property
    def rho(self) -> float:
        return 1 / self.problem.C

    @property
    def C_range(self) -> tuple[float, float]:
        """Every C that is equivalent. It is one number if each class has a free α."""
        (low, high), (least, most) = self.nu_dual.intercept_ranges
        narrowest, widest = (low - most) / 2, (high - least) / 2
        if widest - narrowest <= 2 * self.tolerance * self.rho:
            return self.problem.C, self.problem.C
        return 1 / widest, 1 / narrowest if narrowest > 0 else np.inf

    @property
    def bounds(self) -> NuBounds:
        return NuBounds.of(self)

    @property
    def nu_residual(self) -> float:
        """How far Σ αᵢ is from ν Σ Cᵢ, relative to that."""
        return abs(float(self.alpha.sum() / self.problem.caps.sum()) / self.problem.nu - 1)
