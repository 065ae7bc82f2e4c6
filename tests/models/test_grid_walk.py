"""The quick way through a grid gives what separate fits give."""

from itertools import product

import numpy as np
import pytest

from svmgui import RBF, Linear
from svmgui.core.progress import ignore_progress
from svmgui.dataset import Dataset
from svmgui.models.grid_walk import coarse_to_fine, fits_along
from svmgui.models.model import Model
from svmgui.models.training import train


@pytest.mark.parametrize(("rows", "columns"), [(11, 11), (1, 13), (2, 1)])
def test_every_cell_comes_once_and_c_rises(rows, columns):
    walk = list(coarse_to_fine(rows, columns))
    cells = [(row, column) for row, some in walk for column in some]
    assert sorted(cells) == list(product(range(rows), range(columns)))
    assert all(some == sorted(some) for _row, some in walk)


def test_the_first_cells_are_spread_over_the_grid():
    cells = [(row, column) for row, some in coarse_to_fine(11, 11) for column in some]
    assert cells[:9] == list(product((1, 5, 9), repeat=2))


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.3)], ids=str)
@pytest.mark.parametrize("classes", [2, 3])
def test_fits_along_c_decide_as_separate_fits_do(kernel, classes):
    labels = np.arange(330) % classes
    X = np.random.default_rng(0).normal(size=(330, 5)) + labels[:, None] ** 2 / 2
    dataset = Dataset.of(X, list(map(str, labels)), list("abcde"))
    models = [Model(kernel).tuned(C=C) for C in (0.01, 0.1, 1, 10, 100, 1e3, 1e4)]
    for model, fit in zip(models, fits_along(dataset, models, ignore_progress), strict=True):
        assert fit.decisions == pytest.approx(train(dataset, model).decisions, abs=1e-6)
