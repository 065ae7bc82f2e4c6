"""Each lesson is played to its end, by what a learner would really do."""

import pytest
from PySide6.QtTest import QTest

from svmgui.formats.lesson_file import built_in, open_lesson, read_lesson
from tests.gui.user import RIGHT


def walk_to(x, y):
    return lambda user: user.click_in(user.window.workspace.lab.plane.view, [x, y])


def enter(name, text):
    def act(user):
        field = user.window.workspace.lab.c_field if name == "c" else user.field(name)
        user.type_into(field, text)

    return act


def drag(*moves):
    return lambda user: [user.drag(start, end) for start, end in moves]


def check_alphas(user):
    def fill_in(dialog):
        for field, text in zip(dialog.fields, ("1/4", "", "0.25"), strict=True):
            QTest.keyClicks(field, text)
        user.push(user.text("Check"), dialog)
        dialog.reject()

    user.will_answer(fill_in)
    user.push(user.text("Check my α"))


def step_back(user):
    user.push("←")


def click_the_best_cell(user):
    chart = user.window.workspace.panels[-1].search.chart
    user.wait(lambda: chart.complete)
    best = max(chart.scores, key=lambda cell: chart.scores[cell].validation)
    user.click_in(chart, best[::-1])


ACTS = [
    [walk_to(0.5, 0.5), walk_to(0.71, 0.71), enter("c", "1"), enter("c", "-1.4")],
    [drag(([0, 3.6], [4, 0])), drag(([0.5, 3.9], [3.6, -0.1])), drag(([1, 1], [0, 0.5]))],
    [lambda user: user.click([5, 4]), drag(([2, 2], [5, 3])), lambda user: user.key("K")],
    [check_alphas, drag(([3, 3], [1.9, 1.9])), step_back],
    [drag(([2, 0], [-0.2, 0])), drag(([0, -1], [-1.2, -1])), drag(([0, 3], [0, 0]))],
    [lambda user: user.push(user.text("Soft")), enter("C", "0.01"), drag(([-2, -0.5], [0.9, 0]))],
    [
        lambda user: user.push(user.text("RBF")),
        enter("Degree", "2"),
        lambda user: user.click([0, 0], RIGHT),
    ],
    [enter("γ", "100"), enter("γ", "0.002"), click_the_best_cell],
]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("number", range(1, 9))
def test_a_lesson_is_played_to_its_end(user, number, language):
    user.session.preferences.set_language(language)
    user.settle()
    user.click([4, -2])
    own, lesson, tutor = user.scene, open_lesson(built_in()[number - 1]), user.window.tutor
    user.menu(f"{number}. {lesson.title}")
    bar = user.window.workspace.lesson_bar
    for step, act in zip(lesson.steps, ACTS[number - 1], strict=True):
        user.settle()
        assert not tutor.done, f"step {tutor.index + 1} is met before the learner acts"
        assert bar.text.text() == step.text.by_language[language]
        act(user)
        user.settle()
        assert tutor.done, f"step {tutor.index + 1} was not noticed"
        assert bar.text.text() == step.then.by_language[language]
        user.key("PgDown")
    assert (bar.isHidden(), user.scene is own) == (True, True)
    user.key("Ctrl+Z")
    assert len(user.scene) == 40


def test_a_lesson_never_loses_the_users_scene(user):
    user.click([4, -2])
    own = user.scene
    user.window.tutor.start(open_lesson(built_in()[1]))
    user.key("PgDown")
    user.key("PgUp")
    user.key("Ctrl+Z")
    assert (user.window.tutor.index, len(user.scene)) == (0, 10)
    autosave = user.window.autosave
    user.wait(autosave.path.exists)
    assert autosave.path.read_text("utf-8").count('"id"') == 41
    user.will_answer("Cancel")
    user.key("Ctrl+Q")
    assert user.window.tutor.lesson is not None
    user.push("Leave")
    assert user.scene is own


def test_next_and_back_keep_the_points_placed_in_a_step(user):
    tutor = user.window.tutor
    step = 'text = "t"\npoints = [[3, 3, 1], [1, 1, -1]]\n'
    tutor.start(read_lesson(f'title = "t"\n[[step]]\n{step}[[step]]\n{step}'))
    user.settle()
    placed = []
    for point, move in (([1.5, 2.5], 1), ([2.5, 1.5], -1)):
        user.click(point)
        placed.append(user.scene)
        tutor.go(move)
        user.settle()
    assert (len(user.scene), user.scene is placed[0]) == (3, True)
    tutor.go(1)
    assert user.scene is placed[1]
    user.key("Ctrl+Z")
    assert len(user.scene) == 2
