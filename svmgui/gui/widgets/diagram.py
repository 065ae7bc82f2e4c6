"""A diagram of the mathematics, and the widget that shows one."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

import numpy as np
from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QWheelEvent

from svmgui.core.arrays import Floats
from svmgui.core.progress import ProgressCallback
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.plotting.export import THEME, FigureExport
from svmgui.gui.plotting.figure import Figure, PlotView, magnification
from svmgui.gui.plotting.projection import Camera
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import ARROWS
from svmgui.i18n import _
from svmgui.teaching.markup import SheetLine, as_latex

_Input = TypeVar("_Input", contravariant=True)
_TURN_PIXELS = 12  # the drag that one press of an arrow key stands for


class Drag(Enum):
    """What dragging does in a diagram."""

    NOTHING = auto()
    TURNS = auto()
    MOVES = auto()
    """The view reports the place in the diagram's first plot."""


@dataclass(frozen=True)
class Viewer:
    """How the user is looking at a diagram."""

    camera: Camera
    pointer: Floats | None = None
    """In the figure's pixels."""
    progress: float = 1.0
    """How far a diagram that unfolds has come, from 0 to 1."""


class Formulas(NamedTuple):
    """A diagram's formulas in LaTeX, in general and with the scene's numbers."""

    general: tuple[str, ...] = ()
    worked: tuple[str, ...] = ()

    @classmethod
    def of(cls, general: Iterable[SheetLine], worked: Iterable[SheetLine] = ()) -> "Formulas":
        return cls(tuple(map(as_latex, general)), tuple(map(as_latex, worked)))


class Diagram(Generic[_Input]):
    """It is made from its context in the background, and may raise NotApplicable there."""

    title: ClassVar[str]
    drag: ClassVar[Drag] = Drag.NOTHING
    follows_pointer: ClassVar[bool] = False
    caption = ""
    """A sentence or two that explain it."""
    formulas = Formulas()

    def __init__(self, context: _Input, watch: ProgressCallback) -> None:
        raise NotImplementedError

    @classmethod
    def after(cls, before: object, context: _Input, watch: ProgressCallback) -> Self:
        """As the constructor, given the diagram that is on show, in case that saves work."""
        return cls(context, watch)

    def follow(self, context: _Input) -> bool:
        """Take on a new context at once if that needs no real work, and say whether it did."""
        return False

    def draw(self, figure: Figure, viewer: Viewer) -> None:
        raise NotImplementedError

    def point_at(self, figure: Figure, pixel: Floats) -> int | None:
        """The id of the scene's point that a pixel of the drawn figure stands for."""
        return figure.point_at(pixel)


class DiagramView(PlotView):
    dragged = Signal(object)
    """To a place in the diagram's own coordinates."""
    pressed = Signal()
    released = Signal()
    stepped = Signal(object)
    zoomed = Signal(float)
    menu_wanted = Signal(object)
    """At a place on the screen."""

    def __init__(self, session: Session, camera: Camera) -> None:
        super().__init__(session.theme)
        self._session, self.camera = session, camera
        self.diagram: Diagram[object] | None = None
        self.unavailable_reason, self.progress = "", 1.0
        self._pointer: Floats | None = None
        self.setAccessibleName(_("View"))
        self.setMinimumHeight(5 * session.theme.row_height)
        for signal in (
            session.view.selection_changed,
            session.view.hover_changed,
            session.preferences.changed,
        ):
            signal.connect(self.redraw)

    @property
    def theme(self) -> Theme:
        return self._session.theme

    @property
    def zoom(self) -> float:
        return magnification(self.width(), self.height(), self.theme)

    def show_diagram(self, diagram: Diagram[object] | None) -> None:
        self.diagram = diagram
        self.setAccessibleDescription(diagram.caption if diagram else self.unavailable_reason)
        self.redraw()

    def set_progress(self, share: float) -> None:
        self.progress = share
        self.redraw()

    def draw(self, figure: Figure) -> None:
        figure.chosen = [*self._session.view.selection, self._session.view.hover or 0]
        if self.diagram:
            self.diagram.draw(figure, Viewer(self.camera, self._pointer, self.progress))
        else:
            figure.add_notice(self.unavailable_reason)

    def export(self) -> FigureExport:
        diagram, selection = self.diagram, self._session.view.selection
        viewer = Viewer(self.camera, progress=self.progress)
        width, height = THEME.figure_size

        def draw(figure: Figure) -> None:
            figure.chosen = selection
            if diagram:
                diagram.draw(figure, viewer)

        zoom = magnification(width - 2 * THEME.gap, height - 2 * THEME.gap, THEME)
        return FigureExport(QSize(width, height), draw, zoom, THEME.gap)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._pointer = pixel = self._pixel(event)
        if point := self._point_at(pixel):
            self._session.view.select([point])
        self.pressed.emit()
        if self._drag is Drag.MOVES and not point:
            self._move_to(pixel)

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before, self._pointer = self._pointer, self._pixel(event)
        if not event.buttons() & Qt.MouseButton.LeftButton:
            self._session.view.set_hover(self._point_at(self._pointer))
            cursors = Qt.CursorShape
            fixed = self._drag is Drag.NOTHING
            self.viewport().setCursor(cursors.ArrowCursor if fixed else cursors.OpenHandCursor)
            if self.diagram and self.diagram.follows_pointer:
                self.redraw()
        elif self._drag is Drag.MOVES:
            self._move_to(self._pointer)
        elif self._drag is Drag.TURNS and before is not None:
            self._turn(self._pointer - before)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self._session.view.set_hover(None)
        self.redraw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoomed.emit(event.angleDelta().y() / 120)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ARROWS:
            event.ignore()
        elif self._drag is Drag.TURNS:
            self._turn(np.multiply(ARROWS[event.key()], (_TURN_PIXELS, -_TURN_PIXELS)))
        else:
            self.stepped.emit(np.array(ARROWS[event.key()]))

    @property
    def _drag(self) -> Drag:
        return self.diagram.drag if self.diagram else Drag.NOTHING

    def _point_at(self, pixel: Floats) -> int | None:
        return self.diagram.point_at(self.drawn_figure(), pixel) if self.diagram else None

    def _move_to(self, pixel: Floats) -> None:
        plot = self.drawn_figure().plots[0]
        self.dragged.emit(np.clip(plot.from_figure(pixel), *plot.viewport.corners))

    def _turn(self, pixels: Floats) -> None:
        self.camera = self.camera.turned(pixels)
        self.redraw()

    def _pixel(self, event: QMouseEvent) -> Floats:
        return np.array((event.position() / self.zoom).toTuple())
