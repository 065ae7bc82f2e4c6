"""The user's work, as one immutable value. Every edit returns a new Scene."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import Floats, Indices, Mask, finite_floats
from svmgui.core.kernels import KERNELS, RBF, Kernel, Linear, Polynomial
from svmgui.core.problem import checked_cap
from svmgui.i18n import _
from svmgui.numerals import MINUS, as_number

MAX_CLASSES = 10
MAX_POINTS = 200_000
MAX_COORDINATE = 1e100


@dataclass(frozen=True)
class Model:
    """What to train. It remembers C under a hard margin, and each kernel's own settings."""

    kernel_name: str = Linear.name
    hard: bool = False
    C: float = 1.0
    polynomial: Polynomial = Polynomial()
    rbf: RBF = RBF()

    def __post_init__(self) -> None:
        if self.kernel_name not in KERNELS:
            raise ValueError(f"the kernel must be one of {', '.join(KERNELS)}")
        if math.isinf(checked_cap(self.C)):
            raise ValueError("C must be finite; a hard margin is asked for separately")

    @property
    def kernel(self) -> Kernel:
        return next(k for k in (Linear(), self.polynomial, self.rbf) if k.name == self.kernel_name)

    @property
    def cap(self) -> float:
        """The bound on each α: C, or infinity for a hard margin."""
        return math.inf if self.hard else self.C

    def tuned(self, **settings: Any) -> "Model":
        """With the present kernel's gamma, degree or coef0 changed."""
        match self.kernel:
            case Polynomial() as old:
                return replace(self, polynomial=replace(old, **settings))
            case RBF() as old:
                return replace(self, rbf=replace(old, **settings))
        return self


@dataclass(frozen=True)
class Scaling:
    """How standardised coordinates came from the original ones: (x − mean) / deviation."""

    mean: tuple[float, ...]
    deviation: tuple[float, ...]


@dataclass(frozen=True)
class Recipe:
    """The generator that drew the points, from which test points can be drawn afresh."""

    shape: str
    noise: float


@dataclass(frozen=True)
class View:
    """The part of the plane to show: at least this wide and high, about this centre."""

    x: float = 0.0
    y: float = 0.0
    width: float = 11.0
    height: float = 9.0

    def zoomed(self, factor: float, about: Floats | None = None) -> "View":
        """Magnified, with the point `about`, or else the centre, staying where it is."""
        x, y = (self.x, self.y) if about is None else about.tolist()
        centre = x + (self.x - x) / factor, y + (self.y - y) / factor
        return View(*centre, self.width / factor, self.height / factor)


@dataclass(frozen=True, eq=False)
class Scene:
    """Points with one row each in `X`, `labels`, `ids` and `is_test`."""

    X: Floats = field(default_factory=lambda: np.empty((0, 2)))
    labels: Indices = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    """Positions in `classes`, which also decide shape and colour."""
    ids: Indices = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    """The numbers that users see. They rise with the row and survive every edit."""
    is_test: Mask = field(default_factory=lambda: np.empty(0, dtype=bool))
    classes: tuple[str, ...] = ("1", "-1")
    features: tuple[str, ...] = ("x1", "x2")
    model: Model = Model()
    scaling: Scaling | None = None
    recipe: Recipe | None = None
    hidden: bool = False
    """Whether the answer is kept from view, as in an exercise."""
    guess: tuple[tuple[float, ...], tuple[float, ...]] | None = None
    """Two points of a line drawn by hand."""
    indices: tuple[int, ...] | None = None
    """Each feature's index in the libsvm file that it came from."""

    def __post_init__(self) -> None:
        for array in (self.X, self.labels, self.ids, self.is_test):
            array.flags.writeable = False

    def __len__(self) -> int:
        return len(self.ids)

    def same_as(self, other: "Scene") -> bool:
        pairs = ((getattr(self, f.name), getattr(other, f.name)) for f in fields(self))
        return all(
            a is b or (np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b)
            for a, b in pairs
        )

    @cached_property
    def class_order(self) -> tuple[int, ...]:
        """The labels, sorted by class name. Of two classes, the later is +1."""
        return tuple(map(self.classes.index, sorted_names(self.classes)))

    @property
    def libsvm_indices(self) -> tuple[int, ...]:
        return self.indices or tuple(range(1, len(self.features) + 1))

    def class_title(self, label: int) -> str:
        """The class's name as shown, which is +1 or −1 for the textbook's two."""
        name = self.classes[label]
        return {"1": "+1", "-1": MINUS + "1"}.get(name, name) if "-1" in self.classes else name

    def rows_of(self, ids: Collection[int]) -> Indices:
        """The rows, in order, of those `ids` that are in the scene."""
        if not len(self):
            return self.ids
        wanted = np.sort(np.fromiter(ids, dtype=np.intp, count=len(ids)))
        rows = np.minimum(np.searchsorted(self.ids, wanted), len(self) - 1)
        return np.extract(self.ids[rows] == wanted, rows)

    def added(self, points: ArrayLike, labels: ArrayLike, *, test: bool = False) -> "Scene":
        X = _checked(points).reshape(-1, len(self.features))
        if len(self) + len(X) > MAX_POINTS:
            raise ValueError(_("A scene holds at most {limit:,} points.").format(limit=MAX_POINTS))
        first = int(self.ids.max(initial=0)) + 1
        return replace(
            self,
            X=np.vstack([self.X, X]),
            labels=np.append(self.labels, np.broadcast_to(labels, len(X)).astype(np.intp)),
            ids=np.append(self.ids, np.arange(first, first + len(X))),
            is_test=np.append(self.is_test, np.full(len(X), test)),
        )

    def moved(self, rows: Indices, points: ArrayLike) -> "Scene":
        X = self.X.copy()
        X[rows] = _checked(points)
        return replace(self, X=X)

    def relabelled(self, rows: Indices, labels: ArrayLike) -> "Scene":
        new = self.labels.copy()
        new[rows] = labels
        return replace(self, labels=new)

    def removed(self, rows: Indices | Mask) -> "Scene":
        keep = np.ones(len(self), dtype=bool)
        keep[rows] = False
        arrays = {name: getattr(self, name)[keep] for name in ("X", "labels", "ids", "is_test")}
        return replace(self, **arrays, recipe=self.recipe if keep.any() else None)

    def with_model(self, model: Model) -> "Scene":
        return replace(self, model=model)

    def with_classes(self, names: Sequence[str]) -> "Scene":
        """With the classes renamed, in order. Further names are new classes."""
        return replace(self, classes=checked_classes(names))

    def without_class(self, label: int) -> "Scene":
        """Without the class and its points."""
        scene = self.removed(self.labels == label)
        classes = checked_classes(self.classes[:label] + self.classes[label + 1 :])
        labels = scene.labels - (scene.labels > label)
        return replace(scene, classes=classes, labels=labels, recipe=None)

    def in_the_plane(self) -> "Scene":
        """Points with a single feature get a second that is 0, so that they can be drawn."""
        if len(self.features) != 1:
            return self
        second = "x2" if self.features != ("x2",) else "x3"
        indices = self.indices and (*self.indices, self.indices[0] + 1)
        X = np.pad(self.X, ((0, 0), (0, 1)))
        return replace(self, X=X, features=(*self.features, second), indices=indices)

    def standardised(self) -> "Scene":
        """With each feature at mean 0 and population variance 1 over the training points.

        A feature stays as it is if a test point, or the scaling itself, would pass the limit.
        """
        training = self.X[~self.is_test]
        if not len(training):
            return self
        old = self.scaling or Scaling((0.0,) * len(self.features), (1.0,) * len(self.features))
        spread = np.ptp(training, axis=0)
        unit = np.ldexp(1.0, np.frexp(spread)[1])  # so that tiny squares do not vanish
        with np.errstate(all="ignore"):
            mean = np.where(spread > 0, training.mean(axis=0), training[0])
            deviation = np.where(spread > 0, (training / unit).std(axis=0) * unit, 1.0)
            X = (self.X - mean) / deviation
        mean, deviation = old.mean + mean * old.deviation, deviation * old.deviation
        fits = (np.abs(np.vstack([X, mean, deviation])) <= MAX_COORDINATE).all(axis=0) & (
            deviation > 0
        )
        mean, deviation = np.where(fits, [mean, deviation], [old.mean, old.deviation])
        scaling = Scaling(tuple(mean.tolist()), tuple(deviation.tolist()))
        return replace(self, X=np.where(fits, X, self.X), scaling=scaling, guess=None)

    def unscaled(self) -> "Scene":
        """In the original units again."""
        if not self.scaling:
            return self
        return replace(self, X=self.X * self.scaling.deviation + self.scaling.mean, scaling=None)

    def with_test_points(self, points: Floats, labels: Indices) -> "Scene":
        """With test points given in the original units, which are scaled as the others were."""
        if self.scaling:
            points = (points - self.scaling.mean) / self.scaling.deviation
        return self.added(points, labels, test=True)

    def held_out(self, share: float, seed: int) -> "Scene":
        """With this share of each class, drawn at random, as the only test points."""
        is_test, rng = np.zeros(len(self), dtype=bool), np.random.default_rng(seed)
        for label in np.unique(self.labels):
            rows = rng.permutation(np.flatnonzero(self.labels == label))
            is_test[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
        scene = replace(self, is_test=is_test)
        return scene.standardised() if self.scaling else scene

    def fitted_view(self) -> View:
        """A view of all the points, with room around them."""
        if not len(self):
            return View()
        low, high = self.X.min(axis=0), self.X.max(axis=0)
        size = float((high - low).max()) or 8.0
        width, height = (high - low + 0.24 * size + (0 if (high > low).any() else 6)).tolist()
        x, y = ((low + high) / 2).tolist()
        return View(x, y, width, height)


def scene_of(X: Floats, names: Sequence[str], features: Sequence[str]) -> Scene:
    """A scene whose points belong to the classes so named."""
    classes = sorted_names(set(names))
    if len(classes) == 2:
        classes.reverse()  # so that +1 always has the first shape and colour
    for spare in Scene.classes:  # the window needs two classes to place
        if len(classes) < 2 and float(spare) not in map(as_number, classes):
            classes.append(spare)
    label_of = {name: label for label, name in enumerate(classes)}
    empty = Scene(X[:0], classes=checked_classes(classes), features=tuple(features))
    return empty.added(X, [label_of[name] for name in names])


def feature_number(name: str) -> int:
    """3 for the unnamed feature x3, and 0 for a named one."""
    match = re.fullmatch(r"x(\d{1,5})", name)
    return int(match[1]) if match else 0


def sorted_names(names: Collection[str]) -> list[str]:
    """Class names sort as numbers if all are numbers, otherwise as text."""
    if any(as_number(name) is None for name in names):
        return sorted(names)
    return sorted(names, key=float)


def checked_classes(names: Sequence[str]) -> tuple[str, ...]:
    """The names as a tuple, or a ValueError if they cannot name a scene's classes."""
    if not 2 <= len(names) <= MAX_CLASSES:
        raise ValueError(_("A scene has from 2 to {limit} classes.").format(limit=MAX_CLASSES))
    if not all(name.strip() for name in names):
        raise ValueError(_("A class needs a name."))
    if len({name if as_number(name) is None else float(name) for name in names}) < len(names):
        raise ValueError(_("Two classes cannot have the same name."))
    return tuple(names)


def _checked(points: ArrayLike) -> Floats:
    X = finite_floats(points, "a point")
    if np.abs(X).max(initial=0) > MAX_COORDINATE:
        raise ValueError(_("A coordinate can be at most {limit:g}.").format(limit=MAX_COORDINATE))
    return X
