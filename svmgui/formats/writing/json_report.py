"""The answer of `svmgui solve --json`. docs/scripting.md lists the keys."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict

from svmgui.dataset import Split
from svmgui.formats.reading.omissions import Omissions
from svmgui.i18n import N_
from svmgui.models.dual import Task
from svmgui.models.fits import AnyPart, Fit
from svmgui.models.metrics import REGRESSION_SCORERS, OutlierMetrics, RegressionMetrics
from svmgui.models.one_vs_one import Classifier

BY_CLASS = {"precision": N_("Precision"), "recall": N_("Recall"), "f1": N_("F1")}
_RESULTS = (
    *("alpha", "alpha_unique", "b", "w"),
    *("primal_objective", "dual_objective", "kkt_violation"),
)


def dumps(result: Mapping[str, object]) -> str:
    """In ASCII, which reads the same under any code page."""
    return json.dumps(result, allow_nan=False, default=lambda array: array.tolist())


def finite(value: float) -> float | None:
    """JSON has neither infinity nor NaN."""
    return value if math.isfinite(value) else None


def as_dict(fit: Fit, omissions: Omissions) -> dict[str, object]:
    dataset, solved = fit.dataset, fit.status == "optimal"
    result: dict[str, object] = {"status": fit.status, "model": fit.model.svm.name}
    if isinstance(fit, Classifier):
        result["classes"] = [dataset.classes[label] for label in fit.labels]
    if dataset.response is not None:
        result["target"] = dataset.columns[dataset.response].name
    result |= {
        "features": dataset.features,
        "n": int(dataset.is_training.sum()),
        "skipped_rows": omissions.skipped_lines,
        "ignored_lines": omissions.passed_lines,
        "ignored_columns": [column._asdict() for column in omissions.columns],
        "ignored_classes": [{"name": name, "rows": n} for name, n in omissions.classes.items()],
        "scaling": fit.model.scaling and asdict(fit.model.scaling),
    }
    if isinstance(fit, Classifier) and len(fit.pairs) > 1:
        shared = {"features": dataset.features, "skipped_rows": omissions.skipped_lines}
        result["pairs"] = [
            {"status": pair.status, "classes": [dataset.classes[label] for label in pair.sides]}
            | {"n": len(pair.rows), **shared, **_results(fit, pair)}
            | {"training_errors": pair.solution.training_errors if pair.solution else None}
            for pair in fit.pairs
        ]
    else:
        result |= _results(fit, fit.parts[0] if fit.parts else None)
    if fit.status == "infeasible_nu":
        result["nu_range"] = fit.nu_range
    for split in scored_splits(fit):
        name = split.name.lower()
        result[f"{name}_errors"] = fit.errors(split) if solved else None
        result[f"{name}_metrics"] = _metrics(fit, split) if solved else None
    return result


def scored_splits(fit: Fit) -> list[Split]:
    others = (Split.VALIDATION, Split.TEST)
    return [Split.TRAINING, *(split for split in others if fit.dataset.rows_for(split).any())]


def _metrics(fit: Fit, split: Split) -> dict[str, object]:
    metrics, classes = fit.metrics(split), fit.dataset.classes
    if isinstance(metrics, OutlierMetrics):
        return metrics._asdict()
    if isinstance(metrics, RegressionMetrics):
        return {name: finite(scorer.of(metrics)) for name, scorer in REGRESSION_SCORERS.items()}
    assert isinstance(fit, Classifier)
    found = {"accuracy": metrics.accuracy, "balanced_accuracy": metrics.balanced_accuracy}
    for name in BY_CLASS:
        found[name] = {classes[k]: getattr(metrics, name)[k] for k in fit.labels}
    if len(fit.pairs) == 1:
        found["auc"] = finite(metrics.auc)
    return found


def _results(fit: Fit, part: AnyPart | None) -> dict[str, object]:
    solution, svm = part.solution if part else None, fit.model.svm
    keys = (*_RESULTS, "alpha_star") if svm.task is Task.REGRESSION else _RESULTS
    results: dict[str, object] = {key: solution and getattr(solution, key) for key in keys}
    results["b_range"] = solution and list(map(finite, solution.b_range))
    results["coef"] = solution and solution.beta + 0.0
    if "nu" in svm.values:
        bounds = getattr(solution, "bounds", None)
        results["nu_bounds"] = bounds and bounds._asdict()
        if svm.task is Task.CLASSIFICATION:
            results["equivalent_C"] = solution and solution.problem.C
    if part and (witness := getattr(part.outcome, "witness", ())):
        results["witness"] = fit.dataset.ids[part.rows[list(witness)]]
    return results
