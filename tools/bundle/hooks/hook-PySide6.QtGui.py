"""Only the Qt plugins that svmgui uses. The others would bring GTK, QML and OpenGL with them."""

import re

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

USED = re.compile(
    r"(lib)?(qxcb|qwindows|qcocoa|qoffscreen"  # platforms; Wayland desktops run it through XWayland
    r"|qsvg|qsvgicon|qxdgdesktopportal|(compose|ibus)platforminputcontextplugin)\."
)

hiddenimports, found, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder)
    for source, folder in found
    if "plugins" not in folder or USED.match(re.split(r"[/\\]", source)[-1])
]
