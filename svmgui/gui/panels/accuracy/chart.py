"""The scores of the search: a map over C (or ν) and γ, or two curves for the linear kernel."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent

from svmgui.core.arrays import Floats
from svmgui.gui.desktop.theme import Theme, mixed
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.figure import Figure, PlotView
from svmgui.gui.plotting.heading import add_fitted_legend
from svmgui.gui.plotting.legend import colour_entry
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.plotting.text import math_text, plain_text
from svmgui.gui.state.session import Session
from svmgui.i18n import _
from svmgui.models.metrics import SCORERS
from svmgui.models.model import Model
from svmgui.models.validation import Cell, Score, Search, Trial, Verdict, diagnose, winner
from svmgui.numerals import significant

_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5]])
_TURNS = np.arange(10) * np.pi / 5
_STAR = np.column_stack([np.sin(_TURNS), -np.cos(_TURNS)]) * np.tile([1, 0.45], 5)[:, None]
_FILL = 0.9  # the most of its width that a cell's text may take
_WIDE_CELL = 2.9  # heights of its text, from which a cell has room for a decimal


class Chart(PlotView):
    """The cell of a row and a column has its centre at (column, row)."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.theme)
        self._session, self.scorer = session, "accuracy"
        self.model = session.scene.model
        """The model in use as of the last refresh. The scene's may already be of another kind."""
        self.setAccessibleName(_("Scores of the models tried"))
        self.setMinimumHeight(5 * session.theme.row_height)
        self.begin(None)

    def begin(self, search: Search | None, unavailable_reason: str = "") -> None:
        self.search, self.unavailable_reason = search, unavailable_reason
        self.setAccessibleDescription(unavailable_reason)
        self.scores: dict[Cell, Score] = {}
        self.own_trial: Trial | None = None
        """That of the model in use."""
        self._trials: dict[Cell, Trial] = {}
        self._hover: Cell | None = None
        self.redraw()

    def add(self, cell: Cell, trial: Trial) -> None:
        self._trials[cell], self.scores[cell] = trial, trial.score(self.scorer)
        self.redraw()

    def score_by(self, scorer: str) -> None:
        """Each trial holds every metric, so nothing is fitted again."""
        if scorer != self.scorer:
            self.scorer = scorer
            self.scores = {cell: trial.score(scorer) for cell, trial in self._trials.items()}
        self.redraw()

    def use(self, cell: Cell | None) -> None:
        scene = self._session.scene
        if self.search and cell and searched_in(scene.model) == searched_in(self.model):
            tried = self.search.model(cell)
            values = {name: tried.values[name] for name in searched_in(scene.model)}
            model = scene.model.tuned(**values)
            self._session.document.edit(scene.with_model(model), _("Choose Model"))

    @property
    def theme(self) -> Theme:
        return self._session.theme

    @property
    def in_per_cent(self) -> bool:
        """A classifier's scores are shares, and a regression's are plain numbers."""
        return self.scorer in SCORERS

    def worded(self, score: float) -> str:
        return f"{score:.1%}" if self.in_per_cent else significant(score, 3)

    @property
    def complete(self) -> bool:
        return self.search is not None and len(self.scores) == math.prod(self.search.shape)

    @property
    def best(self) -> Cell | None:
        return winner(self.scores) if self.complete else None

    @property
    def own_cell(self) -> Cell | None:
        """That of the model in use, if it is exactly one of the grid's."""
        if not self.search:
            return None
        x, y = self._own_place(self.search).tolist()
        cell = round(y), round(x)
        return cell if cell == (y, x) and cell in self.scores else None

    @property
    def own_score(self) -> Score | None:
        if cell := self.own_cell:
            return self.scores[cell]
        return self.own_trial.score(self.scorer) if self.own_trial else None

    def described(self, model: Model, score: Score | None) -> str:
        values = model.values | {"C": model.svm.cap}
        names = (
            f"{model.parameters[k].symbol} = {significant(values[k])}" for k in searched_in(model)
        )
        result = "…"
        if score:
            result = (
                _("no score") if math.isnan(score.validation) else self.worded(score.validation)
            )
        return f"{', '.join(names)}:  {result}"

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._cell_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.use(self._cell_at(event.position()))

    mouseDoubleClickEvent = mousePressEvent

    def draw(self, figure: Figure) -> None:
        if not (search := self.search):
            figure.add_notice(self.unavailable_reason)
            return
        theme, plot = figure.theme, figure.add_plot()
        up = AxisStyle(factor=100 if self.in_per_cent else 1)
        if search.gammas:
            up = _axis(theme, "γ", search.gammas)
        plot.set_axes(
            _axis(theme, search.base.parameters[search.parameter].symbol, search.caps), up
        )
        legend = self._draw_map(plot, search) if search.gammas else self._draw_curves(plot, search)
        if search.gammas:
            self._mark_cells(figure, plot, self._own_place(search))
        else:
            self._mark_curves(figure, plot, self._own_place(search)[0])
        place = plot.area.left(), 0.7 * theme.text
        if self._hover and (score := self.scores.get(self._hover)):
            # In the legend's place, so that nothing moves as the pointer does.
            text = self.described(search.model(self._hover), score)
            if not math.isnan(score.training):
                text += "  " + _("({score} on the points trained on)").format(
                    score=self.worded(score.training)
                )
            line = plain_text(text, theme.small_text, most=plot.area.width())
            figure.add_overlay().text(line, place, theme.ink)
        else:
            add_fitted_legend(figure, [colour_entry(theme, *entry) for entry in legend], *place)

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
        decimals = int(plot.viewport.scale[0] > _WIDE_CELL * size)
        verdicts = diagnose(self.scores, search.held_out)
        texts = {cell: self._in_cell(self.scores[cell].validation, decimals) for cell in verdicts}
        widest = max(
            (plain_text(each, size, bold=True).width for each in texts.values()), default=1
        )
        size = max(min(size, int(size * _FILL * plot.viewport.scale[0] / widest)), 1)
        for cell, (fit, strength) in verdicts.items():
            colours[cell] = mixed(theme.card, inks[fit], round(0.12 + 0.42 * strength, 2)).rgb()
            score = plain_text(texts[cell], size, bold=fit is Verdict.GOOD)
            layer.text(score, cell[::-1], theme.ink, 0.5)
        image.show_colours(colours, QRectF(-0.5, -0.5, columns, rows))
        titles = {
            Verdict.UNDERFITS: _("underfits"),
            Verdict.GOOD: _("near the best"),
            Verdict.OVERFITS: _("overfits"),
        }
        return [(inks[fit], titles[fit]) for fit in Verdict]

    def _in_cell(self, score: float, decimals: int) -> str:
        if self.in_per_cent:
            return f"{100 * score:.{decimals}f}".replace("100.0", "100")
        return significant(score, 2)

    def _draw_curves(self, plot: Plot, search: Search) -> list[tuple[str, str]]:
        theme, scores = plot.theme, sorted(self.scores.items())
        known = [(k, s.training, s.validation) for (_row, k), s in scores]
        table = np.array([each for each in known if not math.isnan(each[2])]).reshape(-1, 3)
        floor, top = min(math.floor(table[:, 1:].min(initial=0.9) * 10) / 10, 0.9), 1.0
        if len(table) and not self.in_per_cent:
            floor, top = table[:, 1:].min(), table[:, 1:].max()
        room = 0.05 * (top - floor)
        plot.show_box([-0.5, floor - room], [len(search.caps) - 0.5, top + room])
        plot.add_grid()
        layer = plot.layer("scores")
        for points, colour in ((table[:, [0, 1]], theme.muted), (table[:, [0, 2]], theme.good)):
            layer.curves([points], colour, theme.margin_line)
            for point in points:
                layer.dot(point, colour, 0.6)
        return [(theme.muted, _("points trained on")), (theme.good, _("unseen points"))]

    def _mark_cells(self, figure: Figure, plot: Plot, own: Floats) -> None:
        """The cell under the pointer, the winner, and the model in use."""
        theme, layer = plot.theme, plot.layer("marks")
        if self._hover:
            layer.curves([_SQUARE + self._hover[::-1]], theme.ink, 1)
        if best := self.best:
            layer.curves([_SQUARE + best[::-1]], theme.good, theme.margin_line)
            _draw_star(figure, plot, _SQUARE[3] + best[::-1])
        if self.own_cell:
            layer.curves([_SQUARE + own], theme.ink, theme.margin_line)
        elif not _point_beyond(plot, own):  # dashed, since no number inside is its score
            layer.dashes([_frame_around(plot, own)], theme.ink, theme.margin_line, theme.dash / 2)

    def _mark_curves(self, figure: Figure, plot: Plot, own: float) -> None:
        """As for the cells, where only C has a place and the height is the score."""
        theme, layer, (low, high) = plot.theme, plot.layer("marks"), plot.viewport.corners

        def upright(x: float) -> list[Floats]:
            return [np.array([[x, low[1]], [x, high[1]]])]

        if self._hover:
            layer.curves(upright(self._hover[1]), theme.faint, 1)
        score = self.own_score.validation if self.own_score else math.nan
        height = low[1] if math.isnan(score) else max(score, low[1])
        if not _point_beyond(plot, np.array([own, height])):
            layer.dashes(upright(own), theme.ink, theme.thin_line, theme.dash / 2)
            if height == score:
                layer.dot(np.array([own, score]), theme.ink, 0.7)
        if best := self.best:
            _draw_star(figure, plot, np.array([best[1], self.scores[best].validation]))

    def _own_place(self, search: Search) -> Floats:
        model = self.model
        gamma = model.values.get("gamma")
        y = _place_among(search.gammas, gamma) if search.gammas and gamma else 0.0
        own = (model.values | {"C": model.svm.cap})[search.parameter]
        return np.array([_place_among(search.caps, own), y])


def _frame_around(plot: Plot, place: Floats) -> Floats:
    """The outline of the cells that a place lies between. It follows their edges, clear of text."""
    outline = np.where(_SQUARE < 0, np.floor(place), np.ceil(place)) + _SQUARE
    within: Floats = np.clip(outline, *plot.viewport.corners)
    return within


def _draw_star(figure: Figure, plot: Plot, place: Floats) -> None:
    theme, overlay, pixel = plot.theme, figure.add_overlay(), plot.to_figure(place)
    for size, colour in ((1.4, theme.card), (1.0, theme.good)):
        overlay.fill([pixel + size * theme.marker * _STAR], colour, 1)


def _point_beyond(plot: Plot, place: Floats) -> bool:
    """Whether the place lies outside the plot, where an arrow at the edge then points to it."""
    edge, theme = np.clip(place, *plot.viewport.corners), plot.theme
    way = np.sign(place - edge) * theme.text / plot.viewport.scale
    plot.layer("beyond").arrow(edge - way, edge, theme.ink, theme.boundary_line)
    return bool(way.any())


def searched_in(model: Model) -> list[str]:
    """The parameters that a search varies. The range of ν comes from the data."""
    return [name for name, each in model.parameters.items() if each.search or name == "nu"]


def _place_among(values: tuple[float, ...], value: float) -> float:
    """On a logarithmic scale where each of the values is at its index, and a little beyond them."""
    if values[0] > values[-1]:
        return len(values) - 1 - _place_among(values[::-1], value)
    logs = np.log10([values[0] / 3, *values, 3 * values[-1]])
    if value in values:
        return float(values.index(value))
    return float(np.interp(math.log10(value), logs, np.arange(len(logs)) - 1))


def _axis(theme: Theme, symbol: str, values: tuple[float, ...]) -> AxisStyle:
    """Every second value gets a tick. For C and γ, those are the powers of ten."""
    ticks = tuple((float(k), significant(values[k])) for k in range(0, len(values), 2))
    return AxisStyle(math_text(symbol, theme.math_text), ticks=ticks)
