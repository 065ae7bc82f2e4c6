"""The two ways to give a number: typed into a field, or with a slider."""

import math
from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QSizePolicy,
    QSlider,
    QStyle,
    QStyleOptionSlider,
    QToolTip,
)

from svmgui import numerals
from svmgui.core.parameters import Parameter
from svmgui.gui.widgets.basic import tooltip
from svmgui.i18n import _

SMALLEST, LARGEST = 1e-100, 1e100
"""The limits of a number on a logarithmic scale."""


class NumberField(QLineEdit):
    """A typed number. One that `complaint` objects to is explained and not passed on."""

    entered = Signal(float)

    def __init__(self, name: str, width: int, complaint: Callable[[float], str | None]) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName(name)
        self.setFixedWidth(width)
        self._complaint, self._shown = complaint, ""
        self.editingFinished.connect(self.finish)

    def show_value(self, value: float, digits: int = 6) -> None:
        self._shown = numerals.significant(value, digits)
        self.setText(self._shown)
        self.setCursorPosition(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._shown)
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            event.accept()
            self.clearFocus()  # so that Ctrl+Z is the document's again

    def finish(self) -> None:
        """Take in whatever has been typed."""
        if self.text() != self._shown:
            value = read_number(self, self._complaint)
            self.setText(self._shown)
            if value is not None:
                self.entered.emit(value)


def read_number(field: QLineEdit, complaint: Callable[[float], str | None]) -> float | None:
    """The field's number, or None after saying beside the field what is wrong with it."""
    try:
        value = numerals.parse(field.text())
    except ValueError:
        problem: str | None = _("Type a number, such as 2.5, −1/3 or 1e-3.")
    else:
        if not (problem := complaint(value)):
            return value
    QToolTip.showText(field.mapToGlobal(field.rect().bottomLeft()), tooltip(problem or ""))
    return None


def must_be_positive(value: float) -> str | None:
    return (
        None if SMALLEST <= value <= LARGEST else _("This must be above 0, from 1e-100 to 1e100.")
    )


def must_be_within(least: float, most: float) -> Callable[[float], str | None]:
    problem = _("This must be from {least} to {most}.").format(
        least=numerals.significant(least), most=numerals.significant(most)
    )
    return lambda value: None if least <= value <= most else problem


def must_suit(parameter: Parameter) -> Callable[[float], str | None]:
    least, most = (numerals.significant(end) for end in (parameter.least, parameter.most))
    if parameter.scale == "integer":
        problem = _("This must be a whole number from {least} to {most}.")
    elif parameter.most < math.inf:
        problem = _("This must be from {least} to {most}.")
    else:
        problem = _("This must be {least} or more.")

    def complaint(value: float) -> str | None:
        if parameter.scale == "log" and (too_far := must_be_positive(value)):
            return too_far
        return None if parameter.allows(value) else problem.format(least=least, most=most)

    return complaint


class Slider(QSlider):
    """`moved` tells of the user's moves alone."""

    moved = Signal(float)
    grabbed = Signal()
    let_go = Signal()

    def __init__(self, name: str, least: float, most: float, steps: int) -> None:
        """There are `steps` positions to a unit."""
        super().__init__(Qt.Orientation.Horizontal)
        self._steps, self._usual = steps, (round(least * steps), round(most * steps))
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setRange(*self._usual)
        self.setMinimumWidth(44)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setPageStep(max(1, steps // 4))
        self.valueChanged.connect(lambda position: self.moved.emit(self._value(position / steps)))

    def show_value(self, value: float) -> None:
        with QSignalBlocker(self):
            self.setValue(round(min(max(value * self._steps, self.minimum()), self.maximum())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press on the groove brings the handle there, and the drag goes on from it."""
        self.grabbed.emit()
        self.initStyleOption(option := QStyleOptionSlider())
        handle = self.style().subControlRect(
            QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, self
        )
        if not handle.left() <= (x := round(event.position().x())) <= handle.right():
            place, span = x - handle.width() // 2, self.width() - handle.width()
            self.setValue(
                QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), place, span)
            )
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.let_go.emit()

    def _value(self, position: float) -> float:
        return position


class LogSlider(Slider):
    """Round numbers on a logarithmic scale, whose range shifts to hold any value shown."""

    def __init__(self, name: str, least: int, most: int) -> None:
        """The usual range is from 10^least to 10^most."""
        super().__init__(name, least, most, 40)

    def show_value(self, value: float) -> None:
        position, (least, most) = round(self._steps * math.log10(value)), self._usual
        if self.isSliderDown():
            return
        with QSignalBlocker(self):
            if least <= position <= most:
                self.setRange(least, most)
            elif not self.minimum() <= position <= self.maximum():
                self.setRange(position - (most - least) // 2, position + (most - least) // 2)
            self.setValue(position)

    def _value(self, position: float) -> float:
        return float(f"{10**position:.{2 if position % 1 > 0.3 else 3}g}")
