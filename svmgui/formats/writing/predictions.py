"""Predictions for new rows, as a table."""

from collections.abc import Sequence

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.dataset import Split
from svmgui.formats.writing.alpha_table import delimited
from svmgui.models.one_vs_one import Classifier
from svmgui.numerals import shortest

Columns = list[list[str]]
"""Each with its heading first."""


def columns_of(classifier: Classifier, decisions: Floats) -> Columns:
    """The predicted class and each pair's f. Both are empty where f is NaN, for an unusable row."""
    classes, known = classifier.dataset.classes, ~np.isnan(decisions[0])
    labels = zip(classifier.elect(decisions).tolist(), known.tolist(), strict=True)
    columns = [["prediction", *(classes[label] if ok else "" for label, ok in labels)]]
    for pair, f in zip(classifier.pairs, decisions.tolist(), strict=True):
        negative, positive = (classes[label] for label in pair.sides)
        heading = "decision" if len(decisions) == 1 else f"decision {negative}|{positive}"
        columns.append([heading, *(shortest(value) if value == value else "" for value in f)])
    return columns


def as_csv(columns: Sequence[Sequence[str]]) -> str:
    """The byte-order mark tells Excel that it is UTF-8."""
    return "\ufeff" + delimited(zip(*columns, strict=True), ",")


def write_unlabelled(classifier: Classifier) -> str:
    """The dataset's unlabelled points in the user's units, each with its prediction."""
    dataset = classifier.dataset
    rows = dataset.rows_for(Split.UNLABELLED)
    features = zip(dataset.features, dataset.X[rows].T.tolist(), strict=True)
    return as_csv(
        [
            ["id", *map(str, dataset.ids[rows].tolist())],
            *([name, *map(shortest, values)] for name, values in features),
            *columns_of(classifier, classifier.decisions[:, rows]),
        ]
    )
