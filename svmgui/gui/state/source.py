"""Where a scene came from, and whether it has changed since."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from svmgui.formats.reading.selection import Layout
from svmgui.scene import Scene
from svmgui.view import ViewState


class OnDisk(NamedTuple):
    """A file, and its checksum when it was last read or written."""

    path: Path
    checksum: int | None


@dataclass(eq=False)
class Source:
    title: str
    path: Path | None
    """The scene file to save to, if it has one."""
    saved: Scene | None
    """The scene as it can be had again without this window."""
    layout: Layout | None = None
    """The columns of the data file that it was read from."""
    inputs: tuple[Path, ...] = ()
    """The files of data that it was read from, which nothing may be written over."""
    on_disk: int | None = None
    """The checksum of the file at `path` when it was last read or written."""
    view: ViewState = ViewState()
    """How to show the scene when it comes, or comes back, on the screen."""

    @property
    def file(self) -> OnDisk | None:
        return OnDisk(self.path, self.on_disk) if self.path else None

    def differs_from(self, scene: Scene) -> bool:
        return self.saved is None or not (self.saved is scene or self.saved.same_as(scene))
