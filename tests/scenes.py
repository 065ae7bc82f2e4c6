"""Scenes that several tests use."""

import numpy as np

from svmgui.scene import Model, scene_of

AWKWARD_NAMES = ["=1+1", "<b>", "50%_a", "say \"hi\" & 'bye'", "a\\b{#}~^$"]


def scene(points, names, **model):
    X = np.array(points, dtype=float)
    features = [f"x{k + 1}" for k in range(X.shape[1])]
    return scene_of(X, [str(name) for name in names], features).with_model(Model(**model))


def li_hang():
    return scene([[3, 3], [4, 3], [1, 1]], [1, 1, -1], hard=True)


def blobs(names, size=12, seed=0, spread=0.9, **model):
    rng = np.random.default_rng(seed)
    angles = 2 * np.pi * np.arange(len(names)) / len(names)
    centres = 2.5 * np.column_stack([np.cos(angles), np.sin(angles)])
    points = np.tile(centres, (size, 1)) + spread * rng.normal(size=(size * len(names), 2))
    return scene(points, list(names) * size, **model)
