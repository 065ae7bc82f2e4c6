"""The bar under the canvas. Its controls are made from the parameters that the model declares."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QFrame, QSizePolicy, QWidget

from svmgui.core.formula_kernels import Formula
from svmgui.core.kernels import KERNELS, Kernel
from svmgui.core.parameters import Parametrised
from svmgui.gui.plotting.text import markup_as_plain
from svmgui.gui.state import edits
from svmgui.gui.state.comparing import is_comparing
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import MathLabel, Switch, label, set_role, tooltip
from svmgui.gui.widgets.chooser import Chooser
from svmgui.gui.widgets.layouts import column, is_wide, row, show_only
from svmgui.gui.workspace.formula_row import FormulaRow
from svmgui.gui.workspace.parameter_controls import Control, controls_for
from svmgui.i18n import _
from svmgui.models.model import SVMS, Model
from svmgui.teaching.advice import has_uneven_spreads
from svmgui.teaching.comparison import LETTERS
from svmgui.teaching.formulas import general_formula

_KERNELS: tuple[type[Kernel], ...] = (*KERNELS.values(), Formula)
"""Each has a button. Sigmoid is a preset of the last."""
_LESSON_COLUMN = 0.8  # of the usual width of the tabs, what one row must leave for them


class Controls(QFrame):
    """A row for the kernel and one for the SVM, so that the canvas above does not jump.

    A kernel's chief parameter stands beside it, and any others share the second row. Only a typed
    kernel adds a third. In a lesson the plot comes first, and one row holds all if it can.
    """

    def __init__(self, session: Session, which: int = 0) -> None:
        super().__init__()
        self._session, self._which = session, which
        self._shown: object = None
        self._is_cramped = False
        self._controls: dict[type, list[Control]] = {}
        """For each kind of SVM or kernel that has been on show."""
        self._typed: FormulaRow | None = None
        self.setProperty("role", "card")
        gap = session.theme.gap

        self.kernel = Switch(_("Kernel"), [_(kind.title) for kind in _KERNELS])
        self.kernel.chosen.connect(lambda k: edits.set_kernel(session, _KERNELS[k].name, which))
        for button, kind in zip(self.kernel.buttons, KERNELS.values(), strict=False):
            button.setToolTip(tooltip(f"K(x, z) = {markup_as_plain(general_formula(kind()))}"))
        self.kernels = Chooser(_("Kernel"))
        """In a talk, a lesson or a small window, this list stands in for the row of buttons."""
        self.kernels.activated.connect(self.kernel.chosen)
        self.svm = Chooser(_("Model"))
        self.svm.activated.connect(self._choose_svm)
        self.margin = Switch(_("Margin"), [_("Hard"), _("Soft")])
        self.margin.chosen.connect(lambda k: edits.tune(session, which, hard=k == 0))
        self._formula = MathLabel(session.preferences, muted=True)
        self._title, self._letter = label(_("Kernel"), "muted"), label(LETTERS[which], "strong")
        self.standardise = QCheckBox(_("Standardise"))
        self.standardise.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.standardise.setToolTip(_("The model sees each feature with mean 0 and variance 1."))
        self.standardise.clicked.connect(self._standardise)

        kernels = self._letter, self._title, self.kernel, self.kernels, self._formula
        self._first, self._second = row(*kernels, gap=gap), row(self.margin, gap=gap)
        self._further = row(gap=gap)
        """The kernel's parameters after its first."""
        self._second.addLayout(self._further)
        self._place_model(is_brief=False)
        self._rows = column(self._first, self._second, gap=gap // 2)
        self.setLayout(self._rows)
        self.margin.ensurePolished()
        self._second.addStrut(self.margin.sizeHint().height())  # for the models that hide it

        session.document.scene_changed.connect(self._refresh)
        session.document.source_changed.connect(self._offer_standardising)
        self._offer_standardising()
        self._refresh()

    @property
    def typed(self) -> FormulaRow:
        if not self._typed:
            self._typed = FormulaRow(self._session, self._which)
            self._rows.insertWidget(1, self._typed)
            self._typed.hide()
        return self._typed

    def set_cramped(self, is_cramped: bool) -> None:
        """Whether the window is too narrow for the row of kernels and for every slider."""
        self._is_cramped = is_cramped
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def _flow(self) -> None:
        gap, in_lesson = self._session.theme.gap, self._session.document.in_lesson
        policy = QSizePolicy.Policy
        for chooser in (self.svm, self.kernels):  # in a lesson, sliders give way before names
            chooser.setSizePolicy(policy.Fixed if in_lesson else policy.Maximum, policy.Fixed)
        spared = self._spared_for_one_row() if in_lesson else None
        self._formula.setVisible(bool(self._formula.markup) and self._formula not in (spared or ()))
        self.svm.setVisible(self.svm not in (spared or ()))
        one_row, flow = spared is not None, QBoxLayout.Direction
        self._rows.setDirection(flow.LeftToRight if one_row else flow.TopToBottom)
        self._rows.setSpacing(gap if one_row else gap // 2)
        across, down = (0, 0) if in_lesson else (gap + 4, gap - 2)
        self._rows.setContentsMargins(across, down, across, down)
        set_role(self, "" if in_lesson else "card")
        self._first.setStretchFactor(self._formula, int(not one_row))
        for each in (self._first, self._second):  # only sliders need spare room
            has_slider = each.expandingDirections() & Qt.Orientation.Horizontal
            self._rows.setStretchFactor(each, each.sizeHint().width() if has_slider else 0)

    def _spared_for_one_row(self) -> list[QWidget] | None:
        """What must be left out for one row to hold the rest, or None if two rows are better."""
        if self._typed and not self._typed.isHidden():
            return None
        theme, window = self._session.theme, self.window()
        rows = self._first, self._second, self._further
        items = (each.itemAt(k) for each in rows for k in range(each.count()))
        parts = [part for item in items if item and (part := item.widget())]
        optional: list[QWidget] = [self._formula, self.svm]
        usual = window.width() - _LESSON_COLUMN * theme.panel_width
        most = window.width() - theme.least_panel_width - 2 * theme.gap
        trials = [(optional[:k], usual, False) for k in (0, 1)]
        if is_wide(window):
            trials += [(optional[:k], most, True) for k in (1, 2)]
        for spared, room, is_tight in trials:
            kept = (part for part in parts if part in optional or not part.isHidden())
            widths = (_width_of(part, is_tight=is_tight) for part in kept if part not in spared)
            if sum(width + theme.gap for width in widths) <= room:
                return spared
        return None

    def _offer_standardising(self) -> None:
        """Points that were drawn by hand in the plane seldom need it."""
        scene, imported = self._session.scene, self._session.document.source.layout is not None
        many = len(scene.dataset.columns) > 2
        helps = imported or many or bool(scene.model.scaling) or has_uneven_spreads(scene.dataset)
        self.standardise.setVisible(helps and not self._which)
        self._flow()

    def _standardise(self, on: bool) -> None:
        edits.standardise(self._session, on)
        self.standardise.setChecked(bool(self._session.scene.model.scaling))

    def _choose_svm(self, index: int) -> None:
        edits.set_svm(self._session, [*SVMS][index], self._which)

    def _refresh(self) -> None:
        scene = self._session.scene
        is_brief = self._session.projector or self._session.document.in_lesson or self._is_cramped
        state = scene.models, is_brief, self._session.document.in_lesson
        if state == self._shown or self._which >= len(scene.models):
            return
        self._shown, model = state, scene.models[self._which]
        self._place_model(is_brief=is_brief)
        self._letter.setVisible(is_comparing(scene))
        self._title.setVisible(not (is_comparing(scene) or is_brief))
        show_only({self.kernel: not is_brief, self.kernels: is_brief})
        self.svm.show_items(
            [_(kind.title) for kind in SVMS.values()], [*SVMS].index(model.svm.name)
        )
        is_typed = model.kernel.name not in KERNELS
        chosen = _KERNELS.index(Formula if is_typed else type(model.kernel))
        self.kernel.show_choice(chosen)
        self.kernels.show_items([_(kind.title) for kind in _KERNELS], chosen)
        if is_typed or self._typed:
            self.typed.setVisible(is_typed)
        if is_typed:
            self.typed.show_kernel(model.kernel)
        self.standardise.setChecked(bool(model.scaling))
        if model.scaling and not self._which:
            self.standardise.show()
        self.margin.show_choice(0 if model.svm.hard else 1)
        self._show_parameters(model, is_brief=is_brief)
        self._flow()

    def _place_model(self, *, is_brief: bool) -> None:
        """The list of kernels leaves room in the first row, which their buttons would fill."""
        for each in (self._first, self._second):
            each.removeWidget(self.svm)
            each.removeWidget(self.standardise)
        target = self._first if is_brief else self._second
        target.insertWidget(1 if is_brief else 0, self.svm)
        target.addWidget(self.standardise)

    def _show_parameters(self, model: Model, *, is_brief: bool) -> None:
        unused = model.kernel.unused if isinstance(model.kernel, Formula) else set()
        own = [*self._controls_of(type(model.svm)), *self._controls_of(type(model.kernel))]
        in_use = [control for control in own if control.name not in unused]
        in_lesson = self._session.document.in_lesson
        if in_lesson:
            in_use = [control for control in in_use if not control.is_alternative]
        is_plain = "gamma" in unused or not model.kernel.parameters()
        formula = "" if unused else f"K(𝐱, 𝐳) = {general_formula(model.kernel)}"
        self._formula.set_markup(formula if is_plain else "", muted=True)
        wanted: dict[QWidget, bool] = {
            control: control in in_use for each in self._controls.values() for control in each
        }
        for control in in_use:
            control.set_brief(is_brief)
        if not is_plain:
            wanted[self._formula] = False
        show_only(wanted | {self.margin: "hard" in vars(model.svm)})
        for control in in_use:
            control.show_value(model.values[control.name])
            if control.name == "C":
                control.setEnabled(not model.svm.hard)
                control.field.show_value(model.svm.cap)

    def _controls_of(self, owner: type[Parametrised]) -> list[Control]:
        if owner not in self._controls:
            self._controls[owner] = controls_for(self._session, self._which, owner.parameters())
            for k, control in enumerate(self._controls[owner]):
                if not issubclass(owner, Kernel):
                    self._second.insertWidget(self._second.indexOf(self._further), control, 1)
                elif k:
                    self._further.addWidget(control)
                else:
                    self._first.insertWidget(self._first.indexOf(self._formula), control, 1)
        return self._controls[owner]


def _width_of(part: QWidget, *, is_tight: bool) -> int:
    """Only sliders can be tight."""
    can_shrink = is_tight and isinstance(part, Control)
    return (part.minimumSizeHint() if can_shrink else part.sizeHint()).width()
