"""From a table to a dataset: which rows count, and whether their values can be used."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from svmgui.core.arrays import Floats, Mask
from svmgui.dataset import MAX_COORDINATE, MAX_WEIGHT, Dataset
from svmgui.formats.errors import Answer, FileError, Question
from svmgui.formats.reading import classes
from svmgui.formats.reading.choices import Choices
from svmgui.formats.reading.omissions import IgnoredColumn, Omissions
from svmgui.formats.reading.roles import Roles, assign_roles
from svmgui.formats.reading.table import Table
from svmgui.i18n import _

_LEAST_KERNEL_ROWS = 5  # a smaller table can be symmetric by chance


@dataclass(frozen=True)
class Layout:
    """Where the training file kept its values, so that a test file can be read alike."""

    width: int
    label: int
    label_name: str | None
    features: tuple[int, ...]
    weights: int | None
    classes: Mapping[str, str]
    """For each spelling that was kept, the class that it counts as."""


@dataclass(frozen=True)
class Selection:
    """The dataset in a table, where it came from, and what was left behind."""

    dataset: Dataset
    layout: Layout
    omissions: Omissions


def select(table: Table, choices: Choices) -> Selection:
    roles = assign_roles(table, choices)
    label = table.columns[roles.label]
    present = classes.classes_in(label)
    if table.lines and not present:
        message = _("Column {column} should hold the classes, but it is empty.")
        answer = Answer(_("Choose another column"), "label")
        raise Question(message.format(column=table.title(roles.label)), [answer])
    chosen = classes.chosen_classes(present, choices.classes) if choices.classes else None
    if chosen:
        classes.check_count(table, roles.label, set(chosen.values()))
    else:
        classes.check_classes(table, roles.label)
    chosen = chosen or {name: name for name in present}

    X, names, used, omissions = read_points(table, roles, chosen)
    if choices.features is None:
        _check_not_a_kernel(table, X, roles.features)
    titles = [table.feature_name(k, roles.label) for k in roles.features]
    try:
        dataset = Dataset.of(X, names, titles)
    except ValueError as error:  # such as 1,5 and 1.50, which are one number
        raise FileError(str(error)) from None
    if table.held_out is not None:
        dataset = dataset.with_test_rows(table.held_out[used])
    if roles.weights is not None:
        dataset = replace(dataset, weight=table.columns[roles.weights].numbers[used] + 0.0)
    if table.first_index is not None:
        dataset = replace(dataset, indices=tuple(k + table.first_index for k in roles.features))
    layout = Layout(
        len(table.columns), roles.label, label.name, roles.features, roles.weights, chosen
    )
    return Selection(dataset, layout, omissions)


def read_points(
    table: Table, roles: Roles, chosen: Mapping[str, str]
) -> tuple[Floats, list[str], Mask, Omissions]:
    """The complete rows of the `chosen` classes: their values, classes and places."""
    label = table.columns[roles.label]
    names, slips = classes.class_names(label), classes.slips(label)
    is_point = np.array([name in chosen for name in names], dtype=bool)
    for k in roles.features:
        _check_numbers(table, k, is_point, roles.features)
    X = np.column_stack([table.columns[k].numbers for k in roles.features])
    used = is_point & ~np.isnan(X).any(axis=1)
    if roles.weights is not None:
        used &= ~np.isnan(_checked_weights(table, roles.weights, is_point))
    if (huge := np.argwhere((np.abs(X) > MAX_COORDINATE) & used[:, None])).size:
        message = _("{place}: the number is larger than the limit of {limit:g}.")
        place = table.place(roles.features[huge[0, 1]], huge[0, 0])
        raise FileError(message.format(place=place, limit=MAX_COORDINATE))

    skipped, others = [], Counter[str]()
    for i in np.flatnonzero(~used).tolist():
        if (name := names[i]) is None or name in chosen or name in slips:
            skipped.append(table.lines[i])
        else:
            others[name] += 1
    ignored = tuple(
        IgnoredColumn(table.columns[k].name or str(k + 1), reason)
        for k, reason in roles.left_out.items()
    )
    omissions = Omissions(ignored, tuple(skipped), table.passed_lines, dict(others), table.notes)
    return X[used], [chosen[names[i] or ""] for i in np.flatnonzero(used).tolist()], used, omissions


def _check_numbers(table: Table, k: int, is_point: Mask, features: Sequence[int]) -> None:
    column = table.columns[k]
    if (strays := np.flatnonzero(column.words & is_point)).size:
        text = column.texts[strays[0]].strip()[:40]
        message = _("{place}: “{text}” is not a number.")
        message = message.format(place=table.place(k, strays[0]), text=text)
        many = len(strays) > max(2, len(is_point) // 10)  # then the column itself may be unwanted
        if many and (others := [j for j in features if j != k]):
            raise Question(message, [Answer(_("Leave it out"), "features", table.keys(others))])
        raise FileError(message)
    if (row := column.doubtful) is not None:
        message = _("{place}: the comma in “{text}” could mark decimals or thousands.")
        raise Question(
            message.format(place=table.place(k, row), text=column.texts[row].strip()),
            [
                Answer(_("It marks decimals"), "decimal", "comma"),
                Answer(_("It marks thousands"), "decimal", "point"),
            ],
        )


def _checked_weights(table: Table, k: int, is_point: Mask) -> Floats:
    _check_numbers(table, k, is_point, ())
    weights = table.columns[k].numbers
    if (wrong := np.flatnonzero(is_point & ((weights < 0) | (weights > MAX_WEIGHT)))).size:
        message = _("{place}: a weight must be from 0 to {limit:g}.")
        raise FileError(message.format(place=table.place(k, wrong[0]), limit=MAX_WEIGHT))
    return weights


def _check_not_a_kernel(table: Table, X: Floats, features: Sequence[int]) -> None:
    if _LEAST_KERNEL_ROWS <= len(X) == X.shape[1] and np.allclose(X, X.T, atol=0):
        raise Question(
            _("The table is square and symmetric, like a precomputed kernel, and not like points."),
            [Answer(_("Its rows are points"), "features", table.keys(features))],
        )
