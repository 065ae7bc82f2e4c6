"""A dialog with a form on the left and a scatter plot of its result on the right."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from svmgui.gui.canvas.figure import draw_preview
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.plotting.figure import Figure, PlotView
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
        if self._shown is not None:
            draw_preview(figure, self._shown)
