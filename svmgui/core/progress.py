"""How long work reports its progress, and how it is cancelled."""

from collections.abc import Callable

ProgressCallback = Callable[[float], None]
"""Called often during a solve with a rough share of the work done. It cancels by raising."""


def ignore_progress(_share: float) -> None:
    """The callback of a caller that neither shows progress nor cancels."""
