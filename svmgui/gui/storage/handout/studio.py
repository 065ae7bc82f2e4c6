"""The window's own views, off the screen and on white, showing one step of a lesson at a time."""

from functools import partial

from PySide6.QtCore import QAbstractAnimation, QPointF, QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from svmgui.formats.scene_file import SceneFile
from svmgui.gui.canvas.legends import class_legend
from svmgui.gui.canvas.widget import Canvas
from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.lab import Lab
from svmgui.gui.panels import PANELS
from svmgui.gui.panels.base import Figures
from svmgui.gui.panels.multipliers import MultipliersPanel
from svmgui.gui.plotting.export import THEME
from svmgui.gui.plotting.figure import PlotView
from svmgui.gui.state.session import Session
from svmgui.gui.state.view_model import LAB
from svmgui.gui.state.worker import Worker
from svmgui.gui.storage.handout.pages import Picture
from svmgui.gui.storage.handout.table import table_picture
from svmgui.gui.widgets.diagram import DiagramView
from svmgui.i18n import _
from svmgui.numerals import significant
from svmgui.teaching.explanations import describe_model
from svmgui.teaching.lagrange.problem import LagrangeProblem
from svmgui.teaching.lessons import Step

# In pixels. Two pictures fill the width of a page, at about two thirds of their size.
_CANVAS, _LONE_CANVAS, _VIEW = QSize(520, 480), QSize(720, 460), QSize(470, 480)
_ROOM = QSize(1200, 900)  # for a tab's controls, which are not printed


class Studio(QWidget):
    """It has a session of its own, so a step is solved and drawn just as in the window."""

    def __init__(self, own: Session, window: QWidget) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        preferences = Preferences(own.preferences.recovery_folder.parent, own.preferences.language)
        preferences.theme, preferences.snap = THEME, False
        self._session = Session(preferences, own.dialogs, self)
        self._canvases: list[Canvas] = []
        self._tab: QWidget | None = None
        self.show()  # since hidden views do no work

    def set_up(self, step: Step) -> None:
        session, view = self._session, step.view
        for old in filter(None, (*self._canvases, self._tab)):
            old.hide()
            old.deleteLater()
        session.begin_lesson(SceneFile(step.scene, view))
        session.view.restore(view)
        session.view.set_scale(step.scale)
        if step.walk:
            session.view.set_walk(step.walk)
        models = 0 if view.tab == LAB else len(step.scene.models)
        self._canvases = [Canvas(session, which) for which in range(models)]
        self._tab = self._make_tab(view.tab) if view.panel or view.tab == LAB else None
        for canvas in self._canvases:
            self._add(canvas, _CANVAS if view.panel or models > 1 else _LONE_CANVAS)
        if self._tab:
            self._add(self._tab, _ROOM)

    @property
    def is_ready(self) -> bool:
        """Whether no view is still at work, or about to begin."""
        running = QAbstractAnimation.State.Running
        return not (
            any(worker.busy for worker in self.findChildren(Worker))
            or any(timer.isActive() and timer.isSingleShot() for timer in self.findChildren(QTimer))
            or any(motion.state() == running for motion in self.findChildren(QAbstractAnimation))
        )

    def pictures(self) -> list[Picture]:
        """They can be painted until the next step is set up."""
        pictures = [self._of_canvas(which) for which in range(len(self._canvases))]
        if isinstance(self._tab, MultipliersPanel):
            pictures.append(table_picture(self._session, _VIEW))
        elif self._tab:
            views = (view for view in self._tab.findChildren(PlotView) if view.isVisible())
            pictures += [self._of_view(view) for view in views]
        return pictures

    def close(self) -> bool:
        self.deleteLater()
        return super().close()

    def _make_tab(self, name: str) -> QWidget:
        if name == LAB:
            return Lab(self._session)
        return next(kind for kind in PANELS if kind.title.lower() == name)(self._session)

    def _add(self, widget: QWidget, size: QSize) -> None:
        widget.setParent(self)
        widget.setFixedSize(size)
        widget.show()

    def _of_canvas(self, which: int) -> Picture:
        canvas, scene = self._canvases[which], self._session.scene
        model = describe_model(scene.models[which], 3)
        note = canvas.banner.headline.text() if canvas.banner.isVisible() else ""
        caption = "\n".join(filter(None, (model, self._session.view.projection.statement, note)))
        return Picture(canvas.size(), partial(_paint, canvas), caption, class_legend(scene, THEME))

    def _of_view(self, view: PlotView) -> Picture:
        assert self._tab
        view.setFixedSize(_VIEW)
        lines = [
            f"{title}: {value.text()}"
            for figures in self._tab.findChildren(Figures)
            for title, value in figures.values.items()
            if value.isVisible() and value.text() != "–"
        ]
        if isinstance(self._tab, Lab) and view is self._tab.plane.view:
            lines.append(_stated(self._session.view.walk.problem))
        if isinstance(view, DiagramView) and view.diagram:
            lines.append(view.diagram.caption)
        return Picture(view.size(), partial(_paint, view), "\n".join(lines))


def _stated(problem: LagrangeProblem) -> str:
    land, relation = problem.landscape, "≥" if problem.inequality else "="
    constraint = f"{land.g.text} {relation} {significant(problem.c)}"
    return _("Minimise f = {f} subject to g = {g}.").format(f=land.f.text, g=constraint)


def _paint(view: PlotView, painter: QPainter) -> None:
    view.redraw()
    view.drawn_figure()
    whole = QRectF(QPointF(), QSizeF(view.size()))
    view.scene().render(painter, whole, whole)
