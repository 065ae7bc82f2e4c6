"""The one way to an answer: a first guess, an exact finish, and the choice among ties."""

from dataclasses import replace

import numpy as np

from svmgui.core.active_set import finish
from svmgui.core.first_guess import first_guess
from svmgui.core.kernels import RBF
from svmgui.core.least_norm import least_norm
from svmgui.core.problem import NoSolution, Problem, Watch
from svmgui.core.separation import check_for_twins, check_hulls
from svmgui.core.solution import Solution
from svmgui.core.warm_start import carry_over

_TINY = 60  # points


def solve(
    problem: Problem, start: Solution | None = None, *, watch: Watch = lambda _: None
) -> Solution:
    """The certified optimum of `problem`, or NoSolution with the reason.

    `start` may be any earlier solution. It saves time, and changes f only by rounding.
    """
    if not isinstance(problem, Problem):
        raise ValueError(f"problem must be a Problem, not {type(problem).__name__}")
    if not isinstance(start, Solution | None):
        raise ValueError(f"start must be a Solution or None, not {type(start).__name__}")
    if len(problem.y) == 0:
        raise NoSolution("empty")
    if (problem.y == problem.y[0]).all():
        raise NoSolution("one_class")

    with np.errstate(all="ignore"):  # overflow shows in the certificate, as a refusal
        if start is not None and (budget := _budget(start, problem)):
            if (solution := finish(carry_over(start, problem), watch, budget)).optimal:
                shortest = least_norm(solution, watch)
                # Among exact ties the last bits decide, so a small problem settles them afresh.
                if shortest is solution or len(problem.y) > _TINY:
                    return shortest
        return _in_sorted_order(problem, watch)


def _budget(start: Solution, new: Problem) -> int:
    """The pivots to spend on a warm start, since one that is far off takes longer than none."""
    old = start.problem
    ratio = getattr(old.kernel, "gamma", 1.0) / getattr(new.kernel, "gamma", 1.0)
    alike = type(old.kernel) is type(new.kernel) and old.X.shape[1] == new.X.shape[1]
    if not (alike and 0.25 < ratio < 4):
        return 0
    if isinstance(new.kernel, RBF) and ratio != 1:
        # A step in γ shifts the whole margin. That beats a fresh start unless it is crowded.
        if np.count_nonzero(start.free) * len(new.y) > 7e6:
            return 0
        if 0.9 < ratio < 1.1:
            return 150 + len(new.y) // 3
    return 150 + len(new.y) // 20


def _in_sorted_order(problem: Problem, watch: Watch) -> Solution:
    """Solve with the rows sorted, so that not even rounding depends on their order."""
    order = np.lexsort((problem.y, *problem.X.T))
    try:
        found = least_norm(_from_scratch(problem.take(order), watch), watch)
    except NoSolution as error:
        raise NoSolution(error.reason, order[list(error.witness)]) from None
    back = np.argsort(order)
    product = replace(found.product, beta=found.beta[back], values=found.product.values[back])
    return Solution(problem, found.alpha[back], product, found.alpha_unique, found.least_norm)


def _from_scratch(problem: Problem, watch: Watch) -> Solution:
    if problem.hard:
        check_for_twins(problem)
    computable = problem.gram.diagonal.max() < 1e150
    if computable and (guess := first_guess(problem, watch)):
        if (solution := finish(guess, watch)).optimal:
            return solution
    if problem.hard:
        check_hulls(problem, watch)
    # A first guess can be lost in rounding although the optimum is not. α = 0 never is.
    if (
        computable
        and (solution := finish(Solution(problem, np.zeros_like(problem.y)), watch)).optimal
    ):
        return solution
    raise NoSolution("ill_conditioned")
