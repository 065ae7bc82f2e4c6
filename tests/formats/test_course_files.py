"""The formats that courses hand out, and files that are something else."""

import gzip
import io
import pickle
import struct
import zipfile

import numpy as np
import openpyxl
import pytest
import scipy.io
import scipy.sparse
import xlwt

from svmgui.dataset import Split
from svmgui.formats import errors
from svmgui.formats.errors import FileError
from tests.formats.test_reading import BODY, CLEAN, POINTS, ROWS, names, workbook

X, Y = np.array(POINTS), np.array([0, 1, 0, 1])
ARFF = "% a, b, c\n@RELATION\tr\n@attribute w integer\n@attribute 'h'\treal\n@attribute k {a, b}\n"


def saved(save, *arrays, **named):
    save(stream := io.BytesIO(), *arrays, **named)
    return stream.getvalue()


def mat(packed=True, **arrays):
    return saved(scipy.io.savemat, arrays, do_compression=packed)


def xls(rows, merged=()):
    sheet = (book := xlwt.Workbook()).add_sheet("data")
    for i, row in enumerate(rows):
        for k, value in enumerate(row):
            sheet.write(i, k, value)
    for corners in merged:
        sheet.merged_ranges.append(corners)
    return saved(book.save)


def ods(rows, more=""):
    def cell(value):
        if isinstance(value, float):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f'<table:table-cell office:value-type="string"><text:p>{value}</text:p>'
        return value if value.startswith("<") else text + "</table:table-cell>"

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in rows)
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="data">{body}{more}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return stream.getvalue()


COURSE_FILES = {
    "arff": ARFF + "@data\n% rows\n" + BODY.replace(",a", ", 'a'"),
    "arff with a date": ARFF.replace("@attribute w", '@attribute t date "yyyy-MM"\n@attribute w')
    + "@data\n"
    + "".join(f"2020-01,{line}\n" for line in BODY.splitlines()),
    "arff with spaces": ARFF + "@data\n" + BODY.replace(",", " "),
    "sparse arff": ARFF
    + "@data\n{0 1.5, 1 -2.25}\n{0 1200.5,1 0.75,2 b}\n{0 3,1 4.5}\n{0 -0.5,1 6.125,2 b}",
    "keel": "@relation r\n@attribute k{a,b}\n@attribute w real[0.0,9.0]\n@attribute h real [1, 2]\n"
    "@inputs w, h\n@outputs k\n@data\na, 1.5, -2.25\nb, 1200.5, 0.75\na, 3, 4.5\nb, -0.5, 6.125\n",
    "orange": "k\tw\th\tm\na b\tc\tcontinuous\tc\nclass\t\t\tmeta\n"
    + "".join(f"{k}\t{w}\t{h}\t{w}\n" for w, h, k in ROWS[1:]),
    "orange without roles": "w\th\tk\nc\tc\td\n\t\t\n" + BODY.replace(",", "\t"),
    "orange in one row": "C#w,C#h,cD#k\n" + BODY,
    "xls": xls(ROWS),
    "ods": ods(ROWS),
    "mat": mat(X=X, y=Y[:, None]),
    "mat, not packed": mat(False, data=X, labels=Y),
    "mat, by columns": mat(X=X.T, y=Y),
    "mat with a struct": mat(train={"X": X, "y": Y}),
    "mat with more": mat(X=X, y=Y, cube=np.ones((2, 2, 2)), C=1, S=scipy.sparse.eye(3)),
    "mat with words": mat(meas=X, species=np.array(list("abab"), dtype=object)),
    "npz": saved(np.savez_compressed, X=X, y=np.array(list("abab"))),
    "npz without names": saved(np.savez, X, Y),
    "npy": saved(np.save, np.column_stack([X, Y])),
    "packed workbook": gzip.compress(workbook(data=ROWS)),
}


@pytest.mark.parametrize("kind", COURSE_FILES)
def test_each_format_gives_the_same_points(read, kind):
    found = read(COURSE_FILES[kind])
    assert found.dataset.X.tolist() == POINTS
    assert names(found) in (list("abab"), list("0101"))
    assert found.dataset.features in (("w", "h"), ("x1", "x2"))


@pytest.mark.parametrize("suffix", ["val", "test", "_test"])
@pytest.mark.parametrize("save", [mat, lambda **arrays: saved(np.savez, **arrays)])
def test_a_second_pair_of_arrays_is_held_out(read, save, suffix):
    content = save(**{"X" + suffix: X[:2] + 1, "y" + suffix: Y[:2], "X": X, "y": Y})
    scene = read(content).dataset
    assert scene.X[scene.is_training].tolist() == POINTS
    assert (
        scene.X[scene.rows_for(Split.VALIDATION if suffix == "val" else Split.TEST)].tolist()
        == (X[:2] + 1).tolist()
    )
    assert len(read(content, sheet="X" + suffix).dataset) == 2


def test_matlab_keeps_small_whole_numbers_as_int8(read):
    content = mat(False, y=np.array([-1, 1, -1, 1], dtype=np.int8), X=X)
    as_double = content[:144] + struct.pack("<I", 6) + content[148:]
    assert names(read(as_double)) == ["-1", "1", "-1", "1"]


def test_an_arff_row_keeps_its_line_number(read):
    found = read(ARFF + "@data\n\n" + BODY.replace("0.75", "?"))
    assert (found.dataset.features, found.omissions.skipped_lines) == (("w", "h"), (9,))


def merged_xlsx():
    book = openpyxl.Workbook()
    for row in [["Survey"], ROWS[0], [1, 2, "a"], [3, 4], [5, 6, "b"], [7, 8]]:
        book.active.append(row)
    for cells in ("A1:C1", "C3:C4", "C5:C6"):
        book.active.merge_cells(cells)
    return saved(book.save)


def spanning(word):
    return (
        '<table:table-cell table:number-rows-spanned="2" office:value-type="string">'
        f"<text:p>{word}</text:p></table:table-cell>"
    )


COVERED = "<table:covered-table-cell/>"


@pytest.mark.parametrize(
    "content",
    [
        merged_xlsx(),
        xls([ROWS[0], [1, 2, "a"], [3, 4], [5, 6, "b"], [7, 8]], [(1, 2, 2, 2), (3, 4, 2, 2)]),
        ods(
            [
                *(ROWS[0], [1.0, 2.0, spanning("a")], [3.0, 4.0, COVERED]),
                *([5.0, 6.0, spanning("b")], [7.0, 8.0, COVERED]),
            ]
        ),
    ],
    ids=["xlsx", "xls", "ods"],
)
def test_merged_cells_fill_their_range(read, content):
    found = read(content)
    assert (names(found), found.dataset.features) == (list("aabb"), ("w", "h"))


def with_a_wild_date():
    book = openpyxl.Workbook()
    for row in [*ROWS, [-1e20, 1, "a"]]:
        book.active.append(row)
    book.active["A6"].number_format = "yyyy-mm-dd"
    return saved(book.save)


def zipped(**files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return stream.getvalue()


POINTS_5 = np.arange(10.0).reshape(5, 2)
KERNEL = list(enumerate((POINTS_5 @ POINTS_5.T).tolist(), 1))
FAR = '<table:table-row table:number-rows-repeated="900000">{}</table:table-row>'
REFUSED = {
    "JSON": '[{"x": 1, "y": 2, "label": "a"}]',
    "JSON file": "[\n [1, 2, 1],\n [3, 4, -1]\n]",
    "not an svmgui scene": "[1, 2, 3, 4]",
    "svm-scale": "x\n-1 1\n1 0 5\n2 3 9\n",
    "picture": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "application/pdf": b"%PDF-1.4\n" + bytes(range(256)),
    "libsvm model": "svm_type c_svc\nkernel_type rbf\nSV\n" + "1 1:2 2:3\n" * 20,
    "precomputed kernel\\.": "".join(
        f"{i % 2} 0:{i} " + " ".join(f"{j}:{v}" for j, v in enumerate(row, 1)) + "\n"
        for i, row in KERNEL
    ),
    "like a precomputed kernel": "".join(f"{str(row)[1:-1]},{i % 2}\n" for i, row in KERNEL),
    "HTML": "<!DOCTYPE html><table><tr><td>1,2,a</td></tr></table>",
    "ZIP archive": zipped(data=CLEAN),
    "pickle,": pickle.dumps(POINTS),
    "pickled": saved(np.savez, X=X, y=np.array([{}, {}, {}, {}])),
    "Octave": "# Created by Octave 8\n# name: X\n1 2\n3 4\n",
    "HDF5": b"MATLAB 7.3 MAT-file".ljust(126) + b"IM",
    "do not pair up": mat(X=X, y=Y[:3]),
    "Sparse": mat(X=scipy.sparse.csc_array(X), y=Y),
    "cut short": mat(X=X, y=Y)[:140],
    "Line 8 is not a row": ARFF + "@data\n1,2,a\n1,2\n",
    "B3 .* formula with no stored value": workbook(data=[*ROWS[:2], [1, "=A3*2", "b"]]),
    "B2 .* formula with no stored value": ods(
        [ROWS[0], [1.0, '<table:table-cell table:formula="of:=1"/>', "a"]]
    ),
    "not a readable workbook": with_a_wild_date(),
    "more rows": ods(ROWS, FAR.format('<table:table-cell office:value-type="float"/>')),
    "lesson": 'title = "t"\n[[step]]\npoints = [[1, 2, 1]]\n',
}


@pytest.mark.parametrize("what", REFUSED)
def test_anything_else_is_refused_as_what_it_is(read, what):
    with pytest.raises(FileError, match=what):
        read(REFUSED[what])


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(b"1,2,a\n" * 200_000),
        mat(X=np.zeros((100_000, 2)), y=Y),
        saved(np.savez_compressed, X=np.zeros((100_000, 2))),
    ],
    ids=["gzip", "mat", "npz"],
)
def test_the_size_limit_holds_for_what_is_unpacked(read, monkeypatch, content):
    monkeypatch.setattr(errors, "MAX_BYTES", 1_000_000)
    with pytest.raises(FileError, match="limit of 1 MB"):
        read(content)
