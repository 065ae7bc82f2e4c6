"""Any picture as PNG, SVG or PDF, on white."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF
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
from svmgui.gui.drawing.lettering import OutliningPainter
from svmgui.gui.theme import LIGHT
from svmgui.i18n import _

THEME = LIGHT
PIXELS_PER_INCH = 96
_MAX_PIXELS = 250_000_000


@dataclass(frozen=True)
class Paper:
    size: QSize
    draw: Callable[[QPainter], None]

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

    def _draw(self, device: QPaintDevice, scale: float) -> None:
        with (OutliningPainter if isinstance(device, QSvgGenerator) else QPainter)(
            device
        ) as painter:
            painter.scale(scale, scale)
            whole = QRectF(0, 0, self.size.width() + 1, self.size.height() + 1)
            painter.fillRect(whole, QColor(THEME.card))
            self.draw(painter)
