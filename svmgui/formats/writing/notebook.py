"""The present model as a few lines of scikit-learn, for a notebook."""

from svmgui.dataset import Dataset
from svmgui.models.model import BALANCED, Model
from svmgui.numerals import as_number

_HARD_C = 1e10  # scikit-learn has no hard margin, and this comes near it


def write_sklearn(dataset: Dataset, model: Model) -> str:
    """Names appear only as literals. A kernel that scikit-learn lacks takes svmgui's estimator."""
    own = model.kernel.libsvm_name is None
    arguments: dict[str, object] = {"kernel": model.kernel.name, **model.values}
    if model.svm.hard:
        arguments["C"] = _HARD_C
    if model.class_weight == BALANCED:
        arguments["class_weight"] = BALANCED
    elif model.class_weight:
        arguments["class_weight"] = {_label(name, dataset): w for name, w in model.class_weight}
    estimator = f"SVC({', '.join(f'{name}={value!r}' for name, value in arguments.items())})"

    imports = ["from svmgui.estimators import SVC" if own else "from sklearn.svm import SVC"]
    weights = ["sample_weight"]
    if model.scaling:
        imports += ["from sklearn.pipeline import make_pipeline"]
        imports += ["from sklearn.preprocessing import StandardScaler"]
        estimator = f"make_pipeline(StandardScaler(), {estimator})"
        weights = ["standardscaler__sample_weight", "svc__sample_weight"]
    weighted = "".join(f", {name}=weights" for name in weights) if dataset.is_weighted else ""
    lines = [
        *sorted(imports),
        "",
        f"features = {list(dataset.features)!r}",
        f"model = {estimator}",
        f"model.fit(X, y{weighted})  # X has a column for each of the features",
    ]
    return "\n".join(lines) + "\n"


def _label(name: str, dataset: Dataset) -> str | float:
    """As pandas or NumPy would have read it."""
    if any(as_number(each) is None for each in dataset.classes):
        return name
    return int(value) if (value := float(name)).is_integer() else value
