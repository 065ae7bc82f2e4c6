"""The fields in which the lab's problem is typed."""

from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QWidget

from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import MathLabel, Paragraph, Switch, label
from svmgui.gui.widgets.layouts import Loan, column, framed, row
from svmgui.gui.widgets.number_inputs import NumberField, Slider, must_be_within
from svmgui.i18n import _
from svmgui.teaching.lagrange.problem import C_RANGE


class ProblemForm(QFrame):
    """f above g above c. Where the map needs the height, f and g share a row and c is lent."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "card")
        preferences, theme = session.preferences, session.theme
        self.fields = {"f": QLineEdit(), "g": QLineEdit()}
        for name, field in self.fields.items():
            field.setAccessibleName(name)
        self.relation = Switch(_("Constraint"), ["g = c", "g ≥ c"])
        self.c_slider = Slider("c", -C_RANGE, C_RANGE, 50)
        self.c_field = NumberField("c", theme.field_width, must_be_within(-C_RANGE, C_RANGE))
        self.message = Paragraph("warning", 1)
        self._lagrangian = MathLabel(preferences, "L = f − λ(g − c)", muted=True)
        self._objective: list[QWidget] = [
            label(_("Minimise"), "muted"),
            MathLabel(preferences, "f(x, y) ="),
            self.fields["f"],
        ]
        self._constraint: list[QWidget] = [
            label(_("subject to"), "muted"),
            MathLabel(preferences, "g(x, y) ="),
            self.fields["g"],
            self.relation,
        ]
        self._gap, self._grid = theme.gap, QGridLayout()
        self._grid.setVerticalSpacing(theme.gap // 2)
        c_controls = MathLabel(preferences, "c"), self.c_slider, self.c_field
        c = framed(row(*c_controls, self._lagrangian, gap=theme.gap // 2))
        self._rows = column(self._grid, c, self.message, gap=theme.gap // 2)
        self.setLayout(self._rows)
        self.c_loan = Loan(c, self._rows)
        for k, widget in enumerate(self._objective):
            self._grid.addWidget(widget, 0, k, 1, 2 if widget is self.fields["f"] else 1)
        self._grid.setColumnStretch(2, 1)
        self.set_flat(False)

    def set_flat(self, flat: bool) -> None:
        line, first = (0, 4) if flat else (1, 0)
        for k, widget in enumerate(self._constraint):
            self._grid.removeWidget(widget)
            self._grid.addWidget(widget, line, first + k)
        self._grid.setColumnStretch(6, int(flat))
        self._lagrangian.setVisible(not flat)
        across, down = self._gap + 4, self._gap // 4 if flat else self._gap - 2
        self._rows.setContentsMargins(across, down, across, down)

    def complain(self, text: str) -> None:
        self.message.setText(text)
        self.message.setVisible(bool(text))
