"""The main job, done with a shipped program by somebody who has neither the project nor fonts."""

import json
import os
import subprocess
import time
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import ImageColor, ImageGrab

from svmgui.gui.desktop.theme import LIGHT

TABLE = "长,宽,类别\n3,3,{0}\n4,3,{0}\n1,1,{1}\n"  # Li Hang's example 7.2


class Desk:
    def __init__(self, folder):
        self.folder = folder
        (folder / "fonts.conf").write_text("<fontconfig/>")
        own = ("PYTHON", "QT_", "VIRTUAL_ENV", "WAYLAND", "XDG_")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(own)}
        self.environment |= {
            "FONTCONFIG_FILE": str(folder / "fonts.conf"),
            "LC_ALL": "C.UTF-8",
            "QT_LOGGING_RULES": "qt.qpa.fonts.warning=false",  # macOS reports slow font lookups
            "XDG_CONFIG_HOME": str(folder / "settings"),
        }

    def run(self, *command):
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, timeout=120
        )
        assert (done.returncode, done.stderr.decode()) == (0, "")
        return done.stdout.decode()

    def solves_and_exports(self, program):
        figures = []
        for names in (("猫", "狗"), ("鷹", "鵝")):
            (self.folder / "数据 1.csv").write_text(TABLE.format(*names), encoding="gb18030")
            outputs = [
                f"-o结果{suffix}" for suffix in (".png", ".svg", ".pdf", ".tex", ".svm.json")
            ]
            printed = self.run(program, "solve", "数据 1.csv", "--hard", "--json", *outputs)
            assert printed.isascii(), "a reader with another code page could not decode it"
            result = json.loads(printed)
            assert result["classes"] == sorted(names)
            assert result["alpha"] == pytest.approx([0.25, 0, 0.25])
            figures.append((self.folder / "结果.png").read_bytes())
        assert figures[0] != figures[1], "Chinese is drawn as boxes"

    @contextmanager
    def window(self, program, display, *arguments):
        """The program must then quit on Ctrl+Q, having printed nothing."""
        self.environment["DISPLAY"] = display
        with subprocess.Popen(
            [program, *arguments], cwd=self.folder, env=self.environment, stderr=subprocess.PIPE
        ) as app:
            try:
                screen = Screen(self, display)
                screen.focus("– svmgui")
                yield screen
                screen.do("key", "ctrl+q")
                assert app.communicate(timeout=30)[1].decode() == ""
                assert app.returncode == 0
            finally:
                app.kill()


class Screen:
    """There is no window manager, so the keyboard has to be handed to each window."""

    def __init__(self, desk, display):
        self.desk, self.display = desk, display

    def do(self, *words):
        self.desk.run("xdotool", *map(str, words))

    def focus(self, title):
        self.do("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")
        time.sleep(0.3)  # Qt takes a moment to believe it

    def count(self, colour, box):
        """The pixels in `box` that have one of the theme's colours."""
        pixels = np.array(ImageGrab.grab(box, xdisplay=self.display).convert("RGB"), dtype=int)
        return np.count_nonzero(np.abs(pixels - ImageColor.getrgb(colour)).max(axis=2) < 40)

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.05)

    def until_ink(self, box):
        self.until(lambda: self.count(LIGHT.ink, box) > 200)
