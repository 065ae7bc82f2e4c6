"""One-click ways out of a problem that has no solution."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from svmgui.classifier import Pair
from svmgui.core.arrays import EPS
from svmgui.core.kernels import RBF
from svmgui.core.precision import MAX_ROUNDING
from svmgui.i18n import _
from svmgui.numerals import significant
from svmgui.scene import Scene

Cure = tuple[str, Callable[[Scene], Scene]]


def cures(scene: Scene, pair: Pair) -> list[Cure]:
    """Titles and edits, the likeliest to help first."""
    problem, model = pair.problem, scene.model
    with np.errstate(all="ignore"):
        # With C no larger than this, the rounding bound is met even if every α is at the cap.
        safe = MAX_ROUNDING / 10 / (EPS * problem.gram.magnitude(np.ones(len(problem.y))) or 1e-9)
    C = model.C if safe >= model.C else 10.0 ** math.floor(math.log10(safe)) if safe > 1e-99 else 0

    offers: list[Cure] = []
    ill, X = pair.status == "ill_conditioned", problem.X
    standard = bool((np.abs(X).max() < 30) and (X.std(axis=0) > 0.1).all())
    if ill and not standard and not isinstance(problem.kernel, RBF):
        offers.append((_("Standardise"), Scene.standardised))
    if C and (model.hard or model.C > C):
        title = (
            _("Use a soft margin") if model.hard else _("Lower C to {C}").format(C=significant(C))
        )
        offers.append((title, lambda s: s.with_model(replace(s.model, hard=False, C=C))))
    if ill and isinstance(problem.kernel, RBF):
        gamma = _narrow_gamma(pair)
        title = _("Raise γ to {gamma}").format(gamma=significant(gamma))
        offers.append((title, lambda s: s.with_model(s.model.tuned(gamma=gamma))))
    return offers


def _narrow_gamma(pair: Pair) -> float:
    """A power of ten at which the bells are about as wide as the gaps between the points."""
    problem = pair.problem
    assert isinstance(problem.kernel, RBF)
    spacing = problem.X.var(axis=0).sum() * 20 / len(problem.y)
    return 10.0 ** math.ceil(math.log10(max(5 * problem.kernel.gamma, 1 / spacing)))
