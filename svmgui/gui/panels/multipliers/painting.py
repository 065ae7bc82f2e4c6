"""How the table looks. Rows are painted whole, which is far quicker than cell by cell."""

import numpy as np
from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QHeaderView

from svmgui.gui.desktop.theme import Theme
from svmgui.gui.panels.multipliers.model import TableModel
from svmgui.gui.panels.multipliers.rows import BARRED, MULTIPLIERS, Field, Rows
from svmgui.gui.plotting.features import feature_title
from svmgui.gui.plotting.markers import class_marker
from svmgui.gui.plotting.text import Text, math_text, plain_text
from svmgui.teaching.formulas import is_unnamed

PADDING = 6
_OTHER_COLUMNS = 6.5  # widths of a field that the table needs beside the features' names
_LEFT_ALIGNED = (Field.CLASS, Field.POSITION)


def text_span(theme: Theme, field: Field, left: float, width: float) -> tuple[float, float]:
    """Where a cell's text may start and end, leaving room for a marker or a bar."""
    start, end = left + PADDING, left + width - PADDING
    if field == Field.CLASS:
        start += theme.icon + PADDING
    elif field in BARRED:
        end -= theme.bar_width + PADDING
    elif field == Field.POSITION:
        start += PADDING
    return start, end


def cell_text(theme: Theme, rows: Rows, i: int, field: Field, most: float = 1e6) -> Text:
    text = rows.texts(i)[field]
    bold = field in MULTIPLIERS and text not in ("0", "–")
    return plain_text(text, theme.text, bold=bold, most=most)


def left_of_alpha(rows: Rows, i: int) -> object:
    """All that decides how the start of a row looks."""
    return rows.texts(i)[: Field.ALPHA], rows.labels[i], _ink(rows, i)


def _ink(rows: Rows, i: int) -> str:
    """The name of the row's colour in the theme."""
    if rows.breaks_kkt(i):
        return "warning"
    return "ink" if rows.is_support[i] or not rows.solutions else "muted"


def paint_row(
    painter: QPainter,
    theme: Theme,
    rows: Rows,
    i: int,
    y: float,
    spans: dict[Field, tuple[float, float]],
) -> None:
    """`y` is the middle of the row, and `spans` gives each field's `text_span`."""
    shares, label = rows.bars[:, i].tolist(), int(rows.labels[i])
    colour = getattr(theme, _ink(rows, i))
    for field, (start, end) in spans.items():
        text = cell_text(theme, rows, i, field, end - start + PADDING)
        if field in _LEFT_ALIGNED:
            text.draw(painter, start, y, colour)
        else:
            text.draw(painter, end, y, colour, 1)
        if field == Field.CLASS:
            centre = np.array([[start - theme.icon / 2 - 3, y]])
            class_marker(theme, label, theme.marker - 1).draw_copies(painter, centre)
        elif field in BARRED and (share := shares[MULTIPLIERS[field]]):
            bar = QRectF(end + PADDING, y - 4, max(2, share * theme.bar_width), 8)
            painter.fillRect(bar, QColor(theme.classes[label]))


class Header(QHeaderView):
    def __init__(self, model: TableModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(1)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def title(self, field: Field) -> Text:
        theme = self._model.theme
        name = str(self._model.headerData(field, Qt.Orientation.Horizontal))
        if field in self._model.rows.features:
            frame = self._model.rows.frame
            spare = (self.width() - _OTHER_COLUMNS * theme.field_width) / 2
            most = max(spare, theme.field_width * (1 if frame.part else 2))
            if most <= theme.field_width and not is_unnamed(name):  # no room for its symbol too
                return plain_text(name, theme.text, most=most)
            return feature_title(frame.scene, self._model.rows.features[field], theme.text, most)
        if (column := self._model.rows.columns.get(field)) and column.symbol:
            return math_text(column.symbol, theme.math_text)
        return plain_text(name, theme.text)

    def sizeHint(self) -> QSize:
        return QSize(0, self._model.theme.row_height + PADDING)

    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:
        theme, field, y = self._model.theme, Field(logicalIndex), rect.center().y() + 1
        start, end = text_span(theme, field, rect.left(), rect.width())
        title, is_sorted = self.title(field), field == self._model.sort_field
        if field == Field.CLASS:
            start -= theme.icon
        x = start if field in _LEFT_ALIGNED else end - title.width
        title.draw(painter, x, y, theme.ink if is_sorted else theme.muted)
        if is_sorted:
            arrow = plain_text("↓" if self._model.descending else "↑", theme.small_text)
            after = field in (*_LEFT_ALIGNED, *BARRED)
            arrow.draw(painter, x + title.width + 3 if after else x - 2, y, theme.ink, 1 - after)
