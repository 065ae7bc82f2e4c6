"""A first reading of a file for the import dialog, which goes on as far as it can past a doubt."""

from dataclasses import dataclass, replace

from svmgui.dataset import MAX_CLASSES
from svmgui.formats.errors import Answer, FileError, Question
from svmgui.formats.reading.choices import Choices
from svmgui.formats.reading.classes import classes_in
from svmgui.formats.reading.data import Data
from svmgui.formats.reading.roles import assign_roles, find_label, without_weights
from svmgui.formats.reading.selection import Selection, select
from svmgui.formats.reading.table import Table


@dataclass(frozen=True)
class Draft:
    """Each field is filled in only if those before it could be."""

    choices: Choices
    sheet: str | None = None
    table: Table | None = None
    label: int | None = None
    classes: tuple[str, ...] = ()
    features: tuple[int, ...] = ()
    selection: Selection | None = None
    problem: str = ""
    answers: tuple[Answer, ...] = ()


def draft(data: Data, choices: Choices) -> Draft:
    """Of far too many classes, the first two are chosen."""
    found = Draft(choices)
    try:
        found = replace(found, sheet=data.sheet_name(choices.sheet))
        found = replace(found, table=(table := data.table(choices)))
        label = find_label(without_weights(table, choices)[0], choices)
        found = replace(found, label=label, classes=tuple(classes_in(table.columns[label])))
        if choices.classes is None and len(found.classes) > 2 * MAX_CLASSES:
            found = replace(found, choices=replace(choices, classes=found.classes[:2]))
        found = replace(found, features=assign_roles(table, choices).features)
        selection = select(table, found.choices, keep_others=True)
    except FileError as error:
        answers = error.answers if isinstance(error, Question) else ()
        return replace(found, problem=str(error), answers=answers)
    return replace(found, selection=selection)
