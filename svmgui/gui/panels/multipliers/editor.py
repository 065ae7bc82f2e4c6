"""The field in which a cell of the table is typed."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from svmgui.gui.panels.multipliers.model import Index, TableModel
from svmgui.gui.panels.multipliers.rows import Field
from svmgui.gui.widgets.number_inputs import read_number

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Editor(QStyledItemDelegate):
    """Types a coordinate, a target or a weight. It remembers the point, as rows may come and go."""

    def __init__(self, lines: TableModel) -> None:
        super().__init__(lines)
        self._lines = lines

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, alignment=Qt.AlignmentFlag.AlignRight)
        editor.setProperty("point", self._lines.id_at(index.row()))
        editor.setMinimumWidth(editor.fontMetrics().horizontalAdvance("0" * 9))
        return editor

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Enter takes the text at once. Qt would put that off until the field may have gone."""
        is_enter = isinstance(event, QKeyEvent) and event.key() in _ENTER
        if not (is_enter and event.type() == QEvent.Type.KeyPress):
            return super().eventFilter(editor, event)
        self.commitData.emit(editor)
        self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.SubmitModelCache)
        return True

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        if (value := read_number(editor, lambda _value: None)) is not None:
            self._lines.set_value(editor.property("point"), Field(index.column()), value)
