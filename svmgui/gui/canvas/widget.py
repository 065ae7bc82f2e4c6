"""The canvas on screen. Its view box keeps the range, with equal scales on both axes."""

import numpy as np
from PySide6.QtCore import QPoint, QRect, QTimer
from PySide6.QtGui import QPaintEvent, QResizeEvent

from svmgui.core.arrays import Floats
from svmgui.gui.canvas.banner import Banner
from svmgui.gui.canvas.figure import class_entry, draw_plane, marks_legend, plane_area
from svmgui.gui.canvas.gestures import Select
from svmgui.gui.canvas.pointer import Pointer
from svmgui.gui.canvas.snapshot import Snapshot
from svmgui.gui.document import Document
from svmgui.gui.frame import Frame
from svmgui.gui.plotting.figure import Figure, PlotView
from svmgui.gui.plotting.legend import Entry, Legend
from svmgui.gui.plotting.text import math_text
from svmgui.gui.theme import Theme
from svmgui.gui.trainer import State
from svmgui.i18n import _
from svmgui.numerals import significant
from svmgui.scene import View

_REFRESH_MS = 16  # one refresh of a 60 Hz screen
_FINEST_SHARE = 1e-11  # of its distance from 0; a narrower view has too few float64s for its pixels
_NARROWEST, _WIDEST = 1e-100, 1e101


class Canvas(PlotView):
    def __init__(self, document: Document) -> None:
        self._document, self._built = document, False  # pyqtgraph resizes from its constructor
        super().__init__(document.theme)
        self.setAccessibleName(_("Canvas"))
        self.setMinimumSize(*(side // 3 for side in document.theme.figure_size))
        self.plot = self.figure.add_plot(plane_area(self.width(), self.height(), self.theme))
        self.readout = Legend()
        self.readout.setParentItem(self.figure)
        self.banner = Banner(document, self.viewport())
        self.pointer = Pointer(document, self, self.plot)
        self._built = True

        self.plot.vb.sigRangeChanged.connect(self._range_changed)
        self.pointer.moved.connect(lambda: self.viewport().update(self._foot))
        self.pointer.box_changed.connect(self.redraw)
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
        self._soon.timeout.connect(self._redraw_now)
        document.scene_changed.connect(self._redraw_soon)
        document.frame_changed.connect(self._redraw_now)
        self._refresh_banner()

    @property
    def theme(self) -> Theme:
        return self._document.theme

    def show_view(self, view: View) -> None:
        finest = max(_FINEST_SHARE * max(abs(view.x), abs(view.y)), _NARROWEST)
        half = np.clip([view.width, view.height], finest, _WIDEST) / 2
        centre = np.array([view.x, view.y])
        self.plot.show_box(centre - half, centre + half, equal=True)

    @property
    def wanted_view(self) -> View:
        """What was asked for, before it was widened to the shape of the plot."""
        rect = self.plot.vb.targetRect()
        return View(rect.center().x(), rect.center().y(), rect.width(), rect.height())

    def snapshot(self) -> Snapshot:
        document = self._document
        return Snapshot(
            document.scene,
            Frame(document.scene) if document.scene.hidden else document.trainer.frame,
            document.viewport,
            document.theme,
            document.trainer.state is not State.CURRENT,
            document.selection,
            document.hover,
            document.preferences.snap,
        )

    def draw(self, figure: Figure) -> None:
        plot, shot, gesture = figure.add_plot(self.plot.area), self.snapshot(), self.pointer.gesture
        draw_plane(figure, plot, shot, marks_legend(shot))
        if isinstance(gesture, Select) and gesture.dragging:
            box = np.where([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]], gesture.end, gesture.start)
            layer = plot.layer("selection box", in_pixels=True)
            layer.fill([box], shot.theme.accent, 0.1)
            layer.curves([box], shot.theme.accent, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        pixel = None if self.pointer.gesture else self.pointer.position
        with np.errstate(all="ignore"):
            entries = self._read(pixel) if pixel is not None else []
        x, y = self.plot.area.right() - 2, self._foot.center().y() - 1
        self.readout.show_entries(self.theme, entries, x, y, 1)
        super().paintEvent(event)

    def _read(self, pixel: Floats) -> list[Entry]:
        """f and the predicted class at a pixel of the plot."""
        scene, frame = self._document.scene, self._document.frame
        point = self._document.viewport.to_plane(pixel)[None]
        if frame.pair and frame.solution:
            f = float(frame.solution.decision_function(point)[0])
            value = math_text(f"f(x) = {significant(f, 3)}", self.theme.math_text)
            label, key = frame.pair.sides[f >= 0], [Entry(None, value)]
        elif frame.classifier and not frame.failed:
            label, key = int(frame.classifier.predict(point)[0]), []
        else:
            return []
        return [*key, class_entry(scene, self.theme, label)] if label < len(scene.classes) else []

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._built:
            area = plane_area(self.width(), self.height(), self.theme)
            self.plot.place(self.theme, area, axes=True)
            self._range_changed()
            self._refresh_banner()

    def _redraw_now(self) -> None:
        self._soon.stop()
        self.redraw()

    def _redraw_unless_soon(self) -> None:
        if not self._soon.isActive():
            self.redraw()

    def _redraw_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _range_changed(self) -> None:
        self._document.set_viewport(self.plot.viewport)
        self.redraw()

    @property
    def _foot(self) -> QRect:
        """The line under the axis, where the readout goes."""
        height = round(1.4 * self.theme.text)
        return QRect(0, self.height() - height, self.width(), height)

    def _refresh_banner(self) -> None:
        """Over the heading, where it hides no point; on an empty canvas, in the middle."""
        gap, banner, empty = self.theme.gap, self.banner, not len(self._document.scene)
        banner.refresh(self.width() - (4 * gap if empty else 0), stretched=not empty)
        centre = self.plot.area.center().toPoint()
        banner.move(centre - banner.rect().center() if empty else QPoint())
