"""Planes through a space of many features: where to lay one, and the values of f on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander

from svmgui.core.arrays import Floats
from svmgui.core.distances import squared_norms
from svmgui.core.kernels import RBF
from svmgui.models.dual import DualSolution

_MAX_ENTRIES = 500_000  # of X; beyond this, directions come from evenly spaced rows, in some 20 ms
_MAX_EXACT = 200  # features, up to which the covariance matrix is factorised whole
_SUBSPACE, _ITERATIONS = 10, 8


@dataclass(frozen=True, eq=False)
class Plane:
    """The points origin + u·directions[0] + v·directions[1], whose place is (u, v)."""

    origin: Floats
    directions: Floats
    """Two orthonormal rows."""

    @classmethod
    def along(cls, features: Sequence[int], point: Floats) -> "Plane":
        """Through a point, so that a place is the values of two features."""
        directions = np.zeros((2, len(point)))
        directions[[0, 1], features] = 1
        return cls(np.zeros_like(point), directions).through(point)

    def place(self, X: Floats) -> Floats:
        """Of the nearest point in the plane, for each row of X."""
        return (X - self.origin) @ self.directions.T

    def lift(self, places: Floats) -> Floats:
        return self.origin + places @ self.directions

    def through(self, point: Floats) -> "Plane":
        """The parallel plane through a point. Every place stays as it is."""
        return Plane(point - self.place(point) @ self.directions, self.directions)

    def values(self, solution: DualSolution, xs: Floats, ys: Floats) -> Floats:
        """f at every place (x, y), of shape (len(ys), len(xs))."""
        kernel = solution.problem.kernel
        if solution.flat:
            return np.full((len(ys), len(xs)), solution.b)
        if polynomial := kernel.as_polynomial:
            return self._interpolated(solution, polynomial.degree, xs, ys)
        if not isinstance(kernel, RBF):
            return self._evaluated(solution, xs, ys)
        # By Pythagoras, a Gaussian at a height h over the plane is one in it, times exp(−γh²).
        Z, beta = solution.problem.X[solution.support], solution.beta[solution.support]
        places = self.place(Z)
        damping = np.exp(-kernel.gamma * squared_norms(Z - self.lift(places)))
        return kernel.grid(places, beta * damping, xs, ys) + solution.b

    def _evaluated(self, solution: DualSolution, xs: Floats, ys: Floats) -> Floats:
        places = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        parts = np.array_split(places, math.ceil(len(places) * len(self.origin) / _MAX_ENTRIES))
        f = np.concatenate([solution.decision_function(self.lift(part)) for part in parts])
        return f.reshape(len(ys), len(xs))

    def _interpolated(self, solution: DualSolution, degree: int, xs: Floats, ys: Floats) -> Floats:
        """A polynomial is fixed by its values at degree + 1 Chebyshev nodes along each axis."""
        nodes = chebpts1(degree + 1)
        to_coefficients = np.linalg.inv(chebvander(nodes, degree))
        samples, weights = [], []
        for line in (xs, ys):
            middle, half = (line[0] + line[-1]) / 2, (line[-1] - line[0]) / 2
            samples.append(middle + half * nodes)
            weights.append(chebvander((line - middle) / half, degree) @ to_coefficients)
        f: Floats = weights[1] @ self._evaluated(solution, *samples) @ weights[0].T
        return f


def principal_plane(X: Floats, without: Floats | None = None) -> tuple[Plane, Floats]:
    """The plane along which the rows of X spread most, and each direction's share of the variance.

    Any spread along the vector `without` is left out of account.
    """
    centre = X.mean(axis=0) if len(X) else np.zeros(X.shape[1])
    A = X[:: 1 + X.size // _MAX_ENTRIES] - centre
    if without is not None and without.any():
        unit = without / np.abs(without).max()
        A -= np.outer(A @ unit, unit / (unit @ unit))
    if not A.any():
        return Plane(centre, np.eye(2, len(centre))), np.zeros(2)
    A /= np.abs(A).max()  # so that no square overflows or vanishes
    basis = np.eye(len(centre)) if len(centre) <= _MAX_EXACT else _leading_subspace(A)
    reduced = A @ basis
    variances, vectors = np.linalg.eigh(reduced.T @ reduced)
    directions = (basis @ vectors[:, [-1, -2]]).T
    # An eigenvector's sign is arbitrary. Its largest entry is made positive, as in scikit-learn.
    directions *= np.sign(directions[[0, 1], np.abs(directions).argmax(axis=1)])[:, None]
    return Plane(centre, directions), variances[[-1, -2]].clip(0) / (A * A).sum()


def _leading_subspace(A: Floats) -> Floats:
    """Orthonormal columns that nearly hold the first principal directions: subspace iteration."""
    basis: Floats = np.random.default_rng(0).normal(size=(A.shape[1], _SUBSPACE))
    for _step in range(_ITERATIONS):
        basis = np.linalg.qr(A.T @ (A @ basis)).Q
    return basis
