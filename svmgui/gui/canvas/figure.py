"""The whole figure: the plot, its axes, and a heading with the key and the formula for f."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from svmgui.gui.canvas.axes import draw_edges
from svmgui.gui.canvas.plot import draw_plot
from svmgui.gui.canvas.sight import Sight
from svmgui.gui.drawing import lettering
from svmgui.gui.drawing.markers import Stamp, alarm, marker, ring
from svmgui.gui.drawing.strokes import Strokes
from svmgui.gui.theme import Theme
from svmgui.i18n import _
from svmgui.teaching.formulas import decision_formula, feature_symbols

Key = list[tuple[Stamp | None, lettering.Lettering]]
"""Entries of a legend."""


def plot_area(width: float, height: float, theme: Theme) -> QRectF:
    """Where the plane goes in a figure of this size."""
    left, top = round(3.9 * theme.text), 2 * theme.formula_text
    right, bottom = theme.gap, round(1.4 * theme.small_text + 1.4 * theme.text)
    return QRectF(left, top, max(width - left - right, 1), max(height - top - bottom, 1))


def draw_body(painter: QPainter, sight: Sight, plot: QRectF, *, for_export: bool = False) -> None:
    painter.save()
    painter.setClipRect(plot)
    painter.translate(plot.topLeft())
    draw_plot(Strokes(painter, for_export=for_export), sight)
    painter.restore()
    painter.setPen(QColor(sight.theme.border))
    painter.setBrush(QColor(0, 0, 0, 0))
    painter.drawRect(plot)
    draw_edges(painter, sight, plot)


def draw_heading(painter: QPainter, sight: Sight, plot: QRectF, key: Key) -> None:
    """The formula on the right, and on the left as much of `key` as fits."""
    theme, solution, end = sight.theme, sight.solution, plot.right() - 2
    if solution:
        markup = decision_formula(
            solution, sight.frame.exact, feature_symbols(sight.scene.features)
        )
        formula = lettering.math(markup, theme.formula_text)
        # It shrinks a little to make room for the key, and as much as it must to fit.
        beside = (plot.width() - key_width(theme, key) - 2 * theme.gap) / formula.width
        share = min(1.0, max(beside, 0.72), plot.width() / formula.width)
        formula = lettering.math(markup, max(6, int(share * formula.size)))
        formula.draw(painter, end, plot.top() / 2, theme.ink, 1)
        end -= formula.width + theme.gap
    while key and plot.left() + key_width(theme, key) > end:
        key = key[:-1]
    draw_key(painter, theme, key, plot.left(), plot.top() / 2)


def draw_key(painter: QPainter, theme: Theme, key: Key, x: float, y: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for stamp, text in key:
        width = key_width(theme, [(stamp, text)])
        if stamp:
            stamp.draw(painter, x + theme.marker + 1, y)
        text.draw(painter, x + width, y, theme.muted, 1)
        x += width + 2 * theme.gap


def key_width(theme: Theme, key: Key) -> float:
    entries = sum(text.width + 3 * theme.marker * bool(stamp) for stamp, text in key)
    return entries + 2 * theme.gap * (len(key) - 1)


def ring_key(sight: Sight) -> Key:
    theme, solution = sight.theme, sight.solution
    key: Key = []
    if solution and sight.frame.iterate:
        notice = lettering.plain(_("Not yet optimal: these break KKT"), theme.text, bold=True)
        key.append((alarm(theme, theme.marker), notice))
    elif solution:
        free = "α > 0" if solution.problem.hard else "0 < α < C"
        key.append(
            (ring(theme, 4, theme.marker, 1, capped=False), lettering.math(free, theme.text))
        )
        if not solution.problem.hard:
            capped = ring(theme, 4, theme.marker, 0.9, capped=True)
            key.append((capped, lettering.math("α = C", theme.text)))
        if solution.b_range[0] < solution.b_range[1]:
            band = Stamp(2, theme.marker, theme.ink, None, fill_opacity=0.15)
            key.insert(0, (band, lettering.plain(_("range of b"), theme.text)))
    if sight.frame.ghost:
        key.append(
            (Stamp(2, theme.marker, theme.ghost, None), lettering.plain(_("pinned"), theme.text))
        )
    if sight.scene.is_test.any():
        hollow = marker(theme, 0, theme.marker - 1, hollow=True)
        key.append((hollow, lettering.plain(_("test point"), theme.text)))
    return key


def class_entry(sight: Sight, label: int) -> tuple[Stamp, lettering.Lettering]:
    theme = sight.theme
    name = lettering.plain(sight.scene.class_title(label), theme.text, most=20 * theme.text)
    return marker(theme, label, theme.marker), name
