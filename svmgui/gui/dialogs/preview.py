"""A dialog with a form on the left and a scatter plot of its result on the right."""

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from svmgui.gui.canvas.figure import class_legend
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.plotting.axis import AxisStyle
from svmgui.gui.plotting.features import feature_title
from svmgui.gui.plotting.figure import Figure, PlotView
from svmgui.gui.plotting.legend import legend_width
from svmgui.gui.widgets.basic import button, label
from svmgui.gui.widgets.layouts import column, framed, row
from svmgui.i18n import _
from svmgui.scene import Scene


class PreviewDialog(QDialog):
    def __init__(self, parent: QWidget, theme: Theme, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.scene: Scene | None = None
        self.form = QFormLayout(verticalSpacing=theme.gap - 2, horizontalSpacing=theme.gap)
        self.message = label(role="muted", wrap=True)
        self.open_button = button(_("Open"), self.accept)
        self.open_button.setDefault(True)
        self._plot = _Scatter(theme)
        side = framed(column(self.form, self.message, None, gap=theme.gap))
        side.setFixedWidth(theme.preview_size[0] * 3 // 4)
        card = framed(column(self._plot, gap=0, margin=theme.radius // 2), "card")
        buttons = row(None, button(_("Cancel"), self.reject), self.open_button, gap=theme.gap)
        self.body = row(side, card, gap=2 * theme.gap)
        self.body.setStretchFactor(card, 1)
        self.setLayout(column(self.body, buttons, gap=theme.gap, margin=theme.gap + 6))

    def showEvent(self, event: QShowEvent) -> None:
        """Qt's own choice would stop at two thirds of the screen."""
        self.resize(self.sizeHint().boundedTo(self.screen().availableSize()))
        super().showEvent(event)

    def show_scene(self, scene: Scene | None) -> None:
        self.scene = scene
        self.open_button.setEnabled(scene is not None)
        self._plot.show_scene(scene)

    def ask(self) -> Scene | None:
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return self.scene if accepted else None


class _Scatter(PlotView):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self._shown: Scene | None = None
        self.setMinimumSize(theme.preview_size[0] // 2, theme.preview_size[1] // 2)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return QSize(*self.theme.preview_size)

    def show_scene(self, scene: Scene | None) -> None:
        self._shown = scene
        self.redraw()

    def draw(self, figure: Figure) -> None:
        """The first two features. With only one, each class gets a line of its own."""
        if not (scene := self._shown):
            return
        theme, dataset, area = self.theme, scene.dataset, figure.plot_area()
        area.setLeft(area.left() + theme.text)  # for the title beside the numbers
        plot, points = figure.add_plot(area), dataset.X[:, :2]
        axes = [
            AxisStyle(feature_title(scene, k, theme.text, area.height() / 2), sideways=True)
            for k in range(points.shape[1])
        ]
        if len(axes) == 1:
            points, axes = np.column_stack([points, dataset.target]), [*axes, AxisStyle(ticks=())]
        plot.show_around(points, equal=dataset.generator is not None)
        plot.set_axes(*axes)
        plot.add_grid()
        figure.add_points(plot, points, dataset.target, dataset.ids)
        legend = class_legend(scene, theme)
        while len(legend) > 1 and legend_width(theme, legend) > area.width():
            legend.pop()
        figure.add_legend(legend, area.left(), 0.8 * theme.text)
