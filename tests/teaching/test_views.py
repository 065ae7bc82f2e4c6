"""The numbers behind the Derivation, Geometry, Kernel and Solver tabs."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from svmgui.core.kernels import KERNELS
from svmgui.teaching import geometry, lifting
from svmgui.teaching.context import Context
from svmgui.teaching.derivation import STEPS
from svmgui.teaching.trace import Trace
from tests.scenes import blobs, li_hang, scene, train

OVERLAP = blobs("ab", 15, spread=2.2)
WEIGHTED = blobs("ab", 15, spread=2.2, weights=np.arange(30) % 4)


def context(made, selection=()):
    classifier = train(made)
    return Context(classifier, classifier.pairs[0], frozenset(selection))


def unwatched(_share):
    pass


def test_the_derivation_reads_like_the_textbook():
    def plain(step):
        return [
            line.translate({0x2009: "", 95: "", 123: "", 125: ""})
            for line in step.worked(context(li_hang()))
        ]

    assert plain(STEPS[0]) == [
        "min  1/2 (w1^2 + w2^2)",
        "⟦subject to⟧  3w1 + 3w2 + b ≥ 1",
        "4w1 + 3w2 + b ≥ 1",
        "−w1 − w2 − b ≥ 1",
    ]
    assert plain(STEPS[2]) == ["w1 = 3α1 + 4α2 − α3", "w2 = 3α1 + 3α2 − α3", "α1 + α2 − α3 = 0"]
    assert (
        plain(STEPS[4])[0]
        == "max  α1 + α2 + α3 − 1/2 (18α1^2 + 25α2^2 + 2α3^2 + 42α1α2 − 12α1α3 − 14α2α3)"
    )
    (P, _q), (_G, _h, A, _b) = STEPS[5].worked(context(li_hang()))
    assert (P.rows[0], A.rows) == (["18", "21", "−6"], [["1", "1", "−1"]])
    assert plain(STEPS[6]) == [
        "α = (1/4, 0, 1/4)",
        "𝐰 = 1/4 (3, 3) − 1/4 (1, 1) = (1/2, 1/2)",
        "b = y1 − 𝐰·(3, 3) = 1 − 3 = −2",
    ]


def test_each_point_has_its_own_cap_in_the_derivation():
    weighted = context(scene([[0, 0], [1, 0], [5, 5]], "abb", weights=[3, 1, 0], C=0.5))
    assert STEPS[0].worked(weighted)[0].replace("\u2009", "").endswith("1.5ξ_{1} + 0.5ξ_{2}")
    assert STEPS[4].worked(weighted)[-2:] == ["0 ≤ α_{1} ≤ 1.5", "0 ≤ α_{2} ≤ 0.5"]
    assert r"\sum_i C_i \xi_i" in STEPS[0].general(weighted)[0]
    assert STEPS[5].worked(weighted)[1][1].rows[2:] == [["1.5"], ["0.5"]]


def test_a_large_scene_is_abridged_around_the_selected_point():
    lines = STEPS[3].worked(context(OVERLAP, [29]))
    assert (len(lines), lines[-1]) == (4, "⋮")
    assert any(line.startswith("α_{29} [") for line in lines)


@pytest.mark.parametrize("made", [li_hang(), OVERLAP, blobs("ab")])
def test_w_is_the_shortest_feasible_vector_and_the_sum_of_the_arrows(made):
    solution = context(made).solution
    region = geometry.clipped(
        9 * np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]]), *geometry.half_planes(solution)
    )
    normals, levels = geometry.half_planes(solution)
    assert (normals @ solution.w >= levels - 1e-9).all()
    assert (region @ solution.w).min() == pytest.approx(solution.w @ solution.w, abs=1e-6)
    assert sum(step for _rows, step in geometry.arrows(solution)) == pytest.approx(solution.w)


def test_hulls():
    X = OVERLAP.dataset.X
    assert ConvexHull(geometry.hull(X)).volume == pytest.approx(ConvexHull(X).volume)
    square = np.array([[1.0, 1], [-1, 1], [-1, -1], [1, -1]])
    assert sorted(geometry.hull(square, 0.5).tolist()) == [[-1, 0], [0, -1], [0, 1], [1, 0]]
    assert geometry.weighted_means(context(li_hang()).solution).tolist() == [[1, 1], [3, 3]]


@pytest.mark.parametrize("made", [OVERLAP, WEIGHTED])
def test_the_link_is_the_shortest_between_the_reduced_hulls(made):
    solution = context(made).solution
    ends, caps = geometry.weighted_means(solution), geometry.largest_shares(solution)
    for y, end in zip((-1, 1), ends, strict=True):
        hull = geometry.hull(solution.problem.X[own := solution.problem.y == y], caps[own])
        assert (y * hull @ solution.w).min() == pytest.approx(y * end @ solution.w, abs=1e-3)


def test_alpha_rides_the_cap_until_the_hard_margin_is_reached():
    path = geometry.alpha_path(context(scene([[0, 0], [2, 0]], "ab")).problem, unwatched)
    assert path.alphas[:, 0] == pytest.approx(np.minimum(path.caps, 0.5))


def test_the_bowl_parts_rings_but_not_xor():
    angles = np.arange(12) * np.pi / 3
    rings = np.column_stack([np.cos(angles), np.sin(angles)]) * np.repeat([1, 3], 6)[:, None]
    bowl = lifting.Bowl.of(context(scene(rings, [0] * 6 + [1] * 6)).problem, unwatched)
    assert (*bowl.solution.w, bowl.solution.b) == pytest.approx((0, 0, 0.25, -1.25))
    xor = scene([[1, 1], [-1, -1], [1, -1], [-1, 1]], "aabb")
    assert not lifting.Bowl.of(context(xor).problem, unwatched).separates


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_terms_add_up_to_f(kernel):
    solution, point = (
        context(blobs("ab", spread=2, kernel=kernel)).solution,
        np.array([0.3, -1]),
    )
    assert lifting.terms(solution, point)[1].sum() + solution.b == pytest.approx(
        solution.decision_function([point])[0]
    )


@pytest.mark.parametrize("algorithm", ["SMO", "cvxopt"])
@pytest.mark.parametrize(
    "made", [OVERLAP, blobs("ab", hard=True), blobs("ab", spread=2, kernel="rbf")]
)
def test_feasible_iterates_bound_the_optimum_and_close_in(made, algorithm):
    trace = Trace.of(context(made), algorithm, unwatched)
    best = trace.dual[-1]
    assert (trace.dual[trace.feasible] <= best * (1 + 1e-7)).all()
    assert (trace.primal >= best * (1 - 1e-7)).all()
    assert trace.primal[-2] - trace.dual[-2] < 0.01 * best
    assert all(
        each.feasible
        == (
            abs(each.beta.sum()) < 1e-8 * each.alpha.sum() + 1e-99
            and 0 <= each.alpha.min() <= each.alpha.max() <= made.model.svm.cap
        )
        for each in trace.iterates
    )


def test_a_step_of_smo_changes_its_pair_alone_and_is_clipped_by_the_box():
    first, second, *_ = Trace.of(
        context(scene([[0, 0], [1, 0], [5, 5]], "abb", C=0.7)), "SMO", unwatched
    ).iterates
    assert (first.alpha.tolist(), second.alpha.tolist()) == ([0, 0, 0], [0.7, 0.7, 0])
    assert second.step[:4] == pytest.approx((1, 0, 0.7, 2))


def test_the_quick_path_of_a_drag_has_the_exact_alphas_at_fewer_caps():
    before = geometry.alpha_path(context(OVERLAP).problem, unwatched)
    moved = context(OVERLAP.with_dataset(OVERLAP.dataset.moved(np.array([0]), [[0.3, 0.1]])))
    fine = geometry.alpha_path(moved.problem, unwatched)
    quick = geometry.alpha_path(moved.problem, unwatched, before, quick=True)
    shared = np.isin(fine.caps, quick.caps)
    assert 2 < len(quick.caps) == shared.sum() < len(fine.caps) / 3
    assert quick.alphas == pytest.approx(fine.alphas[shared], rel=1e-6, abs=1e-9)


def test_a_quick_trace_has_the_same_steps_and_gives_way_to_the_full_one():
    at_rest = context(blobs("ab", 100, spread=2.2))
    dragging = replace(at_rest, quick=True)
    full, quick = (Trace.of(each, "SMO", unwatched) for each in (at_rest, dragging))
    assert len(quick.dual) == len(full.dual) > 70
    assert quick.dual[[0, -2, -1]] == pytest.approx(full.dual[[0, -2, -1]])
    assert np.array_equal(quick.iterates[40].alpha, full.iterates[40].alpha)
    assert full.is_of(dragging, "SMO")
    assert not quick.is_of(at_rest, "SMO")
