"""The one rule that gives each column its role: the label, a feature, or left out for a reason."""

import re
from dataclasses import dataclass, replace

import numpy as np

from svmgui.dataset import MAX_CLASSES
from svmgui.formats.errors import Answer, FileError, Question
from svmgui.formats.reading import headings
from svmgui.formats.reading.choices import Choices
from svmgui.formats.reading.classes import classes_in
from svmgui.formats.reading.table import Column, Table
from svmgui.i18n import N_, _
from svmgui.models.dual import Task
from svmgui.numerals import listed

ROW_NUMBER, IDENTIFIER, SPLIT = N_("row number"), N_("identifier"), N_("train/test split")
TEXT, ONE_VALUE, EMPTY, NOT_CHOSEN = N_("text"), N_("one value"), N_("empty"), N_("not chosen")
LABEL = N_("label")

MAX_CATEGORIES = 50

_SPLIT_WORD = re.compile(
    r"(public|private|in)?[ _]?(train(ing)?|test(ing)?|val(id(ation)?)?|dev|eval|hold.?out)"
    r"([ _]?set)?|t(r|e|rn|st)|(训练|测试|验证)集?"
)
_FEWEST_TO_COUNT = 6  # rows; 1 to 5 are as likely to be coordinates
_TEXTBOOK_ROWS = 10  # in a table this short, whole numbers are often all different by chance
_TEXTBOOK_SIZE = 1000  # and the coordinates stay below this


@dataclass(frozen=True)
class Roles:
    label: int | None
    """The classes, or a regression's targets. None for rows that need neither."""
    features: tuple[int, ...]
    left_out: dict[int, str]
    """Each other column that holds anything, with the reason."""
    weights: int | None = None


def assign_roles(table: Table, choices: Choices) -> Roles:
    """Raises a Question where a guess could be wrong."""
    table, weights = without_weights(table, choices)
    label = _label_for_task(table, choices)
    reasons, suspect = reasons_to_leave_out(table, label)
    usable = [k for k in range(len(table.columns)) if k != label and k not in reasons]
    if choices.features is not None:
        features = table.find_all(choices.features, label)
    elif suspect is not None:
        raise _identifier_question(table, suspect, usable)
    else:
        features = usable
    if not features:
        message = _("No column other than the label holds numbers.")
        if words := [k for k in reasons if reasons[k] == TEXT and has_categories(table.columns[k])]:
            raise Question(
                message, [Answer(_("Use the columns of text"), "features", table.keys(words))]
            )
        raise FileError(message)

    if weights is not None and weights in (label, *features):
        raise FileError(_("A column cannot be used twice."))

    if suspect is not None:
        reasons[suspect] = IDENTIFIER
    used = {label, weights, *features}
    left_out = {
        k: reasons.get(k, NOT_CHOSEN)
        for k, column in enumerate(table.columns)
        if k not in used and (column.name or column.filled)
    }
    return Roles(label, tuple(features), left_out, weights)


def _label_for_task(table: Table, choices: Choices) -> int | None:
    """A one-class SVM has a label only where the file or the user names one."""
    if choices.task is not Task.OUTLIER_DETECTION or choices.classes or choices.label is not None:
        return find_label(table, choices)
    named = (k for k, column in enumerate(table.columns) if headings.names_label(column.name))
    return next(named, None) if table.label is None else table.label


def _find_target(table: Table) -> int:
    """The column named `target` or `label`, or else the last."""
    columns = table.columns
    filled = [k for k, column in enumerate(columns) if column.filled and k not in table.left_out]
    named = [k for k in filled if (columns[k].name or "").casefold() in ("target", "label")]
    return (named or filled or [len(columns) - 1])[-1]


def without_weights(table: Table, choices: Choices) -> tuple[Table, int | None]:
    """The table with its column of weights set aside, and which that is."""
    weights = table.weights if choices.weights is None else table.find(choices.weights)
    if weights is None:
        return table, None
    return replace(table, left_out={**table.left_out, weights: NOT_CHOSEN}), weights


def find_label(table: Table, choices: Choices) -> int:
    """The column named like a label; else the last or first with few values; else the only one."""
    if choices.label is not None:
        return table.find(choices.label)
    if table.label is not None:
        return table.label
    if choices.task is Task.REGRESSION:
        return _find_target(table)
    columns = table.columns
    named = [k for k, column in enumerate(columns) if headings.names_label(column.name)]
    if not table.lines:
        return named[0] if named else len(columns) - 1
    if len(named) == 1 and not _tells_no_classes(columns[named[0]]):
        return named[0]

    filled = [k for k, column in enumerate(columns) if column.filled and k not in table.left_out]
    filled = [k for k in filled if not _numbering(columns[k], first=k == filled[0])]
    able = [k for k in filled if not _tells_no_classes(columns[k])]
    if able and not named and (able[-1] == filled[-1] or _holds_classes(columns[able[-1]])):
        first, last = columns[able[0]], columns[able[-1]]
        if _has_few_values(first) and _is_better_label(first, last):
            return able[0]
        for k in (able[-1], able[0]):
            if _has_few_values(columns[k]) and not _is_doubtful_label(table, k, able):
                return k

    plausible = [k for k in able if _holds_classes(columns[k])]
    if len(plausible) == 1 and not named:
        return plausible[0]
    expected = named or filled[-1:]
    if not plausible and len(expected) == 1 and len(classes_in(columns[expected[0]])) <= 1:
        return expected[0]  # the points have one class, which is said in place of a model
    raise _label_question(table, named if len(named) > 1 else sorted({*named, *plausible}))


def has_categories(column: Column) -> bool:
    """Whether it is text with few enough values for each to get an indicator."""
    return not column.numeric and 0 < len(classes_in(column)) <= MAX_CATEGORIES


def reasons_to_leave_out(table: Table, label: int | None) -> tuple[dict[int, str], int | None]:
    """Why some columns are no features, and the column that may or may not be an identifier."""
    if not table.lines:
        return {}, None
    first = next((k for k, column in enumerate(table.columns) if column.filled), 0)
    found = {
        k: table.left_out.get(k) or _reason(column, first=k == first)
        for k, column in enumerate(table.columns)
        # libsvm's format holds features only.
        if k != label and (table.first_index is None or k in table.left_out)
    }
    reasons = {k: reason for k, reason in found.items() if reason}
    features = [table.columns[k] for k in found if k not in reasons]
    while reasons.get(first) == ROW_NUMBER:  # each round trip through R or pandas adds another
        first += 1
    if len(features) < 2 or first not in found or features[0] is not table.columns[first]:
        return reasons, None

    # Without a telling name, only the first column is suspected.
    column, short = features[0], len(table.lines) <= _TEXTBOOK_ROWS
    coordinates = headings.are_coordinates(column.name, features[1].name)
    if not _never_repeats(column) or (len(features) == 2 and (short or coordinates)):
        return reasons, None
    if not _counts(column):
        small = np.abs(column.distinct).max() < _TEXTBOOK_SIZE
        return reasons, None if short and small else first
    if short and all(feature.whole for feature in features):
        return reasons, None
    if len(table.lines) < _FEWEST_TO_COUNT or coordinates:
        return reasons, first
    return reasons | {first: ROW_NUMBER}, None


def _reason(column: Column, *, first: bool) -> str | None:
    if not column.filled:
        return EMPTY
    if numbering := _numbering(column, first=first):
        return numbering
    if _is_split(column):
        return SPLIT
    if not column.numeric:
        return ONE_VALUE if len(classes_in(column)) == 1 else TEXT
    return None


def _numbering(column: Column, *, first: bool) -> str | None:
    """Whether the heading, with the values, says that the column only tells the rows apart."""
    if headings.names_identifier(column.name) and not _is_class_code(column):
        numbers_rows = column.whole or (column.name or "").casefold() == "id"
    elif first and column.name == "":  # as R and pandas write their row names
        numbers_rows = column.whole
    elif headings.may_name_count(column.name):
        numbers_rows = _counts(column) and len(column.known) >= _FEWEST_TO_COUNT
    else:
        numbers_rows = headings.names_counter(column.name) and _never_repeats(column)
    if not numbers_rows:
        return None
    return ROW_NUMBER if _counts(column) else IDENTIFIER


def _is_class_code(column: Column) -> bool:
    """Such as `class_id`."""
    name = (column.name or "").casefold()
    return any(word in name for word in headings.LABEL_NAMES) and _has_few_values(column)


def _never_repeats(column: Column) -> bool:
    """Whole numbers, all different. A long table may have a few rows twice."""
    count, distinct = len(column.known), len(column.distinct)
    nearly = count >= 100 and distinct >= 0.9 * count
    return column.whole and count > 0 and (distinct == count or nearly)


def _counts(column: Column) -> bool:
    """Whether it holds 1, 2, 3, … or 0, 1, 2, …, in any order."""
    values = column.distinct
    if not len(values) or len(values) < len(column.known):
        return False
    return bool(values[0] in (0, 1) and (np.diff(values) == 1).all())


def _is_split(column: Column) -> bool:
    if not (column.whole and _has_few_values(column)):
        return False
    values = {name.casefold() for name in classes_in(column)}
    return bool(values) and (
        all(map(_SPLIT_WORD.fullmatch, values)) or headings.names_split(column.name)
    )


def _tells_no_classes(column: Column) -> bool:
    return (len(column.distinct) <= 1 and len(classes_in(column)) == 1) or _is_split(column)


def _has_few_values(column: Column) -> bool:
    return len(column.distinct) <= MAX_CLASSES and len(classes_in(column)) <= MAX_CLASSES


def _holds_classes(column: Column) -> bool:
    """In a table of ten rows every column has few values, but classes repeat."""
    if not _has_few_values(column):
        return False
    rows = len(column.numbers)
    repeats = 2 * len(classes_in(column)) <= rows
    return not column.numeric or (repeats and (column.whole or rows > 2 * MAX_CLASSES))


def _is_doubtful_label(table: Table, k: int, others: list[int]) -> bool:
    """Fractions that never repeat are no classes, and `test` may be a split or a diagnosis."""
    column = table.columns[k]
    if (column.name or "").casefold() == "test":
        return any(_holds_classes(table.columns[j]) for j in others if j != k)
    rows = len(table.lines)
    return not column.whole and rows > 2 and len(column.distinct) == rows


def _is_better_label(first: Column, last: Column) -> bool:
    """Whether the last column has few values only because the table is short."""
    if not last.numeric:
        return False
    count = len(classes_in(last))
    measured = 4 * count > 3 * len(last.numbers) or not last.whole
    return len(classes_in(first)) < count and measured and not (first.numeric and last.whole)


def _label_question(table: Table, candidates: list[int]) -> Question:
    answers = [
        Answer(_("Column {column}").format(column=table.title(k)), "label", table.key(k))
        for k in candidates[:3]
    ]
    if len(candidates) > 1:
        message = _("Any of the columns {columns} could be the label.")
    else:
        message = _("No column is plainly the label, with from 2 to {limit} classes.")
        answers = [
            Answer(_("Choose the column"), "label"),
            Answer(_("The labels are in another file"), "labels"),
        ]
    titles = listed(list(map(table.title, candidates)))
    return Question(message.format(columns=titles, limit=MAX_CLASSES), answers)


def _identifier_question(table: Table, k: int, usable: list[int]) -> Question:
    message = _(
        "Column {column} has a different whole number in nearly every row, so it may be a row "
        "number or identifier."
    )
    answers = [
        Answer(_("Leave it out"), "features", table.keys(usable[1:])),
        Answer(_("It is a measurement"), "features", table.keys(usable)),
    ]
    return Question(message.format(column=table.title(k)), answers)
