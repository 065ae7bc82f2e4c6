"""Work with many features through each interface: the window, the command and Python."""

import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import sklearn.svm

from benchmarks.common import PEERS, best_of_three, print_row, timed
from benchmarks.driver import Driver
from benchmarks.processes import process
from benchmarks.scratch import classes, dataset_of
from svmgui import RBF, estimators
from svmgui.formats.scene_file import SceneFile, read_scene, write_scene
from svmgui.gui.state import edits
from svmgui.models.model import Model
from svmgui.scene import Answer, Scene
from svmgui.teaching.projection import projection_titles

SIZES = ((300, 10), (2000, 30), (10_000, 30))
NODES = 200  # along each side of the slice that the peer evaluates, as during our drag
PREDICTED = 20_000  # points


def sample(size, seed):
    rows, features = size
    X, y = classes(rows, features, seed, n_informative=features // 3, flip_y=0.03)
    return X / X.std(axis=0), y


def in_the_window(driver, size, seed):
    (X, y), session, view = sample(size, seed), driver.session, driver.session.view
    scene, kernel = Scene(dataset_of(X, y), (Model(RBF(1 / size[1])),)), RBF(1 / size[1])

    def until_painted(act):
        began = timed(lambda: (act(), driver.painted()))[1]
        driver.until(lambda: session.trainer.settled)
        return began

    view.show_tab("multipliers", None)
    times = {"Open and solve": timed(driver.show, scene)[1]}
    for name, title in reversed(projection_titles(scene).items()):
        times[f"Show: {title}"] = until_painted(lambda name=name: view.choose_projection(name))
    view.choose_projection("features")
    driver.until(lambda: session.trainer.settled)
    move, peer = driver.drag().latency, peer_slice(X, y, kernel)
    times["Move to picture"] = f"{move:.0f} ({peer / move:.0f}×)"
    times["Metrics"] = until_painted(lambda: view.show_tab("accuracy", 1))
    view.show_tab("multipliers", None)
    times["Compare two models"] = until_painted(lambda: edits.compare(session, True))
    times["Move, with both"] = driver.drag().latency
    return times


def peer_slice(X, y, kernel):
    """The faster peer's fit, and its f on a slice. It is not charged for drawing."""
    nodes = np.random.default_rng(0).normal(size=(NODES**2, X.shape[1]))

    def picture(peer):
        return peer(gamma=kernel.gamma).fit(X, y).decision_function(nodes)

    peers = PEERS.values() if len(X) < 1000 else list(PEERS.values())[-1:]
    return min(best_of_three(picture, peer)[1] for peer in peers)


def by_command(folder, size, seed):
    table, scene = folder / "table.csv", folder / f"{size[0]}.svm.json"
    np.savetxt(table, np.column_stack(sample(size, seed)), "%.6g", ",")
    solving = ("main.py", "solve", table, "--kernel", "rbf", "--gamma", "scale")
    times = {"`solve`": process(str(folder), *solving, "-o", scene)}
    times["`predict`"] = process(str(folder), "main.py", "predict", scene, table)
    return times


def in_python(size, seed):
    (X, y), times = sample(size, seed), {}
    unseen = np.random.default_rng(seed).normal(size=(PREDICTED, X.shape[1]))
    for name in ("SVC", "NuSVC", "SVR", "OneClassSVM"):
        ours, theirs = getattr(estimators, name)(), getattr(sklearn.svm, name)()
        target = np.sin(X[:, 0]) + y if name == "SVR" else y
        steps = {"fit": (X, target)} | ({"predict": (unseen,)} if name == "SVC" else {})
        for step, arguments in steps.items():
            own, peer = (best_of_three(getattr(m, step), *arguments)[1] for m in (ours, theirs))
            times[f"`{name}.{step}`"] = f"{own:.0f} ({peer / own:.1f}×)"
    return times


def homework(folder, count):
    """The time to make so many exercises, and to mark an answer to each."""
    place = folder / f"{count} exercises"

    def command(*arguments):
        words = [sys.executable, "main.py", *map(str, arguments)]
        return timed(partial(subprocess.run, words, check=True, capture_output=True))[1]

    making = command("exercises", place, "--count", count)
    answers = folder / f"{count} answers"
    answers.mkdir()
    for path in place.glob("*.svm.json"):
        scene = read_scene(path.read_text("utf-8")).scene
        exercise = replace(scene.exercise, answer=Answer.of({1: "1/2", 2: "1/2"}, ["1", "1"], "0"))
        text = write_scene(SceneFile(replace(scene, exercise=exercise)))
        (answers / path.name).write_text(text, "utf-8")
    return making, command("mark", place, *answers.iterdir())


def print_table(title, columns):
    print_row(title, *("{:,} × {}".format(*size) for size in SIZES), heading=True)
    for name in columns[0]:
        cells = (column[name] for column in columns)
        print_row(name, *(cell if isinstance(cell, str) else f"{cell:.0f}" for cell in cells))
    print()


def run(options):
    with tempfile.TemporaryDirectory() as name:
        folder, seed = Path(name), options.seed
        print_table("Python, ms", [in_python(size, seed) for size in SIZES])
        print_table("Command, ms", [by_command(folder, size, seed) for size in SIZES])
        print_row("Homework, ms", "Make", "Mark", heading=True)
        for count in (3, 100):
            print_row(f"{count} exercises", *(f"{ms:.0f}" for ms in homework(folder, count)))
        print()
        driver = Driver(name)
        try:
            print_table("Window, ms", [in_the_window(driver, size, seed) for size in SIZES])
        finally:
            driver.window.stop()
