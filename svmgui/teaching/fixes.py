"""One-click ways out of a problem that has no solution."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmgui.core.arrays import EPS
from svmgui.core.precision import MAX_ROUNDING
from svmgui.i18n import _
from svmgui.models.c_svc import Problem
from svmgui.models.one_vs_one import Pair
from svmgui.numerals import significant
from svmgui.scene import Scene

_SAFETY = 10  # times below the limit on rounding
_GAPS_IN_A_BELL = 20  # roughly how many neighbours a narrow bell should reach


class Fix(NamedTuple):
    title: str
    apply: Callable[[Scene], Scene]
    options: str = ""
    """The same for the command."""


def fixes(scene: Scene, pair: Pair) -> list[Fix]:
    """The likeliest to help comes first."""
    problem, svm, offers = pair.problem, scene.model.svm, []
    ill, X = pair.status == "ill_conditioned", problem.X
    standard = bool((np.abs(X).max() < 30) and (X.std(axis=0) > 0.1).all())
    if ill and not standard and not problem.kernel.radial:
        offers.append(Fix(_("Standardise"), Scene.standardised))
    if (C := _safe_cap(problem, svm.C)) and (svm.hard or svm.C > C):
        title = _("Use a soft margin") if svm.hard else _("Lower C to {C}").format(C=significant(C))
        offers.append(Fix(title, lambda s: s.with_model(s.model.tuned(C=C))))
    if ill and problem.kernel.radial:
        gamma = _narrow_gamma(problem)
        title = _("Raise γ to {gamma}").format(gamma=significant(gamma))
        offers.append(Fix(title, lambda s: s.with_model(s.model.tuned(gamma=gamma))))
    return offers


def _safe_cap(problem: Problem, C: float) -> float:
    """C, or the power of ten at which rounding stays small with every α at its cap; or else 0."""
    weights = np.ones(len(problem.y)) if problem.weights is None else problem.weights
    with np.errstate(all="ignore"):
        safe = MAX_ROUNDING / _SAFETY / (EPS * problem.gram.magnitude(weights) or 1e-9)
    if safe >= C:
        return C
    return 10.0 ** math.floor(math.log10(safe)) if safe > 1e-99 else 0.0


def _narrow_gamma(problem: Problem) -> float:
    """A power of ten at which the bells are about as wide as the gaps between the points."""
    squared_gap = problem.X.var(axis=0).sum() * _GAPS_IN_A_BELL / len(problem.y)
    suited = squared_gap ** (-problem.kernel.gamma_power / 2)
    return 10.0 ** math.ceil(math.log10(max(5 * problem.kernel.values["gamma"], suited)))
