import subprocess
import sys

import pytest

from tests.shipping.desk import Desk


@pytest.fixture
def desk(tmp_path):
    """A folder to work in, far from the project."""
    return Desk(tmp_path)


@pytest.fixture
def display():
    """An X server of our own."""
    if sys.platform != "linux":
        pytest.skip("the window is driven through X11")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()
