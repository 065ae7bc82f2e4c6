"""Orange's headers, which give each column's type and role in two more rows, or before a #."""

import re
from collections.abc import Sequence
from dataclasses import replace

from svmgui.formats.errors import FileError, check_shape
from svmgui.formats.reading.cells import DecimalMark, tidy
from svmgui.formats.reading.table import Row, Table, table_of
from svmgui.i18n import N_, _

_TYPES = {"c", "continuous", "numeric", "d", "discrete", "categorical", "s", "string", "t", "time"}
_ROLES = {"c": "class", "m": "meta", "i": "ignore", "w": "weight"}
_PREFIXED = re.compile(r"(?:[CDST][cmi]?|[cmi][CDST]?)#")


def read_orange(rows: Sequence[Row], mark: DecimalMark | None) -> Table | None:
    """None if the rows do not start with one of Orange's headers."""
    if len(rows) < 3:
        return None
    names, types, flags = ([tidy(cell) for cell in cells] for _line, cells in rows[:3])
    words = [[word for word in cell.split() if "=" not in word] for cell in flags]
    roles = [{_ROLES.get(word, word) for word in cell} for cell in words]
    # The type of a discrete column may be the list of its values.
    typed = not _TYPES.isdisjoint(types) and all(t in _TYPES or not t or " " in t for t in types)
    if typed and all(role <= set(_ROLES.values()) for role in roles):
        body = rows[3:]
    elif any(map(_PREFIXED.match, names)) and all(_PREFIXED.match(n) for n in names if "#" in n):
        prefixes = [name.partition("#")[0] if "#" in name else "" for name in names]
        roles = [{_ROLES[c] for c in prefix if c in _ROLES} for prefix in prefixes]
        names, body = [name.split("#", 1)[-1] for name in names], rows[1:]
    else:
        return None

    width, body = len(names), [row for row in body if "".join(row[1]).strip()]
    check_shape(len(body), width)
    for line, cells in body:
        if "".join(cells[width:]).strip():
            message = _("Line {line} has {count} values, but the table has {width} columns.")
            raise FileError(message.format(line=line, count=len(cells), width=width))
    body = [(line, [*cells[:width], *[""] * (width - len(cells))]) for line, cells in body]
    labels = [k for k, role in enumerate(roles[:width]) if "class" in role]
    return replace(
        table_of(names, body, mark),
        label=labels[0] if len(labels) == 1 else None,
        weights=next((k for k, role in enumerate(roles[:width]) if "weight" in role), None),
        left_out={
            k: N_("marked as no feature") for k, role in enumerate(roles) if role - {"class"}
        },
        header_line=rows[0][0],
    )
