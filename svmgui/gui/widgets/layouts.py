"""Rows, columns and frames, each made in one expression."""

from collections.abc import Sequence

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
