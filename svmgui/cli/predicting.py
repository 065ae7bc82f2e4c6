"""`svmgui predict`: apply a scene's model to new rows."""

import sys
from argparse import Namespace

import numpy as np

from svmgui.cli import inputs, outputs
from svmgui.cli.arguments import UsageError
from svmgui.core.arrays import Floats
from svmgui.formats.errors import FileError
from svmgui.formats.reading import Choices
from svmgui.formats.reading.matching import new_rows
from svmgui.formats.scene_file import SceneFile
from svmgui.formats.writing import json_report, predictions, report, write_file
from svmgui.i18n import _
from svmgui.models.fits import Fit
from svmgui.models.one_vs_one import Classifier
from svmgui.models.training import train
from svmgui.teaching.explanations import of_failure


def run(options: Namespace) -> int:
    if output := options.output:
        if output.suffix.lower() != ".csv":
            raise UsageError(f"{output}: the name must end in .csv")
        outputs.check_is_no_input(output, [options.scene, options.file])
    with inputs.about(options.scene):
        if not isinstance(saved := inputs.read_quietly(options.scene, Choices()), SceneFile):
            raise FileError(
                _("This is not a scene. Save one with: svmgui solve FILE -o NAME.svm.json")
            )
    scene, choices = saved.scene, inputs.choices_of(options)
    with inputs.about(options.file):
        new = new_rows(scene.dataset, inputs.read_quietly(options.file, choices), choices)

    fit = train(scene.dataset, scene.model)
    if fit.status != "optimal":
        print("svmgui:", *of_failure(fit, fit.failure), file=sys.stderr)
        if options.json:
            print(json_report.dumps({"status": fit.status, "prediction": None, "decision": None}))
        return 1
    decisions = np.full((len(fit.parts), len(new.complete)), np.nan)
    with inputs.about(options.file):
        decisions[:, new.complete] = fit.decide(new.X)
    results = predictions.columns_of(fit, decisions)
    for sentence in (*new.omissions.notes, *new.omissions.of_rows()):
        print(f"svmgui: {options.file}: {sentence}", file=sys.stderr)

    if output:
        table = new.table
        given = [
            [column.name or f"column {k}", *column.texts]
            for k, column in enumerate(table.columns, 1)
        ]
        with inputs.about(output):
            write_file(output, predictions.as_csv([*given, *results]))
    if options.json:
        result = _as_dict(fit, decisions) | {"skipped_rows": new.omissions.skipped_lines}
        print(json_report.dumps(result), flush=True)
    elif not output:
        lines = zip(["line", *map(str, new.table.lines)], *results, strict=True)
        print(*report.aligned(list(lines)), sep="\n", flush=True)
    return 0


def _as_dict(fit: Fit, decisions: Floats) -> dict[str, object]:
    result: dict[str, object] = {"status": fit.status}
    if isinstance(fit, Classifier):
        classes = fit.dataset.classes
        result["classes"] = [classes[label] for label in fit.labels]
        result["pairs"] = [[classes[label] for label in pair.sides] for pair in fit.pairs]
    predicted = predictions.predicted(fit, decisions)
    values = decisions[0].tolist() if len(decisions) == 1 else decisions.T.tolist()
    known = [None if each is None else f for f, each in zip(values, predicted, strict=True)]
    return result | {"prediction": predicted, "decision": known}
