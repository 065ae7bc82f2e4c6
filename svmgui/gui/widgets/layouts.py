"""Rows, columns and frames, each made in one expression."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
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

_SHOWN_OR_HIDDEN = Qt.WidgetAttribute.WA_WState_ExplicitShowHide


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
    """A widget that can leave its place in a layout for another, and come back to it."""

    def __init__(self, widget: QWidget) -> None:
        self._widget, self._home = widget, widget.parentWidget()
        self._stand_in = QWidget(self._home)
        self._stand_in.hide()
        self._borrower: QBoxLayout | None = None

    def lend(self, borrower: QBoxLayout | None, index: int = -1) -> None:
        """With None, it comes back."""
        if borrower is self._borrower or not (self._home and (home := self._home.layout())):
            return
        was_hidden = self._widget.isHidden() and self._widget.testAttribute(_SHOWN_OR_HIDDEN)
        if self._borrower is None:
            home.replaceWidget(self._widget, self._stand_in)
        else:
            self._borrower.removeWidget(self._widget)
        if borrower is None:
            home.replaceWidget(self._stand_in, self._widget)
        else:
            borrower.insertWidget(index, self._widget)
        self._borrower = borrower
        self._widget.setVisible(not was_hidden)
