"""A short Python script that solves the scene with NumPy and cvxopt, as a student would."""

from svmgui.models.one_vs_one import Classifier
from svmgui.models.scaling import Scaling
from svmgui.numerals import shortest

_SCRIPT = '''\
"""A support vector machine, trained by solving its dual as a quadratic program.

After it has run, predict(rows) gives the class of each row.
"""

from itertools import combinations

import numpy as np
from cvxopt import matrix, solvers

features = {features}
classes = {classes}
{scaling}data = [
{rows}]
points = np.array([row[:-1] for row in data], dtype=float)
labels = np.array([row[-1] for row in data])
weights = {weights}
C = {cap}


{distances}def kernel(X, Z):
    return {kernel}


def train(X, y, caps, unit):
    """Minimise 1/2 a'Pa + q'a subject to Ga <= h and Aa = b, where a is alpha. Return f."""
    n = len(y)
{centring}    K = kernel({X}, {X})
    P = np.outer(y, y) * K
    q = -np.ones(n)
{bounds}
    A = y.reshape(1, n)
    b = np.zeros(1)

    # `unit` is the rough size of alpha. Solving for alpha / unit works at any scale.
    for tolerance in (1e-11, 1e-9, 1e-7):
        options = {{"abstol": tolerance, "reltol": tolerance, "feastol": 100 * tolerance}}
        options["show_progress"] = False
        result = solvers.qp(*map(matrix, (P * unit, q, G, h / unit, A, b)), options=options)
        if result["status"] == "optimal":
            break
    else:
        raise SystemExit("cvxopt did not reach the optimum. Standardise the features, or lower C.")
    alpha = unit * np.ravel(result["x"])

    # Each point asks for the intercept y - sum(alpha y K) that puts it on the margin. By the KKT
    # conditions that is a lower or an upper bound, and both for a free support vector.
    asked = y - K @ (alpha * y)
    positive = alpha > 1e-6 * alpha.max()
{sides}
    intercept = (at_least.max() + at_most.min()) / 2
    print("alpha =", np.where(positive, alpha, 0).tolist())
{finish}

def predict(rows):
    """Each pair of classes votes: for the later if f >= 0. A tie goes to the earliest class."""
    X = np.array(rows, dtype=float).reshape(-1, len(features))
{standardising}    votes = np.zeros((len(X), len(classes)))
    for (negative, positive), f in models.items():
        votes[np.arange(len(X)), np.where(f(X) >= 0, positive, negative)] += 1
    return [classes[k] for k in votes.argmax(axis=1)]


models = {{}}
for pair, unit in zip(combinations(range(len(classes)), 2), {units}):
    negative, positive = (classes[k] for k in pair)
    print(ascii(negative), "against", ascii(positive))
    rows = np.isin(labels, [negative, positive])
    y = np.where(labels[rows] == positive, 1.0, -1.0)
    models[pair] = train(points[rows], y, C * weights[rows], unit)
'''
_DISTANCES = """\
def squared_distances(X, Z):
    return sum(np.subtract.outer(x, z) ** 2 for x, z in zip(X.T, Z.T))


"""
_HARD = {
    "bounds": "    G = -np.eye(n)  # alpha >= 0\n    h = np.zeros(n)",
    "sides": "    at_least = asked[(y > 0) | positive]\n    at_most = asked[(y < 0) | positive]",
}
_SOFT = {
    "bounds": (
        "    G = np.vstack([-np.eye(n), np.eye(n)])  # 0 <= alpha <= caps\n"
        "    h = np.concatenate([np.zeros(n), caps])"
    ),
    "sides": (
        "    below_cap = alpha < (1 - 1e-6) * caps\n"
        "    at_least = asked[np.where(y > 0, below_cap, positive)]\n"
        "    at_most = asked[np.where(y > 0, positive, below_cap)]"
    ),
}
_LINEAR = {
    "centring": "    centred = X - X.mean(axis=0)  # the same alpha, with less rounding\n",
    "X": "centred",
    "finish": """\
    w = (alpha * y) @ centred
    intercept -= w @ X.mean(axis=0)
    print("w =", w.tolist())
    print("b =", intercept)
    return lambda Z: Z @ w + intercept
""",
}
_OTHER = {
    "centring": "",
    "X": "X",
    "finish": """\
    print("b =", intercept)  # w lives in the kernel's feature space
    return lambda Z: kernel(Z, X) @ (alpha * y) + intercept
""",
}


def write_script(classifier: Classifier) -> str:
    """Names appear only as string literals, so none can run as code.

    Points of weight 0 are left out, as cvxopt needs room between each pair of bounds.
    """
    dataset, model = classifier.dataset, classifier.model
    weights, used = model.weights(dataset), dataset.is_training
    if weights is not None:
        used = used & (weights > 0)
    training = zip(classifier.X[used].tolist(), dataset.target[used], strict=True)
    rows = (f"    ({', '.join(map(shortest, x))}, {dataset.classes[k]!r}),\n" for x, k in training)
    source = model.kernel.source.format(**{k: repr(v) for k, v in model.kernel.values.items()})
    return _SCRIPT.format(
        features=list(dataset.features),
        classes=[dataset.classes[label] for label in classifier.labels],
        rows="".join(rows),
        weights="np.ones(len(data))" if weights is None else f"np.array({weights[used].tolist()})",
        cap="np.inf  # a hard margin" if model.svm.hard else repr(model.svm.C),
        distances=_DISTANCES if "squared_distances" in source else "",
        kernel=source,
        units=[float(f"{solution.alpha.max():.0e}") for solution in classifier.solutions],
        **_scaling(model.scaling),
        **(_LINEAR if model.kernel.linear else _OTHER),
        **(_HARD if model.svm.hard else _SOFT),
    )


def _scaling(scaling: Scaling | None) -> dict[str, str]:
    if scaling is None:
        return {"scaling": "", "standardising": ""}
    return {
        "scaling": (
            "# The data are standardised: each is (x - mean) / deviation.\n"
            f"mean = np.array({list(scaling.mean)})\n"
            f"deviation = np.array({list(scaling.deviation)})\n"
        ),
        "standardising": "    X = (X - mean) / deviation  # the rows are in the original units\n",
    }
