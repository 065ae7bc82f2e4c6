"""An animated GIF with one palette for all its frames, so that no colour flickers."""

import tempfile
import zlib
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from svmgui.core.arrays import Floats
from svmgui.core.progress import ProgressCallback, ignore_progress

Pixels = NDArray[np.uint32]
"""Rows of colours 0xAARRGGBB, as in a QImage. The opacity is ignored."""

_COLOURS = 2**24
_UNCHANGED = 255  # the transparent entry of the palette, through which the frame before shows
_TRAILER = b";"


class Gif:
    """The frames wait in a temporary file until all their colours are known.

    Pillow's `save_all` would hold them all in memory.
    """

    def __init__(self) -> None:
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._sizes: list[int] = []  # of the frames in that file
        self._shape: tuple[int, ...] = ()
        self._colours: Pixels = np.empty(0, np.uint32)
        self._counts: Floats = np.empty(0)  # of each colour's pixels

    def __len__(self) -> int:
        return len(self._sizes)

    def add(self, pixels: Pixels) -> None:
        """All frames must have the same size."""
        pixels, self._shape = pixels % _COLOURS, pixels.shape
        self._sizes.append(self._spool.write(zlib.compress(pixels.tobytes(), 1)))
        colours, counts = np.unique(pixels, return_counts=True)
        self._colours, places = np.unique(np.append(self._colours, colours), return_inverse=True)
        self._counts = np.bincount(places, np.append(self._counts, counts)).astype(np.float64)

    def encoded(
        self, durations: Sequence[float], watch: ProgressCallback = ignore_progress
    ) -> bytes:
        """It plays in a loop, with each frame on show for so many seconds."""
        from PIL import GifImagePlugin, Image  # only now, so that the program starts sooner

        entries, palette = _quantised(self._colours, self._counts)
        entry_of = np.zeros(_COLOURS, np.uint8)
        entry_of[self._colours] = entries
        screen = Image.new("P", (self._shape[1], self._shape[0]))
        screen.putpalette(palette.tobytes())
        parts, _used = GifImagePlugin.getheader(screen, info={"loop": 0})
        before = np.full(self._shape, _UNCHANGED, np.uint8)
        for done, (pixels, seconds) in enumerate(zip(self._spooled(), durations, strict=True)):
            watch(done / len(self))
            frame = entry_of[pixels]
            changes = Image.fromarray(np.where(frame == before, np.uint8(_UNCHANGED), frame))
            milliseconds = 10 * round(100 * seconds)
            parts += GifImagePlugin.getdata(
                changes, duration=milliseconds, transparency=_UNCHANGED, disposal=1
            )
            before = frame
        return b"".join([*parts, _TRAILER])

    def close(self) -> None:
        self._spool.close()

    def _spooled(self) -> Iterator[Pixels]:
        self._spool.seek(0)
        for size in self._sizes:
            pixels = np.frombuffer(zlib.decompress(self._spool.read(size)), np.uint32)
            yield pixels.reshape(self._shape)


def _quantised(colours: Pixels, counts: Floats) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Each colour's entry in a palette, and the red, green and blue of the entries.

    Each entry goes to the colour whose pixels have the largest squared error so far. So paper and
    ink stay exact, which they do not in Pillow's median cut, and its octree makes bands of shading.
    """
    rgb = (colours[:, None].astype(np.int32) >> np.array([16, 8, 0], np.int32)) & 0xFF
    entries, palette = np.zeros(len(colours), np.uint8), np.zeros((_UNCHANGED + 1, 3), np.uint8)
    errors = np.full(len(colours), 3 * 256**2)
    for entry in range(_UNCHANGED):
        palette[entry] = chosen = rgb[np.argmax(counts * errors)]
        distances = ((rgb - chosen) ** 2).sum(axis=1)
        entries[distances < errors] = entry
        errors = np.minimum(errors, distances)
    return entries, palette
