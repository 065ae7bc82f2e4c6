"""A box cut by an affine subspace: its shortest point, and whether it has any other."""

from bisect import bisect
from dataclasses import dataclass

import numpy as np

from svmgui.core.arrays import EPS, Floats, Mask
from svmgui.core.progress import ProgressCallback
from svmgui.core.solver.feasibility import snapped
from svmgui.core.solver.hull import nearest_to_origin

_FIRM = 1e-4  # an equation known less well than this does not count as pinning β down
_CONVERGED = 1e-8  # of the target: α is then the shortest to more digits than are shown
_RIDGE = 1e-13  # keeps Newton's system regular when too few β are inside the box
_NEWTON_ERROR = 1e-11  # of the largest β: what Newton's method can leave of a value on a bound
ON_BOUND = 1e-14
"""Of the largest β: what a mean or a least-squares correction can leave of a value on a bound."""
_CORRECTABLE = 1e-7  # singular values below this would turn rounding into a visible correction
# U has orthonormal columns, so these are absolute. Both lie near √ε, midway between 1 and noise.
_SINGULAR = 1e-8
_NO_DISTANCE = 1e-9


@dataclass(frozen=True)
class Polytope:
    """The β with lower ≤ β ≤ upper and Uᵀβ = target, where U has orthonormal columns.

    `softness` is the relative error with which each equation is known. It may be missed by
    that much, so rounding can never leave the set empty.
    """

    U: Floats
    target: Floats
    softness: Floats
    lower: Floats
    upper: Floats

    def shortest(self, watch: ProgressCallback) -> tuple[Floats, bool]:
        """The shortest β, and whether the search for it converged.

        With Lagrange multipliers μ the answer is β = clip(Uμ). The semismooth Newton method
        (Qi and Sun, "A nonsmooth version of Newton's method", 1993) finds μ.
        """
        U, softness, mu = self.U, self.softness, self.target.copy()
        for _ in range(100 + 5 * len(mu)):
            watch(1.0)
            unclipped = U @ mu
            shortfall = self.target - self._clip(unclipped) @ U - softness * mu
            if np.linalg.norm(shortfall) <= 16 * EPS * np.linalg.norm(mu):
                break
            moving = U[self._inside(unclipped)]
            hessian = moving.T @ moving + np.diag(softness + _RIDGE)
            step = np.linalg.solve(hessian, shortfall).astype(np.float64, copy=False)
            mu += step * self._step_length(unclipped, step, shortfall)

        beta = self._snapped(U @ mu, _NEWTON_ERROR)
        allowed = np.where(softness < _FIRM, 0, softness * mu)
        converged = bool(np.linalg.norm(shortfall) <= _CONVERGED * np.linalg.norm(self.target))
        return self.corrected(beta, self.target - beta @ U - allowed), converged

    def corrected(self, beta: Floats, missing: Floats) -> Floats:
        """β after the least change, among values off their bounds, that adds `missing` to Uᵀβ."""
        inside, weights = self._inside(beta), np.sqrt(EPS / self.softness)
        change = np.zeros_like(beta)
        change[inside] = np.linalg.lstsq(
            (self.U[inside] * weights).T, missing * weights, _CORRECTABLE
        )[0]
        return self._snapped(beta + change, ON_BOUND)

    def is_only_point(self, beta: Floats, watch: ProgressCallback) -> bool:
        """Whether no direction d with Uᵀd = 0 leads from β into the box."""
        U, inside = self.U[:, self.softness < _FIRM], self._inside(beta)
        count = int(np.count_nonzero(inside))
        if count > U.shape[1]:
            return False
        _, s, directions = np.linalg.svd(U[inside])
        if (s < _SINGULAR).any():
            return False
        if inside.all():
            return True
        # Values on bounds can move one way only, and must cancel where the others cannot help.
        inward = np.where(beta == self.lower, 1.0, -1.0)[~inside]
        vectors = inward[:, None] * (U[~inside] @ directions[count:].T)
        return bool(np.linalg.norm(nearest_to_origin(vectors, watch) @ vectors) > _NO_DISTANCE)

    def _step_length(self, start: Floats, step: Floats, shortfall: Floats) -> float:
        """How far along `step`, at most 1, the shortfall in that direction reaches 0."""
        rate, base = self.U @ step, self._clip(start)
        slope, curvature = shortfall @ step, step @ (self.softness * step)

        def remaining(t: float) -> float:
            return float(slope - t * curvature - rate @ (self._clip(start + t * rate) - base))

        if remaining(1.0) >= 0 or not slope > 0:
            return 1.0
        # It falls in straight pieces: bisect over their corners, then interpolate.
        corners = np.concatenate([(self.lower - start) / rate, (self.upper - start) / rate])
        corners = np.concatenate([[0.0], np.sort(corners[(corners > 0) & (corners < 1)]), [1.0]])
        k = bisect(range(len(corners)), 0.0, key=lambda i: -remaining(corners[i]))
        t0, t1 = corners[k - 1], corners[k]
        return float(t0 + (t1 - t0) * remaining(t0) / (remaining(t0) - remaining(t1)))

    def _snapped(self, beta: Floats, share: float) -> Floats:
        beta = self._clip(beta)
        return snapped(beta, self.lower, self.upper, share * np.abs(beta).max())

    def _clip(self, beta: Floats) -> Floats:
        return np.clip(beta, self.lower, self.upper)

    def _inside(self, beta: Floats) -> Mask:
        return (self.lower < beta) & (beta < self.upper)
