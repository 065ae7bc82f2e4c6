"""Which column is the label, which are features, and which are left out."""

import numpy as np
import pytest

from svmgui.formats.errors import Question
from tests.formats.test_reading import names

X = np.random.default_rng(0).uniform(0, 9, (12, 2)).round(2)
KINDS = ["neg"] * 6 + ["pos"] * 6
COUNT = list(range(1, 13))
SHUFFLED = [7, 3, 12, 1, 9, 5, 2, 11, 4, 8, 10, 6]
SALARIES = [31_000 + 1700 * k for k in SHUFFLED]


def table(header, *columns, delimiter=","):
    lines = [delimiter.join(map(str, row)) for row in zip(*columns, strict=True)]
    return "\n".join([header, *lines]) + "\n"


@pytest.mark.parametrize(
    "name",
    [
        *("id", "ID", "idx", "index", "No.", "Nr", "row_number", "RowNumber", "obs", "#", ""),
        *("Unnamed: 0", "PassengerId", "sample_id", "Sample code number", "S.No", "编号", "学号"),
    ],
)
@pytest.mark.parametrize(("values", "reason"), [(SHUFFLED, "row number"), (SALARIES, "identifier")])
def test_a_telling_name_is_left_out_wherever_it_stands(read, name, values, reason):
    found = [read(table(f"{name},w,h,kind", values, *X.T, KINDS))]
    if name:
        found.append(read(table(f"w,h,kind,{name}", *X.T, KINDS, values)))
    for each in found:
        assert (each.dataset.X.tolist(), names(each)) == (X.tolist(), KINDS)
        assert each.omissions.columns == ((name or "1", reason),)


@pytest.mark.parametrize("header", ["", "X,w,h,kind", "V1,V2,V3,V4", "X,x,y,kind"])
@pytest.mark.parametrize("values", [COUNT, SHUFFLED, range(12)])
def test_a_plain_count_in_the_first_column_is_left_out(read, header, values):
    found = read(table(header, values, *X.T, KINDS))
    assert (found.dataset.X.tolist(), found.omissions.columns[0].reason) == (
        X.tolist(),
        "row number",
    )


@pytest.mark.parametrize("header", ["", "salary,w,h,kind"])
def test_other_distinct_whole_numbers_are_asked_about(read, header):
    text = table(header, SALARIES, *X.T, KINDS)
    with pytest.raises(Question, match="row number or identifier") as caught:
        read(text)
    without, with_it = (read(text, features=answer.value) for answer in caught.value.answers)
    assert without.omissions.columns[0].reason == "identifier"
    assert (without.dataset.X.tolist(), with_it.dataset.X[:, 0].tolist()) == (X.tolist(), SALARIES)


def test_a_long_list_of_identifiers_may_repeat_a_few(read):
    ids = [1_000_000 + 37 * (k % 190) for k in range(200)]
    with pytest.raises(Question, match="identifier"):
        read(table("", ids, [1, 5] * 100, [2, 3, 4, 5] * 50, [2, 4] * 100))


@pytest.mark.parametrize(
    "text",
    [
        table("", [1, 2, 3, 4, 5], [2, 1, 3.5, 3, 1], [1, 1, -1, -1, 1]),
        table("a,b,c,y", [1, 2, 3, 4, 5], [2, 1, 3, 3, 1], [0, 1, 0, 7, 1], [1, 1, -1, -1, 1]),
        table("x1,x2,y", COUNT, X[:, 0], KINDS),
        table("X,Y,kind", SHUFFLED, X[:, 0], KINDS),
        table("", COUNT, KINDS),
        table("w,salary,h,kind", X[:, 0], SALARIES, X[:, 1], KINDS),
        table("w,NO,index,kind", X[:, 0], X[:, 1], [1, 2, 3] * 4, KINDS),
        "".join(f"{k % 2} 1:{k} 2:0.5 3:{k % 3}\n" for k in COUNT),
    ],
)
def test_coordinates_that_happen_to_count_are_kept(read, text):
    assert read(text).omissions.columns == ()


@pytest.mark.parametrize("rows", [SALARIES, [f"car {k}" for k in COUNT]])
def test_r_writes_no_heading_over_its_row_names(read, rows):
    found = read(table('"w" "h" "y"', [f'"{r}"' for r in rows], *X.T, KINDS, delimiter=" "))
    assert (found.dataset.features, found.dataset.X.tolist()) == (("w", "h"), X.tolist())


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("source", ["lab"] * 12, "one value"),
        ("use", ["train", "Test", "train"] * 4, "train/test split"),
        ("usage", ["Training", "PublicTest"] * 6, "train/test split"),
        ("fold", [1, 2, 3] * 4, "train/test split"),
        ("is_train", [True, False] * 6, "train/test split"),
    ],
)
def test_a_constant_or_a_split_is_not_the_label(read, name, values, reason):
    for text in (
        table(f"w,h,kind,{name}", *X.T, KINDS, values),
        table(f"kind,w,h,{name}", KINDS, *X.T, values),
        table(f"{name},w,kind,h", values, X[:, 0], KINDS, X[:, 1]),
    ):
        found = read(text)
        assert (found.dataset.X.tolist(), names(found)) == (X.tolist(), KINDS)
        assert found.omissions.columns == ((name, reason),)


@pytest.mark.parametrize(
    "text",
    [
        table("w,h,set", *X.T, ["train", "test"] * 6),
        table("w,h,kind,class", *X.T, KINDS, ["bird"] * 12),
    ],
)
def test_neither_is_taken_unasked_for_want_of_a_better(read, text):
    with pytest.raises(Question, match="label"):
        read(text)


def test_points_of_one_class_keep_their_label(read):
    assert names(read("0,0,1\n1,2,1\n3,1,1\n")) == ["1"] * 3


def test_true_and_false(read):
    found = read(table("w,red,ok", X[:, 0], ["True", "FALSE"] * 6, ["True", "TRUE", "false"] * 4))
    assert (found.dataset.X[:, 1].tolist(), set(names(found))) == ([1, 0] * 6, {"True", "false"})


@pytest.mark.parametrize("slip", ["Neg", "negg", "nge", "n eg", "ng", "negative"])
def test_a_slip_in_a_label_is_asked_about(read, slip):
    text = table("w,h,kind", *X.T, ["neg", slip, *KINDS[2:]])
    with pytest.raises(Question, match=f"Line 3.*“{slip}” may be a slip for “neg”") as caught:
        read(text)
    joined, dropped, kept = (read(text, classes=answer.value) for answer in caught.value.answers)
    assert names(joined) == KINDS
    assert (len(dropped.dataset), dropped.omissions.skipped_lines) == (11, (3,))
    assert slip in kept.dataset.classes


@pytest.mark.parametrize("classes", [["A+", "A-", "A"], ["type 1", "type 2", "type 3"], "+-0"])
def test_classes_that_only_look_alike(read, classes):
    labels = [classes[0]] * 6 + [classes[1]] * 5 + [classes[2]]
    assert names(read(table("w,h,kind", *X.T, labels))) == labels


@pytest.mark.parametrize(
    "labels",
    [
        table("", KINDS),
        table("kind", KINDS),
        table(",0", range(12), KINDS),
        " ".join(KINDS),
        " ".join(KINDS).replace(" ", ","),
        table("id,kind", COUNT[::-1], KINDS[::-1]),
    ],
)
def test_labels_in_a_file_of_their_own(read, tmp_path, labels):
    (tmp_path / "y").write_text(labels)
    found = read(table("id,w,h", COUNT, *X.T), labels=tmp_path / "y")
    assert (found.dataset.X.tolist(), names(found)) == (X.tolist(), KINDS)


def test_labels_stay_with_their_rows_and_must_be_as_many(read, tmp_path):
    (tmp_path / "y").write_text("1\n-1\n1\n")
    found = read("1 2\nNA 4\n5 6\n", labels=tmp_path / "y")
    assert (names(found), found.omissions.skipped_lines) == (["1", "1"], (2,))
    with pytest.raises(Exception, match="2 rows of features, but 3 labels"):
        read("1 2\n5 6\n", labels=tmp_path / "y")


def test_each_round_trip_through_r_adds_a_row_number(read):
    found = read(table('"","X.1","X","w","h","kind"', COUNT, COUNT, SHUFFLED, *X.T, KINDS))
    assert found.dataset.features == ("w", "h")


def test_a_short_table_of_measurements_loses_its_row_numbers_too(read):
    assert read(table("", COUNT[:8], *X[:8].T, KINDS[:8])).dataset.X.tolist() == X[:8].tolist()


@pytest.mark.parametrize(
    "text", [table("", *X[:8].T), table("w,kind,h,test", X[:, 0], KINDS, X[:, 1], [0, 1] * 6)]
)
def test_a_doubtful_last_column_is_not_taken_for_the_label(read, text):
    with pytest.raises(Question, match="label"):
        read(text)
