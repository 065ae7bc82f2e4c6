"""The table of multipliers as CSV, in full precision."""

import csv
import io
from collections.abc import Iterable, Sequence

from svmgui.classifier import Classifier
from svmgui.core.arrays import Indices
from svmgui.core.solution import Position, Solution
from svmgui.formats.reading.cells import FORMULA_STARTS
from svmgui.i18n import _
from svmgui.numerals import as_number, shortest
from svmgui.scene import Scene
from svmgui.teaching.explanations import POSITIONS, pair_title


def write_csv(classifier: Classifier) -> str:
    """One row for each point of each pair. The byte-order mark tells Excel that it is UTF-8."""
    scene, several = classifier.scene, len(classifier.pairs) > 1
    lines: list[list[str]] = []
    for pair in classifier.pairs:
        heading, *rows = table_of(scene, pair.rows, pair.solution)
        lines = lines or [["pair"] * several + heading]
        lines += ([pair_title(scene, pair)] * several + row for row in rows)
    return "\ufeff" + delimited(lines, ",")


def table_of(scene: Scene, rows: Indices, solution: Solution | None) -> list[list[str]]:
    """A heading, and a line for each of the scene's `rows`, which `solution` answers."""
    columns = [
        ["id", *map(str, scene.ids[rows].tolist())],
        ["class", *(scene.classes[label] for label in scene.labels[rows].tolist())],
    ]
    numbers = list(zip(scene.features, scene.X[rows].T, strict=True))
    if solution:
        numbers += [("y", solution.problem.y), ("alpha", solution.alpha)]
        numbers += [("y*f(x)", solution.margins), ("slack", solution.slack)]
    columns += ([name, *map(shortest, values.tolist())] for name, values in numbers)
    if solution:
        positions = [_(POSITIONS[position]) for position in Position]
        columns.append(["position", *(positions[p] for p in solution.positions.tolist())])
    return list(map(list, zip(*columns, strict=True)))


def delimited(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    """Text for a spreadsheet. An apostrophe keeps a name such as =1+1 from being run."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_guarded, row) for row in rows)
    return text.getvalue()


def _guarded(cell: str) -> str:
    risky = cell.lstrip().startswith(FORMULA_STARTS) and as_number(cell) is None
    return "'" + cell if risky else cell
