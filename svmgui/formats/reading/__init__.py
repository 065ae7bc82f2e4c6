"""The one path from a file, or pasted text, to a scene. The contents decide the format.

A reader gives rows of cells, in which `layout` finds the table, or else a `Table` itself. Then
`roles` says what each column is, and `selection` makes the scene.
"""

import bz2
import gzip
import io
import re
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import chardet

from svmgui.formats import errors
from svmgui.formats.errors import FileError, check_bytes
from svmgui.formats.reading import delimited, libsvm
from svmgui.formats.reading.arff import read_arff
from svmgui.formats.reading.arrays import is_for_training
from svmgui.formats.reading.choices import Choices
from svmgui.formats.reading.data import Data
from svmgui.formats.reading.matlab import read_matlab
from svmgui.formats.reading.numpy_files import read_npy, read_npz
from svmgui.formats.reading.sheet_xml import scan_ods, scan_xlsx
from svmgui.formats.reading.table import Table
from svmgui.formats.reading.workbook import read_workbook
from svmgui.formats.scene_file import SceneFile, read_scene
from svmgui.i18n import N_, _

__all__ = ["Choices", "Data", "read_bytes", "read_file", "read_text"]

_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "cp1252",
)
_ZIP_METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}  # others cannot be unpacked bit by bit
_ARFF = re.compile(r"^[ \t]*@attribute\s", re.I | re.M)
_JSON_ARRAY = re.compile(r"\s*\[(\s*\[|[^\]]*,[^\]]*\]\s*$)")
_OTHER_TEXTS = {
    r"\s*\[\s*[{\"]": N_("This JSON file is not an svmgui scene."),
    r"(svm|solver)_type ": N_("This is a libsvm model. svmgui needs the points themselves."),
    r"x\n-?[\d.]+ [\d.]+\n\d+ ": N_(
        "This is a file of ranges for svm-scale, not a table of points."
    ),
    r"\s*<(\?xml|!doctype|html|svg|table)": N_("This is an XML or HTML page, not a table."),
    r"# Created by Octave": N_("This .mat file is in Octave's text format. Save it with -v7."),
    r"(?s).{0,2000}\n\[\[step\]\]": N_("This is a lesson. Open it from the Lessons menu."),
}
_OTHER_FILES = {
    b"\x89HDF": N_("This is an HDF5 file, which svmgui cannot read. Save its table as CSV."),
    b"\x80": N_("This is a pickle, which is not safe to load. Save its table as CSV."),
}


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte past the limit, which is enough to tell that a file is too large."""
    try:
        with path.open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:
        message = _("The file cannot be read: {reason}.")
        raise FileError(message.format(reason=error.strerror)) from None


def read_file(path: Path, choices: Choices = Choices()) -> SceneFile | Data:
    """Of the `choices`, this needs only the encoding and the file of labels."""
    content = _parse(_unpacked(read_bytes(path, errors.MAX_BYTES)), choices.encoding)
    if choices.labels is None or isinstance(content, SceneFile):
        return content
    try:
        if isinstance(labels := read_file(choices.labels, replace(choices, labels=None)), Data):
            return replace(content, labels=labels)
        raise FileError(_("A scene cannot serve as a file of labels."))
    except FileError as error:
        raise FileError(f"{choices.labels.name}: {error}") from None


def read_text(text: str) -> SceneFile | Data:
    check_bytes(len(text))
    text = text.encode(errors="replace").decode()  # a clipboard can hold half a surrogate pair
    text = text.removeprefix("\ufeff")
    if text.lstrip().startswith("{"):
        return read_scene(text)
    for start, message in _OTHER_TEXTS.items():
        if re.match(start, text, re.I):
            raise FileError(_(message))
    if _ARFF.search(text):
        return Data({"": read_arff(text)})
    return Data({"": libsvm.read_points(text) if libsvm.is_libsvm(text) else delimited.split(text)})


def _unpacked(content: bytes) -> bytes:
    check_bytes(len(content))
    if not re.match(rb"\x1f\x8b|BZh\d[1\x17]", content):
        return content
    try:
        packed = io.BytesIO(content)
        with gzip.GzipFile(fileobj=packed) if content[0] == 0x1F else bz2.BZ2File(packed) as stream:
            content = stream.read(errors.MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise FileError(_("The file cannot be unpacked ({reason}).").format(reason=error)) from None
    check_bytes(len(content))
    return content


def _parse(content: bytes, encoding: str | None) -> SceneFile | Data:
    if content.startswith(b"PK\x03\x04"):
        return _parse_zip(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        return Data(read_workbook(content, {}) or {"": []})
    if content.startswith(b"MATLAB") and content[126:128] in (b"IM", b"MI"):
        return _of_arrays(read_matlab(content))
    if content.startswith(b"\x93NUMPY"):
        return _of_arrays(read_npy(content))
    for start, message in _OTHER_FILES.items():
        if content.startswith(start) and b"\0" in content[:100]:
            raise FileError(_(message))

    encoding = encoding or _encoding_of(content)
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read()
    except UnicodeError:
        raise FileError(_("This is not text in {encoding}.").format(encoding=encoding)) from None
    if "\0" in text:
        raise FileError(_("This is not text in {encoding}.").format(encoding=encoding))
    if _JSON_ARRAY.match(text):  # in pasted text, the same is taken for rows in brackets
        raise FileError(_("This JSON file is not an svmgui scene."))
    found = read_text(text)
    return replace(found, encoding=encoding) if isinstance(found, Data) else found


def _encoding_of(content: bytes) -> str:
    guess = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    if guess["encoding"]:
        return guess["encoding"]
    if (kind := guess["mime_type"] or "").startswith("image/"):
        raise FileError(_("This is a picture, not a table of points."))
    raise FileError(_("This is a file of type {kind}, not a table of points.").format(kind=kind))


def _parse_zip(content: bytes) -> Data:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts, names = archive.infolist(), archive.namelist()
            check_bytes(sum(part.file_size for part in parts))
            if {part.compress_type for part in parts} <= _ZIP_METHODS:
                if "xl/workbook.xml" in names:
                    return Data(read_workbook(content, scan_xlsx(archive)) or {"": []})
                if "mimetype" in names and b"spreadsheet" in archive.read("mimetype"):
                    return Data(read_workbook(content, scan_ods(archive)) or {"": []})
                if all(name.endswith(".npy") for name in names):
                    return _of_arrays(read_npz(archive))
    except (
        *(zipfile.BadZipFile, zlib.error, ElementTree.ParseError),
        *(RuntimeError, EOFError, ValueError, LookupError),
    ) as error:
        raise FileError(_("The file cannot be unpacked ({reason}).").format(reason=error)) from None
    raise FileError(_("This is a ZIP archive or a document, not a workbook. Open a table itself."))


def _of_arrays(tables: dict[str, Table]) -> Data:
    training = list(filter(is_for_training, tables))
    return Data(tables, main_sheet=training[0] if len(training) == 1 else None)
