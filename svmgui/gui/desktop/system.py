"""The system libraries that Qt needs on Linux. Without one, Qt aborts and blames the wrong one.

This file uses only the standard library: `./run` executes it to learn what to install.
"""

from __future__ import annotations  # as it may be run by an older Python

import ctypes
import os
import sys

# Library: its package on Debian and Ubuntu.
_FOR_DRAWING = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}


def missing_packages(*, x11: bool) -> list[str]:
    if sys.platform != "linux":
        return []
    needed = _FOR_DRAWING | (_FOR_X11 if x11 else {})
    return [package for library, package in needed.items() if not _loads(library)]


def what_is_missing(*, needs_screen: bool) -> str | None:
    """A message that says what to install or set, or None if Qt can start."""
    platform = os.environ.get("QT_QPA_PLATFORM")
    platform = platform or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    x11 = needs_screen and sys.platform == "linux" and platform == "xcb"
    if packages := missing_packages(x11=x11):
        command = "sudo apt-get install " + " ".join(packages)
        return f"Qt needs system libraries that are missing. On Debian or Ubuntu, run: {command}"
    if x11 and not os.environ.get("DISPLAY"):
        return "there is no display to open a window on; `svmgui solve FILE` needs none"
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    print(*missing_packages(x11=True))
