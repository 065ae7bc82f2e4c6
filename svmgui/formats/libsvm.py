"""libsvm's formats: lines of `label index:value …` for points, and its model file."""

import re
from collections.abc import Iterable

import numpy as np

from svmgui.classifier import Classifier
from svmgui.core.kernels import RBF, Polynomial
from svmgui.formats import cells
from svmgui.formats.delimited import lines_of
from svmgui.formats.errors import MAX_COLUMNS, FileError, check_shape
from svmgui.formats.table import Column, Table
from svmgui.i18n import _
from svmgui.numerals import as_number, shortest
from svmgui.scene import Scene

_LINE = re.compile(
    r"^[ \t]*[^\s,;:#]+[ \t]+(?:qid:\d+[ \t]+)?\d+:[^\s:,;]+(?:[ \t]+\d+:|[ \t]*$)", re.M
)


def is_libsvm(text: str) -> bool:
    head = [line.partition("#")[0] for line in text[:100_000].split("\n")[:200]]
    with_values = [line for line in head if len(line.split()) > 1]
    return 2 * sum(bool(_LINE.match(line)) for line in with_values) >= max(len(with_values), 1)


def read_points(text: str) -> Table:
    """Indices may start at 0 or 1, and a value left out is 0. The label is the last column."""
    lines, labels, counts, indices, values = [], [], [], [], []
    for number, line in enumerate(lines_of(text), 1):
        if not (items := line.partition("#")[0].split()):
            continue
        entries = [item.partition(":") for item in items[1:] if not item.startswith("qid:")]
        for index, colon, value in entries:
            if not (colon and value and index.isascii() and index.isdigit()):
                message = _("Line {line}: expected index:value, but found “{text}”.")
                raise FileError(message.format(line=number, text=(index + colon + value)[:40]))
            if len(index) > 9 or int(index) > MAX_COLUMNS:
                message = _("Line {line}: the index {index} is past the limit of {limit:,}.")
                raise FileError(message.format(line=number, index=index[:20], limit=MAX_COLUMNS))
            indices.append(int(index))
            values.append(value)
        if len(set(indices[len(indices) - len(entries) :])) < len(entries):
            raise FileError(_("Line {line} gives an index twice.").format(line=number))
        lines.append(number)
        labels.append(items[0])
        counts.append(len(entries))
        check_shape(len(lines), 0)

    first = min(min(indices), 1)
    width = max(indices) - first + 1
    check_shape(len(lines), width)
    X = np.zeros((width, len(lines)))
    rows, numbers = np.repeat(np.arange(len(lines)), counts), cells.numbers(values, ".")
    X[np.array(indices) - first, rows] = numbers
    for k in np.flatnonzero(np.isnan(numbers)):
        if not cells.is_missing(values[k]):
            message = _("Line {line}, index {index}: “{text}” is not a number.")
            raise FileError(
                message.format(line=lines[rows[k]], index=indices[k], text=values[k][:40])
            )
    blanks = [""] * len(lines)
    columns = [Column(None, column, blanks if np.isnan(column).any() else ()) for column in X]
    return Table((*columns, Column(None, cells.numbers(labels, "."), labels)), lines, len(X))


def write_points(scene: Scene) -> str:
    """The training points. Zeros are written too, so that no feature is lost."""
    codes, training = _codes(scene), ~scene.is_test
    rows = zip(scene.labels[training].tolist(), scene.X[training].tolist(), strict=True)
    return "".join(f"{codes[label]} {_entries(x)}\n" for label, x in rows)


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
        lines.append(f"{' '.join(map(shortest, coefficients[row]))} {_entries(scene.X[row])}")
    return "\n".join(lines) + "\n"


def _entries(x: Iterable[float]) -> str:
    return " ".join(f"{k}:{shortest(value)}" for k, value in enumerate(x, 1))


def _codes(scene: Scene) -> dict[int, int]:
    """libsvm's labels are integers: the names if they are, else −1 and 1, or 1, 2, 3, …."""
    order = scene.class_order
    values = [as_number(scene.classes[label]) for label in order]
    whole = [int(v) for v in values if v is not None and v.is_integer() and abs(v) < 2**31]
    if len(whole) < len(order):
        whole = [-1, 1] if len(order) == 2 else list(range(1, len(order) + 1))
    return dict(zip(order, whole, strict=True))
