"""Check my α: a field for each point's multiplier, and what the KKT conditions say of them."""

from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QScrollArea, QWidget

from svmgui.gui.dialogs.messages import tell
from svmgui.gui.plotting.markers import class_icon
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import MathLabel, button, label, set_role
from svmgui.gui.widgets.layouts import column, framed, row
from svmgui.i18n import _
from svmgui.models.one_vs_one import Pair
from svmgui.numerals import listed, significant
from svmgui.teaching import checking
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.presentation import Tool, kind_of

_MAX_COORDINATES = 4


def check_multipliers(window: QWidget, session: Session) -> bool:
    """Whether the user typed the right multipliers for the pair on show."""
    try:
        if reason := kind_of(session.scene.model.svm.name).unavailable_reason(Tool.CHECKING):
            raise NotApplicable(reason)
        context = session.context()
        context.require_few(checking.MAX_POINTS)
    except NotApplicable as reason:
        tell(window, str(reason))
        return False
    if session.frame.scene is not session.scene:
        tell(window, _("The solution is still being worked out. Try again in a moment."))
        return False
    return CheckDialog(window, session, context.pair).ask()


class CheckDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, pair: Pair) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Check my α"))
        theme, scene = session.theme, session.scene
        self._pair, self._ids, self.passed = pair, scene.dataset.ids[pair.rows], False
        self.fields = [QLineEdit(placeholderText="0") for _row in pair.rows]
        grid = QGridLayout()
        for k, (field, number, point) in enumerate(
            zip(self.fields, self._ids, pair.problem.X, strict=True)
        ):
            place = listed([significant(value) for value in point], _MAX_COORDINATES)
            field.setAccessibleName(_("α of point {i}").format(i=number))
            icon = class_icon(theme, int(scene.dataset.target[pair.rows[k]]))
            field.addAction(icon, QLineEdit.ActionPosition.LeadingPosition)
            grid.addWidget(
                MathLabel(session.preferences, f"x_{{{number}}} = ({place})", muted=True), k, 0
            )
            grid.addWidget(MathLabel(session.preferences, f"α_{{{number}}} ="), k, 1)
            grid.addWidget(field, k, 2)
        grid.setRowStretch(len(self.fields), 1)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setWidget(framed(grid))
        self._scroll.setFixedHeight(
            min(len(self.fields), 8) * (self.fields[0].sizeHint().height() + theme.gap)
            + 2 * theme.gap
        )
        self.verdict = label(
            _("Fractions such as 1/4 are fine, as is C for a soft margin. Empty means 0."),
            "muted",
            wrap=True,
        )
        self.verdict.setMinimumSize(28 * theme.text, 3 * theme.text)
        check = button(_("Check"), self._check)
        buttons = row(None, button(_("Close"), self.reject), check, gap=theme.gap)
        self.setLayout(
            column(self._scroll, self.verdict, buttons, gap=theme.gap, margin=theme.gap + 4)
        )
        check.setDefault(True)
        self.fields[0].setFocus()
        self.adjustSize()  # to lie over the tabs, since the student needs to see the canvas
        room = parent.geometry()
        self.move(
            room.right() - self.width() - 2 * theme.gap, room.center().y() - self.height() // 2
        )

    def ask(self) -> bool:
        """Whether the last multipliers checked were right."""
        self.exec()
        self.deleteLater()
        return self.passed

    def _check(self) -> None:
        mark = checking.mark(self._pair.problem, self._ids, [field.text() for field in self.fields])
        self.passed = mark.right
        self.verdict.setText(mark.message)
        set_role(self.verdict, "good" if mark.right else "warning")
        if mark.row is not None:
            self.fields[mark.row].setFocus()
            self._scroll.ensureWidgetVisible(self.fields[mark.row])
