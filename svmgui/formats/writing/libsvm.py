"""What libsvm's programs read: points, a model, and the ranges that svm-scale restores."""

from collections.abc import Iterable, Sequence

import numpy as np

from svmgui.dataset import Dataset
from svmgui.formats.errors import FileError
from svmgui.i18n import _
from svmgui.models.model import Model
from svmgui.models.one_vs_one import Classifier
from svmgui.models.scaling import Scaling
from svmgui.numerals import as_number, shortest


def check_points(dataset: Dataset, _model: Model) -> None:
    if dataset.is_weighted:
        raise FileError(_("libsvm's format for points cannot express their weights."))


def check_model(_dataset: Dataset, model: Model) -> None:
    if model.kernel.libsvm_name is None:
        message = _("libsvm has no {name} kernel, so its format cannot express this model.")
        raise FileError(message.format(name=_(model.kernel.title)))


def write_points(classifier: Classifier) -> str:
    """The training points. Zeros are written too, so that no feature is lost."""
    dataset, training = classifier.dataset, classifier.dataset.is_training
    check_points(dataset, classifier.model)
    codes, indices = _codes(dataset), dataset.libsvm_indices
    rows = zip(dataset.target[training].tolist(), classifier.X[training].tolist(), strict=True)
    return "".join(f"{codes[label]} {_entries(indices, x)}\n" for label, x in rows)


def write_model(classifier: Classifier) -> str:
    """libsvm decides a pair for its *first* class if Σ coef·K − ρ > 0, else for the second.

    That is our rule for −f, as f ≥ 0 decides for the later class. So coef = −αy and ρ = b.
    """
    dataset, labels, kernel = classifier.dataset, classifier.labels, classifier.model.kernel
    check_model(dataset, classifier.model)
    coefficients = -classifier.coefficients()
    support = [np.flatnonzero(coefficients.any(axis=1) & (dataset.target == k)) for k in labels]

    codes = _codes(dataset)
    lines = [
        "svm_type c_svc",
        f"kernel_type {kernel.libsvm_name}",
        *(f"{name} {value!r}" for name, value in kernel.values.items()),
        f"nr_class {len(labels)}",
        f"total_sv {sum(map(len, support))}",
        "rho " + " ".join(shortest(solution.b) for solution in classifier.solutions),
        "label " + " ".join(str(codes[label]) for label in labels),
        "nr_sv " + " ".join(str(len(rows)) for rows in support),
        "SV",
    ]
    for row in np.concatenate(support):
        entries = _entries(dataset.libsvm_indices, classifier.X[row].tolist())
        lines.append(f"{' '.join(map(shortest, coefficients[row]))} {entries}")
    return "\n".join(lines) + "\n"


def write_range(dataset: Dataset, scaling: Scaling) -> str:
    """For `svm-scale -r`, which maps mean ∓ deviation to ∓1, and so standardises."""
    scales = sorted(zip(dataset.libsvm_indices, scaling.mean, scaling.deviation, strict=True))
    lines = (f"{k} {shortest(mean - size)} {shortest(mean + size)}\n" for k, mean, size in scales)
    return "x\n-1 1\n" + "".join(lines)


def _entries(indices: Sequence[int], x: Iterable[float]) -> str:
    """libsvm needs the indices in rising order."""
    return " ".join(f"{k}:{shortest(value)}" for k, value in sorted(zip(indices, x, strict=True)))


def _codes(dataset: Dataset) -> dict[int, int]:
    """libsvm's labels are integers: the names if they are, else −1 and 1, or 1, 2, 3, …."""
    order = dataset.class_order
    values = [as_number(dataset.classes[label]) for label in order]
    whole = [int(v) for v in values if v is not None and v.is_integer() and abs(v) < 2**31]
    if len(whole) < len(order):
        whole = [-1, 1] if len(order) == 2 else list(range(1, len(order) + 1))
    return dict(zip(order, whole, strict=True))
