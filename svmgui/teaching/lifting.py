"""The kernel trick in numbers: an explicit lift to three dimensions, and f term by term."""

import math
from dataclasses import dataclass

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.errors import NoSolution
from svmgui.core.progress import ProgressCallback
from svmgui.models.c_svc import Problem, Solution, solve
from svmgui.models.dual import DualSolution


@dataclass(frozen=True, eq=False)
class Bowl:
    """A linear SVM on the points (x₁, x₂, x₁² + x₂²). It is a model of its own."""

    solution: Solution

    @classmethod
    def of(cls, problem: Problem, watch: ProgressCallback) -> "Bowl":
        """With a hard margin if a plane can part the lifted points, else with a soft one."""
        lifted = lift(problem.X)
        try:
            return cls(
                solve(Problem(lifted, problem.y, C=math.inf, weights=problem.weights), watch=watch)
            )
        except NoSolution:
            C = 100 / float(np.clip(lifted.var(axis=0).sum(), 1e-300, 1e300))
            return cls(solve(Problem(lifted, problem.y, C=C, weights=problem.weights), watch=watch))

    @property
    def separates(self) -> bool:
        return self.solution.problem.hard


def lift(points: Floats) -> Floats:
    """φ(x) = (x₁, x₂, x₁² + x₂²)."""
    return np.concatenate([points, (points**2).sum(axis=-1, keepdims=True)], axis=-1)


def terms(solution: DualSolution, point: Floats) -> tuple[Floats, Floats]:
    """K(xᵢ, x) and βᵢK(xᵢ, x) for each support vector. With b, the latter add up to f(x)."""
    similarities = solution.problem.kernel(solution.problem.X[solution.support], point[None])[:, 0]
    return similarities, solution.beta[solution.support] * similarities
