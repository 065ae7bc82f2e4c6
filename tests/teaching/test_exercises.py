import numpy as np
import pytest

from svmgui import Polynomial
from svmgui.formats.errors import FileError
from svmgui.formats.lesson_file import open_lesson, read_lesson
from svmgui.models.model import CSVC, Model
from svmgui.scene import Answer
from svmgui.teaching.checking import is_answered, mark, question_of
from svmgui.teaching.conditions import Situation
from svmgui.teaching.guessing import judge
from tests.formats.test_scene_file import FIXTURES
from tests.scenes import blobs, li_hang, scene, train

ROWS = scene([[0, 2], [1, 2], [2, 2], [0, 0], [1, 0], [2, 0]], [1, 1, 1, 0, 0, 0], hard=True)
WEIGHTED = blobs("ab", spread=2.5, weights=np.arange(24) % 4 + 0.5)
FAR = scene([[50, 50], [51, 50]], [0, 1], hard=True)
XOR = scene([[1, 1], [-1, -1], [1, -1], [-1, 1]], [0, 0, 1, 1], "poly", degree=2, hard=True)
CAPPED = scene([[0, 0], [1, 0], [5, 0]], [0, 1, 1], C=0.5)


@pytest.mark.parametrize(
    ("made", "answers", "right", "words"),
    [
        (li_hang(), "1/4 0 0.25 | 1/2 0.5 | −2", True, "every KKT"),
        (li_hang(), "1/4 0 0.25", True, "w and b are still missing"),
        (li_hang(), "1/4 0 0.25 | 1/2 1/2", True, "right. b is still missing"),
        (ROWS, "0 1/2 0 1/4 0 1/4 | 0 1 | -1", True, "every KKT"),
        (ROWS, "0.167 0.167 0.167 1/6 1/6 1/6 | 0 1 | -1", True, "digits typed"),
        (ROWS, "0.167 0.167 0.167 0.167 0.167 0.167 | 0 1.002 | -1.004", True, "digits typed"),
        (ROWS, "0。166 0.166 0.166 1/6 1/6 1/6 | 0 1 | -1", True, "digits typed"),
        (ROWS, "0.167 0.167 0.167 1/6 1/6 1/6 | 0 1.02 | -1", False, "Component 2 of w"),
        (ROWS, "0.17 0.17 0.17 0.17 0.17 0.17", False, "Point"),
        (FAR, "2.00 2.00", True, "α is right"),
        (FAR, "2.05 2.05", False, "which needs y·f = 1"),
        (CAPPED, "C 0.5 0 | 1/2 0 | 0", True, "every KKT"),
        (CAPPED, "C C 0 | 1/2 0 | -1", True, "every KKT"),
        (CAPPED, "C C 0 | 1/2 0 | 1/2", True, "every KKT"),
        (CAPPED, "C C 0 | 1/2 0 | 0.6", False, "b is not. Point 2 has α = C, which needs y·f ≤ 1"),
        (scene([[0, 0], [1, 0]], [0, 1], C=2 / 3), "0.667 0.667", True, "α is right"),
        (
            scene([[0, 0], [1, 0], [1, 0]], [0, 1, 1], weights=[3, 1, 2], C=0.5),
            "C C 1",
            True,
            "α is right",
        ),
        (scene([[0, 0], [1, 0]], [0, 1], C=2.004), "2.00 2.00 | 2 0 | -1", True, "Right"),
        (scene([[0, 0], [3, 0]], [0, 1], C=0.2224), "0.222 0.222 | 2/3 0 | -1", True, "digits"),
        (XOR, "1/8 1/8 1/8 1/8 |  | 0", True, "every KKT"),
        (XOR, "1/8 1/8 1/8 1/8 |  | 1", False, "but b is not"),
        (li_hang(), "1/4 -1 1/4", False, "Point 2 breaks αᵢ ≥ 0"),
        (CAPPED, "2 2 0", False, "Point 1 breaks αᵢ ≤ C"),
        (li_hang(), "1/4 0 1/2 | 9 9 | 9", False, "Σαᵢyᵢ is −0.25"),
        (li_hang(), "1/5 0 1/5 | 1/2 1/2 | -2", False, "Component 1 of w breaks w = Σαᵢyᵢxᵢ"),
        (li_hang(), "1/5 0 1/5", False, "Point 3 breaks yᵢf(xᵢ) ≥ 1"),
        (li_hang(), "1 0 1", False, "Point 3 has α > 0, which needs y·f = 1"),
        (li_hang(), "1/4 0 1/4 | 1/2 1/2 | 2", False, "α is right, but b is not"),
        (CAPPED, "0.1 0.1 0", False, "Point 2 has 0 < α < C, which needs y·f = 1"),
        (li_hang(), "0 0 0", False, "breaks"),
        (li_hang(), "1e99 0 1e99", False, "Point"),
        (li_hang(), "1/4 x 1/4", False, "point 2 is not a number"),
        (li_hang(), "1/4 0 1/4 | 1/2 w", False, "Component 2 of w is not a number"),
    ],
)
def test_multipliers_are_judged_by_kkt(made, answers, right, words):
    alpha, w, b = (*answers.split(" | "), "", "")[:3]
    answer = Answer.of(dict(enumerate(alpha.split(), 1)), w.split(), b)
    verdict = mark(question_of(made), answer)
    assert is_answered(made.with_answer(answer)) == right
    assert (verdict.right, words in verdict.message) == (right, True), verdict.message


@pytest.mark.parametrize(
    "made", [li_hang(), blobs("ab", spread=2.5), blobs("ab", C=0.01), WEIGHTED]
)
def test_guessing_the_optimal_line_gives_the_optimal_margin_and_cost(made):
    best = train(made).solutions[0]
    foot = -best.b * best.w / (best.w @ best.w)
    for turn in (1, -1):
        verdict = judge(made.with_guess((tuple(foot), tuple(foot + turn * best.w[::-1] * (1, -1)))))
        assert verdict.width == pytest.approx(best.margin_width)
        assert (verdict.cost or best.primal_objective) == pytest.approx(best.primal_objective)
        assert len(verdict.violators) == np.count_nonzero(best.slack)


LESSON = """title = "Mine"
[[step]]
text = "Go"
points = [[0, 0, 1], [1, 1, -1]]
until = ["alpha[1] > 2"]
"""


def test_a_teachers_own_lesson():
    lesson = read_lesson(LESSON + '[[step]]\ntext = "On"\nmodel = { kernel = "rbf", gamma = 2 }\n')
    assert (
        str(lesson.title),
        len(lesson.steps[1].scene),
        lesson.steps[1].scene.model.kernel.gamma,
    ) == ("Mine", 2, 2)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("alpha[1] > 2", "exit()", "Step 1: “exit"),
        ("until", "untill", "Step 1: “untill” is not known"),
        ("[1, 1, -1]", "[1, 1]", "Step 1: “points”"),
        ('"Go"', '"Go', "line 3"),
        ("text", 'view = "kernel/9"\ntext', "“view”"),
    ],
)
def test_a_faulty_lesson_says_where(old, new, message):
    with pytest.raises(FileError, match=message):
        read_lesson(LESSON.replace(old, new))


def test_a_lesson_written_for_the_first_release_keeps_its_meaning():
    first, second, third = open_lesson(FIXTURES / "lesson-0.1.toml").steps
    assert (first.view.tab, first.view.views, first.view.selection) == (
        "geometry",
        {"geometry": 1},
        {2},
    )
    assert str(first.text) == "A ticket costs $5, and two cost $9."
    assert first.is_done(Situation(first.scene, train(first.scene), third.walk))
    assert second.scene.model == Model(Polynomial(2, 0.5, 0), CSVC(2))
    assert (second.scene.exercise.hidden, second.scene.dataset.is_test.sum()) == (True, 10)
    assert second.scene.dataset.X[[0, -1]].tolist() == [[1.118, 0.347], [1.94, -1.608]]
    assert (third.view.views, third.walk.problem.c, third.walk.problem.inequality) == (
        {"lab": 1},
        0.5,
        True,
    )
