"""`svmgui solve`: read, train, write, report."""

from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace

from svmgui.cli import inputs, outputs
from svmgui.cli.arguments import SCALE, UsageError, parameter_usage
from svmgui.core.formula_kernels import Formula
from svmgui.dataset import Dataset
from svmgui.formats.reading.classes import class_named
from svmgui.formats.writing import json_report, report
from svmgui.models.dual import Task
from svmgui.models.model import BALANCED, ClassWeight, Model, option_for
from svmgui.models.training import train
from svmgui.numerals import listed
from svmgui.scene import Scene
from svmgui.view import ViewState


def run(options: Namespace) -> int:
    found = prepare(options)
    scene = found.content.scene
    fit = train(scene.dataset, scene.model)
    outputs.write(options, fit, found.content)
    inputs.warn(found)
    if options.json:
        print(json_report.dumps(json_report.as_dict(fit, found.omissions)), flush=True)
    else:
        print(report.as_text(fit, found.columns, found.omissions), flush=True)
    return 0 if fit.status == "optimal" else 1


def prepare(options: Namespace) -> inputs.Input:
    """The scene that the options describe, once it is known that its outputs can be written."""
    outputs.check_names(options)
    found = inputs.read(options)
    scene, view = _with_options(found.content.scene, options), found.content.view
    if options.features or (found.saved and found.saved.dataset.used != scene.dataset.used):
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
        model = scene.model.with_kernel(options.kernel or scene.model.kernel.name)
        if options.kernel_formula is not None:
            model = _with_formula(model, options.kernel_formula)
        model = model.tuned(**values)
        if isinstance(model.kernel, Formula):
            _check_formula(model.kernel, values.keys(), scene.dataset)
        if options.class_weight:
            if model.svm.task is not Task.CLASSIFICATION:
                raise ValueError(f"the {model.svm.name} model does not use --class-weight")
            model = replace(model, class_weight=_named(options.class_weight, scene.dataset))
    except ValueError as error:
        raise UsageError(error) from None
    return scene.with_model(model)


def _with_formula(model: Model, text: str) -> Model:
    try:
        return model.with_formula(text)
    except ValueError as error:
        raise ValueError(f"--kernel-formula: {error}") from None


def _check_formula(kernel: Formula, given: Iterable[str], dataset: Dataset) -> None:
    if unused := sorted(kernel.unused.intersection(given)):
        raise ValueError(f"the kernel's formula does not use {option_for(unused[0])}")
    if (needed := kernel.features_needed) > (count := len(dataset.features)):
        raise ValueError(f"the kernel's formula uses feature {needed}, but the points have {count}")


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
