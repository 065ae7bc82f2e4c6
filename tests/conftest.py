import os

from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

import svmgui  # noqa: F401  (it loads the BLAS libraries that are to be limited)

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
    parser.addoption("--actions", type=int, default=600, help="how much the random user does")
    parser.addoption("--seed", type=int, default=0, help="for the random user")


def pytest_configure(config):
    threadpool_limits(1, "blas")  # the tests run in parallel already
    if not config.getoption("--screen"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
