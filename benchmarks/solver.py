"""The Python interface against the faster peer's fit and grid, at the peer's tolerance of 1e-3."""

import multiprocessing
import statistics
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.common import PEERS, best_of_three, overlapping, print_row, timed
from svmgui import RBF, Linear, Polynomial, Problem, solve
from svmgui.formats.reading import Choices, read_file
from svmgui.formats.reading.selection import select
from svmgui.models.scaling import Scaling

MODELS = [
    (Linear(), 1),
    (Linear(), 100),
    (Polynomial(), 1),
    (RBF(0.5), 1),
    (RBF(0.5), 100),
    (RBF(5), 10),
]
GRID = 256
PATIENCE = 40  # seconds for a peer's fit or grid; a slower one is credited with this time
SLIDER_STEP = 10 ** (1 / 40)  # as in the window


def time_peer(name, problem, nodes, times):
    model = PEERS[name](C=problem.C, kernel=problem.kernel.name, **problem.kernel.values)
    times[0] = best_of_three(model.fit, problem.X.copy(), problem.y.copy())[1]
    times[1] = best_of_three(model.decision_function, nodes)[1]


def fastest_peers(problem, nodes):
    """The least time to fit, and to fit and evaluate the grid: lower bounds, if cut off."""
    results, context = [], multiprocessing.get_context("fork")
    for name in reversed(PEERS):
        limit = min([PATIENCE * 1000, *(sum(pair) for pair in results)])
        times = context.Array("d", [limit, 0.0])
        child = context.Process(target=time_peer, args=(name, problem, nodes, times))
        child.start()
        child.join(3 + limit / 1000)
        if child.is_alive():
            child.kill()
            times[1] = max(limit - times[0], 0)
        results.append(tuple(times))
    return min(fit for fit, _grid in results), min(map(sum, results))


def compare(name, problem):
    xs, ys = np.linspace(problem.X.min(axis=0), problem.X.max(axis=0), GRID).T
    fit, peer = fastest_peers(problem, np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))

    def picture(start, **changes):
        solution = solve(replace(start.problem, **changes), start)
        solution.decision_grid(xs, ys)
        return solution

    solution, alone = best_of_three(lambda: solve(replace(problem)))
    scratch = alone + best_of_three(solution.decision_grid, xs, ys)[1]
    rng, X, moves, steps = np.random.default_rng(0), problem.X.copy(), [], []
    for _drag in range(4):  # of a free support vector, which always moves the boundary
        row = rng.choice(np.flatnonzero(solution.free) if solution.free.any() else solution.support)
        shift = rng.normal(size=2) * 0.004 * np.ptp(X, axis=0)  # a few pixels
        for _move in range(4):
            X[row] += shift
            solution, milliseconds = timed(lambda start=solution: picture(start, X=X))
            moves.append(milliseconds)
    changes = [{"C": problem.C * SLIDER_STEP}]
    if gamma := problem.kernel.values.get("gamma"):
        changes.append({"kernel": replace(problem.kernel, gamma=gamma * SLIDER_STEP)})
    steps = [
        best_of_three(lambda change=change: picture(solution, **change))[1] for change in changes
    ]

    ours = [statistics.fmean(moves), max(steps), scratch, alone]
    ratios = [theirs / own for theirs, own in zip([peer, peer, peer, fit], ours, strict=True)]
    model = problem.kernel.name + (f" γ={gamma:g}" if problem.kernel.radial else "")
    cells = [
        f"{own:.{int(own < 20)}f} ({ratio:.{int(ratio < 20)}f}×)"
        for own, ratio in zip(ours, ratios, strict=True)
    ]
    cut = "≥ " if peer >= 1000 * PATIENCE else ""
    print_row(
        name, f"{len(X):,}", f"{model} C={problem.C:g}", f"{cut}{fit:.0f} / {peer:.0f}", *cells
    )
    return ratios


def run(options):
    solve(Problem([[0], [1]], [-1, 1]))  # loads the libraries
    print(f"Milliseconds, and how many times faster than the better of {' and '.join(PEERS)}.\n")
    titles = ("Peer: fit / with grid", "Move", "Slider step", "Scratch to grid", "Solve alone")
    print_row("Data", "Points", "Model", *titles, heading=True)
    large = []
    for size in options.sizes or ([] if options.files else [200, 2000, 20_000]):
        X, y = overlapping(size, options.seed, options.shape)
        ratios = [compare(options.shape, Problem(X, y, kernel, C)) for kernel, C in MODELS]
        large += ratios * (size >= 2000)
    if large:
        means = (f"{statistics.geometric_mean(column):.1f}×" for column in zip(*large, strict=True))
        print_row("Geometric mean", "≥ 2,000", "", "", *means)
    for item in options.files:
        path, gamma, C, *features = item.split(":")
        choices = Choices(features=features[0].split(",") if features else None)
        dataset = select(read_file(Path(path)).table(choices), choices).dataset
        X = Scaling.of(dataset).apply(dataset.X) if features else dataset.X
        compare(Path(path).name, Problem(X, 1 - 2 * dataset.target, RBF(float(gamma)), float(C)))
