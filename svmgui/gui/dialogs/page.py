"""A dialog that is only read, and then closed."""

from PySide6.QtWidgets import QDialog, QWidget

from svmgui.gui.desktop.theme import Theme
from svmgui.gui.widgets.basic import button
from svmgui.gui.widgets.layouts import Item, column, row
from svmgui.i18n import _


def show_page(
    parent: QWidget, theme: Theme, title: str, items: list[Item], size: tuple[int, int]
) -> None:
    """`size` is in heights of the text."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    close = row(None, button(_("Close"), dialog.accept), gap=0)
    dialog.setLayout(column(*items, close, gap=theme.gap, margin=theme.gap))
    dialog.resize(size[0] * theme.text, size[1] * theme.text)
    dialog.exec()
    dialog.deleteLater()
