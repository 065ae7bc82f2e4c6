"""The confusion matrix, whose cells select their points, above each class's scores."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from svmgui.core.arrays import Floats, Indices
from svmgui.dataset import Dataset, Split
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.panels.accuracy.evaluation import SPLITS, Evaluation, why_no_evaluation
from svmgui.gui.plotting.figure import Figure, PlotView
from svmgui.gui.plotting.layers import Overlay
from svmgui.gui.plotting.markers import class_marker
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import ARROWS
from svmgui.i18n import _
from svmgui.models.metrics import Metrics

_OTHER_ROWS = 4.6  # the headings, the balanced accuracy, and the space between the two tables
_LEAST_PITCH = 1.3  # of the size of the text, for rows that do not touch
_NAMES = 0.27  # of the width

Cell = tuple[int, int]
"""The true label and the predicted one."""


class Confusion(PlotView):
    def __init__(self, session: Session) -> None:
        super().__init__(session.theme)
        self._session, self._split = session, Split.TRAINING
        self._evaluation: Evaluation | None = None
        self._hover: Cell | None = None
        self.cells: dict[Cell, QRectF] = {}
        """Where each was drawn."""
        self.setAccessibleName(_("Confusion matrix"))
        self.setMinimumHeight(5 * session.theme.row_height)
        session.view.selection_changed.connect(self.redraw)

    @property
    def theme(self) -> Theme:
        return self._session.theme

    @property
    def counts(self) -> Indices | None:
        return self._evaluation.metrics[self._split].confusion if self._evaluation else None

    def show_evaluation(self, evaluation: Evaluation | None, split: Split) -> None:
        self._evaluation, self._split = evaluation, split
        self.redraw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._cell_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if cell := self._cell_at(event.position()):
            self._select(cell)

    mouseDoubleClickEvent = mousePressEvent

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrow keys go from cell to cell."""
        if event.key() not in ARROWS or not self._evaluation:
            event.ignore()
            return
        order, (right, up) = self._evaluation.fit.dataset.class_order, ARROWS[event.key()]
        i, j = 0, 0
        if self._hover and set(self._hover) <= set(order):
            i, j = order.index(self._hover[0]) - int(up), order.index(self._hover[1]) + int(right)
        self._select((order[i % len(order)], order[j % len(order)]))

    def draw(self, figure: Figure) -> None:
        page, self.cells = figure.add_overlay(), {}
        if not self._evaluation:
            middle = figure.width() / 2, figure.height() / 2
            page.text(
                plain_text(why_no_evaluation(self._session), page.theme.text), middle, anchor=0.5
            )
            return
        dataset, metrics = (
            self._evaluation.fit.dataset,
            self._evaluation.metrics[self._split],
        )
        classes = len(dataset.classes)
        pitch = figure.height() / (2 * classes + _OTHER_ROWS)
        # Under a lesson's card, the matrix alone is better than two tables that cannot be read.
        has_scores = pitch >= _LEAST_PITCH * page.theme.text or not self._session.document.in_lesson
        if not has_scores:
            pitch = figure.height() / (classes + 2)
        pitch = min(pitch, 1.4 * page.theme.row_height)
        left = _NAMES * figure.width()
        matrix = QRectF(left, 1.7 * pitch, figure.width() - left - 2, classes * pitch)
        scores = matrix.translated(0, (classes + 1.6) * pitch)
        size = max(min(page.theme.text, int(pitch) - 1), 1)
        for area in (matrix, scores) if has_scores else (matrix,):
            for k, label in enumerate(dataset.class_order):
                _draw_class(page, dataset, label, (2, area.top() + (k + 0.5) * pitch), left, size)
        self._draw_matrix(page, dataset, metrics, matrix, size)
        if has_scores:
            _draw_scores(page, dataset, metrics, scores, size)

    def _draw_matrix(
        self, page: Overlay, dataset: Dataset, metrics: Metrics, area: QRectF, size: int
    ) -> None:
        theme, order = page.theme, dataset.class_order
        width, pitch = area.width() / len(order), area.height() / len(order)
        heading = _("{points}, predicted as").format(points=_(SPLITS[self._split]))
        page.text(heading, (area.center().x(), area.top() - 1.25 * pitch), anchor=0.5)
        page.text(_("True class"), (2, area.top() - pitch / 2))
        for j, predicted in enumerate(order):
            x = area.left() + j * width
            _draw_class(page, dataset, predicted, (x, area.top() - pitch / 2), width, size, 0.5)
            for i, true in enumerate(order):
                box = QRectF(x, area.top() + i * pitch, width - 1, pitch - 1)
                self.cells[true, predicted], count = box, int(metrics.confusion[true, predicted])
                share = count / max(int(metrics.confusion[true].sum()), 1)
                colour = (theme.good if i == j else theme.warning) if count else theme.muted
                outline = _outline(box)
                page.fill([outline], colour, 0.07 + 0.25 * share**0.5)
                fitting = max(min(size, int(1.7 * width / len(str(count)))), 1)
                text = plain_text(str(count), fitting, bold=i == j)
                page.text(text, box.center().toTuple(), theme.ink if count else theme.muted, 0.5)
                if count == len(self._session.view.selection) > 0 and (
                    set(self._ids((true, predicted))) == self._session.view.selection
                ):
                    page.curves([outline], theme.accent, theme.margin_line)
                elif (true, predicted) == self._hover:
                    page.curves([outline], theme.ink, 1)

    def _ids(self, cell: Cell) -> list[int]:
        assert self._evaluation
        fit = self._evaluation.fit
        dataset, (true, predicted) = fit.dataset, cell
        rows = (dataset.target == true) & (fit.predictions == predicted)
        ids: list[int] = dataset.ids[rows & dataset.rows_for(self._split)].tolist()
        return ids

    def _select(self, cell: Cell) -> None:
        self._point_at(cell)
        self._session.view.select(self._ids(cell))

    def _cell_at(self, position: QPointF) -> Cell | None:
        self.drawn_figure()
        return next((cell for cell, box in self.cells.items() if box.contains(position)), None)

    def _point_at(self, cell: Cell | None) -> None:
        if cell != self._hover:
            self._hover, shapes = cell, Qt.CursorShape
            self.viewport().setCursor(shapes.PointingHandCursor if cell else shapes.ArrowCursor)
            self.redraw()


def _draw_scores(
    page: Overlay, dataset: Dataset, metrics: Metrics, area: QRectF, size: int
) -> None:
    """A score that would be 0/0 is shown as a dash."""
    theme, pitch = page.theme, area.height() / len(dataset.classes)
    points, predictions = metrics.confusion.sum(axis=1), metrics.confusion.sum(axis=0)
    columns = (
        (_("Precision"), metrics.precision, predictions),
        (_("Recall"), metrics.recall, points),
        ("F1", metrics.f1, points + predictions),
    )
    for j, (title, values, counts) in enumerate(columns, 1):
        x = area.left() + j * area.width() / len(columns) - theme.gap
        page.text(title, (x, area.top() - pitch / 2), anchor=1)
        for i, label in enumerate(dataset.class_order):
            text = plain_text(f"{values[label]:.1%}" if counts[label] else "–", size)
            page.text(text, (x, area.top() + (i + 0.5) * pitch), theme.ink, 1)
    rules = [[[0, y], [area.right(), y]] for y in (area.top(), area.bottom())]
    page.segments(np.array(rules), theme.border, 1)
    y = area.bottom() + 0.6 * pitch
    page.text(plain_text(_("Balanced accuracy"), size, bold=True), (2, y), theme.ink)
    for j, value in ((2, metrics.balanced_accuracy), (3, metrics.mean_f1)):
        x = area.left() + j * area.width() / len(columns) - theme.gap
        words = f"{value:.1%}" if j == 2 else _("mean {score:.1%}").format(score=value)
        if plain_text(words, size).width > area.width() / len(columns) - theme.gap / 2:
            words = f"{value:.1%}"
        page.text(plain_text(words, size, bold=j == 2), (x, y), theme.ink, 1)


def _draw_class(
    page: Overlay,
    dataset: Dataset,
    label: int,
    start: tuple[float, float],
    width: float,
    size: int,
    anchor: float = 0.0,
) -> None:
    """Its marker, and its name if there is room. An `anchor` of 0.5 centres them in the width."""
    theme, (x, y) = page.theme, start
    room = width - 1.5 * theme.icon
    name = plain_text(dataset.class_title(label) if room > 2 * size else "", size, most=room)
    x += anchor * (width - theme.icon - name.width)
    marker = class_marker(theme, label, min(theme.marker - 1, size / 2.5))
    page.markers(marker, np.array([[x + theme.icon / 2, y]]))
    page.text(name, (x + 1.2 * theme.icon, y), theme.ink)


def _outline(box: QRectF) -> Floats:
    corners = box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft(), box.topLeft()
    return np.array([corner.toTuple() for corner in corners])
