import numpy as np
import pytest

from svmgui import RBF, Problem, solve
from svmgui.core.gridding import Lattice, Stencils
from svmgui.core.solver.hessians import OnLattice


def cloud(n, width, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, 2)) * width, rng.normal(size=n)


@pytest.mark.parametrize("gamma", [0.01, 0.5, 5, 200])
@pytest.mark.parametrize("width", [(1, 1), (3, 0.01), (0, 0)], ids=["round", "thin", "a point"])
def test_the_lattice_gives_the_sum_of_the_gaussians_to_rounding(gamma, width):
    (Z, beta), kernel = cloud(400, width), RBF(gamma)
    X = np.vstack([Z, cloud(300, 4, seed=1)[0], [[1e9, 0], [-1e9, -1e9]]])
    lattice = Lattice(gamma, Z)
    weights = Stencils(lattice, Z).spread(beta)
    close = {"abs": 2e-15 * np.abs(beta).sum(), "rel": 0}
    assert Stencils(lattice, X).read(weights) == pytest.approx(kernel(X, Z) @ beta, **close)
    xs, ys = np.linspace(-9, 9, 31), np.linspace(-2, 2, 17)
    direct = kernel(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2), Z) @ beta
    assert lattice.grid(weights, xs, ys).ravel() == pytest.approx(direct, **close)


@pytest.mark.parametrize("gamma", [0.01, 0.5, 20, 200])
def test_points_on_a_line_need_one_row_of_nodes(gamma):
    (Z, beta), X = cloud(400, 1), np.vstack([cloud(600, 4, seed=1)[0][:, :1], [[1e9]]])
    sums = RBF(gamma).sums(X, Z := Z[:, :1], beta)
    assert Lattice(gamma, Z).shape[1] == 1
    assert sums == pytest.approx(RBF(gamma)(X, Z) @ beta, abs=2e-15 * np.abs(beta).sum(), rel=0)


@pytest.mark.parametrize("width", [(1, 1), (3, 0.01), (0.01, 3)], ids=["round", "wide", "tall"])
def test_the_banded_system_inverts_the_hessian(width):
    X, u = cloud(500, width)
    gram, y = Problem(X, np.sign(u), RBF(2)).gram, np.sign(u)
    hessian, d = OnLattice(gram.lattice(1e-8), gram, y), np.geomspace(0.1, 100, len(y))
    solved = hessian.solver(d)(u)
    assert hessian.times(solved) + d * solved == pytest.approx(u, abs=1e-4)


def test_an_outlier_or_a_needle_of_a_kernel_needs_no_vast_lattice():
    X, score = cloud(900, 1)
    X[0] = 1e7
    for gamma in (1, 1e12):
        solution = solve(Problem(X, np.sign(score + X[:, 0]), RBF(gamma)))
        direct = RBF(gamma)(X, X) @ solution.beta + solution.b
        assert solution.decision_function(X) == pytest.approx(direct, abs=1e-9)


@pytest.mark.parametrize("gamma", [5e-324, 1e-308, 1e308])
def test_gamma_at_the_ends_of_float64(gamma):
    X, score = cloud(600, 1)
    solution = solve(Problem(X, np.sign(score), RBF(gamma)))
    with np.errstate(all="ignore"):
        assert np.isfinite(solution.decision_grid(*np.linspace([-1, -1], [1, 1], 99).T)).all()
        assert np.isfinite(solution.decision_function(X)).all()
