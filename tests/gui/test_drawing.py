"""The brush and the eraser, the marks on points, and the advice over the canvas."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from svmgui.dataset import Split
from svmgui.formats.scene_file import SceneFile
from svmgui.gui.canvas.legends import marks_legend
from svmgui.scene import Scene
from svmgui.view import View
from tests.gui.user import PLAIN, RIGHT
from tests.scenes import blobs, li_hang, scene


def legend(user):
    entries = marks_legend(user.canvas.snapshot())
    return ["".join(run[3] for run in entry.text.runs) for entry in entries]


def given_up():
    """At this C, every point is predicted to be of the larger class."""
    return scene([[0, 0], [1, 0], [0, 1], [1, 1], [0.5, 0], [3, 3]], "aaaaab", C=0.01)


def test_a_stroke_sprays_points_under_the_brush_as_one_step_of_undo(user):
    user.show(Scene(), View())
    user.key("B")
    user.settle()
    assert user.window.workspace.brush_bar.isVisible()
    user.drag([-3, 2], [3, 2])
    first = user.scene
    reach = (user.view.tools.brush_radius + 2) / user.view.viewport.scale[0]
    assert len(first) > 20
    assert (np.abs(first.dataset.X - (0, 2)) <= (3 + reach, reach)).all()

    QTest.mousePress(user.canvas.viewport(), RIGHT, PLAIN, user.pixel([0, -2]))
    user.wait(lambda: len(user.scene) > len(first) + 5 and user.session.frame.solution is not None)
    QTest.mouseRelease(user.canvas.viewport(), RIGHT, PLAIN, user.pixel([0, -2]))
    user.assert_shows_a_fresh_solve()
    assert set(user.scene.dataset.target[len(first) :]) == {1}
    user.key("Ctrl+Z")
    assert user.scene is first


def test_escape_abandons_a_stroke_and_then_puts_the_brush_away(user):
    before = user.scene
    user.key("B")
    user.press([0, 0])
    user.hover([1, 1])
    user.key("Esc")
    user.release([1, 1])
    assert (user.scene is before, user.document.undo_stack.count()) == (True, 0)
    user.key("Esc")
    assert user.window.workspace.brush_bar.isHidden()


def test_the_eraser_takes_all_along_its_path_and_can_be_resized(user):
    user.show(made := scene([[x, y] for y in (0, 1.5) for x in range(-4, 5)], "ab" * 9), View())
    user.key("E")
    user.settle()
    user.press([-2, 0])
    user.hover([2, 0])
    user.release([2, 0])
    assert user.scene.dataset.ids.tolist() == [1, 2, *range(8, 19)]
    user.key("Ctrl+Z")
    assert user.scene is made
    for _ in range(4):
        user.key(".")
    user.click([0, 0])
    assert 14 not in user.scene.dataset.ids


def test_misclassified_points_are_crossed_unless_the_layer_or_the_answer_is_hidden(user):
    assert "misclassified" not in legend(user)
    user.show(scene([[0, 0], [0, 1], [4, 0], [4, 1], [6, 0.5]], "aabba"))
    red = user.colour_at([6, 0.5])
    assert red.red() > 2 * max(red.green(), red.blue())
    assert (user.canvas.snapshot().misclassified.tolist(), legend(user)[-1]) == (
        [4],
        "misclassified",
    )
    user.menu("Misclassified Points")
    assert user.colour_at([6, 0.5]) != red
    assert "misclassified" not in legend(user)
    user.key("H")
    assert not user.canvas.snapshot().misclassified.size


def test_an_unlabelled_row_shows_its_predicted_class_and_its_f(user):
    dataset = li_hang().dataset.added([0, 1], 0, Split.UNLABELLED)
    user.show(li_hang().with_dataset(dataset.added([4, 1], 0, Split.VALIDATION)))
    assert legend(user)[-2:] == ["unlabelled, as predicted", "validation point"]
    warm = user.colour_at([0, 1])
    assert warm.red() > warm.blue() + 60
    user.hover([0.02, 1.02])
    user.settle()
    value, name = (entry.text for entry in user.canvas.readout.entries())
    assert ("".join(run[3] for run in value.runs), name.runs[0][3]) == ("f(x) = −1.5", "−1")
    user.key("H")
    assert user.canvas.snapshot().labels[3] == -1


def test_a_crowd_of_marks_thins_out(user):
    user.show(blobs("ab", 1500, spread=4))
    shot = user.canvas.snapshot()
    assert 0 < len(shot.thinned(shot.misclassified, 8)) < len(shot.misclassified) / 2


def test_advice_offers_a_fix_that_works(user):
    user.show(given_up())
    banner = user.canvas.banner
    assert banner.headline.text() == "Every point is predicted to be a."
    user.push(banner.buttons[0].text())
    user.settle()
    assert banner.isHidden()
    assert user.session.frame.classifier.errors() == 0


def test_advice_holds_still_under_a_drag_and_can_be_dismissed(user):
    user.show(given_up(), View(5, 5, 40, 40))
    user.press([3, 3])
    user.hover([20, 20])
    user.settle()
    assert (user.session.frame.classifier.errors(), user.canvas.banner.isVisible()) == (0, True)
    user.release([20, 20])
    user.settle()
    assert user.canvas.banner.isHidden()
    user.key("Ctrl+Z")
    user.settle()
    user.push("Dismiss")
    user.key("C")
    user.settle()
    assert user.canvas.banner.isHidden()


@pytest.mark.parametrize("where", ["lesson", "exercise"])
def test_no_advice_gives_away_a_lesson_or_an_exercise(user, where):
    if where == "lesson":
        user.session.begin_lesson(SceneFile(given_up()))
    else:
        user.show(given_up().with_hidden(True))
    user.settle()
    assert user.session.adviser.advice is None
