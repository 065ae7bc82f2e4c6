"""A kernel or a model declares each of its numbers once.

The window's controls, the command's options, the fields of a file and the checks all follow from
that declaration.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, ClassVar, Literal

Scale = Literal["log", "linear", "integer"]


@dataclass(frozen=True)
class Alternative:
    """Another way to give the same number, as the width σ gives γ."""

    symbol: str
    meaning: str
    from_value: Callable[[float], float]
    to_value: Callable[[float], float]


@dataclass(frozen=True)
class Parameter:
    symbol: str
    """What labels its control. A word is translated."""
    default: float
    scale: Scale
    usual: tuple[float, float]
    """The range of its slider."""
    least: float = 0.0
    """On a log scale, the value must be above this."""
    most: float = math.inf
    search: tuple[int, int] | None = None
    """The decades that tuning tries, counted from the value that suits the data."""
    alternative: Alternative | None = None

    def allows(self, value: object) -> bool:
        try:
            if not (isinstance(value, Real) and math.isfinite(number := float(value))):
                return False
        except OverflowError:  # a whole number of over 308 digits
            return False
        if self.scale == "log":
            return self.least < number <= self.most
        return self.least <= number <= self.most and (self.scale == "linear" or number.is_integer())

    def checked(self, name: str, value: Any) -> float:
        if self.allows(value):
            return int(value) if self.scale == "integer" else float(value)
        kind = "a whole number" if self.scale == "integer" else "a finite number"
        if self.scale == "log":
            bounds = f" above {self.least:g}"
            bounds += f" and at most {self.most:g}" if self.most < math.inf else ""
        elif self.most < math.inf:
            bounds = f" from {self.least:g} to {self.most:g}"
        else:
            bounds = f", {self.least:g} or more" if self.least > -math.inf else ""
        raise ValueError(f"{name} must be {kind}{bounds}, not {value!r}")


def declared(parameter: Parameter) -> Any:
    """A field of a `Parametrised` dataclass."""
    return field(default=parameter.default, metadata={"parameter": parameter})


@dataclass(frozen=True)
class Parametrised:
    name: ClassVar[str]
    """In options and files."""
    title: ClassVar[str]
    """In the window."""

    def __post_init__(self) -> None:
        for name, parameter in self.parameters().items():
            object.__setattr__(self, name, parameter.checked(name, getattr(self, name)))

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        return {f.name: f.metadata["parameter"] for f in fields(cls) if "parameter" in f.metadata}

    @property
    def values(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in self.parameters()}
