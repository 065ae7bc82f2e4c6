"""`svmgui solve`: read, train, write, report."""

import math
import sys
from argparse import Namespace
from dataclasses import replace

from svmgui.classifier import train
from svmgui.cli import inputs, outputs
from svmgui.cli.arguments import UsageError
from svmgui.formats import report
from svmgui.scene import Model


def run(options: Namespace) -> int:
    outputs.check_names(options)
    found = inputs.read(options)
    scene = found.content.scene
    scene = scene.with_model(_model(scene.model, options))
    if options.standardize:
        scene = scene.standardised()
    view = None if options.standardize or options.features else found.content.view
    content = replace(found.content, scene=scene, view=view)
    outputs.check_contents(options, scene, found.saved)

    classifier = train(scene)
    outputs.write(options, classifier, content)
    for sentence in found.test_omissions.of_rows() + list(found.test_omissions.notes):
        print(f"svmgui: {options.test}: {sentence}", file=sys.stderr)
    if options.json:
        print(report.as_json(classifier, found.omissions), flush=True)
    else:
        print(report.as_text(classifier, found.columns, found.omissions), flush=True)
    return 0 if classifier.status == "optimal" else 1


def _model(model: Model, options: Namespace) -> Model:
    settings = {key: getattr(options, key) for key in ("gamma", "degree", "coef0")}
    settings = {key: value for key, value in settings.items() if value is not None}
    try:
        model = replace(model, kernel_name=options.kernel or model.kernel_name)
        if options.hard or math.inf == options.C:
            model = replace(model, hard=True)
        elif options.C is not None:
            model = replace(model, hard=False, C=options.C)
        if unused := sorted(settings.keys() - vars(model.kernel).keys()):
            raise ValueError(f"the {model.kernel_name} kernel does not use --{unused[0]}")
        return model.tuned(**settings)
    except ValueError as error:
        raise UsageError(error) from None
