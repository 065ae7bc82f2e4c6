"""Carry the multipliers of an earlier solution over to an edited problem."""

import numpy as np

from svmgui.core.active_set import balanced
from svmgui.core.arrays import Indices, Mask, group_equal_rows
from svmgui.core.gram import Directions, Product
from svmgui.core.problem import Problem
from svmgui.core.solution import Solution


def carry_over(start: Solution, problem: Problem) -> Solution:
    """A feasible point of `problem` that is as like `start` as the edit allows."""
    old = start.problem
    source, unmoved = _match(old, problem)
    known = (source >= 0) & (old.y[source] == problem.y)

    # Scaling all of α with C keeps the capped points capped, and Σβ = 0.
    largest = float(start.alpha.max())
    follows_cap = not problem.hard and (largest == old.C or largest > problem.C)
    scale = problem.C / largest if follows_cap else 1.0
    alpha = np.minimum(scale * start.alpha, problem.C)
    if follows_cap:
        alpha[start.alpha == largest] = problem.C

    distance = np.where(known, np.abs(start.residuals - start.level)[source], 0.0)
    beta = balanced(problem, np.where(known, alpha[source], 0.0) * problem.y, distance)
    near = None
    if old.kernel == problem.kernel and problem.gram.features is None:
        near = _carried_product(start, problem, source, unmoved, scale)
        if directions := old.gram.directions:
            target = np.full(len(old.y) + 1, -1)
            target[source[unmoved]] = np.flatnonzero(unmoved)
            problem.gram.directions = Directions(target[directions.rows], directions.Z)
    return Solution(problem, np.abs(beta), near)


def _match(old: Problem, new: Problem) -> tuple[Indices, Mask]:
    """For each new row, the old row that it came from or −1; and whether it is still there."""
    n = len(new.y)
    if len(old.y) == n:
        unmoved = (old.X == new.X).all(axis=1)
        if 2 * np.count_nonzero(unmoved) > n:
            return np.arange(n), unmoved

    # Pair the k-th copy of a row in the new problem with its k-th copy in the old one.
    groups = group_equal_rows(np.vstack([np.column_stack([p.X, p.y]) for p in (old, new)]))
    old_keys, new_keys = (_numbered_copies(g, len(groups)) for g in np.split(groups, [len(old.y)]))
    _, old_rows, new_rows = np.intersect1d(old_keys, new_keys, True, return_indices=True)
    source = np.full(n, -1)
    source[new_rows] = old_rows
    unmoved = source >= 0
    if len(old.y) == n:  # the rows that are left have been moved
        source[~unmoved] = np.setdiff1d(np.arange(n), old_rows, assume_unique=True)
    return source, unmoved


def _numbered_copies(groups: Indices, base: int) -> Indices:
    """Distinct keys: each item's group times `base`, plus how many of its group precede it."""
    order = np.argsort(groups, kind="stable")
    keys = groups * base
    keys[order] += np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return keys


def _carried_product(
    start: Solution, problem: Problem, source: Indices, unmoved: Mask, scale: float
) -> Product | None:
    """The old Kβ on the new points, without the terms of points that have moved or gone."""
    if 2 * np.count_nonzero(unmoved) < max(len(unmoved), len(start.beta)):
        return None
    gram, old_gram, kept = problem.gram, start.problem.gram, source[unmoved]
    gone = start.beta.copy()
    gone[kept] = 0
    beta, values = np.zeros(len(source)), np.empty(len(source))
    beta[unmoved] = start.beta[kept]
    values[unmoved] = (start.product.values - old_gram.sums(old_gram.points, gone))[kept]
    values[~unmoved] = gram.sums(gram.points[~unmoved], beta)
    drift = start.product.drift + 2 * old_gram.update_error(gone, start.product.values)
    return Product(scale * beta, scale * values, scale * drift)
