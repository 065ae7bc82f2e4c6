"""The files that a command reads, and the one line that it prints if they leave a doubt."""

import contextlib
import csv
import io
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from pathlib import Path

from svmgui.cli.arguments import UsageError
from svmgui.dataset import Split
from svmgui.formats.errors import Answer, FileError, Question
from svmgui.formats.reading import Choices, Data, read_file
from svmgui.formats.reading.matching import with_held_out
from svmgui.formats.reading.narrowing import as_table, narrowed
from svmgui.formats.reading.omissions import Omissions
from svmgui.formats.reading.selection import Layout, select
from svmgui.formats.scene_file import SceneFile
from svmgui.i18n import _
from svmgui.models.dual import Task
from svmgui.models.model import SVMS
from svmgui.scene import Scene

_PLACEHOLDERS = {"label": "COLUMN", "labels": "FILE", "classes": "A,B,…"}


@dataclass(frozen=True)
class Input:
    content: SceneFile
    omissions: Omissions
    saved: Scene | None = None
    """If the file is a scene, all that it holds."""
    layout: Layout | None = None
    columns: str = ""
    """Where in the file the label and the features came from."""
    warnings: tuple[str, ...] = ()
    """What was left out of the other files."""


def read(options: Namespace) -> Input:
    choices = choices_of(options)
    with about(options.file):
        found = _training_file(read_quietly(options.file, choices), choices)
    scene, warnings = found.content.scene, []
    choices = replace(choices, model=scene.model.svm.name)
    for split, path, labels in (
        (Split.VALIDATION, options.validation, None),
        (Split.TEST, options.test, options.test_labels),
    ):
        if path:
            with about(path):
                content = read_quietly(path, replace(choices, labels=labels))
                rest = scene.dataset.removed(scene.dataset.rows_for(split))
                dataset, omissions = with_held_out(rest, content, choices, found.layout, split)
                scene = scene.with_dataset(dataset)
            warnings += [f"{path}: {words}" for words in (*omissions.notes, *omissions.of_rows())]
    return replace(found, content=replace(found.content, scene=scene), warnings=tuple(warnings))


def choices_of(options: Namespace) -> Choices:
    return Choices(**{field.name: getattr(options, field.name, None) for field in fields(Choices)})


def warn(found: Input) -> None:
    for warning in found.warnings:
        print("svmgui:", warning, file=sys.stderr)


@contextlib.contextmanager
def about(path: Path) -> Iterator[None]:
    """Turn trouble with a file into a message that names it, and the options that settle it."""
    try:
        yield
    except Question as question:
        ways = " or ".join(_as_option(answer) + _meaning(answer) for answer in question.answers)
        advice = _("Settle it with {option}.").format(option=ways)
        raise UsageError(f"{path}: {question} {advice}") from None
    except (FileError, ValueError) as error:
        raise UsageError(f"{path}: {error}") from None


def _training_file(content: SceneFile | Data, choices: Choices) -> Input:
    if isinstance(content, SceneFile):
        scene, omissions = _narrowed_scene(content.scene, choices)
        return Input(replace(content, scene=scene), omissions, saved=content.scene)
    table = content.table(choices)
    found = select(table, choices)
    features, label = ", ".join(table.keys(found.layout.features)), found.layout.label
    if label is None or choices.task is Task.OUTLIER_DETECTION:
        columns = _("features {features}").format(features=features)
    else:
        columns = _("label {label}; features {features}")
        columns = columns.format(label=table.title(label), features=features)
    if found.layout.weights is not None:
        columns += _("; weights {column}").format(column=table.title(found.layout.weights))
    omissions = found.omissions
    if content.guessed_encoding and not choices.encoding:
        note = _("The text was read as {encoding}. If names look wrong, give --encoding.")
        omissions = replace(omissions, notes=(note.format(encoding=content.encoding),))
    named = table.label is None or table.header_line is not None
    scene = Scene(found.dataset).with_svm(choices.model or Scene().model.svm.name)
    return Input(SceneFile(scene), omissions, None, found.layout, columns if named else "")


def _narrowed_scene(scene: Scene, choices: Choices) -> tuple[Scene, Omissions]:
    """With the kind of model and the columns that are chosen. A regression's target is one."""
    name = choices.model or scene.model.svm.name
    target = choices.label if SVMS[name].task is Task.REGRESSION else None
    usable = Choices(target, choices.features, choices.classes, model=choices.model)
    if replace(choices, encoding=None) != usable:
        raise FileError(_("A scene takes no option about its columns but --features."))
    if target is not None:
        table = as_table(scene.dataset)
        scene = scene.with_response(replace(table, columns=table.columns[:-1]).find(target))
    return narrowed(scene.with_svm(name), choices)


def read_quietly(path: Path, choices: Choices) -> SceneFile | Data:
    """Rust prints a panic of calamine's before Python can turn it into a message."""
    sys.stderr.flush()
    with open(os.devnull, "wb") as nowhere, contextlib.ExitStack() as undo:  # noqa: PTH123
        with contextlib.suppress(OSError):  # a program without a console has no such stream
            undo.callback(os.close, saved := os.dup(2))
            undo.callback(os.dup2, saved, 2)
            os.dup2(nowhere.fileno(), 2)
        return read_file(path, choices)


def _as_option(answer: Answer) -> str:
    if answer.value is True:
        return f"--{answer.option}"
    if not answer.value:
        return f"--{answer.option} {_PLACEHOLDERS[answer.option]}"
    if isinstance(value := answer.value, tuple):
        csv.writer(line := io.StringIO(), lineterminator="").writerow(value)
        value = line.getvalue()
    equals = "=" if re.match(r"-[^\d.]", value) else " "  # or it would be taken for an option
    return f"--{answer.option}{equals}{_for_a_shell(value)}"


def _for_a_shell(value: str) -> str:
    """Double quotes work in Windows's shells too, unless the text has something to expand."""
    if re.fullmatch(r"[-\w+=,.]+", value):
        return value
    if re.search(r'["$`\\!]', value):
        return "'" + value.replace("'", "'\\''") + "'"
    return f'"{value}"'


def _meaning(answer: Answer) -> str:
    obvious = answer.option in ("label", "sheet")
    return "" if obvious else f" ({answer.meaning[:1].lower()}{answer.meaning[1:]})"
