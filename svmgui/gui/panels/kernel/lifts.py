"""The points lifted onto a surface, where a flat plane parts them."""

import numpy as np
from PySide6.QtCore import QRectF

from svmgui.core.arrays import Floats
from svmgui.core.errors import NoSolution
from svmgui.core.progress import ProgressCallback
from svmgui.gui.desktop.theme import faded
from svmgui.gui.panels.base import require_two_features
from svmgui.gui.panels.kernel.parabola import draw_parabola
from svmgui.gui.plotting.features import model_symbols
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.layers import Layer
from svmgui.gui.plotting.projection import Projection
from svmgui.gui.plotting.sheet import add_sheet
from svmgui.gui.plotting.text import markup_as_plain
from svmgui.gui.widgets.diagram import Diagram, Drag, Formulas, Viewer
from svmgui.i18n import N_, _
from svmgui.teaching import contours, geometry, lifting
from svmgui.teaching.context import Context, NotApplicable
from svmgui.teaching.formulas import signed_sum
from svmgui.teaching.markup import in_brackets

_NODES = 61
_WIRES = 4  # nodes from one wire to the next
_TILTING = 0.4  # the share of the animation in which the plane tilts, before the points rise


class _Lift(Diagram[Context]):
    """A surface and the points on it, cut by the plane normal·(x₁, x₂, z) + offset = 0."""

    drag = Drag.TURNS
    height_name: str
    mesh: Floats
    points: Floats
    normal: Floats
    offset: float

    def __init__(self, context: Context, watch: ProgressCallback) -> None:
        require_two_features(context)
        self.context, X = context, context.problem.X
        self.symbols = model_symbols(context.classifier)
        size = float(np.ptp(X, axis=0).max()) or 1.0
        half = np.maximum(np.ptp(X, axis=0) / 2 + 0.08 * size, 0.25 * size)
        middle = (X.min(axis=0) + X.max(axis=0)) / 2
        self.xs, self.ys = np.linspace(middle - half, middle + half, _NODES).T
        self.floor = np.stack(np.meshgrid(self.xs, self.ys), axis=-1)

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        self.draw_in(figure, figure.rect(), viewer)

    def draw_in(self, figure: Figure, area: QRectF, viewer: Viewer) -> None:
        """As progress goes to 1, the floor tilts, the points rise, and the plane cuts them."""
        theme, context, z = figure.theme, self.context, self.points[:, 2]
        room = 0.2 * float(np.ptp(z)) or 1.0
        low, high = self.mesh.min(axis=(0, 1)), self.mesh.max(axis=(0, 1))
        low[2], high[2] = max(low[2], z.min() - room), min(high[2], z.max() + room)
        if high[2] - low[2] < 1e-9:
            low[2], high[2] = low[2] - 1, high[2] + 1
        camera = viewer.camera.on_the_way(min(viewer.progress / _TILTING, 1))
        plot, project = figure.add_plot(area, axes=False), Projection(camera, low, high)
        risen = np.array([1, 1, max(viewer.progress - _TILTING, 0) / (1 - _TILTING)])
        floor = (1 - risen) * np.clip(0, low, high)
        project.draw_axes(plot, (*self.symbols, self.height_name))
        wires = [self.mesh[::_WIRES], self.mesh.transpose(1, 0, 2)[::_WIRES]]
        ends = np.concatenate(
            [np.stack([w[:, :-1], w[:, 1:]], axis=2).reshape(-1, 2, 3) for w in wires]
        )
        ends = ends[((low[2] <= ends[..., 2]) & (ends[..., 2] <= high[2])).all(axis=1)]

        # What lies behind the plane, then the plane, then what lies before it.
        for positive in (False, True) if project.faces_eye(self.normal) else (True, False):
            if viewer.progress == 1 and positive == project.faces_eye(self.normal):
                self._draw_plane(plot.layer("plane"), project)
            side = theme.classes[context.pair.sides[positive]]
            colour = faded(side if viewer.progress == 1 else theme.muted, 0.4)
            here = (self._side(ends.mean(axis=1)) >= 0) == positive
            plot.layer("surface").segments(project(floor + risen * ends[here]), colour, 1)
            rows = np.flatnonzero((self._side(self.points) >= 0) == positive)
            places = project(floor + risen * self.points[rows])
            figure.add_points(plot, places, context.labels[rows], context.ids[rows], len(z))

    def _draw_plane(self, layer: Layer, project: Projection) -> None:
        low, high = project.low, project.high
        if not self.normal.any():
            return
        # Solve the plane for its steepest coordinate, and cut it where that leaves the box.
        k = int(np.abs(self.normal * (high - low)).argmax())
        others = [axis for axis in range(3) if axis != k]
        slope, base = -self.normal[others] / self.normal[k], -self.offset / self.normal[k]
        box = np.where([[0, 0], [1, 0], [1, 1], [0, 1]], high[others], low[others])
        corners = geometry.clipped(
            box, np.array([slope, -slope]), np.array([low[k] - base, base - high[k]])
        )
        if len(corners) > 2:
            outline = project(np.insert(corners, k, corners @ slope + base, axis=1))
            layer.fill([outline], layer.theme.well, 0.68)
            layer.curves([np.vstack([outline, outline[:1]])], layer.theme.muted, 1)
        cut = contours.lines(contours.tracer(self.xs, self.ys, self._side(self.mesh)), 0)
        lines = [project(self._onto_surface(line)) for line in cut]
        layer.curves(lines, layer.theme.ink, layer.theme.margin_line)

    def _side(self, points: Floats) -> Floats:
        return points @ self.normal + self.offset

    def _onto_surface(self, cut: Floats) -> Floats:
        """Points of the plane (x₁, x₂) where the surface meets the plane, with their z."""
        raise NotImplementedError


class LiftByF(_Lift):
    title = N_("Lift by f")
    height_name = "f(𝐱)"

    def __init__(self, context: Context, watch: ProgressCallback) -> None:
        super().__init__(context, watch)
        solution = context.solution
        self.mesh = np.dstack([self.floor, solution.decision_grid(self.xs, self.ys)])
        self.points = np.column_stack([context.problem.X, solution.margins * context.problem.y])
        self.normal, self.offset = (
            np.array([0.0, 0.0, float(not solution.flat)]),
            solution.b * solution.flat,
        )
        self.caption = _(
            "Each point is raised to its own f(x), and the flat plane z = 0 cuts the surface along "
            "the boundary. This is one direction of the feature space, that of w. Drag to turn."
        )
        if context.problem.kernel.linear:
            self.caption = _(
                "Each point is raised to its f(x). With the linear kernel the surface is itself "
                "flat, so the plane z = 0 can only cut it in a line. Drag to turn."
            )

    def _onto_surface(self, cut: Floats) -> Floats:
        return np.pad(cut, ((0, 0), (0, 1)))


class LiftToBowl(Diagram[Context]):
    """Two features are lifted onto a bowl, and one onto a parabola."""

    title = N_("Bowl")
    drag = Drag.TURNS

    def __init__(self, context: Context, watch: ProgressCallback) -> None:
        self.context = context
        self._lift = None if context.problem.X.shape[1] == 1 else _BowlLift(context, watch)
        self._bowl = self._lift.bowl if self._lift else _bowl(context, watch)
        self.formulas = self._formulas()
        if self._lift:
            self.caption = self._lift.caption
            return
        if self._bowl.separates:
            self.caption = _("Lifted onto a parabola, the classes are parted by a straight line.")
        else:
            self.caption = _("Lifted onto a parabola, no straight line parts these classes.")
        self.caption += " " + _("The line is a linear SVM of its own, not the model on the canvas.")

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        """The notice is part of the picture, since a lesson or an export shows no caption."""
        notice = _("A separate linear SVM, not the model on the canvas")
        band = QRectF(0, 0, max(figure.width(), 1), 3 * figure.theme.text)
        top = round(add_sheet(figure, band, lambda sheet: sheet.note(notice), largest=1).bottom())
        if self._lift:
            self._lift.draw_in(figure, figure.rect().adjusted(0, top, 0, 0), viewer)
        else:
            plot, lifted = figure.add_plot(figure.plot_area(top)), self._bowl.solution
            draw_parabola(figure, plot, self.context, lifted, viewer.progress)

    def _formulas(self) -> Formulas:
        symbols, plane = model_symbols(self.context.classifier), self._bowl.solution
        assert plane.w is not None
        height = " + ".join(symbol + "^2" for symbol in symbols)
        terms = zip((*plane.w, plane.b), (*symbols, f"({height})", ""), strict=True)
        general = [f"φ(𝐱) = {in_brackets([*symbols, height])}", "𝐰·φ(𝐱) + b = 0"]
        return Formulas.of(general, [f"{signed_sum(terms)} = 0"])


class _BowlLift(_Lift):
    def __init__(self, context: Context, watch: ProgressCallback) -> None:
        super().__init__(context, watch)
        self.bowl = bowl = _bowl(context, watch)
        assert bowl.solution.w is not None
        self.mesh, self.points = lifting.lift(self.floor), bowl.solution.problem.X
        self.normal, self.offset = bowl.solution.w, bowl.solution.b
        self.height_name = "{}^2 + {}^2".format(*self.symbols)
        if bowl.separates:
            verdict = _("Lifted to z = {height}, the classes are parted by a flat plane.")
        else:
            verdict = _("Lifted to z = {height}, no plane parts these classes. Try Rings.")
        height = "{}² + {}²".format(*map(markup_as_plain, self.symbols))
        self.caption = verdict.format(height=height)
        self.caption += " " + _(
            "The plane is a linear SVM of its own on the lifted points, not the model on the "
            "canvas. Seen from above, its cut is a circle or a line."
        )

    def _onto_surface(self, cut: Floats) -> Floats:
        return lifting.lift(cut)


def _bowl(context: Context, watch: ProgressCallback) -> lifting.Bowl:
    context.require_shown()  # the bowl's plane is often close to the hidden line
    try:
        return lifting.Bowl.of(context.problem, watch)
    except NoSolution:
        raise NotApplicable(_("Floating-point numbers cannot carry this answer.")) from None
