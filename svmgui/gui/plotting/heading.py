"""The legend above a plot, in a figure that may be narrow."""

from collections.abc import Sequence

from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.legend import Entry, legend_width


def add_fitted_legend(figure: Figure, entries: Sequence[Entry], x: float, y: float) -> None:
    """It starts at x, and shrinks if it would pass the figure's right edge."""
    room = max(figure.width() - x, 1)
    figure.add_legend(entries, x, y, scale=min(1, room / legend_width(figure.theme, entries)))
