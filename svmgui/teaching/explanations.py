"""Plain sentences about a solution: why a point has its α, and what is special."""

import math
from typing import NamedTuple

from svmgui.core.errors import NoSolution
from svmgui.core.formula_kernels import Formula
from svmgui.core.mercer import MAX_POINTS, Flaw, NotAKernel
from svmgui.dataset import Dataset
from svmgui.i18n import _
from svmgui.models.c_svc import Solution
from svmgui.models.dual import DualSolution, Task
from svmgui.models.fits import AnyPart, Fit
from svmgui.models.margins import Position
from svmgui.models.model import Model
from svmgui.models.nu import InfeasibleNu
from svmgui.models.nu_svc import NuSolution
from svmgui.models.one_vs_one import Classifier, Pair
from svmgui.numerals import listed, significant


class Explanation(NamedTuple):
    headline: str
    detail: str


def of_position(solution: Solution, row: int) -> Explanation:
    """For `filled_in`."""
    position = solution.positions[row]
    if position == Position.OUTSIDE:
        headline = _("Point {i} is outside the margin, so its α is 0.")
        detail = _("It does not hold the boundary: delete it and nothing moves.")
        if isinstance(solution, NuSolution):
            detail = _("It does not hold the boundary, and counts only in νn.")
        elif solution.b_range[0] < solution.b_range[1]:
            detail = _("Delete it and w stays as it is, though the range of b may change.")
    elif position == Position.WRONG_SIDE:
        headline = _("Point {i} is on the wrong side, so its α is at the cap C.")
        detail = _("Its slack is {slack}. Raise C to make it pull harder.")
        if isinstance(solution, NuSolution):
            detail = _("Its slack is {slack}. Lower ν to make it pull harder.")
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
    return Explanation(headline, detail)


def of_weightless(number: int) -> Explanation:
    headline = _("Point {i} has weight 0, so its α is 0.")
    return Explanation(
        headline.format(i=number), _("Wherever it lies, the boundary takes no notice of it.")
    )


def filled_in(words: Explanation, solution: DualSolution, row: int, number: int) -> Explanation:
    """With the point's number, α and slack in place, and a word on its cap if it has its own."""
    problem, (headline, detail) = solution.problem, words
    if problem.counts[row] != 1 and not problem.hard:
        cap = _("With its weight of {weight}, its own cap is {cap}.")
        detail += " " + cap.format(
            weight=significant(problem.counts[row]), cap=significant(problem.caps[row])
        )
    alpha, slack = significant(solution.sizes[row]), significant(solution.slack[row])
    return Explanation(headline.format(i=number, alpha=alpha), detail.format(slack=slack))


def of_solution(solution: Solution) -> Explanation:
    """What to say when no point is selected."""
    if notes := remarks(solution):
        return joined(notes)
    headline = _("The boundary rests on the support vectors alone: {count} of {total}.")
    detail = _("Select a point to see why its α is what it is.")
    return Explanation(
        headline.format(count=len(solution.support), total=len(solution.alpha)), detail
    )


def joined(notes: list[Explanation]) -> Explanation:
    """The first in full, and the headlines of the others."""
    first, *others = notes
    return Explanation(first.headline, " ".join([first.detail, *(n.headline for n in others)]))


def remarks(solution: Solution) -> list[Explanation]:
    """The ways in which this optimum is not the usual, single one."""
    notes = []
    if solution.flat:
        headline = _("w = 0, so no boundary exists.")
        detail = _("The classes balance out, and f(x) = {b} everywhere.")
        notes.append(Explanation(headline, detail.format(b=significant(solution.b))))
    return notes + of_ties(solution)


def of_ties(solution: DualSolution) -> list[Explanation]:
    """Whether b or α is one optimum among many."""
    notes, (low, high) = [], solution.b_range
    if low < high:
        headline = _("b is not unique: any value from {low} to {high} is optimal.")
        detail = _("No α lies strictly between 0 and C to fix it. The middle is used.")
        if math.isinf(low):
            detail = _("Every α is at its cap, so none fixes it. The greatest is used.")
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


def of_failure(fit: Fit, part: AnyPart | None) -> Explanation:
    """Why there is no solution, for this part or for lack of any."""
    dataset = fit.dataset
    if part is None and isinstance(fit, Classifier) and fit.labels:
        headline = _("All points are in class {name}.")
        detail = _("A boundary needs points of a second class.")
        return Explanation(headline.format(name=dataset.class_title(fit.labels[0])), detail)
    if part is None or part.status == "empty":
        detail = _("This model needs at least one point that has some weight.")
        if fit.model.svm.task is Task.CLASSIFICATION:
            detail = _("An SVM needs points of two classes.")
        return Explanation(_("There are no points yet."), detail)

    refusal = part.outcome
    assert isinstance(refusal, NoSolution)
    if isinstance(refusal, InfeasibleNu):
        headline, detail = _of_nu(fit, refusal)
    elif isinstance(refusal, NotAKernel):
        headline, detail = _of_formula(refusal)
    else:
        headline, detail = _of_refusal(part, refusal)
    witnesses = dataset.ids[part.rows[list(refusal.witness)]]
    detail = detail.replace("{points}", listed(witnesses.tolist()))
    if isinstance(part, Pair) and len(fit.parts) > 1:
        headline = _("{pair}. {problem}").format(pair=pair_title(dataset, part), problem=headline)
    return Explanation(headline, detail)


def of_missing_multipliers(part: AnyPart | None) -> Explanation:
    """What a failure means for the table of α. `of_failure` gives its cause."""
    if part is not None and part.status == "not_separable":
        headline = _("The dual has no maximum, so no α is optimal.")
        detail = _("It grows without limit along with the α of the points in red.")
        return Explanation(headline, detail)
    return Explanation(_("There is no solution, so no point has an α."), "")


def _of_refusal(part: AnyPart, refusal: NoSolution) -> Explanation:
    kernel = part.problem.kernel
    if refusal.reason == "too_many_points":
        headline = _("There are too many points to check that this formula is a kernel.")
        detail = _("The check needs the whole matrix K, so its limit is {limit:,} points.")
        return Explanation(headline, detail.format(limit=MAX_POINTS))
    if refusal.reason == "ill_conditioned":
        if kernel.radial:
            detail = _("The kernel is so wide for these points that α would be enormous.")
        elif part.problem.hard:
            detail = _("The gap is so narrow for these coordinates that α would be enormous.")
        else:
            detail = _("C times the kernel's values is so large that rounding would swamp f.")
        return Explanation(_("Floating-point numbers cannot carry this answer."), detail)
    if len(refusal.witness) == 2:
        detail = _("Points {points} have different classes, but the kernel sees one place.")
    elif kernel.linear:
        detail = _("Points {points} alone prove it: nothing straight can part them.")
    else:
        detail = _("Points {points} alone prove it: this polynomial cannot part them.")
    return Explanation(_("Not separable: no hard margin exists."), detail)


def _of_nu(fit: Fit, refusal: InfeasibleNu) -> Explanation:
    if refusal.too_large:
        headline = _("ν = {nu} is too large for these classes.")
        cause = _("The α of each class must add up to νn/2, and the smaller has too few points.")
    else:
        headline = _("ν = {nu} is so small that no margin is left.")
        cause = _("So few points may be margin errors that the best answer is w = 0.")
    if (works := fit.nu_range) is None:
        cure = _("With this kernel, no ν works.")
    elif works.least == 0:
        cure = _("Any ν up to {most} works.").format(most=significant(works.most))
    else:
        cure = _("Any ν from {least} to {most} works.")
        cure = cure.format(least=significant(works.least), most=significant(works.most))
    return Explanation(headline.format(nu=significant(refusal.problem.nu)), f"{cause} {cure}")


def _of_formula(refusal: NotAKernel) -> Explanation:
    numbers = [significant(number) for number in refusal.numbers]
    if refusal.flaw is Flaw.MISSING_FEATURE:
        headline = _("The formula uses a coordinate that these points lack.")
        return Explanation(headline, _("x1 and z1 are the first feature in use, and so on."))
    if refusal.flaw is Flaw.UNDEFINED:
        headline = _("This is not a kernel: it is not always a finite number.")
        return Explanation(headline, _("It has no value where x and z are among points {points}."))
    if refusal.flaw is Flaw.ASYMMETRIC:
        headline = _("This is not a kernel: it is not symmetric.")
        detail = _("Points {points} prove it: K(x, z) = {one}, but K(z, x) = {other}.")
        return Explanation(
            headline, detail.format(points="{points}", one=numbers[0], other=numbers[1])
        )
    headline = _("This is not a kernel: it breaks Mercer's condition.")
    detail = _(
        "Points {points} prove it: c = ({c}) adds up to 0, yet ΣΣ cᵢcⱼK(xᵢ, xⱼ) = {value}. "
        "So the dual is not convex, and no optimum can be certified."
    )
    return Explanation(
        headline, detail.format(points="{points}", c=listed(numbers[:-1]), value=numbers[-1])
    )


def describe_model(model: Model, digits: int = 6) -> str:
    """Such as "rbf kernel, gamma = 0.5, C = 1". The C-SVM goes without saying."""
    kernel, svm = model.kernel, model.svm
    words = [] if svm.name == "c-svc" else [_(svm.title)]
    values = kernel.values | ({} if svm.hard else svm.values)
    if isinstance(kernel, Formula):
        words.append("K = " + "".join(c for c in " ".join(kernel.text.split()) if c.isprintable()))
        values = {name: value for name, value in values.items() if name not in kernel.unused}
    else:
        words.append(_("{name} kernel").format(name=kernel.name))
    words += [f"{name} = {significant(value, digits)}" for name, value in values.items()]
    return ", ".join([*words, _("hard margin")] if svm.hard else words)


def pair_title(dataset: Dataset, pair: Pair) -> str:
    first, second = map(dataset.class_title, pair.sides)
    return _("{first} against {second}").format(first=first, second=second)
