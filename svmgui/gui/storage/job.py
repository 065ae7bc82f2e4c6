"""An export of many pictures, made one at a time so that the window goes on answering."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from svmgui.core.progress import ProgressCallback
from svmgui.formats.writing import write_file
from svmgui.gui.state.worker import Worker
from svmgui.gui.widgets.basic import label
from svmgui.i18n import _

Task = Callable[[ProgressCallback], Any]
Recipe = Generator[Task | float, Any, bytes]
"""Runs on the GUI thread, where alone plots can be drawn, and returns the file's contents.

It yields the share of the work that is done, or a task for the background, whose result it is sent.
"""

_STEPS = 1000
_QUIET_MS = 400  # before the progress is shown


class Job(QProgressDialog):
    """Follows a recipe, with a bar of progress and a button that cancels it."""

    ended = Signal(object)
    """With whether the file was written, or with an exception."""

    def __init__(self, window: QWidget, path: Path, recipe: Recipe) -> None:
        super().__init__("", _("Cancel"), 0, _STEPS, window)
        self._path, self._recipe, self._worker = path, recipe, Worker(self)
        self.setWindowTitle("svmgui")
        self.setLabel(label(_("Exporting to {name}…").format(name=path.name)))
        self.setAutoReset(False)
        self.setMinimumDuration(_QUIET_MS)
        self.canceled.connect(self.cancel_export)
        self._worker.finished.connect(self.cancel_export)  # as when the window is closed

    def start(self) -> None:
        self.setValue(0)
        self._resume(None)

    def cancel_export(self) -> None:
        """Any older file of the same name stays as it is."""
        self._end(False)

    def _resume(self, result: object) -> None:
        try:
            while isinstance(asked := self._recipe.send(result), float):
                self.setValue(round(_STEPS * asked))
                result = None
        except StopIteration as end:
            content: bytes = end.value
            self._worker.submit(
                lambda _watch: write_file(self._path, content),
                lambda _none: self._end(True),
                self._end,
            )
        except Exception as error:
            self._end(error)
        else:
            self._worker.submit(asked, self._resume, self._end)

    def _end(self, outcome: bool | Exception) -> None:
        for signal in (self.canceled, self._worker.finished):
            signal.disconnect(self.cancel_export)
        self._worker.cancel()
        self._recipe.close()
        self.reset()
        self.hide()
        self.deleteLater()
        self.ended.emit(outcome)
