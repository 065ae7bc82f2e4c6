"""The confusion matrix: of the test points if there are any, else of the training points."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from svmgui.core.arrays import Indices
from svmgui.dataset import Dataset, Split
from svmgui.gui.desktop.theme import faded
from svmgui.gui.plotting.markers import class_marker
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.state.session import Session
from svmgui.i18n import _
from svmgui.models.one_vs_one import Classifier


class Counts(NamedTuple):
    """The confusion matrices. They take predictions, and so are made in the background."""

    dataset: Dataset
    training: Indices
    test: Indices

    @classmethod
    def of(cls, classifier: Classifier, _watch: object) -> "Counts":
        training, test = (classifier.metrics(s).confusion for s in (Split.TRAINING, Split.TEST))
        return cls(classifier.dataset, training, test)


class Confusion(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.counts: Indices | None = None
        self._labels: tuple[int, ...] = ()
        self._of_test = False
        self.setAccessibleName(_("Confusion matrix"))
        self.show_counts(None)

    def show_counts(self, counts: Counts | None) -> None:
        dataset = counts.dataset if counts else self._session.scene.dataset
        self._labels, self._of_test, self.counts = (
            dataset.class_order,
            bool(dataset.is_test.any()),
            None,
        )
        if counts:
            matrix = counts.test if self._of_test else counts.training
            self.counts = matrix[np.ix_(self._labels, self._labels)]
        width, height = self._cell
        rim = self._session.theme.row_height
        k = len(self._labels)
        self.setFixedSize(QSize(max(k * width, 5 * rim) + 2 * rim, k * height + round(1.6 * rim)))
        self.update()

    @property
    def _cell(self) -> tuple[int, int]:
        size, k = self._session.theme.row_height, len(self._labels)
        return (5 * size // min(k, 3) if k < 6 else size + 2), (
            size + 2 if k < 5 else size * 2 // 3
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (width, height) = self._session.theme, self._cell
        left, top = 2 * theme.row_height, round(1.6 * theme.row_height)
        test = self._of_test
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
