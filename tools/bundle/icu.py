"""Cuts the ICU data that Qt links to on Linux, from 30 MiB to what svmgui needs.

Qt asks ICU how to sort names in its file dialog, and has its own data for all else that we use.
The library holds one array: a header, a table of (name, item) offsets, the names and the items.
"""

import re
import struct
import subprocess
from pathlib import Path

_KEPT = re.compile(r"icudt\w+/((coll/)?(root|pool|res_index|en|zh\w*)\.res|.*\.(icu|nrm))")


def cut(library: Path, target: Path) -> None:
    data, listing = target.with_suffix(".dat"), target.with_suffix(".s")
    subprocess.run(["objcopy", "-O", "binary", "-j", ".rodata", library, data], check=True)
    data.write_bytes(_subset(data.read_bytes()))
    symbol = f"icudt{library.suffix[1:]}_dat"
    listing.write_text(
        f".section .rodata\n.balign 16\n.globl {symbol}\n.type {symbol}, %object\n"
        f'{symbol}: .incbin "{data.name}"\n'
    )
    for command in (
        ["as", "--noexecstack", "-o", "icu.o", listing.name],
        ["ld", "-shared", "-soname", library.name, "-o", target.name, "icu.o"],
    ):
        subprocess.run(command, cwd=target.parent, check=True)


def _subset(package: bytes) -> bytes:
    (start,) = struct.unpack_from("=H", package)
    header, body = package[:start], package[start:]
    (count,) = struct.unpack_from("=I", body)
    table = list(struct.iter_unpack("=II", body[4 : 4 + 8 * count]))
    ends = [item for _name, item in table[1:]] + [len(body)]

    # The names stay where they are, and the items close up behind them.
    kept, contents = [], bytearray(body[: table[0][1]])
    for (name, item), end in zip(table, ends, strict=True):
        if _KEPT.fullmatch(body[name : body.index(0, name)].decode()):
            kept += [name, len(contents)]
            contents += body[item:end]
    struct.pack_into(f"={1 + len(kept)}I", contents, 0, len(kept) // 2, *kept)
    return header + contents
