"""From a table to a dataset: which rows count, and whether their values can be used."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from svmgui.core.arrays import Floats, Mask
from svmgui.dataset import MAX_COORDINATE, MAX_WEIGHT, Dataset, Feature
from svmgui.formats.errors import MAX_CELLS, MAX_COLUMNS, Answer, FileError, Question, check_shape
from svmgui.formats.reading import classes
from svmgui.formats.reading.choices import Choices
from svmgui.formats.reading.omissions import IgnoredColumn, Omissions
from svmgui.formats.reading.roles import (
    LABEL,
    MAX_CATEGORIES,
    NOT_CHOSEN,
    TEXT,
    Roles,
    assign_roles,
    has_categories,
)
from svmgui.formats.reading.table import Table
from svmgui.i18n import _
from svmgui.models.dual import Task

_LEAST_KERNEL_ROWS = 5  # a smaller table can be symmetric by chance


class Source(NamedTuple):
    """A feature, and the column of a table that gives it."""

    column: int
    feature: Feature

    def values(self, table: Table) -> Floats:
        column, wanted = table.columns[self.column], self.feature.value
        if wanted is None:
            return column.numbers
        names = classes.class_names(column)
        match = classes.class_named(wanted, classes.classes_in(column))
        return np.array([np.nan if name is None else name == match for name in names], dtype=float)


@dataclass(frozen=True)
class Layout:
    """Where the training file kept its values, so that a test file can be read alike."""

    width: int
    label: int | None
    label_name: str | None
    features: tuple[int, ...]
    """The columns that they came from. One of text gives several features."""
    weights: int | None
    positions: Mapping[str, int]
    """Of every column that could be a feature, by name."""
    classes: Mapping[str, str]
    """For each spelling that was kept, the class that it counts as."""


@dataclass(frozen=True)
class Selection:
    """The dataset in a table, where it came from, and what was left behind."""

    dataset: Dataset
    layout: Layout
    omissions: Omissions


def select(table: Table, choices: Choices, *, keep_others: bool = False) -> Selection:
    """With `keep_others`, the columns that could be features too are there, switched off."""
    roles = assign_roles(table, choices)
    label, chosen = roles.label, {}
    has_classes = choices.task is Task.CLASSIFICATION or bool(choices.classes)
    if label is not None and has_classes:
        chosen = _classes_to_read(table, label, choices)
    sources = [source for k in roles.features for source in _sources(table, k, label)]
    width, reading = len(sources), roles if has_classes else replace(roles, label=None)
    if label is not None and choices.task is Task.REGRESSION:
        sources.append(target_source(table, label))
    elif label is not None and not has_classes:
        reading = replace(reading, left_out={**roles.left_out, label: LABEL})
    X, names, used, omissions = read_points(table, reading, sources, chosen)
    if choices.features is None:
        _check_not_a_kernel(table, X[:, :width], roles.features)
    try:
        names = [name or Dataset.classes[0] for name in names]
        dataset = Dataset.of(X, names, [source.feature for source in sources])
    except ValueError as error:  # such as 1,5 and 1.50, which are one number
        raise FileError(str(error)) from None
    if width < len(sources):
        dataset = dataset.with_response(width)
    if table.split is not None:
        dataset = replace(dataset, split=table.split[used])
    if roles.weights is not None:
        dataset = replace(dataset, weight=table.columns[roles.weights].numbers[used] + 0.0)
    if keep_others:
        dataset = _with_others(dataset, table, roles, used)
    count, name = len(table.columns), None if label is None else table.columns[label].name
    positions = {table.feature_name(k, label): k for k in range(count) if k != label}
    layout = Layout(count, label, name, roles.features, roles.weights, positions, chosen)
    return Selection(dataset, layout, omissions)


def _classes_to_read(table: Table, label: int, choices: Choices) -> dict[str, str]:
    """For each spelling that is kept, the class that it counts as."""
    if choices.task is Task.REGRESSION:
        raise FileError(_("A regression has no classes to choose from."))
    present = classes.classes_in(table.columns[label])
    if table.lines and not present:
        message = _("Column {column} should hold the classes, but it is empty.")
        answer = Answer(_("Choose another column"), "label")
        raise Question(message.format(column=table.title(label)), [answer])
    if not choices.classes:
        classes.check_classes(table, label)
        return {name: name for name in present}
    chosen = classes.chosen_classes(present, choices.classes)
    classes.check_count(table, label, set(chosen.values()))
    return chosen


def target_source(table: Table, k: int) -> Source:
    """A regression's target is read as one more feature."""
    if table.lines and not table.columns[k].numeric:
        message = _("Column {column} should hold the targets, but it does not hold numbers.")
        answer = Answer(_("Choose another column"), "label")
        raise Question(message.format(column=table.title(k)), [answer])
    return Source(k, Feature(table.columns[k].name or "t"))


def read_points(
    table: Table, roles: Roles, sources: Sequence[Source], chosen: Mapping[str, str]
) -> tuple[Floats, list[str], Mask, Omissions]:
    """The complete rows of the `chosen` classes: their values, classes and places.

    Without a label, every row counts, and its class is "".
    """
    names: Sequence[str | None] = [""] * len(table.lines)
    slips: Collection[str] = ()
    if roles.label is None:
        chosen = {"": ""}
    else:
        label = table.columns[roles.label]
        names, slips = classes.class_names(label), classes.slips(label)
    is_point = np.array([name in chosen for name in names], dtype=bool)
    check_shape(len(names), len(sources))
    for k, feature in sources:
        if feature.value is None:
            _check_numbers(table, k, is_point, roles.features)
    X = np.column_stack([source.values(table) for source in sources])
    used = is_point & ~np.isnan(X).any(axis=1)
    if roles.weights is not None:
        used &= ~np.isnan(_checked_weights(table, roles.weights, is_point))
    if (huge := np.argwhere((np.abs(X) > MAX_COORDINATE) & used[:, None])).size:
        message = _("{place}: the number is larger than the limit of {limit:g}.")
        place = table.place(sources[huge[0, 1]].column, huge[0, 0])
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


def _sources(table: Table, k: int, label: int | None) -> list[Source]:
    """One feature for a column of numbers, and one indicator for each value of a text."""
    column, name = table.columns[k], table.feature_name(k, label)
    if column.numeric or not column.filled:
        index = None if table.first_index is None else k + table.first_index
        return [Source(k, Feature(name, index=index))]
    if not has_categories(column):
        message = _(
            "Column {column} is text with over {limit} values, too many for a feature each."
        )
        raise FileError(message.format(column=table.title(k), limit=MAX_CATEGORIES))
    values = classes.classes_in(column)
    return [Source(k, Feature(f"{name}={value}", column=name, value=value)) for value in values]


def _with_others(dataset: Dataset, table: Table, roles: Roles, used: Mask) -> Dataset:
    """With the unused columns that could be features, switched off, as far as the limits allow."""
    sources: list[Source] = []
    for k, reason in roles.left_out.items():
        column = table.columns[k]
        sound = column.numeric and not column.words.any() and column.doubtful is None
        sound = sound and np.abs(column.known).max() <= MAX_COORDINATE
        if (
            reason in (NOT_CHOSEN, TEXT)
            and k not in table.left_out
            and (sound or has_categories(column))
        ):
            sources += _sources(table, k, roles.label)
    most_columns = min(MAX_COLUMNS, MAX_CELLS // max(len(dataset), 1))
    sources = sources[: max(most_columns - len(dataset.columns), 0)]
    values = np.column_stack([dataset.values, *(source.values(table)[used] for source in sources)])
    others = (replace(source.feature, on=False) for source in sources)
    return replace(dataset, values=values, columns=(*dataset.columns, *others))


def _check_numbers(table: Table, k: int, is_point: Mask, features: Sequence[int]) -> None:
    column = table.columns[k]
    if (strays := np.flatnonzero(column.words & is_point)).size:
        text = column.texts[strays[0]].strip()[:40]
        message = _("{place}: “{text}” is not a number.")
        message = message.format(place=table.place(k, strays[0]), text=text)
        many = len(strays) > max(2, len(is_point) // 10)  # then the column itself may be unwanted
        if many and k in features and (others := [j for j in features if j != k]):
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
    rows, columns = X.shape
    if rows == columns and rows >= _LEAST_KERNEL_ROWS and np.allclose(X, X.T, atol=0):
        raise Question(
            _("The table is square and symmetric, like a precomputed kernel, and not like points."),
            [Answer(_("Its rows are points"), "features", table.keys(features))],
        )
