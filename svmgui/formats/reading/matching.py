"""Apply a choice of columns and classes to what exists already: a saved scene, or a test file."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmgui.formats.errors import Answer, FileError, Question
from svmgui.formats.reading import Data, libsvm
from svmgui.formats.reading.choices import Choices
from svmgui.formats.reading.classes import chosen_classes, class_named, classes_in
from svmgui.formats.reading.omissions import IgnoredColumn, Omissions
from svmgui.formats.reading.roles import NOT_CHOSEN, Roles, find_label, reasons_to_leave_out
from svmgui.formats.reading.selection import Layout, read_points
from svmgui.formats.reading.table import Column, Table
from svmgui.formats.scene_file import SceneFile
from svmgui.i18n import _
from svmgui.numerals import listed
from svmgui.scene import Scaling, Scene, feature_number


def narrowed(scene: Scene, choices: Choices) -> tuple[Scene, Omissions]:
    """A saved scene with only the features and classes chosen."""
    omissions = Omissions()
    if choices.features is not None:
        table = as_table(scene)
        kept = table.find_all(choices.features, table.label)
        others = (name for k, name in enumerate(scene.features) if k not in kept)
        omissions = Omissions(tuple(IgnoredColumn(name, NOT_CHOSEN) for name in others))
        scaling = scene.scaling and Scaling(
            *(tuple(values[k] for k in kept) for values in vars(scene.scaling).values())
        )
        scene = replace(
            scene,
            X=scene.X[:, kept],
            features=tuple(scene.features[k] for k in kept),
            indices=scene.indices and tuple(scene.indices[k] for k in kept),
            scaling=scaling,
            recipe=None,
            guess=None,
        )
    if choices.classes is not None:
        chosen = chosen_classes(scene.classes, choices.classes)
        counts = np.bincount(scene.labels, minlength=len(scene.classes)).tolist()
        sizes = zip(scene.classes, counts, strict=True)
        omissions = replace(omissions, classes={c: n for c, n in sizes if n and c not in chosen})
        new = np.array(
            [scene.classes.index(chosen[c]) if c in chosen else -1 for c in scene.classes]
        )
        scene = replace(scene, labels=new[scene.labels]).removed(new[scene.labels] < 0)
    return scene, omissions


def with_test_file(
    scene: Scene, content: SceneFile | Data, choices: Choices, layout: Layout | None
) -> tuple[Scene, Omissions]:
    """The scene with the file's points added as test points. `layout` is the training file's.

    Rows of other classes are left out if classes were chosen, and refused otherwise.
    """
    if isinstance(content, SceneFile):
        table, choices = as_table(content.scene.unscaled()), Choices(classes=choices.classes)
    else:
        table = content.table(choices)
    if table.first_index is not None:
        table, roles = libsvm.aligned(table, scene.libsvm_indices)
    else:
        roles = _same_roles(table, scene, choices, layout)

    present = classes_in(table.columns[roles.label])
    spellings = _spellings(scene, layout)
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
    labels = np.array(list(map(scene.classes.index, names)), dtype=np.intp)
    if not len(labels[rows]):
        raise FileError(_("The file holds no complete row of data."))
    return scene.with_test_points(X[rows], labels[rows]), omissions


def as_table(scene: Scene) -> Table:
    names = [scene.classes[label] for label in scene.labels]
    columns = [Column(name, x) for name, x in zip(scene.features, scene.X.T, strict=True)]
    label = Column("class", np.full(len(scene), np.nan), names)
    return Table((*columns, label), scene.ids.tolist(), len(columns))


def _spellings(scene: Scene, layout: Layout | None) -> dict[str, str]:
    """The names that a test point's class may have, each with the scene's name for it."""
    known = [scene.classes[label] for label in np.unique(scene.labels)]
    joined = {k: v for k, v in layout.classes.items() if v in known} if layout else {}
    return joined | {name: name for name in (known if len(known) > 1 else scene.classes)}


def _same_roles(table: Table, scene: Scene, choices: Choices, layout: Layout | None) -> Roles:
    """The label and features: by name if both files have names, else by position."""
    wanted = scene.features
    headers = [(column.name or "").casefold() for column in table.columns]
    by_name = all(name.casefold() in headers for name in wanted)
    unnamed = not any(headers) or all(map(feature_number, wanted))
    same_width = layout is not None and layout.width == len(table.columns)
    if layout and same_width and unnamed and not by_name and table.label in (None, layout.label):
        return Roles(layout.label, layout.features, {})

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
