"""Problems large enough for the cache of rows, block SMO and block pivots."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_classification

from svmgui import RBF, Laplacian, Linear, Polynomial, Problem, solve
from svmgui.core.arrays import sorted_order
from svmgui.core.cached_gram import CachedGram
from svmgui.core.progress import ignore_progress
from svmgui.core.qp import QP
from svmgui.core.solver.cholesky import Cholesky
from svmgui.core.solver.first_guess import first_guess
from svmgui.core.solver.free_block import Factorised, Iterative
from svmgui.core.solver.path import Path
from svmgui.core.solver.solve import solve_qp
from tests.core.large_qps import judge_large
from tests.core.random_qps import assert_solves, regression
from tests.core.test_solve import overlap


def limit_cache(monkeypatch, megabytes):
    for name in ("_WHOLE_BYTES", "_CACHE_BYTES"):
        monkeypatch.setattr(f"svmgui.core.cached_gram.{name}", megabytes * 1e6)


@pytest.mark.parametrize("seed", range(12))
def test_a_large_qp_of_any_form_is_solved(seed):
    judge_large(seed)


@pytest.mark.parametrize("short_of_memory", [False, True])
def test_many_free_points_need_no_single_pivots(short_of_memory, monkeypatch):
    monkeypatch.setattr("svmgui.core.solver.active_set.Round", None)
    if short_of_memory:
        limit_cache(monkeypatch, 1)
        monkeypatch.setattr("svmgui.core.solver.free_block._MAX_COPIED", 100)
    solution = solve(Problem(*overlap(700, 20), RBF(0.2), 10))
    assert solution.free.sum() > 600
    assert solution.alpha_unique
    assert_solves(solution.dual)
    assert not isinstance(solution.dual.qp.gram, CachedGram)


def test_copies_on_a_crowded_margin_share_equally():
    X, y = overlap(700, 20)
    solution = solve(Problem(np.vstack([X, X[:50]]), np.append(y, y[:50]), RBF(0.2), 10))
    assert not solution.alpha_unique
    assert np.array_equal(solution.alpha[:50], solution.alpha[700:])


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(4, 0.1), Laplacian(0.3)], ids=str)
@pytest.mark.parametrize("megabytes", [1, 100])
@pytest.mark.parametrize("features", [9, 70])
def test_the_cache_gives_the_entries_of_k(kernel, megabytes, features, monkeypatch):
    limit_cache(monkeypatch, megabytes)
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1500, features))[rng.integers(1500, size=4000)]
    gram = Problem(X, np.ones(4000), kernel).gram
    cached = CachedGram(gram, ignore_progress)
    for size in (30, 300, 30, 900, 30, 30, 30, 30, 30, 300):
        rows, columns = rng.choice(4000, (2, size), replace=False)
        weights, K = rng.normal(size=size), gram.whole_rows(rows)
        np.testing.assert_allclose(cached.block(rows, columns), K[:, columns], atol=1e-12)
        np.testing.assert_allclose(cached.combined_rows(rows, weights), weights @ K, atol=1e-9)


def test_a_path_gives_the_f_of_each_separate_solve():
    X, y = overlap(300, 6)
    qps = [regression(RBF(0.2), X, y + X[:, 0], np.full(300, C), 0.1) for C in (0.01, 0.3, 1, 100)]
    path = Path(solve_qp(qps[0]), ignore_progress)
    for qp in qps[1:]:
        assert_solves(followed := path.solve(qp))
        assert followed.excess == pytest.approx(solve_qp(replace(qp)).excess, abs=1e-6)


def test_cholesky_in_panels_solves_and_refuses():
    factor = np.random.default_rng(0).normal(size=(400, 380))

    def factorised(A):
        cholesky = Cholesky()
        for size in (170, len(A)):
            cholesky.grow(lambda rows: A[rows, : rows.stop].copy(), size, ignore_progress)
        return cholesky

    A, x = factor @ factor.T + np.eye(400), factor[:, 0].copy()
    factorised(A).forward(x)
    factorised(A).backward(x)
    assert A @ x == pytest.approx(factor[:, 0], abs=1e-9)
    with pytest.raises(ArithmeticError):
        factorised(A - 1.001 * np.eye(400))


@pytest.mark.parametrize("way", [Factorised, Iterative])
def test_newtons_step_is_right_after_points_enter_leave_and_return(way):
    rng = np.random.default_rng(0)
    ones, groups = np.ones(500), np.arange(500) % 2
    qp = QP(RBF(0.3), rng.normal(size=(500, 8)), ones, -ones, ones, (0.0, 0.0), groups)
    direct = way is Factorised
    block = way(qp, np.arange(500), *[0.01] * direct, ignore_progress)
    for share in (0.5, 0.6, 0.3, 0.9, 0.5):
        free = np.flatnonzero(rng.random(500) < share)
        r = rng.normal(size=len(free))
        d = block.step(free, r) if direct else block.step(free, r, 0.01, 1e-6, 1000)
        left = r - qp.gram.block(free, free) @ d - 0.01 * d
        for group in (0, 1):
            assert d[groups[free] == group].sum() == pytest.approx(0, abs=1e-8)
            assert np.ptp(left[groups[free] == group]) < (1e-9 if direct else 1e-3)


@pytest.mark.parametrize(("gap", "unique"), [(0.3, True), (1e-9, False)])
def test_one_close_pair_decides_whether_a_crowded_margin_is_independent(gap, unique):
    X, y = overlap(700, 20)
    X[1], y[1] = X[0] + gap, y[0]
    assert solve(Problem(X, y, RBF(0.6), 10)).alpha_unique is unique


@given(
    st.lists(st.tuples(*[st.sampled_from([-1e300, -2.5, -0.0, 0.0, 1e-310, 3.0])] * 8), min_size=1)
)
def test_wide_rows_sort_as_tuples_do(rows):
    assert sorted_order(np.array(rows)).tolist() == sorted(range(len(rows)), key=rows.__getitem__)


def test_a_sum_of_gaussians_on_a_line_keeps_its_digits():
    rng, kernel = np.random.default_rng(0), RBF(3)
    X, Z, beta = rng.normal(size=(900, 1)), rng.normal(size=(1200, 1)), rng.normal(size=1200)
    assert kernel.sums(X, Z, beta) == pytest.approx(kernel(X, Z) @ beta, abs=1e-12)


def test_a_rare_class_under_a_flat_f_leaves_few_points_to_shed():
    X, labels = make_classification(
        1500, 20, weights=[0.95], class_sep=0.3, flip_y=0.05, random_state=11
    )
    qp = Problem(X, 2 * labels - 1, RBF(0.001)).qp
    assert_solves(solution := solve_qp(qp))
    assert first_guess(qp, ignore_progress).free.sum() < 1.2 * solution.free.sum()


def test_a_rare_class_in_the_plane_leaves_few_points_to_shed():
    rng = np.random.default_rng(0)
    qp = Problem(rng.normal(size=(2000, 2)), np.where(rng.random(2000) < 0.1, 1, -1), RBF(0.5)).qp
    assert first_guess(qp, ignore_progress).free.sum() < 300
