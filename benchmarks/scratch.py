"""A solve from scratch with many features, against the faster peer's fit, in processor time."""

import contextlib
import multiprocessing
import signal
import statistics
import time
from typing import NamedTuple

import numpy as np
from sklearn.datasets import load_digits, make_classification

from benchmarks.common import PEER_MODULES, print_row
from svmgui import RBF, Linear, NoSolution, Polynomial
from svmgui.core.progress import ignore_progress
from svmgui.dataset import Dataset
from svmgui.models.model import CSVC, Model
from svmgui.models.training import train

SIZES = [(500, 12), (3000, 12), (6000, 30), (2000, 100), (3000, 300), (1000, 900)]
PATIENCE = 20_000  # milliseconds, after which svmgui is stopped
CREDIT = 4  # a peer that takes this many times svmgui's time is stopped, and credited with that
REPEATED_BELOW = 200  # milliseconds; such a fit is timed three times, and the best counts


class Case(NamedTuple):
    name: str
    X: np.ndarray
    y: np.ndarray
    kernel: object
    svm: object

    @property
    def cells(self):
        values = (
            f"{name}={value:.3g}"
            for name, value in (self.svm.values | self.kernel.values).items()
            if name in ("C", "nu", "gamma")
        )
        model = " ".join([self.svm.name, self.kernel.name, *values])
        return self.name, "{:,} × {}".format(*self.X.shape), model


class Result(NamedTuple):
    own: float
    peer: float

    @property
    def speed(self):
        return self.peer / self.own

    @property
    def beyond_allowance(self):
        return self.own > 2 * self.peer + 20

    @property
    def cells(self):
        own = ("≥ " if self.own >= PATIENCE else "") + f"{self.own:.0f}"
        cut = "≥ " if self.peer >= CREDIT * self.own else ""
        return own, f"{cut}{self.peer:.0f}", f"{cut}{self.speed:.2f}×"


def least_time(fit, limit):
    """Milliseconds of processor time, at most `limit`. A child process lets a long fit be cut."""
    context = multiprocessing.get_context("fork")
    best = context.Value("d", limit, lock=False)

    def measure():
        for _ in range(3):
            # The signal ends the child. The extra time covers whatever a first call loads.
            # While this timer runs, `process_time` ticks only every few milliseconds.
            signal.setitimer(signal.ITIMER_PROF, best.value / 1000 + 0.1)
            began = time.thread_time()
            fit()
            best.value = min(best.value, 1000 * (time.thread_time() - began))
            if best.value > REPEATED_BELOW:
                return

    child = context.Process(target=measure)
    child.start()
    child.join()
    if child.exitcode not in (0, -signal.SIGPROF):
        raise RuntimeError("a fit failed")
    return best.value


def dataset_of(X, labels):
    return Dataset.of(X, list(map(str, labels)), [f"x{k + 1}" for k in range(X.shape[1])])


def race(case):
    _name, X, y, kernel, svm = case
    many_classes = dataset_of(X, y) if y.dtype.kind == "i" else None

    def own_fit():
        if many_classes:
            train(many_classes, Model(kernel, svm))
            return
        try:
            svm.problem(X, y, kernel, None).solved(None, ignore_progress)
        except NoSolution as refusal:
            if refusal.reason != "infeasible_nu":  # which is an answer: no margin is left
                raise

    own = least_time(own_fit, PATIENCE)
    peer = CREDIT * own
    for module in reversed(PEER_MODULES):
        if estimator := getattr(module, svm.estimator, None):
            model = estimator(kernel=kernel.name, **kernel.values, **svm.values)
            peer = least_time(lambda model=model: peer_fit(model, X, y), peer)
    return Result(own, peer)


def peer_fit(model, X, y):
    with contextlib.suppress(ValueError):  # scikit-learn's word for a ν that leaves no margin
        model.fit(X, y)


def classes(rows, features, seed, **settings):
    X, labels = make_classification(rows, features, random_state=seed, **settings)
    return X, 2.0 * labels - 1


def special_cases(seed):
    for rows in (3000, 5000):
        rare = classes(rows, 20, seed, weights=[0.95], class_sep=0.3, flip_y=0.05)
        yield Case("a rare class", *rare, RBF(0.001), CSVC())
        yield Case("a narrow kernel", *classes(rows, 20, seed), RBF(0.5), CSVC())
    X, digits = load_digits(return_X_y=True)
    for kernel in (Linear(), Polynomial(3, 0.1), RBF(0.1)):
        yield Case("ten digits", X / 16, digits, kernel, CSVC())


def ordinary_cases(seed):
    for rows, d in SIZES:
        X, y = classes(rows, d, seed, n_informative=min(d // 2, 30), flip_y=0.03)
        models = [
            (Linear(), 0.1),
            (Polynomial(3, 1 / d), 1),
            (RBF(1 / d), 1),
            (RBF(1 / d), 100),
            (RBF(0.1 / d), 100),
        ]
        for kernel, C in models:
            yield Case("standardised", X / X.std(axis=0), y, kernel, CSVC(C))


def run(options):
    print_row("Data", "Size", "Model", "svmgui, ms", "Peer, ms", "Speed", heading=True)
    for case in special_cases(options.seed):
        print_row(*case.cells, *race(case).cells)
    speeds = []
    for case in ordinary_cases(options.seed):
        result = race(case)
        print_row(*case.cells, *result.cells)
        speeds.append(result.speed)
    print_row(
        "Geometric mean", "standardised", "", "", "", f"{statistics.geometric_mean(speeds):.2f}×"
    )
