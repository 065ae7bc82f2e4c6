"""Scenes that several tests use."""

import numpy as np

from svmgui.dataset import Dataset
from svmgui.models.model import Model
from svmgui.models.one_vs_one import fit
from svmgui.scene import Scene

AWKWARD_NAMES = ["=1+1", "<b>", "50%_a", "say \"hi\" & 'bye'", "a\\b{#}~^$"]


def train(scene, previous=None, **options):
    return fit(scene.dataset, scene.model, previous, **options)


def scene(points, names, kernel="linear", weights=1.0, class_weight=(), **values):
    """`values` are the kernel's parameters, C, or hard."""
    X = np.array(points, dtype=float)
    dataset = Dataset.of(X, list(map(str, names)), [f"x{k + 1}" for k in range(X.shape[1])])
    model = Model(class_weight=class_weight).with_kernel(kernel).tuned(**values)
    return Scene(dataset.reweighted(np.arange(len(X)), weights), (model,))


def li_hang():
    return scene([[3, 3], [4, 3], [1, 1]], [1, 1, -1], hard=True)


def blobs(names, size=12, seed=0, spread=0.9, **model):
    rng = np.random.default_rng(seed)
    angles = 2 * np.pi * np.arange(len(names)) / len(names)
    centres = 2.5 * np.column_stack([np.cos(angles), np.sin(angles)])
    points = np.tile(centres, (size, 1)) + spread * rng.normal(size=(size * len(names), 2))
    return scene(points, list(names) * size, **model)
