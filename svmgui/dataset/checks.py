"""The limits of a dataset, and the checks on what goes into one."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import Floats
from svmgui.core.inputs import finite_floats
from svmgui.i18n import _
from svmgui.numerals import as_number

MAX_CLASSES = 10
MAX_POINTS = 200_000
MAX_COORDINATE = 1e100
MAX_WEIGHT = 1e12


def sorted_names(names: Collection[str]) -> list[str]:
    """Class names sort as numbers if all are numbers, otherwise as text."""
    if any(as_number(name) is None for name in names):
        return sorted(names)
    return sorted(names, key=float)


def class_numbers(names: Sequence[str]) -> Floats:
    """The number that each name spells, if all do; otherwise its position."""
    if any(as_number(name) is None for name in names):
        return np.arange(len(names), dtype=np.float64)
    return np.clip(list(map(float, names)), -MAX_COORDINATE, MAX_COORDINATE)


def checked_classes(names: Sequence[str]) -> tuple[str, ...]:
    """The names as a tuple, or a ValueError if they cannot name a scene's classes."""
    if not 2 <= len(names) <= MAX_CLASSES:
        raise ValueError(_("A scene has from 2 to {limit} classes.").format(limit=MAX_CLASSES))
    if not all(name.strip() for name in names):
        raise ValueError(_("A class needs a name."))
    if len({name if as_number(name) is None else float(name) for name in names}) < len(names):
        raise ValueError(_("Two classes cannot have the same name."))
    return tuple(names)


def checked_points(points: ArrayLike) -> Floats:
    X = finite_floats(points, "a point")
    if np.abs(X).max(initial=0) > MAX_COORDINATE:
        raise ValueError(_("A coordinate can be at most {limit:g}.").format(limit=MAX_COORDINATE))
    return X


def checked_weights(weights: ArrayLike) -> Floats:
    array = finite_floats(weights, "a weight")
    if array.min(initial=0) < 0 or array.max(initial=0) > MAX_WEIGHT:
        raise ValueError(_("A weight must be from 0 to {limit:g}.").format(limit=MAX_WEIGHT))
    return array
