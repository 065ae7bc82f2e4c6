"""The field in which the user types a kernel of their own."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from svmgui.core.expression import FormulaError
from svmgui.core.formula_kernels import Formula, Sigmoid
from svmgui.core.kernels import Kernel
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import MathLabel, button, label, set_role
from svmgui.gui.widgets.layouts import column, row
from svmgui.i18n import _

_SIGMOID = "tanh(gamma*dot + coef0)"


class FormulaRow(QWidget):
    """A text that cannot be read stays in the field, with the reason under it."""

    def __init__(self, session: Session, which: int) -> None:
        super().__init__()
        self._session, self._which, self._shown = session, which, ""
        self.field = QLineEdit()
        self.field.setAccessibleName(_("Formula"))
        self.field.editingFinished.connect(self._finish)
        self.preset = button(_(Sigmoid.title), self._use_sigmoid)
        self.note = label(role="caption", wrap=True)
        title, gap = MathLabel(session.preferences, "K(𝐱, 𝐳) ="), session.theme.gap // 2
        self.setLayout(column(row(title, self.field, self.preset, gap=gap), self.note, gap=0))

    def show_kernel(self, kernel: Kernel) -> None:
        if (text := kernel.text if isinstance(kernel, Formula) else _SIGMOID) != self._shown:
            self._show(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._show(self._shown)
        if self.field.text() == self._shown:
            self.field.clearFocus()  # so that Ctrl+Z is the document's again

    def _show(self, text: str) -> None:
        self._shown = text
        self.field.setText(text)
        self._say(
            _("Use dot for x·z, dist for ‖x − z‖, x1, z1, x2, z2, gamma and coef0."), "caption"
        )

    def _say(self, text: str, role: str) -> None:
        self.note.setText(text)
        set_role(self.note, role)

    def _use_sigmoid(self) -> None:
        edits.set_kernel(self._session, Sigmoid.name, self._which)
        self._show(_SIGMOID)

    def _finish(self) -> None:
        if (text := self.field.text()) == self._shown:
            self._show(text)
            return
        try:
            Formula(text)
        except FormulaError as error:
            self._say(str(error), "warning")
        else:
            edits.change_model(
                self._session,
                self._which,
                lambda model: model.with_formula(text),
                _("Change Kernel"),
            )
