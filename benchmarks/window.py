"""The real window at 1920×1080, from an input event to its painted frame.

Run it under `xvfb-run -s "-screen 0 1920x1080x24"` to include the copy to the screen.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.common import PEERS, best_of_three, overlapping, print_row, timed
from svmgui.dataset import Dataset, Generator
from svmgui.formats.scene_file import SceneFile
from svmgui.gui.desktop.appearance import Appearance
from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.panels import PANELS
from svmgui.gui.state import edits
from svmgui.gui.state.source import Source
from svmgui.gui.state.worker import Worker
from svmgui.gui.window import Window
from svmgui.models.model import Model
from svmgui.scene import Scene
from svmgui.teaching.generators import generate

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class PaintedFrames(QObject):
    """Notes each answer that reaches the screen. More than these are solved."""

    def __init__(self, session):
        super().__init__()
        self.session, self.frames = session, set()

    def eventFilter(self, _watched, event):
        if event.type() == QEvent.Type.Paint:
            self.frames.add(self.session.trainer.frame)
        return False


class Driver:
    def __init__(self, folder):
        os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if "DISPLAY" in os.environ else "offscreen")
        self.app, preferences = QApplication([]), Preferences(Path(folder), "en")
        Appearance(self.app, preferences)
        sys.setswitchinterval(0.001)
        self.window = Window(preferences)
        self.window.resize(1920, 1080)
        self.window.show()
        self.session, self.workspace = self.window.session, self.window.workspace
        # Tabs and the lab are made on first use, and their workers must be waited for too.
        *_others, accuracy = self.workspace.panels
        self.lab = self.workspace.lab
        slow = (self.window.autosave.worker, accuracy.search.worker)
        self.workers = [worker for worker in self.window.findChildren(Worker) if worker not in slow]

    def until(self, condition):
        while not condition():
            self.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self.app.processEvents()  # paints

    def painted(self):
        self.until(lambda: not any(worker.busy for worker in self.workers))

    def show(self, scene):
        self.session.open(SceneFile(scene), Source("", None, scene), "")
        self.until(lambda: self.session.trainer.settled)
        self.painted()

    def latency(self, act, count=20):
        """The median time from `act(k)` until all that follows from it is painted."""
        return statistics.median(
            timed(lambda k=k: (act(k), self.painted()))[1] for k in range(count)
        )

    def drag(self):
        """The latency of moving a support vector; then frames a second, with a move every 4 ms."""
        canvas, pair = self.workspace.canvas, self.session.frame.classifier.pairs[0]
        point = self.session.scene.dataset.X[pair.rows[pair.solution.free.argmax()]]
        start = canvas.plot.area.topLeft() + QPointF(*self.session.view.viewport.to_pixels(point))

        def move(k):
            offset = 40 * QPointF(np.sin(k / 13 + 0.2), 1 - np.cos(k / 13 + 0.2))
            QTest.mouseMove(canvas.viewport(), (start + offset).toPoint())

        QTest.mousePress(canvas.viewport(), LEFT, PLAIN, start.toPoint())
        latency, began = self.latency(move), time.perf_counter()
        painted = PaintedFrames(self.session)
        canvas.viewport().installEventFilter(painted)
        while (elapsed := time.perf_counter() - began) < 1.5:
            move(20 + elapsed * 60)
            time.sleep(max(0.0, 0.004 - (time.perf_counter() - began - elapsed)))
            self.app.processEvents()
        canvas.viewport().removeEventFilter(painted)
        QTest.mouseRelease(canvas.viewport(), LEFT, PLAIN, start.toPoint())
        self.until(lambda: self.session.trainer.settled)
        return latency, len(painted.frames) / elapsed


def peer_frame(X, y, kernel):
    """Refit the faster peer, evaluate a grid as fine as ours during a drag, and redraw."""
    figure = Figure(figsize=(12.5, 8.5), dpi=100)
    canvas, axes = FigureCanvasAgg(figure), figure.add_subplot()
    xs, ys = np.linspace(X.min(axis=0), X.max(axis=0), 200).T
    nodes = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)

    def frame(peer):
        model = peer(kernel=kernel.name, **vars(kernel)).fit(X, y)
        f = model.decision_function(nodes).reshape(200, 200)
        axes.clear()
        axes.imshow(f, extent=(xs[0], xs[-1], ys[0], ys[-1]), origin="lower", cmap="RdBu")
        axes.contour(xs, ys, f, levels=[-1, 0, 1], colors="k")
        axes.scatter(*X.T, c=y, s=12)
        axes.scatter(*X[model.support_].T, s=40, facecolors="none", edgecolors="k")
        canvas.draw()

    return min(best_of_three(frame, peer)[1] for peer in PEERS.values())


def clouds(size, options, kernel):
    X, y = overlapping(size, options.seed, options.shape)
    return Scene(Dataset.of(X, list(map(str, y)), ["x1", "x2"]), (Model().with_kernel(kernel),))


def run(options):
    with tempfile.TemporaryDirectory() as folder:
        driver = Driver(folder)
        try:
            drags(driver, options)
            print()
            everything_else(driver, options)
        finally:
            driver.window.stop()


def drags(driver, options):
    print_row(
        "Points",
        "Kernel",
        "Move to frame, ms",
        "Frames a second",
        "Peer, ms",
        "Ratio",
        heading=True,
    )
    for size in options.sizes or [200, 2000, 20_000]:
        for kernel in ("linear", "rbf"):
            driver.show(scene := clouds(size, options, kernel))
            (latency, rate), against = driver.drag(), ["", ""]
            if size <= 2000:
                peer = peer_frame(
                    scene.dataset.X.copy(), scene.dataset.target.copy(), scene.model.kernel
                )
                against = [f"{peer:.0f}", f"{peer / latency:.0f}×"]
            print_row(f"{size:,}", kernel, f"{latency:.0f}", f"{rate:.0f}", *against)


def everything_else(driver, options):
    session, box, columns = driver.session, driver.workspace.canvas.plot.vb, []

    def delete(k):
        session.view.select([int(session.scene.dataset.ids[-1])])
        edits.delete_selection(session)

    acts = {
        "Add a point": lambda k: edits.add_point(session, [k / 9, 0], 0),
        "Delete one": delete,
        "Undo": lambda k: session.document.undo_stack.undo(),
        "Pan": lambda k: box.translateBy((0.02, 0)),
        "Zoom": lambda k: box.scaleBy((0.99, 0.99)),
    }
    for size in (500, 20_000):
        driver.show(clouds(size, options, "rbf"))
        columns.append([f"{driver.latency(act, 9):.0f}" for act in acts.values()])
    print_row("RBF, ms", "500 points", "20,000 points", heading=True)
    for row in zip(acts, *columns, strict=True):
        print_row(*row)

    print()
    print_row("A move at 500 points, linear, with", "ms for each view", heading=True)
    driver.show(clouds(500, options, "linear"))
    for panel in driver.workspace.panels[1:]:
        times = []
        for view in range(len(panel.switchers[0].diagrams) if panel.switchers else 1):
            session.view.show_tab(panel.title.lower(), view)
            driver.painted()
            times.append(f"{driver.drag()[0]:.0f}")
        print_row(panel.title, ", ".join(times))
    search = driver.workspace.panels[-1].search
    driver.show(clouds(500, options, "rbf"))
    print_row(
        "Accuracy: the whole map, RBF",
        f"{timed(driver.until, lambda: search.chart.complete)[1]:.0f}",
    )
    session.view.show_tab(PANELS[0].title.lower(), None)
    driver.show(generate(Generator("three", 1.3), 500, options.seed))
    print_row("Three classes", f"{driver.drag()[0]:.0f}")
    session.view.show_tab("lab", 0)
    lab = driver.lab
    walk = driver.latency(lambda k: lab.plane.view.dragged.emit(np.array([k / 20, 1 - k / 20])))
    print_row(
        "Lagrange lab: the walker, c", f"{walk:.0f}, {driver.latency(lab.c_slider.setValue):.0f}"
    )
