"""The classes' convex hulls, and the shortest link between them."""

import numpy as np

from svmgui.core.progress import ProgressCallback
from svmgui.gui.panels.base import require_two_features
from svmgui.gui.plotting.features import model_symbols
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.widgets.diagram import Diagram, Viewer
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching import geometry
from svmgui.teaching.context import Context


class Hulls(Diagram[Context]):
    title = N_("Hulls")

    def __init__(self, context: Context, watch: ProgressCallback) -> None:
        require_two_features(context)
        context.require_linear()
        context.require_few()
        self.context, X, y = context, context.problem.X, context.problem.y
        sides = [(y == side) & (context.problem.caps > 0) for side in (-1, 1)]
        self.whole = self.reduced = [geometry.hull(X[side]) for side in sides]
        self.link = None
        if context.pair.status == "not_separable" and not context.hidden:
            self.caption = _(
                "The hulls meet, so no line can pass between them: no hard margin exists."
            )
            return
        solution = context.solution
        self.link, shares = geometry.weighted_means(solution), geometry.largest_shares(solution)
        self.caption = _(
            "The shortest link between the hulls joins the α-weighted means of the two classes. "
            "It points along w, and the boundary crosses it at right angles."
        )
        if shares[shares > 0].min() < 1:
            self.reduced = [geometry.hull(X[side], shares[side]) for side in sides]
            self.caption = _(
                "The cap C lets no point weigh more than {cap} in a mean, which shrinks the hulls. "
                "The shortest link joins the α-weighted means, and points along w."
            ).format(cap=significant(shares.max(), 3))
            if context.problem.weights is not None:
                self.caption = _(
                    "Each point's cap limits how much it may count in a mean, which shrinks the "
                    "hulls. The shortest link joins the α-weighted means, and points along w."
                )
        if solution.flat:
            self.caption = _("Even the shrunken hulls meet. The link has no length, so w = 0.")

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        theme, context, solution = figure.theme, self.context, self.context.pair.solution
        plot = figure.add_plot()
        plot.show_around(context.problem.X, equal=True)
        plot.set_axes(*model_symbols(context.classifier))
        plot.add_grid()
        layer = plot.layer("hulls")
        for label, *hulls in zip(context.pair.sides, self.whole, self.reduced, strict=True):
            whole, reduced = (np.vstack([hull, hull[:1]]) for hull in hulls)
            layer.dashes([whole], theme.classes[label], 1, theme.dash / 2)
            layer.fill([reduced], theme.classes[label], 0.2)
            layer.curves([reduced], theme.classes[label], theme.margin_line)
        if solution and solution.w is not None and not solution.flat:
            w, (low, high) = solution.w, plot.viewport.corners
            middle = (low + high) / 2
            foot = middle - w * (w @ middle + solution.b) / (w @ w)
            along = w[::-1] * (1, -1) / np.hypot(*w) * (high - low).sum()
            line = np.array([foot - along, foot + along])
            plot.layer("boundary").curves([line], theme.muted, theme.thin_line)
        if self.link is not None:
            layer = plot.layer("link")
            layer.curves([self.link], theme.ink, theme.boundary_line)
            for end in self.link:
                layer.dot(end, theme.ink, 0.6)
        figure.add_points(plot, context.problem.X, context.labels, context.ids)
