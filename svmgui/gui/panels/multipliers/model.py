"""The table as Qt's model: sorted with NumPy, and edited through the session."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from svmgui import numerals
from svmgui.core.arrays import Indices
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.panels.multipliers.rows import EDITABLE, MULTIPLIERS, Field, Rows
from svmgui.gui.state import edits
from svmgui.gui.state.frame import Frame
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import tooltip

Index = QModelIndex | QPersistentModelIndex
# Looking these up on Qt for every cell is slow.
_DISPLAY, _EDIT = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.EditRole.value
_TOOLTIP = Qt.ItemDataRole.ToolTipRole.value
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_TYPED = _READ_ONLY | Qt.ItemFlag.ItemIsEditable


class TableModel(QAbstractTableModel):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.rows = Rows(Frame(session.scene))
        self.order: Indices = np.arange(len(self.rows.ids))
        """For each line of the table, its index in `rows`."""
        self.sort_field, self.descending = Field.ALPHA, True

    def show_frame(self, frame: Frame, first: int, *, hold_still: bool) -> None:
        same = frame is self.rows.frame and first == self.rows.first
        rows = self.rows if same else Rows(frame, first)
        order = self.order
        if self.sort_field not in rows.columns and Field.ALPHA in rows.columns:
            self.sort_field, self.descending = Field.ALPHA, True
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

    @property
    def theme(self) -> Theme:
        """The bars of α give up half their width to a column of caps, or of α*."""
        theme, columns = self._session.theme, self.rows.columns
        narrow = Field.CAP in columns or Field.ALPHA_STAR in columns
        return _with_short_bars(theme) if narrow else theme

    def id_at(self, line: int) -> int:
        return int(self.rows.ids[self.order[line]])

    def lines_of(self, ids: frozenset[int]) -> Indices:
        return np.flatnonzero(np.isin(self.rows.ids[self.order], list(ids)))

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(Field)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _TYPED if index.column() in EDITABLE else _READ_ONLY

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        if role not in (_DISPLAY, _TOOLTIP) or orientation != Qt.Orientation.Horizontal:
            return None
        column = self.rows.columns.get(Field(section))
        title = column.title if column else ""
        return title if role == _DISPLAY else tooltip(title)

    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if role not in (_DISPLAY, _EDIT, _TOOLTIP):
            return None
        i, field, scene = self.order[index.row()], Field(index.column()), self.rows.frame.scene
        text = self.rows.texts(i)[field]
        if role == _DISPLAY:
            return text
        values = self.rows.values(field)
        if values is not None and field in EDITABLE:
            text = numerals.shortest(values[i])
        elif values is not None and field in MULTIPLIERS:
            text = numerals.significant(values[i], 10)
        elif field == Field.CLASS:
            text = scene.dataset.class_title(self.rows.labels[i])
        return tooltip(text) if role == _TOOLTIP else text

    def set_value(self, point: int, field: Field, value: float) -> None:
        """A coordinate, the target or the weight of the point with this id."""
        dataset = self._session.scene.dataset
        rows = dataset.rows_of([point])
        if field == Field.WEIGHT:
            edits.reweight(self._session, rows, value)
            return
        if dataset.features != self.rows.frame.scene.dataset.features:  # the table is behind
            return
        moved = dataset.coordinates[rows]
        moved[:, -1 if field == Field.TARGET else self.rows.features[field]] = value
        edits.move(self._session, rows, moved)
        edits.reveal(self._session, moved)


@lru_cache(maxsize=2)
def _with_short_bars(theme: Theme) -> Theme:
    return replace(theme, bar_width=theme.bar_width // 2)
