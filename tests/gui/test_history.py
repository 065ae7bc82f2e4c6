"""Undo among many points, whose old versions are kept only as differences."""

import gc
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from svmgui.dataset import ROW_ARRAYS, Dataset, Split
from svmgui.gui.state.document import Document
from svmgui.gui.state.source import Source
from svmgui.scene import Scene


def large(rng, rows=1500, columns=12):
    names = [f"x{k}" for k in range(columns)]
    return Scene(Dataset.of(rng.normal(size=(rows, columns)), ["a", "b"] * (rows // 2), names))


def edited(dataset, rng):
    rows = np.unique(rng.integers(len(dataset), size=rng.choice([1, 40, 3000])))
    points = rng.normal(size=(len(rows), len(dataset.placed)))
    edits = (
        lambda: dataset.moved(rows, points),
        lambda: dataset.added(points, np.zeros(len(rows), int)),
        lambda: dataset.removed(rows[::2]),
        lambda: dataset.removed(np.array([-1])).added(points[:1], [1]),  # the same id again
        lambda: dataset.reweighted(rows, rng.random()),
        lambda: dataset.moved(rows, points).assigned(rows, Split.TEST),
        lambda: dataset.with_classes([str(rng.random()), "b"]),
    )
    return edits[rng.integers(len(edits))]()


@pytest.fixture
def document(qapp):
    return Document(None)


@pytest.mark.parametrize("seed", range(4))
def test_every_version_comes_back_bit_for_bit(document, seed):
    rng, versions, at = np.random.default_rng(seed), [document.scene], 0
    for _ in range(150):
        act = rng.choice(["edit", "drag", "open", "undo", "redo"], p=[0.3, 0.1, 0.05, 0.3, 0.25])
        if act in ("undo", "redo"):
            getattr(document.undo_stack, act)()
            at = min(max(at + (1 if act == "redo" else -1), 0), len(versions) - 1)
        else:
            if act == "open" or not len(document.scene):
                scene = large(rng, columns=rng.choice([12, 13]))
                document.open(scene, Source("", None, scene), "")
            else:
                document.begin_gesture()
                for _move in range(3 if act == "drag" else 1):
                    scene = replace(document.scene, dataset=edited(document.scene.dataset, rng))
                    document.edit(scene, "")
                document.end_gesture()
            versions[at + 1 :], at = [scene], at + 1
        assert document.scene.same_as(versions[at])
        for name in ROW_ARRAYS:
            ours, right = (getattr(each.dataset, name) for each in (document.scene, versions[at]))
            assert (ours.dtype, ours.tobytes()) == (right.dtype, right.tobytes())


def test_the_history_keeps_no_copy_of_the_points_for_each_edit(document):
    document.edit(large(np.random.default_rng(0)), "")
    tracemalloc.start()
    for row in range(20):
        document.begin_gesture()
        for step in range(2):
            moved = document.scene.dataset.moved(np.array([row]), np.full((1, 12), step))
            document.edit(document.scene.with_dataset(moved), "")
        document.end_gesture()
    gc.collect()
    kept, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 4 * moved.values.nbytes
