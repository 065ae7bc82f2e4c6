"""PyInstaller's recipe, which `python -m tools.bundle` runs."""

import sys

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files

from svmgui import __version__
from tools.bundle import BUILD, ROOT, contents, icon, licences

HERE = ROOT / "tools" / "bundle"

analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    hookspath=[str(HERE / "hooks")],
    binaries=[(path, ".") for path in contents.graphics_libraries()],
    datas=[
        (ROOT / "resources", "svmgui/resources"),
        *(file for name in contents.WITH_DATA for file in collect_data_files(name)),
    ],
    hiddenimports=["ziamath.fonts"],
    runtime_hooks=[str(HERE / "stand_ins.py"), str(HERE / "qt_platform.py")],
    excludes=contents.UNUSED_MODULES,
)
binaries = [contents.slimmed(entry) for entry in analysis.binaries if contents.is_used(entry)]
binaries = contents.without_copies(binaries)
datas = [entry for entry in analysis.datas if contents.is_used(entry)]
for path in licences.write(BUILD / "licences", [*analysis.pure, *analysis.binaries]):
    datas.append((f"svmgui/resources/licences/{path.name}", str(path), "DATA"))

# On Windows a program has either a console or a window of its own, so there are two.
consoles = {"svmgui": sys.platform == "linux"}
if sys.platform == "win32":
    consoles["svmgui-console"] = True
modules, picture = PYZ(analysis.pure), str(icon.render(BUILD / "svmgui.png"))
programs = [
    EXE(
        modules,
        analysis.scripts,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else picture,
        exclude_binaries=True,
    )
    for name, console in consoles.items()
]
folder = COLLECT(*programs, binaries, datas, name="svmgui")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="svmgui.app",
        icon=picture,
        version=__version__,
        info_plist={
            "LSMinimumSystemVersion": "15.0",  # as for cvxopt's wheel
            # So that any file can be dropped on the program, which is the default for none.
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Alternate",
                    "LSItemContentTypes": ["public.data"],
                }
            ],
        },
    )
