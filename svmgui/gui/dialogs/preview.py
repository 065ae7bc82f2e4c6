"""A dialog with a form on the left and a scatter plot of its result on the right."""

from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from svmgui.gui.canvas import figure
from svmgui.gui.canvas.sight import Sight
from svmgui.gui.drawing.viewport import Viewport
from svmgui.gui.frame import Frame
from svmgui.gui.layouts import column, framed, row
from svmgui.gui.theme import Theme
from svmgui.gui.widgets import button, label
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
        self._plot = _Scatter(self, theme)
        side = framed(column(self.form, self.message, None, gap=theme.gap))
        side.setFixedWidth(theme.preview_size[0] * 3 // 4)
        card = framed(column(self._plot, gap=0, margin=theme.radius // 2), "card")
        buttons = row(None, button(_("Cancel"), self.reject), self.open_button, gap=theme.gap)
        body = row(side, card, gap=2 * theme.gap)
        self.setLayout(column(body, buttons, gap=theme.gap, margin=theme.gap + 6))

    def show_scene(self, scene: Scene | None) -> None:
        self.scene = scene
        self.open_button.setEnabled(scene is not None)
        self._plot.update()

    def ask(self) -> Scene | None:
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return self.scene if accepted else None


class _Scatter(QWidget):
    def __init__(self, dialog: PreviewDialog, theme: Theme) -> None:
        super().__init__()
        self._dialog, self._theme = dialog, theme
        self.setMinimumSize(*theme.preview_size)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (scene := self._dialog.scene) is None:
            return
        plot = figure.plot_area(self.width(), self.height(), self._theme)
        viewport = Viewport.showing(scene.fitted_view(), plot.width(), plot.height())
        sight = Sight(scene, Frame(scene), viewport, self._theme)
        key: figure.Key = [
            figure.class_entry(sight, k) for k in scene.class_order if k in scene.labels
        ]
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._theme.card))
            figure.draw_body(painter, sight, plot)
            figure.draw_heading(painter, sight, plot, key)
