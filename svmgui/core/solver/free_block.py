"""Newton's equations for the free multipliers: (K + ridge) d + b = r, with Σd = 0 in each group."""

import numpy as np

from svmgui.core.arrays import Floats, Indices
from svmgui.core.progress import ProgressCallback
from svmgui.core.qp import QP
from svmgui.core.solver.cholesky import Cholesky, margin_panels

MAX_FACTORISED = 6000
"""Points. The triangle of their factor takes 150 MB."""
_MAX_COPIED = 6500  # points, whose block of K takes 170 MB in float32
_ROWS_AT_ONCE = 128  # of that block: a few milliseconds of work between chances to cancel


class Factorised:
    """The direct way, which suits a small or ill-conditioned block. May raise ArithmeticError."""

    def __init__(self, qp: QP, rows: Indices, ridge: float, watch: ProgressCallback) -> None:
        groups, diagonal = qp.group_of[rows], qp.gram.diagonal[rows]
        panels = margin_panels(
            qp.gram, rows, groups, float(diagonal.min()), np.full(len(rows), ridge)
        )
        self._factor = Cholesky(panels, len(rows), watch)
        self._members = _members(groups)
        self._per_intercept = self._factor.solve(self._members.T)

    def step(self, r: Floats) -> Floats:
        d = self._factor.solve(r)
        intercepts = np.linalg.solve(self._members @ self._per_intercept, self._members @ d)
        step: Floats = d - self._per_intercept @ intercepts
        return step


class Iterative:
    """Projected conjugate gradients, which suit a large and well-conditioned block.

    See Gould, Hribar and Nocedal, "On the solution of equality constrained quadratic programming
    problems arising in optimization", 2001.

    It serves any free set among `rows`. K is rounded to float32, which halves the memory to be
    read. The next step, from exact residuals, makes up for that.
    """

    def __init__(self, qp: QP, rows: Indices, watch: ProgressCallback) -> None:
        self.qp, self.rows, self._watch = qp, rows, watch
        self._scale, self._K = float(qp.gram.diagonal[rows].max()), None
        if len(rows) <= _MAX_COPIED:
            self._K = np.empty((len(rows), len(rows)), dtype=np.float32)
            for i in range(0, len(rows), _ROWS_AT_ONCE):
                watch(0.5)
                part = qp.gram.block(rows[i : i + _ROWS_AT_ONCE], rows)
                np.multiply(part, 1 / self._scale, out=self._K[i : i + _ROWS_AT_ONCE])

    def step(
        self, free: Indices, r: Floats, ridge: float, reduction: float, max_iterations: float
    ) -> Floats | None:
        """The d that cuts the residual by the factor `reduction`; None if that takes too long."""
        places, members = np.searchsorted(self.rows, free), _members(self.qp.group_of[free])
        weights = 1 / (self.qp.gram.diagonal[free] + ridge)  # Jacobi's preconditioner
        means = members * weights / (members @ weights)[:, None]
        r = r - (means @ r) @ members
        d, direction = np.zeros(len(free)), weights * r
        size = float(r @ direction)
        goal, iterations = reduction**2 * size, 0
        while size > goal:
            self._watch(0.5)
            image = self._times(places, direction) + ridge * direction
            curvature, iterations = float(direction @ image), iterations + 1
            if iterations > max_iterations or not curvature > 0:
                return None
            d += size / curvature * direction
            r -= size / curvature * image
            r -= (means @ r) @ members
            previous, size = size, float(r @ (weights * r))
            direction = weights * r + size / previous * direction
        return d

    def _times(self, places: Indices, vector: Floats) -> Floats:
        if self._K is None:
            rows = self.rows[places]
            return self.qp.gram.combined_rows(rows, vector)[rows]
        padded, size = np.zeros(len(self.rows), dtype=np.float32), np.abs(vector).max()
        padded[places] = vector / size
        product: Floats = (self._K @ padded)[places] * (size * self._scale)
        return product


def _members(groups: Indices) -> Floats:
    """A row for each group that is present, with 1 at its members and 0 elsewhere."""
    members: Floats = 1.0 * (groups == np.flatnonzero(np.bincount(groups))[:, None])
    return members
