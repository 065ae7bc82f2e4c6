"""Any figure as PNG, SVG or PDF, on white."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QColor,
    QImage,
    QImageWriter,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from svmgui.formats.errors import FileError
from svmgui.gui.desktop.theme import LIGHT
from svmgui.gui.plotting.figure import Figure, PlotView
from svmgui.i18n import _

THEME = LIGHT
PIXELS_PER_INCH = 96
_MAX_PIXELS = 250_000_000


@dataclass(frozen=True)
class FigureExport:
    """A figure that is drawn off the screen, from the same items, when a file of it is wanted."""

    size: QSize
    draw: Callable[[Figure], None]
    zoom: float = 1.0
    margin: int = 0
    hidden_layers: frozenset[str] = frozenset()

    def image(self, dpi: int) -> QImage:
        scale = dpi / PIXELS_PER_INCH
        size = self.size * scale
        if size.width() * size.height() > _MAX_PIXELS:
            raise FileError(_("The picture would be too large. Choose a lower resolution."))
        image = QImage(size, QImage.Format.Format_RGB32)
        self._render(image, scale)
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
            self._render(svg, 1)
        else:
            pdf = QPdfWriter(buffer)
            pdf.setResolution(PIXELS_PER_INCH)
            inches = QSizeF(self.size) / PIXELS_PER_INCH
            exactly = QPageSize.SizeMatchPolicy.ExactMatch
            pdf.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", exactly))
            pdf.setPageMargins(QMarginsF())
            self._render(pdf, 1)
        return bytes(buffer.data().data())

    def _render(self, device: QPaintDevice, scale: float) -> None:
        """The scene paints on the device, since pyqtgraph 0.14's SVG exporter raises."""
        view = PlotView(THEME)  # never shown, but an axis needs a view to measure itself
        try:
            figure, inner = view.figure, self.size - QSize(2, 2) * self.margin
            figure.setScale(self.zoom)
            figure.resize(QSizeF(inner) / self.zoom)
            figure.setPos(self.margin, self.margin)
            with np.errstate(all="ignore"):
                self.draw(figure)
            figure.finish(self.hidden_layers)
            page = QRectF(QPointF(), QSizeF(self.size))
            with QPainter(device) as painter:
                painter.scale(scale, scale)
                painter.fillRect(page.adjusted(0, 0, 1, 1), QColor(THEME.card))
                view.scene().render(painter, page, page)
        finally:
            view.deleteLater()
