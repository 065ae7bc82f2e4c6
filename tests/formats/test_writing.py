import ast
import csv
import errno
import io
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from svmgui.dataset import Feature
from svmgui.formats.errors import FileError
from svmgui.formats.reading import Choices, read_text
from svmgui.formats.reading.selection import select
from svmgui.formats.writing import EXPORTS, libsvm, write_file
from svmgui.i18n import set_language
from svmgui.models import training
from tests.scenes import AWKWARD_NAMES, blobs, li_hang, scene, train


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def exported(suffix, made):
    return EXPORTS[suffix].write(train(made))


def test_csv_has_the_multipliers():
    rows = list(csv.DictReader(io.StringIO(exported(".csv", li_hang()).lstrip("\ufeff"))))
    assert [float(row["alpha"]) for row in rows] == pytest.approx([0.25, 0, 0.25])
    assert [row["class"] for row in rows] == ["1", "1", "-1"]
    assert rows[1]["position"] == "outside"


def test_csv_keeps_names_as_text_and_reads_back():
    text = exported(".csv", blobs(AWKWARD_NAMES, 2))
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(text)) for cell in row)
    choices = Choices(features=["x1", "x2"])
    back = select(read_text(text.replace("\r", "")).table(choices), choices)
    assert set(back.dataset.classes) == set(AWKWARD_NAMES)


def test_csv_gives_each_point_s_weight_and_cap():
    made = scene([[0, 0], [1, 0]], "ab", weights=[3, 1], class_weight=(("b", 2.0),), C=0.1)
    rows = list(csv.DictReader(io.StringIO(exported(".csv", made).lstrip("\ufeff"))))
    found = [float(row[key]) for row in rows for key in ("weight", "cap", "alpha")]
    assert found == pytest.approx([3, 0.3, 0.2, 1, 0.2, 0.2])


def test_an_export_says_what_it_cannot_express():
    with pytest.raises(FileError, match="no Laplacian kernel"):
        exported(".model", blobs("ab", kernel="laplacian"))
    with pytest.raises(FileError, match="weights"):
        exported(".libsvm", blobs("ab", weights=2))


def test_libsvm_points_read_back():
    made = scene([[0, 0.1], [2, 0], [0, 0]], [3, -7, 3])
    back = select(read_text(exported(".libsvm", made)).table(Choices()), Choices()).dataset
    assert replace(back, columns=made.dataset.columns).same_as(made.dataset)


SCRIPTED = {
    "hard": li_hang(),
    "b is an interval": scene([[1, 0], [3, 1], [0, 0], [-2, 1]], [1, 1, 0, 0], C=0.05),
    "first at the cap": scene([[1, 1], [4, 0], [4, 2], [0, 0], [0, 2], [2, 1]], [1, 1, 1, 0, 0, 0]),
    "large and far": scene(1e3 * li_hang().dataset.X + 1e6, [1, 1, 0], hard=True),
    "pairs of unlike scale": scene([[0, 0], [0, 1], [90, 0], [90.01, 0]], "aabc", C=1e6),
    "weighted": blobs("ab", spread=2, weights=np.arange(24) % 3, class_weight="balanced"),
    "laplacian": blobs("abc", spread=2, kernel="laplacian"),
    "poly": blobs("ab", spread=2, kernel="poly"),
    "rbf, awkward names": blobs(AWKWARD_NAMES[:4], kernel="rbf", C=10.0),
}


@pytest.mark.parametrize("made", SCRIPTED.values(), ids=SCRIPTED)
def test_the_script_prints_our_w_and_b(made):
    script = exported(".py", made)
    assert "svmgui" not in script
    run = subprocess.run(
        [sys.executable, "-"], input=script, capture_output=True, text=True, check=True
    )
    printed = [line.split(" = ") for line in run.stdout.splitlines() if " = " in line]
    w, b = ([ast.literal_eval(v) for key, v in printed if key == name] for name in "wb")
    solutions = train(made).solutions
    assert b == pytest.approx([s.b for s in solutions], rel=1e-5, abs=1e-5)
    assert np.allclose(w, [s.w for s in solutions if s.w is not None], rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_script_predicts_rows_in_their_original_units(kernel):
    made = blobs("abc", spread=2, kernel=kernel)
    made = made.with_dataset(replace(made.dataset, values=made.dataset.X * [1, 500] + [3, 4000]))
    classifier, names = train(made.standardised()), {}
    exec(EXPORTS[".py"].write(classifier), names)
    assert names["predict"](made.dataset.X) == [
        made.dataset.classes[k] for k in classifier.predictions
    ]


def test_the_script_stops_unless_cvxopt_reaches_the_optimum(monkeypatch):
    script = exported(".py", li_hang())
    monkeypatch.setattr("cvxopt.solvers.qp", lambda *_, options: {"status": "unknown"})
    with pytest.raises(SystemExit, match="did not reach"):
        exec(script, {})


@needs("svm-predict")
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("names", [[1, -1], [7, 3, 5], list("cadb")], ids=str)
def test_libsvm_loads_the_model_and_predicts_as_we_do(tmp_path, kernel, names):
    made = blobs(names, spread=1.8, kernel=kernel, class_weight=((str(names[0]), 3.0),))
    classifier = train(made)
    points = np.random.default_rng(0).uniform(-5, 5, (500, 2))
    ours = made.dataset.removed(np.arange(len(made))).added(points, classifier.predict(points))
    (tmp_path / "model").write_text(libsvm.write_model(classifier))
    (tmp_path / "points").write_text(
        libsvm.write_points(replace(classifier, dataset=ours, X=points))
    )
    out = subprocess.check_output(
        ["svm-predict", "points", "model", "out"], cwd=tmp_path, text=True
    )
    assert "(500/500)" in out


@needs("pdflatex")
@pytest.mark.parametrize(
    "made",
    [
        li_hang(),
        blobs([*AWKWARD_NAMES, "[é α]"], 2, kernel="rbf"),
        blobs("ab", 2, kernel="laplacian", weights=[0, 1, 2, 3]),
    ],
)
def test_latex_compiles(tmp_path, made):
    (tmp_path / "out.tex").write_text(exported(".tex", made), encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "out.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1500:]


@needs("xelatex")
@pytest.mark.parametrize(
    ("language", "names"),
    [("zh", ["好瓜", "坏瓜"]), ("zh", ["да", "🙂喆學"]), ("en", ["xⱼ²", "ħ\x85한Ω"]), ("en", "ab")],
)
def test_latex_shows_any_name_in_either_language(tmp_path, language, names):
    set_language(language)
    try:
        made = blobs(names, 2)
        made = made.with_dataset(replace(made.dataset, columns=tuple(map(Feature, names))))
        text = exported(".tex", made.standardised())
    finally:
        set_language("en")
    (tmp_path / "out.tex").write_text(text, encoding="utf-8")
    command = ["xelatex", "-interaction=nonstopmode", "-halt-on-error", "-no-pdf", "out.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1500:]
    assert "Missing character" not in (tmp_path / "out.log").read_text("utf-8", "replace")


def test_latex_shows_fractions_and_escapes_names():
    text = exported(".tex", li_hang().with_classes(["50%_a", "-1"]))
    assert r"1 & 50\%\_a & $3$ & $3$ & $+1$ & $1/4$ & $1$ & $0$ & on the margin \\" in text


@pytest.mark.parametrize(
    ("made", "ending"),
    [
        (li_hang(), r"sign}\bigl(\frac{1}{2}\,x_{1} + \frac{1}{2}\,x_{2} - 2\bigr)"),
        (scene([[1], [-1], [0]], "bba", "poly", degree=2, hard=True), r"(2\,x_{1}^{2} - 1\bigr)"),
        (scene([[0], [9]], "ab", "rbf"), r"(-K(\mathbf{x}_{1}, \mathbf{x}) + K(\mathbf{x}_{2},"),
        (scene([[0, 0], [2, 2.2]], "ab").with_svm("svr"), r"= x_{1} + \frac{1}{10}$"),
        (scene([[2], [4]], "ab").with_svm("one-class"), r"\bigl(2\,x_{1} - 6\bigr)"),
    ],
)
def test_latex_ends_with_the_decision_function(made, ending):
    text = EXPORTS[".tex"].write(training.train(made.dataset, made.model))
    assert ending in text.splitlines()[-2]


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_file(path := tmp_path / "work.svm.json", "old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(FileError, match="No space left"):
        write_file(path, "new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
