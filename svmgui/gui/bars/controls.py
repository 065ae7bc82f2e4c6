"""The bar under the canvas: the margin, the kernel and their numbers."""

from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from svmgui.core.kernels import MAX_DEGREE, RBF, Linear, Polynomial
from svmgui.gui import edits
from svmgui.gui.document import Document
from svmgui.gui.layouts import Item, framed, row
from svmgui.gui.number_inputs import LogSlider, NumberField, Slider, must_be_positive
from svmgui.gui.widgets import MathLabel, Switch, label
from svmgui.i18n import _
from svmgui.scene import Model
from svmgui.teaching.explanations import KERNEL_TITLES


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
        self.kernel = Switch(_("Kernel"), [_(title) for title in KERNEL_TITLES.values()])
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

        def group(*items: Item) -> QFrame:
            return framed(row(*items, gap=gap // 2))

        self._linear = MathLabel(document.preferences, "K(x, z) = x·z", muted=True)
        self._gamma = group(symbol("γ"), self.gamma_slider, self.gamma_field)
        self._gamma.setToolTip(_("Polynomial: (γ x·z + coef0)^degree.  RBF: exp(−γ‖x − z‖²)."))
        self._sigma = group(symbol("σ"), self.sigma_field)
        self._sigma.setToolTip(_("The width of the bell: γ = 1/(2σ²)"))
        self._degree = group(label(_("Degree"), "muted"), self.degree_slider, self.degree_field)
        self._coef0 = group(label("coef0", "muted"), self.coef0_slider, self.coef0_field)
        self.degree_slider.setVisible(not document.projector)
        self.coef0_slider.setVisible(not document.projector)
        cap = group(symbol("C"), self.c_slider, self.c_field)
        rows = (
            row(self.kernel, self._linear, self._gamma, self._sigma, self._degree, gap=gap),
            row(self.margin, cap, self._coef0, gap=gap),
        )
        grid = QGridLayout(self)
        grid.setContentsMargins(gap + 4, gap - 2, gap + 4, gap - 2)
        grid.setVerticalSpacing(gap // 2)
        for k, title in enumerate((_("Kernel"), _("Margin"))):
            if not document.projector:
                grid.addWidget(label(title, "muted"), k, 0)
            grid.addLayout(rows[k], k, 1)
        for k, widget in ((0, self._linear), (0, self._gamma), (1, cap)):
            rows[k].setStretchFactor(widget, 1)

    def _connect(self) -> None:
        document = self._document
        self.margin.chosen.connect(lambda index: edits.set_margin(document, hard=index == 0))
        self.kernel.chosen.connect(
            lambda index: edits.set_kernel(document, [*KERNEL_TITLES][index])
        )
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

        self.kernel.show_choice([*KERNEL_TITLES].index(kernel.name))
        settings: dict[str, list[QWidget]] = {
            Linear.name: [self._linear],
            Polynomial.name: [self._gamma, self._degree, self._coef0],
            RBF.name: [self._gamma, self._sigma],
        }
        for widget in (self._linear, self._gamma, self._sigma, self._degree, self._coef0):
            widget.setVisible(widget in settings[kernel.name])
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
