"""MATLAB's .mat files, in the formats that `save -v6` and `save -v7` write."""

import io
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from mat4py.loadmat import ParseError, compressed_numeric, loadmat

from svmgui.formats import errors
from svmgui.formats.errors import FileError
from svmgui.formats.reading.arrays import Array, tables_of
from svmgui.formats.reading.table import Table
from svmgui.i18n import _

# MATLAB stores whole numbers in the smallest type that holds them, so ±1 as int8. mat4py 0.6
# leaves some of those types out of its list.
compressed_numeric += ["miINT8", "miUINT32", "miSINGLE"]

_HEADER = 128  # bytes
_COMPRESSED = 15  # the type of an element that zlib has packed
_DAMAGE = (ParseError, struct.error, LookupError, TypeError, ValueError, RecursionError)


def read_matlab(content: bytes) -> dict[str, Table]:
    """Each variable is loaded by itself, so that one of an unknown kind does not stop the rest."""
    if content.startswith(b"MATLAB 7.3"):
        raise FileError(_("This .mat file is in the HDF5 format. Save it with -v7."))
    arrays: dict[str, Array] = {}
    unread = {}
    for number, element in enumerate(_variables(content), 1):
        try:
            arrays |= _flattened(loadmat(io.BytesIO(content[:_HEADER] + element)))
        except _DAMAGE as error:
            unread[_name_in(element) or f"#{number}"] = str(error)
    return tables_of(arrays, unread)


def _variables(content: bytes) -> Iterator[bytes]:
    """The elements of the file, unpacked within the size limit."""
    tag = struct.Struct("<II" if content[_HEADER - 2 : _HEADER] == b"IM" else ">II")
    start, total, cells = _HEADER, 0, 0
    try:
        while start < len(content):
            kind, size = tag.unpack_from(content, start)
            element = content[start : start + tag.size + size]
            if kind == _COMPRESSED:
                element = zlib.decompressobj().decompress(element[tag.size :], errors.MAX_BYTES + 1)
            errors.check_bytes(total := total + len(element))
            rows, columns = tag.unpack_from(element, 32)
            errors.check_cells(cells := cells + max(rows, 1) * max(columns, 1))
            yield element
            start += tag.size + size
    except (struct.error, zlib.error):
        raise FileError(_("This .mat file is damaged or cut short.")) from None


def _name_in(element: bytes) -> str:
    """A matrix's name follows its flags and its shape: at byte 44 if it is short, else at 48."""
    short = element[44:48].rstrip(b"\0")
    name = short if short[:1].isalpha() else element[48 : 48 + max(element[44:48], default=0)]
    return name.decode("ascii") if name.isascii() and name.decode().isidentifier() else ""


def _flattened(variables: dict[str, Any], prefix: str = "") -> dict[str, Array]:
    """The fields of a struct count as variables, such as train.X."""
    arrays: dict[str, Array] = {}
    for name, value in variables.items():
        if isinstance(value, dict):
            arrays |= _flattened(value, f"{prefix}{name}.")
        else:
            arrays[f"{prefix}{name}"] = np.array(value)
    return arrays
