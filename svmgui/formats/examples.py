"""The textbook examples: one scene file each, in the order of their names."""

from functools import cache
from pathlib import Path

from svmgui.formats.scene_file import SUFFIX, SceneFile, read_scene
from svmgui.locations import RESOURCES


def examples() -> tuple[SceneFile, ...]:
    """The first is the one that the app opens on."""
    return _in(RESOURCES / "examples")


def further_examples() -> tuple[SceneFile, ...]:
    """Those of the other models, and of typed kernels."""
    return _in(RESOURCES / "examples" / "further")


@cache
def _in(folder: Path) -> tuple[SceneFile, ...]:
    paths = sorted(folder.glob("*" + SUFFIX))
    return tuple(read_scene(path.read_text(encoding="utf-8")) for path in paths)
