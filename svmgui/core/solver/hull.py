"""The point of a convex hull that is nearest to the origin."""

import numpy as np

from svmgui.core.arrays import EPS, Floats
from svmgui.core.progress import ProgressCallback

_STEPS_PER_DIMENSION = 30  # ten times Lawson and Hanson's own limit
_NO_GAIN = 16 * EPS  # of the residual's length: the rounding of an inner product with it


def nearest_to_origin(vectors: Floats, watch: ProgressCallback) -> Floats:
    """Weights λ ≥ 0 with Σλ = 1 that make Σ λᵢ vectorsᵢ shortest. Few of them are not 0.

    This is Lawson and Hanson's non-negative least squares ("Solving Least Squares Problems", 1974)
    on Σ λᵢ (vectorsᵢ, 1) ≈ (0, 1). It works on the vectors, not their inner products, so it
    resolves distances near ε, not √ε.
    """
    A = np.column_stack([vectors, np.ones(len(vectors))])
    target = np.zeros(A.shape[1])
    target[-1] = 1
    rows, weights, residual = np.empty(0, dtype=np.intp), np.empty(0), target
    for _ in range(_STEPS_PER_DIMENSION * A.shape[1]):
        watch(0.5)
        gain = A @ residual
        gain[rows] = 0
        length, entering = float(np.linalg.norm(residual)), int(gain.argmax())
        if length <= 2 * EPS or gain[entering] <= _NO_GAIN * length or len(rows) == len(target):
            break
        rows, weights = np.append(rows, entering), np.append(weights, 0.0)
        while True:
            Q, R = np.linalg.qr(A[rows].T)
            best = np.linalg.solve(R, Q[-1])
            if (best > 0).all():
                break
            # Go towards the unconstrained best until a weight reaches 0, and drop that one.
            reach = np.where(best > 0, np.inf, weights / np.maximum(weights - best, 1e-300))
            keep = np.arange(len(rows)) != reach.argmin()
            rows, weights = rows[keep], (weights + reach.min() * (best - weights))[keep]
        weights, residual = best, target - Q @ Q[-1]
        residual -= Q @ (residual @ Q)  # so that even a tiny residual points the right way
        if entering not in rows:
            break
    result = np.zeros(len(A))
    result[rows] = weights / weights.sum()
    return result
