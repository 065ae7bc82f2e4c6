import json
import subprocess
import sys
from pathlib import Path

import pytest

from svmgui.cli import main
from svmgui.gui.desktop import system
from svmgui.locations import RESOURCES

CASES = json.loads((Path(__file__).parent / "fixtures" / "cases.json").read_text())
SMALL = "x,y,label\n3,3,1\n4,3,1\n1,1,-1\n"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, arguments=""):
        Path("in.csv").write_text(text, encoding="utf-8")
        status = main(["solve", "in.csv", *arguments.split()])
        out, err = capsys.readouterr()
        return status, json.loads(out) if out and "--json" in arguments else out, err

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_examples_and_hard_cases(run, case):
    status, got, _ = run(case["rows"].replace(" ", "\n"), case["args"] + " --json --label 3")
    if case.get("may_refuse"):
        assert (status, got["status"], got["alpha"]) == (1, "ill_conditioned", None)
        return
    assert status == (case["expect"]["status"] != "optimal")
    for key, want in case["expect"].items():
        tolerance = {"abs": 1e-6} if key in ("b", "b_range") else {"rel": 1e-6, "abs": 0}
        assert got[key] == (
            want if isinstance(want, str | bool) else pytest.approx(want, **tolerance)
        ), key


def test_two_clouds(run):
    _, got, _ = run((RESOURCES / "examples" / "1-two-clouds.svm.json").read_text(), "--json")
    assert [*got["w"], got["b"]] == pytest.approx([0.522883, 0.644629, 0.014569], abs=1e-6)
    assert sum(alpha > 0 for alpha in got["alpha"]) == 3


def test_the_report_is_readable(run):
    status, out, _ = run(SMALL, "--hard")
    assert status == 0
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert {"w (0.5 = 1/2, 0.5 = 1/2)", "b -2", "Margin width 2.82843"} <= set(lines)
    assert {"Columns label 3 (label); features 1, 2", "1 1 0.25 = 1/4 1 on the margin"} <= set(
        lines
    )


def test_three_classes_give_pairs(run):
    status, got, _ = run("0,0,b\n5,0,a\n5,2,a\n5,1,c\n", "--hard --json")
    assert (status, got["status"], got["classes"]) == (1, "not_separable", ["a", "b", "c"])
    assert "alpha" not in got
    summary = [(pair["classes"], pair["n"], pair["status"]) for pair in got["pairs"]]
    assert summary[:2] == [(["a", "b"], 3, "optimal"), (["a", "c"], 3, "not_separable")]
    assert got["pairs"][2]["alpha"] == pytest.approx([1 / 13] * 2)


def test_a_test_file_is_matched_by_name_and_scaled_like_the_training_points(run):
    Path("test.csv").write_text("label,y,x\n+1,3,100\n-1,0,-50\n-1.0,9,9\n")
    _, got, _ = run(SMALL, "--test test.csv --standardize --json")
    assert (got["n"], got["training_errors"], got["test_errors"]) == (3, 0, 1)
    assert got["w"] == run(SMALL, "--standardize --json")[1]["w"]


@pytest.mark.parametrize("headed", ["training", "test"])
def test_a_test_file_is_matched_by_position_if_only_one_file_has_names(run, headed):
    rows = "1,5,a\n2,7,a\n5,1,b\n6,2,b\n"
    Path("test.csv").write_text("x,y,class\n" * (headed == "test") + rows)
    training = "x,y,class\n" * (headed == "training") + rows
    assert run(training, "--features 2,1 --test test.csv --json")[1]["test_errors"] == 0


def test_a_scene_brings_its_model_and_options_override_it(run):
    _, direct, _ = run(SMALL, "--kernel rbf --gamma 2 -C 7 --json -o saved.svm.json")
    saved = Path("saved.svm.json").read_text()
    assert run(saved, "--json")[1] == direct
    assert (
        run(saved, "--gamma 1 --json")[1]["b"]
        == run(SMALL, "--kernel rbf --gamma 1 -C 7 --json")[1]["b"]
    )
    assert run(saved, "--kernel linear --hard --features y --json")[1]["w"] == pytest.approx([1])


def test_weights(run):
    text = "x,y,label,count\n0,0,a,3\n1,0,b,1\n9,9,a,0\n5,5,b,\n"
    _, got, _ = run(text, "--weights count --class-weight b=2 -C 0.1 --json -o saved.svm.json")
    assert (got["features"], got["skipped_rows"]) == (["x", "y"], [5])
    assert got["coef"] == pytest.approx([-0.2, 0.2, 0])
    assert run(Path("saved.svm.json").read_text(), "--json")[1]["coef"] == got["coef"]
    assert "0.2 = 1/5 = cap" in run(text, "--weights 4 --class-weight b=2 -C 0.1")[1]
    assert "Line 2, column 4" in run(text.replace("3", "-3"), "--weights count")[2]


def test_classes_may_start_with_a_minus(run):
    assert run(SMALL + "9,9,2\n", "--classes -1,+1 --json")[1]["classes"] == ["-1", "1"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--gamma 2", "does not use --gamma"),
        ("--kernel rbf --degree 2", "does not use --degree"),
        ("-C 1 --hard", "not allowed"),
        ("-C -1", "C must"),
        ("-C nan", "C must"),
        ("--kernel rbf --gamma 0", "gamma must"),
        ("--class-weight 7=2", "no class “7”"),
        ("--class-weight 1=-2", "A weight must"),
        ("--class-weight heavy", "NAME=WEIGHT"),
        ("--weights x --features x,y", "twice"),
        ("--kernel laplacian -o out.model", "no Laplacian kernel"),
        ("--label z", "no column “z”"),
        ("--classes 1,7", "no class “7”"),
        ("--features x,label", "twice"),
        ("-o out.doc", "must end in"),
        ("-o in.csv", "destroy the input"),
        ("-o nowhere/out.csv", "cannot be written"),
        pytest.param(f"-o {'long' * 100}.csv", "cannot be written", id="too long a name"),
        ("--test absent.csv", "absent.csv"),
    ],
)
def test_bad_usage_is_one_line_that_names_the_cause(run, arguments, cause):
    status, out, err = run(SMALL, arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert Path("in.csv").read_text() == SMALL


def test_a_line_break_in_a_list_of_names_counts_as_a_space(command):
    data = "leaf width,height,label\n1,2,a\n5,6,b\n"
    _, got, _ = command("solve data --json --features 'leaf\rwidth'", data=data)
    assert got["features"] == ["leaf width"]


def test_solving_loads_no_qt(tmp_path):
    (tmp_path / "in.csv").write_text(SMALL)
    code = "import sys, svmgui.cli as c; c.main(sys.argv[1:]); assert 'PySide6' not in sys.modules"
    subprocess.run([sys.executable, "-c", code, "solve", tmp_path / "in.csv"], check=True)


def test_figures_need_no_display(tmp_path, monkeypatch):
    (tmp_path / "in.csv").write_text(SMALL)
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    starts = {"a.png": b"\x89PNG", "a.svg": b"<?xml", "a.pdf": b"%PDF"}
    outputs = [word for name in starts for word in ("-o", tmp_path / name)]
    command = [sys.executable, "main.py", "solve", tmp_path / "in.csv", *outputs]
    assert subprocess.run(command, check=True, capture_output=True).stderr == b""
    assert all((tmp_path / name).read_bytes().startswith(start) for name, start in starts.items())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks Qt's libraries")
def test_a_missing_library_names_its_package(monkeypatch, capsys):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(system, "_loads", lambda library: "icccm" not in library)
    assert main([]) == 2
    assert capsys.readouterr().err.endswith("apt-get install libxcb-icccm4\n")


def test_a_closed_pipe_is_no_error(tmp_path):
    rows = "".join(f"{k},{k % 7},{k % 2}\n" for k in range(2, 40))
    (path := tmp_path / "points.csv").write_text("a,b,class\n0.5,0.5,0\n" + rows)
    command = [sys.executable, Path(__file__).parents[1] / "main.py", "solve", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_json_is_ascii_so_that_any_code_page_reads_it(tmp_path, capfd):
    (path := tmp_path / "t.csv").write_text("长,宽,类别\n3,3,猫\n4,3,猫\n1,1,狗\n", "utf-8")
    assert main(["solve", str(path), "--json"]) == 0
    assert (text := capfd.readouterr().out).isascii()
    assert json.loads(text)["features"] == ["长", "宽"]
