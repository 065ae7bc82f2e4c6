"""A short Python script that solves the scene with NumPy and cvxopt, as a student would."""

from svmgui.core.arrays import Mask
from svmgui.core.kernels import KERNELS
from svmgui.formats.writing import script_parts as parts
from svmgui.models.dual import Task
from svmgui.models.fits import Fit
from svmgui.models.one_vs_one import Classifier
from svmgui.models.scaling import Scaling
from svmgui.numerals import shortest

_POINTS = "points = np.array([row[:-1] for row in data], dtype=float)\n"


def write_script(fit: Fit) -> str:
    """Names appear only as string literals, and a formula is written afresh from its tree. So none
    of the user's text can run as code.

    Points of weight 0 are left out, as cvxopt needs room between each pair of bounds.
    """
    dataset, model, kernel = fit.dataset, fit.model, fit.model.kernel
    weights, used = model.weights(dataset), dataset.is_training
    if weights is not None:
        used = used & (weights > 0)
    source = kernel.source.format(**{name: repr(value) for name, value in kernel.values.items()})
    parameters = "\n".join(f"{name} = {value!r}" for name, value in model.svm.values.items())
    linear = parts.LINEAR if model.svm.task is Task.OUTLIER_DETECTION else parts.CENTRED
    return (parts.HEAD + parts.BODIES[model.svm.name]).format(
        features=list(dataset.features),
        weights="np.ones(len(data))" if weights is None else f"np.array({weights[used].tolist()})",
        parameters="C = np.inf  # a hard margin" if model.svm.hard else parameters,
        bounds=parts.HARD if model.svm.hard else parts.SOFT,
        distances=parts.DISTANCES if "squared_distances" in source else "",
        kernel=source,
        # A typed formula may be definite only where Aa = 0, which Cholesky's method cannot take.
        solver="" if kernel.name in KERNELS else 'kktsolver="ldl", ',
        units=[float(f"{each.sizes.max() or model.svm.C:.0e}") for each in fit.solutions],
        **_data(fit, used),
        **_scaling(model.scaling),
        **(linear if kernel.linear else parts.CURVED),
    )


def _data(fit: Fit, used: Mask) -> dict[str, str]:
    """Each row ends with the point's class or target, if it has one."""
    dataset = fit.dataset
    fields = {"imports": "", "classes": "", "columns": "points = np.array(data, dtype=float)"}
    fields["prediction"], last = "the side", [""] * len(dataset)
    if isinstance(fit, Classifier):
        last = [" " + repr(dataset.classes[label]) for label in dataset.target]
        fields = {
            "imports": "from itertools import combinations\n\n",
            "classes": f"classes = {[dataset.classes[label] for label in fit.labels]}\n",
            "columns": _POINTS + "labels = np.array([row[-1] for row in data])",
            "prediction": "the class",
        }
    elif dataset.response is not None:
        last = [" " + shortest(t) for t in dataset.t]
        fields["columns"] = _POINTS + "targets = np.array([row[-1] for row in data], dtype=float)"
        fields["prediction"] = "the target"
    rows = zip(fit.X.tolist(), last, used.tolist(), strict=True)
    lines = (f"    ({', '.join(map(shortest, x))},{end}),\n" for x, end, kept in rows if kept)
    return fields | {"rows": "".join(lines)}


def _scaling(scaling: Scaling | None) -> dict[str, str]:
    if scaling is None:
        return {"scaling": "", "standardising": "X"}
    return {
        "scaling": (
            "# The data are standardised: each is (x - mean) / deviation.\n"
            f"mean = np.array({list(scaling.mean)})\n"
            f"deviation = np.array({list(scaling.deviation)})\n"
        ),
        "standardising": "(X - mean) / deviation  # the rows are in the original units",
    }
