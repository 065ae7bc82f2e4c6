"""The confusion matrix: of the test points if there are any, else of the training points."""

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from svmgui.core.arrays import Indices
from svmgui.gui.document import Document
from svmgui.gui.plotting.markers import class_marker
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.theme import faded
from svmgui.i18n import _


class Confusion(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.counts: Indices | None = None
        self._labels: tuple[int, ...] = ()
        self.setAccessibleName(_("Confusion matrix"))

    def refresh(self) -> None:
        frame = self._document.frame
        self._labels, self.counts = frame.scene.class_order, None
        if frame.classifier and frame.classifier.status == "optimal":
            counts = frame.classifier.confusion(test=bool(frame.scene.is_test.any()))
            self.counts = counts[np.ix_(self._labels, self._labels)]
        width, height = self._cell
        rim = self._document.theme.row_height
        k = len(self._labels)
        self.setFixedSize(QSize(max(k * width, 5 * rim) + 2 * rim, k * height + round(1.6 * rim)))
        self.update()

    @property
    def _cell(self) -> tuple[int, int]:
        size, k = self._document.theme.row_height, len(self._labels)
        return (5 * size // min(k, 3) if k < 6 else size + 2), (
            size + 2 if k < 5 else size * 2 // 3
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (width, height) = self._document.theme, self._cell
        left, top = 2 * theme.row_height, round(1.6 * theme.row_height)
        test = self._document.frame.scene.is_test.any()
        title = _("Test points, predicted as") if test else _("Training points, predicted as")
        size = theme.text if len(self._labels) < 5 else theme.small_text - 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            plain_text(title, theme.small_text).draw(painter, self.width(), 9, theme.muted, 1)
            middle = top + height * len(self._labels) / 2
            plain_text(_("true"), theme.small_text).draw(painter, 0, middle, theme.muted)
            for i, label in enumerate(self._labels):
                marker = class_marker(theme, label, theme.marker - 1)
                marker.draw(painter, left + (i + 0.5) * width, top - theme.marker - 3)
                marker.draw(painter, left - theme.marker - 4, top + (i + 0.5) * height)
            for (i, j), count in np.ndenumerate(self.counts) if self.counts is not None else ():
                assert self.counts is not None
                cell = QRectF(left + j * width, top + i * height, width - 1, height - 1)
                share = float(count / max(self.counts[i].sum(), 1))
                colour = (theme.good if i == j else theme.warning) if count else theme.muted
                painter.fillRect(cell, faded(colour, 0.07 + 0.25 * share**0.5))
                text = plain_text(str(count), size, bold=i == j)
                ink = theme.ink if count else theme.muted
                text.draw(painter, cell.center().x(), cell.center().y(), ink, 0.5)
