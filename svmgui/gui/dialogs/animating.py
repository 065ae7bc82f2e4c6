"""Asks which animation to make of the scene."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QWidget

from svmgui.core.parameters import Parameter
from svmgui.gui.panels.base import context_for
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import Switch, button, label, set_role
from svmgui.gui.widgets.layouts import column, row
from svmgui.gui.widgets.number_inputs import NumberField, must_suit
from svmgui.i18n import N_, _
from svmgui.models.iterates import ALGORITHMS
from svmgui.teaching.animations import Animation, Drag, SolverRun, Sweep, sweepable
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.presentation import Tool

FORMATS = {".gif": N_("Animation as GIF"), ".pdf": N_("Animation as PDF")}
_DRAG, _SWEEP, _RUN = range(3)
_SUMMARIES = (
    N_("Your last move of points, along the path that they took."),
    N_("A parameter runs between two values, and each frame says which it has."),
    N_("The solver's real steps, from its start to the optimum."),
)
_FRAMES = Parameter(N_("Frames"), 48, "integer", (2, 300), least=2, most=300)
_SECONDS = Parameter(N_("Seconds"), 4, "linear", (1, 120), least=1, most=120)
_DIGITS = 10


class Settings(NamedTuple):
    animation: Animation
    suffix: str
    frames: int
    seconds: float


class AnimationDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, drag: Drag | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Animation"))
        self._session, self._drag, theme = session, drag, session.theme
        self._parameters = sweepable(session.scene.model)
        self.kind = self._switch(_("Animation"), [_("Drag"), _("Sweep"), _("Solver's run")])
        self.parameter = self._switch(
            _("Parameter"), [_(each.symbol) for each in self._parameters.values()]
        )
        self.algorithm = self._switch(_("Algorithm"), list(ALGORITHMS))
        self.format = self._switch(_("Format"), [_("GIF, for slides"), _("PDF, for Beamer")])
        self.start, self.end = (
            NumberField(name, 3 * theme.field_width // 2, self._complaint)
            for name in (_("First value"), _("Last value"))
        )
        self.frames, self.seconds = (
            NumberField(_(each.symbol), self.start.width(), must_suit(each))
            for each in (_FRAMES, _SECONDS)
        )
        self._numbers = {
            self.start: 0.0,
            self.end: 0.0,
            self.frames: _FRAMES.default,
            self.seconds: _SECONDS.default,
        }
        self.message = label(wrap=True)
        self.export = button(_("Export") + "…", self._accept_if_whole)
        self.export.setDefault(True)
        self._arrange()

        for field, value in self._numbers.items():
            field.show_value(value)
            field.entered.connect(partial(self._enter, field))
        self.parameter.chosen.connect(self._choose_parameter)
        session.trainer.changed.connect(self._refresh)  # a solution may still be on its way
        self.kind.show_choice(_DRAG if drag else _SWEEP)
        self._choose_parameter()
        self.export.setFocus()

    def ask(self) -> Settings | None:
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return self._settings if accepted else None

    def _switch(self, name: str, titles: list[str]) -> Switch:
        switch = Switch(name, titles)
        switch.show_choice(0)
        switch.chosen.connect(self._refresh)
        return switch

    def _arrange(self) -> None:
        theme, gap = self._session.theme, self._session.theme.gap
        self._form = form = QFormLayout(verticalSpacing=gap - 2, horizontalSpacing=gap)
        self._values = row(self.start, label("→"), self.end, None, gap=gap)
        form.addRow(_("Parameter"), self.parameter)
        form.addRow(_("Values"), self._values)
        form.addRow(_("Algorithm"), self.algorithm)
        form.addRow(_("Format"), self.format)
        for field in (self.frames, self.seconds):
            form.addRow(field.accessibleName(), field)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message.setFixedWidth(3 * theme.panel_width // 4)
        self.message.setMinimumHeight(2 * theme.row_height)  # so that the rest holds still
        buttons = row(None, button(_("Cancel"), self.reject), self.export, gap=gap)
        layout = column(self.kind, self.message, form, buttons, gap=gap, margin=gap + 6)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)

    def _choose_parameter(self) -> None:
        session = self._session
        usual = Sweep.usual(session.scene, self._name, session.frame.answer)
        self._enter(self.start, usual.start)
        self._enter(self.end, usual.end)

    def _enter(self, field: NumberField, value: float) -> None:
        field.show_value(value, _DIGITS)
        self._numbers[field] = value
        self._refresh()

    @property
    def _name(self) -> str:
        return list(self._parameters)[_choice(self.parameter)]

    def _complaint(self, value: float) -> str | None:
        return must_suit(self._parameters[self._name])(value)

    def _animation(self) -> Animation:
        """Or NotApplicable, with the reason."""
        session, kind = self._session, _choice(self.kind)
        if session.view.in_lab:
            raise NotApplicable(_("An animation shows the points. Leave the lab to make one."))
        if session.scene.exercise.hidden:
            raise NotApplicable(_("The answer is hidden."))
        if not len(session.scene):
            raise NotApplicable(_("Click to place a point."))
        if kind == _DRAG:
            if self._drag is None:
                raise NotApplicable(_("Drag a point first. The animation replays that move."))
            return self._drag
        if kind == _SWEEP:
            start, end = self._numbers[self.start], self._numbers[self.end]
            if start == end:
                raise NotApplicable(_("Give two different values."))
            return Sweep(self._name, start, end)
        context = context_for(session, Tool.SOLVER_TRACE)
        context.require_few()
        context.require_solved()
        return SolverRun(context, list(ALGORITHMS)[_choice(self.algorithm)])

    def _refresh(self) -> None:
        kind, suffix = _choice(self.kind), list(FORMATS)[_choice(self.format)]
        self._form.setRowVisible(self.parameter, kind == _SWEEP)
        self._form.setRowVisible(self._values, kind == _SWEEP)
        self._form.setRowVisible(self.algorithm, kind == _RUN)
        self._form.setRowVisible(self.seconds, suffix == ".gif")
        self._settings: Settings | None = None
        message = _(_SUMMARIES[kind])
        try:
            frames, seconds = int(self._numbers[self.frames]), self._numbers[self.seconds]
            self._settings = Settings(self._animation(), suffix, frames, seconds)
        except NotApplicable as reason:
            message = str(reason)
        self.message.setText(message)
        set_role(self.message, "muted" if self._settings else "warning")
        self.export.setEnabled(self._settings is not None)

    def _accept_if_whole(self) -> None:
        """A number that is typed but not yet entered counts. A bad one keeps the dialog open."""
        for field in self._numbers:
            typed, before = field.text(), self._numbers[field]
            field.finish()
            if field.text() != typed and self._numbers[field] == before:
                return
        if self._settings:
            self.accept()


def _choice(switch: Switch) -> int:
    return next(k for k, each in enumerate(switch.buttons) if each.isChecked())
