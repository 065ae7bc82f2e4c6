"""The line under the table where a point is typed in."""

from PySide6.QtWidgets import QLineEdit, QWidget

from svmgui.gui import edits
from svmgui.gui.document import Document
from svmgui.gui.layouts import row
from svmgui.gui.number_inputs import read_number
from svmgui.gui.plotting.features import as_plain_text, is_named
from svmgui.gui.plotting.markers import class_icon
from svmgui.gui.widgets import button, caption, label
from svmgui.i18n import _
from svmgui.teaching.formulas import feature_symbols


class Entry(QWidget):
    """Enter moves on to the next field, and then adds the point, ready for another."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: object = None
        self.kind = button("", self._next_class)
        self.kind.setToolTip(_("The class of the new point. Click for the next."))
        self.fields = (QLineEdit(), QLineEdit())
        self.fields[0].returnPressed.connect(self.fields[1].setFocus)
        self.fields[1].returnPressed.connect(self._add)
        title, add = label(_("New point"), "muted"), button(_("Add"), self._add)
        self.setLayout(row(title, self.kind, *self.fields, add, gap=document.theme.gap // 2 + 1))
        document.tool_changed.connect(self.refresh)

    def refresh(self) -> None:
        document, scene = self._document, self._document.scene
        state = (scene.classes, scene.features, document.placing, document.theme)
        if state == self._shown:
            return
        self._shown = state
        self.kind.setIcon(class_icon(document.theme, document.placing))
        self.kind.setText(caption(scene.class_title(document.placing), 12))
        symbols = feature_symbols(scene.features)
        for k, (field, name) in enumerate(zip(self.fields, scene.features, strict=True)):
            field.setPlaceholderText(name if is_named(scene, k) else as_plain_text(symbols[k]))
            field.setAccessibleName(name)

    def _next_class(self) -> None:
        document = self._document
        document.set_placing((document.placing + 1) % len(document.scene.classes))

    def _add(self) -> None:
        document, point = self._document, []
        for field in self.fields:
            if (value := read_number(field, lambda _value: None)) is None:
                field.setFocus()
                field.selectAll()
                return
            point.append(value)
        edits.add_point(document, point, document.placing)
        edits.reveal(document, point)
        for field in self.fields:
            field.clear()
        self.fields[0].setFocus()
