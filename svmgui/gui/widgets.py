"""Small controls used throughout. Whatever text they are given is shown as plain text."""

import html
import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSlider,
    QStyle,
    QStyleOptionSlider,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from svmgui import numerals
from svmgui.gui.drawing import lettering
from svmgui.gui.preferences import Preferences
from svmgui.i18n import _

ARROWS: dict[int, tuple[float, float]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}

_MAX_LINES = 7

Item = QWidget | QLayout | int | None
"""For `row` and `column`: a widget, a layout, a fixed space, or None for one that stretches."""


def row(*items: Item, gap: int, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, items, gap, margin)
    return layout


def column(*items: Item, gap: int, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, gap, margin)
    return layout


def _fill(layout: QBoxLayout, items: Sequence[Item], gap: int, margin: int) -> None:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        match item:
            case QWidget():
                layout.addWidget(item)
            case QLayout():
                layout.addLayout(item)
            case int():
                layout.addSpacing(item)
            case None:
                layout.addStretch(1)


def framed(layout: QLayout, role: str = "") -> QFrame:
    """`role` names a rule of the style sheet."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setProperty("role", role)
    return result


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def button(text: str, action: Callable[[], object]) -> QPushButton:
    result = QPushButton(caption(text))
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.setAutoDefault(False)
    result.clicked.connect(lambda: action())
    return result


def caption(text: str, most: int = 60) -> str:
    """A user's text for a button or menu, where & would otherwise mark a shortcut."""
    text = " ".join(text.split())
    return (text if len(text) <= most else text[: most - 1] + "…").replace("&", "&&")


def tooltip(text: str) -> str:
    """A user's text for a tooltip, which would otherwise guess whether it is HTML."""
    return f"<span style='white-space: pre'>{html.escape(text)}</span>"


class Paragraph(QLabel):
    """Wrapped text that is never cut. It does not shrink back, so its neighbours hold still."""

    def __init__(self, role: str, lines: int) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", role)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.lines, self._height = lines, 0

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._height = 0
            QTimer.singleShot(0, self, self._fit)  # a layout at work would not hear of it

    def hasHeightForWidth(self) -> bool:
        return False  # or the window would make room for the text at its narrowest

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().lineSpacing()
        return QSize(0, min(max(self._height, self.lines * line), _MAX_LINES * line))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._fit)

    def _fit(self) -> None:
        if self.isVisible() and (height := self.heightForWidth(self.width())) != self._height:
            self._height = max(self._height, height)
            self.updateGeometry()


class Switch(QFrame):
    """Buttons side by side, of which one is chosen."""

    chosen = Signal(int)

    def __init__(self, name: str, titles: Sequence[str] = ()) -> None:
        super().__init__()
        self.setProperty("role", "switch")
        self.setAccessibleName(name)
        self._row = row(gap=0, margin=3)
        self.setLayout(self._row)
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(self.chosen)
        self.buttons: list[QPushButton] = []
        self.set_titles(titles)

    def set_titles(self, titles: Sequence[str]) -> None:
        while len(self.buttons) > len(titles):
            self._group.removeButton(surplus := self.buttons.pop())
            surplus.hide()
            surplus.deleteLater()
        while len(self.buttons) < len(titles):
            self.buttons.append(new := QPushButton())
            new.setCheckable(True)
            new.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._group.addButton(new, len(self.buttons) - 1)
            self._row.addWidget(new)
        for each, title in zip(self.buttons, titles, strict=True):
            each.setText(title)
            each.updateGeometry()

    def show_choice(self, index: int) -> None:
        self.buttons[index].setChecked(True)


class NumberField(QLineEdit):
    """A typed number. One that `complaint` objects to is explained and not passed on."""

    entered = Signal(float)

    def __init__(self, name: str, width: int, complaint: Callable[[float], str | None]) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName(name)
        self.setFixedWidth(width)
        self._complaint, self._shown = complaint, ""
        self.editingFinished.connect(self._finish)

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

    def _finish(self) -> None:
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
    return None if 1e-100 <= value <= 1e100 else _("This must be above 0, from 1e-100 to 1e100.")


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


class MathLabel(QWidget):
    def __init__(self, preferences: Preferences, markup: str = "", *, muted: bool = False) -> None:
        super().__init__()
        self._preferences, self.markup, self._muted = preferences, markup, muted

    def set_markup(self, markup: str, *, muted: bool = False) -> None:
        if (markup, muted) != (self.markup, self._muted):
            self.markup, self._muted = markup, muted
            self.setAccessibleName(markup)
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        size = self._preferences.theme.math_text
        return QSize(math.ceil(lettering.math(self.markup, size).width) + 5, round(1.35 * size))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._preferences.theme
        colour = theme.muted if self._muted or not self.isEnabled() else theme.ink
        with QPainter(self) as painter:
            lettering.math(self.markup, theme.math_text).draw(painter, 3, self.height() / 2, colour)
