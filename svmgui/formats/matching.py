"""Apply a choice of columns and classes to what exists already: a saved scene, or a test file."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmgui.formats.columns import (
    Choices,
    Layout,
    check_distinct,
    chosen_label,
    class_named,
    classes_in,
    default_features,
    feature_name,
    find,
    select,
)
from svmgui.formats.errors import FileError
from svmgui.formats.reading import Data
from svmgui.formats.scene_file import SceneFile
from svmgui.formats.table import Column, Table
from svmgui.i18n import _
from svmgui.numerals import listed
from svmgui.scene import Scaling, Scene


def narrowed(scene: Scene, choices: Choices) -> Scene:
    """A saved scene with only the features and classes chosen."""
    if choices.features is not None:
        table = as_table(scene)
        kept = [find(table, key, table.label) for key in choices.features]
        check_distinct([table.label, *kept])
        features = tuple(scene.features[k] for k in kept)
        scaling = scene.scaling and Scaling(
            *(tuple(values[k] for k in kept) for values in vars(scene.scaling).values())
        )
        scene = replace(
            scene, X=scene.X[:, kept], features=features, scaling=scaling, recipe=None, guess=None
        )
    if choices.classes is not None:
        wanted = [scene.classes.index(class_named(name, scene.classes)) for name in choices.classes]
        scene = scene.removed(~np.isin(scene.labels, wanted))
    return scene


def with_test_file(
    scene: Scene,
    content: SceneFile | Data,
    choices: Choices,
    layout: Layout | None,
    *,
    others: bool = False,
) -> tuple[Scene, tuple[int, ...]]:
    """The scene with the file's points added as test points, and the lines left out.

    `layout` is that of the training file. Rows of other classes are passed over if `others` is
    set or classes were chosen.
    """
    if isinstance(content, SceneFile):
        table, choices, layout = (
            as_table(content.scene.unscaled()),
            Choices(classes=choices.classes),
            None,
        )
    else:
        table = _padded(content.table(choices), scene)
    label, features = _same_columns(table, scene, choices, layout)
    classes = None
    if others or choices.classes is not None:
        classes = [name for name in classes_in(table.columns[label]) if _is_known(name, scene)]
    found = select(table, Choices(label, features, classes))

    test = found.scene
    if not len(test):
        raise FileError(_("The test file has no points of these classes."))
    label_of = np.zeros(len(test.classes), dtype=np.intp)
    for k in np.unique(test.labels):
        if not _is_known(test.classes[k], scene):
            message = _("The test file has the class “{name}”, which the training points lack.")
            raise FileError(message.format(name=test.classes[k]), "--classes")
        label_of[k] = scene.classes.index(class_named(test.classes[k], scene.classes))
    return scene.with_test_points(test.X, label_of[test.labels]), found.skipped_lines


def _is_known(name: str, scene: Scene) -> bool:
    try:
        class_named(name, scene.classes)
    except FileError:
        return False
    return True


def _same_columns(
    table: Table, scene: Scene, choices: Choices, layout: Layout | None
) -> tuple[int, Sequence[int]]:
    """The label and features: by name if both files have names, else by position."""
    wanted, headers = scene.features, {(column.name or "").casefold() for column in table.columns}
    by_name = all(name.casefold() in headers for name in wanted)
    unnamed = table.columns[0].name is None or all(map(_number_of, wanted))
    if not by_name and unnamed and layout and layout.width == len(table.columns):
        return layout.label, layout.features

    label = chosen_label(table, choices)
    found = default_features(table, label)
    names = [feature_name(table, k, label) for k in found]
    if by_name or set(wanted) <= set(names):
        return label, [find(table, name, label) for name in wanted]
    in_order = layout is None or list(layout.features) == sorted(layout.features)
    if unnamed and in_order and len(found) == len(wanted):
        return label, found
    message = _("The test file has the features {found}, but the training points have {wanted}.")
    raise FileError(message.format(found=listed(names), wanted=listed(wanted)))


def _number_of(feature: str) -> int:
    """3 for the unnamed feature x3, and 0 for a named one."""
    match = re.fullmatch(r"x(\d{1,4})", feature)
    return int(match[1]) if match else 0


def _padded(table: Table, scene: Scene) -> Table:
    """A libsvm file leaves out its last features if they are 0 throughout."""
    if table.label is None:
        return table
    lacking = max(map(_number_of, scene.features)) - table.label
    zeros = [Column(None, np.zeros(len(table.lines)))] * lacking
    columns = (*table.columns[:-1], *zeros, table.columns[-1])
    return Table(columns, table.lines, len(columns) - 1)


def as_table(scene: Scene) -> Table:
    names = [scene.classes[label] for label in scene.labels]
    columns = [Column(name, x) for name, x in zip(scene.features, scene.X.T, strict=True)]
    label = Column("class", np.full(len(scene), np.nan), names)
    return Table((*columns, label), scene.ids.tolist(), len(columns))
