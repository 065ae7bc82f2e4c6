"""Draws the scores of a search: a map over C (or ν) and γ, or two curves where there is no γ."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from svmgui.core.arrays import Floats
from svmgui.gui.desktop.theme import Theme, mixed
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.plotting.text import math_text, plain_text
from svmgui.i18n import _
from svmgui.models.validation import Cell, Score, Search, Verdict, diagnose
from svmgui.numerals import significant

_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5]])
_TURNS = np.arange(10) * np.pi / 5
_STAR = np.column_stack([np.sin(_TURNS), -np.cos(_TURNS)]) * np.tile([1, 0.45], 5)[:, None]
_FILL = 0.9  # the most of its width that a cell's text may take
_WIDE_CELL = 2.9  # heights of its text, from which a cell has room for a decimal


@dataclass(frozen=True, eq=False)
class ScorePlot:
    """The cell of a row and a column has its centre at (column, row)."""

    search: Search
    scores: Mapping[Cell, Score]
    in_per_cent: bool
    hover: Cell | None
    best: Cell | None
    own_place: Floats
    """That of the model in use, which may lie between the cells or beyond them."""
    own_cell: Cell | None
    own_score: float
    """NaN while it is not known."""

    def draw(self, figure: Figure, plot: Plot) -> list[tuple[str, str]]:
        """The result is the legend's colours and their meanings."""
        theme, search = plot.theme, self.search
        up = AxisStyle(factor=100 if self.in_per_cent else 1)
        if search.gammas:
            up = _axis(theme, "γ", search.gammas)
        plot.set_axes(
            _axis(theme, search.base.parameters[search.parameter].symbol, search.caps), up
        )
        legend = self._draw_map(plot, search) if search.gammas else self._draw_curves(plot, search)
        if search.gammas:
            self._mark_cells(figure, plot, self.own_place)
        else:
            self._mark_curves(figure, plot, self.own_place[0])
        return legend

    def _draw_map(self, plot: Plot, search: Search) -> list[tuple[str, str]]:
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
        if self.hover:
            layer.curves([_SQUARE + self.hover[::-1]], theme.ink, 1)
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

        if self.hover:
            layer.curves(upright(self.hover[1]), theme.faint, 1)
        score = self.own_score
        height = low[1] if math.isnan(score) else max(score, low[1])
        if not _point_beyond(plot, np.array([own, height])):
            layer.dashes(upright(own), theme.ink, theme.thin_line, theme.dash / 2)
            if height == score:
                layer.dot(np.array([own, score]), theme.ink, 0.7)
        if best := self.best:
            _draw_star(figure, plot, np.array([best[1], self.scores[best].validation]))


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


def _axis(theme: Theme, symbol: str, values: tuple[float, ...]) -> AxisStyle:
    """Every second value gets a tick. For C and γ, those are the powers of ten."""
    ticks = tuple((float(k), significant(values[k])) for k in range(0, len(values), 2))
    return AxisStyle(math_text(symbol, theme.math_text), ticks=ticks)
