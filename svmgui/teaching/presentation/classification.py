"""The C-SVM, and the ν-SVM, which is shown as the C-SVM that it equals."""

from typing import cast

from svmgui.i18n import N_, _
from svmgui.models.c_svc import Problem, Solution
from svmgui.models.nu_svc import NuSolution
from svmgui.numerals import significant
from svmgui.teaching import derivation, explanations
from svmgui.teaching.derivations import nu_svc
from svmgui.teaching.explanations import Explanation
from svmgui.teaching.formulas import kkt_conditions
from svmgui.teaching.presentation.base import (
    NEEDS_TARGETS,
    Figure,
    Level,
    Presentation,
    Tool,
    between,
    nu_figures,
)


class OfCSVM(Presentation[Problem, Solution]):
    steps, coefficient, misfit_title = derivation.STEPS, "α_i y_i", N_("Misclassified")
    _unavailable = NEEDS_TARGETS

    @property
    def levels(self) -> list[Level]:
        margins = [Level(sign, f"f = {significant(sign)}", _("Margin")) for sign in (-1.0, 1.0)]
        return [margins[0], Level(0.0, "f = 0", _("Boundary")), margins[1]]

    def _own_figures(self) -> list[Figure]:
        is_linear = self.problem.kernel.linear
        title = _("Margin width") if is_linear else _("Margin width in feature space")
        return [Figure("margin_width", title, "2/‖𝐰‖", self.solution.margin_width)]

    @property
    def conditions(self) -> dict[str, str]:
        problem = self.problem
        conditions = kkt_conditions(problem.kernel, problem.hard, problem.weights is not None)
        return {
            name: text for name, text in conditions.items() if name != "cap" or not problem.hard
        }

    def _residuals(self) -> dict[str, float]:
        return self.solution.kkt_residuals._asdict()

    def _of_point(self, row: int) -> Explanation:
        return explanations.of_position(self.solution, row)

    def _of_usual(self) -> Explanation:
        return explanations.of_solution(self.solution)

    def remarks(self) -> list[Explanation]:
        return explanations.remarks(self.solution)


class OfNuSVM(OfCSVM):
    steps = nu_svc.STEPS
    _unavailable = NEEDS_TARGETS | dict.fromkeys(
        (Tool.CHECKING, Tool.GUESSING),
        N_("This needs a C that is known beforehand. Choose the C-SVM."),
    )

    @property
    def solution(self) -> NuSolution:
        return cast(NuSolution, super().solution)

    def _own_figures(self) -> list[Figure]:
        problem, exact = self.solution.problem, self.part.exact
        return [
            *super()._own_figures(),
            Figure("C", _("Equivalent C"), "C", exact.C if exact and exact.C else problem.C),
            *nu_figures(problem.nu, self.solution.bounds, _("Share of margin errors")),
        ]

    @property
    def conditions(self) -> dict[str, str]:
        total = "ν n C" if self.problem.weights is None else "ν Σ C_i"
        return super().conditions | {"nu": f"Σ α_i = {total}"}

    def _residuals(self) -> dict[str, float]:
        return super()._residuals() | {"nu": self.solution.nu_residual}

    def _of_usual(self) -> Explanation:
        headline = _(
            "ν = {nu} lies between the share of margin errors, {errors}, and that of support "
            "vectors, {support}."
        )
        detail = _("The C-SVM with C = {C} has this same f.")
        problem = self.solution.problem
        return Explanation(
            between(headline, problem.nu, self.solution.bounds),
            detail.format(C=significant(problem.C)),
        )

    def remarks(self) -> list[Explanation]:
        low, high = self.solution.C_range
        if low == high:
            return super().remarks()
        headline = _("The equivalent C is not unique: any from {low} to {high} gives this ν.")
        detail = _("One class has no α strictly between 0 and C to fix the margin.")
        note = Explanation(headline.format(low=significant(low), high=significant(high)), detail)
        return [note, *super().remarks()]
