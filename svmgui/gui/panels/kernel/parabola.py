"""The lift of points on a line, which needs only a plane to be seen."""

import numpy as np

from svmgui.gui.plotting.figure import Figure
from svmgui.models.c_svc import Solution
from svmgui.teaching import lifting
from svmgui.teaching.context import Context

_NODES = 101


def draw_parabola(figure: Figure, context: Context, lifted: Solution, symbol: str) -> None:
    """The points at (x, x²), and the line with which `lifted` parts them."""
    theme, plot, points = figure.theme, figure.add_plot(), lifted.problem.X
    plot.show_around(points, 0.15)
    plot.set_axes(symbol, f"{symbol}^2")
    plot.add_grid()
    low, high = plot.viewport.corners
    layer, xs = plot.layer("surface"), np.linspace(low[0], high[0], _NODES)
    layer.curves([lifting.lift(xs[:, None])], theme.faint, theme.thin_line)
    if lifted.w is not None and not lifted.flat:
        # Solved for the coordinate along which f changes most in the picture.
        k = int(np.abs(lifted.w * (high - low)).argmax())
        ends = np.array([low, high])
        ends[:, k] = -(lifted.b + lifted.w[1 - k] * ends[:, 1 - k]) / lifted.w[k]
        layer.curves([ends], theme.ink, theme.margin_line)
    figure.add_points(plot, points, context.labels, context.ids)
