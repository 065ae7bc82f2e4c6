"""What happens only once in a process, and on Windows and macOS only with their own platform."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

# Registered before all others, this is the last thing that Python runs.
PRINT_SURVIVORS = """
import atexit, sys, shiboken6

@atexit.register
def print_survivors():
    kinds = {type(each).__name__ for each in shiboken6.getAllValidWrappers()}
    print("left:", *kinds & {"QFont", "QFontMetricsF", "QStaticText", "QPixmap", "Window"})
"""
DRAW = """
from svmgui.cli import main

scene = "resources/examples/2-li-hang-example-7-2.svm.json"
sys.exit(main(["solve", scene, "-o", sys.argv[1] + "/a.png", "-o", sys.argv[1] + "/a.svg"]))
"""
OPEN_AND_CLOSE = """
from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtWidgets import QMenu, QMessageBox, QToolTip
from svmgui.gui import app

def look_and_close(windows, spare_first):
    (window,) = windows
    fonts = window.menuBar().font(), QMenu().font(), QMessageBox().font(), QToolTip.font()
    print("sizes:", *{font.pixelSize() for font in fonts})
    window.grab()
    QTimer.singleShot(0, window.close)

QStandardPaths.writableLocation = lambda kind: sys.argv[1]
app.offer_recovery = look_and_close
sys.exit(app.open_window(None, "en", False, None))
"""


def printed_by(script, folder):
    environment = dict(os.environ)
    if sys.platform != "linux":
        environment.pop("QT_QPA_PLATFORM", None)
    command = [sys.executable, "-c", PRINT_SURVIVORS + script, folder]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert b"Traceback" not in done.stderr
    return done.stdout.decode().splitlines()


def test_no_font_outlives_the_application_that_drew_a_figure(tmp_path):
    assert printed_by(DRAW, tmp_path)[-1] == "left:"


def test_the_window_starts_in_our_font_and_leaves_none_behind(tmp_path):
    assert printed_by(OPEN_AND_CLOSE, tmp_path) == ["sizes: 15", "left:"]
