"""`svmgui predict`: classify new rows with a scene's model."""

import sys
from argparse import Namespace

import numpy as np

from svmgui.cli import inputs
from svmgui.cli.arguments import UsageError
from svmgui.formats.errors import FileError
from svmgui.formats.reading import Choices
from svmgui.formats.reading.matching import new_rows
from svmgui.formats.scene_file import SceneFile
from svmgui.formats.writing import is_among, predictions, report, write_file
from svmgui.i18n import _
from svmgui.models.one_vs_one import fit
from svmgui.teaching.explanations import of_failure


def run(options: Namespace) -> int:
    if output := options.output:
        if output.suffix.lower() != ".csv":
            raise UsageError(f"{output}: the name must end in .csv")
        if is_among(output, [options.scene, options.file]):
            raise UsageError(f"{output}: writing this would destroy the input; choose another name")
    with inputs.about(options.scene):
        if not isinstance(saved := inputs.read_quietly(options.scene, Choices()), SceneFile):
            raise FileError(
                _("This is not a scene. Save one with: svmgui solve FILE -o NAME.svm.json")
            )
    scene, choices = saved.scene, inputs.choices_of(options)
    with inputs.about(options.file):
        new = new_rows(scene.dataset, inputs.read_quietly(options.file, choices), choices)

    classifier = fit(scene.dataset, scene.model)
    if classifier.status != "optimal":
        print("svmgui:", *of_failure(classifier, classifier.failure), file=sys.stderr)
        if options.json:
            print(report.dumps({"status": classifier.status, "prediction": None, "decision": None}))
        return 1
    decisions = np.full((len(classifier.pairs), len(new.complete)), np.nan)
    with inputs.about(options.file):
        decisions[:, new.complete] = classifier.decide(new.X)
    results = predictions.columns_of(classifier, decisions)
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
        values = decisions[0].tolist() if len(decisions) == 1 else decisions.T.tolist()
        classes = scene.dataset.classes
        result = {
            "status": classifier.status,
            "classes": [classes[label] for label in classifier.labels],
            "pairs": [[classes[label] for label in pair.sides] for pair in classifier.pairs],
            "skipped_rows": new.omissions.skipped_lines,
            "prediction": [name or None for name in results[0][1:]],
            "decision": [f if ok else None for f, ok in zip(values, new.complete, strict=True)],
        }
        print(report.dumps(result), flush=True)
    elif not output:
        lines = zip(["line", *map(str, new.table.lines)], *results, strict=True)
        print(*report.aligned(list(lines)), sep="\n", flush=True)
    return 0
