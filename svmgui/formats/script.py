"""A short Python script that solves the scene with NumPy and cvxopt, as a student would."""

from svmgui.classifier import Classifier
from svmgui.core.kernels import RBF, Kernel, Linear, Polynomial
from svmgui.numerals import shortest

_HEAD = '''\
"""A support vector machine, trained by solving its dual as a quadratic program."""

{imports}import numpy as np
from cvxopt import matrix, solvers

features = {features}
classes = {classes}
data = [
{rows}]
points = np.array([row[:-1] for row in data], dtype=float)
labels = np.array([row[-1] for row in data])
{cap}

def kernel(X, Z):
    return {kernel}


def train(X, y, unit):
    """Minimise 1/2 a'Pa + q'a subject to Ga <= h and Aa = b, where a is alpha."""
    n = len(y)
    K = kernel({centred}, {centred})
    P = np.outer(y, y) * K
    q = -np.ones(n)
{bounds}
    A = y.reshape(1, n)
    b = np.zeros(1)

    # `unit` is the rough size of alpha. Solving for alpha / unit works at any scale.
    options = {{"show_progress": False, "abstol": 1e-11, "reltol": 1e-11, "feastol": 1e-9}}
    result = solvers.qp(*map(matrix, (P * unit, q, G, h / unit, A, b)), options=options)
    alpha = unit * np.ravel(result["x"])

    # Each point asks for the intercept y - sum(alpha y K) that puts it on the margin. By the KKT
    # conditions that is a lower or an upper bound, and both for a free support vector.
    asked = y - K @ (alpha * y)
    positive = alpha > 1e-6 * alpha.max()
{sides}
    intercept = (at_least.max() + at_most.min()) / 2
{finish}

'''
_HARD = {
    "bounds": "    G = -np.eye(n)  # alpha >= 0\n    h = np.zeros(n)",
    "sides": "    at_least = asked[(y > 0) | positive]\n    at_most = asked[(y < 0) | positive]",
}
_SOFT = {
    "bounds": (
        "    G = np.vstack([-np.eye(n), np.eye(n)])  # 0 <= alpha <= C\n"
        "    h = np.concatenate([np.zeros(n), np.full(n, C)])"
    ),
    "sides": (
        "    below_cap = alpha < (1 - 1e-6) * C\n"
        "    at_least = asked[np.where(y > 0, below_cap, positive)]\n"
        "    at_most = asked[np.where(y > 0, positive, below_cap)]"
    ),
}
_LINEAR = """\
    w = (alpha * y) @ centred
    print("alpha =", np.where(positive, alpha, 0).tolist())
    print("w =", w.tolist())
    print("b =", intercept - w @ X.mean(axis=0))
"""
_OTHER = """\
    print("alpha =", np.where(positive, alpha, 0).tolist())
    print("b =", intercept)  # w lives in the kernel's feature space
"""
_TWO_CLASSES = "train(points, np.where(labels == classes[1], 1.0, -1.0), unit={units[0]})\n"
_MORE_CLASSES = """\
for (negative, positive), unit in zip(combinations(classes, 2), {units}):
    print(ascii(negative), "against", ascii(positive))
    rows = np.isin(labels, [negative, positive])
    train(points[rows], np.where(labels[rows] == positive, 1.0, -1.0), unit)
"""


def write_script(classifier: Classifier) -> str:
    """Names appear only as string literals, so none can run as code."""
    scene, model = classifier.scene, classifier.scene.model
    several, linear = len(classifier.pairs) > 1, isinstance(model.kernel, Linear)
    training = zip(scene.X[~scene.is_test].tolist(), scene.labels[~scene.is_test], strict=True)
    rows = (f"    ({', '.join(map(shortest, x))}, {scene.classes[k]!r}),\n" for x, k in training)
    head = _HEAD.format(
        imports="from itertools import combinations\n\n" * several,
        features=list(scene.features),
        classes=[scene.classes[label] for label in classifier.labels],
        rows="".join(rows),
        cap="" if model.hard else f"C = {model.C!r}\n",
        kernel=_kernel(model.kernel),
        centred="centred" if linear else "X",
        finish=_LINEAR if linear else _OTHER,
        **(_HARD if model.hard else _SOFT),
    )
    if linear:
        centring = "    centred = X - X.mean(axis=0)  # the same alpha, with less rounding\n"
        head = head.replace("    n = len(y)\n", "    n = len(y)\n" + centring)
    units = [float(f"{solution.alpha.max():.0e}") for solution in classifier.solutions]
    return head + (_MORE_CLASSES if several else _TWO_CLASSES).format(units=units)


def _kernel(kernel: Kernel) -> str:
    match kernel:
        case Polynomial():
            return f"({kernel.gamma!r} * X @ Z.T + {kernel.coef0!r}) ** {kernel.degree}"
        case RBF():
            return f"np.exp(-{kernel.gamma!r} * ((X[:, None] - Z[None]) ** 2).sum(axis=2))"
    return "X @ Z.T"
