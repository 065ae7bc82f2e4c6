"""The files that a command writes. None of them may destroy what an input held."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import numpy as np

from svmgui.cli.arguments import UsageError, require_qt
from svmgui.cli.inputs import about
from svmgui.formats import scene_file
from svmgui.formats.scene_file import SceneFile
from svmgui.formats.writing import (
    EXPORTS,
    FIGURES,
    MAX_DPI,
    MIN_DPI,
    SUFFIXES,
    companions,
    is_among,
    suffix_of,
    write_file,
)
from svmgui.models.fits import Fit
from svmgui.scene import Scene


def check_names(options: Namespace) -> None:
    """Refuse before any long work is done."""
    if not MIN_DPI <= options.dpi <= MAX_DPI:
        raise UsageError(f"--dpi must be from {MIN_DPI} to {MAX_DPI}")
    for path in options.outputs:
        if (suffix := suffix_of(path)) is None:
            raise UsageError(f"{path}: the name must end in one of {' '.join(SUFFIXES)}")
        if suffix in FIGURES:
            require_qt(needs_screen=False)


def check_contents(options: Namespace, scene: Scene, saved: Scene | None) -> None:
    """`saved` is the scene that was read, whose file may be rewritten with a new model."""
    further = (options.labels, options.test, options.test_labels, options.validation)
    others = [path for path in further if path]
    for output in options.outputs:
        if export := EXPORTS.get(suffix_of(output) or ""):
            with about(output):
                export.check(scene.dataset, scene.model)
        updates = suffix_of(output) == scene_file.SUFFIX and _keeps_all(scene, saved)
        for path in (output, *companions(output, scene)):
            check_is_no_input(path, others if updates else [options.file, *others])


def check_is_no_input(path: Path, inputs: list[Path]) -> None:
    if is_among(path, inputs):
        raise UsageError(f"{path}: writing this would destroy the input; choose another name")


def write(options: Namespace, fit: Fit, content: SceneFile) -> None:
    for path in options.outputs:
        with about(path):
            _write(path, fit, content, options.dpi)


def _keeps_all(scene: Scene, saved: Scene | None) -> bool:
    if saved is None:
        return False
    kept = scene.dataset.removed(np.arange(len(saved), len(scene)))
    kept = replace(kept, response=saved.dataset.response)  # which is a matter of the model
    return kept.same_as(saved.dataset) and scene.exercise == saved.exercise


def _write(path: Path, fit: Fit, content: SceneFile, dpi: int) -> None:
    suffix = suffix_of(path)
    if suffix == scene_file.SUFFIX:
        write_file(path, scene_file.write_scene(content))
    elif suffix in FIGURES:
        from svmgui.gui.canvas.export import figure_without_window

        write_file(path, figure_without_window(fit, content, suffix, dpi))
    elif suffix and (fit.status == "optimal" or not EXPORTS[suffix].needs_solution):
        write_file(path, EXPORTS[suffix].write(fit))
        for companion, text in companions(path, content.scene).items():
            write_file(companion, text)
    else:
        print(f"svmgui: {path}: not written, as there is no solution", file=sys.stderr)
