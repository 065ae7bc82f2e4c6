"""Turns the canvas's mouse and key events into gestures."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QSinglePointEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu

from svmgui.core.arrays import Floats
from svmgui.gui.canvas import gestures
from svmgui.gui.canvas.brush import Erase, Spray
from svmgui.gui.canvas.tube import ResizeTube, tube_at
from svmgui.gui.plotting.figure import PlotView
from svmgui.gui.plotting.markers import class_icon
from svmgui.gui.plotting.plot import Plot
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.gui.state.tools import Tool
from svmgui.gui.widgets.basic import ARROWS, caption
from svmgui.i18n import _
from svmgui.teaching.projection import Slice, has_classes, projection_titles

_EXTEND = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_PINCH = Qt.NativeGestureType.ZoomNativeGesture
_ZOOM = 1.2  # for each notch of the wheel
_MAX_NOTCHES = 5  # in one event; a touchpad can send far more
_HOLD_MS = 90  # between the points that a resting brush sprays
_PAN_PIXELS = 40  # for each press of an arrow key


class Pointer(QObject):
    moved = Signal()
    outline_changed = Signal()
    """The selection box or the brush has moved."""
    heading_clicked = Signal(QPoint)
    """With the right button, at this place on the screen."""

    def __init__(self, session: Session, which: int, canvas: PlotView, plot: Plot) -> None:
        super().__init__(canvas)
        self._which = which
        self._session, self._canvas, self._plot = session, canvas, plot
        self.gesture: gestures.Gesture | None = None
        self.position: Floats | None = None
        """Where the pointer is, if it is over the plot."""
        self._button, self._is_key_held = Qt.MouseButton.NoButton, False
        self._key_at_press = session.view.projection.key
        self._holding = QTimer(self, interval=_HOLD_MS)
        self._holding.timeout.connect(self._hold)
        session.view.projection_changed.connect(self._notice_projection)
        canvas.viewport().installEventFilter(self)
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            self._session.view.pointed_model = self._which
        match event:
            case QMouseEvent() if event.type() == QEvent.Type.MouseMove:
                self._move(self._pixel(event))
            case QMouseEvent() if event.type() == QEvent.Type.MouseButtonRelease:
                self._release(event)
            case QMouseEvent():
                self._press(event)
            case QWheelEvent():
                notches = max(-_MAX_NOTCHES, min(event.angleDelta().y() / 120, _MAX_NOTCHES))
                self._zoom(_ZOOM**notches, event)
            case QNativeGestureEvent() if event.gestureType() == _PINCH:
                self._zoom(math.exp(event.value()), event)
            case QKeyEvent() if event.type() != QEvent.Type.ShortcutOverride:
                return self._key(event)
            case _ if event.type() == QEvent.Type.Leave:
                self.position = None
                self._session.view.set_hover(None)
                self.moved.emit()
                return False
            case _ if event.type() == QEvent.Type.FocusOut and self._is_key_held:
                self._let_go_of_key()  # its release will go elsewhere
                return False
            case _:
                return False
        event.accept()
        return True

    def _pixel(self, event: QSinglePointEvent) -> Floats:
        return np.array((event.position() - self._plot.area.topLeft()).toTuple())

    def _press(self, event: QMouseEvent) -> None:
        session, pixel = self._session, self._pixel(event)
        if self.gesture and event.buttons() != event.button():
            return  # a second button in the middle of a gesture
        self._canvas.setFocus()
        if not session.view.viewport.sees(pixel):
            if pixel[1] < 0 and event.button() == Qt.MouseButton.RightButton:
                self.heading_clicked.emit(event.globalPosition().toPoint())
            return
        point, self._button = gestures.point_at(session, pixel), event.button()
        view, self._key_at_press = session.view, session.view.projection.key
        if event.button() == Qt.MouseButton.RightButton:
            self._right_click(event, pixel, point)
        elif event.button() != Qt.MouseButton.LeftButton:
            self.gesture = gestures.Pan(session, pixel, self._pan)
        elif event.modifiers() & _EXTEND or (session.view.tools.boxing and not point):
            self.gesture = gestures.Select(session, pixel)
        elif view.tools.in_hand is Tool.ERASER:
            self.gesture = Erase(session, pixel)
        elif view.tools.in_hand is Tool.BRUSH:
            self._spray(pixel, view.tools.placing)
        elif session.scene.exercise.hidden and not point and edits.can_guess(session):
            self.gesture = gestures.Guess(session, pixel)
        elif point:
            self.gesture = gestures.Move(session, pixel, point)
        elif tube := tube_at(session, self._which, pixel):
            self.gesture = ResizeTube(session, pixel, self._pan, self._which, tube)
        else:
            self.gesture = gestures.PlaceOrPan(session, pixel, self._pan)

    def _spray(self, pixel: Floats, label: int) -> None:
        if gestures.editable(self._session):
            self.gesture = Spray(self._session, pixel, label)
            self._holding.start()

    def _hold(self) -> None:
        if self.gesture:
            self.gesture.hold()
        else:
            self._holding.stop()

    def _notice_projection(self) -> None:
        """On other axes, the rest of a gesture would mean something else."""
        if self.gesture and self._session.view.projection.key != self._key_at_press:
            self.gesture = None
            self._session.document.end_gesture()

    def _move(self, pixel: Floats) -> None:
        self.position = pixel if self._session.view.viewport.sees(pixel) else None
        if self.gesture:
            self.gesture.move(pixel)
            if isinstance(self.gesture, gestures.Select | Spray | Erase):
                self.outline_changed.emit()
            elif (
                self.gesture and self.gesture.dragging and not isinstance(self.gesture, ResizeTube)
            ):
                self._canvas.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            return
        view = self._session.view
        point = None if self.position is None else gestures.point_at(self._session, pixel)
        view.set_hover(point)
        if (probe := self.pointed_at()) is not None:
            view.set_probe(tuple(probe.tolist()))
        shape = Qt.CursorShape.CrossCursor
        if (
            not point
            and view.tools.in_hand is Tool.POINTER
            and tube_at(self._session, self._which, pixel)
        ):
            shape = Qt.CursorShape.SizeVerCursor
        elif self.position is None or not isinstance(view.projection, Slice):
            shape = Qt.CursorShape.ArrowCursor
        elif point and view.tools.in_hand is Tool.POINTER:
            shape = Qt.CursorShape.OpenHandCursor
        self._canvas.viewport().setCursor(shape)
        self.moved.emit()

    def pointed_at(self) -> Floats | None:
        """The point under the pointer, in the model's coordinates, if it stands for one."""
        session, projection = self._session, self._session.view.projection
        if self.position is None:
            return None
        count = len(session.scene.dataset.features)  # a regression's target comes after these
        if session.view.hover and projection_titles(session.scene):
            rows = session.scene.dataset.rows_of([session.view.hover])
            return session.scene.points[rows[0], :count] if rows.size else None
        if not isinstance(projection, Slice):
            return None
        reading = gestures.grid_of(session).point_at(self.position)
        return session.scene.model.scaled(projection.points_at(reading[None])[0, :count])

    def _release(self, event: QMouseEvent) -> None:
        if self.gesture and event.button() == self._button:
            gesture, self.gesture = self.gesture, None
            gesture.release()
            self.outline_changed.emit()
            self._move(self._pixel(event))

    def _right_click(self, event: QMouseEvent, pixel: Floats, point: int | None) -> None:
        session, scene = self._session, self._session.scene
        classes = scene.dataset.classes if has_classes(scene) else ()
        if not (point or classes):
            return
        if session.view.tools.in_hand is Tool.BRUSH and len(classes) == 2:
            self._spray(pixel, 1 - session.view.tools.placing)
            return
        if not (point or gestures.editable(session)):
            return
        if not point and len(classes) == 2:
            gestures.place(session, pixel, 1 - session.view.tools.placing)
            return
        if point and point not in session.view.selection:
            session.view.select([point])
        choose = (
            partial(edits.relabel_selection, session)
            if point
            else partial(gestures.place, session, pixel)
        )
        menu = QMenu(self._canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for label in range(len(classes)):
            icon, title = (
                class_icon(session.theme, label),
                caption(scene.dataset.class_title(label)),
            )
            menu.addAction(icon, title, lambda label=label: choose(label))
        if point:
            menu.addSeparator()
            menu.addAction(_("Delete"), lambda: edits.delete_selection(session))
        menu.popup(event.globalPosition().toPoint())

    def _pan(self, pixels: Floats) -> None:
        view = self._session.view
        dx, dy = (pixels / view.viewport.scale).tolist()
        view.show_range(replace(view.range, x=view.range.x - dx, y=view.range.y + dy))

    def _zoom(self, factor: float, event: QSinglePointEvent) -> None:
        viewport = self._session.view.viewport
        about = viewport.to_plane(self._pixel(event))
        self._session.view.show_range(viewport.view.zoomed(factor, about))

    def _key(self, event: QKeyEvent) -> bool:
        session, pressed = self._session, event.type() == QEvent.Type.KeyPress
        if event.key() == Qt.Key.Key_Escape and pressed:
            gesture, self.gesture = self.gesture, None
            if gesture:
                gesture.abandon()
                self.outline_changed.emit()
            elif session.view.tools.in_hand is not Tool.POINTER:
                session.view.tools.set_tool(Tool.POINTER)
            else:
                session.view.select(())
        elif event.key() not in ARROWS:
            return False
        elif self.gesture:
            pass
        elif pressed:  # a held key is one gesture
            if not event.isAutoRepeat():
                self._is_key_held = True
                session.document.begin_gesture()
            self._arrow(np.array(ARROWS[event.key()], dtype=float), event.modifiers())
        elif not event.isAutoRepeat():
            self._let_go_of_key()
        return True

    def _let_go_of_key(self) -> None:
        self._is_key_held = False
        self._session.document.end_gesture()

    def _arrow(self, arrow: Floats, modifiers: Qt.KeyboardModifier) -> None:
        session = self._session
        if session.view.selection:
            gestures.nudge(session, arrow, far=bool(modifiers & Qt.KeyboardModifier.ShiftModifier))
        elif session.scene.exercise.hidden and session.scene.exercise.guess:
            gestures.steer_guess(session, arrow)
        else:
            self._pan(arrow * (-_PAN_PIXELS, _PAN_PIXELS))
