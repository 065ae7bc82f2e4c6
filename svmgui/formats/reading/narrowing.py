"""A choice of features and classes, applied to a saved scene."""

from dataclasses import replace

import numpy as np

from svmgui.dataset import Dataset
from svmgui.formats.reading.choices import Choices
from svmgui.formats.reading.classes import chosen_classes
from svmgui.formats.reading.omissions import IgnoredColumn, Omissions
from svmgui.formats.reading.roles import NOT_CHOSEN
from svmgui.formats.reading.table import Column, Table
from svmgui.scene import Scene


def narrowed(scene: Scene, choices: Choices) -> tuple[Scene, Omissions]:
    """With only the features and classes chosen. A feature that is switched off may be chosen."""
    columns, ids = scene.dataset.columns, scene.dataset.ids
    kept, response = scene.dataset.used, scene.dataset.response
    if choices.features is not None:
        table = as_table(scene.dataset)
        keys: list[str | int] = []
        for key in choices.features:  # a column of text stands for all its indicators
            keys += [k for k, feature in enumerate(columns) if feature.column == key] or [key]
        kept = replace(table, columns=table.columns[:-1]).find_all(keys, None)
        scene = scene.with_features(kept)
    omissions = Omissions(
        tuple(
            IgnoredColumn(feature.name, NOT_CHOSEN)
            for k, feature in enumerate(columns)
            if k not in (*kept, response)
        ),
        tuple(np.setdiff1d(ids, scene.dataset.ids).tolist()),
    )
    if choices.classes is not None:
        dataset, classes = scene.dataset, scene.dataset.classes
        chosen = chosen_classes(classes, choices.classes)
        sizes = zip(
            classes, np.bincount(dataset.target[dataset.is_labelled]).tolist(), strict=False
        )
        omissions = replace(omissions, classes={c: n for c, n in sizes if n and c not in chosen})
        labels = np.array([classes.index(chosen[c]) if c in chosen else -1 for c in classes])
        target = np.where(dataset.is_labelled, labels[dataset.target], 0)
        scene = scene.with_dataset(replace(dataset, target=target).removed(target < 0))
    return scene, omissions


def as_table(dataset: Dataset) -> Table:
    """All columns, and then the classes."""
    known = zip(dataset.target.tolist(), dataset.is_labelled.tolist(), strict=True)
    names = [dataset.classes[label] if labelled else "" for label, labelled in known]
    columns = [Column(f.name, x) for f, x in zip(dataset.columns, dataset.values.T, strict=True)]
    label = Column("class", np.full(len(dataset), np.nan), names)
    return Table((*columns, label), dataset.ids.tolist(), label=len(columns))
