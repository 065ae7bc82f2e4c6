"""The real window at 1920×1080, from an input event to its painted frame.

Run it under `xvfb-run -s "-screen 0 1920x1080x24"` to include the copy to the screen.
"""

import tempfile

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from benchmarks.common import PEERS, best_of_three, overlapping, print_row, timed
from benchmarks.driver import Driver
from benchmarks.scratch import dataset_of
from svmgui.dataset import Dataset, Generator
from svmgui.gui.panels import PANELS
from svmgui.gui.state import edits
from svmgui.models.model import Model
from svmgui.scene import Scene
from svmgui.teaching.generators import generate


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
            for part in (edits_and_views, tabs, pauses):
                part(driver, options)
                print()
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
            (latency, rate, _), against = driver.drag(), ["", ""]
            if size <= 2000:
                peer = peer_frame(
                    scene.dataset.X.copy(), scene.dataset.target.copy(), scene.model.kernel
                )
                against = [f"{peer:.0f}", f"{peer / latency:.0f}×"]
            print_row(f"{size:,}", kernel, f"{latency:.0f}", f"{rate:.0f}", *against)


def edits_and_views(driver, options):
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


def tabs(driver, options):
    session = driver.session
    print_row(
        "A move at 500 points, linear, with",
        "ms (frames of the canvas and view a second)",
        heading=True,
    )
    driver.show(clouds(500, options, "linear"))
    for panel in driver.workspace.panels[1:]:
        times, view = [], panel.switchers[0].view if panel.switchers else None
        for index in range(len(panel.switchers[0].diagrams) if panel.switchers else 1):
            session.view.show_tab(panel.title.lower(), index)
            driver.painted()
            times.append("{:.0f} ({:.0f}, {:.0f})".format(*driver.drag(view)))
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


def pauses(driver, options):
    session, canvas, columns = driver.session, driver.workspace.canvas, []
    session.view.show_tab(PANELS[0].title.lower(), None)

    def nudge():
        before = session.scene
        QTest.keyClick(canvas, Qt.Key.Key_Right)
        assert session.scene is not before

    acts = {
        "Select all": lambda: session.view.select(session.scene.dataset.ids.tolist()),
        "Arrow key": nudge,
        "Undo": lambda: session.document.undo_stack.undo(),
        "Select every seventh": lambda: session.view.select(
            session.scene.dataset.ids[::7].tolist()
        ),
        "Delete them": lambda: edits.delete_selection(session),
    }
    for classes in (2, 10):
        for size in (20_000, 200_000):
            rng, labels = np.random.default_rng(options.seed), np.arange(size) % classes
            angles = 2 * np.pi * labels / classes
            X = rng.normal(size=(size, 2)) + 4 * np.column_stack([np.cos(angles), np.sin(angles)])
            scene = Scene(dataset_of(X, labels), (Model(),))
            every = {"Open": lambda scene=scene: driver.show(scene)} | acts
            columns.append([f"{driver.longest_pause(act):.0f}" for act in every.values()])
    titles = ("20,000 points", "200,000", "20,000 in ten classes", "200,000 in ten")
    print_row("Longest pause, ms", *titles, heading=True)
    for row in zip(every, *columns, strict=True):
        print_row(*row)
