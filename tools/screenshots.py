"""Take the manual's pictures from the real window: ./run dev python -m tools.screenshots [NAME…]

A view's picture is named as a lesson names the view: `geometry/5` is in geometry-5.png.
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QApplication, QWidget

from svmgui.dataset import Generator, Split
from svmgui.formats.lesson_file import built_in, open_lesson
from svmgui.formats.scene_file import SUFFIX, SceneFile, read_scene
from svmgui.formats.writing.gif import Gif
from svmgui.gui.desktop.appearance import Appearance
from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.panels.multipliers.answer import AnswerForm
from svmgui.gui.panels.solver import SolverPanel
from svmgui.gui.plotting.export import pixels_of
from svmgui.gui.state.worker import Worker
from svmgui.gui.window import Window
from svmgui.locations import RESOURCES
from svmgui.scene import Answer, Scene
from svmgui.teaching.generators import generate
from svmgui.teaching.homework import variants
from svmgui.teaching.views import VIEWS
from svmgui.view import ViewState

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "images"
WINDOW, COLUMNS = QSize(1200, 690), [620, 550]
PROJECTOR = QSize(1280, 720)
_QUIET_TURNS = 8  # of the event loop, since one job may start another after a pause

Shot = Callable[[Window], QWidget]
"""It sets the window up, and returns the part to photograph."""


@contextmanager
def fresh_window(language: str = "en") -> Iterator[Window]:
    """The window as a new user first sees it, on no screen."""
    app = QApplication.instance() or QApplication(["svmgui", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as folder:
        preferences = Preferences(Path(folder), language)
        Appearance(app, preferences)
        window = Window(preferences)
        window.resize(WINDOW)
        window.show()
        window.workspace.splitter.setSizes(COLUMNS)
        try:
            yield window
        finally:
            window.stop()
            window.deleteLater()
            app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def settle(window: Window) -> None:
    """Wait until nothing more is being worked out."""
    quiet = 0
    while quiet < _QUIET_TURNS:
        time.sleep(0.02)  # QTest.qWait would hold the GIL, and starve the workers
        QApplication.processEvents()
        busy = any(worker.busy for worker in window.findChildren(Worker))
        quiet = quiet + 1 if window.session.trainer.settled and not busy else 0


def save(part: QWidget, path: Path) -> None:
    """With a GIF's palette, which keeps paper and ink exact and the file small."""
    with closing(Gif()) as gif:
        gif.add(pixels_of(part.grab().toImage()))
        Image.open(BytesIO(gif.encoded([0]))).save(path, optimize=True)


# Scenes


def built_in_scene(name: str) -> Scene:
    (path,) = RESOURCES.rglob(f"*{name}{SUFFIX}")
    return read_scene(path.read_text("utf-8")).scene


def generated(shape: str, size: int, noise: float) -> Scene:
    return generate(Generator(shape, noise), size, seed=1)


def with_new_rows(scene: Scene) -> Scene:
    """Its test points, with their labels taken away."""
    return scene.with_dataset(scene.dataset.assigned(scene.dataset.is_test, Split.UNLABELLED))


# Shots


def whole(scene: Scene, window: Window, state: ViewState = ViewState()) -> QWidget:
    window.files.show(SceneFile(scene, state), "")
    settle(window)
    return window


def canvas(scene: Scene, window: Window, state: ViewState = ViewState()) -> QWidget:
    whole(scene, window, state)
    return window.workspace.splitter.left


def view(tab: str, number: int, scene: Scene, window: Window, **state: object) -> QWidget:
    whole(scene, window, replace(ViewState(tab=tab, views={tab: number - 1}), **state))
    return window.workspace.lab if tab == "lab" else window.workspace.tabs.parentWidget()


def iterate(number: int, step: int, scene: Scene, window: Window) -> QWidget:
    tabs = view("solver", number, scene, window)
    window.findChild(SolverPanel).slider.moved.emit(step)
    return tabs


def leave_one_out(scene: Scene, window: Window) -> QWidget:
    return view("accuracy", 5, scene, window, views={"accuracy": 4, "losses": 1})


def homework(window: Window) -> QWidget:
    answer = Answer.of({2: "5/8", 3: "1/4", 4: "3/8"}, ["-1", "-1/2"], "15/2")
    whole(variants(1, seed=3)[0].scene().with_answer(answer), window)
    window.findChild(AnswerForm).check()
    return window


def lecture(window: Window) -> QWidget:
    """The last step of lesson 7, open for editing."""
    window.resize(WINDOW + QSize(0, 130))
    window.tutor.start(open_lesson(built_in()[6]), 3)
    window.files.lectures.edit_lesson()
    return window


def talk(window: Window) -> QWidget:
    """The second step of lesson 4."""
    window.session.preferences.set_projector(PROJECTOR)
    settle(window)
    window.showNormal()
    window.resize(PROJECTOR)
    window.tutor.start(open_lesson(built_in()[3]), 1)
    return window


def shots() -> dict[str, Shot]:
    clouds, three = built_in_scene("two-clouds"), built_in_scene("li-hang-example-7-2")
    five, curve = built_in_scene("li-hang-exercise-7-2"), built_in_scene("noisy-curve")
    wine = built_in_scene("wine").standardised()
    two_wines = wine.without_class(2)
    rings, overlap = generated("rings", 60, 0.3), generated("overlap", 16, 1.1)
    moons = generated("moons", 200, 0.8).held_out(0.3, seed=0)
    scenes = {
        "multipliers": [five],
        "derivation": [three] * VIEWS["derivation"],
        "geometry": [five, clouds, overlap, two_wines, five, three],
        "kernel": [rings, rings, rings, generated("moons", 12, 0.35), built_in_scene("quadratic")],
        "accuracy": [moons, wine, moons, with_new_rows(wine), overlap],
        "lab": [clouds] * VIEWS["lab"],
    }
    views = {
        f"{tab}-{number}": partial(view, tab, number, scene)
        for tab, for_tab in scenes.items()
        for number, scene in enumerate(for_tab, 1)
    }
    return views | {
        "solver-1": partial(iterate, 1, 6, overlap),
        "solver-2": partial(iterate, 2, 6, overlap),
        "by-point": partial(view, "accuracy", 2, curve),
        "leave-one-out": partial(leave_one_out, generated("overlap", 60, 1.1)),
        "window": partial(whole, clouds),
        "window.zh": partial(whole, clouds),
        "many-features": partial(canvas, two_wines),
        "regression": partial(canvas, curve),
        "one-class": partial(canvas, built_in_scene("outliers")),
        "two-models": partial(canvas, built_in_scene("two-models"), state=ViewState(panel=False)),
        "homework": homework,
        "lecture": lecture,
        "talk": talk,
    }


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    every = shots()
    for name in sys.argv[1:] or every:
        with fresh_window("zh" if name.endswith(".zh") else "en") as window:
            part = every[name](window)
            settle(window)
            save(part, FOLDER / f"{name}.png")


if __name__ == "__main__":
    main()
