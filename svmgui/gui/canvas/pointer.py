"""Turns the canvas's mouse and key events into gestures."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QSinglePointEvent, QWheelEvent
from PySide6.QtWidgets import QMenu

from svmgui.core.arrays import Floats
from svmgui.gui import edits
from svmgui.gui.canvas import gestures
from svmgui.gui.document import Document
from svmgui.gui.plotting.figure import PlotView
from svmgui.gui.plotting.markers import class_icon
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.widgets import ARROWS, caption
from svmgui.i18n import _

_EXTEND = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_ZOOM = 1.2  # for each notch of the wheel
_MAX_NOTCHES = 5  # in one event; a touchpad can send far more
_PAN_PIXELS = 40  # for each press of an arrow key


class Pointer(QObject):
    moved = Signal()
    box_changed = Signal()

    def __init__(self, document: Document, canvas: PlotView, plot: Plot) -> None:
        super().__init__(canvas)
        self._document, self._canvas, self._plot = document, canvas, plot
        self.gesture: gestures.Gesture | None = None
        self.position: Floats | None = None
        """Where the pointer is, if it is over the plot."""
        self._button = Qt.MouseButton.NoButton
        canvas.viewport().installEventFilter(self)
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        match event:
            case QMouseEvent() if event.type() == QEvent.Type.MouseMove:
                self._move(self._pixel(event))
            case QMouseEvent() if event.type() == QEvent.Type.MouseButtonRelease:
                self._release(event)
            case QMouseEvent():
                self._press(event)
            case QWheelEvent():
                self._zoom(event)
            case QKeyEvent() if event.type() != QEvent.Type.ShortcutOverride:
                return self._key(event)
            case _ if event.type() == QEvent.Type.Leave:
                self.position = None
                self._document.set_hover(None)
                self.moved.emit()
                return False
            case _:
                return False
        event.accept()
        return True

    def _pixel(self, event: QSinglePointEvent) -> Floats:
        return np.array((event.position() - self._plot.area.topLeft()).toTuple())

    def _press(self, event: QMouseEvent) -> None:
        document, pixel = self._document, self._pixel(event)
        if self.gesture and event.buttons() != event.button():
            return  # a second button in the middle of a gesture
        self._canvas.setFocus()
        if not document.viewport.sees(pixel):
            return
        point, self._button = gestures.point_at(document, pixel), event.button()
        if event.button() == Qt.MouseButton.RightButton:
            self._right_click(event, pixel, point)
        elif event.button() != Qt.MouseButton.LeftButton:
            self.gesture = gestures.Pan(document, pixel, self._pan)
        elif event.modifiers() & _EXTEND or (document.boxing and not point):
            self.gesture = gestures.Select(document, pixel)
        elif document.scene.hidden and not point:
            self.gesture = gestures.Guess(document, pixel)
        elif point:
            self.gesture = gestures.Move(document, pixel, point)
        else:
            self.gesture = gestures.PlaceOrPan(document, pixel, self._pan)

    def _move(self, pixel: Floats) -> None:
        self.position = pixel if self._document.viewport.sees(pixel) else None
        if self.gesture:
            self.gesture.move(pixel)
            if isinstance(self.gesture, gestures.Select):
                self.box_changed.emit()
            elif self.gesture.dragging:
                self._canvas.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            return
        point = None if self.position is None else gestures.point_at(self._document, pixel)
        self._document.set_hover(point)
        if self.position is not None:
            x, y = gestures.tidy(self._document, pixel, snap=False).tolist()
            self._document.set_probe((x, y))
        shape = Qt.CursorShape.OpenHandCursor if point else Qt.CursorShape.CrossCursor
        self._canvas.viewport().setCursor(
            Qt.CursorShape.ArrowCursor if self.position is None else shape
        )
        self.moved.emit()

    def _release(self, event: QMouseEvent) -> None:
        if self.gesture and event.button() == self._button:
            gesture, self.gesture = self.gesture, None
            gesture.release()
            self.box_changed.emit()
            self._move(self._pixel(event))

    def _right_click(self, event: QMouseEvent, pixel: Floats, point: int | None) -> None:
        document, scene = self._document, self._document.scene
        if not point and len(scene.classes) == 2:
            gestures.place(document, pixel, 1 - document.placing)
            return
        if point and point not in document.selection:
            document.select([point])
        choose = (
            partial(edits.relabel_selection, document)
            if point
            else partial(gestures.place, document, pixel)
        )
        menu = QMenu(self._canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for label in range(len(scene.classes)):
            icon, title = class_icon(document.theme, label), caption(scene.class_title(label))
            menu.addAction(icon, title, lambda label=label: choose(label))
        if point:
            menu.addSeparator()
            menu.addAction(_("Delete"), lambda: edits.delete_selection(document))
        menu.popup(event.globalPosition().toPoint())

    def _pan(self, pixels: Floats) -> None:
        dx, dy = pixels / self._document.viewport.scale
        self._plot.vb.translateBy((-dx, dy))

    def _zoom(self, event: QWheelEvent) -> None:
        viewport = self._document.viewport
        factor = _ZOOM ** max(-_MAX_NOTCHES, min(event.angleDelta().y() / 120, _MAX_NOTCHES))
        self._document.view_requested.emit(
            viewport.view.zoomed(factor, viewport.to_plane(self._pixel(event)))
        )

    def _key(self, event: QKeyEvent) -> bool:
        document, pressed = self._document, event.type() == QEvent.Type.KeyPress
        if event.key() == Qt.Key.Key_Escape and pressed:
            gesture, self.gesture = self.gesture, None
            if gesture:
                gesture.abandon()
                self.box_changed.emit()
            else:
                document.select(())
        elif event.key() not in ARROWS:
            return False
        elif self.gesture:
            pass
        elif pressed:  # a held key is one gesture
            if not event.isAutoRepeat():
                document.begin_gesture()
            self._arrow(np.array(ARROWS[event.key()], dtype=float), event.modifiers())
        elif not event.isAutoRepeat():
            document.end_gesture()
        return True

    def _arrow(self, arrow: Floats, modifiers: Qt.KeyboardModifier) -> None:
        document = self._document
        if document.selection:
            gestures.nudge(document, arrow, far=bool(modifiers & Qt.KeyboardModifier.ShiftModifier))
        elif document.scene.hidden and document.scene.guess:
            gestures.steer_guess(document, arrow)
        else:
            self._pan(arrow * (-_PAN_PIXELS, _PAN_PIXELS))
