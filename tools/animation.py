"""Record the README's animation from the real window: ./run dev python -m tools.animation"""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.gui.desktop.appearance import Appearance
from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.window import Window

TARGET = Path(__file__).parents[1] / "docs" / "drag.gif"
FRAMES, FRAME_MS = 48, 70
POINTER = np.array([(0, 0), (0, 19), (5, 15), (9, 23), (12, 21), (8, 14), (14, 14)])


def record(window: Window) -> list[Image.Image]:
    """The support vector with the largest α goes once round a loop."""
    session, canvas = window.session, window.workspace.canvas

    def settle() -> None:
        QTest.qWait(30)
        while not session.trainer.settled:
            QTest.qWait(10)

    def pixel(point: np.ndarray) -> QPoint:
        return (
            canvas.plot.area.topLeft() + QPointF(*session.view.viewport.to_pixels(point))
        ).toPoint()

    settle()
    home, frames = session.scene.dataset.X[session.frame.solution.alpha.argmax()], []
    QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=pixel(home))
    for angle in np.linspace(0, 2 * np.pi, FRAMES, endpoint=False):
        turn = np.sin(angle) * np.array([1.2, -1.2]) + (np.cos(angle) - 1) * np.array([0.45, 0.4])
        QTest.mouseMove(canvas.viewport(), at := pixel(home + turn))
        settle()
        frame = Image.fromqpixmap(window.grab()).convert("RGB")
        arrow = POINTER + canvas.mapTo(window, at).toTuple()
        ImageDraw.Draw(frame).polygon(arrow.ravel().tolist(), fill="black", outline="white")
        frames.append(frame)
    return frames


def main() -> None:
    app = QApplication(["svmgui", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as folder:
        preferences = Preferences(Path(folder), "en")
        Appearance(app, preferences)
        window = Window(preferences)
        window.resize(1200, 690)
        window.show()
        window.workspace.splitter.setSizes([620, 550])
        frames = record(window)
        window.stop()
    # One palette for all, so that what stands still is stored once and does not flicker.
    palette = frames[FRAMES // 4].quantize(255, Image.Quantize.MEDIANCUT, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(TARGET, save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    main()
