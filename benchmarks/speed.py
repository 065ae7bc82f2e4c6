"""Times svmgui beside scikit-learn's SVC (libsvm), in one run, on one thread each.

./run dev python -m benchmarks.speed [--size N]… [FILE:GAMMA:C]…

Each file is solved with the RBF kernel. Each size is a set of overlapping clouds, solved with six
models. svmgui's answers are certified to 1e-9; SVC stops at its default tolerance, 1e-3.
"""

import argparse
import statistics
import time
from pathlib import Path

import numpy as np
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from svmgui import RBF, Linear, Polynomial, Problem, solve
from svmgui.formats.columns import Choices, select
from svmgui.formats.reading import read_file

MODELS = [
    (Linear(), 1),
    (Linear(), 100),
    (Polynomial(), 1),
    (RBF(0.5), 1),
    (RBF(0.5), 100),
    (RBF(5), 10),
]
GRID = 256
DRAGS, MOVES = 5, 6


def timed(function, *arguments):
    began = time.perf_counter()
    result = function(*arguments)
    return result, 1000 * (time.perf_counter() - began)


def compare(name, X, y, kernel, C):
    xs, ys = np.linspace(X.min(axis=0), X.max(axis=0), GRID).T
    nodes = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    peer, fit = timed(SVC(C=C, kernel=kernel.name, **vars(kernel)).fit, X, y)
    peer_picture = fit + timed(peer.decision_function, nodes)[1]

    def picture(X, start):
        solution = solve(Problem(X, y, kernel, C), start)
        solution.decision_grid(xs, ys)
        return solution

    solution, scratch = timed(solve, Problem(X, y, kernel, C))
    rng, X, moves = np.random.default_rng(0), X.copy(), []
    for _ in range(DRAGS):  # a free support vector, which always moves the boundary
        row = rng.choice(np.flatnonzero(solution.free) if solution.free.any() else solution.support)
        step = rng.normal(size=2) * 0.004 * np.ptp(X, axis=0)  # a few pixels
        for _ in range(MOVES):
            X[row] += step
            solution, milliseconds = timed(picture, X, solution)
            moves.append(milliseconds)
    move = statistics.fmean(moves)
    gamma = f" γ={kernel.gamma:g}" if isinstance(kernel, RBF) else ""
    cells = [name, f"{len(y):,}", f"{kernel.name}{gamma} C={C:g}"]
    cells += [f"{move:.1f}", f"{peer_picture:.0f}", f"{peer_picture / move:.0f}×"]
    cells += [f"{scratch:.0f}", f"{fit:.0f}", f"{fit / scratch:.1f}×"]
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", metavar="FILE:GAMMA:C")
    parser.add_argument("--size", type=int, action="append", default=[])
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    solve(Problem([[0], [1]], [-1, 1]))  # loads the libraries
    print("| Data | Points | Model | Move, ms | SVC | Ratio | From scratch, ms | SVC | Ratio |")
    print("|---|--:|---|--:|--:|--:|--:|--:|--:|")
    for item in options.files:
        path, gamma, C = item.rsplit(":", 2)
        scene = select(read_file(Path(path)).table(Choices()), Choices()).scene
        compare(Path(path).name, scene.X, 1 - 2 * scene.labels, RBF(float(gamma)), float(C))
    for size in options.size or ([] if options.files else [200, 2000]):
        y = np.where(np.arange(size) % 2, 1, -1)
        X = np.random.default_rng(options.seed).normal(size=(size, 2)) + np.outer(y, [0.9, 0.6])
        for kernel, C in MODELS:
            compare("clouds", X, y, kernel, C)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
