"""The table as Qt's model: sorted with NumPy, and edited through the document."""

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from svmgui import numerals
from svmgui.core.arrays import Indices
from svmgui.gui import edits
from svmgui.gui.document import Document
from svmgui.gui.frame import Frame
from svmgui.gui.panels.multipliers.rows import COORDINATES, Field, Rows
from svmgui.gui.widgets import tooltip
from svmgui.i18n import _

Index = QModelIndex | QPersistentModelIndex
# Looking these up on Qt for every cell is slow.
_DISPLAY, _EDIT = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.EditRole.value
_TOOLTIP = Qt.ItemDataRole.ToolTipRole.value
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable


class Model(QAbstractTableModel):
    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.rows = Rows(Frame(document.scene))
        self.order: Indices = np.arange(len(self.rows.ids))
        """For each line of the table, its index in `rows`."""
        self.sort_field, self.descending = Field.ALPHA, True

    def show_frame(self, frame: Frame, *, hold_still: bool) -> None:
        rows = self.rows if frame is self.rows.frame else Rows(frame)
        order = self.order
        if not (hold_still and np.array_equal(rows.ids, self.rows.ids)):
            key = rows.sort_key(self.sort_field)
            order = np.argsort(-key if self.descending else key, kind="stable")
        # Not a reset, which would lose the scroll position and close an open editor.
        old, new, root = len(self.order), len(order), QModelIndex()
        if new > old:
            self.beginInsertRows(root, old, new - 1)
        elif new < old:
            self.beginRemoveRows(root, new, old - 1)
        self.rows, self.order = rows, order
        if new > old:
            self.endInsertRows()
        elif new < old:
            self.endRemoveRows()

    def id_at(self, line: int) -> int:
        return int(self.rows.ids[self.order[line]])

    def lines_of(self, ids: frozenset[int]) -> Indices:
        return np.flatnonzero(np.isin(self.rows.ids[self.order], list(ids)))

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(Field)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if index.column() in COORDINATES else _READ_ONLY

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        if role not in (_DISPLAY, _TOOLTIP) or orientation != Qt.Orientation.Horizontal:
            return None
        title = (
            *(_("Number"), _("Class"), *self.rows.frame.scene.features),
            *(_("Multiplier α"), _("y·f(x), which is 1 on the margin"), _("Slack ξ")),
            _("Predicted") if self.rows.frame.voting else _("Position"),
        )[section]
        return title if role == _DISPLAY else tooltip(title)

    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if role not in (_DISPLAY, _EDIT, _TOOLTIP):
            return None
        i, field, scene = self.order[index.row()], index.column(), self.rows.frame.scene
        text = self.rows.texts(i)[field]
        if role == _DISPLAY:
            return text
        if field in COORDINATES:
            text = numerals.shortest(scene.X[self.rows.scene_rows[i], field - Field.X1])
        elif field == Field.CLASS:
            text = scene.class_title(self.rows.labels[i])
        elif field == Field.ALPHA and self.rows.frame.solution:
            text = numerals.significant(self.rows.frame.solution.alpha[i], 10)
        return tooltip(text) if role == _TOOLTIP else text

    def set_coordinate(self, point: int, axis: int, value: float) -> None:
        scene = self._document.scene
        rows = scene.rows_of([point])
        moved = scene.X[rows]
        moved[:, axis] = value
        edits.attempt(self._document, lambda scene: scene.moved(rows, moved), _("Move"))
        edits.reveal(self._document, moved)
