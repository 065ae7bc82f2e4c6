"""Proofs that no hard margin exists.

If each β has only one finite bound, and t rewards moving away from it, the QP is a hard margin:
the signs y of the open sides are the labels. It is unbounded exactly when the classes' convex
hulls meet in feature space (Bennett and Bredensteiner, "Duality and geometry in SVM classifiers",
2000): when Σ λᵢyᵢφ(xᵢ) = 0 and Σ λᵢyᵢ = 0 for some λ ≥ 0, not all 0. The points with λ > 0 are the
proof.
"""

import numpy as np

from svmgui.core.arrays import EPS, Floats, group_equal_rows, only_rounding
from svmgui.core.errors import NoSolution
from svmgui.core.kernels import Polynomial
from svmgui.core.origin import Origin
from svmgui.core.progress import ProgressCallback
from svmgui.core.qp import QP
from svmgui.core.solver.hull import nearest_to_origin

_MAX_ENTRIES = 30_000_000  # of the matrix of features: 240 MB
_SAME_BITS = 48  # of 53; places that agree in these differ only by a few roundings
_NO_WEIGHT = 1e-14  # of weights that add up to 1: what rounding leaves of a 0
_MOSTLY_ZERO = 1e-9  # a column's usual size is no guide if it is below this share of its largest


def is_hard_margin(qp: QP) -> bool:
    return len(qp.sums) == 1 and bool(
        np.isinf(np.where(qp.t > 0, qp.upper, qp.lower)).all() and qp.t.all()
    )


def check_for_twins(qp: QP) -> None:
    """Raise NoSolution if one place holds both labels. Nothing else defeats a radial kernel."""
    mantissa, exponent = np.frexp(qp.X)
    rounded = np.ldexp(np.round(mantissa * 2.0**_SAME_BITS), exponent - _SAME_BITS)
    places, positive = group_equal_rows(rounded), qp.t > 0
    both = np.intersect1d(places[positive], places[~positive])
    if both.size:
        here = places == both[0]
        raise NoSolution(
            "not_separable", (int(np.argmax(here & side)) for side in (positive, ~positive))
        )


def check_hulls(qp: QP, watch: ProgressCallback) -> None:
    """Raise NoSolution if the hulls meet, up to the rounding of the coordinates."""
    kernel, X = qp.kernel.as_polynomial, qp.X
    if kernel is None:
        return
    # Only the family of polynomials matters, so any well-scaled member of it will do.
    affine = kernel.coef0 > 0 or kernel.degree == 1
    standard = Polynomial(kernel.degree, 1.0, float(affine))
    points = Origin.among(X).measure(X) if affine else X
    scale = _typical_sizes(points)
    features = _with_constant(standard, points / scale)
    if features is None or not np.isfinite(features).all():
        return
    lengths = np.linalg.norm(features, axis=1)
    vectors = features * (np.sign(qp.t) / lengths)[:, None]
    weights = nearest_to_origin(vectors, watch)

    # How far the witnesses' features could move if each coordinate changed in its last bit.
    rows = np.flatnonzero(weights > _NO_WEIGHT)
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
    typical: Floats = np.where(usual > _MOSTLY_ZERO * largest, usual, largest)
    return typical
