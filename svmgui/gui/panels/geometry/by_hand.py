"""Three points by hand: the working, a map of the dual, and its surface over the feasible α."""

import numpy as np
from PySide6.QtCore import QRectF

from svmgui.core.arrays import Floats
from svmgui.core.progress import ProgressCallback
from svmgui.gui.desktop.theme import Theme, mixed
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.plotting.projection import Camera, Projection
from svmgui.gui.plotting.sheet import add_working
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.widgets.diagram import Diagram, Drag, Formulas, Viewer
from svmgui.i18n import N_, _
from svmgui.teaching import contours, geometry
from svmgui.teaching.context import Context
from svmgui.teaching.markup import rounded
from svmgui.teaching.three_points import Place
from svmgui.teaching.worked_by_hand import STAGES, WorkedByHand

_RAYS, _RINGS, _NODES = 13, 17, 90
_FURTHEST = 12  # times the size of the optimum, beyond which the stationary point is off the map
_FACING = (1.2, 0.1)  # radians that turn and raise the usual camera to see the dome from α = 0
_BOUNDS = np.array([[1.0, 0], [0, 1], [1, 1]])  # the three multipliers, in terms of the first two


class ByHand(Diagram[Context]):
    """Its plots count α in units of the optimum's size, so that no scale of α overflows."""

    title = N_("Three points by hand")
    drag = Drag.TURNS

    def __init__(self, context: Context, watch: ProgressCallback) -> None:
        self.worked = worked = WorkedByHand(context)
        self.stages, solved = worked.stages(), worked.solved
        self.formulas = Formulas.of(worked.general(), [x for stage in self.stages for x in stage])
        self._unit = sum(solved.optimum or ()) or 1 / (max(map(max, solved.Q)) or 1)
        self._Q = np.array([[rounded(q * self._unit) for q in row] for row in solved.Q])
        self._caps = np.array(
            [rounded(min(cap, 1000 * self._unit) / self._unit) for cap in solved.caps]
        )
        self.caption = _(
            "The dual D is a dome over two multipliers. Its top is the answer if it lies in the "
            "green, feasible region. If not, the answer is on an edge. Drag to turn."
        )
        if context.hidden:
            self.caption = _(
                "The answer is hidden. Find where D is stationary, and see whether that is "
                "feasible. If it is not, try each edge of the green region."
            )
        elif not solved.is_exact:
            self.caption += " " + _("This kernel gives no fractions, so the numbers are rounded.")

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        count = min(1 + round(viewer.progress * (len(STAGES) - 1)), len(self.stages))
        lines = [line for stage in self.stages for line in stage]
        shown = sum(map(len, self.stages[:count]))
        area = add_working(figure, lambda sheet: sheet.write(lines, shown))
        first, second = _halves(area)
        marks = self._marks(figure.theme, count)
        self._draw_map(figure.add_plot(first, axes=False), marks)
        self._draw_surface(figure.add_plot(second, axes=False), marks, viewer.camera)

    def _marks(self, theme: Theme, count: int) -> list[tuple[Place, str]]:
        """The places that the first `count` stages have found, each with its colour."""
        solved, marks = self.worked.solved, {}
        if count > 1 and solved.stationary:
            is_broken = solved.broken_bound(solved.stationary)
            marks[solved.stationary] = theme.warning if is_broken else theme.good
        if count > 2:
            for edge in solved.edges:
                marks[edge.best] = theme.good if edge.best == solved.optimum else theme.muted
        return sorted(marks.items(), key=lambda mark: mark[1] == theme.muted)

    def _draw_map(self, plot: Plot, marks: list[tuple[Place, str]]) -> None:
        theme, solved = plot.theme, self.worked.solved
        corners = [[0, 0], [1.5, 0], [0, 1.5]]
        if solved.stationary and np.abs(top := self._scaled(solved.stationary)).max() < _FURTHEST:
            corners.append(top.tolist())
        plot.show_around(np.array(corners), 0.3)
        low, high = plot.viewport.corners
        box = np.where([[0, 0], [1, 0], [1, 1], [0, 1]], high, low)
        region = geometry.clipped(
            box, np.vstack([_BOUNDS, -_BOUNDS]), np.concatenate([np.zeros(3), -self._caps])
        )
        layer = plot.layer("feasible region")
        layer.fill([region], theme.good, 0.2)
        xs, ys = np.linspace(low, high, _NODES).T
        heights = self._dual(np.stack(np.meshgrid(xs, ys), axis=-1))
        tracer, best = contours.tracer(xs, ys, heights), float(self._dual(self._best()))
        peak = max(heights.max(), best)
        drops = ((peak - best) or best / 2) * np.array([0.15, 1, 4, 16])
        for level in peak - drops:
            layer.curves(
                contours.lines(tracer, level), mixed(theme.card, theme.heat, 0.5), theme.thin_line
            )
        for k, name in enumerate(self.worked.names[:2]):
            axis = np.array([low, high]) * np.eye(2)[k]
            layer.arrow(axis[0], axis[1], theme.ink, theme.thin_line)
            plot.keep_clear([axis])
            plot.label(name, 0.93 * axis[1], theme.ink, 0)
        for place, colour in reversed(marks):
            layer.dot(self._scaled(place), colour, 0.7, hollow=colour == theme.warning)
            plot.placer.take_points(plot.viewport.to_pixels(self._scaled(place)[None]))
        for place, colour in marks:
            text = plain_text(self.worked.place(place), theme.text)
            plot.label(text, self._scaled(place), colour, theme.marker)

    def _draw_surface(self, plot: Plot, marks: list[tuple[Place, str]], camera: Camera) -> None:
        theme, mesh = plot.theme, self._mesh()
        sides = mesh.max(axis=(0, 1))
        sides[sides == 0] = 1
        mesh /= sides  # into the unit cube, since one α may stay far below the other
        turned = Camera(camera.azimuth + _FACING[0], camera.elevation + _FACING[1])
        project = Projection(turned, np.zeros(3), np.ones(3))
        project.draw_axes(plot, (*self.worked.names[:2], "D"))
        layer = plot.layer("surface")
        rim = np.vstack([mesh[0], mesh[:, -1], mesh[-1, ::-1]])
        layer.fill([project(rim * (1, 1, 0))], theme.good, 0.2)
        wires = [*project(mesh), *project(mesh[:, ::2]).transpose(1, 0, 2)]
        layer.curves(wires, mixed(theme.card, theme.heat, 0.45), 1)
        layer.curves([project(rim)], theme.heat, theme.thin_line)
        for place, colour in marks:
            if colour != theme.warning:
                floor = self._scaled(place)
                foot, top = project(np.array([[*floor, 0], [*floor, self._dual(floor)]]) / sides)
                layer.dashes([np.array([foot, top])], colour, theme.thin_line, theme.dash / 2)
                layer.dot(top, colour, 0.8)

    def _mesh(self) -> Floats:
        """Rays from α = 0, each as far as a cap or to where D has fallen back to 0."""
        shares = np.linspace(float(not self._caps[0]), float(bool(self._caps[1])), _RAYS)
        ways = np.column_stack([1 - shares, shares])
        curvatures = np.einsum("ri,ij,rj->r", ways, self._Q, ways)
        rates = np.maximum(ways @ _BOUNDS.T, 1e-300)
        to_caps = np.where(rates > 1e-300, self._caps / rates, np.inf).min(axis=1)
        lengths = np.minimum(to_caps, 4 / np.maximum(curvatures, 0.5))
        floor = ways[:, None] * np.outer(lengths, np.linspace(0, 1, _RINGS))[..., None]
        return np.dstack([floor, self._dual(floor)])

    def _best(self) -> Floats:
        optimum = self.worked.solved.optimum
        return self._scaled(optimum) if optimum else np.array([0.1, 0.1])

    def _scaled(self, place: Place) -> Floats:
        return np.array([rounded(value / self._unit) for value in place])

    def _dual(self, places: Floats) -> Floats:
        heights: Floats = 2 * places.sum(axis=-1) - (places @ self._Q * places).sum(axis=-1) / 2
        return heights


def _halves(area: QRectF) -> tuple[QRectF, QRectF]:
    """Side by side, or one above the other unless the area is wide."""
    first, second = QRectF(area), QRectF(area)
    if area.width() > 1.2 * area.height():
        first.setRight(round(area.center().x()) + 1)
        second.setLeft(first.right() - 1)
    else:
        first.setBottom(round(area.center().y()) + 1)
        second.setTop(first.bottom() - 1)
    return first, second
