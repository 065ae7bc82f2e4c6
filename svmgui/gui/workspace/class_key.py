"""Names the classes where the toolbar cannot."""

import math

from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from svmgui.gui.canvas.widget import Canvas
from svmgui.gui.plotting.legend import Entry, in_rows, legend_width
from svmgui.gui.plotting.markers import class_marker
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import tooltip
from svmgui.teaching.projection import has_classes

_MAX_ROWS = 4
_SHORT = 12  # heights of the text: a key this wide has room in the canvas's own legend


class ClassKey(QWidget):
    """Rows of markers and names above the plot. A few short names join its legend instead."""

    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__()
        self._session, self._canvas = session, canvas
        self._is_wanted = False
        self._shown: object = None
        self.rows: list[list[Entry]] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()
        for signal in (session.document.scene_changed, session.preferences.changed):
            signal.connect(self._refresh)

    def set_wanted(self, wanted: bool) -> None:
        self._is_wanted = wanted
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._session.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for line, entries in enumerate(self.rows):
                x, y = float(theme.gap), self._line_height * (line + 0.6)
                for entry in entries:
                    if entry.marker:
                        entry.marker.draw(painter, x + entry.marker.radius, y)
                    entry.text.draw(painter, x + entry.width, y, theme.ink, 1)
                    x += entry.width + 2 * theme.gap

    @property
    def _line_height(self) -> int:
        return round(1.4 * self._session.theme.small_text)

    def _refresh(self) -> None:
        scene, theme = self._session.scene, self._session.theme
        is_wanted = self._is_wanted and has_classes(scene)
        width = (self if self.isVisible() else self._canvas).width()
        state = is_wanted and (scene.dataset.classes, theme, width)
        if state == self._shown:
            return
        self._shown = state
        is_short = not is_wanted or legend_width(theme, self._entries()) <= _SHORT * theme.text
        self._canvas.names_classes = is_wanted and is_short
        self._canvas.redraw()
        if not is_short:
            self.rows = self._wrapped(width - 2 * theme.gap)
            self.setFixedHeight(round(self._line_height * (len(self.rows) + 0.2)))
            titles = map(scene.dataset.class_title, scene.dataset.class_order)
            self.setToolTip(tooltip("\n".join(titles)))
            self.update()
        self.setVisible(not is_short)

    def _wrapped(self, width: float) -> list[list[Entry]]:
        """Names are cut short only if they would take too many rows."""
        theme, entries = self._session.theme, self._entries()
        for columns in range(1, math.ceil(len(entries) / _MAX_ROWS) + 1):
            cell = (width - 2 * theme.gap * (columns - 1)) / columns
            around = entries[0].width - entries[0].text.width
            rows = in_rows(theme, self._entries(cell - around - 1), width)
            if len(rows) <= _MAX_ROWS:
                break
        return rows

    def _entries(self, most: float = math.inf) -> list[Entry]:
        dataset, theme = self._session.scene.dataset, self._session.theme
        return [
            Entry(
                class_marker(theme, label, theme.marker - 1),
                plain_text(dataset.class_title(label), theme.small_text, most=most),
            )
            for label in dataset.class_order
        ]
