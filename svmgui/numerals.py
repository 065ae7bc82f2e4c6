"""Numbers as people read and type them."""

import math
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from svmgui.i18n import _

MINUS = "−"
_AS_TYPED = str.maketrans("−–—⁄、,。", "---//..")  # a Chinese keyboard gives 、 for / and 。 for .


def shortest(value: float) -> str:
    """The shortest text that reads back as exactly `value`: 1, 0.25, 6e-23."""
    return repr(float(value) + 0.0).removesuffix(".0")


def significant(value: float, digits: int = 4) -> str:
    """`value` to so many digits, without trailing zeros. Only 0 is shown as 0."""
    if math.isinf(value):
        return "∞" if value > 0 else MINUS + "∞"
    # Rounding twice keeps noise in the last bits from deciding how 0.03125 is shown.
    value = float(f"{value:.{min(digits + 5, 17)}g}") + 0.0
    if 10**digits <= abs(value) < 1e7:
        return typeset(f"{value:.0f}")
    return typeset(f"{value:.{digits}g}")


def fixed(value: float, decimals: int = 3) -> str:
    """`value` with so many decimals, unless that would hide it or be too wide."""
    if value and not 10**-decimals <= abs(value) < 1e5:
        return significant(value, 3)
    return typeset(f"{round(value, decimals + 5) + 0.0:.{decimals}f}")


def typeset(number: str) -> str:
    """A number's text with a real minus sign and no padding in the exponent."""
    mantissa, _, exponent = number.partition("e")
    return mantissa.replace("-", MINUS) + (f"e{int(exponent)}" if exponent else "")


def forms(value: float | Fraction, digits: int = 4, denominators: int = 1000) -> list[str]:
    """The ways to show a number: as a proved fraction if that is short, and as a decimal."""
    decimal = significant(float(value), digits)
    if isinstance(value, Fraction) and 1 < value.denominator < denominators:
        return [typeset(str(value)), decimal]
    return [decimal]


def as_coefficient(value: float | Fraction) -> str:
    """In a formula, a fraction is used only where the decimal would not end."""
    shown = forms(value, denominators=100)
    return shown[-1] if len(shown) == 1 or 1000 * value % 1 == 0 else shown[0]


def parse(text: str) -> float:
    """A typed number: 0.5, 0,5, 0。5, −2, 1e-3 or 1/3. Anything else is a ValueError."""
    plain = unicodedata.normalize("NFKC", text).translate(_AS_TYPED)
    numerator, slash, denominator = plain.partition("/")
    divisor = float(denominator) if slash else 1.0
    if not divisor or "_" in plain or not math.isfinite(value := float(numerator) / divisor):
        raise ValueError(f"not a finite number: {text!r}")
    return value


def as_number(text: str) -> float | None:
    """The value of a plain finite numeral such as +1 or 1.000e+00, else None."""
    try:
        value = float(text)
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in text else None


def listed(items: Sequence[object], most: int = 10, comma: str = "") -> str:
    """The first few items, with the language's own comma between them unless one is given."""
    words = [*map(str, items[:most]), *(["…"] if len(items) > most else [])]
    return (comma or _(", ")).join(words)
