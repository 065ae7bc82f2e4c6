"""Ends Qt in order: the windows, then the fonts and pictures, then the application.

Left to itself, Python frees what is in caches and cycles as it exits. By then the application
has unloaded the platform's plugin, which fonts and pixmaps point into.
"""

import shiboken6
from PySide6.QtCore import QEvent
from PySide6.QtGui import QFont, QFontMetricsF, QIcon, QPixmap, QStaticText
from PySide6.QtWidgets import QApplication, QMainWindow

_NEED_THE_PLATFORM = (QFont, QFontMetricsF, QStaticText, QIcon, QPixmap)


def shut_down() -> None:
    """Nothing of Qt may be used afterwards."""
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        return
    for widget in app.topLevelWidgets():
        if isinstance(widget, QMainWindow):  # Qt owns others, such as one for each plot's layout
            widget.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for value in shiboken6.getAllValidWrappers():
        if isinstance(value, _NEED_THE_PLATFORM) and shiboken6.ownedByPython(value):
            shiboken6.delete(value)
    app.shutdown()
