"""The margin's derivation, three points by hand, the explicit φ, and their formulas as LaTeX."""

import math
import re
import shutil
import subprocess
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from svmgui import Polynomial
from svmgui.i18n import set_language
from svmgui.models.model import SVMS
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.feature_maps import FeatureMap
from svmgui.teaching.formulas import kernel_formula
from svmgui.teaching.margin import ScaledLine
from svmgui.teaching.markup import Remark, Table, Tone, as_latex, displayed
from svmgui.teaching.worked_by_hand import WorkedByHand
from tests.scenes import blobs, li_hang, scene
from tests.teaching.test_presentation import shown
from tests.teaching.test_views import OVERLAP, context

LI_HANG = [[3, 3], [4, 3], [1, 1]]
WEIGHTS = [[1, 1, 1], [1, 1, 1], [2, 2, 3], [0, 1, 1], [0.5, 3, 1], [1, 1, 4]]


def plain(lines):
    texts = (line.markup if isinstance(line, Remark) else line for line in lines)
    return [" ".join(re.sub("[\u2009_{}⟦⟧]", "", text).split()) for text in texts]


def working(made):
    lines = (line for stage in WorkedByHand(context(made)).stages() for line in stage)
    return plain(line for line in lines if line.tone is not Tone.DETAIL)


def table_of(phi):
    return [plain(row) for line in phi.lines if isinstance(line, Table) for row in line.rows[1:]]


def test_rescaling_changes_the_functional_margin_and_not_the_distance():
    usual, tripled = (ScaledLine(replace(context(li_hang(), [2]), scale=k)) for k in (1.0, 3.0))
    assert (usual.functional_margin, tripled.functional_margin) == pytest.approx((1.5, 4.5))
    for line in (usual, tripled):
        assert (line.distance, line.width) == pytest.approx((3 / math.sqrt(2), math.sqrt(8)))
        assert line.foot(np.array([4.0, 3])) == pytest.approx([2.5, 1.5])
        assert "α" not in "".join(plain([*line.general(), *line.worked()]))
    assert plain(usual.worked())[-1] == "subject to yi f(𝐱i) ≥ 1 for all i"
    assert "subject to" not in "".join(plain(tripled.worked()))


def test_a_misclassified_point_has_a_negative_distance():
    worst = int(context(OVERLAP).solution.margins.argmin())
    line = ScaledLine(context(OVERLAP, [worst + 1]))
    point = OVERLAP.dataset.X[worst]
    assert line.distance == pytest.approx(-math.dist(point, line.foot(point)))


def test_li_hang_s_example_is_worked_as_in_his_book():
    assert working(li_hang()) == [
        "Σ αi yi = 0 ⇒ α3 = α1 + α2",
        "D = 2α1 + 2α2 − 4α1^2 − 13/2α2^2 − 10α1α2",
        "∇D = 0 ⇒ (α1, α2) = (3/2, −1), α2 < 0",
        "α1 = 0: best at α2 = 2/13, D = 2/13",
        "α2 = 0: best at α1 = 1/4, D = 1/4",
        "(α1, α2, α3) = (1/4, 0, 1/4)",
    ]


@pytest.mark.parametrize(
    ("points", "model", "finding", "answer"),
    [
        ([[3, 0], [0, 2], [0, 0]], {"hard": True}, "(2/9, 1/2), feasible", "(2/9, 1/2, 13/18)"),
        ([[3, 0], [0, 2], [0, 0]], {"C": 0.6}, "α3 > 3/5", "(12/65, 27/65, 3/5)"),
        ([[3, 3], [3, 3], [1, 1]], {"hard": True}, "α1 + α2 = 1/4", "(1/8, 1/8, 1/4)"),
        ([[3, 3], [2, 2], [1, 1]], {"hard": True}, "no solution", "(0, 1, 1)"),
        ([[0, 0], [2, 2], [1, 1]], {"hard": True}, "no solution", "no hard margin exists."),
    ],
)
def test_each_way_in_which_three_points_can_lie(points, model, finding, answer):
    lines = working(scene(points, [1, 1, -1], **model))
    assert lines[2].endswith(finding)
    assert lines[-1].endswith(answer)


def test_the_hand_agrees_with_the_solver():
    rng, kinds = np.random.default_rng(0), set()
    for _ in range(100):
        points = rng.integers(-2, 3, (3, rng.integers(1, 4))) / rng.choice([1, 10])
        model = {"hard": True} if rng.random() < 0.4 else {"C": rng.choice([0.1, 1.0, 30.0])}
        kernel = str(rng.choice(["linear", "linear", "poly", "rbf", "laplacian"]))
        order = rng.permutation(3)
        labels = rng.choice([1, -1]) * np.array([1, 1, -1])[order]
        weights = rng.choice(WEIGHTS)[order]
        made = context(scene(points, labels, kernel, weights, **model))
        worked = WorkedByHand(made)
        solved, solution = worked.solved, made.pair.solution
        assert all(worked.stages()[k] for k in (0, 1, 3))
        assert (solved.optimum is None) == (made.pair.status == "not_separable")
        kinds.add((solved.is_singular, len(solved.edges), solution is None))
        if solution:
            alpha = solved.multipliers(solved.optimum)
            assert float(solved.dual(solved.optimum)) == pytest.approx(solution.dual_objective)
            if solution.alpha_unique:
                assert list(map(float, alpha)) == pytest.approx(solution.alpha, abs=1e-7)
                assert not made.pair.exact or made.pair.exact.alpha == alpha
    assert {edges for _singular, edges, _fails in kinds} == {0, 2, 3, 4, 5}
    assert {(True, 0, True), (True, 0, False), (False, 0, False)} <= kinds


def test_the_hand_says_why_not_and_keeps_a_hidden_answer():
    with pytest.raises(NotApplicable, match="exactly three points, and there are 30"):
        WorkedByHand(context(OVERLAP))
    assert len(WorkedByHand(replace(context(li_hang()), hidden=True)).stages()) == 1


def test_phi_of_the_quadratic_kernel_for_the_selected_points():
    phi = FeatureMap(shown(scene(LI_HANG, "aab", "poly", degree=2), selection=frozenset({2, 3})))
    assert table_of(phi) == [
        ["1", "1", "1", "1"],
        ["√2x1", "4√2", "√2", "8"],
        ["√2x2", "3√2", "√2", "6"],
        ["x1^2", "16", "1", "16"],
        ["√2x1x2", "12√2", "√2", "24"],
        ["x2^2", "9", "1", "9"],
    ]
    assert plain(phi.lines[-2:]) == ["φ(𝐱2)·φ(𝐱3) = 64", "K(𝐱2, 𝐱3) = (7 + 1)^2 = 64"]


@pytest.mark.parametrize("features", [1, 2, 5])
@pytest.mark.parametrize(
    "model",
    [
        {"kernel": "linear"},
        {"kernel": "poly", "degree": 4, "gamma": 0.3, "coef0": 2},
        {"kernel": "poly", "degree": 2, "coef0": 0},
        {"kernel": "rbf", "gamma": 2},
        {"kernel": "laplacian"},
        {"kernel": "formula"},
    ],
)
def test_the_products_of_phi_reach_the_kernel(model, features):
    X = np.random.default_rng(features).normal(size=(12, features)).round(1)
    made = scene(X, "ab" * 6, **model)
    total, K = FeatureMap(shown(made)).lines[-2:]
    assert K.tone is Tone.RIGHT
    for line in (total, K):
        value = Fraction(line.markup.split()[-1].replace("−", "-"))
        assert float(value) == pytest.approx(made.model.kernel(X[:1], X[1:2])[0, 0], rel=1e-3)


def test_phi_claims_nothing_that_it_has_not_shown():
    wide = FeatureMap(shown(scene(np.eye(2, 900), "ab", "poly")))
    far = FeatureMap(shown(scene([[90, 90], [90, 91]], "ab", "rbf")))
    assert "too many" in wide.sentence
    assert [phi.lines[-1].tone for phi in (wide, far)] == [Tone.PLAIN] * 2
    with pytest.raises(NotApplicable, match="No φ gives this K"):
        FeatureMap(shown(blobs("ab", kernel="sigmoid")))
    hidden = FeatureMap(shown(li_hang(), hidden=True))
    assert plain(hidden.lines[-1:]) == ["K(𝐱1, 𝐱2) = 21"]


def test_points_are_bold_and_their_coordinates_are_not():
    typed = li_hang().model.with_formula("x1*z1 + dot").kernel
    assert kernel_formula(typed) == "x_{1} · z_{1} + 𝐱·𝐳"
    assert kernel_formula(Polynomial(2)) == "(𝐱·𝐳 + 1)^{2}"


@pytest.mark.parametrize("svm", SVMS)
def test_no_step_before_the_last_needs_a_value_of_alpha(svm):
    made = li_hang().with_svm(svm)
    view, hidden = shown(made), shown(made, hidden=True)
    assert all(step.worked(view) == step.worked(hidden) for step in view.steps[:-1])
    for step in (view.steps[0], view.steps[4]):
        assert re.search(r"\\text\{subject to\}.*\\text\{for all\}", "".join(step.general(view)))
        assert r"\text{subject to}" in "".join(map(as_latex, step.worked(view)))


@pytest.mark.parametrize(
    ("markup", "latex"),
    [
        ("f(𝐱) = −2/3\u2009x_{1} + 1e-5", r"f(\mathbf{x}) = -\frac{2}{3}\,x_{1} + 1\times10^{-5}"),
        ("3√2 + √(1/3)", r"3\sqrt{2} + \sqrt{\frac{1}{3}}"),
        ("2/‖𝐰‖", r"2/\|\mathbf{w}\|"),
        ("⟦fix α at 1⟧  x′_{1}^2", r"\text{fix $\alpha$ at 1}\;{x'_{1}}^2"),
    ],
)
def test_markup_as_latex(markup, latex):
    assert as_latex(markup) == latex


@pytest.mark.parametrize(
    ("language", "program", "kind"), [("en", "pdflatex", "article"), ("zh", "xelatex", "ctexart")]
)
def test_every_copied_formula_compiles(language, program, kind, tmp_path):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    set_language(language)
    try:
        displays = list(map(displayed, every_kind_of_formula()))
    finally:
        set_language("en")
    document = rf"\documentclass{{{kind}}}\usepackage{{amsmath}}\begin{{document}}"
    (tmp_path / "a.tex").write_text(document + "".join(displays) + r"\end{document}", "utf-8")
    run = subprocess.run(
        [program, "-halt-on-error", "a.tex"], cwd=tmp_path, capture_output=True, check=False
    )
    assert run.returncode == 0, run.stdout.decode()[-800:]
    assert b"Missing character" not in (tmp_path / "a.log").read_bytes()


def every_kind_of_formula():
    for svm in SVMS:
        view = shown(blobs([1, -1], 4, kernel="rbf").with_svm(svm))
        for step in view.steps:
            yield [*step.general(view), *map(as_latex, step.worked(view))]
    for kernel in ("linear", "poly", "rbf", "formula"):
        made = scene(LI_HANG, "aab", kernel, C=0.1).standardised(kernel == "poly")
        hand, phi = WorkedByHand(context(made)), FeatureMap(shown(made))
        for lines in (hand.general(), *hand.stages(), phi.general, phi.lines):
            yield list(map(as_latex, lines))
    for scale in (1.0, 2.0):
        line = ScaledLine(replace(context(OVERLAP), scale=scale))
        yield list(map(as_latex, [*line.general(), *line.worked()]))
