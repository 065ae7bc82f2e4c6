"""What libsvm's programs read: points, a model, and the ranges that svm-scale restores."""

from collections.abc import Iterable, Sequence

import numpy as np

from svmgui.core.arrays import Floats, Indices
from svmgui.dataset import Dataset
from svmgui.formats.errors import FileError
from svmgui.i18n import _
from svmgui.models.dual import Task
from svmgui.models.fits import Fit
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


def write_points(fit: Fit) -> str:
    """The training points. Zeros are written too, so that no feature is lost."""
    dataset, task = fit.dataset, fit.model.svm.task
    check_points(dataset, fit.model)
    labels = ["1"] * len(dataset)
    if task is Task.CLASSIFICATION:
        labels = list(map(str, map(_codes(dataset).get, dataset.target.tolist())))
    elif task is Task.REGRESSION:
        labels = list(map(shortest, dataset.t))
    indices, rows = dataset.libsvm_indices, np.flatnonzero(dataset.is_training).tolist()
    return "".join(f"{labels[i]} {_entries(indices, fit.X[i].tolist())}\n" for i in rows)


def write_model(fit: Fit) -> str:
    """libsvm's decision value is Σ coef·K − ρ. Without classes, that is our f."""
    check_model(fit.dataset, fit.model)
    if isinstance(fit, Classifier):
        return _classifier(fit)
    (part,), (solution,) = fit.parts, fit.solutions
    coefficients = solution.beta[solution.support, None]
    return _model(fit, 2, [-solution.b], [], part.rows[solution.support], coefficients)


def _classifier(fit: Classifier) -> str:
    """libsvm decides a pair for its *first* class if its value is above 0, else for the second.

    That is our rule for −f, as f ≥ 0 decides for the later class. So coef = −αy and ρ = b.
    """
    dataset, coefficients, codes = fit.dataset, -fit.coefficients(), _codes(fit.dataset)
    support = [np.flatnonzero(coefficients.any(axis=1) & (dataset.target == k)) for k in fit.labels]
    classes = [
        "label " + " ".join(str(codes[label]) for label in fit.labels),
        "nr_sv " + " ".join(str(len(rows)) for rows in support),
    ]
    rho, rows = [solution.b for solution in fit.solutions], np.concatenate(support)
    return _model(fit, len(fit.labels), rho, classes, rows, coefficients[rows])


def _model(
    fit: Fit, count: int, rho: list[float], classes: list[str], rows: Indices, coefficients: Floats
) -> str:
    kernel, indices = fit.model.kernel, fit.dataset.libsvm_indices
    lines = [
        f"svm_type {fit.model.svm.libsvm_name}",
        f"kernel_type {kernel.libsvm_name}",
        *(f"{name} {value!r}" for name, value in kernel.values.items()),
        f"nr_class {count}",
        f"total_sv {len(rows)}",
        "rho " + " ".join(map(shortest, rho)),
        *classes,
        "SV",
    ]
    for own, x in zip(coefficients, fit.X[rows].tolist(), strict=True):
        lines.append(f"{' '.join(map(shortest, own))} {_entries(indices, x)}")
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
