"""The bar under the canvas. Its controls are made from the parameters that the model declares."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from svmgui.core.formula_kernels import ALL_KERNELS, Formula
from svmgui.core.kernels import KERNELS, Kernel
from svmgui.gui.plotting.text import markup_as_plain
from svmgui.gui.state import edits
from svmgui.gui.state.comparing import is_comparing
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import MathLabel, Switch, label, tooltip
from svmgui.gui.widgets.chooser import Chooser
from svmgui.gui.widgets.layouts import column, row
from svmgui.gui.workspace.formula_row import FormulaRow
from svmgui.gui.workspace.parameter_controls import Control, controls_for
from svmgui.i18n import _
from svmgui.models.model import SVMS, Model
from svmgui.teaching.advice import has_uneven_spreads
from svmgui.teaching.comparison import LETTERS
from svmgui.teaching.formulas import general_formula

_KERNELS: tuple[type[Kernel], ...] = (*KERNELS.values(), Formula)
"""Each has a button. Sigmoid is a preset of the last."""


class Controls(QFrame):
    """A row for the kernel and one for the SVM, so that the canvas above does not jump.

    A kernel's chief parameter stands beside it, and any others share the second row. Only a typed
    kernel adds a third.
    """

    def __init__(self, session: Session, which: int = 0) -> None:
        super().__init__()
        self._session, self._which = session, which
        self._shown: tuple[Model, ...] = ()
        self.setProperty("role", "card")
        gap = session.theme.gap

        self.kernel = Switch(_("Kernel"), [_(kind.title) for kind in _KERNELS])
        self.kernel.chosen.connect(lambda k: edits.set_kernel(session, _KERNELS[k].name, which))
        for button, kind in zip(self.kernel.buttons, KERNELS.values(), strict=False):
            button.setToolTip(tooltip(f"K(x, z) = {markup_as_plain(general_formula(kind()))}"))
        self.svm = Chooser(_("Model"))
        self.svm.activated.connect(self._choose_svm)
        self.margin = Switch(_("Margin"), [_("Hard"), _("Soft")])
        self.margin.chosen.connect(lambda k: edits.tune(session, which, hard=k == 0))
        self.typed = FormulaRow(session, which)
        self._formula = MathLabel(session.preferences, muted=True)
        self._title, self._letter = label(_("Kernel"), "muted"), label(LETTERS[which], "strong")
        self.kernels = Chooser(_("Kernel"))
        """In a talk's large type, this list takes the place of the row of buttons."""
        self.kernels.activated.connect(self.kernel.chosen)
        rows = row(self._letter, self._title, gap=gap), row(self.margin, gap=gap)
        rows[0 if session.projector else 1].insertWidget(1 if session.projector else 0, self.svm)
        for widget in (self.kernel, self.kernels, self._formula):
            rows[0].addWidget(widget)
        (self.kernel if session.projector else self.kernels).hide()
        rows[0].setStretchFactor(self._formula, 1)
        self.margin.ensurePolished()
        rows[1].addStrut(self.margin.sizeHint().height())  # for the models that hide it

        self._controls: list[tuple[type, Control]] = []
        """Each with the kind of SVM or kernel that it belongs to."""
        for owner in (*SVMS.values(), *ALL_KERNELS.values()):
            for k, control in enumerate(controls_for(session, which, owner.parameters())):
                is_second = k or owner in SVMS.values()
                stretches = not k or owner in SVMS.values()
                rows[1 if is_second else 0].addWidget(control, int(stretches))
                self._controls.append((owner, control))
        self.standardise = QCheckBox(_("Standardise"))
        self.standardise.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.standardise.setToolTip(_("The model sees each feature with mean 0 and variance 1."))
        self.standardise.clicked.connect(self._standardise)
        rows[1].addWidget(self.standardise)

        layout = column(rows[0], self.typed, rows[1], gap=gap // 2)
        layout.setContentsMargins(gap + 4, gap - 2, gap + 4, gap - 2)
        self.setLayout(layout)
        session.document.scene_changed.connect(self._refresh)
        session.document.source_changed.connect(self._offer_standardising)
        self._offer_standardising()
        self._refresh()

    def _offer_standardising(self) -> None:
        """Points that were drawn by hand in the plane seldom need it."""
        scene, imported = self._session.scene, self._session.document.source.layout is not None
        many = len(scene.dataset.columns) > 2
        helps = imported or many or bool(scene.model.scaling) or has_uneven_spreads(scene.dataset)
        self.standardise.setVisible(helps and not self._which)

    def _standardise(self, on: bool) -> None:
        edits.standardise(self._session, on)
        self.standardise.setChecked(bool(self._session.scene.model.scaling))

    def _choose_svm(self, index: int) -> None:
        edits.set_svm(self._session, [*SVMS][index], self._which)

    def _refresh(self) -> None:
        scene = self._session.scene
        if scene.models == self._shown or self._which >= len(scene.models):
            return
        self._shown, model = scene.models, scene.models[self._which]
        self._letter.setVisible(is_comparing(scene))
        self._title.setVisible(not (is_comparing(scene) or self._session.projector))
        self.svm.show_items(
            [_(kind.title) for kind in SVMS.values()], [*SVMS].index(model.svm.name)
        )
        is_typed = model.kernel.name not in KERNELS
        chosen = _KERNELS.index(Formula if is_typed else type(model.kernel))
        self.kernel.show_choice(chosen)
        self.kernels.show_items([_(kind.title) for kind in _KERNELS], chosen)
        self.typed.setVisible(is_typed)
        if is_typed:
            self.typed.show_kernel(model.kernel)
        self.standardise.setChecked(bool(model.scaling))
        if model.scaling and not self._which:
            self.standardise.show()
        self.margin.show_choice(0 if model.svm.hard else 1)
        self._show_parameters(model)

    def _show_parameters(self, model: Model) -> None:
        owners = type(model.svm), type(model.kernel)
        unused = model.kernel.unused if isinstance(model.kernel, Formula) else set()
        in_use = [c for owner, c in self._controls if owner in owners and c.name not in unused]
        is_plain = "gamma" in unused or not model.kernel.parameters()
        formula = "" if unused else f"K(x, z) = {general_formula(model.kernel)}"
        self._formula.set_markup(formula if is_plain else "", muted=True)
        wanted: dict[QWidget, bool] = {c: c in in_use for _owner, c in self._controls}
        wanted |= {self._formula: is_plain, self.margin: "hard" in vars(model.svm)}
        # Hide before showing, or the window would grow to hold both for a moment.
        for widget in sorted(wanted, key=wanted.__getitem__):
            widget.setVisible(wanted[widget])
        for control in in_use:
            control.show_value(model.values[control.name])
            if control.name == "C":
                control.setEnabled(not model.svm.hard)
                control.field.show_value(model.svm.cap)
