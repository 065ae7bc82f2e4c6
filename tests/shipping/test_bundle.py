"""The archive that `./run bundle` has made, unpacked where a classroom computer might have it."""

import json
import shutil
import subprocess
import sys
import time

import pytest
from openpyxl import Workbook
from PIL import Image

from svmgui import __version__
from svmgui.gui.desktop.theme import LIGHT
from tools.bundle import ARCHIVE, NAME

WINDOW, CONSOLE = {
    "linux": ("svmgui", "svmgui"),
    "win32": ("svmgui.exe", "svmgui-console.exe"),
    "darwin": ("svmgui.app/Contents/MacOS/svmgui",) * 2,
}[sys.platform]
CANVAS, PANEL = (150, 200, 600, 550), (760, 200, 1250, 600)


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle") / "教室 电脑"
    shutil.unpack_archive(ARCHIVE, folder, **({} if sys.platform == "win32" else {"filter": "tar"}))
    paths = [path for path in folder.rglob("*") if not path.is_symlink()]
    for path in paths:
        path.chmod(path.stat().st_mode & ~0o222)

    def state():  # permissions do not stop root
        return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}

    before = state()
    yield folder / NAME
    assert state() == before, "the bundle wrote into its own folder"
    for path in paths:
        path.chmod(path.stat().st_mode | 0o200)
    shutil.rmtree(folder)


@pytest.mark.skipif(sys.platform != "linux", reason="the size is known only for Linux")
def test_size(bundle):
    assert sum(path.lstat().st_size for path in bundle.rglob("*")) <= 180 * 2**20


def test_licences(bundle):
    names = {path.stem.split()[0].lower() for path in bundle.rglob("licences/*.txt")}
    assert {"gpl-3.0", "lgpl-3.0", "cvxopt", "numpy", "python", "notosanscjk"} <= names
    assert {"pillow", "tomli_w", "apache-2.0"} <= names
    (qt,), (calamine,) = (bundle.rglob(f"licences/{n}*") for n in ("PySide6", "python?calamine"))
    assert "LGPL-3.0" in qt.read_text("utf-8")
    assert "It contains quick-xml" in calamine.read_text("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="libraries are shared only on Linux")
def test_the_shared_libraries_have_all_that_their_wheels_need(bundle, desk):
    inside = bundle / "_internal"
    desk.environment["LD_LIBRARY_PATH"] = str(inside)
    libraries = [path for path in inside.glob("*.libs/*") if not path.is_symlink()]
    assert any("tiff" in path.name for path in libraries)
    report = desk.run("ldd", "--function-relocs", *libraries)
    assert "not found" not in report
    assert "undefined" not in report


def test_command_line(bundle, desk):
    assert desk.run(bundle / CONSOLE, "--version").split() == ["svmgui", __version__]
    desk.solves_and_exports(bundle / CONSOLE)


def test_the_windowed_program_takes_the_same_arguments(bundle, desk):
    desk.run(bundle / WINDOW, "solve", next(bundle.rglob("2-li-hang*")), "-o", "figure.png")
    assert (desk.folder / "figure.png").read_bytes().startswith(b"\x89PNG")


def test_a_closed_pipe_is_no_error(bundle, desk):
    command = [bundle / CONSOLE, "solve", next(bundle.rglob("2-li-hang*"))]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=desk.environment, **pipes) as program:
        program.stdout.close()
        assert (program.stderr.read(), program.wait()) == (b"", 0)


def test_a_workbook_is_read(bundle, desk):
    book = Workbook()
    for row in (["a", "b", "class"], [0, 0, "no"], [2, 0, "yes"]):
        book.active.append(row)
    book.save(desk.folder / "book.xlsx")
    result = json.loads(desk.run(bundle / CONSOLE, "solve", "book.xlsx", "--json"))
    assert result["w"] == pytest.approx([1, 0])


@pytest.mark.skipif(sys.platform == "linux", reason="it is driven with the mouse there")
def test_the_window_opens(bundle, desk):
    """Through the console program, since the other would stay up to show its error."""
    command = [bundle / CONSOLE, "--language", "zh", "--lesson", "4"]
    with subprocess.Popen(command, env=desk.environment, stderr=subprocess.PIPE) as app:
        time.sleep(15)
        alive = app.poll() is None
        app.kill()
        assert b"Traceback" not in app.stderr.read()
    assert alive


def test_place_points_see_a_boundary_export_and_quit(bundle, desk, display):
    with desk.window(bundle / WINDOW, display) as screen:
        screen.until_ink(CANVAS)
        screen.do("key", "ctrl+n")
        screen.until(lambda: screen.count(LIGHT.classes[0], CANVAS) == 0)
        for x, y, button in ((250, 400, 1), (200, 300, 1), (500, 400, 3)):
            screen.do("mousemove", x, y, "sleep", 0.1, "click", button)
        screen.until_ink((365, 200, 385, 550))  # midway between the two nearest

        export = ("alt+f", "Up", "Up", "Right")

        def save(title, name, *keys, dialog=None):
            screen.do("key", "--delay", 150, *keys)
            if dialog:
                screen.focus(dialog)
                screen.do("key", "Return")
            screen.focus(title)
            screen.do("key", "ctrl+a", "type", name)
            screen.do("key", "Return")
            screen.until((desk.folder / name).exists)
            screen.focus("– svmgui")

        save("SVG", "figure.svg", *export, "Down", "Return")
        save("GIF", "sweep.gif", *export, "Down", "Down", "Down", "Return", dialog="Animation")
        save("Scene", "three.svm.json", "ctrl+s")
    assert "<path" in (desk.folder / "figure.svg").read_text("utf-8")
    with Image.open(desk.folder / "sweep.gif") as animation:
        assert animation.n_frames == 48
    result = json.loads(desk.run(bundle / CONSOLE, "solve", "three.svm.json", "--json"))
    assert [alpha > 0 for alpha in result["alpha"]] == [True, False, True]


def test_a_lesson_with_formulas_in_chinese(bundle, desk, display):
    desk.environment["QT_QPA_PLATFORM"] = "wayland"  # as some desktops set it for every program
    with desk.window(bundle / WINDOW, display, "--language", "zh", "--lesson", "4") as screen:
        screen.do("key", "ctrl+2")
        screen.until_ink(PANEL)
        screen.do("key", "ctrl+o")
        screen.focus("打开")
        screen.do("key", "Escape")
        screen.focus("– svmgui")
