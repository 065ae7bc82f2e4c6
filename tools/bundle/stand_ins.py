"""Runs first in the bundle. It stands in for modules that are imported but never used.

cvxopt imports its sparse Cholesky solver (14 MiB), and pyqtgraph imports Qt's OpenGL (10 MiB).
"""

import sys
from types import ModuleType

for name in ("cvxopt.cholmod", "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"):
    sys.modules[name] = ModuleType(name)
vars(sys.modules["PySide6.QtOpenGLWidgets"])["QOpenGLWidget"] = type("QOpenGLWidget", (), {})
