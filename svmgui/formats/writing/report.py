"""The answer of `svmgui solve`, as a report for people."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from svmgui.dataset import Split
from svmgui.formats.reading.omissions import Omissions
from svmgui.formats.writing.json_report import BY_CLASS, scored_splits
from svmgui.i18n import N_, _
from svmgui.models.fits import AnyPart, Fit
from svmgui.models.metrics import REGRESSION_SCORERS, SCORERS, RegressionMetrics
from svmgui.models.one_vs_one import Classifier, Pair
from svmgui.models.scaling import Scaling
from svmgui.numerals import MINUS, forms
from svmgui.teaching import explanations
from svmgui.teaching.advice import advise
from svmgui.teaching.fixes import Fix
from svmgui.teaching.presentation import kind_of, present
from svmgui.teaching.table import AlphaTable

_MAX_LISTED = 40
_LISTED = ("cap", "alpha", "alpha*", "y*f(x)", "f(x)", "position")
_ERRORS = {
    Split.TRAINING: N_("Training errors"),
    Split.VALIDATION: N_("Validation errors"),
    Split.TEST: N_("Test errors"),
}
_POINTS = {
    Split.TRAINING: N_("Training points"),
    Split.VALIDATION: N_("Validation points"),
    Split.TEST: N_("Test points"),
}


def as_text(fit: Fit, columns: str, omissions: Omissions, *, brief: bool = False) -> str:
    """`columns` says where in the file the label and the features came from.

    A `brief` report has nothing on single parts, such as pairs of classes, unless one fails.
    """
    dataset, labels = fit.dataset, fit.labels if isinstance(fit, Classifier) else ()
    facts = [
        (_("Points"), str(int(dataset.is_training.sum()))),
        (_("Columns"), columns),
        (_("Classes"), _(", ").join(dataset.classes[label] for label in labels)),
        (_("Target"), "" if dataset.response is None else dataset.columns[dataset.response].name),
        (_("Features"), _(", ").join(dataset.features)),
        *_scaling(fit.model.scaling),
        (_("Model"), explanations.describe_model(fit.model)),
        (_("Class weights"), _class_weights(fit, labels)),
    ]
    lines = aligned([fact for fact in facts if fact[1]])
    lines += omissions.sentences()
    if not fit.parts:
        lines += ["", *explanations.of_failure(fit, None)]
    for part in fit.parts:
        if not (brief and part.solution):
            lines += ["", *_part_lines(fit, part)]
    if fit.status == "optimal":
        for split in scored_splits(fit):
            found = (
                _class_metrics(fit, split) if isinstance(fit, Classifier) else _metrics(fit, split)
            )
            lines += ["", *found]
    for headline, detail, fixes in advise(fit):
        lines += ["", f"{headline} {detail}", *_tries(fixes)]
    return "\n".join(lines).replace(MINUS, "-")


def _tries(fixes: Sequence[Fix]) -> list[str]:
    options = " or ".join(fix.options for fix in fixes)
    return [_("Try {options}").format(options=options)] if fixes else []


def _metrics(fit: Fit, split: Split) -> list[str]:
    facts = [
        (_(_POINTS[split]), str(int(fit.dataset.rows_for(split).sum()))),
        (_(kind_of(fit.model.svm.name).misfit_title), str(fit.errors(split))),
    ]
    if isinstance(metrics := fit.metrics(split), RegressionMetrics):
        scores = ((_(scorer.title), scorer.of(metrics)) for scorer in REGRESSION_SCORERS.values())
        facts += [(title, _number(score)) for title, score in scores if not math.isnan(score)]
    return aligned(facts)


def _class_metrics(classifier: Classifier, split: Split) -> list[str]:
    """Without an error, the count says it all."""
    metrics, errors = classifier.metrics(split), classifier.errors(split)
    facts = [(_(_ERRORS[split]), _("{count} of {total}").format(count=errors, total=metrics.count))]
    if not errors:
        return aligned(facts)
    scores = ((_(scorer.title), scorer.of(metrics)) for scorer in SCORERS.values())
    facts += [(title, f"{score:.4f}") for title, score in scores if not math.isnan(score)]
    table = [[_("Class"), *map(_, BY_CLASS.values())]]
    for label in classifier.labels:
        values = (f"{getattr(metrics, name)[label]:.4f}" for name in BY_CLASS)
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


def _class_weights(fit: Fit, labels: Sequence[int]) -> str:
    if not fit.model.class_weight:
        return ""
    names, weights = fit.dataset.classes, fit.model.class_weights(fit.dataset)
    return ", ".join(f"{names[label]}: {_number(weights[label])}" for label in labels)


def _part_lines(fit: Fit, part: AnyPart) -> Iterator[str]:
    shown = present(fit, part)
    if isinstance(part, Pair):
        negative, positive = (fit.dataset.classes[label] for label in part.sides)
        heading = _("{negative} (y = -1) against {positive} (y = +1)")
        yield heading.format(negative=negative, positive=positive)
    if part.solution is None:
        yield from shown.of_whole()
        yield _("Status: {status}: {cure}.").format(status=part.status, cure=part.outcome)
        yield from _tries(shown.fixes())
        return
    status = _("optimal (KKT conditions hold to {0:.0e})").format(part.solution.tolerance)
    facts = [(_("Status"), status)]
    for _name, title, _symbol, value in shown.figures:
        text = f"({', '.join(map(_number, value))})" if isinstance(value, tuple) else _number(value)
        facts.append((title, text))
    yield from aligned(facts)
    yield from (" ".join(remark) for remark in shown.remarks())
    if len(part.solution.support):
        yield ""
        yield from ("  " + line for line in _support_vectors(shown.table()))


def _support_vectors(table: AlphaTable) -> Iterator[str]:
    assert table.solution
    support, has_C = table.solution.support, table.has_classes or bool(table.targets)
    cap = "C" if has_C and "cap" not in table.results else "cap"
    results = [table.results[name] for name in _LISTED if name in table.results]
    lines = [
        [*(c.title for c in table.identity), *(c.title if c.words else c.name for c in results)]
    ]
    for i in support[:_MAX_LISTED]:
        line = [
            str(column.cell(i) if column.words else column.values[i]) for column in table.identity
        ]
        for column in results:
            text = cell if isinstance(cell := column.cell(i), str) else _number(cell)
            at_cap = column.name.startswith("alpha") and cell and table.solution.capped[i]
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
