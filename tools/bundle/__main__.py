"""`./run bundle`: the folder dist/svmgui-VERSION-SYSTEM-MACHINE, an archive of it, the source."""

import shutil
from pathlib import Path

import PyInstaller.__main__
from hatchling.builders.sdist import SdistBuilder

from tools.bundle import ARCHIVE, BUILD, DIST, NAME, ROOT, SYSTEM

HERE = Path(__file__).parent


def main() -> None:
    folder, frozen = DIST / NAME, BUILD / "frozen"
    for old in (BUILD, folder):
        shutil.rmtree(old, ignore_errors=True)
    DIST.mkdir(exist_ok=True)
    options = ["--log-level=WARN", f"--workpath={BUILD}", f"--distpath={frozen}"]
    PyInstaller.__main__.run([str(HERE / "svmgui.spec"), *options])
    if SYSTEM == "macos":
        folder.mkdir()
        (frozen / "svmgui.app").rename(folder / "svmgui.app")
    else:
        (frozen / "svmgui").rename(folder)

    shutil.copy(HERE / "README.txt", folder)
    shutil.copytree(
        ROOT / "docs", folder / "docs", ignore=shutil.ignore_patterns("*.gif", "images")
    )

    shutil.make_archive(str(folder), "zip" if SYSTEM == "windows" else "gztar", DIST, NAME)
    # The GPL asks that the source be on offer wherever the program is.
    (source,) = SdistBuilder(str(ROOT)).build(directory=str(DIST))
    for path in (folder, ARCHIVE, Path(source)):
        size = sum(each.lstat().st_size for each in (path, *path.rglob("*")))
        print(f"{size / 2**20:6.1f} MiB  {path.relative_to(ROOT)}")


main()
