"""What a lesson's task can ask for, such as `alpha[3] == 0`, and whether it holds."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.dataset import Split
from svmgui.i18n import _
from svmgui.models.c_svc import Solution
from svmgui.models.iterates import Iterate
from svmgui.models.one_vs_one import Classifier
from svmgui.scene import Scene
from svmgui.teaching import guessing
from svmgui.teaching.lagrange.walk import Walk


class _Unknown(Exception):
    """What is asked for has no value just now."""


@dataclass(frozen=True)
class Situation:
    """All that a task can ask about."""

    scene: Scene
    classifier: Classifier
    walk: Walk
    selection: frozenset[int] = frozenset()
    iterate: Iterate | None = None
    scale: float = 1.0
    """The factor by which the view of the margin multiplies w and b."""

    @property
    def solved(self) -> Classifier:
        if self.classifier.status != "optimal":
            raise _Unknown
        return self.classifier

    @property
    def solution(self) -> Solution:
        return self.solved.solutions[0]

    @cached_property
    def guess(self) -> guessing.Verdict:
        if (verdict := guessing.judge(self.scene)) is None:
            raise _Unknown
        return verdict

    def row(self, point: int) -> int:
        """The row of the problem for a point's number; 0 stands for the selected point."""
        wanted = [point] if point or len(self.selection) != 1 else list(self.selection)
        rows = np.flatnonzero(self.scene.dataset.ids[self.solved.pairs[0].rows] == wanted[0])
        if not rows.size:
            raise _Unknown
        return int(rows[0])

    def test_accuracy(self) -> float:
        total = int(self.scene.dataset.is_test.sum())
        return 1 - self.solved.errors(Split.TEST) / total if total else math.nan

    def at_walker(self, k: int) -> float:
        """f, or the size of the slope along the path."""
        if (foot := self.walk.foot) is None:
            raise _Unknown
        land = self.walk.problem.landscape
        return (float(land.f(foot)), abs(float(land.split(foot)[1])))[k]


MEASURES: dict[str, Callable[[Situation, int], float]] = {
    "points": lambda s, _i: len(s.scene),
    "solved": lambda s, _i: s.classifier.status == "optimal",
    "hidden": lambda s, _i: s.scene.exercise.hidden,
    "checked": lambda s, _i: s.checked,
    "C": lambda s, _i: s.scene.model.svm.cap,
    "gamma": lambda s, _i: s.scene.model.values.get("gamma", math.nan),
    "degree": lambda s, _i: s.scene.model.values.get("degree", math.nan),
    "errors": lambda s, _i: s.solved.errors(),
    "test_accuracy": lambda s, _i: s.test_accuracy(),
    "support_vectors": lambda s, _i: len(s.solved.support),
    "margin_width": lambda s, _i: s.solution.margin_width,
    "dual": lambda s, _i: s.solution.dual_objective,
    "y": lambda s, i: s.solution.problem.y[s.row(i)],
    "alpha": lambda s, i: s.solution.alpha[s.row(i)],
    "share": lambda s, i: 2 * s.solution.alpha[s.row(i)] / s.solution.alpha.sum(),
    "margin": lambda s, i: s.solution.margins[s.row(i)],
    "gap": lambda s, _i: s.iterate.gap / s.solution.dual_objective if s.iterate else math.nan,
    "guess_errors": lambda s, _i: len(s.guess.wrong),
    "guess_share": lambda s, _i: s.guess.width / s.solution.margin_width,
    "f": lambda s, _i: s.at_walker(0),
    "slope": lambda s, _i: s.at_walker(1),
    "lambda": lambda s, _i: (
        s.walk.problem.optimum.multiplier if s.walk.problem.optimum else math.nan
    ),
}
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": lambda a, b: math.isclose(a, b, rel_tol=1e-6),
    "<": operator.lt,
    ">": operator.gt,
}
_CONDITION = re.compile(
    r"\s*(\w+)(?:\[([0-9]{1,9})\])?\s*(<=|>=|==|<|>)\s*(-?[0-9]++\.?[0-9]*(?:e-?[0-9]+)?)\s*"
)


@dataclass(frozen=True)
class Condition:
    measure: str
    point: int
    comparison: str
    value: float

    @classmethod
    def read(cls, text: str) -> "Condition":
        """From text such as `alpha[3] == 0`. It is matched against a pattern, never run."""
        match = _CONDITION.fullmatch(text)
        if not match or match[1] not in MEASURES:
            message = _(
                "“{text}” is not a condition such as alpha[3] == 0. The measures are: {names}."
            )
            raise ValueError(message.format(text=text[:60], names=", ".join(MEASURES)))
        return cls(match[1], int(match[2] or 0), match[3], float(match[4]))

    def holds(self, situation: Situation) -> bool:
        try:
            found = float(MEASURES[self.measure](situation, self.point))
        except _Unknown:
            return False
        return _COMPARISONS[self.comparison](found, self.value)
