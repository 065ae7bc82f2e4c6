"""The field in which a cell of the table is typed."""

from PySide6.QtCore import QAbstractItemModel, Qt
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from svmgui.gui.panels.multipliers.model import Index, TableModel
from svmgui.gui.panels.multipliers.rows import Field
from svmgui.gui.widgets.number_inputs import read_number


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

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        if (value := read_number(editor, lambda _value: None)) is not None:
            self._lines.set_value(editor.property("point"), Field(index.column()), value)
