"""f at the pointer, broken into each support vector's term."""

from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF

from svmgui.core.arrays import Floats
from svmgui.core.progress import ProgressCallback
from svmgui.gui.desktop.theme import faded
from svmgui.gui.panels.base import marker_labels
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.plot import Plot, axis_height
from svmgui.gui.plotting.text import math_text
from svmgui.gui.widgets.diagram import Diagram, Formulas, Viewer
from svmgui.i18n import N_, _
from svmgui.models.one_vs_one import Pair
from svmgui.numerals import listed, significant
from svmgui.teaching import lifting
from svmgui.teaching.formulas import signed_sum
from svmgui.teaching.presentation import AnyPresentation

_MAX_ROWS = 11  # counting the one that sums up the rest
_MAX_COORDINATES = 5
_LARGEST = 1e300  # a longer bar would overflow when the bars are added up


class Probing(NamedTuple):
    shown: AnyPresentation
    point: tuple[float, ...]
    """The place that the user last pointed at, in the model's coordinates."""


class Probe(Diagram[Probing]):
    title = N_("Probe")

    def __init__(self, probing: Probing, watch: ProgressCallback) -> None:
        self.context = context = probing.shown
        solution = context.solution
        point = np.array(probing.point[: context.problem.X.shape[1]])  # without any target
        self._sides = context.part.sides if isinstance(context.part, Pair) else (1, 0)
        """Whose colours the bars have, where they lower f and where they raise it."""
        selected = context.fit.dataset.rows_of(context.selection)
        # With more than two features, the pointer can seldom reach a point of the data.
        if at_selection := len(point) > 2 and len(selected) == 1:
            point = context.fit.X[selected[0]]
        self.point = point
        with np.errstate(all="ignore"):
            similarities, terms = map(np.nan_to_num, lifting.terms(solution, point))
            self.f = float(np.nan_to_num(solution.decision_function([point])[0]))
        # The largest terms, in the order of the points so that they hold still.
        count = len(terms) if len(terms) <= _MAX_ROWS else _MAX_ROWS - 1
        shown = np.sort(np.argsort(-np.abs(terms), kind="stable")[:count])
        self.rows, self.similarities = solution.support[shown], similarities[shown]
        self.others = len(terms) - len(shown)
        rest = [float(np.delete(terms, shown).sum())] if self.others else []
        self.terms: list[float] = [*terms[shown].tolist(), *rest, solution.b]
        parts = [(term, "") for term in self.terms]
        self.formulas = Formulas.of(
            [f"f(𝐱) = Σ_i {context.coefficient} K(𝐱_i, 𝐱) + b"],
            [f"f(𝐱) = {signed_sum(parts)} = {significant(self.f)}"],
        )
        self.caption = _(
            "Point at the canvas. Each support vector pulls f towards its own class by α times its "
            "similarity K to that place. The bars run end to end, and with b they reach f."
        )
        if not isinstance(context.part, Pair):
            self.caption = _(
                "Point at the canvas. Each support vector adds its coefficient times its "
                "similarity K to that place. The bars run end to end, and with b they reach f."
            )
        elif at_selection:
            self.caption = _(
                "Each support vector pulls f towards its own class by α times its similarity K to "
                "the selected point. The bars run end to end, and with b they reach f."
            )
        elif len(point) > 2:
            self.caption = _(
                "Select a point, or point at a slice on the canvas. Each support vector pulls f "
                "towards its own class by α times its similarity K to that place."
            )

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        """A table on the left, and beside it a waterfall chart with the bar of row k at −k."""
        theme, count = figure.theme, len(self.terms) + 1
        top, left = round(3.5 * theme.text), round(18.5 * theme.text + theme.gap)
        height = min(count * (theme.row_height + 4), figure.height() - top - axis_height(theme))
        area = QRectF(left, top, max(figure.width() - left - 4, 1), max(round(height), 1))
        plot = figure.add_plot(area)
        self._draw_bars(plot)
        self._draw_table(figure, top + area.height() * (np.arange(count) + 0.5) / count)

    def point_at(self, figure: Figure, pixel: Floats) -> int | None:
        k = round(-figure.plots[0].from_figure(pixel)[1])
        return int(self.context.ids[self.rows[k]]) if 0 <= k < len(self.rows) else None

    def _draw_table(self, figure: Figure, ys: Floats) -> None:
        theme, context, overlay = figure.theme, self.context, figure.add_overlay()
        scaling = context.fit.model.scaling
        point = scaling.invert(self.point) if scaling else self.point
        place = listed([significant(value) for value in point], _MAX_COORDINATES, ", ")
        overlay.math(f"𝐱 = ({place})", (2, theme.text))
        columns = {
            context.coefficient: (
                8.0,
                [significant(v, 3) for v in context.solution.beta[self.rows]],
            ),
            "K(𝐱_i, 𝐱)": (13.0, [significant(v, 3) for v in self.similarities]),
            f"{context.coefficient} K": (18.5, [significant(v) for v in (*self.terms, self.f)]),
        }
        for name, (right, texts) in columns.items():
            overlay.math(name, (right * theme.text, 2.7 * theme.text), theme.muted, 1)
            for text, y in zip(texts, ys, strict=False):
                overlay.text(text, (right * theme.text, y), theme.ink, 1)
        ids = context.ids[self.rows]
        pixels = np.column_stack([np.full(len(ids), theme.gap + 2), ys[: len(ids)]])
        figure.add_points(None, pixels, marker_labels(context)[self.rows], ids)
        for number, y in zip(ids, ys, strict=False):
            overlay.text(str(number), (2.4 * theme.gap, y), theme.ink)
        if self.others:
            overlay.text(_("{count} others").format(count=self.others), (4, ys[-3]))
        overlay.math("b", (4, ys[-2]))
        overlay.math("f(𝐱)", (4, ys[-1]))
        rule = ys[-2:].mean()
        overlay.segments(np.array([[[0, rule], [figure.width() - 4, rule]]]), theme.muted, 1)

    def _draw_bars(self, plot: Plot) -> None:
        """The bars are drawn in shares of their whole span, which Qt can paint at any size of f."""
        theme, values = plot.theme, np.array([*self.terms, self.f])
        totals = np.cumsum([0, *np.clip(self.terms, -_LARGEST, _LARGEST)])
        span = max(float(np.ptp(totals)), 1 / _LARGEST) if totals.any() else 1.0
        starts, ends = np.append(totals[:-1], 0) / span, np.append(totals[1:], totals[-1]) / span
        rows, least = np.arange(len(values)), min(ends.min(), 0)
        plot.show_box([least - 0.04, 0.5 - len(rows)], [least + 1.04, 0.5])
        across = AxisStyle(math_text("f(𝐱)", theme.math_text), spacing=3 * theme.text, factor=span)
        plot.set_axes(across, AxisStyle(ticks=()))
        plot.add_grid()
        widths = np.maximum(np.abs(ends - starts), 1 / plot.area.width())
        sides = np.where(values >= 0, *self._sides[::-1])
        for label in np.unique(sides).tolist():
            for which, opacity in ((rows < rows[-1], 0.6), (rows == rows[-1], 1.0)):
                if (own := which & (sides == label)).any():
                    bars = plot.item("bars", lambda: pg.BarGraphItem(x0=[], width=1, height=1))
                    bars.setOpts(
                        x0=np.minimum(starts, ends)[own],
                        width=widths[own],
                        y=-rows[own],
                        height=0.6,
                        pen=pg.mkPen(None),
                        brush=faded(theme.classes[label], opacity),
                    )
        zero = np.array([[[0, 0.5], [0, 0.5 - len(rows)]]])
        plot.layer("zero").segments(zero, theme.muted, 1)
