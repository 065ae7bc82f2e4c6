"""Seeded problems of the kinds that break solvers, and seeded edits to them."""

import math
from dataclasses import replace

import numpy as np

from svmgui import RBF, Laplacian, Linear, Polynomial, Problem


def _cloud(rng, n):
    return rng.normal(size=(n, rng.choice([1, 2, 2, 2, 3, 5]))) * 2


def _integer_grid(rng, n):
    reach = rng.integers(1, 6)
    return rng.integers(-reach, reach + 1, size=(n, 2)).astype(float)


def _decimal_grid(rng, n):
    return rng.integers(-12, 13, size=(n, 2)) / 10


def _duplicates(rng, n):
    return _integer_grid(rng, n)[rng.integers(max(2, n // 3), size=n)]


def _collinear(rng, n):
    steps = rng.integers(-6, 7, size=(n, 1)) * rng.integers(-3, 4, size=2)
    return (steps + rng.integers(2, size=(n, 1)) * rng.integers(3, size=2) + 1) / 10


def _rings(rng, n):
    angles = 2 * np.pi * (np.arange(n) // 2) / math.ceil(n / 2)
    return np.column_stack([np.cos(angles), np.sin(angles)]) * (1 + np.arange(n) % 2)[:, None]


SHAPES = (_cloud, _integer_grid, _decimal_grid, _duplicates, _collinear, _rings)


def _labels(rng, X):
    score = (X @ rng.integers(-2, 3, size=X.shape[1])).round(9)
    match rng.integers(4):
        case 0:
            score = rng.normal(size=len(X))
        case 1:
            score = (X**2).sum(axis=1).round(9)
        case 2:
            score = score + rng.normal(size=len(X)) * score.std() / 2
    y = np.where(score > np.quantile(score, rng.uniform(0.2, 0.7)), 1.0, -1.0)
    if len(set(y)) == 1:
        y[0] *= -1
    return y


def _kernel(rng, extreme):
    gamma = 10 ** rng.uniform(-5, 5) if extreme else rng.choice([0.1, 0.5, 1, 2, 10])
    degree, coef0 = rng.integers(1, 7 if extreme else 4), rng.choice([0, 1, 1, 2.5])
    polynomial = Polynomial(degree, gamma if extreme else min(gamma, 1), coef0)
    return (Linear(), Linear(), polynomial, RBF(gamma))[rng.integers(4)]


def _cap(rng, extreme):
    if rng.random() < 0.3:
        return math.inf
    return 10 ** rng.uniform(-9, 9) if extreme else rng.choice([0.01, 0.1, 0.5, 1, 10, 1000])


def random_weights(rng, y, extreme=False):
    """Counts, class weights or any sizes, often with zeros, but with some weight in each class."""
    match rng.integers(4):
        case 0:
            weights = rng.integers(0, 4, size=len(y)).astype(float)
        case 1:
            weights = len(y) / 2 / np.where(y > 0, (y > 0).sum(), (y < 0).sum())
        case 2:
            weights = rng.choice([0, 0.1, 0.2, 0.3, 1, 1, 1, 10], size=len(y))
        case 3:
            weights = 10 ** (rng.uniform(-1, 1, size=len(y)) * (3 if extreme else 1))
    for label in (-1, 1):
        if not weights[y == label].any():
            weights[np.argmax(y == label)] = 1
    return weights


def random_problem(rng, extreme=False):
    """Half have weights, and a fifth the Laplacian kernel."""
    problem = plain_problem(rng, extreme)
    if rng.random() < 0.2:
        gamma = 10 ** rng.uniform(-5, 5) if extreme else rng.choice([0.1, 0.5, 2, 10])
        problem = replace(problem, kernel=Laplacian(gamma))
    if rng.random() < 0.5:
        problem = replace(problem, weights=random_weights(rng, problem.y, extreme))
    return problem


def plain_problem(rng, extreme=False):
    """`extreme` draws C and γ from many orders of magnitude."""
    n = rng.integers(2, rng.choice([6, 12, 30, 90]))
    X = SHAPES[rng.integers(len(SHAPES))](rng, n)
    return Problem(X, _labels(rng, X), _kernel(rng, extreme), _cap(rng, extreme))


def wild_problem(rng):
    """In the plane, with a size, a place, C and γ from anywhere in the range of the fields."""

    def wild():
        return 10.0 ** int(rng.choice([0, 0, rng.integers(-12, 13), rng.integers(-99, 99)]))

    problem = plain_problem(rng)
    X = problem.X[:, [0, -1]] * wild() + rng.choice([0, 0, wild()])
    C, kernel = wild(), problem.kernel
    kernel = replace(kernel, gamma=wild()) if hasattr(kernel, "gamma") else kernel
    if rng.random() < 0.1:
        kernel = Laplacian(wild())
    weights = random_weights(rng, problem.y, extreme=True) if rng.random() < 0.3 else None
    return Problem(X, problem.y, kernel, math.inf if problem.hard else C, weights)


def random_edit(rng, problem):
    """One thing that a user might do, which leaves both classes present."""
    X, y, i = problem.X.copy(), problem.y.copy(), rng.integers(len(problem.y))
    weighted = problem.weights is not None
    weights = problem.weights.copy() if weighted else np.ones(len(y))
    match rng.integers(9 if weighted else 7):
        case 0 | 1:
            X[i] += rng.integers(-5, 6, size=X.shape[1]) / rng.choice([1, 10])
        case 2:
            X = np.insert(X, i, rng.choice(X) + rng.integers(-1, 2, size=X.shape[1]), axis=0)
            y, weights = np.insert(y, i, rng.choice([-1, 1])), np.insert(weights, i, 1)
        case 3:
            X, y, weights = (np.delete(each, i, axis=0) for each in (X, y, weights))
        case 4:
            y[i] *= -1
        case 5:
            return replace(problem, C=_cap(rng, False))
        case 6:
            return replace(problem, kernel=_kernel(rng, False))
        case 7:
            weights[i] = rng.choice([0, 0.5, 1, 7])
        case 8:
            weights[y == y[i]] *= rng.choice([0.5, 1.1, 3])
    if len(set(y[weights > 0])) < 2:
        return problem
    return replace(problem, X=X, y=y, weights=weights if weighted else None)
