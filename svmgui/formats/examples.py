"""The textbook examples: one scene file each, in the order of their names."""

from svmgui.formats.scene_file import SUFFIX, SceneFile, read_scene
from svmgui.locations import RESOURCES


def examples() -> list[SceneFile]:
    """The first is the one that the app opens on."""
    paths = sorted((RESOURCES / "examples").glob("*" + SUFFIX))
    return [read_scene(path.read_text(encoding="utf-8")) for path in paths]
