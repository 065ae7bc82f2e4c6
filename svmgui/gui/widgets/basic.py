"""Small controls used throughout. Whatever text they are given is shown as plain text."""

import html
import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.plotting.text import math_text
from svmgui.gui.widgets.layouts import row
from svmgui.i18n import _
from svmgui.teaching.markup import as_latex, displayed

ARROWS: dict[int, tuple[float, float]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}

_MAX_LINES = 7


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


def offer_latex(parent: QWidget, place: QPoint, latex: str) -> None:
    """A menu at that place on the screen, whose one command copies the LaTeX."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.addAction(_("Copy as LaTeX"), lambda: QGuiApplication.clipboard().setText(latex))
    menu.popup(place)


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

    def shrink(self) -> None:
        """Take only the height that the text needs from now on."""
        self._height = 0
        QTimer.singleShot(0, self, self._fit)  # a layout at work would not hear of it

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.shrink()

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
        self._row = row(gap=0, margin=2)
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
            new.show()  # now, so that it counts in the width
        for each, title in zip(self.buttons, titles, strict=True):
            each.setText(title)
            each.updateGeometry()
        self._row.invalidate()

    def show_choice(self, index: int) -> None:
        self.buttons[index].setChecked(True)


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

    @property
    def _inset(self) -> int:
        """For the tail of an italic f."""
        return round(0.18 * self._preferences.theme.math_text)

    def sizeHint(self) -> QSize:
        size = self._preferences.theme.math_text
        return QSize(
            math.ceil(math_text(self.markup, size).width) + self._inset + 2, round(1.35 * size)
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """A label that only names a field is no formula."""
        if len(self.markup) > 1 and not self.markup.endswith("="):
            offer_latex(self, event.globalPos(), displayed([as_latex(self.markup)]))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._preferences.theme
        colour = theme.muted if self._muted or not self.isEnabled() else theme.ink
        with QPainter(self) as painter:
            math_text(self.markup, theme.math_text).draw(
                painter, self._inset, self.height() / 2, colour
            )
