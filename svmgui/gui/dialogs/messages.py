"""Message boxes whose text is always plain, since it may hold a file's own words."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from svmgui.i18n import _


def ask(parent: QWidget | None, text: str, answers: Sequence[str], details: str = "") -> int:
    """The index of the answer. The first is the default, and Escape gives the last."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "svmgui", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText(details)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return buttons.index(clicked) if clicked in buttons else len(answers) - 1


def tell(parent: QWidget | None, text: str, details: str = "") -> None:
    ask(parent, text, [_("OK")], details)
