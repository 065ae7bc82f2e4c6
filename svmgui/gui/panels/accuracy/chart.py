"""The scores of the search: a map over C and γ, or two curves over C for the linear kernel."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from svmgui.gui.desktop.theme import Theme, mixed
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.figure import Figure, PlotView
from svmgui.gui.plotting.legend import colour_entry
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.plotting.text import math_text, plain_text
from svmgui.gui.state.session import Session
from svmgui.i18n import _
from svmgui.models.validation import Score, Search, Verdict, diagnose
from svmgui.numerals import significant

Cell = tuple[int, int]


class Chart(PlotView):
    """The cell of a row and a column has its centre at (column, row)."""

    pointed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session.theme)
        self._session = session
        self.search: Search | None = None
        self.scores: dict[Cell, Score] = {}
        self._hover: Cell | None = None
        self.setAccessibleName(_("Cross-validated accuracy"))
        self.setMinimumHeight(5 * session.theme.row_height)

    def begin(self, search: Search | None) -> None:
        self.search, self.scores, self._hover = search, {}, None
        self.redraw()

    @property
    def theme(self) -> Theme:
        return self._session.theme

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

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._cell_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.search and (cell := self._cell_at(event.position())):
            scene = self._session.scene
            model = scene.model.tuned(**self.search.model(cell).values)
            self._session.document.edit(scene.with_model(model), _("Choose Model"))

    mouseDoubleClickEvent = mousePressEvent

    def draw(self, figure: Figure) -> None:
        if not (search := self.search):
            return
        theme, plot = figure.theme, figure.add_plot()
        up = _axis(theme, "γ", search.gammas) if search.gammas else AxisStyle(factor=100)
        plot.set_axes(_axis(theme, "C", search.caps), up)
        legend = self._draw_map(plot, search) if search.gammas else self._draw_curves(plot, search)
        entries = [colour_entry(theme, colour, meaning) for colour, meaning in legend]
        figure.add_legend(entries, plot.area.left(), 0.7 * theme.text)
        self._draw_frames(figure, plot, search)

    def _cell_at(self, position: QPointF) -> Cell | None:
        if not (self.search and (plot := self.drawn_figure().plots[0]).area.contains(position)):
            return None
        (rows, columns), (x, y) = self.search.shape, plot.from_figure(np.array(position.toTuple()))
        return min(max(round(y), 0), rows - 1), min(max(round(x), 0), columns - 1)

    def _point_at(self, cell: Cell | None) -> None:
        if cell != self._hover:
            self._hover = cell
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if cell else Qt.CursorShape.ArrowCursor
            )
            self.pointed.emit()
            self.redraw()

    def _draw_map(self, plot: Plot, search: Search) -> list[tuple[str, str]]:
        """The result, as for the curves, is the legend's colours and their meanings."""
        theme, (rows, columns) = plot.theme, search.shape
        plot.show_box([-0.5, -0.5], [columns - 0.5, rows - 0.5])
        inks = {
            Verdict.UNDERFITS: theme.faint,
            Verdict.GOOD: theme.good,
            Verdict.OVERFITS: theme.heat,
        }
        colours = np.full(search.shape, mixed(theme.card, theme.muted, 0.07).rgb(), np.uint32)
        image, layer = plot.image("cells", smooth=False), plot.layer("scores")
        edges = [[[x, -1], [x, rows]] for x in np.arange(columns) + 0.5]
        edges += [[[-1, y], [columns, y]] for y in np.arange(rows) + 0.5]
        layer.segments(np.array(edges), theme.card, 1)
        size = max(min(theme.small_text, int(plot.viewport.scale[1]) - 1), 1)
        for cell, (fit, strength) in diagnose(self.scores, len(search.dataset)).items():
            colours[cell] = mixed(theme.card, inks[fit], round(0.12 + 0.42 * strength, 2)).rgb()
            score = f"{100 * self.scores[cell].validation:.0f}"
            layer.text(
                plain_text(score, size, bold=fit is Verdict.GOOD), cell[::-1], theme.ink, 0.5
            )
        image.show_colours(colours, QRectF(-0.5, -0.5, columns, rows))
        titles = {
            Verdict.UNDERFITS: _("underfits"),
            Verdict.GOOD: _("near the best"),
            Verdict.OVERFITS: _("overfits"),
        }
        return [(inks[fit], titles[fit]) for fit in Verdict]

    def _draw_curves(self, plot: Plot, search: Search) -> list[tuple[str, str]]:
        theme, scores = plot.theme, sorted(self.scores.items())
        known = [(k, s.training, s.validation) for (_row, k), s in scores]
        table = np.array([each for each in known if not math.isnan(each[2])]).reshape(-1, 3)
        floor = min(math.floor(table[:, 1:].min(initial=0.9) * 10) / 10, 0.9)
        room = 0.05 * (1 - floor)
        plot.show_box([-0.5, floor - room], [len(search.caps) - 0.5, 1 + room])
        plot.add_grid()
        layer = plot.layer("scores")
        for points, colour in ((table[:, [0, 1]], theme.muted), (table[:, [0, 2]], theme.good)):
            layer.curves([points], colour, theme.margin_line)
            for point in points:
                layer.dot(point, colour, 0.6)
        return [(theme.muted, _("points trained on")), (theme.good, _("unseen points"))]

    def _draw_frames(self, figure: Figure, plot: Plot, search: Search) -> None:
        """Round the cell under the pointer, and the one nearest to the model in use."""
        theme, area, (rows, columns) = figure.theme, plot.area, search.shape
        width, height = area.width() / columns, area.height() / rows
        frames = [(self._hover, 1.0)]

        def paint(painter: QPainter) -> None:
            for cell, line in frames:
                if cell:
                    left, top = (
                        area.left() + cell[1] * width,
                        area.bottom() - (cell[0] + 1) * height,
                    )
                    painter.setPen(QPen(QColor(theme.ink), line if search.gammas else line / 2))
                    painter.drawRoundedRect(QRectF(left, top, width, height), 3, 3)

        figure.add_overlay().marks.append(paint)


def _axis(theme: Theme, symbol: str, values: tuple[float, ...]) -> AxisStyle:
    """Every second value is a power of ten, and gets a tick."""
    ticks = tuple((float(k), significant(values[k])) for k in range(0, len(values), 2))
    return AxisStyle(math_text(symbol, theme.math_text), ticks=ticks)
