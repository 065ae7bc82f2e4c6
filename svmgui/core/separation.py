"""Proofs that no hard margin exists.

The classes cannot be separated exactly when their convex hulls meet in feature space: when
Σ λᵢ yᵢ φ(xᵢ) = 0 and Σ λᵢ yᵢ = 0 for some λ ≥ 0, not all 0. The points with λ > 0 are the proof.
"""

import numpy as np

from svmgui.core.arrays import EPS, Floats, group_equal_rows, only_rounding
from svmgui.core.hull import nearest_to_origin
from svmgui.core.kernels import Linear, Polynomial
from svmgui.core.origin import Origin
from svmgui.core.problem import NoSolution, Problem, Watch

_MAX_ENTRIES = 30_000_000  # of the matrix of features


def check_for_twins(problem: Problem) -> None:
    """Raise NoSolution if one place holds both labels. Nothing else defeats an RBF kernel."""
    mantissa, exponent = np.frexp(problem.X)
    places = group_equal_rows(np.ldexp(np.round(mantissa * 2.0**48), exponent - 48))
    both = np.intersect1d(places[problem.y > 0], places[problem.y < 0])
    if both.size:
        here = places == both[0]
        raise NoSolution(
            "not_separable", (int(np.argmax(here & (problem.y == y))) for y in (-1, 1))
        )


def check_hulls(problem: Problem, watch: Watch) -> None:
    """Raise NoSolution if the hulls meet, up to the rounding of the coordinates."""
    kernel, X = problem.kernel, problem.X
    if isinstance(kernel, Linear):
        kernel = Polynomial(degree=1)
    if not isinstance(kernel, Polynomial):
        return
    # Only the family of polynomials matters, so any well-scaled member of it will do.
    standard = Polynomial(kernel.degree, 1.0, float(kernel.coef0 > 0))
    points = Origin.among(X).measure(X) if standard.coef0 or standard.degree == 1 else X
    scale = _typical_sizes(points)
    features = _with_constant(standard, points / scale)
    if features is None or not np.isfinite(features).all():
        return
    lengths = np.linalg.norm(features, axis=1)
    vectors = features * (problem.y / lengths)[:, None]
    weights = nearest_to_origin(vectors, watch)

    rows = np.flatnonzero(weights > 1e-14)
    size, blur = np.abs(points[rows]) / scale, EPS * np.abs(X[rows]) / scale
    sharp, blurred = _with_constant(standard, size), _with_constant(standard, size + blur)
    assert sharp is not None
    assert blurred is not None
    rounding = np.linalg.norm((weights / lengths)[rows] @ (blurred - sharp))
    if np.linalg.norm(weights @ vectors) <= rounding + 8 * EPS * kernel.degree:
        raise NoSolution("not_separable", rows)


def _with_constant(kernel: Polynomial, X: Floats) -> Floats | None:
    """The kernel's features, and a constant one to stand for b."""
    features = kernel.features(X, limit=_MAX_ENTRIES // len(X))
    if features is None or kernel.coef0:
        return features
    return np.column_stack([features, np.ones(len(X))])


def _typical_sizes(X: Floats) -> Floats:
    """For each column, a size that most values stay within, whatever the outliers."""
    sizes = np.abs(X)
    largest = sizes.max(axis=0)
    usual = np.sort(sizes, axis=0)[len(X) * 3 // 4]
    largest[only_rounding(largest)] = largest.max() or 1.0  # so that it is not magnified
    typical: Floats = np.where(usual > 1e-9 * largest, usual, largest)
    return typical
