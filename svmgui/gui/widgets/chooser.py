"""A list to choose from, for names of any length."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QStyle, QStyleOptionComboBox, QStylePainter

from svmgui.gui.widgets.basic import tooltip

_FRAME = 42  # pixels around the text: the style sheet's padding, and the arrow
_LEAST_LETTERS, _MOST_LETTERS = 6, 70


class Chooser(QComboBox):
    """It is as wide as its choice. If there is less room, the middle of the name gives way."""

    def __init__(self, name: str) -> None:
        super().__init__(maxVisibleItems=20)
        self._items: Sequence[str] = ()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_items(self, items: Sequence[str], chosen: int) -> None:
        if items != self._items:
            self._items = items
            self.clear()
            self.addItems(list(items))
        self.setCurrentIndex(chosen)
        self.setToolTip(tooltip(f"{self.accessibleName()}: {self.currentText()}"))
        self.updateGeometry()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(
            max(self._width_of(item, _MOST_LETTERS) for item in self._items)
        )
        super().showPopup()

    def sizeHint(self) -> QSize:
        return QSize(self._width_of(self.currentText(), _MOST_LETTERS), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self._width_of(self.currentText(), _LEAST_LETTERS), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionComboBox())
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideMiddle, self.width() - _FRAME + 2
        )
        with (painter := QStylePainter(self)):
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def _width_of(self, text: str, letters: int) -> int:
        return self.fontMetrics().horizontalAdvance(text[:letters]) + _FRAME
