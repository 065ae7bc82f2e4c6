"""Rows from a further file, read to match a dataset: for testing, validation or prediction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from svmgui.core.arrays import Floats, Mask
from svmgui.dataset import MAX_COORDINATE, Dataset, Split
from svmgui.formats.errors import Answer, FileError, Question
from svmgui.formats.reading import Data, headings, libsvm
from svmgui.formats.reading.choices import Choices
from svmgui.formats.reading.classes import class_named, classes_in
from svmgui.formats.reading.narrowing import as_table
from svmgui.formats.reading.omissions import Omissions
from svmgui.formats.reading.roles import NOT_CHOSEN, Roles, find_label, reasons_to_leave_out
from svmgui.formats.reading.selection import Layout, Source, read_points, target_source
from svmgui.formats.reading.table import Column, Table
from svmgui.formats.scene_file import SceneFile
from svmgui.i18n import _
from svmgui.models.dual import Task
from svmgui.numerals import listed
from svmgui.teaching.formulas import is_unnamed


@dataclass(frozen=True)
class NewRows:
    """Rows to be classified."""

    table: Table
    complete: Mask
    """Which rows of the table have every feature."""
    X: Floats
    """The values of those rows."""
    omissions: Omissions


def with_held_out(
    dataset: Dataset,
    content: SceneFile | Data,
    choices: Choices,
    layout: Layout | None,
    split: Split = Split.TEST,
) -> tuple[Dataset, Omissions]:
    """With the file's points added for testing or validation. `layout` is the training file's.

    Rows of other classes are left out if classes were chosen, and refused otherwise.
    """
    labelled = choices.task is not Task.OUTLIER_DETECTION
    table, roles, sources = _matched(dataset, content, choices, layout, labelled=labelled)
    chosen = {}
    if roles.label is not None and dataset.response is not None:
        sources.append(target_source(table, roles.label))
    elif roles.label is not None and labelled:
        chosen = _known_classes(dataset, table.columns[roles.label], choices, layout)
    reading = roles if chosen else replace(roles, label=None)
    X, names, used, omissions = read_points(table, reading, sources, chosen)
    labels = np.array([dataset.classes.index(name) if name else 0 for name in names], dtype=np.intp)
    unused = unused_values(dataset, table, layout)[used]
    if table.split is not None and isinstance(content, Data):  # as Xval beside X
        splits = table.split[used]
        rows = splits == split if split in splits else splits != Split.TRAINING
        X, labels, unused = X[rows], labels[rows], unused[rows]
    if not len(X):
        raise FileError(_("The file holds no complete row of data."))
    return dataset.added(X, labels, split, unused=unused), omissions


def unused_values(dataset: Dataset, table: Table, layout: Layout | None) -> Floats:
    """For each row, the columns that are switched off. What the table does not give is a gap.

    The model does not need these now, but a value made up here would count once it did.
    """
    names = [(column.name or "").casefold() for column in table.columns]
    by_position = layout and not any(names) and layout.width == len(names)
    positions = layout.positions if layout and by_position and table.first_index is None else {}
    places = {name: k for k, name in enumerate(names) if name and names.count(name) == 1}
    values = np.full((len(table.lines), len(dataset.unused)), np.nan)
    for k, feature in enumerate(dataset.columns[each] for each in dataset.unused):
        origin = feature.column or feature.name
        if (place := places.get(feature.name.casefold())) is not None:
            values[:, k] = table.columns[place].numbers
        elif (place := places.get(origin.casefold(), positions.get(origin))) is not None:
            values[:, k] = Source(place, feature).values(table)
    return np.where(np.abs(values) <= MAX_COORDINATE, values, np.nan)


def _known_classes(
    dataset: Dataset, label: Column, choices: Choices, layout: Layout | None
) -> dict[str, str]:
    """For each spelling in the `label` column that is kept, the dataset's class."""
    present = classes_in(label)
    spellings = _spellings(dataset, layout)
    matches = {name: class_named(name, spellings) for name in present}
    chosen = {name: spellings[match] for name, match in matches.items() if match is not None}
    if not chosen:
        raise FileError(_("The file has no points of these classes."))
    if choices.classes is None and (unknown := [name for name in present if name not in chosen]):
        message = _("The file has the class “{name}”, which the training points lack.")
        kept = tuple(name for name in spellings if layout is None or name in layout.classes)
        answer = Answer(_("Leave those rows out"), "classes", kept)
        raise Question(message.format(name=unknown[0]), [answer])
    return chosen


def new_rows(
    dataset: Dataset, content: SceneFile | Data, choices: Choices, layout: Layout | None = None
) -> NewRows:
    """The file needs no label, and any that it has is passed over."""
    table, roles, sources = _matched(dataset, content, choices, layout, labelled=False)
    X, _names, used, omissions = read_points(table, replace(roles, label=None), sources, {})
    if not len(X):
        raise FileError(_("The file holds no complete row of data."))
    return NewRows(table, used, X, omissions)


def _matched(
    dataset: Dataset,
    content: SceneFile | Data,
    choices: Choices,
    layout: Layout | None,
    *,
    labelled: bool,
) -> tuple[Table, Roles, list[Source]]:
    """The table, and the column in it for each of the dataset's features."""
    features = [dataset.columns[k] for k in dataset.used]
    if isinstance(content, SceneFile):
        table, choices, layout = as_table(content.scene.dataset), Choices(), None
        if dataset.response is not None:
            table = _with_target(table, content.scene.dataset, dataset)
    else:
        table = content.table(choices)
    if {feature.name for feature in features} <= {column.name for column in table.columns}:
        features = [replace(feature, column=None, value=None) for feature in features]
    origins = [feature.column or feature.name for feature in features]
    wanted = list(dict.fromkeys(origins)) if any(f.column for f in features) else origins
    if table.first_index is not None:
        table, roles = libsvm.aligned(table, dataset.libsvm_indices)
        return table, roles, list(map(Source, roles.features, features))

    label, columns = _find_columns(table, wanted, dataset, choices, layout, labelled)
    if label in columns:
        raise FileError(_("The file has no column for the target."))
    places = columns if wanted is origins else [columns[wanted.index(name)] for name in origins]
    return table, Roles(label, tuple(columns), {}), list(map(Source, places, features))


def _with_target(table: Table, saved: Dataset, dataset: Dataset) -> Table:
    """A scene's table, with the column for the dataset's response as its label."""
    name = dataset.columns[dataset.placed[-1]].name
    named = [k for k, column in enumerate(saved.columns) if column.name == name]
    columns = table.columns[:-1]
    return replace(table, columns=columns, label=named[0] if named else saved.response)


def _spellings(dataset: Dataset, layout: Layout | None) -> dict[str, str]:
    """The names that a point's class may have, each with the dataset's name for it."""
    known = [dataset.classes[label] for label in np.unique(dataset.target[dataset.is_labelled])]
    joined = {k: v for k, v in layout.classes.items() if v in known} if layout else {}
    return joined | {name: name for name in (known if len(known) > 1 else dataset.classes)}


def _find_columns(
    table: Table,
    wanted: Sequence[str],
    dataset: Dataset,
    choices: Choices,
    layout: Layout | None,
    labelled: bool,
) -> tuple[int | None, Sequence[int]]:
    """The label and the `wanted` columns: by name if both files have names, else by position."""
    headers = [(column.name or "").casefold() for column in table.columns]
    if dataset.response is not None and table.label is None:
        target = dataset.columns[dataset.response].name.casefold()
        table = replace(table, label=headers.index(target) if headers.count(target) == 1 else None)
        if labelled and table.label is None and any(headers) and not is_unnamed(target):
            raise FileError(_("The file has no column for the target."))
    by_name = all(name.casefold() in headers for name in wanted) and len(set(wanted)) == len(wanted)
    if by_name:
        columns = table.find_all(wanted, None)
        return _find_label(table, choices, layout, columns) if labelled else None, columns

    unnamed = not any(headers) or all(map(is_unnamed, wanted)) or len(set(wanted)) < len(wanted)
    if layout and unnamed and layout.width == len(headers) and table.label in (None, layout.label):
        if len(set(wanted)) == len(wanted) and layout.positions.keys() >= set(wanted):
            return layout.label, [layout.positions[name] for name in wanted]
        if len(wanted) == len(layout.features):
            return layout.label, layout.features

    label = _find_label(table, choices, layout, ()) if labelled else _spare_label(table, dataset)
    others = [k for k in range(len(headers)) if k != label and table.columns[k].filled]
    reasons, suspect = reasons_to_leave_out(table, label)
    found = [k for k in others if k not in reasons]
    # x4, x3 from a file of two columns could mean either order.
    numbers = [int(name[1:]) for name in wanted if is_unnamed(name)]
    for columns in (others, found, [k for k in found if k != suspect]):
        if unnamed and len(columns) == len(wanted):
            if sorted(numbers) == list(range(1, len(wanted) + 1)):
                return label, [columns[number - 1] for number in numbers]
            if numbers == sorted(numbers) and (layout is None or _is_sorted(layout.features)):
                return label, columns
    names = {table.feature_name(k, label): k for k in others if k in found and k != suspect}
    if (layout is None or not labelled) and names.keys() >= set(wanted):
        return label, [names[name] for name in wanted]
    message = _("The file has the features {found}, but the training points have {wanted}.")
    found_names = [table.feature_name(k, label) for k in found]
    raise FileError(message.format(found=listed(found_names), wanted=listed(wanted)))


def _is_sorted(columns: Sequence[int]) -> bool:
    return list(columns) == sorted(columns)


def _find_label(table: Table, choices: Choices, layout: Layout | None, taken: Sequence[int]) -> int:
    """Named as in the training file, or else found as there, but never one of the `taken`."""
    headers = [(column.name or "").casefold() for column in table.columns]
    if table.label is not None:
        return table.label
    if layout and layout.label_name and headers.count(layout.label_name.casefold()) == 1:
        return headers.index(layout.label_name.casefold())
    if isinstance(choices.weights, str) and choices.weights.casefold() in headers:
        taken = [*taken, headers.index(choices.weights.casefold())]
    try:
        others = {**table.left_out, **dict.fromkeys(taken, NOT_CHOSEN)}
        return find_label(replace(table, left_out=others), choices)
    except Question:  # whose answers would apply to the training file
        raise FileError(_("The file has no column that is plainly its label.")) from None


def _spare_label(table: Table, dataset: Dataset) -> int | None:
    """Among rows to be classified, a column that is spare and holds only the dataset's classes."""
    if table.label is not None or len(table.columns) <= len(dataset.features):
        return table.label
    if dataset.response is not None:  # a target has no telling values, but it comes last
        reasons, suspect = reasons_to_leave_out(table, None)
        if len(table.columns) == len(dataset.features) + 1 and (0 in reasons or suspect == 0):
            raise FileError(
                _("The first column may be a row number, or the last a target. Add a header.")
            )
        return len(table.columns) - 1
    for k in dict.fromkeys([len(table.columns) - 1, *range(len(table.columns))]):
        column = table.columns[k]
        if headings.names_label(column.name):
            return k
        if len(column.distinct) <= len(dataset.classes) and column.filled:
            if all(class_named(name, dataset.classes) for name in classes_in(column)):
                return k
    return None
