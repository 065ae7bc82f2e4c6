"""Regression, the ν-SVM, the one-class SVM and typed kernels, from a file to every export."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from sklearn import metrics, svm

from svmgui.cli import main
from svmgui.formats.scene_file import read_scene
from svmgui.formats.writing import EXPORTS
from svmgui.formats.writing.notebook import write_sklearn
from svmgui.models.training import train

RNG = np.random.default_rng(3)
X = RNG.normal(size=(40, 2)).round(2) + 2
T = (np.sin(X[:, 0]) + X[:, 1] + 0.2 * RNG.normal(size=40)).round(2)
Y = np.where(np.median(T) < T, 1, -1)
NEW = RNG.normal(size=(9, 2)).round(2) + 2
MODELS = {
    "svr": (["--epsilon", "0.2", "-C", "3"], svm.SVR(epsilon=0.2, C=3), T),
    "nu-svc": (["--nu", "0.43"], svm.NuSVC(nu=0.43), Y),
    "one-class": (["--nu", "0.21"], svm.OneClassSVM(nu=0.21), None),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, (_options, _peer, last) in MODELS.items():
        save(f"{name}.csv", "a,b" if last is None else "a,b,t", X, last)
    save("new.csv", "a,b", NEW)
    return tmp_path


def save(name, header, points, last=None):
    table = points if last is None else np.column_stack([points, last])
    np.savetxt(name, table, "%g", ",", header=header, comments="", encoding="utf-8")


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(words) == status
        out, err = capsys.readouterr()
        return err if status == 2 else json.loads(out) if "--json" in words else out

    return run


def solving(model, *more):
    return "solve", f"{model}.csv", "--model", model, *MODELS[model][0], *more


def fitted(folder):
    scene = read_scene((folder / "m.svm.json").read_text("utf-8")).scene
    return train(scene.dataset, scene.model)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_solving_and_predicting_agree_with_scikit_learn(run, model, kernel):
    peer = MODELS[model][1].set_params(kernel=kernel, gamma=0.5, tol=1e-9).fit(X, MODELS[model][2])
    got = run(*solving(model, "--kernel", kernel, "--json", "-o", "m.svm.json"))
    assert np.array(got["coef"])[peer.support_] == pytest.approx(peer.dual_coef_[0], abs=2e-3)
    assert got["b"] == pytest.approx(peer.intercept_[0], abs=2e-3)
    new = run("predict", "m.svm.json", "new.csv", "--json", "-o", "out.csv")
    assert list(map(float, new["prediction"])) == pytest.approx(peer.predict(NEW), abs=1e-3)
    assert "Support vectors" in run("solve", "m.svm.json")


@pytest.mark.parametrize("header", ["b,t,a", ""])
def test_a_regression_is_scored_on_a_test_file(run, header):
    truth = NEW.sum(axis=1).round(2)
    save(
        "test.csv",
        header,
        np.column_stack([NEW[:, 1], truth, NEW[:, 0]] if header else [NEW, truth]),
    )
    got = run(*solving("svr", "--standardize", "--test", "test.csv", "--json", "-o", "m.svm.json"))
    f = run("predict", "m.svm.json", "test.csv", "--json")["prediction"]
    scores = metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score
    assert list(got["test_metrics"].values()) == pytest.approx([each(truth, f) for each in scores])
    for test in ("test.csv", "m.svm.json"):
        assert run("solve", "m.svm.json", "--test", test, "--json")["test_metrics"]["r2"] <= 1


def test_the_target_and_the_label_can_be_any_column(run):
    save("melons.csv", "密度,含糖率,label", X, Y)
    words = "--model", "svr", "--label", "含糖率", "--features", "密度", "--json"
    direct = run("solve", "melons.csv", *words)
    assert (direct["target"], direct["features"]) == ("含糖率", ["密度"])
    run("solve", "melons.csv", "-o", "m.svm.json")
    assert run("solve", "m.svm.json", *words)["coef"] == direct["coef"]

    one = "solve", "melons.csv", "--model", "one-class", "--json"
    assert run(*one)["ignored_columns"] == [{"name": "label", "reason": "label"}]
    assert run(*one, "--classes", "1")["n"] == 20
    assert run(*one, "--test", "melons.csv")["test_metrics"]["points"] == 40
    assert run("solve", "nu-svc.csv", *one[2:])["features"] == ["a", "b", "t"]


@pytest.mark.parametrize(("model", "score"), [("svr", "rmse"), ("svr", "r2"), ("nu-svc", "f1")])
def test_tuning(run, model, score):
    got = run("tune", f"{model}.csv", "--model", model, "--score", score, "--json")
    scores = [entry["score"] for entry in got["grid"] if entry["score"] is not None]
    assert got["best"]["score"] == pytest.approx((min if score == "rmse" else max)(scores))
    assert len({entry["C" if model == "svr" else "nu"] for entry in got["grid"]}) >= 11
    assert "The best is" in run("tune", f"{model}.csv", "--model", model)


def test_no_solution_is_explained(run):
    words = "solve", "nu-svc.csv", "--model", "nu-svc", "--nu", "0.001"
    got = run(*words, "--json", status=1)
    assert (got["status"], got["nu_range"][1], got["coef"]) == ("infeasible_nu", 1, None)
    assert "Try --nu" in run(*words, status=1)
    got = run("solve", "nu-svc.csv", "--kernel", "sigmoid", "--coef0", "-1", "--json", status=1)
    assert (got["status"], got["alpha"], len(got["witness"]) > 1) == ("not_a_kernel", None, True)
    assert run(*solving("one-class", "--nu", "1", "--json"))["b_range"][0] is None


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (solving("nu-svc", "-C", "2"), "the nu-svc model does not use -C"),
        (solving("svr", "--nu", "0.2"), "the svr model does not use --nu"),
        (("solve", "svr.csv", "--model", "svr", "--hard"), "does not use --hard"),
        (solving("svr", "--class-weight", "balanced"), "does not use --class-weight"),
        (solving("svr", "--classes", "1"), "no classes"),
        (solving("one-class", "--nu", "2"), "at most 1"),
        (solving("svr", "--kernel-formula", "dot +"), "ends too soon"),
        (solving("svr", "--kernel-formula", "x3*z3"), "feature 3"),
        (solving("svr", "--kernel-formula", "dot", "--gamma", "2"), "does not use --gamma"),
        (solving("svr", "--kernel-formula", "dot", "-o", "m.model"), "libsvm has no"),
        (("tune", "one-class.csv", "--model", "one-class"), "cannot be tuned"),
        (("tune", "svr.csv", "--model", "svr", "--score", "f1"), "rmse, mae, r2"),
        (("solve", "words.csv", "--model", "svr"), "does not hold numbers"),
    ],
)
def test_bad_usage_names_its_cause(run, folder, words, cause):
    (folder / "words.csv").write_text("a,kind\n1.5,cat\n2.5,dog\n3.1,cat\n")
    assert cause in run(*words, status=2)


KERNELS = [
    ("--kernel", "linear"),
    ("--kernel", "rbf", "--standardize"),
    ("--kernel-formula", "-dist + 0.1x1*z1"),
]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("kernel", KERNELS, ids=lambda words: words[1])
def test_the_script_and_the_lines_for_a_notebook_give_our_model(run, folder, model, kernel):
    run(*solving(model, *kernel, "-o", "m.svm.json", "-o", "m.csv"))
    fit, names = fitted(folder), {"X": X, "y": MODELS[model][2]}
    wanted = fit.decide(NEW)[0]
    exec(EXPORTS[".py"].write(fit), names)
    f = names["f"] if "f" in names else names["models"][0, 1]
    assert f(names["scaled"](NEW)) == pytest.approx(wanted, abs=1e-4)
    assert len(names["predict"](NEW)) == len(NEW)
    exec(write_sklearn(fit.dataset, fit.model), names)
    decide = names["model"].predict if model == "svr" else names["model"].decision_function
    assert decide(NEW) == pytest.approx(wanted, abs=0.03)
    assert len((folder / "m.csv").read_text("utf-8").splitlines()) == 41


@pytest.mark.skipif(not shutil.which("svm-predict"), reason="needs libsvm's programs")
@pytest.mark.parametrize("model", MODELS)
def test_libsvm_predicts_the_same_from_our_model(run, folder, model):
    run(*solving(model, "--kernel", "rbf", "-o", "m.svm.json", "-o", "m.model", "-o", "m.libsvm"))
    (folder / "new.libsvm").write_text("".join(f"0 1:{a} 2:{b}\n" for a, b in NEW))
    subprocess.run(["svm-predict", "-q", "new.libsvm", "m.model", "out.txt"], check=True)
    ours = run("predict", "m.svm.json", "new.csv", "--json")["prediction"]
    assert np.loadtxt("out.txt") == pytest.approx(list(map(float, ours)), abs=1e-5)
    again = run("solve", "m.libsvm", *solving(model, "--kernel", "rbf", "--json")[2:])
    assert again["b"] == pytest.approx(fitted(folder).solutions[0].b)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
@pytest.mark.parametrize("model", MODELS)
def test_the_latex_compiles(run, model):
    run(*solving(model, "--kernel-formula", "{pi·exp(−dist²)} + atan(2)x1 z1", "-o", "m.tex"))
    subprocess.run(["pdflatex", "-halt-on-error", "m.tex"], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("training", "arguments", "rows", "cause"),
    [
        ("0,0\n1,2\n", "solve s.svm.json --test new", "x1\n4\n-1\n", "no column for the target"),
        (
            "x,t\n0,0\n1,2\n",
            "solve s.svm.json --test new",
            "x,z\n4,1\n",
            "no column for the target",
        ),
        (
            "0,0\n1,2\n",
            "predict s.svm.json new",
            "".join(f"{k},0.5\n" for k in range(12)),
            "header",
        ),
    ],
)
def test_no_other_column_is_taken_for_a_target(command, training, arguments, rows, cause):
    assert command("solve old --model svr -o s.svm.json", old=training, new=rows)[0] == 0
    status, _, err = command(arguments)
    assert (status, cause in err) == (2, True)
