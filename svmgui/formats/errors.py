"""Why a file cannot be used, and the limits past which it is refused."""

from collections.abc import Sequence
from typing import NamedTuple

from svmgui.dataset import MAX_POINTS
from svmgui.i18n import _

MAX_BYTES = 100_000_000
MAX_CELLS = 20_000_000
MAX_COLUMNS = 10_000
SPARE_ROWS = 1000
"""Allowed for titles and notes, until it is known which rows hold the points."""
_MAX_MESSAGE = 600


class FileError(Exception):
    """One line for the user that names the cause."""

    def __init__(self, message: str) -> None:
        # What is quoted from a file may be of any length, and may hold line breaks or controls.
        if len(message) > _MAX_MESSAGE:
            message = f"{message[: _MAX_MESSAGE // 2]}…{message[-_MAX_MESSAGE // 2 :]}"
        line = " ".join(message.split())
        super().__init__("".join(c if c.isprintable() else "\ufffd" for c in line))


class Answer(NamedTuple):
    """One way to read a file. The dialog shows it as a button, and the command as an option."""

    meaning: str
    option: str
    """A field of `Choices`, which is also the name of the command's option."""
    value: str | bool | tuple[str, ...] | None = None
    """None if only the user can know it."""


class Question(FileError):
    """The file can be read in more than one way, and each of the `answers` settles it."""

    def __init__(self, message: str, answers: Sequence[Answer]) -> None:
        super().__init__(message)
        self.answers = tuple(answers)


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        message = _("The data is larger than the limit of {limit} MB.")
        raise FileError(message.format(limit=MAX_BYTES // 10**6))


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise FileError(
            _("There are more cells than the limit of {limit:,}.").format(limit=MAX_CELLS)
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_POINTS:
        raise FileError(
            _("There are more rows than the limit of {limit:,}.").format(limit=MAX_POINTS)
        )
    if columns > MAX_COLUMNS:
        message = _("There are {count:,} columns, and the limit is {limit:,}.")
        raise FileError(message.format(count=columns, limit=MAX_COLUMNS))
    if rows * columns > MAX_CELLS:
        message = _("{rows:,} rows of {columns:,} columns pass the limit of {limit:,} values.")
        raise FileError(message.format(rows=rows, columns=columns, limit=MAX_CELLS))
