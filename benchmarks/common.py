"""The data, the peers and the stopwatch."""

import contextlib
import time

import numpy as np
import sklearn.svm

PEER_MODULES = [sklearn.svm]
PEERS = {"libsvm": sklearn.svm.SVC}
with contextlib.suppress(ImportError):  # it exists for x86-64 only
    import daal4py
    import sklearnex.svm

    daal4py.daalinit(1)
    PEER_MODULES.append(sklearnex.svm)
    PEERS["intelex"] = sklearnex.svm.SVC


def overlapping(size, seed, shape="clouds"):
    """Two classes, a few units wide, of which about one point in seven is on the wrong side."""
    rng, y = np.random.default_rng(seed), np.where(np.arange(size) % 2, 1, -1)
    if shape == "clouds":
        return rng.normal(size=(size, 2)) + np.outer(y, [0.9, 0.6]), y
    angle = rng.uniform(0, np.pi, size)
    arc = 2 * np.column_stack([np.cos(angle), np.sin(angle)]) - [1, 0.5]
    return y[:, None] * arc + 0.7 * rng.normal(size=(size, 2)), y


def timed(function, *arguments):
    """The result, and the milliseconds that it took."""
    began = time.perf_counter()
    return function(*arguments), 1000 * (time.perf_counter() - began)


def best_of_three(function, *arguments):
    """As `timed`. What takes over half a second is run once."""
    result, milliseconds = timed(function, *arguments)
    repeats = [timed(function, *arguments)[1] for _ in range(2 * (milliseconds < 500))]
    return result, min([milliseconds, *repeats])


def print_row(*cells, heading=False):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    if heading:
        print("|---" * len(cells) + "|")
