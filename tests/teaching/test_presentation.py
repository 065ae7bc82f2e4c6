"""Every model answers the same questions, whatever its points."""

from dataclasses import replace

import numpy as np
import pytest
import ziamath

from svmgui import RBF
from svmgui.formats.examples import further_examples
from svmgui.models.model import SVMS
from svmgui.models.training import train
from svmgui.scene import Scene
from svmgui.teaching.comparison import Comparison, Sharing
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.generators import with_fresh_test_points
from svmgui.teaching.presentation import Tool, kind_of, present
from tests.scenes import blobs, li_hang, scene

EXAMPLES = [example.scene for example in further_examples()]


def shown(made, **options):
    fit = train(made.dataset, made.model)
    return present(fit, fit.failure or fit.parts[0], **options)


def tuned(made, svm, **values):
    return made.with_model(made.model.with_svm(svm).tuned(**values))


@pytest.mark.parametrize("svm", SVMS)
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "formula"])
@pytest.mark.parametrize(("size", "weighted"), [(2, False), (9, False), (9, True)])
def test_every_model_has_every_view(svm, kernel, size, weighted):
    weights = np.arange(2 * size) % 3 if weighted else 1.0
    made = blobs([1, -1], size, kernel=kernel, weights=weights)
    made = made.with_dataset(made.dataset.moved(np.arange(2 * size), made.points + 6))
    view = shown(made.standardised(svm != "one-class").with_svm(svm))
    assert [line.name for line in view.kkt] == list(view.conditions)
    assert all(line.holds for line in view.kkt)
    assert view.solution.gap == 0
    assert 0 in [level.value for level in view.levels]
    assert view.formula.startswith("f(𝐱) = ")
    assert {"b", "primal", "dual", "support"} <= {figure.name for figure in view.figures}
    assert {len(column.values) for column in view.table().columns} == {2 * size}
    for words in (view.of_whole(), *map(view.of_point, range(2 * size))):
        assert "{" not in "".join(words)
    assert len(view.steps) == 7
    assert all(step.worked(view) for step in view.steps)
    assert view.fixes() == []


@pytest.mark.parametrize("svm", SVMS)
def test_the_general_formulas_can_be_typeset(svm):
    view = shown(blobs([1, -1], kernel="rbf").with_svm(svm))
    for formula in (each for step in view.steps for each in step.general(view)):
        assert not any(
            field in formula for field in ("PHI", "KER", "CAP", "WEIGHT", "ED ", "_ALL", "WHERE")
        )
        assert ziamath.Latex(formula).svg()


def test_a_wrong_answer_breaks_a_kkt_line():
    view = shown(EXAMPLES[0])
    wrong = replace(
        view.solution, dual=replace(view.solution.dual, beta=view.solution.dual.beta / 2)
    )
    lines = replace(view, part=replace(view.part, outcome=wrong)).kkt
    assert [line.name for line in lines if not line.holds] == ["support", "cap"]


def test_the_regression_example_in_words_and_numbers():
    view = shown(EXAMPLES[0])
    assert view.formula == "f(𝐱) = 0.75\u2009x_{1} + 0.5"
    assert [level.value for level in view.levels] == [-0.5, 0, 0.5]
    assert [column.name for column in view.table().columns] == [
        *("id", "x1", "target", "alpha", "alpha*", "f(x)", "slack", "position")
    ]
    assert view.of_point(0).headline.endswith("pulls f down with α* = 0.6875.")
    assert view.of_point(1).headline == "Point 2 is above the tube, so its α is at the cap C."
    assert view.steps[-1].worked(view)[0] == "β = (−11/16, 1, 0, −1, 11/16)"
    assert view.steps[-1].worked(view)[2].endswith("= 0 + 0.5 − 0 = 1/2")
    assert "wide enough" in shown(tuned(EXAMPLES[0], "svr", epsilon=5)).of_whole().detail


def test_the_nu_svm_s_derivation_ends_at_the_table_s_numbers():
    view = shown(li_hang().with_svm("nu-svc"))
    own, scaling, scaled, *_rest = view.steps[-1].worked(view)
    assert (own, scaled) == ("α = (3/4, 0, 3/4)", "α = (1/4, 0, 1/4)")
    assert scaling.startswith("ρ = 3,    C = 1 / ρ = 1/3")


def test_a_hidden_answer_stays_hidden():
    view = shown(EXAMPLES[0], hidden=True)
    assert not view.table().results
    for ask in (lambda: view.kkt, lambda: view.figures, view.of_whole, lambda: view.of_point(0)):
        with pytest.raises(NotApplicable, match="hidden"):
            ask()


UNEVEN = scene([[0], [1], [2], [2], [3]], [-1, -1, -1, 1, 1])
XOR = scene([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1])


@pytest.mark.parametrize(
    ("made", "words"),
    [
        (tuned(UNEVEN, "nu-svc", nu=0.9), "too large .* to 0.8 works"),
        (tuned(UNEVEN, "nu-svc", nu=0.1), "no margin is left.* from 0.4"),
        (tuned(blobs("abc", spread=2), "nu-svc", nu=0.01), "against .* works"),
        (XOR.with_svm("nu-svc"), "no ν works"),
        (XOR.with_svm("one-class"), "no ν works"),
        (EXAMPLES[5], r"Mercer.* Points \d+, \d+ prove it"),
        (XOR.with_model(XOR.model.with_formula("x1")), "not symmetric"),
        (XOR.with_model(XOR.model.with_formula("log(dist)")), "finite number"),
    ],
)
def test_a_failure_is_explained_and_its_first_fix_works(made, words):
    view = shown(made)
    with pytest.raises(NotApplicable, match=words):
        _ = view.kkt
    assert bool(view.witnesses) == (view.fit.status == "not_a_kernel")
    assert shown(view.fixes()[0].apply(made)).fit.status == "optimal"


@pytest.mark.parametrize("svm", ["svr", "one-class"])
def test_an_empty_scene_says_what_it_needs(svm):
    view = shown(Scene().with_svm(svm))
    assert "at least one point" in view.of_whole().detail
    assert view.fixes() == []


def test_a_view_that_does_not_apply_says_why():
    assert kind_of("nu-svc").unavailable_reason(Tool.GEOMETRY) is None
    assert "two classes" in kind_of("svr").unavailable_reason(Tool.GEOMETRY)
    assert kind_of("svr").unavailable_reason(Tool.TUNING) is None
    assert "no labels" in kind_of("one-class").unavailable_reason(Tool.TUNING)


def test_the_generated_curve_and_cloud_generalise():
    for made in (EXAMPLES[1], EXAMPLES[3]):
        fit = train(with_fresh_test_points(made.dataset, 200, 1), made.model)
        assert 0 < fit.misfits[fit.dataset.is_test].mean() < 0.4


def test_two_models_side_by_side():
    made = li_hang()
    fits = [train(made.dataset, m) for m in (made.model, replace(made.model, kernel=RBF(2)))]
    both = Comparison.of(*fits)
    assert (both.ids(Sharing.BOTH).tolist(), both.ids(Sharing.SECOND).tolist()) == ([1, 3], [2])
    assert [column.name for column in both.columns()][-3:] == ["alpha A", "alpha B", "support"]
    assert both.explanation().headline.endswith("share: 2.")
