"""Two models on the same points. Model 0 is called A, and model 1 is called B."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from svmgui.scene import Scene
from svmgui.teaching.fixes import using_rbf
from svmgui.teaching.projection import AlongF, Projection

Change = Callable[[Scene], Scene]


def is_comparing(scene: Scene) -> bool:
    return len(scene.models) > 1


def comparing(scene: Scene, on: bool) -> Scene:
    """The second model starts with another kernel, so that there is a difference to see."""
    if not on:
        return replace(scene, models=scene.models[:1])
    is_linear = scene.model.kernel.linear
    other = using_rbf().apply(scene).model if is_linear else scene.model.with_kernel("linear")
    return replace(scene, models=(scene.model, other))


def aligned(scene: Scene) -> Scene:
    """The scaling and the classes' weights belong to the points, so both models have A's."""
    first, other = scene.model, scene.models[-1]
    if other is first or (other.scaling, other.class_weight) == (first.scaling, first.class_weight):
        return scene
    other = replace(other, scaling=first.scaling, class_weight=first.class_weight)
    return replace(scene, models=(first, other))


def scene_of(scene: Scene, which: int) -> Scene:
    """The scene with this model first, where all that works on one model finds it."""
    return _swapped(scene) if which and is_comparing(scene) else scene


def applied_to(which: int, change: Change) -> Change:
    return lambda scene: scene_of(aligned(change(scene_of(scene, which))), which)


def second_projection(projection: Projection) -> Projection:
    """The same axes for model B, whose f is not yet known."""
    other = replace(projection, scene=scene_of(projection.scene, 1))
    return replace(other, f=None) if isinstance(other, AlongF) else other


@lru_cache(maxsize=2)
def _swapped(scene: Scene) -> Scene:
    return replace(scene, models=scene.models[::-1])
