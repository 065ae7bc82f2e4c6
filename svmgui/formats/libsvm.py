"""What libsvm's programs read: points, a model, and the ranges that svm-scale restores."""

from collections.abc import Iterable, Sequence

import numpy as np

from svmgui.classifier import Classifier
from svmgui.core.kernels import RBF, Polynomial
from svmgui.numerals import as_number, shortest
from svmgui.scene import Scene


def write_points(scene: Scene) -> str:
    """The training points. Zeros are written too, so that no feature is lost."""
    codes, training = _codes(scene), ~scene.is_test
    rows = zip(scene.labels[training].tolist(), scene.X[training].tolist(), strict=True)
    return "".join(f"{codes[label]} {_entries(scene.libsvm_indices, x)}\n" for label, x in rows)


def write_model(classifier: Classifier) -> str:
    """libsvm decides a pair for its *first* class if Σ coef·K − ρ > 0, else for the second.

    That is our rule for −f, as f ≥ 0 decides for the later class. So coef = −αy and ρ = b.
    """
    scene, labels = classifier.scene, classifier.labels
    coefficients = np.zeros((len(scene), len(labels) - 1))
    for pair, solution in zip(classifier.pairs, classifier.solutions, strict=True):
        first, second = map(labels.index, pair.sides)
        # A point has a slot for each of the other classes, in order.
        coefficients[pair.rows, np.where(pair.problem.y < 0, second - 1, first)] = -solution.beta
    support = [np.flatnonzero(coefficients.any(axis=1) & (scene.labels == k)) for k in labels]

    match kernel := scene.model.kernel:
        case Polynomial():
            settings = ["kernel_type polynomial", *(f"{k} {v!r}" for k, v in vars(kernel).items())]
        case RBF():
            settings = ["kernel_type rbf", f"gamma {kernel.gamma!r}"]
        case _:
            settings = ["kernel_type linear"]
    codes = _codes(scene)
    lines = [
        "svm_type c_svc",
        *settings,
        f"nr_class {len(labels)}",
        f"total_sv {sum(map(len, support))}",
        "rho " + " ".join(shortest(solution.b) for solution in classifier.solutions),
        "label " + " ".join(str(codes[label]) for label in labels),
        "nr_sv " + " ".join(str(len(rows)) for rows in support),
        "SV",
    ]
    for row in np.concatenate(support):
        entries = _entries(scene.libsvm_indices, scene.X[row].tolist())
        lines.append(f"{' '.join(map(shortest, coefficients[row]))} {entries}")
    return "\n".join(lines) + "\n"


def write_range(scene: Scene) -> str:
    """For `svm-scale -r`, which maps mean ∓ deviation to ∓1, and so standardises."""
    assert scene.scaling
    scales = sorted(zip(scene.libsvm_indices, *vars(scene.scaling).values(), strict=True))
    lines = (f"{k} {shortest(mean - size)} {shortest(mean + size)}\n" for k, mean, size in scales)
    return "x\n-1 1\n" + "".join(lines)


def _entries(indices: Sequence[int], x: Iterable[float]) -> str:
    """libsvm needs the indices in rising order."""
    return " ".join(f"{k}:{shortest(value)}" for k, value in sorted(zip(indices, x, strict=True)))


def _codes(scene: Scene) -> dict[int, int]:
    """libsvm's labels are integers: the names if they are, else −1 and 1, or 1, 2, 3, …."""
    order = scene.class_order
    values = [as_number(scene.classes[label]) for label in order]
    whole = [int(v) for v in values if v is not None and v.is_integer() and abs(v) < 2**31]
    if len(whole) < len(order):
        whole = [-1, 1] if len(order) == 2 else list(range(1, len(order) + 1))
    return dict(zip(order, whole, strict=True))
