"""Whole processes, importing and exporting."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.common import best_of_three, overlapping, print_row
from svmgui import RBF, Problem, solve
from svmgui.formats.reading import Choices, read_file
from svmgui.formats.reading.selection import select
from svmgui.formats.scene_file import SceneFile, write_scene
from svmgui.formats.writing import DPI, EXPORTS, FIGURES
from svmgui.gui.canvas.export import figure_without_window
from svmgui.models.model import Model
from svmgui.models.one_vs_one import fit
from svmgui.scene import Scene

PEER = """
import sys, numpy, sklearn.svm
data = numpy.loadtxt(sys.argv[1], delimiter=",")
print(sklearn.svm.SVC(kernel="linear").fit(data[:, :2], data[:, 2]).coef_)
"""
FIRST_PICTURE = """
import os
from svmgui.cli import main
from svmgui.gui.canvas.widget import Canvas
paint = Canvas.paintEvent
Canvas.paintEvent = lambda self, e: (paint(self, e), self.snapshot().solution and os._exit(0))
main([])
"""


def process(folder, *arguments):
    environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "XDG_CONFIG_HOME": folder}
    command = [sys.executable, *map(str, arguments)]
    runs = (
        best_of_three(
            lambda: subprocess.run(command, check=True, capture_output=True, env=environment)
        )
        for _ in range(2)
    )
    return min(milliseconds for _result, milliseconds in runs)


def longest_wait_to_cancel(problem):
    """A solve can be cancelled wherever it calls its watch."""
    calls = [time.perf_counter()]
    solve(problem, watch=lambda _share: calls.append(time.perf_counter()))
    return 1000 * np.diff([*calls, time.perf_counter()]).max()


def load(path):
    return select(read_file(path).table(Choices()), Choices()).dataset


def content_of(classifier):
    return SceneFile(Scene(classifier.dataset, (classifier.model,)))


def run(options):
    with tempfile.TemporaryDirectory() as folder:
        files = {size: Path(folder) / f"{size}.csv" for size in (200, 20_000)}
        for size, path in files.items():
            np.savetxt(path, np.column_stack(overlapping(size, options.seed)), "%.6g", ",")
        print_row("Milliseconds", "200 points", "20,000 points", heading=True)
        ours = [process(folder, "main.py", "solve", path) for path in files.values()]
        theirs = [process(folder, "-c", PEER, path) for path in files.values()]
        cells = (f"{a:.0f} ({b / a:.1f}×)" for a, b in zip(ours, theirs, strict=True))
        print_row("`svmgui solve`, against a scikit-learn script", *cells)
        print_row("Start to first picture", f"{process(folder, '-c', FIRST_PICTURE):.0f}", "")
        print_row(
            "Import a CSV", *(f"{best_of_three(load, path)[1]:.0f}" for path in files.values())
        )
        narrow = (Problem(*overlapping(size, options.seed), RBF(5), 10) for size in files)
        waits = (f"{longest_wait_to_cancel(problem):.0f}" for problem in narrow)
        print_row("Cancel a solve with RBF γ=5, at worst", *waits)

        writers = {".svm.json": lambda solved: write_scene(content_of(solved))}
        writers |= {suffix: export.write for suffix, export in EXPORTS.items()}
        writers |= {
            s: lambda solved, s=s: figure_without_window(solved, content_of(solved), s, DPI)
            for s in FIGURES
        }
        classifiers = [fit(load(path), Model()) for path in files.values()]
        for suffix, write in writers.items():
            print_row(
                f"Write `{suffix}`", *(f"{best_of_three(write, c)[1]:.0f}" for c in classifiers)
            )
