"""The answer of `svmgui solve`: one JSON object, or a report for people."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from fractions import Fraction

from svmgui.dataset import Split
from svmgui.formats.reading.omissions import Omissions
from svmgui.i18n import N_, _
from svmgui.models.exact import w_and_b
from svmgui.models.metrics import SCORERS
from svmgui.models.model import Model
from svmgui.models.one_vs_one import Classifier, Pair
from svmgui.models.scaling import Scaling
from svmgui.numerals import MINUS, forms, significant
from svmgui.teaching import explanations
from svmgui.teaching.advice import advise
from svmgui.teaching.table import AlphaTable

_RESULTS = (
    *("alpha", "alpha_unique", "b", "b_range", "w"),
    *("primal_objective", "dual_objective", "kkt_violation", "training_errors"),
)
_MAX_LISTED = 40
_BY_CLASS = {"precision": N_("Precision"), "recall": N_("Recall"), "f1": N_("F1")}
_SPLITS = {
    Split.TRAINING: N_("Training errors"),
    Split.VALIDATION: N_("Validation errors"),
    Split.TEST: N_("Test errors"),
}


def dumps(result: Mapping[str, object]) -> str:
    """In ASCII, which reads the same under any code page."""
    return json.dumps(result, allow_nan=False, default=lambda array: array.tolist())


def as_dict(classifier: Classifier, omissions: Omissions) -> dict[str, object]:
    dataset, solved = classifier.dataset, classifier.status == "optimal"
    result: dict[str, object] = {
        "status": classifier.status,
        "classes": [dataset.classes[label] for label in classifier.labels],
        "features": dataset.features,
        "n": int(dataset.is_training.sum()),
        "skipped_rows": omissions.skipped_lines,
        "ignored_lines": omissions.passed_lines,
        "ignored_columns": [column._asdict() for column in omissions.columns],
        "ignored_classes": [{"name": name, "rows": n} for name, n in omissions.classes.items()],
        "scaling": classifier.model.scaling and asdict(classifier.model.scaling),
    }
    if len(classifier.pairs) > 1:
        shared = {"features": dataset.features, "skipped_rows": omissions.skipped_lines}
        result["pairs"] = [
            {"status": pair.status, "classes": [dataset.classes[label] for label in pair.sides]}
            | {"n": len(pair.rows), **shared, **_results(pair)}
            for pair in classifier.pairs
        ]
    else:
        result |= _results(classifier.pairs[0] if classifier.pairs else None)
    for split in _splits(classifier):
        name = split.name.lower()
        result[f"{name}_errors"] = classifier.errors(split) if solved else None
        result[f"{name}_metrics"] = _metrics(classifier, split) if solved else None
    return result


def _splits(classifier: Classifier) -> list[Split]:
    return [s for s in _SPLITS if s is Split.TRAINING or classifier.dataset.rows_for(s).any()]


def _metrics(classifier: Classifier, split: Split) -> dict[str, object]:
    metrics, classes = classifier.metrics(split), classifier.dataset.classes
    found: dict[str, object] = {
        "accuracy": metrics.accuracy,
        "balanced_accuracy": metrics.balanced_accuracy,
    }
    for name in _BY_CLASS:
        found[name] = {classes[k]: getattr(metrics, name)[k] for k in classifier.labels}
    if len(classifier.pairs) == 1:
        found["auc"] = metrics.auc if metrics.curve else None
    return found


def _results(pair: Pair | None) -> dict[str, object]:
    solution = pair.solution if pair else None
    results = {key: getattr(solution, key) if solution else None for key in _RESULTS}
    return results | {"coef": solution.beta + 0.0 if solution else None}


def as_text(
    classifier: Classifier, columns: str, omissions: Omissions, *, brief: bool = False
) -> str:
    """`columns` says where in the file the label and the features came from.

    A `brief` report has nothing on single pairs of classes, unless one fails.
    """
    dataset = classifier.dataset
    facts = [
        (_("Points"), str(int(dataset.is_training.sum()))),
        (_("Columns"), columns),
        (_("Classes"), ", ".join(dataset.classes[label] for label in classifier.labels)),
        (_("Features"), ", ".join(dataset.features)),
        *_scaling(classifier.model.scaling),
        (_("Model"), describe_model(classifier.model)),
        (_("Class weights"), _class_weights(classifier)),
    ]
    lines = aligned([fact for fact in facts if fact[1]])
    lines += omissions.sentences()
    if not classifier.pairs:
        lines += ["", *explanations.of_failure(classifier, None)]
    for pair in classifier.pairs:
        if not (brief and pair.solution):
            lines += ["", *_pair_lines(classifier, pair)]
    if classifier.status == "optimal":
        for split in _splits(classifier):
            lines += ["", *_metric_lines(classifier, split)]
    for headline, detail, fixes in advise(classifier):
        tries = " or ".join(fix.options for fix in fixes)
        lines += [
            "",
            f"{headline} {detail}",
            *([_("Try {options}").format(options=tries)] if fixes else []),
        ]
    return "\n".join(lines).replace(MINUS, "-")


def _metric_lines(classifier: Classifier, split: Split) -> list[str]:
    """Without an error, the count says it all."""
    metrics, errors = classifier.metrics(split), classifier.errors(split)
    facts = [(_(_SPLITS[split]), _("{count} of {total}").format(count=errors, total=metrics.count))]
    if not errors:
        return aligned(facts)
    scores = ((_(scorer.title), scorer.of(metrics)) for scorer in SCORERS.values())
    facts += [(title, f"{score:.4f}") for title, score in scores if not math.isnan(score)]
    table = [[_("Class"), *map(_, _BY_CLASS.values())]]
    for label in classifier.labels:
        values = (f"{getattr(metrics, name)[label]:.4f}" for name in _BY_CLASS)
        table.append([classifier.dataset.classes[label], *values])
    return [*aligned(facts), *("  " + line for line in aligned(table))]


def _scaling(scaling: Scaling | None) -> list[tuple[str, str]]:
    if scaling is None:
        return []
    return [
        (_("Scaling"), _("standardised: the results refer to (x - mean) / deviation")),
        (_("Mean"), ", ".join(map(_number, scaling.mean))),
        (_("Deviation"), ", ".join(map(_number, scaling.deviation))),
    ]


def describe_model(model: Model) -> str:
    margin = _("hard margin") if model.svm.hard else f"C = {significant(model.svm.C, 6)}"
    settings = [f"{name} = {significant(value, 6)}" for name, value in model.kernel.values.items()]
    return ", ".join([_("{name} kernel").format(name=model.kernel.name), *settings, margin])


def _class_weights(classifier: Classifier) -> str:
    if not classifier.model.class_weight:
        return ""
    names, weights = classifier.dataset.classes, classifier.model.class_weights(classifier.dataset)
    return ", ".join(f"{names[label]}: {_number(weights[label])}" for label in classifier.labels)


def _pair_lines(classifier: Classifier, pair: Pair) -> Iterator[str]:
    solution = pair.solution
    negative, positive = (classifier.dataset.classes[label] for label in pair.sides)
    yield _("{negative} (y = -1) against {positive} (y = +1)").format(
        negative=negative, positive=positive
    )
    if solution is None:
        yield from explanations.of_failure(classifier, pair)
        yield _("Status: {status}: {cure}.").format(status=pair.status, cure=pair.outcome)
        return
    facts = [
        (_("Status"), _("optimal (KKT conditions hold to {0:.0e})").format(solution.tolerance))
    ]
    w, b = w_and_b(solution, pair.exact)
    if w:
        facts.append(("w", "(" + ", ".join(map(_number, w)) + ")"))
    facts += [
        ("b", _number(b)),
        (_("Margin width"), _number(solution.margin_width)),
        (_("Primal"), _number(solution.primal_objective)),
        (_("Dual"), _number(solution.dual_objective)),
        (_("Support vectors"), f"{len(solution.support)}"),
    ]
    yield from aligned(facts)
    yield from (" ".join(remark) for remark in explanations.remarks(solution))

    yield ""
    yield from ("  " + line for line in _support_vectors(AlphaTable.of(classifier, pair)))


def _support_vectors(table: AlphaTable) -> Iterator[str]:
    assert table.solution
    support, cap = table.solution.support, "cap" if "cap" in table.results else "C"
    results = [
        table.results[n] for n in ("cap", "alpha", "y*f(x)", "position") if n in table.results
    ]
    lines = [
        [*(c.title for c in table.identity), *(c.title if c.words else c.name for c in results)]
    ]
    for i in support[:_MAX_LISTED]:
        line = [str(table.identity[0].values[i]), str(table.identity[1].cell(i))]
        for column in results:
            text = cell if isinstance(cell := column.cell(i), str) else _number(cell)
            at_cap = column.name == "alpha" and table.solution.capped[i]
            line.append(f"{text} = {cap}" if at_cap else text)
        lines.append(line)
    yield from aligned(lines)
    if (more := len(support) - _MAX_LISTED) > 0:
        yield _("… and {count} more, which --json and -o table.csv list.").format(count=more)


def _number(value: float | Fraction) -> str:
    return " = ".join(reversed(forms(value, 6, denominators=10**7)))


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
