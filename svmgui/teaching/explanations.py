"""Plain sentences about a solution: why a point has its α, and what is special."""

from typing import NamedTuple

from svmgui.dataset import Dataset
from svmgui.i18n import _
from svmgui.models.c_svc import Solution
from svmgui.models.margins import Position
from svmgui.models.one_vs_one import Classifier, Pair
from svmgui.numerals import listed, significant


class Explanation(NamedTuple):
    headline: str
    detail: str


def of_point(solution: Solution, row: int, number: int) -> Explanation:
    """Why the point in this row of the problem has its α. `number` is the one users know."""
    position = solution.positions[row]
    if solution.problem.caps[row] == 0:
        headline = _("Point {i} has weight 0, so its α is 0.")
        detail = _("Wherever it lies, the boundary takes no notice of it.")
    elif position == Position.OUTSIDE:
        headline = _("Point {i} is outside the margin, so its α is 0.")
        detail = _("It does not hold the boundary: delete it and nothing moves.")
        if solution.b_range[0] < solution.b_range[1]:
            detail = _("Delete it and w stays as it is, though the range of b may change.")
    elif position == Position.WRONG_SIDE:
        headline = _("Point {i} is on the wrong side, so its α is at the cap C.")
        detail = _("Its slack is {slack}. Raise C to make it pull harder.")
    elif position == Position.INSIDE and solution.margins[row] == 0:
        headline = _("Point {i} is exactly on the boundary, so its α is at the cap C.")
        detail = _("Its slack is 1. Where f = 0, the positive class is predicted.")
    elif position == Position.INSIDE:
        headline = _("Point {i} is inside the margin, so its α is at the cap C.")
        detail = _("It is still classified correctly: its slack, {slack}, is under 1.")
    elif solution.capped[row]:
        headline = _("Point {i} is on the margin, and its α has just reached the cap C.")
        detail = _("It has no slack: α = C does not always mean a violation.")
    elif solution.free[row]:
        headline = _("Point {i} is on the margin and holds it with α = {alpha}.")
        detail = _("α is how hard the point must push to keep y·f(x) = 1.")
    else:
        headline = _("Point {i} is on the margin, yet its α is 0.")
        detail = _("It touches the margin without pushing: the others hold it in place.")
    problem = solution.problem
    if problem.weights is not None and not problem.hard and problem.weights[row] not in (0, 1):
        cap = _("With its weight of {weight}, its own cap is {cap}.")
        detail += " " + cap.format(
            weight=significant(problem.weights[row]), cap=significant(problem.caps[row])
        )
    alpha, slack = significant(solution.alpha[row]), significant(solution.slack[row])
    return Explanation(headline.format(i=number, alpha=alpha), detail.format(slack=slack))


def of_solution(solution: Solution) -> Explanation:
    """What to say when no point is selected."""
    if notes := remarks(solution):
        return Explanation(
            notes[0].headline, " ".join([notes[0].detail, *(n[0] for n in notes[1:])])
        )
    headline = _("The boundary rests on the support vectors alone: {count} of {total}.")
    detail = _("Select a point to see why its α is what it is.")
    return Explanation(
        headline.format(count=len(solution.support), total=len(solution.alpha)), detail
    )


def remarks(solution: Solution) -> list[Explanation]:
    """The ways in which this optimum is not the usual, single one."""
    notes = []
    if solution.flat:
        headline = _("w = 0, so no boundary exists.")
        detail = _("The classes balance out, and f(x) = {b} everywhere.")
        notes.append(Explanation(headline, detail.format(b=significant(solution.b))))
    low, high = solution.b_range
    if low < high:
        headline = _("b is not unique: any value from {low} to {high} is optimal.")
        detail = _("No α lies strictly between 0 and C to fix it. The middle is used.")
        notes.append(
            Explanation(headline.format(low=significant(low), high=significant(high)), detail)
        )
    if not solution.alpha_unique:
        headline = _("α is not unique.")
        detail = _("Many sets of multipliers give this same f. This is the one of least norm.")
        if not solution.least_norm:
            detail = _("Many sets of multipliers give this same f. This is one of them.")
        notes.append(Explanation(headline, detail))
    return notes


def of_failure(classifier: Classifier, pair: Pair | None) -> Explanation:
    """Why there is no solution, for this pair or for lack of any."""
    dataset = classifier.dataset
    if pair is None and not classifier.labels:
        return Explanation(_("There are no points yet."), _("An SVM needs points of two classes."))
    if pair is None:
        headline = _("All points are in class {name}.")
        detail = _("A boundary needs points of a second class.")
        return Explanation(headline.format(name=dataset.class_title(classifier.labels[0])), detail)

    assert not isinstance(pair.outcome, Solution)
    witnesses, kernel = dataset.ids[pair.rows[list(pair.outcome.witness)]], pair.problem.kernel
    if pair.status == "ill_conditioned":
        headline = _("Floating-point numbers cannot carry this answer.")
        if kernel.radial:
            detail = _("The kernel is so wide for these points that α would be enormous.")
        elif pair.problem.hard:
            detail = _("The gap is so narrow for these coordinates that α would be enormous.")
        else:
            detail = _("C times the kernel's values is so large that rounding would swamp f.")
    else:
        headline = _("Not separable: no hard margin exists.")
        if len(witnesses) == 2:
            detail = _("Points {points} have different classes, but the kernel sees one place.")
        elif kernel.linear:
            detail = _("Points {points} alone prove it: nothing straight can part them.")
        else:
            detail = _("Points {points} alone prove it: this polynomial cannot part them.")
    detail = detail.format(points=listed(witnesses.tolist()))
    if len(classifier.pairs) > 1:
        headline = _("{pair}. {problem}").format(pair=pair_title(dataset, pair), problem=headline)
    return Explanation(headline, detail)


def pair_title(dataset: Dataset, pair: Pair) -> str:
    first, second = map(dataset.class_title, pair.sides)
    return _("{first} against {second}").format(first=first, second=second)
