import json
import os
import shlex
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from svmgui.cli import main
from svmgui.locations import RESOURCES

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=120,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--screen", action="store_true", help="open the windows on the real display")
    parser.addoption("--actions", type=int, default=300, help="how much the random user does")
    parser.addoption("--seed", type=int, default=0, help="for the random user")


def pytest_configure(config):
    threadpool_limits(1, "blas")  # the tests run in parallel already
    if not config.getoption("--screen"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        os.environ["QT_QPA_FONTDIR"] = str(RESOURCES / "fonts")  # on Windows it knows of no other


@pytest.fixture
def command(tmp_path, capfd, monkeypatch):
    """Runs svmgui in an empty folder, after writing the `files` there."""
    monkeypatch.chdir(tmp_path)

    def command(arguments, **files):
        for name, content in files.items():
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(shlex.split(arguments))
        out, err = capfd.readouterr()
        return status, json.loads(out) if out and "--json" in arguments else out, err

    return command
