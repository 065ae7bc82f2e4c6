"""The present model as a few lines of scikit-learn, for a notebook."""

from svmgui.core.formula_kernels import Formula
from svmgui.dataset import Dataset
from svmgui.models.dual import Task
from svmgui.models.model import BALANCED, Model
from svmgui.numerals import as_number

_HARD_C = 1e10  # scikit-learn has no hard margin, and this comes near it


def write_sklearn(dataset: Dataset, model: Model) -> str:
    """Names appear only as literals. A kernel that scikit-learn lacks takes svmgui's estimator."""
    kernel, name = model.kernel, model.svm.estimator
    class_weight = model.class_weight if model.svm.task is Task.CLASSIFICATION else ()
    # scikit-learn's NuSVC takes class weights, but does not use them.
    own = kernel.libsvm_name is None or (bool(class_weight) and "nu" in model.values)
    chosen = kernel.text if isinstance(kernel, Formula) else kernel.name
    arguments: dict[str, object] = {"kernel": chosen, **model.values}
    if model.svm.hard:
        arguments["C"] = _HARD_C
    if class_weight == BALANCED:
        arguments["class_weight"] = BALANCED
    elif class_weight:
        arguments["class_weight"] = {_label(each, dataset): w for each, w in class_weight}
    estimator = f"{name}({', '.join(f'{key}={value!r}' for key, value in arguments.items())})"

    imports = [f"from {'svmgui.estimators' if own else 'sklearn.svm'} import {name}"]
    weights = ["sample_weight"]
    if model.scaling:
        imports += ["from sklearn.pipeline import make_pipeline"]
        imports += ["from sklearn.preprocessing import StandardScaler"]
        estimator = f"make_pipeline(StandardScaler(), {estimator})"
        weights = ["standardscaler__sample_weight", f"{name.lower()}__sample_weight"]
    data = "X" if model.svm.task is Task.OUTLIER_DETECTION else "X, y"
    weighted = "".join(f", {key}=weights" for key in weights) if dataset.is_weighted else ""
    lines = [
        *sorted(imports),
        "",
        f"features = {list(dataset.features)!r}",
        f"model = {estimator}",
        f"model.fit({data}{weighted})  # X has a column for each of the features",
    ]
    return "\n".join(lines) + "\n"


def _label(name: str, dataset: Dataset) -> str | float:
    """As pandas or NumPy would have read it."""
    if any(as_number(each) is None for each in dataset.classes):
        return name
    return int(value) if (value := float(name)).is_integer() else value
