"""One-click ways out of a problem that has no solution."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmgui.core.arrays import EPS
from svmgui.core.precision import MAX_ROUNDING
from svmgui.i18n import _
from svmgui.models.dual import DualProblem
from svmgui.models.fits import AnyPart, Fit
from svmgui.models.model import BALANCED, option_for
from svmgui.models.nu import InfeasibleNu, rounded_down, rounded_up
from svmgui.numerals import shortest, significant
from svmgui.scene import Scene

_SAFETY = 10  # times below the limit on rounding
_NEIGHBOURS = 20  # roughly how many points a narrow kernel should reach from each
_STANDARD_REACH, _STANDARD_SPREAD = 30, 0.1  # within and above which standardising cannot help


class Fix(NamedTuple):
    title: str
    apply: Callable[[Scene], Scene]
    options: str = ""
    """The same for the command."""


def tuning(title: str, **values: float) -> Fix:
    """The fix that sets these parameters."""
    options = (f"{option_for(name)} {shortest(value)}" for name, value in values.items())
    return Fix(
        title, lambda scene: scene.with_model(scene.model.tuned(**values)), " ".join(options)
    )


def balancing() -> Fix:
    def balance(scene: Scene) -> Scene:
        return scene.with_model(replace(scene.model, class_weight=BALANCED))

    return Fix(_("Balance the weights"), balance, "--class-weight balanced")


def using_rbf() -> Fix:
    def use_rbf(scene: Scene) -> Scene:
        model = scene.model.with_kernel("rbf")
        return scene.with_model(model.tuned(gamma=rounded(model.natural_gamma(scene.dataset))))

    return Fix(_("Use the RBF kernel"), use_rbf, "--kernel rbf --gamma scale")


def rounded(value: float) -> float:
    """To two digits, as a person would type it."""
    return float(f"{value:.2g}")


def fixes_for(fit: Fit, part: AnyPart) -> list[Fix]:
    """For a part of any fit that has no solution. The likeliest to help comes first."""
    if not isinstance(refusal := part.outcome, InfeasibleNu):
        return fixes(Scene(fit.dataset, (fit.model,)), part)
    offers = [balancing()] if refusal.too_large and fit.model.class_weight != BALANCED else []
    if (works := fit.nu_range) is None:
        return offers if fit.model.kernel.radial else [using_rbf(), *offers]
    # A little inside the range, so that it survives a small edit.
    nu = (
        rounded_down(0.9 * works.most, 2) if refusal.too_large else rounded_up(1.1 * works.least, 2)
    )
    if not works.least < nu < works.most:
        nu = max(rounded_down((works.least + works.most) / 2), works.least)
    return [tuning(_("Set ν to {nu}").format(nu=significant(nu)), nu=nu), *offers]


def fixes(scene: Scene, part: AnyPart) -> list[Fix]:
    """As `fixes_for`, except that it has none for an infeasible ν, which needs the whole fit."""
    if part.status in ("empty", "infeasible_nu"):
        return []
    if part.status in ("not_a_kernel", "too_many_points"):
        return [using_rbf()]
    problem, svm, offers = part.problem, scene.model.svm, []
    ill_conditioned, X = part.status == "ill_conditioned", problem.X
    is_standard = np.abs(X).max() < _STANDARD_REACH and (X.std(axis=0) > _STANDARD_SPREAD).all()
    if ill_conditioned and not is_standard and not problem.kernel.radial:
        offers.append(Fix(_("Standardise"), Scene.standardised, "--standardize"))
    if "C" in svm.values and (C := _safe_cap(problem, svm.C)) and (svm.hard or svm.C > C):
        title = _("Use a soft margin") if svm.hard else _("Lower C to {C}").format(C=significant(C))
        offers.append(tuning(title, C=C))
    if ill_conditioned and problem.kernel.radial and X.var(axis=0).sum() > 1e-200:
        gamma = _narrow_gamma(problem)
        title = _("Raise γ to {gamma}").format(gamma=significant(gamma))
        offers.append(tuning(title, gamma=gamma))
    return offers


def _safe_cap(problem: DualProblem, C: float) -> float:
    """C, or the power of ten at which rounding stays small with every α at its cap; or else 0."""
    with np.errstate(all="ignore"):
        allowed = MAX_ROUNDING / _SAFETY * problem.qp.unit
        safe = allowed / (EPS * problem.gram.magnitude(problem.counts) or 1e-9)
    if safe >= C:
        return C
    return 10.0 ** math.floor(math.log10(safe)) if safe > 1e-99 else 0.0


def _narrow_gamma(problem: DualProblem) -> float:
    """A power of ten at which the kernel is about as wide as the gaps between the points."""
    squared_gap = problem.X.var(axis=0).sum() * _NEIGHBOURS / len(problem.X)
    suited = squared_gap ** (-problem.kernel.gamma_power / 2)
    return 10.0 ** math.ceil(math.log10(max(5 * problem.kernel.values["gamma"], suited)))
