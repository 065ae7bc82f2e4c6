"""The scores of the search: a map over C and γ, or two curves over C for the linear kernel."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from svmgui.gui.document import Document
from svmgui.gui.drawing import lettering
from svmgui.gui.drawing.easel import Easel
from svmgui.gui.drawing.strokes import Strokes
from svmgui.gui.theme import faded
from svmgui.i18n import _
from svmgui.numerals import significant
from svmgui.teaching.validation import Fit, Score, Search, diagnose

Cell = tuple[int, int]


class Chart(QWidget):
    pointed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.search: Search | None = None
        self.scores: dict[Cell, Score] = {}
        self._hover: Cell | None = None
        self.setAccessibleName(_("Cross-validated accuracy"))
        self.setMouseTracking(True)
        self.setMinimumHeight(5 * document.theme.row_height)

    def begin(self, search: Search | None) -> None:
        self.search, self.scores, self._hover = search, {}, None

    @property
    def complete(self) -> bool:
        return self.search is not None and len(self.scores) == math.prod(self.search.shape)

    def description(self) -> str:
        """Of the cell under the pointer, if it has a score."""
        if not (self.search and self._hover and (score := self.scores.get(self._hover))):
            return ""
        row, column = self._hover
        model = f"C = {significant(self.search.caps[column])}"
        if self.search.gammas:
            model += f", γ = {significant(self.search.gammas[row])}"
        if math.isnan(score.validation):
            return _("{model}: some fold has no solution.").format(model=model)
        text = _("{model}: {training:.1%} on the points trained on, {unseen:.1%} on unseen points.")
        return text.format(model=model, training=score.training, unseen=score.validation)

    def cell_rect(self, cell: Cell) -> QRectF:
        assert self.search
        area, (rows, columns) = self._area, self.search.shape
        width, height = area.width() / columns, area.height() / rows
        left, top = area.left() + cell[1] * width, area.bottom() - (cell[0] + 1) * height
        return QRectF(left, top, width, height)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._cell_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.search and (cell := self._cell_at(event.position())):
            scene = self._document.scene
            model = self.search.model(scene.model, *cell)
            self._document.edit(scene.with_model(model), _("Choose Model"))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.search:
            return
        theme = self._document.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self._area, faded(theme.muted, 0.07))
            easel = Easel(Strokes(painter, for_export=False), theme, self.width(), self.height())
            if self.search.gammas:
                self._paint_map(easel, self.search)
            else:
                self._paint_curves(easel)
            self._paint_caps(easel, self.search)
            self._paint_marks(painter, self.search)

    @property
    def _area(self) -> QRectF:
        text = self._document.theme.text
        return QRectF(self.rect()).adjusted(3.4 * text, 1.5 * text, -2, -1.5 * text)

    def _cell_at(self, position: QPointF) -> Cell | None:
        cells = np.ndindex(self.search.shape) if self.search else ()
        return next(((i, j) for i, j in cells if self.cell_rect((i, j)).contains(position)), None)

    def _point_at(self, cell: Cell | None) -> None:
        if cell != self._hover:
            self._hover = cell
            self.setCursor(
                Qt.CursorShape.PointingHandCursor if cell else Qt.CursorShape.ArrowCursor
            )
            self.pointed.emit()
            self.update()

    def _paint_map(self, easel: Easel, search: Search) -> None:
        theme, left = easel.theme, self._area.left()
        colours = {Fit.UNDER: theme.faint, Fit.GOOD: theme.good, Fit.OVER: theme.heat}
        titles = {Fit.UNDER: _("underfits"), Fit.GOOD: _("near the best"), Fit.OVER: _("overfits")}
        easel.key([(colours[fit], titles[fit]) for fit in Fit], left, 0.6 * theme.text)
        for cell, (fit, strength) in diagnose(self.scores, len(search.scene)).items():
            rect = self.cell_rect(cell).adjusted(0.5, 0.5, -0.5, -0.5)
            easel.painter.fillRect(rect, faded(colours[fit], 0.08 + 0.42 * strength))
            size = min(theme.small_text, int(rect.height()))
            text = lettering.plain(
                f"{100 * self.scores[cell].validation:.0f}", size, bold=fit is Fit.GOOD
            )
            text.draw(easel.painter, rect.center().x(), rect.center().y(), theme.ink, 0.5)
        for row in range(0, len(search.gammas), 2):
            y = self.cell_rect((row, 0)).center().y()
            easel.text(significant(search.gammas[row]), (left - 6, y), anchor=1)
        easel.math("γ", (left - 8, 0.5 * theme.text), anchor=1)

    def _paint_curves(self, easel: Easel) -> None:
        theme, area = easel.theme, self._area
        curves = [(theme.muted, _("points trained on")), (theme.good, _("unseen points"))]
        easel.key(curves, area.left(), 0.6 * theme.text)
        known = {cell: s for cell, s in self.scores.items() if not math.isnan(s.validation)}
        lowest = min((min(s.training, s.validation) for s in known.values()), default=0.5)
        floor = min(math.floor(lowest * 10) / 10, 0.9)

        def height(share: float) -> float:
            return area.bottom() - 8 - (area.height() - 16) * (share - floor) / (1 - floor)

        for share in (floor, (1 + floor) / 2, 1.0):
            y = height(share)
            easel.text(f"{100 * share:.0f}", (area.left() - 6, y), anchor=1)
            easel.strokes.curves([np.array([[area.left(), y], [area.right(), y]])], theme.border, 1)
        for (colour, _title), field in zip(curves, ("training", "validation"), strict=True):
            points = np.array(
                [
                    (self.cell_rect(cell).center().x(), height(getattr(score, field)))
                    for cell, score in sorted(known.items())
                ]
            )
            easel.strokes.curves([points], colour, theme.margin_line)
            for point in points:
                easel.dot(point, colour, 0.6)

    def _paint_caps(self, easel: Easel, search: Search) -> None:
        y = self._area.bottom() + 0.8 * easel.theme.text
        easel.math("C", (self._area.left() - 8, y), anchor=1)
        for column in range(0, len(search.caps), 2):
            x = self.cell_rect((0, column)).center().x()
            easel.text(significant(search.caps[column]), (x, y), anchor=0.5)

    def _paint_marks(self, painter: QPainter, search: Search) -> None:
        """Frames round the cell under the pointer, and the one nearest to the model in use."""
        theme = self._document.theme
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for cell, width in (
            (self._hover, 1.0),
            (search.nearest(self._document.scene.model), theme.boundary_line),
        ):
            if cell:
                painter.setPen(QPen(QColor(theme.ink), width if search.gammas else width / 2))
                painter.drawRoundedRect(self.cell_rect(cell), 3, 3)
