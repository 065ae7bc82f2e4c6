"""One run of an algorithm on the scene, with the bounds on the optimum that each iterate gives."""

from dataclasses import dataclass

import numpy as np

from svmgui.core.arrays import Floats, Mask
from svmgui.core.progress import ProgressCallback
from svmgui.models.c_svc import Solution
from svmgui.models.iterates import ALGORITHMS, Iterate
from svmgui.teaching.context import Context


@dataclass(frozen=True, eq=False)
class Trace:
    """The arrays have an entry for each iterate, and a last one for the exact optimum."""

    context: Context
    algorithm: str
    iterates: list[Iterate]
    primal: Floats
    dual: Floats
    feasible: Mask

    @classmethod
    def of(cls, context: Context, algorithm: str, watch: ProgressCallback) -> "Trace":
        with np.errstate(all="ignore"):
            iterates = ALGORITHMS[algorithm](context.problem, watch)
        values = []
        for each in (*iterates, context.solution):
            watch(1.0)
            values.append((each.primal_objective, each.dual_objective))
        feasible = np.array([*(each.feasible for each in iterates), True])
        primal, dual = np.transpose(values)
        return cls(context, algorithm, iterates, primal, dual, feasible)

    def is_of(self, context: Context, algorithm: str) -> bool:
        own = self.context
        same_points = np.array_equal(own.ids, context.ids) and own.pair.sides == context.pair.sides
        return algorithm == self.algorithm and same_points and own.problem.same_as(context.problem)


@dataclass(frozen=True)
class TraceStep:
    trace: Trace
    position: int

    @property
    def iterate(self) -> Iterate | None:
        """None at the end, where the exact finish has found the optimum."""
        iterates = self.trace.iterates
        return iterates[self.position] if self.position < len(iterates) else None

    @property
    def solution(self) -> Solution:
        return self.iterate or self.trace.context.solution
