"""Keeps a Frame up to date with a scene, on the background thread."""

import math
import time
from dataclasses import replace
from enum import Enum, auto

from PySide6.QtCore import QObject, QTimer, Signal

from svmgui.core.progress import ProgressCallback
from svmgui.gui.state.comparing import is_comparing, second_projection
from svmgui.gui.state.frame import Frame, make_frame
from svmgui.gui.state.view_model import ViewModel
from svmgui.gui.state.worker import Worker
from svmgui.models.fits import Fit
from svmgui.models.iterates import Iterate
from svmgui.models.training import train
from svmgui.scene import Scene
from svmgui.teaching.projection import Projection

_BEHIND = 0.15  # seconds after which an old frame is marked as such
_LONG = 0.5  # seconds after which a solve gives way to a newer edit
_REST = 0.12  # seconds of quiet before the final frame is made


class State(Enum):
    CURRENT = auto()
    BEHIND = auto()
    CANCELLED = auto()
    CRASHED = auto()


class Trainer(QObject):
    """Each request gets a quick frame. Once they stop coming, a final frame follows."""

    changed = Signal()
    """There is a new `frame` or `state`."""
    pin_changed = Signal()

    def __init__(self, parent: QObject, scene: Scene, view: ViewModel) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.frame, self.state = Frame(scene), State.CURRENT
        self.pace = 0.0
        """The seconds that the last quick frame took to come."""
        self._scene, self._view = scene, view
        self._focus: frozenset[int] | None = None
        self._latest: dict[int, Fit] = {}  # for each model: where the worker starts its next solve
        self._refining = False
        self.iterate: Iterate | None = None
        self.ghost: Frame | None = None
        self._behind_timer = QTimer(self, singleShot=True)
        self._behind_timer.timeout.connect(lambda: self._set_state(State.BEHIND))
        self.rest_timer = QTimer(self, singleShot=True, interval=round(1000 * _REST))
        self.rest_timer.timeout.connect(lambda: self._submit(final=True))

    @property
    def shown(self) -> Frame:
        """The frame if its numbers can pass for current, else the bare scene."""
        return self.frame if self.state is State.CURRENT else Frame(self._scene)

    @property
    def settled(self) -> bool:
        """Whether nothing more is on its way."""
        return not (self.worker.busy or self.rest_timer.isActive())

    def start_over(self, scene: Scene) -> None:
        """Drop all that belongs to the old scene."""
        self.worker.cancel()
        self._scene, self._latest, self.frame = scene, {}, Frame(scene)
        self.ghost = None
        self.pin_changed.emit()
        self._set_state(State.CURRENT)
        self.follow(scene)

    def follow(self, scene: Scene) -> None:
        self._scene, self.iterate = scene, None
        if self.state in (State.CANCELLED, State.CRASHED):
            self._set_state(State.BEHIND)
        elif not self._behind_timer.isActive():
            self._behind_timer.start(round(1000 * _BEHIND))
        self._submit(patience=_LONG)

    def look(self) -> None:
        """Draw the same scene as the view model now shows it. A solve under way goes on."""
        if self._view.pair != self._focus:
            self.iterate, self._focus = None, self._view.pair
        awaits_follow = self._view.projection.scene is not self._scene
        if self.state in (State.CURRENT, State.BEHIND) and not awaits_follow:
            self._submit()

    def show_iterate(self, iterate: Iterate | None) -> None:
        """In place of the optimum, until the next edit."""
        self.iterate = iterate
        self.look()

    def pin(self, frame: Frame | None) -> None:
        """Draw this frame's boundary beside every later one."""
        self.ghost = frame
        self.pin_changed.emit()
        self.look()

    def cancel(self) -> None:
        self._halt(State.CANCELLED)

    def _submit(self, *, final: bool = False, patience: float = math.inf) -> None:
        scene, focus, iterate, ghost = self._scene, self._focus, self.iterate, self.ghost
        view, latest, asked = self._view, self._latest, time.monotonic()
        projection, viewport, overlays = view.projection, view.viewport, view.overlays

        def frame_for(which: int, seen: Projection, watch: ProgressCallback) -> Frame:
            model, start = scene.models[which], latest.get(which)
            latest[which] = fit = train(scene.dataset, model, start, final=final, watch=watch)
            step = None if which else iterate
            frame = make_frame(seen, fit, focus, viewport, final=final, iterate=step, ghost=ghost)
            return frame.with_baselines(overlays)

        def task(watch: ProgressCallback) -> Frame:
            frame = frame_for(0, projection, watch)
            if is_comparing(scene):
                return replace(frame, second=frame_for(1, second_projection(projection), watch))
            return frame

        self.rest_timer.stop()
        patience = 0 if self._refining else patience
        self._refining = final
        self.worker.submit(task, lambda f: self._arrive(f, asked), self._crash, patience=patience)

    def _arrive(self, frame: Frame, asked: float) -> None:
        self.frame, waited = frame.following(self.frame), time.monotonic() - asked
        if not frame.final:
            self.pace = waited
        self._behind_timer.stop()
        slack = _BEHIND - waited
        if frame.scene is not self._scene and slack > 0:
            self._behind_timer.start(round(1000 * slack))
        if not (frame.final or self.worker.busy):
            self.rest_timer.start()
        self._set_state(State.CURRENT if frame.scene is self._scene or slack > 0 else State.BEHIND)

    def _crash(self, error: Exception) -> None:
        self._latest = {}
        self._halt(State.CRASHED)
        raise error

    def _halt(self, state: State) -> None:
        self.worker.cancel()
        self._behind_timer.stop()
        self.rest_timer.stop()
        self.frame = Frame(self._scene)
        self._set_state(state)

    def _set_state(self, state: State) -> None:
        self.state = state
        self.changed.emit()
