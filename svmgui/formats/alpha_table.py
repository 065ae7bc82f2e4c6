"""The table of multipliers as CSV, in full precision."""

import csv
import io
from collections.abc import Iterable, Sequence

from svmgui.classifier import Classifier, Pair
from svmgui.core.solution import Position
from svmgui.formats.cells import FORMULA_STARTS
from svmgui.i18n import _
from svmgui.numerals import as_number, shortest
from svmgui.scene import Scene
from svmgui.teaching.explanations import POSITIONS, pair_title


def write_csv(classifier: Classifier) -> str:
    """One row for each point of each pair. The byte-order mark tells Excel that it is UTF-8."""
    scene, several = classifier.scene, len(classifier.pairs) > 1
    rows = [["pair"] * several + heading(scene)]
    for pair in classifier.pairs:
        rows += ([pair_title(scene, pair)] * several + row for row in pair_rows(scene, pair))
    return "\ufeff" + delimited(rows, ",")


def heading(scene: Scene) -> list[str]:
    return ["id", "class", *scene.features, "y", "alpha", "y*f(x)", "slack", "position"]


def pair_rows(scene: Scene, pair: Pair) -> list[list[str]]:
    solution = pair.solution
    assert solution
    results = (pair.problem.y, solution.alpha, solution.margins, solution.slack)
    numbers = zip(*scene.X[pair.rows].T.tolist(), *(r.tolist() for r in results), strict=True)
    positions = [_(POSITIONS[position]) for position in Position]
    return [
        [
            str(scene.ids[row]),
            scene.classes[scene.labels[row]],
            *map(shortest, values),
            positions[p],
        ]
        for row, values, p in zip(pair.rows, numbers, solution.positions, strict=True)
    ]


def delimited(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    """Text for a spreadsheet. An apostrophe keeps a name such as =1+1 from being run."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_guarded, row) for row in rows)
    return text.getvalue()


def _guarded(cell: str) -> str:
    risky = cell.lstrip().startswith(FORMULA_STARTS) and as_number(cell) is None
    return "'" + cell if risky else cell
