"""The entries of w, one bar for each feature."""

import numpy as np
from PySide6.QtCore import QRectF

from svmgui.core.progress import ProgressCallback
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.legend import colour_entry
from svmgui.gui.plotting.plot import axis_height
from svmgui.gui.plotting.text import math_text, plain_text
from svmgui.gui.widgets.diagram import Diagram, Viewer
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.teaching.context import Context, NotApplicable

_BAR = 0.34  # half a bar's thickness, in rows


class WByFeature(Diagram[Context]):
    title = N_("w by feature")

    def __init__(self, context: Context, watch: ProgressCallback) -> None:
        if not context.problem.kernel.linear:
            raise NotApplicable(_("Only the linear kernel has an entry of w for each feature."))
        self.context, solution = context, context.solution
        if solution.w is None or solution.flat:
            raise NotApplicable(_("w = 0, so no feature counts."))
        order = np.argsort(-np.abs(solution.w), kind="stable")
        self.w, self.names = (
            solution.w[order],
            [context.classifier.dataset.features[k] for k in order],
        )
        self.caption = _(
            "Each bar is how far f moves for one unit of a feature. Standardise the features to "
            "compare them."
        )
        if context.classifier.model.scaling:
            self.caption = _(
                "Each bar is how far f moves for one standard deviation of a feature, so the "
                "longest count most. Features that vary together share their weight."
            )

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        """As many of the largest as fit, with bar k at −k − ½ and in shares of the longest."""
        theme, size = figure.theme, figure.theme.small_text
        top, longest = round(1.7 * theme.text), float(abs(self.w[0]))
        room = max(figure.height() - top - axis_height(theme), 1)
        count = min(len(self.w), max(int(room / size), 1))
        names = [plain_text(name, size, most=figure.width() / 3) for name in self.names[:count]]
        left = round(max(name.width for name in names) + theme.gap)
        width, height = (
            figure.width() - left - 4.5 * size,
            min(room, count * 1.5 * theme.row_height),
        )
        plot = figure.add_plot(area := QRectF(left, top, max(round(width), 1), round(height)))
        shares = self.w[:count] / longest
        plot.show_box([min(shares.min(), 0) - 0.05, -count], [max(shares.max(), 0) + 0.05, 0])
        title = math_text("w", theme.math_text)
        plot.set_axes(AxisStyle(title, factor=longest), AxisStyle(ticks=()))
        plot.add_grid()
        bars, overlay, sides = plot.layer("bars"), figure.add_overlay(), self.context.pair.sides
        for k, (name, share) in enumerate(zip(names, shares.tolist(), strict=True)):
            corners = np.array([[0, -_BAR], [share, -_BAR], [share, _BAR], [0, _BAR]]) - (
                0,
                k + 0.5,
            )
            bars.fill([corners], theme.classes[sides[share > 0]], 0.85)
            y = area.top() + area.height() * (k + 0.5) / count
            overlay.text(name, (area.left() - theme.gap / 2, y), theme.ink, 1)
            overlay.text(significant(self.w[k], 3), (figure.width() - 2, y), anchor=1)
        self._draw_legend(figure, count)

    def _draw_legend(self, figure: Figure, count: int) -> None:
        theme, dataset, y = figure.theme, self.context.classifier.dataset, 0.7 * figure.theme.text
        entries = [
            colour_entry(
                theme,
                theme.classes[k],
                _("towards {name}").format(name=dataset.class_title(k)[:16]),
            )
            for k in self.context.pair.sides
        ]
        figure.add_legend(entries, 2, y)
        if count < len(self.w):
            note = _("the largest {count} of {total}").format(count=count, total=len(self.w))
            figure.add_overlay().text(note, (figure.width() - 2, y), anchor=1)
