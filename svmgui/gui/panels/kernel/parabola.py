"""The lift of points on a line, which needs only a plane to be seen."""

import numpy as np

from svmgui.gui.plotting.features import model_symbols
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.plot import Plot
from svmgui.models.c_svc import Solution
from svmgui.teaching import lifting
from svmgui.teaching.context import Context

_NODES = 101


def draw_parabola(
    figure: Figure, plot: Plot, context: Context, lifted: Solution, progress: float
) -> None:
    """The points on their way up to (x, x²), where the line of `lifted` parts them."""
    theme, points, risen = figure.theme, lifted.problem.X, np.array([1, progress])
    (symbol,) = model_symbols(context.classifier)
    plot.show_around(np.vstack([points, points * (1, 0)]), 0.15)
    plot.set_axes(symbol, f"{symbol}^2")
    plot.add_grid()
    low, high = plot.viewport.corners
    layer, xs = plot.layer("surface"), np.linspace(low[0], high[0], _NODES)
    layer.curves([risen * lifting.lift(xs[:, None])], theme.faint, theme.thin_line)
    if progress == 1 and lifted.w is not None and not lifted.flat:
        # Solved for the coordinate along which f changes most in the picture.
        k = int(np.abs(lifted.w * (high - low)).argmax())
        ends = np.array([low, high])
        ends[:, k] = -(lifted.b + lifted.w[1 - k] * ends[:, 1 - k]) / lifted.w[k]
        layer.curves([ends], theme.ink, theme.margin_line)
    figure.add_points(plot, risen * points, context.labels, context.ids)
