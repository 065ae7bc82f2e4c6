"""ε-regression: a curve, and a tube about it."""

from svmgui.i18n import N_, _
from svmgui.models.svr import RegressionProblem, RegressionSolution, TubePosition
from svmgui.numerals import significant
from svmgui.teaching.derivations import svr
from svmgui.teaching.explanations import Explanation
from svmgui.teaching.presentation.base import NEEDS_CLASSES, Figure, Level, Presentation


class OfRegression(Presentation[RegressionProblem, RegressionSolution]):
    steps, coefficient, misfit_title = svr.STEPS, "(α_i − α_i^*)", N_("Outside the tube")
    plots_target = True
    _unavailable = NEEDS_CLASSES

    @property
    def levels(self) -> list[Level]:
        curve, edge = Level(0.0, "f(𝐱)", _("Prediction")), _("Edge of the tube")
        if not (epsilon := self.problem.epsilon):
            return [curve]
        return [Level(-epsilon, "f(𝐱) − ε", edge), curve, Level(epsilon, "f(𝐱) + ε", edge)]

    def _own_figures(self) -> list[Figure]:
        return [Figure("tube_width", _("Tube width"), "2ε", 2 * self.problem.epsilon)]

    @property
    def conditions(self) -> dict[str, str]:
        cap = "C" if self.problem.weights is None else "C_i"
        return {
            "stationarity": f"𝐰 = Σ (α_i − α_i^*) {self._phi}",
            "balance": "Σ (α_i − α_i^*) = 0",
            "box": f"0 ≤ α_i, α_i^* ≤ {cap}",
            "margin": "−ε − ξ_i^* ≤ t_i − f(𝐱_i) ≤ ε + ξ_i",
            "support": "α_i [ε + ξ_i − t_i + f(𝐱_i)] = α_i^* [ε + ξ_i^* + t_i − f(𝐱_i)] = 0",
            "cap": f"({cap} − α_i) ξ_i = ({cap} − α_i^*) ξ_i^* = 0",
        }

    def _of_point(self, row: int) -> Explanation:
        solution = self.solution
        position, upward = solution.positions[row], solution.beta[row] > 0
        if position == TubePosition.INSIDE:
            headline = _("Point {i} is inside the tube, so its α and α* are 0.")
            detail = _("An error under ε costs nothing: delete it and nothing moves.")
            if solution.b_range[0] < solution.b_range[1]:
                detail = _("Delete it and w stays as it is, though the range of b may change.")
        elif position != TubePosition.ON_EDGE:
            headline = _("Point {i} is below the tube, so its α* is at the cap C.")
            if upward:
                headline = _("Point {i} is above the tube, so its α is at the cap C.")
            detail = _("Its slack is {slack}. Raise C to make it pull harder.")
        elif solution.capped[row]:
            headline = _("Point {i} is on the tube's edge, and has just reached the cap C.")
            detail = _("It has no slack: α = C does not always mean a violation.")
        elif solution.free[row]:
            headline = _("Point {i} is on the lower edge and pulls f down with α* = {alpha}.")
            if upward:
                headline = _("Point {i} is on the upper edge and pulls f up with α = {alpha}.")
            detail = _("That is how hard it must pull to keep its error at ε.")
        else:
            headline = _("Point {i} is on the tube's edge, yet its α and α* are 0.")
            detail = _("It touches the tube without pulling: the others hold it in place.")
        return Explanation(headline, detail)

    def _of_usual(self) -> Explanation:
        headline = _("The curve rests on the support vectors alone: {count} of {total}.")
        return Explanation(
            headline.format(count=len(self.solution.support), total=len(self.ids)),
            _("They lie on the tube's edge or outside it. Select a point to see why."),
        )

    def remarks(self) -> list[Explanation]:
        solution, notes = self.solution, []
        if solution.flat:
            headline = _("w = 0, so f(x) = {b} everywhere.").format(b=significant(solution.b))
            detail = _("No slope would lessen the errors.")
            if not len(solution.support):
                detail = _("The tube is wide enough to hold every point. Lower ε to fit them.")
            notes.append(Explanation(headline, detail))
        return notes + super().remarks()
