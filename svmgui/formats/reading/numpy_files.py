"""NumPy's .npy and .npz files. Pickles are never loaded, as they can run code."""

import io
import tokenize
import zipfile

import numpy as np

from svmgui.formats.errors import check_cells
from svmgui.formats.reading.arrays import tables_of
from svmgui.formats.reading.table import Table
from svmgui.i18n import _


def read_npz(archive: zipfile.ZipFile) -> dict[str, Table]:
    return _tables({name.removesuffix(".npy"): archive.read(name) for name in archive.namelist()})


def read_npy(content: bytes) -> dict[str, Table]:
    return _tables({"": content})


def _tables(files: dict[str, bytes]) -> dict[str, Table]:
    arrays, unread = {}, {}
    for name, content in files.items():
        try:
            arrays[name] = np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
        except (ValueError, MemoryError, OverflowError, SyntaxError, tokenize.TokenError) as error:
            pickled = _("It holds pickled objects, which are not safe to load.")
            unread[name] = pickled if "allow_pickle" in str(error) else str(error)
    check_cells(sum(array.size for array in arrays.values()))
    return tables_of({name: a for name, a in arrays.items() if a.dtype.kind in "biufUS"}, unread)
