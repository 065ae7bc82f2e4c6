"""The KKT conditions with their states, and the figures that a student can check."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from svmgui.gui.panels.base import Figures
from svmgui.gui.plotting.text import math_text, plain_text
from svmgui.gui.state.frame import Frame
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import MathLabel, button, label, set_role
from svmgui.gui.widgets.layouts import column, framed, row
from svmgui.i18n import _
from svmgui.models.dual import DualSolution
from svmgui.numerals import significant
from svmgui.teaching.comparison import LETTERS
from svmgui.teaching.presentation import AnyPresentation, Figure, kind_of, present
from svmgui.teaching.presentation.classification import OfCSVM
from svmgui.teaching.projection import has_classes

_BETWEEN = "  ·  "  # two notes
_SETTING = "kkt"
_UNFOLDED = QByteArray(b"unfolded")
_WIDE = 0.55  # of the panel's width, beyond which a condition has a line to itself
_WIDE_OBJECTIVE = "0.88888"
_ABOUT_NU = {"error_share": 30, "nu": 20, "support_share": 33, "C": 17}  # shares of the width


class Certificate(QWidget):
    """The conditions fold into their heading, which then gives their verdict."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._has_room = session, True
        self.fold = button("", self._toggle)
        self.fold.setCheckable(True)
        self.fold.setChecked(session.preferences.layout(_SETTING) == _UNFOLDED)
        self.fold.setToolTip(_("Show or hide the conditions"))
        set_role(self.fold, "fold")
        self.verdict, self.caveat = label(), label(role="caption")
        self.caveat.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.caveat.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.conditions: list[tuple[QLabel, MathLabel]] = []
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(1)
        self._grid.setColumnStretch(1, 2)
        self._grid.setColumnStretch(3, 3)
        heading = row(self.fold, self.verdict, self.caveat, gap=session.theme.gap)
        heading.setStretchFactor(self.caveat, 1)
        self._block = framed(self._grid)
        self.figures, self.about_nu = Figures(), Figures()
        self.about_nu.hide()
        self.setLayout(column(heading, self._block, self.about_nu, self.figures, gap=4))
        self._show_fold()

    def show_conditions(self, has_room: bool) -> None:
        """Without room for them they fold, until the user asks for them."""
        if has_room != self._has_room:
            self._has_room = has_room
            wanted = self._session.preferences.layout(_SETTING) == _UNFOLDED
            self.fold.setChecked(wanted and has_room)
            self._show_fold()

    def refresh(self) -> None:
        frame = self._session.frame
        parts = _parts_on_show(frame)
        self._show_verdicts(frame, parts)
        self._show_figures(frame, [each.solution for each in parts])
        alone = len(parts) == 1 and not frame.iterate
        self._show_nu(frame, parts[0].figures if alone else [])
        notes = [_("model {letter}").format(letter=LETTERS[0])] if parts and frame.second else []
        if frame.voting:
            notes.append(_("summed over all pairs"))
        elif frame.dual:
            notes += [_("not yet optimal")] if frame.iterate else _caveats(frame.dual)
        self._show_notes(notes)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.refresh()

    def _show_notes(self, notes: list[str]) -> None:
        """As many as fit. The tooltip has them all."""
        theme = self._session.theme
        self.caveat.setToolTip(_BETWEEN.join(notes))
        room = self.width() - self.fold.sizeHint().width() - theme.text - 2 * theme.gap
        while notes and self.caveat.fontMetrics().horizontalAdvance(_BETWEEN.join(notes)) > room:
            notes = notes[:-1]
        self.caveat.setText(_BETWEEN.join(notes))

    def _toggle(self) -> None:
        state = _UNFOLDED if self.fold.isChecked() else QByteArray()
        self._session.preferences.set_layout(_SETTING, state)
        self._show_fold()

    def _show_fold(self) -> None:
        self._block.setVisible(unfolded := self.fold.isChecked())
        self.fold.setText(f"{'▾' if unfolded else '▸'} {_('Optimality (KKT)')}")

    def _show_verdicts(self, frame: Frame, parts: list[AnyPresentation]) -> None:
        """Without a problem to state them for, the last conditions stay, unjudged."""
        if stated := parts[0] if parts else frame.presentation():
            self._list(list(stated.conditions.values()))
        lines = zip(*(each.kkt for each in parts), strict=True)
        verdicts = [all(line.holds for line in same) for same in lines]
        for k, (mark, formula) in enumerate(self.conditions):
            _show_mark(mark, verdicts[k] if verdicts else None)
            formula.set_markup(formula.markup, muted=not verdicts)
        _show_mark(self.verdict, all(verdicts) if verdicts else None)

    def _list(self, formulas: list[str]) -> None:
        """In two columns, with any long ones below."""
        if formulas == [formula.markup for _mark, formula in self.conditions]:
            return
        for widget in (widget for pair in self.conditions for widget in pair):
            self._grid.removeWidget(widget)
            widget.hide()
            widget.deleteLater()
        preferences, theme = self._session.preferences, self._session.theme
        self.conditions = [(label(), MathLabel(preferences, markup)) for markup in formulas]
        widths = [math_text(markup, theme.math_text).width for markup in formulas]
        short = [k for k, width in enumerate(widths) if width <= _WIDE * theme.panel_width]
        lines = max(math.ceil(len(short) / 2), 1)
        for k, (mark, formula) in enumerate(self.conditions):
            side, line = divmod(short.index(k), lines) if k in short else (0, lines + k)
            mark.setFixedWidth(theme.math_text)
            self._grid.addWidget(mark, line, 2 * side)
            self._grid.addWidget(formula, line, 2 * side + 1, 1, 1 if k in short else 3)

    def _show_figures(self, frame: Frame, solutions: Sequence[DualSolution]) -> None:
        """In a narrow panel, the figures that follow from the others give way."""
        primal, dual, gap, balance = _("Primal"), _("Dual"), _("Gap"), "Σ αy"
        misfits = _("Errors")
        if not has_classes(frame.scene):
            misfits = _(kind_of(frame.scene.model.svm.name).misfit_title)
        titles = [primal, dual, gap, balance, _("Support vectors"), misfits]
        texts = _figure_texts(frame, solutions) if solutions else ["–"] * len(titles)
        usual = [_WIDE_OBJECTIVE, _WIDE_OBJECTIVE, "0.0", "", "88 / 88", ""]
        widths = {each[0]: self._width_of(*each) for each in zip(titles, texts, usual, strict=True)}
        if self._session.projector or not has_classes(frame.scene):
            del widths[balance]
        for title in (balance, gap, primal, dual):
            if sum(widths.values()) > self.width():
                widths.pop(title, None)
        self.figures.set_titles(widths)
        self.figures.show_values([texts[titles.index(title)] for title in widths])

    def _width_of(self, title: str, text: str, usual: str) -> int:
        """With room for a `usual` value, so that the figures hold still under a drag."""
        theme = self._session.theme
        values = (plain_text(each, theme.large_text, bold=True) for each in (text, usual))
        lines = (plain_text(title, theme.small_text), *values)
        return math.ceil(max(line.width for line in lines)) + theme.gap

    def _show_nu(self, frame: Frame, figures: list[Figure]) -> None:
        """ν between its two shares. The row stays while ν is tried beyond its range."""
        if shown := [figure for name in _ABOUT_NU for figure in figures if figure.name == name]:
            self.about_nu.set_titles({each.title: _ABOUT_NU[each.name] for each in shown})
        has_nu = "nu" in frame.scene.model.values and not frame.voting
        self.about_nu.setVisible(has_nu and not self._session.projector)  # the canvas has it too
        self.about_nu.show_values([_nu_text(each) for each in shown] or None)


def _parts_on_show(frame: Frame) -> list[AnyPresentation]:
    """Those that have multipliers. An iterate is one of the equivalent C-SVM's."""
    if frame.fit and frame.voting:
        return [present(frame.fit, part) for part in frame.fit.parts]
    if frame.fit and frame.pair and frame.iterate:
        return [OfCSVM(frame.fit, replace(frame.pair, outcome=frame.iterate))]
    return [present(frame.fit, frame.part)] if frame.fit and frame.part and frame.dual else []


def _figure_texts(frame: Frame, solutions: Sequence[DualSolution]) -> list[str]:
    support, total, errors = _counts(frame)
    unbalanced = (s.beta.sum() for s in solutions if s.dual.sum_residual > s.tolerance)
    return [
        _objective(sum(s.primal_objective for s in solutions)),
        _objective(sum(s.dual_objective for s in solutions)),
        significant(sum(s.gap for s in solutions), 2),
        significant(sum(unbalanced), 2),
        _("{count} of {total}").format(count=support, total=total),
        str(errors),
    ]


def _counts(frame: Frame) -> tuple[int, int, int]:
    """Of the support vectors, the training points, and the misfits among them."""
    if not (solution := frame.dual):
        assert frame.fit
        return len(frame.fit.support), int(frame.fit.dataset.is_training.sum()), frame.fit.errors()
    errors = frame.solution.training_errors if frame.solution else int((solution.slack > 0).sum())
    return len(solution.support), len(solution.sizes), errors


def _show_mark(mark: QLabel, holds: bool | None) -> None:
    text, role = {True: ("✓", "good"), False: ("✗", "warning"), None: ("–", "muted")}[holds]
    mark.setText(text)
    set_role(mark, role)


def _nu_text(figure: Figure) -> str:
    assert not isinstance(figure.value, tuple)
    number = significant(float(figure.value), 3)
    return f"{number}   ≤" if figure.name in ("error_share", "nu") else number


def _objective(value: float) -> str:
    """With as many digits as there is room for."""
    return next(
        (text for k in (5, 4, 3) if len(text := significant(value, k)) <= 7), significant(value, 2)
    )


def _caveats(solution: DualSolution) -> list[str]:
    low, high = solution.b_range
    parts = [
        "" if solution.alpha_unique else _("α is not unique"),
        f"{significant(low)} ≤ b ≤ {significant(high)}" if low < high else "",
        _("checked to {tolerance}").format(tolerance=significant(solution.tolerance, 1)),
    ]
    return [part for part in parts if part]
