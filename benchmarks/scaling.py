"""How the time and memory of a solve grow with ten times the rows, beside the faster peer's."""

import multiprocessing
import resource
import time
from functools import partial

from benchmarks.common import PEERS, print_row
from benchmarks.scratch import classes
from svmgui import RBF, Linear, Polynomial, Problem, solve

ROWS, FEATURES = (2000, 20_000), 20
ORDINARY = {"n_informative": 10, "flip_y": 0.03}
CASES = [
    ("standardised", ORDINARY, Linear(), 0.1),
    ("standardised", ORDINARY, Polynomial(3, 0.05), 1),
    ("standardised", ORDINARY, RBF(0.05), 1),
    ("standardised", ORDINARY, RBF(0.05), 100),
    ("a rare class", {"weights": [0.95], "class_sep": 0.3, "flip_y": 0.05}, RBF(0.001), 1),
    ("a narrow kernel", {}, RBF(0.5), 1),
]


def cost(fit):
    """Seconds, and the megabytes by which the peak of a child process rises."""
    context = multiprocessing.get_context("fork")
    result = context.Array("d", 2)

    def measure():
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        began = time.process_time()
        fit()
        result[0] = time.process_time() - began
        result[1] = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000

    child = context.Process(target=measure)
    child.start()
    child.join()
    if child.exitcode:
        raise RuntimeError("a fit failed")
    return tuple(result)


def cell(small, large):
    return f"{small[0]:.2f} → {large[0]:.1f} s, {small[1]:.0f} → {large[1]:.0f} MB"


def run(options):
    print_row("Data", "Model", "svmgui", "Peer", heading=True)
    fastest = list(PEERS.values())[-1]  # at this size, intelex always is
    for name, settings, kernel, C in CASES:
        ours, theirs = [], []
        for rows in ROWS:
            X, y = classes(rows, FEATURES, options.seed, **settings)
            X = X / X.std(axis=0) if settings is ORDINARY else X
            ours.append(cost(partial(solve, Problem(X, y, kernel, C))))
            theirs.append(
                cost(partial(fastest(kernel=kernel.name, C=C, **kernel.values).fit, X, y))
            )
        gamma = f" γ={kernel.gamma:g}" if kernel.radial else ""
        print_row(name, f"{kernel.name}{gamma} C={C:g}", cell(*ours), cell(*theirs))
