"""One run of an algorithm on the scene, with the bounds on the optimum that each iterate gives."""

from dataclasses import dataclass

import numpy as np

from svmgui.core.arrays import Floats, Mask
from svmgui.core.progress import ProgressCallback
from svmgui.models.c_svc import Solution
from svmgui.models.iterates import ALGORITHMS, Iterate, Iterates
from svmgui.teaching.context import Context

MAX_DOTS = 60
"""Iterates that are few enough to be drawn one by one."""
_QUICK_SAMPLE = 16  # of more, through which the curves are drawn during a drag


@dataclass(frozen=True, eq=False)
class Trace:
    """The arrays have an entry for each iterate, and a last one for the exact optimum."""

    context: Context
    algorithm: str
    iterates: Iterates
    primal: Floats
    dual: Floats
    feasible: Mask

    @classmethod
    def of(cls, context: Context, algorithm: str, watch: ProgressCallback) -> "Trace":
        with np.errstate(all="ignore"):
            iterates = ALGORITHMS[algorithm](context.problem, watch)
        numbers = sample = np.arange(len(iterates))
        if context.quick and len(iterates) > MAX_DOTS:
            sample = np.linspace(0, numbers[-1], _QUICK_SAMPLE).astype(np.intp)
        values = []
        for number in sample.tolist():
            watch(1.0)
            with np.errstate(all="ignore"):
                each = iterates[number]
                values.append((each.primal_objective, each.dual_objective, each.feasible))
        series = np.reshape(values, (-1, 3)).T
        if len(sample) < len(numbers):
            series = np.array([np.interp(numbers, sample, known) for known in series])
        best = context.solution
        primal, dual, feasible = np.column_stack(
            [series, (best.primal_objective, best.dual_objective, True)]
        )
        return cls(context, algorithm, iterates, primal, dual, feasible == 1)

    def is_of(self, context: Context, algorithm: str) -> bool:
        own = self.context
        same_points = np.array_equal(own.ids, context.ids) and own.pair.sides == context.pair.sides
        same_run = algorithm == self.algorithm and own.problem.same_as(context.problem)
        return same_points and same_run and (context.quick or not own.quick)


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
