"""The one-class SVM: a contour that encloses the points, and the outliers beyond it."""

from svmgui.i18n import N_, _
from svmgui.models.one_class import OneClassProblem, OneClassSolution, Side
from svmgui.models.validation import NO_SCORE
from svmgui.teaching.derivations import one_class
from svmgui.teaching.explanations import Explanation
from svmgui.teaching.presentation.base import (
    NEEDS_CLASSES,
    NEEDS_TARGETS,
    Figure,
    Level,
    Presentation,
    Tool,
    between,
    nu_figures,
)


class OfOneClass(Presentation[OneClassProblem, OneClassSolution]):
    steps, coefficient, misfit_title = one_class.STEPS, "α_i", N_("Outliers")
    _unavailable = NEEDS_CLASSES | NEEDS_TARGETS | {Tool.TUNING: NO_SCORE}

    @property
    def levels(self) -> list[Level]:
        return [Level(0.0, "f = 0", _("Boundary"))]

    def _own_figures(self) -> list[Figure]:
        return nu_figures(self.problem.nu, self.solution.bounds, _("Share of outliers"))

    @property
    def conditions(self) -> dict[str, str]:
        cap, total = ("1", "ν n") if self.problem.weights is None else ("C_i", "ν Σ C_i")
        return {
            "stationarity": f"𝐰 = Σ α_i {self._phi}",
            "balance": f"Σ α_i = {total}",
            "box": f"0 ≤ α_i ≤ {cap}",
            "margin": "f(𝐱_i) ≥ −ξ_i,   ξ_i ≥ 0",
            "support": "α_i [f(𝐱_i) + ξ_i] = 0",
            "cap": f"({cap} − α_i) ξ_i = 0",
        }

    def _of_point(self, row: int) -> Explanation:
        solution = self.solution
        if solution.positions[row] == Side.INSIDE:
            headline = _("Point {i} is enclosed by the boundary, so its α is 0.")
            detail = _("It does not hold the boundary, and counts only in νn.")
        elif solution.positions[row] == Side.OUTLIER:
            headline = _("Point {i} is an outlier, so its α is at the cap.")
            detail = _("Its slack is {slack}. Lower ν to leave fewer points outside.")
        elif solution.capped[row]:
            headline = _("Point {i} is on the boundary, and its α has just reached the cap.")
            detail = _("It has no slack, so it is not an outlier.")
        elif solution.free[row]:
            headline = _("Point {i} is on the boundary and holds it with α = {alpha}.")
            detail = _("α is how hard the point must push to keep f(x) = 0.")
        else:
            headline = _("Point {i} is on the boundary, yet its α is 0.")
            detail = _("It touches the boundary without pushing: the others hold it in place.")
        return Explanation(headline, detail)

    def _of_usual(self) -> Explanation:
        headline = _(
            "ν = {nu} lies between the share of outliers, {errors}, and that of support vectors, "
            "{support}."
        )
        detail = _("Select a point to see why its α is what it is.")
        if self.problem.kernel.linear:
            detail = _("A straight boundary only parts the points from the origin. Try RBF.")
        return Explanation(between(headline, self.problem.nu, self.solution.bounds), detail)
