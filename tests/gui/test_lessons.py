"""Each lesson is played to its end, by what a learner would really do.

Other right and wrong ways of doing each task are tried without a window, in test_tasks.py.
"""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit, QSlider

from svmgui.formats.lesson_file import built_in, open_lesson, read_lesson
from tests.gui.user import RIGHT

READ = None
"""A step that only explains."""


def walk_to(x, y):
    return lambda user: user.click_in(user.window.workspace.lab.plane.view, [x, y])


def enter(name, text):
    def act(user):
        field = user.window.workspace.lab.c_field if name == "c" else user.field(name)
        user.type_into(field, text)

    return act


def drag(start, end):
    return lambda user: user.drag(start, end)


def drag_selected(end):
    return lambda user: user.drag(user.scene.points[user.view.selected_rows[0]], end)


def click(*point, **how):
    return lambda user: user.click(point, **how)


def push(text):
    return lambda user: user.push(user.text(text))


def choose_kernel(title):
    def act(user):
        box = user.field("Kernel", QComboBox)
        box.activated.emit(box.findText(user.text(title)))

    return act


def press(keys):
    return lambda user: user.key(keys)


def check_alphas(user):
    user.key("Ctrl+K")
    fields = user.panel.form.findChildren(QLineEdit)
    for field, text in zip(fields, ("1/4", "", "0.25"), strict=False):
        QTest.keyClicks(field, text)
    user.push(user.text("Check"), user.panel.form)


def rescale(key, until):
    def act(user):
        tabs = user.window.workspace.tabs
        slider = next(each for each in tabs.findChildren(QSlider) if each.isVisible())
        for _press in range(slider.maximum() - slider.minimum()):
            if not until(user.view.scale):
                QTest.keyClick(slider, key)

    return act


def click_cell(C, gamma):
    def act(user):
        chart = user.window.workspace.panels[-1].search.chart
        assert chart.scorer in ("accuracy", "rmse")
        user.click_in(chart, [chart.search.caps.index(C), chart.search.gammas.index(gamma)])

    return act


ACTS = {
    1: [walk_to(0.5, 0.5), walk_to(0.71, 0.71), enter("c", "1"), enter("c", "-1.4")],
    2: [drag([0, 3.6], [4, 0]), drag([0.5, 3.9], [3.6, -0.1]), drag([1, 1], [0, 0.5])],
    3: [READ, click(5, 4), drag([2, 2], [5, 3]), press("K")],
    4: [check_alphas, drag([4, 3], [4, 1.2]), drag([3, 3], [1.9, 1.9]), push("←")],
    5: [drag([2, 0], [-0.2, 0]), drag([0, -1], [-1.2, -1]), drag([0, 3], [0, 0])],
    6: [push("Soft"), enter("C", "0.01"), drag([-2, -0.5], [0.9, 0])],
    7: [
        choose_kernel("RBF"),
        enter("Degree", "2"),
        enter("Degree", "3"),
        click(0, 0, button=RIGHT),
    ],
    8: [enter("γ", "100"), enter("γ", "0.002"), click_cell(1, 1), READ],
    9: [
        click(1, 1),
        rescale(Qt.Key.Key_Right, until=lambda scale: scale >= 2),
        rescale(Qt.Key.Key_Left, until=lambda scale: scale <= 1),
        READ,
    ],
    10: [drag([-1.5, -0.5], [2.5, 0]), drag([2.5, 0], [-2, -0.5]), drag([1.4, 2.5], [4.6, 2.5])],
    11: [enter("ε", "1"), drag([-0.5, 0.6], [-0.5, 3]), enter("ε", "0.7"), click_cell(30, 0.1)],
    12: [enter("ν", "0.8"), enter("ν", "0.2"), enter("ν", "0.12"), drag_selected([3, 3])],
    13: [READ, push("Standardise"), click_cell(3, 0.003), READ],
}


@pytest.mark.parametrize(
    ("language", "numbers"), [("en", range(1, 14, 2)), ("zh", range(2, 14, 2))]
)
def test_each_lesson_is_played_to_its_end(user, language, numbers):
    user.session.preferences.set_language(language)
    user.settle()
    user.click([4, -2])
    search = user.open_tab("Accuracy").search
    search.scorer.setCurrentIndex(3)  # AUC, which no task uses
    search.timer.setInterval(60_000)  # a cell can be clicked before the search has scored it
    user.window.setUpdatesEnabled(False)  # painting is half the cost, and no task depends on it
    own, tutor = user.scene, user.window.tutor
    for number in numbers:
        lesson = open_lesson(built_in()[number - 1])
        user.menu(f"{number}. {lesson.title}")
        bar = user.window.workspace.lesson_bar
        for k, (step, act) in enumerate(zip(lesson.steps, ACTS[number], strict=True)):
            user.settle()
            assert (tutor.index, bool(step.until)) == (k, act is not READ)
            assert not tutor.done, f"step {number}.{k + 1} is met before the learner acts"
            if act is not READ:
                act(user)
                user.settle()
                assert tutor.done, f"step {number}.{k + 1} was not noticed"
            words = (each.by_language[language] for each in (step.text, step.then))
            assert bar.text.text() == "\n\n".join(words)
            user.key("PgDown")
        assert (bar.isVisible(), user.scene is own) == (False, True)
    user.key("Ctrl+Z")
    assert len(user.scene) == 40


def test_h_hides_the_answers_in_the_lab(user):
    user.key("Ctrl+L")
    lab = user.window.workspace.lab
    user.view.show_tab("lab", 1)
    for hidden in (True, False):
        user.key("H")
        user.settle()
        assert user.view.in_lab
        assert len(lab.plane.view.diagram.walk.stationary) == (0 if hidden else 1)
        assert (lab.side.view.diagram is None) == hidden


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
