"""`svmgui solve`: read, train, write, report."""

from argparse import Namespace
from dataclasses import replace

from svmgui.cli import inputs, outputs
from svmgui.cli.arguments import SCALE, UsageError, parameter_usage
from svmgui.dataset import Dataset
from svmgui.formats.reading.classes import class_named
from svmgui.formats.writing import report
from svmgui.models.model import BALANCED, ClassWeight
from svmgui.models.one_vs_one import fit
from svmgui.numerals import listed
from svmgui.scene import Scene
from svmgui.view import ViewState


def run(options: Namespace) -> int:
    found = prepare(options)
    scene = found.content.scene
    classifier = fit(scene.dataset, scene.model)
    outputs.write(options, classifier, found.content)
    inputs.warn(found)
    if options.json:
        print(report.dumps(report.as_dict(classifier, found.omissions)), flush=True)
    else:
        print(report.as_text(classifier, found.columns, found.omissions), flush=True)
    return 0 if classifier.status == "optimal" else 1


def prepare(options: Namespace) -> inputs.Input:
    """The scene that the options describe, once it is known that its outputs can be written."""
    outputs.check_names(options)
    found = inputs.read(options)
    scene, view = _with_options(found.content.scene, options), found.content.view
    if options.features:
        view = ViewState()
    elif options.standardize:
        view = replace(view, range=None)
    outputs.check_contents(options, scene, found.saved)
    return replace(found, content=replace(found.content, scene=scene, view=view))


def _with_options(scene: Scene, options: Namespace) -> Scene:
    """The scene with the model that the options ask for."""
    if options.standardize:
        scene = scene.standardised()
    values = {name: getattr(options, name) for name in parameter_usage()}
    values = {name: value for name, value in values.items() if value is not None}
    if options.hard:
        values["hard"] = True
    if values.get("gamma") == SCALE:
        values["gamma"] = scene.model.scale_gamma(scene.dataset)
    try:
        model = scene.model.with_kernel(options.kernel or scene.model.kernel.name).tuned(**values)
        if options.class_weight:
            model = replace(model, class_weight=_named(options.class_weight, scene.dataset))
    except ValueError as error:
        raise UsageError(error) from None
    return scene.with_model(model)


def _named(weights: ClassWeight, dataset: Dataset) -> ClassWeight:
    """With each class's name as the dataset spells it."""
    if weights == BALANCED:
        return weights
    known = {}
    for name, weight in weights:
        if (own := class_named(name, dataset.classes)) is None:
            classes = listed(dataset.classes)
            raise ValueError(f"--class-weight: there is no class “{name}” among {classes}")
        known[own] = weight
    return tuple(known.items())
