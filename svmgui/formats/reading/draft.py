"""A first reading of a file for the import dialog, which goes on as far as it can past a doubt."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from svmgui.dataset import MAX_CLASSES
from svmgui.formats.errors import Answer, FileError, Question
from svmgui.formats.reading.choices import Choices
from svmgui.formats.reading.classes import classes_in
from svmgui.formats.reading.data import Data
from svmgui.formats.reading.roles import (
    assign_roles,
    find_label,
    reasons_to_leave_out,
    without_weights,
)
from svmgui.formats.reading.selection import Selection, select
from svmgui.formats.reading.table import Table
from svmgui.i18n import _
from svmgui.models.c_svc import CSVC
from svmgui.models.dual import Task
from svmgui.models.one_class import OneClass
from svmgui.models.svr import SVR
from svmgui.scene import Scene
from svmgui.teaching.advice import proposed


@dataclass(frozen=True)
class Draft:
    """Each field is filled in only if those before it could be."""

    choices: Choices
    sheet: str | None = None
    table: Table | None = None
    label: int | None = None
    classes: tuple[str, ...] = ()
    reasons: Mapping[int, str] = field(default_factory=dict)
    """Why some columns are no features unless they are chosen."""
    features: tuple[int, ...] = ()
    selection: Selection | None = None
    scene: Scene | None = None
    problem: str = ""
    answers: tuple[Answer, ...] = ()


def draft(data: Data, choices: Choices, standardise: bool | None = None) -> Draft:
    """Of far too many classes, the first two are chosen. `standardise` is as for `proposed`."""
    found = Draft(choices)
    try:
        found = replace(found, sheet=data.sheet_name(choices.sheet))
        found = replace(found, table=(table := data.table(choices)))
        unweighted, _weights = without_weights(table, choices)
        unlabelled = choices.task is Task.OUTLIER_DETECTION and choices.label is None
        label = None if unlabelled else find_label(unweighted, choices)
        found = replace(found, label=label)
        if label is not None and choices.task is Task.CLASSIFICATION:
            found = replace(found, classes=tuple(classes_in(table.columns[label])))
        if choices.classes is None and len(found.classes) > 2 * MAX_CLASSES:
            found = replace(found, choices=replace(choices, classes=found.classes[:2]))
        reasons, suspect = reasons_to_leave_out(unweighted, label)
        unused = {label, suspect, *reasons}  # a possible identifier waits for the user's word
        usable = tuple(k for k in range(len(table.columns)) if k not in unused)
        found = replace(found, reasons=reasons, features=usable)
        roles = assign_roles(table, choices)
        found = replace(found, label=roles.label, features=roles.features)
        selection = select(table, found.choices, keep_others=True)
    except FileError as error:
        answers = error.answers if isinstance(error, Question) else ()
        if choices.task is Task.CLASSIFICATION and _doubts_label(answers):
            answers += _without_classes()
        return replace(found, problem=str(error), answers=answers)
    scene = proposed(selection.dataset, standardise=standardise, svm=choices.model or CSVC.name)
    if choices.task is Task.OUTLIER_DETECTION:  # a line only parts the points from the origin
        scene = scene.with_model(scene.model.with_kernel("rbf"))
    return replace(found, selection=selection, scene=scene)


def _doubts_label(answers: tuple[Answer, ...]) -> bool:
    """Whether no column looks like classes, so that only the user could name one."""
    return any(answer.option == "label" and answer.value is None for answer in answers)


def _without_classes() -> tuple[Answer, ...]:
    return (
        Answer(_("Predict a number (regression)"), "model", SVR.name),
        Answer(_("There are no labels (one-class)"), "model", OneClass.name),
    )
