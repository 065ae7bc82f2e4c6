"""f and the predicted class at the pointer, in the corner under the plot."""

import math
from functools import partial

from PySide6.QtCore import QObject, Signal

from svmgui.core.arrays import Floats
from svmgui.gui.canvas.legends import class_entry
from svmgui.gui.plotting.legend import Entry
from svmgui.gui.plotting.text import math_text
from svmgui.gui.state.frame import Frame
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.numerals import significant

Reading = tuple[float | None, int | None]
"""f, unless several pairs vote, and the predicted label, if the model has classes."""


class Readout(QObject):
    """It predicts in the background, as a large model takes too long for the GUI thread."""

    changed = Signal()

    def __init__(self, session: Session, which: int, parent: QObject) -> None:
        super().__init__(parent)
        self._which = which
        self._session, self._worker = session, Worker(self)
        self._reading: Reading | None = None

    @property
    def _frame(self) -> Frame:
        return self._session.frame_of(self._which)

    def read_at(self, point: Floats) -> None:
        """`point` is in the model's coordinates."""
        if (frame := self._frame).picture is None:
            self.clear()
        else:
            self._worker.submit(partial(_read, frame, point), self._show)

    def read_point(self, point_id: int) -> None:
        """One of the scene's points, for which the frame has the answer."""
        frame = self._frame
        rows = frame.scene.dataset.rows_of([point_id])
        if frame.picture is None or not rows.size:
            self.clear()
        else:
            self._worker.cancel()
            f = None if frame.f is None else float(frame.f[rows[0]])
            self._show((f, None if frame.predicted is None else int(frame.predicted[rows[0]])))

    def read_value(self, f: float) -> None:
        """A place at which f is known."""
        self._worker.cancel()
        self._show(_reading_of(self._frame, f) if self._frame.dual else None)

    def clear(self) -> None:
        self._worker.cancel()
        self._show(None)

    def entries(self) -> list[Entry]:
        scene, theme = self._session.scene, self._session.theme
        f, label = self._reading or (None, None)
        if f is not None and math.isnan(f):  # a typed kernel need not have a value everywhere
            return []
        has_class = label is not None and label < len(scene.dataset.classes)
        entries = [class_entry(scene, theme, label or 0)] if has_class else []
        if f is not None:
            entries.insert(
                0, Entry(None, math_text(f"f(𝐱) = {significant(f, 3)}", theme.math_text))
            )
        return entries

    def _show(self, reading: Reading | None) -> None:
        if reading != self._reading:
            self._reading = reading
            self.changed.emit()


def _reading_of(frame: Frame, f: float) -> Reading:
    return f, frame.pair.sides[f >= 0] if frame.pair else None


def _read(frame: Frame, point: Floats, _watch: object) -> Reading:
    if frame.dual:
        return _reading_of(frame, float(frame.dual.decision_function(point[None])[0]))
    assert frame.classifier
    return None, int(frame.classifier.predict(frame.scene.in_user_units(point[None]))[0])
