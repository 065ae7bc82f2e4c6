"""The peak memory of a whole process that solves from scratch and evaluates the grid."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.common import overlapping, print_row

CHILD = """
import sys, time, numpy
from svmgui import *
data, began = numpy.load(sys.argv[1]), time.perf_counter()
solve(Problem(data[:, :2], data[:, 2], {})).decision_grid(*[numpy.linspace(-4, 4, 256)] * 2)
peak = open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]
print(f"{{int(peak) / 1000:.0f}} MB, {{time.perf_counter() - began:.1f}} s", end="")
"""
MODELS = ("Linear(), 1", "Polynomial(), 1", "RBF(0.5), 1", "RBF(5), 10")


def run(options):
    print_row("Points", *MODELS, heading=True)
    with tempfile.TemporaryDirectory() as folder:
        for size in options.sizes or (20_000, 100_000):
            np.save(
                path := Path(folder) / "data.npy", np.column_stack(overlapping(size, options.seed))
            )
            commands = ([sys.executable, "-c", CHILD.format(model), path] for model in MODELS)
            print_row(f"{size:,}", *(subprocess.check_output(each, text=True) for each in commands))
