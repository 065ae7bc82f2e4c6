"""The table of multipliers on paper: as many lines as fit, the largest α first."""

from itertools import accumulate

import numpy as np
from PySide6.QtCore import QLineF, QSize
from PySide6.QtGui import QColor, QPainter

from svmgui.gui.panels.multipliers.painting import PADDING, cell_text, paint_row, text_span
from svmgui.gui.panels.multipliers.rows import Field, Rows
from svmgui.gui.plotting.export import THEME
from svmgui.gui.plotting.markers import class_marker
from svmgui.gui.plotting.text import Text, math_text, plain_text
from svmgui.gui.state.session import Session
from svmgui.gui.storage.handout.pages import Picture
from svmgui.i18n import _

_WORDS = (Field.CLASS, Field.POSITION)  # which are aligned on the left


def table_picture(session: Session, room: QSize) -> Picture:
    """While the answer is hidden, the lines are in order of number."""
    rows, pitch = Rows(session.frame), THEME.row_height
    order = np.argsort(-rows.sort_key(Field.ALPHA), kind="stable")
    lines = order[: room.height() // pitch - 1].tolist()
    weighted = session.scene.dataset.is_weighted
    fields = [field for field in sorted(rows.columns) if weighted or field != Field.WEIGHT]
    widths = np.array([_width(rows, lines, field) for field in fields])
    scale = min(1.0, room.width() / widths.sum())
    widths += max(room.width() - widths.sum(), 0) / len(fields)
    spans = {
        field: text_span(THEME, field, end - width, width)
        for field, width, end in zip(fields, widths, accumulate(widths), strict=True)
    }
    but_class = dict(spans)
    but_class.pop(Field.CLASS, None)

    def paint(painter: QPainter) -> None:
        painter.scale(scale, scale)
        for field, (start, end) in spans.items():
            x, anchor = (start, 0) if field in _WORDS else (end, 1)
            _title(rows, field).draw(painter, x, pitch / 2, THEME.muted, anchor)
        for line, i in enumerate(lines, 1):
            painter.setPen(QColor(THEME.muted if line == 1 else THEME.well))
            painter.drawLine(QLineF(0, line * pitch, widths.sum(), line * pitch))
            paint_row(painter, THEME, rows, i, y := (line + 0.5) * pitch, but_class)
            if Field.CLASS in spans:  # whose marker the screen's table copies from a pixmap
                start = spans[Field.CLASS][0]
                marker = class_marker(THEME, int(rows.labels[i]), THEME.marker - 1)
                marker.draw(painter, start - THEME.icon / 2 - PADDING / 2, y)
                cell_text(THEME, rows, i, Field.CLASS).draw(painter, start, y, THEME.ink)

    caption = ""
    if len(lines) < len(order):
        caption = _("The table shows {count} of the {total:,} training points.")
    size = QSize(room.width(), round(scale * pitch * (len(lines) + 1)))
    return Picture(size, paint, caption.format(count=len(lines), total=len(order)))


def _title(rows: Rows, field: Field) -> Text:
    column = rows.columns[field]
    if column.symbol:
        return math_text(column.symbol, THEME.math_text)
    return plain_text(column.title, THEME.text)


def _width(rows: Rows, lines: list[int], field: Field) -> float:
    texts = (_title(rows, field), *(cell_text(THEME, rows, i, field) for i in lines))
    start, end = text_span(THEME, field, 0, 0)
    return max(text.width for text in texts) + start - end + PADDING
