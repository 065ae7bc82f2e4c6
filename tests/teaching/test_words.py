from dataclasses import replace

import numpy as np
import pytest

from svmgui.teaching import explanations
from svmgui.teaching.fixes import fixes
from svmgui.teaching.formulas import decision_formula
from svmgui.teaching.presentation import present
from tests.scenes import blobs, li_hang, scene, train

XOR = scene(
    [[-1, -1], [-1, 1], [1, -1], [1, 1]],
    [-1, 1, 1, -1],
    kernel="poly",
    degree=2,
)


@pytest.mark.parametrize(
    ("made", "formula"),
    [
        (li_hang(), "f(𝐱) = 0.5 x_1 + 0.5 x_2 − 2"),
        (scene([[0, 0], [3, 0]], [1, -1]), "f(𝐱) = −2/3 x_1 + 1"),
        (XOR, "f(𝐱) = −x_1x_2"),
        (
            scene([[0, 0], [1, 0]], [1, -1], kernel="rbf"),
            "f(𝐱) = Σ α_i y_i exp(−0.5 ‖𝐱 − 𝐱_i‖^2)",
        ),
    ],
)
def test_the_formula_for_f(made, formula):
    pair = train(made).pairs[0]
    assert decision_formula(pair.solution, pair.exact).replace("\u2009", " ") == formula


def test_each_kind_of_point_gets_its_own_sentence():
    points = [[0, 2], [3, 2], [0, 0], [0, 5]]
    fits = (train(scene(points, "bbab", C=C)) for C in (9.0, 0.5))
    hard, capped = (present(fit, fit.pairs[0]) for fit in fits)
    headlines = [
        s.of_point(row).headline for s, row in ((hard, 0), (hard, 1), (hard, 3), (capped, 0))
    ]
    assert headlines == [
        "Point 1 is on the margin and holds it with α = 0.5.",
        "Point 2 is on the margin, yet its α is 0.",
        "Point 4 is outside the margin, so its α is 0.",
        "Point 1 is on the margin, and its α has just reached the cap C.",
    ]


def test_least_norm_is_claimed_only_of_the_shortest_alpha():
    solution = train(scene([[0, 0], [0, 0], [2, 0]], "aab")).solutions[0]
    assert "least norm" in explanations.remarks(solution)[0].detail
    assert "least norm" not in explanations.remarks(replace(solution, least_norm=False))[0].detail


MIXED = blobs("ab", 100, spread=3)


@pytest.mark.parametrize(
    ("made", "first"),
    [
        (scene(MIXED.dataset.X, MIXED.dataset.target, hard=True), "Use a soft margin"),
        (scene(5e4 + 1e4 * MIXED.dataset.X, MIXED.dataset.target, kernel="poly"), "Standardise"),
        (
            scene(MIXED.dataset.X, MIXED.dataset.target, kernel="rbf", gamma=0.001, hard=True),
            "Use a soft margin",
        ),
        (
            scene(MIXED.dataset.X, MIXED.dataset.target, kernel="rbf", gamma=0.001, C=1e14),
            "Lower C",
        ),
    ],
)
def test_every_fix_offered_works(made, first):
    offers = fixes(made, train(made).pairs[0])
    assert offers[0][0].startswith(first)
    assert np.all([train(fix.apply(made)).status == "optimal" for fix in offers])
