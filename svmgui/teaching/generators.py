"""Seeded data sets in the shapes that lectures use. All are a few units wide."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from svmgui.core.arrays import Floats, Indices
from svmgui.core.kernels import RBF, Polynomial
from svmgui.dataset import Dataset, Generator, Split
from svmgui.i18n import N_
from svmgui.models.model import CSVC, Model
from svmgui.models.one_class import OneClass
from svmgui.models.svr import SVR
from svmgui.scene import Scene

Random = np.random.Generator


@dataclass(frozen=True)
class Shape:
    title: str
    noiseless: Callable[[Indices, Random], Floats]
    """Where points with these labels would lie without noise."""
    noise: float
    model: Model
    classes: tuple[str, ...] = Dataset.classes
    """Those that its points belong to."""
    noise_scales: tuple[float, float] = (1.0, 1.0)
    """How much of the noise goes into each coordinate."""


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _blobs(labels: Indices, rng: Random) -> Floats:
    return _polar(2.6, 0.6 + np.pi * labels)


def _overlap(labels: Indices, rng: Random) -> Floats:
    return _polar(1.3, 0.6 + np.pi * labels)


def _moons(labels: Indices, rng: Random) -> Floats:
    upper: Floats = _polar(2.4, rng.uniform(0, np.pi, len(labels))) - np.array([1.2, 0.6])
    return upper * (1.0 - 2 * labels[:, None])


def _rings(labels: Indices, rng: Random) -> Floats:
    return _polar(1.2 + 2.0 * labels, rng.uniform(0, 2 * np.pi, len(labels)))


def _xor(labels: Indices, rng: Random) -> Floats:
    return _polar(2.6, np.pi * (0.25 + labels / 2 + np.arange(len(labels)) // 2 % 2))


def _spirals(labels: Indices, rng: Random) -> Floats:
    along = np.sqrt(rng.uniform(0.02, 1, len(labels)))
    return _polar(4 * along, 3 * np.pi * along + np.pi * labels)


def _three_blobs(labels: Indices, rng: Random) -> Floats:
    return _polar(2.4, np.pi / 2 + 2 * np.pi / 3 * labels)


def _curve(labels: Indices, rng: Random) -> Floats:
    x = rng.uniform(-4.5, 4.5, len(labels))
    return np.column_stack([x, 2 * np.sin(x) + 0.3 * x])


def _cloud(labels: Indices, rng: Random) -> Floats:
    """Every tenth point is an outlier."""
    far = np.arange(len(labels)) % 10 == 9
    return _polar(far * rng.uniform(3, 4.2, len(labels)), rng.uniform(0, 2 * np.pi, len(labels)))


SHAPES = {
    "blobs": Shape(N_("Blobs"), _blobs, 0.8, Model()),
    "overlap": Shape(N_("Overlap"), _overlap, 1.1, Model()),
    "moons": Shape(N_("Moons"), _moons, 0.35, Model(RBF(), CSVC(10))),
    "rings": Shape(N_("Rings"), _rings, 0.3, Model(RBF(0.2), CSVC(10))),
    "xor": Shape(N_("XOR"), _xor, 0.7, Model(Polynomial(2))),
    "spirals": Shape(N_("Spirals"), _spirals, 0.12, Model(RBF(1), CSVC(10))),
    "three": Shape(N_("Three classes"), _three_blobs, 0.9, Model(), ("A", "B", "C")),
}
UNLABELLED_SHAPES = {
    "curve": Shape(N_("Noisy curve"), _curve, 0.4, Model(RBF(), SVR(10, 0.5)), ("1",), (0, 1)),
    "cloud": Shape(N_("Cloud with outliers"), _cloud, 0.8, Model(RBF(0.1), OneClass(0.15)), ("1",)),
}
ALL_SHAPES = SHAPES | UNLABELLED_SHAPES


def generate(generator: Generator, size: int, seed: int) -> Scene:
    """A scene of `size` points, with a model that suits them."""
    shape = ALL_SHAPES[generator.shape]
    classes = max(shape.classes, Dataset.classes, key=len)  # a scene has at least two
    dataset = Dataset(classes=classes).added(*_draw(generator, size, [seed, 0]))
    return Scene(replace(dataset, generator=generator)).with_model(shape.model)


def with_fresh_test_points(dataset: Dataset, size: int, seed: int) -> Dataset:
    """With new test points from its own generator."""
    assert dataset.generator
    points = _draw(dataset.generator, size, [seed, 1])  # never the stream of the training points
    return dataset.added(*points, Split.TEST)


def _draw(generator: Generator, size: int, seed: list[int]) -> tuple[Floats, Indices]:
    shape, rng = ALL_SHAPES[generator.shape], np.random.default_rng(seed)
    labels = np.arange(size) % len(shape.classes)
    points = shape.noiseless(labels, rng)
    noise = generator.noise * rng.normal(size=(size, 2)) * shape.noise_scales
    return (points + noise).round(3), labels
