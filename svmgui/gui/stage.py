"""A mathematical view, and the widget that shows one."""

from typing import ClassVar, Generic, TypeVar

import numpy as np
from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from svmgui.core.arrays import Floats
from svmgui.core.problem import Watch
from svmgui.gui.document import Document
from svmgui.gui.drawing import paper
from svmgui.gui.drawing.easel import Easel
from svmgui.gui.drawing.space import Camera
from svmgui.gui.drawing.strokes import Strokes
from svmgui.gui.theme import Theme
from svmgui.gui.widgets import ARROWS
from svmgui.i18n import _

_Subject = TypeVar("_Subject", contravariant=True)


class Exhibit(Generic[_Subject]):
    """One view of a subject. It is made in the background, and may raise NotApplicable there."""

    title: ClassVar[str]
    caption = ""
    """A sentence or two that explain it."""

    def __init__(self, subject: _Subject, watch: Watch) -> None:
        raise NotImplementedError

    def follow(self, subject: _Subject) -> bool:
        """Take on a new subject at once if that needs no real work, and say whether it did."""
        return False

    def draw(self, easel: Easel) -> None:
        raise NotImplementedError


class Stage(QWidget):
    """On a large stage everything is drawn larger, as on a slide."""

    dragged = Signal(object)
    """To a place in the exhibit's own coordinates."""
    pressed = Signal()
    released = Signal()
    stepped = Signal(object)
    zoomed = Signal(float)

    def __init__(self, document: Document, camera: Camera) -> None:
        super().__init__()
        self._document, self.camera = document, camera
        self.exhibit: Exhibit[object] | None = None
        self.excuse = ""
        """Why there is no exhibit."""
        self.easel: Easel | None = None
        """As last drawn on the screen."""
        self._pointer: Floats | None = None
        self.setAccessibleName(_("View"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(5 * document.theme.row_height)
        for signal in (
            document.selection_changed,
            document.hover_changed,
            document.preferences.changed,
        ):
            signal.connect(self.update)

    @property
    def zoom(self) -> float:
        return _zoom(self.size(), self._document.theme)

    def as_paper(self) -> paper.Paper:
        size, exhibit, camera = QSize(*paper.THEME.figure_size), self.exhibit, self.camera
        selection, gap = self._document.selection, paper.THEME.gap

        def draw(painter: QPainter) -> None:
            painter.translate(gap, gap)
            easel = _easel(painter, size - QSize(2 * gap, 2 * gap), paper.THEME, camera, True)
            easel.selection = selection
            if exhibit:
                exhibit.draw(easel)

        return paper.Paper(size, draw)

    def paintEvent(self, event: QPaintEvent) -> None:
        document = self._document
        with QPainter(self) as painter:
            easel = _easel(painter, self.size(), document.theme, self.camera, False)
            easel.selection, easel.hover, easel.pointer = (
                document.selection,
                document.hover,
                self._pointer,
            )
            if self.exhibit:
                self.exhibit.draw(easel)
            else:
                box = QRectF(0.1 * easel.width, 0, 0.8 * easel.width, easel.height)
                easel.paragraph(self.excuse, box, Qt.AlignmentFlag.AlignCenter)
        self.easel = easel

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = pixel = self._pixel(event)
        if self.easel and (point := self.easel.point_at(pixel)):
            self._document.select([point])
        self.pressed.emit()
        if self.easel and self.easel.locate and not point:
            self.dragged.emit(self.easel.locate(pixel))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before, self._pointer, easel = self._pointer, self._pixel(event), self.easel
        if easel and not event.buttons():
            self._document.set_hover(easel.point_at(self._pointer))
            movable = easel.turns or easel.locate
            self.setCursor(Qt.CursorShape.OpenHandCursor if movable else Qt.CursorShape.ArrowCursor)
            if easel.pick:
                self.update()
        elif easel and easel.locate:
            self.dragged.emit(easel.locate(self._pointer))
        elif before is not None:
            self._turn(self._pointer - before)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self._document.set_hover(None)
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoomed.emit(event.angleDelta().y() / 120)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ARROWS:
            event.ignore()
        elif self.easel and self.easel.turns:
            self._turn(np.multiply(ARROWS[event.key()], (12, -12)))
        else:
            self.stepped.emit(np.array(ARROWS[event.key()]))

    def _turn(self, pixels: Floats) -> None:
        if self.easel and self.easel.turns:
            self.camera = self.camera.turned(pixels)
            self.update()

    def _pixel(self, event: QMouseEvent) -> Floats:
        return np.array((event.position() / self.zoom).toTuple())


def _zoom(size: QSize, theme: Theme) -> float:
    width, height = theme.stage_size
    return max(1.0, min(size.width() / width, size.height() / height))


def _easel(painter: QPainter, size: QSize, theme: Theme, camera: Camera, exact: bool) -> Easel:
    zoom = _zoom(size, theme)
    painter.scale(zoom, zoom)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    strokes = Strokes(painter, for_export=exact)
    return Easel(strokes, theme, size.width() / zoom, size.height() / zoom, camera)
