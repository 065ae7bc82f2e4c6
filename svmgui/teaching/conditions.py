"""What a lesson's task can ask for, such as `alpha[3] == 0`, and whether it holds."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from svmgui.core.progress import ignore_progress
from svmgui.dataset import Split
from svmgui.i18n import _
from svmgui.models.c_svc import Solution
from svmgui.models.dual import DualSolution
from svmgui.models.fits import Fit
from svmgui.models.iterates import Iterate
from svmgui.models.nu import NuBounds
from svmgui.models.one_vs_one import Classifier
from svmgui.models.training import OutlierDetector, Regressor
from svmgui.models.validation import CannotTune, Search
from svmgui.scene import Scene
from svmgui.teaching import checking, guessing
from svmgui.teaching.lagrange.walk import Walk

_Value = TypeVar("_Value")
_Fit = TypeVar("_Fit", bound=Fit)


class _Unknown(Exception):
    """What is asked for has no value just now, or none for this model."""


def _known(value: _Value | None) -> _Value:
    if value is None:
        raise _Unknown
    return value


@dataclass(frozen=True)
class Situation:
    """All that a task can ask about."""

    scene: Scene
    fit: Fit
    walk: Walk
    selection: frozenset[int] = frozenset()
    iterate: Iterate | None = None
    scale: float = 1.0
    """The factor by which the view of the margin multiplies w and b."""

    # The model

    def parameter(self, name: str) -> float:
        """The C of a hard margin is infinite."""
        model = self.scene.model
        value = _known(model.values.get(name))
        return model.svm.cap if name == "C" else value

    @property
    def solved(self) -> Fit:
        if self.fit.status != "optimal":
            raise _Unknown
        return self.fit

    def solved_as(self, kind: type[_Fit]) -> _Fit:
        if not isinstance(fit := self.solved, kind):
            raise _Unknown
        return fit

    @property
    def solution(self) -> DualSolution:
        """Of three or more classes, that of the first pair."""
        return self.solved.solutions[0]

    @property
    def two_classes(self) -> Solution:
        """The same, if the model is a classifier."""
        return self.solved_as(Classifier).solutions[0]

    @property
    def hinge_loss(self) -> float:
        """Σ ξᵢ, in which a point's weight counts as repeats."""
        return float(self.two_classes.problem.counts @ self.two_classes.slack)

    def score(self, kind: type[Fit], scorer: str, split: Split) -> float:
        metrics = self.solved_as(kind).metrics(split)
        return float(getattr(metrics, scorer)) if metrics.count else math.nan

    def cross_validated(self, scorer: str) -> float:
        """As the Tuning view scores the model: on the same five folds, with no test point."""
        dataset, model = self.solved.dataset, self.scene.model
        try:
            search = Search.of(dataset, model, by_folds=True)
            search.check(scorer)
        except CannotTune:
            raise _Unknown from None
        return search.trial(model, ignore_progress).score(scorer).validation

    # One point, by its number. 0 stands for the selected point.

    def row_in_scene(self, point: int) -> int:
        rows = self.scene.dataset.rows_of([point] if point else self.selection)
        if len(rows) != 1:
            raise _Unknown
        return int(rows[0])

    def row(self, point: int) -> int:
        """Its row in the problem that `solution` solves."""
        rows = np.flatnonzero(self.solved.parts[0].rows == self.row_in_scene(point))
        if not rows.size:
            raise _Unknown
        return int(rows[0])

    def coordinate(self, point: int, axis: int) -> float:
        """In the user's units."""
        coordinates = self.scene.dataset.X[self.row_in_scene(point)]
        return float(coordinates[axis]) if axis < len(coordinates) else math.nan

    # The guessed line and the lab

    @cached_property
    def guess(self) -> guessing.Verdict:
        return _known(guessing.judge(self.scene))

    @property
    def height(self) -> float:
        """f at the walker."""
        return float(self.walk.problem.landscape.f(_known(self.walk.foot)))

    @property
    def slope(self) -> float:
        """The size of the slope along the path, at the walker."""
        _multiplier, slope = self.walk.problem.landscape.split(_known(self.walk.foot))
        return abs(float(slope))


MEASURES: dict[str, Callable[[Situation, int], float]] = {
    # The scene and its model
    "points": lambda s, _i: len(s.scene),
    "solved": lambda s, _i: s.fit.status == "optimal",
    "hidden": lambda s, _i: s.scene.exercise.hidden,
    "checked": lambda s, _i: checking.is_answered(s.scene),
    "hard": lambda s, _i: s.scene.model.svm.hard,
    "linear": lambda s, _i: s.scene.model.kernel.linear,
    "standardised": lambda s, _i: s.scene.model.scaling is not None,
    "C": lambda s, _i: s.parameter("C"),
    "nu": lambda s, _i: s.parameter("nu"),
    "epsilon": lambda s, _i: s.parameter("epsilon"),
    "gamma": lambda s, _i: s.parameter("gamma"),
    "degree": lambda s, _i: s.parameter("degree"),
    # The solution
    "support_vectors": lambda s, _i: len(s.solved.support),
    "support_share": lambda s, _i: NuBounds.of(s.solution).support_vectors,
    "slack_share": lambda s, _i: NuBounds.of(s.solution).margin_errors,
    "dual": lambda s, _i: s.solution.dual_objective,
    "margin_width": lambda s, _i: s.two_classes.margin_width,
    "hinge_loss": lambda s, _i: s.hinge_loss,
    "errors": lambda s, _i: s.solved_as(Classifier).errors(),
    "outside_tube": lambda s, _i: s.solved_as(Regressor).errors(),
    "outliers": lambda s, _i: s.solved_as(OutlierDetector).errors(),
    # Scores
    "test_accuracy": lambda s, _i: s.score(Classifier, "accuracy", Split.TEST),
    "cv_accuracy": lambda s, _i: s.cross_validated("accuracy"),
    "rmse": lambda s, _i: s.score(Regressor, "rmse", Split.TRAINING),
    "test_rmse": lambda s, _i: s.score(Regressor, "rmse", Split.TEST),
    "cv_rmse": lambda s, _i: s.cross_validated("rmse"),
    # One point
    "x1": lambda s, i: s.coordinate(i, 0),
    "x2": lambda s, i: s.coordinate(i, 1),
    "y": lambda s, i: s.two_classes.problem.y[s.row(i)],
    "alpha": lambda s, i: s.solution.sizes[s.row(i)],
    "share": lambda s, i: 2 * s.two_classes.alpha[s.row(i)] / s.two_classes.alpha.sum(),
    "margin": lambda s, i: s.two_classes.margins[s.row(i)],
    "slack": lambda s, i: s.solution.slack[s.row(i)],
    "misfit": lambda s, i: s.solved.misfits[s.row_in_scene(i)],
    # The views
    "scale": lambda s, _i: s.scale,
    "gap": lambda s, _i: _known(s.iterate).gap / s.two_classes.dual_objective,
    "guess_errors": lambda s, _i: len(s.guess.wrong),
    "guess_share": lambda s, _i: s.guess.width / s.two_classes.margin_width,
    "f": lambda s, _i: s.height,
    "slope": lambda s, _i: s.slope,
    "lambda": lambda s, _i: _known(s.walk.problem.optimum).multiplier,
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
            raise ValueError(message.format(text=text[:60], names=_(", ").join(MEASURES)))
        return cls(match[1], int(match[2] or 0), match[3], float(match[4]))

    def holds(self, situation: Situation) -> bool:
        try:
            found = float(MEASURES[self.measure](situation, self.point))
        except _Unknown:
            return False
        return _COMPARISONS[self.comparison](found, self.value)
