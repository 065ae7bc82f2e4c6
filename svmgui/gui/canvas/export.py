"""The canvas's own drawing as a figure for slides and papers, with a legend of the classes."""

import sys
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import (
    QGuiApplication,
    QPainter,
)

from svmgui.classifier import Classifier
from svmgui.gui.canvas import figure
from svmgui.gui.canvas.sight import Sight
from svmgui.gui.drawing import lettering
from svmgui.gui.drawing.paper import THEME, Paper
from svmgui.gui.drawing.viewport import Viewport
from svmgui.gui.frame import Frame, make_frame
from svmgui.scene import View
from svmgui.teaching.explanations import of_failure

_KEY_ROW = round(1.7 * THEME.text)


@dataclass(frozen=True)
class Sheet:
    """A figure that is ready to draw. Making one needs no GUI thread."""

    frame: Frame
    viewport: Viewport

    @classmethod
    def of(
        cls,
        classifier: Classifier,
        focus: frozenset[int] | None,
        view: View | None,
        ghost: Frame | None = None,
    ) -> "Sheet":
        """Of `view` or else of all the points, in its proportions within reason."""
        plot = figure.plot_area(*THEME.figure_size, THEME)
        view = view or classifier.scene.fitted_view()
        shape = float(np.clip(view.height / view.width, 0.55, 1.0))
        viewport = Viewport.showing(view, plot.width(), round(plot.width() * shape))
        return cls(make_frame(classifier, focus, viewport, final=True, ghost=ghost), viewport)

    @property
    def size(self) -> QSize:
        width, height = THEME.figure_size
        edges = height - figure.plot_area(width, height, THEME).height()
        return QSize(
            width, round(self.viewport.height + edges) + _KEY_ROW * len(self._class_key) + 4
        )

    def paper(self) -> Paper:
        return Paper(self.size, self._draw)

    @property
    def _sight(self) -> Sight:
        return Sight(self.frame.scene, self.frame, self.viewport, THEME)

    @property
    def _class_key(self) -> list[figure.Key]:
        """The classes that have points, broken into rows."""
        sight, scene = self._sight, self.frame.scene
        rows: list[figure.Key] = [[]]
        for label in (k for k in scene.class_order if k in scene.labels):
            entry = figure.class_entry(sight, label)
            if figure.key_width(THEME, [*rows[-1], entry]) > self.viewport.width:
                rows.append([])
            rows[-1].append(entry)
        return rows

    def _draw(self, painter: QPainter) -> None:
        sight, size, key = self._sight, self.size, self._class_key
        plot = figure.plot_area(size.width(), size.height(), THEME)
        plot.setHeight(self.viewport.height)
        heading = figure.ring_key(sight)
        if self.frame.failed and self.frame.classifier:
            failure = of_failure(self.frame.classifier, self.frame.classifier.failure)
            heading = [(None, lettering.plain(failure.headline, THEME.text, most=plot.width()))]
        figure.draw_body(painter, sight, plot, for_export=True)
        figure.draw_heading(painter, sight, plot, heading)
        for k, row in enumerate(key):
            x = plot.center().x() - figure.key_width(THEME, row) / 2
            figure.draw_key(painter, THEME, row, x, size.height() - _KEY_ROW * (len(key) - k - 0.4))


def figure_without_window(
    classifier: Classifier, view: View | None, suffix: str, dpi: int
) -> bytes:
    """For the command line. Fonts need an application, but it needs no display."""
    if QGuiApplication.instance() is None:
        QGuiApplication(
            ["svmgui", *(["-platform", "offscreen"] if sys.platform == "linux" else [])]
        )
    return Sheet.of(classifier, None, view).paper().encoded(suffix, dpi)
