"""The two ways to install, for the Python that runs the tests."""

import subprocess
import sys
from importlib import metadata

import pytest
from uv import find_uv_bin

from tools.bundle import ROOT


def call(*command):
    subprocess.run(command, check=True)


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """A wheel that was built from the sdist, installed with all that it asks for."""
    folder, uv = tmp_path_factory.mktemp("installed"), find_uv_bin()
    call(uv, "build", "--quiet", "--out-dir", folder, ROOT)  # the sdist, and the wheel from it
    call(uv, "venv", "--quiet", "--seed", "--python", sys.executable, folder / "venv")
    call(uv, "pip", "install", "--quiet", "--python", folder / "venv", *folder.glob("*.whl"))
    return folder / "venv"


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_is_whole_and_keeps_to_itself(environment, desk, display, way):
    if way == "git":
        pip = (environment / "bin" / "pip", "--quiet", "--disable-pip-version-check")
        call(*pip, "uninstall", "--yes", "svmgui")
        call(*pip, "install", f"git+{ROOT.as_uri()}")
    (site,) = environment.glob("lib/*/site-packages")
    (package,) = metadata.distributions(name="svmgui", path=[str(site)])
    tops = {file.parts[0] for file in package.files if "bin" not in file.parts}
    assert tops == {"svmgui", f"svmgui-{package.version}.dist-info"}

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*")}

    assert files(site / "svmgui" / "resources") == files(ROOT / "resources")
    program = environment / "bin" / "svmgui"
    desk.solves_and_exports(program)
    with desk.window(program, display, "--language", "zh", "--lesson", "4") as screen:
        screen.do("key", "ctrl+2")
        screen.until_ink((760, 200, 1250, 600))
