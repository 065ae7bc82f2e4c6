"""Exercises for a class: any scene with a question, or generated ones that come out tidily."""

import hashlib
import json
import random
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from itertools import combinations, product

import numpy as np

from svmgui.dataset import Dataset
from svmgui.i18n import N_, _
from svmgui.models.model import Model
from svmgui.scene import Exercise, Scene

COUNT, MAX_COUNT, SEED = 30, 500, 1
SIZE = 7
"""Coordinates are whole numbers from 1 to this."""
QUESTION = N_(
    "Work out the hard-margin SVM for these points by hand. Give the {alpha} of each point, and "
    "the {w} and {b} of the separating hyperplane, scaled so that {margin} on the margin."
)

_NAME = "exercise"
_MAX_NUMERATOR, _MAX_DENOMINATOR = 29, 9
_MAX_W_SQUARED = 4  # so that the margin is at least one square wide, and plain to see
_REACH = 4  # of a support vector from the one of the other class, along each axis
_CLEAR = (Fraction(3, 2), 4)  # the range of y·f at a point that is no support vector

Point = tuple[int, int]
Vector = tuple[Fraction, Fraction]


def with_question(scene: Scene, question: str, name: str = _NAME) -> Scene:
    """The scene as students are to get it, or an ordinary one if the question is empty.

    Rewording a question keeps the id, so that copies which are handed out already still match.
    """
    if not question.strip():
        return replace(scene, exercise=replace(scene.exercise, question="", id=""))
    is_same = scene.exercise.id and not has_changed(scene)
    identifier = scene.exercise.id if is_same else f"{name}-{_fingerprint(scene)}"
    return replace(scene, exercise=Exercise(True, question=question.strip(), id=identifier))


def has_changed(scene: Scene) -> bool:
    """Whether the training points or the model differ from those when the question was set."""
    identifier = scene.exercise.id
    return identifier.startswith(_NAME + "-") and not identifier.endswith(_fingerprint(scene))


def _fingerprint(scene: Scene) -> str:
    dataset, model = scene.dataset, scene.model
    arrays = (dataset.ids, dataset.X, dataset.target, dataset.weight)
    digest = hashlib.sha256()
    for array in arrays:
        digest.update((array[dataset.is_training] + 0.0).astype("<f8").tobytes())
    parameters = {name: float(value) for name, value in model.kernel.values.items()}
    settings = (
        *(model.svm.name, float(model.svm.cap), model.kernel.formula, parameters),
        *(model.class_weights(dataset).tolist(), model.scaling and asdict(model.scaling)),
    )
    digest.update(json.dumps(settings).encode())
    return digest.hexdigest()[:8]


@dataclass(frozen=True)
class Variant:
    """Five points with a hard margin. Three are support vectors, and the optimum is unique."""

    number: int
    X: tuple[Point, ...]
    y: tuple[int, ...]
    alpha: tuple[Fraction, ...]
    w: Vector
    b: Fraction

    @property
    def name(self) -> str:
        return f"{_NAME}-{self.number:03d}"

    def margin(self, i: int) -> Fraction:
        """yᵢf(xᵢ)."""
        return self.y[i] * (_dot(self.w, self.X[i]) + self.b)

    def scene(self) -> Scene:
        """It holds no answer."""
        dataset = Dataset.of(np.array(self.X, dtype=float), list(map(str, self.y)), ("x1", "x2"))
        question = _(QUESTION).format(alpha="α", w="w", b="b", margin="y·f = 1")
        return with_question(Scene(dataset, (Model().tuned(hard=True),)), question, self.name)


def variants(count: int, seed: int) -> list[Variant]:
    """No two have the same w and b. A larger count adds to the same ones."""
    rng, triangles = random.Random(str(seed)), list(_tidy_triangles())
    found: dict[tuple[Vector, Fraction], Variant] = {}
    while len(found) < count:
        if variant := _placed(rng.choice(triangles), len(found) + 1, rng):
            found.setdefault((variant.w, variant.b), variant)
    return list(found.values())


@dataclass(frozen=True)
class _Triangle:
    """Three support vectors: one of class −1 at the origin, and then two of class +1."""

    corners: tuple[Point, Point, Point]
    alpha: tuple[Fraction, Fraction, Fraction]
    w: Vector


def _tidy_triangles() -> Iterator[_Triangle]:
    near = product(range(-_REACH, _REACH + 1), repeat=2)
    for (p1, p2), (q1, q2) in combinations(near, 2):
        if not (determinant := p1 * q2 - p2 * q1):
            continue
        # Cramer's rule, for w·p = w·q = 2 and then for w = α_p p + α_q q.
        w = Fraction(2 * (q2 - p2), determinant), Fraction(2 * (p1 - q1), determinant)
        of_p, of_q = (w[0] * q2 - w[1] * q1) / determinant, (p1 * w[1] - p2 * w[0]) / determinant
        alpha = of_p + of_q, of_p, of_q
        is_tidy = all(value.denominator <= _MAX_DENOMINATOR for value in (*alpha, *w))
        if is_tidy and min(alpha) > 0 and all(w) and w[0] ** 2 + w[1] ** 2 <= _MAX_W_SQUARED:
            yield _Triangle(((0, 0), (p1, p2), (q1, q2)), alpha, w)


def _placed(triangle: _Triangle, number: int, rng: random.Random) -> Variant | None:
    """Somewhere on the grid, with a further point behind each margin, if that place will do."""
    origin, sign = (rng.randint(1, SIZE), rng.randint(1, SIZE)), rng.choice((1, -1))
    grid = [(x1, x2) for x1 in range(1, SIZE + 1) for x2 in range(1, SIZE + 1)]
    X = [(origin[0] + x1, origin[1] + x2) for x1, x2 in triangle.corners]
    if not set(X) <= set(grid):
        return None
    w = sign * triangle.w[0], sign * triangle.w[1]
    b = -sign - _dot(w, origin)
    if abs(b.numerator) > _MAX_NUMERATOR:
        return None
    f = {point: _dot(w, point) + b for point in grid}
    for label in (1, -1):
        if not (clear := [point for point in grid if _CLEAR[0] <= label * f[point] <= _CLEAR[1]]):
            return None
        X.append(rng.choice(clear))
    y, alpha = (-sign, sign, sign, 1, -1), (*triangle.alpha, Fraction(0), Fraction(0))
    order = sorted(range(len(X)), key=lambda i: (-y[i], X[i]))  # which gives no support vector away
    return Variant(
        number,
        tuple(X[i] for i in order),
        tuple(y[i] for i in order),
        tuple(alpha[i] for i in order),
        w,
        b,
    )


def _dot(w: Vector, x: Point) -> Fraction:
    return w[0] * x[0] + w[1] * x[1]
