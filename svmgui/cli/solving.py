"""`svmgui solve`: read, train, write, report."""

import math
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from svmgui.classifier import Classifier, train
from svmgui.cli.arguments import UsageError, require_qt
from svmgui.formats import report, scene_file
from svmgui.formats.columns import Choices, Selection, column_title, select
from svmgui.formats.errors import FileError
from svmgui.formats.matching import narrowed, with_test_file
from svmgui.formats.reading import read_file
from svmgui.formats.scene_file import SceneFile
from svmgui.formats.writing import (
    EXPORTS,
    FIGURES,
    MAX_DPI,
    MIN_DPI,
    SUFFIXES,
    suffix_of,
    write_file,
)
from svmgui.i18n import _
from svmgui.scene import Model
from svmgui.teaching.explanations import of_skipped_rows


def run(options: Namespace) -> int:
    _check_outputs(options)
    choices = Choices(
        options.label,
        options.features,
        options.classes,
        options.sheet,
        options.header,
        options.decimal and ("." if options.decimal == "point" else ","),
    )
    with _about(options.file):
        content, columns, found = _read(options.file, choices)
    layout, skipped = (found.layout, found.skipped_lines) if found else (None, ())
    scene = content.scene.with_model(_model(content.scene.model, options))
    if options.test:
        with _about(options.test):
            scene, test_skipped = with_test_file(
                scene.removed(scene.is_test), read_file(options.test), choices, layout
            )
        if test_skipped:
            print(f"svmgui: {options.test}: {of_skipped_rows(test_skipped)}", file=sys.stderr)
    if options.standardize:
        scene = scene.standardised()
    if len(scene.features) != 2 and any(suffix_of(path) in FIGURES for path in options.outputs):
        message = _("A figure shows 2 features, not {count}. Choose them with --features.")
        raise UsageError(message.format(count=len(scene.features)))

    classifier = train(scene)
    view = None if options.standardize or options.features else content.view
    for path in options.outputs:
        with _about(path):
            _write(path, classifier, replace(content, scene=scene, view=view), options.dpi)
    if options.json:
        print(report.as_json(classifier, skipped), flush=True)
    else:
        print(report.as_text(classifier, columns, skipped), flush=True)
    return 0 if classifier.status == "optimal" else 1


@contextmanager
def _about(path: Path) -> Iterator[None]:
    """Turn trouble with a file into a message that names it, and the option that would help."""
    try:
        yield
    except (FileError, ValueError) as error:
        option = getattr(error, "option", "")
        hint = " " + _("Settle it with {option}.").format(option=option) if option else ""
        raise UsageError(f"{path}: {error}{hint}") from None


def _read(path: Path, choices: Choices) -> tuple[SceneFile, str, Selection | None]:
    """The scene, a description of the columns used, and what was found in the table."""
    content = read_file(path)
    if isinstance(content, SceneFile):
        if choices != Choices(features=choices.features, classes=choices.classes):
            raise FileError(_("A scene takes no --label, --sheet, --header or --decimal."))
        return replace(content, scene=narrowed(content.scene, choices)), "", None
    table = content.table(choices)
    found = select(table, choices)
    columns = _("label {label}; features {features}").format(
        label=column_title(table, found.layout.label),
        features=", ".join(str(k + 1) for k in found.layout.features),
    )
    return SceneFile(found.scene), columns if table.label is None else "", found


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


def _check_outputs(options: Namespace) -> None:
    """Refuse before any long work is done."""
    if not MIN_DPI <= options.dpi <= MAX_DPI:
        raise UsageError(f"--dpi must be from {MIN_DPI} to {MAX_DPI}")
    inputs = [path for path in (options.file, options.test) if path and path.exists()]
    for path in options.outputs:
        suffix = suffix_of(path)
        if suffix is None:
            raise UsageError(f"{path}: the name must end in one of {' '.join(SUFFIXES)}")
        if suffix != scene_file.SUFFIX and path.exists() and any(map(path.samefile, inputs)):
            raise UsageError(f"{path}: writing this would destroy the input; choose another name")
        if suffix in FIGURES:
            require_qt(needs_screen=False)


def _write(path: Path, classifier: Classifier, content: SceneFile, dpi: int) -> None:
    suffix = suffix_of(path)
    if suffix == scene_file.SUFFIX:
        write_file(path, scene_file.write_scene(content))
    elif suffix in FIGURES:
        from svmgui.gui.canvas.export import figure_without_window

        write_file(path, figure_without_window(classifier, content.view, suffix, dpi))
    elif suffix and (classifier.status == "optimal" or not EXPORTS[suffix].needs_solution):
        write_file(path, EXPORTS[suffix].write(classifier))
    else:
        print(f"svmgui: {path}: not written, as there is no solution", file=sys.stderr)
