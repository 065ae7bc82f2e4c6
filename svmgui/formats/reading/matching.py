"""Apply a choice of columns and classes to what exists already: a saved scene, or a test file."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmgui.dataset import Dataset, Split
from svmgui.formats.errors import Answer, FileError, Question
from svmgui.formats.reading import Data, libsvm
from svmgui.formats.reading.choices import Choices
from svmgui.formats.reading.classes import chosen_classes, class_named, classes_in
from svmgui.formats.reading.omissions import IgnoredColumn, Omissions
from svmgui.formats.reading.roles import (
    NOT_CHOSEN,
    Roles,
    find_label,
    reasons_to_leave_out,
    without_weights,
)
from svmgui.formats.reading.selection import Layout, read_points
from svmgui.formats.reading.table import Column, Table
from svmgui.formats.scene_file import SceneFile
from svmgui.i18n import _
from svmgui.numerals import listed
from svmgui.scene import Scene
from svmgui.teaching.formulas import is_unnamed


def narrowed(scene: Scene, choices: Choices) -> tuple[Scene, Omissions]:
    """A saved scene with only the features and classes chosen."""
    omissions = Omissions()
    if choices.features is not None:
        table = as_table(scene.dataset)
        kept = replace(table, columns=table.columns[: table.label]).find_all(choices.features, None)
        others = (name for k, name in enumerate(scene.dataset.features) if k not in kept)
        omissions = Omissions(tuple(IgnoredColumn(name, NOT_CHOSEN) for name in others))
        scene = scene.with_features(kept)
    if choices.classes is not None:
        dataset, classes = scene.dataset, scene.dataset.classes
        chosen = chosen_classes(classes, choices.classes)
        sizes = zip(classes, np.bincount(dataset.target).tolist(), strict=False)
        omissions = replace(omissions, classes={c: n for c, n in sizes if n and c not in chosen})
        labels = np.array([classes.index(chosen[c]) if c in chosen else -1 for c in classes])
        target = labels[dataset.target]
        scene = scene.with_dataset(replace(dataset, target=target).removed(target < 0))
    return scene, omissions


def with_test_file(
    dataset: Dataset, content: SceneFile | Data, choices: Choices, layout: Layout | None
) -> tuple[Dataset, Omissions]:
    """The dataset with the file's points added as test points. `layout` is the training file's.

    Rows of other classes are left out if classes were chosen, and refused otherwise.
    """
    if isinstance(content, SceneFile):
        table, choices = (
            replace(as_table(content.scene.dataset), held_out=None),
            Choices(classes=choices.classes),
        )
    else:
        table = content.table(choices)
    if table.first_index is not None:
        table, roles = libsvm.aligned(table, dataset.libsvm_indices)
    else:
        roles = _same_roles(table, dataset, choices, layout)

    present = classes_in(table.columns[roles.label])
    spellings = _spellings(dataset, layout)
    matches = {name: class_named(name, spellings) for name in present}
    chosen = {name: spellings[match] for name, match in matches.items() if match is not None}
    if not chosen:
        raise FileError(_("The test file has no points of these classes."))
    if choices.classes is None and (unknown := [name for name in present if name not in chosen]):
        message = _("The test file has the class “{name}”, which the training points lack.")
        kept = tuple(name for name in spellings if layout is None or name in layout.classes)
        answer = Answer(_("Leave those rows out"), "classes", kept)
        raise Question(message.format(name=unknown[0]), [answer])

    X, names, used, omissions = read_points(table, roles, chosen)
    rows = slice(None) if table.held_out is None else table.held_out[used]
    labels = np.array(list(map(dataset.classes.index, names)), dtype=np.intp)
    if not len(labels[rows]):
        raise FileError(_("The file holds no complete row of data."))
    return dataset.added(X[rows], labels[rows], Split.TEST), omissions


def as_table(dataset: Dataset) -> Table:
    names = [dataset.classes[label] for label in dataset.target]
    columns = [Column(name, x) for name, x in zip(dataset.features, dataset.X.T, strict=True)]
    label = Column("class", np.full(len(dataset), np.nan), names)
    weights = [Column("weight", dataset.weight)] if dataset.is_weighted else []
    return Table(
        (*columns, label, *weights),
        dataset.ids.tolist(),
        label=len(columns),
        weights=len(columns) + 1 if weights else None,
        held_out=dataset.is_test,
    )


def _spellings(dataset: Dataset, layout: Layout | None) -> dict[str, str]:
    """The names that a test point's class may have, each with the dataset's name for it."""
    known = [dataset.classes[label] for label in np.unique(dataset.target)]
    joined = {k: v for k, v in layout.classes.items() if v in known} if layout else {}
    return joined | {name: name for name in (known if len(known) > 1 else dataset.classes)}


def _same_roles(table: Table, dataset: Dataset, choices: Choices, layout: Layout | None) -> Roles:
    """The label and features: by name if both files have names, else by position."""
    wanted = dataset.features
    headers = [(column.name or "").casefold() for column in table.columns]
    by_name = all(name.casefold() in headers for name in wanted)
    unnamed = not any(headers) or all(map(is_unnamed, wanted))
    same_width = layout is not None and layout.width == len(table.columns)
    if layout and same_width and unnamed and not by_name and table.label in (None, layout.label):
        return Roles(layout.label, layout.features, {})

    if choices.weights in [column.name for column in table.columns if column.name]:
        table = without_weights(table, choices)[0]
    if table.label is not None:
        label = table.label
    elif layout and layout.label_name and headers.count(layout.label_name.casefold()) == 1:
        label = headers.index(layout.label_name.casefold())
    else:
        label = _find_label(table, choices, wanted if by_name else ())
    if by_name:
        return Roles(label, tuple(table.find_all(wanted, label)), {})

    reasons, suspect = reasons_to_leave_out(table, label)
    found = [k for k in range(len(headers)) if k != label and k not in reasons]
    names = [table.feature_name(k, label) for k in found]
    if layout is None and suspect is None and set(wanted) <= set(names):
        return Roles(label, tuple(table.find_all(wanted, label)), {})
    if suspect is not None and len(found) > len(wanted):
        found.remove(suspect)
    in_order = layout is None or list(layout.features) == sorted(layout.features)
    if unnamed and in_order and len(found) == len(wanted):
        return Roles(label, tuple(found), {})
    message = _("The test file has the features {found}, but the training points have {wanted}.")
    raise FileError(message.format(found=listed(names), wanted=listed(wanted)))


def _find_label(table: Table, choices: Choices, features: Sequence[str]) -> int:
    """As in a training file, but never one of the `features`."""
    taken = {table.find(name): NOT_CHOSEN for name in features}
    try:
        return find_label(replace(table, left_out={**table.left_out, **taken}), choices)
    except Question:  # whose answers would apply to the training file
        raise FileError(_("The test file has no column that is plainly its label.")) from None
