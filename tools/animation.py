"""Record the README's animation from the real window: ./run dev python -m tools.animation"""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from svmgui.formats.writing.gif import Gif
from svmgui.gui.plotting.export import pixels_of
from svmgui.gui.window import Window
from tools.screenshots import fresh_window, settle

TARGET = Path(__file__).parents[1] / "docs" / "drag.gif"
FRAMES, SECONDS_EACH = 36, 0.09
POINTER = ((0, 0), (0, 19), (5, 15), (9, 23), (12, 21), (8, 14), (14, 14))


def record(window: Window) -> Iterator[QImage]:
    """The support vector with the largest α goes once round a loop."""
    session, canvas = window.session, window.workspace.canvas

    def pixel(point: np.ndarray) -> QPoint:
        return (
            canvas.plot.area.topLeft() + QPointF(*session.view.viewport.to_pixels(point))
        ).toPoint()

    settle(window)
    home = session.scene.dataset.X[session.frame.solution.alpha.argmax()]
    QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=pixel(home))
    for angle in np.linspace(0, 2 * np.pi, FRAMES, endpoint=False):
        turn = np.sin(angle) * np.array([1.2, -1.2]) + (np.cos(angle) - 1) * np.array([0.45, 0.4])
        QTest.mouseMove(canvas.viewport(), at := pixel(home + turn))
        settle(window)
        frame, tip = window.grab().toImage(), canvas.mapTo(window, at)
        with QPainter(frame) as painter:
            painter.setPen(Qt.GlobalColor.white)
            painter.setBrush(Qt.GlobalColor.black)
            painter.drawPolygon([tip + QPoint(*corner) for corner in POINTER])
        yield frame


def main() -> None:
    with fresh_window() as window, closing(Gif()) as gif:
        for frame in record(window):
            gif.add(pixels_of(frame))
        TARGET.write_bytes(gif.encoded([SECONDS_EACH] * FRAMES))


if __name__ == "__main__":
    main()
