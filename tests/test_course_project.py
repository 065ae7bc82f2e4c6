"""From a file to a tuned model and saved predictions by command, beside a scikit-learn pipeline."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn import metrics
from sklearn.datasets import load_breast_cancer, load_wine, make_classification
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from tests.formats.test_course_files import mat
from tests.formats.test_roles import KINDS, SALARIES, X, table

PROJECTS = {
    "thirty features": (*load_breast_cancer(return_X_y=True), "f1", None),
    "three classes": (*load_wine(return_X_y=True), "accuracy", None),
    "uneven": (*make_classification(600, 8, weights=[0.9], random_state=0), "balanced", "balanced"),
}


@pytest.mark.parametrize("project", PROJECTS)
def test_a_project(command, project):
    points, labels, scorer, class_weight = PROJECTS[project]
    old, new = slice(0, None, 3), slice(1, None, 3)
    files = {"old": table("", *points[old].T, labels[old]), "new": table("", *points[new].T)}
    files["test"] = table("", *points[new].T, labels[new])
    options = f"--kernel rbf --standardize --score {scorer} --test test -o best.svm.json --json"
    options += f" --class-weight {class_weight}" if class_weight else ""
    status, tuned, _ = command(f"tune old {options}", **files)
    assert (status, len(tuned["grid"])) == (0, 121)
    assert tuned["best"]["score"] == pytest.approx(max(entry["score"] for entry in tuned["grid"]))

    best = {name: tuned["best"][name] for name in ("C", "gamma")}
    model = SVC(**best, class_weight=class_weight, tol=1e-9, decision_function_shape="ovo")
    pipeline = make_pipeline(StandardScaler(), model).fit(points[old], labels[old])
    wanted, f = pipeline.predict(points[new]), pipeline.decision_function(points[new])
    for name in ("new", "test"):
        got = command(f"predict best.svm.json {name} --json -o out.csv")[1]
        assert got["prediction"] == list(map(str, wanted))
        assert got["decision"] == pytest.approx(f if f.ndim == 1 else -f, abs=1e-3)
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    assert [row["prediction"] for row in rows] == got["prediction"]
    found = tuned["test_metrics"]
    assert list(found["f1"].values()) == pytest.approx(
        metrics.f1_score(labels[new], wanted, average=None)
    )
    if f.ndim == 1:
        assert found["auc"] == pytest.approx(metrics.roc_auc_score(labels[new], f), abs=1e-3)


def test_tuning_on_a_validation_set(command):
    points, labels = make_classification(120, 2, n_redundant=0, flip_y=0.2, random_state=1)
    data = mat(X=points[:60], y=labels[:60], Xval=points[60:], yval=labels[60:])
    files = {
        "both": data,
        "a": table("", *points[:60].T, labels[:60]),
        "b": table("", *points[60:].T, labels[60:]),
    }
    got = command("tune both --json", **files)[1]
    assert got["grid"] == command("tune a --validation b --json")[1]["grid"]
    assert got["grid"] == command("tune both --validation both --json")[1]["grid"]
    model = SVC(kernel="linear", C=got["best"]["C"]).fit(points[:60], labels[:60])
    assert (got["best"]["score"], got["best"]["gamma"]) == (
        model.score(points[60:], labels[60:]),
        None,
    )
    assert "on 60 validation points" in command("tune both")[1]


KIND_OF = np.where(X[:, 0] > 4, "pos", "neg").tolist()


@pytest.mark.parametrize(
    ("training", "options", "new"),
    [
        (table("w,h,kind", *X.T, KIND_OF), "", table("note,H,w", "abcdefghijkl", X[:, 1], X[:, 0])),
        (table("w,h,kind", *X.T, KIND_OF), "", table("", *X.T)),
        (table("", *X.T, KIND_OF), "", table("", KIND_OF, *X.T)),
        (table("", *X.T, KIND_OF), "", table("", SALARIES, *X.T)),
        (table("", *X.T, KIND_OF), "--features 2,1", table("", *X.T)),
        (table("", SALARIES, KIND_OF, *X.T), "--features 3-4", table("", *X.T)),
        (table("", SALARIES, KIND_OF, *X.T), "--features 3", table("", SALARIES, KINDS, *X.T)),
        (
            table("w,c,kind", X[:, 0], "rgb" * 4, KIND_OF),
            "--features w,c",
            table("c,w", "GRX" * 4, X[:, 0]),
        ),
    ],
)
def test_new_rows_are_matched_to_the_features(command, training, options, new):
    command(f"solve old --hard --standardize {options} -o s.svm.json", old=training, new=new)
    assert command("predict s.svm.json new --json")[1]["prediction"] == KIND_OF


def test_a_row_with_a_gap_keeps_its_place(command):
    command("solve old -o s.svm.json", old="0,0,a\n2,0,b\n", new="3,0\nNA,1\n0,0\n")
    _, got, err = command("predict s.svm.json new --json")
    assert (got["prediction"], got["decision"], got["skipped_rows"]) == (
        ["b", None, "a"],
        [2, None, -1],
        [2],
    )
    assert "Line 2 was left out" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("old new.csv", "not a scene"),
        ("s.svm.json new.csv", "has the features w, z"),
        ("s.svm.json new.csv -o new.csv", "destroy the input"),
    ],
)
def test_prediction_names_what_is_wrong(command, arguments, cause):
    command(
        "solve old -o s.svm.json", old=table("w,h,kind", *X.T, KINDS), **{"new.csv": "w,z\n1,2\n"}
    )
    status, _, err = command("predict " + arguments)
    assert (status, err.count("\n"), cause in err) == (2, 1, True)


def test_text_gives_an_indicator_for_each_value(command):
    got = command(
        "solve old --features 1,2 --json", old=table("w,c,kind", X[:, 0], "rgb" * 4, KINDS)
    )[1]
    assert got["features"] == ["w", "c=b", "c=g", "c=r"]


RNG = np.random.default_rng(0)
SMALL = RNG.normal(size=(60, 2)) * 0.05 + np.repeat([[0], [0.1]], [40, 20], axis=0)
UNEVEN = RNG.normal(size=(200, 2)) + np.repeat([[0], [1.5]], [180, 20], axis=0)
FAULTS = {
    "Every point is predicted to be a": (table("", *SMALL.T, "a" * 40 + "b" * 20), ""),
    "differ widely in spread": (table("", *(X * [1, 500]).T, KIND_OF), "--kernel linear"),
    "γ = 0.5 is far off": (table("", *(100 * X).T, KIND_OF), "--kernel rbf"),
    "γ = 1e-6 is far off": (table("", *X.T, KIND_OF), "--kernel laplacian --gamma 1e-6 -C 1e7"),
    "γ = 0.5 is far": (table("", *RNG.normal(size=(30, 60)), "ab" * 30), "--kernel rbf"),
    "classes are uneven": (table("", *UNEVEN.T, "a" * 180 + "b" * 20), ""),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_report_names_a_poor_model_and_a_fix_that_works(command, fault):
    data, options = FAULTS[fault]
    report = command(f"solve data {options}", data=data)[1]
    for fix in re.search(f"{fault}.*\nTry (.*)", report)[1].split(" or "):
        assert fault not in command(f"solve data {options} {fix}")[1]
