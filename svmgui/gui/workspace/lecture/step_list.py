"""The lecture's steps in a row, to be chosen and dragged into order."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from svmgui.gui.panels import PANELS
from svmgui.gui.state.session import Session
from svmgui.gui.state.tutor import Tutor
from svmgui.gui.workspace.lecture.thumbnails import SIZE, Thumbnails
from svmgui.i18n import _
from svmgui.teaching.lessons import Formula, Step
from svmgui.teaching.markup import as_plain
from svmgui.view import ViewState

_Index = QModelIndex | QPersistentModelIndex
_TAB = Qt.ItemDataRole.UserRole
_WIDTH = 7.6  # of a thumbnail, in heights of the text
_MAX_CAPTION = 60  # characters


class StepList(QListWidget):
    def __init__(self, session: Session, tutor: Tutor, thumbnails: Thumbnails) -> None:
        super().__init__()
        self._tutor, self._lecture, self._thumbnails = tutor, tutor.lecture, thumbnails
        self._steps: tuple[Step, ...] | None = None
        self.setAccessibleName(_("Steps"))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(delegate := _StepDelegate(session, self))
        self.setFixedHeight(delegate.cell.height() + 2 * session.theme.gap)
        self.currentRowChanged.connect(self._show_step)
        self.itemClicked.connect(self._return_to_step)
        self.model().rowsMoved.connect(self._take_order)
        thumbnails.drawn.connect(self._show_thumbnails)

    def refresh(self) -> None:
        lecture = self._lecture
        self.blockSignals(True)
        if lecture.steps is not self._steps:
            self._steps, scrolled = lecture.steps, self.horizontalScrollBar().value()
            self._thumbnails.want(lecture.steps)
            self.clear()
            for number, step in enumerate(lecture.steps, 1):
                item = QListWidgetItem(f"{number}  {_first_words(step)}", self)
                item.setData(_TAB, _view_title(step))
            self._show_thumbnails()
            self.doItemsLayout()
            self.horizontalScrollBar().setValue(scrolled)
        self.setCurrentRow(lecture.selected)
        self.blockSignals(False)

    def _show_thumbnails(self) -> None:
        for row, step in enumerate(self._steps or ()):
            self.item(row).setData(Qt.ItemDataRole.DecorationRole, self._thumbnails.of(step))

    def _show_step(self, row: int) -> None:
        if row >= 0 and self.state() != QListWidget.State.DraggingState:
            self._tutor.show_step(row)

    def _return_to_step(self) -> None:
        """The step that is selected already may not be the one on show."""
        if not self._tutor.shows_lecture:
            self._tutor.show_step(self.currentRow())

    def _take_order(self, _from: _Index, first: int, _last: int, _to: _Index, before: int) -> None:
        index = before - 1 if before > first else before
        QTimer.singleShot(0, self, lambda: self._lecture.move_to(index))  # once the drop is over


def _first_words(step: Step) -> str:
    pieces = next(iter(step.text.paragraphs()), [])
    words = "".join(
        as_plain(piece.latex) if isinstance(piece, Formula) else piece for piece in pieces
    )
    return " ".join(words.split())[:_MAX_CAPTION]


def _view_title(step: Step) -> str:
    """The tab that it shows beside the canvas, unless that is the usual one."""
    titles = {panel.title.lower(): _(panel.title) for panel in PANELS}
    is_special = step.view.panel and step.view.tab != ViewState.tab
    return titles.get(step.view.tab, "") if is_special else ""


class _StepDelegate(QStyledItemDelegate):
    """A thumbnail with the name of its tab on it, and the step's number and first words below."""

    def __init__(self, session: Session, parent: QListWidget) -> None:
        super().__init__(parent)
        self._session, theme = session, session.theme
        self._picture = SIZE * (_WIDTH * theme.text / SIZE.width())
        self._line = round(1.5 * theme.small_text)
        self.cell = self._picture + QSize(theme.gap, self._line + theme.gap // 2)

    def sizeHint(self, _option: QStyleOptionViewItem, _index: _Index, /) -> QSize:
        return self.cell

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index, /) -> None:
        theme, cell = self._session.theme, option.rect
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        picture = QRect(cell.topLeft(), self._picture).translated(theme.gap // 2, theme.gap // 2)
        line = QRect(picture.left(), picture.bottom() + 2, picture.width(), self._line)
        painter.save()
        painter.fillRect(picture, QColor(theme.well))
        if image := index.data(Qt.ItemDataRole.DecorationRole):
            size = picture.size() * painter.device().devicePixelRatioF()
            smoothly = Qt.TransformationMode.SmoothTransformation
            painter.drawImage(picture, image.scaled(size, mode=smoothly))
        painter.setFont(theme.font(theme.small_text, bold=selected))
        painter.setPen(QColor(theme.ink))
        words = painter.fontMetrics().elidedText(
            index.data(), Qt.TextElideMode.ElideRight, line.width()
        )
        painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, words)
        if tab := index.data(_TAB):
            painter.setFont(theme.font(theme.small_text))
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
            badge = painter.boundingRect(picture, corner, f" {tab} ")
            painter.fillRect(badge, QColor(theme.well))
            painter.drawText(badge, corner, f" {tab} ")
        painter.setPen(QPen(QColor(theme.accent), 3) if selected else QColor(theme.border))
        painter.drawRect(picture)
        painter.restore()
