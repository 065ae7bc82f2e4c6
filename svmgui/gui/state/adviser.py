"""Looks, in the background, for signs that the model suits its data badly."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.state.document import Document
from svmgui.gui.state.trainer import Trainer
from svmgui.gui.state.worker import Worker
from svmgui.scene import Scene
from svmgui.teaching.advice import Advice, advise


class Adviser(QObject):
    """It judges only a scene that has come to rest, so its advice holds still under a drag."""

    changed = Signal()

    def __init__(
        self, parent: QObject, document: Document, trainer: Trainer, preferences: Preferences
    ) -> None:
        super().__init__(parent)
        self._document, self._trainer, self._worker = document, trainer, Worker(self)
        self._source = document.source
        self._judged: Scene | None = None
        self._found: list[Advice] = []
        self._dismissed: set[str] = set()
        document.scene_changed.connect(self._follow_document)
        document.gesture_ended.connect(self._judge)
        trainer.changed.connect(self._judge)
        preferences.changed.connect(self._judge_again)  # its sentences are in one language

    @property
    def advice(self) -> Advice | None:
        """The most pressing that the user has not dismissed."""
        wanted = (a for a in self._found if self._dismissed.isdisjoint((a.headline, a.detail)))
        return next(wanted, None)

    def dismiss(self) -> None:
        """For as long as this file is open, even if one of its two sentences gets a new number."""
        if advice := self.advice:
            self._dismissed |= {advice.headline, advice.detail}
            self.changed.emit()

    def _follow_document(self) -> None:
        self._worker.cancel()
        self._judged = None
        if self._document.source is not self._source:
            self._source, self._dismissed = self._document.source, set()
            self._show([])

    def _judge_again(self) -> None:
        self._judged = None
        self._judge()

    def _judge(self) -> None:
        document, frame = self._document, self._trainer.shown
        at_rest = frame.final and frame.scene is document.scene and not document.in_gesture
        if not at_rest or frame.scene is self._judged:
            return
        self._judged = frame.scene
        if frame.fit and not document.in_lesson:
            self._worker.submit(partial(advise, frame.fit), self._show)
        else:
            self._show([])

    def _show(self, found: list[Advice]) -> None:
        if found or self._found:
            self._found = found
            self.changed.emit()
