"""Typed values out of parsed JSON or TOML. A wrong one is a ValueError that names its key."""

import re
import sys
from collections.abc import Mapping
from typing import Any, TypeVar

from svmgui.core.parameters import Parametrised
from svmgui.dataset import MAX_COORDINATE
from svmgui.i18n import _

Json = dict[str, Any]

_Kind = TypeVar("_Kind")
_Part = TypeVar("_Part", bound=Parametrised)
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def require(holds: bool, key: str) -> None:
    if not holds:
        raise ValueError(_("“{key}” is missing or has an impossible value.").format(key=key))


def _checked(value: Any, key: str, kind: type[_Kind]) -> _Kind:
    if kind is float and type(value) is int and abs(value) <= sys.float_info.max:
        value = float(value)
    require(type(value) is kind, key)
    if kind is str:  # JSON can spell half a surrogate pair, which no file could hold again
        require(not _SURROGATE.search(value), key)
    checked: _Kind = value
    return checked


def field(part: Json, key: str, kind: type[_Kind], default: object = None) -> _Kind:
    return _checked(part.get(key, default), key, kind)


def items(part: Json, key: str, kind: type[_Kind], default: object = None) -> list[_Kind]:
    return [_checked(item, key, kind) for item in field(part, key, list, default)]


def number(part: Json, key: str) -> float:
    value = field(part, key, float)
    require(abs(value) <= 1e3 * MAX_COORDINATE, key)
    return value


def vector(part: Json, key: str, length: int) -> tuple[float, ...]:
    values = items(part, key, float)
    require(len(values) == length and all(abs(v) <= MAX_COORDINATE for v in values), key)
    return tuple(values)


def part_of(part: Json, kinds: Mapping[str, type[_Part]]) -> _Part:
    """The kernel or SVM that is named, with a value for each field that it declares."""
    require((name := field(part, "name", str)) in kinds, "name")
    defaults = vars(kinds[name]())
    return kinds[name](**{key: field(part, key, type(defaults[key])) for key in defaults})
