"""Finds the text in a window that is cut, squeezed, too small, or lies over other text."""

import math
from collections import defaultdict
from functools import cache
from itertools import combinations
from typing import NamedTuple
from unittest import mock

from PySide6.QtCore import QCoreApplication, QRectF, QSize
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QTextEdit,
    QWidget,
)

from svmgui.gui.plotting.text import Text

_LEEWAY = 1.5  # pixels, by which boxes may meet before their letters do
_QUIET_ROUNDS = 4
_SMALLEST = 0.6  # of the theme's text


class Line(NamedTuple):
    """One `Text` as it was painted, in its widget's pixels."""

    words: str
    boxes: list[QRectF]
    size: float
    clip: QRectF | None


def come_to_rest(user):
    """Gives the widgets on show. Layout spreads one level of nesting at a time."""
    user.window.setUpdatesEnabled(False)  # painting on the way would cost more than all else
    user.settle()
    workspace, history = user.window.workspace, []
    while len(history) < _QUIET_ROUNDS or history[-_QUIET_ROUNDS] != history[-1]:
        assert len(history) < 100, "the layout never comes to rest"
        QCoreApplication.processEvents()
        widgets = [each for each in workspace.findChildren(QWidget) if each.isVisible()]
        history.append([each.size() for each in widgets])
    user.settle()
    user.window.setUpdatesEnabled(True)
    return widgets


def faults_of(user):
    widgets, workspace = come_to_rest(user), user.window.workspace
    faults = [fault for widget in widgets if (fault := _fault_of_widget(widget))]
    for widget, lines in painted_text(workspace).items():
        faults += _faults_of_lines(widget, lines, user.session.theme)
    return faults


def painted_text(root):
    """The lines that each widget under `root` paints for itself."""
    painted, draw = defaultdict(list), Text.draw

    def record(text, painter, x, y, colour, anchor=0.0):
        draw(text, painter, x, y, colour, anchor)
        left, baseline = x - anchor * text.width, y + 0.32 * text.size
        place = painter.worldTransform()
        boxes = [
            place.mapRect(_ink(font, run).translated(left + dx, baseline + dy))
            for dx, dy, font, run in text.runs
            if run.strip()
        ]
        clip = place.mapRect(painter.clipBoundingRect()) if painter.hasClipping() else None
        size = text.size * math.sqrt(abs(place.determinant()))
        if boxes and isinstance(painter.device(), QWidget):
            words = "".join(run[-1] for run in text.runs)
            painted[painter.device()].append(Line(words, boxes, size, clip))

    with mock.patch.object(Text, "draw", record):
        root.grab()
    return painted


@cache
def _ink(font, words):
    return QFontMetricsF(font).tightBoundingRect(words)


def _faults_of_lines(widget, lines, theme):
    is_table = isinstance(widget.parentWidget(), QAbstractItemView)
    room = QRectF(widget.rect())
    faults = []
    for line in lines:
        within = room & line.clip if line.clip else room
        if is_table:  # whose last row is there to be scrolled to
            within.adjust(0, -theme.row_height, 0, theme.row_height)
        within = within.adjusted(-_LEEWAY, -_LEEWAY, _LEEWAY, _LEEWAY)
        if not all(within.contains(box) for box in line.boxes):
            faults.append(f"cut: {line.words}")
        if line.size < _SMALLEST * theme.text:
            faults.append(f"too small: {line.words}")
    for one, other in combinations(lines, 2):
        if any(_overlap(a, b) for a in one.boxes for b in other.boxes):
            faults.append(f"overlap: {one.words} | {other.words}")
    return faults


def _overlap(one, other):
    shared = one & other
    return min(shared.width(), shared.height()) > _LEEWAY


def _fault_of_widget(widget):
    if isinstance(widget, QTextEdit) and widget.verticalScrollBar().maximum():
        return f"scrolls: {widget.toPlainText()[:40]}"
    if isinstance(widget, QAbstractScrollArea) and widget.horizontalScrollBar().isVisible():
        return f"scrolls: {type(widget).__name__}"
    if not (text := _text_of(widget)):
        return None
    needs = _needs(widget, text)
    if needs.width() > widget.width() + 1 or needs.height() > widget.height() + 1:
        return f"squeezed: {text}"
    if widget.visibleRegion().boundingRect() != widget.rect() and not _can_scroll(widget):
        return f"cut: {text}"
    siblings = (w for w in widget.parent().children() if isinstance(w, QWidget) and w is not widget)
    if any(w.isVisible() and w.geometry().intersects(widget.geometry()) for w in siblings):
        return f"overlap: {text}"
    return None


def _text_of(widget):
    if isinstance(widget, QComboBox):
        return widget.currentText()
    return widget.text() if isinstance(widget, QLabel | QAbstractButton | QLineEdit) else ""


def _needs(widget, text):
    if isinstance(widget, QLabel) and widget.wordWrap():
        return QSize(0, widget.heightForWidth(widget.width()))
    if isinstance(widget, QLineEdit):
        return QSize(widget.fontMetrics().horizontalAdvance(text), widget.sizeHint().height())
    return widget.sizeHint()


def _can_scroll(widget):
    """Whether it is part of a list, which may be longer than its frame."""
    while widget := widget.parentWidget():
        if isinstance(widget, QScrollArea):
            return True
    return False
