"""Newton's equations for the free multipliers: (K + ridge) d + b = r, with Σd = 0 in each group."""

import numpy as np
from numpy.typing import NDArray

from svmgui.core.arrays import Floats, Indices, slices
from svmgui.core.progress import ProgressCallback
from svmgui.core.qp import QP
from svmgui.core.solver.cholesky import Cholesky, inverse_factor, margin_panels

MAX_FACTORISED = 6000
"""Points. The triangle of their factor takes 150 MB."""
_MAX_COPIED = 9000  # points, whose triangle of K takes 160 MB in float32
_PANEL = 64  # rows of that triangle, which stay in the processor's cache for a second product


class _Cover:
    """Every point that has been free so far, in the order in which they came."""

    def __init__(self, qp: QP, watch: ProgressCallback) -> None:
        self.qp, self._watch = qp, watch
        self.rows: Indices = np.empty(0, dtype=np.intp)
        self._places = np.full(len(qp), -1)

    def changes_for(self, free: Indices) -> int:
        """How many points are either covered or free, but not both."""
        return len(self.rows) - len(free) + 2 * int(np.count_nonzero(self._places[free] < 0))

    def _take_in(self, free: Indices) -> Indices:
        """Cover these points, and give the place of each."""
        new = free[self._places[free] < 0]
        self._places[new] = len(self.rows) + np.arange(len(new))
        self.rows = np.concatenate([self.rows, new])
        return self._places[free]


class Factorised(_Cover):
    """The direct way, which suits a small or ill-conditioned block.

    A point that enters adds a row to the factor L. One that leaves stays in it, and is held still
    by a constraint, like those on the sums. That is the Schur-complement method (Gill, Murray,
    Saunders and Wright, "A Schur-complement method for sparse quadratic programming", 1990).
    """

    def __init__(self, qp: QP, rows: Indices, ridge: float, watch: ProgressCallback) -> None:
        super().__init__(qp, watch)
        self._ridge, self._constant = ridge, float(qp.gram.diagonal[rows].min())
        self._factor = Cholesky()
        self._held: Indices = np.empty(0, dtype=np.intp)
        self._normals = np.empty((len(qp.sums), 0))
        """L⁻¹ times the normal of each constraint: first the sums, and then the places held."""

    def step(self, free: Indices, r: Floats) -> Floats:
        """It raises ArithmeticError if the block is not positive definite."""
        places = self._take_in(free)
        if len(self.rows) > self._factor.size:
            self._grow()
        if len(self.rows) > len(free) or self._held.size:
            self._hold_all_but(places)
        d, normals = np.zeros(len(self.rows)), self._normals
        d[places] = r
        self._factor.forward(d)
        inverse = inverse_factor(normals @ normals.T)  # of the Schur complement
        d -= (inverse @ (normals @ d)) @ inverse @ normals
        self._factor.backward(d)
        return d[places]

    def _grow(self) -> None:
        old, size, groups = self._factor.size, len(self.rows), self.qp.group_of[self.rows]
        ridge = np.full(size, self._ridge)
        panels = margin_panels(self.qp.gram, self.rows, groups, self._constant, ridge)
        self._factor.grow(panels, size, self._watch)
        # A new point has a 1 in the normal of its group's sum, and 0 in every other.
        more = np.zeros((len(self._normals), size - old))
        more[groups[old:], np.arange(size - old)] = 1
        self._normals = np.hstack([self._normals, more])
        self._factor.forward(self._normals, done=old)

    def _hold_all_but(self, places: Indices) -> None:
        held = np.ones(len(self.rows), dtype=bool)
        held[places] = False
        still = held[self._held]
        held[self._held] = False
        new = np.flatnonzero(held)
        normals = 1.0 * (new[:, None] == np.arange(len(self.rows)))
        self._factor.forward(normals)
        kept = np.append(np.ones(len(self.qp.sums), dtype=bool), still)
        self._normals = np.vstack([self._normals[kept], normals])
        self._held = np.append(self._held[still], new)


class Iterative(_Cover):
    """Projected conjugate gradients, which suit a large and well-conditioned block.

    See Gould, Hribar and Nocedal, "On the solution of equality constrained quadratic programming
    problems arising in optimization", 2001.

    Its speed is that of reading K from memory, so it keeps one triangle, in float32. The next
    step, from exact residuals, makes up for the rounding.
    """

    def __init__(self, qp: QP, rows: Indices, watch: ProgressCallback) -> None:
        super().__init__(qp, watch)
        self._scale = float(qp.gram.diagonal[rows].max())
        self._panels: list[tuple[slice, NDArray[np.float32]]] = []

    def step(
        self, free: Indices, r: Floats, ridge: float, reduction: float, max_iterations: float
    ) -> Floats | None:
        """The d that cuts the residual by the factor `reduction`; None if that takes too long."""
        old, places = len(self.rows), self._take_in(free)
        self._copy_from(old)
        members = 1.0 * (self.qp.group_of[free] == np.arange(len(self.qp.sums))[:, None])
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

    def _copy_from(self, first: int) -> None:
        if len(self.rows) > _MAX_COPIED:
            self._panels.clear()
            return
        for part in slices(first, len(self.rows), _PANEL):
            self._watch(0.5)
            K = self.qp.gram.block(self.rows[part], self.rows[: part.stop])
            K[:, part] /= 2  # a product uses each panel twice, and this square lies in both halves
            self._panels.append((part, np.multiply(K, 1 / self._scale).astype(np.float32)))

    def _times(self, places: Indices, vector: Floats) -> Floats:
        if not self._panels:
            return self.qp.gram.block_times(self.rows[places], vector, self._watch)
        (x, image), size = np.zeros((2, len(self.rows)), dtype=np.float32), np.abs(vector).max()
        x[places] = vector / size
        for part, K in self._panels:
            image[part] += K @ x[: part.stop]
            image[: part.stop] += x[part] @ K
        product: Floats = image[places] * (size * self._scale)
        return product
