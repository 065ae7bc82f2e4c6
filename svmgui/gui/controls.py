"""The bar under the canvas: the margin, the kernel and their numbers."""

from PySide6.QtWidgets import QFrame, QGridLayout, QStackedWidget

from svmgui.core.kernels import MAX_DEGREE, RBF, Kernel, Linear, Polynomial
from svmgui.gui import edits
from svmgui.gui.document import Document
from svmgui.gui.widgets import (
    LogSlider,
    MathLabel,
    NumberField,
    Slider,
    Switch,
    column,
    framed,
    label,
    must_be_positive,
    row,
)
from svmgui.i18n import N_, _
from svmgui.scene import Model
from svmgui.teaching.formulas import KERNEL_FORMULAS

_KERNELS = {Linear.name: N_("Linear"), Polynomial.name: N_("Polynomial"), RBF.name: N_("RBF")}


class Controls(QFrame):
    """Its height never changes, so the canvas above it never jumps."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: Model | None = None
        self.setProperty("role", "card")
        width, short = document.theme.field_width, document.theme.field_width * 2 // 3

        self.margin = Switch(_("Margin"), [_("Hard"), _("Soft")])
        self.c_slider = LogSlider("C", -3, 4)
        self.c_field = NumberField("C", width, must_be_positive)
        self.kernel = Switch(_("Kernel"), [_(title) for title in _KERNELS.values()])
        self.gamma_slider = LogSlider("γ", -3, 3)
        self.gamma_field = NumberField("γ", width, must_be_positive)
        self.sigma_field = NumberField("σ", width, must_be_positive)
        self.degree_slider = Slider(_("Degree"), 1, 8, 1)
        self.degree_field = NumberField(_("Degree"), short, _must_be_degree)
        self.coef0_slider = Slider("coef0", 0, 5, 10)
        self.coef0_field = NumberField("coef0", short, _must_not_be_negative)
        self._arrange()
        self._connect()
        document.scene_changed.connect(self._refresh)
        self._refresh()

    def _arrange(self) -> None:
        document, gap = self._document, self._document.theme.gap

        def symbol(markup: str) -> MathLabel:
            result = MathLabel(document.preferences, markup)
            result.setFixedWidth(document.theme.math_text + 2)
            return result

        def formula(kernel: type[Kernel]) -> MathLabel:
            return MathLabel(document.preferences, KERNEL_FORMULAS[kernel.name], muted=True)

        self._gamma = framed(row(symbol("γ"), self.gamma_slider, self.gamma_field, gap=gap // 2))
        self.sigma_field.setToolTip(_("The width of the bell: γ = 1/(2σ²)"))
        self._gamma.setToolTip(_("Polynomial: (γ x·z + coef0)^degree.  RBF: exp(−γ‖x − z‖²)."))
        polynomial = QGridLayout()
        polynomial.setSpacing(gap // 2)
        polynomial.setContentsMargins(0, 0, 0, 0)
        degree = (label(_("Degree"), "muted"), self.degree_slider, self.degree_field)
        coef0 = (label("coef0", "muted"), self.coef0_slider, self.coef0_field)
        for k, widget in enumerate((*degree, *coef0)):
            polynomial.addWidget(widget, *divmod(k, 3))
        sigma = row(symbol("σ"), self.sigma_field, None, gap=gap // 2)
        self._extras = QStackedWidget()
        for page in (row(gap=0), polynomial, column(sigma, formula(RBF), gap=gap)):
            self._extras.addWidget(framed(page))
        policy = self._gamma.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._gamma.setSizePolicy(policy)

        grid = QGridLayout(self)
        grid.setContentsMargins(gap + 4, gap - 2, gap + 4, gap - 2)
        grid.setHorizontalSpacing(gap)
        grid.setVerticalSpacing(gap // 2)
        grid.addWidget(label(_("Kernel"), "muted"), 0, 0)
        grid.addWidget(self.kernel, 0, 1)
        self._linear = formula(Linear)
        grid.addWidget(self._linear, 0, 2)
        grid.addWidget(self._gamma, 0, 2)
        grid.addWidget(self._extras, 0, 3, 2, 1)
        grid.addWidget(label(_("Margin"), "muted"), 1, 0)
        grid.addWidget(self.margin, 1, 1)
        grid.addLayout(row(symbol("C"), self.c_slider, self.c_field, gap=gap // 2), 1, 2)
        grid.setColumnStretch(2, 1)
        self._extras.setFixedWidth(formula(RBF).sizeHint().width() + gap)

    def _connect(self) -> None:
        document = self._document
        self.margin.chosen.connect(lambda index: edits.set_margin(document, hard=index == 0))
        self.kernel.chosen.connect(lambda index: edits.set_kernel(document, [*_KERNELS][index]))
        for signal in (self.c_slider.moved, self.c_field.entered):
            signal.connect(lambda C: edits.set_margin(document, hard=False, C=C))
        for signal in (self.gamma_slider.moved, self.gamma_field.entered):
            signal.connect(lambda gamma: edits.tune(document, gamma=gamma))
        for signal in (self.degree_slider.moved, self.degree_field.entered):
            signal.connect(lambda degree: edits.tune(document, degree=degree))
        self.sigma_field.entered.connect(lambda sigma: edits.tune(document, gamma=0.5 / sigma**2))
        for signal in (self.coef0_slider.moved, self.coef0_field.entered):
            signal.connect(lambda coef0: edits.tune(document, coef0=coef0))
        for slider in (self.c_slider, self.gamma_slider, self.degree_slider, self.coef0_slider):
            slider.grabbed.connect(document.begin_gesture)
            slider.let_go.connect(document.end_gesture)

    def _refresh(self) -> None:
        model = self._document.scene.model
        if model is self._shown:
            return
        self._shown, kernel = model, model.kernel
        self.margin.show_choice(int(not model.hard))
        self.c_slider.show_value(model.C)
        self.c_slider.setEnabled(not model.hard)
        self.c_field.show_value(model.cap)
        self.c_field.setEnabled(not model.hard)

        index = [*_KERNELS].index(kernel.name)
        self.kernel.show_choice(index)
        self._extras.setCurrentIndex(index)
        self._linear.setVisible(isinstance(kernel, Linear))
        self._gamma.setVisible(not isinstance(kernel, Linear))
        if isinstance(kernel, Polynomial | RBF):
            self.gamma_slider.show_value(kernel.gamma)
            self.gamma_field.show_value(kernel.gamma, 4)
        self.sigma_field.show_value(model.rbf.sigma, 4)
        self.degree_field.show_value(model.polynomial.degree)
        self.coef0_field.show_value(model.polynomial.coef0, 3)
        self.degree_slider.show_value(model.polynomial.degree)
        self.coef0_slider.show_value(model.polynomial.coef0)


def _must_be_degree(value: float) -> str | None:
    problem = _("The degree must be a whole number from 1 to {limit}.").format(limit=MAX_DEGREE)
    return None if value in range(1, MAX_DEGREE + 1) else problem


def _must_not_be_negative(value: float) -> str | None:
    return None if value >= 0 else _("This must be 0 or more.")
