"""From a table to a scene: which column is the label, which are features, which rows count."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from svmgui.core.arrays import Floats, Mask
from svmgui.formats import cells
from svmgui.formats.errors import FileError
from svmgui.formats.table import LABEL_NAMES, ROW_NUMBER_NAMES, Column, Table
from svmgui.i18n import _
from svmgui.numerals import as_number, listed, shortest
from svmgui.scene import MAX_CLASSES, MAX_COORDINATE, Scene, scene_of, sorted_names


@dataclass(frozen=True)
class Choices:
    """What the user has said about a file. Whatever is None is worked out.

    A column is a header name, a position counted from 1 as text, or an index as an int.
    """

    label: str | int | None = None
    features: Sequence[str | int] | None = None
    classes: Sequence[str] | None = None
    sheet: str | None = None
    header: bool | None = None
    decimal: cells.DecimalMark | None = None


@dataclass(frozen=True)
class Layout:
    """Which of a table's `width` columns were used."""

    width: int
    label: int
    features: tuple[int, ...]


@dataclass(frozen=True)
class Selection:
    """The scene in a table, and where it came from."""

    scene: Scene
    layout: Layout
    skipped_lines: tuple[int, ...]


def select(table: Table, choices: Choices) -> Selection:
    label = chosen_label(table, choices)
    features = default_features(table, label)
    if choices.features is not None:
        features = [find(table, key, label) for key in choices.features]
    if not features:
        raise FileError(_("No column other than the label holds numbers."))
    check_distinct([label, *features])

    names = class_names(table.columns[label])
    wanted = _wanted_classes(table, label, choices.classes)
    relevant = np.array([name is None or name in wanted for name in names], dtype=bool)
    X = np.column_stack([table.columns[k].numbers for k in features])
    is_point = relevant & np.array([name is not None for name in names], dtype=bool)
    for k in features:
        _check_numbers(table, k, is_point)
    complete = is_point & ~np.isnan(X).any(axis=1)
    _check_size(table, X, complete, features)

    titles = [feature_name(table, k, label) for k in features]
    try:
        scene = scene_of(X[complete], [names[i] or "" for i in np.flatnonzero(complete)], titles)
    except ValueError as error:  # such as 1,5 and 1.50, which are one number
        raise FileError(str(error), "--label or --classes") from None
    skipped = tuple(table.lines[i] for i in np.flatnonzero(relevant & ~complete).tolist())
    return Selection(scene, Layout(len(table.columns), label, tuple(features)), skipped)


def chosen_label(table: Table, choices: Choices) -> int:
    return default_label(table) if choices.label is None else find(table, choices.label, None)


def check_distinct(columns: Sequence[int | None]) -> None:
    if len(set(columns)) < len(columns):
        raise FileError(_("A column cannot be used twice."), "--features")


def find(table: Table, key: str | int, label: int | None) -> int:
    """The index of the column that `key` means."""
    if isinstance(key, int):
        return key
    names = [feature_name(table, k, label) for k in range(len(table.columns))]
    for matches in (
        [k for k, name in enumerate(names) if name == key and k != label],
        [k for k, name in enumerate(names) if name.casefold() == key.strip().casefold()],
        [k for k in range(len(names)) if str(k + 1) == key.strip()],
    ):
        if len(matches) == 1:
            return matches[0]
        if matches:
            message = _("Columns {positions} are all named “{name}”. Give a position instead.")
            raise FileError(message.format(positions=listed([k + 1 for k in matches]), name=key))
    message = _("There is no column “{name}”. The columns are: {columns}.")
    titles = [column_title(table, k) for k in range(len(names))]
    raise FileError(message.format(name=key, columns=listed(titles, 20)))


def column_title(table: Table, k: int) -> str:
    name = table.columns[k].name
    return f"{k + 1} ({name})" if name else str(k + 1)


def feature_name(table: Table, k: int, label: int | None) -> str:
    """The header's name for column k, or x1, x2, … counting past the label."""
    return table.columns[k].name or f"x{k + (label is None or k <= label)}"


def default_label(table: Table) -> int:
    """The column named like a label; else the last or first with few values; else the only one."""
    if table.label is not None:
        return table.label
    columns = table.columns
    named = [k for k, column in enumerate(columns) if (column.name or "").casefold() in LABEL_NAMES]
    if len(named) == 1:
        return named[0]
    filled = [k for k, column in enumerate(columns) if column.numeric or column.words.any()]
    if filled and not named:
        first, last = filled[0], filled[-1]
        if _has_few_values(columns[first]) and _is_better_label(columns[first], columns[last]):
            return first
        for k in (last, first):
            if _has_few_values(columns[k]):
                return k
    candidates = named or [k for k in filled if _has_few_values(columns[k])]
    if len(candidates) == 1:
        return candidates[0]
    if not table.lines:
        return len(columns) - 1
    if candidates:
        message = _("Any of the columns {columns} could be the label.")
    else:
        message = _("No column has {limit} or fewer values, so none is plainly the label.")
    titles = listed([column_title(table, k) for k in candidates])
    raise FileError(message.format(columns=titles, limit=MAX_CLASSES), "--label")


def default_features(table: Table, label: int) -> list[int]:
    """The numeric columns, less the label and row numbers."""
    return [
        k
        for k, column in enumerate(table.columns)
        if k != label and (column.numeric or not table.lines) and not _is_row_number(table, k)
    ]


@lru_cache(maxsize=4)
def class_names(column: Column) -> list[str | None]:
    """Each row's class, with numbers in their shortest form, or None where it is missing."""
    texts = column.cells or list(map(shortest, column.numbers))
    names: dict[str, str | None] = {}
    has_words = bool(column.words.any())
    for text, value in dict(zip(texts, column.numbers.tolist(), strict=True)).items():
        word = cells.tidy(text)
        # Beside + or other words, “-” and “none” are classes. Among numbers they are gaps.
        missing = cells.MISSING_LABELS if has_words else cells.MISSING
        if value != value:
            names[text] = None if word.casefold() in missing else word
        else:
            names[text] = word if word.endswith("%") else shortest(value)
    return [names[text] for text in texts]


def classes_in(column: Column) -> list[str]:
    return sorted_names({name for name in class_names(column) if name is not None})


def _has_few_values(column: Column) -> bool:
    return len(np.unique(column.known)) <= MAX_CLASSES and len(classes_in(column)) <= MAX_CLASSES


def _is_better_label(first: Column, last: Column) -> bool:
    """In a table of ten rows every column has few values, and the last may be a measurement."""
    if (first.name is not None and first.name.casefold() in ROW_NUMBER_NAMES) or not last.numeric:
        return False
    count, whole = len(classes_in(last)), not np.nan_to_num(last.numbers % 1).any()
    measured = 4 * count > 3 * len(last.numbers) or not whole
    return 2 <= len(classes_in(first)) < count and measured and not (first.numeric and whole)


def _is_row_number(table: Table, k: int) -> bool:
    column = table.columns[k]
    if column.name is None or column.name.casefold() not in ROW_NUMBER_NAMES:
        return False
    # A name such as “NO” or “index” may belong to a measurement, which would not count upwards.
    steps = np.diff(column.known)
    counts = bool(((steps > 0) & (steps % 1 == 0)).all())
    return counts or column.name.casefold() in ("id", "编号") or (column.name == "" and k == 0)


def _wanted_classes(table: Table, label: int, asked: Sequence[str] | None) -> set[str]:
    column = table.columns[label]
    present = classes_in(column)
    if table.lines and not present:
        message = _("Column {column} should hold the classes, but it is empty.")
        raise FileError(message.format(column=column_title(table, label)), "--label")
    wanted = set(present if asked is None else (class_named(name, present) for name in asked))
    if len(wanted) > MAX_CLASSES:
        message = _("Column {column} has {count} classes, and the limit is {limit}.").format(
            column=column_title(table, label), count=len(wanted), limit=MAX_CLASSES
        )
        raise FileError(message, "--label or --classes")
    if asked is not None:
        return wanted

    spellings = Counter(name.casefold() for name in present)
    if alike := [f"“{name}”" for name in present if spellings[name.casefold()] > 1]:
        if len(present) > 2:
            message = _("The classes {names} differ only in capitals, which may be a slip.")
            raise FileError(message.format(names=listed(alike)), "--classes")
    names = class_names(column)
    strays = [i for i in np.flatnonzero(column.words).tolist() if names[i] is not None]
    has_point = np.any([~np.isnan(other.numbers) for other in table.columns], axis=0)
    if len(strays) == 1 and has_point[strays[0]] and column.numeric and len(present) > 2:
        raise FileError(
            _not_a_number(table, label, strays[0]),
            "--classes" if strays[0] else "--header or --classes",
        )
    return wanted


def class_named(name: str, present: Sequence[str]) -> str:
    """The class that `name` means: numbers match by value."""
    value = as_number(name)
    for candidate in present:
        if candidate == cells.tidy(name) or (value is not None and as_number(candidate) == value):
            return candidate
    message = _("There is no class “{name}”. The classes are: {classes}.")
    raise FileError(message.format(name=name, classes=listed(present, 20)))


def _check_numbers(table: Table, k: int, is_point: Mask) -> None:
    column = table.columns[k]
    if (strays := np.flatnonzero(column.words & is_point)).size:
        mostly = 2 * len(strays) > len(is_point)  # then the column itself may be unwanted
        raise FileError(_not_a_number(table, k, strays[0]), "--features" * mostly)
    if (row := column.doubtful) is not None:
        message = _("{place}: the comma in “{text}” could mark decimals or thousands.")
        text = column.cells[row].strip()
        raise FileError(message.format(place=_place(table, k, row), text=text), "--decimal")


def _check_size(table: Table, X: Floats, complete: Mask, features: Sequence[int]) -> None:
    if (huge := np.argwhere((np.abs(X) > MAX_COORDINATE) & complete[:, None])).size:
        message = _("{place}: the number is larger than the limit of {limit:g}.")
        place = _place(table, features[huge[0, 1]], huge[0, 0])
        raise FileError(message.format(place=place, limit=MAX_COORDINATE))


def _not_a_number(table: Table, k: int, row: int) -> str:
    text = table.columns[k].cells[row].strip()[:40]
    return _("{place}: “{text}” is not a number.").format(place=_place(table, k, row), text=text)


def _place(table: Table, k: int, row: int) -> str:
    place = _("Line {line}, column {column}")
    return place.format(line=table.lines[row], column=column_title(table, k))
