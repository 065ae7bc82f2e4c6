"""The Lagrange picture for this SVM, in the plane of w."""

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.progress import ProgressCallback
from svmgui.gui.desktop.theme import faded
from svmgui.gui.panels.base import require_two_features
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.legend import colour_entry
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.widgets.diagram import Diagram, Formulas, Viewer
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching import geometry
from svmgui.teaching.context import Context, NotApplicable
from svmgui.teaching.markup import in_brackets

_MAX_NAMED = 6  # constraints that carry their point's name
_ALONG = (0.36, -0.36, 0.24, -0.24, 0.48, -0.48)  # where those names go, in sides of the plot
_PARALLEL = 0.2  # the sine of an angle under which two arrows would hide each other


class PlaneOfW(Diagram[Context]):
    title = N_("Plane of w")

    def __init__(self, context: Context, watch: ProgressCallback) -> None:
        require_two_features(context)
        context.require_linear()
        context.require_few()
        self.context, solution = context, context.solution
        if solution.w is None or solution.flat:
            raise NotApplicable(_("w = 0, so the circle has shrunk to the origin."))
        self.w, self.arrows = solution.w, geometry.arrows(solution)
        self.normals, self.levels = geometry.half_planes(solution)
        lengths = np.hypot(*self.normals.T)
        with np.errstate(all="ignore"):  # a point at the origin has no line
            self.directions, self.distances = self.normals / lengths[:, None], self.levels / lengths
        self.chain = np.cumsum([[0, 0], *(step for _rows, step in self.arrows)], axis=0)
        steps = " + ".join(_vector(step) for _rows, step in self.arrows)
        self.formulas = Formulas.of(["𝐰 = Σ_i α_i y_i 𝐱_i"], [f"𝐰 = {steps} = {_vector(self.w)}"])
        self.caption = _(
            "With b and the slacks held, each point allows a half-plane of w. The least circle "
            "of ½‖w‖² touches what they leave at w, and the arrows αᵢyᵢxᵢ add up to it."
        )
        if solution.slack.any():
            self.caption += " " + _("Held slacks can leave as little as that one point.")

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        theme, plot = figure.theme, figure.add_plot()
        angles = np.linspace(0, 2 * np.pi, 121)
        circle = np.hypot(*self.w) * np.column_stack([np.cos(angles), np.sin(angles)])
        plot.show_around(np.vstack([0.3 * circle, self.chain, self.w + 0.55 * circle]), equal=True)
        plot.set_axes("w_1", "w_2")
        plot.add_grid()
        low, high = plot.viewport.corners
        box = np.where([[0, 0], [1, 0], [1, 1], [0, 1]], high, low)
        self._draw_region(figure, plot, geometry.clipped(box, self.normals, self.levels))
        self._draw_constraints(figure, plot, 2 * float(np.abs(box).max()))
        plot.layer("circle").dashes([circle], theme.muted, theme.thin_line, theme.dash / 2)
        self._draw_arrows(figure, plot)
        self._name_constraints(figure, plot)

    def point_at(self, figure: Figure, pixel: Floats) -> int | None:
        """The point whose constraint's line is under the pointer."""
        plot = figure.plots[0]
        gaps = np.abs(self.directions @ plot.from_figure(pixel) - self.distances)
        near = gaps < figure.theme.reach / 2 / plot.viewport.scale[0]
        return int(self.context.ids[np.nanargmin(gaps)]) if near.any() else None

    def _draw_region(self, figure: Figure, plot: Plot, region: Floats) -> None:
        """Two constraints that face each other leave only a line, which is drawn broad."""
        theme, pixels = figure.theme, plot.viewport.to_pixels(region)
        if len(region) < 2 or np.ptp(pixels, axis=0).max() < theme.marker:
            return
        layer, offsets = plot.layer("allowed region"), pixels - pixels.mean(axis=0)
        _length, breadth = np.linalg.svd(offsets, compute_uv=False)
        if breadth > theme.marker / 2:
            layer.fill([region], theme.good, 0.25)
        else:
            ends = region[np.argsort(offsets @ offsets[np.hypot(*offsets.T).argmax()])[[0, -1]]]
            layer.segments(ends[None], faded(theme.good, 0.4), 2 * theme.marker)
        entry = colour_entry(theme, theme.good, _("allowed by every point"))
        figure.add_legend([entry], plot.area.left() + theme.gap, 0.7 * theme.text)

    def _draw_constraints(self, figure: Figure, plot: Plot, reach: float) -> None:
        theme, context, layer = figure.theme, self.context, plot.layer("constraints")
        rows = np.flatnonzero(np.abs(self.distances) < reach)
        feet = self.directions[rows] * self.distances[rows, None]
        along = self.directions[rows, ::-1] * (1, -1)
        ends = np.stack([feet - reach * along, feet + reach * along], axis=1)
        support, chosen = context.solution.alpha[rows] > 0, figure.is_chosen(context.ids[rows])
        for label in context.pair.sides:
            own, colour = context.labels[rows] == label, theme.classes[label]
            for which, strength, width in (
                (~support, 1.0, theme.thin_line),
                (support, 2.0, theme.thin_line),
            ):
                opacity = min(0.7, strength / max(int(which.sum()), 4) ** 0.5)
                layer.segments(ends[own & which], faded(colour, opacity), width)
            layer.segments(ends[own & chosen], colour, theme.boundary_line)

    def _name_constraints(self, figure: Figure, plot: Plot) -> None:
        """Those nearest to w get their point's name, and an arrow into the side that they allow."""
        theme, context, viewport = figure.theme, self.context, plot.viewport
        gaps = np.nan_to_num(self.directions @ self.w - self.distances, nan=np.inf)
        order = np.lexsort((gaps.round(9), ~figure.is_chosen(context.ids)))
        side, layer = float(np.ptp(viewport.corners, axis=0).min()), plot.layer("sides")
        for k, row in enumerate(order[np.isfinite(gaps[order])][:_MAX_NAMED]):
            normal, colour = self.directions[row], theme.classes[context.labels[row]]
            along = normal[::-1] * (1, -1) * np.sign(normal @ self.w or 1)
            tail = self.w - gaps[row] * normal + _ALONG[k] * side * along
            if viewport.sees(viewport.to_pixels(tail), -theme.icon):
                tip = tail + 1.2 * theme.icon / viewport.scale * normal
                layer.arrow(tail, tip, colour, theme.margin_line)
                plot.keep_clear([np.array([tail, tip])])
                plot.label(f"𝐱_{{{context.ids[row]}}}", tip, colour, 0)

    def _draw_arrows(self, figure: Figure, plot: Plot) -> None:
        """An arrow that would lie on another is drawn beside its place, and tied to it."""
        theme, context, chain, layer = figure.theme, self.context, self.chain, plot.layer("arrows")
        lane = 1.1 * theme.icon / float(plot.viewport.scale[0])
        layer.arrow(chain[0], chain[-1], theme.ink, theme.boundary_line)
        layer.dot(chain[-1], theme.ink)
        drawn, names = [chain[[0, -1]]], [("𝐰", theme.ink)]
        for k, (rows, _step) in enumerate(self.arrows):
            colour, i = theme.classes[context.labels[rows[0]]], f"{{{context.ids[rows[0]]}}}"
            ends = _beside(chain[k : k + 2], drawn, lane)
            layer.dashes(np.stack([chain[k : k + 2], ends], axis=1), colour, 1, theme.dash / 4)
            chosen = figure.is_chosen(context.ids[rows]).any()
            layer.arrow(ends[0], ends[1], colour, theme.boundary_line * (1.5 if chosen else 0.85))
            drawn.append(ends)
            names.append((f"α_{i}y_{i}𝐱_{i}" if len(rows) == 1 else "Σ α_i y_i 𝐱_i", colour))
        plot.keep_clear(drawn)
        for ends, (name, colour) in zip(drawn, names, strict=True):
            plot.label(name, ends.mean(axis=0), colour)


def _beside(ends: Floats, others: list[Floats], lane: float) -> Floats:
    """The arrow, moved sideways by whole lanes until it lies along none of the others."""
    step = ends[1] - ends[0]
    way = step / (np.hypot(*step) or 1)
    normal = way[::-1] * (1, -1)

    def is_hidden_by(other: Floats, arrow: Floats) -> bool:
        across, along = (other - arrow[0]) @ normal, (other - arrow[0]) @ way
        is_parallel = np.ptp(across) < _PARALLEL * np.ptp(along)
        is_near = np.abs(across).min() < 0.9 * lane
        return bool(
            is_parallel and is_near and along.max() > lane and along.min() < step @ way - lane
        )

    places = (ends + k * lane * normal for k in range(len(others) + 1))
    return next((p for p in places if not any(is_hidden_by(other, p) for other in others)), ends)


def _vector(values: Floats) -> str:
    return in_brackets(map(significant, values))
