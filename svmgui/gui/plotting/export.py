"""Any figure as PNG, SVG or PDF, on white."""

from collections.abc import Callable
from contextlib import closing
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
from svmgui.formats.writing.gif import Pixels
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
        if suffix == ".pdf":
            with closing(Pdf(self.size)) as pdf:
                self.paint(pdf.painter)
                return pdf.close()
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if suffix == ".png":
            QImageWriter(buffer, b"png").write(self.image(dpi))
        else:
            svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default cannot clip
            svg.setOutputDevice(buffer)
            svg.setResolution(PIXELS_PER_INCH)
            svg.setSize(self.size)
            svg.setViewBox(QRect(0, 0, self.size.width(), self.size.height()))
            svg.setTitle("svmgui")
            svg.setDescription(_("A support vector machine"))
            self._render(svg, 1)
        return bytes(buffer.data().data())

    def paint(self, painter: QPainter) -> None:
        """The scene paints itself, since pyqtgraph 0.14's SVG exporter raises."""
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
            painter.fillRect(page.adjusted(0, 0, 1, 1), QColor(THEME.card))
            view.scene().render(painter, page, page)
        finally:
            view.deleteLater()

    def _render(self, device: QPaintDevice, scale: float) -> None:
        with QPainter(device) as painter:
            painter.scale(scale, scale)
            self.paint(painter)


def pixels_of(image: QImage) -> Pixels:
    opaque = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(opaque.constBits(), np.uint32).reshape(-1, opaque.width()).copy()


class Pdf:
    """A document in memory, whose pages are painted one after another."""

    def __init__(self, size: QSize | QPageSize, title: str = "") -> None:
        """It is measured in pixels, and has no margins."""
        if isinstance(size, QSize):
            exactly = QPageSize.SizeMatchPolicy.ExactMatch
            size = QPageSize(QSizeF(size) / PIXELS_PER_INCH, QPageSize.Unit.Inch, "", exactly)
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = QPdfWriter(self._buffer)
        self._writer.setResolution(PIXELS_PER_INCH)
        self._writer.setPageSize(size)
        self._writer.setPageMargins(QMarginsF())
        self._writer.setCreator("svmgui")
        self._writer.setTitle(title)
        self.painter = QPainter(self._writer)
        self.size = QSize(self._writer.width(), self._writer.height())
        self.pages = 0

    def new_page(self) -> None:
        """The first page must be asked for too."""
        if self.pages:
            self._writer.newPage()
        self.pages += 1

    def close(self) -> bytes:
        """An abandoned document must be closed too, since Qt crashes on freeing an open one."""
        if self.painter.isActive():
            self.painter.end()
        return bytes(self._buffer.data().data())
