"""The answer of `svmgui solve`: one JSON object, or a report for people."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction

from svmgui.classifier import Classifier, Pair
from svmgui.core.solution import Position
from svmgui.formats.reading.omissions import Omissions
from svmgui.i18n import _
from svmgui.numerals import MINUS, fraction, significant
from svmgui.scene import Model, Scaling
from svmgui.teaching import explanations

_RESULTS = (
    *("alpha", "alpha_unique", "b", "b_range", "w"),
    *("primal_objective", "dual_objective", "kkt_violation", "training_errors"),
)
_MAX_LISTED = 40


def as_json(classifier: Classifier, omissions: Omissions) -> str:
    scene, solved = classifier.scene, classifier.status == "optimal"
    result: dict[str, object] = {
        "status": classifier.status,
        "classes": [scene.classes[label] for label in classifier.labels],
        "features": scene.features,
        "n": int((~scene.is_test).sum()),
        "skipped_rows": omissions.skipped_lines,
        "ignored_lines": omissions.passed_lines,
        "ignored_columns": [column._asdict() for column in omissions.columns],
        "ignored_classes": [{"name": name, "rows": n} for name, n in omissions.classes.items()],
        "scaling": scene.scaling and asdict(scene.scaling),
    }
    if len(classifier.pairs) > 1:
        shared = {"features": scene.features, "skipped_rows": omissions.skipped_lines}
        result["pairs"] = [
            {"status": pair.status, "classes": [scene.classes[label] for label in pair.sides]}
            | {"n": len(pair.rows), **shared, **_results(pair)}
            for pair in classifier.pairs
        ]
    else:
        result |= _results(classifier.pairs[0] if classifier.pairs else None)
    result["training_errors"] = classifier.errors(test=False) if solved else None
    if scene.is_test.any():
        result["test_errors"] = classifier.errors(test=True) if solved else None
    return json.dumps(result, ensure_ascii=False, allow_nan=False, default=lambda a: a.tolist())


def _results(pair: Pair | None) -> dict[str, object]:
    solution = pair.solution if pair else None
    return {key: getattr(solution, key) if solution else None for key in _RESULTS}


def as_text(classifier: Classifier, columns: str, omissions: Omissions) -> str:
    """`columns` says where in the file the label and the features came from."""
    scene = classifier.scene
    facts = [
        (_("Points"), str(int((~scene.is_test).sum()))),
        (_("Columns"), columns),
        (_("Classes"), ", ".join(scene.classes[label] for label in classifier.labels)),
        (_("Features"), ", ".join(scene.features)),
        *_scaling(scene.scaling),
        (_("Model"), describe_model(scene.model)),
    ]
    lines = _aligned([fact for fact in facts if fact[1]])
    lines += omissions.sentences()
    if not classifier.pairs:
        lines += ["", *explanations.of_failure(classifier, None)]
    for pair in classifier.pairs:
        lines += ["", *_pair_lines(classifier, pair)]
    if classifier.status == "optimal":
        counts = {False: _("Training errors"), True: _("Test errors")}
        lines.append("")
        lines += _aligned(
            [
                (title, _("{count} of {total}").format(count=classifier.errors(test=test), total=n))
                for test, title in counts.items()
                if (n := int((scene.is_test == test).sum()))
            ]
        )
    return "\n".join(lines).replace(MINUS, "-")


def _scaling(scaling: Scaling | None) -> list[tuple[str, str]]:
    if scaling is None:
        return []
    return [
        (_("Scaling"), _("standardised: the results refer to (x - mean) / deviation")),
        (_("Mean"), ", ".join(map(_number, scaling.mean))),
        (_("Deviation"), ", ".join(map(_number, scaling.deviation))),
    ]


def describe_model(model: Model) -> str:
    margin = _("hard margin") if model.hard else f"C = {significant(model.C, 6)}"
    settings = [f"{name} = {significant(value, 6)}" for name, value in vars(model.kernel).items()]
    return ", ".join([_("{name} kernel").format(name=model.kernel_name), *settings, margin])


def _pair_lines(classifier: Classifier, pair: Pair) -> Iterator[str]:
    scene, solution, exact = classifier.scene, pair.solution, pair.exact
    negative, positive = (scene.classes[label] for label in pair.sides)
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
    if solution.w is not None:
        facts.append(("w", "(" + ", ".join(map(_number, solution.w, pair.exact_w)) + ")"))
    facts += [
        ("b", _number(solution.b, exact.b if exact else None)),
        (_("Margin width"), _number(solution.margin_width)),
        (_("Primal"), _number(solution.primal_objective)),
        (_("Dual"), _number(solution.dual_objective)),
        (_("Support vectors"), f"{len(solution.support)}"),
    ]
    yield from _aligned(facts)
    yield from (" ".join(remark) for remark in explanations.remarks(solution))

    table = [(_("Point"), _("Class"), "alpha", "y*f(x)", _("Position"))]
    for i in solution.support[:_MAX_LISTED]:
        row = pair.rows[i]
        alpha = _number(solution.alpha[i], exact.alpha[i] if exact else None)
        table.append(
            (
                str(scene.ids[row]),
                scene.classes[scene.labels[row]],
                alpha + (" = C" if solution.capped[i] else ""),
                _number(solution.margins[i]),
                _(explanations.POSITIONS[Position(solution.positions[i])]),
            )
        )
    yield from ["", *("  " + line for line in _aligned(table))]
    if (more := len(solution.support) - _MAX_LISTED) > 0:
        yield "  " + _("… and {count} more, which --json and -o table.csv list.").format(count=more)


def _number(value: float, exact: Fraction | None = None) -> str:
    suffix = f" = {fraction(exact)}" if exact is not None and 1 < exact.denominator < 10**7 else ""
    return significant(value, 6) + suffix


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
