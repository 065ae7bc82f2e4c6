"""The classes' convex hulls, and the shortest link between them."""

import numpy as np

from svmgui.core.problem import Watch
from svmgui.gui.drawing.axes import Axes
from svmgui.gui.drawing.easel import Easel
from svmgui.gui.stage import Exhibit
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching import geometry
from svmgui.teaching.formulas import feature_symbols
from svmgui.teaching.subject import Subject


class Hulls(Exhibit[Subject]):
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

    def draw(self, easel: Easel) -> None:
        theme, subject, solution = easel.theme, self.subject, self.subject.pair.solution
        axes = Axes.around(easel, subject.problem.X).equalised()
        across, up = feature_symbols(subject.classifier.scene.features)
        axes.draw(across, up)
        with axes.clipped():
            for label, *hulls in zip(subject.pair.sides, self.whole, self.reduced, strict=True):
                whole, reduced = (axes.to_pixels(np.vstack([hull, hull[:1]])) for hull in hulls)
                easel.strokes.dashes([whole], theme.classes[label], 1, theme.dash / 2)
                easel.fill([reduced], theme.classes[label], 0.2)
                easel.strokes.curves([reduced], theme.classes[label], theme.margin_line)
            if solution and solution.w is not None and not solution.flat:
                w, middle = solution.w, (axes.low + axes.high) / 2
                foot = middle - w * solution.decision_function([middle]) / (w @ w)
                along = w[::-1] * (1, -1) / np.hypot(*w) * (axes.high - axes.low).sum()
                line = axes.to_pixels(np.array([foot - along, foot + along]))
                easel.strokes.curves([line], theme.muted, theme.thin_line)
            if self.link is not None:
                ends = axes.to_pixels(self.link)
                easel.strokes.curves([ends], theme.ink, theme.boundary_line)
                for end in ends:
                    easel.dot(end, theme.ink, 0.6)
            easel.points(axes.to_pixels(subject.problem.X), subject.labels, subject.ids)
