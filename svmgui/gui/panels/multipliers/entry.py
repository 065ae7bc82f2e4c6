"""The line under the table where a point is typed in."""

from PySide6.QtWidgets import QLineEdit, QWidget

from svmgui.gui.plotting.markers import class_icon
from svmgui.gui.plotting.text import markup_as_plain
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import button, caption, label
from svmgui.gui.widgets.layouts import row
from svmgui.gui.widgets.number_inputs import read_number
from svmgui.i18n import _
from svmgui.teaching.formulas import feature_symbols, is_unnamed


class Entry(QWidget):
    """Enter moves on to the next field, and then adds the point, ready for another."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self.kind = button("", self._next_class)
        self.kind.setToolTip(_("The class of the new point. Click for the next."))
        self.fields = (QLineEdit(), QLineEdit())
        self.fields[0].returnPressed.connect(self.fields[1].setFocus)
        self.fields[1].returnPressed.connect(self._add)
        title, add = label(_("New point"), "muted"), button(_("Add"), self._add)
        self.setLayout(row(title, self.kind, *self.fields, add, gap=session.theme.gap // 2 + 1))
        session.view.tool_changed.connect(self.refresh)

    def refresh(self) -> None:
        session, scene = self._session, self._session.scene
        state = (scene.dataset.classes, scene.dataset.features, session.view.placing, session.theme)
        if state == self._shown:
            return
        self._shown = state
        self.kind.setIcon(class_icon(session.theme, session.view.placing))
        self.kind.setText(caption(scene.dataset.class_title(session.view.placing), 12))
        symbols = feature_symbols(scene.dataset.features)
        for k, (field, name) in enumerate(zip(self.fields, scene.dataset.features, strict=True)):
            field.setPlaceholderText(markup_as_plain(symbols[k]) if is_unnamed(name) else name)
            field.setAccessibleName(name)

    def _next_class(self) -> None:
        session = self._session
        session.view.set_placing((session.view.placing + 1) % len(session.scene.dataset.classes))

    def _add(self) -> None:
        session, point = self._session, []
        for field in self.fields:
            if (value := read_number(field, lambda _value: None)) is None:
                field.setFocus()
                field.selectAll()
                return
            point.append(value)
        edits.add_point(session, point, session.view.placing)
        edits.reveal(session, point)
        for field in self.fields:
            field.clear()
        self.fields[0].setFocus()
