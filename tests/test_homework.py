"""`svmgui exercises` and `svmgui mark`, as a lecturer uses them."""

import csv
import io
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from svmgui.formats.scene_file import SceneFile, read_scene, write_scene
from svmgui.i18n import set_language
from svmgui.scene import Answer
from svmgui.teaching.homework import MAX_COUNT, has_changed, variants, with_question
from tests.formats.test_writing import needs
from tests.scenes import li_hang, scene, train


def answer_to(variant):
    alpha = dict(enumerate(map(str, variant.alpha), 1))
    return Answer.of(alpha, list(map(str, variant.w)), str(variant.b))


def save(name, made, encoding="utf-8"):
    (path := Path(name)).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(write_scene(SceneFile(made)), encoding)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def verdicts(text):
    rows = csv.DictReader(io.StringIO(text))
    assert rows.fieldnames == ["file", "exercise", "verdict", "reason"]
    return {Path(row["file"]).name: (row["verdict"], row["reason"]) for row in rows}


def test_the_variants_differ_and_their_answers_are_tidy_and_optimal():
    made = variants(MAX_COUNT, 3)
    assert len({(each.w, each.b) for each in made}) == MAX_COUNT
    assert max(v.denominator for each in made for v in (*each.alpha, *each.w, each.b)) <= 9
    assert {len(set(each.X)) for each in made} == {5}
    assert made[:2] == variants(2, 3) != variants(2, 4)
    for each in made[::25]:
        exact = train(each.scene()).pairs[0].exact
        assert (exact.alpha, exact.w, exact.b) == (each.alpha, each.w, each.b)


def test_exercises_hold_no_answer_and_overwrite_nothing(command):
    assert command("exercises a/b --count 2 --seed 5")[0] == 0
    written = contents("a/b")
    names = ["exercise-001.svm.json", "exercise-002.svm.json", "key.tex", "sheet.tex"]
    assert sorted(written) == names
    exercise = read_scene(written[names[0]].decode()).scene.exercise
    assert (exercise.hidden, exercise.answer, exercise.guess) == (True, Answer(), None)
    assert command("exercises a/b --count 2 --seed 5")[0] == 0
    for arguments, cause in (
        ("a/b --count 3 --seed 5", "“sheet.tex” is there already"),
        ("a/b/key.tex", "cannot be made"),
        ("c --count 501", "from 1 to 500"),
    ):
        status, _out, err = command("exercises " + arguments)
        assert (status, cause in err) == (2, True), err
    assert contents("a/b") == written


@pytest.mark.parametrize(
    ("language", "engine"),
    [
        pytest.param("en", "pdflatex -draftmode", marks=needs("pdflatex")),
        pytest.param("zh", "xelatex -no-pdf", marks=needs("xelatex")),
    ],
)
def test_the_sheet_and_the_key_compile(command, language, engine):
    try:
        command(f"exercises . --count 1 --language {language}")
    finally:
        set_language("en")
    sheet, key = (Path(name).read_text("utf-8") for name in ("sheet.tex", "key.tex"))
    page = sheet.partition(r"\begin{document}")[2].replace(r"\end{document}", "")
    Path("both.tex").write_text(key.replace(r"\section", page + r"\section"), "utf-8")
    subprocess.run([*engine.split(), "-halt-on-error", "both.tex"], check=True, capture_output=True)
    log = Path("both.log").read_text("utf-8", "replace")
    assert ("Missing character" in log, "Overfull" in log) == (False, False)


def test_a_folder_of_answers_is_marked_against_the_originals(command):
    command("exercises set --count 2")
    first, second = variants(2, 1)
    blank, right = first.scene(), answer_to(first)
    moved = blank.with_dataset(blank.dataset.moved(np.arange(5), blank.dataset.X + 1))
    answers = {
        "deep/right.svm (1).json": blank.with_answer(right),
        "=copied.svm.json": second.scene().with_answer(right),
        "no b.svm.json": blank.with_answer(replace(right, b="")),
        "blank.svm.json": blank,
        "moved.svm.json": moved.with_answer(replace(right, b=str(first.b - sum(first.w)))),
        "old.svm.json": variants(1, 2)[0].scene(),
        "plain.svm.json": li_hang(),
    }
    for name, made in answers.items():
        save("in/" + name, made)
    save("in/notepad.svm.json.txt", blank.with_answer(right), "utf-16")
    Path("in/cut.svm.json").write_text(write_scene(SceneFile(blank))[:200], "utf-8")
    Path("in/essay.pdf").write_bytes(b"%PDF")
    Path("set/damaged.svm.json").write_text("{")

    status, out, err = command("mark set in gone.svm.json in/blank.svm.json")
    got = verdicts(out)
    assert (status, "essay.pdf" in err, "damaged.svm.json" in err) == (0, True, True)
    assert len(out.splitlines()) == 1 + len(got)
    assert {name.partition(".")[0]: verdict for name, (verdict, _reason) in got.items()} == {
        **{"right": "right", "notepad": "right", "no b": "incomplete", "blank": "unanswered"},
        **{"=copied": "wrong", "moved": "wrong", "old": "unmatched", "plain": "unmatched"},
        **{"cut": "unreadable", "gone": "unreadable"},
    }
    assert "b is not" in got["moved.svm.json"][1]
    assert "were changed" in got["moved.svm.json"][1]

    Path("in/=copied.svm.json").rename("=copied.svm.json")
    for _again in range(2):
        assert command("mark set =copied.svm.json -o marks.csv")[:2] == (0, "wrong: 1\n")
    assert list(verdicts(Path("marks.csv").read_text("utf-8-sig"))) == ["'=copied.svm.json"]
    graded = "file,exercise,verdict,reason,grade\n"
    assert command("mark set in -o marks.csv", **{"marks.csv": graded})[0] == 2
    assert Path("marks.csv").read_text() == graded
    assert "cannot be read" in command("mark nowhere in")[2]


def test_a_lecturers_own_exercise_keeps_its_id_until_its_points_change(command):
    mine = with_question(scene([[0, 0], [1, 0], [5, 0]], [0, 1, 1], C=0.5), "Solve it.")
    reworded = with_question(read_scene(write_scene(SceneFile(mine))).scene, "Solve this.")
    other = mine.with_model(mine.model.tuned(C=2))
    assert reworded.exercise.id == mine.exercise.id != with_question(other, "Go.").exercise.id
    assert (has_changed(mine), has_changed(other)) == (False, True)
    save("set/mine.svm.json", reworded)
    save("a.svm.json", mine.with_answer(Answer.of({1: "C", 2: "0,5"}, ["1/2", "0"], "-0.9")))
    assert verdicts(command("mark set/mine.svm.json a.svm.json")[1])["a.svm.json"][0] == "right"
    save("set/other.svm.json", other)
    assert "different exercises with one id" in command("mark set a.svm.json")[2]
