"""The controls for one kernel or SVM, made from the parameters that it declares."""

import math
from functools import partial

from PySide6.QtWidgets import QWidget

from svmgui.core.parameters import Alternative, Parameter
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import MathLabel, label
from svmgui.gui.widgets.layouts import row
from svmgui.gui.widgets.number_inputs import (
    LogSlider,
    NumberField,
    Slider,
    must_be_positive,
    must_suit,
)
from svmgui.i18n import _

_LINEAR_STEPS, _LEAST_POSITIONS = 10, 100  # of a slider: in one unit, and in all


class Control(QWidget):
    """A parameter's symbol, and the ways to set it."""

    is_alternative = False

    def __init__(self, session: Session, name: str, symbol: str, field: NumberField) -> None:
        super().__init__()
        self.name, self.field = name, field
        title: QWidget = label(_(symbol), "muted")
        if len(symbol) == 1:
            title = MathLabel(session.preferences, symbol)
            title.setFixedWidth(session.theme.math_text + 2)
        self._row = row(title, field, gap=session.theme.gap // 2)
        self.setLayout(self._row)

    def show_value(self, value: float) -> None:
        raise NotImplementedError

    def set_brief(self, on: bool) -> None:
        """Leave out what can be spared."""


class _ParameterControl(Control):
    def __init__(self, session: Session, which: int, name: str, parameter: Parameter) -> None:
        symbol, wide = _(parameter.symbol), parameter.scale == "log"
        is_short = not wide and parameter.usual[1] > 2  # so its values have few decimals
        width = session.theme.field_width * 2 // 3 if is_short else session.theme.field_width
        super().__init__(
            session, name, parameter.symbol, NumberField(symbol, width, must_suit(parameter))
        )
        least, most = parameter.usual
        self._digits = 4 if wide else 3
        self.slider: Slider
        if wide:
            self.slider = LogSlider(symbol, round(math.log10(least)), round(math.log10(most)))
        else:
            steps = max(_LINEAR_STEPS, round(_LEAST_POSITIONS / (most - least)))
            self.slider = Slider(symbol, least, most, 1 if parameter.scale == "integer" else steps)
        self._row.insertWidget(1, self.slider)
        self._is_short = is_short
        self.slider.grabbed.connect(session.document.begin_gesture)
        self.slider.let_go.connect(session.document.end_gesture)
        for signal in (self.slider.moved, self.field.entered):
            signal.connect(partial(_tune, session, which, name))

    def show_value(self, value: float) -> None:
        self.slider.show_value(value)
        self.field.show_value(value, self._digits)

    def set_brief(self, on: bool) -> None:
        self.slider.setHidden(on and self._is_short)


class _AlternativeControl(Control):
    """A field for the same parameter in another form, as σ is for γ."""

    is_alternative = True

    def __init__(self, session: Session, which: int, name: str, form: Alternative) -> None:
        field = NumberField(form.symbol, session.theme.field_width, must_be_positive)
        super().__init__(session, name, form.symbol, field)
        self._form = form
        self.setToolTip(_(form.meaning))
        field.entered.connect(lambda value: _tune(session, which, name, form.to_value(value)))

    def show_value(self, value: float) -> None:
        self.field.show_value(self._form.from_value(value), 4)


def controls_for(session: Session, which: int, parameters: dict[str, Parameter]) -> list[Control]:
    """Those on a logarithmic scale come first, as their sliders need the most room."""
    controls: list[Control] = []
    for name, parameter in sorted(parameters.items(), key=lambda each: each[1].scale != "log"):
        controls.append(_ParameterControl(session, which, name, parameter))
        if parameter.alternative:
            controls.append(_AlternativeControl(session, which, name, parameter.alternative))
    return controls


def _tune(session: Session, which: int, name: str, value: float) -> None:
    edits.tune(session, which, **{name: value})
