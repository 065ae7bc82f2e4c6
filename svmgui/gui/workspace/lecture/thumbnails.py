"""A small picture of each step, made in the background one at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QRectF, QSize, Signal
from PySide6.QtGui import QImage

from svmgui.core.progress import ProgressCallback
from svmgui.formats.scene_file import SceneFile
from svmgui.gui.canvas.export import export_snapshot
from svmgui.gui.canvas.layers import draw_layers
from svmgui.gui.lab.plane import Plane
from svmgui.gui.plotting.export import PIXELS_PER_INCH, FigureExport
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.projection import Camera
from svmgui.gui.plotting.viewport import Viewport
from svmgui.gui.state.view_model import LAB
from svmgui.gui.state.worker import Worker
from svmgui.gui.widgets.diagram import Viewer
from svmgui.models.training import train
from svmgui.teaching.lagrange.presets import PRESETS
from svmgui.teaching.lessons import Step

_SIDES = 300, 190  # as drawn; the strip shows it at about a third of that
SIZE = QSize(*_SIDES)
_TOO_SMALL_TO_READ = frozenset({"grid", "labels", "numbers", "width"})

_Draw = Callable[[Figure], None]


class Thumbnails(QObject):
    drawn = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self._images: dict[Step, QImage] = {}
        self._steps: Sequence[Step] = ()

    def of(self, step: Step) -> QImage | None:
        """Steps that differ only in their words share one."""
        alike = (image for other, image in self._images.items() if _look_alike(step, other))
        return self._images.get(step) or next(alike, None)

    def want(self, steps: Sequence[Step]) -> None:
        self.keep_only(steps)
        self._draw_next()

    def keep_only(self, steps: Sequence[Step]) -> None:
        """Let go of any other's picture, and stop drawing."""
        self._steps = steps
        self._images = {step: image for step in steps if (image := self.of(step)) is not None}
        self.worker.cancel()

    def _draw_next(self) -> None:
        if step := next((step for step in self._steps if self.of(step) is None), None):
            finish = partial(self._finish, step)
            # A step that cannot be solved says so on the canvas. Here it is left blank.
            self.worker.submit(partial(_prepare, step), finish, lambda _error: finish(_nothing))

    def _finish(self, step: Step, draw: _Draw) -> None:
        hidden = step.view.hidden_layers | _TOO_SMALL_TO_READ
        self._images[step] = FigureExport(SIZE, draw, hidden_layers=hidden).image(PIXELS_PER_INCH)
        self.drawn.emit()
        self._draw_next()


def _nothing(_figure: Figure) -> None:
    pass


def _look_alike(a: Step, b: Step) -> bool:
    return a.scene is b.scene and a.view is b.view and a.walk is b.walk


def _prepare(step: Step, watch: ProgressCallback) -> _Draw:
    """The slow part, which needs no GUI thread."""
    if step.view.tab == LAB:
        plane = Plane(step.walk or PRESETS[0].walk(), watch)
        return lambda figure: plane.draw(figure, Viewer(Camera()))
    fit = train(step.scene.dataset, step.scene.model, watch=watch)
    view = step.view
    if view.range and not view.range.is_stretched:  # so that the shading fills the picture
        view = replace(view, range=Viewport.showing(view.range, *_SIDES).view)
    shot = export_snapshot(fit, SceneFile(step.scene, view), None)
    shot = replace(shot, viewport=Viewport.showing(shot.viewport.view, *_SIDES, equal=False))

    def draw(figure: Figure) -> None:
        plot = figure.add_plot(QRectF(0, 0, *_SIDES), axes=False)
        plot.show_box(*shot.viewport.corners)
        draw_layers(plot, shot)

    return draw
