"""Multipliers worked out by hand, judged by the KKT conditions, so that any optimum passes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmgui import numerals
from svmgui.core.arrays import Indices
from svmgui.i18n import _
from svmgui.models.c_svc import Problem
from svmgui.models.iterates import Iterate
from svmgui.numerals import significant

MAX_POINTS = 200
_DECIMAL = re.compile(r"\s*0*[.,]?0*((?:[.,]?\d)+)(?:e[-+]?\d+)?\s*", re.I)


class Mark(NamedTuple):
    right: bool
    message: str
    row: int | None = None
    """Where it goes wrong."""


def mark(problem: Problem, ids: Indices, answers: Sequence[str]) -> Mark:
    """An empty answer is 0, and C is the point's cap. Three or more digits may be rounded."""
    alpha, doubt = np.zeros((2, len(answers)))
    for i, text in enumerate(answers):
        try:
            is_cap = text.strip() in ("C", "c") and not problem.hard
            alpha[i] = problem.caps[i] if is_cap else numerals.parse(text.strip() or "0")
        except ValueError:
            return Mark(False, _("The α of point {i} is not a number.").format(i=ids[i]), i)
        if not 0 <= alpha[i] <= min(problem.caps[i], 1e100):
            message = (
                _("Point {i} breaks αᵢ ≥ 0.") if alpha[i] < 0 else _("Point {i} breaks αᵢ ≤ C.")
            )
            return Mark(False, message.format(i=ids[i]), i)
        doubt[i] = _rounding(text, alpha[i]) if 0 < alpha[i] < problem.caps[i] else 0

    total = float(alpha @ problem.y)
    if abs(total) > doubt.sum() + 1e-9 * alpha.sum():
        message = _("Σαᵢyᵢ is {total}, but must be 0: the classes must carry equal weight.")
        return Mark(False, message.format(total=significant(total)))

    # b comes from a free support vector, as it would by hand.
    given, everything = Iterate(problem, alpha), np.arange(len(alpha))
    excess = given.clearances  # yᵢf(xᵢ) − 1
    if given.free.any():
        j = given.free.argmax()
        excess = excess - problem.y * problem.y[j] * excess[j]
    breach = np.maximum(np.where(alpha > 0, excess, 0), np.where(given.capped, 0, -excess))
    allowed = 2 * (np.abs(problem.gram.block(everything, everything)) @ doubt).max()
    i = int(breach.argmax())
    if max(breach[i], given.kkt_residuals.balance) <= given.tolerance:
        return Mark(True, _("Right: every KKT condition holds, so these multipliers are optimal."))
    if breach[i] <= given.tolerance + allowed:
        return Mark(True, _("Right, to the digits typed: the KKT conditions hold within rounding."))
    if excess[i] > 0:
        message = _(
            "Point {i} has α > 0, which needs y·f ≤ 1, but these multipliers give {margin}."
        )
    elif problem.hard:
        message = _("Point {i} breaks yᵢf(xᵢ) ≥ 1: these multipliers give it y·f = {margin}.")
    else:
        message = _(
            "Point {i} has α < C, which needs y·f ≥ 1, but these multipliers give {margin}."
        )
    return Mark(False, message.format(i=ids[i], margin=significant(1 + excess[i], 6)), i)


def _rounding(text: str, value: float) -> float:
    """Half a unit in the last digit typed, if this looks like a rounded decimal."""
    match = _DECIMAL.fullmatch(text)
    digits = sum(map(str.isdigit, match[1])) if match else 0
    rounded = digits >= 3 and not text.strip().isdigit()
    return 0.5 * 10.0 ** (int(np.floor(np.log10(value))) + 1 - digits) if rounded else 0.0
