"""The state of one window. Widgets read it and subscribe to it, and never address each other."""

from dataclasses import replace
from typing import Protocol

from PySide6.QtCore import QObject, Signal

from svmgui.core.arrays import Floats
from svmgui.dataset import Split
from svmgui.formats.scene_file import SceneFile
from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.plotting.export import FigureExport
from svmgui.gui.plotting.features import axis_units
from svmgui.gui.state.adviser import Adviser
from svmgui.gui.state.comparing import scene_of, second_projection
from svmgui.gui.state.document import Document
from svmgui.gui.state.frame import Frame, is_same_problem
from svmgui.gui.state.source import Source
from svmgui.gui.state.tools import Tool
from svmgui.gui.state.trainer import State, Trainer
from svmgui.gui.state.view_model import ViewModel
from svmgui.i18n import _
from svmgui.models.one_vs_one import Classifier, Pair
from svmgui.scene import Scene
from svmgui.teaching import presentation
from svmgui.teaching.context import Context, NotApplicable
from svmgui.teaching.explanations import of_failure
from svmgui.teaching.presentation import AnyPresentation, present
from svmgui.teaching.projection import Projection, Slice
from svmgui.view import ViewState


class Dialogs(Protocol):
    """The commands that need a dialog, which a view can ask of its window."""

    def load_points(self, split: Split) -> None: ...

    def paste_points(self) -> None: ...

    def export_predictions(self) -> None: ...

    def export_figure(self, suffix: str, figure: FigureExport) -> None: ...


class Session(QObject):
    notified = Signal(str)
    """There is something to tell the user in passing."""

    def __init__(self, preferences: Preferences, dialogs: Dialogs, parent: QObject) -> None:
        super().__init__(parent)
        self.preferences, self.dialogs = preferences, dialogs
        self.document, self.view = Document(self), ViewModel(self)
        self.trainer = Trainer(self, self.scene, self.view)
        self._followed = self.scene, self.document.source
        self._before_lesson = self.view.walk, self.trainer.ghost
        # Connected before any widget is, so that widgets find the three in step.
        self.document.source_changed.connect(self._follow_document)
        self.document.scene_changed.connect(self._follow_document)
        self.document.gesture_ended.connect(self._follow_frame)
        self.trainer.changed.connect(self._follow_frame)
        self.view.viewport_changed.connect(self.trainer.look)
        self.view.pair_changed.connect(self.trainer.look)
        self.view.projection_changed.connect(self.trainer.look)
        self.view.overlays_changed.connect(self.trainer.look)
        self.view.layout_changed.connect(self._follow_layout)
        self.adviser = Adviser(self, self.document, self.trainer, preferences)

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def is_dragging(self) -> bool:
        """Whether a gesture is under way, and has not come to rest."""
        return self.document.in_gesture and not self.trainer.frame.final

    @property
    def frame(self) -> Frame:
        return self.trainer.shown

    def frame_of(self, which: int, *, even_if_old: bool = False) -> Frame:
        """For model A or model B."""
        frame = self.trainer.frame if even_if_old else self.frame
        return (frame.second or Frame(scene_of(self.scene, which))) if which else frame

    def projection_of(self, which: int) -> Projection:
        if not which:
            return self.view.projection
        frame = self.frame_of(which, even_if_old=True)
        return frame.completing(second_projection(self.view.projection))

    @property
    def theme(self) -> Theme:
        return self.preferences.theme

    @property
    def projector(self) -> bool:
        return self.theme.projector

    @property
    def content(self) -> SceneFile:
        """What saving would write."""
        return SceneFile(self.scene, self.view.capture())

    @property
    def own_content(self) -> SceneFile:
        """The same for the user's own work, even while it waits for a lesson to end."""
        scene, source = self.document.own
        return SceneFile(scene, source.view) if self.document.in_lesson else self.content

    @property
    def probe(self) -> tuple[float, ...]:
        """The point that was last pointed at, or else the middle, in the model's coordinates."""
        return self.view.probe or tuple(self._middle().tolist())

    def presentation(self) -> AnyPresentation:
        """The problem on show, of any model, or NotApplicable with the reason why there is none."""
        frame, view = self.frame, self.view
        if frame.answer is None:
            raise NotApplicable(_("There is no solution yet."))
        if not frame.answer.parts:
            raise NotApplicable(" ".join(of_failure(frame.answer, None)))
        if (part := frame.answer.focused(view.pair)) is None:
            raise NotApplicable(
                _("Each pair of classes has an SVM of its own. Choose one under Show.")
            )
        return present(frame.answer, part, view.selection, frame.scene.exercise.hidden)

    def context(self) -> Context:
        """As `presentation`, for the views that need two classes."""
        shown, view = self.presentation(), self.view
        if not (isinstance(shown.fit, Classifier) and isinstance(shown.part, Pair)):
            raise NotApplicable(shown.unavailable_reason(presentation.Tool.CLASSES))
        return Context(
            shown.fit, shown.part, view.selection, self.probe, shown.hidden, quick=self.is_dragging
        )

    def notify(self, text: str) -> None:
        self.notified.emit(text)

    def open(self, content: SceneFile, source: Source, text: str) -> None:
        """The tab on show stays, unless the file asks for one."""
        source.view = content.view
        if content.view.tab == ViewState.tab and not content.view.views:
            source.view = replace(content.view, tab=self.view.tab, views=dict(self.view.views))
        self.document.open(content.scene, source, text)

    def begin_lesson(self, content: SceneFile) -> None:
        """Show a step of a lesson. All that the user had comes back with `end_lesson`."""
        if not self.document.in_lesson:
            self._before_lesson = self.view.walk, self.trainer.ghost
        self.view.tools.set_tool(Tool.POINTER)  # which its tasks take for granted
        source = Source(content.title, None, content.scene, view=content.view)
        self.document.begin_lesson(content.scene, source)

    def end_lesson(self) -> None:
        if self.document.in_lesson:
            walk, ghost = self._before_lesson
            self.document.end_lesson()
            self.view.set_walk(walk)
            self.trainer.pin(ghost)

    def pin(self, on: bool) -> None:
        """Keep the present boundary in the picture, or let it go."""
        self.trainer.pin(self.frame if on and self.frame.picture else None)

    def _follow_document(self) -> None:
        (old, old_source), scene, source = self._followed, self.scene, self.document.source
        if scene is old and source is old_source:
            return
        self._followed, view = (scene, source), self.view
        if source is old_source:
            view.follow(scene)
            if is_same_problem(old, scene):
                self.trainer.follow(scene)
            else:
                self.trainer.start_over(scene)
            if scene.model.scaling != old.model.scaling:  # the plane has other coordinates now
                self.trainer.pin(None)
            if scene.dataset is not old.dataset or scene.models != old.models:
                view.leave_lab()  # so that no edit goes unseen
        else:
            old_source.view = replace(view.capture(), tab=view.tab)  # for undo, or a lesson's end
            view.follow(scene, is_another=True)
            self.trainer.start_over(scene)
            view.tools.set_placing(0)
            view.restore(source.view)

    def _follow_frame(self) -> None:
        frame = self.trainer.frame
        overdue = frame.answer is None and self.trainer.state is not State.CURRENT
        solved = not (frame.failed or overdue)
        self.view.follow_frame(frame, solved=solved, steady=self.document.in_gesture)

    def _middle(self) -> Floats:
        """The point in the middle of the canvas, or else the anchor, in the model's coordinates."""
        projection, point = self.view.projection, self.view.projection.anchor
        if isinstance(projection, Slice):
            reading = axis_units(projection).to_user(self.view.viewport.centre)
            point = projection.points_at(reading[None])[0]
        return self.scene.model.scaled(point[: len(self.scene.dataset.features)])

    def _follow_layout(self) -> None:
        if self.view.in_lab and self.trainer.iterate:
            self.trainer.show_iterate(None)
