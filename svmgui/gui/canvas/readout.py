"""f and the predicted class at the pointer, in the corner under the plot."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from svmgui.core.arrays import Floats
from svmgui.gui.canvas.figure import class_entry
from svmgui.gui.plotting.legend import Entry
from svmgui.gui.plotting.text import math_text
from svmgui.gui.state.frame import Frame
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.numerals import significant

Reading = tuple[float | None, int]
"""f, unless several pairs vote, and the predicted label."""


class Readout(QObject):
    """It predicts in the background, as a large model takes too long for the GUI thread."""

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._worker = session, Worker(self)
        self._reading: Reading | None = None

    def read_at(self, point: Floats) -> None:
        """`point` is in the model's coordinates."""
        if (frame := self._session.frame).picture is None:
            self.clear()
        else:
            self._worker.submit(partial(_read, frame, point), self._show)

    def read_point(self, point_id: int) -> None:
        """One of the scene's points, for which the frame has the answer."""
        frame = self._session.frame
        rows = frame.scene.dataset.rows_of([point_id])
        if frame.predicted is None or not rows.size:
            self.clear()
        else:
            self._worker.cancel()
            f = None if frame.f is None else float(frame.f[rows[0]])
            self._show((f, int(frame.predicted[rows[0]])))

    def read_value(self, f: float) -> None:
        """A place at which f is known."""
        self._worker.cancel()
        pair = self._session.frame.pair
        self._show((f, pair.sides[f >= 0]) if pair and pair.solution else None)

    def clear(self) -> None:
        self._worker.cancel()
        self._show(None)

    def entries(self) -> list[Entry]:
        scene, theme = self._session.scene, self._session.theme
        if self._reading is None or self._reading[1] >= len(scene.dataset.classes):
            return []
        f, label = self._reading
        entries = [class_entry(scene, theme, label)]
        if f is not None:
            entries.insert(
                0, Entry(None, math_text(f"f(x) = {significant(f, 3)}", theme.math_text))
            )
        return entries

    def _show(self, reading: Reading | None) -> None:
        if reading != self._reading:
            self._reading = reading
            self.changed.emit()


def _read(frame: Frame, point: Floats, _watch: object) -> Reading:
    if frame.pair and frame.solution:
        f = float(frame.solution.decision_function(point[None])[0])
        return f, frame.pair.sides[f >= 0]
    assert frame.classifier
    return None, int(frame.classifier.predict(frame.scene.in_user_units(point[None]))[0])
