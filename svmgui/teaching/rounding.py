"""A number that was worked out by hand, and may have been rounded."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from svmgui import numerals

_LARGEST = 1e100  # beyond this a product could overflow
_ROUNDED_DIGITS = 3  # a shorter decimal is meant exactly


class Rounded(NamedTuple):
    value: float
    doubt: float
    """How far rounding may have moved it."""

    def lies_among(self, values: Sequence[float], allowance: float) -> bool:
        allowance += self.doubt
        return min(values) - allowance <= self.value <= max(values) + allowance


def read_rounded(text: str) -> Rounded:
    """Anything but a number is a ValueError."""
    if abs(value := numerals.parse(text)) > _LARGEST:
        raise ValueError(f"too large: {text!r}")
    return Rounded(value, _last_unit(text, value))


def _last_unit(text: str, value: float) -> float:
    """A unit in the last digit typed, if this looks like a rounded decimal."""
    mantissa = text.lower().partition("e")[0]
    digits = "".join(str(int(c)) for c in mantissa if c.isdecimal()).lstrip("0")
    is_whole = text.strip().lstrip("+-−–—－").isdecimal()
    is_fraction = any(slash in text for slash in "/／⁄、")
    if len(digits) < _ROUNDED_DIGITS or is_whole or is_fraction or not value:
        return 0.0
    return 10.0 ** (math.floor(math.log10(abs(value))) + 1 - len(digits))
