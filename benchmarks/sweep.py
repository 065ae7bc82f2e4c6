"""A seeded hunt for problems on which a solve from scratch is far slower than the faster peer."""

import statistics

import numpy as np
from sklearn.datasets import make_classification

from benchmarks.common import print_row
from benchmarks.scratch import Case, race
from svmgui import RBF, Linear, Polynomial
from svmgui.models.model import SVMS

CASES = 120
SLOW = 3  # times the peer's time


def random_case(seed):
    rng = np.random.default_rng(seed)

    def pick(*options):
        return options[rng.integers(len(options))]

    rows, features = pick(300, 600, 1000, 2000, 3000, 5000), pick(2, 5, 12, 30, 100, 400)
    majority, noise = pick(0.5, 0.5, 0.8, 0.95), pick(0, 0.03, 0.15)
    X, labels = make_classification(
        rows,
        features,
        n_informative=min(features, pick(2, 5, 20)),
        n_redundant=0,
        weights=[majority],
        flip_y=noise,
        class_sep=pick(0.3, 1.0, 2.0),
        random_state=rng.integers(2**31),
    )
    X, y = (X - X.mean(axis=0)) / X.std(axis=0), 2.0 * labels - 1
    gamma = pick(0.02, 0.2, 1, 1, 5, 20) / features
    kernel = pick(
        RBF(gamma), RBF(gamma), RBF(gamma), Linear(), Polynomial(3, min(gamma, 1 / features))
    )
    name = pick("c-svc", "c-svc", "c-svc", "nu-svc", "svr", "one-class")
    if name in ("c-svc", "svr"):
        svm = SVMS[name](C=pick(0.1, 1, 1, 10, 100))
    else:
        most = 2 * min(labels.mean(), 1 - labels.mean()) if name == "nu-svc" else 0.6
        svm = SVMS[name](nu=round(most * pick(0.5, 0.8), 2))
    if name == "svr":
        y = np.sin(2 * X[:, 0]) + X[:, 1] / 2 + 3 * noise * rng.normal(size=rows)
    return Case(f"majority {majority:.0%}, noise {noise:.0%}", X, y, kernel, svm)


def run(options):
    print(f"The cases, of {CASES}, that take over {SLOW} times as long as the faster peer.\n")
    print_row("Case", "Data", "Size", "Model", "svmgui, ms", "Peer, ms", "Speed", heading=True)
    results = []
    for number in range(CASES):
        case = random_case([options.seed, number])
        results.append(result := race(case))
        if result.own > SLOW * result.peer:
            print_row(number, *case.cells, *result.cells)
    mean = statistics.geometric_mean(each.speed for each in results)
    beyond = sum(each.beyond_allowance for each in results)
    print(f"\nGeometric mean: {mean:.2f}× the peer's speed.")
    print(f"Over twice the peer's time plus 20 ms: {beyond} of {CASES}.")
