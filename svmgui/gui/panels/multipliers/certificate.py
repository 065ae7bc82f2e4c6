"""The KKT conditions with their states, and the figures that a student can check."""

from PySide6.QtWidgets import QGridLayout, QWidget

from svmgui.gui.panels.base import Figures
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import MathLabel, label, set_role
from svmgui.gui.widgets.layouts import column, framed, row
from svmgui.i18n import _
from svmgui.models.c_svc import Solution
from svmgui.numerals import significant
from svmgui.teaching.formulas import kkt_conditions


class Certificate(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.title, self.caveat = label(_("Optimality (KKT)"), "strong"), label(role="caption")
        self.conditions = [(label(), MathLabel(session.preferences)) for _k in range(6)]
        grid = QGridLayout()
        grid.setSpacing(1)
        for k, (mark, formula) in enumerate(self.conditions):
            mark.setFixedWidth(session.theme.math_text)
            grid.addWidget(mark, k % 3, 2 * (k // 3))
            grid.addWidget(formula, k % 3, 2 * (k // 3) + 1)
        grid.setColumnStretch(1, 2)
        grid.setColumnStretch(3, 3)
        shares = {_("Primal"): 20, _("Dual"): 20, _("Gap"): 9, "Σ αy": 10}
        self.figures = Figures(shares | {_("Support vectors"): 26, _("Errors"): 10})
        if session.projector:
            self.figures.leave_out("Σ αy")
        heading = row(self.title, None, self.caveat, gap=0)
        self._conditions = framed(column(heading, grid, gap=3))
        self.setLayout(column(self._conditions, self.figures, gap=5))

    def show_conditions(self, shown: bool) -> None:
        self._conditions.setVisible(shown)

    def refresh(self) -> None:
        frame = self._session.frame
        solutions = [frame.solution] if frame.solution else []
        if frame.classifier and frame.voting:
            solutions = frame.classifier.solutions
        model = frame.scene.model
        weighted = any(each.problem.weights is not None for each in solutions)
        conditions = kkt_conditions(model.kernel, model.svm.hard, weighted).items()
        for (mark, formula), (key, markup) in zip(self.conditions, conditions, strict=True):
            applies = bool(solutions) and not (key == "cap" and model.svm.hard)
            holds = all(getattr(each.kkt_residuals, key, 0) <= each.tolerance for each in solutions)
            mark.setText(("✓" if holds else "✗") if applies else "–")
            set_role(mark, ("good" if holds else "warning") if applies else "muted")
            formula.set_markup(markup, muted=not applies)
        figures, caveat = None, ""
        if frame.classifier and frame.voting:
            classifier, caveat = frame.classifier, _("summed over all pairs")
            total, errors = (
                int((frame.scene.dataset.is_training).sum()),
                classifier.errors(),
            )
            figures = _figures(solutions, len(classifier.support), total, errors)
        elif only := frame.solution:
            figures = _figures(solutions, len(only.support), len(only.alpha), only.training_errors)
            caveat = _("not yet optimal") if frame.iterate else _caveat(only)
        self.figures.show_values(figures)
        self.caveat.setText(caveat)


def _figures(solutions: list[Solution], support: int, total: int, errors: int) -> list[str]:
    unbalanced = (s.beta.sum() for s in solutions if s.kkt_residuals.balance > s.tolerance)
    return [
        _objective(sum(s.primal_objective for s in solutions)),
        _objective(sum(s.dual_objective for s in solutions)),
        significant(sum(s.gap for s in solutions), 2),
        significant(sum(unbalanced), 2),
        _("{count} of {total}").format(count=support, total=total),
        str(errors),
    ]


def _objective(value: float) -> str:
    """With as many digits as there is room for."""
    return next(
        (text for k in (5, 4, 3) if len(text := significant(value, k)) <= 7), significant(value, 2)
    )


def _caveat(solution: Solution) -> str:
    low, high = solution.b_range
    parts = [
        "" if solution.alpha_unique else _("α is not unique"),
        f"{significant(low)} ≤ b ≤ {significant(high)}" if low < high else "",
        _("checked to {tolerance}").format(tolerance=significant(solution.tolerance, 1)),
    ]
    return "  ·  ".join(filter(None, parts))
