"""Rows, columns and frames, each made in one expression."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QVBoxLayout,
    QWidget,
)

Item = QWidget | QLayout | int | None
"""For `row` and `column`: a widget, a layout, a fixed space, or None for one that stretches."""

_WIDE_SCREEN = 1.5  # times as wide as high. A squarer one has height to spare, and no width


def is_wide(window: QWidget) -> bool:
    return window.width() > _WIDE_SCREEN * window.height()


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


def show_only(wanted: Mapping[QWidget, bool]) -> None:
    """It hides before it shows, or the window would grow to hold both for a moment."""
    for widget in sorted(wanted, key=wanted.__getitem__):
        widget.setVisible(wanted[widget])


def framed(layout: QLayout, role: str = "") -> QFrame:
    """`role` names a rule of the style sheet."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


class Loan:
    """A widget that can leave its place in a layout for another, and come back to it.

    It does without `replaceWidget`, whose old item PySide 6.12 keeps alive. Qt would then tell that
    item, and not the new one, when the widget's height changes.
    """

    def __init__(self, widget: QWidget, home: QBoxLayout) -> None:
        self._widget, self._home, self._layout = widget, home, home
        self._bookmark = QWidget()
        home.insertWidget(home.indexOf(widget), self._bookmark)
        self._bookmark.hide()

    def lend(self, borrower: QBoxLayout | None, index: int = -1) -> None:
        """With None, it comes back."""
        if borrower is None:
            borrower, index = self._home, self._home.indexOf(self._bookmark) + 1
        if borrower is not self._layout:
            self._layout.removeWidget(self._widget)
            borrower.insertWidget(index, self._widget)
            self._layout = borrower
