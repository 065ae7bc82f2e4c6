"""What a dataset knows about its points and columns, beside their values."""

from dataclasses import dataclass
from enum import IntEnum


class Split(IntEnum):
    """What a point is for."""

    TRAINING = 0
    TEST = 1
    """Only ever scored."""
    VALIDATION = 2
    """Scored to choose a model."""
    UNLABELLED = 3
    """To be classified. Its target means nothing."""


@dataclass(frozen=True)
class Feature:
    name: str
    on: bool = True
    """Whether models use it."""
    index: int | None = None
    """Its index in the libsvm file that it came from."""
    column: str | None = None
    value: str | None = None
    """An indicator is 1 where that `column` of text has this value, and 0 elsewhere."""


@dataclass(frozen=True)
class Generator:
    """What drew the points, from which test points can be drawn afresh."""

    shape: str
    noise: float
