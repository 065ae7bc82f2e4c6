"""The bar under the canvas. Its controls are made from the parameters that the model declares."""

import math
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QWidget

from svmgui.core.kernels import KERNELS
from svmgui.core.parameters import Alternative, Parameter
from svmgui.gui.plotting.text import markup_as_plain
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import MathLabel, Switch, label, tooltip
from svmgui.gui.widgets.layouts import row
from svmgui.gui.widgets.number_inputs import (
    LogSlider,
    NumberField,
    Slider,
    must_be_positive,
    must_suit,
)
from svmgui.i18n import _
from svmgui.models.model import Model
from svmgui.teaching.advice import has_uneven_spreads
from svmgui.teaching.formulas import general_formula

_STEPS = {"integer": 1, "linear": 10}  # positions of a slider in one unit


class Controls(QFrame):
    """Two rows, whatever the model, so that the canvas above never jumps.

    A kernel's chief parameter stands beside it, and any others share the second row.
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: Model | None = None
        self.setProperty("role", "card")
        gap = session.theme.gap

        self.kernel = Switch(_("Kernel"), [_(kind.title) for kind in KERNELS.values()])
        self.kernel.chosen.connect(lambda k: edits.set_kernel(session, [*KERNELS][k]))
        self.margin = Switch(_("Margin"), [_("Hard"), _("Soft")])
        self.margin.chosen.connect(lambda k: edits.tune(session, hard=k == 0))
        self._formula = MathLabel(session.preferences, muted=True)
        rows = row(self.kernel, self._formula, gap=gap), row(self.margin, gap=gap)
        rows[0].setStretchFactor(self._formula, 1)

        self._controls: list[tuple[type, _Control]] = []
        """Each with the kind of SVM or kernel that it belongs to."""
        svm = type(session.scene.model.svm)
        for owner in (svm, *KERNELS.values()):
            for k, control in enumerate(_controls_for(session, owner.parameters())):
                rows[1 if k or owner is svm else 0].addWidget(control, 0 if k else 1)
                self._controls.append((owner, control))
        self.standardise = QCheckBox(_("Standardise"))
        self.standardise.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.standardise.setToolTip(_("The model sees each feature with mean 0 and variance 1."))
        self.standardise.clicked.connect(self._standardise)
        rows[1].addWidget(self.standardise)
        for button, kind in zip(self.kernel.buttons, KERNELS.values(), strict=True):
            button.setToolTip(tooltip(f"K(x, z) = {markup_as_plain(general_formula(kind()))}"))

        grid = QGridLayout(self)
        grid.setContentsMargins(gap + 4, gap - 2, gap + 4, gap - 2)
        grid.setVerticalSpacing(gap // 2)
        for k, title in enumerate((_("Kernel"), _("Margin"))):
            if not session.projector:
                grid.addWidget(label(title, "muted"), k, 0)
            grid.addLayout(rows[k], k, 1)
        session.document.scene_changed.connect(self._refresh)
        session.document.source_changed.connect(self._offer_standardising)
        self._offer_standardising()
        self._refresh()

    def _offer_standardising(self) -> None:
        """Points that were drawn by hand in the plane seldom need it."""
        scene, imported = self._session.scene, self._session.document.source.layout is not None
        many = len(scene.dataset.columns) > 2
        self.standardise.setVisible(
            imported or many or bool(scene.model.scaling) or has_uneven_spreads(scene.dataset)
        )

    def _standardise(self, on: bool) -> None:
        edits.standardise(self._session, on)
        self.standardise.setChecked(bool(self._session.scene.model.scaling))

    def _refresh(self) -> None:
        model = self._session.scene.model
        if model is self._shown:
            return
        self._shown, owners = model, (type(model.svm), type(model.kernel))
        self.kernel.show_choice([*KERNELS].index(model.kernel.name))
        self.standardise.setChecked(bool(model.scaling))
        if model.scaling:
            self.standardise.show()
        self.margin.show_choice(0 if model.svm.hard else 1)
        self._formula.set_markup(f"K(x, z) = {general_formula(model.kernel)}", muted=True)
        # Hide before showing, or the window would grow to hold both for a moment.
        if model.kernel.parameters():
            self._formula.hide()
        for owner, control in sorted(self._controls, key=lambda each: each[0] in owners):
            control.setVisible(owner in owners)
            if owner in owners:
                control.show_value(model.values[control.name])
            if control.name == "C":
                control.setEnabled(not model.svm.hard)
                control.field.show_value(model.svm.cap)
        self._formula.setVisible(not model.kernel.parameters())


class _Control(QWidget):
    """A parameter's symbol, and the ways to set it."""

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


class _ParameterControl(_Control):
    def __init__(self, session: Session, name: str, parameter: Parameter) -> None:
        symbol, wide = _(parameter.symbol), parameter.scale == "log"
        width = session.theme.field_width if wide else session.theme.field_width * 2 // 3
        super().__init__(
            session, name, parameter.symbol, NumberField(symbol, width, must_suit(parameter))
        )
        least, most = parameter.usual
        self._digits = 4 if wide else 3
        self.slider: Slider
        if wide:
            self.slider = LogSlider(symbol, round(math.log10(least)), round(math.log10(most)))
        else:
            self.slider = Slider(symbol, least, most, _STEPS[parameter.scale])
        self._row.insertWidget(1, self.slider)
        if session.projector and not wide:
            self.slider.hide()
        self.slider.grabbed.connect(session.document.begin_gesture)
        self.slider.let_go.connect(session.document.end_gesture)
        for signal in (self.slider.moved, self.field.entered):
            signal.connect(partial(_tune, session, name))

    def show_value(self, value: float) -> None:
        self.slider.show_value(value)
        self.field.show_value(value, self._digits)


class _AlternativeControl(_Control):
    """A field for the same parameter in another form, as σ is for γ."""

    def __init__(self, session: Session, name: str, form: Alternative) -> None:
        field = NumberField(form.symbol, session.theme.field_width, must_be_positive)
        super().__init__(session, name, form.symbol, field)
        self._form = form
        self.setToolTip(_(form.meaning))
        field.entered.connect(lambda value: _tune(session, name, form.to_value(value)))

    def show_value(self, value: float) -> None:
        self.field.show_value(self._form.from_value(value), 4)


def _controls_for(session: Session, parameters: dict[str, Parameter]) -> list[_Control]:
    """Those on a logarithmic scale come first, as their sliders need the most room."""
    controls: list[_Control] = []
    for name, parameter in sorted(parameters.items(), key=lambda each: each[1].scale != "log"):
        controls.append(_ParameterControl(session, name, parameter))
        if parameter.alternative:
            controls.append(_AlternativeControl(session, name, parameter.alternative))
    return controls


def _tune(session: Session, name: str, value: float) -> None:
    edits.tune(session, **{name: value})
