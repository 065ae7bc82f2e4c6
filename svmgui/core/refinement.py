"""The w of the linear kernel, found to more digits than the sum w = Σ βᵢxᵢ holds.

With salaries near 10⁵ and β near 100, terms of 10⁷ must cancel to a weight near 10⁻⁵. The last
bit of one β then moves f visibly, so no β in float64 gives the optimal f. But the free points
lie on the margin, and those equations fix w in the directions that they span. Solving them moves
the free β only in their last digits. This is a step of iterative refinement: the pair that is
certified is that w and the unrounded β.
"""

import numpy as np

from svmgui.core.arrays import EPS, Floats, Mask, accurate_sum, only_rounding
from svmgui.core.gram import Product
from svmgui.core.precision import TOLERANCE, Precision
from svmgui.core.qp import QP
from svmgui.core.span import Span, pinning_rows

# The unrounded β may differ from the one reported by this share of the largest. It is the
# accuracy that the certificate asks of Σβ and of the bounds.
_MAX_CORRECTION = 1e-9
# w = Σ βᵢxᵢ must hold to this share of the terms. That is 450 roundings, enough for a long sum.
_STATIONARITY = 1e-13
_CANCELLED = 4 * EPS  # of the terms: a sum this small is 0 for the decimals as typed
_PROBES = 100  # columns whose rounding is followed one by one; more are followed in groups
# A column whose terms reach f with less than this weight may be summed, not refined. Its
# rounding is then no more than the margin equations themselves would bring.
_SUMMABLE = 64


def sharpest_product(qp: QP, beta: Floats, near: Product | None) -> Product:
    """Kβ, from a refined w where that is more accurate."""
    product = qp.gram.times(beta, near, qp.unit)
    if product.w is not None or not qp.kernel.linear:
        return product
    plain = Precision(qp, product)
    if plain.is_full or (refined := _refined_product(qp, beta)) is None:
        return product
    sharper = Precision(qp, refined)
    return refined if sharper.is_full or sharper.tolerance < plain.tolerance else product


def _refined_product(qp: QP, beta: Floats) -> Product | None:
    """Kβ as Xw. None unless β is within rounding of putting its free points on the margin."""
    sizes = np.abs(qp.gram.points)
    reach = sizes.max(axis=0) * (np.abs(beta) @ sizes)
    if not np.isfinite(reach).all():
        return None
    if product := _refined_in(np.ones(len(reach), dtype=bool), qp, beta):
        return product
    # The margin equations say little about the weight of a tiny column, so try it as a sum.
    large = reach > _SUMMABLE * qp.unit
    return _refined_in(large, qp, beta) if large.any() and not large.all() else None


def _refined_in(columns: Mask, qp: QP, beta: Floats) -> Product | None:
    """Refine the weights of these columns, and sum the others."""
    points, sizes = qp.gram.points, np.abs(qp.gram.points)
    rows = pinning_rows(qp, points[:, columns], beta)
    pinning, anchors = points[rows], points[rows[: len(qp.sums)]]
    span = Span(pinning[:, columns], qp.group_of[rows])
    groups = zip(qp.group_rows, qp.sums, strict=True)
    sum_errors = [accurate_sum(beta[group], less=total) for group, total in groups]
    summed = beta @ points - sum_errors @ anchors
    terms = np.abs(beta) @ sizes + np.abs(beta[rows]).sum() * np.abs(anchors).max(axis=0)

    # In the directions that the free points leave open, w is still the sum, with its rounding.
    open_part = span.normal_part(summed[None, columns])[0]
    open_terms = _open_terms(span, terms[columns])
    cancelled = np.abs(open_part) <= _CANCELLED * open_terms
    open_part[cancelled] = open_terms[cancelled] = 0

    w = np.where(columns, 0, summed)
    pinned_part, coefficients = span.interpolate(qp.targets[rows] - pinning @ w)
    w[columns] = pinned_part + open_part
    w[columns] += span.interpolate(qp.targets[rows] - pinning @ w)[0]

    correction = span.coefficients((w - summed)[columns])
    allowed = np.minimum(qp.room(beta)[rows], _MAX_CORRECTION * np.abs(beta).max())
    if not (np.abs(correction) <= allowed).all():
        return None
    mismatch = np.where(columns, w - summed, correction @ pinning)
    if not (np.abs(mismatch) <= _STATIONARITY * terms).all():
        return None
    largest = sizes.max(axis=0)
    if (largest * np.abs(w))[only_rounding(largest)].sum() > TOLERANCE * qp.unit:
        return None

    # Rounding in the QR factors tilts the span, which leaks some of w into the open directions.
    leak = _open_terms(span, (np.abs(coefficients) @ sizes[rows])[columns])
    terms[columns] = open_terms + leak
    magnitude = float(largest @ (np.abs(w) + terms) + qp.unit)
    return Product(beta, points @ w, w=w, magnitude=magnitude)


def _open_terms(span: Span, terms: Floats) -> Floats:
    """How much of each column's `terms` reaches each component of w, through open directions."""
    columns = np.arange(len(terms))
    probes = np.zeros((min(len(terms), _PROBES), len(terms)))
    probes[columns % _PROBES, columns] = terms
    reached: Floats = np.abs(span.normal_part(probes)).sum(axis=0)
    return reached
