"""The canvas on screen. pyqtgraph's ViewBox keeps the range, with equal scales on both axes."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame

from svmgui.core.arrays import Floats
from svmgui.gui.canvas import figure
from svmgui.gui.canvas.axes import draw_edges
from svmgui.gui.canvas.banner import Banner
from svmgui.gui.canvas.gestures import Select
from svmgui.gui.canvas.pointer import Pointer
from svmgui.gui.canvas.sight import Sight
from svmgui.gui.document import Document
from svmgui.gui.drawing import lettering
from svmgui.gui.drawing.viewport import Viewport
from svmgui.gui.frame import Frame
from svmgui.gui.theme import faded
from svmgui.gui.trainer import State
from svmgui.i18n import _
from svmgui.numerals import significant
from svmgui.scene import View

_REFRESH_MS = 16


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    def __init__(self, document: Document) -> None:
        self._ready = False  # pyqtgraph resizes from its constructor
        super().__init__(background=None)
        self._document = document
        self.setAccessibleName(_("Canvas"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAcceptDrops(False)  # files are dropped on the window
        self.setMinimumSize(*(side // 3 for side in document.theme.figure_size))
        self.box = pg.ViewBox(lockAspect=True, enableMouse=False, enableMenu=False)
        self.box.disableAutoRange()
        self.addItem(self.box)
        self.plot = QRectF(0, 0, 1, 1)
        self.banner = Banner(document, self.viewport())
        self.pointer = Pointer(document, self)
        self._ready = True

        self.box.sigRangeChanged.connect(self._range_changed)
        self.pointer.moved.connect(lambda: self.viewport().update(self._foot))
        self.pointer.box_changed.connect(self.viewport().update)
        document.view_requested.connect(self.show_view)
        document.frame_changed.connect(self._refresh_banner)
        document.tool_changed.connect(self._refresh_banner)
        document.scene_changed.connect(self._refresh_banner)
        document.canvas_wanted.connect(self.setFocus)
        for signal in (
            document.preferences.changed,
            document.selection_changed,
            document.hover_changed,
        ):
            signal.connect(self._redraw_unless_soon)
        # An edit's frame nearly always comes within one refresh of the screen. Drawing the moved
        # point on its own first would only make that frame wait.
        self._soon = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._soon.timeout.connect(self._redraw)
        document.scene_changed.connect(self._redraw_soon)
        document.frame_changed.connect(self._redraw)
        self._refresh_banner()

    def show_view(self, view: View) -> None:
        # Closer than this, float64 has no numbers left between one pixel and the next.
        finest = max(1e-11 * max(abs(view.x), abs(view.y)), 1e-100)
        width, height = (min(max(side, finest), 1e101) for side in (view.width, view.height))
        rect = QRectF(view.x - width / 2, view.y - height / 2, width, height)
        self.box.setRange(rect, padding=0)

    @property
    def wanted_view(self) -> View:
        """What was asked for, before it was widened to the shape of the plot."""
        rect = self.box.targetRect()
        return View(rect.center().x(), rect.center().y(), rect.width(), rect.height())

    def sight(self) -> Sight:
        document = self._document
        return Sight(
            document.scene,
            Frame(document.scene) if document.scene.hidden else document.trainer.frame,
            document.viewport,
            document.theme,
            document.trainer.state is not State.CURRENT,
            document.selection,
            document.hover,
            document.preferences.snap,
        )

    def readout(self, pixel: Floats) -> figure.Key:
        """f and the predicted class at a pixel of the plot."""
        sight, frame = self.sight(), self._document.frame
        point = self._document.viewport.to_plane(pixel)[None]
        if frame.pair and frame.solution:
            f = float(frame.solution.decision_function(point)[0])
            value = lettering.math(f"f(x) = {significant(f, 3)}", sight.theme.math_text)
            label, key = frame.pair.sides[f >= 0], [(None, value)]
        elif frame.classifier and not frame.failed:
            label, key = int(frame.classifier.predict(point)[0]), []
        else:
            return []
        return [*key, figure.class_entry(sight, label)] if label < len(sight.scene.classes) else []

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._ready:
            self.plot = figure.plot_area(self.width(), self.height(), self._document.theme)
            self.box.setGeometry(self.plot)
            self._range_changed()
            self._refresh_banner()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        sight, gesture = self.sight(), self.pointer.gesture
        painter.fillRect(rect, QColor(sight.theme.card))
        if rect.top() < self._foot.top() - 4:  # else only the readout has changed
            figure.draw_body(painter, sight, self.plot)
            figure.draw_heading(painter, sight, self.plot, figure.ring_key(sight))
        else:
            draw_edges(painter, sight, self.plot)
        if isinstance(gesture, Select) and gesture.dragging:
            corners = (
                QPointF(*pixel) + self.plot.topLeft() for pixel in (gesture.start, gesture.end)
            )
            painter.setPen(QColor(sight.theme.accent))
            painter.setBrush(faded(sight.theme.accent, 0.1))
            painter.drawRect(QRectF(*corners).normalized() & self.plot)
        pixel = None if gesture else self.pointer.position
        with np.errstate(all="ignore"):
            key = self.readout(pixel) if pixel is not None else []
        x = self.plot.right() - figure.key_width(sight.theme, key) - 2
        figure.draw_key(painter, sight.theme, key, x, self._foot.center().y() - 1)

    def _redraw(self) -> None:
        self._soon.stop()
        self.viewport().update()

    def _redraw_unless_soon(self) -> None:
        if not self._soon.isActive():
            self._redraw()

    def _redraw_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _range_changed(self) -> None:
        (left, right), (bottom, top) = self.box.viewRange()
        width, height = self.plot.width(), self.plot.height()
        centre = float(left + right) / 2, float(bottom + top) / 2
        self._document.set_viewport(Viewport(*centre, float(width / (right - left)), width, height))
        self.viewport().update()

    @property
    def _foot(self) -> QRect:
        """The line under the axis, where the readout goes."""
        height = round(1.4 * self._document.theme.text)
        return QRect(0, self.height() - height, self.width(), height)

    def _refresh_banner(self) -> None:
        """Over the heading, where it hides no point; on an empty canvas, in the middle."""
        gap, banner, empty = self._document.theme.gap, self.banner, not len(self._document.scene)
        banner.refresh(self.width() - (4 * gap if empty else 0), stretched=not empty)
        banner.move(self.plot.center().toPoint() - banner.rect().center() if empty else QPoint())
