"""The command accounts for all that it reads, and destroys none of it."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import dump_svmlight_file, load_iris

from tests.formats.test_course_files import with_a_wild_date
from tests.formats.test_reading import ROWS, workbook
from tests.formats.test_roles import KINDS, SALARIES, X, table

needs_libsvm = pytest.mark.skipif(not shutil.which("svm-scale"), reason="libsvm is not installed")


@pytest.fixture
def solve(command):
    return lambda arguments, **files: command("solve " + arguments, **files)


SPACED = [kind + " one" for kind in KINDS]
DOUBTS = {
    "an identifier": table("", SALARIES, *X.T, KINDS),
    "two labels": table("label,w,h,class", KINDS, *X.T, KINDS[::-1]),
    "capitals": table("w,h,kind", *X.T, ["Neg one", *SPACED[1:]]),
    "awkward names": table("w,h,kind", *X.T, ['"$A, b"'] + ['"$a, b"'] * 5 + ["-it's"] * 6),
    "a word among numbers": table("", *X.T, [0, 1, "one", *[0, 1, 1] * 3]),
    "a numeric header": table("7,8,grade", *X.T, [0, 1] * 6),
    "a comma": table("", [f"{k},234" for k in range(1, 13)], KINDS, delimiter=";"),
    "units in the cells": table("w,h,kind", [f"{w} cm" for w in X[:, 0]], X[:, 1], KINDS),
    "sheets": workbook(**{"one": ROWS, "and two": ROWS}),
}


@pytest.mark.parametrize("doubt", DOUBTS)
def test_each_piece_of_advice_settles_the_doubt_and_loses_no_row_in_silence(solve, doubt):
    status, out, err = solve("data", data=DOUBTS[doubt])
    assert (status, out, err.count("\n")) == (2, "", 1)
    options = re.split(r" or (?=--)", err.strip(".\n").partition("Settle it with ")[2])
    assert options[0].startswith("--")
    for option in options:
        status, got, err = solve("data --json " + re.sub(r" \([a-z ]+\)$", "", option))
        assert (status, err) == (0, ""), option
        rows = {"sheets": 4, "a numeric header": 12 + ("header" not in option)}.get(doubt, 12)
        assert got["n"] + len(got["skipped_rows"]) == rows, option


def test_the_report_and_the_json_say_what_was_left_out(solve):
    data = "Survey\n" + table("id,w,h,note,kind", SALARIES, *X.T, "abcdefghijkl", ["x", *KINDS[1:]])
    _, got, _ = solve("data --classes neg,pos --json", data=data)
    assert got["ignored_columns"] == [
        {"name": "id", "reason": "identifier"},
        {"name": "note", "reason": "text"},
    ]
    assert (got["ignored_lines"], got["ignored_classes"]) == ([1], [{"name": "x", "rows": 1}])
    report = solve("data --classes neg,pos --features 2-2")[1]
    for words in ("id was left out (identifier)", "h was left out (not chosen)", "1 row of"):
        assert words in report


def test_a_test_file_may_spell_its_classes_otherwise(solve):
    data = table("w,h,ok", *X.T, X[:, 0] > 4)
    test = table("w,h,ok", *X.T, ["TRUE" if w > 4 else "false." for w in X[:, 0]])
    assert solve("data --hard --test test --json", data=data, test=test)[1]["test_errors"] == 0


def test_rows_of_a_test_file_are_not_dropped_in_silence(solve):
    files = {"data": table("", *X.T, KINDS), "test": table("", *X.T, ["odd", *KINDS[1:]])}
    assert "--classes neg,pos" in solve("data --test test", **files)[2]
    status, _, err = solve("data --test test --classes neg,pos")
    assert (status, "1 row of another class was left out: odd" in err) == (0, True)


def test_a_test_file_with_an_identifier_and_labels_apart(solve):
    labels = table("", np.where(X[:, 0] > 4, 1, -1))
    files = {"data": table("", *X.T), "test": table("", SALARIES, *X.T), "y": labels}
    got = solve("data --labels y --test test --test-labels y --hard --json", **files)[1]
    assert got["test_errors"] == 0


def test_a_test_file_uses_the_training_file_s_libsvm_indices(solve):
    data = "-1 0:1\n-1 0:2\n1 1:2\n1 1:3\n"
    assert solve("data --test test --json", data=data, test="1 1:3\n")[1]["test_errors"] == 0
    assert "start at 1" in solve("data --test test", test="1 1:1 2:3\n")[2]


@needs_libsvm
@pytest.mark.parametrize("zero_based", [True, False])
@pytest.mark.parametrize("options", ["--kernel rbf", "--standardize", "--features 4,3"])
def test_svm_predict_agrees_on_the_file_that_we_trained_on(solve, zero_based, options):
    dump_svmlight_file(*load_iris(return_X_y=True), "iris", zero_based=zero_based)
    solve(f"iris {options} -o saved.svm.json")
    errors = solve("saved.svm.json -o iris.model --json")[1]["training_errors"]
    if "standardize" in options:
        scaled = subprocess.check_output(["svm-scale", "-r", "iris.range", "iris"])
        Path("iris").write_bytes(scaled)
    out = subprocess.check_output(["svm-predict", "iris", "iris.model", "out"], text=True)
    assert f"({150 - errors}/150)" in out


def test_the_scaling_is_reported(solve):
    data = "1,10,a\n3,50,b\n"
    scaling = solve("data --standardize --json", data=data)[1]["scaling"]
    assert scaling == {"mean": [2, 30], "deviation": [1, 20]}
    assert re.search(r"Mean +2, 30\nDeviation +1, 20\n", solve("data --standardize")[1])
    assert solve("data --json")[1]["scaling"] is None


@pytest.mark.parametrize(
    "arguments",
    [
        "s.svm.json --classes 0,1 -o s.svm.json",
        "s.svm.json --classes 0=2,1 -o s.svm.json",
        "s.svm.json --features 1 -o ./s.svm.json",
        "s.svm.json --test t.svm.json -o t.svm.json",
        "t.svm.json --test s.svm.json -o t.svm.json",
        "data.range --standardize -o data.model",
        "data.range --labels y.csv -o y.csv",
        "data.svm.json -o data.svm.json",
    ],
)
def test_no_output_destroys_what_an_input_held(solve, arguments):
    data = table("", *X.T, [0, 1, 2] * 4)
    files = {"data.range": data, "data.svm.json": data, "y.csv": table("", KINDS)}
    solve("data.range -o s.svm.json", **files)
    solve("data.range --test other -o t.svm.json", other=table("", *X.T + 1, [0, 1, 2] * 4))
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, _, err = solve(arguments)
    assert (status, "destroy the input" in err) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_scene_may_be_given_a_new_model_in_place(solve):
    solve("data -o s.svm.json", data=table("", *X.T, KINDS))
    assert solve("s.svm.json -C 5 -o s.svm.json")[0] == 0
    assert "C = 5" in solve("s.svm.json")[1]


def test_a_panic_in_the_workbook_reader_is_one_line(solve):
    status, _, err = solve("data", data=with_a_wild_date())
    assert (status, err.count("\n")) == (2, 1)
