"""The ROC and precision–recall curves of the pair on show, with a threshold to drag."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QWidget

from svmgui.core.arrays import Floats
from svmgui.core.progress import ProgressCallback
from svmgui.dataset import Split
from svmgui.gui.panels.base import context_for
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.diagram import Diagram, Drag, Viewer
from svmgui.gui.widgets.layouts import column
from svmgui.gui.widgets.switcher import PlotSwitcher
from svmgui.i18n import N_, _
from svmgui.models.metrics import Curve
from svmgui.numerals import significant
from svmgui.teaching.context import Context, NotApplicable
from svmgui.teaching.presentation import Tool

_RESOLUTION = 2000  # places along each axis; a curve needs no more corners than can be told apart


class Threshold(NamedTuple):
    """A point of the split is called positive where f is at least the value."""

    context: Context
    split: Split
    value: float


class _CurveDiagram(Diagram[Threshold]):
    drag = Drag.MOVES
    points: Floats
    """One for each of the curve's thresholds."""
    chance: Floats
    """The line that guessing would give."""
    titles: tuple[str, str]
    summary: str

    def __init__(self, threshold: Threshold, watch: ProgressCallback) -> None:
        self.threshold, context = threshold, threshold.context
        self._solution = context.solution
        dataset, sides = context.classifier.dataset, context.pair.sides
        rows = dataset.rows_for(threshold.split) & np.isin(dataset.target, sides)
        f = context.classifier.values(context.pair)[rows]
        if (curve := Curve.of(dataset.target[rows] == sides[1], f)) is None:
            raise NotApplicable(_("The curve needs points of both classes."))
        self.curve, self.positive = curve, dataset.class_title(sides[1])
        self.caption = _(
            "A lower threshold finds more of class {name}, but raises more false alarms. Drag "
            "along the curve to try one. The model itself keeps 0."
        ).format(name=self.positive)

    @property
    def position(self) -> int:
        return self.curve.position(self.threshold.value)

    def follow(self, threshold: Threshold) -> bool:
        """Another threshold only moves the dot."""
        old, new = self.threshold.context, threshold.context
        same = old.classifier is new.classifier and new.pair.solution is self._solution
        if same := same and not new.hidden and threshold.split is self.threshold.split:
            self.threshold = threshold
        return same

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        theme, area = figure.theme, figure.plot_area()
        area.setLeft(area.left() + theme.text / 2)  # for the title beside the numbers
        plot = figure.add_plot(area)
        plot.show_box([-0.03, -0.03], [1.03, 1.05])
        across, up = (plain_text(title, theme.text) for title in self.titles)
        plot.set_axes(AxisStyle(across), AxisStyle(up, sideways=True))
        plot.add_grid()
        moves = np.diff(np.rint(self.points * _RESOLUTION), axis=0, prepend=-1).any(axis=1)
        line, layer = self.points[moves], plot.layer("curve")
        colour = theme.classes[self.threshold.context.pair.sides[1]]
        layer.fill([np.vstack([line, [[1, 0], [0, 0]]])], colour, 0.1)
        layer.dashes([self.chance], theme.muted, 1, theme.dash / 2)
        layer.curves([line], colour, theme.boundary_line)
        layer.text(plain_text(self.summary, theme.text, bold=True), (0.6, 0.25), theme.ink, 0.5)
        own, at = self.points[self.curve.position(0)], self.points[self.position]
        layer.dot(own, theme.ink, 0.7, hollow=True)
        layer.dot(at, theme.ink, 1.0)
        plot.keep_clear([line])
        plot.label("f = 0", own, theme.muted, theme.gap)
        readout = plain_text(self.readout, theme.small_text, most=figure.width())
        figure.add_overlay().text(readout, (figure.width() - 4, 0.7 * theme.text), theme.ink, 1)

    @property
    def readout(self) -> str:
        curve, k = self.curve, self.position
        text = _(
            "f ≥ {threshold}:  recall {recall:.1%},  precision {precision:.1%},  "
            "false alarms {alarms}"
        )
        return text.format(
            threshold=significant(self.threshold.value, 3),
            recall=curve.recall[k],
            precision=curve.precision[k],
            alarms=curve.false_positives[k],
        )


class ROC(_CurveDiagram):
    title = N_("ROC")

    def __init__(self, threshold: Threshold, watch: ProgressCallback) -> None:
        super().__init__(threshold, watch)
        self.points = np.column_stack([self.curve.false_positive_rate, self.curve.recall])
        self.chance = np.array([[0.0, 0], [1, 1]])
        self.titles = _("False positive rate"), _("Recall")
        self.summary = f"AUC = {self.curve.auc:.4f}"


class PrecisionRecall(_CurveDiagram):
    title = N_("Precision–recall")

    def __init__(self, threshold: Threshold, watch: ProgressCallback) -> None:
        super().__init__(threshold, watch)
        self.points = np.column_stack([self.curve.recall, self.curve.precision])
        self.chance = np.array([[0, self.points[-1, 1]], self.points[-1]])
        self.titles = _("Recall"), _("Precision")
        self.summary = _("Average precision = {area:.4f}").format(area=self.curve.average_precision)


class CurvesView(QWidget):
    def __init__(self, session: Session, split: Callable[[], Split]) -> None:
        super().__init__()
        self.threshold = 0.0
        self.switcher = PlotSwitcher(
            session,
            (ROC, PrecisionRecall),
            lambda: Threshold(context_for(session, Tool.CLASS_METRICS), split(), self.threshold),
            "curves",
        )
        self.setLayout(column(self.switcher, gap=0))
        self.switcher.view.dragged.connect(self._drag)
        self.switcher.view.stepped.connect(self._step)
        session.document.source_changed.connect(self._reset)
        session.view.pair_changed.connect(self._reset)

    def refresh(self) -> None:
        self.switcher.refresh()

    def _reset(self) -> None:
        self.threshold = 0.0

    def _drag(self, place: Floats) -> None:
        if isinstance(shown := self.switcher.view.diagram, _CurveDiagram):
            self._go(shown.curve, int(np.hypot(*(shown.points - place).T).argmin()))

    def _step(self, arrow: Floats) -> None:
        if isinstance(shown := self.switcher.view.diagram, _CurveDiagram):
            self._go(shown.curve, shown.position + int(arrow.sum()))

    def _go(self, curve: Curve, position: int) -> None:
        """At the model's own place, the threshold is the model's own 0."""
        position = min(max(position, 0), len(curve.thresholds) - 1)
        self.threshold = 0.0 if position == curve.position(0) else float(curve.thresholds[position])
        self.refresh()
