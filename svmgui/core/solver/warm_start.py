"""Carry the multipliers of an earlier solution over to an edited QP."""

from dataclasses import replace

import numpy as np

from svmgui.core.arrays import Floats, Indices, Mask, changed_rows, group_equal_rows
from svmgui.core.certificate import QPSolution
from svmgui.core.gram import Product
from svmgui.core.qp import QP
from svmgui.core.solver.feasibility import feasible


def warm_start(start: QPSolution, qp: QP) -> QPSolution:
    """A feasible point of `qp` that is as like `start` as the edit allows."""
    source, unmoved = _match(start.qp, qp)
    known = source >= 0
    if qp.groups is not None or start.qp.groups is not None:
        known &= start.qp.group_of[source] == qp.group_of
    beta, scale = _carried_beta(start, qp, source, known)
    beta = feasible(qp, beta, reluctance=np.where(known, np.abs(start.excess[source]), 0.0))
    if start.qp.kernel != qp.kernel or qp.gram.features is not None:
        return QPSolution(qp, beta)

    if directions := start.directions:
        kept = unmoved & known
        target = np.full(len(start.qp) + 1, -1)  # the last entry maps −1 to itself
        target[source[kept]] = np.flatnonzero(kept)
        directions = replace(directions, rows=target[directions.rows])
    return QPSolution(qp, beta, _carried_product(start, qp, source, unmoved, scale), directions)


def rescaled(start: QPSolution, qp: QP) -> QPSolution:
    """As `warm_start`, for a QP that differs only in its bounds."""
    everything = np.arange(len(qp))
    beta, scale = _carried_beta(start, qp, everything, everything >= 0)
    return QPSolution(qp, feasible(qp, beta, np.abs(start.excess)), start.scaled_product(scale))


def _carried_beta(start: QPSolution, qp: QP, source: Indices, known: Mask) -> tuple[Floats, float]:
    """The old β within the new bounds, and the factor by which most of it was scaled.

    When C changes, scaling all of β with it keeps the capped points capped, and Σβ = 0.
    """
    old = np.where(known, start.beta[source], 0.0)
    bounds = np.where(old > 0, qp.upper, qp.lower)
    capped = (old != 0) & ~start.free[source] & np.isfinite(bounds)
    if capped.any():
        ratios = bounds[capped] / old[capped]
        scale = float(np.partition(ratios, len(ratios) // 2)[len(ratios) // 2])
    else:
        limiting = (old != 0) & (bounds != 0)
        scale = float((bounds[limiting] / old[limiting]).min(initial=1.0))
    scale = scale if scale > 0 else 1.0
    return np.clip(np.where(capped, bounds, scale * old), qp.lower, qp.upper), scale


def _match(old: QP, new: QP) -> tuple[Indices, Mask]:
    """For each new row, the old row that it came from or −1; and whether it is still there."""
    n = len(new)
    if len(old) == n:
        unmoved = np.ones(n, dtype=bool)
        unmoved[changed_rows(old.X, new.X)] = False
        if 2 * np.count_nonzero(unmoved) > n:
            return np.arange(n), unmoved

    # Pair the k-th copy of a row in the new problem with its k-th copy in the old one.
    groups = group_equal_rows(
        np.vstack([np.column_stack([p.X, p.t, p.group_of]) for p in (old, new)])
    )
    old_keys, new_keys = (_numbered_copies(g, len(groups)) for g in np.split(groups, [len(old)]))
    _, old_rows, new_rows = np.intersect1d(old_keys, new_keys, True, return_indices=True)
    source = np.full(n, -1)
    source[new_rows] = old_rows
    unmoved = source >= 0
    if len(old) == n:  # the rows that are left have been moved
        source[~unmoved] = np.setdiff1d(np.arange(n), old_rows, assume_unique=True)
    return source, unmoved


def _numbered_copies(groups: Indices, base: int) -> Indices:
    """Distinct keys: each item's group times `base`, plus how many of its group precede it."""
    order = np.argsort(groups, kind="stable")
    keys = groups * base
    keys[order] += np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return keys


def _carried_product(
    start: QPSolution, qp: QP, source: Indices, unmoved: Mask, scale: float
) -> Product | None:
    """The old Kβ on the new points, without the terms of points that have moved or gone."""
    if 2 * np.count_nonzero(unmoved) < max(len(unmoved), len(start.beta)):
        return None
    gram, old_gram, kept = qp.gram, start.qp.gram, source[unmoved]
    gone = start.beta.copy()
    gone[kept] = 0
    beta = np.where(unmoved, start.beta[source], 0.0)
    values = (start.product.values - old_gram.sums(old_gram.points, gone))[source]
    values[~unmoved] = gram.sums(gram.points[~unmoved], beta)
    drift = start.product.drift + 2 * old_gram.update_error(gone, start.product.values)
    return Product(scale * beta, scale * values, scale * drift)
