"""Builds the executable bundle for the system that it runs on."""

import platform
import sys
from pathlib import Path

from svmgui import __version__

ROOT = Path(__file__).parents[2]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
NAME = f"svmgui-{__version__}-{SYSTEM}-{platform.machine().lower()}"
BUILD, DIST = ROOT / "build" / SYSTEM, ROOT / "dist"
ARCHIVE = DIST / (NAME + (".zip" if SYSTEM == "windows" else ".tar.gz"))
