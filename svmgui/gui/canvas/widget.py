"""The canvas on screen. Its view box keeps the range."""

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu

from svmgui.gui.canvas.banner import Banner
from svmgui.gui.canvas.figure import draw_plane, formula_of, plane_area
from svmgui.gui.canvas.gestures import Select
from svmgui.gui.canvas.legends import class_legend, marks_legend
from svmgui.gui.canvas.pointer import Pointer
from svmgui.gui.canvas.readout import Readout
from svmgui.gui.canvas.snapshot import Snapshot
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.plotting.figure import Figure, PlotView
from svmgui.gui.plotting.legend import Legend
from svmgui.gui.plotting.markers import CIRCLE, Marker
from svmgui.gui.state.frame import Frame
from svmgui.gui.state.session import Session
from svmgui.gui.state.tools import Tool
from svmgui.gui.state.trainer import State
from svmgui.i18n import _
from svmgui.teaching.markup import as_latex, displayed
from svmgui.view import View

_REFRESH_MS = 16  # one refresh of a 60 Hz screen
_PROMPT_MS = 80  # a frame that comes sooner is worth waiting for: the eye sees no lag
_FINEST_SHARE = 1e-11  # of its distance from 0; a narrower view has too few float64s for its pixels
_NARROWEST, _WIDEST = 1e-100, 1e101


class Canvas(PlotView):
    """The canvas of model B is given the size of model A's, and shows whatever range that does."""

    def __init__(self, session: Session, which: int = 0) -> None:
        self._which = which
        self.names_classes = False
        """Whether the legend must name the classes, as nothing else on show does."""
        self._docked = 0
        """The height that the figure leaves free at its foot for the banner."""
        self._is_shaded = False
        self._covered = 0
        """The height that the banner takes at the top while it asks for the hidden answer."""
        self._session, self._built = session, False  # pyqtgraph resizes from its constructor
        super().__init__(session.theme)
        self._repaint = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._repaint.timeout.connect(self.redraw)
        self.setAccessibleName(_("Canvas"))
        self.setMinimumSize(*(side // 3 for side in session.theme.figure_size))
        self.plot = self.figure.add_plot(plane_area(self.width(), self.height(), self.theme))
        self.legend = Legend(backed=True)
        """For the read-out, which changes without the rest of the figure."""
        self.legend.setParentItem(self.figure)
        self.readout, self.banner = (
            Readout(session, which, self),
            Banner(session, which, self.viewport()),
        )
        self.pointer = Pointer(session, which, self, self.plot)
        self._built = True

        document, view = session.document, session.view
        if which:
            view.viewport_changed.connect(self._follow_viewport)
            self._follow_viewport()
        else:
            self._show_range()
            self.plot.vb.sigRangeChanged.connect(self._report_viewport)
            view.range_changed.connect(self._show_range)
        self.pointer.outline_changed.connect(self._redraw_unless_soon)
        self.pointer.moved.connect(self._follow_brush)
        self.pointer.heading_clicked.connect(self._offer_formula)
        self.readout.changed.connect(lambda: self.viewport().update(self._foot))
        for signal in (self.pointer.moved, session.trainer.changed):
            signal.connect(self._read_pointer)
        for signal in (
            session.trainer.changed,
            session.adviser.changed,
            view.tools.changed,
            document.scene_changed,
            document.gesture_ended,
        ):
            signal.connect(self._refresh_banner)
        for signal in (
            session.preferences.changed,
            view.selection_changed,
            view.hover_changed,
            view.layers_changed,
            view.projection_changed,
            view.tools.changed,
        ):
            signal.connect(self._redraw_unless_soon)
        document.scene_changed.connect(self._redraw_with_frame)
        session.trainer.changed.connect(self.redraw)
        self._refresh_banner()

    @property
    def theme(self) -> Theme:
        return self._session.theme

    @property
    def hidden_layers(self) -> frozenset[str]:
        return self._session.view.hidden_layers

    def snapshot(self) -> Snapshot:
        session, which = self._session, self._which
        projection, frame = session.projection_of(which), session.frame_of(which, even_if_old=True)
        return Snapshot(
            projection,
            Frame(projection.scene) if session.scene.exercise.hidden else frame,
            session.view.viewport,
            session.theme,
            session.trainer.state is not State.CURRENT,
            session.view.selection,
            session.view.hover,
            session.preferences.snap,
            session.view.hidden_layers,
        )

    def draw(self, figure: Figure) -> None:
        plot, shot, gesture = figure.add_plot(self.plot.area), self.snapshot(), self.pointer.gesture
        legend = marks_legend(shot)
        if self.names_classes:
            legend += class_legend(shot.scene, shot.theme)
        draw_plane(figure, plot, shot, legend)
        self._is_shaded = shot.is_shaded
        view, theme = self._session.view, shot.theme
        if view.tools.in_hand is not Tool.POINTER and self.pointer.position is not None:
            ink = (
                theme.classes[view.tools.placing]
                if view.tools.in_hand is Tool.BRUSH
                else theme.muted
            )
            outline = Marker(CIRCLE, view.tools.brush_radius, ink, ink, theme.thin_line, 0.08)
            plot.layer("brush", in_pixels=True).markers(outline, self.pointer.position[None])
        if isinstance(gesture, Select) and gesture.dragging:
            box = np.where([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]], gesture.end, gesture.start)
            layer = plot.layer("selection box", in_pixels=True)
            layer.fill([box], shot.theme.accent, 0.1)
            layer.curves([box], shot.theme.accent, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        x, y = self.plot.area.right() - 2, self._foot.center().y() - 1
        self.legend.setBrush(self.theme.card)  # a long name of a class may reach the axis's title
        self.legend.show_entries(self.theme, self.readout.entries(), x, y, 1)
        super().paintEvent(event)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        """Only where the shading will not cover it."""
        inside = self.plot.area.toRect().adjusted(2, 2, -2, -2) if self._is_shaded else QRect()
        painter.save()
        painter.setClipRegion(QRegion(self.rect()) - inside, Qt.ClipOperation.IntersectClip)
        super().drawBackground(painter, rect)
        painter.restore()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._built:
            self._refresh_banner()
            self._place_plot()

    def _place_plot(self) -> None:
        if self._which:
            self._follow_viewport()
        else:
            area = plane_area(self.width(), self.height() - self._docked, self.theme)
            area.setTop(min(max(area.top(), self._covered), area.bottom() - 1))
            self.plot.place(self.theme, area, axes=True)
            self._report_viewport()

    def redraw(self) -> None:
        if self._built:
            self._repaint.stop()
        super().redraw()

    def _redraw_unless_soon(self) -> None:
        """After the present event, which may yet bring an edit."""
        self.mark_stale()
        if not self._repaint.isActive():
            self._repaint.start(0)

    def _redraw_with_frame(self) -> None:
        """Painting the moved points on their own would only make a prompt frame wait."""
        self.mark_stale()
        if not (self._repaint.isActive() and self._repaint.interval()):
            pace = round(1000 * self._session.trainer.pace)
            self._repaint.start(_REFRESH_MS + (pace if pace < _PROMPT_MS else 0))

    def _offer_formula(self, place: QPoint) -> None:
        if markup := formula_of(self.snapshot()):
            menu, copy = QMenu(self), QApplication.clipboard().setText
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction(_("Copy as LaTeX"), lambda: copy(displayed([as_latex(markup)])))
            menu.popup(place)

    def _follow_brush(self) -> None:
        if self._session.view.tools.in_hand is not Tool.POINTER:
            self._redraw_unless_soon()

    def _read_pointer(self) -> None:
        pointer, hover = self.pointer, self._session.view.hover
        if pointer.gesture or pointer.position is None:
            self.readout.clear()
        elif hover:
            self.readout.read_point(hover)
        elif (point := pointer.pointed_at()) is not None:
            self.readout.read_at(point)
        else:  # a view in which f runs across
            self.readout.read_value(float(self.plot.viewport.to_plane(pointer.position)[0]))

    def _show_range(self) -> None:
        view, projection = self._session.view.range, self._session.view.projection
        centre, equal = np.array([view.x, view.y]), projection.has_equal_scales(view)
        distance = np.abs(centre).max() if equal else np.abs(centre)
        finest = np.maximum(_FINEST_SHARE * distance, _NARROWEST)
        half = np.clip([view.width, view.height], finest, _WIDEST) / 2
        self.plot.show_box(centre - half, centre + half, equal=equal)

    def _follow_viewport(self) -> None:
        viewport, area = self._session.view.viewport, plane_area(0, 0, self.theme)
        area.moveTop(max(area.top(), self._covered))
        area.setSize(QSizeF(viewport.width, viewport.height))
        self.plot.place(self.theme, area, axes=True)
        self.plot.show_box(*viewport.corners)
        self.redraw()

    def _report_viewport(self) -> None:
        rect = self.plot.vb.targetRect()  # before it was widened to the shape of the plot
        asked = View(rect.center().x(), rect.center().y(), rect.width(), rect.height())
        self._session.view.set_viewport(self.plot.viewport, asked)
        self._redraw_with_frame()

    @property
    def _foot(self) -> QRect:
        """The line under the axis, where the readout goes."""
        height = round(1.4 * self.theme.text)
        return QRect(0, self.height() - self._docked - height, self.width(), height)

    def _refresh_banner(self) -> None:
        """A note about a picture goes under it. Any other goes over the heading, which is blank.

        On an empty canvas it is in the middle. The plot never changes its size under a drag.
        """
        session, banner = self._session, self.banner
        empty = not len(session.scene)
        banner.refresh(self.width() - (4 * self.theme.gap if empty else 0), stretched=not empty)
        is_below = session.frame_of(self._which, even_if_old=True).picture is not None
        docked = banner.height() if is_below and not (empty or banner.isHidden()) else 0
        covered = banner.height() if session.scene.exercise.hidden and not empty else 0
        if (docked, covered) != (self._docked, self._covered) and not session.document.in_gesture:
            self._docked, self._covered = docked, covered
            self._place_plot()
        if empty:
            banner.move(self.plot.area.center().toPoint() - banner.rect().center())
        else:
            banner.move(0, self.height() - banner.height() if is_below else 0)
