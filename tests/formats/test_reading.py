import bz2
import contextlib
import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmgui.formats import errors
from svmgui.formats.errors import FileError
from svmgui.formats.reading import Choices, Data, read_text
from svmgui.formats.reading.selection import select

POINTS = [[1.5, -2.25], [1200.5, 0.75], [3.0, 4.5], [-0.5, 6.125]]
CLEAN = "w,h,label\n1.5,-2.25,a\n1200.5,0.75,b\n3,4.5,a\n-0.5,6.125,b\n"
BODY = CLEAN.partition("\n")[2]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def names(found):
    return [found.dataset.classes[label] for label in found.dataset.target]


def workbook(**sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def each_line(template, text=CLEAN):
    rows = (line.split(",") for line in text.splitlines())
    return "".join(template.format(*row, i=i or "") + "\n" for i, row in enumerate(rows))


ROWS = [["w", "h", "label"], *([*point, name] for point, name in zip(POINTS, "abab", strict=True))]
FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "padded": CLEAN.replace(",", " ,  "),
    "aligned": each_line("{0:>9}{1:>9}   {2}"),
    "quoted": each_line('"{0}","{1}","{2}"'),
    "decimal commas": EUROPEAN,
    "decimal commas and spaces": EUROPEAN.replace(";", " "),
    "grouped thousands": CLEAN.replace("1200.5", '"1,200.5"'),
    "grouped with points": EUROPEAN.replace("1200", "1.200"),
    "chinese commas": CLEAN.replace(",", "，"),
    "chinese full stops": CLEAN.replace(",", "，").replace(".", "。"),
    "single quotes": each_line("{0},{1},'{2}'"),
    "whole lines quoted": each_line('"{0},{1},{2}"'),
    "whole lines in one column": workbook(data=[[line] for line in CLEAN.splitlines()]),
    "a full stop": CLEAN.replace("4.5,a", "4.5,a."),
    "full-width letters": CLEAN.replace("4.5,a", "4.5,ａ"),
    "a row of units": CLEAN.replace("label\n", "kind\ncm,kg,text\n"),
    "units in brackets": CLEAN.replace("label\n", "kind\n(widths),[stone],(class)\n"),
    "excel's unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "true minus": CLEAN.replace("-", "−"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "utf-8 mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "title": "Survey of 2024, first wave\n\n" + CLEAN,
    "title from a sheet": "Survey,,\nExported,2024,\n,,\n" + CLEAN,
    "sep line": "sep=;\n" + EUROPEAN,
    "comments": "# made by hand, in 2024\n" + CLEAN + "# 7,7,a\n",
    "numpy header": "# " + CLEAN.replace(",", " "),
    "units and a note": CLEAN.replace("label\n", "label\ncm,kg,\n") + "Source: ourselves\n",
    "details above": "Name,Bob,Lab\n\n" + CLEAN.replace("label", "group"),
    "label unnamed": CLEAN.replace(",label", ""),
    "a row struck out": each_line("{2},{0},{1}") + "#a,3,4\n",
    "remarks": CLEAN.replace("4.5,a", "4.5,a # odd").replace("0.75,b", "0.75,b,checked"),
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "repeated header": CLEAN.replace("3,4.5", "w,h,label\n3,4.5"),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "label first": each_line("{2},{0},{1}"),
    "row numbers": each_line("{i},{0},{1},{2}"),
    "id column": "id" + each_line("{i},{0},{1},{2}"),
    "row names from r": each_line("{i} {0} {1} {2}"),
    "workbook": workbook(data=ROWS),
    "workbook with a title": workbook(
        notes=[["Read me"]], data=[["Survey"], [], *([None, *r] for r in ROWS)]
    ),
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_everyday_forms_read_as_the_clean_file(read, content):
    found = read(content)
    assert (found.dataset.X.tolist(), names(found)) == (POINTS, list("abab"))
    assert (found.dataset.features, found.omissions.skipped_lines) == (("w", "h"), ())


@pytest.mark.parametrize(
    "content",
    [
        BODY,
        "Height, weight and sex of students\n" + BODY,
        "Title\n" + BODY,
        each_line("{2},{0},{1}", BODY),
    ],
)
def test_without_a_header(read, content):
    found = read(content)
    assert (found.dataset.X.tolist(), found.dataset.features) == (POINTS, ("x1", "x2"))


def test_the_header_that_pandas_invents(read):
    assert read("0,1,2\n1.5,2,0\n2.5,3,1\n4.5,1,0\n").dataset.X[0].tolist() == [1.5, 2]
    assert read(",0,1,2\n0,1.5,5,1\n1,2.5,7,1\n2,5.5,1,2\n").dataset.X[0].tolist() == [1.5, 5]
    assert read("2019,2020,group\n" + BODY).dataset.features == ("2019", "2020")
    assert len(read("0,1,2\n1,2,2\n2,3,1\n").dataset) == 3


def test_the_last_column_with_few_values_is_the_label(read):
    rows = "".join(f"{'MF'[k % 2]},{150 + k},{k % 3}\n" for k in range(30))
    assert set(names(read(rows))) == {"0", "1", "2"}


def test_rows_of_totals_and_gaps_at_the_ends_are_left_out_and_named(read):
    text = "id" + each_line("{i},{0},{1},{2}", CLEAN.replace(",a", ",0").replace(",b", ",1"))
    assert read(text + "mean,5.5,26.1,0.5\nstd,1.2,3.3,0.5\n").omissions.skipped_lines == (6, 7)
    assert [read(first + BODY).omissions.skipped_lines for first in ("NA,NA,a\n", ",,a\n")] == [
        (1,)
    ] * 2


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("长\t宽\t类别\n1\t2\t好瓜\n5\t6\t坏瓜\n", "utf-16"),
        pytest.param("x,y,label\n" + "0.5,1.25,a\n" * 30_000 + "1,2,né\n", "cp1252", id="late"),
        ("Größe;Länge;Klasse\n1;2;a\n3;4;b\n", "cp1252"),
        ("密度,含糖率,类别\n1,2,是\n3,4,否\n", "gbk"),
        ("Größe,b,c\n1,2,né\n3,4,übel\n", "cp1252"),
    ],
)
def test_legacy_encodings(read, text, encoding):
    assert read(text.encode(encoding)).dataset.same_as(read(text).dataset)


@pytest.mark.parametrize(
    ("words", "encoding"), [("是否", "gbk"), ("是否", "big5"), ("да", "cp1251")]
)
def test_an_encoding_can_be_chosen(read, words, encoding):
    text = "x,y,label\n" + "0.512,1.25,{}\n-1.375,0.5,{}\n".format(*words) * 50
    assert read(text.encode(encoding), encoding=encoding).dataset.same_as(read(text).dataset)


@pytest.mark.parametrize(
    "text",
    [
        "(3,3,1)\n(4,3.5,1)\n(1,-1,-1)",
        "(3, 3, +1), (4, 3.5, +1), (1, -1, -1)",
        "（3，3，1）\n（4，3。5，1）\n（1，−1，−1）",
        "((3,3),1),\n((4,3.5),1),\n((1,-1),-1)",
        "(3, 3) +1\n(4, 3.5) +1\n(1, -1) -1",
        "[[3, 3, 1],\n [4, 3.5, 1],\n [1, -1, -1]]",
        "[[ 3.   3.   1. ]\n [ 4.   3.5  1. ]\n [ 1.  -1.  -1. ]]",
        "[3 3 1; 4 3.5 1; 1 -1 -1]",
        "(3;3;1)\n(4;3.5;1)\n(1;-1;-1)",
    ],
)
def test_pasted_points_in_brackets(text):
    found = select(read_text(text).table(Choices()), Choices())
    assert (found.dataset.X.tolist(), names(found)) == (
        [[3, 3], [4, 3.5], [1, -1]],
        ["1", "1", "-1"],
    )


@pytest.mark.parametrize("delimiter", [" ", "\t", ";"])
@pytest.mark.parametrize("labels", ["01", "ab"])
@pytest.mark.parametrize("width", [1, 2, 4])
def test_decimal_commas_are_no_delimiter(read, delimiter, labels, width):
    X = np.random.default_rng(width).uniform(0, 9, (20, width)).round(2)
    rows = [[*map(str, x), labels[i % 2]] for i, x in enumerate(X.tolist())]
    text = "\n".join(map(delimiter.join, rows)).replace(".", ",")
    assert read(text).dataset.X.tolist() == X.tolist()


def test_every_line_is_accounted_for(read):
    text = "Survey\n" + CLEAN.replace("label\n", "label\ncm,kg,\n") + "# done\n"
    assert read(text).omissions.passed_lines == (1, 3, 8)
    assert read(CLEAN, header=False).omissions.passed_lines == (1,)
    assert len(read("1,2,0\n3,4,1\n1,2,0\n", header=True).dataset) == 2
    assert read(CLEAN + "5,5,c\n6,6,c\n", classes=["a", "b"]).omissions.classes == {"c": 2}


def test_numeric_labels_match_by_value(read):
    assert names(read("1,2,+1\n2,3,1.000e+00\n3,4,-1.0\n5,5,-1\n")) == ["1", "1", "-1", "-1"]


@pytest.mark.parametrize("gap", ["", "NA", "?", "#DIV/0!", "nan"])
@pytest.mark.parametrize("line", [1, 3])
def test_rows_with_a_missing_value_are_named(read, gap, line):
    lines = BODY.splitlines()
    lines[line - 1] = f"{gap},7.5,a"
    found = read("\n".join(lines))
    assert (len(found.dataset), found.omissions.skipped_lines) == (3, (line,))


def test_only_the_columns_and_classes_used_can_be_missing(read):
    text = "a,b,c,class\n1,2,,x\n2,3,4,y\n,1,1,z\n"
    assert read(text, features=["a", "2"], classes=["x", "y"]).omissions.skipped_lines == ()


@pytest.mark.parametrize(
    ("content", "message", "option"),
    [
        (CLEAN.replace("4.5", "4.5x"), "Line 4, column 2 (h): “4.5x” is not a number", ""),
        (BODY.replace("1.5", "one"), "Line 1, column 1: “one”", ""),
        (CLEAN.replace("3,4.5", "p,q"), "Line 4, column 1 (w): “p”", ""),
        (CLEAN.replace("4.5", "4,5"), "Line 4 has 4 values", ""),
        (CLEAN.replace("3,", '"3,'), "Line 4 has an enormous cell, or a quotation", ""),
        ("a;b;c\n1,234;2,345;x\n3,456;4,567;y\n", "decimals or thousands", "--decimal"),
        (CLEAN + "1,1,A\n", "“A” may be a slip for “a”", "--classes"),
        ("".join(f"{k},{k},{k}\n" for k in range(5, 20)), "plainly the label", "--label"),
        ("a,label\n" + "".join(f"{k},c{k}\n" for k in range(11)), "has 11 classes", "--classes"),
        (workbook(one=ROWS, two=ROWS), "Several sheets", "--sheet"),
        (each_line("{0} cm,{1},{2}", BODY), "Line 1, column 1: “1.5 cm”", "--features"),
        ("x y class\n3 5 Iris setosa\n1 2 Iris virginica\n", "names 3 columns", ""),
        ("", "no data", ""),
        (b"PK\x03\x04 broken", "cannot be unpacked", ""),
        ("1 1:2 2:x\n-1 1:3\n", "Line 1, index 2", ""),
        ("1 1:2 99999999999:1\n", "past the limit", ""),
    ],
)
def test_a_fault_names_its_cause_and_the_option_that_settles_it(read, content, message, option):
    with pytest.raises(FileError) as caught:
        read(content)
    assert message in str(caught.value)
    options = [f"--{answer.option}" for answer in getattr(caught.value, "answers", ())]
    assert option in options if option else not options


def test_options_settle_what_is_ambiguous(read):
    text = "a;b;c\n1,234;2,345;x\n3,456;4,567;y\n"
    assert [read(text, decimal=mark).dataset.X[0, 0] for mark in ("point", "comma")] == [
        1234,
        1.234,
    ]
    assert len(read(workbook(one=ROWS[:3], two=ROWS), sheet="two").dataset) == 4
    assert read("7,8,9\n1,2,0\n3,4,1\n", header=True).dataset.features == ("7", "8")


@pytest.mark.parametrize("first", [0, 1])
def test_libsvm_with_indices_from(read, first):
    found = read(f"+1 {first}:0.5 {first + 1}:2 # note\n\n-1 {first + 1}:3\n2\n")
    assert (found.dataset.X.tolist(), names(found)) == (
        [[0.5, 2], [0, 3], [0, 0]],
        ["1", "-1", "2"],
    )


def test_limits(read):
    assert len(read("1.5,2,a\n2.5,1,b\n" * 50_000).dataset) == 100_000
    with pytest.raises(FileError, match="more rows"):
        read("1,2,a\n" * 250_000)


def test_a_workbook_that_unpacks_past_the_limit(read, monkeypatch):
    stream = io.BytesIO(workbook(data=ROWS))
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 2_000_000)
    monkeypatch.setattr(errors, "MAX_BYTES", 1_000_000)
    with pytest.raises(FileError, match="limit of 1 MB"):
        read(stream.getvalue())


def test_a_workbook_with_one_far_cell(read):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["NTP190000"] = 1
    book.save(stream)
    with pytest.raises(FileError, match="limit"):
        read(stream.getvalue())


pieces = st.sampled_from([*'01,;\t \n\n"#:.-e%', "label", "NA", "a", "1.5", "1:2", "id", "{"])


@given(st.lists(pieces, max_size=60).map("".join), st.sampled_from([None, True, False]))
def test_any_text_loads_or_gets_a_message(text, header):
    with contextlib.suppress(FileError):
        content, choices = read_text(text), Choices(header=header)
        assert isinstance(content, Data)
        found = select(content.table(choices), choices)
        assert len(found.dataset) + len(found.omissions.skipped_lines) <= text.count("\n") + 1
