"""A regression's predictions against the true targets, in any number of features."""

from typing import NamedTuple

import numpy as np

from svmgui.core.progress import ProgressCallback
from svmgui.dataset import Split
from svmgui.gui.panels.accuracy.evaluation import r2_text
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.widgets.diagram import Diagram, Viewer
from svmgui.i18n import N_, _
from svmgui.models.metrics import RegressionMetrics
from svmgui.numerals import significant
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.presentation import AnyPresentation


class Judged(NamedTuple):
    shown: AnyPresentation
    split: Split


class PredictedAgainstTrue(Diagram[Judged]):
    title = N_("Predicted against true")

    def __init__(self, judged: Judged, watch: ProgressCallback) -> None:
        shown, dataset = judged.shown, judged.shown.fit.dataset
        shown.require_shown()
        shown.require_solved()
        self.metrics: RegressionMetrics = shown.fit.metrics(judged.split)
        points = np.column_stack([self.metrics.truth, self.metrics.predicted])
        known = np.isfinite(points).all(axis=1)  # a typed kernel may be undefined at a test point
        if not known.any():
            raise NotApplicable(_("There are no points yet."))
        self.points, self.ids = points[known], dataset.ids[dataset.rows_for(judged.split)][known]
        self.epsilon = shown.levels[-1].value
        self.caption = _(
            "A perfect prediction lies on the diagonal. Within the band, the error is under ε and "
            "costs nothing."
        )

    @property
    def readout(self) -> str:
        metrics = self.metrics
        return _("RMSE {rmse},  mean absolute error {mae},  R² {r2}").format(
            rmse=significant(metrics.rmse, 3), mae=significant(metrics.mae, 3), r2=r2_text(metrics)
        )

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        theme, area = figure.theme, figure.plot_area()
        area.setLeft(area.left() + theme.text)  # for the title beside the numbers
        plot = figure.add_plot(area)
        plot.show_around(np.vstack([self.points, self.points[:, ::-1]]))
        true, predicted = (plain_text(text, theme.text) for text in (_("True"), _("Predicted")))
        plot.set_axes(AxisStyle(true), AxisStyle(predicted, sideways=True))
        plot.add_grid()
        diagonal, layer = np.array(plot.viewport.corners), plot.layer("tube")
        rise = np.array([0, min(self.epsilon, float(np.ptp(diagonal)))])
        edges = [diagonal - rise, diagonal[::-1] + rise]
        layer.fill([np.vstack(edges)], theme.accent, 0.1)
        layer.dashes(edges, theme.accent, theme.thin_line, theme.dash)
        layer.curves([diagonal], theme.ink, theme.margin_line)
        figure.add_points(plot, self.points, np.zeros_like(self.ids), self.ids)
        readout = plain_text(self.readout, theme.small_text, most=figure.width())
        figure.add_overlay().text(readout, (figure.width() - 4, 0.7 * theme.text), theme.ink, 1)
