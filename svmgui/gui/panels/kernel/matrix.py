"""The kernel matrix as a heat map."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from svmgui.core.arrays import Floats
from svmgui.core.mercer import Flaw
from svmgui.core.progress import ProgressCallback
from svmgui.gui.desktop.theme import Theme, mixed
from svmgui.gui.panels.base import marker_labels
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.widgets.diagram import Diagram, Formulas, Viewer
from svmgui.i18n import N_, _
from svmgui.models.one_vs_one import Pair
from svmgui.numerals import significant
from svmgui.teaching import markup
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.formulas import general_formula
from svmgui.teaching.presentation import AnyPresentation

_LEVELS = 127  # on each side of 0
_STRONGEST = 0.85
_FEW = 12  # points, which keep the order of their numbers
_MAX_COPIED = 10  # columns, which is as many as amsmath allows in a matrix
_IMAGE_SIDE = 600  # pixels
_MAX_CHOSEN = 20  # rows and columns that are framed


class Matrix(Diagram[AnyPresentation]):
    title = N_("Matrix")
    follows_pointer = True

    def __init__(self, context: AnyPresentation, watch: ProgressCallback) -> None:
        context.require_few()
        if not len(X := context.problem.X):
            raise NotApplicable(_("There are no points yet."))
        if getattr(context.part.outcome, "flaw", None) in (Flaw.MISSING_FEATURE, Flaw.UNDEFINED):
            context.require_solved()  # which says why the formula gives no matrix
        y = context.part.problem.y if isinstance(context.part, Pair) else np.ones(len(X))
        order = np.argsort(-y, kind="stable")
        if len(y) > _FEW:
            order = np.lexsort((_neighbourly_key(X, y), -y))
        self.ids, self.labels = context.ids[order], marker_labels(context)[order]
        with np.errstate(all="ignore"):
            self.K = context.problem.kernel(X[order], X[order])
        if not np.isfinite(self.K).all():
            raise NotApplicable(_("Floating-point numbers cannot carry this answer."))
        cells = [list(map(significant, row)) for row in self.K[:_MAX_COPIED, :_MAX_COPIED]]
        numbers = [[markup.Matrix("K", cells)]] if len(y) <= _MAX_COPIED else []
        self.formulas = Formulas.of(
            [f"K(𝐱, 𝐳) = {general_formula(context.problem.kernel)}"], numbers
        )
        self.largest = float(np.abs(self.K).max()) or 1.0
        levels = np.rint(_LEVELS * (1 + self.K / self.largest)).astype(np.uint8)
        # Whole pixels for each cell, so that no viewer blurs a small matrix.
        self._levels = np.kron(
            levels[::-1], np.ones((max(1, _IMAGE_SIDE // len(y)),) * 2, dtype=np.uint8)
        )
        self.caption = _(
            "K(xᵢ, xⱼ) for every pair of points, sorted by class: all that the dual knows of "
            "them. Two strong blocks on the diagonal mean that each class is alike within itself."
        )
        if not isinstance(context.part, Pair):
            self.caption = _(
                "K(xᵢ, xⱼ) for every pair of points, with near points in near rows: all that the "
                "dual knows of where they lie."
            )

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        """Row i and column j have their cell's top left corner at (j, −i)."""
        theme, n, rim = figure.theme, len(self.ids), 2.6 * figure.theme.text
        room = min(figure.width() - rim - 5 * theme.text, figure.height() - rim - 2 * theme.text)
        side = max(round(room), 1)
        left = max(rim, (figure.width() - side - theme.text) / 2)
        plot = figure.add_plot(area := QRectF(round(left), round(rim), side, side), axes=False)
        plot.show_box([0, -n], [n, 0])
        colours = _colours(theme)[self._levels]
        plot.image("matrix", smooth=False).show_colours(colours, QRectF(0, -n, n, n))
        self._draw_cells(figure, plot)
        self._draw_rims(figure, area)
        self._draw_scale(figure, QRectF(area.right() + theme.gap, area.top(), theme.gap, side))
        if viewer.pointer is not None and (at := self._cell_at(plot, viewer.pointer)):
            i, j = self.ids[list(at)]
            entry = f"K(𝐱_{{{i}}}, 𝐱_{{{j}}}) = {significant(self.K[at])}"
            place = (area.center().x(), area.bottom() + theme.text)
            figure.add_overlay().math(entry, place, anchor=0.5)

    def point_at(self, figure: Figure, pixel: Floats) -> int | None:
        at = self._cell_at(figure.plots[0], pixel)
        return int(self.ids[at[0]]) if at else None

    def _cell_at(self, plot: Plot, pixel: Floats) -> tuple[int, int] | None:
        j, i = np.floor(plot.from_figure(pixel) * (1, -1)).astype(int).tolist()
        return (i, j) if min(i, j) >= 0 and max(i, j) < len(self.ids) else None

    def _draw_cells(self, figure: Figure, plot: Plot) -> None:
        theme, n, layer = figure.theme, len(self.ids), plot.layer("values")
        if plot.area.width() / n > 2.6 * theme.text:
            for (i, j), value in np.ndenumerate(self.K):
                colour = theme.card if abs(value) > 0.6 * self.largest else theme.ink
                layer.text(significant(value, 3), (j + 0.5, -i - 0.5), colour, 0.5)
        for k in np.flatnonzero(figure.is_chosen(self.ids))[:_MAX_CHOSEN].tolist():
            column = np.array([[k, 0], [k + 1, 0], [k + 1, -n], [k, -n], [k, 0]])
            for outline in (column, -column[:, ::-1]):
                layer.fill([outline], theme.accent, 0.12)
                layer.curves([outline], theme.accent, 1)

    def _draw_rims(self, figure: Figure, area: QRectF) -> None:
        """Along the top and the left: each point's marker, and its number if there is room."""
        theme, cell, overlay = figure.theme, area.width() / len(self.ids), figure.add_overlay()
        along = cell * (np.arange(len(self.ids)) + 0.5)
        outside = np.full(len(along), -theme.gap)
        crowd = int((80 / cell) ** 2.2)  # as many points as would get markers of a cell's size
        for offsets, shift, anchor in (
            ((along, outside), (0, -theme.icon), 0.5),
            ((outside, along), (-theme.gap, 0), 1.0),
        ):
            pixels = np.column_stack(offsets) + area.topLeft().toTuple()
            figure.add_points(None, pixels, self.labels, self.ids, crowd)
            if cell > 1.3 * theme.text:
                for pixel, number in zip(pixels, self.ids, strict=True):
                    overlay.text(str(number), pixel, anchor=anchor, shift=shift)

    def _draw_scale(self, figure: Figure, bar: QRectF) -> None:
        least = -self.largest if self.K.min() < 0 else 0.0
        colours = _colours(figure.theme)[0 if least else _LEVELS :]
        plot, overlay = figure.add_plot(bar, axes=False), figure.add_overlay()
        plot.show_box([0, 0], [1, 1])
        image = plot.image("scale", smooth=False)
        image.show_colours(np.tile(colours[:, None], 4), QRectF(0, 0, 1, 1))
        for value, y in ((self.largest, bar.top() + 6), (least, bar.bottom() - 6)):
            overlay.text(significant(value, 3), (bar.right() + 4, y))


def _neighbourly_key(X: Floats, y: Floats) -> Floats:
    """An order in which near points get near rows.

    In a plane it is the angle about the class's centre, and else the way towards the other class.
    Without a second class, that way is along the first feature.
    """
    if not np.ptp(y):
        return X[:, 0] if X.shape[1] != 2 else np.arctan2(*(X - X.mean(axis=0)).T)
    positive, negative = X[y > 0].mean(axis=0), X[y < 0].mean(axis=0)
    if X.shape[1] != 2:
        way: Floats = X @ (negative - positive)
        return way
    angles: Floats = np.arctan2(*(X - np.where(y[:, None] > 0, positive, negative)).T)
    return angles


@lru_cache(maxsize=2)
def _colours(theme: Theme) -> NDArray[np.uint32]:
    """For each level, from the most negative to the most positive."""
    shares = np.linspace(-_STRONGEST, _STRONGEST, 2 * _LEVELS + 1).tolist()
    colours = [mixed(theme.card, theme.heat if s > 0 else theme.cold, abs(s)).rgb() for s in shares]
    return np.array(colours, np.uint32)
