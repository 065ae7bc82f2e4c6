"""From each earlier version of the scene file to the next. Each works on the parsed JSON."""

from collections.abc import Callable

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.dataset import MAX_COORDINATE
from svmgui.formats.errors import check_shape
from svmgui.formats.fields import Json, field, items, require, vector
from svmgui.models.scaling import Scaling

_DEFAULT_KERNELS = {
    "linear": {},
    "poly": {"degree": 3, "gamma": 1.0, "coef0": 1.0},
    "rbf": {"gamma": 0.5},
}


def _from_version_1(old: Json) -> Json:
    """Version 1 had one model, and kept standardised points in place of the user's."""
    settings = field(old, "model", dict)
    kernels: Json = {"linear": {}, **{k: field(settings, k, dict) for k in ("poly", "rbf")}}
    require((chosen := field(settings, "kernel", str)) in kernels, "kernel")
    model: Json = {
        "svm": {"name": "c-svc", "C": settings.get("C"), "hard": settings.get("hard")},
        "kernel": {**kernels[chosen], "name": chosen},
        "remembered": [
            {**values, "name": name}
            for name, values in kernels.items()
            if name != chosen and values != _DEFAULT_KERNELS[name]
        ],
    }
    points = [
        {**point, "split": "test" if field(point, "test", bool, False) else "training"}
        for point in items(old, "points", dict)
    ]
    if numbers := field(old, "scaling", dict, {}):
        width = len(items(old, "features", str))
        check_shape(len(points), width)
        scaling = Scaling(vector(numbers, "mean", width), vector(numbers, "deviation", width))
        require(min(scaling.deviation, default=0) > 0, "deviation")
        scaled = np.reshape([vector(point, "x", width) for point in points], (-1, width))
        X = _original(scaled, scaling)
        # Where the user's units cannot tell the points apart, the standardised ones are the data.
        if np.abs(X).max(initial=0) <= MAX_COORDINATE and np.allclose(
            scaling.apply(X), scaled, 0, 1e-9 * np.abs(scaled).max(initial=1)
        ):
            model["scaling"] = numbers
            points = [{**point, "x": x} for point, x in zip(points, X.tolist(), strict=True)]
    exercise = {"hidden": old.get("answer_hidden", False), "guess": old.get("guess", {})}
    view = {"range": old.get("view", {})}
    return {**old, "models": [model], "points": points, "exercise": exercise, "view": view}


def _original(scaled: Floats, scaling: Scaling) -> Floats:
    """The points in the user's units, as typed: 39.1 and not 39.099999999999994.

    Each is the shortest decimal that standardises to the stored value, where there is one.
    """
    nearest = scaling.invert(scaled)
    X = nearest
    with np.errstate(all="ignore"):
        size = np.maximum(np.abs(nearest), np.abs(scaling.mean) + scaling.deviation)
        unit = 10.0 ** (12 - np.floor(np.log10(size)))
        typed = np.rint(nearest * unit) / unit + 0.0
        for guess in (
            np.nextafter(nearest, -np.inf),
            np.nextafter(nearest, np.inf),
            nearest,
            typed,
        ):
            X = np.where(scaling.apply(guess) == scaled, guess, X)
    return X


MIGRATIONS: dict[int, Callable[[Json], Json]] = {1: _from_version_1}
