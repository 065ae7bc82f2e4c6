"""What is written reads back, and any other input loads or gets a clear message, promptly."""

import csv
import io
import random
import time
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmgui import RBF, Polynomial
from svmgui.dataset import Dataset, Split
from svmgui.formats import errors
from svmgui.formats.errors import FileError
from svmgui.formats.reading import Choices, read_text
from svmgui.formats.reading.cells import numbers
from svmgui.formats.reading.selection import select
from svmgui.formats.scene_file import SceneFile
from svmgui.formats.writing import libsvm
from svmgui.models.model import CSVC, Model
from svmgui.models.scaling import Scaling
from svmgui.scene import Scene
from svmgui.view import View, ViewState
from tests.formats.checks import READERS, assert_reads_back, judge, load_points
from tests.formats.random_inputs import repacked
from tests.formats.test_reading import CLEAN, POINTS, ROWS, workbook
from tests.formats.test_scene_file import VERSION_1
from tests.scenes import AWKWARD_NAMES, scene, train

coordinates = st.floats(-1e100, 1e100)
positive = st.floats(0, 1e100, exclude_min=True)
WORDS = ["a", "Iris setosa", "b, c", "d;e", "f|g", "two\nlines", "it's", *AWKWARD_NAMES]
ALPHABETS = {
    "utf-8": ["né", "是", "Ω", "🙂"],
    "utf-8-sig": ["né", "是"],
    "utf-16": ["né", "是", "🙂"],
    "gbk": ["是", "否", "山鸢尾"],
    "cp1252": ["né", "übel", "Größe"],
}


@st.composite
def scenes(draw, names, features=None):
    width = draw(st.integers(1, 4))
    classes = draw(st.lists(names, min_size=2, max_size=4, unique=True))
    labels = classes + draw(st.lists(st.sampled_from(classes), min_size=2, max_size=8))
    X = np.array([[draw(coordinates) for _k in range(width)] for _label in labels])
    titles = [draw(features) if features is not None else f"x{k + 1}" for k in range(width)]
    return Scene(Dataset.of(X, labels, titles))


@given(
    st.data(),
    st.sampled_from(list(ALPHABETS)),
    st.sampled_from(",;\t| "),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_a_table_reads_back(data, encoding, delimiter, quoting, line_end):
    made = data.draw(scenes(st.sampled_from(WORDS + ALPHABETS[encoding])))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="\n")
    writer.writerow([*made.dataset.features, "label"])
    writer.writerows(
        [*x, made.dataset.classes[k]]
        for x, k in zip(made.dataset.X.tolist(), made.dataset.target, strict=True)
    )
    saved = text.getvalue().replace("\n", line_end).encode(encoding)
    # So few characters do not tell GBK from Windows-1252, nor so few rows an identifier.
    legacy = encoding if encoding in ("gbk", "cp1252") else None
    assert load_points(saved, encoding=legacy, features=made.dataset.features).scene.same_as(made)


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("x1\tlabel\n0.5\tb\n" + "1.5\td;e\n" * 5, {"b", "d;e"}),
        ("x1;label\n" + '1.5;b, c\n0.5;"a ""b"" \'c\'"\n' * 2, {"b, c", "a \"b\" 'c'"}),
    ],
)
def test_punctuation_in_a_class_is_no_delimiter(text, classes):
    assert set(load_points(text.encode()).scene.dataset.classes) == classes


@settings(max_examples=50)
@given(scenes(st.integers(-(2**31) + 1, 2**31 - 1).map(str)))
def test_libsvm_points_read_back(made):
    back = load_points(libsvm.write_points(train(made)).encode()).scene.dataset
    assert replace(back, columns=made.dataset.columns).same_as(made.dataset)


@settings(max_examples=60)
@given(
    scenes(st.text().map("c{}".format), st.text()),
    st.builds(
        Model,
        st.builds(Polynomial, st.integers(1, 20), positive, positive) | st.builds(RBF, positive),
        st.builds(CSVC, positive, st.booleans()),
    ),
    st.builds(ViewState, st.builds(View, coordinates, coordinates, positive, positive)),
    st.text(),
)
def test_a_scene_reads_back(made, model, view, title):
    made = made.with_model(model).held_out(0.3, 0)
    for each in (made, made.standardised(), made.standardised().held_out(0.5, 1)):
        assert_reads_back(SceneFile(each, view, title))


@pytest.mark.parametrize("reader", [name for name in READERS if name != "formula"])
@settings(max_examples=80)
@given(seed=st.integers(0, 2**32))
def test_a_damaged_file_is_usable_or_gets_a_message(reader, seed):
    judge(reader, READERS[reader][0](random.Random(seed)))


def with_row(xml, sheets=1):
    book = workbook(**{f"sheet{k}": ROWS for k in range(sheets)})
    return repacked(book, lambda _name, text: text.replace("</sheetData>", xml + "</sheetData>"))


def packed_with_bzip2():
    stream = io.BytesIO(workbook(data=ROWS))
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("xl/padding.xml", " ")
    return stream.getvalue()


STEP = 'title = "t"\n[[step]]\ntext = "t"\n'
GENERATE = STEP + 'generate = { shape = "moons", %s }'
REFUSED = {
    "controls": ("table", CLEAN.replace("4.5", '"4\n\x7f"'), "“4 \ufffd” is not"),
    "a long name": ("table", CLEAN.replace("4.5", "?!").replace("h", "h" * 9000), "not a number"),
    "one number, two classes": ("table", "x;label\n1;1,5\n2;1,5\n3;1.50\n4;a\n5;a\n", "same name"),
    "a blank class": ("table", CLEAN.replace("4.5,a", "4.5,\u2003"), "needs a name"),
    "a million columns": ("table", "1," * 10**6, "Line 1 is longer"),
    "blank lines": ("table", "\n" * 2_100_000 + CLEAN, "more rows"),
    "a long libsvm line": ("libsvm", "1 1:1\n" * 9 + "1" + " 1:1" * 10**6, "Line 10 is longer"),
    "an implied far cell": ("workbook", with_row('<row r="999999"><c><v>1</v></c></row>'), "rows"),
    "a far cell, spaced": (
        "workbook",
        with_row('<row><c r = "XFD1048576"><v>1</v></c></row>'),
        "limit",
    ),
    "bzip2": ("workbook", packed_with_bzip2(), "not a workbook"),
    "other JSON": ("scene", '{"a": [' + "[]," * 10**6, "not an svmgui scene"),
    "a wrapping id": ("scene", VERSION_1.replace('"id": 9', f'"id": {-(2**63)}'), "“id”"),
    "a huge integer": ("scene", VERSION_1.replace('"C": 2.5', f'"C": {10**400}'), "“C”"),
    "a surrogate": ("scene", VERSION_1.replace("Every", r"\ud800"), "“title”"),
    "a deep key": ("lesson", "a.'b'.\"c\"." * 15_000 + "a = 1", "too deeply"),
    "a deep list": ("lesson", STEP + "until = " + "[" * 90_000, "too deeply"),
    "a long condition": ("lesson", STEP + f'until = ["C > {"1" * 190_000}x"]', "not a condition"),
    "a huge scene": ("lesson", GENERATE % "size = 2000000000", "“size”"),
    "a huge test set": ("lesson", GENERATE % "test = 2000000000", "“test”"),
    "a negative seed": ("lesson", GENERATE % "seed = -1", "“seed”"),
}


@pytest.mark.parametrize(("reader", "content", "message"), REFUSED.values(), ids=REFUSED)
def test_refusals_are_prompt_and_name_their_cause(reader, content, message):
    data, began = content.encode() if isinstance(content, str) else content, time.process_time()
    with pytest.raises(FileError, match=message):
        READERS[reader][1](data)
    assert time.process_time() - began < 3
    assert judge(reader, data) == "refused"


AWKWARD = {
    "decimal commas, nearly": "1,111 " * 32 + ",,\n",
    "numbers, nearly": "".join(f"{'1' * 90}{k}x,1,a\n" for k in range(3000)),
    "accents": CLEAN.replace(",a", ",a" + "\u0315\u0300" * 30_000),
    "short titles": "a,b\n" * 10_000 + "x,y,label\n" + "1,2.5,a\n" * 400,
    "a long row number": f"x,label\n{'9' * 5000},1.5,a\n2,2.5,b\n3,3.5,a\n",
}


@pytest.mark.parametrize("text", AWKWARD.values(), ids=AWKWARD)
def test_awkward_tables_are_judged_promptly(text):
    began = time.process_time()
    judge("table", text.encode())
    assert time.process_time() - began < 3


@pytest.mark.parametrize("data", [b"1 2 a\n" * 20, b"1,2,a\n" * 30, with_row("", sheets=4)])
def test_cells_are_counted_over_the_whole_file(monkeypatch, data):
    monkeypatch.setattr(errors, "MAX_CELLS", 50)
    with pytest.raises(FileError, match="more cells"):
        load_points(data)


def test_a_pasted_surrogate_can_be_saved():
    found = select(read_text(CLEAN.replace(",a", ",a\ud800")).table(Choices()), Choices())
    assert found.dataset.X.tolist() == POINTS
    assert_reads_back(SceneFile(Scene(found.dataset)))


def test_a_nul_in_a_cell_moves_no_other():
    assert numbers(["1\x002", "3,5"], ",")[1:].tolist() == [3.5]


def test_a_lone_class_is_not_given_its_own_number_as_a_spare():
    assert scene([[0, 0]], ["1.0"]).dataset.classes == ("1.0", "-1")


def test_standardising_at_the_edges_of_float64():
    assert scene([[0], [2e-200]], "ab").standardised().points.tolist() == [[-1], [1]]
    near = scene([[0, 0], [0.5, 4]], "ab")
    far = near.with_dataset(near.dataset.added([[1e100, 4]], 0, Split.TEST)).standardised()
    assert far.model.scaling == Scaling((0, 2), (1, 2))
    with pytest.raises(ValueError, match="at most"):
        near.standardised().with_dataset(far.dataset)
