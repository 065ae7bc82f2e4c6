"""What the bundle takes in that PyInstaller would miss, and what it leaves out."""

import re
import subprocess
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import resolve_library_path

from tools.bundle import BUILD, icu

Entry = tuple[str, str, str]
"""A file's name in the bundle, where it comes from, and its kind."""

WITH_DATA = ("ziamath", "latex2mathml")  # not ziafont, whose own font no formula uses
UNUSED_MODULES = [
    # Optional imports of NumPy, pyqtgraph and CleverCSV, which may be installed for the tests.
    *("IPython", "OpenGL", "cupy", "h5py", "matplotlib", "numba", "pandas", "scipy"),
    *("_pytest", "hypothesis", "pytest", "setuptools", "yaml", "numpy.f2py", "numpy.testing"),
    *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools", "PySide6.QtDBus"),
    *("asyncio", "pydoc_data"),
    *("cvxopt.cholmod", "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"),  # see stand_ins.py
    "numpy.fft",  # for pyqtgraph's spectra
    # Pillow only writes GIFs. See its hook too.
    *(f"PIL.{name}ImagePlugin" for name in ("Bmp", "Jpeg", "Mpo", "Png", "Ppm", "Tiff")),
    *(f"PIL.Image{name}" for name in ("Cms", "Font", "Qt", "Show", "Tk")),
    # svmgui has no use for a network, a database or a terminal.
    *("_hashlib", "_ssl", "ssl", "sqlite3", "readline", "curses", "tkinter"),
]
_UNUSED_FILES = re.compile(
    r"translations/(?!qtbase_zh_CN)\w+\.qm$|opengl32sw\.dll$|^pyqtgraph/(colors/|icons/(?!auto\.png))"
)
# A wheel carries its own copy of each library that it needs, with a hash in its name.
_SPARE_COPY = re.compile(
    r"cvxopt\.libs/lib(gfortran|quadmath)-|pillow\.libs/lib(Xau|lzma|xcb|zstd)-"
)
_HASHES_AND_MINOR_VERSIONS = re.compile(r"-[0-9a-f]{8}|(?<=\.so\.\d)(\.\d+)+$")


def graphics_libraries() -> list[str]:
    """Qt links to these, and PyInstaller leaves them to the system for its graphics drivers' sake.

    svmgui loads no driver, and a borrowed computer may lack them.
    """
    if sys.platform != "linux":
        return []
    names = ("GL.so.1", "GLX.so.0", "EGL.so.1", "GLdispatch.so.0", "xcb.so.1")
    return [path for name in names if (path := resolve_library_path(f"lib{name}"))]


def is_used(entry: Entry) -> bool:
    return not _UNUSED_FILES.search(Path(entry[0]).as_posix())


def without_copies(binaries: list[Entry]) -> list[Entry]:
    """On Linux, a spare copy of a library becomes a link to NumPy's copy or the system's."""

    def soname(name: str) -> str:
        return _HASHES_AND_MINOR_VERSIONS.sub("", Path(name).name)

    kept = {
        soname(name): name
        for name, _source, kind in binaries
        if kind != "SYMLINK" and not _SPARE_COPY.match(name)
    }

    def linked(entry: Entry) -> Entry:
        name = entry[0]
        if _SPARE_COPY.match(name) and soname(name) in kept:
            return name, f"../{kept[soname(name)]}", "SYMLINK"
        return entry

    return list(map(linked, binaries))


def slimmed(entry: Entry) -> Entry:
    """On Linux, a library without what only a debugger or another language would read."""
    name, source, kind = entry
    # Stripping breaks the libraries that a wheel carries in its folder "*.libs".
    if sys.platform != "linux" or kind == "SYMLINK" or ".libs" in name:
        return entry
    slim = BUILD / "slim" / name
    slim.parent.mkdir(parents=True, exist_ok=True)
    if "libicudata" in name:
        icu.cut(Path(source), slim)
    else:
        subprocess.run(["strip", "--strip-unneeded", "-o", slim, source], check=True)
    return name, str(slim), kind
