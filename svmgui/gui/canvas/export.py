"""The figure as PNG, SVG or PDF: the canvas's own drawing, in the light theme, with a legend."""

import sys
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QImage,
    QImageWriter,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from svmgui.classifier import Classifier
from svmgui.formats.errors import FileError
from svmgui.gui import lettering
from svmgui.gui.canvas import figure
from svmgui.gui.canvas.sight import Sight
from svmgui.gui.frame import Frame, make_frame
from svmgui.gui.theme import LIGHT
from svmgui.gui.viewport import Viewport
from svmgui.i18n import _
from svmgui.scene import View
from svmgui.teaching.explanations import of_failure

PIXELS_PER_INCH = 96
_MAX_PIXELS = 250_000_000
_THEME = LIGHT
_KEY_ROW = round(1.7 * _THEME.text)


@dataclass(frozen=True)
class Sheet:
    """A figure that is ready to draw. Making one needs no GUI thread."""

    frame: Frame
    viewport: Viewport

    @classmethod
    def of(cls, classifier: Classifier, focus: frozenset[int] | None, view: View | None) -> "Sheet":
        """Of `view` or else of all the points, in its proportions within reason."""
        plot = figure.plot_area(*_THEME.figure_size, _THEME)
        view = view or classifier.scene.fitted_view()
        shape = float(np.clip(view.height / view.width, 0.55, 1.0))
        viewport = Viewport.showing(view, plot.width(), round(plot.width() * shape))
        return cls(make_frame(classifier, focus, viewport, final=True), viewport)

    @property
    def size(self) -> QSize:
        width, height = _THEME.figure_size
        edges = height - figure.plot_area(width, height, _THEME).height()
        return QSize(
            width, round(self.viewport.height + edges) + _KEY_ROW * len(self._class_key) + 4
        )

    def image(self, dpi: int) -> QImage:
        scale = dpi / PIXELS_PER_INCH
        size = self.size * scale
        if size.width() * size.height() > _MAX_PIXELS:
            raise FileError(_("The picture would be too large. Choose a lower resolution."))
        image = QImage(size, QImage.Format.Format_RGB32)
        self._draw(image, scale)
        image.setDotsPerMeterX(round(dpi / 0.0254))
        image.setDotsPerMeterY(round(dpi / 0.0254))
        return image

    def encoded(self, suffix: str, dpi: int) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if suffix == ".png":
            QImageWriter(buffer, b"png").write(self.image(dpi))
        elif suffix == ".svg":
            svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default cannot clip
            svg.setOutputDevice(buffer)
            svg.setResolution(PIXELS_PER_INCH)
            svg.setSize(self.size)
            svg.setViewBox(QRect(0, 0, self.size.width(), self.size.height()))
            svg.setTitle("svmgui")
            svg.setDescription(_("A support vector machine"))
            self._draw(svg, 1)
        else:
            pdf = QPdfWriter(buffer)
            pdf.setResolution(PIXELS_PER_INCH)
            inches = QSizeF(self.size) / PIXELS_PER_INCH
            exactly = QPageSize.SizeMatchPolicy.ExactMatch
            pdf.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", exactly))
            pdf.setPageMargins(QMarginsF())
            self._draw(pdf, 1)
        return bytes(buffer.data().data())

    @property
    def _sight(self) -> Sight:
        return Sight(self.frame.scene, self.frame, self.viewport, _THEME)

    @property
    def _class_key(self) -> list[figure.Key]:
        """The classes that have points, broken into rows."""
        sight, scene = self._sight, self.frame.scene
        rows: list[figure.Key] = [[]]
        for label in (k for k in scene.class_order if k in scene.labels):
            entry = figure.class_entry(sight, label)
            if figure.key_width(_THEME, [*rows[-1], entry]) > self.viewport.width:
                rows.append([])
            rows[-1].append(entry)
        return rows

    def _draw(self, device: QPaintDevice, scale: float) -> None:
        sight, size, key = self._sight, self.size, self._class_key
        plot = figure.plot_area(size.width(), size.height(), _THEME)
        plot.setHeight(self.viewport.height)
        heading = figure.ring_key(sight)
        if self.frame.failed and self.frame.classifier:
            failure = of_failure(self.frame.classifier, self.frame.classifier.failure)
            heading = [(None, lettering.plain(failure.headline, _THEME.text, most=plot.width()))]
        with QPainter(device) as painter:
            painter.scale(scale, scale)
            painter.fillRect(QRectF(0, 0, size.width() + 1, size.height() + 1), QColor(_THEME.card))
            figure.draw_body(painter, sight, plot, for_export=True)
            figure.draw_heading(painter, sight, plot, heading)
            for k, row in enumerate(key):
                x = plot.center().x() - figure.key_width(_THEME, row) / 2
                figure.draw_key(
                    painter, _THEME, row, x, size.height() - _KEY_ROW * (len(key) - k - 0.4)
                )


def figure_without_window(
    classifier: Classifier, view: View | None, suffix: str, dpi: int
) -> bytes:
    """For the command line. Fonts need an application, but it needs no display."""
    if QGuiApplication.instance() is None:
        QGuiApplication(
            ["svmgui", *(["-platform", "offscreen"] if sys.platform == "linux" else [])]
        )
    return Sheet.of(classifier, None, view).encoded(suffix, dpi)
