"""What the user has said about how to read a file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from svmgui.formats.errors import Answer
from svmgui.models.dual import Task
from svmgui.models.model import SVMS

ColumnKey = str | int
"""A header name, a position counted from 1 as text, or an index as an int."""


@dataclass(frozen=True)
class Choices:
    """Each field is an option of the command. Whatever is None is worked out."""

    label: ColumnKey | None = None
    features: Sequence[ColumnKey] | None = None
    classes: Sequence[str] | None = None
    sheet: str | None = None
    header: bool | None = None
    decimal: Literal["point", "comma"] | None = None
    encoding: str | None = None
    labels: Path | None = None
    weights: ColumnKey | None = None
    model: str | None = None
    """The name of the SVM that the points are for, which decides what the label is."""

    @property
    def task(self) -> Task:
        return SVMS[self.model].task if self.model else Task.CLASSIFICATION

    def answered(self, answer: Answer) -> "Choices":
        change: dict[str, Any] = {answer.option: answer.value}
        return replace(self, **change)
