"""Lessons of both formats are read, and whatever is written is read again."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmgui.formats import lesson_file
from svmgui.formats.errors import FileError
from svmgui.formats.examples import further_examples
from svmgui.formats.lesson_file import built_in, open_lesson, read_lesson, write_lesson
from svmgui.teaching.conditions import Condition
from svmgui.teaching.lessons import Formula, Lesson, Step, Text
from svmgui.view import Overlays

FIXTURES = Path(__file__).parents[1] / "fixtures"
HEAD = 'version = 2\ntitle = "t"\n'


def steps(*keys):
    return read_lesson(HEAD + "".join(f'[[step]]\ntext = "t"\n{each}\n' for each in keys)).steps


def saved(lesson):
    return read_lesson(write_lesson(lesson).decode())


def meaning(step):
    words = [text.marked_up().by_language for text in (step.text, step.then) if str(text)]
    lab = step.walk and lesson_file._walk_as_table(step.walk)
    return words, step.until, step.view, lab, step.scale, step.pages, step.enlarged


@pytest.mark.parametrize("path", [FIXTURES / "lesson-0.1.toml", *built_in()], ids=lambda p: p.stem)
def test_a_lesson_that_is_saved_again_keeps_its_tasks_and_languages(path):
    old = open_lesson(path)
    new = saved(old)
    assert new.title == old.title
    assert list(map(meaning, new.steps)) == list(map(meaning, old.steps))
    assert all(a.scene.same_as(b.scene) for a, b in zip(old.steps, new.steps, strict=True))


def test_a_lecture_that_the_window_saved_in_format_2_opens_whole():
    lesson = open_lesson(FIXTURES / "lesson-format-2.toml")
    first, guess, _margin, lab, derivation, _plane, _soft, dual, kernel, _last = lesson.steps
    assert first.scene.dataset.X.tolist() == [[1.5, 2.5], [3, 2.5], [-1, 0]]
    assert first.text.paragraphs()[1] == [
        "It costs $5 <b>to</b> ask. ",
        Formula(r"\min_{w,b} \frac12 \|w\|^2", True),
    ]
    assert (guess.scene.exercise.hidden, guess.view.panel) == (True, False)
    assert (lab.view.tab, lab.walk.problem.landscape.g.text) == ("lab", "x + y - 1")
    assert (derivation.pages, dual.pages, dual.enlarged) == (range(7), range(4, 7), True)
    assert (len(kernel.scene), kernel.scene.model.kernel.name) == (40, "laplacian")


def test_the_dollars_of_format_1_stay_text_in_format_2():
    old = read_lesson("title = 't'\n[[step]]\ntext = '''$5, $x$\nand \\$y$'''")
    for lesson in (old, saved(old)):
        assert lesson.steps[0].text.paragraphs() == [[r"$5, $x$ and \$y$"]]


@pytest.mark.parametrize(
    ("markup", "paragraphs"),
    [
        ("a $x_i$\nb\n \nc", [["a ", Formula("x_i", False), "\nb"], ["c"]]),
        (r"$$\$ + 1$$", [[Formula(r"\$ + 1", True)]]),
        (r"\$x\$ costs $5 or $9, or $ y $", [["$x$ costs $5 or $9, or ", Formula(" y ", False)]]),
        ("$5 and $x$", [["$5 and ", Formula("x", False)]]),
        ("$ $$ $$$", [["$ $$ $$$"]]),
    ],
)
def test_markup(markup, paragraphs):
    assert Text({"": markup}, has_markup=True).paragraphs() == paragraphs


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*"'\"\\\n\t#$中\x00\x7f\u2028", "'''", '"""', "a." * 60])))
def test_any_words_and_class_names_are_read_again(pieces):
    words, example = "<" + "".join(pieces) + ">", further_examples()[2]
    scene = example.scene.with_classes(["it's '''", "b"])
    step = Step(
        Text({"en": words}, True), (), Text({"a b": words}, True), scene, example.view, None
    )
    step = replace(step, until=tuple(map(Condition.read, ["C < 1e999", "C > 1e22", "C > -1e-7"])))
    again = saved(Lesson(Text({"": "t"}), (step,))).steps[0]
    assert (meaning(again), again.scene.same_as(scene)) == (meaning(step), True)


def test_a_lecture_may_pass_the_limits_of_format_1():
    (step,) = steps('generate = { shape = "moons", size = 40 }')
    written = write_lesson(Lesson(Text({"": "t"}), (step,) * 101))
    assert (len(written) > 200_000, len(read_lesson(written.decode()).steps)) == (True, 101)


def test_what_could_not_be_opened_is_not_written(monkeypatch):
    lesson = Lesson(Text({"": "t"}), steps(""))
    with pytest.raises(FileError, match="from 1 to 500 steps"):
        write_lesson(replace(lesson, steps=lesson.steps * 501))
    monkeypatch.setattr(lesson_file, "MAX_BYTES", 100)
    with pytest.raises(FileError, match="at most"):
        write_lesson(lesson)


def test_the_keys_of_format_2():
    tube, scaled, cloud, view = steps(
        'points = [[1, 2], [3, 6]]\nmodel = { svm = "svr", epsilon = 0.2 }\nstandardise = true',
        'model = { svm = "svr", formula = "dot^2" }',
        'generate = { shape = "cloud" }',
        'hide_layers = ["grid"]\npanel = false\noverlays = { logistic = true }',
    )
    assert tube.scene.points.tolist() == scaled.scene.points.tolist() == [[-1, 2], [1, 6]]
    assert (tube.scene.model.svm.epsilon, scaled.scene.model.kernel.text) == (0.2, "dot^2")
    assert (cloud.scene.model.svm.name, cloud.scene.model.scaling) == ("one-class", None)
    assert (view.view.hidden_layers, view.view.panel) == ({"grid"}, False)
    assert view.view.overlays == Overlays(logistic=True)


@pytest.mark.parametrize(
    ("version", "keys", "message"),
    [
        (3, "anything = 1", "format 3, from a newer svmgui"),
        (1, "panel = false", "Step 1: “panel” needs the line “version = 2”"),
        (2, 'hide_layers = ["gird"]', "“gird” is not known"),
        (2, 'data = "../examples/1-two-clouds"', "“data”"),
        (2, "scene = '{'", "Step 1: This JSON file is not an svmgui scene"),
        (2, "derive_to = 99", "“derive_to”"),
        (2, "select = [" + "1, " * 200_000 + "]", "at most 500 kB"),
    ],
    ids=range(7),
)
def test_refusals(version, keys, message):
    with pytest.raises(FileError, match=message):
        read_lesson(f'version = {version}\ntitle = "t"\n[[step]]\ntext = "t"\n{keys}')


def test_built_in_lessons_are_in_the_order_of_their_numbers():
    assert [path.name.split("-")[0] for path in built_in()] == [
        str(k + 1) for k in range(len(built_in()))
    ]
