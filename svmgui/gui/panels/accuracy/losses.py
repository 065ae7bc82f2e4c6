"""Why an SVM? Its loss beside two others, and a bound on its error that needs no test points."""

from functools import partial
from typing import cast

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QVBoxLayout

from svmgui.core.errors import NoSolution
from svmgui.core.progress import ProgressCallback
from svmgui.gui.panels.base import context_for
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.heading import add_fitted_legend
from svmgui.gui.plotting.legend import colour_entry
from svmgui.gui.plotting.text import math_text, plain_text
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import button
from svmgui.gui.widgets.diagram import Diagram, Formulas, Viewer
from svmgui.gui.widgets.layouts import framed, row
from svmgui.gui.widgets.switcher import PlotSwitcher
from svmgui.i18n import N_, _
from svmgui.models.baselines import LOSSES
from svmgui.models.leave_one_out import leave_one_out
from svmgui.numerals import listed
from svmgui.teaching.context import MAX_POINTS, Context, NotApplicable
from svmgui.teaching.markup import words
from svmgui.teaching.presentation import Tool

_USUAL = (-1.5, 2.5)  # the range of y·f that is always in view
_FURTHEST = 5.0  # a larger y·f is drawn here, so that the bend of the hinge stays in sight
_NODES = 201
_POLL_MS = 100
_SMALL = 250  # points, whose markers have the size of those on the two other curves


class Losses(Diagram[Context]):
    title = N_("Losses")

    def __init__(self, context: Context, watch: ProgressCallback) -> None:
        self.context, self.margins = context, np.minimum(context.solution.margins, _FURTHEST)
        self.formulas = Formulas.of(
            f"{words(_(loss.title))}  {loss.formula}" for loss in LOSSES.values()
        )
        self.caption = _(
            "The SVM pays the hinge loss, which is 0 beyond the margin, so those points have no "
            "α. The logistic loss is never 0, so every point counts. Both lie above the 0–1 loss, "
            "which counts the errors."
        )
        if context.solution.margins.max() > _FURTHEST:
            further = _("Points with y·f above {limit:g} are drawn at {limit:g}.")
            self.caption += " " + further.format(limit=_FURTHEST)

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        theme, context, plot = figure.theme, self.context, figure.add_plot()
        left, right = min(self.margins.min(), _USUAL[0]), max(self.margins.max(), _USUAL[1])
        top = max(float(loss.of(np.array([left]))[0]) for loss in LOSSES.values())
        plot.show_around(np.array([[left, 0], [right, top]]), 0.05)
        title = math_text("y f(𝐱)", theme.math_text)
        # Close ticks, so that the bend at 1 has one.
        plot.set_axes(AxisStyle(title, whole=True, spacing=2 * theme.text), AxisStyle())
        plot.add_grid()
        low, high = plot.viewport.corners
        bends = [0, np.nextafter(0, 1), 1]  # so that the step is upright and the hinge is sharp
        across = np.union1d(np.linspace(low[0], high[0], _NODES), bends)
        colours = {"zero_one": theme.warning, "hinge": theme.ink, "logistic": theme.cold}
        layer = plot.layer("losses")
        for name, loss in LOSSES.items():
            width = theme.boundary_line if name == "hinge" else theme.margin_line
            layer.curves([np.column_stack([across, loss.of(across)])], colours[name], width)
        on_curves = {
            name: np.column_stack([self.margins, loss.of(self.margins)])
            for name, loss in LOSSES.items()
        }
        # Small on the two other curves, and at full size on the one that the SVM pays.
        for name, points in on_curves.items():
            if name != "hinge":
                figure.add_points(plot, points, context.labels, context.ids, _SMALL)
        figure.add_points(plot, on_curves["hinge"], context.labels, context.ids)
        legend = [colour_entry(theme, colours[k], _(loss.title)) for k, loss in LOSSES.items()]
        add_fitted_legend(figure, legend, plot.area.left(), 0.7 * theme.text)


class LeaveOneOutError(Diagram[Context]):
    """It takes a solve for each support vector."""

    title = N_("Leave one out")

    def __init__(self, context: Context, watch: ProgressCallback) -> None:
        self.context, solution = context, context.solution
        if len(context.ids) > MAX_POINTS:
            message = _(
                "Leaving out each of {count:,} points would take too long. The limit is {limit:,}."
            )
            raise NotApplicable(message.format(count=len(context.ids), limit=MAX_POINTS))
        try:
            self.result = leave_one_out(solution, watch)
        except NoSolution:
            raise NotApplicable(_("Floating-point numbers cannot carry this answer.")) from None
        self.caption = _(
            "Each point is judged by the SVM of all the others. Leaving out a point whose α is 0 "
            "changes nothing, so only support vectors can be missed."
        )
        if not solution.free.any():
            self.caption += " " + _("Here no α fixes b, so other points can be missed too.")
        if len(missed := context.ids[self.result.errors]):
            self.caption += " " + _("Missed: {points}.").format(points=listed(missed.tolist()))

    def follow(self, context: Context) -> bool:
        """The same optimum need not be judged again."""
        same = context.pair.solution is self.context.pair.solution and not context.hidden
        return same and np.array_equal(context.ids, self.context.ids)

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        """The error beside its bound, and under each the points that it counts."""
        theme, context, result = figure.theme, self.context, self.result
        page, width = figure.add_overlay(), figure.width() / 2
        sides = (
            (_("Leave-one-out error"), result.error_rate, result.errors, theme.warning),
            (_("Share of support vectors"), result.bound, context.solution.support, theme.ink),
        )
        top, room = 6.5 * theme.text, width - 4 * theme.gap
        most = max(len(result.errors), result.support_vectors, 1)
        area_each = room * max(figure.height() - top, 1) / most
        pitch = min(theme.row_height, 0.85 * area_each**0.5)
        per_line = max(int(room / pitch), 1)
        sign = "≤" if result.error_rate <= result.bound else ">"
        page.text(plain_text(sign, theme.large_text), (width, 3 * theme.text), theme.muted, 0.5)
        for k, (title, share, rows, colour) in enumerate(sides):
            middle = (k + 0.5) * width
            number = plain_text(f"{share:.1%}", round(1.4 * theme.large_text), bold=True)
            count = _("{count} of {total}").format(count=len(rows), total=result.points)
            page.text(title, (middle, 1.2 * theme.text), anchor=0.5)
            page.text(number, (middle, 3 * theme.text), colour, 0.5)
            page.text(count, (middle, 4.8 * theme.text), anchor=0.5)
            lines, places = np.divmod(np.arange(len(rows)), per_line)
            across = middle + pitch * (places - (min(len(rows), per_line) - 1) / 2)
            pixels = np.column_stack([across, top + pitch * lines])
            figure.add_points(None, pixels, context.labels[rows], context.ids[rows], most)


class LossesView(PlotSwitcher):
    """While points are being left out, it shows how far that has got, and offers to cancel."""

    def __init__(self, session: Session) -> None:
        context = partial(context_for, session, Tool.BASELINES)
        super().__init__(session, (Losses, LeaveOneOutError), context, "losses")
        self.progress = QProgressBar(textVisible=False)
        cancel = button(_("Cancel"), lambda: self.choose(0))
        self._waiting = framed(row(self.progress, cancel, gap=session.theme.gap))
        self._waiting.hide()
        cast(QVBoxLayout, self.layout()).insertWidget(1, self._waiting)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._show_if_busy)
        self.worker.progressed.connect(self._show_progress)

    def _show_progress(self, share: float) -> None:
        """A quick job shows no bar, which would only flicker during a drag."""
        self.progress.setValue(round(100 * share))
        if not self._poll.isActive():
            self._poll.start()

    def _show_if_busy(self) -> None:
        self._waiting.setVisible(self.worker.busy)
        if not self.worker.busy:
            self._poll.stop()
