"""A move of one point, to f on the picture's grid, against scikit-learn's fit and grid."""

import statistics
import time
from dataclasses import replace

import numpy as np
from sklearn import svm

from benchmarks.common import overlapping, print_row
from svmgui import RBF, Linear
from svmgui.dataset import Dataset
from svmgui.models.model import Model
from svmgui.models.nu_svc import NuSVC
from svmgui.models.one_class import OneClass
from svmgui.models.svr import SVR
from svmgui.models.training import train

GRID = 256
CURVE = 1024  # places at which the curve of a regression on one feature is drawn
MODELS = [
    (Model(Linear(), SVR(1, 0.3)), 1),
    (Model(RBF(0.5), SVR(1, 0.3)), 1),
    (Model(RBF(2), SVR(10, 0.1)), 1),
    (Model(RBF(0.5), SVR(1, 0.3)), 2),
    (Model(Linear(), NuSVC(0.5)), 2),
    (Model(RBF(0.5), NuSVC(0.5)), 2),
    (Model(RBF(5), NuSVC(0.35)), 2),
    (Model(RBF(0.5), OneClass(0.1)), 2),
    (Model(RBF(0.1), OneClass(0.5)), 2),
]


def cpu_time(function, *arguments):
    """The result, and the milliseconds of processor time that it took."""
    began = time.process_time()
    return function(*arguments), 1000 * (time.process_time() - began)


def points(model, width, size, options):
    X, y = overlapping(size, options.seed, options.shape)
    if not isinstance(model.svm, SVR):
        return Dataset.of(X, list(map(str, y)), ["x1", "x2"])
    X = X[:, :width]
    t = np.sin(1.5 * X).sum(axis=1) + 0.3 * np.random.default_rng(options.seed).normal(size=size)
    names = [*("x1", "x2")[:width], "t"]
    return Dataset.of(np.column_stack([X, t]), ["1"] * size, names).for_regression()


def compare(model, dataset):
    X, regression = dataset.X, dataset.response is not None
    lines = np.linspace(X.min(axis=0), X.max(axis=0), GRID if X.shape[1] == 2 else CURVE).T
    nodes = np.stack(np.meshgrid(*lines), axis=-1).reshape(-1, X.shape[1])

    def theirs():
        peer = getattr(svm, model.svm.estimator)(kernel=model.kernel.name, **model.values)
        peer.fit(X, dataset.t if regression else dataset.target)
        return peer.predict(nodes) if regression else peer.decision_function(nodes)

    def ours(dataset, previous):
        fit = train(dataset, model, previous, final=False)
        solution = fit.solutions[0]
        solution.decision_grid(*lines) if len(lines) == 2 else solution.decision_function(nodes)
        return fit

    peer = min(cpu_time(theirs)[1] for _ in range(2))
    fit, scratch = cpu_time(ours, replace(dataset), None)
    rng, moves = np.random.default_rng(0), []
    for _drag in range(6):  # of a free support vector, which always moves f
        solution = fit.solutions[0]
        row = rng.choice(np.flatnonzero(solution.free) if solution.free.any() else solution.support)
        extent = np.ptp(dataset.coordinates, axis=0)
        shift = rng.normal(size=len(extent)) * 0.004 * extent  # a few pixels
        for _move in range(5):
            dataset = dataset.moved(np.array([row]), dataset.coordinates[row] + shift)
            fit, milliseconds = cpu_time(ours, dataset, fit)
            moves.append(milliseconds)
    move = statistics.fmean(moves)
    settings = " ".join(f"{name}={value:g}" for name, value in model.values.items())
    cells = (
        f"{peer:.0f}",
        f"{move:.1f} ({peer / move:.0f}×)",
        f"{scratch:.0f} ({peer / scratch:.1f}×)",
    )
    print_row(
        model.svm.name, f"{len(X):,} × {X.shape[1]}", f"{model.kernel.name} {settings}", *cells
    )


def run(options):
    train(Dataset.of(np.eye(2), ["1", "-1"], ["x1", "x2"]), Model())  # loads the libraries
    print("Milliseconds of processor time, and how many times faster than scikit-learn.\n")
    titles = ("scikit-learn: fit and grid", "Move", "Scratch to grid")
    print_row("Model", "Points", "Settings", *titles, heading=True)
    for size in options.sizes or [2000]:
        for model, width in MODELS:
            compare(model, points(model, width, size, options))
