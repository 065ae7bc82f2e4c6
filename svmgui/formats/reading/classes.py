"""The classes in a label column: their names, and slips in their spelling."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

import numpy as np

from svmgui.dataset import MAX_CLASSES, sorted_names
from svmgui.formats.errors import Answer, FileError, Question
from svmgui.formats.reading import cells
from svmgui.formats.reading.table import Column, Table
from svmgui.i18n import _
from svmgui.numerals import as_number, listed, shortest

_END_MARKS = ".,;:。，；、 "
_MAX_COMPARED = 3 * MAX_CLASSES  # with more values than this, a column holds no mere slips
_RARE = 4  # a misspelling is at least this many times rarer than the right one


@lru_cache(maxsize=8)
def class_names(column: Column) -> list[str | None]:
    """Each row's class, or None where it is missing.

    Numbers take their shortest form. `TRUE` beside `True`, and `neg.` beside `neg`, are one class.
    """
    # Beside + or other words, “-” and “none” are classes. Among numbers they are gaps.
    missing = cells.MISSING_LABELS if column.words.any() else cells.MISSING
    names: dict[str, str | None] = {}
    truths: dict[str, str] = {}
    for text, value in dict(zip(column.texts, column.numbers.tolist(), strict=True)).items():
        word = cells.tidy(text)
        if word.casefold() in cells.TRUTH:
            names[text] = truths.setdefault(word.casefold(), word)
        elif np.isnan(value):
            names[text] = None if word.casefold() in missing else word
        else:
            names[text] = word if word.endswith("%") else shortest(value)
    present = set(names.values())
    for text, name in names.items():
        if name and (bare := name.rstrip(_END_MARKS)) in present:
            names[text] = bare
    return [names[text] for text in column.texts]


def classes_in(column: Column) -> list[str]:
    return sorted_names({name for name in class_names(column) if name is not None})


def class_named(name: str, present: Collection[str]) -> str | None:
    """The class that `name` means. Numbers match by value, and words by any plain spelling."""
    name, value = cells.tidy(name), as_number(name)
    for matches in (
        [other for other in present if other == name],
        [other for other in present if value is not None and as_number(other) == value],
        [other for other in present if _plain(other) == _plain(name)],
    ):
        if len(matches) == 1:
            return matches[0]
    return None


def chosen_classes(present: Sequence[str], asked: Sequence[str]) -> dict[str, str]:
    """For each class that is kept, the class that it counts as. `a=A` joins A to a."""
    chosen: dict[str, str] = {}
    for entry in asked:
        group = []
        for name in [entry] if class_named(entry, present) else entry.split("="):
            if (found := class_named(name, present)) is None:
                message = _("There is no class “{name}”. The classes are: {classes}.")
                raise FileError(message.format(name=name or entry, classes=listed(present, 20)))
            group.append(found)
        chosen |= dict.fromkeys(group, group[0])
    return chosen


def slips(column: Column) -> dict[str, str | None]:
    """The classes that look like mistakes, each with the class that was probably meant."""
    counts = Counter(name for name in class_names(column) if name is not None)
    if not 2 < len(counts) <= _MAX_COMPARED:
        return {}
    found: dict[str, str | None] = {}
    commoner: list[str] = []
    for name, count in counts.most_common():
        for other in commoner:
            rare = _RARE * count <= counts[other]
            if _plain(name) == _plain(other) or (rare and _is_misspelling(name, other)):
                found[name] = other
                break
        else:
            commoner.append(name)
    words = [name for name in commoner if as_number(name) is None]
    if len(words) == 1 and counts[words[0]] == 1 and column.numeric:  # one word among numbers
        found[words[0]] = None
    return found


def check_classes(table: Table, label: int) -> None:
    """Ask if the label column has a slip in it, or too many classes."""
    column = table.columns[label]
    present, suspects = classes_in(column), slips(column)
    if not suspects:
        check_count(table, label, present)
        return
    sound = [name for name in present if name not in suspects]
    name, meant = next(iter(suspects.items()))
    row = class_names(column).index(name)
    answers = [Answer(_("Leave those rows out"), "classes", tuple(sound))]
    if meant is None:
        message = _("{place}: “{name}” is not a number, unlike the other classes.")
        if row == 0 and table.header_line is None and table.label is None:
            answers.insert(0, Answer(_("That line is the header"), "header", True))
    else:
        message = _("{place}: “{name}” may be a slip for “{meant}”.")
        groups = [[own, *(slip for slip in suspects if suspects[slip] == own)] for own in sound]
        if not any("=" in name for group in groups if len(group) > 1 for name in group):
            answers.insert(
                0, Answer(_("They are one class"), "classes", tuple(map("=".join, groups)))
            )
    check_count(table, label, sound)
    if len(present) <= MAX_CLASSES:
        answers.append(Answer(_("It is a class of its own"), "classes", tuple(present)))
    raise Question(message.format(place=table.place(label, row), name=name, meant=meant), answers)


def check_count(table: Table, label: int, classes: Collection[str]) -> None:
    if len(classes) > MAX_CLASSES:
        message = _("Column {column} has {count} classes, and the limit is {limit}.")
        raise Question(
            message.format(column=table.title(label), count=len(classes), limit=MAX_CLASSES),
            [
                Answer(_("Choose another column"), "label"),
                Answer(_("Choose some of the classes"), "classes"),
            ],
        )


def _plain(name: str) -> str:
    """Without capitals, a closing full stop, or what joins its words."""
    if as_number(name) is not None:
        return name
    return re.sub(r"(?<=\w)[-_\s]+(?=[^\W\d])", "", name.rstrip(_END_MARKS)).casefold() or name


def _is_misspelling(name: str, other: str) -> bool:
    """`setosaa` and `setoas` are slips for `setosa`, but `type 3` is none for `type 2`."""
    a, b = _plain(name)[:50], _plain(other)[:50]
    if max(len(a), len(b)) < 3 or re.findall(r"[\d+-]", a) != re.findall(r"[\d+-]", b):
        return False
    if min(len(a), len(b)) >= 3 and (a.startswith(b) or b.startswith(a)):  # neg and negative
        return True
    shared = sum(block.size for block in SequenceMatcher(None, a, b).get_matching_blocks())
    return max(len(a), len(b)) - shared <= 1
