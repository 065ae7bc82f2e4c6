"""The classes' convex hulls, and the shortest link between them."""

import numpy as np

from svmgui.core.problem import Watch
from svmgui.gui.diagram import Diagram, Viewer
from svmgui.gui.plotting.features import model_symbols
from svmgui.gui.plotting.figure import Figure
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching import geometry
from svmgui.teaching.subject import Subject


class Hulls(Diagram[Subject]):
    title = N_("Hulls")

    def __init__(self, subject: Subject, watch: Watch) -> None:
        subject.require_linear()
        subject.require_few()
        self.subject, X, y = subject, subject.problem.X, subject.problem.y
        self.whole = self.reduced = [geometry.hull(X[y == side]) for side in (-1, 1)]
        self.link = None
        if subject.pair.status == "not_separable" and not subject.hidden:
            self.caption = _(
                "The hulls meet, so no line can pass between them: no hard margin exists."
            )
            return
        solution = subject.solution
        self.link, cap = geometry.weighted_means(solution), geometry.largest_weight(solution)
        self.caption = _(
            "The shortest link between the hulls joins the α-weighted means of the two classes. "
            "It points along w, and the boundary crosses it at right angles."
        )
        if cap < 1:
            self.reduced = [geometry.hull(X[y == side], cap) for side in (-1, 1)]
            self.caption = _(
                "The cap C lets no point weigh more than {cap} in a mean, which shrinks the hulls. "
                "The shortest link joins the α-weighted means, and points along w."
            ).format(cap=significant(cap, 3))
        if solution.flat:
            self.caption = _("Even the shrunken hulls meet. The link has no length, so w = 0.")

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        theme, subject, solution = figure.theme, self.subject, self.subject.pair.solution
        plot = figure.add_plot()
        plot.show_around(subject.problem.X, equal=True)
        plot.set_axes(*model_symbols(subject.classifier.scene))
        plot.add_grid()
        layer = plot.layer("hulls")
        for label, *hulls in zip(subject.pair.sides, self.whole, self.reduced, strict=True):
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
        figure.add_points(plot, subject.problem.X, subject.labels, subject.ids)
