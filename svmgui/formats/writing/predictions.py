"""Predictions for new rows, as a table."""

from collections.abc import Sequence

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.dataset import Split
from svmgui.formats.writing.alpha_table import BOM, delimited
from svmgui.models.fits import Fit
from svmgui.models.one_vs_one import Classifier
from svmgui.numerals import shortest

Columns = list[list[str]]
"""Each with its heading first."""


def predicted(fit: Fit, decisions: Floats) -> list[str | float | None]:
    """A class's name or a number for each row. It is None where f is NaN, for an unusable row."""
    results = fit.elect(decisions).tolist()
    if isinstance(fit, Classifier):
        results = [fit.dataset.classes[label] for label in results]
    known = np.isfinite(decisions).min(axis=0).tolist()
    return [result if ok else None for result, ok in zip(results, known, strict=True)]


def columns_of(fit: Fit, decisions: Floats) -> Columns:
    """The prediction and each part's f, which in a regression is the same thing."""
    columns = [["prediction", *map(_text, predicted(fit, decisions))]]
    headings = [] if fit.dataset.response is not None else ["decision"]
    if isinstance(fit, Classifier) and len(fit.pairs) > 1:
        names = ("|".join(fit.dataset.classes[label] for label in p.sides) for p in fit.pairs)
        headings = [f"decision {pair}" for pair in names]
    for heading, f in zip(headings, decisions.tolist(), strict=False):
        columns.append([heading, *map(_text, f)])
    return columns


def _text(value: str | float | None) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None or np.isnan(value) else shortest(value)


def as_csv(columns: Sequence[Sequence[str]]) -> str:
    return BOM + delimited(zip(*columns, strict=True), ",")


def write_unlabelled(fit: Fit) -> str:
    """The dataset's unlabelled points in the user's units, each with its prediction."""
    dataset = fit.dataset
    rows = dataset.rows_for(Split.UNLABELLED)
    features = zip(dataset.features, dataset.X[rows].T.tolist(), strict=True)
    return as_csv(
        [
            ["id", *map(str, dataset.ids[rows].tolist())],
            *([name, *map(shortest, values)] for name, values in features),
            *columns_of(fit, fit.decisions[:, rows]),
        ]
    )
