"""The optimum of the linear kernel in exact arithmetic, sharing no code with the solver."""

from fractions import Fraction

import numpy as np


def as_fractions(values):
    return np.vectorize(Fraction, otypes=[object])(values)


def solve_exactly(A, right):
    """Gauss–Jordan elimination. None if A is singular."""
    M = np.column_stack([A, right])
    for k in range(len(M)):
        rows = [i for i in range(k, len(M)) if M[i, k] != 0]
        if not rows:
            return None
        M[[k, rows[0]]] = M[[rows[0], k]]
        M[k] = M[k] / M[k, k]
        for i in range(len(M)):
            if i != k:
                M[i] = M[i] - M[i, k] * M[k]
    return M[:, -1]


def proved_optimum(solution):
    """α, w and b with the solution's points at their bounds, proved by the KKT conditions."""
    problem, free, capped = solution.problem, solution.free, solution.capped
    X, y = as_fractions(problem.X), as_fractions(problem.y)
    beta = as_fractions(np.where(capped, solution.alpha, 0)) * y
    held, ones = beta[capped] @ X[capped] + 0 * X[0], as_fractions(np.ones((free.sum(), 1)))
    system = np.block([[X[free] @ X[free].T, ones], [ones.T, 0 * ones[:1]]])
    found = solve_exactly(system, [*(y[free] - X[free] @ held), -beta.sum()])
    assert found is not None, "the free points are dependent"
    beta[free], b = found[:-1], found[-1]
    w, alpha = held + beta[free] @ X[free], beta * y
    margins = y * (X @ w + b)
    assert all(0 <= each <= problem.C for each in alpha)
    assert all(margins[capped] <= 1)
    assert all(margins[~capped] >= 1)
    return alpha.astype(float), w.astype(float), float(b)
